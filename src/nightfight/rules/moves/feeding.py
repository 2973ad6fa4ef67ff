"""Blood passing from one to another: feeding, giving it, and diablerie."""

from nightfight.rules.combat.health import mark
from nightfight.rules.combat.holds import require_unentangled
from nightfight.rules.combat.reach import require_reach
from nightfight.rules.dice.context import Context
from nightfight.rules.dice.scoring import Pool
from nightfight.rules.effects.limits import require_seen
from nightfight.rules.model.body import fit
from nightfight.rules.model.commands import OtherMove
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.limits import blood_a_turn, max_blood
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ruleset
from nightfight.rules.model.state import State
from nightfight.rules.model.traits import MORALITY
from nightfight.rules.moves.registry import move_rule
from nightfight.rules.turns.actions import (
    action_pool,
    require_present,
    require_whole_action,
    use_action,
)
from nightfight.rules.turns.costs import check_blood, take_blood


def _check_victim(state: State, move: OtherMove, doing: str) -> tuple[Fighter, Fighter]:
    fighter, victim = state.fighters[move.who], state.fighters[move.target or move.who]
    if not fighter.body.kind.vampire:
        raise Refusal(f"Only Kindred {doing}, and {fighter.name} is not one.")
    if victim is fighter:
        raise Refusal(f"{fighter.name} must choose someone else.")
    require_seen(fighter, victim)
    require_present(victim)
    require_unentangled(state, fighter, victim.id)
    return fighter, victim


def at_mercy(victim: Fighter, fighter: Fighter) -> bool:
    return victim.scene.held_by == fighter.id or victim.helpless


def check_feed(state: State, move: OtherMove) -> None:
    fighter, victim = _check_victim(state, move, "feed")
    most = state.rules.numbers.feed_blood
    if state.fighting and not at_mercy(victim, fighter):
        raise Refusal(
            f"{victim.name} must be held or helpless to be fed on.", to_type=": grapple first."
        )
    require_reach(state, fighter, victim, "a bite")
    require_whole_action(fighter, "feed")
    if state.fighting and (move.amount or 1) > most:
        raise Refusal(
            f"One action takes at most {most} blood.", to_type=f": feed {victim.name} {most}."
        )
    # That a hidden fighter is dry is learnt by trying.
    if not (victim.body.kind.living or victim.blood or victim.hidden):
        raise Refusal(f"{victim.name} has no blood left.")


@move_rule("feed", "go or peace", check_feed, takes="target", tags="hostile")
def feed(ctx: Context, move: OtherMove) -> None:
    state = ctx.state
    fighter, victim = state.fighters[move.who], state.fighters[move.target or move.who]
    use_action(state, fighter)
    drink(ctx, fighter, victim, move.amount or state.rules.numbers.feed_blood)


def after_feeding(state: State, move: OtherMove) -> Fighter:
    """The victim as this feeding would leave them."""
    # Feeding rolls nothing, so it needs no real dice.
    trial = Context(state.copy(), lambda count: [1] * count, watched=False)
    fighter, victim = trial.state.fighters[move.who], trial.state.fighters[move.target or move.who]
    drink(trial, fighter, victim, move.amount or state.rules.numbers.feed_blood)
    return victim


def drunk(rules: Ruleset, fighter: Fighter, victim: Fighter, wanted: int, *, spent: int = 0) -> int:
    """A drinker stops when full. One who is full already goes on, and spills it."""
    room = max_blood(rules, fighter) - fighter.blood + spent
    return min(wanted, room or wanted, victim.room + 1 if victim.body.kind.living else victim.blood)


def drink(ctx: Context, fighter: Fighter, victim: Fighter, wanted: int) -> None:
    room = max_blood(ctx.state.rules, fighter) - fighter.blood
    points = drunk(ctx.state.rules, fighter, victim, wanted)
    fighter.blood += min(points, room)
    ctx.note(fighter, "feeds", victim, amount=points)
    if points > room:
        with ctx.concerning("event", fighter):
            ctx.note(fighter, "spills")
    if victim.body.kind.living:
        mark(ctx, victim, points, "lethal")
    else:
        take_blood(ctx, victim, points)


def _check_gift(state: State, move: OtherMove) -> None:
    fighter, taker = state.fighters[move.who], state.fighters[move.target or move.who]
    points, most = move.amount or 1, state.rules.numbers.feed_blood
    if taker is fighter or taker.body.kind.blood == "none":
        raise Refusal("Blood can be given only to another Kindred or a ghoul.")
    require_seen(fighter, taker)
    require_present(taker)
    require_unentangled(state, fighter, taker.id)
    require_reach(state, fighter, taker, "an arm")
    require_whole_action(fighter, "give blood")
    if state.fighting and points > most:
        raise Refusal(
            f"One action passes at most {most} blood.", to_type=f": give {taker.name} {most} blood."
        )
    check_blood(state, fighter, points, rated=False)
    if points > (room := max_blood(state.rules, taker) - taker.blood) and not taker.hidden:
        raise Refusal(f"{taker.name} has room for {room} blood.")


@move_rule("give-blood", "go or peace", _check_gift, takes="more")
def _give_blood(ctx: Context, move: OtherMove) -> None:
    state, points = ctx.state, move.amount or 1
    fighter, taker = state.fighters[move.who], state.fighters[move.target or move.who]
    use_action(state, fighter)
    taker.blood = min(taker.blood + points, max_blood(state.rules, taker))
    ctx.note(fighter, "gives-blood", taker, amount=points)
    take_blood(ctx, fighter, points)


def _check_diablerie(state: State, move: OtherMove) -> Pool:
    fighter, victim = _check_victim(state, move, "diablerize")
    if not victim.body.kind.vampire:
        raise Refusal(
            f"{victim.name} is not Kindred, and has no soul to take.", to_type=": feed instead."
        )
    if not at_mercy(victim, fighter):
        raise Refusal(
            f"{victim.name} must be held or helpless for that.", to_type=": grapple first."
        )
    if victim.blood and not victim.hidden:
        drain = victim.name if state.fighting else f"{victim.name} {victim.blood}"
        raise Refusal(
            f"{victim.name} still has {victim.blood} blood.", to_type=f"First: feed {drain}."
        )
    require_reach(state, fighter, victim, "a bite")
    require_whole_action(fighter, "diablerize")
    difficulty = state.rules.numbers.diablerie_difficulty
    return action_pool(
        state.rules, fighter, "diablerize", "free", ("strength",), difficulty, move.effort
    )


@move_rule("diablerize", "go or peace", _check_diablerie, takes="target", tags="hostile")
def _diablerize(ctx: Context, move: OtherMove) -> None:
    state, pool = ctx.state, _check_diablerie(ctx.state, move)
    fighter, victim = state.fighters[move.who], state.fighters[move.target or move.who]
    use_action(state, fighter, shared=True)
    ctx.note(fighter, "diablerizes", victim)
    successes = ctx.roll(fighter, pool).successes
    # A hidden victim with blood left looks like one who holds out.
    mark(ctx, victim, 0 if victim.blood else successes, "aggravated")
    if victim.vitality == "dead":
        _take_soul(ctx, fighter, victim)


def _take_soul(ctx: Context, fighter: Fighter, victim: Fighter) -> None:
    rules = ctx.state.rules
    trait = next((each for each in MORALITY if each in fighter.traits), MORALITY[0])
    dots = fighter.traits.get(trait, rules.numbers.assumed_humanity)
    fighter.traits[trait] = max(dots - 1, 0)
    ctx.note(fighter, "loses-humanity", amount=fighter.traits[trait])
    lower = (fighter.generation or 0) - 1
    if (victim.generation or 0) <= lower and (row := rules.generation(lower)):
        # Where the new row has no figures for blood, the old ones stay.
        if row.blood is None or row.blood_a_turn is None:
            fighter.max_blood = max_blood(rules, fighter)
            fighter.blood_a_turn = blood_a_turn(rules, fighter)
        fighter.generation = lower
        fighter.blood = min(fighter.blood, max_blood(rules, fighter))
        with ctx.concerning("event", fighter):
            ctx.note(fighter, "gains-generation", amount=lower)
    fit(rules, fighter)
