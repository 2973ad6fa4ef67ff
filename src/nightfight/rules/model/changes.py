"""A change: one thing that an effect does, as it is typed in a line or a house-rule file."""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from nightfight.rules.model.names import fold, hint, nearest, printable
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.traits import KNOWN, SHORT_FORMS, known_trait

MOST_CHANGES = 20
_LONGEST = 300
MOST_AMOUNT = 50

# Which rolls `dice` and `diff` can select. The last two are made by others, against the bearer.
ROLLS = (
    *("action", "attack", "dodge", "damage", "soak", "initiative", "knockdown", "break", "flee"),
    *("abort", "free", "beast", "frenzy", "rotschreck", "attackers", "incoming"),
)
_TYPES = ("bashing", "lethal", "aggravated")


class Form(NamedTuple):
    """In a pattern, N is a number and +N a signed one. WORD is one of `words`, or else any tag."""

    pattern: str
    means: str
    words: tuple[str, ...] = ()
    # Whether `with` and `without` can narrow it.
    narrows: bool = False


FORMS = {
    "dice": Form("WORD dice +N", "Adds dice to those rolls, or to actions", ROLLS, True),
    "diff": Form("WORD diff +N", "Shifts their difficulty", ROLLS, True),
    "no": Form("no WORD", "Forbids what has that tag; also `no wounds`, `no soak`", (), True),
    "only": Form("only WORD", "Forbids every move without one of those tags"),
    "hurts": Form("hurts N WORD", "Harms as each turn ends", (*_TYPES, "fire", "sunlight")),
    "heals": Form("heals N", "Heals bashing, then lethal, as each turn ends"),
    "regenerates": Form("regenerates at N", "Rolls Stamina as each turn ends, to heal a level"),
    "harm": Form("harm +N", "Adds levels to harm, before it is soaked", (), True),
    "soaks": Form("soaks WORD", "Soaks harm with that tag by Stamina and Fortitude"),
    "takes": Form("takes WORD", "Sets the type of the harm that it takes", _TYPES, True),
    "deals": Form("deals WORD", "Sets the type of the harm that it deals", _TYPES, True),
    "immune": Form("immune to WORD", "To `harm`, `holds`, `stakes`, or such effects", (), True),
    "has": Form("has WORD", "Fangs bite with no hold", ("claws", "fangs")),
    "is": Form(
        "is WORD",
        "Obedient spends its next action unasked; last acts after everyone",
        ("unseen", "immobilized", "stunned", "obedient", "last"),
    ),
    "extra": Form("extra WORD action", "Grants one more action a turn, for moves with that tag"),
    "daunts": Form("daunts by WORD", "Attackers first roll Courage, at the sum of those traits"),
    "walks": Form("walks N%", "Scales a walk"),
    "runs": Form("runs N%", "Scales a jog or a run"),
    "until": Form(
        "until WORD", "Ends on such a move; or `wounded`, `hits`, `source acts`", (), True
    ),
    "levels": Form("health levels +N", "Adds Bruised levels. For a kind, a clan or a merit"),
    "shift": Form("WORD +N", "Shifts a trait, past the generation's limit and never below 0"),
    "set": Form("WORD N", "Sets a trait"),
}
TRAIT_FORMS = ("shift", "set", "daunts")
# These are all or nothing.
_NEVER_NARROWED = ("actions", "wounds", "holds", "stakes", "wounded", "source acts")
_SPELLINGS = {
    **{"difficulty": "diff", "die": "dice", "defense": "defence", "agg": "aggravated"},
    **{"normal": "lethal", "rötschreck": "rotschreck"},
}
_SLOTS = {"WORD ": "(?:(?P<word>.+) )?", "WORD": "(?P<word>.+)"}
_SLOTS |= {"+N": "(?P<amount>[+-][0-9]+)", "N": "(?P<amount>[0-9]+)"}


class Change(NamedTuple):
    """It holds `with` all of `needs`, `without` any of `lacks`, `unless` its bearer has a tag."""

    form: str
    words: tuple[str, ...] = ()
    amount: int = 0
    needs: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        return self.words[0] if self.words else ""

    def fits(self, tags: Collection[str]) -> bool:
        return all(tag in tags for tag in self.needs) and not any(t in tags for t in self.lacks)

    def __str__(self) -> str:
        words = (" and " if self.form == "daunts" else " or ").join(self.words)
        text = FORMS[self.form].pattern.replace("+N", f"{self.amount:+}")
        text = text.replace("N", str(self.amount)).replace("WORD", words)
        if self.form in ("dice", "diff"):
            text = text.removeprefix("action ")
        for lead, joiner, tags in zip(_CONDITIONS, _JOINERS, self[3:], strict=True):
            if tags:
                text += f" {lead} {joiner.join(tags)}"
        return text


_CONDITIONS, _JOINERS = ("with", "without", "unless"), (" and ", " or ", " or ")


@cache
def _regex(form: str) -> re.Pattern[str]:
    slots = "|".join(map(re.escape, _SLOTS))
    return re.compile(re.sub(slots, lambda slot: _SLOTS[slot[0]], FORMS[form].pattern))


@lru_cache(maxsize=1024)
def parse_change(typed: str) -> Change:
    """A change from its words. Whether its tags and traits exist is for the ruleset to say."""
    if len(typed) > _LONGEST:
        raise Refusal(f"A change can have at most {_LONGEST} characters.", "limit")
    spaced = re.sub(r"([+-]) ?(?=[0-9])", r" \1", fold(printable(typed)).replace("−", "-"))
    text = " ".join(_SPELLINGS.get(word, word) for word in spaced.split())
    head, *rest = re.split(f" ({'|'.join(_CONDITIONS)}) ", text)
    conditions: dict[str, tuple[str, ...]] = dict.fromkeys(_CONDITIONS, ())
    for lead, tags in zip(rest[::2], rest[1::2], strict=True):
        conditions[lead] += tuple(tags.split(_JOINERS[_CONDITIONS.index(lead)]))
    for form in FORMS:
        if found := _regex(form).fullmatch(head):
            parts = found.groupdict()
            words = _words(form, parts.get("word") or "")
            change = Change(form, words, int(parts.get("amount") or 0), *conditions.values())
            if "word" not in parts or words:
                return _checked(change, text)
    raise not_a_change(text)


def _words(form: str, typed: str) -> tuple[str, ...]:
    if form in ("dice", "diff"):
        return ({"": "action", "defence": "dodge"}.get(typed, typed),)
    joiner = {"only": " or ", "daunts": " and "}.get(form)
    words = tuple(filter(None, typed.split(joiner) if joiner else [typed]))
    return tuple(known_trait(word) or word for word in words) if form in TRAIT_FORMS else words


def _checked(change: Change, text: str) -> Change:
    form = FORMS[change.form]
    if form.words and change.word not in form.words:
        raise not_a_change(text, advice=hint(change.word, form.words))
    most = 1_000 if change.form in ("walks", "runs") else MOST_AMOUNT
    if abs(change.amount) > most:
        raise Refusal(f'In "{text}", the number can be at most {most:,}.', "limit")
    narrows = form.narrows and change.word not in _NEVER_NARROWED
    if change.form == "immune":
        narrows = change.word == "harm"
    if (change.needs or change.lacks) and not narrows:
        raise not_a_change(text, advice="It takes no with or without.")
    return change


def not_a_change(text: str, tags: Collection[str] = (), advice: str = "") -> Refusal:
    """The refusal of a misspelt change, with the nearest one that is valid."""
    to_type = ""
    if not advice:
        mended = " ".join(_mended(word, tags) for word in text.split())
        advice = f"Did you mean {mended}?"
        if mended == text:
            advice = "Changes are like str +2, dice -1 or no actions."
            to_type = "For all: rule changes."
    return Refusal(f'"{text}" is not a change. {advice}', "syntax", to_type=to_type)


def _mended(word: str, tags: Collection[str]) -> str:
    own = {word for form in FORMS.values() for word in (*form.pattern.split(), *form.words)}
    own = {word for word in own if word.islower()} | {*_CONDITIONS, "or", "and"}
    own |= {"actions", "defence", "defense", "difficulty", "wounds", *KNOWN, *SHORT_FORMS}
    known = own | {part for tag in tags for part in tag.split()}
    if word in known or not word[0].isalpha():
        return word
    return nearest(word, sorted(own), 0.75) or nearest(word, sorted(known)) or word
