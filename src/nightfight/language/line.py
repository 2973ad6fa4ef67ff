"""Cutting a line into statements, words and a description."""

import re
from typing import NamedTuple

from nightfight.rules import MAX_LINE, Refusal, fold, printable

# Control characters are not spaces here, so that a name which holds one is refused for it.
_SPACE = " \t\u00a0\u2000-\u200a\u202f\u205f\u3000"
_TOKEN = re.compile(
    # The channel calls a difficulty the "target #", so that sign starts no description.
    rf"(?i:target|diff|tn)[{_SPACE}]+#[{_SPACE}]*[0-9]+|"
    rf'(?P<description>(?<![^{_SPACE}])#.*)|["“](?P<quoted>[^"“”]*)["”]|[,;:]|["“”]'
    rf'|[^{_SPACE},;:"“”]+',
    re.DOTALL,
)


class Word(NamedTuple):
    text: str
    # What keywords are compared with; a quoted word matches none.
    key: str
    start: int
    end: int

    @property
    def quoted(self) -> bool:
        return self.key == '"'

    @property
    def is_mark(self) -> bool:
        return self.key in (",", ":")


class Line(NamedTuple):
    source: str
    statements: list[list[Word]]
    description: str


def is_blank(text: str) -> bool:
    """Whether a line is empty or a comment."""
    return text.strip()[:1] in ("", "#")


def read_line(text: str) -> Line:
    text = text.rstrip("\r\n")
    if len(text) > MAX_LINE:
        raise Refusal(f"A line can have at most {MAX_LINE:,} characters. Shorten it.", "limit")
    text = text.strip()
    statements: list[list[Word]] = [[]]
    description = ""
    for match in _TOKEN.finditer(text):
        if match["description"]:
            description = printable(match[0][1:]).strip()
        elif match["quoted"] is not None:
            statements[-1].append(Word(match["quoted"], '"', *match.span()))
        elif match[0] in '"“”':
            raise Refusal("A quote is opened and not closed. Add the other one.", "syntax")
        elif match[0] == ";":
            statements.append([])
        else:
            statements[-1].append(Word(match[0], fold(match[0]) or match[0], *match.span()))
    if not any(statements):
        raise Refusal(
            "There is no command on that line.", "syntax", to_type="For the commands: help."
        )
    return Line(text, [words for words in statements if words], description)
