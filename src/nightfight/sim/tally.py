"""Counting how fights went."""

from collections import Counter
from dataclasses import dataclass, field, fields

from nightfight.rules import Context, Dice, Fighter, State

# The ways of ending a fight that count as having fallen.
FALLEN = ("incapacitated", "staked", "torpor", "dead")


@dataclass(slots=True)
class Tally:
    """Whole numbers only, so that tallies add up alike in any order."""

    # By side; None is a draw.
    wins: Counter[str | None] = field(default_factory=Counter)
    # By the number of turns.
    lengths: Counter[int] = field(default_factory=Counter)
    # By a fighter's id and condition.
    endings: Counter[tuple[int, str]] = field(default_factory=Counter)
    # The fights in which any player character has "fallen", or is "dead".
    losses: Counter[str] = field(default_factory=Counter)
    # These go by a fighter's id. What the summoned do is counted as their maker's.
    dealt: Counter[int] = field(default_factory=Counter)
    taken: Counter[int] = field(default_factory=Counter)
    blood: Counter[int] = field(default_factory=Counter)
    willpower: Counter[int] = field(default_factory=Counter)
    # By a fighter's id and the name of a weapon or a power.
    attacks: Counter[tuple[int, str]] = field(default_factory=Counter)
    uses: Counter[tuple[int, str]] = field(default_factory=Counter)

    @property
    def fights(self) -> int:
        return self.wins.total()

    def add(self, other: "Tally") -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))


class CountingContext(Context):
    """Counts harm and blood as the rules tell of them."""

    __slots__ = ("actor", "tally")

    def __init__(self, state: State, dice: Dice, *, watched: bool) -> None:
        super().__init__(state, dice, watched=watched)
        self.tally = Tally()
        # Whoever last had a go in this turn.
        self.actor: Fighter | None = None

    def count_wound(self, victim: Fighter, levels: int) -> None:
        # Levels past the end of the track decide nothing.
        levels = min(levels, victim.room)
        self.tally.taken[victim.id] += levels
        dealer = self.actor if self.state.fight.in_turn else self._afflicter(victim)
        if dealer and dealer.side != victim.side:
            self.tally.dealt[dealer.summoner or dealer.id] += levels

    def _afflicter(self, victim: Fighter) -> Fighter | None:
        """Who gave the effect that hurts a victim as the turn ends."""
        sources = [effect.source for _, effect in victim.changes.of("hurts") if effect.source]
        return self.state.fighters.get(sources[0]) if sources else None

    def count_blood(self, fighter: Fighter, points: int) -> None:
        self.tally.blood[fighter.id] += points
