"""An entry as one viewer sees it."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from nightfight.rules import Event, Refusal, State
from nightfight.store.records import Entry, Seating
from nightfight.store.tables import Head, Tables
from nightfight.table.roles import EVERYONE, Viewer, owners_of
from nightfight.views.status import guarded, next_event, state_event
from nightfight.views.veil import refused_in_secret, veil, withheld


class Seen(NamedTuple):
    seq: int
    speaker: str
    # None if the line itself is a secret.
    text: str | None
    events: list[Event]


def veiled_in(state: State, seating: Seating) -> dict[str, int]:
    return {f.name: seating.owners.get(f.id, 0) for f in state.fighters.values() if f.hidden}


def least_viewer(entry: Entry, viewer: Viewer) -> Viewer:
    """The least viewer who sees a logged entry as this one does, so that work can be shared."""
    if viewer.storyteller:
        guarded = entry.veiled or entry.secret or any(e.get("secret") for e in entry.events)
        return Viewer(storyteller=bool(guarded))
    return Viewer(seat=viewer.seat) if viewer.seat in entry.veiled.values() else EVERYONE


def see(entry: Entry, viewer: Viewer) -> Seen:
    """Every event leaves the table through here."""
    hidden = {name for name, seat in entry.veiled.items() if seat != viewer.seat}
    if viewer.storyteller:
        hidden.clear()
    in_the_dark = entry.secret and not viewer.storyteller and (bool(hidden) or not entry.veiled)
    events = [seen for event in entry.events if (seen := _unwrap(event, viewer, in_the_dark))]
    text = None if in_the_dark else entry.text
    return Seen(entry.seq, entry.speaker, text, veil(events, hidden) if hidden else events)


def _unwrap(event: Event, viewer: Viewer, in_the_dark: bool) -> Event | None:
    """Filter the events that hold other lines, or that are for one reader only."""
    match event["type"]:
        case "error" if in_the_dark:
            return refused_in_secret(event)
        # These repeat what the secret line said.
        case "description" | "understood" | "weapon" if in_the_dark:
            return None
        case "undone" | "redone":
            shown = viewer.storyteller or not event["secret"]
            return event if shown else event | {"text": None}
        case "log":
            seen = (see(entry, viewer) for entry in event["entries"])
            return event | {"entries": [entry._asdict() for entry in seen if entry.events]}
        case "text" if event.get("secret") and not viewer.storyteller:
            return withheld()
        case "library":
            mine = event["login"] == viewer.login
            return {key: value for key, value in event.items() if key != "login"} if mine else None
        case "link":
            mine = event["login"] == viewer.login
            return {"type": "link", "code": event["code"]} if mine else withheld()
    return event


def status_events(state: State, seating: Seating) -> list[Event]:
    """The `state` event and, in a fight, the `next` one, unfiltered."""
    owners = owners_of(seating)
    return [guarded(state, e) for e in (state_event(state, owners), next_event(state, owners)) if e]


def status(head: Head, viewer: Viewer) -> list[Event]:
    """What `status` would tell this viewer."""
    return see(_status(head), viewer).events


def least_status_viewer(head: Head, viewer: Viewer) -> Viewer:
    return least_viewer(_status(head), viewer)


@lru_cache(maxsize=16)
def _status(head: Head) -> Entry:
    """Kept, as all who watch a table ask at the same moment."""
    state, seating = head.state, head.seating
    return Entry("", "", status_events(state, seating), veiled=veiled_in(state, seating))


def try_out(tell: Callable[[list[Event]], object], tables: Tables, table: int) -> None:
    """Tell a whole table to nobody, so that a fault in it is met before it is kept."""
    head, viewers = tables.head(table), (EVERYONE, Viewer(storyteller=True))
    for viewer in viewers:
        tell(status(head, viewer))
    for entry in tables.log(table):
        for viewer in viewers:
            tell(see(entry, viewer).events)


def last_fight(tables: Tables, table: int) -> Iterator[list[Event]]:
    """What the players saw of the latest fight, line by line, without what was undone."""
    undone: set[int] = set()
    # For each line that matters here, whether it starts a turn and whether it ends a fight.
    marks: dict[int, tuple[bool, bool]] = {}
    last = 0
    for entry in tables.log(table):
        for event in entry.events:
            if event["type"] == "undone":
                undone.add(event["seq"])
            elif event["type"] == "redone":
                undone.discard(event["seq"])
        kinds, last = {event["type"] for event in see(entry, EVERYONE).events}, entry.seq
        if any(mark := ("initiative" in kinds, "fight-over" in kinds)):
            marks[entry.seq] = mark
    start, end = 0, None
    for seq, (begins, ends) in marks.items():
        if seq not in undone:
            if begins and (end or not start):
                start, end = seq, None
            if ends and start and not end:
                end = seq
    if not start:
        raise Refusal("No fight has been played at this table yet.")
    return (
        [e for e in see(entry, EVERYONE).events if e["type"] not in ("undone", "redone")]
        for entry in islice(tables.log(table, start - 1), (end or last) - start + 1)
        if entry.seq not in undone
    )
