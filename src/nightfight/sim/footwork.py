"""Moving on the map: closing in, and keeping a gun's range."""

from functools import lru_cache

from nightfight.rules import (
    Fighter,
    OtherMove,
    can_move_freely,
    distance,
    free_yards,
    pace_for,
)
from nightfight.sim.moves import Moves, other_move
from nightfight.sim.stances import REMEMBERED, Exposure, Stance

# An attack from afar is made in place of closing in, if it is worth this share of the best.
_GOOD_ENOUGH = 0.5


class Footwork:
    def __init__(self, moves: Moves) -> None:
        self._moves, self._stances, self._judge = moves, moves.stances, moves.judge
        self._rules, self._reach = moves.rules, moves.rules.numbers.reach_yards
        self._is_good_from = lru_cache(REMEMBERED)(self._is_good_from_of)
        self._gun_range = lru_cache(REMEMBERED)(self._gun_range_of)

    def can_engage(self, fighter: Fighter, foe: Fighter) -> bool:
        """Whether a good attack can be made this turn, from here or after a free move."""
        gap = self.gap_to_attack_from(fighter, foe)
        if gap is None or gap <= self._reach:
            return True
        stance, exposure = self._stances.stance(fighter), self._stances.exposure(foe)
        return self._is_good_from(stance, exposure, self._stances.band(stance, gap))

    def _is_good_from_of(self, stance: Stance, exposure: Exposure, yards: int | None) -> bool:
        choices, rested = self._judge.choices, stance.rested()
        best, there = choices(rested, exposure, None), choices(rested, exposure, yards)
        return bool(best and there and there[0].levels >= _GOOD_ENOUGH * best[0].levels)

    def gap_to_attack_from(self, fighter: Fighter, foe: Fighter) -> int | None:
        """The distance, or arm's length if the rules would let a charge cover it."""
        gap = distance(fighter, foe)
        if gap is None or gap <= self._reach or self._range(fighter, foe):
            return gap
        return self._reach if gap - self._free_yards(fighter) <= self._reach else gap

    def take_free_move(self, fighter: Fighter, foe: Fighter) -> None:
        """Step up to a foe or, with a gun, to the far edge of its range."""
        gap, wanted = distance(fighter, foe), self._range(fighter, foe)
        if gap is None or (gap <= self._reach and not wanted):
            return
        if not (free := self._free_yards(fighter)):
            return
        if gap > (wanted or self._reach):
            if wanted or gap - free <= self._reach:
                self._moves.announce(OtherMove(fighter.id, "move", foe.id, gap - wanted))
        elif 0 < gap < wanted and not (fighter.scene.cover or self._range(foe, fighter)):
            back = min(free, wanted - gap)
            # There is no use in backing away from a foe who can still charge.
            if gap + back > free_yards(self._rules, foe) + self._reach:
                self._moves.announce(OtherMove(fighter.id, "move", foe.id, back, away=True))

    def close_in(self, fighter: Fighter, foe: Fighter) -> bool:
        """Spend the turn on getting within reach, or within a gun's range."""
        gap, wanted = distance(fighter, foe), self._range(fighter, foe)
        if gap is None or gap <= (wanted or self._reach):
            return False
        if fighter.scene.prone:
            return self._moves.act(other_move(fighter.id, "stand"))
        yards = gap - (wanted or self._reach)
        pace = pace_for(self._rules, fighter, yards)
        return self._moves.act(OtherMove(fighter.id, pace, foe.id, yards if wanted else None))

    def _free_yards(self, fighter: Fighter) -> int:
        can = can_move_freely(self._moves.ctx.state, fighter)
        return free_yards(self._rules, fighter) if can else 0

    def _range(self, fighter: Fighter, foe: Fighter) -> int:
        """The normal range of a fighter's best attack if that is a shot, and otherwise 0."""
        if not fighter.ammo:
            return 0
        return self._gun_range(self._stances.stance(fighter), self._stances.exposure(foe))

    def _gun_range_of(self, stance: Stance, exposure: Exposure) -> int:
        choices = self._judge.choices(stance.rested(), exposure, None)
        return choices[0].range if choices else 0
