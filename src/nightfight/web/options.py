"""The options that the page offers with an attack or a defence."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from nightfight.rules import Attack, State, is_possible


@dataclass(frozen=True)
class Option:
    """A flag adds its word to a line; a number or a choice, its word and the value."""

    word: str
    label: str
    kind: Literal["flag", "number", "choice"] = "flag"
    choices: tuple[str, ...] = ()
    most: int | None = None
    # Whether it fits any roll, and so a power's too.
    effort: bool = False


WILLPOWER = Option("wp", "Spend Willpower", effort=True)
_EFFORT = (WILLPOWER, Option("spec", "Specialty", effort=True))
_OVERRIDES = (
    Option("diff", "Difficulty", "number", effort=True),
    Option("bonus", "Bonus dice", "number", effort=True),
)
# Each with a change to an attack, by which the rules are asked whether it applies.
_TRIALS: tuple[tuple[Option, dict[str, Any]], ...] = (
    (Option("burst", "Burst"), {"fire": "burst"}),
    (Option("auto", "Full auto"), {"fire": "auto"}),
    (Option("moving", "Moving target"), {"moving": True}),
    (Option("flank", "From the flank"), {"position": "flank"}),
    (Option("rear", "From the rear"), {"position": "rear"}),
    (Option("off hand", "Off hand"), {"off_hand": True}),
    (Option("range", "Range in yards", "number"), {"range": 1}),
    (Option("yards", "Yards sprayed", "number"), {"yards": 1}),
    (Option("opponents", "Opponents", "number"), {"opponents": 2}),
)


def of_attacks(state: State, attacks: list[Attack], storyteller: bool) -> list[Option]:
    """The options that at least one of these attacks can take."""

    def applies(**change: Any) -> bool:
        return any(is_possible(state, replace(attack, **change)) for attack in attacks)

    if not attacks:
        return []
    parts = tuple(part for part in state.rules.parts if part != "other" and applies(part=part))
    # Only the Storyteller overrules the range that the map gives.
    named = (attacks[-1].who, *attacks[-1].targets)
    fixed = not storyteller and all(state.fighters[id_].scene.at for id_ in named)
    trials = [trial for trial in _TRIALS if not (fixed and "range" in trial[1])]
    return [
        *_EFFORT,
        *(option for option, change in trials if applies(**change)),
        *([Option("at", "Aim at", "choice", parts)] if parts else []),
        *_OVERRIDES * storyteller,
    ]


def of_any_roll(storyteller: bool) -> list[Option]:
    return [*_EFFORT, *(_OVERRIDES if storyteller else ())]


def of_defence(dice: int) -> list[Option]:
    return [Option("", "Dice to use", "number", most=dice), *_EFFORT]
