"""One command being played: the state that it changes, its dice, and the events so far."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import cast

from nightfight.rules.dice.pools import check_size, rulings_for
from nightfight.rules.dice.scoring import (
    Dice,
    Parts,
    Pool,
    Score,
    Scoring,
    faces_needed,
    score,
    throw,
)
from nightfight.rules.model import events
from nightfight.rules.model.events import Event
from nightfight.rules.model.fighter import Fighter
from nightfight.rules.model.refusal import Refusal
from nightfight.rules.model.secrecy import Concern, Guarded, named
from nightfight.rules.model.state import Miscount, State

_MOST_EVENTS = 20_000


class WrongCount(Refusal):
    """The dice that were entered for a roll are not as many as it takes."""

    miscount: Miscount


class Context:
    __slots__ = ("_concerns", "dice", "events", "paused_now", "state", "unsettled", "watched")

    def __init__(self, state: State, dice: Dice, *, watched: bool = True) -> None:
        self.state = state
        self.dice = dice
        # Nobody watches a simulated fight, so it keeps no events, and may skip costly ones.
        self.watched = watched
        self.events: list[Event] = []
        # Set when someone falls or leaves, as whatever they kept up may now have to end.
        self.unsettled = False
        # Set when something has just been left to the Storyteller.
        self.paused_now = False
        self._concerns: list[tuple[Concern, str]] = []

    def tell(self, event: Guarded, concern: Concern = "event", of: Iterable[str] = ()) -> None:
        """Keep an event, marked with the fighters whom it concerns more than its type says."""
        if not self.watched:
            return
        if len(self.events) >= _MOST_EVENTS:
            raise Refusal(f"One line can give {_MOST_EVENTS:,} results at most. Split it.", "limit")
        told = cast(Event, event)
        concerns = [*self._concerns, *((concern, name) for name in of)]
        if absent := self.state.absent:
            concerns += [("unseen", name) for name in set(named(told)).intersection(absent)]
        for why, name in sorted(concerns):
            told.setdefault("secrets", {}).setdefault(why, []).append(name)
        self.events.append(told)

    @contextmanager
    def concerning(self, concern: Concern, *fighters: Fighter) -> Iterator[None]:
        """Mark every event told in here as giving these fighters away."""
        before = self._concerns
        self._concerns = [*before, *((concern, fighter.name) for fighter in fighters)]
        try:
            yield
        finally:
            self._concerns = before

    def note(
        self,
        fighter: Fighter | None,
        what: str,
        target: Fighter | None = None,
        item: str | None = None,
        amount: int | None = None,
    ) -> None:
        """Tell of something that needs no arithmetic. `amount` may be a fighter's secret."""
        if self.watched:
            who, other = (each.name if each else None for each in (fighter, target))
            self.tell(
                events.Note(type="note", who=who, what=what, target=other, item=item, amount=amount)
            )

    def roll(
        self,
        fighter: Fighter | None,
        pool: Pool,
        *,
        reason: str | None = None,
        defence: str | None = None,
    ) -> Score:
        """Roll a pool and pay its Willpower. With no dice and nothing automatic, it scores 0."""
        if not pool.size and not pool.automatic:
            return Score(0, False)
        # A damage roll was checked when its attack was made, before successes added to it.
        if pool.purpose != "damage":
            check_size(pool, fighter)
        entered = None
        if fighter:
            if fighter.entered and pool.size:
                entered = _take_entered(fighter, pool.purpose, lambda f: faces_needed(pool, f))
            if fighter.rulings:
                for key in rulings_for(fighter, pool.purpose):
                    del fighter.rulings[key]
            if pool.costs_willpower:
                self.spend_willpower(fighter)
        faces = entered or throw(pool, self.dice)
        result = score(pool, faces)
        if self.watched:
            event = _roll_event(fighter, pool, faces, result, entered is not None)
            if reason is not None:
                event["reason"] = reason
            if defence:
                event["defence"] = defence
            self.tell(event, "difficulty", pool.secret_of)
        return result

    def roll_die(self, fighter: Fighter, purpose: str, plus: Parts | None = None) -> int:
        """Roll one die for its face. Returns the total, which is the event's successes."""
        entered = _take_entered(fighter, purpose, lambda _: 1) if fighter.entered else None
        faces = entered or self.dice(1)
        total = max(faces[0] + sum(plus.values()), 0) if plus else faces[0]
        if self.watched:
            die = Pool(purpose, 1, 0, Scoring(), 0, {}, {}, plus or {})
            event = _roll_event(fighter, die, faces, Score(total, False), entered is not None)
            event["difficulty"] = None
            if purpose == "location":
                event["location"] = self.state.rules.locations[total - 1]
            self.tell(event)
        return total

    def count_wound(self, victim: Fighter, levels: int) -> None:
        """Hears of levels about to be marked. A forecast, which keeps no events, counts them."""

    def count_blood(self, fighter: Fighter, points: int) -> None:
        """Hears of blood about to be spent, for the same reason."""

    def spend_willpower(self, fighter: Fighter) -> None:
        fighter.willpower -= 1
        if self.state.fight.turn:
            fighter.turn.willpower += 1


def _roll_event(
    fighter: Fighter | None, pool: Pool, faces: list[int], result: Score, entered: bool
) -> events.Roll:
    return events.Roll(
        type="roll",
        who=fighter.name if fighter else None,
        purpose=pool.purpose,
        pool=pool.size,
        difficulty=pool.difficulty,
        faces=faces,
        successes=result.successes,
        botch=result.botch,
        pool_parts=pool.dice_parts,
        difficulty_parts=pool.difficulty_parts,
        automatic=pool.automatic_parts,
        specialty=pool.scoring.tens != "plain",
        entered=entered,
    )


def _take_entered(
    fighter: Fighter, purpose: str, needed: Callable[[tuple[int, ...]], int]
) -> list[int] | None:
    for index, entry in enumerate(fighter.entered):
        if entry.purpose != purpose:
            continue
        if len(entry.faces) != (count := needed(entry.faces)):
            raise wrong_count(fighter, Miscount(fighter.id, purpose, count, len(entry.faces)))
        fighter.entered = fighter.entered[:index] + fighter.entered[index + 1 :]
        return list(entry.faces)
    return None


def wrong_count(fighter: Fighter, miscount: Miscount) -> WrongCount:
    dice = f"{miscount.needed} {'die' if miscount.needed == 1 else 'dice'}"
    refusal = WrongCount(
        f"{fighter.name}'s {miscount.purpose} roll needs {dice}, not the {miscount.entered}"
        " entered.",
        to_type="Storyteller: dice clear, then enter them again.",
        about=fighter.name,
    )
    refusal.miscount = miscount
    return refusal
