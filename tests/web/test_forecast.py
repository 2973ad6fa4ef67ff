import re

from playwright.sync_api import expect

from tests.web.browsing import WIDTHS, field, press

CAST = (
    "add Mara, side coterie, willpower 7, lure of flames 3, presence 1, weapon knife",
    "npc thug 2, side &amp gang",
)


@WIDTHS
def test_a_forecast_is_refined_explained_varied_and_sampled(served, visit, viewport):
    served.client().say(*CAST)
    page = visit(served.link, viewport)
    press(page, "Forecast")
    dialog = page.locator("dialog")
    expect(dialog.locator(".wins")).to_contain_text(re.compile(r"coterie.*%.*&amp gang"))
    expect(dialog).to_contain_text("Refining")
    expect(dialog.get_by_role("region", name="Who falls")).to_contain_text(
        re.compile(r"SideFalls.*Maracoterie.*%")
    )
    expect(dialog.get_by_role("region", name="What decides it")).to_contain_text("lure of flames 3")
    expect(dialog).to_contain_text("rules on what they do: awe (Mara)")

    press(page, "How many?")
    field(page, "Up to").fill("3")
    press(page, "Try each count")
    expect(dialog.get_by_role("region", name="Each count").get_by_role("rowheader")).to_have_text(
        [f"{count} \u00d7 Thug" for count in (1, 2, 3)]
    )
    field(page, "Up to").fill("500")
    press(page, "Try each count")
    expect(dialog).to_contain_text("The table has room for 199 of them.")

    press(page, "Sample")
    press(page, "Play a sample fight")
    expect(dialog.locator(".sample")).to_contain_text(re.compile("Turn 1.*This fight"))
