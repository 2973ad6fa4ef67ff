"""Catching fighters off guard."""

from nightfight.rules.dice.context import Context
from nightfight.rules.dice.pools import make_pool, trait_dice
from nightfight.rules.dice.scoring import Pool
from nightfight.rules.effects.giving import defined, give, last_turn
from nightfight.rules.model.commands import Ambush, Intervene
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ruleset
from nightfight.rules.moves.registry import intervention

_SNEAKING, _NOTICING = ("dexterity", "stealth"), ("perception", "alertness")


def ambush(ctx: Context, command: Ambush) -> None:
    state = ctx.state
    if state.fighting:
        raise Refusal(
            "An ambush comes before a fight.",
            to_type="To catch someone off guard now: surprise NAME.",
        )
    able = [fighter for fighter in state.fighters.values() if fighter.able]
    lurkers = {f.id: _pool(state.rules, f, _SNEAKING) for f in able if f.id in command.fighters}
    others = [fighter for fighter in able if fighter.id not in lurkers]
    if not (lurkers and others):
        raise Refusal(
            "An ambush takes someone able to lie in wait, and someone else to walk into it."
        )
    clumsiest = state.fighters[min(lurkers, key=lambda id_: lurkers[id_].size)]
    known = sum(not state.fighters[id_].absent for id_ in lurkers)
    ctx.note(clumsiest, "lurks-worst" if known > 1 else "lurks")
    successes = ctx.roll(clumsiest, lurkers[clumsiest.id]).successes
    noticed = {f.id: ctx.roll(f, _pool(state.rules, f, _NOTICING)).successes for f in others}
    for fighter in others:
        if noticed[fighter.id] < successes:
            _surprise(ctx, Intervene(fighter.id, "surprise"))
    for fighter in others:
        if noticed[fighter.id] >= successes:
            ctx.note(fighter, "on-guard")


def _pool(rules: Ruleset, fighter: Fighter, traits: tuple[str, ...]) -> Pool:
    difficulty = {"base": rules.numbers.opposed_difficulty}
    return make_pool(rules, fighter, "free", trait_dice(rules, fighter, traits), difficulty)


@intervention("surprise")
def _surprise(ctx: Context, command: Intervene) -> None:
    effect = defined(ctx.state.rules, "surprised")._replace(until=last_turn(ctx.state, 1))
    give(ctx, ctx.state.fighters[command.who], effect)
