"""The same encounter with more or fewer of one kind of enemy."""

import random
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

from nightfight.rules import (
    MAX_FIGHTERS,
    Add,
    Context,
    Fighter,
    Intervene,
    Refusal,
    State,
    dice_from,
    fold,
    free_names,
    fresh_sheet,
    hint,
    play,
    stem_of,
)
from nightfight.sim import MAX_COUNTS
from nightfight.sim.encounter import Encounter, encounter
from nightfight.sim.forecast import Forecast, margin

_FEWEST_COUNTS = 6


@dataclass(frozen=True, slots=True)
class HowMany:
    enemy: str
    side: str
    # By the number of that enemy.
    encounters: dict[int, Encounter]

    def to_json(self, forecasts: Sequence[Forecast]) -> dict[str, Any]:
        """The answer, given a forecast of each encounter."""
        first = forecasts[0]
        state = first.encounter.state
        return {
            "enemy": self.enemy,
            "side": self.side,
            "players": [f.name for f in state.fighters.values() if f.id in first.encounter.players],
            "counts": [_row(*each) for each in zip(self.encounters, forecasts, strict=True)],
            "rules": state.rules.name,
            "seed": first.seed,
            "finished": all(forecast.finished for forecast in forecasts),
        }


def _row(count: int, forecast: Forecast) -> dict[str, Any]:
    tally, start = forecast.tally, forecast.encounter
    sides = {start.state.fighters[id_].side for id_ in start.players}
    wins, whole = sum(tally.wins[side] for side in sides), tally.fights or 1
    return {
        "count": count,
        "fights": tally.fights,
        "win": wins / whole,
        "margin": margin(wins, tally.fights),
        "draw": tally.wins[None] / whole,
        "any_falls": tally.losses["fallen"] / whole,
        "any_destroyed": tally.losses["dead"] / whole,
    }


def enemies(start: Encounter, owned: Container[int]) -> dict[str, list[Fighter]]:
    """Those whom no player owns, by name without its number: the largest and latest first."""
    groups: dict[str, list[Fighter]] = {}
    for fighter in start.state.fighters.values():
        if fighter.able and fighter.id not in owned and not fighter.summoner:
            group = groups.setdefault(stem_of(fighter.name) or fighter.name, [])
            if not group or group[0].side == fighter.side:
                group.append(fighter)
    return dict(
        sorted(groups.items(), key=lambda item: (len(item[1]), item[1][0].id), reverse=True)
    )


def how_many(start: Encounter, owned: Container[int], name: str, most: int | None) -> HowMany:
    """Encounters with from 1 to `most` of an enemy: by default, to twice as many as there are."""
    groups = enemies(start, owned)
    wanted = fold(stem_of(name) or name)
    enemy = next((e for e in groups if wanted == fold(e)), None)
    enemy = enemy or next((e for e in groups if wanted == fold(e) + "s"), None)
    if enemy is None:
        raise Refusal(f"No enemy here has that name. {hint(name, groups)}")
    group, fighters = groups[enemy], start.state.fighters.values()
    room = MAX_FIGHTERS - len(fighters) + len(group)
    most = most or min(max(2 * len(group), _FEWEST_COUNTS), room)
    if most > room:
        raise Refusal(f"The table has room for {room} of them. Ask for fewer.", "limit")
    others = [f.id for f in fighters if f.side != group[0].side and f.able and not f.summoner]
    players = frozenset([id_ for id_ in others if id_ in owned] or others)
    step = -(-most // MAX_COUNTS)
    encounters = {
        count: replace(
            encounter(_with_count(start.state, enemy, group, count)),
            marks=start.marks,
            players=players,
        )
        for count in sorted(range(most, 0, -step))
    }
    return HowMany(enemy, group[0].side or "", encounters)


def _with_count(state: State, enemy: str, group: list[Fighter], count: int) -> State:
    """Newcomers are unhurt copies of those who are there, and stand where they do."""
    ctx = Context(state.copy(), dice_from(random.Random(0)), watched=False)
    for fighter in group[count:]:
        play(ctx, Intervene(fighter.id, "remove"))
    names = free_names(state, enemy, max(count - len(group), 0))
    for name, model in zip(names, cycle(group)):
        sheet = replace(fresh_sheet(model), side=model.side, defend=model.defend, at=model.scene.at)
        play(ctx, Add(name, replace(sheet, unseen=bool(model.unseen_effects) or None)))
        ctx.state.fighters[ctx.state.next_id - 1].scene.cover = model.scene.cover
    return ctx.state
