"""The house-rule editor."""

from playwright.sync_api import expect

from nightfight.rulesets.editions import edition_of, lost_house_rules, title
from nightfight.rulesets.load import bundled, load, parse, with_setting
from tests.web.browsing import WIDTHS, field, press


def open_rules(served, visit, **window):
    page = visit(served.link, **window)
    press(page, "Table")
    press(page, "Rules")
    return page


def in_force(served):
    return served.client().say("rules")["events"][0]


def upload(page, text):
    file = {"name": "friday.toml", "mimeType": "text/plain", "buffer": text.encode()}
    field(page, "Or upload house rules").set_input_files(file)


@WIDTHS
def test_one_rule_is_changed_and_taken_back(served, visit, viewport):
    served.client().say("rules v20")
    page = open_rules(served, visit, viewport=viewport)
    dialog = page.locator("dialog")
    field(page, "Rule").select_option("specialty")
    expect(field(page, "Its value")).to_have_value("double")
    field(page, "Its value").select_option("reroll")
    expect(dialog).to_contain_text("each 10 earns another die")
    press(page, "Change this rule")
    expect(dialog).to_contain_text("V20, with 1 house rule")
    field(page, "Rule").select_option("soak-difficulty")
    field(page, "Its value").fill("11")
    press(page, "Change this rule")
    expect(dialog.locator(".trouble")).to_contain_text("10")
    field(page, "Its value").fill("7")
    press(page, "Change this rule")
    expect(dialog).to_contain_text("Soak difficulty: 7 (V20: 6)")
    expect(field(page, "Edition")).to_have_value("v20")
    expect(page.locator("#where")).to_contain_text("v20 with house rules")
    changes = {"specialty": ["double", "reroll"], "soak-difficulty": [6, 7]}
    assert in_force(served)["changes"] == changes
    press(page, "Take back Specialty")
    expect(dialog).to_contain_text("V20, with 1 house rule")
    press(page, "Take back Soak difficulty")
    expect(dialog).to_contain_text("V20, with no house rules")
    assert in_force(served)["name"] == "v20"


def test_a_cell_of_a_chart_is_changed_and_taken_back(served, visit):
    page = open_rules(served, visit)
    field(page, "Rule").select_option("weapons")
    field(page, "Row").select_option("heavy pistol")
    for column, value in (("damage", "str+2"), ("knockdown", "7")):
        field(page, "Column").select_option(column)
        field(page, "Its value").fill(value)
        press(page, "Change this rule")
        expect(page.locator("dialog")).to_contain_text(f"heavy pistol › {column}: {value}")
    assert in_force(served)["changes"]["weapons.heavy pistol.knockdown"] == [None, 7]
    press(page, "Take back Weapons › heavy pistol › knockdown")
    expect(page.locator("dialog")).to_contain_text("with 1 house rule")
    press(page, "Take back Weapons › heavy pistol › damage")
    expect(page.locator("dialog")).to_contain_text("with no house rules")
    assert in_force(served)["name"] == "channel"


def test_every_value_that_the_editor_shows_can_be_sent_back(served):
    storyteller = served.client()
    rules = storyteller.get("/page/rules").json()
    shown = {pair: pair for pair in (rules["settings"] | rules["numbers"]).items()}
    for chart in rules["charts"]:
        rows = storyteller.get("/page/rules/chart", params={"name": chart}).json()["rows"]
        for row, cells in rows.items():
            for column, value in cells.items():
                # One of each form will do for a column, as a change takes some milliseconds.
                form = "".join(filter(str.isalpha, value))[:3]
                shown[column, form] = (f"{chart}.{row}.{column}", value)
    for key, value in shown.values():
        assert not with_setting(bundled("channel"), key, value).changes, key


def test_an_edition_or_a_file_first_says_what_will_be_lost(served, visit):
    served.client().say("rules v20", "rules set potence one", "rules set burst-dice 5")
    served.client().say("add Mara, armor full suit, athletics 2")
    page = open_rules(served, visit)
    outcome = page.locator("dialog .reading")
    press(page, "See what would change")
    expect(outcome).to_contain_text("will be lost:Potence: one (V20: dice)Burst dice: 5")
    press(page, "Keep the present rules")
    upload(page, "")
    expect(page.locator("dialog .trouble")).to_contain_text("empty")
    upload(page, "[settings]\npotence = 3")
    expect(page.locator("dialog .trouble")).to_contain_text("potence")
    upload(page, 'name = "Friday"\n[numbers]\nburst-dice = 5')
    expect(outcome).to_contain_text("The edition changes from V20 to Channel")
    expect(outcome).to_contain_text("No house rule will be lost")
    expect(outcome).to_contain_text("Mara now has Dodge 2")
    assert in_force(served)["extends"] == "v20"
    press(page, "Use these rules")
    expect(page.locator("dialog")).to_contain_text("“Friday”: Channel (second edition), with 1")
    expect(outcome).to_have_count(0)
    assert in_force(served)["name"] == "Friday"


def test_a_preview_is_not_acted_on_once_the_rules_have_changed(served, visit):
    page = open_rules(served, visit)
    field(page, "Edition").select_option("v20")
    press(page, "See what would change")
    expect(page.locator("dialog")).to_contain_text("No house rule will be lost")
    served.client().say("rules set potence per-dot")
    press(page, "Use these rules")
    expect(page.locator("dialog .reading")).to_contain_text("will be lost:Potence: per-dot")
    assert in_force(served)["extends"] == "channel"
    press(page, "Use these rules")
    expect(page.locator("#where")).to_contain_text("v20 rules")


def test_players_do_not_reach_the_editor(served):
    alice = served.invite("alice")
    asked = [alice.get("/page/rules"), alice.post("/page/upload/rules?edition=v20")]
    assert [each.status_code for each in asked] == [403, 403]


def test_the_edition_is_found_whatever_the_files_are_called():
    misnamed = parse('extends = "revised"\n[numbers]\nburst-dice = 5', "channel.toml")
    files = {"a.toml": b'extends = "b.toml"', "b.toml": b'extends = "v20"'}
    assert edition_of(misnamed) == "revised"
    assert edition_of(load("a.toml", files.__getitem__)) == "v20"
    assert title(misnamed) == "channel (house rules on revised)"


def test_a_changed_cell_or_row_counts_as_lost():
    before = parse('[weapons]\nknife = {dice = 1}\nsap = {dice = 1}\nbat = {like = "club"}', "a")
    after = parse('[weapons]\nknife = {dice = 1}\nsap = false\nbat = {like = "axe"}', "b")
    assert set(lost_house_rules(before, after)) == {"weapons.sap.dice", "weapons.bat"}
