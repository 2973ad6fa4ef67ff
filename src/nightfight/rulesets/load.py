"""Getting a ruleset: a bundled one, a user's file, or one changed at the table."""

import tomllib
from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache
from importlib import resources
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import Any

from nightfight.rules import (
    MAX_EXTENDS,
    MAX_NAME,
    Refusal,
    Ruleset,
    find,
    fold,
    hint,
    listed,
    nearest,
)
from nightfight.rulesets.document import (
    RECORDS,
    TABLES,
    Document,
    build,
    differences,
    file_key,
    layer,
    to_document,
)
from nightfight.rulesets.format_1 import making_way, upgraded
from nightfight.rulesets.toml import read_toml

BUNDLED = ("channel", "revised", "v20")
HOUSE = "house rules"
_CONTENT_FILES = ("effects", "creatures", "powers")
_MOST_MISTAKES, _LONGEST_REPORT = 50, 9_500

# Reads a user's file. Only a front end that may touch files has one to give.
ReadFile = Callable[[str], bytes]


@cache
def bundled(name: str) -> Ruleset:
    # These are checked by the tests, which spares every start the import of the checker.
    own = _packaged(name) | {"name": name}
    if "extends" not in own:
        for part in _CONTENT_FILES:
            own |= _packaged(part)
        return build(layer({}, own))
    parent = bundled(own["extends"])
    return _descend(parent, layer(to_document(parent), own))


def _packaged(name: str) -> Document:
    return tomllib.loads(resources.files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))


def current(stored: Document) -> Document:
    """A stored ruleset's document, brought up to this format."""
    return stored if "effects" in stored else upgraded(stored, to_document(bundled(BUNDLED[0])))


def _descend(parent: Ruleset, document: Document) -> Ruleset:
    rules = build(document)
    return replace(rules, extends=parent.name, changes=differences(parent, rules))


def load(name: str, read: ReadFile | None = None) -> Ruleset:
    """A bundled ruleset by its name or, if files may be read, one from a path."""
    if fold(name) in BUNDLED:
        return bundled(fold(name))
    if not _is_path(name):
        raise Refusal(
            f'There is no ruleset "{name[:MAX_NAME]}". {hint(name, BUNDLED)}'
            " A house-rule file ends in .toml.",
            "syntax",
        )
    if read is None:
        raise Refusal(
            f"Only the terminal reads files. Here, choose {listed(BUNDLED, 'or')}.", "forbidden"
        )
    return _load_file(Path(name), read, ())


def _is_path(name: str) -> bool:
    return any(mark in name.rstrip(".") for mark in "./\\")


def _load_file(path: Path, read: ReadFile, children: tuple[Path, ...]) -> Ruleset:
    try:
        resolved = path.resolve()
    except (OSError, RuntimeError, ValueError):
        raise Refusal("That is not a file's name.", "syntax") from None
    if resolved in children:
        raise Refusal(f"{path}: extends: the files extend each other in a cycle.", "limit")
    if len(children) >= MAX_EXTENDS:
        raise Refusal(f"{path}: extends: at most {MAX_EXTENDS} files can be layered.", "limit")

    def parent_named(name: str) -> Ruleset:
        return _load_file(path.parent / name, read, (*children, resolved))

    try:
        content = read(str(path))
    except Refusal as refusal:
        if not children:
            raise
        raise refusal.within(f"{children[-1].name}: extends") from None
    return parse(content, str(path), parent_named)


def parse(
    content: bytes | str, source: str, parent_file: Callable[[str], Ruleset] | None = None
) -> Ruleset:
    """The ruleset in a house-rule file's content. `source` names the file in errors."""
    own = read_toml(content, source)
    extends, found = own.get("extends", BUNDLED[0]), []
    if isinstance(extends, str) and _is_path(extends):
        parent = parent_file(extends) if parent_file else load(extends)
    elif isinstance(extends, str) and fold(extends) in BUNDLED:
        parent = bundled(fold(extends))
    else:
        found = [f"extends: there is no such ruleset. {hint(str(extends), BUNDLED)}"]
        parent = bundled(nearest(str(extends), BUNDLED) or BUNDLED[0])
    if "changes" in own:
        found.append("changes: unknown section. Put changes under [settings] or [numbers].")
    own.setdefault(
        "name",
        "".join(c for c in Path(source).stem if c.isalnum() or c in " -_")[:MAX_NAME].strip()
        or HOUSE,
    )
    return _descend(
        parent, _checked(making_way(to_document(parent), own), own, f"{source}: ", found)
    )


def _checked(inherited: Document, own: Document, prefix: str, found: list[str]) -> Document:
    from nightfight.rulesets.check import mistakes

    document = layer(inherited, own)
    remaining = chain(found, mistakes(document, inherited))
    if lines := [prefix + mistake for mistake in islice(remaining, _MOST_MISTAKES)]:
        # A chat must be able to show it.
        fitting = [
            line
            for line, size in zip(lines, accumulate(map(len, lines)), strict=True)
            if size < _LONGEST_REPORT
        ]
        more, lines = any(remaining) or fitting != lines, fitting
        if more:
            lines.append("There are more. Mend these first.")
        raise Refusal("\n".join(lines), "syntax")
    return document


def with_setting(rules: Ruleset, key: str, value: str) -> Ruleset:
    """The ruleset with one setting, number or cell (weapons.knife.damage) changed."""
    document = to_document(rules)
    path = _path(rules, document, fold(key).replace("_", "-"))
    old: Any = document
    for step in path:
        old = old.get(step, {})
    own: Any = _typed(fold(value), old, path[-1])
    if own == "none":
        own = _blank_cells(path[0]).get(path[-1], own)
    for step in reversed(path):
        own = {step: own}
    changed = build(_checked(document, own, "", []))
    # A bundled ruleset becomes the parent; a house's own keeps the parent that it has.
    based = rules.name in BUNDLED and rules == bundled(rules.name)
    changes = {} if based else dict(rules.changes)
    for name, (before, after) in differences(rules, changed).items():
        changes[name] = [changes.get(name, [before])[0], after]
    changes = {name: pair for name, pair in changes.items() if pair[0] != pair[1]}
    if rules.name == HOUSE and rules.extends in BUNDLED and not changes:
        edition = bundled(rules.extends)
        # The last house rule has been taken back.
        if not differences(edition, changed):
            return edition
    name, parent = (HOUSE, rules.name) if based else (rules.name, rules.extends)
    return replace(changed, name=name, extends=parent, changes=changes)


def _path(rules: Ruleset, document: Document, key: str) -> list[str]:
    steps = key.split(".")
    if len(steps) == 3 and steps[0] in TABLES:
        table, name, column = steps
        rows = getattr(rules, table)
        # Generations have no aliases.
        row = name if table == "generations" else find(rows, name)
        if row is None or row not in rows:
            raise Refusal(f'There is no "{name[:MAX_NAME]}". {hint(name, rows)}', "syntax")
        return [table, row, column]
    for section in RECORDS:
        if steps[-1] in document[section] and steps[:-1] in ([], [section]):
            return [section, steps[-1]]
    keys = [name for section in RECORDS for name in document[section]]
    raise Refusal(f'There is no setting "{key[:MAX_NAME]}". {hint(key, keys)}', "syntax")


def _blank_cells(section: str) -> Document:
    """The columns of a chart that may be left blank, each with how it then stands."""
    columns = fields(TABLES[section]) if section in TABLES else ()
    return {file_key(each.name): each.default for each in columns if each.default in (None, "")}


def _typed(value: str, old: Any, column: str = "") -> Any:
    """A typed word as the kind of value that it replaces."""
    if isinstance(old, bool):
        return {
            "true": True,
            "on": True,
            "yes": True,
            "false": False,
            "off": False,
            "no": False,
        }.get(value, value)
    if isinstance(old, list):
        if old and isinstance(old[0], int):
            return [_typed(word, 0) for word in value.replace(",", " ").split()]
        if column == "changes":
            return [] if value == "none" else [change.strip() for change in value.split(",")]
        if "," in value or "+" in value:
            return [word.strip() for word in value.replace("+", ",").split(",") if word.strip()]
        return [] if value == "none" else value.split()
    try:
        return int(value)
    except ValueError:
        return value
