"""What a refusal offers in place of the line: its readings, or else the moves that are open."""

from nightfight.language.cursor import Permissions, shown
from nightfight.rules import Refusal, State, open_verbs, printable
from nightfight.speech.clause import Clause
from nightfight.speech.lexicon import keys_of, known_words, tokens_of, words
from nightfight.speech.names import Names
from nightfight.speech.reading import Heard

_MOST_OFFERED = 6
# A refusal must be quick at a crowded table too.
_MOST_TARGETS = 20


def offering(refusal: Refusal, lines: list[str]) -> Refusal:
    if not lines:
        return Refusal(*refusal.args)
    readings = tuple(map(printable, lines[:_MOST_OFFERED]))
    told = " | ".join((*readings, *["…"] * (len(lines) > len(readings))))
    return refusal.advising(f"You may mean: {told}", readings)


def is_question(text: str) -> bool:
    keys = keys_of(text)
    return "?" in keys[-3:] or bool(words("grammar.question").match(keys, 0))


def is_negation(text: str) -> bool:
    keys = keys_of(text)
    return any(words("grammar.negation").match(keys, index) for index in range(len(keys)))


def starts_as_speech(names: Names, text: str) -> bool:
    """Whether the first word is one of ours or a name, and so no slip for a command."""
    tokens = tokens_of(text)
    named = next(names.mentioned(tokens[:1]), None) and len(tokens) > 1 and ":" not in text
    return bool(tokens) and (tokens[0].key in known_words() or bool(named))


def why_unclear(heard: Heard, text: str, *, asked: bool) -> Refusal:
    unread = " ".join(heard.readings[0].unread) if heard.readings else text
    if asked:
        return Refusal("A question changes nothing.", "ambiguous")
    if is_negation(unread):
        return Refusal("That says what not to do, so nothing was done.", "ambiguous")
    if unread:
        return Refusal(f'"{shown(unread)}" was not understood, so nothing was done.', "syntax")
    return Refusal("That leaves something open, so nothing was done.", "ambiguous")


def open_now(state: State, permissions: Permissions, text: str) -> str:
    """A sentence on what the fighter that a statement is for can do, if there is one."""
    try:
        fighter = Clause(Names(state), permissions, text).actor
    except Refusal:
        return ""
    others = [each for each in state.fighters.values() if not each.gone]
    others.sort(key=lambda each: each.id != fighter.scene.holding)
    verbs = open_verbs(state, fighter, others[:_MOST_TARGETS])
    if not state.fight.in_turn and fighter.able and fighter.id not in state.fight.initiative:
        verbs.insert(0, "inits")
    return f"{fighter.name} can now: {', '.join(verbs)}." if verbs else ""
