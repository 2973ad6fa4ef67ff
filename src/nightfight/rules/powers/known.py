"""Which powers a fighter has."""

from nightfight.rules.effects.giving import defined
from nightfight.rules.model.content import Discipline, Power
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.names import hint
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ruleset
from nightfight.rules.model.traits import label


def power_named(rules: Ruleset, name: str) -> Power:
    if name not in rules.powers:
        raise Refusal(f'There is no power "{name}". {hint(name, rules.powers)}', "syntax")
    return rules.powers[name]


def discipline_dots(rules: Ruleset, fighter: Fighter, name: str) -> int:
    """A fighter's dots in a Discipline or a path, under any of its names."""
    if not (row := rules.disciplines.get(name)):
        return fighter.dots(name)
    if row.default and fighter.dots(row.parent):
        paths = [key for key, other in rules.disciplines.items() if other.parent == row.parent]
        if not any(_written(rules, fighter, path) for path in paths):
            return fighter.dots(row.parent)
    return _written(rules, fighter, name)


def _written(rules: Ruleset, fighter: Fighter, name: str) -> int:
    return max(map(fighter.dots, (name, *rules.disciplines[name].aliases)))


def powers_of(rules: Ruleset, fighter: Fighter) -> dict[str, Power]:
    disciplines = {power.discipline for power in rules.powers.values()}
    dots = {name: discipline_dots(rules, fighter, name) for name in disciplines}
    return {name: p for name, p in rules.powers.items() if p.level <= dots[p.discipline]}


def require_known(rules: Ruleset, fighter: Fighter, name: str) -> Power:
    power = power_named(rules, name)
    if (dots := discipline_dots(rules, fighter, power.discipline)) < power.level:
        raise Refusal(
            f"{name.capitalize()} takes {label(power.discipline)} {power.level}, and "
            f"{fighter.name} has {dots or 'none'}.",
            to_type=f"For those that {fighter.name} has: powers.",
        )
    return power


def discipline_of(rules: Ruleset, power: Power) -> Discipline:
    return rules.disciplines.get(power.discipline) or Discipline()


def is_described(rules: Ruleset, name: str) -> bool:
    """Whether a power needs words with it: an order to obey, or something to rule on."""
    steps = rules.powers[name].steps
    given = (defined(rules, step.what or name) for step in steps if step.do == "effect")
    return any(step.do == "rule" for step in steps) or any(e.has("is", "obedient") for e in given)


def power_tags(rules: Ruleset, power: Power) -> tuple[str, ...]:
    """The tags that a power lends to its rolls and its effects."""
    return tuple(filter(None, (power.discipline, discipline_of(rules, power).parent)))
