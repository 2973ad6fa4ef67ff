"""Each thing that makes an attack easier, harder or deadlier, as one small function."""

from collections.abc import Callable
from typing import NamedTuple

from nightfight.rules.commands import Attack
from nightfight.rules.fighter import Fighter
from nightfight.rules.gear import aim_dice
from nightfight.rules.ruleset import BodyPart, Cover, Numbers, Ruleset, Weapon, find
from nightfight.rules.state import State


class Strike(NamedTuple):
    """An attack in its setting. A spray has no one `target`."""

    state: State
    numbers: Numbers
    attack: Attack
    attacker: Fighter
    target: Fighter | None
    weapon: Weapon


class Modifier(NamedTuple):
    reason: str
    dice: int = 0
    difficulty: int = 0
    damage: int = 0


def cover_of(rules: Ruleset, fighter: Fighter) -> tuple[str, Cover]:
    name = fighter.bout.cover or ("prone" if fighter.bout.prone else "none")
    return name, rules.cover[name]


def body_part(rules: Ruleset, name: str) -> tuple[str, BodyPart]:
    """The row for a named part. A side makes no difference, and an unlisted part is "other"."""
    key = find(rules.parts, name.removeprefix("left ").removeprefix("right ")) or "other"
    return key, rules.parts[key]


def at_the_heart(strike: Strike) -> bool:
    part = strike.attack.part
    return (
        strike.weapon.effect == "stake"
        and part is not None
        and body_part(strike.state.rules, part)[0] == "heart"
    )


def sprayed_by_yards(strike: Strike) -> bool:
    return strike.attack.verb == "spray" and strike.state.rules.settings.spray == "by-yards"


def _distance(strike: Strike) -> Modifier | None:
    yards, numbers, gun = strike.attack.range, strike.numbers, strike.weapon
    if yards is None:
        return None
    if yards > gun.range:
        return Modifier("long range", difficulty=numbers.long_range_difficulty)
    if yards <= numbers.point_blank_yards and not sprayed_by_yards(strike):
        return Modifier("point blank", difficulty=numbers.point_blank_difficulty - gun.difficulty)
    return None


def _cover(strike: Strike) -> Modifier | None:
    if strike.target is None:
        return None
    name, cover = cover_of(strike.state.rules, strike.target)
    reason = "prone target" if name == "prone" else f"{name} cover"
    return Modifier(reason, difficulty=cover.shooter)


def _movement(strike: Strike) -> Modifier | None:
    if strike.attack.moving or (strike.target and strike.target.turn.ran):
        return Modifier("moving", difficulty=strike.numbers.moving_difficulty)
    return None


def _aimed(strike: Strike) -> bool:
    return strike.target is not None and strike.attacker.bout.aim_at == strike.target.id


def _aim(strike: Strike) -> Modifier | None:
    return Modifier("aim", aim_dice(strike.state, strike.attacker)) if _aimed(strike) else None


def _scope(strike: Strike) -> Modifier | None:
    if strike.attacker.scope and _aimed(strike):
        return Modifier("scope", strike.numbers.scope_dice)
    return None


def _further_shot(strike: Strike) -> Modifier | None:
    if fired := len(strike.attacker.turn.shots):
        harder = fired * strike.numbers.further_shot_difficulty
        return Modifier("further shot", difficulty=harder)
    return None


def _automatic_fire(strike: Strike) -> Modifier | None:
    attack, numbers = strike.attack, strike.numbers
    if sprayed_by_yards(strike):
        return Modifier("spray", numbers.auto_dice, attack.yards or 1)
    if attack.verb == "spray":
        return Modifier("spray", numbers.auto_dice, numbers.auto_difficulty)
    if attack.fire == "auto":
        return Modifier("full auto", numbers.auto_dice, numbers.auto_difficulty)
    if attack.fire == "burst":
        return Modifier("burst", numbers.burst_dice, numbers.burst_difficulty)
    return None


def _position(strike: Strike) -> Modifier | None:
    numbers = strike.numbers
    if strike.attack.position == "flank":
        return Modifier("flank", numbers.flank_dice, numbers.flank_difficulty)
    if strike.attack.position == "rear":
        return Modifier("rear", numbers.rear_dice, numbers.rear_difficulty)
    return None


def _targeting(strike: Strike) -> Modifier | None:
    name = strike.attack.part
    if name is None:
        return None
    if at_the_heart(strike):
        return Modifier("at heart", difficulty=strike.numbers.stake_difficulty)
    _, part = body_part(strike.state.rules, name)
    return Modifier(f"at {name}", difficulty=part.difficulty, damage=part.damage)


def _immobilized(strike: Strike) -> Modifier | None:
    if strike.target and strike.target.immobilized:
        numbers = strike.numbers
        return Modifier("immobilized", numbers.immobilized_dice, numbers.immobilized_difficulty)
    return None


def _opponents(strike: Strike) -> Modifier | None:
    if strike.attack.opponents > 1:
        return Modifier("opponents", difficulty=crowding(strike.numbers, strike.attack.opponents))
    return None


def crowding(numbers: Numbers, opponents: int) -> int:
    """The difficulty of facing several opponents at once."""
    return min((opponents - 1) * numbers.opponent_difficulty, numbers.most_opponent_difficulty)


_Rule = Callable[[Strike], Modifier | None]
_ANY: tuple[_Rule, ...] = (_targeting, _immobilized, _opponents)
_GUNFIRE = (_distance, _cover, _movement, _aim, _scope, _further_shot, _automatic_fire, *_ANY)
_HAND_TO_HAND = (_position, *_ANY)


def modifiers(strike: Strike) -> list[Modifier]:
    rules = _GUNFIRE if strike.weapon.is_gun else _HAND_TO_HAND
    return [modifier for rule in rules if (modifier := rule(strike))]
