"""Standard output: coloured at a terminal, plain in a pipe or under NO_COLOR."""

import json
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from nightfight.wording.spans import Line, Style, plain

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
    "prompt": "bold cyan",
    "error": "yellow",
}


class Screen:
    def __init__(self) -> None:
        self._console: Console | None = None
        if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
            from rich import console

            self._console = console.Console(highlight=False)

    def show(self, lines: Iterable[Line]) -> None:
        if self._console:
            from rich.text import Text

            for line in lines:
                self._console.print(Text.assemble(*((s.text, _STYLES[s.style]) for s in line)))
        else:
            sys.stdout.writelines(plain(line) + "\n" for line in lines)
        sys.stdout.flush()

    def show_json(self, values: Iterable[Any]) -> None:
        sys.stdout.writelines(json.dumps(value) + "\n" for value in values)
        sys.stdout.flush()
