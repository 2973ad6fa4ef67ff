"""The SQLite file: opening it, its schema, its transactions and its errors."""

import sqlite3
import time
import weakref
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from nightfight.rules import Refusal
from nightfight.store.format import FORMAT, MIGRATIONS, refuse_newer

_APPLICATION_ID = 0x4E46_4754  # "NFGT"
_BUSY_SECONDS = 5.0


class StoreError(Refusal):
    """The database cannot be read or written. It is left as it was."""


class Database:
    """One connection, for one thread at a time. With no path, it lives in memory.

    The whole file is checked before anything is written to it. A reader is spared that.
    """

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        self.path = path
        self._corrupt = False
        with self._explained():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path or ":memory:",
                timeout=_BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        if not path:
            # An unsaved table is simply dropped, and Python 3.13 warns of an open connection.
            weakref.finalize(self, self._connection.close)
        try:
            self._prepare(read_only)
        except Refusal:
            self.close()
            raise

    def _prepare(self, read_only: bool) -> None:
        # The file is looked at before anything, even its journal mode, is changed.
        with self.reading():
            version = self._version()
        if version < FORMAT or not read_only:
            self.check()
            self._enter_wal()
        self.run("PRAGMA synchronous = FULL")
        self.run("PRAGMA foreign_keys = ON")
        if version < FORMAT:
            with self.writing():
                for migration in MIGRATIONS[self._version() :]:
                    for statement in migration:
                        self.run(statement)
                self.run(f"PRAGMA application_id = {_APPLICATION_ID}")
                self.run(f"PRAGMA user_version = {FORMAT}")
        self.run(f"PRAGMA query_only = {read_only}")

    def check(self) -> None:
        """Refuse a damaged file. A query need not notice: a spoilt index just finds nothing."""
        if self.run("PRAGMA integrity_check(1)") != [("ok",)]:
            raise self.damaged()

    def _enter_wal(self) -> None:
        # SQLite does not wait its turn for this change, when two processes make a file at once.
        deadline = time.monotonic() + _BUSY_SECONDS
        with self._explained():
            while True:
                try:
                    self._connection.execute("PRAGMA journal_mode = WAL").fetchall()
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.02)
                else:
                    return

    def _version(self) -> int:
        version: int = self.run("PRAGMA user_version")[0][0]
        refuse_newer(version, self._name)
        ours = self.run("PRAGMA application_id")[0][0] == _APPLICATION_ID
        if not ours and (version or self.run("SELECT 1 FROM sqlite_master LIMIT 1")):
            raise StoreError(f"{self._name} belongs to another program. Choose another with --db.")
        return version

    def close(self) -> None:
        self._connection.close()

    def run(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            if _code(error) == sqlite3.SQLITE_CORRUPT:
                # Damage that came after the check. From here on, nothing is written.
                self._corrupt = True
                self._connection.execute("PRAGMA query_only = ON")
            raise self._explain(error) from error

    def copy_to(self, path: Path) -> None:
        """Copy the database as it stands at one moment. No writer waits for that."""
        try:
            with closing(sqlite3.connect(path)) as copy:
                self._connection.backup(copy)
        except sqlite3.Error as error:
            raise StoreError(f"The copy failed: {error}. Choose another place for it.") from error

    @contextmanager
    def attached(self, other: Path) -> Iterator[None]:
        """Let statements read another database, as `other`."""
        self.run("ATTACH ? AS other", str(other))
        try:
            yield
        finally:
            self.run("DETACH other")

    def keep_others_out(self) -> bool:
        """Have the file to ourselves until it is closed. False if another program has it open."""
        self.run("PRAGMA locking_mode = EXCLUSIVE")
        with self._explained():
            try:
                self._connection.executescript("BEGIN EXCLUSIVE; COMMIT")
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
                self.run("PRAGMA locking_mode = NORMAL")
                return False
        return True

    @contextmanager
    def alone(self, seconds: float) -> Iterator[None]:
        """Have the file to ourselves for a while, if other programs close it within `seconds`."""
        self.run(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
        try:
            if not self.keep_others_out():
                raise StoreError(
                    f"{self._name} is open in another program, such as a game at a terminal."
                    " Close that, and try again."
                )
            yield
        finally:
            self.run(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}")
            self.run("PRAGMA locking_mode = NORMAL")
            # SQLite lets go of the lock only at the end of the next transaction.
            self.run("SELECT 1 FROM sqlite_master LIMIT 1")

    def writing(self) -> AbstractContextManager[None]:
        """Hold the write lock from the first read, so that no other writer's work is lost."""
        return self._transaction("BEGIN IMMEDIATE")

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction("BEGIN")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self._connection.in_transaction:
            yield
            return
        self.run(begin)
        try:
            yield
            self.run("COMMIT")
        finally:
            if self._connection.in_transaction:
                self._connection.rollback()

    @property
    def data_version(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self.run("PRAGMA data_version")[0][0])

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Report stored data that does not decode as damage."""
        try:
            yield
        except (ValueError, KeyError, TypeError, IndexError, zlib.error) as error:
            raise self.damaged() from error

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._explain(error) from error
        except OSError as error:
            raise StoreError(f"{self._name} cannot be opened: {error.strerror}.") from error

    @property
    def _name(self) -> str:
        # Players in a chat see these errors too, so the folder is left out.
        return f"The database {self.path.name}" if self.path else "The database"

    def damaged(self) -> StoreError:
        return StoreError(
            f"{self._name} is damaged, or is not a database. It has not been changed; restore"
            " a backup, or choose another with --db."
        )

    def _explain(self, error: sqlite3.Error) -> StoreError:
        code = _code(error)
        if self._corrupt:
            return self.damaged()
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return StoreError(f"{self._name} is locked by another program. Try again.")
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return StoreError(
                f"{self._name} cannot be written: the disk is full or failing. Nothing was"
                " changed. Make room, and try again.",
                "limit",
            )
        if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
            return StoreError(f"{self._name} cannot be opened for writing. Check its permissions.")
        return self.damaged()


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
