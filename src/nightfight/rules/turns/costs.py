"""Paying in blood, Willpower and Rage."""

from typing import Literal

from nightfight.rules.dice.context import Context
from nightfight.rules.effects.beast import provoke
from nightfight.rules.model import events
from nightfight.rules.model.body import tags_of
from nightfight.rules.model.commands import Use
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.limits import blood_a_turn
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.state import State


def check_blood(state: State, fighter: Fighter, cost: int, *, rated: bool = True) -> None:
    """Refuse a cost beyond the pool or, if it is `rated`, beyond the limit for a turn."""
    if cost > fighter.blood:
        if fighter.body.kind.blood == "none":
            raise Refusal(f"{fighter.name} is {fighter.kind}, and has no blood to spend.")
        raise Refusal(f"That takes {cost} blood, and {fighter.name} has {fighter.blood}.")
    if cost and rated and cost > blood_left_this_turn(state, fighter):
        rate, total = blood_a_turn(state.rules, fighter), fighter.turn.blood + cost
        raise Refusal(
            f"{fighter.name} can spend {rate} blood a turn, and that would make {total}."
            " Wait for the next turn."
        )


def blood_left_this_turn(state: State, fighter: Fighter) -> int:
    """Between fights there is no rate."""
    if not state.fighting:
        return fighter.blood
    return max(blood_a_turn(state.rules, fighter) - fighter.turn.blood, 0)


def spend(ctx: Context, fighter: Fighter, cost: int, on: str, *, rated: bool = True) -> None:
    ctx.count_blood(fighter, cost)
    if rated and ctx.state.fighting:
        fighter.turn.blood += cost
    if ctx.watched:
        left = fighter.blood - cost
        ctx.tell(events.BloodSpent(type="blood", who=fighter.name, spent=cost, on=on, blood=left))
    take_blood(ctx, fighter, cost)


def take_blood(ctx: Context, fighter: Fighter, points: int) -> None:
    fighter.blood -= points
    if points and not fighter.blood:
        provoke(ctx, fighter, "hunger")


def check_points(fighter: Fighter, pool: Literal["willpower", "rage"], cost: int) -> None:
    if cost > (left := getattr(fighter, pool)):
        raise Refusal(f"That takes {cost} {pool.title()}, and {fighter.name} has {left}.")


def lose(
    ctx: Context,
    fighter: Fighter,
    pool: Literal["blood", "willpower", "rage"],
    points: int,
    on: str | None = None,
) -> None:
    """Spend points `on` something, outside any limit a turn; or else lose as many as there are."""
    points = min(points, held := getattr(fighter, pool))
    left = held - points
    ctx.tell(events.Lost(type="lost", who=fighter.name, pool=pool, amount=points, left=left, on=on))
    if pool == "blood":
        take_blood(ctx, fighter, points)
    else:
        setattr(fighter, pool, left)


def power_cost(state: State, use: Use) -> tuple[int, int]:
    """The blood and the Willpower that a use of a power takes."""
    power = state.rules.powers[use.power]
    targets = (state.fighters[id_] for id_ in use.targets if id_ in state.fighters)
    charged = not power.willpower_on or any(power.willpower_on in tags_of(t) for t in targets)
    return power.blood if use.blood is None else use.blood, power.willpower if charged else 0


def check_power_cost(state: State, use: Use) -> None:
    user, (blood, willpower) = state.fighters[use.who], power_cost(state, use)
    check_blood(state, user, blood, rated=not blood_a_turn(state.rules, user))
    check_points(user, "willpower", willpower + 1 if use.effort.willpower else willpower)


def pay_for_power(ctx: Context, use: Use) -> int:
    """Pay as much as this turn allows. Returns the blood that is still owed."""
    user, (blood, willpower) = ctx.state.fighters[use.who], power_cost(ctx.state, use)
    if willpower:
        lose(ctx, user, "willpower", willpower, use.power)
    if paid := min(blood, blood_left_this_turn(ctx.state, user)):
        spend(ctx, user, paid, use.power)
    return blood - paid
