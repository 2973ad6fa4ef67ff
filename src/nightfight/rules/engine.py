"""The way into the rules: play commands, then all that follows from them unasked."""

import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast, get_args

from nightfight.rules.combat import attack, gear, hazards
from nightfight.rules.dice.context import Context
from nightfight.rules.effects import each_turn
from nightfight.rules.effects.areas import update_areas
from nightfight.rules.model import commands as c
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.state import State, Waiting
from nightfight.rules.moves import spotting, stunts, will
from nightfight.rules.moves.making import declare, make
from nightfight.rules.moves.registry import INTERVENTIONS
from nightfight.rules.powers.summons import dismiss
from nightfight.rules.powers.using import take_ready
from nightfight.rules.storyteller import ambush, roster, rulings, scenes
from nightfight.rules.turns import initiative, orders, turn
from nightfight.rules.turns.miscounts import Attempts

# Nothing calls into these: they put their own verbs in the registry.
_SELF_REGISTERING = (spotting, will)

# Plays one step of what follows, and says whether play goes on.
_Stepper = Callable[..., bool]


def play(ctx: Context, *commands: c.Command, for_player: bool = False) -> None:
    """Play commands on the context's own state, which a refusal may leave half changed.

    A move `for_player` is not refused for dice that the Storyteller entered wrongly for another.
    """
    waiting = ctx.state.fight.waiting
    for command in commands:
        stalled = ctx.state.miscount
        if (
            stalled
            and stalled.move
            and isinstance(command, c.Move)
            and command.who == stalled.move.who
        ):
            ctx.state.miscount = replace(stalled, move=None)
        if for_player and isinstance(command, c.Move) and _dice_are_entered(ctx.state):
            if not Attempts().move(ctx, command):
                return
        else:
            _HANDLERS[type(command)](ctx, command)
    _follow(ctx, waiting)


def _dice_are_entered(state: State) -> bool:
    return any(map(_ENTERED, state.fighters.values()))


_ENTERED = operator.attrgetter("entered")


def _follow(ctx: Context, waiting: Waiting | None) -> None:
    stalled, step = ctx.state.miscount, cast(_Stepper, operator.call)
    if ctx.unsettled:
        _settle(ctx)
    if stalled or _dice_are_entered(ctx.state):
        ctx.state.miscount, attempts = None, Attempts(stalled.thrown if stalled else ())
        step = attempts.step
        if stalled and stalled.move and not _retry(ctx, attempts, stalled.move):
            return
    if waiting and ctx.state.fight.waiting is waiting and not step(_resume, ctx):
        return
    play_on(ctx, step)


def _retry(ctx: Context, attempts: Attempts, move: c.Move) -> bool:
    fighter = ctx.state.fighters.get(move.who)
    try:
        return fighter is None or attempts.move(ctx, move, again=True)
    except Refusal:
        ctx.state.miscount = None
        ctx.note(fighter, "move-dropped")
        return True


def _resume(ctx: Context) -> bool:
    attack.resume(ctx)
    return True


def _settle(ctx: Context) -> None:
    """End whatever rested on someone who has fallen, left or been put elsewhere."""
    while ctx.unsettled:
        ctx.unsettled = False
        dismiss(ctx)
        each_turn.end_unsustained(ctx)
        update_areas(ctx)


def play_on(ctx: Context, step: _Stepper = operator.call) -> None:
    """Go on until somebody must be asked. Only `play` allows for entered dice."""
    going, unattended = True, False
    while going:
        if ctx.unsettled:
            _settle(ctx)
        fight = ctx.state.fight
        if fight.waiting:
            return
        if fight.ready:
            going = step(take_ready, ctx)
        elif fight.phase == "rolling":
            going, unattended = step(_start_turn, ctx), True
        elif not fight.in_turn:
            return
        elif fighter := turn.next_up(ctx.state):
            going = step(orders.play_unasked, ctx, fighter)
        else:
            # A turn that asked nobody would be followed by another, without end.
            going = step(_end_turn, ctx, not unattended)


def _start_turn(ctx: Context) -> bool:
    state = ctx.state
    for fighter in state.yet_to_roll:
        if fighter.away:
            initiative.roll(ctx, fighter)
    if state.yet_to_roll:
        return False
    turn.start(ctx)
    present = list(state.fighters.values())
    each_turn.as_turn_starts(ctx)
    if state.fight.ready:
        # A form that is completed now may grant an action for this very turn.
        take_ready(ctx, attacks=False)
    for fighter in present:
        turn.grant_actions(ctx, fighter)
    return True


def _end_turn(ctx: Context, roll_next: bool) -> bool:
    turn.end_turn(ctx)
    each_turn.as_turn_ends(ctx)
    if ctx.state.fight.ready:
        take_ready(ctx, attacks=False)
    _settle(ctx)
    if roll_next and ctx.state.auto_inits and not ctx.state.decided:
        initiative.call(ctx, c.Inits())
    return True


def _end(ctx: Context, command: c.End) -> None:
    if command.what == "fight":
        scenes.end_fight(ctx)
    elif command.what == "scene":
        scenes.end_scene(ctx, command.nights)
    elif ctx.state.fight.in_turn:
        ctx.state.fight.ready = ()
        _end_turn(ctx, roll_next=True)
    else:
        raise Refusal("No turn is under way.", to_type="To start one: inits.")


def _auto_inits(ctx: Context, command: c.AutoInits) -> None:
    ctx.state.auto_inits = command.on
    ctx.note(None, "auto-on" if command.on else "auto-off")


def _intervene(ctx: Context, command: c.Intervene) -> None:
    INTERVENTIONS[command.verb](ctx, command)


_HANDLERS: dict[type, Callable[[Context, Any], object]] = {
    **dict.fromkeys(get_args(c.Move), make),
    c.Declare: declare,
    c.FreeRoll: stunts.free_roll,
    c.Inits: initiative.call,
    c.AutoInits: _auto_inits,
    c.Pause: orders.set_pause,
    c.End: _end,
    c.Habit: orders.set_habit,
    c.Order: orders.give_order,
    c.Add: roster.add,
    c.Edit: roster.edit,
    c.ChangeRules: roster.change_rules,
    c.DefineWeapon: gear.define_weapon,
    c.Hazard: hazards.hazard,
    c.Ambush: ambush.ambush,
    c.GiveEffect: rulings.give_effect,
    c.Intervene: _intervene,
    c.SetDifficulty: rulings.set_difficulty,
    c.EnterDice: rulings.enter_dice,
    c.ClearDice: rulings.clear_dice,
}
