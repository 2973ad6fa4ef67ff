"""A fighter's attacks on the chosen target or point, as buttons."""

from contextlib import suppress
from dataclasses import replace

from nightfight.rules import (
    Attack,
    Fighter,
    Refusal,
    carried,
    check_open,
    check_possible,
    closing_move,
    fitting,
    is_open,
    moves_on,
    plan_attack,
    usual_verb,
)
from nightfight.web.menu import Menu
from nightfight.web.options import of_attacks


def offer_attacks(menu: Menu, target: Fighter | None) -> None:
    state, offer = menu.state, menu.offer
    attacks = [*_at_the_point(menu), *(_open_on(menu, target) if target else ())]
    offer.options = of_attacks(state, attacks, menu.permissions.viewer.storyteller)
    refused = {attack: refusal for attack in attacks if (refusal := _offer(menu, attack))}
    if not target:
        offer.obstacle = "Choose a target." if offer.targets else None
        return
    reasons = _why_not(menu, target, refused, any_left=len(refused) < len(attacks))
    offer.obstacle = " ".join(dict.fromkeys(map(menu.reason, reasons))) or None
    if offer.yards.get(target.name, 0) > state.rules.numbers.reach_yards:
        _charge(menu, target)


def _why_not(
    menu: Menu, target: Fighter, refused: dict[Attack, Refusal], *, any_left: bool
) -> list[Refusal]:
    """Why each ranged weapon is of no use. With no such weapon, why there is no attack at all."""
    state, who = menu.state, menu.fighter.id
    arms = carried(state, menu.fighter).items()
    usual = [Attack(who, usual_verb(weapon), (target.id,), name) for name, weapon in arms]
    ranged = [attack for attack in usual if attack.verb != "attack"]
    bare = [Attack(who, verb, (target.id,)) for verb in state.rules.maneuvers]
    reasons = []
    for attack in ranged or ([] if any_left else [*usual, *bare][:1]):
        try:
            check_open(state, attack)
        except Refusal as refusal:
            reasons.append(refusal)
        if attack in refused:
            reasons.append(refused[attack])
    return reasons


def _open_on(menu: Menu, target: Fighter) -> list[Attack]:
    state, fighter = menu.state, menu.fighter
    usual = [move for move in moves_on(state, fighter, target) if isinstance(move, Attack)]
    throws = [
        Attack(fighter.id, "throw", (target.id,), name)
        for name, weapon in carried(state, fighter).items()
        if not (weapon.is_gun or weapon.thrown)
    ]
    return [*_at_the_heart(menu, usual), *usual, *(t for t in throws if is_open(state, t))]


def _at_the_heart(menu: Menu, usual: list[Attack]) -> list[Attack]:
    """A stake's own purpose has a button, unless the options already aim somewhere."""
    if "at" in menu.choice.options.split():
        return []
    arms = carried(menu.state, menu.fighter)
    stakes = [a for a in usual if a.weapon and arms[a.weapon].effect == "stake"]
    aimed = [replace(attack, part="heart") for attack in stakes]
    return [attack for attack in aimed if is_open(menu.state, attack)]


def _at_the_point(menu: Menu) -> list[Attack]:
    fighter, point = menu.fighter, menu.choice.point
    blasts = [name for name, weapon in carried(menu.state, fighter).items() if weapon.blast]
    throws = [Attack(fighter.id, "throw", (), name, at=point) for name in blasts if point]
    return [throw for throw in throws if is_open(menu.state, throw)]


def _offer(menu: Menu, plain: Attack) -> Refusal | None:
    """Offer an attack with the chosen options, or say why it cannot have them."""
    state, fighter = menu.state, menu.fighter
    weapon = carried(state, fighter).get(plain.weapon or "")
    blast, targets = weapon.blast if weapon else 0, [state.fighters[i] for i in plain.targets]
    # On the map, a blast covers whoever is near.
    if plain.verb == "spray" or (blast and targets and not targets[0].scene.at):
        menu.offer.several = True
        others = [name for name in menu.choice.others if name in menu.offer.targets]
        targets = menu.named([targets[0].name, *others])
    whom = "{} {}".format(*plain.at) if plain.at else menu.spell(*targets)
    words = f"{plain.verb} {whom}"
    if plain.verb == "throw" and plain.weapon:
        words = f"throw {plain.weapon} at {whom}"
    elif plain.weapon and len(fitting(state, fighter, plain.verb)) > 1:
        words += f" with {plain.weapon}"
    if plain.part:
        words += f" at {plain.part}"
    words += f" {menu.choice.options}"
    try:
        attack = menu.read(words)
        assert isinstance(attack, Attack)
        check_possible(state, attack)
    except Refusal as refusal:
        return refusal
    armed = replace(attack, weapon=plain.weapon)
    group, title = ("travel", "Throw there") if plain.at else ("attack", plain.verb.capitalize())
    button = menu.add(group, f"At the {plain.part}" if plain.part else title, words, armed)
    button.weapon = plain.weapon or ""
    if blast:
        button.at, button.radius = plan_attack(state, armed).attack.at, blast
    if targets and menu.in_sight(*targets):
        menu.weighable[button.line] = armed
    return None


def _charge(menu: Menu, target: Fighter) -> None:
    # One that is declared may yet end in a blow, if the target comes nearer.
    words = f"charge {menu.spell(target)} {menu.choice.effort}"
    with suppress(Refusal):
        charge = menu.read(words)
        assert isinstance(charge, Attack)
        # One that would end in a blow is among the attacks already.
        if is_open(menu.state, charge) and closing_move(menu.state, charge):
            menu.add("attack", "Charge", words, charge).note = "closes in, with no blow yet"
