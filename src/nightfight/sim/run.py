"""Sharing fights among workers, with progress and ways to stop."""

import os
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from multiprocessing.connection import Connection, wait
from threading import Event

from nightfight.rules import Refusal
from nightfight.sim import FIGHTS, MAX_FIGHTS, MAX_JOBS, MAX_TURNS, TURNS
from nightfight.sim.encounter import Encounter
from nightfight.sim.forecast import Forecast
from nightfight.sim.tally import Tally
from nightfight.sim.workers import ask, receive, worker

# Seconds between reports of progress, and between looks at the cancel flag.
_PULSE = 0.15
# The largest batch has this many fighters in all its fights.
_BATCH = 400


def simulate(
    encounters: Sequence[Encounter],
    fights: int = FIGHTS,
    *,
    margin: float = 0,
    seed: int | None = None,
    turns: int = TURNS,
    jobs: int | None = None,
    low_priority: bool = False,
    progress: Callable[[list[Forecast]], object] | None = None,
    cancel: Event | None = None,
) -> list[Forecast]:
    """Forecast each encounter, in `jobs` processes or one a core. Any thread may call it.

    Each stops at `fights`, or once within `margin`. When `cancel` is set, all stop where they are.
    """
    jobs = min(_cores(), MAX_JOBS) if jobs is None else jobs
    _check("fights", fights, MAX_FIGHTS)
    _check("turns", turns, MAX_TURNS)
    _check("jobs", jobs, MAX_JOBS)
    seed = new_seed() if seed is None else seed
    forecasts = [Forecast(each, seed, turns, fights, margin) for each in encounters]
    cancel, batches, due = cancel or Event(), _Batches(forecasts), 0.0
    with ExitStack() as stack:
        for _ in range(min(jobs, fights * len(forecasts))):
            if not cancel.is_set():
                batches.hand_to(stack.enter_context(worker(forecasts, low_priority)))
        while not (cancel.is_set() or all(forecast.finished for forecast in forecasts)):
            if batches.collect() and progress and time.monotonic() >= due:
                progress(forecasts)
                due = time.monotonic() + _PULSE
    return forecasts


class _Batches:
    """Batches are counted in order, so that where a forecast stops does not depend on the cores."""

    def __init__(self, forecasts: list[Forecast]) -> None:
        self._forecasts, self._coming = forecasts, _in_turn(forecasts)
        self._playing: dict[Connection, tuple[int, int]] = {}
        # By the forecast's index and the batch's first fight.
        self._played: dict[tuple[int, int], Tally] = {}

    def hand_to(self, pipe: Connection) -> None:
        if batch := next(self._coming, None):
            index, fights = batch
            ask(pipe, index, fights)
            self._playing[pipe] = index, fights.start

    def collect(self) -> bool:
        """Wait a moment for results, and say whether any came."""
        ready = wait(list(self._playing), _PULSE)
        for pipe in [pipe for pipe in self._playing if pipe in ready]:
            index, first = self._playing.pop(pipe)
            self._played[index, first] = receive(pipe)
            forecast = self._forecasts[index]
            while not forecast.finished and (index, forecast.tally.fights) in self._played:
                forecast.tally.add(self._played.pop((index, forecast.tally.fights)))
            self.hand_to(pipe)
        return bool(ready)


def _in_turn(forecasts: list[Forecast]) -> Iterator[tuple[int, range]]:
    """A batch of each in turn. The first ones are small, so that an estimate comes soon."""
    largest = _BATCH // max(len(forecast.encounter.state.fighters) for forecast in forecasts)
    first, asked = 0, forecasts[0].asked
    while first < asked and not all(forecast.finished for forecast in forecasts):
        fights = range(first, min(first + min(first // 2 + 1, largest), asked))
        yield from ((index, fights) for index, each in enumerate(forecasts) if not each.finished)
        first = fights.stop


def new_seed() -> int:
    """A seed that is short enough to type again."""
    return secrets.randbelow(1_000_000)


def _check(what: str, number: int, most: int) -> None:
    if not 1 <= number <= most:
        raise Refusal(f"A forecast takes from 1 to {most:,} {what}.", "limit")


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
