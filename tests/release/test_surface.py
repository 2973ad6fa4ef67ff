"""What docs/public.md promises is what there is."""

import re
from pathlib import Path

import pytest

from docs.refresh import ROOT
from nightfight.rules.dice.scoring import PURPOSES
from tests.fights import INITS, Fight
from tests.release.surface import LISTS, words

PAGE = (ROOT / "docs/public.md").read_text(encoding="utf-8")
RELEASED = Path(__file__).with_name("released.txt")


def released():
    return set(RELEASED.read_text(encoding="utf-8").splitlines())


def test_no_word_of_a_release_has_gone():
    assert released() - set(words()) == set()


@pytest.mark.parametrize("name", LISTS)
def test_the_program_has_exactly_what_the_page_lists(name):
    (listed,) = re.findall(rf"```text {name}\n(.*?)```", PAGE, re.DOTALL)
    assert list(LISTS[name]()) == listed.splitlines()


@pytest.mark.parametrize(
    ("line", "kind", "fields"),
    [
        ("roll 7 6", "roll", "who purpose pool difficulty faces successes botch"),
        ("Mara: jog", "move", "who yards"),
        ("nonsense", "error", "message kind"),
        ("status", "state", "turn order due fighters"),
        ("odds 3 6", "odds", "botch successes"),
        ("Mara: odds punch Hugo", "odds", "undodged dodged"),
    ],
)
def test_an_event_has_the_fields_that_the_page_lists(line, kind, fields):
    fight = Fight()
    fight(INITS)
    (event,) = (each for each in fight.table.execute(line) if each["type"] == kind)
    (row,) = re.findall(rf"^\| `{kind}` \|(.*)", PAGE, re.MULTILINE)
    assert {"line", *fields.split()} <= event.keys()
    assert set(fields.split()) <= set(re.findall(r"`(\w+)`", row))


def test_a_fighter_has_the_fields_that_the_page_lists():
    (sentence,) = re.findall(r"A fighter has (.*?)\.", PAGE, re.DOTALL)
    listed = set(re.findall(r"`(\w+)`", sentence))
    assert len(listed) == 19
    assert listed <= Fight()["Mara"].keys()


def test_a_fighters_place_and_effects_are_as_the_page_says():
    fight = Fight()
    fight(f"set Mara clan brujah, serpentis 1; place Mara 3 -4; place Tess 4; {INITS}")
    fight("effect Hugo weak, str -1, for 1; Mara: use eyes of the serpent Tess")
    mara, hugo, tess = fight.state()["fighters"].values()
    assert (mara["at"], hugo["at"], mara["clan"], mara["rage"]) == ([3, -4], None, "brujah", 0)
    assert {"until": 2, "source": None}.items() <= hugo["effects"]["weak"].items()
    assert hugo["traits"]["strength"] == 1
    assert [(each["until"], each["source"]) for each in tess["effects"].values()] == [
        (None, "Mara")
    ]


def test_the_page_lists_every_purpose_and_a_power_or_the_beast_rolls_as_free():
    (sentence,) = re.findall(r"A `purpose` is (.*?)\.", PAGE, re.DOTALL)
    assert tuple(re.findall(r"`(\w+)`", sentence)) == PURPOSES
    rolls = Fight()("set Mara presence 2; Mara: use dread gaze Hugo; frenzy Mara 6").of("roll")
    assert {roll["purpose"] for roll in rolls} == {"free"}


if __name__ == "__main__":
    RELEASED.write_text("\n".join(sorted(released() | set(words()))) + "\n", encoding="utf-8")
