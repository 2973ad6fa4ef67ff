"""The way into the rules: play one command, then all that follows from it unasked."""

from collections.abc import Callable
from typing import Any

from nightfight.rules import (
    attack,
    gear,
    initiative,
    moves,
    roster,
    rulings,
    soak,
    standing,
    stunts,
    turn,
)
from nightfight.rules import commands as c
from nightfight.rules.refusal import Refusal
from nightfight.rules.scene import Scene


def play(scene: Scene, command: c.Command) -> None:
    """Play a command on the scene's own state, which a refusal may leave half changed."""
    fight = scene.state.fight
    waiting = fight.waiting
    _HANDLERS[type(command)](scene, command)
    if waiting and scene.state.fight.waiting is waiting:
        attack.resume(scene)
    _play_on(scene)


def _play_on(scene: Scene) -> None:
    """Go on until somebody must be asked."""
    state, fight = scene.state, scene.state.fight
    unattended = False
    while not fight.waiting:
        if fight.phase == "rolling":
            if not _all_rolled(scene):
                return
            turn.start(scene)
            unattended = True
        elif not fight.in_turn:
            return
        elif fighter := turn.next_up(state):
            if not standing.play_unasked(scene, fighter):
                return
        else:
            # A turn that asked nobody would be followed by another, without end.
            _end_turn(scene, roll_next=not unattended)


def _all_rolled(scene: Scene) -> bool:
    waiting = False
    for fighter in scene.state.yet_to_roll:
        if fighter.away:
            initiative.roll(scene, fighter)
        else:
            waiting = True
    return not waiting


def _end_turn(scene: Scene, *, roll_next: bool) -> None:
    turn.end_turn(scene)
    if roll_next and scene.state.auto_inits and not scene.state.decided:
        initiative.call(scene, c.Inits())


def _end(scene: Scene, command: c.End) -> None:
    if command.what == "fight":
        turn.end_fight(scene)
    elif scene.state.fight.in_turn:
        _end_turn(scene, roll_next=True)
    else:
        raise Refusal("No turn is under way. To start one: inits.")


def _auto_inits(scene: Scene, command: c.AutoInits) -> None:
    scene.state.auto_inits = command.on
    scene.note(None, "auto-on" if command.on else "auto-off")


_HANDLERS: dict[type, Callable[[Scene, Any], None]] = {
    c.Attack: moves.make,
    c.Defend: moves.make,
    c.Deed: moves.make,
    c.Split: moves.make,
    c.Declare: moves.declare,
    c.FreeRoll: stunts.free_roll,
    c.Inits: initiative.call,
    c.AutoInits: _auto_inits,
    c.End: _end,
    c.Habit: standing.set_habit,
    c.Order: standing.give_order,
    c.Add: roster.add,
    c.Edit: roster.edit,
    c.ChangeRules: roster.change_rules,
    c.DefineWeapon: gear.define_weapon,
    c.Hazard: soak.hazard,
    c.Intervene: rulings.intervene,
    c.SetDifficulty: rulings.set_difficulty,
    c.EnterDice: rulings.enter_dice,
    c.ClearDice: rulings.clear_dice,
}
