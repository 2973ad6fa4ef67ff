"""From a statement to what it asks for."""

from typing import NamedTuple

from nightfight.language import (
    acting,
    asking,
    attacking,
    beasts,
    keeping,
    pacing,
    placing,
    powers,
    ruling,
    setting_up,
)
from nightfight.language.cursor import Cursor, Permissions, shown
from nightfight.language.line import Word, is_blank, read_line
from nightfight.language.phrases import is_maneuver
from nightfight.language.requests import Instruction
from nightfight.language.verb import Verb
from nightfight.rules import Fighter, Refusal, Ruleset, State, find, fold, nearest, unknown_word

CHAPTERS = tuple(
    module.chapter
    for module in (
        setting_up,
        keeping,
        pacing,
        attacking,
        acting,
        powers,
        beasts,
        placing,
        ruling,
        asking,
    )
)
VERBS = {name: verb for chapter in CHAPTERS for verb in chapter.verbs for name in verb.names}


class Statement(NamedTuple):
    instructions: list[Instruction]
    # The fighters whom it mentions or is spoken for.
    named: set[int]


def verb_named(rules: Ruleset, word: str) -> Verb | None:
    """A verb of the language, or a maneuver that a house rule adds."""
    return VERBS["punch"] if is_maneuver(rules, word) else VERBS.get(word)


def parse(
    state: State,
    permissions: Permissions,
    source: str,
    words: list[Word],
    description: str = "",
    *,
    exact: bool = False,
) -> Statement:
    c = Cursor(state, permissions, source, words)
    c.description, c.exact = description, exact
    _side_rolls(c)
    c.prefix = _prefix(c)
    if c.done:
        raise Refusal(
            "Say what to do after the name.", "syntax", to_type=", as in: Mara: punch Hugo."
        )
    c.verb, typed = c.peek(), c.take(1)
    if not (verb := verb_named(state.rules, c.verb)):
        raise _unknown_verb(c, typed)
    permissions.require(verb.role, f"use {c.verb}")
    if c.prefix:
        # Anyone may ask about a fighter, but even an error could tell of a hidden one's sheet.
        (permissions.require_sight if verb.role == "anyone" else permissions.require_owner)(
            c.prefix
        )
    c.usage = verb.usage
    parsed = c.attempt(verb.parse)
    return Statement(parsed if isinstance(parsed, list) else [parsed], c.named)


def _side_rolls(c: Cursor) -> None:
    """Read `pack: roll ...` as `roll pack ...`. No other verb is spoken by a whole side."""
    colon = next((index for index, word in enumerate(c.words) if word.key == ":"), 0)
    if colon and c.peek(colon + 1) == "roll":
        typed, fighters = fold(" ".join(w.text for w in c.words[:colon])), c.state.fighters.values()
        if any(fold(f.side or "") == typed for f in fighters) and not _starts_a_name(
            c.state, typed
        ):
            c.words = [c.words[colon + 1], *c.words[:colon], *c.words[colon + 2 :]]


def _prefix(c: Cursor) -> Fighter | None:
    """The fighter named before a colon. A colon can also be in a path or a reason."""
    colon = next((index for index, word in enumerate(c.words) if word.key == ":"), 0)
    if not colon:
        return None
    head = Cursor(c.state, c.permissions, c.source, c.words[:colon])
    head.exact = c.exact
    typed = fold(" ".join(word.text for word in head.words))
    exact = any(fold(fighter.name) == typed for fighter in c.state.fighters.values())
    if not exact and colon > 1 and c.peek() in VERBS and not _starts_a_name(c.state, typed):
        return None
    fighter = head.attempt(Cursor.fighter)
    c.at = colon + 1
    c.named.add(fighter.id)
    return fighter


def _starts_a_name(state: State, typed: str) -> bool:
    return any(fold(fighter.name).startswith(typed) for fighter in state.fighters.values())


def _unknown_verb(c: Cursor, typed: str) -> Refusal:
    state, word = c.state, fold(typed)
    c.at -= 1
    for _, text in c.phrases():
        if find(state.rules.powers, text) or find(state.rules.disciplines, text):
            return Refusal(
                f"Check the names after {text}, or say it in full.",
                "syntax",
                to_type=f": use {text} TARGET.",
            )
    problem = f'There is no command "{shown(typed)}".'
    if any(fold(fighter.name).split()[:1] == [word] for fighter in state.fighters.values()):
        advice = "To act as a fighter, put a colon after the name, as in: Mara: punch Hugo."
        return Refusal(problem, "syntax", to_type=advice)
    likely = nearest(word, (*VERBS, *state.rules.maneuvers))
    return unknown_word(problem, likely, "For the commands: help.")


def leading_words(text: str) -> list[str]:
    """Each word of a line that stands where a verb could, without knowing the table."""
    try:
        statements = [] if is_blank(text) else read_line(text).statements
    except Refusal:
        return [fold(word) for word in text.split()[:1]]
    return [
        word.key
        for words in statements
        for index, word in enumerate(words)
        if index == 0 or words[index - 1].key == ":"
    ]
