"""Tours of every screen and dialog. Each yields a name and a page whenever one is on show."""

from playwright.sync_api import expect

from nightfight.language.cast import CAST, PLACES
from tests.web.browsing import card, field, move, open_tab, press, show, type_line

SHEET = "Name: Ines\nStrength 3, Dexterity 4, Stamina 2\nAuspex 1\nWeapons: axe\nHaven: a crypt"
ORDER = "inits Mara 9, Wren 7, Hugo 5, Dutch 3, Father Reyes 1"


def _tabs(name, page):
    tabs = page.locator("dialog .tabs button")
    expect(tabs.first).to_be_visible()
    for tab in tabs.all():
        tab.click()
        yield f"{name}: {tab.inner_text()}", page


def _panes(name, page):
    yield name, page
    for pane in page.locator("#panes button:visible").all_inner_texts():
        show(page, pane)
        yield f"{name}: {pane}", page
    if page.locator("#panes").is_visible():
        press(page, "Log")


def _shown(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()
    return page


def preparing(served, visit):
    page = visit(served.link)
    yield "an empty table", _shown(page, "The night is young")
    served.client().say(*CAST, "save Mara", "effect Mara blinded", "rules set burst-dice 5")
    yield "the cast", _shown(page, "No fight is on")

    press(page, "Add")
    yield from _tabs("adding", page)
    press(page, "From a sheet")
    field(page, "Paste a sheet").fill(SHEET)
    press(page, "Check the sheet")
    yield "a sheet as read", _shown(page, "Add Ines")
    press(page, "Close")
    yield "unsaved edits", _shown(page, "not saved yet")
    press(page, "Discard it and close")

    open_tab(page, "Mara", "Rulings")
    _shown(page, "Real dice")
    field(page, "Real dice").scroll_into_view_if_needed()
    yield "real dice", page
    yield from _tabs("a sheet", page)
    press(page, "Sheet")
    field(page, "Blood").fill("40")
    press(page, "Save the sheet")
    yield "a refusal in a dialog", _shown(page, "Dismiss")
    press(page, "Close")
    press(page, "Discard it and close")


def hosting(served, visit):
    served.client().say(*CAST, "rules set burst-dice 5")
    page = visit(served.link)
    press(page, "Table")
    yield from _tabs("the table", page)
    press(page, "Delete this table…")
    yield "deleting", _shown(page, "Delete it for good")
    press(page, "Rules")
    field(page, "Edition").select_option("v20")
    press(page, "See what would change")
    yield "other rules", _shown(page, "Use these rules")
    press(page, "Close")

    press(page, "Invite")
    field(page, "Name").fill("alice")
    press(page, "Make a link")
    press(page, "QR code")
    expect(page.locator(".qr")).to_be_visible()
    yield "inviting", page
    press(page, "Close")

    press(page, "Forecast")
    yield "a forecast", _shown(page, "Who wins")
    press(page, "How many?")
    press(page, "Try each count")
    yield "how many", _shown(page, "One falls")
    press(page, "Sample")
    press(page, "Play a sample fight")
    yield "a sample fight", _shown(page, "This fight")
    press(page, "Close")
    type_line(page, "help")
    yield "help", _shown(page, "Only you")
    yield "a bad link", _shown(visit(f"{served.address}/#wrong"), "The door is shut")


def playing(served, visit):
    storyteller, alice = served.client(), served.invite("alice")
    page = visit(alice.link)
    yield "a player with no fighter", _shown(page, "Add your fighter")
    press(page, "Alerts")
    yield "alerts", page
    press(page, "Close")
    storyteller.say(*CAST, *PLACES, "assign Mara alice; hide Dutch; place Wren 1 3")
    storyteller.say("set Mara blood 5; effect Hugo blinded, for 2")
    yield "a player between fights", _shown(page, "Dread gaze")
    show(page, "Fighters")
    press(page, "Mara's sheet")
    yield from _tabs("a player's sheet", page)
    press(page, "Close")
    press(page, "Hugo's sheet")
    yield "another's sheet", _shown(page, "Traits")
    press(page, "Close")

    storyteller.say(ORDER)
    expect(move(page, "Punch")).to_contain_text("to hit")
    yield from _panes("a go", page)
    for fold in page.locator("#moves summary").all():
        fold.click()
        yield f"a go: {fold.inner_text()}", page
    move(page, "Awe").click()
    yield "a power's form", _shown(page, "Use awe")
    show(page, "Map")
    page.locator("#ground").press("ArrowLeft")
    yield "a point on the map", _shown(page, "Walk there")

    storyteller.say("Mara: yield; Wren: attack Mara")
    expect(move(page, "Dodge")).to_contain_text("to be hit")
    yield "an answer", page
    move(page, "Dodge").click()
    yield "waiting", _shown(page, "Waiting for Hugo")
    storyteller.say("set Mara lethal 7")
    yield "incapacitated", _shown(page, "Heal Mara")
    yield "a spectator", _shown(visit(served.invite("sam", "spectator").link), "Waiting for Hugo")
    served.stop()
    yield "a lost connection", _shown(page, "The connection is lost")
    served.start()


def running(served, visit):
    storyteller, alice = served.client(), served.invite("alice")
    storyteller.say(*CAST, "assign Mara alice", "pause on", ORDER)
    page = visit(served.link)
    yield "waiting for a player", _shown(page, "Act for Mara")
    alice.say("cover wall", "act # cuts the lights")
    storyteller.say("add Tess mortal, lethal 7, side hunters; add Ines, side coterie")
    yield "cover asked, and a latecomer", _shown(page, "Grant Mara cover")
    storyteller.say("grant Mara", "burn Hugo 1")
    expect(move(page, "Punch")).to_contain_text("to hit")
    yield "the Beast", _shown(page, "Test Hugo")
    storyteller.say("assign Wren alice; Hugo: defend never")
    storyteller.say("dice Wren attack 9 2 2 2 2 2 2; dice Wren damage 9 9 9 9; dice Hugo soak 2")
    alice.say("Wren: attack Hugo")
    yield "wrong dice", _shown(page, "The dice do not fit")
    press(page, "Undo")
    expect(page.locator(".undone")).to_have_count(1)
    yield from _panes("an undone line", page)
    storyteller.say("out Wren; out Dutch; out Father Reyes")
    expect(card(page, "Wren")).to_contain_text("Out")
    yield "a victory", _shown(page, "The fight is won")
    storyteller.say("end fight")
    field(page, "Between fights, act for").select_option("Mara")
    storyteller.say("set Mara blood 1")
    page.locator("button.target", has_text="Tess").click()
    move(page, "Take 1 blood, and kill").click()
    yield "a feeding that kills", _shown(page, "This kills Tess")
    press(page, "Redo")
    yield "a refusal", _shown(page, "Dismiss")


def declaring(served, visit):
    storyteller = served.client()
    storyteller.say("rules v20; pause on", *CAST[:3], "place Father Reyes 300; place coterie 0")
    storyteller.say("inits Mara 3, Hugo 2, Father Reyes 1")
    page = visit(served.link)
    yield "out of range", _shown(page, "the shotgun reaches")
    storyteller.say("declare pass auto", "order Hugo pass", "declare act # cuts the lights")
    yield "a declared move", _shown(page, "Go: cuts the lights")
    move(page, "Go: cuts the lights").click()
    yield "a ruling awaited", _shown(page, "Go on")
    press(page, "Go on")
    yield "between turns", _shown(page, "Roll by itself")


TOURS = (preparing, hosting, playing, running, declaring)
