"""Saved tables: each line with its events and the state that it left."""

import hashlib
import json
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from nightfight.rules import Refusal, Ruleset, State, fold
from nightfight.rulesets.document import build, to_document
from nightfight.rulesets.load import current
from nightfight.store.codec import dump_state, load_state
from nightfight.store.database import Database
from nightfight.store.records import ENTRY, SEATING, Entry, Seating

# Of JSON: what is read of a log at one time.
PAGE_BYTES = 2**18


class Snapshot(NamedTuple):
    """A state, the snapshot to which undo returns from it, and the entry that undo removes."""

    seq: int
    previous: int | None
    made_by: int
    state: State


@dataclass(frozen=True, eq=False)
class Head:
    """A table as it stands. Treat its state and seating as read-only."""

    table: int
    name: str
    # The channel that made it, whose operators are its Storytellers.
    origin: str
    # Grows with every write, roles included.
    revision: int
    # The last entry, and the last that changed the game; a button remembers the latter.
    seq: int
    moved: int
    snapshot: Snapshot
    seating: Seating

    @property
    def state(self) -> State:
        return self.snapshot.state


def to_json(value: Any) -> str:
    # Several times as fast as `json`, and a server does little else.
    import pydantic_core

    try:
        return pydantic_core.to_json(value).decode()
    except pydantic_core.PydanticSerializationError:
        # Half of a surrogate pair can be written only as an escape.
        return _plain_json(value)


def _plain_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def pack(value: Any, write: Callable[[Any], str] = to_json) -> bytes:
    # Every line waits for this, and the best level would save only a tenth more.
    return zlib.compress(write(value).encode(), zlib.Z_BEST_SPEED)


def _unpack(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


class Tables:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._run = database.run
        # An unsaved table is often a lone roll, which loading the faster writer would only slow.
        self.to_json = to_json if database.path else _plain_json
        # Each is kept only as long as some state in memory is played under it.
        self._rulesets: WeakValueDictionary[str, Ruleset] = WeakValueDictionary()
        self._last_deleted = 0

    def names(self) -> dict[int, str]:
        # Past the index, so that a database in which it is damaged still gives up its tables.
        return dict(self._run("SELECT id, name FROM tables NOT INDEXED ORDER BY folded"))

    def find(self, name: str) -> int | None:
        rows = self._run("SELECT id FROM tables WHERE folded = ?", fold(name))
        return rows[0][0] if rows else None

    def revisions(self) -> dict[int, int]:
        return dict(self._run("SELECT id, revision FROM tables"))

    def create(self, name: str, state: State, origin: str = "") -> int:
        """Make a table. The caller holds the write lock, and has found the name free."""
        self._run(
            "INSERT INTO tables VALUES (?, ?, ?, ?, ?, 0, 0, 0, 0)",
            *(self._new_id(), name, fold(name), origin, self.to_json(SEATING.dump(Seating()))),
        )
        table: int = self._run("SELECT last_insert_rowid()")[0][0]
        self.add_snapshot(table, Snapshot(0, None, 0, state))
        return table

    def _new_id(self) -> int:
        # A request that was admitted to a deleted table must not reach another in its place.
        highest: int = self._run("SELECT coalesce(max(id), 0) FROM main.tables")[0][0]
        return max(highest, self._last_deleted) + 1

    def rename(self, table: int, name: str) -> None:
        """The caller holds the write lock, and has found the name free."""
        sql = "UPDATE tables SET name = ?, folded = ?, revision = revision + 1 WHERE id = ?"
        self._run(sql, name, fold(name), table)

    def delete(self, table: int) -> None:
        """Remove a table with its links and channels. Another program may use its id again."""
        self._last_deleted = max(self._last_deleted, table)
        self._run("PRAGMA secure_delete = ON")
        with self.database.writing():
            for part in ("passes", "channels", "entries", "snapshots"):
                self._run(f"DELETE FROM {part} WHERE table_id = ?", table)
            self._run("DELETE FROM tables WHERE id = ?", table)
            self._run("DELETE FROM rulesets WHERE hash NOT IN (SELECT ruleset FROM snapshots)")

    def adopt(self, table: int) -> int:
        """Copy in a table of the attached database, in a transaction that the caller holds."""
        self._run("INSERT OR IGNORE INTO main.rulesets SELECT * FROM other.rulesets")
        self._run(
            "INSERT INTO main.tables SELECT ?, name, folded, origin, seating, revision, seq,"
            " moved, snapshot FROM other.tables WHERE id = ?",
            *(self._new_id(), table),
        )
        copy: int = self._run("SELECT last_insert_rowid()")[0][0]
        parts = {"entries": "seq, body", "snapshots": "seq, previous, made_by, ruleset, state"}
        for part, columns in parts.items():
            rows = f"SELECT ?, {columns} FROM other.{part} WHERE table_id = ?"
            self._run(f"INSERT INTO main.{part} {rows}", copy, table)
        return copy

    def head(self, table: int, known: Head | None = None) -> Head:
        """The table as it stands; `known` itself, if nobody has written since."""
        # Asked apart, as `sqlite3` gives way to other threads for each column that it reads.
        unchanged = "SELECT 1 FROM tables WHERE id = ? AND revision = ?"
        if known and self._run(unchanged, table, known.revision):
            return known
        columns = "name, origin, revision, seq, moved, snapshot, seating"
        rows = self._run(f"SELECT {columns} FROM tables WHERE id = ?", table)
        if not rows:
            raise Refusal("That table has been deleted.")
        with self.database.decoding():
            name, origin, revision, seq, moved, at, seating = rows[0]
            snapshot = known.snapshot if known and known.snapshot.seq == at else None
            snapshot = snapshot or self.snapshot(table, at)
            seats = SEATING.read(json.loads(seating))
        return Head(table, name, origin, revision, seq, moved, snapshot, seats)

    def save(self, head: Head, entry: Entry | None, snapshot: Snapshot, seating: Seating) -> Head:
        """Add to a table whose write lock is held. A snapshot with the entry's seq is new."""
        seq = entry.seq if entry else head.seq
        if entry:
            self.add_entry(head.table, entry)
            if snapshot.seq == seq:
                self.add_snapshot(head.table, snapshot)
        moved = head.moved if snapshot.seq == head.snapshot.seq else seq
        saved = replace(head, seq=seq, moved=moved, snapshot=snapshot, seating=seating)
        return self.move_head(saved)

    def move_head(self, head: Head) -> Head:
        self._run(
            "UPDATE tables SET revision = ?, seq = ?, moved = ?, snapshot = ?, seating = ?"
            " WHERE id = ?",
            *(head.revision + 1, head.seq, head.moved, head.snapshot.seq),
            *(self.to_json(SEATING.dump(head.seating)), head.table),
        )
        return replace(head, revision=head.revision + 1)

    def add_entry(self, table: int, entry: Entry) -> None:
        body = pack(ENTRY.dump(entry), self.to_json)
        self._run("INSERT INTO entries VALUES (?, ?, ?)", table, entry.seq, body)

    def entries(self, table: int, after: int, most: int | None = None) -> list[Entry]:
        """All at once, however large. Where a user chooses how many, use `page` or `log`."""
        return list(islice(self.log(table, after), most))

    def log(self, table: int, after: int = 0) -> Iterator[Entry]:
        """The entries after that one, read one by one."""
        while text := self._entry_json(table, after := after + 1):
            yield self._entry(text)

    def page(self, table: int, after: int, most: int) -> list[Entry]:
        """The next entries, until they fill a page."""
        return self._fill(table, range(after + 1, after + most + 1))

    def page_before(self, table: int, before: int, most: int) -> list[Entry]:
        """The entries that lead up to that one, as many as fill a page."""
        return self._fill(table, range(before - 1, max(before - 1 - most, 0), -1))[::-1]

    def _fill(self, table: int, seqs: range) -> list[Entry]:
        entries, size = [], 0
        for seq in seqs:
            if size >= PAGE_BYTES:
                break
            text = self._entry_json(table, seq)
            entries.append(self._entry(text))
            size += len(text)
        return entries

    def latest(self, table: int, last: int, most: int, room: int) -> tuple[list[Entry], int]:
        """The entries up to `last` that fit in so many bytes of JSON, and their size."""
        entries, size = [], 0
        for seq in range(last, max(last - most, 0), -1):
            text = self._entry_json(table, seq)
            if size + len(text) > room:
                break
            entries.append(self._entry(text))
            size += len(text)
        return entries[::-1], size

    def _entry_json(self, table: int, seq: int) -> bytes:
        rows = self._run("SELECT body FROM entries WHERE table_id = ? AND seq = ?", table, seq)
        with self.database.decoding():
            return zlib.decompress(rows[0][0]) if rows else b""

    def _entry(self, text: bytes) -> Entry:
        with self.database.decoding():
            entry: Entry = ENTRY.read(json.loads(text))
        return entry

    def add_snapshot(self, table: int, snapshot: Snapshot) -> None:
        ruleset = self.keep_ruleset(snapshot.state.rules)
        self._run(
            "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?)",
            *(table, snapshot.seq, snapshot.previous, snapshot.made_by),
            *(ruleset, pack(dump_state(snapshot.state), self.to_json)),
        )

    def snapshot(self, table: int, seq: int) -> Snapshot:
        rows = self._run(
            "SELECT previous, made_by, ruleset, state FROM snapshots"
            " WHERE table_id = ? AND seq = ?",
            *(table, seq),
        )
        with self.database.decoding():
            previous, made_by, ruleset, blob = rows[0]
            return Snapshot(
                seq, previous, made_by, load_state(_unpack(blob), self.ruleset(ruleset))
            )

    def history(self, table: int, seq: int) -> Iterator[tuple[int, str]]:
        """A snapshot and each that undo can reach from it: its seq, and its ruleset's hash."""
        sql = "SELECT previous, ruleset FROM snapshots WHERE table_id = ? AND seq = ?"
        while True:
            rows = self._run(sql, table, seq)
            with self.database.decoding():
                previous, ruleset = rows[0]
            yield seq, ruleset
            if previous is None:
                return
            if previous >= seq:
                raise self.database.damaged()
            seq = previous

    def following(self, table: int, base: Snapshot) -> Snapshot | None:
        """The state of the latest line that was played on this one, which undo has left.

        A state may have copies that hide more fighters. They share its `made_by`.
        """
        rows = self._run(
            "SELECT later.seq FROM snapshots AS later JOIN snapshots AS earlier"
            " ON earlier.table_id = later.table_id AND earlier.seq = later.previous"
            " WHERE later.table_id = ? AND later.seq > ? AND earlier.made_by = ?"
            " ORDER BY later.made_by DESC, later.seq DESC LIMIT 1",
            *(table, base.made_by, base.made_by),
        )
        return self.snapshot(table, rows[0][0]) if rows else None

    def newest(self, table: int, known: Snapshot) -> Snapshot:
        """The state of the last line that changed the game, undone or not."""
        rows = self._run(
            "SELECT seq FROM snapshots WHERE table_id = ? AND seq >= ?"
            " ORDER BY made_by DESC, seq DESC LIMIT 1",
            *(table, known.made_by),
        )
        return self.snapshot(table, rows[0][0])

    def keep_ruleset(self, rules: Ruleset) -> str:
        """Store a ruleset once, whole, so that editing its file cannot change a saved fight."""
        digest = next((key for key, known in self._rulesets.items() if known is rules), None)
        text = ""
        if digest is None:
            text = self.to_json(to_document(rules))
            digest = hashlib.sha256(text.encode()).hexdigest()
            self._rulesets[digest] = rules
        # Asked each time, as the transaction that first stored it may have been rolled back.
        if not self._run("SELECT 1 FROM rulesets WHERE hash = ?", digest):
            body = zlib.compress((text or self.to_json(to_document(rules))).encode())
            self._run("INSERT INTO rulesets VALUES (?, ?)", digest, body)
        return digest

    def ruleset(self, digest: str) -> Ruleset:
        if not (rules := self._rulesets.get(digest)):
            rows = self._run("SELECT document FROM rulesets WHERE hash = ?", digest)
            with self.database.decoding():
                rules = self._rulesets[digest] = build(current(_unpack(rows[0][0])))
        return rules
