"""Turning a draft into a reading: checking that it is a character, and filling in the rest."""

from collections.abc import Mapping

from nightfight.rules import (
    ATTRIBUTES,
    COMBAT_ABILITIES,
    DEFAULT_TRAITS,
    FIGURES,
    PHYSICAL,
    Fighter,
    Refusal,
    RefusalKind,
    Sheet,
    State,
    borrow_dodge,
    check_name,
    create,
    listed,
    max_blood,
    overlaid,
)
from nightfight.sheets.draft import LONGEST_NOTE, Draft, excerpt, legal, unclear
from nightfight.sheets.gear import equip
from nightfight.sheets.nature import describe_nature, kind_of, sort_out_traits
from nightfight.sheets.numbers import figure, weigh
from nightfight.sheets.ratings import Rating
from nightfight.sheets.reading import Reading
from nightfight.sheets.write import titled

_NAMED = ("clan", "form", "armor", "ammunition", "side")
_MOST_READ = 60
_MOST_NOTES = 20


def settle(draft: Draft, state: State, chosen: Mapping[str, str], extra: Sheet) -> Reading:
    kind = kind_of(draft, state.rules)
    if kind not in state.rules.kinds:
        raise unclear(f"this is a {kind}, and these rules have none.")
    sort_out_traits(draft, kind, state.rules)
    ratings = weigh(draft)
    _require_traits(draft, ratings)
    name = _name(draft)
    sheet = Sheet(kind, figure(draft, ratings, kind, state.rules))
    sheet.side = legal(draft.fields.get("side", "")) or None
    sheet.claws = bool(draft.fields.get("claws")) or None
    sheet.scope = bool(draft.fields.get("scope")) or None
    matches = equip(sheet, draft, state, chosen)
    describe_nature(draft, sheet, state.rules)
    stated = _describe(sheet)
    _fill_gaps(draft, sheet, state)
    sheet = overlaid(sheet, extra)
    fighter = _trial(state, name, sheet)
    if "blood" not in sheet.numbers and max_blood(state.rules, fighter):
        draft.assumed.append(f"full blood ({max_blood(state.rules, fighter)})")
    return Reading(
        name,
        sheet,
        _bounded(stated, _MOST_READ),
        _bounded(draft.assumed, _MOST_NOTES),
        _bounded(draft.skipped, _MOST_READ) + _bounded(draft.ignored, _MOST_NOTES),
        matches,
    )


def _require_traits(draft: Draft, ratings: dict[str, Rating]) -> None:
    """Refuse what would otherwise be a fighter made of defaults."""
    printed = draft.form == "printed"
    rated = {key for key, rating in ratings.items() if rating.amount or printed}
    if missing := [trait.title() for trait in PHYSICAL if trait not in rated]:
        raise unclear(
            f"no rating was found for {listed(missing, 'or')}. Fill the sheet in, with the traits"
            f' in English, as in "{missing[0]} 3".'
        )
    # A form comes with the first dot of each Attribute and Virtue filled in.
    untouched = all(ratings[trait].amount <= 1 for trait in ATTRIBUTES if trait in ratings)
    if untouched and not printed and rated.isdisjoint(COMBAT_ABILITIES):
        raise unclear(
            "it looks blank: no Attribute is above 1, and no rating was found for"
            f" {listed(map(str.title, COMBAT_ABILITIES), 'or')}. Fill the sheet in."
        )


def _name(draft: Draft) -> str:
    written = draft.fields.get("name")
    if written is None and draft.titles:
        written = draft.titles.popitem()[1]
        draft.assumed.append(f'"{excerpt(written)}" is the name')
    draft.ignored += draft.titles.values()
    name = legal(written or "")
    if not name or (draft.form != "printed" and not name.strip("_.-? ")):
        raise unclear('the character has no name. Add a line such as "Name: Mara".')
    if name != " ".join((written or "").split()):
        draft.assumed.append(f'the name "{excerpt(written or "")}" is written {name}')
    return check_name(name)


def _fill_gaps(draft: Draft, sheet: Sheet, state: State) -> None:
    numbers = sheet.numbers
    ability = state.rules.settings.dodge_ability
    # A stated 0 stands.
    if ability not in numbers and (lent := borrow_dodge(state.rules, numbers)):
        name = ability.title()
        draft.assumed.append(
            f"{name} {numbers[ability]}, from {lent.title()}: the sheet has no {name}"
        )
    for trait, dots in DEFAULT_TRAITS.items():
        if trait in numbers:
            continue
        if where := draft.mentions.get(trait):
            draft.assumed.insert(0, f"{trait.title()} {dots}: {where} names it, but not as rated")
        elif dots:
            draft.assumed.append(f"{trait.title()} {dots}")


def _trial(state: State, name: str, sheet: Sheet) -> Fighter:
    """Make the fighter, so that a sheet which the rules would refuse is refused here."""
    try:
        return create(state, state.next_id, name, sheet)
    except Refusal as refusal:
        kind: RefusalKind = "limit" if refusal.kind == "limit" else "syntax"
        raise Refusal(refusal.reason, kind, to_type=refusal.to_type) from None


def _describe(sheet: Sheet) -> list[str]:
    numbers = sheet.numbers
    order = {trait: place for place, trait in enumerate(DEFAULT_TRAITS)}
    traits = sorted(numbers.keys() - FIGURES.keys(), key=lambda t: (order.get(t, len(order)), t))
    return [
        str(sheet.kind).title(),
        *(f"{key} {numbers[key]}" for key in FIGURES if key in numbers),
        *(f"{w} ({sheet.ammo[w]} rounds)" if w in sheet.ammo else w for w in sheet.weapons),
        *(f"{f} {name}" for f in _NAMED if (name := getattr(sheet, f))),
        *map(titled, dict.fromkeys(sheet.merits)),
        *(extra for extra in ("claws", "scope") if getattr(sheet, extra)),
        *(f"{titled(trait)} {numbers[trait]}" for trait in traits if numbers[trait]),
    ]


def _bounded(notes: list[str], most: int) -> list[str]:
    notes = [note for note in dict.fromkeys(notes) if note]
    more = [f"and {len(notes) - most} more"] * (len(notes) > most)
    return [excerpt(note, LONGEST_NOTE) for note in notes[:most]] + more
