"""The bot stops when it is told to, whatever else happens at that moment."""

import asyncio

import pytest

from nightfight.irc import bot
from nightfight.irc.settings import Network
from nightfight.table.hub import Hub


@pytest.mark.parametrize("ticks", range(12))
def test_it_stops_even_as_its_connection_drops(tmp_path, ticks):
    async def stops():
        dropped = asyncio.Event()

        async def serve(reader, writer):
            writer.write(b":server 001 nightfight :Hello\r\n:server 376 nightfight :End\r\n")
            await reader.readuntil(b"JOIN")
            writer.close()
            dropped.set()

        async with (
            await asyncio.start_server(serve, "127.0.0.1", 0) as server,
            Hub(tmp_path / "tables.db") as hub,
        ):
            port = server.sockets[0].getsockname()[1]
            network = Network(url=f"irc://127.0.0.1:{port}/#fight")
            running = asyncio.create_task(bot.run(hub, network, print))
            await dropped.wait()
            # One of these counts lands while the lost session is ending its tasks.
            for _ in range(ticks):
                await asyncio.sleep(0)
            running.cancel()
            await asyncio.wait([running], timeout=5)
            return running.cancelled()

    assert asyncio.run(stops())
