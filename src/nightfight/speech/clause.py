"""One thing that is said, whose words a reader takes until none is left."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property
from typing import NamedTuple

from nightfight.language.cursor import Permissions
from nightfight.rules import Fighter, Refusal, State, listed
from nightfight.speech.lexicon import Lexicon, Match, T, Token, determiners, tokens_of, words
from nightfight.speech.names import Named, Names


class Reading(NamedTuple):
    """Statements of the table language. One that is not `sure` is only ever offered."""

    statements: tuple[str, ...]
    sure: bool = True
    # The words that it does not account for.
    unread: tuple[str, ...] = ()
    # Whether it only asks, and so may answer a question.
    asks: bool = False
    # Whom it is by and at, for a later clause to carry on with.
    actor: int | None = None
    target: int | None = None
    # Words that belong after the line's #.
    description: str = ""

    @property
    def line(self) -> str:
        return "; ".join(self.statements)


Reader = Callable[["Clause"], Iterable[Reading]]


class Clause:
    def __init__(
        self, names: Names, permissions: Permissions, text: str, before: Reading | None = None
    ) -> None:
        self.names, self.permissions, self.text, self._before = names, permissions, text, before
        self.state: State = names.state
        self.tokens: list[Token] = tokens_of(text)
        # A key becomes None when its token is taken.
        self.keys = _keys(self.tokens)
        self._people = list(names.mentioned(self.tokens))
        for person in self._people:
            self.mark(person.start, person.end)
        self._people_by_start = {person.start: person for person in self._people}
        self.subject = self._subject()

    def _subject(self) -> Named | None:
        """A name that the clause starts with."""
        if not self._people or self._people[0].end == len(self.keys):
            return None
        first = self._people[0]
        lead = (token.key for token in self.tokens[: first.start])
        if all(key in determiners() or key in ("*", "/", "me", "then", "now") for key in lead):
            return self._people.pop(0).meaning
        return None

    def fresh(self) -> "Clause":
        """A copy, for one reader to take words from."""
        twin = copy(self)
        twin.keys, twin._people = self.keys.copy(), self._people.copy()
        return twin

    def mark(self, start: int, end: int | None) -> None:
        self.keys[start:end] = [None] * len(self.keys[start:end])

    def key(self, index: int) -> str:
        """The word there, unless it is taken or there is none."""
        return (self.keys[index] or "") if 0 <= index < len(self.keys) else ""

    def first_word(self, start: int = 0) -> int:
        """Where the first word from there is that is neither taken nor idle."""
        while start < len(self.keys):
            if filler := self._filler_at(start):
                start = filler.end
            elif self.keys[start] is None or self.keys[start] in (*determiners(), "'s"):
                start += 1
            else:
                break
        return start

    def _filler_at(self, index: int) -> Match[str] | None:
        """A dash is idle, but a minus sign is not."""
        after = self.tokens[index].end
        minus = self.key(index) == "-" and self.text[after : after + 1].isdigit()
        return None if minus else self.at("grammar.filler", index)

    def leads(self, index: int) -> bool:
        """Whether a word stands where a verb would: before all others, and before any target."""
        return self.first_word() == index and all(each.start > index for each in self._people)

    def said(self, start: int, end: int | None = None) -> str:
        tokens = self.tokens[start:end]
        return self.text[tokens[0].start : tokens[-1].end] if tokens else ""

    def at(self, source: str | Lexicon[str], index: int) -> Match[str] | None:
        """The phrase that starts there, of a lexicon or of a path in words.toml."""
        if not isinstance(source, str):
            return source.match(self.keys, index)
        found = words(source).match(self.keys, index)
        return None if found and self.is_own_word(found) else found

    def is_own_word(self, match: Match[str]) -> bool:
        return self.names.is_own_word(tuple(t.key for t in self.tokens[match.start : match.end]))

    def find(self, *sources: str | Lexicon[str]) -> tuple[int, Match[str]] | None:
        """The first phrase of any of these, the longest there, and which source has it."""
        for index, key in enumerate(self.keys):
            if key is None:
                continue
            found = [(n, m) for n, source in enumerate(sources) if (m := self.at(source, index))]
            if found:
                return max(found, key=lambda each: each[1].end)
        return None

    def took(self, match: Match[T]) -> T:
        self.mark(match.start, match.end)
        return match.meaning

    def take(self, *sources: str | Lexicon[str]) -> str | None:
        found = self.find(*sources)
        return self.took(found[1]) if found else None

    def take_all(self, *sources: str | Lexicon[str]) -> list[str]:
        return list(iter(lambda: self.take(*sources), None))

    def take_key(self, *keys: str) -> bool:
        """Take every token that is one of these."""
        found = [index for index, key in enumerate(self.keys) if key in keys]
        for index in found:
            self.keys[index] = None
        return bool(found)

    def number_at(self, index: int) -> int | None:
        free = 0 <= index < len(self.keys) and self.keys[index] is not None
        return self.tokens[index].number if free else None

    def numbers(self) -> Iterator[Match[int]]:
        for index in range(len(self.keys)):
            if (number := self.number_at(index)) is not None:
                yield Match(number, index, index + 1)

    def take_number(self) -> int | None:
        return next(map(self.took, self.numbers()), None)

    def take_count(self, unit: str) -> tuple[int, str] | None:
        """A number with its unit after it, as in 40 yards."""
        for number in self.numbers():
            if found := self.at(unit, number.end):
                return self.took(number), self.took(found)
        return None

    def take_yards(self) -> int | None:
        count = self.take_count("units")
        return round(count[0] / int(count[1])) if count else None

    def take_after(self, *labels: str) -> int | None:
        """A number with its label before it, as in diff 8."""
        for index in range(len(self.keys)):
            for label in labels:
                if not (found := self.at(label, index)):
                    continue
                end = found.end + (self.keys[found.end : found.end + 1] in (["of"], ["="], [":"]))
                if (number := self.number_at(end)) is not None:
                    self.mark(index, end + 1)
                    return number
        return None

    def take_effort(self) -> list[str]:
        """Willpower and a specialty, as options of the table language."""
        found = []
        for index in range(len(self.keys)):
            verb = self.at("verbs.blood.spend", index)
            start = verb.end if verb else index
            start += bool(verb) and self.key(start) in determiners()
            if option := self.at("effort", start):
                self.mark(index, option.end)
                found.append(option.meaning)
        if found:
            self.take_key("and", ",")
        return list(dict.fromkeys(found))

    @cached_property
    def actor(self) -> Fighter:
        """Whoever does it. Nothing of a sheet is looked at before this has been allowed."""
        if self.subject and (self.subject.side or len(self.subject.fighters) > 1):
            names = listed((fighter.name for fighter in self.subject.fighters), "or")
            raise Refusal(f"Say which of them does it: {names}.", "ambiguous")
        if self.subject:
            self.permissions.require_owner(self.subject.fighters[0])
            return self.subject.fighters[0]
        earlier = self._before and self.state.fighters.get(self._before.actor or 0)
        return earlier or self.state.fighters[self.permissions.own_fighter(self.state.awaited).id]

    @property
    def is_storyteller(self) -> bool:
        return self.permissions.own_fighters() is None

    @property
    def follows(self) -> bool:
        """Whether an earlier clause has said who is acting."""
        return bool(self._before and self._before.actor)

    @property
    def has_people(self) -> bool:
        return bool(self._people)

    def person_at(self, index: int) -> Match[Named] | None:
        return self._people_by_start.get(index)

    def person_from(self, index: int) -> Match[Named] | None:
        return next((person for person in self._people if person.start >= index), None)

    def restore_people(self, start: int = 0) -> None:
        """Make names plain words again, for a reader that keeps text as it was typed."""
        for person in (person for person in self._people if person.start >= start):
            self.keys[person.start : person.end] = _keys(self.tokens[person.start : person.end])
        self._people = [person for person in self._people if person.start < start]

    def take_person(self, id_: int | None) -> bool:
        """Take the name of one fighter, who is already known to be involved."""
        others = [each for each in self._people if id_ not in [f.id for f in each.meaning.fighters]]
        found, self._people = len(others) < len(self._people), others
        return found

    def take_people(self) -> list[Named]:
        """Everyone who is named, but for the subject."""
        people, self._people = self._people, []
        return [person.meaning for person in people]

    def take_target(self) -> tuple[list[Fighter], bool]:
        """Whom it could be done to, and whether the speaker pointed anyone out."""
        pronoun = self.take("grammar.pronoun")
        if self._people:
            named = self._people.pop(0).meaning.fighters
            others = [fighter for fighter in named if fighter is not self.actor] or named
            return [fighter for fighter in others if not fighter.gone] or others, True
        if self._before and (earlier := self.state.fighters.get(self._before.target or 0)):
            return [earlier], True
        return self.foes(), bool(pronoun)

    def take_groups(self, *, several: bool) -> tuple[list[list[Fighter]], bool]:
        """The same for something that may be done to `several` at once, such as a spray."""
        if several and (len(self._people) > 1 or any(each.meaning.side for each in self._people)):
            people = self.take_people()
            self.take_key("and")
            group = [f for each in people for f in each.fighters if not (each.side and f.gone)]
            if any(len(each.fighters) > 1 for each in people):
                group = list({fighter.id: fighter for fighter in group}.values())
            return [group], all(each.side or len(each.fighters) == 1 for each in people)
        targets, pointed_out = self.take_target()
        return [[target] for target in targets], pointed_out

    def foes(self) -> list[Fighter]:
        actor, everyone = self.actor, self.state.fighters.values()
        others = [fighter for fighter in everyone if fighter is not actor and not fighter.gone]
        return [fighter for fighter in others if not actor.side or fighter.side != actor.side]

    def unread(self) -> tuple[str, ...]:
        """The words that are neither taken nor idle."""
        left, index, end = [self.said(each.start, each.end) for each in self._people], 0, -1
        while index < len(self.keys):
            key, filler = self.keys[index], self._filler_at(index)
            owns = key == "'s" and self.keys[index - 1] is None
            if not (key is None or filler or owns or key in determiners() or key == ","):
                joined = left.pop() if self.tokens[index].start == end else ""
                left.append(joined + self.said(index, index + 1))
                end = self.tokens[index].end
            index = filler.end if filler else index + 1
        if self.at("grammar.dangling", len(self.keys) - 1):
            left.append(self.said(len(self.keys) - 1))
        return tuple(left)

    def says(self, *statements: str, sure: bool = True, asks: bool = False) -> Reading:
        """A reading that is nobody's move."""
        unread = self.unread()
        return Reading(tuple(map(_tidy, statements)), sure and not unread, unread, asks)

    def does(self, *moves: str, sure: bool = True, target: Fighter | None = None) -> Reading:
        """A reading in which the actor makes these moves."""
        reading = self.says(*(self.prefix + move for move in moves), sure=sure)
        return reading._replace(actor=self.actor.id, target=target.id if target else None)

    def acts(self, move: str, *, sure: bool = True, target: Fighter | None = None) -> Reading:
        """The same for an action, which is declared if that is what the turn is waiting for."""
        declared = self.take("verbs.moves.declare") or self.state.fight.phase == "declaring"
        return self.does(f"declare {move}" if declared else move, sure=sure, target=target)

    @property
    def prefix(self) -> str:
        """The actor's name and a colon, unless the line would be theirs without."""
        if not self.subject:
            with suppress(Refusal):
                if self.permissions.own_fighter(self.state.awaited).id == self.actor.id:
                    return ""
        return f"{self.actor.name}: "


def _keys(tokens: list[Token]) -> list[str | None]:
    return ['"' if token.quoted else token.key for token in tokens]


def _tidy(statement: str) -> str:
    return " ".join(statement.split())
