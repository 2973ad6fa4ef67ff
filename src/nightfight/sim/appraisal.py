"""What a power is worth, judged from its data by trying its steps on stand-ins.

A power can wound now, make its user's side deal more each turn, or make a foe deal less.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, cast

from nightfight.odds._blows import hit_chance
from nightfight.odds._plans import after_soak, shares
from nightfight.odds._pools import Roll, rolled
from nightfight.odds._powers import successes_of
from nightfight.odds._weights import certain
from nightfight.odds._worth import worth
from nightfight.rules import (
    NO_EFFORT,
    SIDES,
    WHOLE,
    BeastTest,
    Changes,
    Context,
    Effect,
    Fighter,
    PowerPlan,
    Refusal,
    State,
    Step,
    Use,
    amount_of,
    applies,
    beast_pool,
    blood_a_turn,
    can_be_tested,
    carried,
    defined,
    is_boost,
    keep,
    max_blood,
    plan_attack,
    plan_power,
    plan_rolls,
    power_cost,
    spares,
    step_harm,
    subjects,
    take_steps,
)
from nightfight.sim.judge import WILLPOWER, Judge
from nightfight.sim.stances import REMEMBERED, Stances

# The ids of stand-ins.
USER, FOE, ALLY, _SUMMONED = -3, -4, -5, -6
# How long an effect that lasts the scene is taken to last, at most.
SCENE_TURNS = 5
# A point of blood or Willpower, in health levels.
_POINT = 0.3
# Results less likely than this are not looked into.
_UNLIKELY = 0.02
_OUT_OF_ACTION = frozenset(("no actions", "is obedient", "is stunned"))


class Look(NamedTuple):
    """A fighter as a power is judged by: with only the effects that will last."""

    sheet: int
    effects: Changes
    weapons: tuple[str, ...]
    has_blood: bool
    # The levels that could be healed, where that matters.
    wounds: int = 0


class Trial(NamedTuple):
    """A power, who uses it, the foe that they face, and whom it is used on, if anyone."""

    power: str
    on: int | None
    user: Look
    foe: Look
    ally: Look | None = None


class Gain(NamedTuple):
    """Levels dealt or saved once, and so many more of each for some turns."""

    dealt: float = 0
    saved: float = 0
    turns: int = 0
    dealt_a_turn: float = 0
    saved_a_turn: float = 0

    def times(self, chance: float) -> "Gain":
        dealt, saved, turns, more, less = self
        return Gain(dealt * chance, saved * chance, turns, more * chance, less * chance)


class Appraisal(NamedTuple):
    blood: int
    willpower: int
    # Whether Willpower is spent on its roll too.
    willed: bool
    # The later turns that its user loses in waiting for it.
    waits: int
    gains: tuple[Gain, ...]

    @property
    def cost(self) -> float:
        return _POINT * (self.blood + self.willpower)

    @property
    def does_good(self) -> bool:
        return any(max(g.dealt, g.saved, g.dealt_a_turn, g.saved_a_turn) > 0 for g in self.gains)

    def worth(self, turns_left: float, rate: float) -> float:
        """In levels dealt for each action, if a level saved is worth `rate` of those."""
        total, left = -self.cost, max(turns_left - self.waits, 0)
        for dealt, saved, turns, more, less in self.gains:
            total += dealt + rate * saved + min(turns, left) * (more + rate * less)
        return total / (1 + self.waits)

    @property
    def only_hinders(self) -> bool:
        return not any(gain.dealt > 0 or gain.dealt_a_turn > 0 for gain in self.gains)


class Appraiser:
    def __init__(self, state: State, stances: Stances, judge: Judge) -> None:
        self._state, self._rules, self._stances, self._judge = state, state.rules, stances, judge
        self.appraise = lru_cache(REMEMBERED)(self._appraise)
        self._gains = lru_cache(REMEMBERED)(self._gains_of)
        self._stage = lru_cache(REMEMBERED)(self._stage_of)
        self._look = lru_cache(REMEMBERED)(self._look_of)

    def look(self, fighter: Fighter, *, as_user: bool = False) -> Look:
        sheet, has_blood = self._stances.sheet(fighter), as_user or fighter.blood > 0
        return self._look(sheet, fighter.id, fighter.changes, fighter.weapons, has_blood, as_user)

    def _look_of(
        self,
        sheet: int,
        id_: int,
        changes: Changes,
        weapons: tuple[str, ...],
        has_blood: bool,
        as_user: bool,
    ) -> Look:
        """A user's look has what others have done to it too, as a power may be the cure."""
        innate = len(self._stances.bare(sheet, id_).body.innate)
        kept = tuple(
            Effect(e.name, e.changes, power=e.power, tags=e.tags, group=e.group)
            for e in changes.effects[innate:]
            if (e.until is None and not (is_boost(e) or _is_passing(e)))
            and (as_user or e.source in (None, id_))
        )
        return Look(sheet, self._stances.shared(kept), weapons, has_blood)

    def _appraise(
        self, trial: Trial, user_wounds: int, foe_willpower: int, willed: bool
    ) -> Appraisal | None:
        """None if the power cannot be used so."""
        state = self._stage(trial.user, trial.foe, trial.ally).copy()
        user, power = state.fighters[USER], self._rules.powers[trial.power]
        user.bashing, state.fighters[FOE].willpower = user_wounds, foe_willpower
        use = self._use(trial, user)
        try:
            plan = plan_power(state, use)
        except Refusal:
            return None
        willed = willed and (plan.pool is not None or power.is_attack)
        plan = plan_rolls(state, replace(use, effort=WILLPOWER if willed else NO_EFFORT))
        blood, willpower = power_cost(state, use)
        paying = -(-blood // (blood_a_turn(self._rules, user) or 1))
        waits = max(power.slow - (blood - power.blood), paying - 2, 0)
        return Appraisal(blood, willpower, willed, waits, self._expected(trial, state, plan))

    def _use(self, trial: Trial, user: Fighter) -> Use:
        """Where the user may pay more blood, it pays what one turn allows."""
        power, blood = self._rules.powers[trial.power], None
        if power.more_blood or power.slow:
            most = user.dots(power.most_blood) if power.most_blood else user.blood
            most = most if power.more_blood else power.blood + power.slow
            blood = max(power.blood, min(blood_a_turn(self._rules, user), most))
        return Use(USER, trial.power, () if trial.on is None else (trial.on,), blood=blood)

    def _expected(self, trial: Trial, state: State, plan: PowerPlan) -> tuple[Gain, ...]:
        gains, lands = [], 1.0
        if plan.attack:
            attack = plan_attack(state, plan.attack)
            gains.append(Gain(worth(attack, None) * (1 if trial.on == FOE else -1)))
            lands = float(hit_chance(shares(attack)[0], 1))
        if plan.power.reach == "next hit":
            plan = plan_rolls(state, replace(plan.use, targets=(FOE,), stage="landed"))
        for successes, chance in successes_of(plan).chances.items():
            if successes and chance >= _UNLIKELY:
                gains += [gain.times(lands * chance) for gain in self._gains(trial, successes)]
        return _merged(gains)

    def _gains_of(self, trial: Trial, successes: int) -> list[Gain]:
        """What the steps do after so many successes. Those that roll are judged by their odds."""
        before = self._stage(trial.user, trial.foe, trial.ally)
        after = before.copy()
        use = self._use(trial, after.fighters[USER])
        if self._rules.powers[use.power].reach == "next hit":
            use = replace(use, targets=(FOE,), stage="landed")
        plan, gains = plan_rolls(after, use), []
        for step in plan.power.steps:
            if step.do in ("hurt", "test") and not step.botch:
                for subject in subjects(plan, step, successes):
                    if applies(plan, step, subject):
                        gains += self._rolled(before, plan, step, subject, successes)
        certain_steps = tuple(s for s in plan.power.steps if s.do not in ("hurt", "test"))
        plan = plan._replace(power=replace(plan.power, steps=certain_steps))
        # The summoned roll no initiative between turns. Any other roll, as for hunger, succeeds.
        after.fight.phase = "between"
        ctx = Context(after, lambda count: [SIDES - 1] * count, watched=False)
        take_steps(ctx, plan, successes, botch=False)
        return [*gains, *self._difference(before, after)]

    def _rolled(
        self, before: State, plan: PowerPlan, step: Step, subject: Fighter, successes: int
    ) -> list[Gain]:
        rules = self._rules
        if step.do == "hurt":
            harm = step_harm(rules, plan, step, subject)
            levels = after_soak(certain(amount_of(plan, step, successes)), harm)
            mean = min(float(levels.mean), subject.room)
            return [Gain(dealt=mean) if subject.id == FOE else Gain(saved=-mean)]
        test = cast(BeastTest, step.what)
        if not can_be_tested(rules, subject, test):
            return []
        pool = beast_pool(rules, subject, test, step.difficulty or rules.numbers.beast_difficulty)
        fails = 1 - float(rolled(Roll.of(pool)).successes.at_least(1))
        after = before.copy()
        keep(after.fighters[subject.id], defined(rules, test))
        return [gain.times(fails) for gain in self._difference(before, after)]

    def _difference(self, before: State, after: State) -> list[Gain]:
        gains, foe = [], after.fighters[FOE]
        for id_, now in after.fighters.items():
            if (was := before.fighters.get(id_)) is None:
                pace = self._pace(replace(now, id=_SUMMONED), foe)
                gains.append(Gain(turns=SCENE_TURNS, dealt_a_turn=pace))
                continue
            points = _POINT * (now.blood - was.blood + now.willpower - was.willpower)
            healed = was.wounds - now.wounds
            gains.append(Gain(-healed - points) if id_ == FOE else Gain(points, healed))
            if now.changes is not was.changes:
                other = before.fighters[USER if id_ == FOE else FOE]
                gains.append(self._effects_gain(was, now, other, after.fight.turn))
        return gains

    def _effects_gain(self, was: Fighter, now: Fighter, other: Fighter, turn: int) -> Gain:
        """How new effects on one fighter change its exchange of blows with another."""
        new = [effect for effect in now.effects if effect not in was.effects]
        turns = max((_turns(effect, turn) for effect in new), default=SCENE_TURNS)
        deals = self._pace(now, other) - self._pace(was, other)
        takes = self._pace(other, now) - self._pace(other, was) + _toll(now) - _toll(was)
        if now.id == FOE:
            return Gain(0, 0, turns, takes, -deals)
        # One who hides from the fight, as mist or in the earth, only leaves it to the others.
        return Gain(0, 0, turns, deals, -takes if self._pace(now, other) else 0)

    def _pace(self, fighter: Fighter, other: Fighter) -> float:
        """The levels that one deals to the other in a turn."""
        idle = not _OUT_OF_ACTION.isdisjoint(fighter.changes.flags)
        if idle or spares(fighter, other) or other.unseen_by(fighter):
            return 0
        return self._judge.best_on(fighter, other) * actions_a_turn(fighter)

    def _stage_of(self, user: Look, foe: Look, ally: Look | None) -> State:
        fighters = [self._stand_in(user, USER), self._stand_in(foe, FOE)]
        if ally:
            fighters.append(self._stand_in(ally, ALLY))
        return self._stances.table_of(*fighters)

    def _stand_in(self, look: Look, id_: int) -> Fighter:
        fighter = self._stances.bare(look.sheet, id_)
        fighter.name, fighter.side = str(id_), "foes" if id_ == FOE else "friends"
        fighter.weapons, fighter.bashing = look.weapons, look.wounds
        fighter.ammo = {n: w.clip for n, w in carried(self._state, fighter).items() if w.is_gun}
        # Enough to pay with, and room to drink.
        fighter.blood = -(-max_blood(self._rules, fighter) // 2) if look.has_blood else 0
        fighter.willpower, fighter.turn.actions = fighter.dots("willpower"), (WHOLE,)
        fighter.set_effects(tuple(e._replace(source=id_) for e in look.effects.effects))
        return fighter


def actions_a_turn(fighter: Fighter) -> int:
    return 1 + fighter.dots("celerity") + len(fighter.changes.of("extra"))


def is_hindered(fighter: Fighter) -> bool:
    """Whether someone else has already put a limit on what a fighter may do."""
    return any(
        effect.source not in (None, fighter.id) for _, effect in fighter.changes.limits
    ) or not _OUT_OF_ACTION.isdisjoint(fighter.changes.flags)


def _is_passing(effect: Effect) -> bool:
    """Whether it is one that soon ends or changes, as burning does."""
    return bool(effect.tally or effect.has("until", "douse") or effect.has("is", "obedient"))


def _turns(effect: Effect, turn: int) -> int:
    """An effect that something ends, as a douse or a wound does, is taken to last one turn."""
    if effect.has("is", "obedient") or any(change.form == "until" for change in effect.changes):
        return effect.tally or 1
    return SCENE_TURNS if effect.until is None else effect.until - turn


def _toll(fighter: Fighter) -> float:
    """The levels that a fighter's effects take as each turn ends, less those that they heal."""
    hurts = sum(change.amount for change, _ in fighter.changes.of("hurts"))
    heals = sum(change.amount for change, _ in fighter.changes.of("heals"))
    return hurts - heals - len(fighter.changes.of("regenerates")) / 2


def _merged(gains: list[Gain]) -> tuple[Gain, ...]:
    """One gain for each length of time."""
    by_turns: dict[int, Gain] = {}
    for gain in gains:
        dealt, saved, turns, more, less = by_turns.get(gain.turns, Gain(turns=gain.turns))
        by_turns[turns] = Gain(
            dealt + gain.dealt,
            saved + gain.saved,
            turns,
            more + gain.dealt_a_turn,
            less + gain.saved_a_turn,
        )
    return tuple(by_turns.values())
