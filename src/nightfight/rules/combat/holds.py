"""Holding and being held."""

from nightfight.rules.dice.context import Context
from nightfight.rules.dice.pools import check_chosen, make_pool, potence, trait_dice
from nightfight.rules.dice.scoring import Parts, Pool
from nightfight.rules.model.commands import NO_EFFORT, Effort, OtherMove
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ruleset
from nightfight.rules.model.state import State
from nightfight.rules.moves.registry import move_rule
from nightfight.rules.turns.actions import action_dice, use_action

STRUGGLE = ("strength", "brawl")


def take_hold(ctx: Context, holder: Fighter, target: Fighter) -> None:
    if target.scene.held_by == holder.id or target.gone:
        return
    if "immune holds" in target.changes.flags:
        ctx.note(holder, "no-hold", target)
        return
    # Nobody holds two, even with a house-rule gun that sprays several and holds what it hits.
    let_go(ctx, holder)
    free_from_hold(ctx, target)
    holder.scene.holding, target.scene.held_by = target.id, holder.id
    ctx.note(holder, "holds", target)


def let_go(ctx: Context, holder: Fighter, what: str = "releases") -> None:
    if holder.scene.holding is not None:
        target = ctx.state.fighters[holder.scene.holding]
        holder.scene.holding = target.scene.held_by = None
        ctx.note(holder, what, target)


def free_from_hold(ctx: Context, fighter: Fighter, what: str = "releases") -> None:
    if fighter.scene.held_by is not None:
        let_go(ctx, ctx.state.fighters[fighter.scene.held_by], what)


def leave_holds(ctx: Context, fighter: Fighter) -> None:
    let_go(ctx, fighter)
    free_from_hold(ctx, fighter)


def require_unentangled(state: State, fighter: Fighter, at_grips_with: int | None = None) -> None:
    """Refuse what a hold rules out. A holder may still grapple, bite or feed on the one held."""
    scene = fighter.scene
    if scene.held_by is not None:
        holder = state.fighters[scene.held_by]
        raise Refusal(f"{fighter.name} is held by {holder.name}, and can only break or pass.")
    if scene.holding not in (None, at_grips_with):
        held = state.fighters[scene.holding or 0]
        raise Refusal(
            f"{fighter.name} is holding {held.name}, and can only grapple, bite or feed on them, "
            "or pass.",
            to_type="To do anything else: release.",
        )


def check_release(state: State, move: OtherMove) -> None:
    fighter = state.fighters[move.who]
    if fighter.scene.holding is None:
        raise Refusal(f"{fighter.name} is holding nobody.")


@move_rule("release", "any", check_release)
def release(ctx: Context, move: OtherMove) -> None:
    let_go(ctx, ctx.state.fighters[move.who])


def check_break(state: State, move: OtherMove) -> Pool:
    fighter = state.fighters[move.who]
    if fighter.scene.held_by is None:
        raise Refusal(f"Nobody is holding {fighter.name}, so there is no hold to break.")
    dice, harder = action_dice(state.rules, fighter, STRUGGLE, "break")
    pool = _struggle(state.rules, fighter, dice, harder, move.effort)
    return check_chosen(state.rules, fighter, pool, "break free")


@move_rule("break", "go", check_break)
def break_free(ctx: Context, move: OtherMove) -> None:
    state, rules = ctx.state, ctx.state.rules
    fighter, pool = state.fighters[move.who], check_break(state, move)
    holder = state.fighters[fighter.scene.held_by or 0]
    ctx.note(fighter, "struggles", holder)
    use_action(state, fighter, shared=True)
    pull = ctx.roll(fighter, pool).successes
    grip = _struggle(rules, holder, trait_dice(rules, holder, STRUGGLE), {}, NO_EFFORT)
    if pull > ctx.roll(holder, grip).successes:
        free_from_hold(ctx, fighter, "loses-hold")
    else:
        ctx.note(holder, "keeps-hold", fighter)


def _struggle(rules: Ruleset, fighter: Fighter, dice: Parts, harder: Parts, effort: Effort) -> Pool:
    extra, automatic = potence(rules, fighter)
    difficulty = {"base": rules.numbers.break_difficulty} | harder
    return make_pool(rules, fighter, "break", dice | extra, difficulty, effort, automatic)
