"""What many fights add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from nightfight.rules import Fighter, powers_of
from nightfight.sim.casting import unusable
from nightfight.sim.encounter import Encounter
from nightfight.sim.tally import FALLEN, Tally

# Standard deviations that hold 95% of a normal curve.
_Z = 1.959964


@dataclass(frozen=True, slots=True)
class Forecast:
    """The fights played so far, of those `asked` for. It needs fewer once within `enough`."""

    encounter: Encounter
    seed: int
    turn_limit: int
    asked: int
    enough: float = 0
    tally: Tally = field(default_factory=Tally)

    @property
    def widest_margin(self) -> float:
        wins = [self.tally.wins[side] for side in self.encounter.sides]
        counts = [*wins, *self.tally.losses.values()]
        return max(margin(count, self.tally.fights) for count in counts)

    @property
    def finished(self) -> bool:
        return self.tally.fights == self.asked or self.widest_margin <= self.enough

    def to_json(self) -> dict[str, Any]:
        """Plain JSON values. With no fights played, every share is 0 and every margin 1."""
        encounter, tally, fights = self.encounter, self.tally, self.tally.fights
        whole, fighters = fights or 1, encounter.state.fighters.values()
        return {
            "fights": fights,
            "wins": {side: tally.wins[side] / whole for side in encounter.sides},
            "draws": tally.wins[None] / whole,
            "margin": self.widest_margin,
            "mean_turns": sum(turns * count for turns, count in tally.lengths.items()) / whole,
            "margins": {side: margin(tally.wins[side], fights) for side in encounter.sides},
            "turns": {str(turns): count / whole for turns, count in sorted(tally.lengths.items())},
            "fighters": self._fighters(),
            "left_out": list(encounter.left_out),
            "lacking": [{"who": who, "item": item} for who, item in encounter.lacking],
            "unused": [unused for fighter in fighters for unused in self._unused(fighter)],
            "beast": encounter.state.rules.settings.beast != "off",
            "rules": encounter.state.rules.name,
            "seed": self.seed,
            "turn_limit": self.turn_limit,
            "asked": self.asked,
            "finished": self.finished,
        }

    def _fighters(self) -> dict[str, dict[str, Any]]:
        tally, whole = self.tally, self.tally.fights or 1
        attacks, uses = _by_fighter(tally.attacks, whole), _by_fighter(tally.uses, whole)
        return {
            fighter.name: {
                "side": fighter.side,
                **{fate: tally.endings[id_, fate] / whole for fate in (*FALLEN, "fled")},
                "falls": sum(tally.endings[id_, fate] for fate in FALLEN) / whole,
                "dealt": tally.dealt[id_] / whole,
                "taken": tally.taken[id_] / whole,
                "blood": tally.blood[id_] / whole,
                "willpower": tally.willpower[id_] / whole,
                "attacks": attacks.get(id_, {}),
                "powers": uses.get(id_, {}),
            }
            for id_, fighter in self.encounter.state.fighters.items()
        }

    def _unused(self, fighter: Fighter) -> list[dict[str, str]]:
        """The powers and weapons that played no part, each with the reason."""
        powers = powers_of(self.encounter.state.rules, fighter)
        reasons = {
            name: unusable(power) or "never-best"
            for name, power in powers.items()
            if not (power.same_as or self.tally.uses[fighter.id, name] or fighter.effect(name))
        }
        idle = [name for name in fighter.weapons if not self.tally.attacks[fighter.id, name]]
        reasons |= dict.fromkeys(idle, "never-best")
        return [{"who": fighter.name, "what": what, "why": why} for what, why in reasons.items()]


def share_done(forecasts: Sequence[Forecast]) -> float:
    """A margin narrows with the square root of the fights played."""
    shares = [
        max(each.tally.fights / each.asked, (each.enough / each.widest_margin) ** 2)
        for each in forecasts
    ]
    return sum(min(share, 1) for share in shares) / len(shares)


def _by_fighter(counts: Counter[tuple[int, str]], fights: int) -> dict[int, dict[str, float]]:
    """How often each fighter did each thing in a fight, the most usual first."""
    means: dict[int, dict[str, float]] = {}
    for (id_, what), count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        means.setdefault(id_, {})[what] = count / fights
    return means


def margin(wins: int, fights: int) -> float:
    """How far the true chance may be from the share won, at 95%.

    This is the longer arm of Wilson's interval, which is honest even when one side always won.
    """
    if not fights:
        return 1.0
    share, pull = wins / fights, _Z**2 / fights
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return abs(centre - share) + reach
