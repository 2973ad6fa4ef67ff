"""Turning whatever is on a table into the starting point of every fight."""

import random
from dataclasses import dataclass, replace

from nightfight.rules import (
    Attack,
    ChangeRules,
    Context,
    End,
    Fight,
    Fighter,
    Intervene,
    Refusal,
    Ruleset,
    State,
    Turn,
    arm,
    carried,
    dice_from,
    play,
)


@dataclass(frozen=True, slots=True)
class Encounter:
    """A table between turns, holding only those who fight."""

    state: State
    sides: tuple[str, ...]
    # Whom each fighter with a standing order to attack goes for first.
    marks: dict[int, int]
    left_out: tuple[str, ...]
    # Fighters' gear that these rules do not have, as (name, item).
    lacking: tuple[tuple[str, str], ...]
    # The ids of the player characters, where their losses are to be counted.
    players: frozenset[int] = frozenset()


def encounter(table: State, rules: Ruleset | None = None) -> Encounter:
    """The encounter on a table, under its own rules or others. The table is left as it is."""
    state = table.copy()
    sides = _sides(state)
    marks = {
        fighter.id: order.targets[0]
        for fighter in state.fighters.values()
        if isinstance(order := fighter.scene.order, Attack) and order.targets
    }
    # The tactics stand in for everyone, and every die is rolled.
    state.auto_inits, state.pause, state.miscount = False, False, None
    for fighter in state.fighters.values():
        fighter.away, fighter.scene.order, fighter.entered, fighter.rulings = False, None, (), {}
    for fighter in state.fighters.values():
        fighter.set_effects(tuple(effect for effect in fighter.effects if not effect.pending))
    ctx = Context(state, dice_from(random.Random(0)))
    if state.fight.in_turn:
        play(ctx, End("turn"))
    turn, state.fight = state.fight.turn, Fight()
    left_out = [f for f in state.fighters.values() if f.gone or f.side not in sides]
    for fighter in left_out:
        # The summoned leave with their maker.
        if fighter.id in state.fighters:
            play(ctx, Intervene(fighter.id, "remove"))
    if rules:
        _change_rules(ctx, rules)
    if state.rules.settings.beast == "hint":
        # No Storyteller is there to take the hint.
        state.rules = replace(state.rules, settings=replace(state.rules.settings, beast="auto"))
    state.fight = Fight("between", turn, order=list(state.fighters))
    for fighter in state.fighters.values():
        fighter.turn = Turn()
    lacking = [(e["who"], e["item"]) for e in ctx.events if e["type"] == "no-counterpart"]
    return Encounter(state, sides, marks, tuple(f.name for f in left_out), tuple(lacking))


def _sides(state: State) -> tuple[str, ...]:
    sides = tuple(dict.fromkeys(f.side for f in state.fighters.values() if f.side and f.able))
    if len(sides) < 2:
        found = f"only {sides[0]} has" if sides else "no side has"
        raise Refusal(
            f"A forecast needs at least two sides, and {found} anyone who can fight. Put each "
            "fighter on one.",
            to_type=", as in: set Mara side coterie.",
        )
    return sides


def _change_rules(ctx: Context, rules: Ruleset) -> None:
    state = ctx.state
    loaded = [(f, gun) for f in state.fighters.values() for gun in _full_guns(state, f)]
    play(ctx, ChangeRules(rules))
    # Clips differ between rulesets, and a full gun should be full under both.
    for fighter, gun in loaded:
        if gun in state.weapons:
            arm(state, fighter, gun)


def _full_guns(state: State, fighter: Fighter) -> list[str]:
    weapons = carried(state, fighter)
    return [name for name in weapons if fighter.ammo.get(name) == weapons[name].capacity]
