"""What one line may use up. It is checked as the line goes, so that a flood stops early."""

import time
from collections.abc import Callable

from nightfight.rules import Dice, Event, Refusal, State

MOST_BYTES = 2 * 2**20
_MOST_QUESTIONS = 10
# So that `status` has room for ordinary ones, and no state is too large for an export.
_MOST_EFFECTS = 2_000


class OutOfTime(Exception):
    """A line needs longer than it was given. It has changed nothing, and can be run elsewhere."""


def check_effects(before: State, after: State) -> None:
    """Refuse to add to the effects at a table that is full. Lifting them is always allowed."""
    if (count := _effects(after)) > _MOST_EFFECTS and count > _effects(before):
        most = f"A table's fighters bear at most {_MOST_EFFECTS:,} effects between them"
        raise Refusal(f"{most}.", "limit", to_type="First: lift NAME EFFECT.")


def _effects(state: State) -> int:
    return sum(len(fighter.effects) for fighter in state.fighters.values())


class Budget:
    """Weighs a line's events as JSON. `seconds` is of this thread's work, not of the clock."""

    def __init__(
        self, events: list[Event], seconds: float | None, to_json: Callable[[list[Event]], str]
    ) -> None:
        self._events, self._weighed, self._to_json = events, 0, to_json
        self._bytes = self._questions = 0
        self._deadline = None if seconds is None else time.thread_time() + seconds

    def check(self) -> None:
        # The lines in a `log` were paid for as they were read.
        fresh = [event for event in self._events[self._weighed :] if event["type"] != "log"]
        self._weighed = len(self._events)
        self.spend(len(self._to_json(fresh)) if fresh else 0)
        if self._deadline is not None and time.thread_time() >= self._deadline:
            raise OutOfTime

    def spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MOST_BYTES:
            advice = "Split it, ask for less, or give fewer fighters standing orders."
            raise Refusal(f"One line can give at most 2 MB of results. {advice}", "limit")

    def ask(self) -> None:
        self._questions += 1
        if self._questions > _MOST_QUESTIONS:
            raise Refusal(f"One line can ask at most {_MOST_QUESTIONS} questions.", "limit")

    def watching(self, dice: Dice) -> Dice:
        """The same dice, with a check before each throw, as one command can set off a turn."""

        def throw(count: int) -> list[int]:
            self.check()
            return dice(count)

        return throw
