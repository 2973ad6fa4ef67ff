"""A rating as people write it: 3, 9th, Ninth, 4/6, XXXOO, ●●●○○ or ooo."""

import re
from typing import Literal, NamedTuple

FULL_ROW = 5
_FILLED = "●•⬤◉⚫⦿∙■▪◼⬛◆♦★☒☑✓✔🔴*"
_HOLLOW = "○◯◦⚪□▫◻⬜◇☆☐"
DOTS = _FILLED + _HOLLOW
_CARDINALS = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
_ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
    " thirteenth fourteenth fifteenth sixteenth"
)
_WORDS = {word: n for words in (_CARDINALS, _ORDINALS) for n, word in enumerate(words.split())}

_MARK = f"[{DOTS}xo]"
_NUMERAL = r"\d{1,4}(?:[.,]0{1,2})?(?:st|nd|rd|th|º|°)?(?: ?(?:/|of) ?\d{1,4})?"
# To be compiled without regard to case. What follows a rating must not make it part of a sum,
# a fraction, a range or a word.
RATING = (
    rf"(?:(?>{_NUMERAL})(?: dots?)?(?![.,]\d"
    r"| ?(?:[-+–/>→]|->|to ) ?\d++(?! ?(?:per|a|/) ?turn)|['%])"
    rf"|(?>{_MARK}(?:[0._-]{{0,9}}{_MARK}| {_MARK}++(?!\w)){{0,59}}[0._-]{{0,9}})"
    rf"|(?:{'|'.join(_WORDS)})(?: dots?)?)(?![^\W_])"
)
_WHOLE = re.compile(rf"({RATING})|[(\[] ?({RATING}) ?[)\]]", re.IGNORECASE)

# "rings" are a run of nothing but the letter o: filled dots to some, and empty ones to others.
Style = Literal["number", "ordinal", "dots", "dots and rings", "filled rings", "rings"]


class Rating(NamedTuple):
    amount: int
    style: Style = "number"
    out_of: int | None = None
    # Which of o and O the rings are.
    ring: str = ""


def rating(text: str) -> Rating | None:
    """The rating that this text is, if it is nothing else."""
    if not (match := _WHOLE.fullmatch(text)):
        return None
    text = match[1] or match[2]
    if numbers := re.findall(r"(?<![\d.,])\d+", text) if text[0].isdigit() else None:
        ordinal = re.match(r"\d+[snrtº°]", text, re.IGNORECASE)
        out_of = int(numbers[1]) if len(numbers) > 1 else None
        return Rating(int(numbers[0]), "ordinal" if ordinal else "number", out_of)
    if (word := text.lower().split()[0]) in _WORDS:
        return Rating(_WORDS[word], "ordinal" if word in _ORDINALS.split() else "number")
    return _dots(text.replace(" ", ""))


def _dots(run: str) -> Rating | None:
    if not all(mark in f"{DOTS}xXoO0._-" for mark in run):
        return None
    filled = sum(mark in _FILLED or mark in "xX" for mark in run)
    rings = sum(mark in "oO" for mark in run)
    if filled or not rings:
        return Rating(filled, "dots and rings" if rings else "dots")
    # In OOOoo or ooo--, the mark that comes first is the filled one.
    leading = len(run) - len(run.lstrip(run[0]))
    return Rating(leading, "rings" if leading == len(run) else "filled rings", ring=run[0])
