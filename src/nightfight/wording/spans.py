"""Text with styles but no markup. Each front end escapes the text and chooses the look."""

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
    shown = [[name(text)] for text in texts[:MOST_NAMED]]
    if len(texts) > MOST_NAMED:
        shown.append(spans(f"{len(texts) - MOST_NAMED} more"))
    return joined(", ", shown)
