"""A ruleset as plain data, with the keys of its file: building and layering."""

import re
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any, get_args

from nightfight.rules import (
    Ammunition,
    Armor,
    BodyPart,
    Cover,
    Discipline,
    EffectRow,
    Feature,
    Generation,
    HealthLevel,
    Kind,
    Numbers,
    Power,
    Ruleset,
    Settings,
    Step,
    Stock,
    Trigger,
    Weapon,
    fold,
    known_trait,
    plain,
)

Document = dict[str, Any]

RECORDS: dict[str, type] = {"settings": Settings, "numbers": Numbers}
# The tables that give fighters more than gear: any of their rows can be `like` another.
CONTENT: dict[str, type] = {
    "effects": EffectRow,
    "kinds": Kind,
    "clans": Feature,
    "merits": Feature,
    "triggers": Trigger,
    "disciplines": Discipline,
    "powers": Power,
    "stock": Stock,
}
TABLES: dict[str, type] = {
    "generations": Generation,
    "armor": Armor,
    "weapons": Weapon,
    "maneuvers": Weapon,
    "ammunition": Ammunition,
    "cover": Cover,
    "parts": BodyPart,
    **CONTENT,
}
# Of a content row's columns, those that are prose, and those that hold traits.
_PROSE = ("text", "remedy")
TRAIT_SUMS = ("roll", "against", "difficulty-from", "range-times")
ONE_TRAIT = ("most-blood", "most-targets", "adds-up-to", "discipline", "parent")
_STRENGTH = re.compile(r"str(?:ength)?\s*(?:([+-])\s*([0-9]{1,3}))?")
_CHAMBERED = re.compile(r"([0-9]{1,4})\s*\+\s*1")


def file_key(field: str) -> str:
    return field.replace("_", "-")


def named_values(annotation: Any) -> list[str]:
    """The words that a column of this type may hold."""
    if isinstance(annotation, str):
        return [annotation]
    return [word for argument in get_args(annotation) for word in named_values(argument)]


def build_row(shape: type, row: Document) -> Any:
    columns = {
        key.replace("-", "_"): tuple(value) if isinstance(value, list) else value
        for key, value in row.items()
    }
    if "steps" in columns:
        columns["steps"] = tuple(build_row(Step, step) for step in columns["steps"])
    return shape(**columns)


@cache
def _columns(shape: type) -> list[tuple[str, str]]:
    return [(file_key(field.name), field.name) for field in fields(shape)]


def row_document(row: Any) -> Document:
    document = {
        key: list(value) if isinstance(value := getattr(row, field), tuple) else value
        for key, field in _columns(type(row))  # type: ignore[arg-type]
    }
    if "steps" in document:
        document["steps"] = [row_document(step) for step in document["steps"]]
    return document


def build(document: Document) -> Ruleset:
    """The ruleset that a whole and correct document describes."""
    return Ruleset(
        name=document["name"],
        extends=document.get("extends"),
        changes=document.get("changes", {}),
        locations=tuple(document["locations"]),
        health=tuple(build_row(HealthLevel, row) for row in document["health"]),
        **{name: build_row(shape, document[name]) for name, shape in RECORDS.items()},
        **{  # type: ignore[arg-type]
            name: {key: build_row(shape, row) for key, row in document[name].items()}
            for name, shape in TABLES.items()
        },
    )


def to_document(rules: Ruleset) -> Document:
    return {
        "name": rules.name,
        "extends": rules.extends,
        "changes": rules.changes,
        "locations": list(rules.locations),
        "health": [row_document(level) for level in rules.health],
        **{name: row_document(getattr(rules, name)) for name in RECORDS},
        **{
            name: {key: row_document(row) for key, row in getattr(rules, name).items()}
            for name in TABLES
        },
    }


def layer(parent: Document, child: Document) -> Document:
    """The parent with the child's differences. What is malformed is kept for the checker."""
    merged = dict(parent)
    for section, content in child.items():
        if section in RECORDS and isinstance(content, dict):
            merged[section] = parent.get(section, {}) | _with_traits(content)
        elif section in TABLES and isinstance(content, dict):
            merged[section] = _layer_table(section, parent.get(section, {}), content)
        else:
            merged[section] = content
    return merged


def _layer_table(section: str, parent: Document, child: Document) -> Document:
    rows = dict(parent)
    # A row can be like one that the same file removes.
    models = ChainMap(rows, parent)
    # TOML's bare keys invite heavy-pistol, which must not become a second weapon.
    spelt = {plain(key): key for key in parent}
    for name, row in child.items():
        key = spelt.setdefault(plain(name), fold(name))
        if row is False and key in rows:
            del rows[key]
        elif not isinstance(row, dict):
            rows[key] = row
        elif section in CONTENT:
            rows[key] = _layer_content(_row(rows, key), _model(models, spelt, row), row)
        elif TABLES[section] is Weapon:
            rows[key] = _layer_weapon(section, _row(rows, key), _model(models, spelt, row), row)
        else:
            rows[key] = _row(rows, key) | row
    return rows


def _row(rows: Mapping[str, Any], key: str) -> Document:
    row = rows.get(key)
    return row if isinstance(row, dict) else {}


def _model(rows: Mapping[str, Any], spelt: dict[str, str], row: Document) -> Document:
    """The row that another is `like`, if there is one."""
    like = row.get("like")
    return _row(rows, spelt.get(plain(like), "")) if isinstance(like, str) else {}


def _layer_content(base: Document, model: Document, row: Document) -> Document:
    if model:
        base = model | {"aliases": []}
        row = {column: value for column, value in row.items() if column != "like"}
    merged: Document = base | _folded(row)
    # A sheet's traits are changed one at a time, as with `set`.
    if isinstance(base.get("traits"), dict) and isinstance(merged["traits"], dict):
        merged["traits"] = base["traits"] | merged["traits"]
    return merged


def _folded(value: Any, column: str = "") -> Any:
    """A content row with its names in one letter case, and its traits under their full names."""
    if column in TRAIT_SUMS and isinstance(value, str):
        value = value.split("+")
    if isinstance(value, list):
        return [_folded(each, "trait" if column in TRAIT_SUMS else "") for each in value]
    if isinstance(value, dict) and column in ("traits", "from-maker"):
        return {_folded(key, "trait"): _folded(each, "trait") for key, each in value.items()}
    if isinstance(value, dict):
        return {key: _folded(each, key) for key, each in value.items()}
    if not isinstance(value, str) or column in _PROSE:
        return value
    return (column in ("trait", *ONE_TRAIT) and known_trait(value)) or fold(value)


def _layer_weapon(section: str, base: Document, model: Document, row: Document) -> Document:
    if model:
        base = model | {"aliases": []}
        row = {column: value for column, value in row.items() if column != "like"}
    merged = base | weapon_columns(row)
    ability = "brawl" if section == "maneuvers" else "firearms" if merged.get("range") else "melee"
    merged.setdefault("pool", ["dexterity", ability])
    return merged


def weapon_columns(row: Document) -> Document:
    """A weapon's columns, with the charts' shorthand ("str+1", "17+1") spelt out."""
    columns = _with_traits(row)
    damage, clip = row.get("damage"), row.get("clip")
    if isinstance(damage, str) and (match := _STRENGTH.fullmatch(fold(damage))):
        columns |= {"strength": True, "damage": int(match[1] + match[2]) if match[1] else 0}
    elif isinstance(damage, int):
        columns.setdefault("strength", False)
    if isinstance(clip, str) and (match := _CHAMBERED.fullmatch(clip.strip())):
        columns |= {"chambered": True, "clip": int(match[1])}
    elif isinstance(clip, int):
        columns.setdefault("chambered", False)
    if isinstance(conceal := row.get("conceal"), str):
        columns["conceal"] = conceal.upper()
    if isinstance(effect := row.get("inflicts"), str):
        columns["inflicts"] = fold(effect)
    if row.get("fire") is True:
        columns["type"] = "aggravated"
    return columns


TRAIT_KEYS = ("pool", "unskilled", "initiative-traits", "dodge-ability")


def _with_traits(row: Document) -> Document:
    """A row whose traits have their full names."""

    def full(value: Any) -> Any:
        if isinstance(value, list):
            return [full(each) if isinstance(each, str) else each for each in value]
        return known_trait(value) or fold(value) if isinstance(value, str) else value

    return {key: full(value) if key in TRAIT_KEYS else value for key, value in row.items()}


def differences(parent: Ruleset, child: Ruleset) -> Document:
    """What differs, as dotted key -> [old, new]. A row that only one has is True there."""
    old, new = to_document(parent), to_document(child)
    found = {key: [old[key], new[key]] for key in ("locations", "health") if old[key] != new[key]}
    for section in RECORDS:
        found |= _changed(old[section], new[section], "")
    for section in TABLES:
        for name in old[section] | new[section]:
            before, after = old[section].get(name), new[section].get(name)
            if before == after:
                continue
            if before and after:
                found |= _changed(charted(before), charted(after), f"{section}.{name}.")
            else:
                found[f"{section}.{name}"] = [bool(before), bool(after)]
    return found


def charted(row: Document) -> Document:
    """A row with a weapon's damage and clip as they are typed."""
    row = dict(row)
    if row.pop("strength", False):
        row["damage"] = f"str{row['damage']:+}"
    if row.pop("chambered", False):
        row["clip"] = f"{row['clip']}+1"
    return row


def _changed(old: Document, new: Document, prefix: str) -> Document:
    return {prefix + key: [old[key], value] for key, value in new.items() if old[key] != value}
