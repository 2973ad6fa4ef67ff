"""The end of a fight or a scene, and the nights that follow."""

from nightfight.rules.combat.attack import withdraw
from nightfight.rules.combat.health import mark, mend, torpor_left
from nightfight.rules.dice.context import Context
from nightfight.rules.effects.giving import end
from nightfight.rules.model import events
from nightfight.rules.model.commands import Intervene
from nightfight.rules.model.fighter import Fighter, Scene, Turn
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ruleset
from nightfight.rules.model.state import Fight
from nightfight.rules.moves.registry import intervention
from nightfight.rules.powers.summons import dismiss
from nightfight.rules.turns.costs import spend


def end_fight(ctx: Context) -> None:
    state = ctx.state
    if not state.fighting and not any(map(_has_a_scene, state.fighters.values())):
        raise Refusal("There is no fight to end.", to_type="To start one: inits.")
    withdraw(ctx)
    ctx.tell(events.FightOver(type="fight-over", turns=state.fight.turn))
    _clear_scene(ctx)


def _has_a_scene(fighter: Fighter) -> bool:
    passing = any(not effect.lasting for effect in fighter.effects)
    return passing or fighter.scene != Scene() or fighter.summoner is not None


def end_scene(ctx: Context, nights: int) -> None:
    if ctx.state.fighting:
        end_fight(ctx)
    else:
        if not nights:
            ctx.note(None, "scene-over")
        _clear_scene(ctx)
    if nights:
        ctx.tell(events.NightsPass(type="night", nights=nights))
        for fighter in ctx.state.fighters.values():
            if fighter.vitality != "dead":
                _pass_nights(ctx, fighter, nights)


def _clear_scene(ctx: Context) -> None:
    state = ctx.state
    dismiss(ctx, everyone=True)
    state.fight = Fight()
    for fighter in state.fighters.values():
        for effect in fighter.effects:
            if not effect.lasting:
                # Someone whom the players never knew of is not announced on the way out.
                end(ctx, fighter, effect._replace(visible=effect.visible and not fighter.absent))
        fighter.scene, fighter.turn = Scene(), Turn()


def _pass_nights(ctx: Context, fighter: Fighter, nights: int) -> None:
    kind = fighter.body.kind
    if kind.vampire:
        _thirst(ctx, fighter, nights)
    if not fighter.wounds or fighter.vitality in ("torpor", "dead"):
        return
    if kind.recovers == "overnight":
        mend(ctx, fighter, fighter.wounds, aggravated=nights)
    elif kind.recovers == "slowly":
        levels = fighter.bashing + _lethal_healed(ctx.state.rules, fighter, nights)
        if levels:
            mend(ctx, fighter, levels)


def _thirst(ctx: Context, fighter: Fighter, nights: int) -> None:
    rules, cost = ctx.state.rules, ctx.state.rules.numbers.night_blood
    with ctx.concerning("event", fighter):
        if fighter.vitality != "torpor" and cost:
            fed = min(nights, fighter.blood // cost)
            starved = min(nights - fed, fighter.room + 1)
            if fed:
                spend(ctx, fighter, fed * cost, "waking")
            if starved:
                ctx.note(fighter, "starves")
                mark(ctx, fighter, starved, "lethal")
            nights -= fed + starved
        if fighter.vitality == "torpor":
            fighter.nights += nights
            left = torpor_left(rules, fighter)
            ctx.note(fighter, "sleeps-on" if left else "may-wake", amount=left)


def _lethal_healed(rules: Ruleset, fighter: Fighter, nights: int) -> int:
    """The levels that so many nights heal. Nights that are left over count towards the next."""
    times, healed, nights = rules.numbers.healing_nights, 0, nights + fighter.nights
    while healed < fighter.lethal:
        worst = fighter.body.track[fighter.lethal + fighter.aggravated - healed - 1]
        place = [level.name for level in rules.health].index(worst.name)
        if nights < (needed := times[min(place, len(times) - 1)]):
            break
        healed, nights = healed + 1, nights - needed
    fighter.nights = nights if healed < fighter.lethal else 0
    return healed


@intervention("rouse")
def _rouse(ctx: Context, command: Intervene) -> None:
    fighter, cost = ctx.state.fighters[command.who], ctx.state.rules.numbers.rouse_blood
    if fighter.vitality != "torpor":
        raise Refusal(f"{fighter.name} is not in torpor.")
    if fighter.blood < cost:
        message = f"To rise takes {cost} blood, and {fighter.name} has {fighter.blood}."
        raise Refusal(
            f"{message} Someone must give it first.",
            about=fighter.name,
            to_type=f": give {fighter.name} {cost} blood.",
        )
    ctx.note(fighter, "roused")
    spend(ctx, fighter, cost, "rising", rated=False)
    fighter.nights = 0
    mend(ctx, fighter, 1, aggravated=0 if fighter.bashing or fighter.lethal else 1)
