"""What is open to a fighter now. Completion, buttons, hints and tactics all ask here."""

from collections.abc import Iterator
from contextlib import suppress

from nightfight.rules import moves
from nightfight.rules.attack import waiting_defences
from nightfight.rules.commands import Attack, Deed, Defend, Move
from nightfight.rules.defence import defences
from nightfight.rules.fighter import WHOLE, Fighter
from nightfight.rules.gear import carried
from nightfight.rules.plan import Plan, plan_attack
from nightfight.rules.refusal import Refusal
from nightfight.rules.state import State
from nightfight.rules.traits import PHYSICAL

_ALONE = (
    *("celerity", "potence", "go", "again", "stand", "break", "release", "claws", "heal"),
    *("act", "walk", "jog", "run", "flee", "yield", "pass", "rest", "join", "cancel"),
)


def is_open(state: State, move: Move) -> bool:
    """Whether a move can be made now or, while its maker is declaring, be declared."""
    try:
        if state.fight.phase == "declaring" and moves.is_action(move):
            moves.check_possible(state, move)
            return state.fight.queue[0] == move.who
        moves.check(state, move)
    except Refusal:
        return False
    return True


def attacks_on(state: State, fighter: Fighter, target: Fighter) -> list[Plan]:
    """Every distinct attack that the fighter could make on a target, whoever's go it is."""
    plans = []
    for attack in _attacks(state, fighter, target, variants=True):
        with suppress(Refusal):
            plans.append(plan_attack(state, attack))
    return plans


def _attacks(
    state: State, fighter: Fighter, target: Fighter, *, variants: bool
) -> Iterator[Attack]:
    who, targets = fighter.id, (target.id,)
    arms = [(verb, None, maneuver) for verb, maneuver in state.rules.maneuvers.items()]
    armed = [("shoot" if w.is_gun else "attack", n, w) for n, w in carried(state, fighter).items()]
    for verb, name, weapon in (*armed, *arms):
        yield Attack(who, verb, targets, name)
        if weapon.automatic:
            yield Attack(who, "spray", targets, name)
        if not variants:
            continue
        if weapon.effect in ("none", "stake"):
            part = "heart" if weapon.effect == "stake" else "head"
            yield Attack(who, verb, targets, name, part=part)
        if weapon.automatic:
            yield Attack(who, verb, targets, name, fire="burst")
            yield Attack(who, verb, targets, name, fire="burst", part="head")
            yield Attack(who, verb, targets, name, fire="auto")


def moves_on(state: State, fighter: Fighter, target: Fighter) -> list[Attack | Deed]:
    """The plain moves that the fighter can make on one target now."""
    deeds = [Deed(fighter.id, verb, target.id) for verb in ("aim", "feed")]
    candidates: list[Attack | Deed] = [*_attacks(state, fighter, target, variants=False), *deeds]
    return [move for move in candidates if is_open(state, move)]


def moves_alone(state: State, fighter: Fighter) -> list[Defend | Deed]:
    """The moves that the fighter can make now without choosing a target."""
    who = fighter.id
    deeds = [Deed(who, "boost", item=trait) for trait in PHYSICAL]
    deeds += [Deed(who, "reload", item=gun) for gun in fighter.ammo]
    deeds += [Deed(who, verb) for verb in _ALONE]
    candidates: list[Defend | Deed] = [
        *(Defend(who, verb) for verb in defences(state.rules)),
        *deeds,
    ]
    return [*answers(state, fighter), *(move for move in candidates if is_open(state, move))]


def answers(state: State, fighter: Fighter) -> list[Defend]:
    """The ways in which the fighter can answer the waiting attack, if it awaits them."""
    waiting = state.fight.waiting
    if not waiting or fighter.id not in waiting.unanswered:
        return []
    return [*(d.answer for d in waiting_defences(state, fighter)), Defend(fighter.id, "take")]


def can_split(state: State, fighter: Fighter) -> bool:
    turn = fighter.turn
    timely = state.rules.settings.declare != "reverse" or state.fight.phase == "declaring"
    unspent = turn.actions[:1] == (WHOLE,) and not turn.acted
    return timely and unspent and any(awaited is fighter for awaited in state.awaited)


def open_verbs(state: State, fighter: Fighter) -> list[str]:
    """The verbs that the fighter can use now, on somebody or alone."""
    verbs: list[str] = []
    if state.due is fighter or not state.fighting:
        for target in state.fighters.values():
            verbs += [move.verb for move in moves_on(state, fighter, target)]
    verbs += [move.verb for move in moves_alone(state, fighter)]
    verbs += ["split"] * can_split(state, fighter)
    verbs += ["declare"] * (state.fight.phase == "declaring" and state.due is fighter)
    return list(dict.fromkeys(verbs))
