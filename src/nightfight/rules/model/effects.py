"""An effect on a fighter, and all of a fighter's effects sorted for the rules to read."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from nightfight.rules.model.changes import Change, parse_change
from nightfight.rules.model.commands import Point, Use
from nightfight.rules.model.content import EffectRow

MOST_EFFECTS = 50
# The effect of someone whose power is not yet paid for, or has yet to come.
PREPARING = "preparing"
# The rules give these by name, so every ruleset has them.
REQUIRED_EFFECTS = (
    *("claws", "stunned", "skipped", "surprised", "unseen", PREPARING, "frenzy", "rotschreck"),
    *("struggling", "in control", "steeled", "resisting"),
)


class Area(NamedTuple):
    """A cloud on the map, which puts an effect on everyone in it but its maker."""

    at: Point
    radius: int
    effect: str


class Effect(NamedTuple):
    """It carries all that it does, so that a change of rules leaves it whole."""

    name: str
    changes: tuple[Change, ...] = ()
    # Its last turn. Without one it lasts the scene or, if `lasting`, until it is lifted.
    until: int | None = None
    lasting: bool = False
    source: int | None = None
    # The power that gave it, whose user may lift it.
    power: str | None = None
    visible: bool = False
    announced: bool = True
    tags: tuple[str, ...] = ()
    group: str | None = None
    description: str | None = None
    # Hits left, successes so far, or blood still owed.
    tally: int = 0
    # What it waits to do: a power to take effect, or a test of the Beast at this difficulty.
    pending: Use | None = None
    difficulty: int = 0
    spotted_by: tuple[int, ...] = ()
    area: Area | None = None

    def has(self, form: str, word: str) -> bool:
        return any(change.form == form and change.word == word for change in self.changes)


@lru_cache(maxsize=256)
def effect_from(name: str, row: EffectRow) -> Effect:
    return Effect(
        name,
        tuple(map(parse_change, row.changes)),
        visible=row.visible,
        announced=row.announced,
        tags=(*row.tags, "form") if row.form else row.tags,
        group=row.group or None,
    )


class InForce(NamedTuple):
    change: Change
    effect: Effect


class Changes:
    """The changes in force on one fighter. Treat it as read-only: fighters share them."""

    def __init__(self, effects: tuple[Effect, ...]) -> None:
        self.effects = effects
        self.tags = frozenset(tag for effect in effects for tag in (effect.name, *effect.tags))
        self.by_form: dict[str, list[InForce]] = {}
        for effect in effects:
            for change in effect.changes:
                if self.tags.isdisjoint(change.unless):
                    self.by_form.setdefault(change.form, []).append(InForce(change, effect))
        # Whatever holds with no condition, as in "no actions" or "has claws".
        self.flags = frozenset(
            f"{change.form} {change.word}"
            for change, _ in self.of("no", "is", "has", "immune", "until")
            if not (change.needs or change.lacks)
        )
        self.rolls, self.limits = self.of("dice", "diff"), self.of("no", "only")
        self.each_turn = self.of("hurts", "heals", "regenerates")
        self.on_harm = bool(self.of("takes", "immune", "harm", "soaks", "no"))
        self.traits: dict[str, list[InForce]] = {}
        # Losses come last, so that a trait stops at 0 only when all is counted.
        for each in (*self.of("set"), *sorted(self.of("shift"), key=lambda e: e.change.amount < 0)):
            self.traits.setdefault(each.change.word, []).append(each)
        self.announced_traits = {c.word for c, e in self.of("set", "shift") if e.announced}

    def of(self, *forms: str) -> list[InForce]:
        return [each for form in forms for each in self.by_form.get(form, ())]

    def fitting(self, form: str, tags: Collection[str]) -> list[InForce]:
        return [each for each in self.by_form.get(form, ()) if each.change.fits(tags)]

    def on_roll(self, kinds: Collection[str], tags: Collection[str]) -> list[InForce]:
        """The changes to a roll of these kinds. Of a group, only the strongest counts."""
        found: dict[object, InForce] = {}
        for index, each in enumerate(self.rolls):
            change, group = each.change, each.effect.group
            if change.word in kinds and change.fits(tags):
                key = (group, change.form, change.word) if group else index
                if key not in found or abs(change.amount) > abs(found[key].change.amount):
                    found[key] = each
        return list(found.values())


def changed_dots(dots: int, change: Change) -> int:
    return change.amount if change.form == "set" else max(dots + change.amount, 0)


changes_of = lru_cache(maxsize=1024)(Changes)
NO_CHANGES = Changes(())
