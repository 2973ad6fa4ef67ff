"""How a sensible player would play each fighter's go. docs/odds.md says the same in words."""

from nightfight.rules import (
    Attack,
    Declare,
    Fighter,
    OtherMove,
    State,
    Use,
    heals_unbidden,
    play,
)
from nightfight.sim.blows import Blows
from nightfight.sim.casting import Casting
from nightfight.sim.draws import Draws
from nightfight.sim.footwork import Footwork
from nightfight.sim.moves import Moves, other_move
from nightfight.sim.spending import Spending
from nightfight.sim.targets import Targets


class Tactics:
    """Plays every fighter of an encounter, one fight after another."""

    def __init__(self, moves: Moves, draws: Draws | None) -> None:
        self._moves, self._ctx = moves, moves.ctx
        self._targets = Targets(moves)
        self._blows = Blows(moves, self._targets, draws)
        self._spending, self._footwork = Spending(moves), Footwork(moves)
        self._casting = Casting(moves.ctx.state, moves, self._targets, self._spending)
        self._casters: set[int] = set()
        # Who has thought about blood, Rage and Willpower this turn.
        self._prepared: set[int] = set()

    def take_up(self, start: State) -> None:
        self._moves.stances.take_up(start)
        self._casting.take_up(start)
        self._casters = {id_ for id_, f in start.fighters.items() if self._casting.has_powers(f)}

    def begin_fight(self, marks: dict[int, int]) -> None:
        self._moves.stances.begin_fight()
        self._targets.begin_fight(marks)

    def begin_turn(self) -> None:
        """What is done before initiative is rolled."""
        self._ctx.actor, self._prepared = None, set()
        self._targets.begin_turn()
        for fighter in list(self._ctx.state.fighters.values()):
            if fighter.vitality != "ok" and heals_unbidden(fighter):
                self._moves.play(other_move(fighter.id, "heal"))
            # Paid at the start of the turn, the extra actions can dodge a faster foe.
            if "celerity" in fighter.ratings and fighter.able:
                fighter.always_celerity = self._wants_celerity(fighter)

    def _wants_celerity(self, fighter: Fighter) -> bool:
        if not (dots := fighter.dots("celerity")) or self._spending.spare_blood(fighter) < 1:
            return False
        if not (fighter.scene.at or fighter.id in self._casters):
            return True
        foe = self._targets.foe(fighter)
        if not (foe and self._footwork.can_engage(fighter, foe)):
            return False
        cast = fighter.id in self._casters and self._casting.choose(fighter, foe, True, 1 + dots)
        return not (cast and cast.use.blood)

    def step(self) -> bool:
        """Give the next answer, declaration or go. False once the turn or fight is over."""
        state = self._ctx.state
        if waiting := state.fight.waiting:
            self._ctx.actor = state.fighters[waiting.attack.who]
            self._blows.answer_waiting()
            return True
        if not state.fight.queue:
            return False
        fighter = self._ctx.actor = state.fighters[state.fight.queue[0]]
        if (declared := fighter.turn.declared) and self._keep_word(fighter, declared):
            return True
        if fighter.id not in self._prepared and "auspex" in fighter.ratings:
            self._look_about(fighter)
        foe = self._targets.foe(fighter)
        if foe is None and state.decided:
            return False
        if not ((foe and self._fight(fighter, foe)) or self._bide(fighter)):
            move = other_move(fighter.id, "pass")
            play(self._ctx, Declare(fighter.id, move) if self._moves.declaring else move)
        return True

    def _look_about(self, fighter: Fighter) -> None:
        if any(f.able and f.unseen_by(fighter) for f in self._ctx.state.fighters.values()):
            self._moves.announce(other_move(fighter.id, "spot"))

    def _fight(self, fighter: Fighter, foe: Fighter) -> bool:
        spending, first = self._spending, fighter.id not in self._prepared
        if first:
            self._prepared.add(fighter.id)
            spending.spend_willpower(fighter, foe)
            if fighter.body.kind.forms and spending.shift(fighter, foe):
                return True
        if self._save_self(fighter):
            return True
        engaged = not fighter.scene.at or self._footwork.can_engage(fighter, foe)
        if first and engaged:
            spending.spend_on_speed(fighter)
        if fighter.id in self._casters and self._cast(fighter, foe, engaged, first):
            return True
        if spending.wants_claws(fighter, foe) and self._moves.act(other_move(fighter.id, "claws")):
            return True
        if first:
            spending.spend_on_strength(fighter, foe, engaged)
        if fighter.scene.at:
            return self._fight_on_map(fighter, foe, engaged)
        return self._blows.attack(fighter, foe, None)

    def _cast(self, fighter: Fighter, foe: Fighter, engaged: bool, first: bool) -> bool:
        if first:
            self._casting.use_free_powers(fighter, foe)
            # A free power can fell the foe, or end the user's go.
            if not foe.able or self._ctx.state.fight.queue[:1] != [fighter.id]:
                return True
        if self._ctx.state.fight.waiting:
            return True
        cast = self._casting.choose(fighter, foe, engaged)
        if not cast:
            return False
        if first and not cast.use.blood:
            self._spending.spend_on_strength(fighter, foe, False)
        declaring = self._moves.declaring
        if (done := self._moves.act(cast.use)) and not declaring:
            self._casting.count(cast.use)
        return done

    def _fight_on_map(self, fighter: Fighter, foe: Fighter, engaged: bool) -> bool:
        footwork = self._footwork
        if not engaged:
            # Someone else may be nearer by the next go.
            self._targets.give_up(fighter)
            if footwork.close_in(fighter, foe):
                return True
        if not self._moves.declaring:
            footwork.take_free_move(fighter, foe)
        gap = footwork.gap_to_attack_from(fighter, foe)
        return self._blows.attack(fighter, foe, gap) or footwork.close_in(fighter, foe)

    def _keep_word(self, fighter: Fighter, declared: Attack | OtherMove | Use) -> bool:
        """Do what was declared, if it can be done; but pass rather than strike the fallen."""
        fighters = self._ctx.state.fighters
        if isinstance(declared, OtherMove):
            return self._moves.play(declared)
        target = fighters.get(declared.targets[0]) if declared.targets else fighter
        if target is None or target.gone:
            return False
        if not target.able and target.side != fighter.side:
            return self._moves.play(other_move(fighter.id, "pass"))
        if isinstance(declared, Use):
            if done := self._moves.play(declared):
                self._casting.count(declared)
            return done
        if fighter.scene.holding is not None:
            return self._moves.play(declared)
        if fighter.scene.at:
            self._footwork.take_free_move(fighter, target)
        return self._blows.as_declared(fighter, target)

    def _save_self(self, fighter: Fighter) -> bool:
        """Deal with a hold, with fire, or with a fear that leaves no choice."""
        scene, changes = fighter.scene, fighter.changes
        if (scene.held_by or scene.holding) and self._wrestle(fighter):
            return True
        if "until douse" in changes.flags and self._moves.act(other_move(fighter.id, "douse")):
            return True
        for change, effect in changes.by_form.get("only", ()):
            # A fear that will pass is waited out.
            if "flee" in change.words and effect.until is None:
                verb = "stand" if scene.prone else "flee"
                return self._moves.act(other_move(fighter.id, verb))
        return False

    def _wrestle(self, fighter: Fighter) -> bool:
        """The tactics start no holds, but a script may have."""
        who, held = fighter.id, fighter.scene.holding
        if held is None:
            return self._moves.act(other_move(who, "break"))
        victim = self._ctx.state.fighters[held]
        if victim.able and victim.side != fighter.side:
            for verb, maneuver in self._moves.rules.maneuvers.items():
                if maneuver.needs == "hold" and self._moves.act(Attack(who, verb, (held,))):
                    return True
        self._moves.announce(other_move(who, "release"))
        return False

    def _bide(self, fighter: Fighter) -> bool:
        """What is left to one who can hurt nobody."""
        if self._save_self(fighter):
            return True
        hurt = fighter.blood and (fighter.bashing or fighter.lethal)
        return bool(hurt) and self._moves.act(other_move(fighter.id, "heal"))
