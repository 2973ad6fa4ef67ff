"""Rolling initiative, and ranking the results."""

from collections.abc import Callable, Iterable

from nightfight.rules.commands import Inits
from nightfight.rules.dice import Parts
from nightfight.rules.fighter import Fighter
from nightfight.rules.pools import add, make_pool, trait_dice, wound_penalty
from nightfight.rules.refusal import Refusal
from nightfight.rules.scene import Scene
from nightfight.rules.state import State
from nightfight.rules.traits import label


def call(scene: Scene, command: Inits) -> None:
    state, fight = scene.state, scene.state.fight
    if fight.in_turn:
        raise Refusal(f"Turn {fight.turn} is still under way. To cut it short: end turn.")
    if not any(fighter.able for fighter in state.fighters.values()):
        raise Refusal("Nobody here can fight. Add a fighter first, as in: add Mara, brawl 2.")
    called = fight.phase == "rolling"
    if not called:
        fight.phase, fight.initiative, fight.botched, fight.order = "rolling", {}, (), []
        if command.rollers is not None:
            scene.note(None, "initiative-called")
    for id_, result in command.given:
        fighter = state.fighters[id_]
        if not fighter.able:
            raise Refusal(f"{fighter.name} is {fighter.plight}, and has no initiative.")
        _record(scene, fighter, result, given=True)
    rollers = [f for f in state.yet_to_roll if command.rollers is None or f.id in command.rollers]
    if called and not rollers and not command.given:
        raise Refusal("You have nobody left to roll for. The turn starts when all have rolled.")
    for fighter in rollers:
        roll(scene, fighter)


def roll(scene: Scene, fighter: Fighter) -> None:
    rules = scene.state.rules
    settings, botch = rules.settings, False
    extra: Parts = {}
    if settings.initiative_celerity:
        add(extra, "Celerity", fighter.dots("celerity"))
    if settings.initiative == "die":
        plus = {label(trait): fighter.dots(trait) for trait in settings.initiative_traits} | extra
        add(plus, "wounds", -wound_penalty(rules, fighter))
        result = scene.roll_die(fighter, "initiative", plus)
    else:
        dice = trait_dice(rules, fighter, settings.initiative_traits) | extra
        difficulty = {"base": rules.numbers.initiative_difficulty}
        result, botch = scene.roll(
            fighter, make_pool(rules, fighter, "initiative", dice, difficulty)
        )
    lost = min(rules.numbers.knockdown_initiative, result) if fighter.bout.shaken else 0
    _record(scene, fighter, result - lost, botch=botch, lost=lost)


def _record(
    scene: Scene,
    fighter: Fighter,
    result: int,
    *,
    botch: bool = False,
    given: bool = False,
    lost: int = 0,
) -> None:
    fight = scene.state.fight
    fighter.bout.shaken = False
    fight.initiative[fighter.id] = result
    if botch or fight.botched:
        others = tuple(id_ for id_ in fight.botched if id_ != fighter.id)
        fight.botched = (*others, fighter.id) if botch else others
    scene.tell("initiative", who=fighter.name, result=result, botch=botch, given=given, lost=lost)


def _standing(state: State, fighter: Fighter) -> tuple[bool, int, int]:
    traits = sum(map(fighter.dots, state.rules.settings.initiative_traits))
    return (fighter.id not in state.fight.botched, state.fight.initiative[fighter.id], traits)


def rank(scene: Scene, fighters: Iterable[Fighter]) -> list[Fighter]:
    """Fighters in the order of their initiative, with ties rolled off."""
    return _rank(scene, fighters, lambda fighter: _standing(scene.state, fighter))


def _rank(
    scene: Scene, fighters: Iterable[Fighter], measure: Callable[[Fighter], tuple[int, ...]]
) -> list[Fighter]:
    ties: dict[tuple[int, ...], list[Fighter]] = {}
    for fighter in fighters:
        ties.setdefault(measure(fighter), []).append(fighter)
    order: list[Fighter] = []
    for result in sorted(ties, reverse=True):
        tied = ties[result]
        order += tied if len(tied) == 1 else _roll_off(scene, tied)
    return order


def _roll_off(scene: Scene, tied: list[Fighter]) -> list[Fighter]:
    return _rank(scene, tied, lambda fighter: (scene.roll_die(fighter, "tiebreak"),))


def place(scene: Scene, latecomer: Fighter) -> int:
    """Where a latecomer falls in an order that is otherwise settled."""
    state = scene.state
    for index, id_ in enumerate(state.fight.order):
        if rank(scene, (state.fighters[id_], latecomer))[0] is latecomer:
            return index
    return len(state.fight.order)
