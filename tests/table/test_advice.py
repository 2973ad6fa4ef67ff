"""Advice on what to type is for those who type, and is kept from those who point."""

import ast
import pickle
import random
import re
from pathlib import Path

import pytest

import nightfight
from nightfight.language.parse import VERBS
from nightfight.rules import Refusal
from nightfight.rules.effects.limits import forbidden
from nightfight.rules.model.changes import parse_change
from nightfight.rulesets.load import bundled
from nightfight.table.draft import InputLine
from nightfight.table.roles import TERMINAL
from nightfight.table.service import TableService
from nightfight.wording.spans import Span, to_type
from nightfight.wording.story import story
from tests.chaos import CAST, MONSTERS, PLACES, wild_line

SOURCE = Path(nightfight.__file__).parent
PACKAGES = ("rules", "language", "speech", "sim", "table", "views", "web")
# A command after a colon, or a place to be filled in.
COMMAND = re.compile(rf": ({'|'.join(VERBS)})\b|as in:|\b(NAME|TARGET|PLAYER|ACTION|WEAPON)\b")


@pytest.fixture
def say():
    service = TableService(seed=1)
    table = service.open()
    yield lambda line, **how: service.run(table, InputLine(line, TERMINAL, **how))
    service.close()


@pytest.mark.parametrize(
    ("to_type", "message"),
    [
        ("", "Not yet."),
        (": inits.", "Not yet: inits."),
        (", as in: inits.", "Not yet, as in: inits."),
        ("To start: inits.", "Not yet. To start: inits."),
    ],
)
def test_advice_follows_the_reason_even_from_another_process(to_type, message):
    refusal = pickle.loads(pickle.dumps(Refusal("Not yet.", to_type=to_type)))
    assert refusal.as_event()["message"] == message
    assert refusal.as_event(pointed=True)["message"] == "Not yet."


@pytest.mark.parametrize(
    ("before", "line", "reason", "command"),
    [
        ("add Mara", "end fight", "There is no fight to end.", "inits"),
        ('add "Dr. Li"; out Dr. Li', "out Dr. Li", "Dr. Li is out already.", "Dr. Li: join"),
        ("add Take", "Take: rest", "Take has no aggravated wounds.", "heal"),
        ("add Mara", "set", "Say ", "Usage: set"),
        (
            "add Mara; add Hugo; effect Mara frenzy; inits Mara 2, Hugo 1",
            "Mara: flee",
            "Attack hand to hand, or spend Willpower for this turn.",
            "control",
        ),
    ],
)
def test_only_a_typed_line_is_told_the_command(say, before, line, reason, command):
    assert not say(before).refused
    typed, pointed = (say(line, pointed=how).entry.events[0]["message"] for how in (False, True))
    assert command in typed
    assert reason in pointed
    assert command not in pointed


@pytest.mark.parametrize("name", [k for k, row in bundled("channel").effects.items() if row.remedy])
def test_no_remedy_tells_a_command_to_someone_who_points(say, name):
    state = say("add Mara; effect Mara blind").head.state
    (fighter,) = state.fighters.values()
    cause = (parse_change("no actions"), fighter.effects[0]._replace(name=name))
    refusal = forbidden(state.rules, fighter, cause, "act")
    assert refusal.message.endswith(state.rules.effects[name].remedy)
    assert not COMMAND.search(refusal.reason.partition("). ")[2])


def test_a_bad_change_in_an_uploaded_file_is_told_no_command(say):
    reply = say("rules upload", attachment='[effects.odd]\nchanges = ["dice 2"]', pointed=True)
    assert reply.entry.events[0]["message"].endswith(
        '"dice 2" is not a change. Changes are like str +2, dice -1 or no actions.'
    )


def test_the_library_marks_its_advice_so_that_a_page_can_leave_it_out(say):
    say("add Mara")
    first = story(say("save Mara").seen().events)[0]
    assert first == [Span("Saved Mara in your library."), to_type(" At any table: load Mara")]


@pytest.mark.parametrize(
    ("power", "line"),
    [("command", "use command TARGET # DESCRIPTION"), ("dread gaze", "use dread gaze TARGET")],
)
def test_the_rule_of_a_power_says_whether_words_go_with_it(say, power, line):
    assert f"Type: {line}" in say(f"rule {power}").entry.events[0]["lines"]


def test_no_random_line_that_was_pointed_is_told_a_command(say):
    rng, reasons = random.Random(1), set()
    for line in (*CAST, *MONSTERS, PLACES[0]):
        reply = say(line)
    for _ in range(1_500):
        reply = say(wild_line(reply.head.state, rng, monstrous=True), pointed=True)
        if reply.refused:
            reasons.add(reply.entry.events[0]["message"])
    assert len(reasons) > 100
    # Brackets hold an effect and its change, as in (blind: attack diff +2).
    assert [each for each in reasons if COMMAND.search(re.sub(r"\(.*\)", "", each))] == []


def _text(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(_text(part) or "Mara" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def written_reasons():
    for path in SOURCE.glob("*/**/*.py"):
        if path.relative_to(SOURCE).parts[0] in PACKAGES:
            for node in ast.walk(ast.parse(path.read_text())):
                called = isinstance(node, ast.Call) and getattr(node.func, "id", "")
                if called in ("Refusal", "OutOfReach", "WrongCount") and node.args:
                    yield _text(node.args[0])


def test_no_reason_in_the_program_holds_a_command():
    reasons = list(written_reasons())
    assert len(reasons) > 200
    assert [reason for reason in reasons if COMMAND.search(reason)] == []
