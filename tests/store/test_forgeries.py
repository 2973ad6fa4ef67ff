"""Files of format 2 with one value replaced: each is refused, or gives a table that plays."""

import json
import random
import shutil
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from nightfight import describe
from nightfight.cli.tables import try_out
from nightfight.rules import Refusal
from nightfight.store.exporting import packed
from nightfight.store.importing import unpacked
from nightfight.table.draft import InputLine
from nightfight.table.roles import EVERYONE, TERMINAL
from nightfight.table.service import TableService
from tests import chaos
from tests.release.test_format_2 import STORED
from tests.rules.test_random_fights import FIGHTS
from tests.store.test_transfer import checksum, export_json, import_json

JUNK = (None, -1, 0, 1, 2, 7, 99, 10**30, "", "x", "\x1b", "paid", "preparing", "quagmire", "wisp")
JUNK += (True, False, [], [1], [99], ["x"], {})
LINES = ("recap", "map", "log 99", "take", "end turn", "inits", "end turn", "inits", "status")
LINES += ("night", "undo", "undo")


def places(value):
    """Each container inside a value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def spoil(value, rng):
    # By key first, or the traits and the tags would be nearly all that is chosen.
    by_key = {}
    for holder, key in places(value):
        by_key.setdefault(key, []).append(holder)
    holder = rng.choice(by_key[key := rng.choice(list(by_key))])
    alike = [each for each in JUNK if type(each) is type(holder[key]) or holder[key] is None]
    holder[key] = rng.choice(alike if alike and rng.random() < 0.8 else JUNK)
    print(key, "=", ascii(holder[key]))


@cache
def exported(name):
    """With only its first and last states, as each takes time to import."""
    with TemporaryDirectory() as folder:
        path = Path(shutil.copy(STORED / "tables.db", folder))
        with closing(TableService(path)) as service:
            export = json.loads(export_json(service.tables, service.named(name)))
    del export["table"]["snapshots"][1:-1]
    return json.dumps(export)


def forged(rng):
    export = json.loads(exported(rng.choice(["fen", "crypt"])))
    table = export["table"]
    if rng.random() < 0.7:
        last = table["snapshots"][-1]
        spoil(state := unpacked(last["state"]), rng)
        last["state"] = packed(state)
    else:
        spoil(rng.choice([table["log"], table["rulesets"][-1]]), rng)
    return json.dumps(export | {"sha256": checksum(table)}).encode()


def say(service, table, line, attachment=None):
    print(line)
    reply = service.run(table, InputLine(line, TERMINAL, attachment))
    assert describe(reply.seen().events)
    describe(reply.seen(EVERYONE).events)
    return reply


@pytest.mark.parametrize("seed", range(8 * FIGHTS))
def test_a_forged_export(seed):
    rng = random.Random(seed)
    with closing(TableService(seed=seed)) as service:
        try:
            table = import_json(service.tables, forged(rng), "t.json", check=try_out)
        except Refusal:
            assert not service.tables.names()
            return
        for line in LINES:
            state = say(service, table, line).head.state
            say(service, table, chaos.legal_line(state, rng))


@pytest.mark.parametrize("seed", range(8 * FIGHTS))
def test_a_forged_library(seed):
    library = json.loads((STORED / "library.json").read_bytes())
    spoil(library, random.Random(seed))
    with closing(TableService(seed=seed)) as service:
        table = service.open()
        refused = say(service, table, "library import", json.dumps(library).encode()).refused
        assert not (refused and say(service, table, "library").seen().events[0]["names"])
        for line in ("library show Vidal", "library export", "load Vidal", "add Hugo", "inits"):
            say(service, table, line)
        for line in ("Vidal: odds Hugo", "sheet Vidal", "save Vidal"):
            say(service, table, line)
