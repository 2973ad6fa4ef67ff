import pytest

from tests.rules.arena import Arena


def test_the_target_answers_before_anything_is_rolled():
    fight = Arena()
    assert fight.rolls("Mara: punch Hugo") == ""
    assert fight.due == "Hugo"
    assert "dodge or take" in fight.refused("Tess: pass")
    assert fight.rolls("Hugo: dodge") == "attack 6@6, dodge 5@6, damage 3@6, soak 4@6"


@pytest.mark.parametrize(
    ("attack", "dodge", "hit"), [(2, 1, True), (2, 2, False), (2, 3, False), (1, -2, True)]
)
def test_each_dodge_success_cancels_one_and_a_botch_scores_nothing(attack, dodge, hit):
    events = Arena().play("Mara: punch Hugo; Hugo: dodge", attack=attack, dodge=dodge)
    assert bool(events.of("roll", purpose="damage")) is hit
    assert ("botch" in events.text.lower()) is (dodge < 0)


@pytest.mark.parametrize(("answer", "due"), [("dodge", "Tess"), ("take", "Hugo")])
def test_a_dodge_costs_the_action_even_when_a_miss_leaves_it_unrolled(answer, due):
    fight = Arena()
    assert fight.rolls(f"Mara: punch Hugo; Hugo: {answer}", attack=0) == "attack 6@6"
    assert fight.due == due


def test_unspent_dice_last_the_turn_unshrunk_by_wounds():
    fight = Arena()
    fight.play("Mara: punch Hugo; Hugo: dodge 2", attack=0)
    fight("hurt Hugo 4 lethal unsoaked; Tess: punch Hugo")
    assert "3 at most" in fight.refused("Hugo: dodge 4")
    assert fight.pool("Hugo: dodge", "dodge") == (3, 7)


def test_dice_set_aside_come_first_then_a_whole_action_then_the_last_share():
    fight = Arena("set Mara celerity 3; set Hugo celerity 1")
    fight("Mara: celerity; Mara: punch Hugo; Hugo: celerity; Hugo: split punch 1, kick 2, dodge 1")
    assert fight.pool("Hugo: dodge", "dodge", damage=0) == (1, 6)
    assert fight.pool("Hugo: yield; Tess: punch Hugo; Hugo: dodge", "dodge", damage=0) == (5, 7)
    fight("set Tess brawl 2; add Late mortal")
    fight.play("Late: join", initiative=0)
    fight("Hugo: pass; Late: pass")
    assert fight.pool("Mara: punch Hugo; Hugo: dodge", "dodge") == (2, 8)


def test_a_share_that_turns_to_dodging_is_the_last_one_capped_at_the_dodge_pool():
    fight = Arena("set Mara dodge 0")
    fight.play("Mara: split punch 1, punch 1, kick 4; Mara: pass; Hugo: punch Mara")
    assert fight.pool("Mara: dodge", "dodge") == (3, 7)
    assert fight.pool("Tess: pass; Mara: punch Hugo") == (1, 6)
    assert fight.due is None


def test_dodging_on_ones_own_go_sets_the_action_aside():
    fight = Arena()
    assert fight.pool("Mara: dodge; Hugo: punch Mara; Mara: dodge 1", "dodge") == (1, 6)
    assert fight.pool("Tess: punch Mara; Mara: dodge", "dodge") == (4, 7)


def test_opponents_are_the_different_fighters_who_came_hand_to_hand_this_turn():
    fight = Arena("set Mara celerity 1; set Tess weapon rifle")
    fight.play("Mara: celerity; Mara: punch Hugo; Hugo: take; Hugo: dodge", attack=0)
    fight.play("Tess: shoot Hugo; Hugo: take", attack=0)
    assert fight.pool("Mara: punch Hugo; Hugo: dodge", "dodge", damage=0) == (5, 6)
    fight.next_turn()
    assert fight.pool("Mara: pass; Hugo: dodge; Tess: punch Hugo; Hugo: dodge", "dodge") == (5, 6)


def test_a_target_may_boost_while_answering():
    assert Arena().pool("Mara: punch Hugo; Hugo: boost dex; Hugo: dodge", "dodge") == (6, 6)


@pytest.mark.parametrize("ruling", ["immobilize Hugo", "set Hugo bashing 6", "Hugo: defend never"])
@pytest.mark.parametrize("order", ["{ruling}; Mara: punch Hugo", "Mara: punch Hugo; {ruling}"])
def test_a_target_that_cannot_dodge_is_not_asked_or_kept_waiting(ruling, order):
    made = Arena().play(order.format(ruling=ruling)).of("roll")
    assert [roll["purpose"] for roll in made] == ["attack", "damage", "soak"]


def test_a_target_that_falls_while_an_attack_waits_is_hit_with_no_roll():
    assert Arena().rolls("Mara: punch Hugo; set Hugo bashing 7") == "damage 3@6, soak 4@6"


@pytest.mark.parametrize(
    ("ruling", "due"),
    [
        ("remove Hugo", "Mara"),
        ("out Hugo", "Mara"),
        ("hurt Hugo 8 aggravated unsoaked", "Mara"),
        ("Mara: cancel", "Mara"),
        ("Mara: drop rifle", "Mara"),
        ("remove Mara", "Hugo"),
        ("out Mara", "Hugo"),
        ("hurt Mara 7 lethal unsoaked", "Hugo"),
        ("end turn", None),
        ("end fight", None),
    ],
)
def test_a_waiting_attack_is_withdrawn_at_no_cost(ruling, due):
    fight = Arena("set Mara weapon rifle")
    assert fight.rolls(f"Mara: shoot Hugo wp; {ruling}") == ""
    assert fight.due == due
    if mara := fight.state()["fighters"].get("Mara"):
        assert (mara["willpower"], mara["ammo"].get("rifle", 6)) == (5, 6)


def test_a_waiting_attack_is_rolled_as_things_stand_when_it_is_answered():
    fight = Arena("set Mara weapon shotgun")
    fight("Mara: shoot Hugo; set Mara lethal 2, weapon rifle; Hugo: cover pole; diff Hugo -1")
    assert fight.rolls("Hugo: dodge", dodge=1) == "attack 4@8, dodge 5@6"


def test_defending_always_uses_a_whole_action_but_never_an_attacks_share():
    fight = Arena("Mara: defend always; Hugo: defend always")
    assert fight.pool("Mara: split punch 2, kick 2; Mara: punch Hugo", "dodge") == (5, 6)
    assert fight.rolls("Tess: punch Mara", damage=0) == "attack 3@6, damage 2@6"


def test_defending_with_a_number_keeps_those_dice_of_every_action():
    fight = Arena("Mara: defend 2; Hugo: defend never")
    assert fight.pool("Mara: punch Hugo", attack=0) == (3, 6)
    assert fight.pool("Hugo: punch Mara", "dodge") == (2, 6)
