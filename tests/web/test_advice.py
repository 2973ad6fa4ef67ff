"""Someone who points is never advised to type a command."""

from playwright.sync_api import expect

from tests.web.browsing import field, press


def test_a_refusal_advises_a_command_only_if_the_line_was_typed(served, visit):
    served.client().say("add Mara")
    page = visit(served.link)
    press(page, "Mara's sheet")
    field(page, "Blood").fill("40")
    with page.expect_request("**/page/say*") as pointed:
        press(page, "Save the sheet")
    expect(page.locator("dialog .trouble")).to_contain_text("blood")
    expect(page.locator("dialog .trouble")).not_to_contain_text("max blood 40")
    page.reload()
    page.get_by_label("Command").fill(pointed.value.post_data_json["line"])
    press(page, "Send")
    expect(page.locator("#trouble")).to_contain_text("max blood 40")


def test_the_log_leaves_out_what_a_chat_is_told_to_type(served, visit):
    served.client().say("add Mara; add Hugo; inits Mara 2, Hugo 1", "add Ines", "out Hugo")
    log = visit(served.link).locator("#log")
    expect(log).to_contain_text("They act from the next turn.")
    expect(log).to_contain_text("Hugo is out.")
    expect(log).not_to_contain_text("join")


def test_an_order_that_cannot_be_followed_gives_its_reason_alone(served, visit):
    served.client().say("add Mara; add Hugo; order Mara bite Hugo", "inits Mara 2, Hugo 1")
    expect(visit(served.link).locator("#before .advice")).to_have_text(
        "Now: the order cannot be followed. To bite, Mara must be holding Hugo."
    )
