"""Distances on the map, and how far a fighter's moves go."""

import math
from collections.abc import Iterable
from typing import Literal

from nightfight.rules.model.commands import Point
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.ruleset import Ruleset

EDGE = 10_000
Pace = Literal["walk", "jog", "run"]
PACES: tuple[Pace, ...] = ("walk", "jog", "run")


def nearest_yard(yards: float) -> int:
    """Halves go away from 0, so that a scene and its mirror image play alike."""
    return int(math.copysign(math.floor(abs(yards) + 0.5), yards))


def yards_between(here: Point, there: Point) -> int:
    return nearest_yard(math.dist(here, there))


def distance(one: Fighter, other: Fighter) -> int | None:
    """It counts only between two who are placed."""
    here, there = one.scene.at, other.scene.at
    return yards_between(here, there) if here and there else None


def foes_of(fighters: Iterable[Fighter], fighter: Fighter) -> list[Fighter]:
    """Those still standing whom the fighter can see.

    Where it faces a side and has none itself, others without one are likelier its friends.
    """
    foes = [f for f in fighters if f.able and f.team != fighter.team and not f.unseen_by(fighter)]
    return foes if fighter.side else [foe for foe in foes if foe.side] or foes


def nearest_foe(fighters: Iterable[Fighter], fighter: Fighter) -> Fighter | None:
    """Of those on the map whom the fighter can see."""
    if not (here := fighter.scene.at):
        return None
    foes = foes_of(fighters, fighter)
    placed = {yards_between(here, foe.scene.at): foe for foe in reversed(foes) if foe.scene.at}
    return placed[min(placed)] if placed else None


def step(here: Point, there: Point, yards: float, *, short: int = 0, away: bool = False) -> Point:
    """Where one gets to by going so far towards a point, stopping `short` of it, or away."""
    gap = math.dist(here, there)
    across, up = ((there[0] - here[0]) / gap, (there[1] - here[1]) / gap) if gap else (-1.0, 0.0)
    gone = -yards if away else min(yards, max(gap - short, 0))
    x, y = nearest_yard(here[0] + across * gone), nearest_yard(here[1] + up * gone)
    return min(max(x, -EDGE), EDGE), min(max(y, -EDGE), EDGE)


def speed(rules: Ruleset, fighter: Fighter, pace: Pace) -> int:
    """The yards that a pace covers. 0 if the fighter's wounds rule it out."""
    numbers, dexterity = rules.numbers, fighter.dots("dexterity")
    yards = {
        "walk": numbers.walk_yards,
        "jog": numbers.jog_yards + numbers.jog_yards_a_dot * dexterity,
        "run": numbers.run_yards + numbers.run_yards_a_dot * dexterity,
    }[pace]
    for change, _ in fighter.changes.of("walks" if pace == "walk" else "runs"):
        yards = min(yards * change.amount // 100, EDGE)
    wounds = _slowing_wounds(rules, fighter)
    if pace == "run" and wounds >= numbers.no_run_wounds:
        return 0
    if pace == "run" and wounds >= numbers.slowed_wounds:
        yards //= 2
    if wounds >= numbers.crawl_wounds:
        return min(yards, numbers.crawl_yards)
    return min(yards, numbers.hobble_yards) if wounds >= numbers.hobble_wounds else yards


def _slowing_wounds(rules: Ruleset, fighter: Fighter) -> int:
    """How far down the usual track a placed fighter is, whatever the length of its own."""
    wounds, level = fighter.wounds, fighter.body.track[fighter.wounds - 1]
    if not (wounds and rules.settings.wounds_slow and fighter.scene.at and level.penalty):
        return 0
    return 0 if "no wounds" in fighter.changes.flags else rules.health.index(level) + 1


def free_yards(rules: Ruleset, fighter: Fighter) -> int:
    """How far the free move goes: half a run or, for one who cannot run, half its best pace."""
    if "no running" in fighter.changes.flags:
        return speed(rules, fighter, "walk") // 2
    best = speed(rules, fighter, "run") or max(speed(rules, fighter, pace) for pace in PACES)
    return best // 2
