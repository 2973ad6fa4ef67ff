"""What blood buys for the body: healing, speed, strength and claws."""

from functools import lru_cache

from nightfight.rules.combat.health import mend
from nightfight.rules.combat.holds import require_unentangled
from nightfight.rules.dice.context import Context
from nightfight.rules.effects.giving import defined, give, keep, no_room, require_room
from nightfight.rules.model.changes import Change
from nightfight.rules.model.commands import OtherMove
from nightfight.rules.model.effects import MOST_EFFECTS, Effect
from nightfight.rules.model.fighter import EXTRA, Fighter
from nightfight.rules.model.limits import max_trait
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.state import State
from nightfight.rules.model.traits import PHYSICAL
from nightfight.rules.moves.registry import move_rule
from nightfight.rules.turns.actions import (
    require_able,
    require_whole_action,
    require_whole_turn,
    use_action,
    use_turn,
)
from nightfight.rules.turns.costs import check_blood, spend
from nightfight.rules.turns.split import outgrows_pools


def heals_unbidden(fighter: Fighter) -> bool:
    """An incapacitated Kindred has no go, and so may heal at any moment."""
    return fighter.body.kind.vampire and fighter.condition == "incapacitated"


def check_heal(state: State, move: OtherMove) -> None:
    fighter, levels = state.fighters[move.who], move.amount or 1
    if not heals_unbidden(fighter):
        require_able(fighter)
        require_unentangled(state, fighter)
        require_whole_turn(fighter, "heal")
    if levels > (healable := fighter.bashing + fighter.lethal):
        rest = " Aggravated wounds heal between fights." if fighter.aggravated else ""
        count = f"only {healable}" if healable else "no"
        raise Refusal(
            f"{fighter.name} has {count} bashing or lethal to heal.{rest}",
            to_type=": rest." if rest else "",
        )
    if state.fighting:
        if fighter.turn.healed:
            raise Refusal(f"{fighter.name} has healed this turn already. Wait for the next.")
        if levels > 1 and state.rules.settings.heal == "one":
            raise Refusal("In a fight, blood heals one level a turn.", to_type=": heal.")
    check_blood(state, fighter, levels * state.rules.numbers.heal_blood)


@move_rule("heal", "go or peace", check_heal, tags="body")
def heal(ctx: Context, move: OtherMove) -> None:
    state = ctx.state
    fighter, levels = state.fighters[move.who], move.amount or 1
    if fighter.able:
        use_turn(state, fighter)
    fighter.turn.healed = state.fighting
    spend(ctx, fighter, levels * state.rules.numbers.heal_blood, "healing")
    mend(ctx, fighter, levels)


def check_rest(state: State, move: OtherMove) -> None:
    fighter = state.fighters[move.who]
    if state.fighting:
        raise Refusal("Nobody rests during a fight.", to_type="Storyteller: end fight.")
    if not heals_unbidden(fighter):
        require_able(fighter)
    if not fighter.aggravated:
        raise Refusal(f"{fighter.name} has no aggravated wounds.", to_type="For the others: heal.")
    check_blood(state, fighter, state.rules.numbers.rest_blood)


@move_rule("rest", "any", check_rest, tags="body")
def rest(ctx: Context, move: OtherMove) -> None:
    fighter = ctx.state.fighters[move.who]
    spend(ctx, fighter, ctx.state.rules.numbers.rest_blood, "a day's rest")
    mend(ctx, fighter, 0, aggravated=1)


def check_celerity(state: State, move: OtherMove) -> int:
    """The number of extra actions asked for."""
    fighter = state.fighters[move.who]
    dots, turn = fighter.dots("celerity"), fighter.turn
    if not dots:
        raise Refusal(f"{fighter.name} has no Celerity.")
    if turn.acted or not (turn.actions or turn.set_aside):
        raise Refusal(f"Celerity comes before {fighter.name}'s first action. Use it next turn.")
    cost = state.rules.numbers.celerity_blood
    if state.rules.settings.celerity == "per-action":
        actions = move.amount or 1
        if actions > (left := dots - turn.celerity):
            raise Refusal(f"{fighter.name} has Celerity for {left} more this turn, not {actions}.")
        check_blood(state, fighter, cost * actions, rated=False)
        if turn.split:
            traded = fighter.copy()
            traded.turn.celerity += actions
            if outgrows_pools(state, traded):
                raise Refusal(
                    f"{fighter.name} has shared out Celerity's dice already. Next turn, buy"
                    " actions before splitting."
                )
        return actions
    if move.amount is not None:
        raise Refusal(
            "Under these rules Celerity buys all its actions at once.", to_type=": celerity."
        )
    if turn.celerity:
        raise Refusal(f"{fighter.name} has paid for Celerity this turn already.")
    check_blood(state, fighter, cost)
    return dots


@move_rule("celerity", "due", check_celerity, tags="body")
def celerity(ctx: Context, move: OtherMove) -> None:
    fighter, rules = ctx.state.fighters[move.who], ctx.state.rules
    actions, cost = check_celerity(ctx.state, move), rules.numbers.celerity_blood
    each = rules.settings.celerity == "per-action"
    spend(ctx, fighter, cost * actions if each else cost, "Celerity", rated=not each)
    fighter.turn.celerity += actions
    if rules.settings.celerity == "next-turn":
        fighter.scene.celerity_owed = actions
        ctx.note(fighter, "celerity-next", amount=actions)
    else:
        fighter.turn.actions += (EXTRA,) * actions
        ctx.note(fighter, "celerity", amount=actions)


def check_potence(state: State, move: OtherMove) -> None:
    fighter = state.fighters[move.who]
    if state.rules.settings.potence != "dice":
        raise Refusal("Under these rules Potence is always on, and costs no blood.")
    if not fighter.dots("potence"):
        raise Refusal(f"{fighter.name} has no Potence.")
    if fighter.turn.potence:
        raise Refusal(f"{fighter.name} has paid for Potence this turn already.")
    check_blood(state, fighter, state.rules.numbers.potence_blood)


@move_rule("potence", "due", check_potence, tags="body")
def potence(ctx: Context, move: OtherMove) -> None:
    fighter = ctx.state.fighters[move.who]
    spend(ctx, fighter, ctx.state.rules.numbers.potence_blood, "Potence")
    fighter.turn.potence = True


def check_boost(state: State, move: OtherMove) -> None:
    fighter, dots, numbers = state.fighters[move.who], move.amount or 1, state.rules.numbers
    if move.item is None or move.item not in PHYSICAL:
        raise Refusal("Blood raises only Strength, Dexterity or Stamina.", to_type=": boost str.")
    if fighter.dots(move.item) + dots > numbers.most_boost:
        raise Refusal(f"Blood cannot raise a trait above {numbers.most_boost}.")
    check_blood(state, fighter, dots * numbers.boost_blood)
    if len(fighter.effects) + 2 > MOST_EFFECTS:
        raise no_room(fighter)


@move_rule("boost", "due", check_boost, takes="trait", tags="body")
def boost(ctx: Context, move: OtherMove) -> None:
    state, numbers = ctx.state, ctx.state.rules.numbers
    fighter, dots, trait = state.fighters[move.who], move.amount or 1, move.item or ""
    spend(ctx, fighter, dots * numbers.boost_blood, trait.title())
    lasting = max_trait(state.rules, fighter) + numbers.boost_margin
    for _ in range(dots):
        until = None if fighter.dots(trait) < lasting else state.fight.turn + numbers.boost_turns
        add_boost(fighter, trait, until)
    if ctx.watched:
        ctx.note(fighter, "boosted", item=trait.title(), amount=fighter.dots(trait))


def add_boost(fighter: Fighter, trait: str, until: int | None) -> None:
    """One more dot. Those of a trait that end together are one effect."""
    name = f"boosted {trait}" if until is None else f"boosted {trait} to turn {until}"
    earlier = fighter.effect(name)
    dots = sum(change.amount for change in earlier.changes) if earlier else 0
    keep(fighter, _boost(name, trait, dots + 1, until))


def is_boost(effect: Effect) -> bool:
    return not effect.announced and effect.name.startswith("boosted ")


@lru_cache(maxsize=256)
def _boost(name: str, trait: str, dots: int, until: int | None) -> Effect:
    return Effect(name, (Change("shift", (trait,), dots),), until, announced=False)


def check_claws(state: State, move: OtherMove) -> None:
    fighter, numbers = state.fighters[move.who], state.rules.numbers
    if fighter.has_claws:
        raise Refusal(f"{fighter.name} has claws already.", to_type=": claw TARGET.")
    if fighter.dots("protean") < numbers.claws_protean:
        raise Refusal(f"Growing claws takes Protean {numbers.claws_protean}.")
    require_unentangled(state, fighter)
    require_whole_action(fighter, "grow claws")
    require_room(fighter, "claws")
    check_blood(state, fighter, numbers.claws_blood)


@move_rule("claws", "go", check_claws, tags="body")
def grow_claws(ctx: Context, move: OtherMove) -> None:
    fighter = ctx.state.fighters[move.who]
    use_action(ctx.state, fighter)
    spend(ctx, fighter, ctx.state.rules.numbers.claws_blood, "Protean")
    give(ctx, fighter, defined(ctx.state.rules, "claws")._replace(source=fighter.id))
    ctx.note(fighter, "claws")
