"""Whether someone is near enough, and which move would close the gap."""

from nightfight.rules.effects.limits import forbidding
from nightfight.rules.model.commands import Point
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.places import (
    PACES,
    Pace,
    distance,
    free_yards,
    speed,
    step,
    yards_between,
)
from nightfight.rules.model.refusal import OutOfReach
from nightfight.rules.model.ruleset import Ruleset
from nightfight.rules.model.state import State


def require_within(state: State, fighter: Fighter, target: Fighter, yards: int, what: str) -> None:
    """Refuse what carries only so far, if both are placed and further apart."""
    gap = distance(fighter, target)
    if gap is not None and gap > yards:
        raise OutOfReach(
            f"{target.name} is {gap} yards away, and {what} reaches {yards}.",
            to_type=f"To close in: {_way_in(state, fighter, gap - yards)} to {target.name}.",
        )


def require_reach(state: State, fighter: Fighter, target: Fighter, what: str) -> None:
    require_within(state, fighter, target, state.rules.numbers.reach_yards, what)


def _way_in(state: State, fighter: Fighter, yards: int) -> str:
    if can_move_freely(state, fighter) and free_yards(state.rules, fighter) >= yards:
        return "move"
    return pace_for(state.rules, fighter, yards)


def pace_for(rules: Ruleset, fighter: Fighter, yards: int | None) -> Pace:
    """The slowest pace that covers so many yards, or else the fastest."""
    paces = PACES[:1] if "no running" in fighter.changes.flags else PACES
    speeds = {pace: speed(rules, fighter, pace) for pace in paces}
    enough = (pace for pace in paces if yards is not None and speeds[pace] >= yards)
    return next(enough, None) or max(paces, key=speeds.__getitem__)


def can_move_freely(state: State, fighter: Fighter) -> bool:
    """Whether the fighter still has a move that costs no action."""
    turn, scene = fighter.turn, fighter.scene
    return (
        state.rules.settings.move_and_act == "half-run"
        and not (turn.moved or turn.acted or scene.prone or fighter.immobilized)
        and scene.holding is None
        and not forbidding(fighter, ("move", "moving", "closing"))
    )


def approach(state: State, fighter: Fighter, target: Fighter) -> Point | None:
    """Where the free move would take a fighter, if that is what brings the target within reach."""
    here, there, reach = fighter.scene.at, target.scene.at, state.rules.numbers.reach_yards
    if (
        not (here and there)
        or yards_between(here, there) <= reach
        or not can_move_freely(state, fighter)
    ):
        return None
    to = step(here, there, free_yards(state.rules, fighter), short=1)
    return to if yards_between(to, there) <= reach else None
