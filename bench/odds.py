"""Exact odds of a firearm attack over a grid of pools, beside icepool and dyce.

Each contender runs in a fresh process, is timed after its imports, and turns every answer into
fractions. The peers keep every pool, every damage mixture and so all work but the last
subtraction from one cell of the grid to the next.
"""

import multiprocessing
import sys
import time
import warnings
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from bench.report import within

LEAST_SPEEDUP = 3
RUNS = 5
GRID = list(product(range(1, 13), range(9), range(1, 11)))
DIFFICULTY, DODGE_DIFFICULTY, DAMAGE = 7, 6, 5


def with_nightfight():
    from nightfight import odds

    def levels(attack, dodge, soak):
        return odds.attack(
            attack, DIFFICULTY, dodge, DODGE_DIFFICULTY, DAMAGE, soak, firearm=True, halved=True
        ).levels

    return levels


def with_icepool():
    from icepool import Die, map

    return with_peer(Die, lambda change, *dice: map(change, *dice, star=False), Die.map)


def with_dyce():
    from dyce import H, expand

    return with_peer(
        H,
        lambda change, die, *other: die.apply(change, *other),
        lambda die, branch: expand(lambda result: branch(result.outcome), die),
    )


def with_peer(new_die, apply, branch):
    """The same sums in either library, given how it makes, combines and mixes dice."""

    @cache
    def thrown(dice, difficulty, ones):
        if not dice:
            return new_die({0: 1})
        faces = [ones] + [0] * (difficulty - 2) + [1] * (11 - difficulty)
        return thrown(dice - 1, difficulty, ones) + new_die(Counter(faces))

    @cache
    def successes(dice, difficulty):
        return apply(lambda margin: max(margin, 0), thrown(dice, difficulty, -1))

    @cache
    def damage(attack, dodge):
        rolls = successes(attack, DIFFICULTY), successes(dodge, DODGE_DIFFICULTY)
        net = apply(lambda hits, dodged: max(hits - dodged, 0), *rolls)
        return branch(net, lambda net: thrown(DAMAGE + net - 1, 6, 0) if net else 0)

    def levels(attack, dodge, soak):
        rolls = damage(attack, dodge), thrown(soak, 6, 0)
        weights = dict(apply(lambda dealt, soaked: max(dealt - soaked, 0) // 2, *rolls).items())
        total = sum(weights.values())
        return {level: Fraction(weight, total) for level, weight in weights.items() if weight}

    return levels


CONTENDERS = {"nightfight": with_nightfight, "icepool": with_icepool, "dyce": with_dyce}


def run(name):
    warnings.simplefilter("ignore")  # dyce calls its way of mixing dice experimental.
    levels = CONTENDERS[name]()
    start = time.process_time()
    answers = [levels(*cell) for cell in GRID]
    return time.process_time() - start, answers


def main() -> bool:
    names = list(CONTENDERS) * RUNS
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        runs = pool.map(run, names, chunksize=1)
    print(f"Odds of {len(GRID):,} firearm attacks, CPU time, best of {RUNS} fresh processes")
    best = {}
    for name, (seconds, answers) in zip(names, runs, strict=True):
        if answers != runs[0][1]:
            print(f"  {name} and nightfight give different answers")
            return False
        best[name] = min(seconds, best.get(name, seconds))
    ours = best.pop("nightfight")
    print(f"  nightfight {ours * 1000:6.0f} ms, with the same fractions as both peers")
    for name, seconds in best.items():
        print(f"  {name:10} {seconds * 1000:6.0f} ms: {seconds / ours:.1f} times as long")
    return within("  Our time against the faster", ours / min(best.values()), 1 / LEAST_SPEEDUP)


if __name__ == "__main__":
    sys.exit(not main())
