"""The attacks that cannot be made, each refused with the way out."""

from nightfight.rules.actions import require_present
from nightfight.rules.fighter import Fighter
from nightfight.rules.holds import require_unentangled
from nightfight.rules.modifiers import Strike
from nightfight.rules.refusal import Refusal

HOLDING = ("grapple", "clinch", "hold")


def check_attack(strike: Strike, name: str, targets: list[Fighter]) -> None:
    attack, attacker, weapon = strike.attack, strike.attacker, strike.weapon
    for target in targets:
        if target is attacker:
            raise Refusal(f"{attacker.name} must attack someone else.")
        require_present(target)
    at_grips = weapon.effect in HOLDING or weapon.needs == "hold"
    require_unentangled(strike.state, attacker, targets[0].id if at_grips else None)
    if attack.yards is not None and attack.verb != "spray":
        raise Refusal("Only a spray covers yards. For the distance to a target, say range.")
    if weapon.is_gun:
        _check_gun(strike, name)
    else:
        _check_hand_to_hand(strike, name, targets[0])


def _check_hand_to_hand(strike: Strike, name: str, target: Fighter) -> None:
    attack, attacker, weapon = strike.attack, strike.attacker, strike.weapon
    if attack.range is not None or attack.fire or attack.moving or attack.ammo is not None:
        raise Refusal("Range, burst, auto, moving and ammo are for guns. Leave them out.")
    if weapon.needs == "claws" and not (attacker.claws or attacker.bout.claws):
        raise Refusal(f"{attacker.name} has no claws. With Protean, grow them first: claws.")
    holding = attacker.bout.holding == target.id
    needs_hold = weapon.needs == "hold" and strike.state.rules.settings.bite_needs_hold
    if needs_hold and not (holding or target.helpless):
        raise Refusal(f"To {name}, {attacker.name} must be holding {target.name}: grapple first.")
    if weapon.effect == "hold" and holding:
        raise Refusal(f"{attacker.name} is holding {target.name} already. Pass to keep the hold.")
    # That a hidden fighter is unarmed is learnt by trying.
    if weapon.effect == "disarm" and not target.weapons and not target.hidden:
        raise Refusal(f"{target.name} has no weapon to lose.")


def _check_gun(strike: Strike, name: str) -> None:
    attack, gun, numbers = strike.attack, strike.weapon, strike.numbers
    if attack.position:
        raise Refusal(f"Only hand-to-hand attacks gain from the {attack.position}. Leave it out.")
    if (attack.fire or attack.verb == "spray") and not gun.automatic:
        raise Refusal(f"The {name} is not automatic, so it fires single shots: shoot TARGET.")
    if attack.verb == "spray" and attack.fire == "burst":
        raise Refusal("A spray empties the gun, so it cannot be a burst. Leave out burst.")
    if attack.part and empties_gun(strike):
        raise Refusal(f"Full auto cannot be targeted. Leave out at {attack.part}, or use burst.")
    if attack.range is not None and attack.range > (most := gun.range * numbers.long_range_times):
        raise Refusal(f"The {name} reaches {most} yards at most. Get closer.")
    if numbers.spray_most_yards and (attack.yards or 1) > numbers.spray_most_yards:
        raise Refusal(f"A spray covers at most {numbers.spray_most_yards} yards.")
    left, needed = strike.attacker.ammo[name], _rounds_needed(strike)
    if not left:
        raise Refusal(f"The {name} is empty: reload.")
    if left < needed:
        raise Refusal(f"That takes {needed} rounds, and the {name} has {left}: reload.")
    if strike.attacker.turn.shots.count(name) >= gun.rate:
        times = "once" if gun.rate == 1 else f"{gun.rate} times"
        raise Refusal(f"The {name} fires {times} a turn at most. Do something else, or pass.")


def empties_gun(strike: Strike) -> bool:
    return strike.attack.fire == "auto" or strike.attack.verb == "spray"


def _rounds_needed(strike: Strike) -> int:
    if empties_gun(strike):
        return -(-strike.weapon.clip * strike.numbers.auto_clip_percent // 100)
    return strike.numbers.burst_rounds if strike.attack.fire == "burst" else 1


def rounds_fired(strike: Strike, name: str) -> int:
    if not strike.weapon.is_gun:
        return 0
    return strike.attacker.ammo[name] if empties_gun(strike) else _rounds_needed(strike)
