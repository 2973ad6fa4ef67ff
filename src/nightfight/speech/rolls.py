"""Free rolls, in words or in the notations of dice bots and Roll20.

The pool comes first. What follows it and is no difficulty, Willpower or specialty is the reason.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field

from nightfight.language.cursor import shown
from nightfight.rules import SIDES, Refusal, nearest, slip_for, unknown_word
from nightfight.speech.clause import Clause, Reading
from nightfight.speech.lexicon import Lexicon, Match, determiners
from nightfight.speech.names import traits_of

_BRACKETS = ("(", ")", "[", "]", "{", "}")
_SLIP = 0.75
_LABELS = ("grammar.difficulty", "grammar.maybe-difficulty")


@dataclass
class _Roll:
    dice: int | None = None
    traits: list[str] = field(default_factory=list)
    difficulties: list[int] = field(default_factory=list)
    effort: list[str] = field(default_factory=list)
    # Whether it has a mark that only a roll would have, such as d10.
    notation: bool = False
    sure: bool = True
    reason: str = ""

    def spoken(self) -> list[str]:
        """The line for each difficulty that was named."""
        pool = " + ".join([*self.traits, *([str(self.dice)] if self.dice is not None else [])])
        label = "vs " if self.traits else ""
        levels = [f"{label}{each}" for each in dict.fromkeys(self.difficulties)] or [""]
        # In quotes, no word of a reason is taken for anything else.
        reason = re.sub('["“”]', "", self.reason).strip(" ,.")
        rest = (*dict.fromkeys(self.effort), f'"{reason}"' if reason else "")
        return [" ".join(("roll", pool, each, *rest)) for each in levels]


def read_roll(c: Clause) -> Iterator[Reading]:
    c.restore_people()
    start = c.first_word()
    verb = c.at("verbs.moves.roll", start)
    roll = _Roll()
    end = _read_pool(c, roll, c.first_word(verb.end if verb else start))
    if roll.dice is None and not roll.traits:
        return
    while (further := _read_option(c, roll, end)) > end:
        end = further
    if not (verb or roll.notation):
        return
    c.mark(0, end)
    prefix = c.prefix if c.subject or c.follows else ""
    # Only the verb makes it plain that the other words are a reason.
    for each in _with_reason(c, roll, end) if verb else [roll]:
        for line in each.spoken():
            yield c.says(prefix + line, sure=each.sure)


def _traits(c: Clause) -> Lexicon[str]:
    try:
        return traits_of(c.actor)
    except Refusal:
        return traits_of(None)


def _read_pool(c: Clause, roll: _Roll, at: int) -> int:
    """Read numbers and traits, and return where they end."""
    traits = _traits(c)
    if dice := c.at("grammar.dice", at):
        at = c.first_word(dice.end)
    while True:
        first = roll.dice is None and not roll.traits
        at += c.key(at) == "," and bool(len(roll.traits) == 1 and c.at(traits, at + 1))
        plus = None if first else c.at("grammar.plus", at)
        start = plus.end if plus else at
        start += c.key(start) in determiners()
        trait, number = c.at(traits, start), c.number_at(start)
        adds = plus and (c.key(at) in ("+", "plus") or roll.traits)
        # After a pool, Willpower is spent, unless it is added in so many words.
        spent = not first and c.at("effort", start) and not (roll.traits and c.key(at) == "+")
        if trait and not spent and (first or adds or (len(roll.traits) == 1 and not plus)):
            roll.traits.append(trait.meaning)
            roll.notation |= c.key(at) == "+"
            at = trait.end
        elif number is not None and not spent and (first or c.key(at) in ("+", "plus")):
            roll.dice = (roll.dice or 0) + number
            at = _read_sides(c, roll, start + 1)
        elif c.key(at) == "-" and (less := c.number_at(at + 1)) and not roll.traits and roll.dice:
            roll.dice, at = roll.dice - less, at + 2
        else:
            return at


def _read_sides(c: Clause, roll: _Roll, at: int) -> int:
    if unit := c.at("grammar.dice", at):
        roll.notation = True
        return unit.end
    if c.key(at) != "d":
        return at
    roll.notation = True
    if (sides := c.number_at(at + 1)) is None:
        return at + 1
    # Some bots write the difficulty there, but to others it is another kind of die.
    if not 1 < sides < SIDES:
        raise Refusal("Every die here has ten sides.", "syntax", to_type=", as in: roll 7 6.")
    roll.difficulties.append(sides)
    roll.sure = False
    return at + 2


def _read_option(c: Clause, roll: _Roll, at: int) -> int:
    """Read one thing that may follow the pool, and return where it ends."""
    if found := c.at("grammar.ones-cancel", at):
        return found.end
    if found := c.at("grammar.tens-again", at):
        roll.effort.append("spec")
        roll.sure &= c.state.rules.settings.specialty == "reroll"
        return found.end
    if c.key(at) == "!" and roll.notation and c.tokens[at - 1].end == c.tokens[at].start:
        roll.effort.append("spec")
        roll.sure = False
        return at + 1
    difficulty = _difficulty_at(c, at)
    # "Against 3 guards" and "target 8 yards off" are left for the reason.
    if difficulty and not (
        (c.key(at) == "against" and _runs_on(c, difficulty.end))
        or (c.key(at) == "target" and c.at("units", difficulty.end))
    ):
        roll.difficulties.append(difficulty.meaning)
        roll.notation |= bool(c.at("grammar.difficulty", at))
        return difficulty.end
    if (number := c.number_at(at + (c.key(at) == "/"))) is not None and not roll.difficulties:
        roll.difficulties.append(number)
        return at + 1 + (c.key(at) == "/")
    if found := _effort_at(c, at):
        roll.effort.append(found.meaning)
        return found.end
    if found := c.at("verbs.moves.roll", at):
        # A "dodge roll" is the defence.
        roll.notation |= c.key(at) in ("roll", "check", "test") and roll.traits != ["dodge"]
        return found.end if c.key(at) in ("roll", "check", "test", "dice") else at
    return at + (c.key(at) in (",", ".", "!", "?", *_BRACKETS))


def _difficulty_at(c: Clause, at: int) -> Match[int] | None:
    """A number after any run of labels, as in "at a difficulty of 8"."""
    end, labelled = at, False
    for _ in range(4):
        found = next(filter(None, (c.at(label, end) for label in _LABELS)), None)
        if found or c.key(end) in ("of", "=", ".", ":", "#", "with", "a", "an"):
            end, labelled = found.end if found else end + 1, labelled or bool(found)
    number = c.number_at(end)
    return Match(number, at, end + 1) if labelled and number is not None else None


def _effort_at(c: Clause, at: int) -> Match[str] | None:
    """Willpower or a specialty, with any words that say it is used."""
    end = at + (c.key(at) in ("and", "plus"))
    verb = c.at("verbs.blood.spend", end)
    end = verb.end if verb else end + (c.key(end) == "with")
    found = c.at("effort", end + (c.key(end) in determiners()))
    return Match(found.meaning, at, found.end) if found else None


def _runs_on(c: Clause, at: int) -> bool:
    """Whether a number is followed by a word that it may be counting."""
    return c.key(at).isalpha() and not _effort_at(c, at)


def _with_reason(c: Clause, roll: _Roll, start: int) -> list[_Roll]:
    """The roll with whatever the rest says of it and, if in doubt, with the rest as mere reason."""
    _check_start(c, roll, start)
    told = deepcopy(roll)
    kept, at, denied = "", start, bool(c.find("grammar.negation"))
    while at < len(c.keys):
        end = _read_aside(c, told, at, first=at == start)
        if end == at:
            end += 1
            kept += c.text[c.tokens[at - 1].end : c.tokens[at].end]
        at = end
    told.sure &= not (denied and told.effort != roll.effort)
    told.reason, roll.reason, roll.sure = kept, c.said(start), False
    c.mark(start, None)
    return [told] if told.sure else [told, roll]


def _check_start(c: Clause, roll: _Roll, at: int) -> None:
    """Refuse a reason that starts like more of the pool."""
    signed = c.key(at) in ("+", "-", "bonus") and c.number_at(at + 1) is not None
    joined = c.key(at).isalnum() and c.tokens[at - 1].end == c.tokens[at].start
    lone = len(roll.traits) == 1 and c.key(at).isalpha() and not c.at(_traits(c), at)
    if lone and (likely := slip_for(c.key(at))):
        raise unknown_word(f'There is no trait "{shown(c.key(at))}".', likely)
    unfinished = c.key(at) in ("diff", "difficulty", "@") or (
        c.key(at) == "+" and not roll.difficulties
    )
    label = any(c.at(each, at) for each in _LABELS) and not c.at("units", at + 2)
    fraction = not roll.difficulties and "." in c.key(at + label)[1:]
    if signed or unfinished or fraction or (joined and c.tokens[at - 1].number is not None):
        said = shown(c.said(at - joined, at + 1 + (signed or unfinished or label)))
        raise Refusal(
            f'"{said}" is no pool or difficulty.',
            "syntax",
            to_type="Say it as in: roll dex + brawl + 1 vs 7. A reason can go after #.",
        )


def _read_aside(c: Clause, roll: _Roll, at: int, *, first: bool) -> int:
    """Read a difficulty, an effort or a trait within the reason, and return where it ends."""
    if (difficulty := _difficulty_at(c, at)) and not c.at("units", difficulty.end):
        plain = any(c.at("grammar.difficulty", index) for index in range(at, difficulty.end))
        if plain or not roll.difficulties:
            roll.difficulties.append(difficulty.meaning)
            roll.sure &= not _runs_on(c, difficulty.end)
            return difficulty.end
    if effort := _effort_at(c, at):
        roll.effort.append(effort.meaning)
        roll.sure &= effort.end > at + 1 or c.key(at) in ("wp", "spec")
        return effort.end
    # A trait may be the other half of the pool, unless it is a verb, as in "to dodge".
    short = len(roll.traits) == 1 or (first and not roll.difficulties)
    if short and c.key(at - 1) != "to" and (trait := c.at(_traits(c), at)):
        roll.traits.append(trait.meaning)
        roll.sure = False
        return trait.end
    return _read_slip(c, roll, at) if first else at


def _read_slip(c: Clause, roll: _Roll, at: int) -> int:
    slip, number = (
        nearest(c.key(at), ("difficulty", "diff", "target", "willpower"), _SLIP),
        c.number_at(at + 1),
    )
    if slip == "willpower":
        roll.effort.append("wp")
    elif slip and number is not None and not c.at("units", at + 2) and not roll.difficulties:
        roll.difficulties.append(number)
    else:
        return at
    roll.sure = False
    return at + 1 + (slip != "willpower")
