"""Holding and being held."""

from nightfight.rules.actions import action_dice, use_action
from nightfight.rules.commands import NO_EFFORT, Deed, Effort
from nightfight.rules.dice import Parts, Pool
from nightfight.rules.fighter import Fighter
from nightfight.rules.pools import check_chosen, make_pool, potence, trait_dice
from nightfight.rules.refusal import Refusal
from nightfight.rules.ruleset import Ruleset
from nightfight.rules.scene import Scene
from nightfight.rules.state import State

STRUGGLE = ("strength", "brawl")


def take_hold(scene: Scene, holder: Fighter, target: Fighter) -> None:
    if target.bout.held_by == holder.id or target.gone:
        return
    # A house's net gun can spray, and nobody holds two.
    let_go(scene, holder)
    free_from_hold(scene, target)
    holder.bout.holding, target.bout.held_by = target.id, holder.id
    scene.note(holder, "holds", target)


def let_go(scene: Scene, holder: Fighter, what: str = "releases") -> None:
    if holder.bout.holding is not None:
        target = scene.state.fighters[holder.bout.holding]
        holder.bout.holding = target.bout.held_by = None
        scene.note(holder, what, target)


def free_from_hold(scene: Scene, fighter: Fighter, what: str = "releases") -> None:
    if fighter.bout.held_by is not None:
        let_go(scene, scene.state.fighters[fighter.bout.held_by], what)


def leave_holds(scene: Scene, fighter: Fighter) -> None:
    let_go(scene, fighter)
    free_from_hold(scene, fighter)


def require_unentangled(state: State, fighter: Fighter, at_grips_with: int | None = None) -> None:
    """Refuse what a hold rules out. A holder may still grapple, bite or feed on the one held."""
    bout = fighter.bout
    if bout.held_by is not None:
        holder = state.fighters[bout.held_by]
        raise Refusal(f"{fighter.name} is held by {holder.name}, and can only break or pass.")
    if bout.holding not in (None, at_grips_with):
        held = state.fighters[bout.holding or 0]
        raise Refusal(
            f"{fighter.name} is holding {held.name}, and can only grapple, bite or feed on them,"
            " or pass. To do anything else: release."
        )


def check_release(state: State, deed: Deed) -> None:
    fighter = state.fighters[deed.who]
    if fighter.bout.holding is None:
        raise Refusal(f"{fighter.name} is holding nobody.")


def release(scene: Scene, deed: Deed) -> None:
    let_go(scene, scene.state.fighters[deed.who])


def check_break(state: State, deed: Deed) -> Pool:
    fighter = state.fighters[deed.who]
    if fighter.bout.held_by is None:
        raise Refusal(f"Nobody is holding {fighter.name}, so there is no hold to break.")
    dice, harder = action_dice(state.rules, fighter, STRUGGLE, "break")
    pool = _struggle(state.rules, fighter, dice, harder, deed.effort)
    return check_chosen(state.rules, fighter, pool, "break free")


def break_free(scene: Scene, deed: Deed) -> None:
    state, rules = scene.state, scene.state.rules
    fighter, pool = state.fighters[deed.who], check_break(state, deed)
    holder = state.fighters[fighter.bout.held_by or 0]
    scene.note(fighter, "struggles", holder)
    use_action(state, fighter, shared=True)
    pull = scene.roll(fighter, pool).successes
    grip = _struggle(rules, holder, trait_dice(rules, holder, STRUGGLE), {}, NO_EFFORT)
    if pull > scene.roll(holder, grip).successes:
        free_from_hold(scene, fighter, "loses-hold")
    else:
        scene.note(holder, "keeps-hold", fighter)


def _struggle(rules: Ruleset, fighter: Fighter, dice: Parts, harder: Parts, effort: Effort) -> Pool:
    extra, automatic = potence(rules, fighter)
    difficulty = {"base": rules.numbers.break_difficulty} | harder
    return make_pool(rules, fighter, "break", dice | extra, difficulty, effort, automatic)
