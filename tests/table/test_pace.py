from nightfight.wording.spans import plain
from nightfight.wording.story import story
from tests.fights import CAST, INITS, Fight

PLAYERS = ("alice", "bob", "carol")


def test_three_players_against_six_take_one_command_each_and_none_from_the_storyteller():
    fight = Fight("npc thug 6, side gang, defend never, str 1; inits auto on")
    for player in PLAYERS:
        fight(f"add {player.title()}, sta 5, wits 5, alertness 5, str 1, defend never", player)
    fight("order gang punch Alice; inits Alice 9, Bob 9, Carol 9")
    for _ in PLAYERS:
        events = fight("punch Thug 1", fight.due.lower())
    assert len(events.of("attack", ordered=True)) >= 4
    assert (fight.state()["turn"], fight.due.lower() in PLAYERS) == (2, True)


def test_a_table_that_needs_nobody_stops_after_one_turn():
    fight = Fight(CAST + "Mara: away; Hugo: away; Tess: away; inits auto on")
    assert fight("inits").one("next")["need"] == "inits"
    assert fight.state()["turn"] == 1


def test_the_storyteller_is_asked_when_an_order_cannot_be_followed():
    events = Fight(CAST + "order Mara shoot Hugo")(INITS)
    assert "Next: Mara: the order cannot be followed. Mara has no gun." in events.text


def test_an_order_spares_the_fallen():
    fight = Fight(CAST + "order Mara punch Tess; hurt Tess 7 bashing unsoaked")
    assert not fight("inits Mara 2, Hugo 1").of("attack")
    assert fight.due == "Mara"


def test_an_absent_fighter_rolls_when_initiative_is_called():
    fight = Fight(CAST + "assign Mara alice; assign Hugo bob; remove Tess; Hugo: away")
    assert fight("inits", "alice").one("turn")["turn"] == 1


def test_out_keeps_the_sheet_until_join():
    fight = Fight(CAST + "out Tess; inits Mara 2, Hugo 1")
    assert (fight.state()["order"], fight["Tess"]["condition"]) == (["Mara", "Hugo"], "out")
    fight("dice Tess initiative 2 2 2 2; Tess: join")
    assert fight.state()["order"] == ["Mara", "Hugo", "Tess"]


def test_again_repeats_the_attack_but_not_what_was_paid_or_granted():
    fight = Fight(
        CAST + f"Hugo: defend never; {INITS}; kick Hugo rear wp diff 2; end turn; {INITS}"
    )
    attack = fight("again").one("attack")
    assert (attack["verb"], attack["calls"]) == ("kick", ["rear"])


def test_recap_has_the_last_lines_the_waiting_attack_and_who_is_due():
    text = Fight(CAST + INITS + "\npunch Hugo # a left hook")("recap").text
    for expected in ("a left hook", "Turn 1", "Waiting: Mara punches Hugo.", "Next: Hugo: dodge"):
        assert expected in text


def test_join_by_itself_brings_in_every_latecomer_and_nobody_who_is_out():
    fight = Fight()
    fight(f"add Gone; out Gone; {INITS}; npc thug 2")
    fight("join")
    assert set(fight.state()["order"]) == {"Mara", "Hugo", "Tess", "Thug 1", "Thug 2"}
    assert "Nobody is waiting to join" in fight.refused("join")


def test_an_ordered_attack_shows_its_dice_except_in_chat():
    fight = Fight()
    events = fight(f"Hugo: defend never; order Mara punch Hugo; {INITS}")
    assert "Dex 3 + Brawl 3 at 6" in events.text
    assert "Brawl" not in " ".join(map(plain, story(events, compact=True)))
