"""A fighter's actions in a turn: when one may be used, what dice it has, and using it up."""

from nightfight.rules.dice.pools import (
    add,
    check_chosen,
    dodge_traits,
    make_pool,
    trait_dice,
    unskilled,
    wounds_lost,
)
from nightfight.rules.dice.scoring import Parts, Pool
from nightfight.rules.model.commands import Effort
from nightfight.rules.model.fighter import WHOLE, Action, Fighter
from nightfight.rules.model.names import listed
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ruleset
from nightfight.rules.model.state import State


def has_go(fighter: Fighter) -> bool:
    return bool(fighter.turn.actions) and fighter.able and "no actions" not in fighter.changes.flags


def require_able(fighter: Fighter) -> None:
    if not fighter.able:
        way_back = f"Storyteller: {fighter.name}: join" if fighter.condition == "out" else ""
        raise Refusal(
            f"{fighter.name} is {fighter.condition_in_words} and cannot act.", to_type=way_back
        )


def require_present(target: Fighter) -> None:
    if target.gone:
        raise Refusal(f"{target.name} is {target.condition_in_words}. Choose another target.")


def require_go(state: State, fighter: Fighter) -> None:
    fight = state.fight
    if fight.phase != "acting" or fight.waiting or fight.queue[:1] != [fighter.id]:
        raise out_of_turn(state, fighter)


def require_due(state: State, fighter: Fighter) -> None:
    """Blood and splits are announced on one's go, in declaring, or in answering an attack."""
    if fighter.id not in state.fight.awaited:
        raise out_of_turn(state, fighter)


def out_of_turn(state: State, fighter: Fighter) -> Refusal:
    """Why this fighter cannot act now, and who can."""
    require_able(fighter)
    fight, due = state.fight, state.due
    if due is None and state.miscount:
        return Refusal("Play waits for the Storyteller to mend the entered dice.")
    if fight.phase == "rolling":
        present = [f.name for f in state.yet_to_roll if not f.absent] or ["the Storyteller"]
        return Refusal(f"Initiative is still to come from {listed(present)}.", to_type=": inits.")
    if due is None:
        return Refusal("No turn is under way. Roll initiative first.", to_type=": inits.")
    unseen = (due.name,) if due.absent else ()
    if fight.waiting:
        attacker = state.fighters[fight.waiting.attack.who]
        reason = f"{due.name} must first answer {attacker.name}'s attack."
        return Refusal(reason, unseen=unseen, to_type=": dodge or take.")
    if fight.phase == "declaring":
        reason = f"{due.name} must declare an action first."
        return Refusal(reason, unseen=unseen, to_type=": declare ACTION.")
    if fighter.id not in fight.order:
        return Refusal(
            f"{fighter.name} is not in this turn.", to_type=f"Storyteller: {fighter.name}: join"
        )
    return Refusal(f"It is {due.name}'s go, not {fighter.name}'s.", unseen=unseen)


def split_penalty(actions: int, index: int) -> int:
    """The dice that one of several actions loses, where a split costs dice instead of sharing."""
    return actions + index


def habitual_split(rules: Ruleset, fighter: Fighter) -> tuple[Action, Action] | None:
    """The open share and the dodge dice into which `defend N` would cut this turn's action."""
    keep, turn = fighter.defend, fighter.turn
    if isinstance(keep, str) or turn.acted or turn.actions[:1] != (WHOLE,) or fighter.immobilized:
        return None
    pool = sum(trait_dice(rules, fighter, dodge_traits(rules)).values())
    if rules.settings.split == "penalty":
        share, keep = Action("share", less=split_penalty(2, 0)), pool - split_penalty(2, 1)
    else:
        keep = min(keep, pool)
        share = Action("share", dice=pool, less=keep)
    return (share, Action("share", "dodge", keep)) if keep > 0 else None


def make_habitual_split(rules: Ruleset, fighter: Fighter) -> None:
    # Left until the dice are needed, so that the fighter may still move or split another way.
    if halves := habitual_split(rules, fighter):
        turn = fighter.turn
        turn.actions, turn.set_aside = (halves[0], *turn.actions[1:]), (*turn.set_aside, halves[1])
        turn.split = True


def action_dice(
    rules: Ruleset, fighter: Fighter, traits: tuple[str, ...], verb: str, weapon: str | None = None
) -> tuple[Parts, Parts]:
    """The dice that the fighter's next action gives for this, and any added difficulty."""
    own, harder = trait_dice(rules, fighter, traits), unskilled(rules, fighter, traits)
    halves = None if verb in ("use", "touch") else habitual_split(rules, fighter)
    action = halves[0] if halves else next(iter(fighter.turn.actions), WHOLE)
    if action.kind != "share":
        return own, harder
    as_named = action.verb == verb and action.weapon in (None, weapon)
    if action.verb and not as_named:
        add(harder, "changed action", rules.numbers.change_difficulty)
    if action.verb == "act" and action.dice:
        if not as_named:
            return {"share": action.dice_for(sum(own.values()))}, harder
        # Only now is its pool known, which had to hold every share. Later wounds take nothing.
        short = action.dice - sum(own.values()) - wounds_lost(fighter, traits)
        own = {"share": action.dice - action.less}
        add(own, "smaller pool", -max(short, 0))
        return own, harder
    if action.dice is not None and (as_named or action.dice < sum(own.values())):
        own = {"shared pool" if action.less else "share": action.dice}
    add(own, "split" if action.verb else "kept to dodge", -action.less)
    return own, harder


def action_pool(
    rules: Ruleset,
    fighter: Fighter,
    verb: str,
    purpose: str,
    traits: tuple[str, ...],
    difficulty: int,
    effort: Effort,
) -> Pool:
    """The pool of a rolled action that is no attack."""
    dice, harder = action_dice(rules, fighter, traits, verb)
    pool = make_pool(
        rules,
        fighter,
        purpose,
        dice,
        {"base": difficulty} | harder,
        effort,
        kinds=("action",),
        tags=(verb,),
    )
    return check_chosen(rules, fighter, pool, verb)


def require_whole_action(fighter: Fighter, verb: str) -> None:
    if fighter.turn.actions and fighter.turn.actions[0].kind == "share":
        raise Refusal(
            f"{fighter.name} has split this action, and only rolled actions can use a share."
            f" To {verb} takes a whole one.",
            to_type=": use the share, or pass.",
        )


def require_whole_turn(fighter: Fighter, verb: str) -> None:
    if fighter.turn.acted or fighter.turn.split or fighter.turn.moved:
        raise Refusal(
            f"To {verb} takes the whole turn, and {fighter.name} has already acted, moved, dodged"
            " or"
            " split. Do it next turn."
        )


def use_action(state: State, fighter: Fighter, *, shared: bool = False, aim: bool = False) -> None:
    """Spend the fighter's next action and end the go. A `shared` one honours `defend N`."""
    if not aim:
        lose_aim(fighter)
    if state.fight.phase != "acting":
        return
    if shared:
        make_habitual_split(state.rules, fighter)
    turn = fighter.turn
    turn.actions, turn.declared, turn.acted = turn.actions[1:], None, True
    state.fight.queue.remove(fighter.id)
    state.fight.anyone_went = True


def use_turn(state: State, fighter: Fighter) -> None:
    use_action(state, fighter)
    fighter.turn.forfeit()


def lose_aim(fighter: Fighter) -> None:
    fighter.scene.aim_at, fighter.scene.aims = None, 0
