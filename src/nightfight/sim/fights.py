"""Playing fights to their end."""

import random
from itertools import pairwise
from typing import NamedTuple

from nightfight.rules import (
    Event,
    Inits,
    dice_from,
    open_initiative,
    play,
    play_on,
    take_initiative,
)
from nightfight.sim.draws import Draws
from nightfight.sim.encounter import Encounter
from nightfight.sim.moves import Moves
from nightfight.sim.tactics import Tactics
from nightfight.sim.tally import FALLEN, CountingContext, Tally

# A sample fight is cut short after the turn in which it passes this many events.
_LONGEST_SAMPLE = 5_000


class Sample(NamedTuple):
    """One fight in full. It is not `whole` if it was too long to show."""

    # The events of each initiative and each go.
    steps: list[list[Event]]
    winner: str | None
    whole: bool


def sample_fight(encounter: Encounter, seed: int, turn_limit: int) -> Sample:
    return Arena(encounter, seed, turn_limit, watched=True).sample(0)


class Arena:
    """Plays one encounter again and again. A fight depends only on the seed and its number.

    A `watched` one rolls every die and keeps its events. Any other draws what results it can.
    """

    def __init__(
        self, encounter: Encounter, seed: int, turn_limit: int, *, watched: bool = False
    ) -> None:
        self._seed, self._turn_limit = seed, turn_limit
        self._generator = generator = random.Random()
        self.ctx = CountingContext(encounter.state, dice_from(generator), watched=watched)
        moves = Moves(encounter.state, self.ctx, generator)
        self._draws = None if watched else Draws(moves.stances, moves.judge, generator)
        self._tactics = Tactics(moves, self._draws)
        self.take_up(encounter)

    def take_up(self, encounter: Encounter) -> None:
        """Go on to another encounter with the same rules and weapons, keeping all that is known."""
        self._encounter = encounter
        self._tactics.take_up(encounter.state)

    def fight(self, number: int, tally: Tally) -> None:
        self._begin(number, tally)
        state, turns = self.ctx.state, 0
        while turns < self._turn_limit and not state.decided:
            turns += 1
            self._roll_initiative()
            while self._tactics.step():
                pass
        tally.wins[self._winner()] += 1
        tally.lengths[turns] += 1
        self._count_endings(tally)

    def sample(self, number: int) -> Sample:
        self._begin(number, Tally())
        ctx, tactics, ends = self.ctx, self._tactics, [0]
        for _ in range(self._turn_limit):
            if ctx.state.decided or ends[-1] > _LONGEST_SAMPLE:
                break
            self._roll_initiative()
            ends.append(len(ctx.events))
            while tactics.step():
                ends.append(len(ctx.events))
        steps = [ctx.events[start:end] for start, end in pairwise(ends)]
        return Sample(steps, self._winner(), ctx.state.decided or ends[-1] <= _LONGEST_SAMPLE)

    def _begin(self, number: int, tally: Tally) -> None:
        self._generator.seed(f"{self._seed} {number}")
        self.ctx.state, self.ctx.tally = self._encounter.state.copy(), tally
        self.ctx.events, self.ctx.unsettled = [], False
        self._tactics.begin_fight(self._encounter.marks)

    def _roll_initiative(self) -> None:
        ctx, tactics = self.ctx, self._tactics
        fight = ctx.state.fight
        tactics.begin_turn()
        if self._draws:
            open_initiative(fight)
            for fighter in ctx.state.fighters.values():
                if fighter.able:
                    take_initiative(ctx, fighter, self._draws.initiative(fighter))
            play_on(ctx)
        else:
            play(ctx, Inits())

    def _winner(self) -> str | None:
        standing = {fighter.side for fighter in self.ctx.state.fighters.values() if fighter.able}
        return standing.pop() if len(standing) == 1 else None

    def _count_endings(self, tally: Tally) -> None:
        fighters, players = self.ctx.state.fighters, self._encounter.players
        lost = set()
        for id_, began in self._encounter.state.fighters.items():
            # One who was summoned before the fight may have gone with its maker.
            fighter = fighters.get(id_)
            ending = fighter.condition if fighter else "dead"
            tally.endings[id_, ending] += 1
            if fighter and fighter.willpower < began.willpower:
                tally.willpower[id_] += began.willpower - fighter.willpower
            if id_ in players:
                lost.add(ending)
        if lost:
            tally.losses["fallen"] += not lost.isdisjoint(FALLEN)
            tally.losses["dead"] += "dead" in lost
