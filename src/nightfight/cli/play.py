"""The commands that play at a table. Each imports what it needs, so that the others start fast."""

import sys
from typing import Annotated

from typer import Argument, Exit, Option

from nightfight.cli.options import Db, Json, Rules, Seed, TableName

Words = Annotated[list[str], Argument(metavar="DICE [DIFFICULTY] [spec] [wp]")]


def at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def demo(seed: Seed = None) -> None:
    """Watch a whole fight, with real rolls."""
    from nightfight.cli.demo import run_demo

    run_demo(seed, at_a_terminal())


def play(table: TableName = None, db: Db = None, json: Json = False) -> None:
    """Play at a saved table, from a prompt or standard input."""
    from contextlib import closing

    from nightfight.cli.paths import database_path
    from nightfight.cli.script import lines_of
    from nightfight.cli.session import Session
    from nightfight.table.house import DEFAULT_TABLE, House

    with closing(House(database_path(db))) as house:
        session = Session(house, house.open(DEFAULT_TABLE if table is None else table), json)
        if at_a_terminal() and not json:
            from nightfight.cli.prompt import converse

            converse(session)
            return
        for line in lines_of("-"):
            session.say(line)


def run(
    file: Annotated[str, Argument(help="The script; - is standard input.")],
    seed: Seed = None,
    rules: Rules = None,
    json: Json = False,
    keep_going: Annotated[bool, Option("--keep-going", help="Go on after a refused line.")] = False,
    as_: Annotated[
        str | None, Option("--as", metavar="PLAYER", help="Print only what this player may see.")
    ] = None,
) -> None:
    """Run a script at a new table that is not saved."""
    from nightfight.cli.script import lines_of, unsaved
    from nightfight.table.roles import local_player

    session = unsaved(file, rules, seed)
    session.json, session.echo = json, True
    session.watcher = None if as_ is None else local_player(as_)
    refused = False
    for line in lines_of(file):
        refused |= session.say(line).refused
        if refused and not keep_going:
            break
    raise Exit(int(refused))


def roll(words: Words, seed: Seed = None, rules: Rules = None, json: Json = False) -> None:
    """Roll one pool, as in: nightfight roll 7 6"""
    _ask("roll", words, seed, rules, json)


def odds(words: Words, rules: Rules = None, json: Json = False) -> None:
    """Show the exact odds of one pool, as in: nightfight odds 7 6"""
    _ask("odds", words, None, rules, json)


def _ask(verb: str, words: list[str], seed: int | None, rules: str | None, json: bool) -> None:
    from nightfight.cli.script import unsaved
    from nightfight.wording.story import describe, story

    session = unsaved("-", rules, seed)
    reply = session.run(" ".join([verb, *words]))
    events = reply.seen().events
    if json:
        session.screen.show_json(event | {"line": 1} for event in events)
    elif reply.refused:
        print(describe(events), file=sys.stderr)
    else:
        session.screen.show(story(events))
    if reply.refused:
        raise Exit(2 if events[0]["kind"] == "syntax" else 1)


def sheet(
    file: Annotated[str, Argument(help="A character sheet, spreadsheet or Foundry export.")],
    rules: Rules = None,
    json: Json = False,
) -> None:
    """Show how a character sheet is read."""
    from nightfight.cli.screen import Screen
    from nightfight.files import read_file
    from nightfight.rules.refusal import MAX_FILE_BYTES
    from nightfight.rules.sheet import create
    from nightfight.rules.state import State
    from nightfight.rulesets.load import BUNDLED, load
    from nightfight.sheets.read import read_sheets
    from nightfight.sheets.write import write_sheet
    from nightfight.views.status import fighter_view
    from nightfight.wording.story import story

    state, screen = State(load(rules or BUNDLED[0], read_file)), Screen()
    content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if file == "-" else read_file(file)
    for reading in read_sheets(content, state, "The sheet" if file == "-" else file):
        fighter = create(state, 0, reading.name, reading.sheet)
        if json:
            screen.show_json([fighter_view(state, fighter)])
        else:
            lines = {"type": "sheet", "lines": write_sheet(state, fighter)}
            screen.show(story([lines, {"type": "imported", **vars(reading)}]))
