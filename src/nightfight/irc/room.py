"""A channel and its table: running lines there, and telling the channel what happens."""

import asyncio
from collections.abc import Collection
from contextlib import aclosing
from dataclasses import replace

from nightfight.irc.client import Client, channel_key
from nightfight.irc.roster import Person
from nightfight.language.parse import leading_words
from nightfight.rules.names import fold, listed
from nightfight.rules.refusal import Refusal
from nightfight.rules.scene import Event
from nightfight.store.records import Entry
from nightfight.store.tables import Head
from nightfight.table.chat import deliver, detail
from nightfight.table.draft import Said
from nightfight.table.house import Reply
from nightfight.table.hub import Hub
from nightfight.table.roles import EVERYONE, Speaker, seat_named, seat_of, viewer_of
from nightfight.table.sight import see, status
from nightfight.wording.spans import Line, joined, spans
from nightfight.wording.story import story

# A longer answer to a question goes privately, unless it is the status.
_MOST_LINES_IN_CHANNEL = 3
# With the line that announced it, an attack then takes three.
_LINES_FOR_A_MOVE = 2


class Room:
    def __init__(self, hub: Hub, client: Client, name: str, head: Head) -> None:
        self._hub, self._client, self.name, self.head = hub, client, name, head
        self._key = channel_key(client.network, name)
        self._told = head.seq
        self._progress = asyncio.Condition()

    def speaker(self, person: Person) -> Speaker:
        return self._client.speaker(person, self.name, self._key)

    @property
    def members(self) -> Collection[Person]:
        return self._client.roster.members(self.name)

    def is_playing(self, person: Person) -> bool:
        """Whether someone is seated or running the game, as an operator who only idles is not."""
        speaker = self.speaker(person)
        running = speaker.rank != "player" and self.name in person.played_in
        return running or seat_of(self.head.seating, speaker) is not None

    async def follow(self) -> None:
        """Tell the channel every line played at its table, here or anywhere else."""
        while True:
            table = self.head.table
            telling = asyncio.create_task(self._tell_table(table))
            moved = asyncio.create_task(self._wait_to_leave(table))
            try:
                done, _ = await asyncio.wait((telling, moved), return_when=asyncio.FIRST_COMPLETED)
                done.pop().result()
            finally:
                telling.cancel()
                moved.cancel()

    async def _wait_to_leave(self, table: int) -> None:
        async with self._progress:
            await self._progress.wait_for(lambda: self.head.table != table)

    async def _tell_table(self, table: int) -> None:
        async with aclosing(self._hub.follow(table, self._told)) as updates:
            async for entry, head in updates:
                if self.head.table != table:
                    return
                self._learn(head)
                self._tell(entry)
                await self._advance(entry.seq)

    async def _advance(self, told: int) -> None:
        self._told = told
        async with self._progress:
            self._progress.notify_all()

    def _learn(self, head: Head) -> None:
        if head.table == self.head.table and head.revision > self.head.revision:
            self.head = head

    def _tell(self, entry: Entry) -> None:
        # How a sheet was read is for whoever pasted it.
        entry = replace(entry, events=[e for e in entry.events if e["type"] != "imported"])
        public = see(entry, EVERYONE).events
        self._client.say(self.name, self._briefly(self._story(public, entry.speaker)))
        known = self._story(detail(public, []), entry.speaker)
        for person in filter(self.is_playing, self.members if entry.veiled else ()):
            own = see(entry, viewer_of(self.head.seating, self.speaker(person))).events
            if (lines := self._story(detail(own, public), entry.speaker)) != known:
                self._client.whisper(person, self._briefly(lines))

    def _briefly(self, lines: list[Line]) -> list[Line]:
        count = len(self._client.fitted(self.name, lines))
        run_on = [joined(" ", lines)]
        shorter = len(self._client.fitted(self.name, run_on)) < count
        return run_on if count > _LINES_FOR_A_MOVE and shorter else lines

    def _story(self, events: list[Event], speaker: str = "") -> list[Line]:
        return story([self._with_nicks(event, speaker) for event in events], compact=True)

    def _with_nicks(self, event: Event, speaker: str) -> Event:
        """Name whoever rolled, and call players by their present nicks, so that clients ring."""
        if event["type"] == "roll" and event["who"] is None:
            return event | {"who": speaker}
        if event["type"] != "next":
            return event
        nicks = {self._client.login(person): person.nick for person in self.members}

        def called(awaited: Event) -> Event:
            seat = self.head.seating.seats.get(awaited["seat"])
            here = [nicks[login] for login in seat.logins if login in nicks] if seat else []
            return awaited | {"player": here[0]} if here else awaited

        return event | {"awaited": [called(awaited) for awaited in event["awaited"]]}

    def resume(self) -> None:
        """On joining the channel or changing tables in mid-fight, say how things stand."""
        if self.head.state.fighting:
            self._client.say(self.name, self._briefly(self._story(status(self.head, EVERYONE))))

    async def run(self, person: Person, said: Said, *, private: bool) -> None:
        """Run a line and answer it. Raises a refusal that came before the table saw the line."""
        table = self.head.table
        await self._carry_seat_over(person, said.speaker)
        present = {}
        if not {"assign", "st"}.isdisjoint(leading_words(said.text)):
            present = {fold(member.nick): self.speaker(member) for member in self.members}
        reply = await self._hub.run(table, replace(said, present=present))
        if reply.refused and not reply.entry.text:
            raise Refusal(reply.entry.events[0]["message"], reply.entry.events[0]["kind"])
        if not reply.refused and reply.head.table != table:
            self.head = reply.head
            await self._advance(reply.head.seq)
            self._client.say(self.name, self._story(reply.seen(EVERYONE).events))
            self.resume()
            return
        self._learn(reply.head)
        if logged := reply.logged:
            async with self._progress:
                await self._progress.wait_for(
                    lambda: self._told >= logged.seq or self.head.table != table
                )
            self._finish_move(person, reply, logged, private)
        else:
            self._answer(person, reply, private)

    async def _carry_seat_over(self, person: Person, speaker: Speaker) -> None:
        """Someone who sat down first and logged in afterwards keeps their fighters."""
        old, table = self._client.session_login(person), self.head.table
        if old != speaker.login and seat_of(self.head.seating, replace(speaker, login=old)):
            self._learn(
                await self._hub.call(lambda house: house.relogin(table, old, speaker.login))
            )

    def _finish_move(self, person: Person, reply: Reply, logged: Entry, private: bool) -> None:
        """Give the speaker what the channel was not told of a line that changed something."""
        readings = [event for event in reply.seen().events if event["type"] == "imported"]
        self._client.whisper(person, self._story(readings))
        if asked := [event for event in reply.entry.events if event not in logged.events]:
            entry = replace(reply.entry, events=asked)
            self._answer(person, replace(reply, entry=entry, logged=None), private)
        elif private:
            self._client.whisper(person, [spans(f"Done: see {self.name}.")])

    def _answer(self, person: Person, reply: Reply, private: bool) -> None:
        advice = self._advice(reply)
        own = advice or self._story(reply.seen().events)
        if private or not own:
            self._client.whisper(person, own)
            return
        public, secret = deliver(reply)
        lines, aside = advice or self._story(public), self._story(secret)
        if reply.refused and lines:
            lines = [spans(f"{person.nick}: ", joined(" ", lines))]
        elif not 0 < len(self._client.fitted(self.name, lines)) <= _MOST_LINES_IN_CHANNEL:
            # The status is for the whole table, however long it is.
            standing = [event for event in public if event["type"] in ("state", "next")]
            if standing != public or not public:
                aside = own
            lines = self._story(standing) or [spans(f"{person.nick}: I have answered in private.")]
        self._client.say(self.name, lines)
        self._client.whisper(person, aside)

    def _advice(self, reply: Reply) -> list[Line]:
        """For someone refused under the nick of a player who has gone: how to get the seat."""
        seating, fighters, nick = reply.head.seating, reply.head.state.fighters, reply.speaker.name
        events, viewer = reply.entry.events, reply.viewer
        if not reply.refused or events[0]["kind"] != "forbidden" or viewer.seat:
            return []
        seat = seat_named(seating, nick)
        names = [f.name for f in fighters.values() if seat and seating.owners.get(f.id) == seat]
        if viewer.storyteller or not names:
            return []
        log_in = "log in to the account that you used, or " * self._client.roster.has_accounts
        return [
            spans(
                f"A nick alone does not show that you are the {nick} who played {listed(names)}."
                f" If you are, {log_in}ask the Storyteller for: !assign {names[0]} {nick}"
            )
        ]
