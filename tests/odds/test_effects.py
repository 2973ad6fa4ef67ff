"""With effects and powers too, the odds equal every way in which the engine can roll."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from nightfight.rules.combat.legality import HOLDING
from nightfight.rules.model.commands import Attack, Use
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.options import attacks_on
from nightfight.sim.judge import Judge
from nightfight.sim.stances import Stances
from nightfight.views.odds import attack_events, power_events, ranking_event
from tests import chaos
from tests.odds.support import EDITIONS, every_way, state_after
from tests.powers.stage import Stage

CAST = """
rules set declare on-turn; rules set beast off
add Mara, str 1, dex 1, brawl 1, wits 1, courage 1, weapon knife, weapon torch, side a
add Hugo, dex 1, sta 1, wits 1, lethal 5, side b
"""
START = "Hugo: defend always; inits Mara 99"
MARA, HUGO = 1, 2


def rolled_out(state, move):
    """The chances of each number of levels on Hugo, of his going down, and of each effect."""
    levels, found = Counter(), Counter()
    for ctx, chance in every_way(state, move):
        wounds = [e for e in ctx.events if e["type"] == "wound" and e["who"] == "Hugo"]
        levels[str(sum(event["levels"] for event in wounds))] += chance
        found["hit"] += chance * any(event.get("hit") for event in ctx.events)
        found["worked"] += chance * any(event.get("worked") for event in ctx.events)
        found["down"] += chance * ctx.state.fighters[HUGO].helpless
    return levels, found


def exact(odds):
    return {count: Fraction(chance) for count, chance in odds["levels"].items()}


def with_random_effects(seed):
    rng = random.Random(seed)
    effects = [
        f"effect {who} odd{n}, {', '.join(rng.sample(chaos.CHANGES, 2))}"
        for n, who in enumerate(("Mara", "Hugo", "Hugo"))
    ]
    effects.append(f"set Hugo lethal {rng.choice((0, 1, 6))}")
    script = f"{CAST}{'; '.join(effects)}; {START}"
    return state_after(script, rng.choice(EDITIONS)), rng


@pytest.mark.parametrize("seed", range(60))
def test_the_odds_of_an_attack_equal_the_roller_under_random_effects(seed):
    state, rng = with_random_effects(seed)
    move = Attack(
        MARA,
        *rng.choice(
            [("punch", (HUGO,)), ("attack", (HUGO,), "knife"), ("throw", (HUGO,), "torch")]
        ),
    )
    try:
        (event,) = attack_events(state, move)
    except Refusal as refusal:
        with pytest.raises(Refusal, match=refusal.message[:12]):
            rolled_out(state, move)
        return
    odds, (levels, found) = event["dodged"] or event["undodged"], rolled_out(state, move)
    assert (exact(odds), Fraction(odds["hit"]), Fraction(odds["down"])) == (
        levels,
        found["hit"],
        found["down"],
    )


@pytest.mark.parametrize("seed", range(30))
def test_the_forecast_judges_an_attack_as_the_odds_do_under_random_effects(seed):
    state, _ = with_random_effects(seed)
    mara, hugo, judge = *state.fighters.values(), Judge(Stances(state))
    try:
        rows = ranking_event(state, mara, hugo)["attacks"]
    except Refusal:
        rows = []
    means = []
    for plan in attacks_on(state, mara, hugo) if rows else ():
        if plan.chosen.weapon.effect not in HOLDING:
            levels = exact(attack_events(state, plan.attack)[0]["undodged"])
            means.append(sum(min(int(count), 7) * chance for count, chance in levels.items()))
    assert judge.best_on(mara, hugo) == pytest.approx(float(max(means, default=0)))


@pytest.mark.parametrize("sheet", ["kindred, fortitude 1", "mortal"])
@pytest.mark.parametrize(
    "power",
    [
        "bonecraft",
        "horrid reality",
        "dagon's call",
        "lure of flames 3",
        "cauldron of blood",
        "theft of vitae",
        "dread gaze",
        "tongue of the asp",
    ],
)
def test_the_odds_of_a_power_equal_the_roller(power, sheet):
    script = f"""{CAST}
    set Mara vicissitude 3, chimerstry 5, quietus 3, lure of flames 3, path of blood 5
    set Mara presence 2, serpentis 2, willpower 2, blood 8
    set Hugo {sheet}, dex 5, dodge 1; add Bystander; {START}, Hugo 2, Bystander 1"""
    state = state_after(script)
    (event,) = power_events(state, use := Use(MARA, power, (HUGO,)))
    odds, (levels, found) = event["dodged"] or event["undodged"], rolled_out(state, use)
    assert (exact(odds), Fraction(odds["down"])) == (levels, found["down"])
    assert Fraction(odds["hit"]) == found["worked" if "power" in event else "hit"]


def test_powers_are_ranked_beside_attacks_and_odds_say_what_they_leave_out():
    stage = Stage("set Vera weapon molotov")
    rows = [row["attack"] for row in stage("Vera: odds Hugo").one("ranking")["attacks"]]
    assert (
        rows.index("use lure of flames 3 Hugo")
        < rows.index("punch Hugo")
        < rows.index("use command Hugo")
    )
    for line in ("use lure of flames Hugo", "throw molotov at Hugo"):
        assert "Left out: later harm from burning" in stage(f"Vera: odds {line}").text
    assert "to work" in stage("Vera: odds use vanish").text
