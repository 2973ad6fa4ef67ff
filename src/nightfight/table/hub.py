"""The table service, for a server: off the event loop, with live updates and a limit on floods."""

import asyncio
import logging
import random
import time
from collections import deque
from collections.abc import AsyncGenerator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from nightfight.rules import Refusal
from nightfight.speech.questions import may_ask_odds
from nightfight.store.records import Entry
from nightfight.store.tables import Head
from nightfight.table.budget import OutOfTime
from nightfight.table.draft import InputLine, Outcome
from nightfight.table.pool import Pool
from nightfight.table.service import Reply, TableService
from nightfight.table.turns import Queues, Turns
from nightfight.text import TOO_LARGE, most_bytes

T = TypeVar("T")

MOST_COMMANDS, IN_SECONDS = 30, 10.0
_POLL_SECONDS = 0.2
_RECENT, _PAGE = 4, 100
_BRIEF = 50
# A table has two queues for workers, so it can never take them all.
_WORKERS = 3
# The work that a line may do in the server itself, and then in a worker.
QUICK_SECONDS, SLOW_SECONDS = 0.05, 10.0
_log = logging.getLogger(__name__)


class Update(NamedTuple):
    """A new entry, with the table as it now stands, which may be later still."""

    entry: Entry
    head: Head

    @property
    def brief(self) -> bool:
        """Whether it is told in less time than a thread would cost."""
        return len(self.entry.events) + len(self.head.state.fighters) <= _BRIEF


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
        self._service = TableService(path, seed)
        self._thread = ThreadPoolExecutor(1, "nightfight-store")
        self._turns, self._thinking = Turns(), ThreadPoolExecutor(None, "nightfight-thinking")
        self._pool = Pool(_WORKERS)
        self._offloaded, self._writers, self._followers = Queues(), Queues(), Queues()
        self._feeds: dict[int, _Feed] = {}

    async def __aenter__(self) -> Self:
        self._watcher = asyncio.create_task(self._watch())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._watcher.cancel()
        self._pool.close()
        self._thinking.shutdown(wait=False, cancel_futures=True)
        # Not awaited, so that a second signal cannot cancel it.
        self._thread.submit(self._service.close)
        self._thread.shutdown()

    async def call(self, job: Callable[[TableService], T]) -> T:
        """Do something quick with the service, in the store's thread."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, job, self._service)

    async def call_for(self, table: int, job: Callable[[TableService], T]) -> T:
        """Like `call`, for a job whose length is up to a table. It waits for that table's turn."""
        return await self._turns.take(table, partial(job, self._service), self._thread)

    async def think(self, table: int, job: Callable[[], T], *, brief: bool = False) -> T:
        """Work something out in a table's turn: in a thread, unless it is known to be brief."""
        return await self._turns.take(table, job, None if brief else self._thinking)

    async def head(self, table: int) -> Head:
        return await self.call(lambda service: service.head(table))

    async def offload(self, table: int, job: Callable[[], T], seconds: float = SLOW_SECONDS) -> T:
        """Do slow work in another process. No line waits for it, and no other table."""
        return await self._apart((table, "jobs"), job, seconds)

    async def _apart(self, queue: Hashable, job: Callable[[], T], seconds: float) -> T:
        async with self._offloaded.front(queue):
            return await self._pool.run(job, seconds)

    async def run(self, table: int, said: InputLine) -> Reply:
        """Run a line. Whatever goes wrong with it comes back as an `error` event."""
        try:
            self.gate.admit(said.speaker.login)
            if said.attachment and len(said.attachment) > most_bytes(said.attachment):
                raise Refusal(TOO_LARGE, "limit")
            reply = await self._run_quick(table, said) or await self._run_slow(table, said)
        except Refusal as refusal:
            return await self._refuse(table, said, refusal)
        except Exception:
            _log.exception("A line failed at table %d", table)
            message = "That failed inside nightfight, and changed nothing. Please report it."
            return await self._refuse(table, said, Refusal(message))
        if feed := self._feeds.get(reply.head.table):
            feed.advance(reply.head, reply.logged)
        return reply

    async def _run_quick(self, table: int, said: InputLine) -> Reply | None:
        # These can be slow in a single step, where the budget has no chance to stop them.
        if said.attachment is not None or may_ask_odds(said.text):
            return None
        try:
            async with self._writers.front(table):
                return await self.call_for(table, lambda h: h.run(table, said, QUICK_SECONDS))
        except OutOfTime:
            return None

    async def _run_slow(self, table: int, said: InputLine) -> Reply:
        accept = await self._work_apart(table, said)
        async with self._writers.front(table):
            reply = await self.call_for(table, accept)
            # If the table has moved on meanwhile, its other lines wait for a second try.
            reply = reply or await self.call_for(table, await self._work_apart(table, said))
        if not reply:
            raise Refusal("The table changed while that was worked out. Send it again.")
        return reply

    async def _work_apart(
        self, table: int, said: InputLine
    ) -> Callable[[TableService], Reply | None]:
        """Work a line out in another process, and give the job that stores it."""
        job = partial(_work_out, self.path, table, said, self._service.seeded)
        outcome, seeded = await self._apart((table, "lines"), job, SLOW_SECONDS)

        def accept(service: TableService) -> Reply | None:
            reply = service.accept(table, said.speaker, outcome)
            if reply and reply.logged:
                service.seeded = seeded
            return reply

        return accept

    async def _refuse(self, table: int, said: InputLine, refusal: Refusal) -> Reply:
        head = feed.head if (feed := self._feeds.get(table)) else await self.head(table)
        error = refusal.as_event(pointed=said.pointed)
        return Reply(Entry(said.speaker.name, "", [error]), head, said.speaker)

    def follow(self, table: int, after: int | None = None) -> AsyncGenerator[Update, None]:
        """Every entry after `after`, or from now, once and in order, whoever wrote it.

        Wrap it in `contextlib.aclosing`.
        """
        return self.retell(table, after, lambda update: update)

    async def retell(
        self, table: int, after: int | None, tell: Callable[[Update], T]
    ) -> AsyncGenerator[T, None]:
        """Like `follow`, but each update as `tell` puts it, perhaps in another thread."""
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
                told = await self._told(feed, seq, tell)
                seq += len(told)
                for each in told:
                    yield each
        finally:
            feed.followers -= 1
            if not feed.followers:
                del self._feeds[table]

    async def _told(self, feed: _Feed, after: int, tell: Callable[[Update], T]) -> list[T]:
        table, recent = feed.head.table, feed.after(after)
        if recent and len(recent) == 1 and (update := Update(recent[0], feed.head)).brief:
            return [await self._turns.take(table, partial(tell, update))]
        # One follower at a time, so that hundreds who are behind do not each hold a page.
        async with self._followers.front(table):
            count = min(feed.head.seq - after, _PAGE)
            entries = feed.after(after) or await self.call_for(
                table, lambda service: service.tables.page(table, after, count)
            )
            updates = [Update(entry, feed.head) for entry in entries]
            return await self.think(table, lambda: [*map(tell, updates)])

    async def _watch(self) -> None:
        """Notice what other processes write."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(Refusal):
                latest = await self.call(lambda service: service.database.data_version)
                if latest != self.version:
                    await self._catch_up()
                self.version = latest

    async def _catch_up(self) -> None:
        revisions = await self.call(lambda service: service.tables.revisions())
        for table, feed in list(self._feeds.items()):
            if revisions.get(table, 0) > feed.head.revision:
                feed.advance(await self.head(table))


def _work_out(
    path: Path, table: int, said: InputLine, seeded: random.Random | None
) -> tuple[Outcome, random.Random | None]:
    # Closed each time, as only the last to close the file folds its `-wal` back in.
    with closing(TableService(path, read_only=True)) as service:
        service.seeded = seeded
        return service.work_out(service.head(table), said), seeded
