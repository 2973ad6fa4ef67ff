"""What effects forbid. A move has tags, and `no` and `only` ask after those."""

from collections.abc import Collection

from nightfight.rules.model.effects import InForce
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ruleset

# The tag of a move that nothing forbids, so that no effect can leave a fighter stuck.
ALWAYS = "always"
DEFENCE = frozenset({"defence"})
SPARES_SOURCE = "attacks on source"


def forbidding(
    fighter: Fighter, tags: Collection[str], targets: Collection[int] = ()
) -> InForce | None:
    """The first change that rules out a move with these tags, on these targets."""
    for each in () if ALWAYS in tags else fighter.changes.limits:
        change = each.change
        if change.form == "only":
            barred = not any(word in tags for word in change.words)
        elif change.word == SPARES_SOURCE:
            barred = "hostile" in tags and each.effect.source in targets
        else:
            barred = change.word in tags
        if barred and change.fits(tags):
            return each
    return None


def spares(fighter: Fighter, other: Fighter) -> bool:
    """Whether an effect keeps the fighter from attacking this one, whoever else it may attack."""
    return any(
        change.word == SPARES_SOURCE and effect.source == other.id
        for change, effect in fighter.changes.limits
    )


def check_allowed(
    rules: Ruleset,
    fighter: Fighter,
    tags: Collection[str],
    doing: str,
    targets: Collection[int] = (),
) -> None:
    if fighter.changes.limits and (found := forbidding(fighter, tags, targets)):
        raise forbidden(rules, fighter, found, doing)


def forbidden(rules: Ruleset, fighter: Fighter, cause: InForce, doing: str) -> Refusal:
    change, effect = cause
    row = rules.effects.get(effect.name)
    remedy, command = "Do something else.", ""
    if row and row.remedy:
        remedy, _, command = row.remedy.partition(": ")
    elif effect in fighter.effects:
        remedy = "Do something else, or have it ended"
        command = f"lift {fighter.name} {effect.name}."
    # A row's remedy says it better than its list of tags would.
    rule = "" if change.form == "only" and row and row.remedy else f": {change._replace(unless=())}"
    reason = f"{fighter.name} cannot {doing} ({effect.name}{rule}). {remedy}"
    about = None if effect.visible else fighter.name
    if command:
        return Refusal(f"{reason}.", about=about, to_type=f": {command}")
    return Refusal(reason, about=about)


def require_seen(fighter: Fighter, target: Fighter) -> None:
    if target.unseen_by(fighter):
        who = "That target" if target.absent else target.name
        raise Refusal(
            f"{who} is unseen. Choose another or, with Auspex, look for them.", to_type=": spot."
        )
