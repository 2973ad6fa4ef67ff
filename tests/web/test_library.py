"""Keeping and bringing characters, by clicks."""

from playwright.sync_api import expect

from nightfight.rules import MAX_FILE_BYTES
from tests.sheets.files import MARA, pdf
from tests.web.browsing import PHONE, card, field, press, show


def test_a_fighter_is_saved_loaded_copied_and_downloaded(served, visit):
    alice = served.invite("alice")
    alice.say("add Mara, str 4")
    page = visit(alice.link, PHONE)

    def keep():
        show(page, "Fighters")
        press(page, "Mara's sheet")
        press(page, "Keep")

    def library():
        press(page, "Add")
        press(page, "Library")

    keep()
    with page.expect_download() as sheet:
        press(page, "Download the sheet")
    assert sheet.value.path().read_text().startswith("Mara :: Kindred")
    field(page, "Save as").fill("Twin")
    press(page, "Save to library")
    expect(page.locator("#log")).to_contain_text("Saved Twin")
    keep()
    press(page, "Copy")
    expect(card(page, "Mara 2")).to_be_attached()
    library()
    field(page, "How many").fill("2")
    press(page, "Bring to the table")
    expect(card(page, "Twin 2")).to_be_attached()
    assert served.client().get("/page/library").json() == []

    library()
    with page.expect_download() as export:
        press(page, "Download the library")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Remove from library")
    expect(page.locator("dialog")).to_contain_text("Your library is empty")
    field(page, "Add a downloaded library, or any sheet, to it").set_input_files(
        export.value.path()
    )
    expect(page.locator("#log")).to_contain_text("Added to your library: Twin")


def test_a_hidden_sheet_cannot_be_downloaded(served):
    served.client().say("add Boss, hidden")
    assert served.invite("alice").get("/page/sheet?fighter=Boss").status_code == 400
    assert "Boss ::" in served.client().get("/page/sheet?fighter=Boss").text


def test_the_preview_of_a_large_pdf_puts_gear_right(served, visit):
    gear = {"misctitle": "Weapons", "misc1": "Katana", "misc2": "Whip"}
    form = pdf(MARA | gear, padding=2 * MAX_FILE_BYTES)
    page = visit(served.link)
    press(page, "Add")
    press(page, "From a sheet")
    file = {"name": "mara.pdf", "mimeType": "application/pdf", "buffer": form}
    field(page, "Or upload one").set_input_files(file)
    expect(field(page, "Katana")).to_have_value("saber")
    field(page, "Katana").select_option("axe")
    field(page, "Whip").select_option("sap")
    press(page, "Add Mara")
    expect(card(page, "Mara")).to_be_attached()
    assert served.client().state()["fighters"]["Mara"]["weapons"] == ["axe", "sap"]
