"""What the routes of one running server share."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from starlette.exceptions import HTTPException

from nightfight.table.draft import InputLine
from nightfight.table.hub import Hub, Update
from nightfight.table.service import Reply
from nightfight.web.receipts import Receipts
from nightfight.web.streams import Streams

T = TypeVar("T")


class Slots:
    """Bounds one login's jobs. A slot rests after use, so their rate is bounded too."""

    def __init__(self, most: int, rest: float, advice: str) -> None:
        self._most, self._rest, self._advice = most, rest, advice
        self._taken: Counter[str] = Counter()

    @contextmanager
    def hold(self, login: str) -> Iterator[None]:
        if self._taken[login] >= self._most:
            raise HTTPException(429, self._advice)
        self._taken[login] += 1
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(self._rest, self._free, login)

    def _free(self, login: str) -> None:
        self._taken[login] -= 1
        if not self._taken[login]:
            del self._taken[login]


class Site:
    def __init__(self, hub: Hub, table: int, url: str | None, nearby: list[str]) -> None:
        self.hub, self.url = hub, url
        # Where other devices on this machine's networks can reach the server.
        self.nearby = nearby
        # Where the host's link leads, unless it names a table.
        self.table = table
        self.streams = Streams(hub)
        self.receipts = Receipts()
        # Looking at buttons is no command, so it has limits of its own.
        self.glances = Slots(12, 0.25, "Too many requests at once. Slow down.")
        self.odds = Slots(6, 0.25, "Too many odds at once. Slow down.")
        self.exports = Slots(2, 0.25, "Wait for the export that is under way.")
        self.forecasts = asyncio.Semaphore(2)

    async def say(self, table: int, said: InputLine, answer: Callable[[Reply], T]) -> T:
        """Run a line, and put its reply into words in the table's own time."""
        reply = await self.hub.run(table, said)
        # An answer to a question is one event, however long it is.
        unasked = reply.logged is not None and len(reply.logged.events) == len(reply.entry.events)
        brief = unasked and Update(reply.entry, reply.head).brief
        return await self.hub.think(table, lambda: answer(reply), brief=brief)
