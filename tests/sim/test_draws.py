"""Drawn results against the roller's."""

import random
from collections import Counter
from math import sqrt

import pytest

from nightfight.rules import Context, dice_from, throw_initiative
from nightfight.sim.draws import Draws
from nightfight.sim.encounter import encounter
from nightfight.sim.judge import Judge
from nightfight.sim.stances import Stances
from tests.odds.support import EDITIONS, state_after
from tests.sim.support import DUEL, played

BOXERS = """
add Mara, side a, str 4, dex 4, melee 3, potence 1, blood 0, weapon axe, defend never
add Vic, side b, dex 3, firearms 3, dodge 3, athletics 3, fortitude 1, blood 0, armor vest
set Vic weapon heavy pistol, defend always, lethal 2
"""


def assert_alike(drawn, rolled):
    """Within four standard deviations, outcome by outcome."""
    assert len(rolled) > 1
    for outcome in drawn | rolled:
        assert abs(drawn[outcome] - rolled[outcome]) <= 4 * sqrt(drawn[outcome] + rolled[outcome])


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_drawn_initiative_is_spread_as_a_rolled_one(rules):
    state, generator = state_after(f"{DUEL}\nset Mara wits 3, lethal 2", rules), random.Random(1)
    stances, mara = Stances(state), state.fighters[1]
    draws = Draws(stances, Judge(stances), generator)
    ctx = Context(state, dice_from(generator), watched=False)
    assert_alike(
        Counter(draws.initiative(mara) for _ in range(5000)),
        Counter(throw_initiative(ctx, mara) for _ in range(5000)),
    )


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("script", [BOXERS, DUEL], ids=["defended", "with celerity"])
def test_drawn_fights_go_as_rolled_ones(rules, script):
    start = encounter(state_after(script, rules))
    drawn, rolled = (played(start, 600, 3, watched).tally for watched in (False, True))
    assert_alike(drawn.endings, rolled.endings)
    assert_alike(drawn.attacks, rolled.attacks)
    assert drawn.willpower.total() == pytest.approx(rolled.willpower.total(), rel=0.25)
    for who, levels in rolled.taken.items():
        assert drawn.taken[who] / 600 == pytest.approx(levels / 600, abs=0.6)


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("weapon", ["heavy pistol", "molotov", "knife"])
def test_every_distance_has_the_attacks_of_its_band(rules, weapon):
    script = f"{DUEL}\nset Mara firearms 3, weapon {weapon}"
    state = state_after(script, rules)
    stances = Stances(state)
    judge, stance = Judge(stances), stances.stance(state.fighters[1])
    exposure = stances.exposure(state.fighters[2])
    for yards in range(1, 70):
        band = stances.band(stance, yards)
        if band is not None:
            assert judge.choices(stance, exposure, yards) == judge.choices(stance, exposure, band)
