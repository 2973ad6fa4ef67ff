from tests.fights import CAST, INITS, Fight


def snapshot(fight):
    return fight.state() | {"line": 0}


def test_undo_goes_back_line_by_line_to_the_empty_table():
    fight, states = Fight(""), []
    lines = [
        *CAST.strip().splitlines(),
        "rules set stun true",
        INITS,
        "punch Hugo",
        "take",
        "out Tess",
    ]
    for line in lines:
        states.append(snapshot(fight))
        fight(line)
    for line, state in zip(reversed(lines), reversed(states), strict=True):
        assert fight("undo").one("undone")["text"] == line
        assert snapshot(fight) == state
    assert "nothing to undo" in fight.refused("undo")


def test_undo_passes_over_what_changed_nothing_and_stays_in_the_log():
    fight = Fight(CAST + "set Mara str 5\nroll 3\nstatus\nassign Mara alice\nundo")
    assert (fight["Mara"]["traits"]["strength"], fight["Mara"]["player"]) == (3, "alice")
    said = [entry["text"] for entry in fight("log 4").one("log")["entries"]]
    assert said == ["set Mara str 5", "roll 3", "assign Mara alice", "undo"]


def test_undo_never_reveals_a_fighter():
    fight = Fight(CAST + "set Hugo str 4\nhide Hugo\nundo\nundo")
    assert (fight["Hugo"]["hidden"], fight["Hugo"]["traits"]["strength"]) == (True, 2)
    fight("reveal Hugo\nundo")
    assert fight["Hugo"]["hidden"]


def test_a_fighter_added_after_an_undo_is_not_the_old_owners():
    fight = Fight("")
    fight("add Mara", "alice")
    fight("undo\nadd Boss")
    fight.refused("Boss: defend never", "forbidden", "alice")


def test_undo_can_start_a_line_but_not_follow_a_change():
    fight = Fight(CAST + "set Mara str 5\nundo; set Mara dex 5")
    assert (fight["Mara"]["traits"]["strength"], fight["Mara"]["traits"]["dexterity"]) == (3, 5)
    fight.refused("set Mara sta 5; undo")
    fight.refused("undo; set Mara sta 5; undo")
    fight("undo")
    assert (fight["Mara"]["traits"]["strength"], fight["Mara"]["traits"]["dexterity"]) == (3, 3)


def test_undo_takes_back_damage_that_was_all_soaked_and_not_the_line_before():
    fight = Fight("add Rock, gen 4, sta 9, fortitude 9\nadd Mara")
    assert "All soaked" in fight("hurt Rock 1 lethal").text
    assert "hurt Rock" in fight("undo").text
    assert "Mara" in fight.state()["fighters"]


def test_undo_says_that_it_reveals_nobody():
    fight = Fight()
    assert "stays so" in fight("hide Hugo\nundo").text
    assert "stays so" not in fight("reveal Hugo\nset Mara str 4\nundo").text


def test_redo_puts_back_each_line_with_its_dice():
    fight, states = Fight(CAST), []
    lines = [INITS, "punch Hugo", "take"]
    for line in lines:
        fight(line)
        states.append(snapshot(fight))
    fight("undo\nundo\nundo\nroll 3")
    for line, state in zip(lines, states, strict=True):
        assert fight("redo").one("redone")["text"] == line
        assert snapshot(fight) == state
    assert "nothing to redo" in fight.refused("redo")
    assert fight("undo").one("undone")["text"] == "take"


def test_a_new_change_ends_redo_and_is_the_one_that_comes_back():
    fight = Fight(CAST + "set Mara str 5\nundo\nset Mara dex 5")
    assert "nothing to redo" in fight.refused("redo")
    assert fight("undo\nredo").one("redone")["text"] == "set Mara dex 5"
    assert fight["Mara"]["traits"]["strength"] == 3


def test_redo_is_the_storytellers_and_reveals_nobody_on_its_way():
    fight = Fight("add Boss\nset Boss str 4\nhide Boss\nundo\nundo\nundo")
    fight.refused("redo", "forbidden", "alice")
    for _ in range(2):
        fight("redo")
        assert fight["Boss"]["hidden"]
