"""Drawing the result of an initiative or a whole attack from its exact odds, with no dice.

The rules plan it, pay for it and mark its wounds as ever. Only the rolls between are left out.
"""

import random
from array import array
from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import Generic, TypeVar

from nightfight.odds._blows import net_of
from nightfight.odds._plans import levels_dealt, shares
from nightfight.odds._pools import Roll, rolled
from nightfight.rules import (
    FACES,
    AttackPlan,
    Changes,
    Context,
    Fighter,
    Pool,
    Score,
    check_size,
    initiative_pool,
    only_wounds,
    throw_initiative,
)
from nightfight.sim.judge import Call, Judge
from nightfight.sim.stances import ATTACKER, REMEMBERED, Exposure, Stance, Stances

T = TypeVar("T")


class Chances(Generic[T]):
    """Outcomes with their weights, laid end to end between 0 and 1."""

    __slots__ = ("edges", "outcomes")

    def __init__(self, weighted: Iterable[tuple[T, float]]) -> None:
        self.outcomes, weights = zip(*weighted, strict=True)
        total = sum(weights)
        self.edges = array("d", [edge / total for edge in accumulate(weights[:-1])])

    def draw(self, generator: random.Random) -> T:
        outcome: T = self.outcomes[bisect(self.edges, generator.random())]
        return outcome


class Blow:
    """A planned attack between stand-ins that can only wound."""

    __slots__ = ("_levels", "plan")

    def __init__(self, plan: AttackPlan) -> None:
        self.plan = plan
        self._levels: dict[Roll | None, Chances[int | None]] = {}

    def levels(self, defence: Pool | None) -> Chances[int | None]:
        """None stands for an attack whose own roll fails, so that no defence is rolled."""
        roll = Roll.of(defence) if defence else None
        if roll not in self._levels:
            target_plan, share = self.plan.targets[0], shares(self.plan)[0]
            dealt = levels_dealt(target_plan, net_of(share, roll), target_plan.needs)
            fails = share.of[0] / share.total
            chances: dict[int | None, float] = {n: w / dealt.total for n, w in enumerate(dealt.of)}
            self._levels[roll] = Chances((chances | {0: chances[0] - fails, None: fails}).items())
        return self._levels[roll]


class Draws:
    def __init__(self, stances: Stances, judge: Judge, generator: random.Random) -> None:
        self._stances, self._judge, self._generator = stances, judge, generator
        self.blow = lru_cache(REMEMBERED)(self._blow)
        self._initiative = lru_cache(REMEMBERED)(self._initiative_of)

    def _blow(
        self, stance: Stance, call: Call, exposure: Exposure, yards: int | None, willed: bool
    ) -> Blow | None:
        plan = self._judge.plan(stance, call, exposure, yards, willed)
        return Blow(plan) if plan and only_wounds(plan) else None

    def levels(self, blow: Blow, defence: Pool | None) -> int | None:
        return blow.levels(defence).draw(self._generator)

    def initiative(self, fighter: Fighter) -> Score:
        chances = self._initiative(self._stances.sheet(fighter), fighter.wounds, fighter.changes)
        return chances.draw(self._generator)

    def _initiative_of(self, sheet: int, wounds: int, changes: Changes) -> Chances[Score]:
        fighter = self._stances.bare(sheet, ATTACKER)
        fighter.bashing = wounds
        fighter.set_effects(changes.effects[len(fighter.body.innate) :])
        state = self._stances.table_of(fighter)
        if pool := initiative_pool(state.rules, fighter):
            return _scores(Roll.of(check_size(pool, None)))

        def thrown(face: int) -> Score:
            return throw_initiative(Context(state, lambda _: [face], watched=False), fighter)

        return Chances((thrown(face), 1) for face in FACES)


@lru_cache(maxsize=256)
def _scores(roll: Roll) -> Chances[Score]:
    successes, botch = rolled(roll)
    scores = {Score(count, False): chance for count, chance in successes.chances.items()}
    scores[Score(0, False)] = successes.chances.get(0, botch) - botch
    scores[Score(0, True)] = botch
    return Chances((score, float(chance)) for score, chance in scores.items())
