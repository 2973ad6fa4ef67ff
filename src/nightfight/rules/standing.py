"""What fighters do unasked: habits, absence, and the Storyteller's standing orders."""

from dataclasses import replace

from nightfight.rules import moves
from nightfight.rules.commands import Attack, Declare, Deed, Defend, Habit, Move, Order
from nightfight.rules.fighter import Fighter
from nightfight.rules.refusal import Refusal
from nightfight.rules.scene import Scene
from nightfight.rules.state import State


def set_habit(scene: Scene, habit: Habit) -> None:
    fighter = scene.state.fighters[habit.who]
    if habit.defend is not None:
        fighter.defend = habit.defend
        if isinstance(habit.defend, int):
            scene.note(fighter, "defend-dice", amount=habit.defend)
        else:
            scene.note(fighter, f"defend-{habit.defend}")
    if habit.away is not None:
        fighter.away = habit.away
        scene.note(fighter, "away" if habit.away else "back")
    if habit.celerity is not None:
        if habit.celerity and not fighter.dots("celerity"):
            raise Refusal(f"{fighter.name} has no Celerity.")
        fighter.always_celerity = habit.celerity
        scene.note(fighter, "celerity-always" if habit.celerity else "celerity-off")


def give_order(scene: Scene, order: Order) -> None:
    state, move = scene.state, order.move
    if move and not moves.is_action(move):
        raise Refusal("An order is an action, as in: order gang attack Mara.")
    fighters = [state.fighters[id_] for id_ in order.fighters]
    for fighter in fighters:
        if isinstance(move, Attack):
            fighter.bout.order = replace(move, who=fighter.id, ordered=True)
        else:
            fighter.bout.order = move and replace(move, who=fighter.id)
    action = move and moves.spoken(state, move)
    scene.tell("order", fighters=[fighter.name for fighter in fighters], action=action)


def order_obstacle(state: State, fighter: Fighter) -> str | None:
    """Why a fighter's standing order cannot be followed now."""
    order = fighter.bout.order
    if order is None:
        return None
    try:
        if state.fight.phase == "declaring":
            moves.check_possible(state, order)
        else:
            moves.check(state, order)
    except Refusal as refusal:
        return refusal.message
    # Finishing off the fallen is the Storyteller's choice, never an order's.
    for target in order.targets if isinstance(order, Attack) else ():
        if not state.fighters[target].able:
            return f"{state.fighters[target].name} is {state.fighters[target].plight}."
    return None


def play_unasked(scene: Scene, fighter: Fighter) -> bool:
    """Make the move of a fighter who is due, if nobody need be asked for it."""
    state = scene.state
    move: Move | None = fighter.bout.order
    if move is None or order_obstacle(state, fighter):
        if not fighter.away:
            return False
        move = _absent_move(state, fighter)
    if state.fight.phase == "declaring":
        moves.declare(scene, Declare(fighter.id, move))
    else:
        moves.make(scene, move)
    return True


def _absent_move(state: State, fighter: Fighter) -> Move:
    # A defence that is not declared takes an abort, which could fail.
    dodge = Defend(fighter.id, "dodge")
    declares_dodge = state.fight.phase == "declaring" and fighter.defend != "never"
    return dodge if declares_dodge and moves.is_possible(state, dodge) else Deed(fighter.id, "pass")
