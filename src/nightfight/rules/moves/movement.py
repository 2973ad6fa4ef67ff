"""Moving, fleeing, falling and standing."""

from typing import cast

from nightfight.rules.combat.health import mark
from nightfight.rules.combat.holds import let_go, require_unentangled
from nightfight.rules.combat.reach import can_move_freely, pace_for
from nightfight.rules.dice.context import Context
from nightfight.rules.dice.pools import check_chosen, dodge_traits, make_pool, trait_dice
from nightfight.rules.dice.scoring import Pool
from nightfight.rules.effects.areas import update_areas
from nightfight.rules.effects.giving import has_acted
from nightfight.rules.effects.limits import require_seen
from nightfight.rules.model import events
from nightfight.rules.model.commands import NO_EFFORT, Effort, OtherMove, Point
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.places import Pace, distance, free_yards, speed, step, yards_between
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ruleset
from nightfight.rules.model.state import State
from nightfight.rules.moves.registry import MOVES, move_rule
from nightfight.rules.turns.actions import (
    require_whole_action,
    require_whole_turn,
    use_action,
    use_turn,
)


def _check_mobile(state: State, fighter: Fighter, verb: str) -> None:
    require_unentangled(state, fighter)
    if fighter.scene.prone:
        raise Refusal(f"{fighter.name} is prone and cannot {verb}.", to_type=": stand first.")
    if fighter.immobilized:
        raise Refusal(f"{fighter.name} is immobilized until the Storyteller says free.")


def _heading(state: State, move: OtherMove) -> Point | None:
    """The point that a placed fighter heads for, or away from."""
    fighter, target = state.fighters[move.who], state.fighters.get(move.target or 0)
    if not fighter.scene.at:
        if target or move.to or move.amount or move.verb == "move":
            raise Refusal(
                f"{fighter.name} is not on the map, so just walk, jog or run.",
                to_type=f"Storyteller: place {fighter.name} X Y.",
            )
        return None
    if move.to:
        return move.to
    if target is None or target is fighter:
        raise Refusal(
            "Say where.",
            to_type=f", as in: {move.verb} to NAME, {move.verb} from NAME or {move.verb} to X Y.",
        )
    require_seen(fighter, target)
    if not target.scene.at:
        raise Refusal(f"{target.name} is not on the map. Head for someone who is, or a point.")
    return target.scene.at


def check_move(state: State, move: OtherMove) -> tuple[str, int]:
    """The pace, and the yards that it could cover."""
    fighter, rules = state.fighters[move.who], state.rules
    _check_mobile(state, fighter, move.verb)
    there, here = _heading(state, move), fighter.scene.at
    if move.verb == "move" and rules.settings.move_and_act == "half-run":
        if not can_move_freely(state, fighter):
            raise Refusal(f"{fighter.name}'s free move comes once a turn, before the first action.")
        return "move", free_yards(rules, fighter)
    require_whole_turn(fighter, move.verb)
    pace = cast(Pace, move.verb)
    if move.verb == "move" and here and there:
        gap = None if move.away else yards_between(here, there) - (0 if move.to else 1)
        pace = pace_for(rules, fighter, min(filter(None, (gap, move.amount)), default=gap))
    if not (yards := speed(rules, fighter, pace)) and here:
        raise Refusal(
            f"{fighter.name} is too badly hurt to {pace}. Try a slower pace.", about=fighter.name
        )
    return pace, yards


def destination(state: State, move: OtherMove) -> Point | None:
    """Where a move would leave a fighter who is on the map."""
    here, (_, yards) = state.fighters[move.who].scene.at, check_move(state, move)
    if not (here and (there := _heading(state, move))):
        return None
    most, short = min(yards, move.amount or yards), 1 if move.target else 0
    return step(here, there, most, short=short, away=move.away)


@move_rule("walk", "go", check_move, takes="target or nothing", tags="moving")
@move_rule("jog run", "go", check_move, takes="target or nothing", tags="moving running")
@move_rule("move", "go", check_move, takes="target", tags="moving")
def travel(ctx: Context, move: OtherMove) -> None:
    state = ctx.state
    fighter, target = state.fighters[move.who], state.fighters.get(move.target or 0)
    (pace, yards), here = check_move(state, move), fighter.scene.at
    to = destination(state, move) if here else None
    wasted = fighter.turn.rage and pace != "move"
    if pace == "move":
        fighter.turn.moved = True
    else:
        use_turn(state, fighter)
        fighter.turn.ran = pace != "walk"
    fighter.scene.cover = fighter.scene.cover_asked = None
    if here and to:
        fighter.scene.at, yards = to, yards_between(here, to)
    if ctx.watched:
        ctx.tell(
            events.Moved(
                type="move",
                who=fighter.name,
                yards=yards,
                pace=pace,
                to=list(to) if to else None,
                target=target.name if target else None,
                away=move.away,
                gap=distance(fighter, target) if target else None,
            )
        )
    if wasted:
        ctx.note(fighter, "rage-wasted")
    if to:
        update_areas(ctx)


def make_free_move(ctx: Context, move: OtherMove) -> None:
    travel(ctx, move)
    has_acted(ctx, ctx.state.fighters[move.who], MOVES[move.verb].tags)


def check_flee(state: State, move: OtherMove) -> Pool | None:
    """The roll that getting away takes, if the fighter is in danger."""
    fighter, rules = state.fighters[move.who], state.rules
    _check_mobile(state, fighter, "flee")
    require_whole_turn(fighter, "flee")
    attacked = fighter.scene.attacked_on
    if attacked is None or attacked < state.fight.turn - 1:
        return None
    dice = trait_dice(rules, fighter, dodge_traits(rules))
    difficulty = {"base": rules.numbers.flee_difficulty}
    pool = make_pool(rules, fighter, "flee", dice, difficulty, move.effort)
    return check_chosen(rules, fighter, pool, "flee")


@move_rule("flee", "go", check_flee)
def flee(ctx: Context, move: OtherMove) -> None:
    fighter, pool = ctx.state.fighters[move.who], check_flee(ctx.state, move)
    use_turn(ctx.state, fighter)
    fighter.scene.fled = pool is None or ctx.roll(fighter, pool).successes > 0
    ctx.note(fighter, "flees" if fighter.scene.fled else "cornered")


def check_stand(state: State, move: OtherMove) -> None:
    fighter = state.fighters[move.who]
    if not fighter.scene.prone:
        raise Refusal(f"{fighter.name} is standing already.")
    require_unentangled(state, fighter)
    require_whole_action(fighter, "stand")


@move_rule("stand", "go or peace", check_stand)
def stand(ctx: Context, move: OtherMove) -> None:
    fighter = ctx.state.fighters[move.who]
    use_action(ctx.state, fighter)
    fighter.scene.prone = False
    ctx.note(fighter, "stands")


def footing(
    rules: Ruleset, fighter: Fighter, difficulty: int | None, effort: Effort = NO_EFFORT
) -> Pool | None:
    """The roll to get straight back up from a knockdown, for a fighter who could."""
    if fighter.helpless:
        return None
    dice = trait_dice(rules, fighter, ("dexterity", "athletics"))
    base = {"base": difficulty or rules.numbers.knockdown_difficulty}
    return make_pool(rules, fighter, "knockdown", dice, base, effort)


def knock_down(
    ctx: Context, fighter: Fighter, difficulty: int | None = None, effort: Effort = NO_EFFORT
) -> None:
    if fighter.gone:
        return
    rules = ctx.state.rules
    ctx.note(fighter, "knocked-down")
    let_go(ctx, fighter)
    pool = footing(rules, fighter, difficulty, effort)
    successes, botch = ctx.roll(fighter, pool) if pool else (0, False)
    fighter.scene.prone = not successes
    if successes:
        fighter.scene.shaken = True
        ctx.note(fighter, "back-up", item=str(rules.numbers.knockdown_initiative))
        return
    ctx.note(fighter, "prone")
    if botch:
        mark(ctx, fighter, rules.numbers.knockdown_levels, "bashing")
