"""A move in the words of the table language."""

from collections.abc import Container

from nightfight.rules.combat.attack import calls
from nightfight.rules.model.commands import Attack, Defend, OtherMove, Use
from nightfight.rules.model.state import State
from nightfight.rules.moves.registry import MOVES


def as_typed(state: State, move: Attack | Defend | OtherMove | Use) -> str:
    """The words that make a move, for someone who may know of everyone."""
    return _words(state, move, (), openly=False)


def spoken(state: State, move: Attack | Defend | OtherMove | Use, *, openly: bool = False) -> str:
    """It names nobody who is absent. Said `openly`, it does not name a power either."""
    return _words(state, move, state.absent, openly=openly)


def _words(
    state: State, move: Attack | Defend | OtherMove | Use, absent: Container[str], *, openly: bool
) -> str:
    def names(*ids: int) -> str:
        fighters = (state.fighters.get(id_) for id_ in ids)
        return ", ".join(
            f.name if f and f.name not in absent else "someone now gone" for f in fighters
        )

    words: list[object] = [move.verb]
    if isinstance(move, Attack):
        targets = names(*move.targets) if move.targets or move.at else "the nearest foe"
        if move.charge:
            words = ["charge", targets]
        elif move.verb == "throw" and move.weapon:
            words += [move.weapon, not move.at and f"at {targets}", *calls(move)]
        else:
            words += [targets, move.weapon and f"with {move.weapon}", *calls(move)]
    elif isinstance(move, Use):
        words += ["a power" if openly else move.power, names(*move.targets)]
        words += [
            move.at and "at {} {}".format(*move.at),
            not openly and move.blood and f"blood {move.blood}",
        ]
    elif isinstance(move, OtherMove) and move.verb.startswith("shift"):
        words = ["shift", move.item, move.verb == "shift-by-rage" and "rage"]
    elif isinstance(move, OtherMove) and move.verb == "give-blood":
        words = ["give", names(move.target or 0), not openly and move.amount, "blood"]
    elif isinstance(move, OtherMove):
        if "moving" in getattr(MOVES.get(move.verb), "tags", ()) and (move.target or move.to):
            words += ["from" if move.away else "to", move.to and "{} {}".format(*move.to)]
        words.append(move.target is not None and names(move.target))
    return " ".join(str(word) for word in words if word)
