"""What things are called at one table."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from nightfight.language.cursor import plurals
from nightfight.rules import KNOWN, SHORT_FORMS, Fighter, Row, State, fold
from nightfight.rulesets.format_1 import FIRST_VERBS
from nightfight.speech.lexicon import (
    Lexicon,
    Match,
    Token,
    determiners,
    inflected,
    keys_of,
    known_words,
    words,
)

_SHORTEST_PREFIX = 3
_Entries = tuple[tuple[str, str], ...]


class Named(NamedTuple):
    """The fighters that a name could be or, if it is a `side` or a plural, all of whom it means."""

    fighters: list[Fighter]
    side: str = ""


@lru_cache(maxsize=64)
def _lexicon(entries: _Entries, *, verbs: bool = False) -> Lexicon[str]:
    return Lexicon(
        (form, key) for name, key in entries for form in (inflected(name) if verbs else (name,))
    )


@cache
def _known_traits() -> _Entries:
    return (*((trait, trait) for trait in KNOWN), *SHORT_FORMS.items())


def traits_of(fighter: Fighter | None) -> Lexicon[str]:
    """The known traits, and any that were invented for this fighter."""
    own = [(name, name) for name in fighter.traits if name not in KNOWN] if fighter else []
    return _lexicon((*own, *_known_traits()))


class Names:
    def __init__(self, state: State) -> None:
        self.state = state

    @cached_property
    def maneuvers(self) -> Lexicon[str]:
        return _lexicon(_called(self.state.rules.maneuvers), verbs=True)

    @cached_property
    def weapons(self) -> Lexicon[str]:
        return _lexicon(_called(self.state.weapons), verbs=True)

    @cached_property
    def powers(self) -> Lexicon[str]:
        """Powers and Disciplines. Any word of one may be the verb, as in "dread gazes"."""
        rules = self.state.rules
        names = (*_called(rules.powers), *_called(rules.disciplines))
        return _lexicon((*names, *((f"{name}s", key) for name, key in names)), verbs=True)

    @cached_property
    def triggers(self) -> Lexicon[str]:
        return _lexicon(_called(self.state.rules.triggers))

    @cached_property
    def clans(self) -> Lexicon[str]:
        return _lexicon(_called(self.state.rules.clans))

    @cached_property
    def armor(self) -> Lexicon[str]:
        return _lexicon(tuple(e for e in _called(self.state.rules.armor) if not e[0].isdigit()))

    @cached_property
    def parts(self) -> Lexicon[str]:
        """Each part by the very word that was said, which the attack is told with."""
        return _lexicon(tuple((name, name) for name, _ in _called(self.state.rules.parts)))

    def is_own_word(self, phrase: tuple[str, ...]) -> bool:
        """Whether the table has a meaning for a phrase, which then wins over plain speech's."""
        ours = phrase in self.maneuvers.meanings or phrase in self.weapons.meanings
        return ours and " ".join(phrase) not in FIRST_VERBS

    @cached_property
    def _keyed(self) -> list[tuple[tuple[str, ...], Fighter]]:
        return [(keys_of(fighter.name), fighter) for fighter in self.state.fighters.values()]

    @cached_property
    def _people(self) -> Lexicon[Named]:
        return Lexicon(self._ways_to_name())

    def _ways_to_name(self) -> Iterator[tuple[str, Named]]:
        """Whole names, then sides, then the start of a name, then its end, then plurals."""
        whole: dict[str, Named] = {}
        sides: dict[str, Named] = {}
        starts: dict[str, Named] = {}
        ends: dict[str, Named] = {}
        alike: dict[str, Named] = {}

        def note(table: dict[str, Named], name: str, fighter: Fighter, side: str = "") -> None:
            table.setdefault(name, Named([], side)).fighters.append(fighter)

        for keys, fighter in self._keyed:
            note(whole, " ".join(keys), fighter)
            if fighter.side:
                note(sides, fold(fighter.side), fighter, fighter.side)
            for plural in plurals(fold(fighter.name)):
                # "Tentacles" calls up more, even when there are some.
                if (plural,) not in words("verbs.powers").meanings:
                    note(alike, plural, fighter, plural)
            for cut in range(1, len(keys)):
                if not all(map(_is_filler, keys[:cut])):
                    note(starts, " ".join(keys[:cut]), fighter)
                if keys[cut].isalpha() and keys[cut] not in known_words():
                    for end in {cut + 1, len(keys)}:
                        note(ends, " ".join(keys[cut:end]), fighter)
        for table in (whole, sides, starts, ends, alike):
            yield from table.items()

    def mentioned(self, tokens: list[Token]) -> Iterator[Match[Named]]:
        """Each name among these tokens."""
        keys = [None if token.quoted else token.key for token in tokens]
        index = 0
        while index < len(tokens):
            found = self._people.match(keys, index)
            if not found and (fighters := self._starting(tokens[index])):
                found = Match(Named(fighters), index, index + 1)
            if found and not self._is_in_longer_name(keys, found):
                yield found
            index = found.end if found else index + 1

    def _is_in_longer_name(self, keys: list[str | None], found: Match[Named]) -> bool:
        """Whether it only starts the name of a thing, as Heavy does in heavy pistol."""
        things = (table.match(keys, found.start) for table in (self.weapons, self.powers))
        return any(thing and thing.end > found.end for thing in things)

    def _starting(self, token: Token) -> list[Fighter]:
        """Those whose name a word is cut from, if it can be nothing else."""
        key = token.key
        if not token.quoted and (len(key) < _SHORTEST_PREFIX or self._means_something(key)):
            return []
        found = [f for f in self.state.fighters.values() if key and fold(f.name).startswith(key)]
        return [fighter for fighter in found if fold(fighter.name) == key] or found

    def _means_something(self, key: str) -> bool:
        tables = (traits_of(None), self.parts, self.weapons, self.maneuvers, self.powers)
        return key in known_words() or any((key,) in table.meanings for table in tables)

    def spelt(self, fighter: Fighter) -> str:
        """A name as the table language must have it, in quotes if it could run on."""
        name = fold(fighter.name)
        longer = any(fold(f.name).startswith(f"{name} ") for f in self.state.fighters.values())
        keyword = name.split()[0] in ("at", "on", "from", "to", "clear", "auto")
        return f'"{fighter.name}"' if longer or keyword else fighter.name


def _called(rows: Mapping[str, Row]) -> _Entries:
    aliases = ((alias, key) for key, row in rows.items() for alias in row.aliases)
    return (*((key, key) for key in rows), *aliases)


def _is_filler(key: str) -> bool:
    return key in determiners() or (key,) in words("grammar.filler").meanings
