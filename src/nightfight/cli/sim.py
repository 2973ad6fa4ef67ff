"""`nightfight sim`: a forecast of the fight that a script sets up."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Annotated

from typer import Argument, Exit, Option

from nightfight.cli.options import Json, Rules, Seed
from nightfight.sim import FIGHTS, MAX_FIGHTS, MAX_JOBS, MAX_TURNS, TURNS

_INTERRUPTED = 130


def sim(
    file: Annotated[str, Argument(help="A script that puts fighters on sides; - is stdin.")],
    fights: Annotated[int, Option(min=1, max=MAX_FIGHTS, help="How many to play.")] = FIGHTS,
    seed: Seed = None,
    as_json: Json = False,
    rules: Rules = None,
    compare: Annotated[
        str | None, Option(metavar="NAME|FILE", help="Also play the fights under this ruleset.")
    ] = None,
    chart: Annotated[Path | None, Option(dir_okay=False, help="Save a chart as SVG.")] = None,
    jobs: Annotated[
        int | None, Option(min=1, max=MAX_JOBS, help="Processes to use; one a core if not given.")
    ] = None,
    turns: Annotated[int, Option(min=1, max=MAX_TURNS, help="A draw after this many.")] = TURNS,
) -> None:
    """Play a script's sides against each other many times, and report how it went."""
    from nightfight.cli.screen import Screen
    from nightfight.cli.script import set_up
    from nightfight.files import read_file
    from nightfight.rules.refusal import Refusal
    from nightfight.rulesets.load import load
    from nightfight.sim.encounter import encounter
    from nightfight.sim.run import new_seed, simulate
    from nightfight.wording import forecast as wording

    if chart and chart.suffix.lower() != ".svg":
        raise Refusal(f"A chart is saved as SVG, so give it such a name: {chart.stem}.svg")
    seed = new_seed() if seed is None else seed
    table = set_up(file, rules, seed)
    encounters = [encounter(table)]
    if compare:
        encounters.append(encounter(table, load(compare, read_file)))
    forecasts = []
    with _ctrl_c() as cancel:
        for each in encounters:
            with _progress(each.state.rules.name, fights) as progress:
                forecast = simulate(
                    each,
                    fights,
                    seed=seed,
                    turns=turns,
                    jobs=jobs,
                    progress=progress,
                    cancel=cancel,
                )
            forecasts.append(forecast.to_json())
    first, *second = forecasts
    if as_json:
        Screen().show_json([first | {"compare": second[0]} if second else first])
    else:
        Screen().show(wording.forecast_lines(first, *second))
    if chart:
        chart.write_text(wording.chart(forecasts), encoding="utf-8")
    if cancel.is_set():
        raise Exit(_INTERRUPTED)


@contextmanager
def _ctrl_c() -> Iterator[Event]:
    """A flag that Ctrl-C sets, in place of ending the program."""
    pressed = Event()
    before = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _progress(rules: str, fights: int) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(escape(f"Fighting under {rules} (Ctrl-C stops)"), total=fights)
        yield lambda done: bar.update(task, completed=done)
