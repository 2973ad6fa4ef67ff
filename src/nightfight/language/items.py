"""The items of a character sheet, as `add`, `set` and `npc` take them."""

import re
from collections.abc import Mapping

from nightfight.language.cursor import Cursor, shown
from nightfight.language.phrases import defence_habit, point
from nightfight.rules import (
    FIGURES,
    FIRST_KINDS,
    KNOWN,
    SHORT_FORMS,
    Refusal,
    Row,
    Ruleset,
    Sheet,
    check_name,
    find,
    fold,
    known_trait,
    nearest,
    slip_for,
    trait_name,
    unknown_word,
)

# Only these kinds can end a name without a comma.
_KINDS = {kind: kind for kind in FIRST_KINDS}
_KINDS |= {"vampire": "kindred", "human": "mortal"}
_FIGURES = {figure: figure for figure in FIGURES} | {
    "gen": "generation",
    "agg": "aggravated",
    "blood pool": "max blood",
    "blood a turn": "blood per turn",
    "wp left": "willpower left",
}
_NAMED = ("weapon", "armor", "armour", "ammo", "side", "defend")
_FLAGS = ("hidden", "claws", "scope")
_NOT_TRAITS = (*_FIGURES, *SHORT_FORMS, *_NAMED, *_FLAGS)
_MOST_WORDS = 6
_VALUE = re.compile(r"([+-]?[0-9]+)(?:st|nd|rd|th)?")
ITEM_WORDS = (*FIRST_KINDS, *_NAMED, *_FLAGS, *FIGURES, "clan", "merit", "form", "unseen")


def new_name(c: Cursor) -> str:
    """The name that `add` starts with. It runs to a comma, or to what can only be an item."""
    if not c.clause():
        raise c.expected("a name")
    count = 1
    while count < c.clause() and not c.words[c.at].quoted and not _only_items_from(c, count):
        count += 1
    return check_name(c.rest(count))


def _only_items_from(c: Cursor, ahead: int) -> bool:
    word, following = c.peek(ahead), c.peek(ahead + 1)
    # Iron Claws may be a name, but a "hidden" taken for part of one would give a sheet away.
    if word == "hidden" and following in _KINDS:
        return True
    if word in _KINDS or word in _FLAGS:
        return following in ("", ",", *_FLAGS) or _starts_item(c, ahead + 1)
    return _starts_item(c, ahead)


def _starts_item(c: Cursor, ahead: int) -> bool:
    word, following = c.peek(ahead), c.peek(ahead + 1)
    if word in _NAMED or word == "max":
        return following not in ("", ",", *_KINDS)
    if not _VALUE.fullmatch(following):
        return False
    # A slip is read as an item, to be refused; but Street Brawler 2 mortal is someone.
    slip = slip_for(word, ("generation",)) and c.peek(ahead + 2) not in _KINDS
    return bool(word in _FIGURES or known_trait(word) or slip)


def read_items(c: Cursor, sheet: Sheet | None = None) -> Sheet:
    """Read the rest of the statement onto a sheet. Commas between items may be left out."""
    sheet = sheet or Sheet()
    while not c.done:
        if not c.accept(","):
            read_item(c, sheet)
    return sheet


def read_item(c: Cursor, sheet: Sheet) -> None:
    rules = c.state.rules
    if kind := c.accept(*_KINDS):
        sheet.kind = _KINDS[kind]
    elif c.accept("weapon"):
        sheet.weapons.append(_row(c, "which weapon", c.state.weapons))
    elif c.accept("armor", "armour"):
        sheet.armor = "" if c.accept("none", "0") else _row(c, "which armor", rules.armor)
    elif c.accept("ammo"):
        sheet.ammunition = "" if c.accept("none") else _row(c, "which kind", rules.ammunition)
    elif c.accept("side"):
        sheet.side = "" if c.accept("none") else _side(c)
    elif c.accept("defend"):
        sheet.defend = defence_habit(c)
    elif c.peek() in _FLAGS or (c.peek() in ("no", "not") and c.peek(1) in _FLAGS):
        on, flag = not c.accept("no", "not"), c.choice(*_FLAGS)
        if flag == "hidden":
            c.permissions.require("storyteller", "hide or reveal a fighter")
        setattr(sheet, flag, on and not c.accept("off", "none"))
    elif not _later_item(c, sheet):
        _number(c, sheet)


def _later_item(c: Cursor, sheet: Sheet) -> bool:
    """An item that the first release lacked. Before a number of its own, each is still a trait."""
    rules, word = c.state.rules, c.peek()
    if word == "at" and c.at_number(1):
        c.permissions.require("storyteller", "place a fighter")
        c.at += 1
        sheet.at = point(c)
        return True
    most = min(c.clause(), _MOST_WORDS)
    count = next((n for n in range(1, most) if c.peek(n) in _FLAGS or _starts_item(c, n)), most)
    if any(_VALUE.fullmatch(c.peek(n)) for n in range(count)):
        return False
    text = " ".join(c.peek(n) for n in range(count))
    rest = text.partition(" ")[2]
    if text in ("unseen", "not unseen"):
        c.permissions.require("storyteller", "make a fighter unseen")
        sheet.unseen = text == "unseen"
    elif word == "clan" and rest:
        sheet.clan = _clan(rules, rest)
    elif word in ("merit", "flaw") and rest:
        sheet.merits.append("" if rest == "none" else shown(rest))
    elif word == "form" and rest:
        sheet.form = shown(rest)
    elif kind := find(rules.kinds, text):
        sheet.kind = kind
    elif clan := find(rules.clans, text):
        sheet.clan = clan
    else:
        return False
    c.at += count
    return True


def _clan(rules: Ruleset, typed: str) -> str:
    """Any bloodline may be named, but a slip of a known clan must not lose its weakness."""
    if not find(rules.clans, typed) and (likely := nearest(typed, rules.clans, 0.8)):
        raise unknown_word(f'There is no clan "{shown(typed)}".', likely)
    return "" if typed == "none" else typed


def _row(c: Cursor, what: str, table: Mapping[str, Row]) -> str:
    if not c.clause():
        raise c.expected(what)
    for count, text in c.phrases():
        if key := find(table, text):
            c.at += count
            return key
    # The rules will say that there is no such thing, and what there is.
    return shown(c.take(c.clause()))


def _side(c: Cursor) -> str:
    if not c.clause():
        raise c.expected("which side")
    count = 1
    while count < c.clause() and c.peek(count) not in _FLAGS and not _starts_item(c, count):
        count += 1
    return check_name(c.rest(count))


def _number(c: Cursor, sheet: Sheet) -> None:
    count = 0
    while count < c.clause() and not _VALUE.fullmatch(c.peek(count)):
        count += 1
    value, typed = _VALUE.fullmatch(c.peek(count)), c.take(count or 1)
    if not value or not count:
        likely = nearest(
            typed.split(" ")[0], (*ITEM_WORDS, *KNOWN, *c.state.rules.kinds, *c.state.rules.clans)
        )
        if known_trait(typed) or fold(typed) in _FIGURES:
            raise Refusal(f"Give {typed} a number.", "syntax", to_type=f", as in: {typed} 3.")
        problem = f'"{shown(typed)}" is not an item of a sheet.'
        raise unknown_word(problem, likely, "For the items: help add.")
    c.at += 1
    key = _FIGURES.get(fold(typed)) or trait_name(check_name(typed), _NOT_TRAITS)
    if value[1][0] in "+-":
        sheet.changes[key] = sheet.changes.get(key, 0) + c.whole(value[1])
    else:
        sheet.numbers[key] = c.whole(value[1])
