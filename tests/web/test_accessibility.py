"""Every screen passes axe-core and fits its window, in Chromium."""

from functools import partial

import pytest

from tests.needs import need_axe
from tests.web.browsing import WIDTHS
from tests.web.screens import TOURS

SERIOUS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
}"""
TOO_WIDE = """() => [...document.querySelectorAll("html, main > section, dialog .content")]
  .filter((part) => part.scrollWidth > part.clientWidth)
  .map((part) => `scrolls sideways: ${part.id || part.className || part.tagName}`)"""


def faults(page, axe):
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe)
    return page.evaluate(SERIOUS) + page.evaluate(TOO_WIDE)


@WIDTHS
@pytest.mark.parametrize("tour", TOURS)
def test_no_screen_has_a_serious_fault(served, visit, viewport, tour):
    axe, screens = need_axe(), tour(served, partial(visit, viewport=viewport))
    assert [(name, fault) for name, page in screens for fault in faults(page, axe)] == []


def test_a_fault_would_be_found(served, visit):
    axe, page = need_axe(), visit(served.link)
    page.locator("#before button").first.evaluate(
        "button => { button.textContent = ''; button.style.minWidth = '200vw'; }"
    )
    assert [fault.split(":")[0] for fault in faults(page, axe)] == [
        "button-name",
        "scrolls sideways",
    ]
