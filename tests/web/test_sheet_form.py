"""A fighter's dialog loses nothing, and changes only what it was asked to."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import WIDTHS, card, field, open_tab, press


def sheet_of(served, name="Mara"):
    return served.client().state()["fighters"][name]


def opened(served, visit, *lines, tab="Sheet", **window):
    served.client().say(*lines)
    page = visit(served.link, **window)
    open_tab(page, "Mara", tab)
    return page


def save(page):
    press(page, "Save the sheet")
    expect(page.locator("dialog")).to_be_hidden()


def switch(page, tab):
    page.locator("dialog .tabs").get_by_text(tab, exact=True).click()


@WIDTHS
def test_edits_outlast_escape_and_dropping_a_weapon(served, visit, viewport):
    page = opened(served, visit, "add Mara, weapon knife, weapon axe", viewport=viewport)
    field(page, "Strength").fill("4")
    switch(page, "Weapons")
    press(page, "Drop the knife")
    expect(page.get_by_text("is not saved yet")).to_be_visible()
    switch(page, "Weapons")
    expect(page.get_by_role("button", name="Drop the knife")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(field(page, "Strength")).to_have_value("4")
    save(page)
    mara = sheet_of(served)
    assert (mara["traits"]["strength"], mara["weapons"]) == (4, ["axe"])

    open_tab(page, "Mara", "Sheet")
    field(page, "Strength").fill("1")
    press(page, "Close")
    press(page, "Discard it and close")
    expect(page.locator("dialog")).to_be_hidden()
    assert sheet_of(served)["traits"]["strength"] == 4


def test_what_the_edition_lacks_is_kept(served, visit):
    house = b"[armor]\nplate = { rating = 5 }\n[merits]\nlucky = {}"
    served.client().post("/page/upload/say", params={"line": "rules upload"}, content=house)
    page = opened(
        served, visit, "add Mara, armor plate, merit lucky, merit calm heart", "rules v20"
    )
    expect(field(page, "Armor")).to_contain_text("plate (not in these rules)")
    field(page, "Calm heart").uncheck()
    save(page)
    mara = sheet_of(served)
    assert (mara["armor"], mara["merits"]) == ("plate", ["lucky"])


@pytest.mark.parametrize(("rating", "left"), [(8, 3), (2, 2)])
def test_a_new_rating_refills_nothing(served, visit, rating, left):
    page = opened(served, visit, "add Mara, werewolf, rage 5, rage left 3, willpower left 4")
    served.client().say("set Mara willpower -1")
    expect(field(page, "Willpower left")).to_have_value("3")
    field(page, "Willpower").fill(str(rating))
    field(page, "Rage").fill(str(rating))
    save(page)
    mara = sheet_of(served)
    assert (mara["traits"]["willpower"], mara["traits"]["rage"]) == (rating, rating)
    assert (mara["willpower"], mara["rage"]) == (left, left)


def test_a_mortal_made_kindred_has_blood(served, visit):
    page = opened(served, visit, "add Mara mortal")
    expect(field(page, "Generation")).to_have_count(0)
    field(page, "Nature").select_option("kindred")
    field(page, "Generation").fill("8")
    save(page)
    assert sheet_of(served)["blood"] == 15


def test_any_trait_can_be_added_and_an_effect_is_not_written_in(served, visit):
    page = opened(served, visit, "add Mara, str 2", "effect Mara mighty, str +3")
    expect(field(page, "Strength")).to_have_value("2")
    field(page, "Another trait or Discipline").select_option("auspex")
    field(page, "Auspex").fill("3")
    field(page, "Or one of your own").fill("Hidden lore")
    press(page, "Add the trait")
    field(page, "Hidden lore").fill("2")
    save(page)
    mara = sheet_of(served)
    assert (mara["traits"]["auspex"], mara["traits"]["hidden lore"]) == (3, 2)
    assert not mara["hidden"]


def test_a_refusal_names_a_box_of_the_form_and_no_command(served, visit):
    page = opened(served, visit, "add Mara")
    field(page, "Strength").fill("7")
    press(page, "Save the sheet")
    expect(page.locator("dialog .trouble span")).to_have_text(
        "Mara's strength is 7, and the highest trait for them is 5."
        " Lower it, or raise their max trait."
    )
    field(page, "Max trait").fill("7")
    save(page)
    assert sheet_of(served)["traits"]["strength"] == 7


def test_an_improvised_weapon_changes_nobody_elses(served, visit):
    page = opened(served, visit, "add Mara; add Hugo, weapon knife", tab="Weapons")
    field(page, "Name").fill("Knife")
    press(page, "Pick it up")
    expect(page.locator("dialog .trouble")).to_contain_text("would change every knife")
    field(page, "Name").fill("bread knife")
    press(page, "Pick it up")
    expect(page.locator("dialog")).to_be_hidden()
    assert sheet_of(served)["weapons"] == ["bread knife"]
    storyteller = served.client()
    assert "lethal" in storyteller.say("rule knife")["events"][0]["lines"][0]
    storyteller.say("weapon bread knife like club, new")
    for line in ("weapon bread knife like axe, new", "weapon sabre like club, new"):
        assert storyteller.send_line(line)["refused"]


def test_a_sheet_closes_when_its_fighter_is_removed(served, visit):
    page = opened(served, visit, "add Mara; add Mara 10")
    field(page, "Strength").fill("4")
    served.client().say('remove "Mara"')
    expect(page.locator("#trouble")).to_contain_text("Mara has been removed")
    expect(page.locator("dialog")).to_be_hidden()

    open_tab(page, "Mara 10", "Sheet")
    field(page, "Name").fill("Ines")
    save(page)
    expect(card(page, "Ines")).to_be_visible()
    expect(page.locator("#trouble")).to_be_empty()
