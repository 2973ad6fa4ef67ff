import pytest

from tests.fights import Fight
from tests.odds.support import EDITIONS
from tests.sim.support import DUEL, events

DUMMY = "add Dummy, side b, sta 5, fortitude 2, blood 0, defend never\nskip Dummy 99"


@pytest.mark.parametrize("rules", EDITIONS)
def test_the_attack_made_is_the_one_that_the_odds_rank_first(rules):
    script = f"add Tess mortal, side a, dex 4, melee 2, weapon axe, weapon knife\n{DUMMY}"
    best = Fight(script, rules)("Tess: odds Dummy").one("ranking")["attacks"][0]["attack"]
    made = events(script, rules, turns=1).of("attack")[0]
    assert " ".join([made["verb"], "Dummy with", made["weapon"], *made["calls"]]) == best


@pytest.mark.parametrize("rules", EDITIONS)
def test_an_empty_gun_is_reloaded(rules):
    script = f"add Tess mortal, side a, dex 1, firearms 2, weapon shotgun\n{DUMMY}"
    assert events(script, rules).of("note", what="reloads")


@pytest.mark.parametrize("rules", EDITIONS)
def test_celerity_is_paid_for_and_its_actions_are_used(rules):
    script = f"add Mara, side a, brawl 2, celerity 2, weapon sap\n{DUMMY}"
    assert len(events(script, rules, fights=1, turns=2).of("attack")) > 2


def test_blood_raises_traits_but_some_is_kept_for_healing():
    spent = events(f"add Mara, side a, gen 8, brawl 1\n{DUMMY}", fights=1).of("blood")
    assert {event["on"] for event in spent} >= {"Strength", "Dexterity"}
    assert min(event["blood"] for event in spent) == 3


def test_claws_are_grown_and_used():
    played = events(f"add Hugo, side a, brawl 3, protean 2\n{DUMMY}")
    assert {attack["verb"] for attack in played.of("attack")} == {"claw"}


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_nimble_weakling_dodges_and_a_clumsy_bruiser_does_not(rules):
    script = """
        add Kit mortal, side a, str 1, dex 5, dodge 5, athletics 5, wits 1
        add Vic, side b, str 5, dex 1, sta 5, melee 5, wits 5, alertness 5, weapon axe
    """
    dodges = events(script, rules, fights=30, turns=1).of("roll", purpose="dodge")
    assert {roll["who"] for roll in dodges} == {"Kit"}


def test_a_standing_answer_is_kept():
    assert not events(f"{DUEL}\nMara: defend never").of("roll", who="Mara", purpose="dodge")
    assert events(f"{DUEL}\nVic: defend always").of("roll", who="Vic", purpose="dodge")


def test_a_standing_order_names_the_first_target():
    script = f"{DUEL}\nadd Tess mortal, side coterie\norder pack shoot Mara\nset Mara sta 5"
    shots = events(script, turns=1).of("attack", who="Vic")
    assert {target for shot in shots for target in shot["targets"]} == {"Mara"}


@pytest.mark.parametrize("rules", EDITIONS)
def test_nobody_strikes_the_fallen(rules):
    gang = [f"add Thug {n} mortal, side a, str 4, melee 3, weapon axe" for n in range(4)]
    marks = [f"add Mark {n} mortal, side b" for n in range(3)]
    attacks = events("\n".join(gang + marks), rules).of("attack")
    assert {attack["rolled"] for attack in attacks} == {True}


def test_an_incapacitated_kindred_heals_while_their_side_stands():
    script = f"{DUEL}\nadd Hugo, side coterie, lethal 7"
    assert events(script, fights=1, turns=1).of("healed", who="Hugo")


def test_a_hold_from_the_script_is_bitten_in_and_struggled_against():
    script = f"""{DUEL}
        Vic: defend never
        inits Mara 2, Vic 1
        dice Mara attack 9 9 9
        Mara: grapple Vic
    """
    played = events(script, turns=1)
    assert played.of("attack", who="Mara", verb="bite")
    assert played.of("note", who="Vic", what="struggles")
