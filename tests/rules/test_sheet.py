import pytest

from tests.fights import Fight
from tests.rules.arena import Arena, duel


@pytest.mark.parametrize(
    ("sheet", "highest"),
    [("mortal", 5), ("ghoul", 5), ("gen 3, max blood 80, blood per turn 12", 10)],
)
@pytest.mark.parametrize("trait", ["str", "brawl", "potence"])
def test_a_trait_above_the_limit_is_refused_until_the_sheet_lifts_it(sheet, highest, trait):
    fight = Fight(f"add A {sheet}, {trait} {highest}")
    assert f"is {highest}." in fight.refused(f"set A {trait} {highest + 1}")
    fight(f"set A max trait {highest + 1}, {trait} {highest + 1}")


def test_willpower_is_not_limited_by_generation():
    assert Fight("add A gen 13, willpower 10")["A"]["willpower"] == 10


def test_the_third_generation_needs_its_blood_on_the_sheet():
    fight = Arena(peace=True)
    assert "max blood N, blood per turn N" in fight.refused("add Elder gen 3")
    assert "first is 3" in fight.refused("add Elder gen 2")


def test_a_new_generation_caps_blood_and_never_adds_any():
    fight = Arena("set Mara gen 13; set Hugo gen 8", peace=True)
    assert (fight["Mara"]["blood"], fight["Hugo"]["blood"]) == (10, 11)


def test_a_ghoul_holds_two_blood_and_spends_one_a_turn_and_a_mortal_none():
    fight = Arena("set Mara ghoul")
    assert fight["Mara"]["blood"] == 2
    assert "1 blood a turn" in fight.refused("Mara: boost str 2")
    fight("set Mara blood per turn 2; Mara: boost str 2; Mara: pass; Hugo: pass")
    assert "no blood" in fight.refused("Tess: boost str")


@pytest.mark.parametrize(
    ("line", "purpose", "dice"),
    [
        ("Mara: punch Hugo", "attack", 4),
        ("knockdown Mara", "knockdown", 2),
        ("Mara: roll dex + athletics", "free", 2),
        ("Mara: roll str + athletics", "free", 4),
        ("Mara: act dex + brawl", "free", 4),
    ],
)
def test_armor_takes_dice_from_every_dexterity_pool_and_no_other(line, purpose, dice):
    assert duel("set Mara armor vest").pool(line, purpose) == (dice, 6)
