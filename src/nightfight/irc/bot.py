"""Running the bot on one network, for as long as it is wanted."""

import asyncio
import logging
import random
import time
from collections.abc import Callable

from nightfight.irc.client import channel_key
from nightfight.irc.connection import Lost, connect, tls_context
from nightfight.irc.registration import register
from nightfight.irc.session import Session
from nightfight.irc.settings import Network
from nightfight.rules import Refusal
from nightfight.table.hub import Hub
from nightfight.table.service import TableService

FIRST_WAIT, LONGEST_WAIT = 1.0, 120.0
# A connection that lasted this long was a good one, and the waits start again from the first.
_SETTLED_SECONDS = 60
_log = logging.getLogger(__name__)


async def run(
    hub: Hub,
    network: Network,
    report: Callable[[str], None],
    table: int | None = None,
    rebind: bool = False,
) -> None:
    """Play in a network's channels until cancelled, reconnecting whenever need be.

    The first channel plays at `table`: with `rebind` always, or else if both are still free.
    """
    address = network.address
    reported: set[str] = set()

    def tell(news: str) -> None:
        report(f"IRC {address.host}:{address.port}: {news}")

    try:
        tls = tls_context(network)
    except Refusal as refusal:
        report(refusal.message)
        return
    if table is not None:
        key = channel_key(network, next(iter(network.keys)))
        await hub.call(lambda service: _bind(service, key, table, rebind))
    wait = FIRST_WAIT
    while True:
        signed_on = None
        try:
            async with connect(network, tls) as connection:
                welcome = await register(connection, network)
                signed_on = time.monotonic()
                reported.clear()
                await Session(hub, network, connection, welcome, tell).run()
        except Exception as error:
            # A task group raises its error in place of a cancellation that comes with it.
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError from error
            if (why := _why(error)) not in reported:
                reported.add(why)
                tell(f"{why}. The bot will keep trying.")
        if signed_on and time.monotonic() - signed_on > _SETTLED_SECONDS:
            wait = FIRST_WAIT
        await asyncio.sleep(wait * random.uniform(0.75, 1))
        wait = min(wait * 2, LONGEST_WAIT)


def _bind(service: TableService, key: str, table: int, rebind: bool) -> None:
    with service.database.writing():
        taken = any(each.key == key or each.table == table for each in service.access.channels())
        if rebind or not taken:
            service.access.bind(key, table)


def _why(error: Exception) -> str:
    if isinstance(error, ExceptionGroup):
        return _why(error.exceptions[0])
    if isinstance(error, Lost | Refusal):
        return str(error).rstrip(".")
    _log.debug("The IRC bot failed", exc_info=error)
    return f"the bot failed with {type(error).__name__}. Please report it"
