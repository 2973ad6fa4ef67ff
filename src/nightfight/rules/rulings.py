"""The Storyteller's last word on a fighter or a roll."""

from collections.abc import Callable

from nightfight.rules import roster
from nightfight.rules.actions import has_go
from nightfight.rules.commands import ClearDice, EnterDice, Intervene, SetDifficulty
from nightfight.rules.fighter import EnteredDice
from nightfight.rules.holds import free_from_hold
from nightfight.rules.movement import knock_down
from nightfight.rules.names import hint
from nightfight.rules.refusal import MAX_LIST, Refusal
from nightfight.rules.ruleset import find
from nightfight.rules.scene import Scene


def set_difficulty(scene: Scene, command: SetDifficulty) -> None:
    fighter, ruling = scene.state.fighters[command.who], command.ruling
    if ruling:
        fighter.rulings[command.purpose] = ruling
    else:
        fighter.rulings.clear()
    scene.tell(
        "ruling",
        who=fighter.name,
        purpose=command.purpose or None,
        difficulty=ruling and ruling.amount,
        relative=bool(ruling and ruling.relative),
    )


def enter_dice(scene: Scene, command: EnterDice) -> None:
    fighter = scene.state.fighters[command.who]
    if len(fighter.entered) >= MAX_LIST or len(command.faces) > MAX_LIST:
        raise Refusal(f"At most {MAX_LIST} entries of {MAX_LIST} dice can wait.", "limit")
    fighter.entered += (EnteredDice(command.purpose, command.faces),)
    scene.tell("entered", who=fighter.name, purpose=command.purpose, faces=list(command.faces))


def clear_dice(scene: Scene, command: ClearDice) -> None:
    for fighter in scene.state.fighters.values():
        if command.who in (None, fighter.id):
            fighter.entered = ()
    scene.note(None, "dice-cleared")


def _cover(scene: Scene, command: Intervene) -> None:
    fighter, table = scene.state.fighters[command.who], scene.state.rules.cover
    if not (key := find(table, command.item)):
        raise Refusal(f'There is no cover "{command.item}". {hint(command.item, table)}', "syntax")
    fighter.bout.cover = None if key == "none" else key
    scene.note(fighter, "cover", item=key)


def _skip(scene: Scene, command: Intervene) -> None:
    state = scene.state
    fighter, turns = state.fighters[command.who], command.amount
    fighter.bout.skipped_until = 0
    if turns:
        # This turn counts as the first only if it would still have given a go.
        fighter.bout.skipped_until = state.fight.turn + turns - has_go(state, fighter)
    scene.note(fighter, "skipped" if turns else "unskipped", item=str(fighter.bout.skipped_until))


def _knockdown(scene: Scene, command: Intervene) -> None:
    fighter = scene.state.fighters[command.who]
    if fighter.gone:
        raise Refusal(f"{fighter.name} is {fighter.plight}, and cannot be knocked down.")
    knock_down(scene, fighter, effort=command.effort)


def _immobilize(scene: Scene, command: Intervene) -> None:
    fighter = scene.state.fighters[command.who]
    fighter.bout.immobilized = True
    scene.note(fighter, "immobilized")


def _free(scene: Scene, command: Intervene) -> None:
    fighter = scene.state.fighters[command.who]
    if not (fighter.bout.immobilized or fighter.staked or fighter.bout.held_by is not None):
        raise Refusal(f"{fighter.name} is not immobilized, held or staked.")
    fighter.bout.immobilized = fighter.staked = False
    free_from_hold(scene, fighter)
    scene.note(fighter, "freed")


def _veil(scene: Scene, command: Intervene) -> None:
    fighter = scene.state.fighters[command.who]
    fighter.hidden = command.verb == "hide"
    scene.note(fighter, "hidden" if fighter.hidden else "revealed")


_INTERVENTIONS: dict[str, Callable[[Scene, Intervene], None]] = {
    "cover": _cover,
    "skip": _skip,
    "knockdown": _knockdown,
    "immobilize": _immobilize,
    "free": _free,
    "hide": _veil,
    "reveal": _veil,
    "rename": roster.rename,
    "remove": roster.remove,
    "out": roster.take_out,
}


def intervene(scene: Scene, command: Intervene) -> None:
    _INTERVENTIONS[command.verb](scene, command)
