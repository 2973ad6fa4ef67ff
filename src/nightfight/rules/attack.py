"""An attack from its announcement, through the targets' answers, to the roll."""

from dataclasses import replace

from nightfight.rules.actions import use_action
from nightfight.rules.commands import NO_EFFORT, Attack, Defend, Effort
from nightfight.rules.defence import Defence, commit_defence, open_defences, plan_defence
from nightfight.rules.fighter import Fighter
from nightfight.rules.hit import land, miss
from nightfight.rules.plan import Blow, Plan, plan_attack
from nightfight.rules.refusal import Refusal
from nightfight.rules.scene import Event, Scene
from nightfight.rules.state import State, Waiting


def announce(scene: Scene, attack: Attack) -> None:
    plan = plan_attack(scene.state, attack)
    # The weapon is pinned, so that one gained while the attack waits cannot make it ambiguous.
    if plan.arm.name != plan.arm.verb and not attack.weapon:
        plan = plan._replace(attack=replace(attack, weapon=plan.arm.name))
    if not _try_roll(scene, plan, ()) and scene.watched:
        scene.tell("threat", **headline(plan))


def answer(scene: Scene, reply: Defend) -> None:
    state, waiting = scene.state, scene.state.fight.waiting
    assert waiting
    plan = plan_attack(state, waiting.attack)
    if reply.verb != "take":
        plan_defence(state, plan, plan.blows[waiting.attack.targets.index(reply.who)], reply)
    if not _try_roll(scene, plan, (*waiting.answers, reply)):
        scene.note(state.fighters[reply.who], "answered", item=reply.verb)


def resume(scene: Scene) -> None:
    """Look again at a waiting attack after things have changed around it."""
    state, waiting = scene.state, scene.state.fight.waiting
    assert waiting
    attacker = state.fighters.get(waiting.attack.who)
    try:
        plan = plan_attack(state, waiting.attack) if attacker and attacker.turn.actions else None
    except Refusal:
        plan = None
    if plan:
        _try_roll(scene, plan, waiting.answers)
    else:
        withdraw(scene)


def withdraw(scene: Scene) -> None:
    fight = scene.state.fight
    if fight.waiting:
        scene.note(scene.state.fighters.get(fight.waiting.attack.who), "withdrawn")
        fight.waiting = None


def waiting_defences(state: State, fighter: Fighter) -> list[Defence]:
    """The defences open to one target of the waiting attack."""
    waiting = state.fight.waiting
    assert waiting
    plan = plan_attack(state, waiting.attack)
    return open_defences(state, plan, plan.blows[waiting.attack.targets.index(fighter.id)])


def headline(plan: Plan) -> Event:
    """Who attacks whom with what, and everything that was called with it."""
    return {
        "who": plan.attacker.name,
        "targets": [blow.target.name for blow in plan.blows],
        "verb": plan.arm.verb,
        "weapon": None if plan.arm.name == plan.arm.verb else plan.arm.name,
        "calls": calls(plan.attack),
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


def _try_roll(scene: Scene, plan: Plan, given: tuple[Defend, ...]) -> bool:
    """Roll the attack unless a target must still be asked."""
    state = scene.state
    answers = {reply.who: reply for reply in given}
    for blow in plan.blows:
        if blow.target.id not in answers and (reply := _unasked_answer(state, plan, blow)):
            answers[blow.target.id] = reply
    if len(answers) < len(plan.blows):
        state.fight.waiting = Waiting(plan.attack, tuple(answers.values()))
        return False
    state.fight.waiting = None
    _roll(scene, plan, answers)
    return True


def _unasked_answer(state: State, plan: Plan, blow: Blow) -> Defend | None:
    """The answer of a target that has no choice, or has made it beforehand."""
    target = blow.target
    habit = "always" if target.away and target.defend == "ask" else target.defend
    if habit == "never":
        return Defend(target.id, "take")
    choices = open_defences(state, plan, blow)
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


def _roll(scene: Scene, plan: Plan, answers: dict[int, Defend]) -> None:
    state, attacker = scene.state, plan.attacker
    if scene.watched:
        scene.tell("attack", **headline(plan), rolled=plan.pool is not None)
    defences = [_defend(scene, plan, blow, answers[blow.target.id]) for blow in plan.blows]
    _pay(state, plan)
    successes = scene.roll(attacker, plan.pool).successes if plan.pool else plan.sure_net
    for blow, defence, dealt in zip(plan.blows, defences, plan.deal(successes), strict=True):
        target, dodged = blow.target, 0
        if defence and dealt:
            dodged = scene.roll(target, defence.pool, defence=defence.answer.verb).successes
        net = max(dealt - dodged, 0)
        scene.tell(
            "outcome",
            who=attacker.name,
            target=target.name,
            defence=defence.answer.verb if defence else _undefended(answers[target.id]),
            dealt=dealt,
            net=net,
            hit=net >= blow.needs,
        )
        if net >= blow.needs:
            land(scene, plan, blow, net)
        else:
            miss(scene, plan)


def _undefended(reply: Defend) -> str:
    return "take" if reply.verb == "take" else "cannot"


def _defend(scene: Scene, plan: Plan, blow: Blow, reply: Defend) -> Defence | None:
    if reply.verb in ("take", "cannot"):
        return None
    try:
        defence = plan_defence(scene.state, plan, blow, reply)
    except Refusal:
        # It was legal when it was given; the Storyteller has changed things since.
        return None
    return defence if commit_defence(scene, defence) else None


def _pay(state: State, plan: Plan) -> None:
    attacker, attack = plan.attacker, plan.attack
    use_action(state, attacker, shared=plan.pool is not None)
    attacker.bout.last_attack = _repeatable(attack)
    if plan.rounds:
        attacker.ammo[plan.arm.name] -= plan.rounds
        attacker.turn.shots += (plan.arm.name,)
    for blow in plan.blows:
        target = blow.target
        target.bout.attacked_on = state.fight.turn
        if not plan.arm.weapon.is_gun and attacker.id not in target.turn.opponents:
            target.turn.opponents += (attacker.id,)


def _repeatable(attack: Attack) -> Attack:
    """The attack without what was granted or paid for only once."""
    effort = Effort(specialty=True) if attack.effort.specialty else NO_EFFORT
    if attack.effort == effort and attack.ammo is None and not attack.ordered:
        return attack
    return replace(attack, effort=effort, ammo=None, ordered=False)
