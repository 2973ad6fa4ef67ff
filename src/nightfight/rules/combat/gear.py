"""Weapons in hand: choosing one, loading it, aiming it, and passing it on."""

from dataclasses import replace
from typing import Literal, NamedTuple

from nightfight.rules.combat.holds import require_unentangled
from nightfight.rules.combat.reach import require_reach
from nightfight.rules.dice.context import Context
from nightfight.rules.effects.limits import require_seen
from nightfight.rules.model import events
from nightfight.rules.model.commands import DefineWeapon, OtherMove, Use
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.names import hint, listed
from nightfight.rules.model.refusal import MAX_LIST, Refusal
from nightfight.rules.model.ruleset import Ruleset, Weapon, find
from nightfight.rules.model.state import State
from nightfight.rules.moves.registry import move_rule
from nightfight.rules.turns.actions import require_present, require_whole_action, use_action

GUN_VERBS = ("shoot", "spray")
WEAPON_VERBS = ("attack", *GUN_VERBS)


class ChosenWeapon(NamedTuple):
    """What an attack is made with, and the verb that truly goes with it."""

    verb: str
    name: str
    weapon: Weapon
    way: Literal["close", "shooting", "throwing"] = "close"
    # Whether it is a thing in the hand, rather than a maneuver or a power.
    held: bool = False


def carried(state: State, fighter: Fighter) -> dict[str, Weapon]:
    """The fighter's weapons, without any that the rules in force do not know."""
    known = state.weapons
    return {name: known[name] for name in fighter.weapons if name in known}


def fitting(state: State, fighter: Fighter, verb: str) -> dict[str, Weapon]:
    return {
        name: weapon for name, weapon in carried(state, fighter).items() if _suits(weapon, verb)
    }


def _suits(weapon: Weapon, verb: str) -> bool:
    if verb in GUN_VERBS:
        return weapon.is_gun and (weapon.automatic or verb != "spray")
    return not weapon.is_gun and (verb == "throw" or not weapon.thrown)


def _in_hand(rules: Ruleset, verb: str, name: str, weapon: Weapon) -> ChosenWeapon:
    if weapon.is_gun:
        return ChosenWeapon("shoot" if verb == "attack" else verb, name, weapon, "shooting", True)
    if verb == "throw" or weapon.thrown:
        flying = replace(
            weapon, pool=("dexterity", "athletics"), difficulty=rules.numbers.throw_difficulty
        )
        return ChosenWeapon("throw", name, flying, "throwing", True)
    return ChosenWeapon(verb, name, weapon, "close", True)


def power_weapon(rules: Ruleset, use: Use) -> ChosenWeapon:
    """A power that is an attack, or else the touch that lands one."""
    power = rules.powers[use.power]
    if not power.is_attack:
        return ChosenWeapon(
            "touch", "touch", Weapon(("dexterity", "brawl"), rules.numbers.touch_difficulty)
        )
    dice = power.damage * ((use.blood or power.blood) if power.more_blood else 1)
    weapon = Weapon(
        power.roll, power.difficulty, damage=dice, strength=power.strength, type=power.type
    )
    return ChosenWeapon("use", use.power, weapon, "close" if power.reach == "close" else "throwing")


def weapons_for(state: State, fighter: Fighter, verb: str, name: str | None) -> list[ChosenWeapon]:
    """Everything that this verb could mean for this fighter; at least one."""
    rules = state.rules
    # A table's own maneuver called throw is older than the verb.
    if verb not in WEAPON_VERBS and (verb != "throw" or find(rules.maneuvers, verb)):
        if not (key := find(rules.maneuvers, verb)):
            raise Refusal(f"These rules have no {verb}. Use {listed(rules.maneuvers, 'or')}.")
        if name:
            raise Refusal(
                f"To {verb} takes no weapon.", to_type=f"For that: attack TARGET with {name}."
            )
        return [ChosenWeapon(key, key, rules.maneuvers[key])]
    if name:
        weapon = _held(state, fighter, name)
        if verb in GUN_VERBS and not weapon.is_gun:
            raise Refusal(f"The {name} is not a gun.", to_type=f": attack TARGET with {name}.")
        if verb == "throw" and weapon.is_gun:
            raise Refusal(f"The {name} is a gun.", to_type=f": shoot TARGET with {name}.")
        return [_in_hand(rules, verb, name, weapon)]
    if fits := fitting(state, fighter, verb):
        return [_in_hand(rules, verb, key, weapon) for key, weapon in fits.items()]
    wanted = {"attack": "melee weapon", "spray": "automatic gun", "throw": "weapon to throw"}.get(
        verb, "gun"
    )
    other = "shoot" if verb != "shoot" and fitting(state, fighter, "shoot") else "punch"
    raise Refusal(
        f"{fighter.name} has no {wanted}. Try {other}.",
        to_type=f", or: set {fighter.name} weapon NAME.",
    )


def choose_weapon(state: State, fighter: Fighter, verb: str, name: str | None) -> ChosenWeapon:
    arms = weapons_for(state, fighter, verb, name)
    if len(arms) > 1:
        choices = listed((f"with {arm.name}" for arm in arms), "or")
        raise Refusal(f"{fighter.name} has several weapons for that. Add {choices}.", "ambiguous")
    return arms[0]


def _held(state: State, fighter: Fighter, name: str) -> Weapon:
    _require_carried(fighter, name)
    if name not in state.weapons:
        raise Refusal(
            f"These rules have no {name}.", to_type=f"Storyteller: weapon {name} like WEAPON."
        )
    return state.weapons[name]


def _require_carried(fighter: Fighter, name: str) -> None:
    if name not in fighter.weapons:
        has = f"only {listed(fighter.weapons)}" if fighter.weapons else "nor any other weapon"
        raise Refusal(f"{fighter.name} has no {name}, {has}.")


def arm(state: State, fighter: Fighter, name: str) -> None:
    """Give a fighter a weapon, fully loaded."""
    known = state.weapons
    if not (key := find(known, name)):
        advice = hint(name, [each for each in known if each not in state.secret_weapons])
        raise Refusal(f'There is no weapon "{name}". {advice}', "syntax")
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


def define_weapon(ctx: Context, command: DefineWeapon) -> None:
    state, weapon = ctx.state, command.weapon
    if weapon.is_gun != (weapon.clip > 0):
        raise Refusal("A gun needs both a range and a clip.", to_type=", as in: range 20, clip 6.")
    name = find(state.weapons, command.name) or command.name
    if name not in state.own_weapons and len(state.own_weapons) >= MAX_LIST:
        raise Refusal(f"A table can have at most {MAX_LIST} weapons of its own.", "limit")
    if weapon.is_gun and (weapon.thrown or weapon.blast):
        raise Refusal("A gun is not thrown, and has no blast. Leave out one or the other.")
    state.own_weapons[name] = weapon
    state.secret_weapons = tuple(each for each in state.secret_weapons if each != name)
    for fighter in state.fighters.values():
        refit(state, fighter)
    ctx.tell(events.WeaponDefined(type="weapon", name=name, summary=weapon.summary))


def check_hand_over(state: State, move: OtherMove) -> None:
    fighter = state.fighters[move.who]
    _require_carried(fighter, move.item or "")
    if move.target is None:
        return
    taker = state.fighters[move.target]
    require_reach(state, fighter, taker, "an arm")
    if taker is fighter or (move.item in taker.weapons and not taker.hidden):
        raise Refusal(f"{taker.name} has a {move.item} already.")


@move_rule("drop give", "any", check_hand_over, takes="more")
def hand_over(ctx: Context, move: OtherMove) -> None:
    """Drop a weapon or, with a target, give it."""
    fighter, name = ctx.state.fighters[move.who], move.item or ""
    rounds = disarm(fighter, name)
    if move.target is None:
        ctx.note(fighter, "drops", item=name)
        return
    taker = ctx.state.fighters[move.target]
    if name not in taker.weapons:
        taker.weapons += (name,)
    if rounds is not None:
        taker.ammo[name] = max(rounds, taker.ammo.get(name, 0))
    ctx.note(fighter, "gives", taker, name)


def check_reload(state: State, move: OtherMove) -> ChosenWeapon:
    fighter = state.fighters[move.who]
    require_unentangled(state, fighter)
    require_whole_action(fighter, "reload")
    guns = weapons_for(state, fighter, "shoot", move.item)
    spent = [gun for gun in guns if fighter.ammo[gun.name] < gun.weapon.capacity]
    if not spent:
        raise Refusal(f"{fighter.name} has nothing to reload: {listed(g.name for g in guns)} full.")
    if len(spent) > 1:
        choices = listed((f"reload {gun.name}" for gun in spent), "or")
        raise Refusal("Say which gun.", "ambiguous", to_type=f": {choices}.")
    return spent[0]


@move_rule("reload", "go or peace", check_reload, takes="gun")
def reload(ctx: Context, move: OtherMove) -> None:
    state = ctx.state
    fighter, (_, name, gun, *_) = state.fighters[move.who], check_reload(state, move)
    use_action(state, fighter)
    fighter.reloading += (name,)
    if state.fighting and (left := gun.reload - fighter.reloading.count(name)) > 0:
        ctx.note(fighter, "reloading", item=name, amount=left)
        return
    _abandon_reload(fighter, name)
    fighter.ammo[name] = gun.clip + (gun.chambered and fighter.ammo[name] > 0)
    ctx.note(fighter, "reloads", item=name, amount=fighter.ammo[name])


def check_aim(state: State, move: OtherMove) -> None:
    fighter, target = state.fighters[move.who], state.fighters[move.target or move.who]
    require_unentangled(state, fighter)
    weapons_for(state, fighter, "shoot", None)
    if target is fighter:
        raise Refusal(f"{fighter.name} must aim at someone else.")
    require_seen(fighter, target)
    require_present(target)
    if fighter.turn.aimed:
        raise Refusal(f"{fighter.name} has aimed this turn already. Shoot, or pass to hold it.")
    require_whole_action(fighter, "aim")


@move_rule("aim", "go", check_aim, takes="target")
def aim(ctx: Context, move: OtherMove) -> None:
    state = ctx.state
    fighter, target = state.fighters[move.who], state.fighters[move.target or move.who]
    use_action(state, fighter, aim=fighter.scene.aim_at == target.id)
    fighter.turn.aimed = True
    fighter.scene.aim_at = target.id
    fighter.scene.aims += 1
    ctx.note(fighter, "aims", target, amount=aim_dice(state, fighter))


def aim_dice(state: State, fighter: Fighter) -> int:
    return min(fighter.scene.aims * state.rules.numbers.aim_dice, fighter.dots("perception"))
