"""How the tactics make their moves. They only choose, and the rules may refuse."""

import random
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from nightfight.rules import (
    Attack,
    Command,
    Declare,
    Fighter,
    OtherMove,
    Refusal,
    State,
    Use,
    can_spend_willpower,
    check_timing,
    make,
    perform,
    play,
)
from nightfight.sim.judge import Judge
from nightfight.sim.stances import REMEMBERED, Stances
from nightfight.sim.tally import CountingContext

A = TypeVar("A")
B = TypeVar("B")

# The same few commands come up in every fight, and frozen ones are slow to build.
other_move = lru_cache(maxsize=REMEMBERED)(OtherMove)


class Moves:
    """What all parts of the tactics share."""

    def __init__(self, state: State, ctx: CountingContext, generator: random.Random) -> None:
        self.ctx, self.generator, self.rules = ctx, generator, state.rules
        self.stances = Stances(state)
        self.judge = Judge(self.stances)

    @property
    def declaring(self) -> bool:
        return self.ctx.state.fight.phase == "declaring"

    def act(self, move: Attack | OtherMove | Use) -> bool:
        """Take an action or, if this is the time for that, declare it."""
        return self.play(Declare(move.who, move) if self.declaring else move)

    def play(self, command: Command) -> bool:
        return _is_allowed(play, self.ctx, command)

    def announce(self, move: OtherMove) -> bool:
        """Make a move that leaves the go where it is, so that nothing need follow from it."""
        return _is_allowed(make, self.ctx, move)

    def buy(self, move: OtherMove) -> bool:
        """Like `announce`, for what blood buys whenever a fighter is due."""
        return _is_allowed(perform, self.ctx, move)

    def is_timely(self, attack: Attack) -> bool:
        return _is_allowed(check_timing, self.ctx.state, attack)

    def has_will_to_spare(self, fighter: Fighter) -> bool:
        """Half of a fighter's Willpower is kept, to master the Beast and to resist powers."""
        if fighter.turn.willpower or 2 * fighter.willpower <= fighter.dots("willpower"):
            return False
        return can_spend_willpower(self.ctx.state, fighter)


def _is_allowed(rule: Callable[[A, B], object], where: A, move: B) -> bool:
    try:
        rule(where, move)
    except Refusal:
        return False
    return True
