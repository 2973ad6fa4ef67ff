"""The page, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from nightfight.irc import bot
from nightfight.irc.settings import Network
from tests.irc.clients import Player
from tests.irc.conftest import running
from tests.irc.servers import Ngircd, wait_for
from tests.programs import nightfight
from tests.web.browsing import PHONE, card, field, logged, move, press, type_line
from tests.web.serving import Served

DUEL = "add Mara, str 4, dex 4, brawl 3, celerity 1; npc thug 2; inits Mara 3, Thug 1 2, Thug 2 1"


def invite(storyteller, name, fighter):
    field(storyteller, "Name").fill(name)
    field(storyteller, "Fighter").select_option(label=fighter)
    press(storyteller, "Make a link")
    expect(field(storyteller, "Name")).to_have_value("")
    return storyteller.get_by_label(f"Link for {name}").input_value()


def in_step(pages, watcher):
    """Wait until every page shows the whole log, each entry once."""
    whole = list(range(1, watcher.get("/api/state").json()["seq"] + 1))
    for page in pages:
        expect(page.locator(f'main[data-shown="{whole[-1]}"]')).to_be_attached()
        assert logged(page) == whole


def click_on(page, answer):
    """Make the move that the page asks for."""
    ready = page.locator('#moves .moves[aria-busy="false"]')
    expect(ready).to_be_attached()
    if "is attacked" in page.locator("#prompt").inner_text():
        move(page, answer).click()
    elif ready.locator(".attack button").count():
        ready.locator(".attack button").first.click()
    else:
        ready.locator('[data-key="Stand"], [data-key="Pass"]').first.click()


def test_a_whole_fight_by_clicks_through_a_restart(served, visit):
    storyteller, watcher = visit(served.link), served.client()
    press(storyteller, "Start with the sample cast")
    press(storyteller, "Invite players")
    alice = visit(invite(storyteller, "alice", "Mara"), PHONE)
    bob = visit(invite(storyteller, "bob", "Hugo"), PHONE)
    press(storyteller, "Close")
    pages, owners, moved = (storyteller, alice, bob), {"Mara": alice, "Hugo": bob}, []
    while True:
        in_step(pages, watcher)
        if len(moved) > 6 and "restart" not in moved and watcher.state()["waiting"]:
            served.stop()
            expect(alice.locator("#connection")).to_contain_text("The connection is lost")
            served.start()
            watcher.say("roll 3 # while they were away")
            in_step(pages, watcher)
            expect(alice.locator("#connection")).to_be_empty()
            moved.append("restart")
        if storyteller.locator("#prompt").inner_text().startswith("The fight is won by"):
            break
        last, due = logged(storyteller)[-1], watcher.state()["due"]
        page = owners.get(due, storyteller)
        if due:
            assert [each for each in pages if each.locator("#go.mine").count()] == [page]
            click_on(page, "Dodge" if len(moved) % 4 == 0 else "Take")
        else:
            press(storyteller, "Roll initiative")
        expect(page.locator(f'[data-seq="{last + 1}"]')).to_be_attached()
        moved.append(page)
        assert len(moved) < 200
    press(storyteller, "End the fight")
    expect(bob.locator("#log")).to_contain_text("The fight is over")
    assert {"restart", *pages} == set(moved)
    fighters = watcher.state()["fighters"].values()
    assert len({each["side"] for each in fighters if each["condition"] == "ok"}) == 1


def test_a_move_made_on_irc_appears_on_the_page_and_a_click_on_irc(tmp_path, visit):
    with running(Ngircd) as server:
        sam, reports = Player(tmp_path, server.port, "sam").join("#alley"), []
        network = Network(url=server.url("#alley"), lines_per_second=1000)

        def play_on_irc(hub, table):
            return bot.run(hub, network, reports.append, table)

        try:
            with Served(tmp_path / "tables.db", beside=play_on_irc) as served:
                page = visit(served.link)
                wait_for(lambda: any(": in #" in each for each in reports), lambda: reports)
                sam.ask(f"!{DUEL}", "Next: Mara")
                sam.say("!kick Thug 2")
                expect(page.locator("#prompt")).to_have_text("Thug 2 is attacked")
                move(page, "Take").click()
                assert "Dex 4 + Brawl 3" in " ".join(sam.expect("does not dodge"))
        finally:
            sam.close()


def test_a_name_full_of_markup_stays_text(served, visit):
    name, remark = "&lt'b'&gt *{{7}}* [x](y) `z`", "<img src=x onerror=alert(1)><b>bold</b>"
    page = visit(served.link)
    type_line(page, f'add "{name}"; add Mara; inits Mara 2, "{name}" 1 # {remark}')
    expect(card(page, name)).to_be_visible()
    expect(page.locator("button.target")).to_contain_text(name)
    move(page, "Punch").click()
    expect(page.locator("#prompt")).to_have_text(f"{name} is attacked")
    page.get_by_label("Command").fill("add <script>alert(1)</script>")
    page.get_by_label("Command").press("Enter")
    expect(page.locator("#trouble")).to_contain_text("<")
    expect(page.locator("#log")).to_contain_text(remark)
    assert page.locator("main img, main script, main a").count() == 0


def test_a_button_shows_the_exact_odds_and_logs_the_line_that_it_sends(served, visit):
    storyteller = served.client()
    hit = storyteller.say(DUEL, "odds kick Thug 2")["events"][0]["undodged"]["hit"]
    page = visit(served.link)
    page.locator("button.target", has_text="Thug 2").click()
    numerator, denominator = map(int, hit.split("/"))
    expect(move(page, "Kick")).to_contain_text(f"{numerator / denominator:.0%} to hit")
    move(page, "Kick").click()
    expect(page.locator("#log")).to_contain_text("Mara: kick Thug 2")
    press(page, "Undo")
    expect(page.locator("#prompt")).to_have_text("Mara’s go")


def test_a_go_can_be_played_by_keyboard_alone(served, visit):
    served.client().say(DUEL)
    page = visit(served.link)
    expect(move(page, "Punch")).to_be_visible()
    for _ in range(8):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.dataset.key") == "Punch":
            page.keyboard.press("Enter")
            break
    expect(page.locator("#prompt")).to_have_text("Thug 1 is attacked")


def test_a_sheet_is_checked_before_it_is_added(served, visit):
    page = visit(served.link)
    press(page, "Add")
    page.get_by_text("From a sheet").click()
    box = field(page, "Paste a sheet")
    box.fill(box.get_attribute("placeholder"))
    press(page, "Check the sheet")
    expect(page.locator(".reading")).to_contain_text("Assumed")
    assert not served.client().state()["fighters"]
    press(page, "Add Ines")
    expect(card(page, "Ines")).to_be_visible()
    assert served.client().state()["fighters"]["Ines"]["generation"] == 10


def test_the_storyteller_adds_edits_hides_and_forecasts(served, visit):
    alice = served.invite("alice")
    alice.say("add Mara, str 5, brawl 5, side coterie")
    page, players = visit(served.link), visit(alice.link, PHONE)
    press(page, "Add")
    press(page, "Add them")
    press(page, "Thug 1's sheet")
    field(page, "Strength").fill("5")
    press(page, "Save the sheet")
    expect(page.locator("#log")).to_contain_text("set Thug 1 strength 5")
    expect(players.get_by_label("Thug 1's sheet")).to_be_attached()
    press(page, "Thug 1's sheet")
    page.get_by_text("Rulings", exact=True).click()
    press(page, "Hide the sheet")
    expect(players.get_by_label("Thug 1's sheet")).not_to_be_attached()
    press(page, "Forecast")
    expect(page.locator(".wins")).to_contain_text(re.compile(r"coterie.*%.*foes"))


def test_a_latecomer_is_let_in_by_a_button(served, visit):
    served.client().say(DUEL, "add Ines")
    page = visit(served.link)
    expect(page.locator("#go")).to_contain_text("Ines will act from the next turn.")
    press(page, "Let Ines join now")
    expect(page.locator("#log")).to_contain_text("Ines joins")
    expect(page.locator("#go")).not_to_contain_text("next turn")


def test_the_storyteller_chooses_rules_exports_and_switches_tables(served, visit):
    page = visit(served.link)
    press(page, "Table")
    press(page, "Rules")
    field(page, "Edition").select_option("v20")
    press(page, "See what would change")
    press(page, "Use these rules")
    expect(page.locator("#where")).to_contain_text("v20 rules")
    press(page, "Tables")
    with page.expect_download() as download:
        press(page, "Download a backup")
    assert json.loads(download.value.path().read_text())["table"]["log"][0]["text"] == "rules v20"
    field(page, "A new table").fill("friday")
    press(page, "Start it")
    expect(page.locator("#where")).to_contain_text("“friday” · channel rules")


def test_a_link_leaves_the_address_bar_and_works_until_it_is_revoked(served, visit):
    alice = served.invite("alice")
    page = visit(alice.link)
    expect(page.locator("#where")).to_contain_text("alice")
    assert alice.token not in page.url
    page.reload()
    expect(page.locator("#where")).to_contain_text("alice")
    expect(visit(page.url).locator("#door")).to_be_visible()
    served.client().post("/page/revoke", json={"login": alice.login})
    expect(page.locator("#door")).to_contain_text("revoked")


@pytest.mark.parametrize("dialog", [None, "Add", "Invite", "Table"])
def test_nothing_is_wider_than_a_phone(served, visit, dialog):
    served.client().say(f"add {'W' * 60}", DUEL + f", {'W' * 60} 1")
    page = visit(served.link, PHONE)
    expect(move(page, "Punch")).to_be_visible()
    if dialog:
        press(page, dialog)
        expect(page.locator("dialog h2")).to_be_visible()
    overflow = "all => all.map(each => each.scrollWidth - each.clientWidth)"
    assert page.eval_on_selector_all("html, dialog", overflow) == [0, 0]


def test_a_gang_is_ordered_from_an_attack_and_an_absent_player_comes_back(served, visit):
    alice, storyteller = served.invite("alice"), served.client()
    alice.say("add Mara, sta 5, defend never", "away")
    storyteller.say("npc bystander 9, side gang")
    storyteller.say("inits Bystander 1 30, Bystander 2 29, Mara 0")
    page, phone = visit(served.link), visit(alice.link, PHONE)
    expect(phone.locator("#vitals")).to_contain_text("Mara")
    press(phone, "I’m back")
    expect(page.locator("#log")).to_contain_text("Mara is back")
    page.get_by_text("Options and standing orders").click()
    field(page, "Repeat the attack on every go").select_option(label="by all of gang")
    move(page, "Punch").click()
    expect(page.locator("#log")).to_contain_text("Bystander 2 punches Mara")


def test_a_page_finds_its_table_again_after_a_rename(served, visit):
    page = visit(served.invite("alice").link)
    expect(page.locator("#where")).to_contain_text("“default”")
    nightfight("tables", "rename", "default", "sabbat", "--db", served.path)
    page.reload()
    expect(page.locator("#where")).to_contain_text("“sabbat”")
