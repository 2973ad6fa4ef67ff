"""Free rolls, stunts, and beating out flames."""

from nightfight.rules.combat.holds import require_unentangled
from nightfight.rules.dice.context import Context
from nightfight.rules.dice.pools import add, check_chosen, make_pool, trait_dice, unskilled
from nightfight.rules.dice.scoring import Pool
from nightfight.rules.model.commands import NO_EFFORT, FreeRoll, OtherMove
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.state import State
from nightfight.rules.model.traits import UNWOUNDED
from nightfight.rules.moves.registry import move_rule
from nightfight.rules.turns.actions import action_pool, require_whole_action, use_action
from nightfight.rules.turns.costs import check_blood, spend


def free_pool(state: State, roll: FreeRoll) -> Pool:
    rules = state.rules
    fighter = None if roll.who is None else state.fighters[roll.who]
    difficulty = {"base": _difficulty(state, roll.difficulty)}
    dice = {"dice": roll.dice}
    if roll.traits:
        if fighter is None:
            raise Refusal("Say whose traits to roll.", to_type=", as in: Mara: roll dex + brawl.")
        dice = trait_dice(rules, fighter, roll.traits)
        add(dice, "extra", roll.dice)
        difficulty |= unskilled(rules, fighter, roll.traits)
    # A roll of bare dice, or of Virtues alone, is no action.
    kinds = () if UNWOUNDED.issuperset(roll.traits) else ("action",)
    pool = make_pool(rules, fighter, "free", dice, difficulty, roll.effort, kinds=kinds)
    return check_chosen(rules, fighter, pool, "roll")


def _difficulty(state: State, asked: int | None) -> int:
    return state.rules.numbers.free_difficulty if asked is None else asked


def free_roll(ctx: Context, roll: FreeRoll) -> None:
    fighter = None if roll.who is None else ctx.state.fighters[roll.who]
    ctx.roll(fighter, free_pool(ctx.state, roll), reason=roll.reason)


def check_act(state: State, move: OtherMove) -> Pool | None:
    fighter = state.fighters[move.who]
    require_unentangled(state, fighter)
    check_blood(state, fighter, move.blood)
    if move.traits:
        difficulty = _difficulty(state, move.difficulty)
        return action_pool(
            state.rules, fighter, "act", "free", move.traits, difficulty, move.effort
        )
    if move.difficulty is not None or move.effort != NO_EFFORT:
        raise Refusal("Say what to roll.", "syntax", to_type=", as in: act dex + athletics vs 7.")
    return None


@move_rule("act", "go or peace", check_act)
def act(ctx: Context, move: OtherMove) -> None:
    fighter, pool = ctx.state.fighters[move.who], check_act(ctx.state, move)
    use_action(ctx.state, fighter, shared=pool is not None)
    ctx.note(fighter, "acts")
    if move.blood:
        spend(ctx, fighter, move.blood, "it")
    if pool:
        ctx.roll(fighter, pool)
    wait_for_ruling(ctx)


def wait_for_ruling(ctx: Context) -> None:
    """At a table that asks for it, hold standing orders until the Storyteller has spoken."""
    if ctx.state.pause and ctx.state.fighting:
        ctx.state.fight.paused = ctx.paused_now = True


def _check_douse(state: State, move: OtherMove) -> None:
    fighter = state.fighters[move.who]
    if "until douse" not in fighter.changes.flags:
        raise Refusal(f"{fighter.name} is not burning.")
    require_unentangled(state, fighter)
    require_whole_action(fighter, "douse")


@move_rule("douse", "go or peace", _check_douse)
def _douse(ctx: Context, move: OtherMove) -> None:
    fighter = ctx.state.fighters[move.who]
    use_action(ctx.state, fighter)
    ctx.note(fighter, "douses")
