"""Powers, Rage, Willpower and the map in the tactics."""

import pytest

from nightfight.rulesets.load import load
from nightfight.sim.encounter import encounter
from tests.odds.support import EDITIONS, state_after
from tests.sim.support import DUEL, events, forecast, played

MAGE = "dex 2, sta 3, manipulation 4, intimidation 3, leadership 3, willpower 8, gen 9"
RIFLE = """
add Kit mortal, side a, dex 3, firearms 4, weapon rifle, at 0 0
add Vic, side b, str 3, dex 3, melee 3, weapon axe, at {} 0
"""


def is_better(result, than, side):
    return result["wins"][side] - than["wins"][side] > result["margin"] + than["margin"]


@pytest.mark.parametrize("rules", EDITIONS)
def test_mirror_image_sides_with_powers_on_a_map_come_out_even(rules):
    script = "\n".join(
        f"add {side}{n}, {MAGE}, {powers}, side {side}, at {x} {3 * n}"
        for side, x in (("a", 0), ("b", 20))
        for n, powers in enumerate(("lure of flames 3, dominate 1", "protean 2, brawl 3"))
    )
    result = forecast(script, rules, fights=300)
    assert abs(result["wins"]["a"] - (1 - result["draws"]) / 2) <= result["margin"] < 0.06
    assert result["fighters"]["a0"]["powers"]
    assert result["draws"] < 0.1


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("powers", ["lure of flames 4", "obtenebration 3, occult 3"])
def test_a_useful_power_helps_its_side(rules, powers):
    script = f"{DUEL}\nadd Ines, side coterie, {MAGE}\nnpc neonate, side pack"
    without = forecast(script, rules, fights=150)
    assert is_better(
        forecast(f"{script}\nset Ines {powers}", rules, fights=150), without, "coterie"
    )


def test_a_users_own_power_is_judged_from_its_data():
    house_rules = b"""
        extends = "channel"
        [powers.wither]
        discipline = "blight"
        level = 1
        roll = ["willpower"]
        targets = "one"
        steps = [{do = "hurt", what = "aggravated", amount = "successes"}]
        [powers.mend-foe]
        discipline = "blight"
        level = 1
        targets = "one"
        steps = [{do = "heal", amount = 3}]
    """
    state = state_after(f"{DUEL}\nset Mara willpower 9, blight 1")
    result = played(encounter(state, load("own.toml", lambda _: house_rules))).to_json()
    assert list(result["fighters"]["Mara"]["powers"]) == ["wither"]


def test_the_report_names_what_was_not_used_and_why():
    script = f"{DUEL}\nset Mara presence 1, vicissitude 1, weapon sap"
    assert [
        tuple(each.values()) for each in forecast(script)["unused"] if each["who"] == "Mara"
    ] == [
        ("Mara", "awe", "storyteller"),
        ("Mara", "malleable visage", "storyteller"),
        ("Mara", "sap", "never-best"),
    ]


def test_fire_causes_rotschreck_unless_the_beast_is_off():
    script = f"add Ines, side a, {MAGE}, lure of flames 3\nadd Vic, side b, courage 1, sta 5"
    assert forecast(script)["fighters"]["Vic"]["fled"] > 0.1
    calm = forecast(f"rules set beast off\n{script}")
    assert (calm["fighters"]["Vic"]["fled"], calm["beast"]) == (0, False)


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_werewolf_spends_rage_on_more_attacks(rules):
    script = "npc werewolf, side a\nadd Vic, side b, sta 5, fortitude 5, defend never"
    first_turn = events(script, rules, fights=10, turns=2).of("attack", who="Werewolf 1")
    assert len(first_turn) > 20


def test_willpower_goes_on_the_blow_that_could_fell_and_half_is_kept():
    script = "add Mara, side a, brawl 3, willpower 6\nadd Tess mortal, side b\nskip Tess 99"
    assert forecast(script, turns=1)["fighters"]["Mara"]["willpower"] == 0
    assert 0.5 < forecast(script)["fighters"]["Mara"]["willpower"] <= 3


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_head_start_helps_a_rifle(rules):
    far, near = (forecast(RIFLE.format(yards), rules, fights=400) for yards in (150, 1))
    assert is_better(far, near, "a")


def test_a_gunman_backs_away_from_a_foe_who_cannot_yet_charge():
    told = events(RIFLE.format(30), "v20", turns=1)
    assert {move["away"] for move in told.of("move", who="Kit")} == {True}
    assert {move["away"] for move in told.of("move", who="Vic")} == {False}
