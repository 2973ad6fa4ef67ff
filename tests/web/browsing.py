"""Playing by clicks."""

import pytest
from playwright.sync_api import expect

# Chromium otherwise calls home at every start.
FLAGS = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
)
DESKTOP, PHONE = {"width": 1360, "height": 820}, {"width": 380, "height": 760}
WIDTHS = pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def move(page, label):
    """A move's button, once the buttons fit what has been chosen."""
    return page.locator(f'#moves .moves[aria-busy="false"] button[data-key="{label}"]')


def show(page, pane):
    """On a phone, open "Fighters", "Map" or "Log". A desktop shows them all."""
    expect(page.locator("main[data-pane]")).to_be_visible()
    if page.viewport_size["width"] < 700:
        button = page.locator("#panes").get_by_role("button", name=pane)
        if button.get_attribute("aria-expanded") == "false":
            button.click()


def type_line(page, line):
    show(page, "Log")
    box = page.get_by_label("Command")
    box.fill(line)
    box.press("Enter")
    expect(box).to_have_value("")


def card(page, name):
    return page.locator(".fighter").filter(has=page.locator(".name").get_by_text(name, exact=True))


def logged(page):
    """The numbers of the entries that the page shows."""
    return page.eval_on_selector_all("[data-seq]", "all => all.map(e => +e.dataset.seq)")


def field(page, label):
    """The control under a label that is in view."""
    labelled = page.locator("label:visible").filter(has=page.get_by_text(label, exact=True))
    return labelled.locator("input, select, textarea")


def open_tab(page, fighter, tab):
    show(page, "Fighters")
    press(page, f"{fighter}'s sheet")
    page.locator("dialog .tabs").get_by_text(tab, exact=True).click()


def sent(page, line):
    """Wait until the log's latest entry is of that line."""
    expect(page.locator("#log .echo").last).to_have_attribute("title", line)
