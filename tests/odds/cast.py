"""Tables set up straight through the rules."""

import random

from nightfight.rules import engine
from nightfight.rules.commands import Add, Sheet
from nightfight.rules.dice import dice_from
from nightfight.rules.scene import Scene
from nightfight.rules.state import State
from nightfight.rulesets.load import bundled, with_setting

EDITIONS = ("channel", "revised", "v20")


def sheet(kind="kindred", weapons=(), armor=None, side=None, claws=None, **numbers):
    numbers = {key.replace("_", " "): value for key, value in numbers.items()}
    return Sheet(kind, numbers, weapons=list(weapons), armor=armor, side=side, claws=claws)


def table(rules="channel", settings=None, **sheets):
    """A state with these fighters, whose ids count from 1."""
    ruleset = bundled(rules)
    for key, value in (settings or {}).items():
        ruleset = with_setting(ruleset, key, value)
    return play(State(ruleset), *(Add(name, entries) for name, entries in sheets.items()))


def play(state, *commands):
    scene = Scene(state, dice_from(random.Random(1)))
    for command in commands:
        engine.play(scene, command)
    return state
