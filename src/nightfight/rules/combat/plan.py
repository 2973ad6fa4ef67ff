"""An attack's plan: every pool and every reason, before a die is thrown.

The roller, the odds and the explanation all read the plan, so they cannot disagree.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, cast

from nightfight.rules.combat.gear import ChosenWeapon, choose_weapon, power_weapon
from nightfight.rules.combat.legality import HOLDING, check_attack, rounds_fired
from nightfight.rules.combat.modifiers import (
    Modifier,
    Situation,
    at_the_heart,
    body_part,
    modifiers,
    sprayed_by_yards,
)
from nightfight.rules.combat.soak import SoakPlan, plan_soak
from nightfight.rules.dice.pools import (
    add,
    add_trait,
    check_chosen,
    check_size,
    make_pool,
    potence,
    their,
    trait_dice,
    wound_penalty,
)
from nightfight.rules.dice.scoring import Parts, Pool
from nightfight.rules.effects.giving import is_immune
from nightfight.rules.effects.limits import require_seen
from nightfight.rules.model.bounds import DAMAGE_TYPES, DamageType
from nightfight.rules.model.commands import NO_EFFORT, Attack
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.names import hint
from nightfight.rules.model.places import yards_between
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ammunition, find
from nightfight.rules.model.state import State
from nightfight.rules.turns.actions import action_dice

_PLAIN_ROUNDS = Ammunition()


class DamagePlan(NamedTuple):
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


class TargetPlan(NamedTuple):
    """What a hit would do to one target. The roller and the odds both go by it."""

    target: Fighter
    # How it is soaked; None if it leaves no wound.
    harm: SoakPlan | None
    # The roll for damage, or the levels that a hit deals with none.
    damage: DamagePlan | int
    # The net successes that it takes to land.
    needs: int = 1
    # The net and the levels that drive a stake home, if this is one aimed at a Kindred's heart.
    stakes: tuple[int, int] | None = None
    # Whether it comes from nowhere, so that no defence can meet it.
    unexpected: bool = False


class AttackPlan(NamedTuple):
    attack: Attack
    attacker: Fighter
    chosen: ChosenWeapon
    tags: frozenset[str]
    # None when it hits with no roll, as `sure_net` successes.
    pool: Pool | None
    sure_net: int
    targets: tuple[TargetPlan, ...]
    rounds: int
    rolls_location: bool
    yards: int | None
    # The rolls of Courage that must all succeed first.
    nerve: tuple[Pool, ...]

    def against(self, id_: int) -> TargetPlan:
        return self.targets[self.attack.targets.index(id_)]

    @property
    def knocks_down(self) -> bool:
        return self.chosen.weapon.effect in ("slam", "sweep", "tackle")

    @property
    def is_shared(self) -> bool:
        """Whether its successes are dealt out, rather than each target facing them all."""
        return self.chosen.verb == "spray"

    def deal(self, successes: int) -> list[int]:
        """Each target's share of the attack's successes."""
        count = len(self.targets)
        if not self.is_shared:
            return [successes] * count
        if count == 1:
            return [successes // 2]
        return [successes // count + (index < successes % count) for index in range(count)]


def _situation(state: State, attack: Attack) -> tuple[Situation, list[Fighter]]:
    """An attack's circumstances and its targets, if they allow it."""
    rules, attacker = state.rules, state.fighters[attack.who]
    if attack.power:
        chosen = power_weapon(rules, attack.power)
    else:
        chosen = choose_weapon(state, attacker, attack.verb, attack.weapon)
    weapon = chosen.weapon
    if weapon.blast or attack.at:
        attack = _centred(state, attack, chosen)
    targets = targets_of(state, attack.targets)
    lone = targets[0] if len(targets) == 1 and chosen.verb != "spray" and not attack.at else None
    yards = attack.range
    if attacker.scene.at and yards is None and chosen.way != "close":
        places = [attack.at] if attack.at else [target.scene.at for target in targets]
        yards = max((yards_between(attacker.scene.at, at) for at in places if at), default=None)
    tags = _tags(
        chosen.verb,
        chosen.name,
        chosen.way,
        chosen.held,
        weapon.pool,
        weapon.type,
        bool(attack.power),
    )
    situation = Situation(state, rules.numbers, attack, attacker, lone, weapon, chosen, tags, yards)
    check_attack(situation, targets)
    return situation, targets


def check_declarable(state: State, attack: Attack) -> None:
    """Refuse an attack for all that is up to its maker. How it would be soaked can wait."""
    situation, targets = _situation(state, attack)
    if not _hits_unrolled(situation):
        _attack_pool(situation, targets, modifiers(situation))
    if attack.ammo is not None:
        _ammunition(situation)


def plan_attack(state: State, attack: Attack) -> AttackPlan:
    """Plan an attack as things stand, whoever's go it is, or refuse it."""
    situation, targets = _situation(state, attack)
    rules, attack, chosen, weapon = (
        state.rules,
        situation.attack,
        situation.chosen,
        situation.weapon,
    )
    applied = modifiers(situation)
    needs = rules.numbers.slam_net if weapon.effect == "slam" else 1
    pool = None if _hits_unrolled(situation) else _attack_pool(situation, targets, applied)
    damage = _damage(situation, applied)
    return AttackPlan(
        attack,
        situation.attacker,
        chosen,
        situation.tags,
        pool,
        needs,
        tuple([_plan_target(situation, target, damage, needs) for target in targets]),
        rounds_fired(situation, chosen.name),
        weapon.is_gun and rules.settings.hit_location and not (attack.part or weapon.fixed),
        situation.yards,
        _nerve(situation, targets),
    )


def targets_of(state: State, ids: Iterable[int]) -> list[Fighter]:
    try:
        return [state.fighters[id_] for id_ in ids]
    except KeyError:
        raise Refusal("That target has left the table. Choose another.") from None


def _centred(state: State, attack: Attack, chosen: ChosenWeapon) -> Attack:
    """A blast on the map, aimed at everyone whom it would reach. Off the map, at those named."""
    named = [target for target in targets_of(state, attack.targets) if not target.gone]
    if not chosen.weapon.blast:
        raise Refusal(f"The {chosen.name} has no blast, so name a target instead of a point.")
    if not (at := attack.at) and named:
        require_seen(state.fighters[attack.who], named[0])
        at = named[0].scene.at
    if at is None:
        return attack
    caught = [
        f.id
        for f in state.fighters.values()
        if f.scene.at and not f.gone and yards_between(at, f.scene.at) < chosen.weapon.blast
    ]
    return replace(attack, at=at, targets=(*caught, *(f.id for f in named if not f.scene.at)))


@lru_cache(maxsize=1024)
def _tags(
    verb: str, name: str, way: str, held: bool, pool: tuple[str, ...], type_: str, power: bool
) -> frozenset[str]:
    more = {"weapons": held, "brawl": "brawl" in pool, "powers": power}
    return frozenset(("attacks", "hostile", verb, name, way, type_, *filter(more.get, more)))


def _nerve(situation: Situation, targets: list[Fighter]) -> tuple[Pool, ...]:
    rules, attacker, pools = situation.state.rules, situation.attacker, []
    for target in () if situation.attack.dared else targets:
        for change, effect in target.changes.by_form.get("daunts", ()):
            if target is not attacker and not is_immune(attacker, effect):
                dice, base = trait_dice(rules, attacker, ("courage",)), their(target, change.words)
                pools.append(
                    make_pool(rules, attacker, "free", dice, base, secret_of=(target.name,))
                )
    return tuple(pools)


def _hits_unrolled(situation: Situation) -> bool:
    target, weapon = situation.target, situation.weapon
    if target is None or situation.chosen.way != "close":
        return False
    return target.helpless or (
        weapon.effect in HOLDING and target.scene.held_by == situation.attacker.id
    )


def _attack_pool(situation: Situation, targets: list[Fighter], applied: list[Modifier]) -> Pool:
    rules, attacker, weapon = situation.state.rules, situation.attacker, situation.weapon
    verb, name, effort = situation.chosen.verb, situation.chosen.name, situation.attack.effort
    dice, harder = action_dice(rules, attacker, weapon.pool, verb, name)
    base = situation.numbers.spray_difficulty if sprayed_by_yards(situation) else weapon.difficulty
    difficulty = {"base": base} | harder
    add(dice, name, weapon.dice)
    for modifier in applied:
        add(dice, modifier.reason, modifier.dice)
        add(difficulty, modifier.reason, modifier.difficulty)
    tags: Collection[str] = situation.tags
    if situation.attack.off_hand:
        tags = {*tags, "off hand"}
    lone = targets[0] if len(targets) == 1 and not situation.attack.at else None
    pool = make_pool(rules, attacker, "attack", dice, difficulty, effort, tags=tags, target=lone)
    return check_chosen(rules, attacker, pool, verb)


def _damage(situation: Situation, applied: list[Modifier]) -> DamagePlan | int:
    rules, attacker, weapon = situation.state.rules, situation.attacker, situation.weapon
    if weapon.effect == "hold" or situation.chosen.verb == "touch":
        return 0
    if weapon.fixed or weapon.effect == "taser":
        return max(weapon.damage, 0)
    dice: Parts = {}
    if weapon.strength:
        add_trait(dice, attacker, "strength")
    add(dice, situation.chosen.name, weapon.damage)
    if weapon.is_gun:
        add(dice, "ammunition", _ammunition(situation).damage)
    for modifier in applied:
        add(dice, modifier.reason, modifier.damage)
    automatic = None
    if rules.settings.potence_on_guns if weapon.is_gun else weapon.strength:
        extra, automatic = potence(rules, attacker)
        dice |= extra
    difficulty = {"base": situation.numbers.damage_difficulty}
    base = make_pool(
        rules, attacker, "damage", dice, difficulty, NO_EFFORT, automatic, tags=situation.tags
    )
    hurts = weapon.strength and rules.settings.wounds_on_damage
    wounds = wound_penalty(attacker) if hurts else 0
    return DamagePlan(check_size(base, attacker), _earns_after(situation), wounds)


def _earns_after(situation: Situation) -> int | None:
    settings = situation.state.rules.settings
    if situation.weapon.blast or (situation.attack.power and not situation.weapon.strength):
        return None
    if situation.weapon.effect == "slam":
        return situation.numbers.slam_net
    if situation.weapon.is_gun:
        return 0 if settings.firearm_dice == "all" else 1
    return 1 if settings.close_dice == "after-first" else None


def _ammunition(situation: Situation) -> Ammunition:
    """The rounds that the Storyteller names, or else those on the sheet."""
    known, called = situation.state.rules.ammunition, situation.attack.ammo
    if isinstance(called, str):
        if not (key := find(known, called)):
            raise Refusal(f'There is no ammunition "{called}". {hint(called, known)}', "syntax")
        return known[key]
    loaded = known.get(situation.attacker.ammunition or "", _PLAIN_ROUNDS)
    return replace(loaded, damage=loaded.damage + called) if called else loaded


def _plan_target(
    situation: Situation, target: Fighter, damage: DamagePlan | int, needs: int
) -> TargetPlan:
    weapon, numbers, attacker = situation.weapon, situation.numbers, situation.attacker
    unexpected = target is attacker or (
        "is unseen" in attacker.changes.flags
        and any(target.id not in effect.spotted_by for effect in attacker.unseen_effects)
    )
    if weapon.effect in ("hold", "disarm") or situation.chosen.verb == "touch":
        return TargetPlan(target, None, damage, 1, None, unexpected)
    if situation.attack.at and target.scene.at:
        damage = _weakened(damage, yards_between(situation.attack.at, target.scene.at))
    type_, tags = _harm(situation, target)
    harm = plan_soak(
        situation.state.rules,
        target,
        type_,
        tags,
        armor="none" if weapon.ignores_armor else "whole",
        shocks=weapon.effect == "taser",
    )
    check_size(harm.pool, target)
    stakes = None
    if (
        at_the_heart(situation)
        and target.body.kind.vampire
        and "immune stakes" not in target.changes.flags
    ):
        stakes = (1 if target.helpless else numbers.stake_net, numbers.stake_levels)
    return TargetPlan(target, harm, damage, needs, stakes, unexpected)


def _weakened(damage: DamagePlan | int, yards: int) -> DamagePlan | int:
    """A blast's damage, so far from where it lands."""
    if isinstance(damage, int):
        return max(damage - yards, 0)
    parts = damage.base.dice_parts.copy()
    add(parts, "distance", -yards)
    size = max(sum(parts.values()), 0)
    return damage._replace(base=damage.base._replace(size=size, dice_parts=parts))


def _harm(situation: Situation, target: Fighter) -> tuple[DamageType, Collection[str]]:
    """The type of an attack's damage to this target, and its tags."""
    rules, weapon, part = situation.state.rules, situation.weapon, situation.attack.part
    type_, rounds = weapon.type, _PLAIN_ROUNDS
    if weapon.living_type and not situation.attacker.body.kind.vampire:
        type_ = weapon.living_type
    if weapon.is_gun:
        if type_ == "bashing" and target.body.kind.living:
            type_ = rules.settings.guns_on_living
        rounds = _ammunition(situation)
        type_ = rounds.type or type_
    if "deals" in situation.attacker.changes.by_form:
        for change, _ in situation.attacker.changes.fitting("deals", situation.tags):
            type_ = cast(DamageType, change.word)
    if type_ == "bashing" and part and body_part(rules, part)[1].lethal:
        type_ = "lethal"
    fire, silver = weapon.fire or rounds.fire, weapon.silver or rounds.silver
    if not (fire or silver or target.changes.on_harm or target.changes.rolls):
        return type_, ()
    marks = {"fire": fire, "silver": silver}
    tags = {*situation.tags.difference(DAMAGE_TYPES), *filter(marks.get, marks)}
    return "aggravated" if fire else type_, tags
