"""A speaker's library of characters, as one line reads and changes it."""

from dataclasses import replace

from nightfight.language import requests as r
from nightfight.rules import (
    Add,
    Command,
    DefineWeapon,
    Event,
    Fighter,
    Refusal,
    Sheet,
    State,
    borrow_dodge,
    create,
    find,
    fold,
    free_names,
    fresh_sheet,
    listed,
    overlaid,
)
from nightfight.store.characters import (
    EXPORT_KEY,
    Character,
    Libraries,
    LibraryChanges,
    export_library,
    read_library,
    size_of,
)
from nightfight.table.roles import TERMINAL, Speaker
from nightfight.text import decode, is_binary_sheet

MOST_CHARACTERS = 500
# So that its export is never too large to send, or to import again.
_MOST_MEGABYTES = 1.5
# The holder of the host's link is whoever sits at the terminal.
_SHARED = {"web:host": TERMINAL.login}


def owner_of(speaker: Speaker) -> str:
    if speaker.passing:
        raise Refusal(
            "A library belongs to an account, and you are not logged in to one. Log in, as with"
            " NickServ, and try again.",
            "forbidden",
        )
    return _SHARED.get(speaker.login, speaker.login)


class Library:
    """Its `changes` are stored with the line, or not at all.

    A refusal may be shown to a whole channel, so none says what the library holds.
    """

    def __init__(self, libraries: Libraries, speaker: Speaker) -> None:
        self._libraries, self._speaker, self._owner = libraries, speaker, owner_of(speaker)
        self.changes: LibraryChanges = {}
        self._names, self._sizes = libraries.names(self._owner), libraries.sizes(self._owner)

    def _get(self, name: str) -> Character:
        key = fold(name)
        found = self.changes[key] if key in self.changes else self._libraries.get(self._owner, key)
        if not found:
            raise Refusal(
                f'You have saved nobody as "{name}".', to_type="To see whom you have: library."
            )
        return found

    def _put(self, character: Character) -> None:
        self.changes[fold(character.name)] = character
        self._names[fold(character.name)] = character.name
        self._sizes[fold(character.name)] = size_of(character)
        size = sum(self._sizes.values())
        if len(self._names) > MOST_CHARACTERS or size > _MOST_MEGABYTES * 2**20:
            most = f"{MOST_CHARACTERS} characters, in {_MOST_MEGABYTES} MB"
            raise Refusal(
                f"A library holds at most {most}. Make room.",
                "limit",
                to_type=": library remove NAME.",
            )

    def _told(self, *lines: str, **more: object) -> Event:
        return {"type": "library", "login": self._speaker.login, "lines": list(lines), **more}

    def names(self) -> list[str]:
        return [self._names[key] for key in sorted(self._names)]

    def export(self) -> str:
        return export_library([self._get(name) for name in self.names()])

    def save(self, state: State, request: r.Save) -> Event:
        done = "Updated" if fold(request.name) in self._names else "Saved"
        self._put(_character(state, state.fighters[request.who], request.name))
        lines = [f"{done} {request.name} in your library."]
        if not self._libraries.database.path:
            lines.append("Nothing is being saved to disk here, so it lasts only for this run.")
        return self._told(*lines, to_type=f"At any table: load {request.name}")

    def load(self, state: State, request: r.Load) -> tuple[list[Command], list[Event]]:
        """The commands that bring a character to the table, and what to tell its owner."""
        if fold(request.whole) in self._names:
            request = replace(request, name=request.whole, count=None)
        character = self._get(request.name)
        name, count = character.name, request.count
        if not count and any(fold(f.name) == fold(name) for f in state.fighters.values()):
            raise Refusal(
                f"{name} is at the table already.", to_type=f'For another: load "{name}" 1'
            )
        sheet, definitions, notes = _fitted(state, character)
        sheet = overlaid(sheet, request.extra)
        names = free_names(state, name, count) if count else [name]
        told = [self._told(*notes)] if notes else []
        return [*definitions, *(Add(each, sheet) for each in names)], told

    def use(self, state: State, request: r.UseLibrary) -> Event:
        if request.action == "show":
            return self._show(state, self._get(request.name))
        if request.action == "remove":
            name = self._get(request.name).name
            self.changes[fold(name)] = None
            del self._names[fold(name)], self._sizes[fold(name)]
            return self._told(f"Removed {name} from your library.")
        if not (names := self.names()):
            advice = "To keep a fighter: save NAME"
            return self._told("Your library is empty.", to_type=advice, names=[])
        if request.action == "list":
            return self._told(f"Your library: {', '.join(names)}.", names=names)
        return self._told(
            "The file comes with the page's Library tab, Discord's /library export, or"
            " nightfight library export.",
            to_type="For one sheet as text: library show NAME",
            export=self.export(),
        )

    def _show(self, state: State, character: Character) -> Event:
        from nightfight.sheets.write import write_sheet

        sheet, definitions, notes = _fitted(state, character)
        state = state.copy()
        state.own_weapons |= {each.name: each.weapon for each in definitions}
        lines = write_sheet(state, create(state, 0, character.name, sheet))
        return self._told(*lines, *notes)

    def take_in(self, state: State, content: bytes | str, source: str) -> Event:
        """Import an exported library, or any sheets. Nobody who is there is replaced."""
        characters, notes = _read(state, content, source)
        added, kept = [], []
        for character in characters:
            if fold(character.name) not in self._names:
                self._put(character)
                added.append(character.name)
            elif self._get(character.name) != character:
                kept.append(character.name)
        lines = [f"Added to your library: {', '.join(added) or 'nobody'}."]
        if kept:
            lines.append(
                f"Left as you had them: {', '.join(kept)}. To take the file's, remove yours first."
            )
        return self._told(*lines, *notes)


def _read(state: State, content: bytes | str, source: str) -> tuple[list[Character], list[str]]:
    from nightfight.rulesets.check import check_weapon
    from nightfight.sheets.read import read_sheets

    if not is_binary_sheet(content) and f'"{EXPORT_KEY}"' in (text := decode(content, source)):
        characters = read_library(text, source)
        for character in characters:
            for name, weapon in character.weapons.items():
                check_weapon(name, weapon, source)
        return characters, []
    readings = read_sheets(content, state, source)
    notes = [
        f"{each.name}, {heading}: {', '.join(found)}"
        for each in readings
        for heading, found in (("assumed", each.assumed), ("ignored", each.ignored))
        if found
    ]
    fighters = (create(state, 0, each.name, each.sheet) for each in readings)
    return [_character(state, fighter, fighter.name) for fighter in fighters], notes


def _character(state: State, fighter: Fighter, name: str) -> Character:
    sheet = fresh_sheet(fighter)
    if lacking := [weapon for weapon in fighter.weapons if weapon not in state.weapons]:
        raise Refusal(f"These rules have no {listed(lacking)}. Drop it or define it, then save.")
    return Character(
        name=name,
        kind=fighter.kind,
        numbers=sheet.numbers,
        weapons={weapon: state.weapons[weapon] for weapon in fighter.weapons},
        own_weapons=tuple(weapon for weapon in fighter.weapons if weapon in state.own_weapons),
        armor=fighter.armor,
        ammunition=fighter.ammunition,
        clan=fighter.clan,
        merits=fighter.merits,
        form=sheet.form,
        claws=fighter.claws,
        scope=fighter.scope,
        dodges_with=state.rules.settings.dodge_ability,
    )


def _fitted(state: State, character: Character) -> tuple[Sheet, list[DefineWeapon], list[str]]:
    """A character under this table's rules: its sheet, the weapons to define, and what differs."""
    rules, definitions, notes = state.rules, [], []
    sheet = Sheet(character.kind, character.numbers.copy(), clan=character.clan)
    sheet.form, sheet.claws, sheet.scope = character.form, character.claws, character.scope
    for name, weapon in character.weapons.items():
        own = name in character.own_weapons
        called = (name,) if own else (name, *weapon.aliases)
        key = next(filter(None, (find(state.weapons, each) for each in called)), None)
        if not key:
            definitions.append(DefineWeapon(name, replace(weapon, aliases=())))
        elif key != name or (own and state.weapons[key] != weapon):
            notes.append(f"{character.name}'s {name} is this table's {key}.")
        sheet.weapons.append(key or name)
    lacking = [merit for merit in character.merits if not find(rules.merits, merit)]
    sheet.merits = [merit for merit in character.merits if merit not in lacking]
    for field, table in (("armor", rules.armor), ("ammunition", rules.ammunition)):
        if (name := getattr(character, field)) and not find(table, name):
            lacking.append(name)
        else:
            setattr(sheet, field, name)
    if lacking:
        notes.append(f"These rules have no {listed(lacking, 'or')}, so {character.name} has none.")
    ability = rules.settings.dodge_ability
    if ability != character.dodges_with and (lent := borrow_dodge(rules, sheet.numbers)):
        notes.append(f"{ability.title()} {sheet.numbers[ability]}, from {lent.title()}.")
    return sheet, definitions, notes
