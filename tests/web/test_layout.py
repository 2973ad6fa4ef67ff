"""Where things stand on the screen, in Chromium."""

from itertools import permutations

from playwright.sync_api import expect

from tests.web.browsing import PHONE, WIDTHS, card, move, press, type_line

FIGHT = "add Mara, presence 2, at 0; npc thug 8, at 1; inits Mara 30"


def test_on_a_phone_the_choice_stays_in_view_with_all_else_a_tap_away(served, visit):
    served.client().say(FIGHT)
    page = visit(served.link, PHONE)
    expect(move(page, "Punch")).to_contain_text("to hit")
    parts = {"Fighters": card(page, "Mara"), "Map": page.locator("#field")}
    for name, part in (parts | {"Log": page.locator("#log p").last}).items():
        expect(part).to_be_hidden()
        press(page, name)
        for each in (part, page.locator("#prompt"), move(page, "Punch")):
            expect(each).to_be_in_viewport(ratio=0.99)
    press(page, "Log")
    expect(page.locator("#log")).to_be_hidden()
    expect(page.locator("#glance")).to_contain_text("Turn 1: Mara")


def test_on_a_phone_no_pane_hides_a_powers_odds_or_what_came_of_a_move(served, visit):
    alice = served.invite("alice")
    served.client().say("add Mara, presence 2, at 0; npc thug, at 1; assign Mara alice")
    page = visit(alice.link, PHONE)
    expect(move(page, "Dread gaze").get_by_text("to work")).to_be_in_viewport(ratio=0.99)
    press(page, "Map")
    served.client().say("inits Mara 2, Thug 1 1")
    move(page, "Pass").click()
    expect(page.locator("#latest").get_by_text("Mara passes")).to_be_in_viewport()


def test_a_phone_shows_a_gangs_order_and_effects_and_keeps_names_apart(served, visit):
    served.client().say("add Mara, side a, at 0; npc shovelhead 4, side b, at 40")
    served.client().say("effect b blinded; inits Shovelhead 1 20")
    page = visit(served.link, PHONE)
    expect(page.locator("#vitals").get_by_text("blinded")).to_be_in_viewport()
    expect(move(page, "Shovelhead 1 to 4 attack the nearest foe")).to_be_in_viewport()
    press(page, "Map")
    expect(page.locator(".called:visible")).to_have_count(5)
    boxes = page.locator(".called").evaluate_all("all => all.map(e => e.getBoundingClientRect())")
    for one, other in permutations(boxes, 2):
        if one["top"] == other["top"] and one["left"] <= other["left"]:
            assert one["right"] <= other["left"]


@WIDTHS
def test_the_log_follows_again_after_help_but_not_once_scrolled_back(served, visit, viewport):
    storyteller = served.client()
    storyteller.say(FIGHT, *["roll 3"] * 12)
    page = visit(served.link, viewport)
    type_line(page, "help")
    expect(page.locator(".private .echo")).to_be_in_viewport()
    storyteller.say("roll 4 # after help")
    expect(page.locator("#log .echo", has_text="after help")).to_be_in_viewport()
    page.locator("#scroll").evaluate(
        "log => new Promise(done => { log.scrollTop = 0; log.onscroll = done; })"
    )
    storyteller.say("roll 5 # while reading")
    expect(page.locator("#log")).to_contain_text("while reading")
    expect(page.locator("#log .echo").first).to_be_in_viewport()
