"""An attack's plan: every pool and every reason, before a die is thrown.

The roller, the odds and the explanation all read the plan, so they cannot disagree.
"""

from typing import NamedTuple

from nightfight.rules.actions import action_dice
from nightfight.rules.commands import NO_EFFORT, Attack
from nightfight.rules.dice import Parts, Pool
from nightfight.rules.fighter import Fighter
from nightfight.rules.gear import Arm, choose_arm
from nightfight.rules.legality import HOLDING, check_attack, rounds_fired
from nightfight.rules.modifiers import (
    Modifier,
    Strike,
    at_the_heart,
    body_part,
    modifiers,
    sprayed_by_yards,
)
from nightfight.rules.names import hint
from nightfight.rules.pools import add, check_chosen, check_size, make_pool, potence, wound_penalty
from nightfight.rules.refusal import Refusal
from nightfight.rules.ruleset import Ammunition, DamageType, find
from nightfight.rules.soak import Harm, plan_harm
from nightfight.rules.state import State

_PLAIN_ROUNDS = Ammunition()


class Damage(NamedTuple):
    """The damage roll, as a function of the net successes."""

    # The roll for a hit that earns no dice.
    base: Pool
    # Each net success beyond this many is another die.
    earns_after: int | None = None
    # Dice that wounds take, though never the last one.
    wounds: int = 0

    def pool(self, net: int) -> Pool:
        earned, lost, size = self._dice(net)
        if not (earned or lost):
            return self.base
        parts = self.base.dice_parts.copy()
        add(parts, "successes", earned)
        add(parts, "wounds", -lost)
        return self.base._replace(size=size, dice_parts=parts)

    def size(self, net: int) -> int:
        return self._dice(net)[2]

    def _dice(self, net: int) -> tuple[int, int, int]:
        """The dice that are earned, that are lost, and that are left to roll."""
        after = self.earns_after
        earned = net - after if after is not None and net > after else 0
        dice = sum(self.base.dice_parts.values()) + earned
        lost = min(self.wounds, dice - 1) if self.wounds and dice > 0 else 0
        return earned, lost, dice - lost if dice > 0 else 0


class Blow(NamedTuple):
    """What a hit would do to one target."""

    target: Fighter
    # How it is soaked; None if it leaves no wound.
    harm: Harm | None
    # The net successes that it takes to land.
    needs: int = 1
    # The net and the levels that drive a stake home, if this is one aimed at a Kindred's heart.
    stakes: tuple[int, int] | None = None


class Plan(NamedTuple):
    attack: Attack
    attacker: Fighter
    arm: Arm
    # None when it hits with no roll, as `sure_net` successes.
    pool: Pool | None
    sure_net: int
    # None when there is no damage roll; a hit then deals `fixed_damage`.
    damage: Damage | None
    fixed_damage: int
    blows: tuple[Blow, ...]
    rounds: int
    rolls_location: bool

    def deal(self, successes: int) -> list[int]:
        """Each target's share of the attack's successes."""
        count = len(self.blows)
        if self.arm.verb != "spray":
            return [successes]
        if count == 1:
            return [successes // 2]
        return [successes // count + (index < successes % count) for index in range(count)]


def plan_attack(state: State, attack: Attack) -> Plan:
    """Plan an attack as things stand, whoever's go it is, or refuse it."""
    rules, attacker = state.rules, state.fighters[attack.who]
    try:
        targets = [state.fighters[target] for target in attack.targets]
    except KeyError:
        raise Refusal("That target has left the table. Choose another.") from None
    arm = choose_arm(state, attacker, attack.verb, attack.weapon)
    weapon, lone = arm.weapon, None if arm.verb == "spray" else targets[0]
    strike = Strike(state, rules.numbers, attack, attacker, lone, weapon)
    check_attack(strike, arm.name, targets)
    applied = modifiers(strike)
    needs = rules.numbers.slam_net if weapon.effect == "slam" else 1
    pool = None if _hits_unrolled(strike) else _attack_pool(strike, arm, applied)
    rolled = weapon.effect not in ("taser", "hold")
    return Plan(
        attack,
        attacker,
        arm,
        pool,
        needs,
        _damage(strike, arm.name, applied) if rolled else None,
        weapon.damage if weapon.effect == "taser" else 0,
        tuple([_blow(strike, target, needs) for target in targets]),
        rounds_fired(strike, arm.name),
        weapon.is_gun and not attack.part and rules.settings.hit_location,
    )


def _hits_unrolled(strike: Strike) -> bool:
    target, weapon = strike.target, strike.weapon
    if target is None or weapon.is_gun:
        return False
    return target.helpless or (
        weapon.effect in HOLDING and target.bout.held_by == strike.attacker.id
    )


def _attack_pool(strike: Strike, arm: Arm, applied: list[Modifier]) -> Pool:
    rules, attacker, weapon = strike.state.rules, strike.attacker, strike.weapon
    dice, harder = action_dice(rules, attacker, weapon.pool, arm.verb, arm.name)
    base = strike.numbers.spray_difficulty if sprayed_by_yards(strike) else weapon.difficulty
    difficulty = {"base": base} | harder
    add(dice, arm.name, weapon.dice)
    for modifier in applied:
        add(dice, modifier.reason, modifier.dice)
        add(difficulty, modifier.reason, modifier.difficulty)
    pool = make_pool(rules, attacker, "attack", dice, difficulty, strike.attack.effort)
    return check_chosen(rules, attacker, pool, arm.verb)


def _damage(strike: Strike, name: str, applied: list[Modifier]) -> Damage:
    rules, attacker, weapon = strike.state.rules, strike.attacker, strike.weapon
    dice: Parts = {"Str": attacker.dots("strength")} if weapon.strength else {}
    add(dice, name, weapon.damage)
    if weapon.is_gun:
        add(dice, "ammunition", _ammunition(strike).damage)
    for modifier in applied:
        add(dice, modifier.reason, modifier.damage)
    automatic = None
    if rules.settings.potence_on_guns if weapon.is_gun else weapon.strength:
        extra, automatic = potence(rules, attacker)
        dice |= extra
    difficulty = {"base": strike.numbers.damage_difficulty}
    base = make_pool(rules, attacker, "damage", dice, difficulty, NO_EFFORT, automatic)
    hurts = weapon.strength and rules.settings.wounds_on_damage
    wounds = wound_penalty(rules, attacker) if hurts else 0
    return Damage(check_size(base, attacker), _earns_after(strike), wounds)


def _earns_after(strike: Strike) -> int | None:
    settings = strike.state.rules.settings
    if strike.weapon.effect == "slam":
        return strike.numbers.slam_net
    if strike.weapon.is_gun:
        return 0 if settings.firearm_dice == "all" else 1
    return 1 if settings.close_dice == "after-first" else None


def _ammunition(strike: Strike) -> Ammunition:
    """The rounds that the Storyteller names, or else those on the sheet."""
    known, called = strike.state.rules.ammunition, strike.attack.ammo
    if isinstance(called, str):
        if not (key := find(known, called)):
            raise Refusal(f'There is no ammunition "{called}". {hint(called, known)}', "syntax")
        return known[key]
    loaded = known.get(strike.attacker.ammunition or "", _PLAIN_ROUNDS)
    return Ammunition(loaded.damage + called, loaded.type) if called else loaded


def _blow(strike: Strike, target: Fighter, needs: int) -> Blow:
    weapon, numbers = strike.weapon, strike.numbers
    if weapon.effect in ("hold", "disarm"):
        return Blow(target, None)
    harm = plan_harm(
        strike.state.rules,
        target,
        _damage_type(strike, target),
        armored=not weapon.ignores_armor,
        shocks=weapon.effect == "taser",
    )
    check_size(harm.soak, target)
    if target.kind == "kindred" and at_the_heart(strike):
        net = 1 if target.helpless else numbers.stake_net
        return Blow(target, harm, needs, (net, numbers.stake_levels))
    return Blow(target, harm, needs)


def _damage_type(strike: Strike, target: Fighter) -> DamageType:
    rules, weapon, part = strike.state.rules, strike.weapon, strike.attack.part
    type_ = weapon.type
    if weapon.living_type and strike.attacker.kind != "kindred":
        type_ = weapon.living_type
    if weapon.is_gun:
        if type_ == "bashing" and target.kind != "kindred":
            type_ = rules.settings.guns_on_living
        type_ = _ammunition(strike).type or type_
    if type_ == "bashing" and part and body_part(rules, part)[1].lethal:
        return "lethal"
    return type_
