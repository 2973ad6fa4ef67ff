"""A fighter: the sheet, what this fight has done to it, and what is left of its turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Literal, NamedTuple

from nightfight.rules.model.commands import (
    Attack,
    DefenceHabit,
    Defend,
    OtherMove,
    Point,
    Ruling,
    Use,
)
from nightfight.rules.model.content import Kind
from nightfight.rules.model.effects import NO_CHANGES, Changes, Effect, changed_dots, changes_of
from nightfight.rules.model.ruleset import HealthLevel

Vitality = Literal["ok", "incapacitated", "torpor", "dead"]


@dataclass(frozen=True, slots=True)
class Action:
    """An action or a share that is yet to be used.

    A share is for `verb` (anything, if None) and has `dice` (the action's own pool, if None),
    less `less`. `changed` marks defence dice that were meant for something else. A limited action
    is only for a move with `verb` among its tags.
    """

    kind: Literal["whole", "celerity", "share", "limited"]
    verb: str | None = None
    dice: int | None = None
    less: int = 0
    weapon: str | None = None
    changed: bool = False

    def dice_for(self, pool: int) -> int:
        """The dice that this gives to something that it was not named for, of that pool."""
        if self.verb == "act" and self.dice:
            return min(self.dice - self.less, pool)
        return min(self.dice or pool, pool) - self.less


WHOLE = Action("whole")
EXTRA = Action("celerity")


class Body(NamedTuple):
    """What the ruleset makes of a sheet. `body.fit` works it out, and it is never stored."""

    kind: Kind
    track: tuple[HealthLevel, ...] = ()
    # What its kind, clan and merits do.
    innate: tuple[Effect, ...] = ()
    # For each Virtue that the sheet lacks: what to call it in a roll, and its dots.
    stand_in_names: Mapping[str, str] = {}
    stand_in_dots: Mapping[str, int] = {}


@dataclass(frozen=True, slots=True)
class EnteredDice:
    purpose: str
    faces: tuple[int, ...]


@dataclass(slots=True)
class Turn:
    """One fighter's turn. Its fields are immutable values, so a shallow copy is a whole one."""

    actions: tuple[Action, ...] = ()
    set_aside: tuple[Action, ...] = ()
    # How many attacks a whole action of defence has met, where it meets them all.
    guard: int | None = None
    declared: Attack | OtherMove | Use | None = None
    acted: bool = False
    split: bool = False
    yielded: bool = False
    aimed: bool = False
    ran: bool = False
    healed: bool = False
    potence: bool = False
    celerity: int = 0
    blood: int = 0
    willpower: int = 0
    shots: tuple[str, ...] = ()
    opponents: tuple[int, ...] = ()
    rage: int = 0
    spotted: bool = False
    # Whether its free move is made.
    moved: bool = False

    def forfeit(self) -> None:
        """Lose what is left of the turn, defences included."""
        self.actions = self.set_aside = ()
        self.guard = self.declared = None


@dataclass(slots=True)
class Scene:
    """What lasts until the fight or the scene ends. Its fields are immutable values too."""

    prone: bool = False
    held_by: int | None = None
    holding: int | None = None
    immobilized: bool = False
    fled: bool = False
    cover: str | None = None
    # Cover that its player has asked the Storyteller for.
    cover_asked: str | None = None
    aim_at: int | None = None
    aims: int = 0
    shaken: bool = False
    attacked_on: int | None = None
    celerity_owed: int = 0
    last_attack: Attack | None = None
    order: Attack | Defend | OtherMove | Use | None = None
    at: Point | None = None
    # The trigger of a test of the Beast that the Storyteller has yet to call for.
    trigger: str | None = None
    # Whether it may be keeping up an effect that ends when it does something else.
    concentrating: bool = False


@dataclass(slots=True)
class Fighter:
    id: int
    name: str
    kind: str = "kindred"
    generation: int | None = None
    traits: dict[str, int] = field(default_factory=dict)
    max_trait: int | None = None
    max_blood: int | None = None
    blood_a_turn: int | None = None
    armor: str | None = None
    weapons: tuple[str, ...] = ()
    ammo: dict[str, int] = field(default_factory=dict)
    ammunition: str | None = None
    # One entry for each action spent so far on a reload that takes several.
    reloading: tuple[str, ...] = ()
    claws: bool = False
    scope: bool = False
    side: str | None = None
    hidden: bool = False

    blood: int = 0
    willpower: int = 0
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0
    vitality: Vitality = "ok"
    staked: bool = False
    out: bool = False

    defend: DefenceHabit = "ask"
    away: bool = False
    always_celerity: bool = False
    entered: tuple[EnteredDice, ...] = ()
    rulings: dict[str, Ruling] = field(default_factory=dict)

    scene: Scene = field(default_factory=Scene)
    turn: Turn = field(default_factory=Turn)

    clan: str | None = None
    merits: tuple[str, ...] = ()
    rage: int = 0
    summoner: int | None = None
    # Nights spent in torpor, or towards healing the next level.
    nights: int = 0
    # Assign these through `set_effects`, which keeps the fields below in step.
    effects: tuple[Effect, ...] = ()

    body: Body = field(default=Body(Kind()), compare=False, repr=False)
    changes: Changes = field(default=NO_CHANGES, compare=False, repr=False)
    # Every trait as it stands now.
    ratings: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)

    def copy(self) -> "Fighter":
        twin = Fighter(*_FIGHTER_FIELDS(self))
        twin.traits, twin.ammo = self.traits.copy(), self.ammo.copy()
        twin.rulings = self.rulings.copy()
        twin.scene, twin.turn = Scene(*_SCENE_FIELDS(self.scene)), Turn(*_TURN_FIELDS(self.turn))
        return twin

    def set_effects(self, effects: tuple[Effect, ...]) -> None:
        self.effects, self.changes = effects, changes_of(self.body.innate + effects)
        ratings = {**self.body.stand_in_dots, **self.traits}
        for trait, in_force in self.changes.traits.items():
            for change, _ in in_force:
                ratings[trait] = changed_dots(ratings.get(trait, 0), change)
        self.ratings = ratings

    def effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None

    def dots(self, trait: str) -> int:
        """A trait as it stands now, with effects."""
        return self.ratings.get(trait, 0)

    @property
    def team(self) -> str | int:
        """Its side. A fighter without one is a side alone, with whatever it summons."""
        return self.side or self.summoner or self.id

    @property
    def has_claws(self) -> bool:
        return self.claws or "has claws" in self.changes.flags

    @property
    def unseen_effects(self) -> list[Effect]:
        """The effects that make it unseen."""
        return [e for c, e in self.changes.by_form.get("is", ()) if c.word == "unseen"]

    def unseen_by(self, other: "Fighter") -> bool:
        return (
            "is unseen" in self.changes.flags
            and other.team != self.team
            and any(other.id not in effect.spotted_by for effect in self.unseen_effects)
        )

    @property
    def absent(self) -> bool:
        """Hidden, unseen and spotted by nobody: for the players, not there at all."""
        return self.hidden and any(not effect.spotted_by for effect in self.unseen_effects)

    @property
    def wounds(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def room(self) -> int:
        """The levels left on the track."""
        return len(self.body.track) - self.bashing - self.lethal - self.aggravated

    @property
    def condition(self) -> str:
        if self.vitality == "dead":
            return "dead"
        if self.out or self.scene.fled:
            return "out" if self.out else "fled"
        return "staked" if self.staked else self.vitality

    @property
    def able(self) -> bool:
        return self.vitality == "ok" and not (self.staked or self.out or self.scene.fled)

    @property
    def gone(self) -> bool:
        return self.vitality == "dead" or self.out or self.scene.fled

    @property
    def helpless(self) -> bool:
        return self.vitality != "ok" or self.staked

    @property
    def immobilized(self) -> bool:
        return self.vitality != "ok" or self.bound

    @property
    def bound(self) -> bool:
        """Whether the fighter is pinned, held or staked."""
        scene = self.scene
        return (
            scene.immobilized
            or self.staked
            or scene.held_by is not None
            or "is immobilized" in self.changes.flags
        )

    @property
    def condition_in_words(self) -> str:
        """The condition, as it reads after "Mara is"."""
        return _IN_WORDS.get(self.condition, self.condition)


# Every command copies every fighter, and `dataclasses.replace` is several times slower.
_FIGHTER_FIELDS, _SCENE_FIELDS, _TURN_FIELDS = (
    attrgetter(*(each.name for each in fields(class_))) for class_ in (Fighter, Scene, Turn)
)
_IN_WORDS = {"torpor": "in torpor", "fled": "gone, having fled", "out": "out of the fight"}
