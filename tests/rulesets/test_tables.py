"""Every row of every table, played under each bundled ruleset."""

import pytest

from tests.fights import Fight
from tests.rules.arena import Arena, declared, duel, strike

EDITIONS = ("channel", "revised", "v20")
every_edition = pytest.mark.parametrize("rules", EDITIONS)
BASHING, LETHAL, AGGRAVATED = (1, 0, 0), (0, 1, 0), (0, 0, 1)


def column(rules, channel, revised, v20=None):
    return {"channel": channel, "revised": revised, "v20": v20 or revised}[rules]


@every_edition
@pytest.mark.parametrize(
    ("generation", "trait", "pool", "a_turn"),
    [
        (4, 9, 50, 10),
        (5, 8, 40, 8),
        (6, 7, 30, 6),
        (7, 6, 20, 5),
        (8, 5, 15, 3),
        (9, 5, 14, 2),
        (10, 5, 13, 1),
        (11, 5, 12, 1),
        (12, 5, 11, 1),
        (13, 5, 10, 1),
        (15, 5, 10, 1),
    ],
)
def test_generations(rules, generation, trait, pool, a_turn):
    a_turn = 4 if (rules, generation) == ("v20", 7) else a_turn
    fight = Fight(f"add A gen {generation}, wits {trait}, str 0, dex 0\ninits A 1", rules)
    assert fight["A"]["blood"] == pool
    assert f"is {trait}." in fight.refused(f"set A wits {trait + 1}")
    fight(f"A: boost str {a_turn}")
    assert f"{a_turn} blood a turn" in fight.refused("A: boost dex")


@every_edition
@pytest.mark.parametrize(
    ("names", "channel", "revised"),
    [
        (("reinforced clothing", "1"), (1, 0), (1, 0)),
        (("armor T-shirt", "class 2"), (2, 1), (2, 1)),
        (("vest", "3"), (3, 2), (3, 1)),
        (("flak jacket", "4"), (4, 3), (4, 2)),
        (("full suit", "5"), (6, 4), (5, 3)),
    ],
)
def test_armor(rules, names, channel, revised):
    rating, penalty = column(rules, channel, revised)
    fight = duel(f"set Mara armor {names[0]}; set Hugo armour {names[1]}", rules)
    made = fight.rolls(strike("punch Hugo", rules))
    assert made == f"attack {6 - penalty}@6, damage 3@6, soak {4 + rating}@6"


@every_edition
@pytest.mark.parametrize(
    ("weapon", "channel", "revised", "wounds", "conceal"),
    [
        ("sap", (4, 0), (6, 1), BASHING, "P"),
        ("club", (4, 1), (6, 2), BASHING, "T"),
        ("knife", (4, 1), (6, 1), LETHAL, "J"),
        ("foil", (5, 3), (6, 2), LETHAL, "T"),
        ("saber", (6, 4), (6, 2), LETHAL, "T"),
        ("sabre", (6, 4), (6, 2), LETHAL, "T"),
        ("axe", (7, 5), (6, 3), LETHAL, "N"),
        ("stake", (6, 2), (6, 1), LETHAL, "T"),
    ],
)
def test_melee_weapons(rules, weapon, channel, revised, wounds, conceal):
    difficulty, bonus = column(rules, channel, revised)
    fight = duel(f"set Mara weapon {weapon}", rules)
    made = fight.rolls(strike("attack Tess", rules))
    assert made.startswith(f"attack 4@{difficulty}, damage {3 + bonus}@6")
    assert fight.wounds("Tess") == wounds
    assert f"conceal {conceal}" in fight(f"rule {weapon}").text


@every_edition
def test_the_taser(rules):
    fight = duel("set Mara weapon taser; set Hugo armor vest", rules)
    assert fight.rolls(strike("attack Hugo", rules)) == f"attack 4@6, soak {column(rules, 7, 4)}@6"
    assert fight.wounds("Hugo") == (0, 2, 0)


@every_edition
@pytest.mark.parametrize(
    ("maneuver", "channel", "revised", "wounds"),
    [
        ("punch", "6@6, damage 4", "7@6, damage 4", BASHING),
        ("kick", "6@7, damage 5", "7@7, damage 5", BASHING),
        ("claw", "6@6, damage 6", "7@6, damage 5", AGGRAVATED),
        ("bite", "6@5, damage 5", "8@6, damage 5", AGGRAVATED),
        ("grapple", "6@6, damage 4", "8@6, damage 4", BASHING),
        ("slam", "6@7, knockdown", "8@7, damage 5", None),
    ],
)
def test_maneuvers(rules, maneuver, channel, revised, wounds):
    brawl = column(rules, 3, 4)
    fight = duel(f"rules set bite-needs-hold false; set Mara claws, str 4, brawl {brawl}", rules)
    made = fight.rolls(strike(f"{maneuver} Tess", rules))
    assert made.startswith(f"attack {column(rules, channel, revised)}")
    assert wounds in (None, fight.wounds("Tess"))


GUNS = [
    # Names, difficulty, damage, range, rate, rounds, conceal, automatic; v20's range and rounds.
    ("light revolver/Lt. Revolver", 6, 4, 12, 3, 6, "P", False, (12, 6)),
    ("heavy revolver/Hvy. Revolver", 7, 6, 35, 2, 6, "J", False, (35, 6)),
    ("light pistol/Lt. Pistol", 7, 4, 20, 4, 18, "P", False, (20, 16)),
    ("heavy pistol/Hvy. Pistol", 8, 5, 30, 3, 8, "J", False, (25, 14)),
    ("rifle/Rifle", 8, 8, 200, 1, 6, "N", False, (200, 4)),
    ("small smg/Sm. SMG", 7, 4, 25, 3, 31, "J", True, (20, 18)),
    ("large smg/Lg. SMG", 6, 4, 50, 3, 33, "T", True, (50, 31)),
    ("assault rifle/Assault Rifle", 7, 7, 150, 3, 43, "N", True, (150, 31)),
    ("shotgun/Shotgun", 6, 8, 20, 1, 6, "T", False, (20, 6)),
    ("semi-auto shotgun/Semi-Auto Shotgun", 7, 8, 20, 3, 9, "T", False, (20, 7)),
    ("crossbow/Crossbow", 7, 5, 20, 1, 1, "T", False, (20, 1)),
]


@every_edition
@pytest.mark.parametrize("row", GUNS, ids=lambda row: row[0].split("/")[0])
def test_firearms(rules, row):
    names, difficulty, damage, yards, rate, rounds, conceal, automatic, v20 = row
    (gun, typed), difficulty = names.split("/"), column(rules, difficulty, 6)
    yards, rounds = v20 if rules == "v20" else (yards, rounds)
    fight = duel(f"set Mara weapon {typed}", rules)
    assert fight["Mara"]["ammo"] == {gun: rounds}
    assert f"{2 * yards} yards" in fight.refused(strike(f"shoot Tess range {2 * yards + 1}", rules))
    made = fight.rolls(strike(f"shoot Tess range {yards}", rules)).replace(" location,", "")
    assert made.startswith(f"attack 5@{difficulty}, damage {damage}@6")
    assert fight.wounds("Tess") == column(rules, BASHING, LETHAL)
    (line, _) = fight(f"rule {typed}").one("text")["lines"]
    assert (f"rate {rate}," in line, f"conceal {conceal}" in line) == (True, True)
    assert ("automatic" in line) is automatic


@every_edition
@pytest.mark.parametrize(
    ("cover", "channel", "revised"),
    [
        ("none", (6, 8), (6, 6)),
        ("scant", (6, 7), (6, 6)),
        ("near", (6, 6), (6, 6)),
        ("close", (6, 4), (6, 6)),
        ("prone", (7, 8), (7, 6)),
        ("pole", (8, 7), (7, 6)),
        ("wall", (9, 2), (8, 6)),
        ("peek", (10, 2), (9, 6)),
    ],
)
def test_cover(rules, cover, channel, revised):
    shot, dodge = column(rules, channel, revised)
    fight = Arena(f"set Mara weapon shotgun; set Hugo athletics 3; Hugo: cover {cover}", rules)
    line = column(rules, "Mara: shoot Hugo", declared("shoot Hugo", hugo="dodge"))
    assert fight.rolls(f"{line}; Hugo: dodge", dodge=5) == f"attack 5@{shot}, dodge 5@{dodge}"


@every_edition
@pytest.mark.parametrize(
    ("part", "channel", "revised"),
    [
        ("head", (8, 4), (8, 4)),
        ("right hand", (8, 3), (8, 4)),
        ("eye", (8, 3), (9, 5)),
        ("heart", (8, 3), (9, 5)),
        ("limb", (8, 3), (7, 3)),
        ("left leg", (8, 3), (7, 3)),
        ("torso", (8, 3), (7, 3)),
        ("chest", (8, 3), (7, 3)),
    ],
)
def test_targeting(rules, part, channel, revised):
    difficulty, damage = column(rules, channel, revised)
    fight = duel("", rules)
    made = fight.rolls(strike(f"punch Tess at {part}", rules))
    assert made.startswith(f"attack 6@{difficulty}, damage {damage}@6")
    assert fight.wounds("Tess") == (LETHAL if part == "head" else BASHING)
