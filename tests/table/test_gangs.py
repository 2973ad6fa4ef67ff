"""Running many fighters with few words: plurals, lists, and orders that leave things open."""

import pytest

from tests.fights import CAST, INITS, Fight

STREET = """
add Mara, sta 5, side coterie, defend never; add Hugo, sta 5, side coterie, defend never
npc shovelhead 4, side pack; npc lasombra, side pack
"""
GANG = [f"Shovelhead {number}" for number in range(1, 5)]
GANG_FIRST = f"inits {', '.join(f'{name} 9' for name in GANG)}, Mara 3, Hugo 2, Lasombra 1 1"


def blows(events):
    return {e["who"]: (e["verb"], e["weapon"], *e["targets"]) for e in events.of("attack")}


@pytest.mark.parametrize(
    ("line", "placed"),
    [
        ("place shovelheads 5", GANG),
        ("place Mara, Hugo 5", ["Mara", "Hugo"]),
        ("place Mara, Las, and shovelheads 5", ["Mara", "Lasombra 1", *GANG]),
        ("place coterie and Mara 5", ["Mara", "Hugo"]),
        ("npc wolf 2; place wolves 5", ["Wolf 1", "Wolf 2"]),
        ("add Shovelheadsman; place shovelheads 5", ["Shovelheadsman"]),
        ("add Mara and Hugo; place Mara and Hugo 5", ["Mara and Hugo"]),
    ],
)
def test_a_plural_or_a_list_names_several_unless_it_is_somebodys_name(line, placed):
    assert [event["who"] for event in Fight(STREET)(line).of("placed")] == placed


def test_a_plural_is_offered_and_is_understood_in_plain_speech():
    fight = Fight(STREET)
    assert "for all of them, shovelheads." in fight.refused("order shovelhead attack")
    assert [e["who"] for e in fight("the shovelheads take 1 lethal").of("hazard")] == GANG


def test_a_players_plural_leaves_out_the_unseen():
    fight = Fight("npc thug; npc thug, hidden, unseen")
    fight("add Mara, weapon large smg", "alice")
    fight("inits Mara 3, Thug 1 2, Thug 2 1")
    fight("spray the thugs", "alice")
    assert fight.state()["waiting"]["targets"] == ["Thug 1"]


@pytest.mark.parametrize("rules", ["channel", "revised", "v20"])
def test_an_order_to_attack_uses_whatever_each_fighter_has(rules):
    fight = Fight(STREET + "set Mara sta 5, fortitude 5, gen 8", rules)
    fight("set Shovelhead 1 weapon knife; set Shovelhead 2 weapon light pistol")
    fight("set Shovelhead 3 claws; order shovelheads attack Mara")
    fight("Mara: away; Hugo: away; Lasombra: away")
    assert blows(fight(GANG_FIRST)) == {
        "Shovelhead 1": ("attack", "knife", "Mara"),
        "Shovelhead 2": ("shoot", "light pistol", "Mara"),
        "Shovelhead 3": ("claw", None, "Mara"),
        "Shovelhead 4": ("punch", None, "Mara"),
    }


def test_an_animal_that_is_ordered_to_attack_bites():
    fight = Fight("npc wolf; add Mara, defend never; order Wolf attack Mara")
    assert blows(fight("inits Wolf 2, Mara 1")) == {"Wolf 1": ("bite", None, "Mara")}


def test_each_who_is_ordered_to_charge_makes_its_own_best_attack():
    fight = Fight(STREET + "set Shovelhead 1 weapon knife, melee 3; order shovelheads charge Mara")
    made = blows(fight(GANG_FIRST))
    assert [made[name][1] for name in GANG] == ["knife", None, None, None]


@pytest.mark.parametrize("order", ["attack", "punch", "charge", "attack the nearest foe"])
def test_with_no_target_a_gang_spreads_over_its_foes(order):
    fight = Fight(STREET + f"order shovelheads {order}")
    assert sorted(blow[2] for blow in blows(fight(GANG_FIRST)).values()) == [
        *("Hugo", "Hugo", "Mara", "Mara")
    ]


def test_with_no_target_it_goes_for_the_nearest_whom_it_sees_standing():
    fight = Fight(STREET + "place pack 0; place Mara 1; place Hugo 9; order shovelheads attack")
    fight("add Shade, side coterie, unseen, at 0")
    assert {blow[2] for blow in blows(fight(GANG_FIRST + ", Shade 0")).values()} == {"Mara"}
    moves = fight(f"hurt Mara 8 lethal unsoaked; end turn; {GANG_FIRST.replace('Mara 3,', '')}")
    assert "towards Hugo, now 1 yard off" in moves.text
    assert {move["target"] for move in moves.of("move")} == {"Hugo"}
    last = fight("end turn; out Hugo; inits Shovelhead 1 20")
    assert "Shovelhead 1 sees no foe left to attack." in last.text


def test_an_order_with_no_target_needs_a_side():
    assert "set Thug 1 side NAME" in Fight("npc thug 2").refused("order thugs attack")


def test_those_with_no_side_face_a_side_before_each_other():
    fight = Fight("add Mara, at 0; add Hugo, at 0; add Tess, at 40")
    assert "Nearest foe: Hugo, 0 yards" in fight(INITS).text
    assert "Nearest foe: Tess, 40 yards" in fight("set Tess side pack").text


@pytest.mark.parametrize("line", ["Hugo, Hugo", "Hugo and Hugo", "Tess, Hugo, Hugo yards 2"])
def test_a_spray_says_who_is_named_twice(line):
    fight = Fight(CAST + f"set Mara weapon large smg; {INITS}")
    assert "Hugo is named twice." in fight.refused(f"spray {line}", "syntax")


def test_a_gang_is_told_of_together():
    fight = Fight("add Mara, side coterie, at 0")
    assert fight("npc thug 12, side gang, at 50").text == "Added Thug 1 to 12: mortal."
    fight("remove Thug 5, Thug 6, Thug 7, Thug 8, Thug 9, Thug 10, Thug 11, Thug 12")
    fight("order thugs attack")
    told = fight("inits Thug 1 9, Thug 2 8, Thug 3 7, Thug 4 6, Mara 1").text
    assert "Thug 1 to 4 jog 26 yards towards Mara, now 24 yards off." in told


def test_a_player_who_is_asked_blow_after_blow_is_told_how_to_stop_that():
    fight = Fight("npc thug 3, side gang, str 1")
    fight("add Mara, sta 5", "alice")
    assert (
        "defend" not in fight("order gang attack; inits Thug 1 9, Thug 2 8, Thug 3 7, Mara 1").text
    )
    assert fight("take", "alice").text.endswith("To stop being asked: defend never.")
    assert fight("defend never", "alice").one("next")["need"] == "go"


def test_a_crowd_of_effects_is_not_listed_when_the_fight_ends():
    few, many = (Fight(STREET + f"effect {who} blinded; inits") for who in ("Mara", "pack"))
    many("effect coterie drugged")
    assert few("end fight").text.endswith("Mara is no longer blinded.")
    assert many("end fight").text.endswith("after 1 turn. The scene's effects end.")


def test_nights_are_told_in_one_sentence():
    assert Fight(STREET)("night 3").text == (
        "3 nights pass. Each spends 3 blood on waking:"
        " Mara, Hugo, Shovelhead 1 to 4 (7 left); Lasombra 1 (10 left)."
    )


def test_an_ambush_says_whose_roll_counts_and_who_is_surprised():
    fight = Fight(STREET + "dice Shovelhead 1 free 9 2; dice Mara free 2 2; dice Hugo free 9 2")
    told = fight("ambush pack").text
    assert told.startswith("Of those who lie in wait, Shovelhead 1 is the easiest to notice.")
    assert told.endswith("to the end of turn 1. Hugo is not surprised.")


def test_an_ambush_does_not_hint_at_an_unseen_accomplice():
    fight = Fight("add Mara; npc thug, side pack; npc assamite, side pack, hidden, unseen")
    assert fight("ambush pack").text.startswith("Thug 1 lies in wait.")


def test_tentacles_are_called_up_by_that_word_even_when_there_are_some():
    fight = Fight(STREET + "dice Lasombra free 9 9 2 2 2 2 2; Lasombra: tentacles")
    assert fight("Lasombra: summon tentacles").one("use")["power"] == "arms of the abyss"
    assert fight("order tentacles attack").one("order")["fighters"][0] == "Tentacle 1"


def test_a_power_said_with_an_unknown_target_is_not_called_an_unknown_command():
    refusal = Fight("npc lasombra").refused("Lasombra: shroud of night on Rook", "syntax")
    assert refusal.startswith("Check the names after shroud of night")


def test_between_fights_a_diablerist_is_told_how_much_there_is_to_drink():
    fight = Fight(STREET + "hurt Lasombra 8 lethal unsoaked")
    assert "First: feed Lasombra 1 13." in fight.refused("Mara: diablerize Lasombra")
