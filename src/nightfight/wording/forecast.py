"""A forecast for people, as lines of text."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Any

from wcwidth import wcswidth

from nightfight.wording.odds import bar, percent
from nightfight.wording.rolls import Event
from nightfight.wording.spans import Line, Span, sharing
from nightfight.wording.story import story

_Forecast = dict[str, Any]

_USUAL_FATES, _RARE_FATES = ("incapacitated", "torpor", "dead"), ("staked", "fled")
_MEANS = ("dealt", "taken", "blood", "willpower")
_UNUSED = {
    "storyteller": "Not used, as the Storyteller rules on what they do",
    "between-fights": "Not used, as they work only between fights",
    "never-best": "Not used, as the tactics always saw something better",
}
# What is done less often than this in a fight is not listed.
_SELDOM = 0.05


def forecast_lines(forecast: _Forecast, other: _Forecast | None = None) -> list[Line]:
    """A forecast, followed by the one under other rules with which it is compared."""
    if other is None:
        return _report(forecast)
    return [*_report(forecast), [], *_report(other), *_comparison(forecast, other)]


def _report(forecast: _Forecast) -> list[Line]:
    if not forecast["fights"]:
        return [[Span(f"Stopped before any fight under {forecast['rules']} had ended.")]]
    fighters = {f"{name} ({each['side']})": each for name, each in forecast["fighters"].items()}
    width = max(map(width_of, (*fighters, "draw")))
    lines = [[Span(heading(forecast), "strong")], []]
    for side, share in forecast["wins"].items():
        figures = f"  {percent(share):>6} {'± ' + points(forecast['margins'][side]):<7}  "
        lines.append([_cell(side, width), Span(figures), Span(bar(share).rstrip(), "success")])
    if draws := forecast["draws"]:
        figures = f"  {percent(draws):>6}{'':10}"
        lines.append([_cell("draw", width), Span(figures), Span(bar(draws).rstrip(), "dim")])
    fates = ["falls", *fates_in(forecast)]
    endings = {name: [percent(each[fate]) for fate in fates] for name, each in fighters.items()}
    means = {name: [f"{each[mean]:.1f}" for mean in _MEANS] for name, each in fighters.items()}
    heads, *rows = _table(_MEANS, means)
    lines += [[], [Span(_length(forecast))], [], *_table(fates, endings), []]
    lines += [[Span("In an average fight: levels of harm, points spent, and what was used")], heads]
    for row, fighter in zip(rows, fighters.values(), strict=True):
        lines.append([*row, Span(f"  {used_by(fighter)}".rstrip())])
    if remarks := notes(forecast):
        lines += [[], *([Span(note, "dim")] for note in remarks)]
    return lines


def _table(heads: Iterable[str], rows: Mapping[str, list[str]]) -> list[Line]:
    width, widths = max(map(width_of, rows)), {head: max(len(head), 6) for head in heads}

    def figures(cells: Iterable[str]) -> str:
        return "".join(f"  {cell:>{w}}" for cell, w in zip(cells, widths.values(), strict=True))

    return [
        [Span(" " * (width + 2) + figures(widths), "dim")],
        *([_cell(label, width), Span(figures(cells))] for label, cells in rows.items()),
    ]


def _comparison(first: _Forecast, second: _Forecast) -> list[Line]:
    """How each side fares under the second rules, and whether that is more than chance."""
    if not (first["fights"] and second["fights"]):
        return []
    lines: list[Line] = [[], [Span(f"From {first['rules']} to {second['rules']}:", "strong")]]
    width = max(map(width_of, first["wins"]))
    for side, before in first["wins"].items():
        change = second["wins"][side] - before
        margin = (first["margins"][side] ** 2 + second["margins"][side] ** 2) ** 0.5
        doubt = ", which may be chance" if abs(change) <= margin else ""
        said = f"  {change * 100:+.1f} ± {points(margin)} points{doubt}"
        lines.append([_cell(side, width), Span(said)])
    return lines


def how_many_lines(answer: _Forecast) -> list[Line]:
    counts = [row for row in answer["counts"] if row["fights"]]
    if not counts:
        return [[Span("Stopped before any fight had ended.")]]
    rows = {
        f"{row['count']} \u00d7 {answer['enemy']}": [
            f"{row['fights']:,}",
            f"{percent(row['win'])} ± {points(row['margin'])}",
            *(percent(row[key]) for key in ("draw", "any_falls", "any_destroyed")),
        ]
        for row in counts
    }
    heads, *table = _table(("fights", "the players win", "draw", "one falls", "one dies"), rows)
    bars = [Span(f"  {bar(row['win'] / 2)}".rstrip(), "success") for row in counts]
    return [
        [Span(how_many_heading(answer), "strong")],
        [],
        heads,
        *([*row, each] for row, each in zip(table, bars, strict=True)),
        [],
        [Span(f"The players' characters are taken to be {', '.join(answer['players'])}.", "dim")],
    ]


def sample_lines(steps: Iterable[Iterable[Event]], winner: str | None, whole: bool) -> list[Line]:
    # Nobody is asked for an answer, so an attack is told once, when it is rolled.
    lines = [line for step in steps for line in story(e for e in step if e["type"] != "threat")]
    ending = f"This fight goes to {winner}." if winner else "This fight is a draw."
    return [*lines, [Span(ending if whole else "The rest is too long to show.", "strong")]]


def heading(forecast: _Forecast) -> str:
    fights, asked = forecast["fights"], forecast["asked"]
    count = f"{fights:,}" if forecast["finished"] else f"Stopped after {fights:,} of {asked:,}"
    unit = "fights" if asked > 1 else "fight"
    return f"{count} {unit} under {forecast['rules']}, seed {forecast['seed']}"


def how_many_heading(answer: _Forecast) -> str:
    early = "" if answer["finished"] else ", stopped early"
    enemy = f"{answer['enemy']} ({answer['side']})"
    return f"How many of {enemy}? Under {answer['rules']}, seed {answer['seed']}{early}"


def _length(forecast: _Forecast) -> str:
    lengths = forecast["turns"]
    ended = zip(lengths, accumulate(lengths.values()), strict=True)
    most = next(turns for turns, share in ended if share >= 0.9)
    return (
        f"Turns: {forecast['mean_turns']:.1f} on average, and at most {most} in 9 fights of 10."
        f" It is a draw after {forecast['turn_limit']}."
    )


def fates_in(forecast: _Forecast) -> list[str]:
    fighters = forecast["fighters"].values()
    return [*_USUAL_FATES, *(fate for fate in _RARE_FATES if any(f[fate] for f in fighters))]


def used_by(fighter: _Forecast) -> str:
    """The powers and weapons that a fighter used, with how often in a fight."""
    used = sorted((fighter["powers"] | fighter["attacks"]).items(), key=lambda item: -item[1])
    return ", ".join(f"{what} \u00d7{times:.1f}" for what, times in used if times >= _SELDOM)


def notes(forecast: _Forecast) -> list[str]:
    """All that the forecast left out."""
    found = [
        f"These rules have no {lack['item']}, so {lack['who']} fights without."
        for lack in forecast["lacking"]
    ]
    for why, lead in _UNUSED.items():
        if unused := [each for each in forecast["unused"] if each["why"] == why]:
            found.append(f"{lead}: {_by_owner(unused)}.")
    if not forecast["beast"]:
        found.append("These rules leave the Beast out, so fire causes no Rötschreck.")
    if left_out := forecast["left_out"]:
        found.append(f"Left out, as gone or on no side that can fight: {', '.join(left_out)}.")
    return found


def _by_owner(unused: list[dict[str, str]]) -> str:
    """Those who left the same things unused are named together."""
    owners = sharing((each["who"], each["what"]) for each in unused)
    return "; ".join(f"{whats} ({', '.join(names)})" for whats, names in owners.items())


def points(share: float) -> str:
    return f"{share * 100:.1f}"


def width_of(text: str) -> int:
    return max(int(wcswidth(text)), 0) or len(text)


def _cell(name: str, width: int) -> Span:
    return Span(f"  {name}{' ' * (width - width_of(name))}", "name")
