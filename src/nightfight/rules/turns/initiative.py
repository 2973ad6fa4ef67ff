"""Rolling initiative, and ranking the results."""

from collections.abc import Callable, Iterable

from nightfight.rules.dice.context import Context
from nightfight.rules.dice.pools import (
    add_effects,
    add_trait,
    add_wounds,
    make_pool,
    trait_dice,
)
from nightfight.rules.dice.scoring import Parts, Pool, Score
from nightfight.rules.model import events
from nightfight.rules.model.commands import Inits
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ruleset
from nightfight.rules.model.state import Fight, State


def call(ctx: Context, command: Inits) -> None:
    state, fight = ctx.state, ctx.state.fight
    if fight.in_turn:
        raise Refusal(
            f"Turn {fight.turn} is still under way.", to_type="To cut it short: end turn."
        )
    if not any(fighter.able for fighter in state.fighters.values()):
        raise Refusal(
            "Nobody here can fight. Add a fighter first.", to_type=", as in: add Mara, brawl 2."
        )
    called = fight.phase == "rolling"
    if not called:
        open_initiative(fight)
        if command.rollers is not None:
            ctx.note(None, "initiative-called")
    for id_, result in command.given:
        fighter = state.fighters[id_]
        if not fighter.able:
            raise Refusal(f"{fighter.name} is {fighter.condition_in_words}, and has no initiative.")
        _record(ctx, fighter, result, given=True)
    rollers = [f for f in state.yet_to_roll if command.rollers is None or f.id in command.rollers]
    if called and not rollers and not command.given:
        raise Refusal("You have nobody left to roll for. The turn starts when all have rolled.")
    for fighter in rollers:
        roll(ctx, fighter)


def open_initiative(fight: Fight) -> None:
    fight.phase, fight.initiative, fight.botched, fight.order = "rolling", {}, (), []


def initiative_pool(rules: Ruleset, fighter: Fighter) -> Pool | None:
    """None where initiative is one die."""
    if rules.settings.initiative == "die":
        return None
    dice = trait_dice(rules, fighter, rules.settings.initiative_traits)
    if rules.settings.initiative_celerity and (dots := fighter.dots("celerity")):
        dice["Celerity"] = dots
    return make_pool(
        rules, fighter, "initiative", dice, {"base": rules.numbers.initiative_difficulty}
    )


def _added_to_die(rules: Ruleset, fighter: Fighter) -> Parts:
    plus: Parts = {}
    for trait in dict.fromkeys(rules.settings.initiative_traits):
        add_trait(plus, fighter, trait)
    if rules.settings.initiative_celerity and (dots := fighter.dots("celerity")):
        plus["Celerity"] = dots
    add_wounds(plus, fighter)
    if fighter.changes.rolls:
        add_effects(plus, {}, fighter, ("initiative",), ())
    return plus


def roll(ctx: Context, fighter: Fighter) -> None:
    take_initiative(ctx, fighter, throw_initiative(ctx, fighter))


def throw_initiative(ctx: Context, fighter: Fighter) -> Score:
    rules = ctx.state.rules
    if pool := initiative_pool(rules, fighter):
        return ctx.roll(fighter, pool)
    return Score(ctx.roll_die(fighter, "initiative", _added_to_die(rules, fighter)), False)


def take_initiative(ctx: Context, fighter: Fighter, thrown: Score) -> None:
    result, botch = thrown
    lost = min(ctx.state.rules.numbers.knockdown_initiative, result) if fighter.scene.shaken else 0
    _record(ctx, fighter, result - lost, botch=botch, lost=lost)


def _record(
    ctx: Context,
    fighter: Fighter,
    result: int,
    *,
    botch: bool = False,
    given: bool = False,
    lost: int = 0,
) -> None:
    fight = ctx.state.fight
    fighter.scene.shaken = False
    fight.initiative[fighter.id] = result
    if botch or fight.botched:
        others = tuple(id_ for id_ in fight.botched if id_ != fighter.id)
        fight.botched = (*others, fighter.id) if botch else others
    if not ctx.watched:
        return
    ctx.tell(
        events.Initiative(
            type="initiative", who=fighter.name, result=result, botch=botch, given=given, lost=lost
        )
    )


def _rank_key(state: State, fighter: Fighter) -> tuple[bool, bool, int, int]:
    traits = sum(map(fighter.dots, state.rules.settings.initiative_traits))
    in_time = "is last" not in fighter.changes.flags
    return (
        in_time,
        fighter.id not in state.fight.botched,
        state.fight.initiative[fighter.id],
        traits,
    )


def rank(ctx: Context, fighters: Iterable[Fighter]) -> list[Fighter]:
    """Fighters in the order of their initiative, with ties rolled off."""
    return _rank(ctx, fighters, lambda fighter: _rank_key(ctx.state, fighter))


def _rank(
    ctx: Context, fighters: Iterable[Fighter], measure: Callable[[Fighter], tuple[int, ...]]
) -> list[Fighter]:
    ties: dict[tuple[int, ...], list[Fighter]] = {}
    for fighter in fighters:
        ties.setdefault(measure(fighter), []).append(fighter)
    order: list[Fighter] = []
    for result in sorted(ties, reverse=True):
        tied = ties[result]
        order += tied if len(tied) == 1 else _roll_off(ctx, tied)
    return order


def _roll_off(ctx: Context, tied: list[Fighter]) -> list[Fighter]:
    return _rank(ctx, tied, lambda fighter: (ctx.roll_die(fighter, "tiebreak"),))


def place(ctx: Context, latecomer: Fighter) -> int:
    """Where a latecomer falls in an order that is otherwise settled."""
    state = ctx.state
    for index, id_ in enumerate(state.fight.order):
        if rank(ctx, (state.fighters[id_], latecomer))[0] is latecomer:
            return index
    return len(state.fight.order)
