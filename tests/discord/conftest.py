import logging

import aiohttp
import discord
import pytest
from yarl import URL

from nightfight.discord import answer, bot, room
from nightfight.discord.settings import TOKEN_VARIABLE
from nightfight.table.hub import Hub
from tests.discord.server import Server
from tests.discord.standin import StandIn


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def standin(monkeypatch):
    """The stand-in, with the library aimed at it and unable to reach any other address."""
    async with StandIn() as service:
        request = aiohttp.ClientSession._request

        def guarded(session, method, url, **options):
            if (URL(url).host, URL(url).port) != ("127.0.0.1", service.port):
                service.faults.append(f"a request was aimed at {url}")
                raise AssertionError(service.faults[-1])
            return request(session, method, url, **options)

        monkeypatch.setattr(aiohttp.ClientSession, "_request", guarded)
        # With only the first, the gateway would still be the real one.
        monkeypatch.setattr(discord.http.Route, "BASE", f"{service.url}/api")
        monkeypatch.setattr(
            discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", URL(service.gateway)
        )
        yield service
    assert not service.faults


@pytest.fixture
async def offline(standin, tmp_path, monkeypatch, caplog):
    """A server whose bot has not been started."""
    monkeypatch.delenv(TOKEN_VARIABLE, raising=False)
    monkeypatch.setattr(bot, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr(room, "TRACKER_PAUSE", 0.01)
    monkeypatch.setattr(room, "RETRY_PAUSE", 0.05)
    # On a loaded machine any line can be slow, and only the tests of deferral are to defer.
    monkeypatch.setattr(answer, "PATIENCE", 60)
    async with Hub(tmp_path / "tables.db", seed=1) as hub:
        server = Server(standin, hub)
        yield server
        await server.stop()
    failures = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not [r for r in failures if not r.name.startswith("discord.shard")]


@pytest.fixture
async def server(offline):
    await offline.start()
    return offline


@pytest.fixture
async def fight(server):
    """Alice's Mara is due, then Bob's Hugo, then the Storyteller's Thug 1."""
    await server.alice.slash("add", name="Mara", items="str 3, dex 3, brawl 3, weapon knife")
    await server.bob.slash("add", name="Hugo", items="dex 2, dodge 3, weapon heavy pistol")
    await server.sam.do("npc thug; inits Mara 3, Hugo 2, Thug 1 1")
    return server
