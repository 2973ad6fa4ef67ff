"""The charts whose cells a form can change: those of gear, cover, body parts and generations."""

from typing import get_type_hints

from nightfight.rules import MAX_NAME, Refusal, Ruleset
from nightfight.rulesets.document import (
    CONTENT,
    TABLES,
    Document,
    charted,
    file_key,
    named_values,
    row_document,
)

CHARTS = tuple(name for name in TABLES if name not in CONTENT)
# A typed list is split at its spaces, and an alias may have some.
_LEFT_OUT = "aliases"


def cells(rules: Ruleset, chart: str) -> dict[str, Document]:
    """Each row's columns, with the values that `with_setting` takes."""
    if chart not in CHARTS:
        raise Refusal(f'There is no chart "{chart[:MAX_NAME]}".', "syntax")
    return {name: _cells_of(row) for name, row in getattr(rules, chart).items()}


def _cells_of(row: object) -> Document:
    return {key: value for key, value in charted(row_document(row)).items() if key != _LEFT_OUT}


def is_settable(key: str) -> bool:
    """Whether a key of `differences` is a setting, a number or one of these cells."""
    section, *rest = key.split(".")
    if not rest:
        return key not in ("health", "locations")
    return section in CHARTS and len(rest) == 2 and rest[1] != _LEFT_OUT


def column_choices(chart: str) -> dict[str, list[str]]:
    """What each column can be, where that is one of a few words."""
    return {
        file_key(column): ["true", "false"] if annotation is bool else named_values(annotation)
        for column, annotation in get_type_hints(TABLES[chart]).items()
    }
