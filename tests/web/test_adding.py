"""Adding fighters by clicks: their sides, their secrets, and the files that they come from."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.browsing import WIDTHS, card, field, open_tab, press

HIDE = "Hide their sheets from the players"
UNSEEN = "Unseen too: the players do not know that they are there"
VILLAIN = "Name: Boris\nStrength 4, Dexterity 3, Stamina 3\nBrawl 2, Auspex 3\nWeapons: axe"


def fighters(served):
    return served.client().state()["fighters"]


def open_way(page, way):
    press(page, "Add")
    page.locator("dialog .tabs").get_by_text(way, exact=True).click()


def check_sheet(page, text):
    open_way(page, "From a sheet")
    field(page, "Paste a sheet").fill(text)
    press(page, "Check the sheet")


def from_stock(page):
    open_way(page, "Stock")
    field(page, "Extra weapon").select_option("axe")
    return "Add them", "Thug 1"


def from_sheet(page):
    check_sheet(page, VILLAIN)
    return "Add Boris", "Boris"


def by_hand(page):
    open_way(page, "By hand")
    field(page, "Name").fill("Boris")
    field(page, "Strength").fill("4")
    field(page, "Weapon").select_option("axe")
    return "Add fighter", "Boris"


def from_library(page):
    open_way(page, "Library")
    return "Bring to the table", "Boris"


def as_copy(page):
    open_tab(page, "Igor", "Keep")
    return "Copy", "Igor 2"


def as_sample(page):
    open_way(page, "Stock")
    return "Add the sample cast instead", "Wren"


@pytest.mark.parametrize("way", [from_stock, from_sheet, by_hand, from_library, as_copy, as_sample])
def test_every_way_of_adding_can_hide(served, visit, way):
    storyteller, alice = served.client(), served.invite("alice")
    storyteller.say("weapon moonfang like axe; add Boris, hidden, weapon moonfang", "save Boris")
    before = storyteller.say("undo", "add Igor")["seq"]
    page = visit(served.link)
    label, name = way(page)
    field(page, HIDE).check()
    press(page, label)
    expect(card(page, name)).to_be_visible()
    assert fighters(served)[name]["hidden"]
    with alice.events(params={"after": before}) as stream:
        _, entry = next(stream)
    assert entry["text"] is None
    for event in entry["events"]:
        told = {key for key, value in event.items() if value is not None}
        assert told <= {"type", "who", "kind", "late"}, event
    assert alice.state()["fighters"][name]["traits"] is None
    assert "moonfang" not in alice.get("/page/lists").text


def test_an_unseen_villain_from_a_sheet_leaves_no_trace(served, visit):
    alice, page = served.invite("alice"), visit(served.link)
    label, name = from_sheet(page)
    field(page, UNSEEN).check()
    expect(field(page, HIDE)).to_be_checked()
    press(page, label)
    expect(card(page, name)).to_be_visible()
    assert alice.get("/page/log?before=9").json() == []
    assert name not in json.dumps(alice.state())
    assert alice.get("/page/figures", params={"fighter": name}).status_code == 400


def test_hide_warns_that_the_sheet_was_seen(served, visit):
    served.client().say("add Boris")
    page = visit(served.link)
    open_tab(page, "Boris", "Rulings")
    expect(page.get_by_text("their log keeps what it showed")).to_be_visible()
    press(page, "Hide the sheet")
    expect(page.locator("#log")).to_contain_text("What they have seen stays in their log")


def test_foes_and_friends_start_on_their_own_sides(served, visit):
    storyteller, page = served.client(), visit(served.link)

    def sides():
        found = []
        open_way(page, "Stock")
        found.append(field(page, "Side").input_value())
        page.locator("dialog .tabs").get_by_text("By hand").click()
        found.append(field(page, "Side").input_value())
        field(page, HIDE).check()
        found.append(field(page, "Side").input_value())
        press(page, "Close")
        return found

    storyteller.say("add Mara, side coterie; npc soldier, side players")
    expect(card(page, "Mara")).to_be_visible()
    assert sides() == ["foes", "players", "foes"]
    served.invite("alice")
    storyteller.say("assign Mara alice; npc thug, side gang; npc thug, side coterie")
    expect(card(page, "Thug 2")).to_be_visible()
    assert sides() == ["gang", "coterie", "gang"]


@WIDTHS
def test_a_sheets_own_side_stands_and_the_preview_follows_a_change(served, visit, viewport):
    served.client().say("add Mara, side coterie")
    page = visit(served.link, viewport)
    check_sheet(page, f"{VILLAIN}\nSide: Sabbat")
    expect(field(page, "Side")).to_have_value("Sabbat")
    field(page, "Side").fill("anarchs")
    expect(page.locator(".reading")).to_contain_text("Side: anarchs")
    expect(page.locator(".reading")).not_to_contain_text("Sabbat")
    field(page, "Side").fill("")
    expect(page.locator(".reading")).to_contain_text("Side: Sabbat")
    press(page, "Add Boris")
    expect(card(page, "Boris")).to_be_attached()
    assert fighters(served)["Boris"]["side"] == "Sabbat"


def test_characters_of_different_sides_in_one_file_keep_them(served, visit):
    page = visit(served.link)
    check_sheet(page, "Name,Strength,Dexterity,Stamina,Side\nAda,3,3,3,red\nBen,2,2,3,blue")
    press(page, "Add all 2")
    expect(card(page, "Ben")).to_be_visible()
    assert [each["side"] for each in fighters(served).values()] == ["red", "blue"]


def test_a_corrected_file_can_be_chosen_again(served, visit, tmp_path):
    page, file = visit(served.link), tmp_path / "boris.txt"
    open_way(page, "From a sheet")
    file.write_text("Name: Boris")
    field(page, "Or upload one").set_input_files(file)
    expect(page.locator("dialog .trouble")).to_contain_text("no rating was found")
    # A browser tells of the same file again only if the field has been emptied.
    expect(field(page, "Or upload one")).to_have_value("")
    file.write_text(VILLAIN)
    field(page, "Or upload one").set_input_files(file)
    expect(page.locator(".reading")).to_contain_text("Strength 4")
    file.write_text("Name: Nobody")
    press(page, "Add Boris")
    expect(card(page, "Boris")).to_be_visible()


def test_escape_does_not_discard_a_half_made_fighter(served, visit):
    page = visit(served.link)
    label, name = by_hand(page)
    page.keyboard.press("Escape")
    expect(page.get_by_text("is not saved yet")).to_be_visible()
    press(page, label)
    expect(page.locator("dialog")).to_be_hidden()
    assert fighters(served)[name]["traits"]["strength"] == 4
