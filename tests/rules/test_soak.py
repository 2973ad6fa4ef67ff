import pytest

from tests.rules.arena import Arena, duel


@pytest.mark.parametrize(
    ("sheet", "attack", "rolls"),
    [
        ("brawl 3", "punch Hugo", "attack 6@6, damage 3@6, soak 4@6"),
        ("weapon axe", "attack Hugo", "attack 4@7, damage 8@6, soak 4@6"),
        ("weapon light pistol", "shoot Hugo", "attack 5@7, location, damage 7@6, soak 4@6"),
        ("weapon rifle", "shoot Hugo ammo -2", "attack 5@8, location, damage 9@6, soak 4@6"),
        ("weapon shotgun", "shoot Hugo at leg", "attack 5@8, damage 11@6, soak 4@6"),
        ("weapon taser, potence 3", "attack Hugo at head", "attack 4@8, soak 4@6"),
    ],
)
def test_only_a_gun_earns_dice_from_four_net_successes(sheet, attack, rolls):
    assert duel(f"set Mara {sheet}").rolls(f"Mara: {attack}", attack=4) == rolls


def test_a_guns_dice_come_from_the_net_and_not_from_the_roll():
    fight = Arena("set Mara weapon shotgun")
    assert fight.pool("Mara: shoot Hugo; Hugo: dodge", "damage", attack=4, dodge=2) == (9, 6)


def test_with_no_damage_soak_is_not_rolled():
    assert duel().rolls("Mara: punch Hugo", damage=0) == "attack 6@6, damage 3@6"


@pytest.mark.parametrize(
    ("attack", "levels"), [("punch Tess", 3), ("attack Tess", 3), ("shoot Tess", 2)]
)
def test_potence_is_one_success_whatever_its_dots_and_not_on_guns(attack, levels):
    fight = duel("set Mara potence 4, weapon club, weapon rifle")
    fight.play(f"Mara: {attack}", damage=2)
    assert fight.wounds("Tess") == (levels, 0, 0)


@pytest.mark.parametrize(
    ("hazard", "rolls"),
    [
        ("hurt Hugo 2 bashing", "soak 7@6"),
        ("hurt Hugo 2 lethal", "soak 7@6"),
        ("hurt Hugo 2 aggravated", "soak 7@6"),
        ("hurt Tess 2 lethal", "soak 5@6"),
        ("hurt Tess 2 aggravated", ""),
        ("hurt Mara 2 aggravated", ""),
        ("burn Hugo 2", "soak 1@6"),
        ("sun Hugo 2 diff 9", "soak 1@9"),
        ("burn Mara 2", ""),
        ("hurt Hugo 2 lethal unsoaked", ""),
    ],
)
def test_what_soaks_each_kind_of_damage_under_a_vest(hazard, rolls):
    vests = "set Mara armor vest; set Hugo armor vest, lethal 4; set Tess armor vest"
    assert Arena(vests, peace=True).rolls(hazard) == rolls


@pytest.mark.parametrize(
    ("hazard", "victim", "levels"),
    [("sun", "Mara", 2), ("sun", "Tess", 0), ("sun", "Gil", 0), ("burn", "Tess", 2)],
)
def test_fire_harms_anyone_and_sunlight_only_kindred(hazard, victim, levels):
    assert Arena(f"add Gil ghoul\n{hazard} {victim} 2", peace=True).wounds(victim) == (0, 0, levels)


@pytest.mark.parametrize(
    ("kind", "damage", "soak", "levels"),
    [
        ("kindred", 7, 4, 1),
        ("kindred", 2, 1, 0),
        ("kindred", 6, 2, 2),
        ("kindred", 1, 3, 0),
        ("ghoul", 7, 4, 3),
        ("mortal", 2, 1, 1),
    ],
)
def test_kindred_halve_the_bashing_left_after_soak(kind, damage, soak, levels):
    fight = Arena(f"set Hugo {kind}")
    fight.play(f"hurt Hugo {damage} bashing", soak=soak)
    assert fight.wounds("Hugo") == (levels, 0, 0)


def test_halves_are_not_added_up_across_hits():
    fight = Arena()
    fight.play("hurt Hugo 1 bashing; hurt Hugo 3 bashing")
    assert fight.wounds("Hugo") == (1, 0, 0)


LOCATIONS = "groin,right shoulder,left shoulder,right arm,left arm,chest,abdomen,right leg,left leg"


@pytest.mark.parametrize(("face", "place"), list(enumerate([*LOCATIONS.split(","), "head"], 1)))
def test_where_a_shot_lands_changes_nothing_else(face, place):
    fight = duel("set Mara weapon shotgun")
    events = fight.play("Mara: shoot Hugo", location=str(face), damage=4)
    assert events.roll("Mara", "location")["location"] == place
    assert (events.roll("Mara", "damage")["pool"], fight.wounds("Hugo")) == (8, (2, 0, 0))


@pytest.mark.parametrize(
    ("soak", "wounds"),
    [
        ("2 2 2 2", (0, 2, 0)),
        ("6 1 1 1", (0, 1, 0)),
        ("6 6 2 2", (0, 0, 0)),
        ("1 2 2 2", (0, 0, 2)),
    ],
)
def test_a_taser_deals_two_lethal_or_aggravated_on_a_botched_soak(soak, wounds):
    fight = duel("set Mara weapon taser, potence 2")
    fight.play("Mara: attack Hugo", attack=4, soak=soak)
    assert fight.wounds("Hugo") == wounds
