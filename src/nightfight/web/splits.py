"""The shares into which a fighter could split an action, leaving out those that could not work."""

from collections.abc import Iterator

from nightfight.rules import (
    HOLDING,
    Attack,
    OtherMove,
    Share,
    Split,
    carried,
    defences,
    is_possible,
    share_pool,
)
from nightfight.web.menu import Menu


def offer_split(menu: Menu) -> None:
    state, fighter = menu.state, menu.fighter
    numbered = state.rules.settings.split == "share"
    dice = 1 if numbered else None
    # An open share fits beside anything, but one who is held must also try to break free.
    beside = Share("act" if fighter.scene.held_by is None else "break", dice)
    shares = []
    for verb, weapon, note in _usable(menu):
        share = Share(verb, dice, weapon)
        if is_possible(state, Split(fighter.id, (share, beside))):
            words = f"{verb} with {weapon}" if weapon else verb
            pool = share_pool(state, fighter, share)[1]
            shares.append({"words": words, "pool": pool, "note": note})
    menu.offer.split = {"shares": shares, "numbered": numbered}


def _usable(menu: Menu) -> Iterator[tuple[str, str | None, str]]:
    """Each action's verb and weapon, and what it waits for."""
    state, fighter = menu.state, menu.fighter
    held = fighter.scene.held_by is not None
    # What a fighter can do once free is asked of a copy who is.
    if held:
        yield "break", None, ""
        state = state.copy()
        state.fighters[fighter.id].scene.held_by = None
    later = "once free" if held else ""

    def lands(verb: str, weapon: str | None = None) -> bool:
        foes = (other for other in state.fighters if other != fighter.id)
        return any(is_possible(state, Attack(fighter.id, verb, (foe,), weapon)) for foe in foes)

    for name, weapon in carried(state, fighter).items():
        if lands(verb := "shoot" if weapon.is_gun else "attack", name):
            yield verb, name, later
    maneuvers = state.rules.maneuvers
    landing = [verb for verb in maneuvers if lands(verb)]
    could_hold = any(maneuvers[verb].effect in HOLDING for verb in landing)
    for verb, maneuver in maneuvers.items():
        if verb in landing:
            yield verb, None, later
        elif maneuver.needs == "hold" and could_hold:
            yield verb, None, "once holding"
    for verb in defences(state.rules):
        yield verb, None, later
    if is_possible(state, OtherMove(fighter.id, "act")):
        yield "act", None, later
