"""`nightfight sim`: a forecast of the fight that a script sets up."""

import math
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

import click

from nightfight.cli import options
from nightfight.sim import FIGHTS, MAX_FIGHTS, MAX_JOBS, MAX_TURNS, TURNS

if TYPE_CHECKING:
    from nightfight.sim.forecast import Forecast

_INTERRUPTED = 130


@click.command(context_settings={"show_default": True})
@click.argument("file")
@click.option(
    "--fights",
    type=click.IntRange(1, MAX_FIGHTS),
    metavar="N",
    help=f"Play this many; {FIGHTS:,} unless there is a margin.",
)
@click.option(
    "--margin",
    type=click.FloatRange(0.1, 25),
    metavar="POINTS",
    help="Stop once every chance is known to so many points in 100.",
)
@click.option("--sample", is_flag=True, help="Also show one fight in full.")
@click.option("--how-many", "enemy", metavar="NAME", help="Vary the number of this enemy.")
@click.option("--up-to", type=click.IntRange(min=1), metavar="N", help="The most of that enemy.")
@options.seed
@options.json
@options.rules
@click.option("--compare", metavar="NAME|FILE", help="Also play the fights under this ruleset.")
@click.option("--chart", type=options.FILE, metavar="FILE", help="Save a chart as SVG.")
@click.option(
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    metavar="N",
    help="Processes; by default one a core.",
)
@click.option(
    "--turns", type=click.IntRange(1, MAX_TURNS), default=TURNS, metavar="N", help="Then a draw."
)
def sim(
    file: str,
    fights: int | None,
    margin: float | None,
    sample: bool,
    enemy: str | None,
    up_to: int | None,
    seed: int | None,
    json: bool,
    rules: str | None,
    compare: str | None,
    chart: Path | None,
    jobs: int | None,
    turns: int,
) -> None:
    """Forecast an encounter. The sides that the script in FILE sets up fight many times."""
    from nightfight.cli.screen import Screen
    from nightfight.cli.script import set_up
    from nightfight.files import read_file
    from nightfight.rulesets.load import load
    from nightfight.sim.encounter import encounter
    from nightfight.sim.fights import sample_fight
    from nightfight.sim.how_many import how_many
    from nightfight.sim.run import new_seed, simulate
    from nightfight.wording.chart import forecast_chart, how_many_chart
    from nightfight.wording.forecast import forecast_lines, how_many_lines, sample_lines

    _check_options(margin, enemy, up_to, compare, chart)
    seed = new_seed() if seed is None else seed
    table = set_up(file, rules, seed)
    start = encounter(table.state)
    varied = None if enemy is None else how_many(start, table.seating.owners, enemy, up_to)
    encounters = list(varied.encounters.values()) if varied else [start]
    if compare:
        encounters.append(encounter(table.state, load(compare, read_file)))
    shown = sample_fight(start, seed, turns) if sample else None
    with _ctrl_c() as cancel, _progress() as progress:
        forecasts = simulate(
            encounters,
            fights or (MAX_FIGHTS if margin else FIGHTS),
            margin=(margin or 0) / 100,
            seed=seed,
            turns=turns,
            jobs=jobs,
            progress=progress,
            cancel=cancel,
        )
    if varied:
        answer = varied.to_json(forecasts)
        lines, picture = how_many_lines(answer), how_many_chart(answer)
    else:
        first, *second = each = [forecast.to_json() for forecast in forecasts]
        answer = first | {"compare": second[0]} if second else first
        lines, picture = forecast_lines(*each), forecast_chart(each)
    if shown:
        answer, lines = answer | {"sample": shown._asdict()}, [*sample_lines(*shown), [], *lines]
    if json:
        Screen().show_json([answer])
    else:
        Screen().show(lines)
    if chart:
        chart.write_text(picture, encoding="utf-8")
    if cancel.is_set():
        sys.exit(_INTERRUPTED)


def _check_options(
    margin: float | None,
    enemy: str | None,
    up_to: int | None,
    compare: str | None,
    chart: Path | None,
) -> None:
    from nightfight.rules import Refusal

    if margin and math.isnan(margin):
        raise Refusal("The margin is a number of points, as in: --margin 2")
    if chart and chart.suffix.lower() != ".svg":
        raise Refusal(f"A chart is saved as SVG, so give it such a name: {chart.stem}.svg")
    if up_to and enemy is None:
        raise Refusal(f"Say which enemy to count, as in: --how-many thug --up-to {up_to}")
    if compare and enemy is not None:
        raise Refusal("Ask --how-many under one ruleset at a time. Choose it with --rules.")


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
def _progress() -> Iterator[Callable[[list["Forecast"]], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    from nightfight.sim.forecast import share_done

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Fighting (Ctrl-C stops)", total=1)
        yield lambda forecasts: bar.update(task, completed=share_done(forecasts))
