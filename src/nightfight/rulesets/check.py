"""Finding every mistake in a ruleset that a user wrote. Only this module imports pydantic."""

import json
from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from typing import Any, get_args, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from nightfight.rules import ruleset as r
from nightfight.rules.dice import SIDES
from nightfight.rules.names import check_name, hint, listed, nearest, printable
from nightfight.rules.refusal import MAX_LIST, MAX_NAME, Refusal
from nightfight.rules.traits import trait_name
from nightfight.rulesets.document import RECORDS, TABLES, TRAIT_KEYS, Document, file_key

_CONFIG = ConfigDict(extra="forbid", strict=True, alias_generator=file_key)
_SECTIONS = ("name", "extends", "locations", "health", *RECORDS, *TABLES)
_REQUIRED_ROWS = {"cover": ("none", "prone"), "parts": ("other",)}
_MOST_LEVELS = 20
_EXPECTED = {
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "string_type": "must be text in quotes",
    "tuple_type": "must be a list in [brackets]",
    "dataclass_type": "must be a table of keys and values",
    "missing": "is missing",
}
_SHORTHAND = {
    "damage": 'must be a number, or like "str+1"',
    "clip": 'must be a number, or like "17+1"',
}


def mistakes(document: Document, parent: Document) -> list[str]:
    """Every mistake in a layered document, each as "key: what is wrong"."""
    found = [
        f"{key}: unknown section. {hint(key, _SECTIONS)}"
        if key not in _all_keys()
        else f"{key}: belongs under [{_all_keys()[key]}]."
        for key in document
        if key not in (*_SECTIONS, "changes")
    ]
    found += _name_mistakes("name", document["name"])
    for section, shape in RECORDS.items():
        found += row_mistakes(section, shape, document[section])
    for section in TABLES:
        found += _table_mistakes(section, document[section], parent.get(section, {}))
    found += _list_mistakes(document)
    numbers = document["numbers"]
    if not found and numbers["least-difficulty"] > numbers["most-difficulty"]:
        found.append("numbers.least-difficulty: must not be above most-difficulty.")
    return [printable(mistake) for mistake in found]


@cache
def _all_keys() -> dict[str, str]:
    return {key: section for section, shape in RECORDS.items() for key in _keys(shape)}


def _keys(shape: type) -> list[str]:
    return [file_key(field.name) for field in fields(shape)]


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    # A dataclass takes no configuration of its own, but inherits that of a container.
    return TypeAdapter(list[shape], config=_CONFIG)  # type: ignore[valid-type]


def row_mistakes(where: str, shape: type, row: Any) -> list[str]:
    try:
        _adapter(shape).validate_json(json.dumps([row], default=str))
    except ValidationError as error:
        found = [_explain(where, shape, details) for details in error.errors()]
    else:
        found = []
    if isinstance(row, dict):
        # Pydantic would take the field's own name, with underscores, as known and then drop it.
        known = _keys(shape) + ["like"] * (shape is r.Weapon)
        found += [_unknown_key(where, key, known) for key in row if key not in known]
        found += _trait_mistakes(where, row)
        if shape is r.Weapon and not found:
            found += _weapon_mistakes(where, row)
    return [mistake for mistake in found if mistake]


def _unknown_key(where: str, key: str, known: list[str]) -> str:
    if where in RECORDS and key in _all_keys():
        return f"{where}.{key}: belongs under [{_all_keys()[key]}]."
    return f"{where}.{key[:MAX_NAME]}: unknown key. {hint(key, known)}"


def _explain(where: str, shape: type, details: ErrorDetails) -> str:
    key = str(details["loc"][1]) if len(details["loc"]) > 1 else ""
    kind, context = details["type"], details.get("ctx", {})
    if kind == "unexpected_keyword_argument":
        return ""
    if kind == "literal_error":
        choices = _choices(get_type_hints(shape)[key.replace("-", "_")])
        likely = nearest(str(details["input"]), choices)
        problem = f"must be {listed(choices, 'or')}" + (
            f". Did you mean {likely}?" if likely else ""
        )
    elif kind in ("greater_than_equal", "less_than_equal"):
        problem = (
            f"must be at least {context['ge']}"
            if "ge" in context
            else f"must be at most {context['le']}"
        )
    else:
        problem = _SHORTHAND.get(key, "") if kind == "int_type" and shape is r.Weapon else ""
        problem = problem or _EXPECTED.get(kind, details["msg"].lower())
    return (
        f"{'.'.join(filter(None, (where, key)))}: {problem}{'' if problem.endswith('?') else '.'}"
    )


def _choices(annotation: Any) -> list[str]:
    if isinstance(annotation, str):
        return [annotation]
    return [choice for argument in get_args(annotation) for choice in _choices(argument)]


def _trait_mistakes(where: str, row: Document) -> Iterator[str]:
    for key in (*TRAIT_KEYS, "aliases"):
        value = row.get(key, [])
        names = value if isinstance(value, list) else [value]
        if len(names) > MAX_LIST or (
            key in row and not names and key in ("pool", "initiative-traits")
        ):
            yield f"{where}.{key}: must name from 1 to {MAX_LIST}."
            continue
        for name in (name for name in names if isinstance(name, str)):
            try:
                check_name(name if key == "aliases" else trait_name(name))
            except Refusal as refusal:
                yield f"{where}.{key}: {refusal.message}"


def _weapon_mistakes(where: str, row: Document) -> Iterator[str]:
    if bool(row.get("range")) != bool(row.get("clip")):
        yield f"{where}: a gun needs both a range and a clip."
    if row.get("range") and where.startswith("maneuvers"):
        yield f"{where}: a maneuver has no range. Put a gun under [weapons]."
    if row.get("effect") == "taser" and row.get("damage", 0) < 0:
        yield f"{where}.damage: must be at least 0."


def _name_mistakes(where: str, name: Any) -> list[str]:
    try:
        check_name(name if isinstance(name, str) else "")
    except Refusal as refusal:
        return [f"{where[: 2 * MAX_NAME]}: {refusal.message}"]
    return []


def _table_mistakes(section: str, rows: Any, inherited: Document) -> Iterator[str]:
    if not isinstance(rows, dict):
        yield f"{section}: must be a table, written [{section}]."
        return
    if len(rows) > MAX_LIST:
        yield f"{section}: can have at most {MAX_LIST} rows."
        return
    for name, row in rows.items():
        where = f"{section}.{name}"
        if row is False:
            yield f"{where}: there is no such row to remove. {hint(name, inherited)}"
            continue
        yield from _name_mistakes(where, name)
        yield from row_mistakes(where, TABLES[section], row)
        if isinstance(row, dict):
            yield from _new_row_mistakes(section, name, row, rows, inherited)
    yield from (
        f"{section}.{name}: cannot be removed."
        for name in _REQUIRED_ROWS.get(section, ())
        if name not in rows
    )
    if section == "generations" and not rows:
        yield "generations: needs at least one row."


def _new_row_mistakes(
    section: str, name: str, row: Document, rows: Document, inherited: Document
) -> Iterator[str]:
    where = f"{section}.{name}"
    if "like" in row and TABLES[section] is r.Weapon:
        others = [other for other in rows if other != name]
        yield f'{where}.like: there is no "{row["like"]}". {hint(str(row["like"]), others)}'
    elif TABLES[section] is r.Weapon and "damage" not in row and row.get("effect") != "hold":
        # Most likely a change to an old row whose name is mistyped.
        likely = nearest(name, inherited)
        yield f"{where}: a new one needs damage, or like." + (
            f" Did you mean {likely}?" if likely else ""
        )
    if section == "generations" and not (
        name.isascii() and name.isdecimal() and name == str(int(name[:4]))
    ):
        yield f"{where}: a generation is a plain number, such as 14."
    if section == "maneuvers" and " " in name:
        yield f"{where}: a maneuver is typed as a verb, so its name is one word."


def _list_mistakes(document: Document) -> Iterator[str]:
    locations, health = document["locations"], document["health"]
    if isinstance(locations, list) and len(locations) == SIDES:
        for location in locations:
            yield from _name_mistakes("locations", location)
    else:
        yield f"locations: must list {SIDES} places, one for each face of the die."
    if not isinstance(health, list) or not 1 <= len(health) <= _MOST_LEVELS:
        yield f"health: must list from 1 to {_MOST_LEVELS} levels."
        return
    for number, level in enumerate(health, 1):
        where = f"health.{number}"
        yield from row_mistakes(where, r.HealthLevel, level) or _name_mistakes(where, level["name"])
