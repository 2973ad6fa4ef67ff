"""What a standing order leaves open: whom to attack, and with what."""

from dataclasses import replace
from math import inf

from nightfight.rules.combat.gear import fitting
from nightfight.rules.combat.plan import plan_attack
from nightfight.rules.model.bounds import DAMAGE_TYPES
from nightfight.rules.model.commands import Attack, Move
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.places import distance, foes_of
from nightfight.rules.model.refusal import OutOfReach, Refusal
from nightfight.rules.model.state import State


def lacks_target(order: Move | None) -> bool:
    return isinstance(order, Attack) and not (order.targets or order.at)


def filled_in(state: State, order: Move) -> Move:
    """The move that an order comes to, as things stand."""
    if not isinstance(order, Attack):
        return order
    fighter = state.fighters[order.who]
    if lacks_target(order):
        order = replace(order, targets=(_victim(state, fighter).id,))
    if order.verb != "attack" or order.weapon or fitting(state, fighter, "attack"):
        return order
    ways = _without_melee_weapon(state, fighter, order)
    return next((way for way in ways if _could_land(state, way)), ways[-1] if ways else order)


def _victim(state: State, fighter: Fighter) -> Fighter:
    foes = foes_of(state.fighters.values(), fighter)
    if not foes:
        raise Refusal(f"{fighter.name} sees no foe left to attack.")
    foes = [foe for foe in foes if foe.id == fighter.scene.holding] or foes
    gaps = [inf if (gap := distance(fighter, foe)) is None else gap for foe in foes]
    least = min(gaps)
    nearest = [foe for foe, gap in zip(foes, gaps, strict=True) if gap == least]
    # A gang spreads itself over those who are equally near.
    return nearest[fighter.id % len(nearest)]


def _without_melee_weapon(state: State, fighter: Fighter, order: Attack) -> list[Attack]:
    """Its guns, and then the maneuvers that only wound, the gravest first."""
    guns = [replace(order, verb="shoot", weapon=gun) for gun in fitting(state, fighter, "shoot")]
    blows = {verb: row for verb, row in state.rules.maneuvers.items() if row.effect == "none"}
    gravest = sorted(blows, key=lambda verb: -DAMAGE_TYPES.index(blows[verb].type))
    return [*guns, *(replace(order, verb=verb) for verb in gravest)]


def _could_land(state: State, attack: Attack) -> bool:
    try:
        plan_attack(state, attack)
    except Refusal as refusal:
        return isinstance(refusal, OutOfReach)
    return True
