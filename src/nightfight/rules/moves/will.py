"""What a point of Willpower buys outside a roll: control, numbness, and resistance."""

from nightfight.rules.dice.context import Context
from nightfight.rules.dice.pools import check_chosen, make_pool, trait_dice, wound_penalty
from nightfight.rules.dice.scoring import Pool
from nightfight.rules.effects.giving import defined, give, last_turn, require_room
from nightfight.rules.effects.limits import ALWAYS
from nightfight.rules.model.commands import OtherMove
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.state import State
from nightfight.rules.moves.registry import move_rule
from nightfight.rules.turns.actions import require_able
from nightfight.rules.turns.costs import check_points, lose

# For each verb that lasts the turn, the effect that it gives.
_FOR_THE_TURN = {"control": "in control", "steel": "steeled"}


def _check_will(state: State, fighter: Fighter, effect: str) -> None:
    require_able(fighter)
    if fighter.effect(effect):
        raise Refusal(f"{fighter.name} is {effect} already.")
    require_room(fighter, effect)
    check_points(fighter, "willpower", state.rules.numbers.will_cost)


def _check_control(state: State, move: OtherMove) -> None:
    fighter, control = state.fighters[move.who], _FOR_THE_TURN["control"]
    if not any(control in change.unless for e in fighter.effects for change in e.changes):
        raise Refusal(f"{fighter.name} is not in the grip of the Beast.")
    _check_will(state, fighter, control)


def _check_steel(state: State, move: OtherMove) -> None:
    fighter = state.fighters[move.who]
    _check_will(state, fighter, _FOR_THE_TURN["steel"])


@move_rule("control", "any", _check_control)
@move_rule(
    "steel",
    "due or peace",
    _check_steel,
    tags=ALWAYS,
    useful=lambda s, f: s.fighting and wound_penalty(f),
)
def _for_the_turn(ctx: Context, move: OtherMove) -> None:
    state, fighter = ctx.state, ctx.state.fighters[move.who]
    lose(ctx, fighter, "willpower", state.rules.numbers.will_cost, move.verb)
    effect = defined(state.rules, _FOR_THE_TURN[move.verb])
    give(ctx, fighter, effect._replace(until=last_turn(state, 0)))


def _check_resist(state: State, move: OtherMove) -> Pool:
    fighter, numbers = state.fighters[move.who], state.rules.numbers
    _check_will(state, fighter, "resisting")
    dice = trait_dice(state.rules, fighter, ("willpower",))
    pool = make_pool(state.rules, fighter, "free", dice, {"base": numbers.resist_difficulty})
    return check_chosen(state.rules, fighter, pool, "resist")


def under_sway(state: State, fighter: Fighter) -> bool:
    """Whether resisting would lift anything from the fighter, or from its way."""
    resisting = defined(state.rules, "resisting")
    felt = [e for e in fighter.effects if e.source != fighter.id]
    for other in state.fighters.values():
        if other is not fighter:
            felt += [e for _, e in other.changes.of("daunts") if e.visible and not other.absent]
    return any(resisting.has("immune", tag) for effect in felt for tag in effect.tags)


@move_rule("resist", "any", _check_resist, useful=under_sway)
def _resist(ctx: Context, move: OtherMove) -> None:
    state, fighter, pool = ctx.state, ctx.state.fighters[move.who], _check_resist(ctx.state, move)
    lose(ctx, fighter, "willpower", state.rules.numbers.will_cost, "resisting")
    if ctx.roll(fighter, pool, reason="to resist").successes:
        give(ctx, fighter, defined(state.rules, "resisting"))
    else:
        ctx.note(fighter, "resist-fails")
