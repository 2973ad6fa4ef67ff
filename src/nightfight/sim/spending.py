"""Spending blood, Rage and Willpower on oneself."""

from functools import cache
from typing import NamedTuple

from nightfight.rules import (
    Fighter,
    Ruleset,
    blood_a_turn,
    defined,
    form_effect,
    form_of,
    max_blood,
    max_trait,
    under_sway,
    wound_penalty,
)
from nightfight.sim.moves import Moves, other_move

# One part in this many of a blood pool is kept for healing.
_RESERVE = 4
# What costs an action or Willpower must make the best attack this much better.
_GAIN = 1.5
# Willpower is spent to ignore wounds that take this many dice.
_CRIPPLING = 3


class _Means(NamedTuple):
    """What a sheet has to work with, which no fight changes."""

    blood_a_turn: int
    reserve: int
    most_boost: int
    grows_claws: bool


def _means(rules: Ruleset, fighter: Fighter) -> _Means:
    return _Means(
        blood_a_turn(rules, fighter),
        max_blood(rules, fighter) // _RESERVE,
        min(max_trait(rules, fighter) + rules.numbers.boost_margin, rules.numbers.most_boost),
        fighter.dots("protean") >= rules.numbers.claws_protean and not fighter.claws,
    )


class Spending:
    def __init__(self, moves: Moves) -> None:
        self._moves, self._stances, self._judge = moves, moves.stances, moves.judge
        self._rules = rules = moves.rules
        self._claws, self._control = defined(rules, "claws"), defined(rules, "in control")
        self._resists = {c.word for c in defined(rules, "resisting").changes if c.form == "immune"}
        self._means_of = cache(lambda sheet: _means(rules, moves.stances.bare(sheet, 0)))

    def _means(self, fighter: Fighter) -> _Means:
        return self._means_of(self._stances.sheet(fighter))

    def spare_blood(self, fighter: Fighter) -> int:
        return fighter.blood - self._means(fighter).reserve

    def spend_willpower(self, fighter: Fighter, foe: Fighter) -> None:
        """Throw off Presence, master the Beast, or ignore crippling wounds."""
        moves, who = self._moves, fighter.id
        swayed = "daunts" in foe.changes.by_form or not self._resists.isdisjoint(
            fighter.changes.tags
        )
        if swayed and moves.has_will_to_spare(fighter) and under_sway(moves.ctx.state, fighter):
            moves.announce(other_move(who, "resist"))
        if "only" in fighter.changes.by_form and fighter.willpower:
            stance, exposure = self._stances.stance(fighter), self._stances.exposure(foe)
            freed = self._judge.best(self._stances.under(stance, self._control), exposure)
            if freed > _GAIN * self._judge.best(stance, exposure):
                moves.announce(other_move(who, "control"))
        if wound_penalty(fighter) >= _CRIPPLING and moves.has_will_to_spare(fighter):
            moves.announce(other_move(who, "steel"))

    def shift(self, fighter: Fighter, foe: Fighter) -> bool:
        """Take the form that fights best, by Rage if there is any. True if it took the action."""
        forms = fighter.body.kind.forms
        if form_of(fighter) != forms[0]:
            return False
        stance, exposure = self._stances.stance(fighter), self._stances.exposure(foe)

        def worth(form: str) -> float:
            effect = form_effect(self._rules, fighter, form)
            shifted = self._stances.under(stance, effect) if effect else stance
            return self._judge.best(shifted, exposure)

        form = max(forms, key=worth)
        if form == forms[0] or self._moves.announce(
            other_move(fighter.id, "shift-by-rage", item=form)
        ):
            return False
        return self._moves.act(other_move(fighter.id, "shift", item=form))

    def spend_on_speed(self, fighter: Fighter) -> None:
        """Buy the extra actions that are paid for one at a time."""
        while fighter.rage and self._moves.announce(other_move(fighter.id, "rage")):
            pass
        if self._rules.settings.celerity == "per-action" and (dots := fighter.dots("celerity")):
            more = min(dots - fighter.turn.celerity, self.spare_blood(fighter))
            if more > 0:
                self._moves.buy(other_move(fighter.id, "celerity", amount=more))

    def spend_on_strength(self, fighter: Fighter, foe: Fighter, engaged: bool) -> None:
        """Pay for Potence if it can be used now, then raise traits."""
        means = self._means(fighter)
        if fighter.blood <= means.reserve or fighter.turn.blood >= means.blood_a_turn:
            return
        who, stances, judge = fighter.id, self._stances, self._judge
        exposure = stances.exposure(foe)
        if engaged and self._rules.settings.potence == "dice" and fighter.dots("potence"):
            choices = judge.choices(stances.stance(fighter), exposure, None)
            if choices and choices[0].strong:
                self._moves.buy(other_move(who, "potence"))
        while fighter.turn.blood < means.blood_a_turn and fighter.blood > means.reserve:
            trait = judge.boost(stances.stance(fighter), exposure, means.most_boost)
            if not trait and fighter.dots("stamina") < means.most_boost:
                trait = "stamina"
            if not (trait and self._moves.buy(other_move(who, "boost", item=trait))):
                return

    def wants_claws(self, fighter: Fighter, foe: Fighter) -> bool:
        if "protean" not in fighter.ratings or fighter.has_claws:
            return False
        if not (fighter.blood and self._means(fighter).grows_claws):
            return False
        stance, exposure = self._stances.stance(fighter), self._stances.exposure(foe)
        clawed = self._judge.usual(self._stances.under(stance, self._claws), exposure)
        return clawed > _GAIN * self._judge.usual(stance, exposure)
