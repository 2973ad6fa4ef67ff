"""What a line can ask of the table rather than of the rules."""

from dataclasses import dataclass, field
from typing import Literal

from nightfight.rules import Attack, Command, FreeRoll, Sheet, Use


@dataclass(frozen=True)
class Show:
    what: Literal["status", "recap", "rules", "help", "rule", "stock", "table", "effects", "map"]
    topic: str = ""


@dataclass(frozen=True)
class ShowSheet:
    who: int


@dataclass(frozen=True)
class ShowPowers:
    who: int


@dataclass(frozen=True)
class ShowLog:
    count: int


@dataclass(frozen=True)
class AskOdds:
    of: FreeRoll | Attack | Use


@dataclass(frozen=True)
class RankAttacks:
    who: int
    target: int


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class Import:
    """Add fighters from a file or, with no `path`, from what came with the line."""

    path: str
    extra: Sheet
    # What some of the sheet's gear is, or "none".
    gear: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Save:
    who: int
    name: str


@dataclass(frozen=True)
class Load:
    name: str
    count: int | None
    extra: Sheet
    # The name with the count, which is meant if a character is saved so.
    whole: str = ""


@dataclass(frozen=True)
class UseLibrary:
    action: str
    # A character's or, to import, a file's.
    name: str = ""


@dataclass(frozen=True)
class UseRules:
    name: str


@dataclass(frozen=True)
class SetRule:
    key: str
    value: str


@dataclass(frozen=True)
class Assign:
    """Hand a fighter to a player or, with none, to the Storyteller."""

    who: int
    player: str | None


@dataclass(frozen=True)
class Appoint:
    player: str
    storyteller: bool


@dataclass(frozen=True)
class Link:
    code: str


@dataclass(frozen=True)
class Switch:
    name: str


Query = Show | ShowSheet | ShowPowers | ShowLog | AskOdds | RankAttacks
Change = Undo | Redo | Import | Load | UseRules | SetRule | Assign | Appoint | Link | Switch
# These are the speaker's own affair, and are not logged.
Personal = Save | UseLibrary
Instruction = Command | Query | Change | Personal
