import pytest

from tests.rules.arena import Arena, duel


@pytest.mark.parametrize(
    ("levels", "name", "lost"),
    [
        (1, "Bruised", 0),
        (2, "Hurt", 1),
        (3, "Injured", 1),
        (4, "Wounded", 2),
        (5, "Mauled", 2),
        (6, "Crippled", 5),
    ],
)
def test_wounds_take_dice_at_once_but_not_from_damage_soak_or_willpower(levels, name, lost):
    fight = duel()
    fight("set Mara aggravated 1")
    assert name in fight(f"set Mara bashing {levels - 1}").text + fight("status").text
    assert fight["Mara"]["penalty"] == lost
    assert fight.rolls("Mara: roll willpower") == "free 5@6"
    assert fight.rolls("hurt Mara 1 bashing") == "soak 3@6"
    assert fight.rolls("Mara: punch Hugo", damage=0) == f"attack {6 - lost}@6, damage 3@6"


@pytest.mark.parametrize(
    ("name", "before", "hurt", "condition", "after"),
    [
        ("Hugo", "bashing 6", "1 aggravated", "incapacitated", (6, 0, 1)),
        ("Hugo", "bashing 7", "1 bashing", "torpor", (7, 0, 0)),
        ("Hugo", "bashing 6", "3 lethal", "torpor", (4, 3, 0)),
        ("Hugo", "aggravated 7", "1 lethal", "torpor", (0, 0, 7)),
        ("Hugo", "bashing 1, lethal 6", "1 aggravated", "dead", (0, 6, 1)),
        ("Hugo", "lethal 6", "2 aggravated", "dead", (0, 5, 2)),
        ("Hugo", "bashing 0", "40 lethal", "torpor", (0, 7, 0)),
        ("Tess", "bashing 0", "7 lethal", "incapacitated", (0, 7, 0)),
        ("Tess", "bashing 7", "1 bashing", "dead", (7, 0, 0)),
        ("Tess", "ghoul, bashing 7", "1 lethal", "dead", (6, 1, 0)),
    ],
)
def test_levels_land_one_at_a_time(name, before, hurt, condition, after):
    fight = Arena(f"set {name} {before}\nhurt {name} {hurt} unsoaked", peace=True)
    assert (fight[name]["condition"], fight.wounds(name)) == (condition, after)


def test_aggravated_damage_destroys_a_kindred_in_torpor():
    fight = Arena("hurt Hugo 8 lethal unsoaked; burn Hugo 1 unsoaked", peace=True)
    assert fight["Hugo"]["condition"] == "dead"


@pytest.mark.parametrize(
    ("attack", "rolls", "held_by"),
    [
        ("kick Hugo", "damage 4@6", None),
        ("bite Hugo", "damage 4@6", None),
        ("attack Hugo at head", "damage 5@6", None),
        ("slam Hugo", "damage 3@6", None),
        ("grapple Hugo", "damage 3@6", "Mara"),
        ("shoot Hugo", "attack 5@4, location, damage 8@6", None),
    ],
)
def test_the_helpless_are_hit_hand_to_hand_with_no_roll(attack, rolls, held_by):
    fight = Arena("set Mara weapon knife, weapon shotgun")
    fight("set Hugo bashing 7")
    assert fight.rolls(f"Mara: {attack}", damage=0) == rolls
    assert (fight["Hugo"]["held_by"], fight["Mara"]["prone"]) == (held_by, False)


def test_the_dead_are_no_target():
    fight = Arena()
    fight("hurt Tess 8 lethal unsoaked")
    assert "dead" in fight.refused("Mara: punch Tess")
    assert "someone else" in fight.refused("Mara: punch Mara")
