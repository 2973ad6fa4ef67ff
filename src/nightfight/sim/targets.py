"""Whom each fighter goes for."""

from nightfight.rules import Fighter, distance, spares, speed
from nightfight.sim.moves import Moves

# In a crowd, a fighter sizes up no more foes than this.
FOES_SEEN = 6
# What an attack that cannot wound is taken to deal, so that foes can still be ranked.
_HOPELESS = 0.001
# A turn spent running counts as this many spent fighting, as others strike meanwhile.
_CHASE = 3


class Targets:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._marks: dict[int, int] = {}
        # The levels that this turn's declared attacks should deal to each target.
        self._threats: dict[int, float] = {}

    def begin_fight(self, marks: dict[int, int]) -> None:
        self._marks = marks.copy()

    def begin_turn(self) -> None:
        self._threats = {}

    def threaten(self, foe: Fighter, levels: float) -> None:
        self._threats[foe.id] = self._threats.get(foe.id, 0) + levels

    def give_up(self, fighter: Fighter) -> None:
        """Have a fighter choose anew at its next go."""
        self._marks.pop(fighter.id, None)

    def foe(self, fighter: Fighter) -> Fighter | None:
        """The same foe until it falls; then the one that would fall soonest."""
        foe = self._moves.ctx.state.fighters.get(self._marks.get(fighter.id, 0))
        sparing = self._threats and self._moves.declaring
        if foe and _is_open_to(fighter, foe) and not (sparing and self._doomed(foe)):
            return foe
        foes = self.foes(fighter)
        if sparing:
            foes = [other for other in foes if not self._doomed(other)] or foes
        if len(foes) > FOES_SEEN:
            foes = self._in_view(fighter, foes)
        if not foes:
            return None
        foe = foes[0] if len(foes) == 1 else self._weakest(fighter, foes)
        self._marks[fighter.id] = foe.id
        return foe

    def foes(self, fighter: Fighter) -> list[Fighter]:
        """Those who tie are taken in order of initiative, so a place on the list is no risk."""
        state = self._moves.ctx.state
        present = map(state.fighters.__getitem__, state.fight.order)
        return [f for f in present if f.side != fighter.side and _is_open_to(fighter, f)]

    def _in_view(self, fighter: Fighter, foes: list[Fighter]) -> list[Fighter]:
        if fighter.scene.at:
            return sorted(foes, key=lambda foe: distance(fighter, foe) or 0)[:FOES_SEEN]
        return self._moves.generator.sample(foes, FOES_SEEN)

    def _weakest(self, fighter: Fighter, foes: list[Fighter]) -> Fighter:
        """The foe that takes the fewest turns to reach and to fell."""
        stances, best = self._moves.stances, self._moves.judge.usual
        stance = stances.stance(fighter)
        turns = [foe.room / (best(stance, stances.exposure(foe)) or _HOPELESS) for foe in foes]
        if fighter.scene.at:
            run = speed(self._moves.rules, fighter, "run") or 1
            turns = [
                blows + _CHASE * (distance(fighter, foe) or 0) / run
                for blows, foe in zip(turns, foes, strict=True)
            ]
        return foes[turns.index(min(turns))]

    def _doomed(self, foe: Fighter) -> bool:
        """Whether enough has been declared against a foe that more would be wasted."""
        return foe.id in self._threats and self._threats[foe.id] >= foe.room


def _is_open_to(fighter: Fighter, other: Fighter) -> bool:
    if other.side == fighter.side or not other.able:
        return False
    if other.changes.flags and other.unseen_by(fighter):
        return False
    return not (fighter.changes.limits and spares(fighter, other))
