"""What is open to a fighter now. Completion, buttons, hints and tactics all ask here."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from nightfight.rules.combat.attack import waiting_defences
from nightfight.rules.combat.defence import defences
from nightfight.rules.combat.gear import carried
from nightfight.rules.combat.plan import AttackPlan, plan_attack
from nightfight.rules.dice.pools import check_willpower
from nightfight.rules.model.commands import Attack, Defend, Move, OtherMove, Use
from nightfight.rules.model.fighter import WHOLE, Fighter
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Weapon
from nightfight.rules.model.state import State
from nightfight.rules.model.traits import PHYSICAL
from nightfight.rules.moves.making import (
    STAND_INS,
    check_now,
    check_possible,
    must_declare,
)
from nightfight.rules.moves.registry import MOVES, Takes
from nightfight.rules.powers.known import powers_of
from nightfight.rules.turns.actions import out_of_turn


def check_open(state: State, move: Move) -> None:
    """Refuse a move unless it can be made now or, while its maker is declaring, be declared."""
    if must_declare(state, move):
        if state.fight.queue[:1] != [move.who]:
            raise out_of_turn(state, state.fighters[move.who])
        check_possible(state, move)
    else:
        check_now(state, move)


def is_open(state: State, move: Move) -> bool:
    try:
        check_open(state, move)
    except Refusal:
        return False
    return True


def attacks_on(
    state: State, fighter: Fighter, target: Fighter, *, variants: bool = True
) -> list[AttackPlan]:
    """Every distinct attack that the fighter could make on a target, whoever's go it is."""
    plans = []
    for attack in _attacks(state, fighter, target, variants=variants):
        with suppress(Refusal):
            plans.append(plan_attack(state, attack))
    return plans


def _attacks(
    state: State, fighter: Fighter, target: Fighter, *, variants: bool
) -> Iterator[Attack]:
    who, targets = fighter.id, (target.id,)
    arms = [(verb, None, maneuver) for verb, maneuver in state.rules.maneuvers.items()]
    armed = [(usual_verb(w), n, w) for n, w in carried(state, fighter).items()]
    for verb, name, weapon in (*armed, *arms):
        yield Attack(who, verb, targets, name)
        if weapon.automatic:
            yield Attack(who, "spray", targets, name)
        if not variants:
            continue
        if weapon.effect in ("none", "stake") and not (weapon.thrown or weapon.fixed):
            part = "heart" if weapon.effect == "stake" else "head"
            yield Attack(who, verb, targets, name, part=part)
        if weapon.automatic:
            yield Attack(who, verb, targets, name, fire="burst")
            yield Attack(who, verb, targets, name, fire="burst", part="head")
            yield Attack(who, verb, targets, name, fire="auto")


def usual_verb(weapon: Weapon) -> str:
    return "shoot" if weapon.is_gun else "throw" if weapon.thrown else "attack"


def uses_on(state: State, fighter: Fighter, target: Fighter | None) -> list[Use]:
    """The fighter's powers as they would be used on a target or, with none, on nobody."""
    takes = ("optional", "any", "allies", *(("one", "some") if target else ("none",)))
    targets = (target.id,) if target else ()
    return [
        Use(fighter.id, name, targets)
        for name, power in powers_of(state.rules, fighter).items()
        if power.targets in takes and not power.same_as
    ]


def open_uses(state: State, fighter: Fighter, target: Fighter | None) -> list[Use]:
    return [use for use in uses_on(state, fighter, target) if is_open(state, use)]


def moves_on(state: State, fighter: Fighter, target: Fighter) -> list[Attack | OtherMove]:
    """The plain moves that the fighter can make on one target now."""
    others = [
        OtherMove(fighter.id, verb, target.id)
        for verb, rule in MOVES.items()
        if rule.takes.startswith("target")
    ]
    candidates: list[Attack | OtherMove] = [
        *_attacks(state, fighter, target, variants=False),
        *others,
    ]
    return [move for move in candidates if is_open(state, move)]


def moves_alone(state: State, fighter: Fighter) -> list[Defend | OtherMove]:
    """The moves that the fighter can make now without choosing a target."""
    who = fighter.id
    others = [OtherMove(who, verb) for verb in STAND_INS]
    for verb, rule in MOVES.items():
        if not rule.useful or rule.useful(state, fighter):
            others += [OtherMove(who, verb, item=item) for item in _items(fighter, rule.takes)]
    candidates: list[Defend | OtherMove] = [
        *(Defend(who, verb) for verb in defences(state.rules)),
        *others,
    ]
    return [*answers(state, fighter), *(move for move in candidates if is_open(state, move))]


def _items(fighter: Fighter, takes: Takes) -> Iterable[str | None]:
    if takes.endswith("nothing"):
        return (None,)
    return {"trait": PHYSICAL, "gun": tuple(fighter.ammo), "form": fighter.body.kind.forms}.get(
        takes, ()
    )


def answers(state: State, fighter: Fighter) -> list[Defend]:
    """The ways in which the fighter can answer the waiting attack, if it awaits them."""
    waiting = state.fight.waiting
    if not waiting or fighter.id not in waiting.unanswered:
        return []
    return [*(d.answer for d in waiting_defences(state, [fighter])[0]), Defend(fighter.id, "take")]


def recovery(state: State, fighter: Fighter) -> str | None:
    """The verb by which an incapacitated fighter, who has no go, could get back up now."""
    return next((v for v in ("heal", "rest") if is_open(state, OtherMove(fighter.id, v))), None)


def can_spend_willpower(state: State, fighter: Fighter) -> bool:
    try:
        check_willpower(state.rules, fighter)
    except Refusal:
        return False
    return True


def can_split(state: State, fighter: Fighter) -> bool:
    turn = fighter.turn
    timely = state.rules.settings.declare != "reverse" or state.fight.phase == "declaring"
    unspent = turn.actions[:1] == (WHOLE,) and not turn.acted
    return timely and unspent and any(awaited is fighter for awaited in state.awaited)


def open_verbs(state: State, fighter: Fighter, among: list[Fighter] | None = None) -> list[str]:
    """The verbs that the fighter can use now, alone or on somebody, perhaps only `among` a few."""
    verbs: list[str] = []
    among = list(state.fighters.values()) if among is None else among
    if state.due is fighter or not state.fighting:
        for target in among:
            verbs += [move.verb for move in moves_on(state, fighter, target)]
    verbs += [move.verb for move in moves_alone(state, fighter)]
    targets = (None, *among)
    if any(is_open(state, use) for target in targets for use in uses_on(state, fighter, target)):
        verbs.append("use")
    if can_split(state, fighter):
        verbs.append("split")
    if state.fight.phase == "declaring" and not state.fight.waiting and state.due is fighter:
        verbs.append("declare")
    return list(dict.fromkeys(verbs))
