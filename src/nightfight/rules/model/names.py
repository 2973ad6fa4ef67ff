"""How names compare, and which are allowed."""

import difflib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from nightfight.rules.model.refusal import MAX_NAME, Refusal

_RESERVED = ',;:#<>"“”'
# Direction overrides would let a name reorder the text around it.
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def fold(text: str) -> str:
    """The form in which two names are compared."""
    return _fold_short(text) if len(text) <= MAX_NAME else _fold(text)


def _fold(text: str) -> str:
    # Phones type a curly apostrophe where keyboards type a straight one.
    folded = unicodedata.normalize("NFKC", text).casefold().replace("\u2019", "'")
    return " ".join(unicodedata.normalize("NFKC", folded).split())


_fold_short = lru_cache(maxsize=4096)(_fold)


def stem_of(name: str) -> str:
    """A numbered name without its number: Thug, for Thug 2. Empty if it has none."""
    stem, _, number = name.rpartition(" ")
    return stem if number.isdecimal() else ""


def is_control(character: str) -> bool:
    """Whether a character could steer a terminal or break a line, rather than be read."""
    return character in _BIDI_CONTROLS or unicodedata.category(character) in (
        "Cc",
        "Cs",
        "Zl",
        "Zp",
    )


def printable(text: str) -> str:
    """A user's text with every control character turned into a space."""
    return text if text.isprintable() else "".join(" " if is_control(c) else c for c in text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def check_name(name: str) -> str:
    """Return the name with its spaces tidied, or refuse it."""
    if len(name := name.strip(" ")) > MAX_NAME:
        raise Refusal(f"A name can have at most {MAX_NAME} characters. Shorten it.", "limit")
    if any(c in _RESERVED or is_control(c) for c in name + fold(name)):
        raise Refusal(
            'A name cannot contain , ; : # < > " or control characters. Leave them out.', "syntax"
        )
    if all(unicodedata.category(c)[0] in "ZCM" for c in name):
        raise Refusal("A name needs at least one visible character.", "syntax")
    return " ".join(name.split())


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The choice that a mistyped word most likely meant."""
    by_fold = {fold(choice): choice for choice in choices}
    close = difflib.get_close_matches(fold(word[:MAX_NAME]), by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def hint(word: str, choices: Iterable[str]) -> str:
    """A sentence to follow "unknown word": the likely one, or else the choices."""
    choices = list(dict.fromkeys(choices))
    if likely := nearest(word, choices, 0.65):
        return f"Did you mean {likely}?"
    return f"Choose from {listed(choices, 'or')}." if choices else "There are none yet."


def listed(words: Iterable[str], joiner: str = "and", most: int = 20) -> str:
    """Words as a person would list them: "a, b and c"."""
    words = list(words)
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)
