"""The button that sets a whole gang on its foes."""

from contextlib import suppress

from nightfight.rules import Refusal, stem_of
from nightfight.web.menu import Button, Menu
from nightfight.wording.spans import names, plain


def offer_order(menu: Menu) -> None:
    """For a fighter on its go, and all of its side who are numbered like it."""
    fighter = menu.fighter
    stem, everyone = stem_of(fighter.name), menu.state.fighters.values()
    gang = [f for f in everyone if f.able and f.side == fighter.side and stem_of(f.name) == stem]
    if not (fighter.side and stem and gang[1:]) or fighter.scene.order:
        return
    # Who may give orders is a matter of roles, which the language knows.
    with suppress(Refusal):
        menu.read(line := f"order {menu.spell(*gang)} attack")
        label = f"{plain(names([each.name for each in gang]))} attack the nearest foe"
        menu.offer.buttons.append(Button("order", label, line, line))
