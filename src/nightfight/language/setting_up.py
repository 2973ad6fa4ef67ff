"""The verbs that put fighters, weapons, rules and players at a table."""

from dataclasses import replace

from nightfight.language import phrases
from nightfight.language import requests as r
from nightfight.language.cursor import Cursor, shown
from nightfight.language.items import ITEM_WORDS, new_name, read_item, read_items
from nightfight.language.requests import Instruction
from nightfight.language.verb import Chapter
from nightfight.rules import (
    MAX_FIGHTERS,
    MAX_POOL,
    Add,
    DefineWeapon,
    Edit,
    Intervene,
    OtherMove,
    Refusal,
    Sheet,
    Weapon,
    check_name,
    find,
    fold,
    free_names,
    hint,
    stock_sheet,
)
from nightfight.rulesets.document import build_row, row_document, weapon_columns
from nightfight.rulesets.format_1 import is_later_weapon

chapter = Chapter("Setting up", "storyteller")
verb = chapter.verb
_ITEMS = " ".join(word for word in ITEM_WORDS if " " not in word)


@verb(
    "add NAME [kindred|ghoul|mortal], ITEM, ...",
    "Add a fighter, who is then yours. Items are any trait with its dots, gen N, blood N,"
    " max blood N, blood per turn N, max trait N, weapon NAME, armor NAME, ammo KIND, side NAME,"
    " defend HOW, claws, scope and hidden; and after a comma, werewolf, animal, clan NAME, merit"
    " NAME, form NAME, unseen and at X Y. Unless given: Kindred of the 13th generation, full"
    " blood, Attributes 2, Willpower 5, the rest 0.",
    "add Ines kindred, gen 10, str 3, brawl 2, potence 1, armor vest, weapon knife",
    role="player",
    words=_ITEMS,
)
def _add(c: Cursor) -> Instruction:
    return Add(new_name(c), read_items(c))


@verb(
    "set NAME|SIDE ITEM, ...",
    "Change a sheet, with the items of add, or bashing N, lethal N, aggravated N or willpower"
    " left N. A sign makes a number a change. In a fight, only the Storyteller may.",
    "set Mara dex 4, weapon shotgun, armor none",
    "set Mara blood -1",
    role="player",
    words=_ITEMS,
)
def _set(c: Cursor) -> list[Instruction]:
    if c.state.fighting:
        c.permissions.require("storyteller", "change a sheet during a fight")
    fighters = c.fighters()
    for fighter in fighters:
        c.permissions.require_owner(fighter)
    if (sheet := read_items(c)) == Sheet():
        raise c.expected("what to change")
    return [Edit(fighter.id, sheet, c.side_named) for fighter in fighters]


@verb(
    "npc [KIND [COUNT], ITEM, ...]",
    "Add stock fighters, with any items of add on top. By itself, it lists them.",
    "npc thug 3, weapon knife, side gang",
    "npc assamite, hidden, unseen, at 40",
)
def _npc(c: Cursor) -> Instruction | list[Instruction]:
    if c.done:
        return r.Show("stock")
    kind = _stock_kind(c)
    count = c.maybe_number("the count", 1) or 1
    if len(c.state.fighters) + count > MAX_FIGHTERS:
        raise Refusal(f"A table holds at most {MAX_FIGHTERS} fighters. Add fewer.", "limit")
    rules = c.state.rules
    sheet = read_items(c, stock_sheet(rules, kind))
    if rules.kinds[sheet.kind or ""].blood != "generation" and rules.stock[kind].generation:
        sheet.numbers.pop("generation")
    return [Add(name, sheet) for name in free_names(c.state, kind.capitalize(), count)]


def _stock_kind(c: Cursor) -> str:
    stock = c.state.rules.stock
    for count, text in c.phrases():
        for word in (text, text.removesuffix("s")):
            found = [kind for kind in stock if word in kind.split()]
            if kind := find(stock, word) or (found[0] if len(found) == 1 else None):
                c.at += count
                return kind
    typed = c.take(1)
    raise Refusal(f'There is no stock "{shown(typed)}". {hint(typed, stock)}', "syntax")


@verb(
    "import [FILE][, ITEM, ...]",
    "Add fighters from a character sheet or a spreadsheet. Only the terminal reads a file;"
    " elsewhere, paste or upload the sheet. The item gear NAME as WEAPON|ARMOR|none says what a"
    " piece of the sheet's gear is.",
    role="player",
)
def _import(c: Cursor) -> Instruction:
    path, extra, gear = c.rest(c.clause()), Sheet(), {}
    while not c.done:
        place = next((n for n in range(2, c.clause() - 1) if c.peek(n) == "as"), 0)
        if place and c.accept("gear"):
            piece = c.rest(place - 1)
            c.accept("as")
            gear[piece] = c.rest(c.clause())
        elif not c.accept(","):
            read_item(c, extra)
    return r.Import(path, extra, gear)


_GUN_COLUMNS = {
    "range": (1, 9_999),
    "rate": (1, MAX_POOL),
    "reload": (1, MAX_POOL),
    "blast": (0, MAX_POOL),
}
_COLUMNS = (
    "diff",
    "damage",
    "pool",
    "dice",
    "clip",
    "automatic",
    "conceal",
    "fire",
    "silver",
    "thrown",
    *_GUN_COLUMNS,
)


@verb(
    "weapon NAME [like WEAPON], COLUMN, ...",
    "Define a weapon of this table's own. Columns are diff N, damage N or str+N, bashing, lethal,"
    " aggravated, pool TRAIT+TRAIT, dice N, conceal P|J|T|N, fire, silver, thrown, blast YARDS, and"
    " for a gun range N, rate N,"
    " clip N or N+1, reload ACTIONS and automatic. With new, no weapon of that name is changed.",
    "weapon chain like club, diff 5, damage str+2, lethal",
    "weapon derringer, damage 4, range 5, rate 2, clip 2",
    words=" ".join(("like", "new", *_COLUMNS, *phrases.DAMAGE_WORDS)),
)
def _weapon(c: Cursor) -> Instruction:
    count = 1
    while count < c.clause() and c.peek(count) != "like" and not _at_column(c, count):
        count += 1
    if not c.clause():
        raise c.expected("the weapon's name")
    name = fold(check_name(c.rest(count)))
    if c.peek() == "," and c.peek(1) == "like":
        c.at += 1
    named, same = c.accept("like"), find(c.state.weapons, name) or ""
    like = _like(c) if named else c.state.weapons.get(same)
    given: dict[str, object] = {}
    only_new = False
    while not c.done:
        if c.accept("new"):
            only_new = True
        elif not c.accept(","):
            given |= _column(c)
    # A table's own torch takes nothing from the stock one, which is younger than this verb.
    if like and not named and "damage" in given and is_later_weapon(same, row_document(like)):
        like = None
    if not like and "damage" not in given:
        raise c.error("Say what it is like, or give its damage.")
    row = row_document(like) if like else {"pool": ["dexterity", "melee"]}
    if "range" in given and not (like and like.is_gun):
        row["pool"] = ["dexterity", "firearms"]
    weapon = build_row(Weapon, row | given)
    if only_new and same and c.state.own_weapons.get(same) != weapon:
        raise Refusal(
            f"That would change every {same} at this table. Give this one a name of its own."
        )
    return DefineWeapon(name, weapon)


def _at_column(c: Cursor, ahead: int) -> bool:
    return c.peek(ahead) in ("diff", "damage", "range") and c.peek(ahead + 1) not in (
        "",
        ",",
        "like",
    )


def _like(c: Cursor) -> Weapon:
    known = c.state.rules.maneuvers | c.state.weapons
    for count, text in c.phrases():
        if key := find(known, text):
            c.at += count
            return replace(known[key], aliases=())
    typed = c.take(c.clause())
    raise Refusal(f'There is no weapon "{shown(typed)}". {hint(typed, known)}', "syntax")


def _column(c: Cursor) -> dict[str, object]:
    if type_ := c.accept(*phrases.DAMAGE_WORDS):
        return {"type": phrases.DAMAGE_WORDS[type_], "living-type": None}
    if flag := c.accept("fire", "silver", "thrown"):
        return weapon_columns({flag: True})
    if c.accept("auto", "automatic"):
        return {"automatic": True}
    if c.accept(*phrases.DIFFICULTY):
        return {"difficulty": c.number("the difficulty", 2, 10)}
    column = c.choice(*_COLUMNS, *phrases.DAMAGE_WORDS)
    if column == "pool":
        return {"pool": list(phrases.traits(c))}
    if column == "conceal":
        return {"conceal": c.choice("p", "j", "t", "n").upper()}
    if column in ("damage", "clip"):
        return _shorthand(c, column)
    return {column: c.number(f"the {column}", *_GUN_COLUMNS.get(column, (-50, 50)))}


def _shorthand(c: Cursor, column: str) -> dict[str, object]:
    for count, text in c.phrases():
        columns = weapon_columns({column: text})
        if isinstance(columns[column], int):
            c.at += count
            return columns
    if not c.at_number():
        raise c.expected("damage as N or str+N" if column == "damage" else "a clip as N or N+1")
    return weapon_columns({column: c.number(f"the {column}")})


@verb("drop WEAPON", "Let go of a weapon. It takes no action.", "Mara: drop knife", role="player")
def _drop(c: Cursor) -> Instruction:
    return OtherMove(c.actor().id, "drop", item=phrases.weapon_of(c, c.actor()))


@verb(
    "give NAME WEAPON | give NAME N blood",
    "Hand a weapon over, with the rounds in it, which takes no action. Or pass blood to a Kindred"
    " or a ghoul, which does.",
    "Mara: give Hugo knife",
    "set Hugo blood 2; Mara: give Hugo 3 blood",
    role="player",
)
def give(c: Cursor) -> Instruction:
    giver, taker = c.actor(), c.fighter("to whom")
    if c.at_number() and c.peek(1) == "blood":
        points = c.number("the blood", 1)
        c.at += 1
        return OtherMove(giver.id, "give-blood", taker.id, points)
    return OtherMove(giver.id, "give", taker.id, item=phrases.weapon_of(c, giver))


@verb("rename NAME NEW", "Change a fighter's name.", "rename Mara Marisa", role="player")
def _rename(c: Cursor) -> Instruction:
    fighter = c.fighter()
    c.permissions.require_owner(fighter)
    if c.peek(1):
        c.accept("to")
    if c.done:
        raise c.expected("the new name")
    return Intervene(fighter.id, "rename", item=c.rest())


@verb(
    "remove|out NAME|SIDE",
    "Take a fighter off the table. Out keeps the sheet, and lasts until join.",
    "out Hugo",
    "remove Hugo",
)
def _remove(c: Cursor) -> list[Instruction]:
    return [Intervene(fighter.id, c.verb) for fighter in c.group()]


@verb(
    "rules [NAME|FILE] | rules set KEY VALUE",
    "Show the rules in force or, as the Storyteller between fights, change them.",
    "rules",
    "rules v20",
    "rules set potence per-dot",
    role="anyone",
    words="set channel revised v20",
)
def _rules(c: Cursor) -> Instruction:
    if c.done:
        return r.Show("rules")
    c.permissions.require("storyteller", "change the rules")
    if not c.accept("set"):
        return r.UseRules(c.rest())
    key = c.take(1)
    c.accept("=")
    if c.done:
        raise c.error("Say which setting, and its value.", "For the settings: rule settings.")
    return r.SetRule(key, c.rest())


def _player(c: Cursor) -> str:
    if c.done:
        raise c.expected("which player")
    return c.rest()


@verb(
    "assign NAME PLAYER|st",
    "Hand a fighter to a player, or take it back.",
    "assign Mara alice",
)
def _assign(c: Cursor) -> Instruction:
    fighter = c.fighter()
    if c.peek(1):
        c.accept("to")
    mine = not c.peek(1) and c.accept("st", "storyteller", "none")
    return r.Assign(fighter.id, None if mine else _player(c))


@verb(
    "st add|remove PLAYER",
    "Make a player a Storyteller of this table, or a player again.",
    "st add alice",
    words="add remove",
)
def _st(c: Cursor) -> Instruction:
    appointed = c.choice("add", "remove") == "add"
    return r.Appoint(_player(c), appointed)


@verb(
    "link [CODE]",
    "Join your logins at this table. Link gives you a private code; type link CODE as your"
    " other login, within ten minutes.",
    "link",
    role="player",
)
def _link(c: Cursor) -> Instruction:
    return r.Link(c.rest())


@verb(
    "table [NAME]",
    "Say which table this is or, as the Storyteller, go to another of yours or a new one.",
    "table",
    "table friday",
    role="anyone",
)
def _table(c: Cursor) -> Instruction:
    if c.done:
        return r.Show("table")
    c.permissions.require("storyteller", "change tables")
    return r.Switch(check_name(c.rest()))
