"""Dodging, blocking and parrying: where the dice come from, and how hard the roll is."""

from dataclasses import replace
from typing import Literal, NamedTuple

from nightfight.rules.combat.gear import fitting
from nightfight.rules.combat.holds import let_go
from nightfight.rules.combat.modifiers import cover_of, crowding
from nightfight.rules.combat.plan import AttackPlan, TargetPlan
from nightfight.rules.dice.context import Context
from nightfight.rules.dice.pools import (
    add,
    armor_of,
    check_chosen,
    check_willpower,
    dodge_traits,
    make_pool,
    trait_dice,
    unskilled,
)
from nightfight.rules.dice.scoring import Parts, Pool
from nightfight.rules.effects.giving import has_acted
from nightfight.rules.effects.limits import DEFENCE, check_allowed, forbidding
from nightfight.rules.model.commands import DEFENCES, NO_EFFORT, Defend
from nightfight.rules.model.fighter import Action, Fighter
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.ruleset import Ruleset
from nightfight.rules.model.state import State
from nightfight.rules.turns.actions import (
    habitual_split,
    lose_aim,
    make_habitual_split,
    require_whole_action,
)

Origin = Literal["set aside", "guard", "action", "abort", "share"]


class Source(NamedTuple):
    """The dice that a fighter could defend with now. `action` is what they would use up."""

    origin: Origin
    dice: Parts
    action: Action | None = None
    changed: bool = False


class Defence(NamedTuple):
    answer: Defend
    source: Source
    pool: Pool
    # The dice taken from the source, without the Storyteller's bonus.
    drawn: int
    # Once it is made: whether it took the last action, and whether a split would have spared that.
    cost_go: bool = False
    could_split: bool = False


def defences(rules: Ruleset) -> tuple[str, ...]:
    return DEFENCES if rules.settings.block_and_parry else DEFENCES[:1]


def defence_traits(state: State, fighter: Fighter, verb: str) -> tuple[str, ...]:
    """The traits of a defence, if this fighter has the means for it."""
    if verb not in defences(state.rules):
        raise Refusal(f"These rules have no {verb}. Use dodge.")
    if verb == "parry" and (
        "no weapons" in fighter.changes.flags or not fitting(state, fighter, "attack")
    ):
        raise Refusal(f"{fighter.name} has no melee weapon to parry with. Dodge or block.")
    if verb == "dodge":
        return dodge_traits(state.rules)
    return ("dexterity", "brawl" if verb == "block" else "melee")


def _source(state: State, fighter: Fighter, verb: str, own: Parts) -> Source | None:
    rules, turn = state.rules, fighter.turn
    halves = habitual_split(rules, fighter)
    set_aside = (*turn.set_aside, halves[1]) if halves else turn.set_aside
    for action in set_aside:
        if action.verb == verb:
            return Source("set aside", {"set aside": action.dice or 0}, action, action.changed)
    pool = sum(own.values())
    if pool < 1:
        return None
    if turn.guard is not None and pool > (less := turn.guard * rules.numbers.repeat_defence_dice):
        return Source("guard", own | {"earlier defences": -less} if less else own)
    if rules.settings.declare == "reverse":
        return Source("abort", own) if turn.actions and not turn.acted else None
    for action in reversed(turn.actions):
        if action.kind in ("whole", "celerity"):
            return Source("action", own, action)
    for action in reversed((*turn.actions, *set_aside)):
        if action.kind == "share" and (dice := action.dice_for(pool)) > 0:
            return Source("share", {"share": dice}, action, changed=True)
    return None


def _difficulty(state: State, plan: AttackPlan, target: Fighter) -> Parts:
    numbers = state.rules.numbers
    if plan.chosen.way != "close":
        difficulty = {"base": cover_of(state.rules, target)[1].dodge}
        if plan.chosen.verb == "spray":
            add(difficulty, "spray", numbers.spray_dodge_difficulty)
        return difficulty
    difficulty = {"base": numbers.dodge_difficulty}
    add(difficulty, "opponents", crowding(numbers, len({*target.turn.opponents, plan.attacker.id})))
    return difficulty


def plan_defence(
    state: State, plan: AttackPlan, target_plan: TargetPlan, answer: Defend
) -> Defence:
    """Plan a target's defence against an attack, or refuse it."""
    rules, fighter, verb = state.rules, target_plan.target, answer.verb
    traits = defence_traits(state, fighter, verb)
    _check_answers(rules, plan, target_plan, verb)
    source = _source(state, fighter, verb, trait_dice(rules, fighter, traits))
    if source is None:
        raise Refusal(
            f"{fighter.name} has no action or dice left to {verb} with.", to_type=": take."
        )
    available = sum(source.dice.values())
    drawn = available
    if answer.dice is not None:
        # The dice that are named are those to be rolled, so effects are counted in them.
        on_it = fighter.changes.on_roll(("dodge", "action"), plan.tags)
        more = sum(change.amount for change, _ in on_it if change.form == "dice")
        if answer.dice > (most := available + more):
            raise Refusal(
                f"{fighter.name} can {verb} with {most} at most.", to_type=f": {verb} {most}."
            )
        drawn = max(answer.dice - more, 0)
    dice = source.dice.copy()
    add(dice, "kept back", drawn - available)
    difficulty = _difficulty(state, plan, fighter) | unskilled(rules, fighter, traits)
    if source.changed:
        add(difficulty, "changed action", rules.numbers.change_difficulty)
    effort = answer.effort
    if source.origin == "abort" and effort.willpower:
        check_willpower(rules, fighter)
        effort = replace(effort, willpower=False)
    elif source.origin == "abort" and "" in fighter.rulings:
        # The fighter's next roll is the abort, which uses that ruling up.
        fighter = fighter.copy()
        del fighter.rulings[""]
    pool = make_pool(rules, fighter, "dodge", dice, difficulty, effort, tags=plan.tags)
    return Defence(answer, source, check_chosen(rules, fighter, pool, verb), drawn)


def _check_answers(rules: Ruleset, plan: AttackPlan, target_plan: TargetPlan, verb: str) -> None:
    fighter = target_plan.target
    if fighter.immobilized:
        raise Refusal(f"{fighter.name} is immobilized and cannot {verb}.")
    if target_plan.unexpected:
        raise Refusal(f"{fighter.name} does not see it coming, and cannot {verb}.")
    check_allowed(rules, fighter, DEFENCE, verb)
    if verb != "dodge" and plan.chosen.way != "close":
        raise Refusal("Only a dodge answers a shot.", to_type=": dodge or take.")
    cuts = target_plan.harm is not None and target_plan.harm.type != "bashing"
    if (
        verb == "block"
        and cuts
        and not (fighter.dots("fortitude") or armor_of(rules, fighter).rating)
    ):
        raise Refusal(
            "Without Fortitude or armor, only bashing can be blocked.", to_type=": dodge or take."
        )


def open_defences(state: State, plan: AttackPlan, target_plan: TargetPlan) -> list[Defence]:
    """Each defence that the target could make, with all its dice."""
    target, found = target_plan.target, []
    if target.turn.actions or target.turn.set_aside or target.turn.guard is not None:
        for verb in defences(state.rules):
            try:
                found.append(plan_defence(state, plan, target_plan, Defend(target.id, verb)))
            except Refusal:
                continue
    return found


def whole_dodge(state: State, plan: AttackPlan, target_plan: TargetPlan) -> Pool | None:
    """The target's dodge with a whole pool, whether or not it has an action left."""
    rules, fighter = state.rules, target_plan.target
    traits = dodge_traits(rules)
    difficulty = _difficulty(state, plan, fighter) | unskilled(rules, fighter, traits)
    pool = make_pool(
        rules, fighter, "dodge", trait_dice(rules, fighter, traits), difficulty, tags=plan.tags
    )
    unable = fighter.immobilized or target_plan.unexpected or forbidding(fighter, DEFENCE)
    return pool if pool.size and not unable else None


def commit_defence(ctx: Context, defence: Defence) -> bool:
    """Spend what a defence costs. Returns False if an abort failed, and nothing was spent."""
    rules, source = ctx.state.rules, defence.source
    fighter = ctx.state.fighters[defence.answer.who]
    turn = fighter.turn
    if source.origin == "abort":
        if not _abort(ctx, fighter, defence.answer):
            return False
        turn.actions = tuple(
            action for action in turn.actions if action.kind in ("celerity", "limited")
        )
        turn.set_aside, turn.declared = (), None
    elif source.action:
        make_habitual_split(rules, fighter)
        if source.action in turn.set_aside:
            turn.set_aside = _without(turn.set_aside, source.action)
        else:
            turn.actions = _without(turn.actions[::-1], source.action)[::-1]
    whole = source.origin in ("action", "abort")
    if source.origin == "guard":
        turn.guard = (turn.guard or 0) + 1
    elif whole and rules.settings.whole_defence == "every-attack":
        turn.guard = 1
    elif left := sum(source.dice.values()) - defence.drawn:
        unspent = Action("share", defence.answer.verb, left, changed=source.changed)
        turn.set_aside = (unspent, *turn.set_aside)
    _break_off(ctx, fighter)
    return True


def _without(actions: tuple[Action, ...], action: Action) -> tuple[Action, ...]:
    index = actions.index(action)
    return actions[:index] + actions[index + 1 :]


def _break_off(ctx: Context, fighter: Fighter) -> None:
    fighter.turn.acted = True
    lose_aim(fighter)
    let_go(ctx, fighter)
    has_acted(ctx, fighter, DEFENCE)


def _abort(ctx: Context, fighter: Fighter, answer: Defend) -> bool:
    rules = ctx.state.rules
    if answer.effort.willpower:
        ctx.spend_willpower(fighter)
        ctx.note(fighter, "aborts-by-will")
        return True
    dice = trait_dice(rules, fighter, ("willpower",))
    pool = make_pool(rules, fighter, "abort", dice, {"base": rules.numbers.abort_difficulty})
    aborted = ctx.roll(fighter, pool).successes > 0
    ctx.note(fighter, "aborts" if aborted else "abort-fails")
    return aborted


def check_set_aside(state: State, answer: Defend) -> int:
    """The dice that the fighter's next action would give, if it were kept for defence."""
    fighter, verb = state.fighters[answer.who], answer.verb
    if verb == "take":
        raise Refusal(f"No attack is waiting for {fighter.name} to take.")
    traits = defence_traits(state, fighter, verb)
    if fighter.immobilized:
        raise Refusal(f"{fighter.name} is immobilized and cannot {verb}.")
    check_allowed(state.rules, fighter, DEFENCE, verb)
    if answer.dice is not None or answer.effort != NO_EFFORT:
        raise Refusal(
            f"No attack is waiting, so {verb} sets the whole action aside.",
            to_type=f"To keep only some dice: split punch 3, {verb} 2.",
        )
    pool = make_pool(state.rules, None, "dodge", trait_dice(state.rules, fighter, traits), {})
    size = check_chosen(state.rules, fighter, pool, verb).size
    if (dice := fighter.turn.actions[0].dice_for(size)) < 1:
        require_whole_action(fighter, verb)
    return dice


def set_aside(ctx: Context, answer: Defend) -> None:
    """Keep the fighter's next action for defence. The caller ends the go, if there is one."""
    fighter, dice = ctx.state.fighters[answer.who], check_set_aside(ctx.state, answer)
    turn = fighter.turn
    share = turn.actions[0].kind == "share"
    if not share and ctx.state.rules.settings.whole_defence == "every-attack":
        turn.guard = 0
    else:
        keep_dice(ctx.state.rules, fighter, Action("share", answer.verb, dice, changed=share))
    ctx.note(fighter, "sets-aside", item=answer.verb, amount=dice)
    _break_off(ctx, fighter)


def keep_dice(rules: Ruleset, fighter: Fighter, kept: Action) -> None:
    """Add to a fighter's defence dice. Shared dice pool together; penalised ones stay apart."""
    turn = fighter.turn
    for action in turn.set_aside if rules.settings.split == "share" else ():
        if (action.verb, action.changed) == (kept.verb, kept.changed):
            turn.set_aside = _without(turn.set_aside, action)
            kept = replace(kept, dice=(kept.dice or 0) + (action.dice or 0))
    turn.set_aside += (kept,)
