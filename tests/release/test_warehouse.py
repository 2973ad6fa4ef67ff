"""The longest example: all that it must show, in no more commands than a table will bear."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from nightfight.language.line import is_blank, read_line
from tests.fights import Events
from tests.programs import events_of, nightfight

SCRIPT = Path(__file__).parents[2] / "examples" / "warehouse" / "fight.txt"
TEXT = SCRIPT.read_text(encoding="utf-8")
LINES = {n: line for n, line in enumerate(TEXT.splitlines(), 1) if not is_blank(line)}
MOST_TO_SET_UP, MOST_IN_A_TURN = 10, 15


def run(*options):
    seed = re.search(r"--seed (\d+)", TEXT)[1]
    ran = nightfight("run", SCRIPT, "--seed", seed, "--json", *options)
    assert ran.returncode == 0, ran.stdout[-500:]
    return Events(events_of(ran))


@pytest.fixture(scope="module")
def events():
    return run()


def test_it_has_its_cast_forty_yards_apart(events):
    clans = {
        SCRIPT.with_name(f"{name}.txt").read_text().split()[3] for name in ("mara", "ilse", "rook")
    }
    assert clans == {"Brujah", "Tremere", "Gangrel"}
    assert [e["who"] for e in events.of("added")][:10] == [
        *("Mara", "Ilse", "Rook", "Lasombra 1", "Tzimisce 1"),
        *(f"Shovelhead {number}" for number in range(1, 5)),
        "Assamite 1",
    ]
    assert events.of("next")[0]["awaited"][0]["yards"] == 40


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("effect", {"effect": "surprised", "who": "Mara"}),
        ("effect", {"effect": "shrouded"}),
        ("attack", {"who": "Tentacle 1"}),
        ("effect", {"effect": "horrid form", "who": "Tzimisce 1"}),
        ("use", {"power": "lure of flames 3"}),
        ("obeys", {"who": "Lasombra 1", "description": "kneel"}),
        ("attack", {"weapon": "molotov"}),
        ("hazard", {"source": "fall"}),
        ("effect", {"effect": "frenzy"}),
        ("effect", {"effect": "rotschreck"}),
        ("note", {"what": "gains-generation", "who": "Mara"}),
        ("night", {"nights": 3}),
    ],
    ids=lambda value: value if isinstance(value, str) else str(next(iter(value.values()))),
)
def test_it_shows(events, kind, fields):
    assert events.of(kind, **fields)


def test_players_learn_of_the_assamite_only_when_it_strikes(events):
    strike = events.of("attack", who="Assamite 1")[0]["line"]
    assert min(e["line"] for e in run("--as", "bob") if "Assamite" in str(e)) == strike


def test_it_takes_few_commands(events):
    """Each line is one command. Saving the characters is not counted, but loading them is."""
    assert all(len(read_line(line.split("> ")[-1]).statements) == 1 for line in LINES.values())
    first, last = events.of("added")[0], events.one("fight-over")
    edges = [event["line"] for event in (first, *events.of("turn"), last)]
    set_up, *turns = [sum(start <= n < end for n in LINES) for start, end in pairwise(edges)]
    assert set_up <= MOST_TO_SET_UP
    assert len(turns) == last["turns"]
    assert max(turns) <= MOST_IN_A_TURN
