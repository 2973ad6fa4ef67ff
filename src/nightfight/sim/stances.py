"""What matters about a fighter at one moment, and stand-ins that are built from that alone.

Fights repeat themselves, so the forecast remembers its answers by these. As each answer is worked
out on stand-ins, none can depend on which fights came before it. So neither can a forecast depend
on how many cores shared the work.
"""

from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from nightfight.rules import (
    WHOLE,
    Change,
    Changes,
    Effect,
    Fight,
    Fighter,
    Scene,
    State,
    Turn,
    carried,
    changes_of,
    is_boost,
    range_bands,
)

# How many answers of each kind are kept.
REMEMBERED = 4096
# The ids of stand-ins, which no real fighter has.
ATTACKER, TARGET = -1, -2

_OUTSIDE_ATTACKS = (Change("no", ("actions",)), Change("is", ("stunned",)))
_IDLE_IN_TARGET = ("strength", "dexterity")


class Stance(NamedTuple):
    """What a fight changes about a fighter's dice."""

    sheet: int
    # The fewest wounds with the same penalty.
    wounds: int
    effects: Changes
    weapons: tuple[str, ...]
    potence: bool
    celerity: int
    shots: tuple[str, ...]

    def rested(self) -> "Stance":
        """Unhurt and at the start of a turn, which is enough to compare foes or boosts by."""
        return self._replace(wounds=0, potence=False, celerity=0, shots=())


class Exposure(NamedTuple):
    """What a fight changes about a fighter as a target."""

    sheet: int
    effects: Changes
    cover: str | None
    prone: bool
    immobilized: bool
    ran: bool


class Stances:
    def __init__(self, state: State) -> None:
        self._state = state
        # Fighters who are alike share a sheet, and with it all that is remembered.
        self._sheets: dict[int, Fighter] = {}
        self._numbers: dict[tuple[object, ...], int] = {}
        self._sheet_of: dict[int, int] = {}
        self._at_start: dict[int, int] = {}
        pools = [w.pool for w in (*state.weapons.values(), *state.rules.maneuvers.values())]
        self._idle_in_attack = () if any("stamina" in pool for pool in pools) else ("stamina",)
        # Answers are remembered by the identity of changes, which `changes_of` soon forgets.
        self.shared = lru_cache(REMEMBERED)(Changes)
        self.under = lru_cache(REMEMBERED)(self._under)
        self.attacker = lru_cache(REMEMBERED)(self._attacker)
        self._target = lru_cache(REMEMBERED)(self._target_of)
        self._stance = lru_cache(REMEMBERED)(self._stance_of)
        self._exposure = lru_cache(REMEMBERED)(self._exposure_of)
        self._essence = lru_cache(REMEMBERED)(self._essence_of)
        self._bands = lru_cache(REMEMBERED)(self._bands_of)

    def take_up(self, start: State) -> None:
        self._at_start = {id_: self._meet(fighter) for id_, fighter in start.fighters.items()}
        self.begin_fight()

    def begin_fight(self) -> None:
        """The summoned of the last fight are gone, and others will have their ids."""
        self._sheet_of = self._at_start.copy()

    def sheet(self, fighter: Fighter) -> int:
        return self._sheet_of.get(fighter.id) or self._meet(fighter)

    def _meet(self, fighter: Fighter) -> int:
        sheet = (
            *(fighter.kind, fighter.generation, fighter.clan, fighter.merits, fighter.claws),
            *(fighter.armor, fighter.ammunition, frozenset(fighter.traits.items())),
            *(fighter.max_trait, fighter.max_blood, fighter.blood_a_turn),
        )
        number = self._numbers.setdefault(sheet, len(self._numbers) + 1)
        if number not in self._sheets:
            self._sheets[number] = fighter.copy()
        if fighter.id > 0:
            self._sheet_of[fighter.id] = number
        return number

    def stance(self, fighter: Fighter) -> Stance:
        turn = fighter.turn
        return self._stance(
            self._sheet_of.get(fighter.id) or self._meet(fighter),
            fighter.bashing + fighter.lethal + fighter.aggravated,
            fighter.changes,
            fighter.weapons,
            turn.potence,
            turn.celerity,
            turn.shots,
        )

    def _stance_of(
        self,
        sheet: int,
        wounds: int,
        changes: Changes,
        weapons: tuple[str, ...],
        potence: bool,
        celerity: int,
        shots: tuple[str, ...],
    ) -> Stance:
        penalties = [0, *(level.penalty for level in self._sheets[sheet].body.track)]
        effects = self._essence(sheet, changes, self._idle_in_attack)
        fewest = penalties.index(penalties[wounds])
        return Stance(sheet, fewest, effects, weapons, potence, celerity, shots)

    def exposure(self, fighter: Fighter, *, boosted: bool = False) -> Exposure:
        """Choices are made without its boosts, which an attacker cannot see."""
        scene = fighter.scene
        return self._exposure(
            self._sheet_of.get(fighter.id) or self._meet(fighter),
            fighter.changes,
            boosted,
            scene.cover,
            scene.prone,
            fighter.immobilized,
            fighter.turn.ran,
        )

    def _exposure_of(
        self,
        sheet: int,
        changes: Changes,
        boosted: bool,
        cover: str | None,
        prone: bool,
        immobilized: bool,
        ran: bool,
    ) -> Exposure:
        if not boosted:
            changes = changes_of(tuple([e for e in changes.effects if not is_boost(e)]))
        effects = self._essence(sheet, changes, _IDLE_IN_TARGET)
        return Exposure(sheet, effects, cover, prone, immobilized, ran)

    def band(self, stance: Stance, yards: int | None) -> int | None:
        """One distance for all at which a stance has the same attacks. None is as off the map."""
        if yards is None:
            return None
        edges = self._bands(stance)
        index = bisect_left(edges, yards)
        if index == len(edges):
            return edges[-1] + 1
        return edges[index] if len(edges) > 1 else None

    def _bands_of(self, stance: Stance) -> list[int]:
        return range_bands(self._state, self.attacker(stance, False))

    def _under(self, stance: Stance, effect: Effect) -> Stance:
        """The stance with one more effect."""
        innate = self._sheets[stance.sheet].body.innate
        changes = changes_of((*innate, *stance.effects.effects, effect))
        return stance._replace(effects=self._essence(stance.sheet, changes, self._idle_in_attack))

    def _essence_of(self, sheet: int, changes: Changes, idle: tuple[str, ...]) -> Changes:
        """A fighter's effects without all that bears on no attack, so that more stances are alike.

        That is their ends and sources, how a trait came by its dots, and the `idle` traits.
        """
        fighter = self.bare(sheet, ATTACKER)
        before, held = fighter.ratings, changes.effects[len(fighter.body.innate) :]
        fighter.set_effects(held)
        shifts = [
            Change("shift", (trait,), fighter.dots(trait) - before.get(trait, 0))
            for trait in sorted(fighter.changes.traits.keys() - idle)
        ]
        essence = [Effect("traits", tuple(shifts))] if shifts else []
        for effect in held:
            kept = tuple(
                c
                for c in effect.changes
                if c.form not in ("shift", "set") and c not in _OUTSIDE_ATTACKS
            )
            if kept or effect.tags or effect.announced:
                essence.append(Effect(effect.name, kept, tags=effect.tags, group=effect.group))
        return self.shared(tuple(essence))

    def stage(self, stance: Stance, exposure: Exposure, yards: int | None = None) -> State:
        """A table of two stand-ins. They are shared, so copy one before changing it."""
        return self.table_of(
            self.attacker(stance, yards is not None), self._target(exposure, yards)
        )

    def table_of(self, *fighters: Fighter) -> State:
        state, by_id = self._state, {fighter.id: fighter for fighter in fighters}
        return State(state.rules, by_id, state.own_weapons, Fight("acting", 1))

    def _attacker(self, stance: Stance, placed: bool) -> Fighter:
        """With a whole action and loaded guns, and no move left to make."""
        fighter = self.bare(stance.sheet, ATTACKER)
        fighter.bashing, fighter.weapons = stance.wounds, stance.weapons
        fighter.ammo = {n: w.clip for n, w in carried(self._state, fighter).items() if w.is_gun}
        fighter.scene.at = (0, 0) if placed else None
        fighter.turn = Turn(
            (WHOLE,),
            potence=stance.potence,
            celerity=stance.celerity,
            shots=stance.shots,
            moved=True,
        )
        fighter.set_effects(stance.effects.effects)
        return fighter

    def _target_of(self, exposure: Exposure, yards: int | None) -> Fighter:
        fighter = self.bare(exposure.sheet, TARGET)
        fighter.scene = Scene(
            prone=exposure.prone,
            immobilized=exposure.immobilized,
            cover=exposure.cover,
            at=None if yards is None else (yards, 0),
        )
        fighter.turn.ran = exposure.ran
        fighter.set_effects(exposure.effects.effects)
        return fighter

    def defender(self, exposure: Exposure, own: Stance, crowd: int) -> Fighter:
        """A target with a whole action to defend with, who has met `crowd` others this turn."""
        fighter = self._target(exposure, None).copy()
        fighter.bashing, fighter.weapons = own.wounds, own.weapons
        fighter.turn = replace(self.attacker(own, False).turn, opponents=tuple(range(1, crowd + 1)))
        fighter.set_effects(own.effects.effects)
        return fighter

    def bare(self, sheet: int, id_: int) -> Fighter:
        """A nameless fighter with all of a sheet that no fight changes, and Willpower to spend."""
        source = self._sheets[sheet]
        fighter = Fighter(
            id_,
            "",
            source.kind,
            source.generation,
            source.traits,
            source.max_trait,
            source.max_blood,
            source.blood_a_turn,
            source.armor,
            ammunition=source.ammunition,
            claws=source.claws,
            willpower=1,
            clan=source.clan,
            merits=source.merits,
            body=source.body,
        )
        fighter.set_effects(())
        return fighter
