"""The house, for a server: off the event loop, with live updates and a limit on floods."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple, ParamSpec, Self, TypeVar

from nightfight.language.parse import leading_words
from nightfight.rules.refusal import MAX_FILE_BYTES, Refusal
from nightfight.store.records import Entry
from nightfight.store.tables import Head
from nightfight.table.draft import Said
from nightfight.table.house import House, Reply
from nightfight.workers import LowPriority

T = TypeVar("T")
P = ParamSpec("P")

MOST_COMMANDS, IN_SECONDS = 30, 10.0
_POLL_SECONDS = 0.2
_RECENT, _PAGE = 4, 100
_WORKERS = 2
_QUICK_WORDS = 12
_log = logging.getLogger(__name__)


class Update(NamedTuple):
    """A new entry, with the table as it now stands, which may be later still."""

    entry: Entry
    head: Head


class FloodGate:
    """Counts each login's recent commands."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        # Ordered by each login's latest command, so that the idle are found at the front.
        self._times: dict[str, deque[float]] = {}

    def admit(self, login: str) -> None:
        now = self._clock()
        while self._times and next(iter(self._times.values()))[-1] <= now - IN_SECONDS:
            del self._times[next(iter(self._times))]
        times = self._times.get(login) or deque(maxlen=MOST_COMMANDS)
        if len(times) == MOST_COMMANDS and times[0] > now - IN_SECONDS:
            message = f"The limit is {MOST_COMMANDS} commands in {IN_SECONDS:g} seconds. Slow down."
            raise Refusal(message, "limit")
        times.append(now)
        self._times.pop(login, None)
        self._times[login] = times


class _Feed:
    """One followed table."""

    def __init__(self, head: Head) -> None:
        self.head = head
        self.recent: deque[Entry] = deque(maxlen=_RECENT)
        self.changed = asyncio.Event()
        self.followers = 0

    def advance(self, head: Head, entry: Entry | None = None) -> None:
        if head.revision > self.head.revision:
            self.head = head
            if entry:
                self.recent.append(entry)
            self.changed.set()
            self.changed = asyncio.Event()

    def after(self, seq: int) -> list[Entry] | None:
        """The entries since `seq`, if all of them are at hand."""
        entries = [entry for entry in self.recent if entry.seq > seq]
        return entries if len(entries) == self.head.seq - seq else None


class Hub:
    """Use it as `async with Hub(path) as hub`. One thread does all the store's work, in order."""

    def __init__(self, path: Path, seed: int | None = None) -> None:
        self.path = path
        self.gate = FloodGate()
        # Changes soon after any other process has written.
        self.version: int | None = None
        self._house = House(path, seed)
        self._thread = ThreadPoolExecutor(1, "nightfight-store")
        self._workers: ProcessPoolExecutor | None = None
        self._busy: dict[str, tuple[asyncio.Lock, int]] = {}
        self._feeds: dict[int, _Feed] = {}

    async def __aenter__(self) -> Self:
        self._watcher = asyncio.create_task(self._watch())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._watcher.cancel()
        if self._workers:
            self._workers.shutdown(wait=False, cancel_futures=True)
        await self.call(House.close)
        self._thread.shutdown()

    async def call(self, job: Callable[[House], T]) -> T:
        """Do something quick with the house, in the store's thread."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, job, self._house)

    async def head(self, table: int) -> Head:
        return await self.call(lambda house: house.head(table))

    async def offload(
        self, login: str, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do slow work in another process. Each login waits for its own, not for others'."""
        lock, users = self._busy.get(login) or (asyncio.Lock(), 0)
        self._busy[login] = (lock, users + 1)
        try:
            async with lock:
                if not self._workers:
                    self._workers = ProcessPoolExecutor(_WORKERS, LowPriority(), _attend)
                return await asyncio.wrap_future(self._workers.submit(job, *args, **kwargs))
        except BrokenExecutor:
            self._workers = None
            raise Refusal(
                "That was too much to work out. Try something smaller.", "limit"
            ) from None
        finally:
            lock, users = self._busy.pop(login)
            if users > 1:
                self._busy[login] = (lock, users - 1)

    async def run(self, table: int, said: Said) -> Reply:
        """Run a line. Whatever goes wrong with it comes back as an `error` event."""
        try:
            self.gate.admit(said.speaker.login)
            if len(said.attachment or "") > MAX_FILE_BYTES:
                raise Refusal("A sheet or a ruleset can be at most 2 MB.", "limit")
            if _may_be_slow(said):
                reply = await self.offload(said.speaker.login, _run_apart, self.path, table, said)
            else:
                reply = await self.call(lambda house: house.run(table, said))
        except Refusal as refusal:
            return await self._refuse(table, said, refusal)
        except Exception:
            _log.exception("A line failed at table %d", table)
            message = "That failed inside nightfight, and changed nothing. Please report it."
            return await self._refuse(table, said, Refusal(message))
        if feed := self._feeds.get(reply.head.table):
            feed.advance(reply.head, reply.logged)
        return reply

    async def _refuse(self, table: int, said: Said, refusal: Refusal) -> Reply:
        head = feed.head if (feed := self._feeds.get(table)) else await self.head(table)
        return Reply(Entry(said.speaker.name, "", [refusal.as_event()]), head, said.speaker)

    async def follow(self, table: int, after: int | None = None) -> AsyncGenerator[Update, None]:
        """Every entry after `after`, or from now, once and in order, whoever wrote it.

        Wrap it in `contextlib.aclosing`.
        """
        feed = self._feeds.get(table) or self._feeds.setdefault(
            table, _Feed(await self.head(table))
        )
        feed.followers += 1
        try:
            # A line may have been saved while the feed was being made.
            feed.advance(await self.head(table))
            seq = feed.head.seq if after is None else min(max(after, 0), feed.head.seq)
            while True:
                if feed.head.seq <= seq:
                    await feed.changed.wait()
                    continue
                for entry in feed.after(seq) or await self._page(table, seq, feed.head.seq):
                    seq = entry.seq
                    yield Update(entry, feed.head)
        finally:
            feed.followers -= 1
            if not feed.followers:
                del self._feeds[table]

    async def _page(self, table: int, after: int, last: int) -> list[Entry]:
        count = min(last - after, _PAGE)
        return await self.call(lambda house: house.tables.entries(table, after, count))

    async def _watch(self) -> None:
        """Notice what other processes write."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(Refusal):
                latest = await self.call(lambda house: house.database.data_version)
                if latest != self.version:
                    await self._catch_up()
                self.version = latest

    async def _catch_up(self) -> None:
        revisions = await self.call(lambda house: house.tables.revisions())
        for table, feed in list(self._feeds.items()):
            if revisions.get(table, 0) > feed.head.revision:
                feed.advance(await self.head(table))


def _may_be_slow(said: Said) -> bool:
    verbs = leading_words(said.text)
    return said.attachment is not None or "odds" in verbs or len(verbs) > _QUICK_WORDS


def _attend() -> None:
    """Start a worker that leaves Ctrl-C to the server, and ends with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


@cache
def _own_house(path: Path) -> House:
    return House(path)


def _run_apart(path: Path, table: int, said: Said) -> Reply:
    return _own_house(path).run(table, said)
