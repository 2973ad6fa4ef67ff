"""The rows of a ruleset's tables, in words."""

from collections.abc import Callable
from typing import Any

from nightfight.rules import (
    Ammunition,
    Armor,
    BodyPart,
    Cover,
    Discipline,
    EffectRow,
    Feature,
    Generation,
    Kind,
    Power,
    Ruleset,
    Stock,
    Weapon,
    is_described,
    label,
    listed,
    parse_change,
)


def shifts(*changes: tuple[int, str]) -> str:
    """Modifiers that are not zero, as in "+3 dice, +1 difficulty"."""
    words = [
        f"{amount:+} {what.replace('dice', 'die') if abs(amount) == 1 else what}"
        for amount, what in changes
        if amount
    ]
    return ", ".join(words) or "no change"


def _join(*columns: object) -> str:
    return ", ".join(str(column) for column in columns if column)


def _generation(row: Generation) -> str:
    return _join(
        f"highest trait {row.max_trait}",
        row.blood is not None and f"blood pool {row.blood}",
        row.blood_a_turn is not None and f"{row.blood_a_turn} a turn",
    )


def _armor(row: Armor) -> str:
    return f"rating {row.rating}, penalty {row.penalty}"


def _maneuver(row: Weapon) -> str:
    return _join(
        row.summary,
        row.living_type and f"{row.living_type} from the living",
        row.needs == "claws" and "needs claws",
        row.knockdown and f"knockdown at {row.knockdown}",
        row.ignores_armor and "ignores armor",
    )


def _weapon(row: Weapon) -> str:
    slow = row.is_gun and row.reload > 1
    return _join(
        _maneuver(row), slow and f"{row.reload} actions to reload", f"conceal {row.conceal}"
    )


def _ammunition(row: Ammunition) -> str:
    return _join(f"damage {row.damage:+}", row.type, row.fire and "fire", row.silver and "silver")


def _cover(row: Cover) -> str:
    return f"shooter {row.shooter:+} difficulty, dodge at {row.dodge}"


def _part(row: BodyPart) -> str:
    changes = shifts((row.difficulty, "difficulty"), (row.damage, "damage dice"))
    return _join(changes, row.lethal and "bashing becomes lethal")


def _sentences(*parts: object) -> str:
    return ". ".join(str(part).removesuffix(".") for part in parts if part)


def _effect(row: EffectRow) -> str:
    changes = ", ".join(str(parse_change(change)) for change in row.changes)
    return _sentences(_join(row.form and "a form", changes), row.text) or "a reminder"


def _feature(row: Feature) -> str:
    return _sentences(", ".join(row.changes), row.text) or "changes nothing in a fight"


def _kind(row: Kind) -> str:
    facts = _join(
        "living" if row.living else "not living",
        row.blood != "none" and "spends blood",
        row.rage and f"Rage {row.rage} unless given",
        row.soaks_lethal and "soaks lethal",
        row.halves_bashing and "halves bashing",
        row.levels and f"{row.levels} health levels",
        row.sized and "`levels N` on its sheet sets its track",
        not row.penalties and "no wound penalties",
        row.full_track == "torpor" and "falls into torpor",
        row.outlasts_maker and "outlasts its maker",
        row.forms and f"shifts between {listed(row.forms)}",
        *row.changes,
    )
    return _sentences(facts, row.text)


def _discipline(row: Discipline) -> str:
    facts = _join(
        f"a path of {label(row.parent)}" if row.parent else "a Discipline",
        row.default and "and the one meant by a sheet that names no path",
        row.spares_elders and "which does nothing to a Kindred of lower generation",
    )
    return _sentences(facts, row.text)


def _sum(traits: tuple[str, ...]) -> str:
    return " + ".join(trait.title().replace(" Left", " left") for trait in traits)


def cost_of(power: Power) -> str:
    blood = f"{power.blood}{' or more' if power.more_blood else ''} blood"
    on = f" on {'Kindred' if power.willpower_on == 'vampire' else power.willpower_on}"
    will = f"{power.willpower} Willpower{on if power.willpower_on else ''}"
    return _join(power.blood and blood, power.willpower and will)


def roll_of(power: Power) -> str:
    if not power.roll:
        return ""
    whose = "the best foe's" if power.targets == "none" else "the target's"
    at = f"{whose} {_sum(power.difficulty_from)}" if power.difficulty_from else power.difficulty
    against = f"against {_sum(power.against)}"
    against += " likewise" if power.difficulty_from else f" at {power.against_difficulty}"
    spared = f"with no roll on a {power.no_roll_on}"
    return _join(
        f"{_sum(power.roll)} at {at}", power.against and against, power.no_roll_on and spared
    )


def _power(row: Power) -> str:
    return _join(
        f"{label(row.discipline)} {row.level}", cost_of(row) or "no cost", roll_of(row) or "no roll"
    )


def use_of(rules: Ruleset, name: str) -> str:
    """The line that uses a power."""
    power = rules.powers[name]
    words = " # DESCRIPTION" if is_described(rules, name) else ""
    targets = {"one": " TARGET", "optional": " [TARGET]", "some": " TARGET, ...", "none": ""}
    blood = " [blood N]" if power.more_blood or power.slow else ""
    return f"use {name}{targets.get(power.targets, ' [TARGET, ...]')}{blood}{words}"


def effect_of(power: Power) -> str:
    """What a power does, and whatever is unusual about when and how."""
    dice = f"Str {power.damage:+}".removesuffix(" +0") if power.strength else power.damage
    each = " for each blood" if power.more_blood else ""
    times = f" times {_sum(power.range_times)}" if power.range_times else ""
    ruled = power.steps and all(step.do == "rule" for step in power.steps)
    return _sentences(
        power.text or f"It does this: {listed(step.do for step in power.steps)}",
        power.is_attack and f"An attack, for {dice} dice of {power.type}{each}",
        power.reach == "touch" and "It needs a touch",
        power.range and f"Range in yards: {power.range}{times}",
        power.slow and f"It comes {power.slow} turns later, less one for each extra blood",
        power.timing == "free" and "It takes no action",
        power.timing == "between fights" and "Only between fights",
        ruled and "The Storyteller rules on the result",
    )


def stock_items(row: Stock) -> str:
    """A stock fighter, as the items of `add`."""
    return _join(
        row.kind,
        row.generation and f"gen {row.generation}",
        row.clan and f"clan {row.clan}",
        *(f"{trait} {dots}" for trait, dots in row.traits.items()),
        *(f"merit {merit}" for merit in row.merits),
        row.armor and f"armor {row.armor}",
        *(f"weapon {weapon}" for weapon in row.weapons),
        row.form and f"form {row.form}",
    )


# For each table: the origin of the channel's rows, and how one reads.
ROWS: dict[str, tuple[str, Callable[[Any], str]]] = {
    "weapons": ("C", _weapon),
    "maneuvers": ("C", _maneuver),
    "armor": ("C", _armor),
    "ammunition": ("C", _ammunition),
    "cover": ("O", _cover),
    "parts": ("O", _part),
    "generations": ("C", _generation),
    "powers": ("B", _power),
    "disciplines": ("B", _discipline),
    "effects": ("O", _effect),
    "kinds": ("O", _kind),
    "clans": ("O", _feature),
    "merits": ("O", _feature),
    "triggers": ("B", lambda row: f"a test for {row.test} at {row.difficulty}"),
}
