"""Text with styles but no markup. Each front end escapes the text and chooses the look."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

# A `track` is a whole health track, such as [*X/....]. `typing` is advice on what to type.
Style = Literal[
    "plain",
    "name",
    "dim",
    "strong",
    "success",
    "one",
    "wound",
    "track",
    "prompt",
    "error",
    "typing",
]

MOST_NAMED = 8
_SHORTEST_RUN = 3


class Span(NamedTuple):
    text: str
    style: Style = "plain"


Line = list[Span]


def plain(line: Line) -> str:
    return "".join(span.text for span in line)


def spans(*pieces: str | Span | Line) -> Line:
    """One line from plain strings, spans and other lines."""
    line: Line = []
    for piece in pieces:
        if isinstance(piece, list):
            line += piece
        elif piece:
            line.append(piece if isinstance(piece, Span) else Span(piece))
    return line


def joined(separator: str, pieces: list[Line]) -> Line:
    return [span for piece in pieces for span in (Span(separator), *piece)][1:]


def name(text: str) -> Span:
    return Span(text, "name")


def to_type(text: str) -> Span:
    """Advice to type a command. Its line must read well without it, as a page leaves it out."""
    return Span(text, "typing")


def names(texts: list[str]) -> Line:
    pieces = [piece for run in _runs(texts) for piece in _shortened(run)]
    shown = [line for line, _ in pieces[:MOST_NAMED]]
    if more := sum(count for _, count in pieces[MOST_NAMED:]):
        shown.append(spans(f"{more} more"))
    return joined(", ", shown)


def sharing(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """From pairs of a name and a thing: each list of things, with all who have just those."""
    things: dict[str, list[str]] = {}
    for who, thing in pairs:
        things.setdefault(who, []).append(thing)
    owners: dict[str, list[str]] = {}
    for who, own in things.items():
        owners.setdefault(", ".join(own), []).append(who)
    return owners


def _runs(texts: list[str]) -> list[list[str]]:
    """The names in order, with those that count upwards together."""
    runs: list[list[str]] = []
    following = None
    for text in texts:
        if text == following:
            runs[-1].append(text)
        else:
            runs.append([text])
        stem, _, number = text.rpartition(" ")
        following = f"{stem} {int(number) + 1}" if stem and number.isdecimal() else None
    return runs


def _shortened(run: list[str]) -> list[tuple[Line, int]]:
    """Thug 1 to 4, or else each by itself; with how many fighters that is."""
    if len(run) < _SHORTEST_RUN:
        return [([name(text)], 1) for text in run]
    return [([name(f"{run[0]} to {run[-1].rpartition(' ')[2]}")], len(run))]
