"""Refusals as they are shown to someone who points."""

import ast
import re
from pathlib import Path

import pytest

import nightfight
from nightfight.language.advice import without_commands
from nightfight.language.parse import VERBS
from nightfight.rulesets.load import bundled

SOURCE = Path(nightfight.__file__).parent
# A command after a colon, or a place to be filled in.
COMMAND = re.compile(rf": ({'|'.join(VERBS)})\b|as in:|\b(NAME|TARGET|PLAYER|ACTION|WEAPON)\b")


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("The pistol is empty: reload.", "The pistol is empty."),
        ("There is no fight to end. To start one: inits.", "There is no fight to end."),
        ("Not yet. Roll initiative first: inits.", "Not yet. Roll initiative first."),
        ("Too much blood. Lower it, or add: max blood N.", "Too much blood. Lower it."),
        ("Dr. Li is not in this turn. Storyteller: Dr. Li: join", "Dr. Li is not in this turn."),
        ("Mara is out already. To bring them back: Mara: join", "Mara is out already."),
        ("Say what to roll, as in: act dex + athletics vs 7.", "Say what to roll."),
        ("No. To bite, Mara must hold Hugo: grapple first.", "No. To bite, Mara must hold Hugo."),
        ("Say which fighter. Usage: set NAME ITEM, ...", "Say which fighter."),
    ],
)
def test_a_command_is_cut_and_the_reason_stays(message, shown):
    assert without_commands(message) == shown


@pytest.mark.parametrize(
    "message",
    [
        "Mara cannot shoot (blind: attack diff +2). Do something else.",
        "house rules: cover must be a table.\nmaneuvers.go: go is a command already.",
        'The sheet: "Notes: run away" is not a trait.',
        "Say which gun: light pistol or rifle.",
    ],
)
def test_what_only_looks_like_a_command_stays(message):
    assert without_commands(message) == message


def _text(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(_text(part) or "Mara" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def refusals():
    """Every message that is written out where it is raised, and every effect's remedy."""
    for path in SOURCE.glob("*/**/*.py"):
        if path.relative_to(SOURCE).parts[0] in ("rules", "language", "table", "views", "web"):
            for node in ast.walk(ast.parse(path.read_text())):
                called = isinstance(node, ast.Call) and getattr(node.func, "id", "")
                if called in ("Refusal", "OutOfReach") and node.args:
                    yield _text(node.args[0])
    for effect in bundled("channel").effects.values():
        yield f"Mara cannot. {effect.remedy}"


def test_no_refusal_in_the_program_keeps_its_command():
    advising = [message for message in refusals() if COMMAND.search(message)]
    assert len(advising) > 50
    assert [shown for shown in map(without_commands, advising) if COMMAND.search(shown)] == []
