from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.needs import need
from tests.web.browsing import DESKTOP, FLAGS
from tests.web.serving import PATIENCE, Served


@pytest.fixture
def served(tmp_path):
    with Served(tmp_path / "tables.db") as server:
        yield server


# For one module only: Playwright keeps an event loop running in this thread.
@pytest.fixture(scope="module")
def chromium():
    program = need("chromium")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def visit(chromium):
    """Open a link in a browser context of its own. A script error fails the test."""
    faults = []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with ExitStack() as contexts:

        def open_link(link, viewport=DESKTOP):
            page = contexts.enter_context(chromium.new_context(viewport=viewport)).new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", note_blocked)
            page.goto(link)
            return page

        yield open_link
    assert not faults
