"""The map, in Chromium."""

import itertools
import math
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE, WIDTHS, field, move, press, sent, show

DUEL = (
    "add Gunman mortal, dex 3, firearms 3, defend never, weapon rifle, side hunters, at 0",
    "add Vampire, str 4, dex 4, sta 5, brawl 4, fortitude 3, defend never, side pack, at 60",
)


def token(page, name):
    show(page, "Map")
    return page.locator(f'[data-key="token {name}"]')


def centre(page, name):
    box = token(page, name).locator(".disc").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pixel_of(page, x, y):
    """Where a point is on the screen, going by the duellists' tokens as they start."""
    (left, level), (right, _) = centre(page, "Gunman"), centre(page, "Vampire")
    scale = (right - left) / 60
    return left + x * scale, level - y * scale


@WIDTHS
def test_a_gunman_shoots_at_a_charging_vampire(served, visit, viewport):
    storyteller, alice, bob = served.client(), served.invite("alice"), served.invite("bob")
    storyteller.say(*DUEL, "assign Gunman alice; assign Vampire bob")
    gunman, vampire = visit(alice.link, viewport), visit(bob.link, viewport)
    show(vampire, "Map")
    for yards in (60, 28):
        storyteller.say("inits Gunman 2, Vampire 1")
        odds = storyteller.say("Gunman: odds shoot Vampire")["events"][0]["undodged"]
        expect(move(gunman, "Shoot rifle")).to_be_visible()
        token(gunman, "Vampire").click()
        expect(gunman.locator("#legend")).to_contain_text(f"Vampire is {yards} yards away")
        chance = float(Fraction(odds["hit"]))
        expect(move(gunman, "Shoot rifle")).to_contain_text(f"{chance:.0%} to hit")
        move(gunman, "Shoot rifle").click()
        expect(vampire.locator("#go")).to_contain_text(
            f"Gunman is {yards} yards away, and the punch"
        )
        expect(vampire.locator("#terrain .reach")).to_have_count(2)
        move(vampire, "Charge").click()
        sent(vampire, "Vampire: charge Gunman")
    storyteller.say("inits Gunman 1, Vampire 2")
    move(vampire, "Punch").click()
    expect(gunman.locator("#log")).to_contain_text("Vampire punches Gunman")
    assert storyteller.state()["fighters"]["Vampire"]["at"] == [1, 0]
    assert gunman.evaluate("document.documentElement.scrollWidth") == viewport["width"]


@WIDTHS
def test_a_player_taps_a_point_and_goes_there(served, visit, viewport):
    alice = served.invite("alice")
    served.client().say(*DUEL, "assign Gunman alice; inits Gunman 2, Vampire 1")
    page = visit(alice.link, viewport)
    expect(move(page, "Shoot rifle")).to_be_visible()
    page.mouse.click(*pixel_of(page, 20, 10))
    expect(move(page, "Walk there")).to_contain_text("7 yards")
    move(page, "Jog there").click()
    sent(page, "Gunman: jog to 20 10")


@WIDTHS
def test_only_the_storyteller_drags_a_token(served, visit, viewport):
    alice, storyteller = served.invite("alice"), served.client()
    storyteller.say(*DUEL, "assign Gunman alice")
    for page in (visit(alice.link, viewport), visit(served.link, viewport)):
        expect(token(page, "Gunman")).to_be_visible()
        there = pixel_of(page, 25, -8)
        page.mouse.move(*centre(page, "Gunman"))
        page.mouse.down()
        page.mouse.move(*there, steps=4)
        page.mouse.up()
        expect(page.locator("#trouble")).to_be_empty()
    sent(page, "place Gunman 25 -8")
    assert storyteller.get("/api/state").json()["seq"] == len(DUEL) + 2


def test_the_map_works_by_keyboard(served, visit):
    served.client().say("add Mara, at 0; add Hugo, at 9; add Tess, at 18; add Wren")
    page = visit(served.link)
    token(page, "Mara").focus()
    for key in ("ArrowUp", "Escape", "ArrowRight", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    sent(page, "place Mara 2 -1")
    page.get_by_role("button", name="Place Wren").press("Enter")
    page.keyboard.press("Shift+ArrowUp")
    page.keyboard.press("Enter")
    sent(page, "place Wren 9 5")
    served.client().say("inits Mara 4, Hugo 3, Tess 2, Wren 1")
    expect(move(page, "Charge")).to_be_visible()
    token(page, "Tess").press("Enter")
    expect(page.locator("#legend")).to_contain_text("Tess is 16 yards away")
    page.locator("#ground").press("ArrowLeft")
    move(page, "Walk there").press("Enter")
    sent(page, "Mara: walk to 1 -1")


@WIDTHS
@pytest.mark.parametrize("crowd", [7, 40])
def test_everyone_is_in_view_and_no_token_covers_another(served, visit, viewport, crowd):
    served.client().say(f"npc thug {crowd}, at 0", "add Mara, at 1 1; add Sniper, at 900 -300")
    page = visit(served.link, viewport)
    show(page, "Map")
    expect(page.locator(".token")).to_have_count(crowd + 2)
    ground = page.locator("#field").bounding_box()
    discs = [disc.bounding_box() for disc in page.locator(".disc").all()]
    for disc, (axis, size) in itertools.product(discs, (("x", "width"), ("y", "height"))):
        assert 0 <= disc[axis] - ground[axis] <= ground[size] - disc[size]
    for one, other in itertools.combinations(discs, 2):
        assert math.dist((one["x"], one["y"]), (other["x"], other["y"])) >= one["width"]


def test_a_shroud_and_a_blast_are_aimed_at_a_point_and_drawn_to_scale(served, visit):
    storyteller = served.client()
    storyteller.say(*DUEL, "set Gunman kindred, str 5, obtenebration 2, weapon grenade")
    storyteller.say("add Tess, at 16 3; inits Gunman 3, Vampire 2, Tess 1")
    page = visit(served.link)
    expect(move(page, "Shoot rifle")).to_be_visible()
    page.mouse.click(*pixel_of(page, 20, -5))
    move(page, "Throw there grenade").click()
    sent(page, "Gunman: throw grenade at 20 -5")
    yard = pixel_of(page, 1, 0)[0] - pixel_of(page, 0, 0)[0]
    assert float(page.locator("#terrain .blast").get_attribute("r")) == pytest.approx(
        12 * yard, 0.01
    )
    storyteller.say("undo", "dice Gunman free 9 9")
    expect(move(page, "Shoot rifle")).to_be_visible()
    page.mouse.click(*pixel_of(page, 20, -5))
    expect(move(page, "Throw there grenade")).to_be_visible()
    move(page, "Shroud of night").click()
    sent(page, "Gunman: use shroud of night at 20 -5")
    assert float(page.locator("#terrain .cloud").get_attribute("r")) == pytest.approx(
        4 * yard, 0.01
    )


def test_the_sample_cast_can_start_placed(served, visit):
    page = visit(served.link, PHONE)
    press(page, "Start them on a map")
    expect(page.locator(".fighter")).to_have_count(5)
    show(page, "Map")
    expect(page.locator(".token")).to_have_count(5)
    field(page, "Between fights, act for").select_option("Mara")
    expect(page.locator("button.target", has_text="Dutch")).to_contain_text("28 yd")
