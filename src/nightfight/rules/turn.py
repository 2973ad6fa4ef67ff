"""The turn: its start, its passes, yielding, latecomers, and its end."""

from contextlib import suppress

from nightfight.rules import initiative
from nightfight.rules.actions import has_go, require_able, use_action
from nightfight.rules.attack import withdraw
from nightfight.rules.blood import celerity, expire_boosts
from nightfight.rules.commands import Deed
from nightfight.rules.fighter import EXTRA, WHOLE, Bout, Fighter, Turn
from nightfight.rules.refusal import Refusal
from nightfight.rules.scene import Scene
from nightfight.rules.state import Fight, State


def start(scene: Scene) -> None:
    """Begin the turn for which everyone has rolled."""
    state, fight = scene.state, scene.state.fight
    fight.turn += 1
    for fighter in state.fighters.values():
        fighter.turn = Turn()
    order = initiative.rank(scene, (f for f in state.fighters.values() if f.able))
    fight.order = [fighter.id for fighter in order]
    fight.initiative = {id_: fight.initiative[id_] for id_ in fight.order}
    fight.anyone_went = False
    declaring = state.rules.settings.declare == "reverse"
    fight.phase = "declaring" if declaring else "acting"
    fight.queue = fight.order[::-1] if declaring else fight.order.copy()
    scene.tell(
        "turn",
        turn=fight.turn,
        order=[fighter.name for fighter in order],
        results=list(fight.initiative.values()),
    )
    for fighter in state.fighters.values():
        _grant_actions(scene, fighter)


def _grant_actions(scene: Scene, fighter: Fighter) -> None:
    state, bout = scene.state, fighter.bout
    owed, bout.celerity_owed = bout.celerity_owed, 0
    if not fighter.able:
        return
    if bout.stunned_until >= state.fight.turn:
        scene.note(fighter, "still-stunned")
    elif fighter.id in state.fight.botched and state.rules.settings.initiative_botch == "no-action":
        scene.note(fighter, "loses-turn")
    else:
        fighter.turn.actions = (WHOLE,) + (EXTRA,) * owed
        if fighter.always_celerity and has_go(state, fighter):
            # With no blood for it, the fighter simply goes without.
            with suppress(Refusal):
                celerity(scene, Deed(fighter.id, "celerity"))


def next_up(state: State) -> Fighter | None:
    """Move on to whoever must declare or go next. None means that the turn is over."""
    fight, fighters = state.fight, state.fighters
    while fight.queue and not has_go(state, fighters[fight.queue[0]]):
        del fight.queue[0]
    if not fight.queue:
        fight.phase = "acting"
        fight.queue = [id_ for id_ in fight.order if has_go(state, fighters[id_])]
        for id_ in fight.queue:
            fighters[id_].turn.yielded = False
    return fighters[fight.queue[0]] if fight.queue else None


def pass_go(scene: Scene, deed: Deed) -> None:
    fighter = scene.state.fighters[deed.who]
    use_action(scene.state, fighter, shared=True, aim=True)
    scene.note(fighter, "passes")


def yield_go(scene: Scene, deed: Deed) -> None:
    state, fight = scene.state, scene.state.fight
    fighter = state.fighters[deed.who]
    if fighter.turn.yielded:
        use_action(state, fighter, shared=True, aim=True)
        scene.note(fighter, "yields-again")
        return
    fighter.turn.yielded = True
    fight.queue.append(fight.queue.pop(0))
    scene.note(fighter, "yields")
    waiting = [state.fighters[id_] for id_ in fight.queue]
    if not fight.anyone_went and all(f.turn.yielded for f in waiting if has_go(state, f)):
        scene.note(None, "all-yield")
        for other in waiting:
            other.turn.forfeit()


def check_join(state: State, deed: Deed) -> None:
    fighter = state.fighters[deed.who]
    if fighter.condition in ("out", "fled"):
        return
    require_able(fighter)
    if not state.fight.in_turn:
        raise Refusal(f"{fighter.name} will roll with everyone else: inits.")
    if _in_this_turn(state, fighter):
        raise Refusal(f"{fighter.name} is in this fight already, and acts when their go comes.")


def latecomers(state: State) -> list[Fighter]:
    """Those who would otherwise wait for the next turn."""
    if not state.fight.in_turn:
        return []
    return [f for f in state.fighters.values() if f.able and not _in_this_turn(state, f)]


def _in_this_turn(state: State, fighter: Fighter) -> bool:
    return fighter.id in state.fight.order or fighter.turn.healed


def join(scene: Scene, deed: Deed) -> None:
    state, fight = scene.state, scene.state.fight
    fighter = state.fighters[deed.who]
    fighter.out = fighter.bout.fled = False
    scene.note(fighter, "joins")
    # One who acted before leaving in this very turn has had it.
    if not (fight.in_turn and fighter.able) or fighter.turn.acted:
        return
    fight.order = [id_ for id_ in fight.order if id_ != fighter.id]
    fight.queue = [id_ for id_ in fight.queue if id_ != fighter.id]
    fighter.turn.split = fighter.turn.yielded = False
    initiative.roll(scene, fighter)
    fight.order.insert(initiative.place(scene, fighter), fighter.id)
    _grant_actions(scene, fighter)
    fight.queue.insert(_place_in_queue(state, fighter), fighter.id)


def _place_in_queue(state: State, latecomer: Fighter) -> int:
    fight = state.fight
    order = fight.order[::-1] if fight.phase == "declaring" else fight.order
    later = order[order.index(latecomer.id) + 1 :]
    for index, id_ in enumerate(fight.queue):
        if id_ in later or state.fighters[id_].turn.yielded:
            # At index 0, the latecomer's place has gone by.
            return index or len(fight.queue)
    return len(fight.queue)


def end_turn(scene: Scene) -> None:
    state, fight = scene.state, scene.state.fight
    withdraw(scene)
    fight.phase, fight.queue = "between", []
    scene.tell("turn-over", turn=fight.turn)
    for fighter in state.fighters.values():
        # What was spent still counts until the next turn starts.
        spent = fighter.turn
        fighter.turn = Turn(healed=spent.healed, blood=spent.blood, willpower=spent.willpower)
        if fighter.bout.boosts:
            expire_boosts(scene, fighter)


def end_fight(scene: Scene) -> None:
    state = scene.state
    if not state.fighting and all(f.bout == Bout() for f in state.fighters.values()):
        raise Refusal("There is no fight to end. To start one: inits.")
    withdraw(scene)
    scene.tell("fight-over", turns=state.fight.turn)
    state.fight = Fight()
    for fighter in state.fighters.values():
        fighter.bout, fighter.turn = Bout(), Turn()
