"""Sharing a server between tables, so that a busy one slows only itself."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from typing import TypeVar

T = TypeVar("T")

# Beyond a burst of so many seconds, a table gets this share of the server's time.
_BURST, _SHARE = 0.05, 0.25


class Queues:
    """A lock for each key, kept only while it is wanted."""

    def __init__(self) -> None:
        self._locks: dict[Hashable, asyncio.Lock] = {}
        self._users: Counter[Hashable] = Counter()

    def is_empty(self, key: Hashable) -> bool:
        return key not in self._locks

    @asynccontextmanager
    async def front(self, key: Hashable) -> AsyncIterator[None]:
        self._users[key] += 1
        try:
            async with self._locks.setdefault(key, asyncio.Lock()):
                yield
        finally:
            self._users[key] -= 1
            if not self._users[key]:
                del self._users[key], self._locks[key]


class Turns:
    """Each table does one job at a time, and rests after it has worked for long."""

    def __init__(self) -> None:
        self._queues = Queues()
        self._rested: dict[int, float] = {}

    async def take(self, table: int, job: Callable[[], T], thread: Executor | None = None) -> T:
        """Do a job in the table's turn: in that thread, or else in the event loop."""
        free = self._queues.is_empty(table) and self._rested.get(table, 0) <= time.monotonic()
        if free and not thread:
            return self._charged(table, job)
        async with self._queues.front(table):
            if (rest := self._rested.get(table, 0) - time.monotonic()) > 0:
                await asyncio.sleep(rest)
            if not thread:
                return self._charged(table, job)
            return await asyncio.get_running_loop().run_in_executor(
                thread, self._charged, table, job
            )

    def _charged(self, table: int, job: Callable[[], T]) -> T:
        # The thread's own time, so that no table pays for a wait on the disk or on another.
        began, start = time.monotonic(), time.thread_time()
        try:
            return job()
        finally:
            since = max(self._rested.get(table, 0), began - _BURST / _SHARE)
            self._rested[table] = since + (time.thread_time() - start) / _SHARE
