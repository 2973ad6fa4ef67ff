"""One line being carried out on copies, so that it takes effect whole or not at all."""

import time
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, cast

from nightfight.language import requests as r
from nightfight.language.line import Line, read_line
from nightfight.language.parse import leading_words
from nightfight.language.requests import Instruction
from nightfight.rules import (
    MAX_LINE,
    Add,
    ChangeRules,
    Command,
    Context,
    Dice,
    Event,
    Pause,
    Refusal,
    State,
    fold,
    play,
    printable,
    printable_lines,
)
from nightfight.rulesets import load
from nightfight.speech.interpreter import Interpreter
from nightfight.store.records import Entry, Seating
from nightfight.store.tables import Head, Snapshot, Tables
from nightfight.table import history, seats
from nightfight.table.answers import answer
from nightfight.table.budget import MOST_BYTES, Budget, check_effects
from nightfight.table.history import still_hidden
from nightfight.table.roles import Speaker, SpeakerPermissions, owners_of, take_seat, viewer_of
from nightfight.table.sight import veiled_in
from nightfight.views.events import Assigned, Imported, Text, Understood
from nightfight.views.status import guarded, next_event

if TYPE_CHECKING:
    from nightfight.store.characters import LibraryChanges
    from nightfight.table.characters import Library

STALE_BUTTON = "The fight has moved on since that button was shown. Use the new one."


@dataclass(frozen=True)
class InputLine:
    """A line, with all that its front end knows about it."""

    text: str
    speaker: Speaker
    # A pasted or uploaded sheet for `import`, or house-rule file for `rules upload`.
    attachment: bytes | str | None = None
    # For a button: the table's `moved` when it was drawn. If the game has gone on, it is refused.
    expect: int | None = None
    present: seats.Present = None
    read_file: load.ReadFile | None = None
    # Whether a table that the line makes starts with `pause on`.
    pause: bool = False
    # Made by a button or a form, so nothing in it is guessed: no plain speech, no part of a name.
    pointed: bool = False


@dataclass(frozen=True)
class Outcome:
    """What a line came to, not yet stored. Without a `snapshot`, there is nothing to store."""

    entry: Entry
    # Of the table that it was worked out for.
    revision: int
    snapshot: Snapshot | None = None
    seating: Seating | None = None
    logged: Entry | None = None
    switch_to: str | None = None
    # Stored even when there is no snapshot.
    library: "LibraryChanges" = field(default_factory=dict)
    pause: bool = False


class Draft:
    def __init__(
        self, tables: Tables, head: Head, said: InputLine, dice: Dice, seconds: float | None = None
    ) -> None:
        self._tables, self.head, self.said = tables, head, said
        self.ctx = Context(head.state.copy(), dice)
        self._budget = Budget(self.ctx.events, seconds, tables.to_json)
        self.ctx.dice = self._budget.watching(dice)
        self.seating = head.seating.copy()
        # The snapshot that the line builds on; undo and redo move it.
        self._base = head.snapshot
        self._veiled = veiled_in(head.state, head.seating)
        self._touched: set[str] = set()
        self._logged: list[Event] = []
        self.switch_to: str | None = None
        self._library: Library | None = None

    def carry_out(self) -> Outcome:
        if self.said.expect not in (None, self.head.moved):
            raise Refusal(STALE_BUTTON)
        line = read_line(self.said.text)
        interpreter = Interpreter(line, exact=self.said.pointed)
        try:
            self._follow_all(line, interpreter)
        except Refusal as refusal:
            state = self.head.state
            permissions = SpeakerPermissions(state, self.head.seating, self.said.speaker)
            raise interpreter.helpful(refusal, permissions.known, permissions) from None
        if self._logged:
            self._round_off(line.description)
        if formal := interpreter.understood:
            self._open_with(dict(Understood(type="understood", text=formal)))
        return self._outcome()

    def _follow_all(self, line: Line, interpreter: Interpreter) -> None:
        for instructions, named in interpreter.statements(self._view):
            state = self.ctx.state
            self._touched.update(state.fighters[id_].name for id_ in named)
            if isinstance(instructions[0], r.Switch | r.Link) and len(line.statements) > 1:
                raise Refusal("Put table or link on a line of its own.", "syntax")
            if isinstance(instructions[0], r.Query):
                self._answer(instructions[0])
            elif isinstance(instructions[0], r.Personal):
                self._use_library(instructions[0])
            else:
                self._log(instructions)
            self._budget.check()
            check_effects(self.head.state, self.ctx.state)
            self._veiled |= veiled_in(self.ctx.state, self.seating)

    def _view(self) -> tuple[State, SpeakerPermissions]:
        permissions = self._permissions()
        return permissions.known, permissions

    def _answer(self, query: r.Query) -> None:
        self._budget.ask()
        self.ctx.events += answer(query, self._permissions(), self.head.name, self._recent)

    def _log(self, instructions: list[Instruction]) -> None:
        """Follow one statement: a change to the table, or commands that are played together."""
        before = len(self.ctx.events)
        if isinstance(instructions[0], r.Change):
            self._follow(instructions[0])
        else:
            self._play(*cast(list[Command], instructions))
        if not isinstance(instructions[0], r.Link):
            self._logged += [e for e in self.ctx.events[before:] if e["type"] != "library"]

    def _end_pause(self) -> None:
        """The Storyteller's next line is the ruling that standing orders have waited for."""
        waited = self.head.state.fight.paused and self._base is self.head.snapshot
        ruled = self._permissions().viewer.storyteller and not self.ctx.paused_now
        if waited and ruled and self.ctx.state.fight.paused:
            self._log([Pause(None)])

    def _round_off(self, description: str) -> None:
        self._end_pause()
        events, state = self.ctx.events, self.ctx.state
        if self._is_secret():
            weapons = (event["name"] for event in self._logged if event["type"] == "weapon")
            state.secret_weapons = tuple(dict.fromkeys((*state.secret_weapons, *weapons)))
        if description:
            self._open_with({"type": "description", "text": description})
        if upcoming := next_event(state, owners_of(self.seating)):
            due = guarded(state, upcoming)
            self._logged.append(due)
            if events[-1] != due:
                events.append(due)

    def _open_with(self, event: Event) -> None:
        self.ctx.events.insert(0, event)
        if self._logged:
            self._logged.insert(0, event)

    def _permissions(self) -> SpeakerPermissions:
        return SpeakerPermissions(self.ctx.state, self.seating, self.said.speaker)

    def _follow(self, instruction: r.Change) -> None:
        rules = self.ctx.state.rules
        match instruction:
            case r.Undo() | r.Redo():
                self._step(instruction)
            case r.Load():
                self._load(instruction)
            case r.Import():
                self._import(instruction)
            case r.UseRules("upload") if self.said.attachment is not None:
                self._play(ChangeRules(load.parse(self.said.attachment, "house rules")))
            case r.UseRules(name):
                self._play(ChangeRules(load.load(name, self.said.read_file)))
            case r.SetRule(key, value):
                self._play(ChangeRules(load.with_setting(rules, key, value)))
            case r.Switch(name):
                self.switch_to = name
            case r.Assign() | r.Appoint() | r.Link():
                self._reseat(instruction)

    def _recent(self, count: int) -> list[Entry]:
        entries, size = self._tables.latest(self.head.table, self.head.seq, count, MOST_BYTES // 2)
        self._budget.spend(size)
        if missing := min(count, self.head.seq) - len(entries):
            advice = "The web page and an export have them all."
            self.ctx.tell(
                Text(type="text", lines=[f"Lines left out for length: {missing}. {advice}"])
            )
        return entries

    def _play(self, *commands: Command) -> None:
        first_new, player = self.ctx.state.next_id, not self._permissions().viewer.storyteller
        play(self.ctx, *commands, for_player=player)
        fighters, owners = self.ctx.state.fighters, self.seating.owners
        for id_ in range(first_new, self.ctx.state.next_id):
            # After an undo, an id is used again.
            owners.pop(id_, None)
            if id_ not in fighters:
                continue
            if summoner := fighters[id_].summoner:
                if summoner in owners:
                    owners[id_] = owners[summoner]
            else:
                self._touched.add(fighters[id_].name)
                if player:
                    owners[id_] = take_seat(self.seating, self.said.speaker)

    @property
    def library(self) -> "Library":
        from nightfight.store.characters import Libraries
        from nightfight.table.characters import Library

        if not self._library:
            self._library = Library(Libraries(self._tables.database), self.said.speaker)
        return self._library

    def _use_library(self, request: r.Personal) -> None:
        state = self.ctx.state
        self._budget.ask()
        if isinstance(request, r.Save):
            told = self.library.save(state, request)
        elif request.action == "import":
            source = printable(request.name) or "The file"
            told = self.library.take_in(state, self._content(request.name), source)
        else:
            told = self.library.use(state, request)
        self.ctx.events.append(told)

    def _load(self, request: r.Load) -> None:
        commands, told = self.library.load(self.ctx.state, request)
        self._play(*commands)
        self.ctx.events += told

    def _content(self, path: str) -> bytes | str:
        if path and not self.said.read_file:
            message = "Only the terminal reads files. Paste or upload the sheet instead."
            raise Refusal(message, "forbidden")
        content = (
            self.said.read_file(path) if path and self.said.read_file else self.said.attachment
        )
        if content is None:
            raise Refusal("Give the sheet too: paste or upload it, or at a terminal, import FILE.")
        return content

    def _import(self, request: r.Import) -> None:
        from nightfight.sheets.read import read_sheets

        content, source = self._content(request.path), request.path or "The sheet"
        for reading in read_sheets(content, self.ctx.state, source, request.gear, request.extra):
            self._play(Add(reading.name, reading.sheet))
            self.ctx.tell(
                Imported(
                    type="imported",
                    who=self.ctx.state.fighters[self.ctx.state.next_id - 1].name,
                    read=reading.read,
                    assumed=reading.assumed,
                    ignored=reading.ignored,
                )
            )

    def _reseat(self, request: r.Assign | r.Appoint | r.Link) -> None:
        seating, said, events = self.seating, self.said, self.ctx.events
        if isinstance(request, r.Link):
            code, speaker = request.code, said.speaker
            linked = seats.accept_link(seating, speaker, code) if code else None
            events.append(linked or seats.offer_link(seating, speaker))
            return
        seat = request.player and seats.player_named(seating, request.player, said.present)
        if isinstance(request, r.Appoint):
            events.append(seats.appoint(seating, seat or 0, request.storyteller))
            return
        seating.owners.pop(request.who, None)
        if seat:
            seating.owners[request.who] = seat
        player = seating.seats[seat].name if seat else None
        self.ctx.tell(
            Assigned(type="owner", who=self.ctx.state.fighters[request.who].name, player=player)
        )

    def _step(self, request: r.Undo | r.Redo) -> None:
        base, state, table = self._base, self.ctx.state, self.head.table
        if isinstance(request, r.Undo):
            step = history.undo(self._tables, table, base, state)
        else:
            step = history.redo(self._tables, table, base)
        if state != (base.state if base is self.head.snapshot else still_hidden(base.state, state)):
            raise Refusal(
                "Undo and redo take whole lines. Put them first, or on a line of their own."
            )
        self._base, self.ctx.state = step.snapshot, step.state
        self.ctx.events.append(step.event)

    def _outcome(self) -> Outcome:
        entry, head = self._entry(self.ctx.events, secret=self._is_secret()), self.head
        kept = self._library.changes if self._library else {}
        if not (self._logged or self.switch_to) and self.seating == head.seating:
            return Outcome(entry, head.revision, library=kept)
        logged = None
        if self._logged:
            entry = replace(entry, seq=head.seq + 1, at=int(time.time()))
            # Nothing that was only asked belongs in the log.
            logged = replace(entry, events=self._logged)
        snapshot = self._snapshot(head.seq + 1)
        return Outcome(
            entry,
            head.revision,
            snapshot,
            self.seating,
            logged,
            self.switch_to,
            kept,
            self.said.pause,
        )

    def _snapshot(self, seq: int) -> Snapshot:
        """The snapshot in force after this line, which is new if it has this `seq`."""
        base, state = self._base, self.ctx.state
        # Damage that was all soaked changes nothing, but it is what undo would be aimed at.
        if state == base.state and not any(
            event["type"] in ("hazard", "beast", "use") for event in self._logged
        ):
            return base
        if base is not self.head.snapshot and state == still_hidden(base.state, state):
            return Snapshot(seq, base.previous, base.made_by, state)
        return Snapshot(seq, base.seq, seq, state)

    def refusal(self, refusal: Refusal) -> Entry:
        error = refusal.as_event(pointed=self.said.pointed)
        error["message"] = printable_lines(error["message"])
        # A line that failed was not understood, so any of it may be a secret.
        secret = self._knows_secrets() and (bool(self._veiled) or "hid" in self.said.text.lower())
        return self._entry([error], secret=secret)

    def _is_secret(self) -> bool:
        return any(name in self._veiled for name in self._touched) and self._knows_secrets()

    def _knows_secrets(self) -> bool:
        viewer = self._permissions().viewer
        return viewer.storyteller or viewer.seat in self._veiled.values()

    def _entry(self, events: list[Event], *, secret: bool) -> Entry:
        name, text = as_logged(self.said, self.seating)
        via = self.said.speaker.channel
        return Entry(name, text, events, veiled=self._veiled, secret=secret, via=via)


def as_logged(said: InputLine, seating: Seating) -> tuple[str, str]:
    """A line's speaker and text, as the log has them."""
    seat = viewer_of(seating, said.speaker).seat
    name = seating.seats[seat].name if seat else printable(said.speaker.name)
    text = printable(said.text[:MAX_LINE]).strip()
    # A link code is a password, even when it is mistyped.
    return name, "link" if "link" in fold(text) and "link" in leading_words(text) else text
