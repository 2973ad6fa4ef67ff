"""Server-sent events. An update is encoded once for each view, however many are watching."""

import asyncio
import random
from collections.abc import AsyncGenerator, Awaitable, Callable, Hashable
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from fastapi.sse import format_sse_event
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from nightfight.store.records import Entry
from nightfight.store.tables import Head, to_json
from nightfight.table.hub import Hub, Update
from nightfight.table.roles import Speaker, viewer_of
from nightfight.table.sight import Seen, least_status_viewer, least_viewer, see
from nightfight.web.board import board, place
from nightfight.web.guest import Guest

MOST_STREAMS = 100
# A browser opens six connections to a site, for all its tabs. The rest are left for commands.
STREAMS_A_BROWSER = 3
# Spread out, so that a thousand streams do not all wake together.
_PULSE_SECONDS = (10.0, 20.0)
_KEPT_FRAMES = 8
_COMMENT = b":\n\n"

Frames = AsyncGenerator[bytes, None]
Tell = Callable[[Seen], Any]


def frame(event: str, data: Any, id_: int | None = None) -> bytes:
    return format_sse_event(
        data_str=to_json(data), event=event, id=None if id_ is None else str(id_)
    )


class Stream(Response):
    """Frames for one guest, until they end, the guest leaves, or it is closed."""

    media_type = "text/event-stream"

    def __init__(self, streams: "Streams", guest: Guest, frames: Frames, browser: str) -> None:
        self.status_code, self.background = 200, None
        self.init_headers({"x-accel-buffering": "no"})
        self.guest, self.browser, self.closed = guest, browser, asyncio.Event()
        self._streams, self._frames = streams, frames

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        def write(body: bytes, more: bool = True) -> Awaitable[None]:
            return send({"type": "http.response.body", "body": body, "more_body": more})

        self._streams.join(self)
        try:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            await write(_COMMENT)
            async with asyncio.TaskGroup() as group:
                jobs = (self._pump(write), self._pulse(write), _disconnection(receive))
                tasks = [group.create_task(job) for job in jobs]
                for task in tasks:
                    task.add_done_callback(lambda _: self.closed.set())
                await self.closed.wait()
                for task in tasks:
                    task.cancel()
        finally:
            self._streams.leave(self)
        await write(b"", more=False)

    async def _pump(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        async with aclosing(self._frames):
            async for chunk in self._frames:
                if self.closed.is_set():
                    return
                await write(chunk)

    async def _pulse(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        """Show that the line is alive, and notice a link that another process has revoked."""
        hub = self._streams.hub
        while True:
            version = hub.version
            if not await hub.call(lambda service: service.access.admit(self.guest.token)):
                return
            while hub.version == version:
                await asyncio.sleep(random.uniform(*_PULSE_SECONDS))
                await write(_COMMENT)


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


@dataclass
class _Room:
    """The streams of one table, and the frames last made for them."""

    streams: set[Stream] = field(default_factory=set)
    frames: dict[Hashable, bytes] = field(default_factory=dict)

    def once(self, key: Hashable, make: Callable[[], bytes]) -> bytes:
        if key not in self.frames:
            self.frames[key] = make()
            if len(self.frames) > _KEPT_FRAMES:
                del self.frames[next(iter(self.frames))]
        return self.frames[key]

    def entry(self, entry: Entry, head: Head, speaker: Speaker, tell: Tell) -> bytes:
        viewer = least_viewer(entry, viewer_of(head.seating, speaker))
        key = (tell, entry.seq, viewer)

        def make() -> bytes:
            told = tell(see(entry, viewer))
            return b"" if told is None else frame("entry", told, entry.seq)

        return self.once(key, make)

    def board(self, head: Head, speaker: Speaker) -> bytes:
        viewer = least_status_viewer(head, viewer_of(head.seating, speaker))
        return self.once((head.revision, viewer), lambda: frame("board", board(head, viewer)))


class _Onlooker:
    """One page's view of the board. Its own place is sent only when that changes."""

    def __init__(self, room: _Room, speaker: Speaker) -> None:
        self._room, self._speaker = room, speaker
        self._place: dict[str, Any] | None = None

    def board(self, head: Head) -> bytes:
        known, self._place = self._place, place(head, self._speaker)
        moved = b"" if known == self._place else frame("place", self._place)
        return moved + self._room.board(head, self._speaker)


class Streams:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self._rooms: dict[int, _Room] = {}
        # Oldest first.
        self._by_browser: dict[str, list[Stream]] = {}

    def open(self, guest: Guest, frames: Frames, browser: str = "") -> Stream:
        others = self._rooms.get(guest.table, _Room()).streams
        if sum(each.guest.speaker.login == guest.speaker.login for each in others) >= MOST_STREAMS:
            raise HTTPException(429, f"A link can follow a table {MOST_STREAMS} times at once.")
        stream = Stream(self, guest, frames, browser)
        if browser:
            self._by_browser.setdefault(browser, []).append(stream)
        return stream

    def make_room(self, browser: str, *, by_force: bool) -> bool:
        """Whether a browser may have one more stream. By force, its oldest is ended for that."""
        held = [each for each in self._by_browser.get(browser, ()) if not each.closed.is_set()]
        if len(held) < STREAMS_A_BROWSER:
            return True
        if by_force:
            held[0].closed.set()
        return by_force

    def follow(
        self, guest: Guest, after: int, tell: Tell, *, boards: bool = False, browser: str = ""
    ) -> Stream:
        """Each entry after `after`, as `tell` puts it; with `boards`, the table after each run."""
        return self.open(guest, self._updates(guest, after, tell, boards), browser)

    def catch_up(self, guest: Guest, after: int, tell: Tell, revision: int | None) -> Response:
        """The board and the entries up to now, unless the page has them. It then asks again."""
        head = guest.head
        end = frame("caught-up", head.revision)
        if revision == head.revision:
            return Response(end, media_type=Stream.media_type)

        async def frames() -> Frames:
            room = self._rooms[guest.table]
            onlooker = _Onlooker(room, guest.speaker)
            yield await self.hub.think(guest.table, partial(onlooker.board, head))

            def told(update: Update) -> bytes:
                return room.entry(update.entry, head, guest.speaker, tell)

            async with aclosing(self.hub.retell(guest.table, after, told)) as chunks:
                for _ in range(after, head.seq):
                    yield await anext(chunks)
            yield end

        return self.open(guest, frames())

    async def _updates(self, guest: Guest, after: int, tell: Tell, boards: bool) -> Frames:
        room, speaker = self._rooms[guest.table], guest.speaker
        onlooker = _Onlooker(room, speaker)

        def frames(update: Update) -> bytes | None:
            entry, head = update
            if guest.visiting and not viewer_of(head.seating, speaker).storyteller:
                return None
            told = room.entry(entry, head, speaker, tell)
            return told + onlooker.board(head) if boards and entry.seq == head.seq else told

        if boards:
            yield await self.hub.think(guest.table, partial(onlooker.board, guest.head))
        async with aclosing(self.hub.retell(guest.table, after, frames)) as chunks:
            async for chunk in chunks:
                if chunk is None:
                    return
                if chunk:
                    yield chunk

    def join(self, stream: Stream) -> None:
        self._rooms.setdefault(stream.guest.table, _Room()).streams.add(stream)

    def leave(self, stream: Stream) -> None:
        room = self._rooms[stream.guest.table]
        room.streams.remove(stream)
        if not room.streams:
            del self._rooms[stream.guest.table]
        if stream.browser:
            self._by_browser[stream.browser].remove(stream)
            if not self._by_browser[stream.browser]:
                del self._by_browser[stream.browser]

    def close(self, login: str | None = None) -> None:
        """End one login's streams, or all."""
        for room in self._rooms.values():
            for stream in room.streams:
                if login in (None, stream.guest.speaker.login):
                    stream.closed.set()
