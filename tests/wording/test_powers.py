import pytest

from nightfight.wording.spans import plain
from nightfight.wording.story import story
from tests.fights import Fight

CAST = """
add Mara, gen 8, man 2, occult 1, cha 2, intimidation 1, obtenebration 3, chimerstry 2, presence 2
add Hugo, courage 2; add Tess mortal
"""


def in_chat(events):
    return [plain(line) for line in story(events, compact=True, sign="!")]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        (
            "Mara: use fata morgana",
            "Mara uses fata morgana, for 1 Willpower (4 left) and 1 blood (14 left).",
        ),
        (
            "dice Mara free 9 9 2; Mara: use dread gaze Hugo",
            "9 9 2 (entered) = 2. It works. Effect on Hugo: dread gaze (dice -2), to the end of",
        ),
        ("effect Hugo frenzy", "Hugo is in frenzy."),
        ("effect Hugo dazed, dice -1, lasting", "Effect on Hugo: dazed (dice -1, lasting)."),
        ("effect Hugo burning; lift Hugo burning", "Hugo is no longer burning."),
        (
            "effect Hugo slow; effect Tess slow; effect Mara a; effect Mara b; end scene",
            "Effects end for Mara: a, b; for Hugo, Tess: slow.",
        ),
        (
            "dice Hugo free 2 2; rotschreck Hugo torch",
            "Hugo fights Rötschreck (torch). Roll: Courage 2 at 5: 2 2 (entered) = 0. Hugo is in",
        ),
        ("set Hugo side a; set Tess side a; place a 4 2", "Hugo, Tess are at 4 2."),
    ],
)
def test_powers_and_effects_read_as_sentences(line, told):
    assert told in Fight(CAST)(line).text


def test_the_summoned_come_and_go_together():
    fight = Fight(CAST + "inits Mara 3, Hugo 2, Tess 1; dice Mara free 9 9 9")
    events = fight("use arms of the abyss")
    results = ", ".join(f"{event['who']} ({event['result']})" for event in events.of("initiative"))
    (line,) = in_chat(events)
    assert f"Tentacle 1 to 3 appear. Initiative: {results}." in line
    assert "Tentacle 1 to 3 are gone." in fight("end fight").text


def test_a_hidden_fighters_cost_is_told_without_its_amount():
    fight = Fight(CAST + "hide Mara; Mara: use fata morgana")
    assert "Mara uses a power, for some Willpower and some blood." in fight("log 1", "eve").text


def test_no_test_of_the_beast_is_suggested_for_one_who_then_falls():
    assert "Beast" in Fight("add Mara")("night 10").text
    assert "Beast" not in Fight("add Mara")("night 30; status").text


def test_the_terminal_draws_the_map_to_scale():
    lines = Fight(CAST + "place Mara 0; place Hugo 30")("map").text.splitlines()
    assert lines == [
        f"A{'·' * 59}B",
        "A: Mara, at 0.",
        "B: Hugo, at 30.",
        "A to B, 30 yards.",
        "Not placed: Tess.",
    ]
