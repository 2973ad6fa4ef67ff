"""Seeded mixtures of real lines: each plays as its brackets say, or changes nothing."""

import random

import pytest

from tests.fights import Events
from tests.rules.test_random_fights import FIGHTS
from tests.speech.talking import SITUATIONS, rows, table

LINES = [row[:2] for name in ("first-tries.tsv", "kinds.tsv") for row in rows(name)]
WORDS = [word for _, line in LINES for word in line.split()]
ODD = (
    "0",
    "-1",
    "99999",
    "9" * 70,
    "²",
    "٣",
    "1.5",
    "ſ",
    "İ",
    "\ud800",
    '"',
    "'s",
    ",",
    "?",
    "@",
    "d10",
)
BEFORE = ("", "", "place Nell 0; place law 1", "set Boris hidden, unseen", "effect Nell blinded")


def mixed(line, rng):
    words = line.split()
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(words) + 1)
        others = rng.choice(LINES)[1].split()
        new = rng.choice(
            [[], [rng.choice(WORDS)], [rng.choice(ODD)], ["and", *others], others[-2:]]
        )
        words[at : at + rng.randint(0, 1)] = new
    return " ".join(words)


def told(events):
    own_words = ("understood", "description")
    blank = {"reason": "", "description": "", "line": 0}
    return [event | blank for event in events if event["type"] not in own_words]


@pytest.mark.parametrize("seed", range(50 * FIGHTS))
def test_a_line_plays_as_its_formal_one_or_changes_nothing(seed):
    rng = random.Random(seed)
    situation, line = rng.choice(LINES)
    setting = (situation, rng.choice(BEFORE))
    player, fight, line = SITUATIONS[situation][0], table(*setting), mixed(line, rng)
    before, events = fight.state(), Events(fight.table.execute(line, player))
    print(ascii(line), "=>", ascii(events.text[:110]))
    if events.of("error"):
        assert told([fight.state()]) == told([before])
        for reading in events[0].get("readings", ()):
            again = Events(table(*setting).table.execute(reading, player))
            assert reading not in (again[0].get("readings") or ())
    for understood in events.of("understood"):
        # Typed again, an odd trait's name may be questioned, but nothing else may be played.
        again = Events(table(*setting).table.execute(understood["text"], player))
        assert told(again) == told(events) or (again.of("error") and "new trait" in events.text)
