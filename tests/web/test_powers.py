"""Effects, powers, the Beast and the Storyteller's rulings by pointing, in Chromium."""

from fractions import Fraction

from playwright.sync_api import expect

from tests.web.browsing import PHONE, card, field, move, open_tab, press, sent, show

MARA = (
    "add Mara, gen 8, cha 4, man 4, intimidation 4, presence 2, dominate 1, obfuscate 2, protean 4,"
    " side coterie"
)
GANG, INITS = "npc thug 2, side gang", "inits Mara 9, Thug 1 2, Thug 2 1"


def test_the_storyteller_gives_and_lifts_effects(served, visit):
    served.client().say(MARA, GANG, INITS)
    page, phone = visit(served.link), visit(served.invite("alice").link, PHONE)
    open_tab(page, "Thug 1", "Effects")
    field(page, "On").select_option(label="all of gang")
    field(page, "Lasts").select_option(label="some turns")
    press(page, "Give the effect")
    sent(page, 'effect "gang" blinded, for 1')
    expect(card(phone, "Thug 2").locator(".effect")).to_have_text("blinded (2 turns left)")
    open_tab(page, "Mara", "Effects")
    field(page, "Effect").select_option(label="one of my own…")
    field(page, "Called").fill("mighty")
    field(page, "Changes").fill("str +3")
    field(page, "Add a change").select_option("no wounds")
    field(page, "Lasts").select_option(label="until lifted")
    press(page, "Give the effect")
    sent(page, "effect Mara mighty, str +3, no wounds, lasting")
    press(page, "Lift mighty from Mara")
    expect(card(phone, "Mara").locator(".effect")).to_have_count(0)
    open_tab(page, "Thug 2", "Effects")
    press(page, "Lift it from all of gang")
    expect(phone.locator(".effect")).to_have_count(0)


def test_a_player_uses_a_power_between_fights_and_lifts_only_their_own(served, visit):
    alice = served.invite("alice")
    alice.say(MARA)
    served.client().say("effect Mara haunted")
    page = visit(alice.link, PHONE)
    move(page, "Unseen presence").click()
    show(page, "Fighters")
    expect(page.locator(".effect")).to_have_count(2)
    expect(page.locator(".effect button")).to_have_count(1)
    press(page, "Lift unseen from Mara")
    expect(page.locator(".effect")).to_have_text(["haunted"])


def test_powers_show_their_cost_odds_and_obstacles_and_take_what_they_need(served, visit):
    alice, storyteller = served.invite("alice"), served.client()
    alice.say(MARA)
    odds = storyteller.say(GANG, INITS, "Mara: odds use dread gaze Thug 2")["events"][0]
    page = visit(alice.link, PHONE)
    page.locator("button.target", has_text="Thug 2").click()
    chance = float(Fraction(odds["undodged"]["hit"]))
    expect(move(page, "Dread gaze")).to_contain_text(f"{chance:.0%} to work")
    expect(move(page, "Awe")).to_contain_text("Presence 1 · 1 blood")
    expect(move(page, "Unseen presence")).to_contain_text("works only between fights")
    expect(move(page, "Unseen presence")).to_be_disabled()

    move(page, "Command").click()
    field(page, "What is said or meant").fill("kneel; now")
    press(page, "Use command")
    sent(page, "Mara: use command on Thug 2 # kneel; now")
    storyteller.say("undo")

    move(page, "Awe").click()
    for name in ("Thug 1", "Thug 2"):
        page.locator(".filling").get_by_label(name).check()
    page.get_by_label("Specialty").check()
    press(page, "Use awe")
    sent(page, "Mara: use awe on Thug 1, Thug 2 spec")
    storyteller.say("undo")

    move(page, "Wolf form").click()
    field(page, "Blood").fill("3")
    press(page, "Use wolf form")
    sent(page, "Mara: use wolf form blood 3")


def test_the_beast_is_tested_when_it_stirs_and_at_will(served, visit):
    served.client().say(MARA, "burn Mara 1")
    page, phone = visit(served.link), visit(served.invite("alice").link, PHONE)
    expect(card(phone, "Mara")).to_be_visible()
    expect(phone.locator(".notice")).to_have_count(0)
    press(page, "Test Mara for Rötschreck")
    sent(page, "rotschreck Mara burned")
    expect(page.locator(".notice")).to_have_count(0)
    open_tab(page, "Mara", "Effects")
    field(page, "Against").select_option(label="Frenzy: loved one (7)")
    press(page, "Call for the test")
    sent(page, "frenzy Mara loved one")


def test_orders_wait_for_a_ruling_at_a_table_made_on_the_page(served, visit):
    page = visit(served.link)
    press(page, "Table")
    press(page, "Tables")
    field(page, "A new table").fill("friday")
    press(page, "Start it")
    expect(page.locator("#where")).to_contain_text("friday")
    storyteller = served.client()
    storyteller.say("table monday")
    paused = {
        name: storyteller.get("/api/state", params={"table": name}).json()["events"][0]["pause"]
        for name in ("monday", "friday")
    }
    assert paused == {"monday": False, "friday": True}
    storyteller.params = {"table": "friday"}
    storyteller.say(MARA, GANG, "order gang punch Mara", INITS, "Mara: act # a speech")
    press(page, "Go on")
    expect(page.locator("#log")).to_contain_text("Thug 2 punches Mara")


def test_dice_that_do_not_fit_are_entered_again_or_rolled(served, visit):
    alice, storyteller = served.invite("alice"), served.client()
    alice.say("add Mara, dex 3, brawl 2")
    storyteller.say("add Hugo, sta 3, defend never; inits Mara 2, Hugo 1")
    storyteller.say("dice Mara attack 9 9 9 9 9; dice Mara damage 9 9; dice Hugo soak 2")
    alice.say("punch Hugo")
    page, phone = visit(served.link), visit(alice.link, PHONE)
    expect(phone.locator("#prompt")).to_have_text("Waiting for the Storyteller’s dice")
    expect(page.locator("#go")).to_contain_text("Hugo’s soak roll needs 3 dice, not the 1 entered")
    field(page, "Real dice").fill("2 3 4")
    press(page, "Enter them")
    expect(page.locator("#prompt")).to_have_text("Hugo’s go")
    storyteller.say("undo")
    press(page, "Have them rolled")
    expect(page.locator("#prompt")).to_have_text("Hugo’s go")


def test_the_scene_is_run_by_pointing(served, visit):
    served.client().say(MARA, GANG, "add Hugo; hurt Hugo 8 lethal unsoaked; set Hugo blood 3")
    page = visit(served.link)
    for fighter, button, line in (
        ("Mara", "Fall", "fall Mara 20"),
        ("Hugo", "Rouse", "rouse Hugo"),
        ("Mara", "Surprise", "surprise Mara"),
        ("Mara", "Place", "place Mara 0 0"),
    ):
        open_tab(page, fighter, "Rulings")
        press(page, button)
        sent(page, line)
    for button, line in (
        ("Set out a map", 'place "coterie" 0; place "gang" 20; place Hugo 40'),
        ("Clear the map", 'place "coterie" none; place "gang" none; place Hugo none'),
        ("Roll the ambush", 'ambush "coterie"'),
        ("Surprise them", 'surprise "coterie"'),
        ("End the scene", "end scene"),
        ("Let them pass", "night 1"),
        ("Pause standing orders for rulings", "pause on"),
    ):
        press(page, "Table")
        press(page, button)
        sent(page, line)


def test_kinds_clans_merits_and_disciplines_are_in_the_forms(served, visit):
    page, storyteller = visit(served.link, PHONE), served.client()
    press(page, "Add")
    page.get_by_text("By hand").click()
    field(page, "Name").fill("Ines")
    field(page, "Clan").select_option("brujah")
    field(page, "Another trait or Discipline").select_option("presence")
    field(page, "Presence").fill("2")
    page.get_by_label("Calm heart").check()
    press(page, "Add fighter")
    expect(card(page, "Ines")).to_be_visible()
    ines = storyteller.state()["fighters"]["Ines"]
    assert (ines["clan"], ines["merits"], ines["traits"]["presence"]) == (
        "brujah",
        ["calm heart"],
        2,
    )
    press(page, "Ines's sheet")
    field(page, "Nature").select_option("werewolf")
    field(page, "Clan").select_option("none")
    page.get_by_label("Calm heart").uncheck()
    page.get_by_label("Huge size").check()
    press(page, "Save the sheet")
    expect(card(page, "Ines")).to_contain_text("Rage 4")
    ines = storyteller.state()["fighters"]["Ines"]
    assert (ines["kind"], ines["clan"], ines["merits"]) == ("werewolf", None, ["huge size"])
