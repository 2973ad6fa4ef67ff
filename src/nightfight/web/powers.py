"""A fighter's powers, as buttons. One that cannot be used says why."""

from typing import Any

from nightfight.rules import (
    Fighter,
    Power,
    Refusal,
    Ruleset,
    Use,
    check_open,
    is_described,
    powers_of,
)
from nightfight.rulesets.rows import cost_of, effect_of
from nightfight.web.menu import Menu
from nightfight.web.options import of_any_roll

_MOST_TARGETS = {"optional": "one", "some": "several", "any": "several", "allies": "several"}


def offer_powers(menu: Menu, target: Fighter | None, *, explain: bool) -> None:
    """Unless it is to `explain`, only those that can be used now."""
    state, offer = menu.state, menu.offer
    first = len(offer.buttons)
    for name, power in powers_of(state.rules, menu.fighter).items():
        # Another name for a move of the rules, which has its own button.
        if power.same_as:
            continue
        use, obstacle = _as_chosen(menu, name, power, target), None
        targets = [state.fighters[id_] for id_ in use.targets]
        words = _words(menu, use, targets)
        try:
            read = menu.read(words)
            assert isinstance(read, Use)
            check_open(state, use := read)
        except Refusal as refusal:
            if not explain:
                continue
            unaimed = power.targets in ("one", "some") and not (targets or use.at)
            obstacle = "Choose a target." if unaimed else menu.reason(refusal)
        button = menu.add("power", name.capitalize(), words, use)
        cost = cost_of(power) or "no cost"
        button.note = f"{power.discipline.capitalize()} {power.level} · {cost}"
        button.help, button.obstacle = f"{effect_of(power)}.", obstacle
        button.form = _form(state.rules, use, power, targets)
        if not obstacle and menu.in_sight(*_weighed_against(menu, power, targets)):
            menu.weighable[button.line] = use
        if explain and not offer.options:
            offer.options = of_any_roll(menu.permissions.viewer.storyteller)
    # In a frenzy, say, the same reason over and over would push the few open moves out of view.
    if menu.fighter.changes.of("only") and all(each.obstacle for each in offer.buttons[first:]):
        del offer.buttons[first:]


def _as_chosen(menu: Menu, name: str, power: Power, target: Fighter | None) -> Use:
    """With what its form says or, failing that, on the target if it needs one."""
    who, chosen = menu.fighter.id, menu.choice.power
    chosen = chosen if chosen and chosen.name == name else None
    blood = chosen.blood if chosen else None
    if power.radius and menu.choice.point:
        return Use(who, name, at=menu.choice.point, blood=blood)
    targets = [target] if target and power.targets in ("one", "some") else []
    if chosen and power.targets in _MOST_TARGETS:
        targets = menu.named(chosen.targets)
    return Use(who, name, tuple(each.id for each in targets), blood=blood)


def _words(menu: Menu, use: Use, targets: list[Fighter]) -> str:
    words = (
        f"use {use.power}",
        targets and f"on {menu.spell(*targets)}",
        use.at and "at {} {}".format(*use.at),
        use.blood and f"blood {use.blood}",
        menu.choice.effort,
    )
    return " ".join(word for word in words if isinstance(word, str) and word)


def _form(rules: Ruleset, use: Use, power: Power, targets: list[Fighter]) -> dict[str, Any] | None:
    """What a power can be told, if a press is not enough."""
    needs = {
        "takes": None if use.at else _MOST_TARGETS.get(power.targets),
        "least_blood": max(power.blood, 1) if power.more_blood or power.slow else None,
        "described": is_described(rules, use.power),
    }
    chosen = {"name": use.power, "targets": [each.name for each in targets]}
    return needs | chosen if any(needs.values()) else None


def _weighed_against(menu: Menu, power: Power, targets: list[Fighter]) -> list[Fighter]:
    """Those whose sheets its odds would tell of."""
    if power.difficulty_from and len(targets) != 1:
        fighters = menu.state.fighters.values()
        return [*targets, *(f for f in fighters if f.able and f.team != menu.fighter.team)]
    return targets
