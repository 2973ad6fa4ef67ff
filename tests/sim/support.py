"""Encounters from scripts, played in this process."""

from nightfight.sim.encounter import encounter
from nightfight.sim.fights import Arena
from nightfight.sim.forecast import Forecast
from nightfight.sim.tally import Tally
from tests.fights import Events
from tests.odds.support import state_after

DUEL = """
add Mara, side coterie, str 3, dex 3, melee 3, dodge 2, athletics 2, celerity 1, weapon knife
add Vic, side pack, dex 3, firearms 3, dodge 2, athletics 2, weapon small smg
"""


def played(start, fights=50, turns=50, watched=False):
    arena, result = Arena(start, 1, turns, watched=watched), Forecast(start, 1, turns, fights)
    for number in range(fights):
        arena.fight(number, result.tally)
    return result


def forecast(script, rules="channel", fights=50, turns=50, watched=False):
    return played(encounter(state_after(script, rules)), fights, turns, watched).to_json()


def events(script, rules="channel", fights=10, turns=50):
    arena, told = Arena(encounter(state_after(script, rules)), 1, turns, watched=True), []
    for number in range(fights):
        arena.fight(number, Tally())
        told += arena.ctx.events
    return Events(told)
