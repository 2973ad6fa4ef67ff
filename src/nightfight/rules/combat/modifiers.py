"""Each thing that makes an attack easier, harder or deadlier, as one small function."""

from collections.abc import Callable
from typing import NamedTuple

from nightfight.rules.combat.gear import ChosenWeapon, aim_dice, carried
from nightfight.rules.model.commands import Attack
from nightfight.rules.model.content import Power
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.places import EDGE
from nightfight.rules.model.ruleset import BodyPart, Cover, Numbers, Ruleset, Weapon, find
from nightfight.rules.model.state import State


class Situation(NamedTuple):
    """An attack in its setting. A spray or a blast has no one `target`."""

    state: State
    numbers: Numbers
    attack: Attack
    attacker: Fighter
    target: Fighter | None
    weapon: Weapon
    chosen: ChosenWeapon
    tags: frozenset[str]
    # The range, as it was called or as the map has it.
    yards: int | None


class Modifier(NamedTuple):
    reason: str
    dice: int = 0
    difficulty: int = 0
    damage: int = 0


def cover_of(rules: Ruleset, fighter: Fighter) -> tuple[str, Cover]:
    name = fighter.scene.cover or ("prone" if fighter.scene.prone else "none")
    return name, rules.cover[name]


def body_part(rules: Ruleset, name: str) -> tuple[str, BodyPart]:
    """The row for a named part. A side makes no difference, and an unlisted part is "other"."""
    key = find(rules.parts, name.removeprefix("left ").removeprefix("right ")) or "other"
    return key, rules.parts[key]


def at_the_heart(situation: Situation) -> bool:
    part = situation.attack.part
    return (
        situation.weapon.effect == "stake"
        and part is not None
        and body_part(situation.state.rules, part)[0] == "heart"
    )


def sprayed_by_yards(situation: Situation) -> bool:
    return situation.attack.verb == "spray" and situation.state.rules.settings.spray == "by-yards"


def _distance(situation: Situation) -> Modifier | None:
    yards, numbers, gun = situation.yards, situation.numbers, situation.weapon
    if yards is None:
        return None
    if yards > gun.range:
        return Modifier("long range", difficulty=numbers.long_range_difficulty)
    if yards <= numbers.point_blank_yards and not sprayed_by_yards(situation):
        return Modifier("point blank", difficulty=numbers.point_blank_difficulty - gun.difficulty)
    return None


def range_bands(state: State, fighter: Fighter) -> list[int]:
    """The far edges of the bands of distance in which a fighter's attacks are alike, in order."""
    numbers = state.rules.numbers
    edges = {numbers.reach_yards}
    for weapon in carried(state, fighter).values():
        if weapon.is_gun:
            longest = weapon.range * numbers.long_range_times
            edges |= {numbers.point_blank_yards, weapon.range, longest}
        elif weapon.thrown:
            longest = _arm_range(numbers, fighter)
            edges |= {longest // 2, longest, max(weapon.blast - 1, 0)}
    return sorted(edges)


def _arm_range(numbers: Numbers, fighter: Fighter) -> int:
    return numbers.throw_yards_a_dot * fighter.dots("strength")


def throwing_range(situation: Situation) -> int:
    attacker, use = situation.attacker, situation.attack.power
    if use is None:
        return _arm_range(situation.numbers, attacker)
    return power_range(situation.state.rules.powers[use.power], attacker) or EDGE


def power_range(power: Power, user: Fighter) -> int | None:
    """None where it carries as far as can be seen."""
    times = sum(map(user.dots, power.range_times)) if power.range_times else 1
    return power.range * times if power.range else None


def _long_throw(situation: Situation) -> Modifier | None:
    if situation.chosen.held and 2 * (situation.yards or 0) > throwing_range(situation):
        return Modifier("long throw", difficulty=situation.numbers.long_throw_difficulty)
    return None


def _off_hand(situation: Situation) -> Modifier | None:
    if situation.attack.off_hand:
        return Modifier("off hand", difficulty=situation.numbers.off_hand_difficulty)
    return None


def _cover(situation: Situation) -> Modifier | None:
    if situation.target is None:
        return None
    name, cover = cover_of(situation.state.rules, situation.target)
    reason = "prone target" if name == "prone" else f"{name} cover"
    return Modifier(reason, difficulty=cover.shooter)


def _movement(situation: Situation) -> Modifier | None:
    if situation.attack.moving or (situation.target and situation.target.turn.ran):
        return Modifier("moving", difficulty=situation.numbers.moving_difficulty)
    return None


def _aimed(situation: Situation) -> bool:
    return situation.target is not None and situation.attacker.scene.aim_at == situation.target.id


def _aim(situation: Situation) -> Modifier | None:
    return (
        Modifier("aim", aim_dice(situation.state, situation.attacker))
        if _aimed(situation)
        else None
    )


def _scope(situation: Situation) -> Modifier | None:
    if situation.attacker.scope and _aimed(situation):
        return Modifier("scope", situation.numbers.scope_dice)
    return None


def _further_shot(situation: Situation) -> Modifier | None:
    if fired := len(situation.attacker.turn.shots):
        harder = fired * situation.numbers.further_shot_difficulty
        return Modifier("further shot", difficulty=harder)
    return None


def _automatic_fire(situation: Situation) -> Modifier | None:
    attack, numbers = situation.attack, situation.numbers
    if sprayed_by_yards(situation):
        return Modifier("spray", numbers.auto_dice, attack.yards or 1)
    if attack.verb == "spray":
        return Modifier("spray", numbers.auto_dice, numbers.auto_difficulty)
    if attack.fire == "auto":
        return Modifier("full auto", numbers.auto_dice, numbers.auto_difficulty)
    if attack.fire == "burst":
        return Modifier("burst", numbers.burst_dice, numbers.burst_difficulty)
    return None


def _position(situation: Situation) -> Modifier | None:
    numbers = situation.numbers
    if situation.attack.position == "flank":
        return Modifier("flank", numbers.flank_dice, numbers.flank_difficulty)
    if situation.attack.position == "rear":
        return Modifier("rear", numbers.rear_dice, numbers.rear_difficulty)
    return None


def _targeting(situation: Situation) -> Modifier | None:
    name = situation.attack.part
    if name is None:
        return None
    if at_the_heart(situation):
        return Modifier("at heart", difficulty=situation.numbers.stake_difficulty)
    _, part = body_part(situation.state.rules, name)
    return Modifier(f"at {name}", difficulty=part.difficulty, damage=part.damage)


def _immobilized(situation: Situation) -> Modifier | None:
    if situation.target and situation.target.immobilized:
        numbers = situation.numbers
        return Modifier("immobilized", numbers.immobilized_dice, numbers.immobilized_difficulty)
    return None


def _opponents(situation: Situation) -> Modifier | None:
    if situation.attack.opponents > 1:
        return Modifier(
            "opponents", difficulty=crowding(situation.numbers, situation.attack.opponents)
        )
    return None


def crowding(numbers: Numbers, opponents: int) -> int:
    """The difficulty of facing several opponents at once."""
    return min((opponents - 1) * numbers.opponent_difficulty, numbers.most_opponent_difficulty)


_Rule = Callable[[Situation], Modifier | None]
_ANY: tuple[_Rule, ...] = (_targeting, _immobilized, _opponents, _off_hand)
_GUNFIRE = (_distance, _cover, _movement, _aim, _scope, _further_shot, _automatic_fire, *_ANY)
_BY_WAY = {
    "close": (_position, *_ANY),
    "shooting": _GUNFIRE,
    "throwing": (_long_throw, _cover, _movement, *_ANY),
}


def modifiers(situation: Situation) -> list[Modifier]:
    rules = _BY_WAY[situation.chosen.way]
    return [modifier for rule in rules if (modifier := rule(situation))]
