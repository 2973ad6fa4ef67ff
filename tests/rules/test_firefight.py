import pytest

from tests.rules.arena import Arena, duel

# Difficulty 6, damage 4, range 50, rate 3, clip 32+1.
SMG = "set Mara weapon large smg"


@pytest.mark.parametrize(
    ("attack", "pool", "rounds"),
    [
        ("shoot Hugo", (5, 6), 32),
        ("shoot Hugo range 2", (5, 4), 32),
        ("shoot Hugo range 3", (5, 6), 32),
        ("shoot Hugo range 50", (5, 6), 32),
        ("shoot Hugo range 51", (5, 7), 32),
        ("shoot Hugo range 100", (5, 7), 32),
        ("shoot Hugo moving", (5, 7), 32),
        ("shoot Hugo opponents 3", (5, 8), 32),
        ("shoot Hugo at left hand", (5, 8), 32),
        ("shoot Hugo at ear", (5, 8), 32),
        ("shoot Hugo burst", (8, 7), 30),
        ("shoot Hugo burst at head range 1", (8, 7), 30),
        ("shoot Hugo auto", (15, 9), 0),
        ("shoot Hugo auto range 1", (15, 7), 0),
        ("spray Hugo, Tess", (15, 6), 0),
        ("spray Hugo, Tess yards 4", (15, 9), 0),
        ("spray Hugo, Tess yards 2 range 60", (15, 8), 0),
    ],
)
def test_each_way_of_firing(attack, pool, rounds):
    fight = duel(SMG)
    assert fight.pool(f"Mara: {attack}") == pool
    assert fight["Mara"]["ammo"] == {"large smg": rounds}


@pytest.mark.parametrize(
    ("attack", "reason"),
    [
        ("shoot Hugo with large smg range 101", "100 yards at most"),
        ("shoot Hugo with large smg auto at head", "cannot be targeted"),
        ("spray Hugo at head", "cannot be targeted"),
        ("spray Hugo burst", "Leave out burst"),
        ("shoot Hugo with rifle burst", "not automatic"),
        ("shoot Hugo with rifle auto", "not automatic"),
        ("spray Hugo with rifle", "not automatic"),
        ("shoot Hugo with rifle flank", "hand-to-hand"),
        ("shoot Hugo with rifle yards 2", "range"),
        ("shoot Hugo", "with large smg or with rifle"),
        ("shoot Hugo with shotgun", "no shotgun"),
        ("punch Hugo burst", "for guns"),
        ("attack Hugo", "Try shoot"),
        ("reload", "full"),
    ],
)
def test_an_impossible_shot_is_refused_with_the_way_out(attack, reason):
    assert reason in duel(f"{SMG}, weapon rifle").refused(f"Mara: {attack}")


def test_a_burst_from_a_split_pool_at_long_range_at_a_prone_target():
    fight = Arena(SMG)
    fight.play("knockdown Hugo; Mara: split shoot 2, shoot 1, dodge 1", knockdown=0)
    events = fight.play("Mara: shoot Hugo burst range 60; Hugo: dodge", attack=4, dodge=1)
    made = [(roll["pool"], roll["difficulty"]) for roll in events.of("roll")]
    assert made == [(5, 9), (5, 8), (1, None), (6, 6), (4, 6)]
    assert all(reason in events.text for reason in ("burst", "long range", "prone"))
    assert fight.pool("Tess: pass; Mara: shoot Hugo burst range 60") == (4, 10)


def test_cover_outranks_lying_prone_and_lasts_until_the_fighter_moves():
    fight = duel(SMG)
    assert fight.pool("Hugo: cover pole; knockdown Hugo; Mara: shoot Hugo", knockdown=0) == (5, 8)
    fight("Hugo: stand")
    fight.next_turn()
    assert fight.pool("Mara: shoot Hugo") == (5, 8)
    fight("Hugo: walk")
    fight.next_turn()
    assert fight.pool("Mara: shoot Hugo") == (5, 6)


def test_cover_means_nothing_hand_to_hand():
    made = Arena().rolls("Hugo: cover peek; Mara: punch Hugo; Hugo: dodge", dodge=1)
    assert made == "attack 6@6, dodge 5@6"


@pytest.mark.parametrize(
    ("pace", "called", "difficulty"),
    [("walk", "", 6), ("jog", "", 7), ("run", "", 7), ("run", "moving", 7)],
)
def test_a_target_that_jogged_or_ran_this_turn_is_harder(pace, called, difficulty):
    fight = duel("set Hugo weapon shotgun")
    assert fight.pool(f"Mara: {pace}; Hugo: shoot Mara {called}") == (2, difficulty)
    fight.next_turn()
    assert fight.pool("Mara: pass; Hugo: shoot Mara") == (2, 6)


@pytest.mark.parametrize(
    ("sheet", "turns", "dice"),
    [
        ("per 2", ["aim Hugo"], 6),
        ("per 2", ["aim Hugo"] * 3, 7),
        ("per 3", ["aim Hugo"] * 3, 8),
        ("scope", [], 5),
        ("scope", ["aim Hugo"] * 3, 9),
        ("scope", ["aim Tess"], 5),
        ("per 2", ["aim Hugo", "aim Tess", "aim Hugo"], 6),
        ("per 2", ["aim Hugo", "pass"], 6),
        ("per 2", ["aim Hugo", "act"], 5),
        ("per 2", ["aim Hugo", "walk"], 5),
        ("per 2", ["aim Hugo", "dodge"], 5),
        ("per 2", ["aim Hugo", "shoot Hugo"], 5),
    ],
)
def test_aim_builds_up_on_one_target_until_another_action(sheet, turns, dice):
    fight = duel(f"{SMG}, {sheet}")
    for action in turns:
        fight.play(f"Mara: {action}")
        fight.next_turn()
    assert fight.pool("Mara: shoot Hugo") == (dice, 6)


def test_aiming_is_once_a_turn_and_a_dodge_loses_it():
    fight = Arena(f"{SMG}, celerity 2; Hugo: defend never")
    fight.play("Mara: celerity; Mara: aim Hugo; Hugo: punch Mara; Mara: dodge; Tess: pass")
    assert "already" in fight.refused("Mara: aim Hugo")
    assert fight.pool("Mara: shoot Hugo") == (5, 6)


def test_aim_is_added_to_a_share():
    fight = duel(SMG)
    fight("Mara: aim Hugo")
    fight.next_turn()
    assert fight.pool("Mara: split shoot 2, shoot 3; Mara: shoot Hugo") == (3, 6)


@pytest.mark.parametrize(
    ("attack", "dice", "wounds"),
    [
        ("shoot Hugo at head", 5, (0, 4, 0)),
        ("shoot Hugo at heart", 4, (2, 0, 0)),
        ("kick Hugo at head", 5, (0, 4, 0)),
        ("claw Hugo at head", 6, (0, 0, 4)),
    ],
)
def test_only_the_head_earns_a_die_and_makes_bashing_lethal(attack, dice, wounds):
    fight = duel(f"{SMG}, claws")
    assert fight.pool(f"Mara: {attack}", "damage", damage=4) == (dice, 6)
    assert fight.wounds("Hugo") == wounds


def test_each_further_shot_is_harder_with_any_gun_and_each_gun_keeps_its_rate():
    fight = duel(f"{SMG}, weapon shotgun, celerity 4")
    assert fight.pool("Mara: celerity; Mara: shoot Hugo with large smg burst") == (8, 7)
    fight("Hugo: pass; Tess: pass")
    assert fight.pool("Mara: shoot Hugo with large smg") == (5, 7)
    assert fight.pool("Mara: shoot Hugo with shotgun") == (5, 8)
    assert "once a turn" in fight.refused("Mara: shoot Hugo with shotgun")
    assert fight.pool("Mara: shoot Hugo with large smg") == (5, 9)
    assert "3 times a turn" in fight.refused("Mara: shoot Hugo with large smg")


@pytest.mark.parametrize(
    ("shots", "fire", "refusal"),
    [
        (3, "auto", None),
        (4, "auto", "takes 3 rounds"),
        (3, "burst", None),
        (4, "burst", "takes 3 rounds"),
        (5, "", None),
        (6, "", "is empty: reload"),
    ],
)
def test_a_clip_of_five_and_one_runs_low(shots, fire, refusal):
    fight = duel("weapon pistol like small smg, clip 5+1\nset Mara weapon pistol")
    for _ in range(shots):
        fight.play("Mara: shoot Hugo", attack=0)
        fight.next_turn()
    if refusal:
        assert refusal in fight.refused(f"Mara: shoot Hugo {fire}")
    else:
        fight.play(f"Mara: shoot Hugo {fire}")
        assert fight["Mara"]["ammo"] == {"pistol": 0}


@pytest.mark.parametrize(
    ("gun", "fire", "actions", "rounds"),
    [
        ("large smg", "burst", 1, 33),
        ("large smg", "auto", 1, 32),
        ("light revolver", "", 1, 6),
        ("crossbow", "", 5, 1),
    ],
)
def test_reloading_loads_a_clip_and_keeps_a_chambered_round(gun, fire, actions, rounds):
    fight = duel(f"set Mara weapon {gun}")
    fight.play(f"Mara: shoot Hugo {fire}")
    left = fight["Mara"]["ammo"]
    for _ in range(actions):
        assert fight["Mara"]["ammo"] == left
        fight.next_turn()
        fight("Mara: reload")
    assert (fight["Mara"]["ammo"], fight.due) == ({gun: rounds}, "Hugo")


@pytest.mark.parametrize(
    ("targets", "successes", "damage_dice"),
    [
        ("Hugo, Tess", 5, [6, 5]),
        ("Hugo, Tess", 1, [4]),
        ("Hugo", 5, [5]),
        ("Hugo", 1, []),
    ],
)
def test_a_spray_deals_its_successes_in_the_order_named(targets, successes, damage_dice):
    events = duel(SMG).play(f"Mara: spray {targets}", attack=successes)
    assert [roll["pool"] for roll in events.of("roll", purpose="damage")] == damage_dice


def test_a_spray_waits_for_every_answer_and_ignores_any_one_targets_cover():
    fight = Arena(SMG)
    assert fight.rolls("Hugo: cover pole; Mara: spray Hugo, Tess; Hugo: dodge") == ""
    assert fight.rolls("Tess: dodge", attack=2, dodge=1) == "attack 15@6, dodge 5@7, dodge 3@8"


def test_a_sprayed_target_that_can_no_longer_dodge_takes_it():
    fight = Arena(SMG)
    fight("Mara: spray Hugo, Tess; Hugo: dodge; immobilize Hugo")
    assert fight.rolls("Tess: take", damage=0) == "attack 15@6, location, damage 4@6"


def test_a_gun_changes_hands_with_its_rounds():
    fight = duel(SMG)
    fight.play("Mara: shoot Hugo burst; Mara: give Hugo large smg")
    assert (fight["Mara"]["ammo"], fight["Hugo"]["ammo"]) == ({}, {"large smg": 30})
