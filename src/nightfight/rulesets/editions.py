"""Which edition a ruleset stands on, and which house rules it has."""

from nightfight.rules import Ruleset
from nightfight.rulesets.document import Document, differences
from nightfight.rulesets.load import BUNDLED, HOUSE, bundled


def _is_named_for_edition(rules: Ruleset) -> bool:
    # A file may be called v20.toml and extend something else.
    return rules.name in BUNDLED and rules.extends == bundled(rules.name).extends


def edition_of(rules: Ruleset) -> str:
    if _is_named_for_edition(rules):
        return rules.name
    if rules.extends in BUNDLED:
        return rules.extends
    # A file that extends another file does not record where the chain began.
    return min(BUNDLED, key=lambda name: len(differences(bundled(name), rules)))


def house_rules(rules: Ruleset) -> Document:
    """What differs from the edition, as dotted key -> [the edition's value, this one's]."""
    return differences(bundled(edition_of(rules)), rules)


def lost_house_rules(before: Ruleset, after: Ruleset) -> Document:
    """The house rules that would no longer hold, as `house_rules` gives them."""
    changed = differences(before, after)

    def is_changed(key: str) -> bool:
        # A row is named whole where one side lacks it, and otherwise by its cells.
        row = key.rpartition(".")[0]
        return key in changed or row in changed or any(k.startswith(f"{key}.") for k in changed)

    return {key: pair for key, pair in house_rules(before).items() if is_changed(key)}


def title(rules: Ruleset) -> str:
    """What to call the rules in a heading."""
    if _is_named_for_edition(rules):
        return f"{rules.name} rules"
    if rules.name == HOUSE:
        return f"{rules.extends} with house rules"
    return f"{rules.name} (house rules on {rules.extends})"
