"""Standard output: coloured at a terminal, plain in a pipe or under NO_COLOR."""

import json
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from nightfight.rules import printable_lines
from nightfight.wording.spans import Line, Span, Style, plain

if TYPE_CHECKING:
    from rich.console import Console

_STYLES: dict[Style, str] = {
    "plain": "",
    "name": "bold",
    "dim": "dim",
    "strong": "bold",
    "success": "green",
    "one": "red",
    "wound": "bold red",
    "track": "",
    "prompt": "bold cyan",
    "error": "yellow",
    "typing": "",
}
_NARROWEST_COLUMN = 16


class Screen:
    def __init__(self) -> None:
        self._console: Console | None = None
        if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
            from rich import console

            self._console = console.Console(highlight=False)

    def show(self, lines: Iterable[Line]) -> None:
        # An imported log may hold anything, and none of it may steer the terminal.
        lines = ([Span(printable_lines(text), style) for text, style in line] for line in lines)
        if self._console:
            for line in lines:
                _print_wrapped(self._console, line)
        else:
            sys.stdout.writelines(plain(line) + "\n" for line in lines)
        sys.stdout.flush()

    def show_json(self, values: Iterable[Any]) -> None:
        sys.stdout.writelines(json.dumps(value) + "\n" for value in values)
        sys.stdout.flush()


def _print_wrapped(console: "Console", line: Line) -> None:
    """A row of a table wraps inside its last column, if that leaves room."""
    from rich.text import Text

    text = Text()
    for span in line:
        styled = Text(span.text, _STYLES[span.style])
        if span.style == "track":
            styled.highlight_regex(r"[*X/]+", _STYLES["wound"])
            styled.highlight_regex(r"\.+", _STYLES["dim"])
        text.append(styled)
    columns, gap, _ = text.plain.rpartition("  ")
    first, last = text[: len(columns + gap)], text[len(columns + gap) :]
    room = console.width - first.cell_len
    if room < _NARROWEST_COLUMN:
        console.print(text)
        return
    for piece in last.wrap(console, room):
        console.print(first + piece)
        first = Text(" " * first.cell_len)
