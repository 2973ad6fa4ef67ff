"""What fighters do unasked: habits, absence, and the Storyteller's standing orders."""

from dataclasses import replace

from nightfight.rules.dice.context import Context
from nightfight.rules.effects.giving import effect_view, end
from nightfight.rules.model import events
from nightfight.rules.model.commands import (
    Attack,
    Declare,
    Defend,
    Habit,
    Move,
    Order,
    OtherMove,
    Pause,
    Use,
)
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.refusal import OutOfReach, Refusal
from nightfight.rules.model.state import State
from nightfight.rules.moves.making import (
    check_now,
    check_possible,
    closing_move,
    declare,
    is_action,
    is_possible,
    make,
)
from nightfight.rules.moves.speaking import spoken
from nightfight.rules.turns.actions import has_go, use_action
from nightfight.rules.turns.choosing import filled_in, lacks_target


def set_habit(ctx: Context, habit: Habit) -> None:
    fighter = ctx.state.fighters[habit.who]
    if habit.defend is not None:
        fighter.defend = habit.defend
        if isinstance(habit.defend, int):
            ctx.note(fighter, "defend-dice", amount=habit.defend)
        else:
            ctx.note(fighter, f"defend-{habit.defend}")
    if habit.away is not None:
        fighter.away = habit.away
        ctx.note(fighter, "away" if habit.away else "back")
    if habit.celerity is not None:
        if habit.celerity and not fighter.dots("celerity"):
            raise Refusal(f"{fighter.name} has no Celerity.")
        fighter.always_celerity = habit.celerity
        ctx.note(fighter, "celerity-always" if habit.celerity else "celerity-off")


def give_order(ctx: Context, order: Order) -> None:
    state, move = ctx.state, order.move
    if move and not is_action(state, move):
        raise Refusal("An order is an action.", to_type=", as in: order gang attack Mara.")
    fighters = [state.fighters[id_] for id_ in order.fighters]
    for fighter in fighters:
        if lacks_target(move) and not fighter.side:
            raise Refusal(
                f"{fighter.name} has no side, so cannot tell friend from foe. Name a target, or "
                "give it one.",
                to_type=f": set {fighter.name} side NAME.",
            )
        if isinstance(move, Attack):
            fighter.scene.order = replace(move, who=fighter.id, ordered=True)
        else:
            fighter.scene.order = move and replace(move, who=fighter.id)
    action = spoken(state, move) if move else None
    ctx.tell(events.Ordered(type="order", fighters=[f.name for f in fighters], action=action))


def set_pause(ctx: Context, command: Pause) -> None:
    state = ctx.state
    if command.on is None and not state.fight.paused:
        raise Refusal(
            "Nothing is waiting for you.", to_type="To make orders wait for rulings: pause on."
        )
    state.fight.paused = False
    if command.on is None:
        ctx.note(None, "going-on")
    else:
        state.pause = command.on
        ctx.note(None, "pause-on" if command.on else "pause-off")


def order_obstacle(state: State, fighter: Fighter) -> Refusal | None:
    """Why a fighter's standing order cannot be followed now."""
    order: Move | None = fighter.scene.order
    if order is None:
        return None
    try:
        order = filled_in(state, order)
        if state.fight.phase == "declaring":
            check_possible(state, order)
        else:
            check_now(state, order)
    # Copies are returned, as a caught refusal keeps every frame alive through its traceback.
    except OutOfReach as refusal:
        if not closing_move(state, order):
            return Refusal(*refusal.args)
    except Refusal as refusal:
        return Refusal(*refusal.args)
    # Finishing off the fallen is the Storyteller's choice, never an order's.
    for target in order.targets if isinstance(order, Attack | Use) else ():
        if not (fallen := state.fighters[target]).able:
            return Refusal(f"{fallen.name} is {fallen.condition_in_words}.")
    return None


def play_unasked(ctx: Context, fighter: Fighter) -> bool:
    """Make the move of a fighter who is due, if nobody need be asked for it."""
    state = ctx.state
    if "is obedient" in fighter.changes.flags:
        _obey(ctx, fighter)
        return True
    declared = fighter.turn.declared
    if declared and declared == OtherMove(fighter.id, "pass", item="auto"):
        make(ctx, declared)
        return True
    move: Move | None = fighter.scene.order
    if move and state.fight.paused:
        return False
    if move is None or order_obstacle(state, fighter):
        if not fighter.away:
            return False
        move = _absent_move(state, fighter)
    else:
        move = filled_in(state, move)
        if fighter.scene.at and (closing := closing_move(state, move)):
            _close_in(ctx, fighter, closing, move)
            return True
    if state.fight.phase == "declaring":
        declare(ctx, Declare(fighter.id, move))
    else:
        make(ctx, move)
    return True


def _obey(ctx: Context, fighter: Fighter) -> None:
    state = ctx.state
    if state.fight.phase == "declaring":
        del state.fight.queue[0]
        return
    effect = next(e for change, e in fighter.changes.of("is") if change.word == "obedient")
    source = effect_view(state, fighter, effect)["source"]
    use_action(state, fighter)
    ctx.tell(
        events.Obeys(type="obeys", who=fighter.name, source=source, description=effect.description)
    )
    end(ctx, fighter, effect._replace(announced=False))


def _close_in(ctx: Context, fighter: Fighter, closing: OtherMove, order: Move) -> None:
    state = ctx.state
    if state.fight.phase == "declaring":
        # What it can do depends on where everyone stands by its go.
        del state.fight.queue[0]
        return
    fighter.turn.declared = None
    make(ctx, closing)
    if has_go(fighter) and not is_possible(state, order):
        make(ctx, OtherMove(fighter.id, "pass"))


def _absent_move(state: State, fighter: Fighter) -> Move:
    # A defence that is not declared takes an abort, which could fail.
    dodge = Defend(fighter.id, "dodge")
    declares_dodge = state.fight.phase == "declaring" and fighter.defend != "never"
    return dodge if declares_dodge and is_possible(state, dodge) else OtherMove(fighter.id, "pass")
