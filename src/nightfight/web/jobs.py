"""The page's slow work, which is done in a worker process."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from nightfight.rules import Attack, Defend, Refusal, State, Use
from nightfight.views.odds import answer_odds, attack_events, dodge_in_hand, power_events
from nightfight.wording.odds import AIMS


def weigh(state: State, moves: dict[str, Attack | Defend | Use]) -> dict[str, dict[str, Any]]:
    """For each line, the chance that it works and the mean levels dealt, to the first named."""
    weighed = {}
    for line, move in moves.items():
        if isinstance(move, Defend):
            weighed[line] = _figures(answer_odds(state, move))
        else:
            # A move whose odds are refused still has its button.
            with suppress(Refusal):
                weighed[line] = _weigh_action(state, move)
    return weighed


def _weigh_action(state: State, move: Attack | Use) -> dict[str, Any]:
    if isinstance(move, Use):
        each = power_events(state, move, dodge_in_hand)
    else:
        each = attack_events(state, move, dodge_in_hand)
    # A blast lists whoever it catches, in no useful order.
    first = state.fighters[next(iter(move.targets), move.who)].name
    odds = next((odds for odds in each if odds["target"] == first), None)
    if odds is None:
        raise Refusal("That would not reach its target.")
    dodged = odds["dodged"] and _figures(odds["dodged"])
    return _figures(odds["undodged"]) | {"dodged": dodged, "left_out": odds["left_out"]}


def _figures(odds: dict[str, Any]) -> dict[str, Any]:
    """The chance is that of what the move is for, which may be more than a hit."""
    key = next((key for key in AIMS if odds.get(key)), "hit")
    chance, mean = float(Fraction(odds[key])), float(Fraction(odds["mean"]))
    return {"aim": AIMS.get(key), "chance": chance, "mean": mean}
