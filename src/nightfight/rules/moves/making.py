"""Making a move: when it may be made, whether it can be, and handing it to its rule."""

from dataclasses import replace

from nightfight.rules.combat import attack, defence
from nightfight.rules.combat.gear import weapons_for
from nightfight.rules.combat.plan import check_declarable, plan_attack
from nightfight.rules.dice.context import Context
from nightfight.rules.effects.giving import has_acted
from nightfight.rules.effects.limits import ALWAYS, DEFENCE, check_allowed
from nightfight.rules.model import events
from nightfight.rules.model.commands import (
    NO_EFFORT,
    Attack,
    Declare,
    Defend,
    Effort,
    Move,
    OtherMove,
    Split,
    Use,
)
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.refusal import OutOfReach, Refusal
from nightfight.rules.model.ruleset import find
from nightfight.rules.model.state import State
from nightfight.rules.moves.blood import heals_unbidden
from nightfight.rules.moves.registry import MOVES, When
from nightfight.rules.moves.speaking import spoken
from nightfight.rules.powers.known import power_named
from nightfight.rules.powers.plan import plan_power
from nightfight.rules.powers.using import use_power
from nightfight.rules.turns import split
from nightfight.rules.turns.actions import (
    out_of_turn,
    require_able,
    require_due,
    require_go,
    use_action,
)

# These verbs stand for a move that was given before.
STAND_INS = ("go", "again")


def is_action(state: State, move: Move) -> bool:
    """Whether a move uses up a go."""
    if isinstance(move, Attack | Defend):
        return True
    if isinstance(move, OtherMove) and (move.verb not in MOVES or move.verb == "yield"):
        return False
    return _when(state, move).startswith("go") and not _is_free_move(state, move)


def must_declare(state: State, move: Move) -> bool:
    """Whether a move would now be declared rather than made. An answer to an attack never is."""
    return state.fight.phase == "declaring" and not state.fight.waiting and is_action(state, move)


def _is_free_move(state: State, move: Move) -> bool:
    half_run = state.rules.settings.move_and_act == "half-run"
    return half_run and isinstance(move, OtherMove) and move.verb == "move"


def _when(state: State, move: Move) -> When:
    if isinstance(move, OtherMove):
        return MOVES[move.verb].when
    if isinstance(move, Use):
        return (
            "due or peace"
            if power_named(state.rules, move.power).timing == "free"
            else "go or peace"
        )
    return "due" if isinstance(move, Split) else "go"


def _meant(state: State, move: Move) -> Move:
    """The move that `again`, `go` or another name for one stands for."""
    if isinstance(move, Use) and (verb := power_named(state.rules, move.power).same_as):
        return OtherMove(move.who, verb)
    if not isinstance(move, OtherMove) or move.verb not in STAND_INS:
        return move
    fighter = state.fighters[move.who]
    if move.verb == "again":
        if not fighter.scene.last_attack:
            raise Refusal(f"{fighter.name} has made no attack in this fight to repeat.")
        return _with_effort(fighter.scene.last_attack, move.effort)
    _require_declaring(state)
    require_go(state, fighter)
    if not fighter.turn.declared:
        raise Refusal(f"{fighter.name} has no declared action left. Choose what to do.")
    return fighter.turn.declared


def _with_effort(last: Attack, effort: Effort) -> Attack:
    if effort == NO_EFFORT:
        return last
    specialty = effort.specialty or last.effort.specialty
    return replace(last, effort=replace(effort, specialty=specialty))


def _require_declaring(state: State) -> None:
    if state.rules.settings.declare != "reverse":
        raise Refusal("Under these rules nobody declares. Type the action itself on your go.")


def _answers(state: State, move: Defend) -> bool:
    waiting = state.fight.waiting
    return waiting is not None and move.who in waiting.unanswered


def check_timing(state: State, move: Move) -> None:
    fighter, when = state.fighters[move.who], _when(state, move)
    if when == "any" or (_verb(move) == "heal" and heals_unbidden(fighter)):
        return
    if "peace" in when and not state.fighting:
        require_able(fighter)
    elif "due" in when:
        require_due(state, fighter)
        if isinstance(move, Split) and state.rules.settings.declare == "reverse":
            _check_late_split(state, fighter)
    else:
        require_go(state, fighter)
        if fighter.turn.declared:
            _check_as_declared(state, fighter.turn.declared, move)
        if fighter.turn.actions[0].kind == "limited":
            _check_limited(state, fighter, move)


def _verb(move: Move) -> str | None:
    return move.verb if isinstance(move, OtherMove) else None


def _check_limited(state: State, fighter: Fighter, move: Move) -> None:
    tag = fighter.turn.actions[0].verb
    if is_action(state, move) and _tags(state, move).isdisjoint((tag, ALWAYS)):
        raise Refusal(f"{fighter.name}'s extra action is only for {tag}. Use it so, or pass.")


def _tags(state: State, move: Move) -> frozenset[str]:
    if isinstance(move, Attack):
        return plan_attack(state, move).tags
    if not isinstance(move, OtherMove):
        return DEFENCE if isinstance(move, Defend) else frozenset()
    tags = MOVES[move.verb].tags
    return tags | {"closing"} if "moving" in tags and not (move.away or move.to) else tags


def _check_late_split(state: State, fighter: Fighter) -> None:
    declared = fighter.turn.declared
    if state.fight.waiting or (declared and is_possible(state, declared)):
        raise Refusal("Under these rules a split is declared at the start of the turn.")


def _check_as_declared(state: State, declared: Attack | OtherMove | Use, move: Move) -> None:
    if move is declared or _verb(move) in ("pass", "yield") or _is_free_move(state, move):
        return
    if is_possible(state, declared) and _gist(state, move) != _gist(state, declared):
        name = state.fighters[move.who].name
        raise Refusal(
            f"{name} declared {declared.verb}, and can still do it.", to_type=": go, or pass."
        )


def _gist(state: State, move: Move) -> tuple[object, ...]:
    """What must stay the same between declaring a move and making it."""
    if isinstance(move, Attack):
        verb = find(state.rules.maneuvers, move.verb) or move.verb
        weapons = weapons_for(state, state.fighters[move.who], verb, move.weapon)
        return (weapons, move.targets, move.fire, move.part)
    if isinstance(move, Use):
        return (move.power, move.targets)
    return (move.verb, move.target) if isinstance(move, OtherMove) else ()


def check_possible(state: State, move: Move) -> None:
    """Refuse a move that could not be made even at the right moment."""
    if isinstance(move, Attack):
        if not (move.charge and closing_move(state, move)):
            plan_attack(state, move)
    elif isinstance(move, Use):
        if verb := power_named(state.rules, move.power).same_as:
            check_possible(state, OtherMove(move.who, verb))
        else:
            plan_power(state, move)
    elif isinstance(move, Split):
        split.check_split(state, move)
    elif isinstance(move, Defend):
        defence.check_set_aside(state, move)
    else:
        _check_other(state, move)


def _check_other(state: State, move: OtherMove) -> None:
    if move.target is not None and move.target not in state.fighters:
        raise Refusal("That target has left the table. Choose another.")
    if (fighter := state.fighters[move.who]).changes.limits:
        targets = () if move.target is None else (move.target,)
        check_allowed(state.rules, fighter, _tags(state, move), move.verb, targets)
    if check := MOVES[move.verb].check:
        check(state, move)


def is_possible(state: State, move: Move) -> bool:
    try:
        check_possible(state, move)
    except Refusal:
        return False
    return True


def closing_move(state: State, move: Move) -> OtherMove | None:
    """The move towards its target, if only the distance rules this one out, and there is one."""
    if not isinstance(move, Attack | Use) or not move.targets:
        return None
    try:
        plan_attack(state, move) if isinstance(move, Attack) else plan_power(state, move)
    except OutOfReach:
        closing = OtherMove(move.who, "move", move.targets[0])
        return closing if is_possible(state, closing) else None
    except Refusal:
        return None
    return None


def check_now(state: State, move: Move) -> None:
    """Refuse a move, other than an answer to an attack, just as `make` would."""
    check_possible(state, _timely(state, move))


def _timely(state: State, typed: Move) -> Move:
    """The move that is meant, if this is a moment for it."""
    move = _meant(state, typed)
    # A power can be used between fights, even one that stands for an action.
    check_timing(state, typed if isinstance(typed, Use) and not state.fighting else move)
    return move


def make(ctx: Context, move: Move) -> None:
    state = ctx.state
    if isinstance(move, Defend) and _answers(state, move):
        attack.answer(ctx, move)
        return
    move = _timely(state, move)
    fighter = state.fighters[move.who]
    if isinstance(move, Attack) and move.charge and (closing := closing_move(state, move)):
        fighter.turn.declared, move = None, closing
    if isinstance(move, Attack):
        attack.announce(ctx, move)
    elif isinstance(move, OtherMove):
        perform(ctx, move)
    elif isinstance(move, Use):
        use_power(ctx, move)
    elif isinstance(move, Split):
        split.split(ctx, move)
        fighter.turn.declared = None
        if state.fight.phase == "declaring" and not state.fight.waiting:
            del state.fight.queue[0]
    else:
        defence.set_aside(ctx, move)
        use_action(state, fighter)


def perform(ctx: Context, move: OtherMove) -> None:
    """Check and make a move for which this is known to be the moment."""
    state, fighter = ctx.state, ctx.state.fighters[move.who]
    _check_other(state, move)
    MOVES[move.verb].perform(ctx, move)
    if "until" in fighter.changes.by_form or fighter.scene.concentrating:
        has_acted(ctx, fighter, _tags(state, move))


def declare(ctx: Context, command: Declare) -> None:
    state, fight = ctx.state, ctx.state.fight
    fighter = state.fighters[command.who]
    _require_declaring(state)
    if fight.phase == "acting":
        raise Refusal("Everyone has declared for this turn.", to_type="On your go: go.")
    if fight.phase != "declaring" or fight.waiting or fight.queue[:1] != [fighter.id]:
        raise out_of_turn(state, fighter)
    move = _meant(state, command.move)
    if isinstance(move, Split) or _when(state, move).startswith("due"):
        make(ctx, move)
        return
    if not is_action(state, move):
        raise Refusal(f"Only an action is declared. Type {move.verb} by itself.")
    if isinstance(move, Attack) and not move.charge:
        check_declarable(state, move)
    else:
        check_possible(state, move)
    if isinstance(move, Defend):
        defence.set_aside(ctx, move)
        fighter.turn.actions = fighter.turn.actions[1:]
        del fight.queue[0]
    else:
        commit_declared(ctx, fighter, move)


def commit_declared(ctx: Context, fighter: Fighter, move: Attack | OtherMove | Use) -> None:
    """Record the declaration of whoever is due, of a move that is known to be possible."""
    fighter.turn.declared = move
    if ctx.watched:
        action = spoken(ctx.state, move, openly=fighter.hidden)
        ctx.tell(events.Declared(type="declared", who=fighter.name, action=action))
    del ctx.state.fight.queue[0]
