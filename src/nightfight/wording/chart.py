"""Forecasts as SVG pictures."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from nightfight.wording.forecast import (
    fates_in,
    heading,
    how_many_heading,
    points,
    width_of,
)
from nightfight.wording.odds import percent

# A colour each, from a palette that stays distinct for the colour-blind.
_FATES = {"incapacitated": "#e69f00", "staked": "#56b4e9", "torpor": "#0072b2", "dead": "#8b1a1a"}
_WIN, _DRAW, _TRACK = "#009e73", "#8c8c8c", "#ececec"
# The chart's measures, in pixels.
_EDGE, _ROW, _BAR, _LETTER = 20, 26, 400, 8
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def forecast_chart(forecasts: Sequence[dict[str, Any]]) -> str:
    """One forecast, or several, one under another."""
    names = [name for each in forecasts for name in (*each["wins"], *each["fighters"], "draw")]
    canvas = _Canvas(names)
    for forecast in forecasts:
        canvas.heading(heading(forecast))
        for side, share in forecast["wins"].items():
            canvas.estimate(side, share, forecast["margins"][side])
        canvas.row("draw", {_DRAW: forecast["draws"]}, percent(forecast["draws"]))
        canvas.legend({fate: _FATES[fate] for fate in fates_in(forecast) if fate in _FATES})
        for name, fighter in forecast["fighters"].items():
            shares = {colour: fighter[fate] for fate, colour in _FATES.items()}
            canvas.row(name, shares, f"{percent(fighter['falls'])} falls")
    return canvas.svg(" ".join(map(_summary, forecasts)))


def _summary(forecast: dict[str, Any]) -> str:
    wins = ", ".join(f"{side} {percent(share)}" for side, share in forecast["wins"].items())
    return f"Wins under {forecast['rules']}: {wins}."


def how_many_chart(answer: dict[str, Any]) -> str:
    rows = {f"{row['count']} \u00d7 {answer['enemy']}": row for row in answer["counts"]}
    canvas = _Canvas(list(rows))
    canvas.heading(how_many_heading(answer))
    canvas.legend({"the players win": _WIN})
    for label, row in rows.items():
        canvas.estimate(label, row["win"], row["margin"])
    dead, fallen = _FATES["dead"], _FATES["incapacitated"]
    canvas.legend({"one of them is destroyed": dead, "one falls": fallen})
    for label, row in rows.items():
        shares = {dead: row["any_destroyed"], fallen: row["any_falls"] - row["any_destroyed"]}
        canvas.row(label, shares, f"{percent(row['any_destroyed'])}, {percent(row['any_falls'])}")
    wins = ", ".join(f"{label} {percent(row['win'])}" for label, row in rows.items())
    return canvas.svg(f"The players' chance against {wins}.")


class _Canvas:
    """Rows of labelled bars, drawn from the top down."""

    def __init__(self, labels: Sequence[str]) -> None:
        left = _EDGE + (max(map(width_of, labels)) + 2) * _LETTER
        self._left, self._right, self._y = left, left + _BAR + 14 * _LETTER, 0
        self._shapes: list[str] = []

    def heading(self, text: str) -> None:
        self._y += _ROW + _EDGE // 2
        self._right = max(self._right, _EDGE + width_of(text) * (_LETTER + 1))
        self._text(_EDGE, text, 'font-weight="bold"')

    def row(self, label: str, shares: dict[str, float], figure: str) -> None:
        self._y += _ROW
        self._text(self._left - _LETTER, label, 'text-anchor="end"')
        self._box(self._left, _BAR, _TRACK)
        x: float = self._left
        for colour, share in shares.items():
            self._box(x, share * _BAR, colour)
            x += share * _BAR
        self._text(self._left + _BAR + _LETTER, figure)

    def estimate(self, label: str, share: float, margin: float) -> None:
        self.row(label, {_WIN: share}, f"{percent(share)} ± {points(margin)}")
        ends = max(share - margin, 0), min(share + margin, 1)
        start, stop = (self._left + end * _BAR for end in ends)
        path = f"M{start:.1f} {self._y - 9}v8m0 -4H{stop:.1f}m0 -4v8"
        self._shapes.append(f'<path d="{path}" fill="none" stroke="black"/>')

    def legend(self, colours: dict[str, str]) -> None:
        self._y += _ROW + _EDGE // 2
        x = self._left
        for label, colour in colours.items():
            self._box(x, 2 * _LETTER, colour)
            self._text(x + 2.5 * _LETTER, label)
            x += (len(label) + 4) * _LETTER

    def svg(self, title: str) -> str:
        width, height = self._right + _EDGE, self._y + _EDGE
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
                f' viewBox="0 0 {width} {height}" role="img" font-family="sans-serif"'
                ' font-size="14">',
                f"<title>{_as_xml(title)}</title>",
                f'<rect width="{width}" height="{height}" fill="white"/>',
                *self._shapes,
                "</svg>\n",
            ]
        )

    def _text(self, x: float, text: str, more: str = "") -> None:
        self._shapes.append(f'<text x="{x:.0f}" y="{self._y}" {more}>{_as_xml(text)}</text>')

    def _box(self, x: float, width: float, colour: str) -> None:
        place = f'x="{x:.1f}" y="{self._y - 14}" width="{width:.1f}" height="18"'
        self._shapes.append(f'<rect {place} fill="{colour}"/>')


def _as_xml(text: str) -> str:
    """XML has no way to write some characters that a file's name may hold."""
    return escape(_NOT_XML.sub("\ufffd", text))
