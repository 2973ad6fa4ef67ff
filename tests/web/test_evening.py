"""A whole evening by pointing, from an empty table to a won fight, in Chromium."""

import re

from playwright.sync_api import expect

from nightfight.language.parse import VERBS
from tests.web.browsing import WIDTHS, card, field, move, open_tab, press, sent, show

MARA = {"Strength": 5, "Dexterity": 5, "Stamina": 5, "Melee": 5, "Potence": 4, "Fortitude": 3}
BORIS = (
    "Name: Boris\nStrength 2, Dexterity 2, Stamina 1, Manipulation 5\n"
    "Brawl 1, Occult 5, Obtenebration 2"
)
ADVICE = re.compile(
    rf"((?<!Again): |“)({'|'.join(VERBS)})\b|\b([Tt]ypes?|Usage|as in:|NAME|TARGET)(?!\w)"
)
# Tells of every text and tooltip that the page ever holds, but for the lines that buttons sent.
READER = """new MutationObserver(() => {
  const all = [...document.querySelectorAll("body :is(p, h2, button, input, [title]):not(.echo)")];
  const texts = all.flatMap((each) => [each.textContent, each.title, each.placeholder ?? ""]);
  window.told ??= new Set();
  read(texts.filter((text) => !told.has(text) && told.add(text)));
}).observe(document, { subtree: true, childList: true, characterData: true })"""


def prepare(page):
    press(page, "Table")
    press(page, "Rules")
    field(page, "Rule").select_option("burst-dice")
    expect(field(page, "Its value")).to_have_value("3")
    field(page, "Its value").fill("4")
    press(page, "Change this rule")
    expect(page.locator("dialog")).to_contain_text("with 1 house rule")
    press(page, "Close")

    press(page, "Add your own fighters")
    press(page, "By hand")
    field(page, "Name").fill("Mara")
    field(page, "Weapon").select_option("saber")
    for trait, dots in MARA.items():
        field(page, trait).fill(str(dots))
    press(page, "Add fighter")
    expect(card(page, "Mara")).to_be_visible()
    open_tab(page, "Mara", "Sheet")
    field(page, "Another trait or Discipline").select_option("presence")
    field(page, "Presence").fill("2")
    field(page, "Blood").fill("40")
    press(page, "Save the sheet")
    expect(page.locator("dialog .trouble")).to_contain_text("blood")
    field(page, "Blood").fill("9")
    press(page, "Save the sheet")

    press(page, "Add")
    press(page, "Add them")
    press(page, "Add")
    press(page, "From a sheet")
    field(page, "Paste a sheet").fill(BORIS)
    press(page, "Check the sheet")
    field(page, "Hide their sheets from the players").check()
    press(page, "Add Boris")
    expect(card(page, "Boris")).to_contain_text("foes")
    press(page, "Table")
    press(page, "Set out a map")
    sent(page, 'place "players" 0; place "foes" 20')


def invite(page, name, fighter=None):
    press(page, "Invite")
    field(page, "Name").fill(name)
    if fighter:
        field(page, "Fighter").select_option(fighter)
    press(page, "Make a link")
    if not fighter:
        press(page, "Share that seat")
    expect(page.locator(".links")).to_contain_text(f"{name} · player, plays Mara")
    link = page.get_by_label(f"Link for {name}").input_value()
    press(page, "Close")
    return link


def back_up_and_restore(page):
    press(page, "Table")
    press(page, "Tables")
    with page.expect_download() as backup:
        press(page, "Download a backup")
    field(page, "Restore a backup").set_input_files(backup.value.path())
    press(page, "Go to that table")
    expect(page.locator("#where")).to_contain_text("default 2")


def use_power(page, fighter):
    if fighter == "Mara":
        page.locator("button.target", has_text="Thug 1").click()
        expect(move(page, "Dread gaze")).to_contain_text("to work")
        move(page, "Dread gaze").click()
        return
    show(page, "Map")
    page.locator("#field").click(position={"x": 60, "y": 40})
    expect(move(page, "Walk there")).to_be_visible()
    move(page, "Shroud of night").click()


def play(storyteller, player, powers):
    """Make whatever move is awaited. Those named in `powers` use one first, and leave the set."""
    shown = int(storyteller.locator("main").get_attribute("data-shown"))
    expect(player.locator("main")).to_have_attribute("data-shown", str(shown))
    page = player if player.locator("#go.mine").count() else storyteller
    fighter, go, _ = page.locator("#prompt").inner_text().partition("’s go")
    if go and fighter in powers:
        powers.remove(fighter)
        use_power(page, fighter)
    elif page.locator(".moves").count():
        ready = page.locator('.moves[aria-busy="false"]')
        ready.locator('.attack button, [data-key="Take"], [data-key="Pass"]').first.click()
    else:
        press(page, "Roll initiative")
    expect(storyteller.locator("main")).to_have_attribute("data-shown", str(shown + 1))


@WIDTHS
def test_a_storyteller_prepares_invites_runs_backs_up_and_restores(served, visit, viewport):
    texts = set()

    def enter(link):
        page = visit("about:blank", viewport)
        page.expose_function("read", lambda more: texts.update(more))
        page.add_init_script(READER)
        page.goto(link)
        return page

    def state(table):
        return served.client().get("/api/state", params={"table": table}).json()["events"][0]

    page, powers = enter(served.link), {"Mara", "Boris"}
    prepare(page)
    alice = enter(invite(page, "alice", "Mara"))
    expect(card(alice, "Boris")).to_contain_text("sheet hidden")
    while powers:
        play(page, alice, powers)
    expect(alice.locator("#log")).to_contain_text("Mara uses dread gaze")
    show(alice, "Map")
    expect(alice.locator("#terrain .cloud")).to_have_count(1)

    backed_up = state("default")
    back_up_and_restore(page)
    assert state("default 2") == backed_up
    show(page, "Map")
    expect(page.locator("#terrain .cloud")).to_have_count(1)
    alice = enter(invite(page, "alice"))
    for _ in range(80):
        if "The fight is won" in page.locator("#go").inner_text():
            break
        play(page, alice, powers)
    expect(alice.locator("#go")).to_contain_text("The fight is won by players")
    press(page, "End the fight")
    expect(alice.locator("#log")).to_contain_text("The fight is over")
    assert state("default") == backed_up

    # Typed, these two refusals would have gone on to a command.
    for refusal in ("holds at most 10 blood", "20 yards away, and the punch reaches"):
        assert any(refusal in text for text in texts)
    assert [text for text in texts if ADVICE.search(text)] == []
