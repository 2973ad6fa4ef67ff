"""The commands that look after saved tables."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nightfight.cli import options
from nightfight.table.service import TableService

if TYPE_CHECKING:
    from nightfight.store.tables import Tables


@contextmanager
def _reading(db: Path | None) -> Iterator["TableService"]:
    """What can still be read of a damaged database is given, so that it can be rescued."""
    from nightfight.cli.saved import opened
    from nightfight.store.database import StoreError

    with opened(db, read_only=True) as service:
        try:
            service.database.check()
        except StoreError as error:
            print(f"{error.message} Some tables may still export.", file=sys.stderr)
        yield service


@click.group(invoke_without_command=True)
@options.db
@click.pass_context
def tables(context: click.Context, db: Path | None) -> None:
    """List, rename, delete, export, import and back up saved tables."""
    if context.invoked_subcommand is None:
        context.invoke(list_tables, db=db)
    else:
        context.default_map = {context.invoked_subcommand: {"db": db}}


@tables.command("list")
@options.db
def list_tables(db: Path | None) -> None:
    """List the saved tables."""
    from nightfight.wording.rolls import count

    with _reading(db) as service:
        names = service.tables.names()
        for head in map(service.head, names):
            state = head.state
            stage = f"turn {state.fight.turn}" if state.fighting else "no fight"
            fighters, lines = count(len(state.fighters), "fighter"), count(head.seq, "line")
            print(f"{head.name}: {fighters}, {stage}, {state.rules.name}, {lines}")
        if not names:
            print("There are no saved tables. To start one: nightfight play")


@tables.command("export")
@click.argument("name")
@click.option("--markdown", is_flag=True, help="The last fight, as players saw it, for a forum.")
@click.option("--output", "-o", type=options.FILE, metavar="FILE", help="Not to standard output.")
@options.db
def export_table(name: str, markdown: bool, output: Path | None, db: Path | None) -> None:
    """Write a whole table as JSON, secrets included, or its last fight as Markdown."""
    from nightfight.store.exporting import export_json
    from nightfight.table.sight import last_fight
    from nightfight.wording.markdown import fight_report

    with _reading(db) as service:
        table = service.named(name)
        if markdown:
            parts = fight_report(service.head(table).name, last_fight(service.tables, table))
        else:
            parts = export_json(service.tables, table)
        write_out(parts, output)


def write_out(parts: Iterable[str], output: Path | None) -> None:
    from nightfight.rules import Refusal

    if not output:
        sys.stdout.writelines(parts)
        return
    if _is_database(output):
        raise Refusal(f"{output} is a database, and would be lost. Choose another file with -o.")
    with _replacing(output) as part, part.open("w", encoding="utf-8") as file:
        file.writelines(parts)


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3" or path.name.endswith(("-wal", "-shm"))


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Where to write a file so that a full disk leaves its last version whole."""
    if path.exists() and not path.is_file():
        yield path
        return
    path = path.resolve()
    part = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        part.touch()
        yield part
        if path.exists():
            part.chmod(path.stat().st_mode)
        part.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        part.unlink(missing_ok=True)


@tables.command("import")
@click.argument("file")
@click.option("--table", "name", metavar="NAME", help="Save it under another name.")
@options.db
def import_table(file: str, name: str | None, db: Path | None) -> None:
    """Add an exported table. It never replaces one."""
    from nightfight.cli.saved import opened
    from nightfight.files import open_file
    from nightfight.rules import printable
    from nightfight.store.importing import import_json

    with open_file(file) as content, opened(db) as service:
        saved = service.head(
            import_json(service.tables, content, printable(file), name, try_out)
        ).name
    print(f'Imported. To play on: nightfight play --table "{saved}"')


def try_out(saved: "Tables", table: int) -> None:
    from nightfight.table import sight
    from nightfight.wording.story import describe

    sight.try_out(describe, saved, table)


@tables.command()
@click.argument("file", type=options.FILE)
@options.db
def backup(file: Path, db: Path | None) -> None:
    """Copy the database to a new file. This is safe while it is being served."""
    from nightfight.cli.paths import database_path
    from nightfight.cli.saved import opened
    from nightfight.rules import Refusal

    if not (source := database_path(db)).exists():
        raise Refusal(f"There is no database at {source}. Name yours with --db.")
    if file.exists():
        raise Refusal(f"{file} exists already, and a backup replaces nothing. Name a new file.")
    with opened(db, read_only=True) as service, _replacing(file) as part:
        service.database.check()
        # It holds the same secrets, so it gets the same readers.
        part.chmod(source.stat().st_mode | 0o600)
        service.database.copy_to(part)
    print(f"Backed up to {file}.")


@tables.command()
@click.argument("name")
@click.argument("new_name")
@options.db
def rename(name: str, new_name: str, db: Path | None) -> None:
    """Rename a table. Its links and chat channels still lead to it."""
    from nightfight.cli.saved import opened

    with opened(db) as service:
        service.rename(table := service.named(name), new_name)
        print(f"Renamed to {service.head(table).name}.")


@tables.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@options.db
def delete(name: str, yes: bool, db: Path | None) -> None:
    """Delete a table for good, with its log and its links."""
    from nightfight.cli.saved import opened

    with opened(db) as service:
        name = service.tables.names()[service.named(name)]
        if not yes:
            click.confirm(f"Delete {name} for good, with its log and its links?", abort=True)
        service.delete(name)
    print(f"Deleted {name}.")
