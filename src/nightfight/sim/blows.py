"""Choosing an attack, making it, and answering it."""

from functools import lru_cache

from nightfight.rules import (
    NO_EFFORT,
    Attack,
    AttackPlan,
    Declare,
    Defend,
    Fighter,
    Refusal,
    TargetPlan,
    commit_attack,
    commit_declared,
    distance,
    plan_attack,
    play,
    play_on,
    unasked_answer,
    wound,
)
from nightfight.sim.draws import Blow, Draws
from nightfight.sim.judge import WILLPOWER, Call, Choice, Guard, attack_of, best_guard
from nightfight.sim.moves import Moves, other_move
from nightfight.sim.stances import REMEMBERED, Stance
from nightfight.sim.targets import Targets

_defend = lru_cache(maxsize=REMEMBERED)(Defend)


class Blows:
    """Without `draws`, every die is rolled."""

    def __init__(self, moves: Moves, targets: Targets, draws: Draws | None) -> None:
        self._moves, self._targets, self._draws = moves, targets, draws
        self._ctx, self._stances, self._judge = moves.ctx, moves.stances, moves.judge
        self._declared: dict[int, Choice] = {}

    def attack(self, fighter: Fighter, foe: Fighter, gap: int | None) -> bool:
        """Make the best attack from so far off that is loaded, or reload for a better one."""
        stance, exposure = self._stances.stance(fighter), self._stances.exposure(foe)
        yards = None if gap is None else self._stances.band(stance, gap)
        worth, gun = 0.0, None
        for choice in self._judge.choices(stance, exposure, yards):
            weapon = choice.call.weapon
            if choice.rounds and weapon and choice.rounds > fighter.ammo[weapon]:
                wait = self._ctx.state.weapons[weapon].reload - fighter.reloading.count(weapon)
                if choice.levels / (1 + wait) > worth:
                    worth, gun = choice.levels / (1 + wait), weapon
            elif choice.levels < worth:
                break
            elif self._moves.declaring:
                if self._declare(fighter, foe, choice):
                    return True
            elif self._strike(fighter, foe, choice, stance, yards):
                return True
        if gun is None:
            # Another foe may be easier to hurt.
            self._targets.give_up(fighter)
        return gun is not None and self._moves.act(other_move(fighter.id, "reload", item=gun))

    def _declare(self, fighter: Fighter, foe: Fighter, choice: Choice) -> bool:
        attack = attack_of(choice.call, fighter.id, foe.id, False)
        if self._draws and _is_as_its_stand_in(fighter):
            commit_declared(self._ctx, fighter, attack)
            play_on(self._ctx)
        elif not self._moves.play(Declare(fighter.id, attack)):
            return False
        self._declared[fighter.id] = choice
        self._targets.threaten(foe, choice.levels)
        return True

    def as_declared(self, fighter: Fighter, foe: Fighter) -> bool:
        stance = self._stances.stance(fighter)
        yards = self._stances.band(stance, distance(fighter, foe)) if fighter.scene.at else None
        return self._strike(fighter, foe, self._declared[fighter.id], stance, yards)

    def _strike(
        self, fighter: Fighter, foe: Fighter, choice: Choice, stance: Stance, yards: int | None
    ) -> bool:
        ctx, call = self._ctx, choice.call
        # Willpower matters most on the blow that could fell a foe.
        willed = foe.room <= 2 * choice.levels and self._moves.has_will_to_spare(fighter)
        answer = None
        if foe.defend == "ask":
            answer = self._answer(fighter, foe, stance, call, yards)
        exposure = self._stances.exposure(foe, boosted=True)
        blow = self._draws and self._draws.blow(stance, call, exposure, yards, willed)
        attack, declared = attack_of(call, fighter.id, foe.id, False), fighter.turn.declared
        # Whether a declared action may be changed is for the rules to say.
        timely = declared is None or declared is attack or self._moves.is_timely(attack)
        if blow and timely and _is_as_its_stand_in(fighter) and _is_open(fighter, foe):
            self._draw(blow, _recast(blow.plan, attack, fighter, foe), answer)
        elif not self._roll(attack_of(call, fighter.id, foe.id, willed), answer):
            return False
        ctx.tally.attacks[fighter.id, call.weapon or call.verb] += 1
        return True

    def _draw(self, blow: Blow, plan: AttackPlan, answer: Defend | None) -> None:
        assert self._draws
        ctx, (target_plan,) = self._ctx, plan.targets
        answer = answer or unasked_answer(ctx.state, plan, target_plan)
        assert answer
        assert target_plan.harm
        (defence,) = commit_attack(ctx, plan, {answer.who: answer})
        if plan.pool and plan.pool.costs_willpower:
            ctx.spend_willpower(plan.attacker)
        levels = self._draws.levels(blow, defence.pool if defence else None)
        if defence and defence.pool.costs_willpower and levels is not None:
            ctx.spend_willpower(target_plan.target)
        if levels:
            wound(ctx, target_plan.target, target_plan.harm, levels)
        play_on(ctx)

    def _roll(self, attack: Attack, answer: Defend | None) -> bool:
        state = self._ctx.state
        if attack.weapon and state.weapons[attack.weapon].blast and self._endangers_side(attack):
            return False
        if not self._moves.play(attack):
            return False
        waiting = state.fight.waiting
        if answer and waiting and answer.who in waiting.unanswered and not waiting.attack.power:
            self._give(answer)
        return True

    def _endangers_side(self, attack: Attack) -> bool:
        try:
            plan = plan_attack(self._ctx.state, attack)
        except Refusal:
            return True
        return any(each.target.side == plan.attacker.side for each in plan.targets)

    def answer_waiting(self) -> None:
        """Answer for one target of a blast or a power."""
        state = self._ctx.state
        assert state.fight.waiting
        plan = plan_attack(state, state.fight.waiting.attack)
        target_plan = plan.against(state.fight.waiting.unanswered[0])
        guard = best_guard(state, plan, target_plan)
        self._give(self._weigh(guard, target_plan.target, plan.attacker))

    def _give(self, answer: Defend) -> None:
        if not self._moves.play(answer):
            play(self._ctx, _defend(answer.who, "take"))

    def _answer(
        self, attacker: Fighter, target: Fighter, stance: Stance, call: Call, yards: int | None
    ) -> Defend:
        turn = target.turn
        if not (turn.actions or turn.set_aside or turn.guard is not None):
            return _defend(target.id, "take")
        crowd = len(turn.opponents) - (attacker.id in turn.opponents)
        own, exposure = self._stances.stance(target), self._stances.exposure(target)
        guard = self._judge.guard(stance, call, exposure, yards, own, crowd)
        return self._weigh(guard, target, attacker)

    def _weigh(self, guard: Guard | None, target: Fighter, attacker: Fighter) -> Defend:
        """Defend if it is free, or saves more of one's health than an attack takes of a foe's."""
        if guard is None:
            return _defend(target.id, "take")
        if not target.turn.set_aside and target.turn.guard is None:
            foe = self._targets.foe(target) or attacker
            forgone = self._judge.best_on(target, foe) / (foe.room or 1)
            if guard.saves <= forgone * target.room:
                return _defend(target.id, "take")
        willed = guard.faces >= target.room and self._moves.has_will_to_spare(target)
        return _defend(target.id, guard.verb, None, WILLPOWER if willed else NO_EFFORT)


def _is_as_its_stand_in(fighter: Fighter) -> bool:
    """Whether nothing bears on a fighter's attack that its stance leaves out."""
    scene = fighter.scene
    return (
        scene.holding is None
        and scene.held_by is None
        and scene.aim_at is None
        and fighter.turn.actions[0].kind in ("whole", "celerity")
        and isinstance(fighter.defend, str)
    )


def _is_open(fighter: Fighter, foe: Fighter) -> bool:
    """Whether neither is unseen, and nothing forbids one foe that it would not forbid all."""
    flags = fighter.changes.flags
    return not (
        "is unseen" in flags or "no attacks on source" in flags or "is unseen" in foe.changes.flags
    )


def _recast(plan: AttackPlan, attack: Attack, fighter: Fighter, foe: Fighter) -> AttackPlan:
    """The stand-ins' plan, with the real fighters in their places."""
    _, _, chosen, tags, pool, sure_net, (target_plan,), rounds, located, yards, nerve = plan
    if attack.fire == "auto" or attack.verb == "spray":
        rounds = fighter.ammo[chosen.name]
    targets = (TargetPlan(foe, *target_plan[1:]),)
    return AttackPlan(
        attack, fighter, chosen, tags, pool, sure_net, targets, rounds, located, yards, nerve
    )
