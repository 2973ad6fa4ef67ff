"""Each login's own library of characters, and the file that it is exported as."""

import json
from dataclasses import dataclass
from typing import Any

from nightfight.rules import Refusal, Weapon, check_name, fold
from nightfight.store.codec import WEAPON
from nightfight.store.database import Database
from nightfight.store.format import FORMAT, refuse_newer
from nightfight.store.shapes import FLAG, NUMBER, TEXT, mapping, optional, record, sequence
from nightfight.store.tables import to_json

EXPORT_KEY = "nightfight-library"


@dataclass(frozen=True)
class Character:
    """A sheet with nothing of any fight or table on it."""

    name: str
    kind: str
    numbers: dict[str, int]
    # Each with its row, for a table that lacks it.
    weapons: dict[str, Weapon]
    # Those of them that a table defined for itself.
    own_weapons: tuple[str, ...]
    armor: str | None
    ammunition: str | None
    clan: str | None
    merits: tuple[str, ...]
    form: str | None
    claws: bool
    scope: bool
    # The Ability that the rules dodged with when it was saved.
    dodges_with: str


CHARACTER = record(
    Character,
    {
        "name": TEXT,
        "kind": TEXT,
        "numbers": mapping(NUMBER),
        "weapons": mapping(WEAPON),
        "own-weapons": sequence(TEXT),
        "armor": optional(TEXT),
        "ammunition": optional(TEXT),
        "clan": optional(TEXT),
        "merits": sequence(TEXT),
        "form": optional(TEXT),
        "claws": FLAG,
        "scope": FLAG,
        "dodges-with": TEXT,
    },
)
# By folded name. None takes that character out.
LibraryChanges = dict[str, Character | None]


class Libraries:
    def __init__(self, database: Database) -> None:
        self.database = database

    def names(self, owner: str) -> dict[str, str]:
        """Each character's name, by its folded form."""
        sql = "SELECT folded, name FROM characters WHERE owner = ? ORDER BY folded"
        return dict(self.database.run(sql, owner))

    def sizes(self, owner: str) -> dict[str, int]:
        """Each character's bytes, by its folded name."""
        sql = "SELECT folded, length(CAST(body AS BLOB)) FROM characters WHERE owner = ?"
        return dict(self.database.run(sql, owner))

    def get(self, owner: str, name: str) -> Character | None:
        sql = "SELECT body FROM characters WHERE owner = ? AND folded = ?"
        rows = self.database.run(sql, owner, fold(name))
        with self.database.decoding():
            return CHARACTER.read(json.loads(rows[0][0])) if rows else None

    def change(self, owner: str, changes: LibraryChanges) -> None:
        run = self.database.run
        with self.database.writing():
            for folded, character in changes.items():
                run("DELETE FROM characters WHERE owner = ? AND folded = ?", owner, folded)
                if character:
                    body = to_json(CHARACTER.dump(character))
                    values = (owner, folded, character.name, body)
                    run("INSERT INTO characters VALUES (?, ?, ?, ?)", *values)


def size_of(character: Character) -> int:
    return len(to_json(CHARACTER.dump(character)).encode())


def export_library(characters: list[Character]) -> str:
    """JSON, with a character to a line."""
    rows = ",\n".join(to_json(CHARACTER.dump(each)) for each in characters)
    return f'{{"{EXPORT_KEY}":{FORMAT},"characters":[\n{rows}\n]}}\n'


def read_library(text: str, source: str) -> list[Character]:
    try:
        document: Any = json.loads(text)
        refuse_newer(NUMBER.read(document[EXPORT_KEY]), source)
        characters: list[Character] = sequence(CHARACTER, list).read(document["characters"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Refusal(f"{source} is a damaged library. Export it again.", "syntax") from None
    for each in characters:
        gear = filter(None, (each.armor, each.ammunition, each.clan, each.form))
        for name in (each.name, each.kind, *each.numbers, *each.weapons, *each.merits, *gear):
            _check(name, source)
    return characters


def _check(name: str, source: str) -> None:
    try:
        if check_name(name) != name:
            raise Refusal("A name has stray spaces in it.", "syntax")
    except Refusal as refusal:
        raise refusal.within(source) from None
