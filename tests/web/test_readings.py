"""Buttons that plain speech brings up, in Chromium."""

from playwright.sync_api import expect

from tests.web.browsing import PHONE, card, press, show, type_line
from tests.web.test_page import invite


def test_a_reading_is_played_by_its_button(served, visit):
    page = visit(served.link, PHONE)
    type_line(page, "add Mara, weapon knife; add Hugo; inits Mara 2, Hugo 1")
    box = page.get_by_label("Command")
    box.fill("hit Hugo")
    box.press("Enter")
    expect(page.locator("#trouble .offered")).to_have_count(3)
    press(page, "attack Hugo with knife")
    expect(page.locator("#log")).to_contain_text("Mara attacks Hugo with the knife")
    expect(box).to_have_value("")
    expect(page.locator("#trouble")).to_be_empty()


def test_cover_is_asked_for_and_granted_by_taps(served, visit):
    storyteller = visit(served.link)
    type_line(storyteller, "add Mara; add Hugo")
    press(storyteller, "Invite")
    alice = visit(invite(storyteller, "alice", "Mara"), PHONE)
    press(storyteller, "Close")
    show(alice, "Fighters")
    card(alice, "Mara").get_by_role("button").last.click()
    alice.get_by_text("Any time", exact=True).click()
    press(alice, "Ask")
    press(storyteller, "Grant Mara cover")
    expect(alice.locator("#log")).to_contain_text("cover is now: wall")
    expect(storyteller.get_by_text("Grant Mara cover")).to_have_count(0)
