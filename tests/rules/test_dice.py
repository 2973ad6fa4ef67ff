import pytest

from tests.rules.arena import Arena, duel


@pytest.mark.parametrize(
    ("roll", "faces", "successes", "botch"),
    [
        ("3 6", "6 5 10", 2, False),
        ("3 10", "9 9 10", 1, False),
        ("3 6", "6 1 2", 0, False),
        ("3 6", "6 1 1", 0, True),
        ("2 6", "2 1", 0, True),
        ("2 6", "2 5", 0, False),
        ("3 6 wp", "1 1 1", 1, False),
        ("3 6 wp", "7 7 1", 2, False),
        ("2 6 spec", "10 3 10 8", 3, False),
        ("2 6 spec", "10 3 1", 1, False),
        ("2 6 spec", "10 1 7", 1, False),
        ("3 6 spec", "10 1 1 2", 0, True),
    ],
)
def test_faces_are_scored(roll, faces, successes, botch):
    made = Arena().play(f"Mara: roll {roll}", free=faces).roll("Mara", "free")
    assert (made["successes"], made["botch"]) == (successes, botch)


@pytest.mark.parametrize(
    ("called", "difficulty"),
    [("diff +9", 10), ("diff -9", 2), ("at head diff 5", 5), ("at head diff +1", 9)],
)
def test_the_storyteller_sets_a_difficulty_within_bounds(called, difficulty):
    assert duel().pool(f"Mara: punch Hugo {called}") == (6, difficulty)


def test_difficulty_is_bounded_only_after_all_modifiers():
    assert duel().pool("Mara: kick Hugo at head opponents 4 rear") == (6, 10)


def test_a_ruling_waits_for_its_roll_and_is_used_once():
    fight = duel("set Mara celerity 1")
    fight("diff Mara +2; diff Mara damage 4; diff Hugo soak 8; diff Hugo 3; Mara: celerity")
    assert fight.rolls("Mara: punch Hugo") == "attack 6@8, damage 3@4, soak 4@8"
    assert fight.pool("Hugo: punch Tess") == (4, 3)
    assert fight.rolls("Tess: pass; Mara: punch Hugo") == "attack 6@6, damage 3@6, soak 4@6"


@pytest.mark.parametrize(
    "line", ["punch Hugo diff 4", "punch Hugo bonus +2", "diff Mara 4", "dice Mara attack 9"]
)
def test_a_player_sets_no_difficulty(line):
    assert "Storyteller" in Arena("assign Mara alice").refused(line, "forbidden", "alice")


def test_ones_cancel_nothing_on_damage_and_soak():
    events = duel().play("Mara: punch Hugo", damage="8 1 1", soak="7 1 1 1")
    made = [events.roll("Mara", "damage"), events.roll("Hugo", "soak")]
    assert [(roll["successes"], roll["botch"]) for roll in made] == [(1, False), (1, False)]


def test_a_chosen_action_with_no_dice_is_refused():
    fight = duel("set Mara brawl 2, bashing 6")
    assert "no dice" in fight.refused("Mara: punch Hugo", "illegal")
    assert "no dice" in fight.refused("Mara: punch Hugo wp", "illegal")


def test_a_forced_roll_with_no_dice_is_not_made_and_is_no_botch():
    fight = Arena("set Tess bashing 6", peace=True)
    assert fight.rolls("inits Mara 3, Hugo 2") == ""
    assert fight["Tess"]["initiative"] == 0
    assert fight.rolls("knockdown Tess") == ""
    assert (fight["Tess"]["prone"], fight.wounds("Tess")) == (True, (6, 0, 0))
    fight("Mara: pass; Hugo: pass")
    assert fight.due == "Tess"


def test_willpower_is_one_point_a_turn_and_never_reaches_damage():
    fight = duel("set Mara celerity 1, willpower 2")
    events = fight.play("Mara: celerity; Mara: punch Hugo wp", attack=-3, damage=0)
    assert [roll["successes"] for roll in events.of("roll")] == [1, 0]
    fight("Hugo: pass; Tess: pass")
    assert "this turn" in fight.refused("Mara: punch Hugo wp")
    fight.next_turn()
    fight.play("Mara: punch Hugo wp")
    assert fight["Mara"]["willpower"] == 0
    fight.next_turn()
    assert "no Willpower left" in fight.refused("Mara: punch Hugo wp")


def test_a_pool_is_limited_when_the_attack_is_made_and_not_by_dice_that_it_earns():
    fight = duel("weapon cannon like rifle, damage 100\nset Mara weapon cannon")
    assert "100" in fight.refused("Mara: punch Hugo bonus +95", "limit")
    assert "100" in fight.refused("Mara: shoot Hugo ammo +1", "limit")
    assert fight.pool("Mara: shoot Hugo", "damage", attack=3) == (102, 6)
