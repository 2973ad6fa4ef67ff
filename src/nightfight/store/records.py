"""What is stored beside the game: who sits at the table, and what was said there."""

from dataclasses import dataclass, field
from typing import Any

from nightfight.store.shapes import FLAG, NUMBER, TEXT, Shape, mapping, optional, record, sequence


@dataclass(frozen=True)
class Seat:
    """One player at one table. The logins are the identity; the name is only for show."""

    name: str
    logins: tuple[str, ...]
    storyteller: bool = False
    # The hash of a link code, and the second at which it lapses.
    code: str | None = None
    code_until: int = 0


@dataclass
class Seating:
    """Roles are no part of the game's state, so undo never changes them."""

    seats: dict[int, Seat] = field(default_factory=dict)
    # Fighter to seat. A fighter who is not here is the Storyteller's.
    owners: dict[int, int] = field(default_factory=dict)
    next_seat: int = 1

    def copy(self) -> "Seating":
        return Seating(self.seats.copy(), self.owners.copy(), self.next_seat)


@dataclass(frozen=True)
class Entry:
    """One line and all that came of it, unfiltered. `seq` is 0 unless it is in the log."""

    speaker: str
    text: str
    events: list[dict[str, Any]]
    seq: int = 0
    at: int = 0
    # The fighters hidden at the time, each with the seat of its owner, or 0.
    veiled: dict[str, int] = field(default_factory=dict)
    # Whether the text itself could give a hidden fighter away.
    secret: bool = False
    # The front end and channel through which it came.
    via: str = ""


_SEAT = record(
    Seat,
    {
        "name": TEXT,
        "logins": sequence(TEXT),
        "storyteller": FLAG,
        "code": optional(TEXT),
        "code-until": NUMBER,
    },
)
SEATING = record(
    Seating, {"seats": mapping(_SEAT, int), "owners": mapping(NUMBER, int), "next-seat": NUMBER}
)
ENTRY = record(
    Entry,
    {
        "seq": NUMBER,
        "at": NUMBER,
        "speaker": TEXT,
        "text": TEXT,
        "events": sequence(mapping(Shape(lambda value: value)), list),
        "veiled": mapping(NUMBER),
        "secret": FLAG,
        "via": TEXT,
    },
)
