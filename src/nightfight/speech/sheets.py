"""Changes to sheets: several fighters at once, and items as people say them."""

from collections.abc import Iterator

from nightfight.language.cursor import shown
from nightfight.rules import Refusal
from nightfight.speech.clause import Clause, Reading
from nightfight.speech.lexicon import parted


def read_set(c: Clause) -> Iterator[Reading]:
    if c.subject or not (verb := c.at("verbs.rulings.set", c.first_word())):
        return
    people, at = [], verb.end
    while person := c.person_at(at + (c.key(at) == "the")):
        people.append(person.meaning)
        end = person.end + (c.key(person.end) == "'s")
        at = end + (c.key(end) in (",", "and"))
        at += c.key(at) == "and"
    if not people or any(len(each.fighters) > 1 and not each.side for each in people):
        return
    c.restore_people()
    choices = _items(c, at)
    c.mark(0, None)
    names = [each.side or c.names.spelt(each.fighters[0]) for each in people]
    for items in choices:
        yield c.says(*(f"set {name} {items}" for name in names), sure=len(choices) == 1)


def read_add(c: Clause) -> Iterator[Reading]:
    """Only the items are put right. The name is whatever was typed before the first comma."""
    c.restore_people()
    counted = c.key(1) in ("a", "an", "another") or c.number_at(1) is not None
    if c.key(0) in ("add", "npc") and "," in c.keys and not counted:
        comma = c.keys.index(",")
        choices = _items(c, comma + 1)
        c.mark(0, None)
        for items in choices:
            yield c.says(f"{c.said(0, comma)}, {items}", sure=len(choices) == 1)


def read_clan(c: Clause) -> Iterator[Reading]:
    if c.take("grammar.clan") and (clan := c.take(c.names.clans)):
        c.take_key("is")
        yield c.says(f"set {c.names.spelt(c.actor)} clan {clan}")


def _items(c: Clause, at: int) -> list[str]:
    """The rest as formal items: one list, or several if a word such as wounds leaves it open."""
    pieces: list[str] = []
    choices = [""]
    while at < len(c.keys):
        token, end = c.tokens[at], at + 1
        piece = c.said(at, end)
        vague, item = c.at("not-traits", at), c.at("items", at)
        if item and _is_valued(c, item.end):
            piece, end = item.meaning, item.end
        elif vague and _is_valued(c, vague.end) and (not pieces or pieces[-1].endswith(",")):
            if not (choices := parted(vague.meaning)):
                raise _no_trait(c.said(at, vague.end))
            piece, end = _OPEN, vague.end
        elif token.key in ("to", "=", ":", "is") or (token.key == "." and end == len(c.keys)):
            piece = " "
        elif token.key == "and":
            piece = ","
        elif token.number is not None:
            piece = token.key
        pieces.append(c.text[c.tokens[at - 1].end : token.start] + piece)
        at = end
    return ["".join(pieces).replace(" ,", ",").replace(_OPEN, choice) for choice in choices]


def _is_valued(c: Clause, at: int) -> bool:
    return c.number_at(at + (c.key(at) in ("to", "=", ":", "+", "-"))) is not None


def _no_trait(word: str) -> Refusal:
    advice = (
        "For one roll there are bonus N and diff N, and for initiative, inits NAME N."
        " For the items of a sheet: help add."
    )
    return Refusal(f'"{shown(word)}" is not kept on a sheet.', "syntax", to_type=advice)


# No statement can hold this, as it would have ended there.
_OPEN = ";"
