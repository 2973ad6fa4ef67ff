"""A go by pointing does what was chosen and says what will come of it, in Chromium."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from nightfight.rules import PURPOSES
from tests.web.browsing import PHONE, field, move, open_tab, press, sent

CAST = (
    "add Mara, str 3, dex 4, brawl 3, melee 3, firearms 3, celerity 2, side coterie;"
    " add Hugo, str 2, sta 5, fortitude 5, side pack"
)
INITS = "inits Mara 2, Hugo 1"


@pytest.fixture
def opened(served, visit):
    """The Storyteller's page, after the usual cast and these lines."""

    def open_after(*lines, viewport=PHONE):
        served.client().say(CAST, *lines)
        return visit(served.link, viewport)

    return open_after


def willpower(served):
    return served.client().state()["fighters"]["Mara"]["willpower"]


@pytest.mark.parametrize(
    ("lines", "label", "line"),
    [
        ((INITS, "celerity; punch Hugo; take; Hugo: pass"), "Again: punch Hugo", "again wp"),
        ((INITS, "Mara: yield; Hugo: punch Mara; take"), "Flee", "flee wp"),
        (
            (INITS, "Mara: yield; Hugo: grapple Mara diff 2 bonus 30; take"),
            "Break free",
            "break wp",
        ),
    ],
    ids=["again", "flee", "break"],
)
def test_willpower_goes_on_any_roll(served, opened, lines, label, line):
    page = opened("set Mara sta 5, fortitude 5", *lines)
    before = willpower(served)
    page.get_by_label("Spend Willpower").check()
    move(page, label).click()
    sent(page, f"Mara: {line}")
    if served.client().state()["waiting"]:
        served.client().say("take")
    assert willpower(served) == before - 1


def test_willpower_goes_on_a_stunt_and_is_then_not_offered(served, opened):
    page = opened(INITS, "celerity")
    before = willpower(served)
    page.get_by_label("Spend Willpower").check()
    page.get_by_text("Do something else").click()
    field(page, "Roll").select_option("dexterity")
    field(page, "A stunt, a Discipline, a door…").fill("vaults the bar")
    press(page, "Do it")
    sent(page, "Mara: act dexterity wp # vaults the bar")
    assert willpower(served) == before - 1
    served.client().say("Hugo: pass")
    expect(page.locator("#prompt")).to_have_text("Mara’s go")
    expect(move(page, "Punch")).to_be_visible()
    expect(page.get_by_label("Spend Willpower")).to_have_count(0)


def test_willpower_stays_chosen_until_a_roll_takes_it(opened):
    page = opened("set Mara auspex 1", INITS)
    page.get_by_label("Spend Willpower").check()
    for label, line in ("Boost Str", "boost str"), ("Look for the unseen", "spot"):
        move(page, label).click()
        sent(page, f"Mara: {line}")
    move(page, "Punch").click()
    sent(page, "Mara: punch Hugo wp")


def test_again_does_not_drop_an_option_in_silence(opened):
    page = opened(INITS, "celerity; punch Hugo; take; Hugo: pass")
    page.get_by_text("Options and standing orders").click()
    field(page, "Aim at").select_option("head")
    expect(move(page, "Again: punch Hugo")).to_be_disabled()


def test_a_declared_move_does_not_drop_willpower_in_silence(served, opened):
    page = opened("rules v20", "inits Mara 1, Hugo 2", "declare flee", "declare punch Mara")
    served.client().say("go", "take")
    before = willpower(served)
    page.get_by_label("Spend Willpower").check()
    expect(move(page, "Go: flee")).to_be_disabled()
    move(page, "Flee").click()
    sent(page, "Mara: flee wp")
    assert willpower(served) == before - 1


def test_a_declared_charge_keeps_its_willpower(opened):
    page = opened("rules v20", "place Mara 0; place Hugo 40", "inits Mara 1, Hugo 2")
    page.get_by_label("Spend Willpower").check()
    move(page, "Charge").click()
    sent(page, "Mara: declare charge Hugo wp")


def test_diablerie_is_confirmed_first(served, opened):
    page = opened("set Hugo blood 0, lethal 7")
    field(page, "Between fights, act for").select_option("Mara")
    before = served.client().get("/api/state").json()["seq"]
    move(page, "Diablerize Hugo").click()
    expect(page.locator("#moves")).to_contain_text("This may destroy Hugo.")
    assert served.client().get("/api/state").json()["seq"] == before
    press(page, "Do it anyway")
    sent(page, "Mara: diablerize Hugo")


def test_feeding_takes_what_is_chosen_and_asks_before_it_kills(served, opened):
    page = opened("set Mara blood 1; add Tess mortal, lethal 5")
    field(page, "Between fights, act for").select_option("Mara")
    page.locator("button.target", has_text="Tess").click()
    move(page, "Take 1 blood").click()
    sent(page, "Mara: feed Tess 1")
    move(page, "Take 2 blood, and kill").click()
    expect(page.locator("#moves")).to_contain_text("This kills Tess.")
    assert served.client().state()["fighters"]["Tess"]["condition"] == "ok"
    press(page, "Do it anyway")
    sent(page, "Mara: feed Tess 2")
    assert served.client().state()["fighters"]["Tess"]["condition"] == "dead"


def test_the_target_after_an_aim_is_the_one_aimed_at(served, opened):
    page = opened("set Mara weapon rifle, perception 3; add Tess", f"{INITS}, Tess 0", "aim Tess")
    served.client().say("pass; pass", f"{INITS}, Tess 0")
    expect(page.locator('.target[aria-pressed="true"]')).to_contain_text("Tess")


def test_out_of_range_the_reason_is_the_guns(served, opened):
    page = opened("set Mara weapon saber, weapon light pistol", INITS)
    page.get_by_text("Options and standing orders").click()
    field(page, "Range in yards").fill("500")
    expect(page.locator(".obstacle")).to_contain_text("The light pistol reaches")
    field(page, "Range in yards").fill("")
    served.client().say("place Mara 0; place Hugo 500")
    expect(page.locator(".obstacle")).to_contain_text("500 yards away, and the light pistol")


def test_real_dice_say_how_many_are_needed_and_can_be_cleared(served, opened):
    page = opened(INITS)
    open_tab(page, "Mara", "Rulings")
    expect(page.locator(".needed")).to_contain_text("punch 7")
    purposes = field(page, "For").locator("option").evaluate_all("all => all.map(o => o.value)")
    assert purposes == list(PURPOSES)
    field(page, "For").select_option("knockdown")
    expect(page.locator(".needed")).to_contain_text("it takes 4 dice")
    field(page, "Real dice").fill("8 3 1 10")
    press(page, "Enter")
    sent(page, "dice Mara knockdown 8 3 1 10")
    open_tab(page, "Mara", "Rulings")
    expect(page.locator("dialog")).to_contain_text("Waiting: 8 3 1 10 for knockdown")
    press(page, "Clear the dice")
    sent(page, "dice clear Mara")
    refused = served.invite("alice").post("/page/dice", json={"fighter": "Mara"})
    assert refused.is_client_error


def test_odds_are_of_what_an_attack_is_for_and_of_the_dodge_that_is_left(served, opened):
    page, storyteller = (
        opened("set Mara weapon stake; set Hugo fortitude 0", INITS),
        served.client(),
    )

    def chance(attack, key):
        odds = storyteller.say(f"Mara: odds {attack}")["events"][0]["undodged"]
        assert Fraction(odds[key]) < Fraction(odds["hit"])
        return f"{float(Fraction(odds[key])):.0%}"

    staking = chance("attack Hugo at heart", "stakes")
    expect(move(page, "At the heart stake")).to_contain_text(f"{staking} to stake")
    expect(move(page, "Grapple")).to_contain_text(f"{chance('grapple Hugo', 'holds')} to hold")
    expect(move(page, "Grapple")).to_contain_text("if dodged")
    storyteller.say("Mara: yield; Hugo: pass")
    expect(page.locator("#log")).to_contain_text("Hugo passes")
    expect(move(page, "Grapple")).not_to_contain_text("if dodged")
    expect(move(page, "Grapple")).to_contain_text("to hold")


def test_a_split_offers_only_what_can_work(served, opened):
    page = opened("set Mara weapon saber, weapon rifle", INITS)
    page.get_by_text("Split the action").click()
    choices = field(page, "Action 1")
    expect(choices).to_contain_text("once holding")
    expect(choices).not_to_contain_text("claw")
    served.client().say("place Mara 0; place Hugo 30")
    expect(choices).not_to_contain_text("saber")
    offered = choices.locator("option").evaluate_all("all => all.map(o => o.value)")
    assert offered == ["shoot with rifle", "dodge", "act"]
    press(page, "Split")
    expect(page.locator("#log")).to_contain_text("Mara splits")


def test_a_victory_is_told_at_once_and_no_ally_becomes_the_target(served, opened):
    page = opened("add Tess, side coterie", f"{INITS}, Tess 0", "out Hugo")
    expect(page.locator(".won")).to_contain_text("The fight is won by coterie.")
    expect(move(page, "Pass")).to_be_visible()
    expect(page.locator('.target[aria-pressed="true"], .attack button')).to_have_count(0)
    page.locator("button.target", has_text="Tess").click()
    expect(move(page, "Punch")).to_be_visible()
    served.client().say("pass; pass")
    expect(page.locator("#prompt")).to_have_text("The fight is won by coterie")


def test_an_incapacitated_vampire_is_offered_her_blood(served, visit):
    alice = served.invite("alice")
    served.client().say(CAST, "assign Mara alice", INITS, "set Mara lethal 7")
    page = visit(alice.link, PHONE)
    press(page, "Heal Mara")
    expect(page.locator("#vitals")).to_contain_text("Crippled")
    expect(page.get_by_text("Heal Mara")).to_have_count(0)


def test_the_cover_list_has_each_kind_once_and_shows_the_present_one(opened):
    page = opened(INITS, "Mara: cover wall")
    open_tab(page, "Mara", "Rulings")
    expect(field(page, "Cover")).to_have_value("wall")
    assert field(page, "Cover").locator("option").all_inner_texts().count("none") == 1


def test_acting_for_a_player_lasts_until_the_go_is_over(served, opened):
    served.invite("alice").say("roll 1")
    page = opened("assign Mara alice", INITS)
    press(page, "Act for Mara")
    move(page, "Boost Str").click()
    sent(page, "Mara: boost str")
    move(page, "Pass").click()
    expect(page.locator("#prompt")).to_have_text("Hugo’s go")
    served.client().say("pass", INITS)
    expect(page.locator("#prompt")).to_have_text("Waiting for Mara (alice)")


def test_a_declared_pass_is_not_asked_again_and_a_stunt_keeps_its_words(opened):
    page = opened("rules v20", "inits Mara 1, Hugo 2")
    page.get_by_text("Do something else").click()
    field(page, "A stunt, a Discipline, a door…").fill("cuts the rope; runs")
    press(page, "Do it")
    expect(page.locator("#prompt")).to_have_text("Hugo declares an action")
    move(page, "Pass").click()
    expect(page.locator("#prompt")).to_have_text("Mara’s go")
    expect(page.locator("#before")).to_be_empty()
    move(page, "Go: cuts the rope; runs").click()
    expect(page.locator("#log")).to_contain_text("Hugo passes")
    expect(page.locator("#log article").last).to_contain_text("“cuts the rope; runs”")


def test_a_miss_says_that_the_dodge_was_spent(opened):
    page = opened(
        "inits Mara 1, Hugo 2",
        "set Hugo celerity 2; Hugo: celerity; Hugo: pass",
        "dice Mara attack 2 2 2 2 2 2 2; Mara: punch Hugo",
    )
    move(page, "Dodge").click()
    expect(page.locator("#log")).to_contain_text("Miss. Hugo's dodge is spent all the same.")
