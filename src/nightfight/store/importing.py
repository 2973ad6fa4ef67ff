"""Adding an exported table, read a piece at a time."""

import io
import json
import zlib
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from nightfight.rules import Refusal, Ruleset, check_name, fold
from nightfight.rulesets.check import mistakes
from nightfight.rulesets.document import build
from nightfight.rulesets.load import current
from nightfight.store.codec import load_state
from nightfight.store.database import Database
from nightfight.store.exporting import Checksum
from nightfight.store.format import refuse_newer
from nightfight.store.json_reader import JsonReader
from nightfight.store.records import ENTRY, SEATING
from nightfight.store.shapes import NUMBER, Malformed
from nightfight.store.soundness import check_state
from nightfight.store.tables import Snapshot, Tables

_LISTS = ("log", "rulesets", "snapshots")
_MAX_STATE_BYTES = 32 * 2**20
_FAULTS = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)

Check = Callable[[Tables, int], None]


class Staged(NamedTuple):
    """A table in a database of its own, so that a server waits only while its rows are copied."""

    path: Path
    table: int
    name: str


def import_json(
    tables: Tables,
    file: io.BufferedReader,
    source: str,
    name: str | None = None,
    check: Check | None = None,
) -> int:
    """Add an exported table, unless `check` meets an error in it."""
    if name is not None:
        _require_free(tables, check_name(name))
    with TemporaryDirectory(prefix="nightfight-") as folder:
        table = stage(file, source, Path(folder), check)
        return adopt(tables, table, name or table.name)


def stage(file: io.BufferedReader, source: str, folder: Path, check: Check | None) -> Staged:
    """Build an exported table in a folder that the caller clears away."""
    path = folder / "import.db"
    with closing(Database(path)) as apart:
        try:
            export = _Export(file, source, folder)
            name = check_name(export.fields["name"])
            with apart.writing():
                table = _store(built := Tables(apart), export, name)
            if check:
                check(built, table)
        except UnicodeDecodeError:
            raise Refusal(f"{source} is not a table, or not in UTF-8.", "syntax") from None
        except _FAULTS:
            raise Refusal(f"{source} is not a table that nightfight exported.", "syntax") from None
    return Staged(path, table, name)


def adopt(tables: Tables, built: Staged, name: str) -> int:
    name = check_name(name)
    with tables.database.attached(built.path), tables.database.writing():
        _require_free(tables, name)
        tables.database.run("UPDATE other.tables SET name = ?, folded = ?", name, fold(name))
        return tables.adopt(built.table)


def _require_free(tables: Tables, name: str) -> None:
    if tables.find(name):
        raise Refusal(f"There is a table called {name} already. Add: --table NEW-NAME.")


class _Export:
    """A file whose checksum is right. Its keys may be in any order, so its lists wait on disk."""

    def __init__(self, file: io.BufferedReader, source: str, folder: Path) -> None:
        self.fields: dict[str, Any] = {}
        self._folder = folder
        with io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4])) as text:
            reader, stated = JsonReader(text), {}
            for key in reader.fields():
                if key == "table":
                    self._read_table(reader)
                elif key == "nightfight":
                    stated[key] = NUMBER.read(reader.value())
                    refuse_newer(stated[key], source)
                else:
                    stated[key] = reader.value()
            reader.end()
        if "nightfight" not in stated:
            raise Malformed("there is no format")
        checksum = Checksum()
        for _ in checksum.pieces(
            self.fields | {key: self.items(key) for key in _LISTS}, json.dumps
        ):
            pass
        if stated["sha256"] != checksum.sha256.hexdigest():
            raise Refusal(f"{source} was changed or damaged after its export. Export it again.")

    def _read_table(self, reader: JsonReader) -> None:
        for key in reader.fields():
            if key in _LISTS:
                with (self._folder / key).open("w", encoding="ascii") as lines:
                    lines.writelines(json.dumps(item) + "\n" for item in reader.items())
            else:
                self.fields[key] = reader.value()

    def items(self, key: str) -> Iterator[Any]:
        if not (path := self._folder / key).exists():
            raise Malformed(f"{key} is missing")
        with path.open(encoding="ascii") as lines:
            yield from map(json.loads, lines)


def unpacked(text: str) -> Any:
    try:
        return json.loads(zlib.decompressobj().decompress(b64decode(text), _MAX_STATE_BYTES))
    except zlib.error as error:
        raise Malformed("a state does not unpack") from error


def _ruleset(document: Any) -> Ruleset:
    document = current(document)
    if any(mistakes(document, {})):
        raise Malformed("the ruleset has mistakes")
    return build(document)


def _store(tables: Tables, export: _Export, name: str) -> int:
    digests = [tables.keep_ruleset(_ruleset(document)) for document in export.items("rulesets")]
    table, snapshot = 0, None
    for stored in export.items("snapshots"):
        state = load_state(unpacked(stored["state"]), tables.ruleset(digests[stored["ruleset"]]))
        table = table or tables.create(name, state)
        check_state(state)
        previous = snapshot.seq if snapshot else None
        seq, made_by = NUMBER.read(stored["seq"]), NUMBER.read(stored["made-by"])
        if not (0 <= (previous or 0) < made_by <= seq if snapshot else not seq):
            raise Malformed("the states are out of order")
        snapshot = Snapshot(seq, previous, made_by, state)
        if previous is not None:
            tables.add_snapshot(table, snapshot)
    if snapshot is None:
        raise Malformed("there is no state")
    last = 0
    for last, stored in enumerate(export.items("log"), 1):
        if (entry := ENTRY.read(stored)).seq != last:
            raise Malformed("the log has a gap")
        tables.add_entry(table, entry)
    if snapshot.seq > last:
        raise Malformed("the log ends early")
    head = replace(
        tables.head(table),
        seq=last,
        moved=NUMBER.read(export.fields["moved"]),
        snapshot=snapshot,
        seating=SEATING.read(export.fields["seating"]),
    )
    return tables.move_head(head).table
