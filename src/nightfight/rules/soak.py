"""From damage to health levels: soak, halving and stun."""

from typing import NamedTuple

from nightfight.rules.commands import NO_EFFORT, Effort, Hazard
from nightfight.rules.dice import Parts, Pool
from nightfight.rules.fighter import Fighter
from nightfight.rules.health import mark
from nightfight.rules.pools import add, armor_of, make_pool
from nightfight.rules.refusal import Refusal
from nightfight.rules.ruleset import DamageType, Ruleset
from nightfight.rules.scene import Scene


class Harm(NamedTuple):
    """How one fighter would meet one kind of damage."""

    type: DamageType
    soak: Pool
    halved: bool
    # A taser's levels are aggravated if their soak botches.
    shocks: bool = False


def levels_taken(damage: int, soaked: int, halved: bool) -> int:
    left = max(damage - soaked, 0)
    return left // 2 if halved else left


def plan_harm(
    rules: Ruleset,
    victim: Fighter,
    type_: DamageType,
    *,
    armored: bool = True,
    burning: bool = False,
    shocks: bool = False,
    effort: Effort = NO_EFFORT,
) -> Harm:
    dice: Parts = {}
    if burning:
        add(dice, "Fortitude", victim.dots("fortitude"))
    else:
        dice = _soak_dice(rules, victim, type_, armor_of(rules, victim).rating if armored else 0)
    pool = make_pool(rules, victim, "soak", dice, {"base": rules.numbers.soak_difficulty}, effort)
    if shocks and not pool.scoring.ones_cancel:
        pool = pool._replace(scoring=pool.scoring._replace(botch="no-successes"))
    halved = type_ == "bashing" and victim.kind == "kindred" and rules.settings.halve_bashing
    return Harm(type_, pool, halved, shocks)


def _soak_dice(rules: Ruleset, victim: Fighter, type_: DamageType, armor: int) -> Parts:
    stamina, fortitude = victim.dots("stamina"), victim.dots("fortitude")
    if type_ == "aggravated":
        if rules.settings.aggravated_soak == "fortitude-only":
            stamina = 0
        elif not fortitude:
            return {}
    elif type_ == "lethal" and victim.kind == "mortal" and not rules.settings.mortals_soak_lethal:
        stamina = fortitude = 0
    dice: Parts = {}
    add(dice, "Sta", stamina)
    add(dice, "Fortitude", fortitude)
    add(dice, "armor", armor)
    return dice


def suffer(scene: Scene, victim: Fighter, harm: Harm, damage: int) -> int:
    """Soak the damage and mark the rest. Returns the levels taken."""
    soaked, botch = scene.roll(victim, harm.soak) if damage else (0, False)
    type_ = "aggravated" if harm.shocks and botch else harm.type
    levels = levels_taken(damage, soaked, harm.halved)
    mark(scene, victim, levels, type_, damage=damage, soaked=soaked, halved=harm.halved)
    _stun(scene, victim, levels)
    return levels


def _stun(scene: Scene, victim: Fighter, levels: int) -> None:
    state = scene.state
    if not (state.rules.settings.stun and state.fighting):
        return
    margin = state.rules.numbers.kindred_stun_margin if victim.kind == "kindred" else 0
    if victim.condition in ("ok", "incapacitated") and levels > victim.dots("stamina") + margin:
        victim.bout.stunned_until = state.fight.turn + 1
        victim.turn.forfeit()
        # To one who is felled, it matters only after healing.
        if victim.able:
            scene.note(victim, "stunned")


def hazard(scene: Scene, command: Hazard) -> None:
    victim = scene.state.fighters[command.who]
    if victim.vitality == "dead":
        raise Refusal(f"{victim.name} is dead already.")
    if command.source == "sunlight" and victim.kind != "kindred":
        scene.note(victim, "sunproof")
        return
    scene.tell(
        "hazard",
        who=victim.name,
        damage=command.levels,
        damage_type=command.type,
        source=command.source,
    )
    if command.unsoaked:
        mark(scene, victim, command.levels, command.type)
        _stun(scene, victim, command.levels)
        return
    burning = command.source is not None
    harm = plan_harm(
        scene.state.rules, victim, command.type, burning=burning, effort=command.effort
    )
    suffer(scene, victim, harm, command.levels)
