"""Finding every mistake in a ruleset that a user wrote. Only this module imports pydantic."""

import json
import re
from collections.abc import Iterator
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from nightfight.rules import (
    FIRST_KINDS,
    MAX_LIST,
    MAX_NAME,
    REQUIRED_EFFECTS,
    SIDES,
    HealthLevel,
    Power,
    Refusal,
    Step,
    Weapon,
    check_name,
    fold,
    hint,
    listed,
    nearest,
    plain,
    printable,
    trait_name,
)
from nightfight.rulesets.document import (
    CONTENT,
    ONE_TRAIT,
    RECORDS,
    TABLES,
    TRAIT_KEYS,
    TRAIT_SUMS,
    Document,
    file_key,
    named_values,
    row_document,
)
from nightfight.rulesets.format_1 import FIRST_VERBS, LATER_WEAPONS
from nightfight.rulesets.references import reference_mistakes

_CONFIG = ConfigDict(extra="forbid", strict=True, alias_generator=file_key)
_SECTIONS = ("name", "extends", "locations", "health", *RECORDS, *TABLES)
_REQUIRED_ROWS = {
    "cover": ("none", "prone"),
    "parts": ("other",),
    "effects": REQUIRED_EFFECTS,
    "kinds": FIRST_KINDS,
    "triggers": ("hunger", "burned", "sunlight"),
}
_MOST_LEVELS = 20
_LONGEST = 600
_EXPECTED = {
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "string_type": "must be text in quotes",
    "tuple_type": "must be a list in [brackets]",
    "dataclass_type": "must be a table of keys and values",
    "dict_type": "must be a table of keys and values",
    "missing": "is missing",
}
_QUOTED = re.compile(r"'([+-]?[0-9]+|true|false)'", re.IGNORECASE)
_SHORTHAND = {
    "damage": 'must be a number, or like "str+1"',
    "clip": 'must be a number, or like "17+1"',
}


def mistakes(document: Document, parent: Document) -> Iterator[str]:
    """Every mistake in a layered document, each as "key: what is wrong".

    They are found one at a time, as a nearest name is too slow to find for thousands.
    """
    for mistake in _mistakes(document, parent):
        half = _LONGEST // 2
        yield printable(
            mistake if len(mistake) <= _LONGEST else f"{mistake[:half]}…{mistake[-half:]}"
        )


def _mistakes(document: Document, parent: Document) -> Iterator[str]:
    for key in document:
        if key in _all_keys():
            yield f"{key}: belongs under [{_all_keys()[key]}]."
        elif key not in (*_SECTIONS, "changes"):
            yield f"{key}: unknown section. {hint(key, _SECTIONS)}"
    yield from _name_mistakes("name", document["name"])
    for section, shape in RECORDS.items():
        yield from _row_mistakes(section, shape, document[section])
    match document["numbers"]:
        case {"least-difficulty": int(least), "most-difficulty": int(most)} if least > most:
            yield "numbers.least-difficulty: must not be above most-difficulty."
        case {"healing-nights": []} | {"torpor-nights": []}:
            yield "numbers: healing-nights and torpor-nights each need at least one number."
    for section in TABLES:
        yield from _table_mistakes(section, document[section], parent.get(section, {}))
    yield from _list_mistakes(document)
    yield from reference_mistakes(document, parent)


@cache
def _all_keys() -> dict[str, str]:
    return {key: section for section, shape in RECORDS.items() for key in _keys(shape)}


def _keys(shape: type) -> list[str]:
    return [file_key(field.name) for field in fields(shape)]


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    # A dataclass takes no configuration of its own, but inherits that of a container.
    return TypeAdapter(list[shape], config=_CONFIG)  # type: ignore[valid-type]


def _row_mistakes(where: str, shape: type, row: Any) -> list[str]:
    if isinstance(row, dict) and any(
        isinstance(value, dict | list) and len(value) > MAX_LIST for value in (row, *row.values())
    ):
        return [f"{where}: can have at most {MAX_LIST} keys, and as many names in a list."]
    steps = None
    if shape is Power and isinstance(row, dict) and isinstance(row.get("steps"), list):
        steps, row = row["steps"], row | {"steps": []}
    try:
        # JSON has no dates. A fraction is as wrong as a date for every key.
        _adapter(shape).validate_json(json.dumps([row], default=lambda _: 0.5))
    except ValidationError as error:
        found = [_explain(where, shape, details) for details in error.errors()]
    else:
        found = []
    if isinstance(row, dict):
        # Pydantic would take the field's own name, with underscores, as known and then drop it.
        known = [*_keys(shape), "like"] if _takes_like(shape) else _keys(shape)
        found += [_unknown_key(where, key, known) for key in row if key not in known]
        for number, step in enumerate(steps if isinstance(steps, list) else (), 1):
            found += _row_mistakes(f"{where}.steps.{number}", Step, step)
        found += _trait_mistakes(where, row)
        if shape is Weapon and not found:
            found += _weapon_mistakes(where, row)
    return [mistake for mistake in dict.fromkeys(found) if mistake]


def _takes_like(shape: type) -> bool:
    return shape is Weapon or shape in CONTENT.values()


def check_weapon(name: str, weapon: Weapon, source: str) -> None:
    """Refuse a weapon from outside that no house rule or table could have defined."""
    row = {key: value for key, value in row_document(weapon).items() if value is not None}
    if found := _row_mistakes(name, Weapon, row):
        raise Refusal(f"{source}: {found[0]}", "syntax")


def _unknown_key(where: str, key: str, known: list[str]) -> str:
    if where in RECORDS and key in _all_keys():
        return f"{where}.{key}: belongs under [{_all_keys()[key]}]."
    return f"{where}.{key[:MAX_NAME]}: unknown key. {hint(key, known)}"


def _explain(where: str, shape: type, details: ErrorDetails) -> str:
    key = str(details["loc"][1]) if len(details["loc"]) > 1 else ""
    kind, context = details["type"], details.get("ctx", {})
    # Both of these are reported with the nearest name.
    if kind == "unexpected_keyword_argument" or (kind == "missing" and shape in TABLES.values()):
        return ""
    annotation = get_type_hints(shape).get(key.replace("-", "_"))
    if {*named_values(annotation)} == {"successes", "blood"}:
        problem = 'must be a number from 0 to 100, "successes" or "blood"'
    elif kind == "literal_error":
        choices = named_values(annotation)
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
        problem = _SHORTHAND.get(key, "") if kind == "int_type" and shape is Weapon else ""
        problem = problem or _EXPECTED.get(kind, details["msg"].lower())
        if kind in ("int_type", "bool_type") and _QUOTED.fullmatch(repr(details["input"])):
            problem = f"{_EXPECTED[kind]}, without quotes"
    return (
        f"{'.'.join(filter(None, (where, key)))}: {problem}{'' if problem.endswith('?') else '.'}"
    )


def _trait_mistakes(where: str, row: Document) -> Iterator[str]:
    for key in (*TRAIT_KEYS, *TRAIT_SUMS, *ONE_TRAIT, "traits", "from-maker", "aliases"):
        value = row.get(key, [])
        if key in ONE_TRAIT and value in ("", "successes"):
            continue
        names = [*value] if isinstance(value, list | dict) else [value]
        if key in row and not names and key in ("pool", "initiative-traits"):
            yield f"{where}.{key}: must name at least one trait."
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
    if (row.get("range") or where.startswith("maneuvers")) and (
        row.get("thrown") or row.get("blast")
    ):
        yield f"{where}: only a weapon with no range can be thrown, or have a blast."
    if row.get("effect") == "taser" and row.get("damage", 0) < 0:
        yield f"{where}.damage: must be at least 0."


def _name_mistakes(where: str, name: Any) -> list[str]:
    try:
        if not isinstance(name, str):
            return [f"{where}: {_EXPECTED['string_type']}."]
        check_name(name)
    except Refusal as refusal:
        return [f"{where[: 2 * MAX_NAME]}: {refusal.message}"]
    return []


def _table_mistakes(section: str, rows: Any, inherited: Document) -> Iterator[str]:
    if not isinstance(rows, dict):
        yield f"{section}: must be a table, written [{section}]."
        return
    if len(rows) > MAX_LIST + (len(LATER_WEAPONS) if section == "weapons" else 0):
        yield f"{section}: can have at most {MAX_LIST} rows, with the {len(inherited)} inherited."
        return
    aliased = _aliased(rows)
    for name, row in rows.items():
        where = f"{section}.{name}"
        if row == inherited.get(name, ...):
            continue
        if name not in inherited and (owner := aliased.get(plain(name), name)) != name:
            yield (
                f"{where}: this is another name for {owner}. To change that, write {owner}. To add"
                f" a new one, take the name out of {owner}'s aliases."
            )
            continue
        if row is False:
            yield f"{where}: there is no such row to remove. {hint(name, inherited)}"
            continue
        yield from _name_mistakes(where, name)
        yield from _row_mistakes(where, TABLES[section], row)
        if isinstance(row, dict):
            yield from _new_row_mistakes(section, name, row, rows, inherited)
    yield from (
        f"{section}.{name}: cannot be removed."
        for name in _REQUIRED_ROWS.get(section, ())
        if name not in rows
    )
    if section == "generations" and not rows:
        yield "generations: needs at least one row."


def _aliased(rows: Document) -> dict[str, str]:
    """Each well-formed alias, and the row that has it."""
    return {
        plain(alias): name
        for name, row in rows.items()
        if isinstance(row, dict) and isinstance(aliases := row.get("aliases"), list)
        for alias in aliases
        if isinstance(alias, str)
    }


def _new_row_mistakes(
    section: str, name: str, row: Document, rows: Document, inherited: Document
) -> Iterator[str]:
    where = f"{section}.{name}"
    if "like" in row and _takes_like(TABLES[section]):
        like, others = str(row["like"]), [other for other in rows if other != name]
        if fold(like) in others:
            yield f"{where}.like: {like} must come earlier in the file."
        else:
            yield f'{where}.like: there is no "{like}". {hint(like, others)}'
    elif TABLES[section] is Weapon and "damage" not in row and row.get("effect") != "hold":
        yield f"{where}: a new one needs damage, or like.{_mistyped(name, inherited)}"
    elif missing := [key for key in _required(TABLES[section]) if key not in row]:
        yield f"{where}: a new one needs {listed(missing)}.{_mistyped(name, inherited)}"
    if section == "generations" and not (
        name.isascii() and name.isdecimal() and name == str(int(name[:4]))
    ):
        yield f"{where}: a generation is a plain number, such as 14."
    if section == "maneuvers" and " " in name:
        yield f"{where}: a maneuver is typed as a verb, so its name is one word."
    elif section == "maneuvers" and name in FIRST_VERBS:
        yield f"{where}: {name} is a command already. Choose another name."


def _required(shape: type) -> list[str]:
    return [
        file_key(field.name)
        for field in fields(shape)
        if field.default is MISSING and field.default_factory is MISSING
    ]


def _mistyped(name: str, inherited: Document) -> str:
    """A new row that lacks something is most likely a change to an old one."""
    likely = nearest(name, inherited)
    return f" Did you mean {likely}?" if likely else ""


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
        found = _row_mistakes(where, HealthLevel, level)
        yield from found or _name_mistakes(where, level["name"])
