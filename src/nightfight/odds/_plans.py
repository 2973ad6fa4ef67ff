"""The odds of a planned attack, read from the plan that the roller would use."""

from fractions import Fraction
from typing import NamedTuple

from nightfight.odds._blows import damage_of, hit_chance, levels_of, net_of, shift_damage
from nightfight.odds._pools import Roll, rolled
from nightfight.odds._weights import Weights, certain, mix, only_if
from nightfight.rules import (
    AttackPlan,
    Pool,
    Ruleset,
    SoakPlan,
    TargetPlan,
    footing,
    rulings_for,
)


class TargetOdds(NamedTuple):
    """What an attack may do to one of its targets."""

    hit: Fraction
    levels: Weights
    # The chance of a stake in the heart; None unless that is the aim.
    stakes: Fraction | None
    # The chance of ending incapacitated, staked or worse; None if the target is already.
    down: Fraction | None


def botch_chance(plan: AttackPlan) -> Fraction:
    return rolled(Roll.of(plan.pool)).botch if plan.pool else Fraction(0)


def shares(plan: AttackPlan) -> list[Weights]:
    """Each target's share of the attack's successes."""
    successes = rolled(Roll.of(plan.pool)).successes if plan.pool else certain(plan.sure_net)
    for pool in plan.nerve:
        successes = only_if(rolled(Roll.of(pool)).successes.at_least(1), successes)
    if not plan.is_shared:
        return [successes] * len(plan.targets)
    dealt = [[0] * (most + 1) for most in plan.deal(len(successes.of) - 1)]
    for count, weight in enumerate(successes.of):
        for weights, share in zip(dealt, plan.deal(count), strict=True):
            weights[share] += weight
    return [Weights(tuple(weights), successes.total) for weights in dealt]


def target_odds(
    rules: Ruleset, plan: AttackPlan, target_plan: TargetPlan, share: Weights, defence: Pool | None
) -> TargetOdds:
    net = net_of(share, Roll.of(defence) if defence else None)
    hit, levels = (
        hit_chance(net, target_plan.needs),
        levels_dealt(target_plan, net, target_plan.needs),
    )
    room = target_plan.target.room
    down, stakes = levels.at_least(room), None
    if target_plan.stakes:
        needs, deep = max(target_plan.stakes[0], target_plan.needs), target_plan.stakes[1]
        driven = levels_dealt(target_plan, net, needs)
        stakes = driven.at_least(deep)
        down += stakes - driven.at_least(max(deep, room))
    if plan.knocks_down:
        # A botched fall can fill a track that the blow itself left nearly full.
        chances = levels.chances
        chances[0] = chances.get(0, 0) - (1 - hit)
        for taken in range(max(room - rules.numbers.knockdown_levels, 0), room):
            down += chances.get(taken, 0) * _bad_fall(
                rules, plan, target_plan, taken, bool(defence)
            )
    return TargetOdds(hit, levels, stakes, None if target_plan.target.helpless else down)


def levels_dealt(target_plan: TargetPlan, net: Weights, needs: int) -> Weights:
    if target_plan.harm is None:
        return mix([(sum(net.of), certain(0))], net.total)
    return after_soak(damage_of(net, needs, target_plan.damage), target_plan.harm)


def after_soak(damage: Weights, harm: SoakPlan) -> Weights:
    return levels_of(shift_damage(damage, harm.shift), Roll.of(harm.pool), harm.halved)


def _bad_fall(
    rules: Ruleset, plan: AttackPlan, target_plan: TargetPlan, taken: int, defended: bool
) -> Fraction:
    """The chance that a target who has taken these levels botches the roll to stay up."""
    target = target_plan.target.copy()
    target.bashing += taken
    for spent in rulings_for(target, "dodge") if defended else ():
        del target.rulings[spent]
    pool = footing(rules, target, plan.chosen.weapon.knockdown)
    return rolled(Roll.of(pool)).botch if pool else Fraction(0)
