import pytest

from nightfight.rules.model.refusal import Refusal
from nightfight.rulesets.load import bundled
from nightfight.sim.encounter import encounter
from nightfight.sim.fights import Arena
from nightfight.sim.forecast import margin
from nightfight.sim.tally import Tally
from tests.odds.support import EDITIONS, state_after
from tests.sim.support import DUEL, events, forecast

CROWD = f"""{DUEL}
add Hugo, side coterie, gen 8, str 3, brawl 3, protean 2, potence 2, weapon stake
add Tess ghoul, side pack, firearms 2, weapon crossbow, weapon taser, armor vest, defend 1
add Kit mortal, side hunters, firearms 3, melee 3, weapon shotgun, weapon axe, hidden
"""
CLANS = """
npc tremere, side coterie, at 0 0
npc gangrel, side coterie, at 0 4
npc lasombra, side pack, at 25 0
npc tzimisce, side pack, at 25 4
"""


@pytest.mark.parametrize("rules", EDITIONS)
def test_mirror_image_sides_come_out_even_within_the_margin(rules):
    sheets = ("str 3, dex 3, melee 3, dodge 2, weapon axe", "mortal, firearms 3, weapon shotgun")
    script = [
        f"add {side}{n}, {sheet}, side {side}" for side in "ab" for n, sheet in enumerate(sheets)
    ]
    result = forecast("\n".join(script), rules, fights=600)
    assert abs(result["wins"]["a"] - (1 - result["draws"]) / 2) <= result["margin"] < 0.05
    assert result["draws"] < 0.05


def test_an_elder_beats_a_bystander():
    elder = "add Elder, gen 7, str 5, dex 5, brawl 5, fortitude 5, side a"
    result = forecast(f"{elder}\nadd Tess mortal, side b")
    assert result["wins"] == {"a": 1, "b": 0}
    assert result["fighters"]["Tess"]["dead"] + result["fighters"]["Tess"]["incapacitated"] == 1
    assert result["fighters"]["Elder"]["incapacitated"] == 0


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_stalemate_is_a_draw_at_the_turn_limit(rules):
    script = "add A mortal, side a\nadd B mortal, side b\nskip A 99\nskip B 99"
    result = forecast(script, rules, fights=3, turns=7)
    assert (result["draws"], result["mean_turns"]) == (1, 7)


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("script", [CROWD, CLANS], ids=["weapons", "powers"])
def test_a_fight_does_not_depend_on_those_before_it(rules, script):
    start = encounter(state_after(script, rules))
    forwards, backwards = Tally(), Tally()
    for tally, numbers in ((forwards, range(20)), (backwards, range(19, -1, -1))):
        arena = Arena(start, 7, 50)
        for number in numbers:
            arena.fight(number, tally)
    assert forwards == backwards


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize(
    "setting",
    [
        *("declare reverse", "declare on-turn", "celerity per-action", "celerity next-turn"),
        *("potence dice", "split penalty", "whole-defence every-attack", "celerity-blood 0"),
    ],
)
def test_three_sides_fight_to_an_end_under_any_setting(rules, setting):
    result = forecast(f"rules set {setting}\n{CROWD}", rules, fights=10)
    assert sum(result["wins"].values()) >= 0.8


def test_a_fight_in_progress_is_taken_up_with_its_wounds_but_not_its_dice():
    script = f"""{DUEL}
        set Vic lethal 6, blood 0
        inits auto on
        inits Mara 2, Vic 1
        Vic: away
        Vic: back
        dice Mara attack 1
        diff Mara 10
        Mara: away
    """
    table = state_after(script)
    before = table.copy()
    encounter(table)
    assert table == before
    assert forecast(script)["wins"]["coterie"] == 1
    assert not events(script).of("roll", entered=True)


def test_a_waiting_attack_is_withdrawn():
    assert forecast(f"{DUEL}\ninits Mara 2, Vic 1\nMara: punch Vic", fights=3)["draws"] == 0


def test_those_who_are_out_or_on_no_side_are_left_out_and_named():
    result = forecast(f"{DUEL}\nadd Barman\nadd Hugo, side pack\nout Hugo", fights=1)
    assert (list(result["fighters"]), result["left_out"]) == (["Mara", "Vic"], ["Barman", "Hugo"])


@pytest.mark.parametrize(
    "script", ["status", "add A\nadd B", "add A, side a\nadd B, side A", f"{DUEL}\nout Vic"]
)
def test_fewer_than_two_sides_is_refused(script):
    with pytest.raises(Refusal, match="at least two sides"):
        encounter(state_after(script))


def test_under_other_rules_a_full_gun_is_still_full():
    table = state_after(f"{DUEL}\nset Vic weapon heavy pistol\ninits")
    vic = encounter(table, bundled("v20")).state.fighters[2]
    assert vic.ammo == {"small smg": 18, "heavy pistol": 14}


def test_the_margin_is_wilsons_and_never_nothing():
    assert margin(500, 1000) == pytest.approx(0.0309, abs=1e-4)
    assert margin(0, 100) == pytest.approx(0.037, abs=1e-4) == margin(100, 100)


def test_harm_and_blood_are_counted_as_the_story_tells_them():
    result, told = forecast(DUEL, fights=20, watched=True), events(DUEL, fights=20)
    mara, vic = result["fighters"].values()
    assert mara["dealt"] == vic["taken"] > 0
    assert vic["dealt"] == mara["taken"] > 0
    assert mara["blood"] * 20 == sum(each["spent"] for each in told.of("blood", who="Mara")) > 0
    assert vic["attacks"]["small smg"] * 20 == len(told.of("attack", weapon="small smg"))
    assert mara["falls"] == pytest.approx(result["wins"]["pack"])


def test_what_a_tentacle_deals_is_its_makers():
    script = "npc lasombra, side pack, str 1, brawl 0, melee 0\nnpc thug 2, side gang"
    lasombra, *thugs = forecast(script, fights=20)["fighters"].values()
    assert lasombra["powers"]["arms of the abyss"] > 0
    assert lasombra["dealt"] == pytest.approx(sum(thug["taken"] for thug in thugs))
