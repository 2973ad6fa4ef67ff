"""Putting a character sheet on a fighter, and checking the result."""

from collections.abc import Container
from dataclasses import replace

from nightfight.rules.combat.gear import arm
from nightfight.rules.combat.health import fill_track, reassess
from nightfight.rules.effects.giving import defined, no_room
from nightfight.rules.effects.vocabulary import traits_in
from nightfight.rules.model.body import MOST_LEVELS, fit
from nightfight.rules.model.bounds import DAMAGE_TYPES
from nightfight.rules.model.commands import Sheet
from nightfight.rules.model.effects import MOST_EFFECTS
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.limits import max_blood, max_trait, natural_limits
from nightfight.rules.model.names import check_name, fold, hint
from nightfight.rules.model.refusal import MAX_LIST, MAX_NUMBER, MAX_POOL, Refusal
from nightfight.rules.model.ruleset import Ruleset, find
from nightfight.rules.model.state import State
from nightfight.rules.model.traits import (
    ATTRIBUTES,
    COMBAT_ABILITIES,
    COMBAT_DISCIPLINES,
    KNOWN,
    UNLIMITED,
)
from nightfight.rules.moves.shifting import form_effect

# The numbers on a sheet that are not traits, and the fighter's fields that hold them.
FIGURES = {
    "generation": "generation",
    "max trait": "max_trait",
    "max blood": "max_blood",
    "blood per turn": "blood_a_turn",
    "blood": "blood",
    "willpower left": "willpower",
    "bashing": "bashing",
    "lethal": "lethal",
    "aggravated": "aggravated",
}
DEFAULT_GENERATION = 13
DEFAULT_TRAITS = {
    **dict.fromkeys(ATTRIBUTES, 2),
    **dict.fromkeys((*COMBAT_ABILITIES, *COMBAT_DISCIPLINES), 0),
    "willpower": 5,
}
_MOST_UNLIMITED = 10
# The kinds of the first release, whose names need no comma before them.
FIRST_KINDS = ("kindred", "ghoul", "mortal")


def create(state: State, id_: int, name: str, sheet: Sheet) -> Fighter:
    """A new fighter, with defaults for whatever the sheet leaves out."""
    fighter = Fighter(id_, check_name(name), traits=DEFAULT_TRAITS.copy())
    fighter.willpower = DEFAULT_TRAITS["willpower"]
    _write(state, fighter, sheet, new=True)
    return fighter


def amend(state: State, fighter: Fighter, sheet: Sheet) -> None:
    _write(state, fighter, sheet, new=False)


def within_bounds(rules: Ruleset, fighter: Fighter, sheet: Sheet) -> Sheet:
    """The sheet with each of its changes cut short where it would pass this fighter's bounds."""
    will = (fighter.willpower, fighter.traits["willpower"])
    bounds = {
        "blood": (fighter.blood, max_blood(rules, fighter)),
        "willpower": will,
        "willpower left": will,
    }
    if fighter.body.kind.rage:
        bounds["rage"] = bounds["rage left"] = (fighter.rage, fighter.traits["rage"])
    changes, room = sheet.changes.copy(), fighter.room
    # A sheet that also sets its limits has bounds that are not known yet.
    for key in () if sheet.kind or FIGURES.keys() & sheet.numbers.keys() else changes:
        if key in DAMAGE_TYPES:
            changes[key] = min(max(changes[key], -getattr(fighter, key)), room)
            room -= changes[key]
        elif key in bounds or key not in FIGURES:
            most = max_trait(rules, fighter)
            most = most if is_limited(fighter, key) else max(most, _MOST_UNLIMITED)
            now, most = bounds.get(key) or (
                sheet.numbers.get(key, fighter.traits.get(key, 0)),
                most,
            )
            changes[key] = min(max(changes[key], -now), most - now)
    return replace(sheet, changes=changes)


def _write(state: State, fighter: Fighter, sheet: Sheet, *, new: bool) -> None:
    rules = state.rules
    track = len(fighter.body.track)
    had_no_pool = new or not max_blood(rules, fighter)
    _write_kind(rules, fighter, sheet)
    sheet = _write_rage(fighter, sheet)
    for key, value in sheet.numbers.items():
        if key not in FIGURES:
            fighter.traits[key] = value
    if "willpower" in sheet.numbers:
        fighter.willpower = sheet.numbers["willpower"]
    for key, field in FIGURES.items():
        if key in sheet.numbers:
            setattr(fighter, field, sheet.numbers[key])
    gains_pool = had_no_pool and sheet.kind is not None and "blood" not in sheet.changes
    if (new or gains_pool) and "blood" not in sheet.numbers:
        fighter.blood = max_blood(rules, fighter)
    elif new and _sheet_sizes_pool(rules, fighter):
        fighter.max_blood = fighter.blood
    for key, change in sheet.changes.items():
        _change(fighter, key, change)
    if "blood" not in sheet.numbers and "blood" not in sheet.changes:
        fighter.blood = min(fighter.blood, max_blood(rules, fighter))
    _write_gear(state, fighter, sheet)
    _write_nature(rules, fighter, sheet)
    fit(rules, fighter)
    if len(fighter.body.track) != track and fighter.vitality in ("torpor", "dead"):
        fill_track(fighter)
    check_fighter(rules, fighter)
    reassess(fighter)


def _write_kind(rules: Ruleset, fighter: Fighter, sheet: Sheet) -> None:
    before = fighter.body.kind
    fighter.kind = sheet.kind or fighter.kind
    fit(rules, fighter)
    kind = fighter.body.kind
    lost = set(before.forms).difference(kind.forms)
    fighter.effects = tuple(effect for effect in fighter.effects if effect.name not in lost)
    if kind.rage and not before.rage:
        fighter.rage = fighter.traits.setdefault("rage", kind.rage)
    elif not kind.rage:
        fighter.rage = 0
    if not kind.vampire:
        fighter.staked = False
    if kind.full_track != "torpor" and fighter.vitality == "torpor":
        fighter.vitality = "incapacitated"
    if kind.blood == "generation":
        fighter.generation = fighter.generation or DEFAULT_GENERATION
    elif "generation" in sheet.numbers or "generation" in sheet.changes:
        raise Refusal(f"Only Kindred have a generation, and {fighter.name} is a {fighter.kind}.")
    else:
        fighter.generation = None


def _write_rage(fighter: Fighter, sheet: Sheet) -> Sheet:
    """Rage goes as Willpower does, for a kind that has it. Returns the rest of the sheet."""
    if not fighter.body.kind.rage:
        return sheet
    numbers, changes = sheet.numbers.copy(), sheet.changes.copy()
    fighter.rage = numbers.pop("rage left", numbers.get("rage", fighter.rage))
    fighter.rage += changes.pop("rage", 0) + changes.pop("rage left", 0)
    return replace(sheet, numbers=numbers, changes=changes)


def _sheet_sizes_pool(rules: Ruleset, fighter: Fighter) -> bool:
    """Whether the blood on a new sheet is also its most: a ghoul's, or where no row gives one."""
    limits = natural_limits(rules, fighter)
    if fighter.max_blood is not None or limits is None:
        return False
    return limits.blood is None or (
        fighter.body.kind.blood == "ghoul" and fighter.blood > limits.blood
    )


def _change(fighter: Fighter, key: str, change: int) -> None:
    # Points of Willpower come and go in play; its dots hardly do.
    field = FIGURES.get("willpower left" if key == "willpower" else key)
    if field is None:
        fighter.traits[key] = fighter.traits.get(key, 0) + change
    elif getattr(fighter, field) is None:
        raise Refusal(f"Give {key} as a number, not as a change.")
    else:
        setattr(fighter, field, getattr(fighter, field) + change)


def _write_gear(state: State, fighter: Fighter, sheet: Sheet) -> None:
    rules = state.rules
    for weapon in sheet.weapons:
        arm(state, fighter, weapon)
    for gun in sheet.ammo.keys() & fighter.ammo.keys():
        fighter.ammo[gun] = min(sheet.ammo[gun], fighter.ammo[gun])
    for field, table in (("armor", rules.armor), ("ammunition", rules.ammunition)):
        if name := getattr(sheet, field):
            if not (key := find(table, name)):
                raise Refusal(f'There is no {field} "{name}". {hint(name, table)}', "syntax")
            setattr(fighter, field, key)
        elif name is not None:
            setattr(fighter, field, None)
    if sheet.side is not None:
        sides = {fold(f.side): f.side for f in state.fighters.values() if f.side}
        fighter.side = (
            sides.get(fold(sheet.side)) or (sheet.side and check_name(sheet.side)) or None
        )
    for field in ("hidden", "claws", "scope", "defend"):
        if (value := getattr(sheet, field)) is not None:
            setattr(fighter, field, value)


def _write_nature(rules: Ruleset, fighter: Fighter, sheet: Sheet) -> None:
    if sheet.clan is not None:
        fighter.clan = (
            find(rules.clans, sheet.clan) or (sheet.clan and fold(check_name(sheet.clan))) or None
        )
    had = fighter.merits
    for name in sheet.merits:
        # One that these rules lack is kept through a change of the others.
        if name and not (key := name if name in had else find(rules.merits, name)):
            raise Refusal(f'There is no merit "{name}". {hint(name, rules.merits)}', "syntax")
        fighter.merits = tuple(dict.fromkeys((*fighter.merits, key))) if name and key else ()
    if sheet.form is not None:
        form = form_effect(rules, fighter, sheet.form)
        others = (effect for effect in fighter.effects if "form" not in effect.tags)
        fighter.effects = (*others, form) if form else tuple(others)
    if sheet.unseen is not None:
        others = (effect for effect in fighter.effects if effect.name != "unseen")
        fighter.effects = (*others, defined(rules, "unseen")) if sheet.unseen else tuple(others)
    if len(fighter.effects) > MOST_EFFECTS:
        raise no_room(fighter)
    fighter.scene.at = sheet.at or fighter.scene.at


def invented(rules: Ruleset, sheet: Sheet, had: Container[str] = ()) -> list[str]:
    """The traits on a sheet that neither the rules know, nor the fighter had before."""
    unusual = [key for key in (*sheet.numbers, *sheet.changes) if key not in (*KNOWN, *FIGURES)]
    known = traits_in(rules) if unusual else ()
    return [key for key in unusual if key not in had and key not in known]


def is_limited(fighter: Fighter, trait: str) -> bool:
    """Whether a trait is one that generation limits."""
    kind = fighter.body.kind
    return not (
        trait in UNLIMITED or (trait == "rage" and kind.rage) or (trait == "levels" and kind.sized)
    )


def _check_traits(rules: Ruleset, fighter: Fighter) -> None:
    name, most = fighter.name, max_trait(rules, fighter)
    if most > MAX_POOL or len(fighter.traits) > MAX_LIST:
        raise Refusal(f"A sheet holds {MAX_LIST} traits of {MAX_POOL} dots at most.", "limit")
    for trait, dots in fighter.traits.items():
        limit = most if is_limited(fighter, trait) else max(most, _MOST_UNLIMITED)
        if trait == "levels" and fighter.body.kind.sized:
            if dots > MOST_LEVELS:
                raise Refusal(f"A fighter has at most {MOST_LEVELS} health levels.", "limit")
            limit = MOST_LEVELS
        if dots < 0:
            raise Refusal(f"{name}'s {trait} cannot go below 0.")
        if dots > limit:
            over = f"{name}'s {trait} is {dots}, and the highest trait for them is {limit}."
            if dots > MAX_POOL:
                raise Refusal(f"{over} Lower it.")
            raise Refusal(
                f"{over} Lower it, or raise their max trait.", to_type=f", as in: max trait {dots}."
            )


def check_fighter(rules: Ruleset, fighter: Fighter) -> None:
    _check_generation(rules, fighter)
    _check_traits(rules, fighter)
    name = fighter.name
    for key, field in FIGURES.items():
        if not 0 <= (getattr(fighter, field) or 0) <= MAX_NUMBER:
            raise Refusal(f"{name}'s {key} must be from 0 to {MAX_NUMBER}.")
    if fighter.blood > (pool := max_blood(rules, fighter)):
        raise Refusal(
            f"{name} holds at most {pool} blood. Lower it, or raise their max blood.",
            to_type=f", as in: max blood {fighter.blood}.",
        )
    if fighter.willpower > (dots := fighter.traits["willpower"]):
        raise Refusal(f"{name} has Willpower {dots}, and cannot have more points than that.")
    if not 0 <= fighter.rage <= fighter.traits.get("rage", 0):
        raise Refusal(f"{name}'s Rage left must be from 0 to its rating.")
    if fighter.wounds > len(fighter.body.track):
        raise Refusal(
            f"{name}'s track has {len(fighter.body.track)} levels, and that makes "
            f"{fighter.wounds}.",
            to_type="For wounds past its end: hurt.",
        )


def _check_generation(rules: Ruleset, fighter: Fighter) -> None:
    limits = natural_limits(rules, fighter)
    if limits is None:
        first = min(map(int, rules.generations))
        raise Refusal(f"These rules have no generation {fighter.generation}; the first is {first}.")
    if (limits.blood is None and fighter.max_blood is None) or (
        limits.blood_a_turn is None and fighter.blood_a_turn is None
    ):
        raise Refusal(
            f"These rules have no blood figures for generation {fighter.generation}. Give their "
            "max blood and blood per turn.",
            to_type=", as in: max blood N, blood per turn N.",
        )
