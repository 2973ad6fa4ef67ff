"""The odds of planned attacks, held against every way in which the engine can roll them."""

import json
from collections import Counter
from fractions import Fraction

import pytest

from nightfight.odds._worth import worth
from nightfight.rules.combat.plan import plan_attack
from nightfight.rules.model.commands import Attack, Effort, Ruling
from nightfight.views.odds import attack_events
from tests.fights import Fight
from tests.odds.support import EDITIONS, every_way, state_after

CAST = """
add Mara, str 1, dex 2, weapon stake, weapon taser, weapon peashooter
add Hugo, dex 2, sta 1, weapon knife, lethal 1
add Tess mortal, dex 1, sta 1
"""
GUN = "weapon peashooter like small smg, damage 1"
# Short tracks and small bonuses bring every ending within reach of a few dice.
SMALL = ("auto-dice 1", "stake-net 2", "stake-levels 2", "slam-net 2", "declare on-turn")
MARA, HUGO, TESS = 1, 2, 3
FRAIL = "set Hugo lethal 5, dex 3"


def attack(verb, weapon=None, targets=(HUGO,), **calls):
    return Attack(MARA, verb, targets, weapon, **calls)


def table(rules, more):
    small = [f"rules set {setting}" for setting in SMALL]
    return state_after("\n".join([*small, GUN, CAST, more, "inits Mara 99"]), rules)


CASES = {
    "punch": ("channel", "set Mara str 3", attack("punch")),
    "head kick": ("channel", FRAIL, attack("kick", part="head")),
    "shot": ("channel", "", attack("shoot", part="head")),
    "all successes": ("channel", "rules set firearm-dice all", attack("shoot", targets=(TESS,))),
    "willpower": ("revised", "", attack("shoot", targets=(TESS,), effort=Effort(willpower=True))),
    "double tens": ("v20", "", attack("punch", targets=(TESS,), effort=Effort(specialty=True))),
    "ones on damage": ("channel", "rules set ones-on-damage true", attack("attack", "stake")),
    "potence": ("revised", "set Mara potence 2", attack("punch")),
    "wounded": ("revised", "set Mara dex 3, str 2, lethal 2", attack("kick")),
    "no roll": ("channel", "set Hugo lethal 7", attack("attack", "stake", part="heart")),
    "stake": ("channel", FRAIL, attack("attack", "stake", part="heart")),
    "taser": ("channel", FRAIL, attack("attack", "taser")),
    "slam": ("channel", "set Tess lethal 5, dex 4", attack("slam", targets=(TESS,))),
    "sweep": ("v20", "set Hugo lethal 6, dex 5, athletics 2", attack("sweep")),
    "hold": ("revised", "", attack("hold")),
    "disarm": ("revised", "", attack("disarm")),
    "ruling": ("channel", "diff Hugo soak 9", attack("shoot", effort=Effort(ruling=Ruling(3)))),
    "lone spray": ("channel", "", attack("spray", targets=(TESS,))),
    "spray": ("revised", "set Mara dex 1; set Hugo dex 1", attack("spray", targets=(TESS, HUGO))),
}


def rolled_out(state, move, name):
    """The chances that the engine gives, in the shape of an odds event."""
    found, levels = Counter(), Counter()
    for ctx, chance in every_way(state, move):
        target = next(f for f in ctx.state.fighters.values() if f.name == name)
        events = ctx.events
        blows = [
            e
            for e in events
            if e["type"] == "wound" and e["who"] == name and e["damage"] is not None
        ]
        levels[str(sum(e["levels"] for e in blows))] += chance
        found["hit"] += chance * any(e.get("hit") and e["target"] == name for e in events)
        found["botch"] += chance * any(e.get("purpose") == "attack" and e["botch"] for e in events)
        found["down"] += chance * target.helpless
        found["stakes"] += chance * target.staked
        found["holds"] += chance * (target.scene.held_by == move.who)
        found["disarms"] += chance * any(e.get("what") == "disarmed" for e in events)
    return {key: str(chance) for key, chance in found.items()}, levels


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize(("answer", "habit"), [("undodged", "never"), ("dodged", "always")])
def test_the_odds_equal_every_way_of_rolling_the_attack(case, answer, habit):
    rules, more, move = CASES[case]
    state = table(rules, f"{more}\nHugo: defend {habit}\nTess: defend {habit}")
    for event in attack_events(state, move):
        odds = event[answer] or event["undodged"]
        found, levels = rolled_out(state, move, event["target"])
        assert {count: Fraction(chance) for count, chance in odds["levels"].items()} == levels
        assert Fraction(odds["mean"]) == sum(int(n) * chance for n, chance in levels.items())
        assert (odds["hit"], event["botch"]) == (found["hit"], found["botch"])
        assert (odds["down"] or "1", odds["stakes"] or "0") == (found["down"], found["stakes"])
        for aim in ("holds", "disarms"):
            assert odds.get(aim, "0") == found[aim]


@pytest.mark.parametrize(
    "case", [case for case in CASES if case not in ("stake", "no roll", "spray")]
)
def test_the_worth_by_which_tactics_choose_is_the_exact_mean_up_to_a_track(case):
    rules, more, move = CASES[case]
    state = table(rules, more)
    levels = attack_events(state, move)[0]["undodged"]["levels"]
    mean = sum(min(int(count), 7) * Fraction(chance) for count, chance in levels.items())
    assert worth(plan_attack(state, move), None) == pytest.approx(float(mean))


def test_an_immobilized_target_has_no_dodged_odds():
    (event,) = attack_events(table("channel", "immobilize Hugo"), attack("punch"))
    assert event["dodged"] is None


def test_the_largest_attack_allowed_is_exact_and_can_be_written_down():
    fight = Fight("""
        rules set ones-on-damage true
        add Mara, max trait 100, dex 50, firearms 50, weapon rifle
        add Hugo, max trait 100, dex 50, dodge 50, sta 100
    """)
    event = json.loads(json.dumps(fight("Mara: odds shoot Hugo spec wp diff 2 ammo +92")[0]))
    assert [roll["pool"] for roll in event["rolls"].values()] == [100] * 4
    assert sum(map(Fraction, event["dodged"]["levels"].values())) == 1 - Fraction(
        event["unresolved"]
    )


@pytest.mark.parametrize("rules", EDITIONS)
def test_each_ranked_attack_can_be_typed_and_has_the_odds_shown(rules):
    fight = Fight(f"{GUN}\n{CAST}\nset Mara weapon rifle", rules)
    rows = fight("Mara: odds Hugo").one("ranking")["attacks"]
    means = [Fraction(row["undodged"]["mean"]) for row in rows]
    assert means == sorted(means, reverse=True)
    assert {"shoot Hugo with rifle at head", "spray Hugo"} <= {row["attack"] for row in rows}
    for row in rows:
        odds = fight(f"Mara: odds {row['attack']}").one("odds")
        assert row["dodged"].items() <= odds["dodged"].items()


def test_a_ranking_with_nothing_to_rank_says_why():
    assert "someone else" in Fight().refused("Mara: odds Mara")
