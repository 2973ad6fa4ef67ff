"""How many dice a fighter's coming rolls take, for a table that throws real ones."""

from contextlib import suppress

from nightfight.rules.combat.attack import waiting_defences
from nightfight.rules.combat.holds import check_break
from nightfight.rules.dice.scoring import Pool
from nightfight.rules.model.commands import OtherMove
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.state import State
from nightfight.rules.moves.movement import check_flee, footing
from nightfight.rules.options import attacks_on
from nightfight.rules.turns.miscounts import dice_needed


def dice_ahead(state: State, fighter: Fighter, purpose: str) -> dict[str, int]:
    """The dice of each roll that the purpose could next mean. Empty if that is not yet known."""
    if needed := dice_needed(state, fighter, purpose, ()):
        return {purpose: needed}
    with suppress(Refusal):
        pools = _pools(state, fighter, purpose)
        return {name: pool.size for name, pool in pools.items() if pool and pool.size}
    return {}


def _pools(state: State, fighter: Fighter, purpose: str) -> dict[str, Pool | None]:
    waiting = state.fight.waiting
    if purpose == "attack":
        return _attacks(state, fighter)
    if purpose == "dodge" and waiting and fighter.id in waiting.attack.targets:
        return {way.answer.verb: way.pool for way in waiting_defences(state, [fighter])[0]}
    if purpose == "knockdown":
        return {purpose: footing(state.rules, fighter, None)}
    if purpose == "break":
        return {purpose: check_break(state, OtherMove(fighter.id, purpose))}
    if purpose == "flee":
        return {purpose: check_flee(state, OtherMove(fighter.id, purpose))}
    return {}


def _attacks(state: State, fighter: Fighter) -> dict[str, Pool | None]:
    """By weapon or maneuver, with no options, on the first foe whom it can reach."""
    pools: dict[str, Pool | None] = {}
    for foe in state.fighters.values():
        if foe.team != fighter.team:
            for plan in attacks_on(state, fighter, foe, variants=False):
                pools.setdefault(plan.chosen.name, plan.pool)
    return pools
