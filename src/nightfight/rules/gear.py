"""Weapons in hand: choosing one, loading it, aiming it, and passing it on."""

from typing import NamedTuple

from nightfight.rules.actions import require_present, require_whole_action, use_action
from nightfight.rules.commands import Deed, DefineWeapon
from nightfight.rules.fighter import Fighter
from nightfight.rules.holds import require_unentangled
from nightfight.rules.names import hint, listed
from nightfight.rules.refusal import MAX_LIST, Refusal
from nightfight.rules.ruleset import Weapon, find
from nightfight.rules.scene import Scene
from nightfight.rules.state import State

GUN_VERBS = ("shoot", "spray")
WEAPON_VERBS = ("attack", *GUN_VERBS)


class Arm(NamedTuple):
    """What an attack is made with, and the verb that truly goes with it."""

    verb: str
    name: str
    weapon: Weapon


def carried(state: State, fighter: Fighter) -> dict[str, Weapon]:
    """The fighter's weapons, without any that the rules in force do not know."""
    known = state.weapons
    return {name: known[name] for name in fighter.weapons if name in known}


def fitting(state: State, fighter: Fighter, verb: str) -> dict[str, Weapon]:
    return {
        name: weapon
        for name, weapon in carried(state, fighter).items()
        if weapon.is_gun == (verb != "attack") and (weapon.automatic or verb != "spray")
    }


def arms_for(state: State, fighter: Fighter, verb: str, name: str | None) -> list[Arm]:
    """Everything that this verb could mean for this fighter; at least one."""
    if verb not in WEAPON_VERBS:
        maneuvers = state.rules.maneuvers
        if not (key := find(maneuvers, verb)):
            raise Refusal(f"These rules have no {verb}. Use {listed(maneuvers, 'or')}.")
        if name:
            raise Refusal(f"To {verb} takes no weapon. For that: attack TARGET with {name}.")
        return [Arm(key, key, maneuvers[key])]
    if name:
        weapon = _held(state, fighter, name)
        if verb != "attack" and not weapon.is_gun:
            raise Refusal(f"The {name} is not a gun: attack TARGET with {name}.")
        return [Arm("shoot" if weapon.is_gun and verb == "attack" else verb, name, weapon)]
    if fits := fitting(state, fighter, verb):
        return [Arm(verb, key, weapon) for key, weapon in fits.items()]
    wanted = {"attack": "melee weapon", "spray": "automatic gun"}.get(verb, "gun")
    other = "shoot" if verb != "shoot" and fitting(state, fighter, "shoot") else "punch"
    raise Refusal(
        f"{fighter.name} has no {wanted}. Try {other}, or: set {fighter.name} weapon NAME."
    )


def choose_arm(state: State, fighter: Fighter, verb: str, name: str | None) -> Arm:
    arms = arms_for(state, fighter, verb, name)
    if len(arms) > 1:
        choices = listed((f"with {arm.name}" for arm in arms), "or")
        raise Refusal(f"{fighter.name} has several weapons for that. Add {choices}.", "ambiguous")
    return arms[0]


def _held(state: State, fighter: Fighter, name: str) -> Weapon:
    _require_carried(fighter, name)
    if name not in state.weapons:
        raise Refusal(f"These rules have no {name}. Storyteller: weapon {name} like WEAPON.")
    return state.weapons[name]


def _require_carried(fighter: Fighter, name: str) -> None:
    if name not in fighter.weapons:
        has = f"only {listed(fighter.weapons)}" if fighter.weapons else "nor any other weapon"
        raise Refusal(f"{fighter.name} has no {name}, {has}.")


def arm(state: State, fighter: Fighter, name: str) -> None:
    """Give a fighter a weapon, fully loaded."""
    known = state.weapons
    if not (key := find(known, name)):
        raise Refusal(f'There is no weapon "{name}". {hint(name, known)}', "syntax")
    if key not in fighter.weapons:
        fighter.weapons += (key,)
    if known[key].is_gun:
        fighter.ammo[key] = known[key].capacity


def disarm(fighter: Fighter, name: str) -> int | None:
    """Take a weapon away. Returns the rounds in it."""
    fighter.weapons = tuple(weapon for weapon in fighter.weapons if weapon != name)
    _abandon_reload(fighter, name)
    return fighter.ammo.pop(name, None)


def _abandon_reload(fighter: Fighter, name: str) -> None:
    fighter.reloading = tuple(gun for gun in fighter.reloading if gun != name)


def refit(state: State, fighter: Fighter) -> None:
    """Bring a fighter's rounds into line with weapons whose figures have changed."""
    for name, weapon in carried(state, fighter).items():
        if weapon.is_gun:
            fighter.ammo[name] = min(fighter.ammo.get(name, weapon.capacity), weapon.capacity)
        else:
            fighter.ammo.pop(name, None)


def define_weapon(scene: Scene, command: DefineWeapon) -> None:
    state, weapon = scene.state, command.weapon
    if weapon.is_gun != (weapon.clip > 0):
        raise Refusal("A gun needs both a range and a clip, as in: range 20, clip 6.")
    name = find(state.weapons, command.name) or command.name
    if name not in state.own_weapons and len(state.own_weapons) >= MAX_LIST:
        raise Refusal(f"A table can have at most {MAX_LIST} weapons of its own.", "limit")
    state.own_weapons[name] = weapon
    for fighter in state.fighters.values():
        refit(state, fighter)
    scene.tell("weapon", name=name, summary=weapon.summary)


def check_hand_over(state: State, deed: Deed) -> None:
    fighter = state.fighters[deed.who]
    _require_carried(fighter, deed.item or "")
    if deed.target is None:
        return
    taker = state.fighters[deed.target]
    if taker is fighter or (deed.item in taker.weapons and not taker.hidden):
        raise Refusal(f"{taker.name} has a {deed.item} already.")


def hand_over(scene: Scene, deed: Deed) -> None:
    """Drop a weapon or, with a target, give it."""
    fighter, name = scene.state.fighters[deed.who], deed.item or ""
    rounds = disarm(fighter, name)
    if deed.target is None:
        scene.note(fighter, "drops", item=name)
        return
    taker = scene.state.fighters[deed.target]
    if name not in taker.weapons:
        taker.weapons += (name,)
    if rounds is not None:
        taker.ammo[name] = max(rounds, taker.ammo.get(name, 0))
    scene.note(fighter, "gives", taker, name)


def check_reload(state: State, deed: Deed) -> Arm:
    fighter = state.fighters[deed.who]
    require_unentangled(state, fighter)
    require_whole_action(fighter, "reload")
    guns = arms_for(state, fighter, "shoot", deed.item)
    spent = [gun for gun in guns if fighter.ammo[gun.name] < gun.weapon.capacity]
    if not spent:
        raise Refusal(f"{fighter.name} has nothing to reload: {listed(g.name for g in guns)} full.")
    if len(spent) > 1:
        choices = listed((f"reload {gun.name}" for gun in spent), "or")
        raise Refusal(f"Say which gun: {choices}.", "ambiguous")
    return spent[0]


def reload(scene: Scene, deed: Deed) -> None:
    state = scene.state
    fighter, (_, name, gun) = state.fighters[deed.who], check_reload(state, deed)
    use_action(state, fighter)
    fighter.reloading += (name,)
    if state.fighting and (left := gun.reload - fighter.reloading.count(name)) > 0:
        scene.note(fighter, "reloading", item=name, amount=left)
        return
    _abandon_reload(fighter, name)
    fighter.ammo[name] = gun.clip + (gun.chambered and fighter.ammo[name] > 0)
    scene.note(fighter, "reloads", item=name, amount=fighter.ammo[name])


def check_aim(state: State, deed: Deed) -> None:
    fighter, target = state.fighters[deed.who], state.fighters[deed.target or deed.who]
    require_unentangled(state, fighter)
    arms_for(state, fighter, "shoot", None)
    if target is fighter:
        raise Refusal(f"{fighter.name} must aim at someone else.")
    require_present(target)
    if fighter.turn.aimed:
        raise Refusal(f"{fighter.name} has aimed this turn already. Shoot, or pass to hold it.")
    require_whole_action(fighter, "aim")


def aim(scene: Scene, deed: Deed) -> None:
    state = scene.state
    fighter, target = state.fighters[deed.who], state.fighters[deed.target or deed.who]
    use_action(state, fighter, aim=fighter.bout.aim_at == target.id)
    fighter.turn.aimed = True
    fighter.bout.aim_at = target.id
    fighter.bout.aims += 1
    scene.note(fighter, "aims", target, amount=aim_dice(state, fighter))


def aim_dice(state: State, fighter: Fighter) -> int:
    return min(fighter.bout.aims * state.rules.numbers.aim_dice, fighter.dots("perception"))
