"""The turn: its start, its passes, yielding, latecomers, and its end."""

from contextlib import suppress

from nightfight.rules.combat.attack import withdraw
from nightfight.rules.dice.context import Context
from nightfight.rules.effects.limits import ALWAYS
from nightfight.rules.model import events
from nightfight.rules.model.commands import OtherMove
from nightfight.rules.model.fighter import EXTRA, WHOLE, Action, Fighter, Turn
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.state import State
from nightfight.rules.moves.blood import celerity
from nightfight.rules.moves.registry import move_rule
from nightfight.rules.turns import initiative
from nightfight.rules.turns.actions import has_go, require_able, use_action

# However many effects grant them, so that no ruleset can make a turn endless.
_MOST_EXTRA = 5


def start(ctx: Context) -> None:
    """Begin the turn for which everyone has rolled. Nobody has actions until they are granted."""
    state, fight = ctx.state, ctx.state.fight
    fight.turn += 1
    for fighter in state.fighters.values():
        fighter.turn = Turn()
    order = initiative.rank(ctx, (f for f in state.fighters.values() if f.able))
    fight.order = [fighter.id for fighter in order]
    fight.initiative = {id_: fight.initiative[id_] for id_ in fight.order}
    fight.anyone_went = False
    declaring = state.rules.settings.declare == "reverse"
    fight.phase = "declaring" if declaring else "acting"
    fight.queue = fight.order[::-1] if declaring else fight.order.copy()
    if not ctx.watched:
        return
    ctx.tell(
        events.TurnStarts(
            type="turn",
            turn=fight.turn,
            order=[fighter.name for fighter in order],
            results=list(fight.initiative.values()),
        )
    )


def grant_actions(ctx: Context, fighter: Fighter) -> None:
    state, scene = ctx.state, fighter.scene
    owed, scene.celerity_owed = scene.celerity_owed, 0
    if not fighter.able:
        return
    if "is stunned" in fighter.changes.flags:
        ctx.note(fighter, "still-stunned")
    elif fighter.id in state.fight.botched and state.rules.settings.initiative_botch == "no-action":
        ctx.note(fighter, "loses-turn")
    else:
        fighter.turn.actions = (WHOLE,) + (EXTRA,) * owed
        if extra := fighter.changes.by_form.get("extra"):
            fighter.turn.actions += tuple(Action("limited", c.word) for c, _ in extra[:_MOST_EXTRA])
        if fighter.always_celerity and has_go(fighter):
            # With no blood for it, the fighter simply goes without.
            with suppress(Refusal):
                celerity(ctx, OtherMove(fighter.id, "celerity"))


def next_up(state: State) -> Fighter | None:
    """Move on to whoever must declare or go next. None means that the turn is over."""
    fight, fighters = state.fight, state.fighters
    while fight.queue and not has_go(fighters[fight.queue[0]]):
        del fight.queue[0]
    if not fight.queue:
        fight.phase = "acting"
        fight.queue = [id_ for id_ in fight.order if has_go(fighters[id_])]
        for id_ in fight.queue:
            fighters[id_].turn.yielded = False
    return fighters[fight.queue[0]] if fight.queue else None


@move_rule("pass", "go", tags=ALWAYS)
def pass_go(ctx: Context, move: OtherMove) -> None:
    fighter = ctx.state.fighters[move.who]
    use_action(ctx.state, fighter, shared=True, aim=True)
    ctx.note(fighter, "passes")


@move_rule("yield", "go")
def yield_go(ctx: Context, move: OtherMove) -> None:
    state, fight = ctx.state, ctx.state.fight
    fighter = state.fighters[move.who]
    if fighter.turn.yielded:
        use_action(state, fighter, shared=True, aim=True)
        ctx.note(fighter, "yields-again")
        return
    fighter.turn.yielded = True
    fight.queue.append(fight.queue.pop(0))
    ctx.note(fighter, "yields")
    waiting = [state.fighters[id_] for id_ in fight.queue]
    if not fight.anyone_went and all(f.turn.yielded for f in waiting if has_go(f)):
        ctx.note(None, "all-yield")
        for other in waiting:
            other.turn.forfeit()


def check_join(state: State, move: OtherMove) -> None:
    fighter = state.fighters[move.who]
    if fighter.condition in ("out", "fled"):
        return
    require_able(fighter)
    if not state.fight.in_turn:
        raise Refusal(f"{fighter.name} will roll with everyone else.", to_type=": inits.")
    if _in_this_turn(state, fighter):
        raise Refusal(f"{fighter.name} is in this fight already, and acts when their go comes.")


def latecomers(state: State) -> list[Fighter]:
    """Those who would otherwise wait for the next turn."""
    if not state.fight.in_turn:
        return []
    return [f for f in state.fighters.values() if f.able and not _in_this_turn(state, f)]


def _in_this_turn(state: State, fighter: Fighter) -> bool:
    return fighter.id in state.fight.order or fighter.turn.healed


@move_rule("join", "any", check_join)
def join(ctx: Context, move: OtherMove) -> None:
    state, fighter = ctx.state, ctx.state.fighters[move.who]
    fighter.out = fighter.scene.fled = False
    ctx.note(fighter, "joins")
    # One who acted before leaving in this very turn has had it.
    if state.fight.in_turn and fighter.able and not fighter.turn.acted:
        enter_turn(ctx, fighter)


def enter_turn(ctx: Context, fighter: Fighter) -> None:
    state, fight = ctx.state, ctx.state.fight
    fight.order = [id_ for id_ in fight.order if id_ != fighter.id]
    fight.queue = [id_ for id_ in fight.queue if id_ != fighter.id]
    fighter.turn.split = fighter.turn.yielded = False
    initiative.roll(ctx, fighter)
    fight.order.insert(initiative.place(ctx, fighter), fighter.id)
    grant_actions(ctx, fighter)
    fight.queue.insert(_place_in_queue(state, fighter), fighter.id)


def _place_in_queue(state: State, latecomer: Fighter) -> int:
    fight = state.fight
    order = fight.order[::-1] if fight.phase == "declaring" else fight.order
    later = order[order.index(latecomer.id) + 1 :]
    for index, id_ in enumerate(fight.queue):
        if id_ in later or state.fighters[id_].turn.yielded:
            # At index 0, the latecomer's place has gone by.
            return index or len(fight.queue)
    return len(fight.queue)


def end_turn(ctx: Context) -> None:
    state, fight = ctx.state, ctx.state.fight
    withdraw(ctx)
    fight.phase, fight.queue = "between", []
    ctx.tell(events.TurnOver(type="turn-over", turn=fight.turn))
    for fighter in state.fighters.values():
        # What was spent still counts until the next turn starts.
        spent = fighter.turn
        fighter.turn = Turn(healed=spent.healed, blood=spent.blood, willpower=spent.willpower)
