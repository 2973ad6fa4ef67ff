"""From damage to health levels: soak, halving and stun."""

from collections.abc import Collection
from typing import Literal, NamedTuple, cast

from nightfight.rules.combat.health import mark
from nightfight.rules.dice.context import Context
from nightfight.rules.dice.pools import add, add_trait, armor_of, make_pool
from nightfight.rules.dice.scoring import Parts, Pool
from nightfight.rules.effects.beast import provoke
from nightfight.rules.effects.giving import defined, give
from nightfight.rules.model.bounds import DamageType
from nightfight.rules.model.commands import NO_EFFORT, Effort
from nightfight.rules.model.effects import Changes
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.ruleset import Ruleset


class SoakPlan(NamedTuple):
    """How one fighter would meet one kind of damage."""

    type: DamageType
    pool: Pool
    halved: bool
    # A taser's levels are aggravated if their soak botches.
    shocks: bool = False
    # Levels that the fighter's effects add to any damage. None if it does no harm at all.
    shift: int | None = 0
    unsoaked: bool = False
    # The test of the Beast that a wound from it calls for.
    trigger: str | None = None


def shifted(damage: int, shift: int | None) -> int:
    return max(damage + shift, 0) if damage and shift is not None else 0


def levels_taken(damage: int, soaked: int, halved: bool) -> int:
    left = max(damage - soaked, 0)
    return left // 2 if halved else left


def plan_soak(
    rules: Ruleset,
    victim: Fighter,
    type_: DamageType,
    tags: Collection[str] = (),
    *,
    soak: Literal["usual", "fortitude", "none"] = "usual",
    armor: Literal["whole", "half", "none"] = "whole",
    difficulty: int | None = None,
    shocks: bool = False,
    effort: Effort = NO_EFFORT,
) -> SoakPlan:
    changes, tough = victim.changes, False
    shift: int | None = 0
    trigger = "burned" if "fire" in tags else "sunlight" if "sunlight" in tags else None
    if changes.on_harm or changes.rolls:
        for change, _ in changes.fitting("takes", {*tags, type_}):
            type_ = cast(DamageType, change.word)
        tags = {*tags, type_}
        if any(change.word == "soak" for change, _ in changes.fitting("no", tags)):
            soak = "none"
        tough = any(change.word in tags for change, _ in changes.of("soaks"))
        shift = _shift(changes, tags)
    if soak == "none":
        nothing = make_pool(rules, None, "soak", {}, {})
        return SoakPlan(type_, nothing, False, shift=shift, unsoaked=True, trigger=trigger)
    dice: Parts = {}
    if soak == "fortitude" or trigger:
        for trait in ("stamina", "fortitude") if tough else ("fortitude",):
            add_trait(dice, victim, trait, even_none=False)
    else:
        _add_soak(dice, rules, victim, "bashing" if tough else type_, armor)
    base = {"base": difficulty or rules.numbers.soak_difficulty}
    pool = make_pool(rules, victim, "soak", dice, base, effort, tags=tags)
    if shocks and not pool.scoring.ones_cancel:
        pool = pool._replace(scoring=pool.scoring._replace(botch="no-successes"))
    halved = type_ == "bashing" and victim.body.kind.halves_bashing and rules.settings.halve_bashing
    return SoakPlan(type_, pool, halved, shocks, shift, False, trigger)


def _shift(changes: Changes, tags: Collection[str]) -> int | None:
    if any(change.word == "harm" for change, _ in changes.fitting("immune", tags)):
        return None
    return sum(change.amount for change, _ in changes.fitting("harm", tags))


def _add_soak(dice: Parts, rules: Ruleset, victim: Fighter, type_: DamageType, armor: str) -> None:
    traits: tuple[str, ...] = ("stamina", "fortitude")
    if type_ == "aggravated":
        if rules.settings.aggravated_soak == "fortitude-only":
            traits = ("fortitude",)
        elif not victim.dots("fortitude"):
            return
    elif type_ == "lethal" and not (
        victim.body.kind.soaks_lethal or rules.settings.mortals_soak_lethal
    ):
        traits = ()
    for trait in traits:
        add_trait(dice, victim, trait, even_none=False)
    if victim.armor and armor != "none":
        rating = armor_of(rules, victim).rating
        add(dice, "armor", rating // 2 if armor == "half" else rating)


def suffer(
    ctx: Context, victim: Fighter, harm: SoakPlan, damage: int, *, overflows: bool = True
) -> int:
    """Soak the damage and mark the rest. Returns the levels taken."""
    if damage and harm.shift is None:
        ctx.note(victim, "unharmed")
        return 0
    damage = shifted(damage, harm.shift)
    soaked, botch = ctx.roll(victim, harm.pool) if damage else (0, False)
    type_ = "aggravated" if harm.shocks and botch else harm.type
    levels = levels_taken(damage, soaked, harm.halved)
    if not overflows:
        levels = min(levels, victim.room)
    if harm.unsoaked:
        mark(ctx, victim, levels, type_)
    else:
        mark(ctx, victim, levels, type_, damage=damage, soaked=soaked, halved=harm.halved)
    _reel(ctx, victim, harm, levels)
    return levels


def wound(ctx: Context, victim: Fighter, harm: SoakPlan, levels: int) -> None:
    """Take levels that are soaked already."""
    mark(ctx, victim, levels, harm.type)
    _reel(ctx, victim, harm, levels)


def _reel(ctx: Context, victim: Fighter, harm: SoakPlan, levels: int) -> None:
    _stun(ctx, victim, levels)
    if levels and harm.trigger:
        provoke(ctx, victim, harm.trigger)


def _stun(ctx: Context, victim: Fighter, levels: int) -> None:
    state = ctx.state
    if not (state.rules.settings.stun and state.fighting):
        return
    margin = state.rules.numbers.kindred_stun_margin if victim.body.kind.vampire else 0
    if victim.condition in ("ok", "incapacitated") and levels > victim.dots("stamina") + margin:
        give(ctx, victim, defined(state.rules, "stunned")._replace(until=state.fight.turn + 1))
        # To one who is felled, it matters only after healing.
        if victim.able and victim.effect("stunned"):
            ctx.note(victim, "stunned")
