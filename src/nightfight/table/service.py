"""All the tables in one database, and running a line at one of them."""

import random
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from nightfight.language.line import is_blank
from nightfight.rules import (
    MAX_NAME,
    Refusal,
    Ruleset,
    State,
    check_name,
    dice_from,
    fold,
    hint,
    printable,
)
from nightfight.rulesets.load import BUNDLED, bundled
from nightfight.store.access import AccessStore, Pass
from nightfight.store.database import Database
from nightfight.store.records import Entry
from nightfight.store.tables import Head, Tables
from nightfight.table.draft import Draft, InputLine, Outcome
from nightfight.table.roles import Rank, Speaker, Viewer, add_login, take_seat, viewer_of
from nightfight.table.seats import appoint, player_named, replace_login
from nightfight.table.sight import Seen, see

DEFAULT_TABLE = "default"
_MOST_HEADS = 500
_UNLOCKED_TRIES = 3


@dataclass(frozen=True)
class Reply:
    """What came of a line. After `table NAME`, `head` is that other table's."""

    entry: Entry
    head: Head
    speaker: Speaker
    # The entry as the log has it, if it is there.
    logged: Entry | None = None

    @property
    def viewer(self) -> Viewer:
        return viewer_of(self.head.seating, self.speaker)

    @property
    def refused(self) -> bool:
        return any(event["type"] == "error" for event in self.entry.events)

    def seen(self, viewer: Viewer | None = None) -> Seen:
        """The reply as that viewer, or else the speaker, may see it."""
        return see(self.entry, viewer or self.viewer)


class TableService:
    """Without a path nothing is saved. With a seed, the dice fall the same way every time."""

    def __init__(
        self, path: Path | None = None, seed: int | None = None, *, read_only: bool = False
    ) -> None:
        self.database = Database(path, read_only=read_only)
        self.tables, self.access = Tables(self.database), AccessStore(self.database)
        self.seeded = None if seed is None else random.Random(seed)
        self._heads: dict[int, Head] = {}

    def close(self) -> None:
        self.database.close()

    def open(
        self, name: str = DEFAULT_TABLE, rules: Ruleset | None = None, *, pause: bool = False
    ) -> int:
        """The table of that name, which is made, with these rules and `pause`, if there is none."""
        name = check_name(name)
        if table := self.tables.find(name):
            return table
        with self.database.writing():
            return self.tables.find(name) or self._create(name, rules, pause=pause)

    def _create(
        self, name: str, rules: Ruleset | None = None, origin: str = "", *, pause: bool = False
    ) -> int:
        return self.tables.create(name, State(rules or bundled(BUNDLED[0]), pause=pause), origin)

    def rename(self, table: int, name: str) -> None:
        """Links and chat channels go on leading to it, even while it is served."""
        name = check_name(name)
        with self.database.writing():
            if self.tables.find(name) not in (None, table):
                raise Refusal(f"There is a table called {name} already. Choose another name.")
            self.tables.rename(table, name)

    def delete(self, name: str) -> None:
        # A server or a prompt knows a table by its id, which the next new table may be given.
        if not self.database.keep_others_out():
            raise Refusal(
                "The database is open in another program, which may be playing at that table."
                " Stop nightfight serve and nightfight play, then delete it."
            )
        self.tables.delete(table := self.named(name))
        self._heads.pop(table, None)

    def named(self, name: str) -> int:
        names = self.tables.names()
        for table, known in names.items():
            if fold(known) == fold(name):
                return table
        raise Refusal(f'There is no table "{printable(name)}". {hint(name, names.values())}')

    def channel_table(self, channel: str, label: str) -> int:
        """The table that a channel plays at. Its first is a new one, named after `label`."""
        if known := self.access.channel(channel):
            return known.table
        stem = "".join(c for c in label if c.isalnum() or c in " -_.")[: MAX_NAME - 10]
        stem = stem.strip(" ") if any(map(str.isalnum, stem)) else "channel"
        with self.database.writing():
            if known := self.access.channel(channel):
                return known.table
            table = self._create(self.free_name(stem), origin=channel)
            self.access.bind(channel, table)
        return table

    def free_name(self, stem: str) -> str:
        name, count = stem, 1
        while fold(name) == DEFAULT_TABLE or self.tables.find(name):
            count += 1
            name = f"{stem} {count}"
        return name

    def head(self, table: int) -> Head:
        """The table as it stands, with whatever other processes have written."""
        return self._keep(self.tables.head(table, self._heads.get(table)))

    def _keep(self, head: Head) -> Head:
        self._heads.pop(head.table, None)
        self._heads[head.table] = head
        if len(self._heads) > _MOST_HEADS:
            del self._heads[next(iter(self._heads))]
        return head

    def run(self, table: int, said: InputLine, seconds: float | None = None) -> Reply:
        """Run a line. It is answered only once it is stored; a refusal is an `error` event.

        Raises `OutOfTime` if it takes more than `seconds` to work out.
        """
        head = self._heads.get(table) or self.head(table)
        before, reply, tries = self.seeded and self.seeded.getstate(), None, 0
        try:
            while not reply:
                # Without the lock at first, so that a slow line holds up no other writer.
                with self.database.writing() if tries >= _UNLOCKED_TRIES else nullcontext():
                    if tries and self.seeded and before:
                        self.seeded.setstate(before)
                    head = self.head(table)
                    outcome = self.work_out(head, said, seconds)
                    reply = self._store(head, said.speaker, outcome)
                tries += 1
        except Refusal as refusal:
            reply = Reply(self._draft(head, said).refusal(refusal), head, said.speaker)
        finally:
            if self.seeded and before and (not reply or reply.refused):
                self.seeded.setstate(before)
        self._keep(reply.head)
        return reply

    def work_out(self, head: Head, said: InputLine, seconds: float | None = None) -> Outcome:
        """Carry a line out without writing anything, as any process may."""
        if is_blank(said.text):
            return Outcome(Entry(said.speaker.name, "", []), head.revision)
        draft = self._draft(head, said, seconds)
        try:
            return draft.carry_out()
        except Refusal as refusal:
            return Outcome(draft.refusal(refusal), head.revision)

    def _draft(self, head: Head, said: InputLine, seconds: float | None = None) -> Draft:
        dice = dice_from(self.seeded or random.SystemRandom())
        return Draft(self.tables, head, said, dice, seconds)

    def accept(self, table: int, speaker: Speaker, outcome: Outcome) -> Reply | None:
        """Store what another process worked out, unless the table has changed since."""
        head = self.head(table)
        if outcome.snapshot and outcome.snapshot.state.rules == head.state.rules:
            # The copy is dropped for the ruleset that the store knows.
            outcome.snapshot.state.rules = head.state.rules
        if reply := self._store(head, speaker, outcome):
            self._keep(reply.head)
        return reply

    def _store(self, head: Head, speaker: Speaker, outcome: Outcome) -> Reply | None:
        if not (outcome.snapshot and outcome.seating):
            self._keep_characters(speaker, outcome)
            return Reply(outcome.entry, head, speaker)
        with self.database.writing():
            head = self.head(head.table)
            if head.revision != outcome.revision:
                return None
            self._keep_characters(speaker, outcome)
            if outcome.switch_to:
                return self._switch(speaker, outcome.switch_to, outcome)
            head = self.tables.save(head, outcome.logged, outcome.snapshot, outcome.seating)
        return Reply(outcome.entry, head, speaker, outcome.logged)

    def _keep_characters(self, speaker: Speaker, outcome: Outcome) -> None:
        if outcome.library:
            from nightfight.store.characters import Libraries
            from nightfight.table.characters import owner_of

            Libraries(self.database).change(owner_of(speaker), outcome.library)

    def _switch(self, speaker: Speaker, name: str, outcome: Outcome) -> Reply:
        table = self.tables.find(name)
        # The default table is the host's, even before it is first opened.
        reserved = table is None and fold(name) == DEFAULT_TABLE and speaker.rank != "host"
        if reserved or (table and not self.reaches(speaker, table)):
            raise Refusal(f"{name} is another group's table. Choose another name.", "forbidden")
        # Read past the cache, which must not learn of a table before it is committed.
        made = table or self._create(name, origin=speaker.channel, pause=outcome.pause)
        head = self.tables.head(made)
        if table is None and speaker.rank != "host":
            seating = head.seating.copy()
            appoint(seating, take_seat(seating, speaker), True)
            head = self.tables.move_head(replace(head, seating=seating))
        if speaker.channel:
            self.access.bind(speaker.channel, head.table)
        event = {"type": "table", "name": head.name, "new": table is None}
        return Reply(replace(outcome.entry, events=[event]), head, speaker)

    def reaches(self, speaker: Speaker, table: int) -> bool:
        """Whether someone who is not at a table is a Storyteller of it."""
        if speaker.rank == "host":
            return True
        head = self.head(table)
        at_home = (
            speaker.rank == "storyteller" and speaker.channel and head.origin == speaker.channel
        )
        return bool(at_home) or viewer_of(head.seating, replace(speaker, rank="player")).storyteller

    def relogin(self, table: int, old: str, new: str) -> Head:
        """Keep the seat of someone who has proved, under one login, that they hold another."""
        with self.database.writing():
            head = self.head(table)
            seating = head.seating.copy()
            replace_login(seating, old, new)
            return self.tables.move_head(replace(head, seating=seating))

    def invite(self, table: int, login: str, name: str, rank: Rank) -> str:
        """A token that admits its holder to a table. A player's is for the seat of that name.

        That seat is a player's from then on, even if it was made a Storyteller's.
        """
        with self.database.writing():
            head = self.head(table)
            if rank == "player":
                seating = head.seating.copy()
                seat = player_named(seating, name, None)
                add_login(seating, seat, login)
                if seating.seats[seat].storyteller:
                    appoint(seating, seat, False)
                self.tables.move_head(replace(head, seating=seating))
            return self.access.issue(Pass(table, login, check_name(name), rank))
