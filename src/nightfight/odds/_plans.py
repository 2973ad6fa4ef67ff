"""The odds of a planned attack, read from the plan that the roller would use."""

from fractions import Fraction
from typing import NamedTuple

from nightfight.odds._blows import damage_of, hit_chance, levels_of, net_of
from nightfight.odds._pools import Roll, rolled
from nightfight.odds._weights import Weights, certain, mix
from nightfight.rules.dice import Pool
from nightfight.rules.hit import KNOCKS_DOWN
from nightfight.rules.movement import footing
from nightfight.rules.plan import Blow, Plan
from nightfight.rules.pools import rulings_for
from nightfight.rules.ruleset import Ruleset


class BlowOdds(NamedTuple):
    """What an attack may do to one of its targets."""

    hit: Fraction
    levels: Weights
    # The chance of a stake in the heart; None unless that is the aim.
    stakes: Fraction | None
    # The chance of ending incapacitated, staked or worse; None if the target is already.
    down: Fraction | None


def botch_chance(plan: Plan) -> Fraction:
    return rolled(Roll.of(plan.pool)).botch if plan.pool else Fraction(0)


def shares(plan: Plan) -> list[Weights]:
    """Each target's share of the attack's successes."""
    successes = rolled(Roll.of(plan.pool)).successes if plan.pool else certain(plan.sure_net)
    dealt = [[0] * (most + 1) for most in plan.deal(len(successes.of) - 1)]
    for count, weight in enumerate(successes.of):
        for weights, share in zip(dealt, plan.deal(count), strict=True):
            weights[share] += weight
    return [Weights(tuple(weights), successes.total) for weights in dealt]


def blow_odds(
    rules: Ruleset, plan: Plan, blow: Blow, share: Weights, defence: Pool | None
) -> BlowOdds:
    net = net_of(share, Roll.of(defence) if defence else None)
    hit, levels = hit_chance(net, blow.needs), _levels(plan, blow, net, blow.needs)
    room = len(rules.health) - blow.target.wounds
    down, stakes = levels.at_least(room), None
    if blow.stakes:
        needs, deep = max(blow.stakes[0], blow.needs), blow.stakes[1]
        driven = _levels(plan, blow, net, needs)
        stakes = driven.at_least(deep)
        down += stakes - driven.at_least(max(deep, room))
    if plan.arm.weapon.effect in KNOCKS_DOWN:
        # A botched fall can fill a track that the blow itself left nearly full.
        chances = levels.chances
        chances[0] = chances.get(0, 0) - (1 - hit)
        for taken in range(max(room - rules.numbers.knockdown_levels, 0), room):
            down += chances.get(taken, 0) * _bad_fall(rules, plan, blow, taken, bool(defence))
    return BlowOdds(hit, levels, stakes, None if blow.target.helpless else down)


def _levels(plan: Plan, blow: Blow, net: Weights, needs: int) -> Weights:
    if blow.harm is None:
        return mix([(sum(net.of), certain(0))], net.total)
    damage = damage_of(net, needs, plan.damage or plan.fixed_damage)
    return levels_of(damage, Roll.of(blow.harm.soak), blow.harm.halved)


def _bad_fall(rules: Ruleset, plan: Plan, blow: Blow, taken: int, defended: bool) -> Fraction:
    """The chance that a target who has taken these levels botches the roll to stay up."""
    target = blow.target.copy()
    target.bashing += taken
    for spent in rulings_for(target, "dodge") if defended else ():
        del target.rulings[spent]
    pool = footing(rules, target, plan.arm.weapon.knockdown)
    return rolled(Roll.of(pool)).botch if pool else Fraction(0)
