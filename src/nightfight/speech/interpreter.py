"""A line's statements, each taken as the table language or else as plain speech."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from nightfight.language.cursor import Permissions
from nightfight.language.line import Line, Word, read_line
from nightfight.language.parse import Statement, leading_words, parse, verb_named
from nightfight.rules import FreeRoll, Move, Refusal, State, fold, printable
from nightfight.speech.misreading import is_doubtful
from nightfight.speech.names import Names
from nightfight.speech.offers import (
    is_negation,
    is_question,
    offering,
    open_now,
    starts_as_speech,
    why_unclear,
)
from nightfight.speech.reading import Heard, hear

_MOST_CLAUSES = 6

# The table as the speaker knows it at this moment, and what they may do at it.
View = Callable[[], tuple[State, Permissions]]


class Interpreter:
    """Each statement must be played before the next is asked for, as it may change the table.

    An `exact` line is all in the table language, with every name whole.
    """

    def __init__(self, line: Line, *, exact: bool = False) -> None:
        self._line, self._exact = line, exact
        self._texts = [line.source[said[0].start : said[-1].end] for said in line.statements]
        self._index = 0
        self._formal: list[str] = []
        self._translated = False
        # Whether the statement in hand is a fighter's move, or no command at all.
        self._for_a_fighter = False

    @property
    def understood(self) -> str | None:
        """The line so far in the table language, if it was not typed so."""
        return printable("; ".join(self._formal)) if self._translated else None

    def statements(self, view: View) -> Iterator[Statement]:
        for index, said in enumerate(self._line.statements):
            if self._exact:
                yield parse(*view(), self._line.source, said, self._line.description, exact=True)
                continue
            self._index, self._for_a_fighter = index, False
            text = self._texts[self._index]
            typed = self._as_typed(*view(), said)
            if typed:
                self._formal.append(text)
            for statement in [typed] if typed else self._spoken(view, text):
                self._for_a_fighter = isinstance(statement.instructions[0], Move)
                yield statement

    def _as_typed(
        self, state: State, permissions: Permissions, said: list[Word]
    ) -> Statement | None:
        """The formal statement, or None if it is to be taken as plain speech."""
        text = self._texts[self._index]
        try:
            statement = parse(state, permissions, self._line.source, said, self._line.description)
        except Refusal as refusal:
            heard = hear(Names(state), permissions, text)
            if better := self._answer_to(refusal, heard, state):
                raise self._offer(better, heard) from None
            return None
        if not any(is_doubtful(state, each, said) for each in statement.instructions):
            return statement
        heard = hear(Names(state), permissions, text)
        if not (heard.whole or heard.objects) or _agree(state, permissions, heard, statement, text):
            return statement
        return None

    def _answer_to(self, refusal: Refusal, heard: Heard, state: State) -> Refusal | None:
        """How to refuse a statement that is not formal, unless plain speech is to deal with it."""
        text = self._texts[self._index]
        if heard.sure and fold(heard.readings[0].line) != fold(text):
            return None
        words = leading_words(text)
        if not (verb := verb_named(state.rules, words[-1]) if words else None):
            self._for_a_fighter = True
            spoken = heard.readings or heard.objection or is_question(text) or is_negation(text)
            return (
                None if spoken or starts_as_speech(Names(state), text) else Refusal(*refusal.args)
            )
        # A player who says "burn 2 blood" has not asked for the Storyteller's burn.
        not_theirs = refusal.kind == "forbidden" and verb.role == "storyteller"
        other = not_theirs and heard.whole and len(heard.readings) > 1
        if other or (refusal.kind == "syntax" and heard.objects):
            return None
        if refusal.kind == "syntax" and heard.whole and not heard.sure:
            return Refusal(why_unclear(heard, text, asked=is_question(text)).message, "syntax")
        return Refusal(*refusal.args)

    def _spoken(self, view: View, text: str) -> Iterator[Statement]:
        asked, before = is_question(text), None
        for _ in range(_MOST_CLAUSES):
            state, permissions = view()
            heard = hear(Names(state), permissions, text, before)
            if heard.objection and not heard.whole:
                raise Refusal(*heard.objection)
            if not heard.sure or (asked and not heard.readings[0].asks):
                self._for_a_fighter = True
                raise self._offer(why_unclear(heard, text, asked=asked), heard)
            before, text, self._translated = heard.readings[0], heard.rest, True
            for formal in before.statements:
                self._formal.append(formal)
                yield _parse(*view(), formal, self._line.description)
            if not text:
                return
        raise Refusal(f"Say at most {_MOST_CLAUSES} things at once, or put ; between.", "limit")

    def _offer(self, refusal: Refusal, heard: Heard) -> Refusal:
        """Each reading stands for the whole line, since none of a refused line is played."""
        typed = fold(self._texts[self._index])
        after = [*filter(None, [heard.rest]), *self._texts[self._index + 1 :]]
        lines = []
        for reading in (each for each in heard.readings if fold(each.line) != typed):
            description = self._line.description or reading.description
            line = "; ".join((*self._formal, reading.line, *after))
            lines.append(f"{line} # {description}" if description else line)
        return offering(refusal, lines)

    def helpful(self, refusal: Refusal, state: State, permissions: Permissions) -> Refusal:
        """A refusal of this line with what can be done instead, at the table as it was before."""
        if refusal.readings:
            return refusal
        text = self._texts[self._index]
        said = f"[{self.understood}] " if self._translated else ""
        told = Refusal(said + refusal.reason, *refusal.args[1:])
        if refusal.kind in ("forbidden", "limit") or not self._for_a_fighter:
            return told
        if len(self._formal) > 1 or self._index:
            advice = "No part of the line was played."
        elif refusal.kind == "ambiguous" and not self._translated:
            self._formal.clear()
            heard = hear(Names(state), permissions, text)
            return self._offer(told, heard) if heard.whole and not heard.sure else told
        else:
            advice = open_now(state, permissions, text)
        return told.advising(advice)


def _parse(state: State, permissions: Permissions, text: str, description: str = "") -> Statement:
    line = read_line(text)
    return parse(state, permissions, line.source, line.statements[0], description)


def _agree(
    state: State, permissions: Permissions, heard: Heard, statement: Statement, text: str
) -> bool:
    """Whether plain speech and the table language read it alike, but for a roll's reason."""
    if not heard.sure or heard.rest or len(heard.readings[0].statements) > 1:
        return False
    ours = _parse(state, permissions, heard.readings[0].line).instructions
    theirs = statement.instructions
    if isinstance(ours[0], FreeRoll) and isinstance(theirs[0], FreeRoll):
        return replace(ours[0], reason="") == replace(theirs[0], reason="")
    return ours == theirs and not is_question(text)
