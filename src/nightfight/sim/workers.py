"""The processes that play a forecast's fights."""

import multiprocessing
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection

from nightfight.rules import Refusal
from nightfight.sim.fights import Arena
from nightfight.sim.forecast import Forecast
from nightfight.sim.tally import Tally
from nightfight.workers import LowPriority

_STOPPED = "A worker stopped before its fights were done. Try fewer jobs."


@contextmanager
def worker(forecasts: Sequence[Forecast], low_priority: bool) -> Iterator[Connection]:
    """A pipe to a new process, for `ask` and `receive`."""
    # Forking is unsafe in a server that has threads.
    context = LowPriority() if low_priority else multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(forecasts, theirs), daemon=True)
    with ours:
        with theirs, _interrupts_held():
            process.start()
        try:
            yield ours
        finally:
            process.terminate()
            process.join()


def ask(pipe: Connection, forecast: int, fights: range) -> None:
    try:
        pipe.send((forecast, fights))
    except OSError:
        raise Refusal(_STOPPED) from None


def receive(pipe: Connection) -> Tally:
    try:
        answer: Tally | Refusal = pipe.recv()
    except (EOFError, OSError):
        raise Refusal(_STOPPED) from None
    if isinstance(answer, Refusal):
        raise answer
    return answer


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started in here never hears Ctrl-C, even while it is still importing."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    # Starting the tracker lifts the mask, so that comes first.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(forecasts: Sequence[Forecast], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # One for each ruleset, so that every count of an enemy gains by what the others work out.
    arenas: dict[int, Arena] = {}
    # A closed pipe means that the parent has gone, and nobody wants the rest.
    with pipe, suppress(EOFError, ConnectionError):
        while True:
            index, numbers = pipe.recv()
            forecast, tally = forecasts[index], Tally()
            try:
                start = forecast.encounter
                if arena := arenas.get(id(start.state.rules)):
                    arena.take_up(start)
                else:
                    arena = Arena(start, forecast.seed, forecast.turn_limit)
                    arenas[id(start.state.rules)] = arena
                for number in numbers:
                    arena.fight(number, tally)
            except Refusal as refusal:
                pipe.send(refusal)
            else:
                pipe.send(tally)
