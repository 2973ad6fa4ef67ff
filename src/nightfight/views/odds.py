"""Exact odds, as events. Every chance is a fraction in a string."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from nightfight.odds._blows import damage_of, hit_chance, net_of
from nightfight.odds._plans import TargetOdds, botch_chance, shares, target_odds
from nightfight.odds._pools import Roll, rolled
from nightfight.odds._powers import power_odds
from nightfight.odds._weights import Weights
from nightfight.rules import (
    HOLDING,
    Attack,
    AttackPlan,
    Defend,
    Effect,
    Event,
    Fighter,
    Pool,
    PowerPlan,
    Refusal,
    State,
    TargetPlan,
    Use,
    as_typed,
    attacks_on,
    blood_left_this_turn,
    closing_move,
    defined,
    effect_given,
    fitting,
    open_defences,
    plan_attack,
    plan_defence,
    plan_power,
    power_cost,
    to_overpower,
    uses_on,
    whole_dodge,
)

_MOST_RANKED = 200
_NOT_COUNTED = {
    "test": "the test of the Beast",
    "summon": "what the summoned do",
    "rule": "the Storyteller's ruling",
}


# The pool with which a target is taken to dodge, if any.
Dodging = Callable[[State, AttackPlan, TargetPlan], Pool | None]


def dodge_in_hand(state: State, plan: AttackPlan, target_plan: TargetPlan) -> Pool | None:
    """The dodge that the target could make now, with the dice that it has left."""
    if target_plan.target.defend == "never":
        return None
    ways = open_defences(state, plan, target_plan)
    return next((way.pool for way in ways if way.answer.verb == "dodge"), None)


def pool_event(pool: Pool, who: str | None) -> Event:
    successes, botch = rolled(Roll.of(pool))
    return {
        "type": "odds",
        "who": who,
        **_arithmetic(pool),
        "botch": str(botch),
        **_distribution("successes", successes),
    }


def attack_events(state: State, attack: Attack, dodging: Dodging = whole_dodge) -> list[Event]:
    """One event for each target."""
    if attack.charge and closing_move(state, attack):
        raise Refusal(
            "That charge would only close in, with no attack to weigh.", to_type="See: map."
        )
    plan = plan_attack(state, attack)
    if not plan.targets:
        raise Refusal("That would reach nobody. Aim it nearer to someone.")
    return [
        _attack_event(state, plan, target_plan, share, dodging)
        for target_plan, share in zip(plan.targets, shares(plan), strict=True)
    ]


def ranking_event(state: State, fighter: Fighter, target: Fighter) -> Event:
    """Every attack and power that the fighter could use on the target, the most damaging first."""
    ranked, plans = _ranked_powers(state, fighter, target), attacks_on(state, fighter, target)
    if len(plans) > _MOST_RANKED:
        raise Refusal(
            f"Odds can rank at most {_MOST_RANKED} attacks. Name one.",
            "limit",
            about=fighter.name,
            to_type=", as in: odds punch Hugo.",
        )
    for plan in plans:
        undodged, dodged = _both_ways(state, plan, plan.targets[0], shares(plan)[0])
        attack = plan.attack
        if len(fitting(state, fighter, attack.verb)) == 1:
            attack = replace(attack, weapon=None)
        row: dict[str, Any] = {
            "attack": as_typed(state, attack),
            "botch": str(botch_chance(plan)),
            "undodged": _summary(undodged),
            "dodged": dodged and _summary(dodged),
        }
        ranked.append(((undodged.levels.mean, undodged.down or 0, undodged.hit), row))
    if not ranked:
        # Whatever rules out every attack rules out this one, and its refusal says why.
        plan_attack(state, Attack(fighter.id, next(iter(state.rules.maneuvers), ""), (target.id,)))
        raise Refusal(f"{fighter.name} has no way to attack {target.name} now.")
    ranked.sort(key=lambda pair: pair[0], reverse=True)
    rows = [row for _, row in ranked]
    return {"type": "ranking", "who": fighter.name, "target": target.name, "attacks": rows}


def power_events(state: State, use: Use, dodging: Dodging = whole_dodge) -> list[Event]:
    """One event for each target or, with none, for the user."""
    if state.rules.powers[use.power].same_as:
        raise Refusal(f"{use.power.capitalize()} takes no roll, and always works.")
    plan = plan_power(state, use)
    if plan.attack and plan.power.is_attack:
        return attack_events(state, plan.attack, dodging)
    return [_power_event(state, plan, subject, dodging) for subject in plan.targets or [plan.user]]


def _power_event(state: State, plan: PowerPlan, subject: Fighter, dodging: Dodging) -> Event:
    touch = plan_attack(state, plan.attack) if plan.attack else None
    undodged, dodged = _power_both_ways(state, plan, subject, dodging)
    dodge = touch and dodging(state, touch, touch.targets[0])
    rolls = {
        "touch": touch and touch.pool,
        "dodge": dodge,
        "power": plan.pool,
        "against": plan.against,
    }
    event = {
        "type": "odds",
        "who": plan.user.name,
        "target": subject.name,
        "power": plan.use.power,
        "attack": as_typed(state, plan.use),
        "several": len(plan.targets) > 1,
        "left_out": _beyond_the_roll(state, plan),
        "rolls": {name: _arithmetic(pool) if pool else None for name, pool in rolls.items()},
        "botch": str(rolled(Roll.of(plan.pool)).botch if plan.pool else 0),
        "undodged": _detail(undodged),
        "dodged": dodged and _detail(dodged),
    }
    # Its difficulty may come from a foe who was not named.
    return event | {"secrets": {"event": list(plan.pool.secret_of)}} if plan.pool else event


def _power_both_ways(
    state: State, plan: PowerPlan, subject: Fighter, dodging: Dodging = whole_dodge
) -> tuple[TargetOdds, TargetOdds | None]:
    if not plan.attack:
        return power_odds(state.rules, plan, subject, Fraction(1)), None
    attack = plan_attack(state, plan.attack)
    undodged, dodged = _both_ways(state, attack, attack.targets[0], shares(attack)[0], dodging)
    if plan.power.is_attack:
        return undodged, dodged
    return power_odds(state.rules, plan, subject, undodged.hit), dodged and power_odds(
        state.rules, plan, subject, dodged.hit
    )


def power_summary(state: State, plan: PowerPlan) -> dict[str, Any]:
    """A power's row of a ranking, for its first target."""
    undodged, dodged = _power_both_ways(state, plan, next(iter(plan.targets), plan.user))
    return {
        "attack": as_typed(state, plan.use),
        "power": plan.use.power,
        "botch": str(rolled(Roll.of(plan.pool)).botch if plan.pool else 0),
        "undodged": _summary(undodged),
        "dodged": dodged and _summary(dodged),
    }


def _ranked_powers(
    state: State, fighter: Fighter, target: Fighter
) -> list[tuple[Any, dict[str, Any]]]:
    """Those that the rules resolve against a foe, and that could be used as things stand."""
    ranked = []
    for use in uses_on(state, fighter, target):
        power = state.rules.powers[use.power]
        if power.targets != "allies" and {step.do for step in power.steps} != {"rule"}:
            with suppress(Refusal):
                row = power_summary(state, plan_power(state, use))
                figures = (row["undodged"][key] or 0 for key in ("mean", "down", "hit"))
                ranked.append((tuple(map(Fraction, figures)), row))
    return ranked


def _lingers(effect: Effect) -> bool:
    return any(change.form == "hurts" for change in effect.changes)


def _beyond_the_hit(state: State, plan: AttackPlan) -> list[str]:
    """What an attack's odds do not count."""
    inflicts, use = plan.chosen.weapon.inflicts, plan.attack.power
    left_out = [f"later harm from {inflicts}"] if _lingers(defined(state.rules, inflicts)) else []
    carried = (effect for change, effect in plan.attacker.changes.fitting("until", plan.tags))
    left_out += (effect.name for effect in carried if effect.pending)
    if use and state.rules.powers[use.power].steps:
        left_out.append("what the power does after its hit")
    return left_out


def _beyond_the_roll(state: State, plan: PowerPlan) -> list[str]:
    """What a power's odds do not count."""
    power, left_out = plan.power, []
    for step in power.steps:
        if step.botch:
            left_out.append("what a botch does")
        elif step.do == "effect" and _lingers(effect_given(state.rules, plan, step)):
            left_out.append(f"later harm from {step.what or plan.use.power}")
        elif step.do in _NOT_COUNTED:
            left_out.append(_NOT_COUNTED[step.do])
    if power.reach == "next hit":
        left_out.append("the hit that it waits for, and its roll then")
    if state.fighting and (
        power.slow or power_cost(state, plan.use)[0] > blood_left_this_turn(state, plan.user)
    ):
        left_out.append("what may happen while it is being prepared")
    return list(dict.fromkeys(left_out))


def answer_odds(state: State, answer: Defend) -> dict[str, Any]:
    """How the waiting attack would fare against one target's answer."""
    waiting = state.fight.waiting
    assert waiting
    plan, place = plan_attack(state, waiting.attack), waiting.attack.targets.index(answer.who)
    taken = answer.verb == "take"
    pool = None if taken else plan_defence(state, plan, plan.targets[place], answer).pool
    return _outcome(state, plan, plan.targets[place], shares(plan)[place], pool)


def _outcome(
    state: State, plan: AttackPlan, target_plan: TargetPlan, share: Weights, defence: Pool | None
) -> dict[str, Any]:
    detail = _detail(target_odds(state.rules, plan, target_plan, share, defence))
    effect, target, needs = plan.chosen.weapon.effect, target_plan.target, target_plan.needs
    net = net_of(share, Roll.of(defence) if defence else None)
    if effect == "disarm":
        damage = damage_of(net, needs, target_plan.damage)
        detail["disarms"] = str(damage.at_least(to_overpower(target)))
    elif effect in HOLDING and target.scene.held_by != plan.attacker.id:
        if effect == "grapple" and not target.helpless:
            needs = max(needs, to_overpower(target))
        immune = "immune holds" in target.changes.flags
        detail["holds"] = str(0 if immune else hit_chance(net, needs))
    return detail


def _attack_event(
    state: State, plan: AttackPlan, target_plan: TargetPlan, share: Weights, dodging: Dodging
) -> Event:
    dodge, harm = dodging(state, plan, target_plan), target_plan.harm
    damage, use = target_plan.damage, plan.attack.power
    return {
        "type": "odds",
        "who": plan.attacker.name,
        "target": target_plan.target.name,
        "attack": as_typed(state, use or plan.attack),
        "several": len(plan.targets) > 1 or plan.chosen.verb == "spray",
        "left_out": _beyond_the_hit(state, plan),
        "rolls": {
            "attack": plan.pool and _arithmetic(plan.pool),
            "dodge": dodge and _arithmetic(dodge),
            "damage": None
            if isinstance(damage, int)
            else _arithmetic(damage.pool(target_plan.needs)),
            "soak": harm and _arithmetic(harm.pool),
        },
        "damage_type": harm and harm.type,
        "halved": bool(harm and harm.halved),
        "botch": str(botch_chance(plan)),
        "unresolved": str(share.unresolved),
        "undodged": _outcome(state, plan, target_plan, share, None),
        "dodged": dodge and _outcome(state, plan, target_plan, share, dodge),
    }


def _both_ways(
    state: State,
    plan: AttackPlan,
    target_plan: TargetPlan,
    share: Weights,
    dodging: Dodging = whole_dodge,
) -> tuple[TargetOdds, TargetOdds | None]:
    dodge = dodging(state, plan, target_plan)
    undodged = target_odds(state.rules, plan, target_plan, share, None)
    return undodged, target_odds(state.rules, plan, target_plan, share, dodge) if dodge else None


def _summary(odds: TargetOdds) -> dict[str, Any]:
    return {"hit": str(odds.hit), "mean": str(odds.levels.mean), "down": _chance(odds.down)}


def _detail(odds: TargetOdds) -> dict[str, Any]:
    return _summary(odds) | {"stakes": _chance(odds.stakes)} | _distribution("levels", odds.levels)


def _distribution(name: str, weights: Weights) -> dict[str, Any]:
    return {
        name: {str(count): str(chance) for count, chance in weights.chances.items()},
        "mean": str(weights.mean),
        "unresolved": str(weights.unresolved),
    }


def _chance(chance: Fraction | None) -> str | None:
    return None if chance is None else str(chance)


def _arithmetic(pool: Pool) -> dict[str, Any]:
    return {
        "pool": pool.size,
        "difficulty": pool.difficulty,
        "pool_parts": pool.dice_parts,
        "difficulty_parts": pool.difficulty_parts,
        "automatic": pool.automatic_parts,
        "specialty": pool.scoring.tens != "plain",
    }
