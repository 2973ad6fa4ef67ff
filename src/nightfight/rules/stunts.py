"""Rolls and actions that are on no list."""

from nightfight.rules.actions import action_pool, use_action
from nightfight.rules.blood import check_blood, spend
from nightfight.rules.commands import NO_EFFORT, Deed, FreeRoll
from nightfight.rules.dice import Pool
from nightfight.rules.holds import require_unentangled
from nightfight.rules.pools import add, check_chosen, make_pool, trait_dice, unskilled
from nightfight.rules.refusal import Refusal
from nightfight.rules.scene import Scene
from nightfight.rules.state import State


def free_pool(state: State, roll: FreeRoll) -> Pool:
    rules = state.rules
    fighter = None if roll.who is None else state.fighters[roll.who]
    difficulty = {"base": _difficulty(state, roll.difficulty)}
    dice = {"dice": roll.dice}
    if roll.traits:
        if fighter is None:
            raise Refusal("Say whose traits to roll, as in: Mara: roll dex + brawl.")
        dice = trait_dice(rules, fighter, roll.traits)
        add(dice, "extra", roll.dice)
        difficulty |= unskilled(rules, fighter, roll.traits)
    pool = make_pool(rules, fighter, "free", dice, difficulty, roll.effort)
    return check_chosen(rules, fighter, pool, "roll")


def _difficulty(state: State, asked: int | None) -> int:
    return state.rules.numbers.free_difficulty if asked is None else asked


def free_roll(scene: Scene, roll: FreeRoll) -> None:
    fighter = None if roll.who is None else scene.state.fighters[roll.who]
    scene.roll(fighter, free_pool(scene.state, roll), reason=roll.reason)


def check_act(state: State, deed: Deed) -> Pool | None:
    fighter = state.fighters[deed.who]
    require_unentangled(state, fighter)
    check_blood(state, fighter, deed.blood)
    if deed.traits:
        difficulty = _difficulty(state, deed.difficulty)
        return action_pool(
            state.rules, fighter, "act", "free", deed.traits, difficulty, deed.effort
        )
    if deed.difficulty is not None or deed.effort != NO_EFFORT:
        raise Refusal("Say what to roll, as in: act dex + athletics vs 7.", "syntax")
    return None


def act(scene: Scene, deed: Deed) -> None:
    fighter, pool = scene.state.fighters[deed.who], check_act(scene.state, deed)
    use_action(scene.state, fighter, shared=pool is not None)
    scene.note(fighter, "acts")
    if deed.blood:
        spend(scene, fighter, deed.blood, "it")
    if pool:
        scene.roll(fighter, pool)
