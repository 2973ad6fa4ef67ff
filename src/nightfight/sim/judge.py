"""What each attack and defence is worth, by the exact odds."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from nightfight.odds._worth import worth
from nightfight.rules import (
    HOLDING,
    NO_EFFORT,
    Attack,
    AttackPlan,
    Change,
    Effect,
    Effort,
    Fighter,
    Refusal,
    State,
    TargetPlan,
    attacks_on,
    open_defences,
    plan_attack,
)
from nightfight.sim.stances import ATTACKER, REMEMBERED, TARGET, Exposure, Stance, Stances

WILLPOWER = Effort(willpower=True)


class Call(NamedTuple):
    """An attack on nobody in particular."""

    verb: str
    weapon: str | None
    part: str | None
    fire: Literal["burst", "auto"] | None


@dataclass(frozen=True, slots=True)
class Choice:
    """An attack, and the levels that it deals on average."""

    call: Call
    levels: float
    rounds: int
    strong: bool
    # A gun's normal range; 0 for any other attack.
    range: int


class Guard(NamedTuple):
    """A defence, the levels that it saves on average, and those of the attack undefended."""

    saves: float
    verb: str
    faces: float


class Judge:
    def __init__(self, stances: Stances) -> None:
        self._stances = stances
        self.choices = lru_cache(REMEMBERED)(self._choices)
        self.best = lru_cache(REMEMBERED)(self._best)
        self.usual = lru_cache(REMEMBERED)(self._usual)
        self.plan = lru_cache(REMEMBERED)(self._plan)
        self.guard = lru_cache(REMEMBERED)(self._guard)
        self.boost = lru_cache(REMEMBERED)(self._boost)
        self._defender = lru_cache(REMEMBERED)(stances.defender)

    def best_on(self, fighter: Fighter, foe: Fighter) -> float:
        """The mean levels of a fighter's best attack, were distance no matter."""
        return self.best(self._stances.stance(fighter), self._stances.exposure(foe))

    def _best(self, stance: Stance, exposure: Exposure) -> float:
        choices = self.choices(stance, exposure, None)
        return choices[0].levels if choices else 0

    def _usual(self, stance: Stance, exposure: Exposure) -> float:
        return self.best(stance.rested(), exposure)

    def _choices(self, stance: Stance, exposure: Exposure, yards: int | None) -> tuple[Choice, ...]:
        """The attacks that wound their target alone, best first, as if every gun were loaded."""
        state = self._stances.stage(stance, exposure, yards)
        choices = []
        for plan in attacks_on(state, state.fighters[ATTACKER], state.fighters[TARGET]):
            attack, weapon = plan.attack, plan.chosen.weapon
            if weapon.effect in HOLDING or len(plan.targets) > 1:
                continue
            if levels := worth(plan, None):
                call = Call(attack.verb, attack.weapon, attack.part, attack.fire)
                choices.append(Choice(call, levels, plan.rounds, weapon.strength, weapon.range))
        return tuple(sorted(choices, key=lambda choice: -choice.levels))

    def _plan(
        self, stance: Stance, call: Call, exposure: Exposure, yards: int | None, willed: bool
    ) -> AttackPlan | None:
        """An attack between stand-ins. None if wounds or effects now rule it out."""
        state = self._stances.stage(stance, exposure, yards)
        try:
            return plan_attack(state, attack_of(call, ATTACKER, TARGET, willed))
        except Refusal:
            return None

    def _guard(
        self,
        stance: Stance,
        call: Call,
        exposure: Exposure,
        yards: int | None,
        own: Stance,
        crowd: int,
    ) -> Guard | None:
        """The best defence with a whole action, for a target that has met `crowd` others."""
        plan = self.plan(stance, call, exposure, yards, False)
        if plan is None or len(plan.targets) > 1:
            return None
        target = self._defender(exposure, own, crowd)
        state = self._stances.table_of(plan.attacker, target)
        return best_guard(state, plan, TargetPlan(target, *plan.targets[0][1:]))

    def _boost(self, stance: Stance, exposure: Exposure, most: int) -> str | None:
        """The trait below `most` whose next dot adds most to the best attack, if either does."""
        stance = stance.rested()
        fighter = self._stances.attacker(stance, False)
        gains: dict[str | None, float] = {None: self.best(stance, exposure)}
        for trait in ("strength", "dexterity"):
            if fighter.dots(trait) < most:
                dot = Effect("boost", (Change("shift", (trait,), 1),), announced=False)
                gains[trait] = self.best(self._stances.under(stance, dot), exposure)
        return max(gains, key=gains.__getitem__)


def best_guard(state: State, plan: AttackPlan, target_plan: TargetPlan) -> Guard | None:
    alone = plan._replace(targets=(target_plan,))
    levels = worth(alone, None)
    guards = [
        Guard(levels - worth(alone, defence.pool), defence.answer.verb, levels)
        for defence in open_defences(state, plan, target_plan)
    ]
    return max(guards, default=None)


# The same few commands come up in every fight, and frozen ones are slow to build.
@lru_cache(maxsize=REMEMBERED)
def attack_of(call: Call, who: int, target: int, willed: bool) -> Attack:
    effort = WILLPOWER if willed else NO_EFFORT
    return Attack(who, call.verb, (target,), call.weapon, call.part, fire=call.fire, effort=effort)
