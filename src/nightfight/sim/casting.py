"""Choosing a power, when one is worth more than an attack."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nightfight.rules import (
    NO_EFFORT,
    WHOLE,
    Fighter,
    Power,
    State,
    Use,
    blood_a_turn,
    blood_left_this_turn,
    distance,
    power_range,
    powers_of,
)
from nightfight.sim.appraisal import (
    ALLY,
    FOE,
    SCENE_TURNS,
    Appraisal,
    Appraiser,
    Look,
    Trial,
    actions_a_turn,
    is_hindered,
)
from nightfight.sim.judge import WILLPOWER
from nightfight.sim.moves import Moves
from nightfight.sim.spending import Spending
from nightfight.sim.stances import REMEMBERED
from nightfight.sim.targets import FOES_SEEN, Targets

# A power is judged more roughly than an attack, so it must be this much better.
_DOUBT = 1.1
# From too far off to attack, a power that does harm need only be worth this share of an attack.
_FROM_AFAR = 0.5
# A cloud is laid only this many of its least radii from any friend.
_CLOUD_ROOM = 4
_LEAST_MIGHT = 0.1
_MOST_HEALED = 4


def unusable(power: Power) -> str | None:
    """Why no tactic could use a power in a fight."""
    if power.timing == "between fights":
        return "between-fights"
    if not (power.is_attack or power.same_as or any(step.do != "rule" for step in power.steps)):
        return "storyteller"
    return None


class Cast(NamedTuple):
    use: Use
    # In levels dealt.
    worth: float


class _Way(NamedTuple):
    """A power, and whether it is used on nobody, a foe or an ally."""

    name: str
    power: Power
    on: int | None


_Trials = list[tuple[_Way, Trial]]


class Casting:
    def __init__(self, state: State, moves: Moves, targets: Targets, spending: Spending) -> None:
        self._start, self._moves, self._targets, self._spending = state, moves, targets, spending
        self._rules, self._stances = state.rules, moves.stances
        self._appraiser = Appraiser(state, moves.stances, moves.judge)
        self._ways = lru_cache(REMEMBERED)(self._ways_of)
        self._promising = lru_cache(REMEMBERED)(self._promising_of)
        self._might = lru_cache(REMEMBERED)(self._might_of)

    def take_up(self, start: State) -> None:
        self._start = start
        self._might.cache_clear()

    def has_powers(self, fighter: Fighter) -> bool:
        return any(self._ways(self._stances.sheet(fighter), free) for free in (True, False))

    def _ways_of(self, sheet: int, free: bool) -> list[_Way]:
        """The ways of using the powers that are `free`, or else those that take an action."""
        fighter, ways = self._stances.bare(sheet, FOE), []
        for name, power in powers_of(self._rules, fighter).items():
            if unusable(power) or power.same_as or (power.timing == "free") != free:
                continue
            if power.targets not in ("one", "some"):
                ways.append(_Way(name, power, None))
            if power.targets not in ("none", "allies"):
                ways.append(_Way(name, power, FOE))
            if power.targets != "none" and self._helps(fighter, name):
                ways.append(_Way(name, power, ALLY))
        return ways

    def _helps(self, fighter: Fighter, name: str) -> bool:
        """Whether a power would do its user's wounded twin any good."""
        look = self._appraiser.look(fighter, as_user=True)
        trial = Trial(name, ALLY, look, look, look._replace(wounds=1))
        appraisal = self._appraiser.appraise(trial, 0, 1, False)
        return bool(appraisal and appraisal.does_good)

    def use_free_powers(self, fighter: Fighter, foe: Fighter) -> None:
        for way in self._ways(self._stances.sheet(fighter), True):
            ways = [each for each in self._open_ways(fighter, foe, True) if each[0] == way]
            cast = max(self._casts(fighter, foe, ways, 0, 0), key=_worth, default=None)
            if cast and self._moves.play(cast.use):
                self.count(cast.use)

    def choose(
        self, fighter: Fighter, foe: Fighter, engaged: bool, attacks: int = 1
    ) -> Cast | None:
        """The best power for this action, if it beats so many attacks."""
        whole = fighter.turn.actions[:1] in ((WHOLE,), ())
        if not (ways := whole and self._open_ways(fighter, foe, False)):
            return None
        bar = _DOUBT * attacks * self._moves.judge.best_on(fighter, foe)
        to_hinder = math.inf if is_hindered(foe) else bar
        casts = self._casts(fighter, foe, ways, bar if engaged else bar * _FROM_AFAR, to_hinder)
        return max(casts, key=_worth, default=None)

    def _open_ways(self, fighter: Fighter, foe: Fighter, free: bool) -> _Trials:
        look = self._appraiser.look
        return self._promising(look(fighter, as_user=True), look(foe), free)

    def count(self, use: Use) -> None:
        self._moves.ctx.tally.uses[use.who, use.power] += 1

    def _casts(
        self, fighter: Fighter, foe: Fighter, ways: _Trials, bar: float, bar_to_hinder: float
    ) -> Iterator[Cast]:
        appraiser, willed = self._appraiser, self._moves.has_will_to_spare(fighter)
        wounds, outlook = self._stances.stance(fighter).wounds, None
        for way, plain in ways:
            # Only where it matters, so that more trials are alike.
            left = foe.willpower if "willpower left" in way.power.difficulty_from else 1
            for subject in self._subjects(fighter, foe, way):
                trial = self._with_friend(plain, fighter, subject) if way.on != FOE else plain
                appraisal = appraiser.appraise(trial, wounds, left, willed)
                if not (appraisal and self._can_afford(fighter, appraisal)):
                    continue
                outlook = outlook or self._outlook(fighter)
                worth = appraisal.worth(*outlook)
                if worth > bar and (worth > bar_to_hinder or not appraisal.only_hinders):
                    yield Cast(self._use(fighter, subject, way, appraisal), worth)

    def _promising_of(self, user: Look, foe: Look, free: bool) -> _Trials:
        """The ways that could do any good. Whether one helps a friend is left to be seen."""
        found = []
        for way in self._ways(user.sheet, free):
            trial = Trial(way.name, way.on, user, foe)
            helps = way.on == ALLY or (way.on is None and _heals(way.power))
            if helps or ((best := self._appraiser.appraise(trial, 0, 1, True)) and best.does_good):
                found.append((way, trial))
        return found

    def _with_friend(self, trial: Trial, fighter: Fighter, friend: Fighter) -> Trial:
        heals = _heals(self._rules.powers[trial.power])
        wounds = min(friend.bashing + friend.lethal, _MOST_HEALED) if heals else 0
        if friend is not fighter:
            return trial._replace(ally=self._appraiser.look(friend)._replace(wounds=wounds))
        return trial._replace(user=trial.user._replace(wounds=wounds)) if wounds else trial

    def _subjects(self, fighter: Fighter, foe: Fighter, way: _Way) -> list[Fighter]:
        """Those on whom a power could be used now. Nobody repeats one that is still up."""
        name, power, on = way
        if fighter.effects and fighter.effect(name):
            return []
        everyone = self._moves.ctx.state.fighters.values()
        if on is None:
            summons = any(step.do == "summon" for step in power.steps)
            served = summons and any(f.summoner == fighter.id and f.able for f in everyone)
            return [] if served else [fighter]
        if on == FOE:
            if any(e.power == name and not e.has("until", "douse") for e in foe.effects):
                return []
            in_range = self._in_range(fighter, foe, power)
            return [foe] if in_range and not self._clouds_friends(fighter, foe, power) else []
        friends = [
            f for f in everyone if f.side == fighter.side and f is not fighter and not f.gone
        ]
        near = [friend for friend in friends if self._in_range(fighter, friend, power)]
        return sorted(near, key=lambda friend: friend.room)[:FOES_SEEN]

    def _in_range(self, fighter: Fighter, other: Fighter, power: Power) -> bool:
        if (gap := distance(fighter, other)) is None:
            return True
        if power.reach in ("touch", "close"):
            return gap <= self._rules.numbers.reach_yards
        return gap <= (power_range(power, fighter) or gap)

    def _clouds_friends(self, fighter: Fighter, foe: Fighter, power: Power) -> bool:
        if not (power.radius and foe.scene.at):
            return False
        everyone = self._moves.ctx.state.fighters.values()
        friends = [f for f in everyone if f.side == fighter.side and f.able and f is not fighter]
        gaps = [distance(foe, friend) for friend in friends]
        return any(gap is not None and gap <= _CLOUD_ROOM * power.radius for gap in gaps)

    def _can_afford(self, fighter: Fighter, appraisal: Appraisal) -> bool:
        """A power is begun only with as much of its blood as a turn can give."""
        if appraisal.willpower + appraisal.willed > fighter.willpower:
            return False
        if not appraisal.blood:
            return True
        state, now = self._moves.ctx.state, min(appraisal.blood, blood_a_turn(self._rules, fighter))
        # Between turns, what was spent in the last one still shows.
        in_time = not state.fight.in_turn or now <= blood_left_this_turn(state, fighter)
        return in_time and appraisal.blood <= self._spending.spare_blood(fighter)

    def _use(self, fighter: Fighter, subject: Fighter, way: _Way, appraisal: Appraisal) -> Use:
        name, power, on = way
        targets = [] if on is None else [subject]
        if on == FOE and power.targets == "some" and not (power.radius and fighter.scene.at):
            others = [foe for foe in self._targets.foes(fighter) if foe is not subject]
            targets += [foe for foe in others if self._in_range(fighter, foe, power)]
            by_trait = power.most_targets not in ("", "successes")
            del targets[fighter.dots(power.most_targets) if by_trait else FOES_SEEN :]
        effort = WILLPOWER if appraisal.willed else NO_EFFORT
        ids = tuple(target.id for target in targets)
        return Use(fighter.id, name, ids, blood=appraisal.blood or None, effort=effort)

    def _outlook(self, fighter: Fighter) -> tuple[float, float]:
        """The turns that are left to fight, and what a level saved is worth in levels dealt.

        A side that outnumbers its foes gains most by stopping their few blows.
        """
        ours = theirs = room = 0.0
        for each in self._moves.ctx.state.fighters.values():
            if each.able:
                might = self._might(self._stances.sheet(each), each.weapons, each.side)
                if each.side == fighter.side:
                    ours += might
                else:
                    theirs, room = theirs + might, room + each.room
        return min(max(room / ours, 1), SCENE_TURNS), ours / theirs

    def _might_of(self, sheet: int, weapons: tuple[str, ...], side: str) -> float:
        """The levels that a fresh fighter deals in a turn, to the usual foe of its side."""
        fighter = self._stances.bare(sheet, FOE)
        fighter.weapons = weapons
        foes = {self._stances.sheet(f): f for f in self._start.fighters.values() if f.side != side}
        levels = [self._moves.judge.best_on(fighter, foe) for foe in foes.values()][:FOES_SEEN]
        return max(actions_a_turn(fighter) * sum(levels) / len(levels), _LEAST_MIGHT)


def _heals(power: Power) -> bool:
    return any(step.do == "heal" for step in power.steps)


def _worth(cast: Cast) -> float:
    return cast.worth
