"""The simulator beside a bare loop and beside the first release, with powers, and its memory.

The bare loop is given every roll of the same encounter's fights when all their dice are thrown,
initiative included. It throws each with `random.choices`, counts its successes and 1s, and does
nothing else. The first release is taken from this repository's history.
"""

import multiprocessing
import random
import resource
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from bench.report import within
from nightfight.rules import Add, Context, Sheet, State, dice_from, play
from nightfight.rulesets.load import bundled
from nightfight.sim import FIGHTS, TURNS
from nightfight.sim.encounter import encounter
from nightfight.sim.fights import Arena
from nightfight.sim.forecast import margin
from nightfight.sim.run import simulate
from nightfight.sim.tally import Tally

MOST_COST = 20
RELEASE, MOST_OF_RELEASE = "e93d24a", 1 / 1.5
MOST_WITH_POWERS = 2
MOST_GROWTH = 1.05
MOST_SECONDS = 1
RULESETS = ("channel", "revised", "v20")
FEW, MANY = 1_000, 10_000
# All take turns at this many fights, and each lap counts at its best of several races,
# so that other work on the machine spoils none.
LAP, RACES = 20, 3
SEED = 1

TRAITS = ("strength", "dexterity", "stamina", "brawl", "melee", "firearms", "dodge", "athletics")
CAST = (
    ("Mara", "coterie", "kindred", "knife", (3, 4, 3, 3, 3, 0, 2, 2), {"celerity": 2}),
    ("Hugo", "coterie", "kindred", None, (3, 3, 4, 3, 0, 0, 2, 2), {"fortitude": 2, "protean": 2}),
    ("Tess", "coterie", "ghoul", "heavy pistol", (2, 3, 2, 1, 0, 3, 2, 2), {"potence": 1}),
    ("Vic", "pack", "kindred", "axe", (4, 3, 3, 2, 4, 0, 3, 3), {"generation": 9, "potence": 2}),
    ("Gunman", "pack", "mortal", "small smg", (2, 3, 2, 1, 0, 2, 1, 1), {}),
    ("Thug", "pack", "mortal", "club", (3, 2, 3, 2, 2, 0, 1, 1), {}),
)
POWERS = {
    "Mara": {"presence": 3, "dominate": 2, "charisma": 3, "manipulation": 3, "intimidation": 3},
    "Hugo": {"protean": 4, "path of blood": 4, "lure of flames": 3, "willpower": 7},
    "Vic": {"obtenebration": 3, "vicissitude": 4, "manipulation": 3, "occult": 3, "medicine": 3},
}
YARDS_APART = 30

# Plays a lap for each line that it is sent, with the release's own benchmark and the same cast.
RELEASE_LAPS = """
import sys, time
from bench.sim import Tally, new_arena
for line in sys.stdin:
    if line.startswith("0 "):
        arena, tally = new_arena(sys.argv[1]), Tally()
    start = time.process_time()
    for number in range(*map(int, line.split())):
        arena.fight(number, tally)
    print(time.process_time() - start, flush=True)
"""


def encounter_of(rules, powers):
    ctx = Context(State(bundled(rules)), dice_from(random.Random(SEED)))
    for row, (name, side, kind, weapon, dots, more) in enumerate(CAST):
        numbers = dict(zip(TRAITS, dots, strict=True)) | more
        sheet = Sheet(kind, numbers, weapons=[weapon] if weapon else [], side=side)
        if powers:
            sheet.numbers |= POWERS.get(name, {})
            sheet.at = (YARDS_APART if side == "pack" else 0, row % 3 * 2)
        play(ctx, Add(name, sheet))
    return encounter(ctx.state)


def new_arena(rules, powers=False, watched=False):
    return Arena(encounter_of(rules, powers), SEED, TURNS, watched=watched)


def record(rules):
    """Each fight's rolls as (dice, difficulty) when all are thrown, and the tally."""
    arena, tally, fights = new_arena(rules, watched=True), Tally(), []
    for number in range(FIGHTS):
        arena.fight(number, tally)
        rolls = [event for event in arena.ctx.events if event["type"] == "roll"]
        fights.append([(len(roll["faces"]), roll["difficulty"] or 6) for roll in rolls])
    return fights, tally


def bare_loop(fights):
    choices, sides, total = random.choices, range(1, 11), 0
    for rolls in fights:
        for dice, difficulty in rolls:
            faces = choices(sides, k=dice)
            total += len([face for face in faces if face >= difficulty]) - faces.count(1)
    return total


@contextmanager
def release_source():
    with TemporaryDirectory() as folder:
        archive = ["git", "-C", Path(__file__).parents[1], "archive", RELEASE, "src", "bench"]
        tar = subprocess.run(archive, stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=tar, check=True)
        yield folder


def timed(job, *arguments):
    start = time.process_time()
    job(*arguments)
    return time.process_time() - start


def lap(arena, first, tally):
    for number in range(first, first + LAP):
        arena.fight(number, tally)


@contextmanager
def release_runner(rules, source):
    """A function that has the release play a lap, and gives its time."""
    with subprocess.Popen(
        [sys.executable, "-c", RELEASE_LAPS, rules],
        cwd=source,
        env={"PYTHONPATH": "src"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def release_lap(first):
            print(first, first + LAP, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield release_lap


def race(rules, fights, release_lap):
    """Each lap's time for each runner, and the simulator's tally."""
    # New arenas, so that the time that the tactics take to learn the odds is counted.
    plain, with_powers, tally = new_arena(rules), new_arena(rules, powers=True), Tally()
    laps = {"ours": [], "powers": [], "bare": [], "release": []}
    for first in range(0, FIGHTS, LAP):
        laps["ours"].append(timed(lap, plain, first, tally))
        laps["powers"].append(timed(lap, with_powers, first, Tally()))
        laps["bare"].append(timed(bare_loop, fights[first : first + LAP]))
        laps["release"].append(release_lap(first))
    return laps, tally


def cost(rules, source):
    fights, thrown = record(rules)
    with release_runner(rules, source) as release_lap:
        results = [race(rules, fights, release_lap) for _ in range(RACES)]
    races, (drawn, *again) = zip(*results, strict=True)
    if any(tally != drawn for tally in again):
        sys.exit(f"{rules}: the same fights came out differently from one race to the next")
    wins = [tally.wins["coterie"] for tally in (drawn, thrown)]
    if abs(wins[0] - wins[1]) / FIGHTS > 2 * margin(wins[0], FIGHTS):
        sys.exit(f"{rules}: the fights that were timed are not like those that were recorded")
    took = {runner: sum(map(min, *(laps[runner] for laps in races))) for runner in races[0]}
    ours = took["ours"] * 1e6 / drawn.attacks.total()
    bare = took["bare"] * 1e6 / thrown.attacks.total()
    print(f"  {rules}: {ours:.0f} µs an attack, {took['ours'] * 1e3 / FIGHTS:.1f} ms a fight")
    met = [
        within("    An attack, against the bare loop", ours / bare, MOST_COST),
        within(f"    A fight, against {RELEASE}", took["ours"] / took["release"], MOST_OF_RELEASE),
        within("    With powers and a map", took["powers"] / took["ours"], MOST_WITH_POWERS),
    ]
    return all(met)


def peak_memory(fights):
    arena, tally = new_arena(RULESETS[0]), Tally()
    for number in range(fights):
        arena.fight(number, tally)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def memory():
    # A child of the fork server starts small; a spawned one would inherit this process's peak.
    with multiprocessing.get_context("forkserver").Pool(1, maxtasksperchild=1) as pool:
        few, many = pool.map(peak_memory, (FEW, MANY), chunksize=1)
    print(f"Peak memory for {MANY:,} fights: {many / few:.2f} times that for {FEW:,}")
    return many / few <= MOST_GROWTH


def first_estimate():
    """As the page asks for it: in one new process, for the fight with powers and a map."""
    start, cancel, waits = time.perf_counter(), Event(), []

    def note(_):
        waits.append(time.perf_counter() - start)
        cancel.set()

    cast = encounter_of(RULESETS[0], powers=True)
    simulate([cast], jobs=1, low_priority=True, progress=note, cancel=cancel)
    print(f"The first estimate: {waits[0]:.2f} s (target {MOST_SECONDS} s)")
    return waits[0] <= MOST_SECONDS


def main() -> bool:
    print("Simulator, in CPU time")
    with release_source() as source:
        met = [cost(rules, source) for rules in RULESETS]
    return all([*met, first_estimate(), memory()])


if __name__ == "__main__":
    sys.exit(not main())
