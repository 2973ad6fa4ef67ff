"""The attacks that cannot be made, each refused with the way out."""

from nightfight.rules.combat.holds import require_unentangled
from nightfight.rules.combat.modifiers import Situation, throwing_range
from nightfight.rules.combat.reach import approach, require_reach, require_within
from nightfight.rules.effects.limits import check_allowed, require_seen
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.refusal import OutOfReach, Refusal
from nightfight.rules.turns.actions import require_present
from nightfight.rules.turns.costs import check_power_cost

HOLDING = ("grapple", "clinch", "hold")


def check_attack(situation: Situation, targets: list[Fighter]) -> None:
    state, attack, attacker = situation.state, situation.attack, situation.attacker
    weapon, chosen = situation.weapon, situation.chosen
    # A blast catches whoever is there, seen or not.
    for target in () if weapon.blast and attack.at else targets:
        if target is attacker:
            raise Refusal(f"{attacker.name} must attack someone else.")
        if target.changes.flags:
            require_seen(attacker, target)
        require_present(target)
    if len(targets) != 1:
        _check_several(situation, targets)
    at_grips = weapon.effect in HOLDING or weapon.needs == "hold" or attack.power
    if not (attack.power and chosen.way == "throwing"):
        require_unentangled(state, attacker, targets[0].id if at_grips and targets else None)
    if attacker.changes.limits:
        check_allowed(state.rules, attacker, situation.tags, chosen.verb, attack.targets)
    if attack.yards is not None and attack.verb != "spray":
        raise Refusal("Only a spray covers yards. For the distance to a target, say range.")
    if attack.power and attack.power.stage == "new":
        check_power_cost(state, attack.power)
    if chosen.way == "shooting":
        _check_gun(situation, chosen.name)
        _check_range(situation, targets, weapon.range * situation.numbers.long_range_times)
    elif chosen.way == "throwing":
        if (
            attack.fire
            or attack.position
            or attack.ammo is not None
            or (attack.part and weapon.blast)
        ):
            raise Refusal("That option is not for this throw. Leave it out.")
        _check_range(situation, targets, throwing_range(situation))
    else:
        _check_hand_to_hand(situation, chosen.name, targets[0])


def _check_several(situation: Situation, targets: list[Fighter]) -> None:
    ids, chosen = situation.attack.targets, situation.chosen
    if chosen.verb != "spray" and not situation.weapon.blast:
        raise Refusal(f"The {chosen.name} hits one target. Name just one.")
    if twice := next((target for target in targets if ids.count(target.id) > 1), None):
        raise Refusal(f"{twice.name} is named twice. Name each target once.", "syntax")


def _check_range(situation: Situation, targets: list[Fighter], most: int) -> None:
    attack, name = situation.attack, situation.chosen.name
    if situation.yards is None or situation.yards <= most:
        return
    if attack.range is None and not attack.at:
        for target in targets:
            require_within(situation.state, situation.attacker, target, most, f"the {name}")
    refusal = Refusal if attack.range is not None else OutOfReach
    raise refusal(f"The {name} reaches {most} yards at most. Get closer.")


def _check_hand_to_hand(situation: Situation, name: str, target: Fighter) -> None:
    attack, attacker, weapon = situation.attack, situation.attacker, situation.weapon
    if attack.range is not None or attack.fire or attack.moving or attack.ammo is not None:
        raise Refusal("Range, burst, auto, moving and ammo are for guns. Leave them out.")
    if weapon.needs == "claws" and not attacker.has_claws:
        raise Refusal(
            f"{attacker.name} has no claws. With Protean, grow them first.", to_type=": claws."
        )
    holding = attacker.scene.holding == target.id
    needs_hold = weapon.needs == "hold" and situation.state.rules.settings.bite_needs_hold
    if needs_hold and not (holding or target.helpless or "has fangs" in attacker.changes.flags):
        raise Refusal(
            f"To {name}, {attacker.name} must be holding {target.name}.", to_type=": grapple first."
        )
    if weapon.effect == "hold" and holding:
        raise Refusal(f"{attacker.name} is holding {target.name} already. Pass to keep the hold.")
    # That a hidden fighter is unarmed is learnt by trying.
    if weapon.effect == "disarm" and not target.weapons and not target.hidden:
        raise Refusal(f"{target.name} has no weapon to lose.")
    if attacker.scene.at and not approach(situation.state, attacker, target):
        require_reach(situation.state, attacker, target, f"the {name}")


def _check_gun(situation: Situation, name: str) -> None:
    attack, gun, numbers = situation.attack, situation.weapon, situation.numbers
    if attack.position:
        raise Refusal(f"Only hand-to-hand attacks gain from the {attack.position}. Leave it out.")
    if (attack.fire or attack.verb == "spray") and not gun.automatic:
        raise Refusal(
            f"The {name} is not automatic, so it fires single shots.", to_type=": shoot TARGET."
        )
    if attack.verb == "spray" and attack.fire == "burst":
        raise Refusal("A spray empties the gun, so it cannot be a burst. Leave out burst.")
    if attack.part and empties_gun(situation):
        raise Refusal(f"Full auto cannot be targeted. Leave out at {attack.part}, or use burst.")
    if numbers.spray_most_yards and (attack.yards or 1) > numbers.spray_most_yards:
        raise Refusal(f"A spray covers at most {numbers.spray_most_yards} yards.")
    left, needed = situation.attacker.ammo[name], _rounds_needed(situation)
    if not left:
        raise Refusal(f"The {name} is empty.", to_type=": reload.")
    if left < needed:
        raise Refusal(
            f"That takes {needed} rounds, and the {name} has {left}.", to_type=": reload."
        )
    if situation.attacker.turn.shots.count(name) >= gun.rate:
        times = "once" if gun.rate == 1 else f"{gun.rate} times"
        raise Refusal(f"The {name} fires {times} a turn at most. Do something else, or pass.")


def empties_gun(situation: Situation) -> bool:
    return situation.attack.fire == "auto" or situation.attack.verb == "spray"


def _rounds_needed(situation: Situation) -> int:
    if empties_gun(situation):
        return -(-situation.weapon.clip * situation.numbers.auto_clip_percent // 100)
    return situation.numbers.burst_rounds if situation.attack.fire == "burst" else 1


def rounds_fired(situation: Situation, name: str) -> int:
    if not situation.weapon.is_gun:
        return 0
    return situation.attacker.ammo[name] if empties_gun(situation) else _rounds_needed(situation)
