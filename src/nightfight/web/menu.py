"""What the page is offered for one fighter. A button is a label and the line that it sends."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BaseModel, Field

from nightfight.language.line import read_line
from nightfight.language.parse import parse
from nightfight.rules import (
    EDGE,
    MAX_FIGHTERS,
    MAX_NUMBER,
    Attack,
    Defend,
    Fighter,
    OtherMove,
    Point,
    Refusal,
    Use,
    must_declare,
)
from nightfight.store.records import Entry
from nightfight.store.tables import Head
from nightfight.table.roles import Speaker, SpeakerPermissions
from nightfight.table.sight import see, veiled_in
from nightfight.web.board import spellings
from nightfight.web.options import Option

_Names = Annotated[list[str], Field(max_length=MAX_FIGHTERS)]
_Words = Annotated[str, Field(max_length=200, pattern=r"^[\w +-]*$")]
_Yards = Annotated[int, Field(ge=-EDGE, le=EDGE)]


class PowerChoice(BaseModel):
    """What has been filled in for a power that takes more than a press."""

    name: str
    targets: _Names = []
    blood: Annotated[int, Field(ge=1, le=MAX_NUMBER)] | None = None


class Choice(BaseModel):
    """What has been pointed at so far. Fighters go by name, as a gap in ids would tell of one."""

    fighter: str
    target: str | None = None
    # Whom else a spray or a blast would cover.
    others: _Names = []
    point: tuple[_Yards, _Yards] | None = None
    power: PowerChoice | None = None
    # In the words of the language, such as "at head wp"; and those of them that fit any roll.
    options: _Words = ""
    effort: _Words = ""


@dataclass
class Button:
    group: str
    label: str
    line: str
    # The line without its speaker, as a standing order needs it.
    words: str
    weapon: str = ""
    note: str = ""
    help: str = ""
    # Why it cannot be used.
    obstacle: str | None = None
    # What must be confirmed before it is sent.
    warning: str | None = None
    # For a power, what else it can be told.
    form: dict[str, Any] | None = None
    # For the map: where a move ends, or what a blast covers.
    at: Point | None = None
    radius: int = 0


@dataclass
class Offer:
    """All that the page shows for one choice."""

    moved: int
    buttons: list[Button] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    target: str | None = None
    # How far off each target is, and how far each pace goes, on the map.
    yards: dict[str, int] = field(default_factory=dict)
    paces: dict[str, int] = field(default_factory=dict)
    # Whether some attack can cover several targets.
    several: bool = False
    options: list[Option] = field(default_factory=list)
    split: dict[str, Any] | None = None
    # Why there is no attack, or none with a gun; or why the options rule out a defence.
    obstacle: str | None = None


class Menu:
    """An offer being made, from the table as the speaker knows it."""

    def __init__(self, head: Head, speaker: Speaker, choice: Choice) -> None:
        self.permissions = SpeakerPermissions(head.state, head.seating, speaker)
        self._head, self.choice = head, choice
        self.state = state = self.permissions.known
        self._by_name = {fighter.name: fighter for fighter in state.fighters.values()}
        if choice.fighter not in self._by_name:
            raise Refusal("That fighter has left the table.")
        self.fighter = self._by_name[choice.fighter]
        self.permissions.require_owner(self.fighter)
        self._spelt = spellings(state.fighters.values())
        self.offer = Offer(head.moved)
        # By line, the moves whose odds the speaker may see.
        self.weighable: dict[str, Attack | Defend | Use] = {}

    def named(self, names: list[str]) -> list[Fighter]:
        return [self._by_name[name] for name in dict.fromkeys(names) if name in self._by_name]

    def spell(self, *fighters: Fighter) -> str:
        return ", ".join(self._spelt[fighter.name] for fighter in fighters)

    def add(
        self, group: str, title: str, words: str, move: Attack | Defend | OtherMove | Use
    ) -> Button:
        declared = must_declare(self.state, move)
        words = words.strip()
        line = f"{self.spell(self.fighter)}: {'declare ' if declared else ''}{words}"
        self.offer.buttons.append(button := Button(group, title, line, words))
        return button

    def in_sight(self, *fighters: Fighter) -> bool:
        return all(self.permissions.may_act_for(f) or not f.hidden for f in fighters)

    def read(self, words: str) -> object:
        """What the language makes of these words from this fighter."""
        line = read_line(f"{self.spell(self.fighter)}: {words}")
        return parse(self.state, self.permissions, line.source, line.statements[0]).instructions[0]

    def reason(self, refusal: Refusal) -> str:
        """A refusal as the speaker may read it."""
        veiled = veiled_in(self.state, self._head.seating)
        entry = Entry("", "", [refusal.as_event(pointed=True)], veiled=veiled)
        return str(see(entry, self.permissions.viewer).events[0]["message"])
