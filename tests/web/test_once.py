"""Nothing happens twice, or to the wrong person."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE, WIDTHS, card, field, logged, press, sent, type_line

CAST = ("add Mara", "add Hugo", "add Tess")
SAY = re.compile(r"/page/say")


def names(served):
    return list(served.client().state()["fighters"])


def said(served):
    entries = served.client().say("log 50")["events"][0]["entries"]
    return [entry["text"] for entry in entries]


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click_again(page):
    """The second half of a double click, however long the first has taken."""
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


@WIDTHS
def test_a_double_click_undoes_one_line_and_redo_puts_it_back(served, visit, viewport):
    served.client().say(*CAST)
    page = visit(served.link, viewport)
    for seq, label in enumerate(("Undo", "Undo", "Redo"), len(CAST) + 1):
        with page.expect_response(SAY):
            press(page, label)
        expect(page.locator(f'main[data-shown="{seq}"]')).to_be_attached()
        click_again(page)
    type_line(page, "roll 1")
    assert said(served) == [*CAST, "undo", "undo", "redo", "roll 1"]
    assert names(served) == ["Mara", "Hugo"]
    for _ in range(2):
        expect(page.locator("#log .undone .echo")).to_have_text(["Storyteller add Tess"])
        page.reload()


def test_a_double_tap_counts_once_where_the_browser_does_not_count_taps(served, visit):
    served.client().say(*CAST)
    page = visit(served.link, PHONE)
    reached = page.get_by_role("button", name="Log").evaluate("""button => {
        let count = 0;
        button.addEventListener("click", () => count++);
        const taps = [1, 2].map(() => new MouseEvent("click", {bubbles: true, detail: 1}));
        for (const tap of taps) {
            button.dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch"}));
            button.dispatchEvent(tap);
        }
        return count;
    }""")
    assert reached == 1


def test_a_held_enter_key_presses_once(served, visit):
    served.client().say(*CAST)
    page = visit(served.link)
    page.get_by_role("button", name="Undo").focus()
    page.keyboard.down("Enter")
    sent(page, "undo")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    type_line(page, "roll 1")
    assert said(served) == [*CAST, "undo", "roll 1"]


@pytest.mark.parametrize(("label", "shown"), [("Revoke", "revoked"), ("Replace", "only now")])
def test_a_second_click_on_a_link_never_reaches_the_next_person(served, visit, label, shown):
    alice, bob, carol = map(served.invite, ("alice", "bob", "carol"))
    page = visit(served.link)
    press(page, "Invite")
    row = page.locator(".links li", has_text="bob")
    row.get_by_role("button", name=label).hover()
    place = middle(row.get_by_role("button", name=label))
    page.mouse.click(*place)
    expect(row).to_contain_text(shown)
    under = "([x, y]) => document.elementFromPoint(x, y).closest('li').textContent"
    assert page.evaluate(under, place).startswith("bob")
    assert [each.get("/api/state").status_code for each in (alice, bob, carol)] == [200, 401, 200]


@WIDTHS
def test_undo_after_assign_asks_before_it_takes_back_an_earlier_line(served, visit, viewport):
    served.invite("alice")
    served.client().say("add Mara", "set Mara str 5", "assign Mara alice")
    page = visit(served.link, viewport)
    press(page, "Undo")
    expect(page.locator("#trouble")).to_contain_text(
        "Undo cannot take back “assign Mara alice”. It would take back the earlier “set Mara str 5”"
    )
    assert "undo" not in said(served)
    press(page, "Undo the earlier line")
    expect(page.locator("#log")).to_contain_text("Undone: set Mara str 5")


def test_undo_asks_when_it_has_come_back_to_an_assign(served):
    storyteller = served.client()
    served.invite("alice")
    storyteller.say("add Mara", "add Hugo", "assign Mara alice", "add Tess")
    found = []
    for _ in range(3):
        found.append(tuple(storyteller.get("/page/undo").json().values()))
        storyteller.say("undo")
    assert found == [("add Tess", None), ("add Hugo", "assign Mara alice"), ("add Mara", None)]


def test_a_sheet_left_open_on_a_removed_fighter_edits_no_other(served, visit):
    storyteller = served.client()
    storyteller.say("npc thug 10")
    page = visit(served.link)
    press(page, "Thug 1's sheet")
    field(page, "Strength").fill("5")
    # The fighter goes while the line is on its way, so the page cannot know.
    page.route(SAY, lambda route: (storyteller.say("remove Thug 1"), route.continue_()))
    with page.expect_response(SAY) as answer:
        press(page, "Save the sheet")
    assert "no longer at the table" in answer.value.json()["error"]
    assert said(served) == ["npc thug 10", "remove Thug 1"]


def silence(page, *, arrives):
    """The next line gets no answer, whether or not it arrives."""

    def hold(route):
        if arrives:
            route.fetch()
        page.evaluate("window.held = true")

    page.clock.install()
    page.route(SAY, hold, times=1)


def time_out(page):
    page.wait_for_function("() => window.held")
    page.clock.fast_forward(11_000)


@WIDTHS
@pytest.mark.parametrize("arrives", [True, False], ids=["answer lost", "line lost"])
def test_an_unanswered_line_is_sent_again_and_counts_once(served, visit, viewport, arrives):
    page = visit(served.link, viewport)
    silence(page, arrives=arrives)
    press(page, "Add")
    press(page, "Add them")
    time_out(page)
    expect(page.locator("#trouble")).to_contain_text("went through, once")
    expect(page.locator("dialog")).to_be_hidden()
    type_line(page, "roll 1")
    assert len(said(served)) == 2


def test_a_resent_line_that_is_too_late_says_that_it_was_not_played(served, visit):
    storyteller = served.client()
    storyteller.say(*CAST)
    page = visit(served.link)
    silence(page, arrives=False)
    press(page, "Undo")
    page.wait_for_function("() => window.held")
    press(page, "Redo")
    expect(page.locator("#trouble")).to_contain_text("not sent, as there is no answer yet")
    storyteller.say("add Ines")
    time_out(page)
    expect(page.locator("#trouble")).to_contain_text("“undo” was not played. The fight has moved")
    expect(page.locator("#trouble")).to_contain_text("What you chose meanwhile was not sent.")
    assert said(served) == [*CAST, "add Ines"]


def test_a_line_counts_once_though_the_server_restarts_before_it_answers(served, visit):
    page = visit(served.link)
    silence(page, arrives=True)
    page.get_by_label("Command").fill("npc thug")
    press(page, "Send")
    page.wait_for_function("() => window.held")
    served.stop()
    time_out(page)
    expect(page.locator("#trouble")).to_contain_text("No answer yet to “npc thug”")
    served.start()
    expect(page.locator("#trouble")).to_contain_text("went through, once")
    assert said(served) == ["npc thug"]


def test_a_copy_that_arrives_after_the_next_line_is_not_played(served):
    storyteller = served.client()
    for number, status in ((1, 200), (2, 200), (1, 400)):
        line = {"line": f"roll {number}", "tab": "a", "number": number}
        assert storyteller.post("/page/say", json=line).status_code == status
    assert said(served) == ["roll 1", "roll 2"]


def test_only_the_start_of_a_long_answer_is_kept_for_a_copy(served):
    storyteller = served.client()
    storyteller.say("npc thug 200")
    line = {"line": "status", "tab": "a", "number": 1}
    first, copy = (storyteller.post("/page/say", json=line) for _ in range(2))
    lines, kept = first.json()["lines"], copy.json()["lines"]
    assert len(lines) > 200 > len(kept) > 10
    assert (kept, len(copy.text) < 4_200) == (lines[: len(kept)], True)


@pytest.mark.parametrize("lost", ["page/enter", "page/events", "static/say.js", "static/base.css"])
def test_a_request_that_fails_at_load_is_tried_again(served, visit, lost):
    page = visit("about:blank")
    page.route(re.compile(lost), lambda route: route.abort(), times=1)
    with page.expect_response(re.compile(lost)):
        page.goto(served.link)
    expect(page.locator("#prompt")).to_have_text("The night is young")
    expect(page.locator("#connection")).to_be_empty()


def test_every_tab_of_one_browser_plays_and_follows(served, visit):
    first = visit(served.link)
    tabs = [first, *(first.context.new_page() for _ in range(7))]
    for tab in tabs:
        tab.goto(served.link)
        expect(tab.locator("#prompt")).to_be_visible()
    type_line(tabs[0], "add Mara")
    type_line(tabs[-1], "add Hugo")
    for tab in tabs:
        expect(card(tab, "Hugo")).to_be_visible()
        expect(tab.locator("#connection")).to_be_empty()
        sent(tab, "add Hugo")
        assert logged(tab) == [1, 2]
