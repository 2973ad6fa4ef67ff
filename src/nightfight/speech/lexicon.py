"""Cutting text into tokens, and finding phrases among them."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import resources
from typing import Any, Generic, NamedTuple, TypeVar

from nightfight.rules import fold

T = TypeVar("T")

# 2.5 and 1,000 are each one word, and no number, lest a part be taken for the whole.
# A hyphen is a minus only before a number that it is not joined to a word by.
_TOKEN = re.compile(
    r'["“](?P<quoted>[^"“”]*)["”]|[0-9]+(?:\.[0-9]+|,[0-9]{3}\b)*'
    r"|[\'’][^\W\d_]+|[^\W\d_]+|(?<!\w)-|(?<=[0-9])-(?=[0-9])|[^\s-]"
)
_LONGEST_NUMBER = 9
_MOST_SKIPPED = 3


class Token(NamedTuple):
    key: str
    start: int
    end: int
    quoted: bool = False

    @property
    def number(self) -> int | None:
        digits = self.key.isascii() and self.key.isdigit() and len(self.key) <= _LONGEST_NUMBER
        return int(self.key) if digits and not self.quoted else None


class Match(NamedTuple, Generic[T]):
    meaning: T
    start: int
    end: int


@cache
def _document() -> dict[str, Any]:
    return tomllib.loads(resources.files(__package__).joinpath("words.toml").read_text("utf-8"))


def parted(phrases: str) -> list[str]:
    return [phrase.strip() for phrase in phrases.split(",") if phrase.strip()]


def tokens_of(text: str) -> list[Token]:
    numbers = _document()["numbers"]
    return [
        Token(str(numbers.get(key := fold(match[0]), key)), *match.span())
        if match["quoted"] is None
        else Token(fold(match["quoted"]), *match.span(), quoted=True)
        for match in _TOKEN.finditer(text)
    ]


def keys_of(text: str) -> tuple[str, ...]:
    return tuple(token.key for token in tokens_of(text))


def inflected(phrase: str) -> Iterator[str]:
    """A verb as it is, and with -s and -ing. Forms that English lacks do no harm."""
    verb, space, rest = phrase.partition(" ")
    forms = [verb]
    if len(verb) > 1:
        forms += [f"{verb}es" if verb.endswith(("s", "x", "ch", "sh", "o")) else f"{verb}s"]
        forms += [f"{verb}ing", f"{verb}{verb[-1]}ing"]
        forms += [f"{verb[:-1]}ing"] * verb.endswith("e") + [f"{verb[:-1]}ies"] * verb.endswith("y")
    return (form + space + rest for form in forms)


@cache
def determiners() -> dict[str, str]:
    """Each word that may be skipped inside a phrase, with the word that stands for it there."""
    grammar = _document()["grammar"]
    articles = {word: word for word in parted(f"{grammar['article']},{grammar['colour']}")}
    return articles | dict.fromkeys(parted(grammar["possessive"]), "my")


class Lexicon(Generic[T]):
    """Phrases with their meanings. Of two alike, the first counts."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self.meanings: dict[tuple[str, ...], T] = {}
        for phrase, meaning in entries:
            self.meanings.setdefault(keys_of(phrase), meaning)
        self._starts = {keys[:n] for keys in self.meanings for n in range(1, len(keys) + 1)}

    def match(self, keys: Sequence[str | None], start: int) -> Match[T] | None:
        """The longest phrase that starts there. A None among the keys ends any phrase."""
        found: Match[T] | None = None
        phrase: tuple[str, ...] = ()
        for index in range(start, len(keys)):
            if (key := keys[index]) is None:
                break
            step = next(
                (k for k in (key, determiners().get(key)) if k and (*phrase, k) in self._starts),
                None,
            )
            if step:
                phrase += (step,)
                if phrase in self.meanings:
                    found = Match(self.meanings[phrase], start, index + 1)
            elif (
                not phrase
                or key not in determiners()
                or index - start > len(phrase) + _MOST_SKIPPED
            ):
                break
        return found


@cache
def words(path: str) -> Lexicon[str]:
    """A table of words.toml, or one key of it, such as "verbs.blood" or "grammar.dice"."""
    found, last = _document(), ""
    for last in path.split("."):
        found = found[last]
    table = {last: found} if isinstance(found, str) else found
    return Lexicon(
        (form, meaning)
        for meaning, phrases in table.items()
        for phrase in parted(phrases)
        for form in (inflected(phrase) if path.startswith("verbs.") else (phrase,))
    )


@cache
def known_words() -> frozenset[str]:
    """Every word that some phrase starts with."""
    document = _document()
    paths = [name for name in document if name not in ("numbers", "verbs")]
    paths += [f"verbs.{name}" for name in document["verbs"]]
    return frozenset(keys[0] for path in paths for keys in words(path).meanings)
