"""Links, the seats behind them, and what a tab says of its table."""

import re

from playwright.sync_api import expect

from tests.web.browsing import PHONE, WIDTHS, field, press

# Stands in for the speaker and the desktop, and for a reader who is looking elsewhere.
ELSEWHERE = """
    window.calls = [];
    document.hasFocus = () => !window.away;
    OscillatorNode.prototype.start = () => calls.push("note");
    OscillatorNode.prototype.stop = () => {};
    window.Notification = class {
        static permission = "default";
        static requestPermission = async () => (this.permission = "granted");
        constructor(title) { calls.push(title); }
        close() {}
    };
"""


def make_link(page, name, role="player"):
    field(page, "Name").fill(name)
    field(page, "Role").select_option(role)
    press(page, "Make a link")


def rows(page):
    return page.locator(".link > span")


@WIDTHS
def test_every_link_has_a_name_and_its_true_role(served, visit, viewport):
    served.invite("alice").say("add Mara")
    served.invite("bob")
    served.client().say("st add bob")
    page = visit(served.link, viewport)
    press(page, "Invite")
    for name, role in (("Sam", "storyteller"), ("The gallery", "spectator")):
        make_link(page, name, role)
        expect(field(page, "Name")).to_have_value("")
    expect(rows(page)).to_have_text(
        [
            "Storyteller · Storyteller of every table, yours",
            "alice · player, plays Mara",
            "bob · Storyteller",
            "Sam · Storyteller",
            "The gallery · spectator",
        ]
    )
    make_link(page, "sam", "spectator")
    expect(page.locator("dialog .trouble")).to_contain_text("sam has a link already")


@WIDTHS
def test_a_seat_is_shared_only_after_asking(served, visit, viewport):
    served.invite("alice").say("add Mara")
    page = visit(served.link, viewport)
    press(page, "Invite")
    make_link(page, "Alice")
    expect(page.locator("dialog .trouble")).to_contain_text(
        "has a seat here already, and plays Mara"
    )
    assert len(served.client().get("/page/links").json()["links"]) == 2
    press(page, "Share that seat")
    expect(rows(page).last).to_have_text("Alice · player, plays Mara")


def test_a_players_link_in_a_revoked_storytellers_name_opens_as_a_player(served, visit):
    bob = served.invite("bob")
    served.client().say("st add bob")
    served.client().post("/page/revoke", json={"login": bob.login})
    page = visit(served.link)
    press(page, "Invite")
    make_link(page, "bob")
    expect(page.locator("dialog .trouble")).to_contain_text("would become a player's")
    press(page, "Share that seat")
    newcomer = visit(page.get_by_label("Link for bob").input_value())
    expect(newcomer.locator("#tools button")).to_have_text(["Add", "Alerts"])


def test_the_bare_address_prefers_a_link_that_works(served, visit):
    alice, bob = served.invite("alice"), served.invite("bob")
    page = visit(alice.link)
    expect(page.locator(".you")).to_have_text("alice")
    page.goto(bob.link)
    expect(page.locator(".you")).to_have_text("bob")
    served.client().post("/page/revoke", json={"login": bob.login})
    page.goto(served.address)
    expect(page.locator(".you")).to_have_text("alice")


def test_a_phone_and_its_tab_name_the_table(served, visit):
    page = visit(served.invite("Alexandria of the Long and Winding Name").link, PHONE)
    expect(page).to_have_title("default · No fight is on · nightfight")
    expect(page.locator("#where").get_by_text("default")).to_be_in_viewport(ratio=1)


def test_a_player_who_is_looking_elsewhere_is_called_once_for_their_go(served, visit):
    alice, storyteller = served.invite("alice"), served.client()
    alice.say("add Mara")
    storyteller.say("add Hugo", "inits Hugo 2, Mara 1")
    page = visit("about:blank")
    page.add_init_script(ELSEWHERE)
    page.goto(alice.link)
    press(page, "Alerts")
    page.get_by_label("Show a notification").check()
    page.evaluate("window.away = true")
    storyteller.say("pass", "roll 1")
    expect(page.locator('main[data-shown="5"]')).to_be_attached()
    expect(page).to_have_title("▶ Mara’s go · default · nightfight")
    expect(page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("due"))
    assert page.evaluate("calls.splice(0)") == ["note", "note", "Mara’s go"]

    page.get_by_label("Play a chime").uncheck()
    storyteller.say("undo")
    expect(page).to_have_title(re.compile("^default · Waiting"))
    storyteller.say("punch Mara")
    expect(page).to_have_title(re.compile("^▶ Mara is attacked"))
    assert page.evaluate("calls") == ["Mara is attacked"]
