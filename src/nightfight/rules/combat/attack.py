"""An attack from its announcement, through the targets' answers, to the roll."""

from collections.abc import Iterable
from dataclasses import replace

from nightfight.rules.combat.defence import Defence, commit_defence, open_defences, plan_defence
from nightfight.rules.combat.gear import disarm
from nightfight.rules.combat.hit import land, miss
from nightfight.rules.combat.plan import AttackPlan, TargetPlan, plan_attack
from nightfight.rules.combat.reach import approach
from nightfight.rules.dice.context import Context
from nightfight.rules.effects.giving import has_acted
from nightfight.rules.model import events
from nightfight.rules.model.commands import NO_EFFORT, Attack, Defend, Effort, OtherMove
from nightfight.rules.model.fighter import WHOLE, Fighter
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.state import State, Waiting
from nightfight.rules.moves.movement import make_free_move
from nightfight.rules.moves.registry import move_rule
from nightfight.rules.turns.actions import use_action
from nightfight.rules.turns.costs import pay_for_power


def announce(ctx: Context, attack: Attack) -> None:
    plan = plan_attack(ctx.state, attack)
    if plan.nerve:
        if not _dares(ctx, plan):
            return
        plan = plan_attack(ctx.state, replace(plan.attack, dared=True))
    attacker, target = plan.attacker, plan.targets[0].target if plan.targets else None
    close = attacker.scene.at and plan.chosen.way == "close"
    if close and target and approach(ctx.state, attacker, target):
        make_free_move(ctx, OtherMove(attacker.id, "move", target.id))
        plan = plan_attack(ctx.state, plan.attack)
    # The weapon is pinned, so that one gained while the attack waits cannot make it ambiguous.
    if plan.chosen.held and not attack.weapon:
        plan = plan._replace(attack=replace(plan.attack, weapon=plan.chosen.name))
    if not _try_roll(ctx, plan, ()) and ctx.watched:
        ctx.tell(events.Threat(type="threat", **headline(plan)))


def _dares(ctx: Context, plan: AttackPlan) -> bool:
    """Roll the Courage that an attack calls for. A failure loses the action."""
    attacker = plan.attacker
    if all(ctx.roll(attacker, pool, reason="to dare attack").successes for pool in plan.nerve):
        return True
    ctx.note(attacker, "daunted")
    if not _is_paid(plan.attack):
        use_action(ctx.state, attacker, shared=True)
    return False


def _is_paid(attack: Attack) -> bool:
    """Whether it is a power that has had its action and its cost already."""
    return attack.power is not None and attack.power.stage != "new"


def answer(ctx: Context, reply: Defend) -> None:
    state, waiting = ctx.state, ctx.state.fight.waiting
    assert waiting
    plan = plan_attack(state, waiting.attack)
    if reply.verb != "take":
        plan_defence(state, plan, plan.against(reply.who), reply)
    if not _try_roll(ctx, plan, (*waiting.answers, reply)):
        ctx.note(state.fighters[reply.who], "answered", item=reply.verb)


def resume(ctx: Context) -> None:
    """Look again at a waiting attack after things have changed around it."""
    state, waiting = ctx.state, ctx.state.fight.waiting
    assert waiting
    attacker = state.fighters.get(waiting.attack.who)
    try:
        able = attacker and (attacker.turn.actions or (attacker.able and _is_paid(waiting.attack)))
        plan = plan_attack(state, waiting.attack) if able else None
    except Refusal:
        plan = None
    if plan:
        _try_roll(ctx, plan, waiting.answers)
    else:
        withdraw(ctx)


def withdraw(ctx: Context) -> None:
    fight = ctx.state.fight
    if fight.waiting:
        ctx.note(ctx.state.fighters.get(fight.waiting.attack.who), "withdrawn")
        fight.waiting = None


def waiting_defences(state: State, fighters: Iterable[Fighter]) -> list[list[Defence]]:
    """The defences open to each of these targets of the waiting attack."""
    assert state.fight.waiting
    plan = plan_attack(state, state.fight.waiting.attack)
    return [open_defences(state, plan, plan.against(fighter.id)) for fighter in fighters]


def headline(plan: AttackPlan) -> events.Headline:
    return {
        "who": plan.attacker.name,
        "targets": [target_plan.target.name for target_plan in plan.targets],
        "verb": plan.chosen.verb,
        "weapon": None if plan.chosen.name == plan.chosen.verb else plan.chosen.name,
        "calls": calls(
            plan.attack if plan.yards is None else replace(plan.attack, range=plan.yards)
        ),
        "ordered": plan.attack.ordered,
    }


def calls(attack: Attack) -> list[str]:
    """An attack's options, in the words of the table language."""
    effort, ammo = attack.effort, attack.ammo
    ruling = effort.ruling
    said = (
        attack.part and f"at {attack.part}",
        attack.range is not None and f"range {attack.range}",
        attack.fire,
        attack.yards and f"yards {attack.yards}",
        attack.at and f"at {attack.at[0]} {attack.at[1]}",
        attack.off_hand and "off hand",
        attack.moving and "moving",
        attack.position,
        attack.opponents > 1 and f"opponents {attack.opponents}",
        effort.willpower and "wp",
        effort.specialty and "spec",
        ruling and f"diff {ruling.amount:{'+' if ruling.relative else ''}}",
        effort.bonus and f"bonus {effort.bonus:+}",
        ammo and (f"ammo {ammo}" if isinstance(ammo, str) else f"ammo {ammo:+}"),
    )
    return [str(call) for call in said if call]


def _try_roll(ctx: Context, plan: AttackPlan, given: tuple[Defend, ...]) -> bool:
    """Roll the attack unless a target must still be asked."""
    state = ctx.state
    answers = {reply.who: reply for reply in given if reply.who in plan.attack.targets}
    for target_plan in plan.targets:
        if target_plan.target.id not in answers and (
            reply := unasked_answer(state, plan, target_plan)
        ):
            answers[target_plan.target.id] = reply
    if len(answers) < len(plan.targets):
        state.fight.waiting = Waiting(plan.attack, tuple(answers.values()))
        return False
    state.fight.waiting = None
    _roll(ctx, plan, answers)
    return True


def unasked_answer(state: State, plan: AttackPlan, target_plan: TargetPlan) -> Defend | None:
    """The answer of a target that has no choice, or has made it beforehand."""
    target = target_plan.target
    habit = "always" if target.away and target.defend == "ask" else target.defend
    if habit == "never":
        return Defend(target.id, "take")
    choices = open_defences(state, plan, target_plan)
    if not choices:
        return Defend(target.id, "cannot")
    if habit == "ask":
        return None
    willing = ("set aside", "guard", "action", "abort") if habit == "always" else ("set aside",)
    for origin in willing:
        for choice in choices:
            if choice.source.origin == origin:
                return choice.answer
    return Defend(target.id, "take")


def commit_attack(
    ctx: Context, plan: AttackPlan, answers: dict[int, Defend]
) -> list[Defence | None]:
    """Spend all that an attack and its answers cost. Returns the defence that each target makes."""
    has_acted(ctx, plan.attacker, plan.tags)
    if ctx.watched:
        ctx.tell(events.Attacks(type="attack", **headline(plan), rolled=plan.pool is not None))
    defences = [_defend(ctx, plan, each, answers[each.target.id]) for each in plan.targets]
    _pay(ctx, plan)
    return defences


def _roll(ctx: Context, plan: AttackPlan, answers: dict[int, Defend]) -> None:
    attacker, defences = plan.attacker, commit_attack(ctx, plan, answers)
    successes = ctx.roll(attacker, plan.pool).successes if plan.pool else plan.sure_net
    for each, defence, dealt in zip(plan.targets, defences, plan.deal(successes), strict=True):
        reply = answers[each.target.id]
        if each.target.hidden and each.target.absent:
            # The attacker's own roll for damage would show that someone was there.
            with ctx.concerning("event", each.target):
                _strike(ctx, plan, each, defence or reply, dealt)
        else:
            _strike(ctx, plan, each, defence or reply, dealt)


def _strike(
    ctx: Context, plan: AttackPlan, target_plan: TargetPlan, met: Defence | Defend, dealt: int
) -> None:
    target, dodged = target_plan.target, 0
    if isinstance(met, Defend):
        verb = "take" if met.verb == "take" else "cannot"
    else:
        verb = met.answer.verb
        if dealt:
            dodged = ctx.roll(target, met.pool, defence=verb).successes
    net = max(dealt - dodged, 0)
    hit = net >= target_plan.needs
    if ctx.watched:
        ctx.tell(
            events.HitOrMiss(
                type="outcome",
                who=plan.attacker.name,
                target=target.name,
                defence=verb,
                dealt=dealt,
                net=net,
                hit=hit,
                cost_go=isinstance(met, Defence) and met.cost_go,
                could_split=isinstance(met, Defence) and met.could_split,
            )
        )
    if hit:
        land(ctx, plan, target_plan, net)
    else:
        miss(ctx, plan)


def _defend(
    ctx: Context, plan: AttackPlan, target_plan: TargetPlan, reply: Defend
) -> Defence | None:
    if reply.verb in ("take", "cannot"):
        return None
    try:
        defence = plan_defence(ctx.state, plan, target_plan, reply)
    except Refusal:
        # It was legal when it was given; the Storyteller has changed things since.
        return None
    turn = target_plan.target.turn
    had_go, splittable = bool(turn.actions), turn.actions == (WHOLE,) and not turn.acted
    if not commit_defence(ctx, defence):
        return None
    if not had_go or turn.actions:
        return defence
    # Where turns are declared, the time to split has long gone by.
    timely = ctx.state.rules.settings.declare != "reverse" and target_plan.target.defend == "ask"
    return defence._replace(cost_go=True, could_split=splittable and timely)


def _pay(ctx: Context, plan: AttackPlan) -> None:
    state, attacker, attack, chosen = ctx.state, plan.attacker, plan.attack, plan.chosen
    if not _is_paid(attack):
        use_action(state, attacker, shared=plan.pool is not None and not attack.power)
        if attack.power:
            pay_for_power(ctx, attack.power)
    if chosen.way == "throwing" and chosen.held:
        disarm(attacker, chosen.name)
    elif not attack.power:
        attacker.scene.last_attack = _repeatable(attack)
    if plan.rounds:
        attacker.ammo[chosen.name] -= plan.rounds
        attacker.turn.shots += (chosen.name,)
    for target_plan in plan.targets:
        target = target_plan.target
        target.scene.attacked_on = state.fight.turn
        if chosen.way == "close" and attacker.id not in target.turn.opponents:
            target.turn.opponents += (attacker.id,)


def _repeatable(attack: Attack) -> Attack:
    """The attack without what was granted or paid for only once."""
    effort = Effort(specialty=True) if attack.effort.specialty else NO_EFFORT
    if attack.effort == effort and attack.ammo is None and not (attack.ordered or attack.dared):
        return attack
    return replace(attack, effort=effort, ammo=None, ordered=False, dared=False)


def _check_cancel(state: State, move: OtherMove) -> None:
    waiting = state.fight.waiting
    if not waiting or waiting.attack.who != move.who:
        raise Refusal(f"{state.fighters[move.who].name} has no attack waiting to withdraw.")


@move_rule("cancel", "any", _check_cancel)
def _cancel(ctx: Context, move: OtherMove) -> None:
    withdraw(ctx)
    # Or the standing order would make the same attack again at once.
    fighter = ctx.state.fighters[move.who]
    if fighter.scene.order:
        fighter.scene.order = None
        ctx.note(fighter, "no-order")
