"""Undo and redo: stepping between the states that a table has stored."""

from typing import NamedTuple

from nightfight.rules import Event, Refusal, State
from nightfight.store.records import Entry
from nightfight.store.tables import Head, Snapshot, Tables


class Step(NamedTuple):
    """Where undo or redo arrives. The state may hide more than the snapshot's does."""

    snapshot: Snapshot
    state: State
    event: Event


def still_hidden(stored: State, other: State) -> State:
    """A copy of a stored state, in which whoever is hidden in the other stays so."""
    state = stored.copy()
    for id_, fighter in state.fighters.items():
        fighter.hidden |= id_ in other.fighters and other.fighters[id_].hidden
    return state


def line_to_undo(tables: Tables, head: Head) -> Entry | None:
    return None if head.snapshot.previous is None else _line_of(tables, head.table, head.snapshot)


def passed_over(tables: Tables, head: Head) -> Entry | None:
    """A line that changed no state, such as assign, which someone may think that undo is for."""
    if head.seq > head.moved:
        return tables.entries(head.table, head.seq - 1, 1)[0]
    # Undoing has come back to here, and the next line back may be such a one.
    following = tables.following(head.table, head.snapshot)
    if not following or following.made_by == head.snapshot.made_by + 1:
        return None
    before = tables.entries(head.table, following.made_by - 2, 1)[0]
    return None if any(event["type"] in ("undone", "redone") for event in before.events) else before


def undo(tables: Tables, table: int, base: Snapshot, now: State) -> Step:
    if base.previous is None:
        raise Refusal("There is nothing to undo.")
    earlier = tables.snapshot(table, base.previous)
    return _step("undone", _line_of(tables, table, base), earlier, now)


def redo(tables: Tables, table: int, base: Snapshot) -> Step:
    if not (later := tables.following(table, base)):
        raise Refusal("There is nothing to redo: no line has been undone since the last change.")
    # Whoever was hidden when the undoing began is hidden all the way back to there.
    newest = tables.newest(table, later)
    return _step("redone", _line_of(tables, table, later), later, newest.state)


def _line_of(tables: Tables, table: int, snapshot: Snapshot) -> Entry:
    return tables.entries(table, snapshot.made_by - 1, 1)[0]


def _step(kind: str, line: Entry, to: Snapshot, hiding: State) -> Step:
    state = still_hidden(to.state, hiding)
    event = {
        "type": kind,
        "seq": line.seq,
        "speaker": line.speaker,
        "text": line.text,
        "secret": line.secret,
        "still_hidden": state != to.state,
    }
    return Step(to, state, event)
