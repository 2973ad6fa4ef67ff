"""The verbs that keep a character for other tables, and that repeat one."""

import re
from dataclasses import replace

from nightfight.language import requests as r
from nightfight.language.cursor import Cursor
from nightfight.language.items import read_items
from nightfight.language.requests import Instruction
from nightfight.language.verb import Chapter
from nightfight.rules import Add, check_name, free_names, fresh_sheet, overlaid

chapter = Chapter("Keeping characters", "player")
verb = chapter.verb


@verb(
    "save [NAME] [as NEW]",
    "Keep a character in your own library, for any table. Saving it again updates it.",
    "save Mara",
    "save Hugo as Bruiser",
    words="as",
)
def _save(c: Cursor) -> Instruction:
    fighter = c.actor() if c.peek() in ("", "as") else c.fighter()
    c.permissions.require_owner(fighter)
    if not c.accept("as"):
        return r.Save(fighter.id, fighter.name)
    if c.done:
        raise c.expected("the name to save it under")
    return r.Save(fighter.id, check_name(c.rest()))


@verb(
    "load NAME [COUNT][, ITEM, ...]",
    "Add a character from your library, unhurt and with its own weapons, with any items of add"
    " on top. With a count, they are numbered.",
)
def _load(c: Cursor) -> Instruction:
    if not (words := c.clause()):
        raise c.expected("which character", "To see yours: library.")
    if words == 1 or not c.at_number(words - 1):
        return r.Load(check_name(c.rest(words)), None, read_items(c))
    exactly = c.words[c.at].quoted
    name, count = check_name(c.rest(words - 1)), c.number("the count", 1)
    return r.Load(name, count, read_items(c), "" if exactly else f"{name} {count}")


@verb(
    "copy NAME [COUNT][, ITEM, ...]",
    "Add that many more of a fighter, numbered and unhurt, with any items of add on top.",
    "copy Hugo 3, side gang",
)
def _copy(c: Cursor) -> list[Instruction]:
    fighter = c.fighter()
    c.permissions.require_owner(fighter)
    count = c.maybe_number("the count", 1) or 1
    sheet = replace(
        fresh_sheet(fighter),
        side=fighter.side,
        defend=fighter.defend,
        hidden=fighter.hidden,
        unseen=fighter.absent or None,
    )
    sheet = overlaid(sheet, read_items(c))
    stem, number = re.subn(r" [0-9]+$", "", fighter.name)
    return [Add(name, sheet) for name in free_names(c.state, stem, count, 1 if number else 2)]


@verb(
    "library [show NAME | remove NAME | export | import [FILE]]",
    "List your saved characters, show or remove one, or move them all as a file. Import also"
    " takes any character sheet, and replaces nobody.",
    "library",
    words="show remove export import",
)
def _library(c: Cursor) -> Instruction:
    if c.done:
        return r.UseLibrary("list")
    action = c.choice("show", "remove", "export", "import")
    if action == "export":
        return r.UseLibrary(action)
    if action == "import":
        return r.UseLibrary(action, c.rest())
    if c.done:
        raise c.expected("which character")
    return r.UseLibrary(action, check_name(c.rest()))
