"""What an attack does once it has hit or missed."""

from dataclasses import replace

from nightfight.rules.combat.gear import disarm
from nightfight.rules.combat.health import collapse
from nightfight.rules.combat.holds import take_hold
from nightfight.rules.combat.legality import HOLDING
from nightfight.rules.combat.plan import AttackPlan, TargetPlan
from nightfight.rules.combat.soak import suffer
from nightfight.rules.dice.context import Context
from nightfight.rules.effects.giving import defined, end, give, keep
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.moves.movement import knock_down


def only_wounds(plan: AttackPlan) -> bool:
    """Whether all that can come of an attack is health levels, of one type, to one target."""
    weapon, (target_plan, *others) = plan.chosen.weapon, plan.targets
    special = weapon.effect != "none" or weapon.inflicts or weapon.blast or plan.attack.power
    carries = "until" in plan.attacker.changes.by_form
    return target_plan.harm is not None and not (special or carries or others or plan.nerve)


def land(ctx: Context, plan: AttackPlan, target_plan: TargetPlan, net: int) -> None:
    attacker, target, weapon = plan.attacker, target_plan.target, plan.chosen.weapon
    was_helpless = target.helpless
    if plan.rolls_location:
        ctx.roll_die(attacker, "location")
    damage = target_plan.damage
    if not isinstance(damage, int):
        damage = ctx.roll(attacker, damage.pool(net)).successes
    levels = suffer(ctx, target, target_plan.harm, damage) if target_plan.harm else 0
    if (stakes := target_plan.stakes) and not target.gone:
        _stake(ctx, target, net >= stakes[0] and levels >= stakes[1])
    if weapon.effect == "grapple" and not was_helpless and net < to_overpower(target):
        if target.scene.held_by != attacker.id:
            ctx.note(attacker, "no-hold", target)
    elif weapon.effect in HOLDING:
        take_hold(ctx, attacker, target)
    elif plan.knocks_down:
        knock_down(ctx, target, weapon.knockdown)
        if weapon.effect == "tackle":
            knock_down(ctx, attacker, weapon.knockdown)
    elif weapon.effect == "disarm":
        _disarm(ctx, target, damage)
    if weapon.inflicts or plan.attack.power or "until" in attacker.changes.by_form:
        _pass_on(ctx, plan, target, net)


def to_overpower(target: Fighter) -> int:
    """The net successes that hold a target who resists, or the damage that disarms one."""
    return target.dots("strength") + 1


def _pass_on(ctx: Context, plan: AttackPlan, target: Fighter, net: int) -> None:
    """What a hit carries beside its damage: a weapon's effect, and the attacker's powers."""
    attacker, carried = plan.attacker, [plan.attack.power]
    if (name := plan.chosen.weapon.inflicts) and not target.gone:
        give(ctx, target, defined(ctx.state.rules, name)._replace(source=attacker.id))
    for change, effect in attacker.changes.fitting("until", plan.tags):
        if change.word == "hits":
            carried.append(effect.pending)
            if effect.tally > 1 and effect in attacker.effects:
                keep(attacker, effect._replace(tally=effect.tally - 1))
            else:
                end(ctx, attacker, effect)
    for use in filter(None, carried):
        ctx.state.fight.ready += (replace(use, targets=(target.id,), stage="landed", net=net),)


def miss(ctx: Context, plan: AttackPlan) -> None:
    if plan.chosen.weapon.effect == "slam":
        knock_down(ctx, plan.attacker, plan.chosen.weapon.knockdown)


def _stake(ctx: Context, target: Fighter, home: bool) -> None:
    ctx.note(target, "staked" if home else "heart-missed")
    if home:
        target.staked = True
        collapse(ctx, target)


def _disarm(ctx: Context, target: Fighter, successes: int) -> None:
    if successes < to_overpower(target) or not target.weapons:
        ctx.note(target, "not-disarmed")
        return
    last = target.scene.last_attack
    name = last.weapon if last and last.weapon in target.weapons else None
    name = name or target.weapons[0]
    disarm(target, name)
    ctx.note(target, "disarmed", item=name)
