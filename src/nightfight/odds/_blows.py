"""From an attack's successes to health levels, one step of the roller at a time."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from nightfight.odds._pools import Roll, rolled
from nightfight.odds._weights import Weights, certain, less, mix
from nightfight.rules.plan import Damage
from nightfight.rules.soak import levels_taken


def net_of(successes: Weights, dodge: Roll | None) -> Weights:
    return less(successes, rolled(dodge).successes) if dodge else successes


def hit_chance(net: Weights, needs: int) -> Fraction:
    """What is unresolved is a run of tens, and so is counted as a hit."""
    return Fraction(net.total - sum(net.of[:needs]), net.total)


def damage_of(net: Weights, needs: int, damage: Damage | int) -> Weights:
    """The damage successes, rolled or fixed, of any net from `needs` up. Less is a miss."""
    misses = (sum(net.of[:needs]), certain(0))
    if isinstance(damage, int):
        return mix([misses, (sum(net.of[needs:]), certain(damage))], net.total)
    rolls: Counter[Roll] = Counter()
    for successes, weight in enumerate(net.of[needs:], needs):
        if weight:
            rolls[Roll.of(damage.pool(successes))] += weight
    hits = [(weight, rolled(roll).successes) for roll, weight in rolls.items()]
    return mix([misses, *hits], net.total)


def levels_of(damage: Weights, soak: Roll, halved: bool) -> Weights:
    levels = [0] * len(damage.of)
    for dealt, chance in enumerate(damage.of):
        for taken, weight in _soaked(dealt, soak, halved):
            levels[taken] += chance * weight
    return Weights(tuple(levels), damage.total * rolled(soak).successes.total)


@lru_cache(maxsize=1024)
def _soaked(damage: int, soak: Roll, halved: bool) -> tuple[tuple[int, int], ...]:
    """The levels that this much damage can leave, each with its weight."""
    levels: dict[int, int] = {}
    for soaked, weight in enumerate(rolled(soak).successes.of):
        taken = levels_taken(damage, soaked, halved)
        levels[taken] = levels.get(taken, 0) + weight
    return tuple(levels.items())
