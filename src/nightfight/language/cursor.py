"""Reading a statement word by word, with second thoughts about where a name ends."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from nightfight.language.line import Word
from nightfight.rules import (
    MAX_NAME,
    MAX_NUMBER,
    Fighter,
    Refusal,
    State,
    fold,
    hint,
    listed,
    printable,
    stem_of,
)

Role = Literal["anyone", "player", "storyteller"]
T = TypeVar("T")

_NUMBER = re.compile(r"[+-]?[0-9]+")
_MOST_READINGS = 40


class Permissions(Protocol):
    """Whoever speaks the line. The language says what a command needs; the table enforces it."""

    def require(self, role: Role, doing: str) -> None: ...

    def require_owner(self, fighter: Fighter) -> None: ...

    def require_sight(self, fighter: Fighter) -> None: ...

    def own_fighter(self, preferred: list[Fighter]) -> Fighter:
        """The fighter that a line without a name is for; `preferred` ones are due."""

    def own_fighters(self) -> list[Fighter] | None:
        """A player's fighters; None for the Storyteller."""


class _Reading(NamedTuple):
    """So many words, as a name. Unless it is a side's, several fighters make it ambiguous."""

    words: int
    fighters: list[Fighter]
    side: bool = False


def shown(text: str) -> str:
    """A user's words, fit to quote in an error."""
    return printable(text if len(text) <= MAX_NAME else text[:MAX_NAME] + "…")


@lru_cache(maxsize=1024)
def plurals(name: str) -> tuple[str, ...]:
    """What a numbered fighter and its fellows may be called: thugs, for thug 2."""
    if not (stem := stem_of(name)):
        return ()
    return f"{stem}s", f"{stem}es", f"{stem.removesuffix('f')}ves", f"{stem.removesuffix('y')}ies"


class Cursor:
    def __init__(
        self, state: State, permissions: Permissions, source: str, words: list[Word]
    ) -> None:
        self.state, self.permissions, self.source, self.words = state, permissions, source, words
        self.at = 0
        # What follows the line's #.
        self.description = ""
        # Whether names are whole, so that Thug 1, once removed, is never taken for Thug 10.
        self.exact = False
        # Whether the last name that was read was a side's.
        self.side_named = False
        self.verb = ""
        self.usage = ""
        # The fighter named before the colon, or given an order.
        self.prefix: Fighter | None = None
        self.named: set[int] = set()
        self._clause: tuple[list[Word], int, int] = ([], 0, 0)
        self._trail: list[int] = []
        self._widths: list[int] = []

    def attempt(self, parser: Callable[["Cursor"], T]) -> T:
        """Parse the rest, trying each reading of its names until one leaves a valid command."""
        start = (self.at, self.words, self.verb, self.prefix)
        first: tuple[Any, ...] = ()
        for _ in range(_MOST_READINGS):
            self.at, self.words, self.verb, self.prefix = start
            self._widths = []
            try:
                parsed = parser(self)
                self.finish()
            except Refusal as refusal:
                if refusal.kind == "forbidden":
                    raise
                # Keeping the refusal itself would make a cycle, through its traceback.
                first = first or refusal.args
                if not self._next_reading():
                    break
            else:
                return parsed
        raise Refusal(*first)

    def _next_reading(self) -> bool:
        trail = (self._trail + [0] * len(self._widths))[: len(self._widths)]
        while trail and trail[-1] + 1 >= self._widths[len(trail) - 1]:
            trail.pop()
        self._trail = [*trail[:-1], trail[-1] + 1] if trail else []
        return bool(trail)

    def error(self, problem: str, to_type: str = "") -> Refusal:
        usage = self.usage and f"Usage: {self.usage}"
        return Refusal(problem, "syntax", to_type=f"{to_type} {usage}".strip())

    def expected(self, what: str, to_type: str = "") -> Refusal:
        if self.done:
            return self.error(f"Say {what}.", to_type)
        return self.error(f'Expected {what}, not "{shown(self.words[self.at].text)}".', to_type)

    def finish(self) -> None:
        if not self.done:
            raise self.error(f'"{shown(self.rest())}" does not belong there.')

    @property
    def done(self) -> bool:
        return self.at >= len(self.words)

    def peek(self, ahead: int = 0) -> str:
        index = self.at + ahead
        return self.words[index].key if index < len(self.words) else ""

    def accept(self, *keys: str) -> str | None:
        if (key := self.peek()) in keys:
            self.at += 1
            return key
        return None

    def choice(self, *keys: str) -> str:
        if key := self.accept(*keys):
            return key
        raise self.expected(listed(keys, "or"))

    def take(self, count: int) -> str:
        """That many words, as typed."""
        words, self.at = self.words[self.at : self.at + count], self.at + count
        return " ".join(word.text for word in words)

    def rest(self, count: int | None = None) -> str:
        """The next words, or all that are left, with their punctuation."""
        words = self.words[self.at :][:count]
        self.at += len(words)
        if len(words) == 1:
            return words[0].text
        return self.source[words[0].start : words[-1].end] if words else ""

    def clause(self) -> int:
        """How many words there are before the next comma."""
        # The end is remembered, or reading a long clause would take quadratic time.
        words, start, end = self._clause
        if words is not self.words or not start <= self.at <= end:
            end = self.at
            while end < len(self.words) and self.words[end].key != ",":
                end += 1
            self._clause = (self.words, self.at, end)
        return end - self.at

    def phrases(self) -> Iterator[tuple[int, str]]:
        """Each run of words from here that could be a name, longest first, with its count."""
        runs, text = [], ""
        for count, word in enumerate(self.words[self.at : self.at + MAX_NAME], 1):
            if word.quoted and count == 1:
                return iter([(1, fold(word.text))])
            text = f"{text} {word.key}".lstrip()
            # Folding can make a name longer than it was typed.
            if word.quoted or word.is_mark or len(text) > 20 * MAX_NAME:
                break
            runs.append((count, text))
        return reversed(runs)

    def split_words(self, marks: str) -> None:
        """Make each of these marks a word of its own from here on, as in dex+brawl."""
        pattern = re.compile(f"[{marks}]|[^{marks}]+")
        pieces = self.words[: self.at]
        for word in self.words[self.at :]:
            pieces += (
                [word]
                if word.quoted
                else (
                    Word(m[0], fold(m[0]), word.start + m.start(), word.start + m.end())
                    for m in pattern.finditer(word.text)
                )
            )
        self.words = pieces

    def at_number(self, ahead: int = 0) -> bool:
        return bool(_NUMBER.fullmatch(self.peek(ahead)))

    @property
    def at_sign(self) -> bool:
        return self.peek()[:1] in ("+", "-")

    def number(self, what: str, least: int = 0, most: int = MAX_NUMBER) -> int:
        if not self.at_number():
            raise self.expected(f"{what}, as a number")
        value = self.whole(self.peek(), max(most, MAX_NUMBER), what)
        if not least <= value <= most:
            bounds = f"at least {least}" if most == MAX_NUMBER else f"from {least} to {most}"
            raise Refusal(f"{what[0].upper()}{what[1:]} must be {bounds}, not {value}.", "syntax")
        self.at += 1
        return value

    def whole(self, digits: str, most: int = MAX_NUMBER, what: str = "") -> int:
        if len(digits) > MAX_NAME or abs(int(digits)) > most:
            pool = ", and a pool 100 dice" if "dice" in what else ""
            raise Refusal(f"A number can be at most {most:,}{pool}.", "limit")
        return int(digits)

    def maybe_number(self, what: str, least: int = 0, most: int = MAX_NUMBER) -> int | None:
        return self.number(what, least, most) if self.at_number() else None

    def actor(self, preferred: list[Fighter] | None = None) -> Fighter:
        """The fighter who does this."""
        fighter = self.prefix or self.permissions.own_fighter(preferred or self.state.awaited)
        self.named.add(fighter.id)
        return fighter

    def fighter(self, what: str = "which fighter") -> Fighter:
        return self._choose(what, sides=False)[0]

    def fighters(self, *, sides_last: bool = False) -> list[Fighter]:
        """One fighter, all of a side, or all who are numbered alike, as in "thugs".

        With `sides_last`, the start of a fighter's name comes first, as before the verb took sides.
        """
        return self._choose("which fighter or side", sides=True, sides_last=sides_last)

    def group(self, *, sides_last: bool = False) -> list[Fighter]:
        """The same, or a list of them, for a verb that expects no comma after a name."""
        found = self.fighters(sides_last=sides_last)
        while joint := self.accept(",", "and"):
            if joint == ",":
                self.accept("and")
            found = [*found, *self.fighters(sides_last=sides_last)]
        return list({fighter.id: fighter for fighter in found}.values())

    def _choose(self, what: str, *, sides: bool, sides_last: bool = False) -> list[Fighter]:
        if self.done or self.words[self.at].is_mark:
            raise self.expected(what)
        readings = self._readings(sides=sides)
        if sides_last:
            readings = self._readings(sides=False) + [each for each in readings if each.side]
        if not readings:
            raise self._unknown_fighter(sides=sides)
        depth = len(self._widths)
        self._widths.append(len(readings))
        count, found, self.side_named = readings[
            self._trail[depth] if depth < len(self._trail) else 0
        ]
        typed = self.take(count)
        if len(found) > 1 and not self.side_named:
            names = listed((fighter.name for fighter in found), "or")
            advice = "Type more of it"
            if sides and all(f"{fold(typed)}s" in plurals(fold(f.name)) for f in found):
                advice += f", or for all of them, {shown(typed)}s"
            raise Refusal(f'"{shown(typed)}" could be {names}. {advice}.', "ambiguous")
        self.named.update(fighter.id for fighter in found)
        return found

    def _readings(self, *, sides: bool) -> list[_Reading]:
        """Exact names first, then prefixes, then plurals."""
        names = {fold(fighter.name): fighter for fighter in self.state.fighters.values()}
        exact, partial, plural = [], [], []
        for count, text in self.phrases():
            if text in names:
                exact.append(_Reading(count, [names[text]]))
            elif sides and (side := [f for f in names.values() if f.side and fold(f.side) == text]):
                exact.append(_Reading(count, side, side=True))
            elif text and (found := [f for name, f in names.items() if name.startswith(text)]):
                partial.append(_Reading(count, found))
            if sides and (alike := [f for name, f in names.items() if text in plurals(name)]):
                plural.append(_Reading(count, alike, side=True))
        return exact if self.exact else exact + partial + plural

    def _unknown_fighter(self, *, sides: bool) -> Refusal:
        if self.exact:
            return Refusal("That fighter is no longer at the table, or has a new name.")
        typed = self.words[self.at].text
        known = sorted({f.side for f in self.state.fighters.values() if f.side})
        if fold(typed) in map(fold, known):
            side = shown(typed)
            advice = f"For all at once: set {side} ..., or order {side} ..."
            return Refusal(f'"{side}" is a side. Name one of them.', "syntax", to_type=advice)
        names = [fighter.name for fighter in self.state.fighters.values()]
        within = [name for name in names if fold(typed) in fold(name).split()]
        problem = f'Nobody here is called "{shown(typed)}".'
        if not names:
            return Refusal(f"{problem} Add a fighter first.", "syntax", to_type=": add NAME.")
        advice = hint(typed, within or names)
        if sides and known:
            advice += f" Or name a side: {listed(known, 'or')}."
        return Refusal(f"{problem} {advice}", "syntax")
