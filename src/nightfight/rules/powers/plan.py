"""A power's plan: its cost, its rolls and its steps, before a die is thrown.

The roller and the odds both read it, so they cannot disagree.
"""

from typing import NamedTuple, cast

from nightfight.rules.combat.holds import require_unentangled
from nightfight.rules.combat.modifiers import power_range
from nightfight.rules.combat.plan import plan_attack, targets_of
from nightfight.rules.combat.reach import require_reach, require_within
from nightfight.rules.combat.soak import SoakPlan, plan_soak
from nightfight.rules.dice.pools import check_chosen, make_pool, their, trait_dice
from nightfight.rules.dice.scoring import Pool
from nightfight.rules.effects.giving import defined, require_room
from nightfight.rules.effects.limits import check_allowed, require_seen
from nightfight.rules.model.body import tags_of
from nightfight.rules.model.bounds import DamageType
from nightfight.rules.model.changes import parse_change
from nightfight.rules.model.commands import NO_EFFORT, Attack, Point, Use
from nightfight.rules.model.content import Power, Quantity, Step
from nightfight.rules.model.effects import PREPARING, Effect
from nightfight.rules.model.fighter import WHOLE, Fighter
from nightfight.rules.model.places import yards_between
from nightfight.rules.model.refusal import MAX_NUMBER, MAX_POOL, OutOfReach, Refusal
from nightfight.rules.model.ruleset import Ruleset
from nightfight.rules.model.state import State
from nightfight.rules.model.traits import label
from nightfight.rules.moves.feeding import at_mercy
from nightfight.rules.powers.known import discipline_of, power_tags, require_known
from nightfight.rules.turns.actions import require_present
from nightfight.rules.turns.costs import check_power_cost


class PowerPlan(NamedTuple):
    use: Use
    power: Power
    user: Fighter
    targets: list[Fighter]
    tags: frozenset[str]
    # The attack that must hit first, if one must.
    attack: Attack | None
    # None where it needs no roll; and the target's roll against it, if there is one.
    pool: Pool | None
    against: Pool | None
    # Whether its target is of a generation that it cannot touch.
    spared: bool
    # Where its cloud is centred.
    centre: Point | None


def plan_power(state: State, use: Use) -> PowerPlan:
    """Plan a new use of a power as things stand, whoever's go it is, or refuse it."""
    rules, user = state.rules, state.fighters[use.who]
    power, targets = require_known(rules, user, use.power), targets_of(state, use.targets)
    _check_moment(state, use, power, user)
    _check_targets(state, use, power, targets)
    _check_blood_named(use, power, user)
    plan = plan_rolls(state, use)
    check_allowed(rules, user, {*plan.tags, "actions"}, f"use {use.power}", use.targets)
    check_power_cost(state, use)
    _check_distance(state, plan)
    if plan.attack:
        plan_attack(state, plan.attack)
    if plan.pool:
        check_chosen(rules, user, plan.pool, f"use {use.power}")
    elif use.effort != NO_EFFORT and not (power.is_attack or power.reach == "next hit"):
        raise Refusal(
            f"{use.power.capitalize()} takes no roll here. Leave out wp, spec, diff and bonus."
        )
    return plan


def _check_moment(state: State, use: Use, power: Power, user: Fighter) -> None:
    title = use.power.capitalize()
    if power.timing == "between fights" and state.fighting:
        raise Refusal(f"{title} works only between fights. Use another power, or wait.")
    if power.is_attack and not state.fighting:
        raise Refusal(f"{title} is an attack. Start a fight first.", to_type=": inits.")
    if power.needs and not user.effect(power.needs):
        raise Refusal(f"{title} works only in {power.needs}. Use another power.")
    if power.timing != "free" and user.turn.actions[:1] not in ((), (WHOLE,)):
        raise Refusal(
            f"A power takes {user.name}'s one whole action: no share, and no extra one. Use it next"
            " turn."
        )
    gives = [step.what or use.power for step in power.steps if step.do == "effect"]
    same = power.targets == "none" and not (power.roll or power.more_blood)
    if same and len(gives) == len(power.steps) > 0:
        held = [user.effect(name) for name in gives]
        if all(effect and effect.power == use.power for effect in held):
            raise Refusal(
                f"{user.name} has {use.power} up already.",
                to_type=f"To end it: lift {user.name} {gives[0]}.",
            )
    require_room(user, PREPARING)


def _check_targets(state: State, use: Use, power: Power, targets: list[Fighter]) -> None:
    user, title = state.fighters[use.who], use.power.capitalize()
    if use.at and not power.radius:
        raise Refusal(f"{title} is not centred on a point. Leave out at.", "syntax")
    if power.targets == "none" and targets:
        raise Refusal(f"{title} takes no target.", "syntax", to_type=f": use {use.power}.")
    if power.targets in ("one", "some") and not (targets or use.at):
        raise Refusal("Say on whom.", "syntax", to_type=f", as in: use {use.power} TARGET.")
    if power.targets in ("one", "optional") and len(targets) > 1:
        raise Refusal(f"{title} takes one target. Name just one.", "syntax")
    if power.most_targets not in ("", "successes") and len(targets) > user.dots(power.most_targets):
        most = f"{label(power.most_targets)} {user.dots(power.most_targets)}"
        raise Refusal(f"{title} takes one other for each dot, and {user.name} has {most}.")
    for target in targets:
        if target is user and not (power.radius and user.scene.at):
            raise Refusal(f"{user.name} must use {use.power} on someone else.")
        require_seen(user, target)
        require_present(target)
        if power.targets == "allies" and target.side and user.side and target.side != user.side:
            raise Refusal(f"{title} is for allies, and {target.name} is on another side.")


def _check_blood_named(use: Use, power: Power, user: Fighter) -> None:
    most = power.blood + power.slow
    if power.more_blood:
        most = user.dots(power.most_blood) if power.most_blood else MAX_POOL
    if not power.blood <= (power.blood if use.blood is None else use.blood) <= most:
        cost = f"from {power.blood} to {most}" if most > power.blood else power.blood or "no"
        limit = f", up to {user.name}'s {power.most_blood.title()}" if power.most_blood else ""
        raise Refusal(
            f"{use.power.capitalize()} takes {cost} blood{limit}. Name that much, or none."
        )


def _check_distance(state: State, plan: PowerPlan) -> None:
    user, use, most = plan.user, plan.use, power_range(plan.power, plan.user)
    if plan.power.reach == "touch":
        require_unentangled(state, user, plan.targets[0].id)
        if not plan.attack:
            require_reach(state, user, plan.targets[0], "a touch")
    if most is None or plan.attack:
        return
    for target in plan.targets:
        require_within(state, user, target, most, use.power)
    if use.at and user.scene.at and (gap := yards_between(user.scene.at, use.at)) > most:
        raise OutOfReach(
            f"That point is {gap} yards away, and {use.power} reaches {most}. Get closer."
        )


def plan_rolls(state: State, use: Use) -> PowerPlan:
    """The plan of a power at any stage. It refuses nothing, and drops targets that are gone."""
    rules, user, power = state.rules, state.fighters[use.who], state.rules.powers[use.power]
    targets = [t for id_ in use.targets if (t := state.fighters.get(id_)) and not t.gone]
    lone = targets[0] if len(targets) == 1 else None
    hostile = (
        ["hostile"]
        if any(t.team != user.team for t in targets) and power.targets != "allies"
        else []
    )
    tags = frozenset(("powers", use.power, *power_tags(rules, power), *hostile))
    attack = None
    touches = power.reach == "touch" and state.fighting and lone and not at_mercy(lone, user)
    if use.stage != "landed" and (touches or power.is_attack):
        effort = use.effort if power.is_attack else NO_EFFORT
        attack = Attack(use.who, "use", use.targets, effort=effort, power=use)
    pool = against = None
    later = power.reach == "next hit" and use.stage != "landed"
    if power.roll and not (
        power.is_attack or later or (lone and power.no_roll_on in tags_of(lone))
    ):
        pool = _pool(state, use, lone, tags)
        against = _against(rules, power, user, lone) if lone and power.against else None
    elder = lone and lone.generation and lone.generation < (user.generation or MAX_NUMBER)
    spared = bool(elder) and discipline_of(rules, power).spares_elders
    centre = (use.at or (targets[0].scene.at if targets else None)) if power.radius else None
    return PowerPlan(use, power, user, targets, tags, attack, pool, against, spared, centre)


def _pool(state: State, use: Use, target: Fighter | None, tags: frozenset[str]) -> Pool:
    rules, user, power = state.rules, state.fighters[use.who], state.rules.powers[use.power]
    difficulty, source = {"base": power.difficulty}, None
    if power.difficulty_from:
        foes = [f for f in state.fighters.values() if f.able and f.team != user.team]
        best = max(foes, key=lambda f: sum(their(f, power.difficulty_from).values()), default=None)
        if source := target or best:
            difficulty = their(source, power.difficulty_from)
    return make_pool(
        rules,
        user,
        "free",
        trait_dice(rules, user, power.roll),
        difficulty,
        use.effort,
        kinds=("action",),
        tags=tags,
        target=target,
        secret_of=(source.name,) if source else (),
    )


def _against(rules: Ruleset, power: Power, user: Fighter, target: Fighter) -> Pool:
    """Where the user's difficulty comes from the target, the target's comes from the user."""
    dice = trait_dice(rules, target, power.against)
    if not power.difficulty_from:
        return make_pool(rules, target, "free", dice, {"base": power.against_difficulty})
    difficulty = their(user, power.difficulty_from)
    return make_pool(rules, target, "free", dice, difficulty, secret_of=(user.name,))


def successes_so_far(plan: PowerPlan, target: Fighter) -> int:
    earlier = target.effect(plan.use.power)
    return earlier.tally if earlier and earlier.source == plan.user.id else 0


def quantity(plan: PowerPlan, number: Quantity, successes: int) -> int:
    if number == "blood":
        return plan.power.blood if plan.use.blood is None else plan.use.blood
    return successes if isinstance(number, str) else number


def amount_of(plan: PowerPlan, step: Step, successes: int) -> int:
    amount = quantity(plan, step.amount, successes)
    return amount if step.at_most is None else min(amount, quantity(plan, step.at_most, successes))


def subjects(plan: PowerPlan, step: Step, successes: int) -> list[Fighter]:
    """Those whom a step is done to, after a roll with so many successes. A botch is 0."""
    enough = successes >= max(step.least, 1) and (step.most is None or successes <= step.most)
    if not (enough or step.botch):
        return []
    chosen = plan.targets[:successes] if plan.power.most_targets == "successes" else plan.targets
    if step.on == "user" or not (plan.use.targets or plan.use.at):
        return [plan.user]
    return [plan.user, *chosen] if plan.power.targets == "allies" else chosen


def applies(plan: PowerPlan, step: Step, subject: Fighter) -> bool:
    tags = {*tags_of(subject), "user" if subject is plan.user else "other"}
    return tags.issuperset(step.only) and tags.isdisjoint(step.but)


def effect_given(rules: Ruleset, plan: PowerPlan, step: Step) -> Effect:
    effect = defined(rules, step.what or plan.use.power)
    return effect._replace(changes=(*effect.changes, *map(parse_change, step.changes)))


def step_harm(rules: Ruleset, plan: PowerPlan, step: Step, victim: Fighter) -> SoakPlan:
    type_, tags = ("aggravated", {"fire"}) if step.type == "fire" else (step.type, set())
    return plan_soak(
        rules,
        victim,
        cast(DamageType, type_),
        plan.tags | tags,
        soak=step.soak,
        difficulty=step.difficulty,
    )
