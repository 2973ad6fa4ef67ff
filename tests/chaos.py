"""Random lines of the table language, legal or not, that use every verb and option."""

import random
from dataclasses import fields
from typing import Literal, get_args, get_origin, get_type_hints

from nightfight.rules import options
from nightfight.rules.dice.scoring import PURPOSES
from nightfight.rules.model.ruleset import Settings
from nightfight.rules.moves.making import must_declare
from nightfight.rules.moves.speaking import as_typed
from nightfight.rulesets.load import bundled

CAST = (
    "add Mara gen 8, str 4, dex 4, brawl 3, dodge 2, melee 2, firearms 3, celerity 2, potence 1,"
    " protean 2, weapon large smg, weapon stake, side a, blood 12",
    "add Hugo gen 11, sta 4, dex 3, brawl 3, athletics 2, dodge 3, fortitude 2, celerity 1,"
    " armor vest, weapon knife, weapon crossbow, scope, side b, blood 8",
    "add Tess mortal, dex 3, wits 3, brawl 4, firearms 2, weapon taser, weapon shotgun, side b",
    "add Gil ghoul, str 3, dex 3, brawl 2, melee 3, potence 1, claws, weapon club, side a",
)
_DISCIPLINES = sorted({power.discipline for power in bundled("channel").powers.values()})
_GIFTED = ", ".join(f"{name} 5" for name in _DISCIPLINES)
_ABLE = (
    "cha 4, man 4, app 4, intimidation 3, occult 4, empathy 3, stealth 4, subterfuge 3, medicine 3,"
    " brawl 3, athletics 3, willpower 9"
)
# To go with the cast: between them, every power, and every kind of creature that is not summoned.
MONSTERS = (
    f"add Vera gen 6, {_GIFTED}, {_ABLE}, brujah, merit calm heart, weapon molotov, side a",
    f"add Otto gen 11, max blood 40, blood 40, {_GIFTED}, {_ABLE}, setite, merit huge size,"
    " weapon knife, weapon grenade, side b",
    "npc werewolf, side a; npc hound, side b",
)
PLACES = ("place a 0; place b 12 5", "place a 0; place Otto 3; place Hugo 30")
OPTIONS = (
    "off hand",
    *("at head", "at heart", "at left leg", "range 1", "range 60", "burst", "auto", "moving"),
    *("flank", "rear", "opponents 3", "wp", "spec", "diff 4", "diff +1", "bonus -2", "ammo +1"),
)
MOVES = (
    *(
        "split punch 2, dodge 2",
        "split shoot 2, shoot 2",
        "split punch, dodge",
        "split act 1, kick 1",
    ),
    *(
        "split grapple 3, bite 1",
        "split block, parry",
        "split break 1, dodge 1",
        "dodge 1",
        "dodge wp",
    ),
    *(
        "block",
        "parry spec",
        "celerity",
        "celerity 2",
        "celerity always",
        "celerity off",
        "potence",
    ),
    *(
        "boost str 2",
        "boost dex",
        "heal",
        "heal 2",
        "rest",
        "yield",
        "walk",
        "jog",
        "run",
        "flee wp",
    ),
    *(
        "stand",
        "break spec",
        "release",
        "claws",
        "reload",
        "again",
        "go",
        "cancel",
        "strike",
        "act",
    ),
    *("act dex + athletics vs 7 blood 1", "roll 5 spec wp", "roll wits + melee", "drop knife"),
    *(
        "defend ask",
        "defend ask",
        "defend always",
        "defend never",
        "defend 2",
        "away",
        "back",
        "back",
    ),
    *("join", "cover wall", "cover none", "aim {b}", "feed {b}", "give {b} club", "declare dodge"),
    *("spray {b}, {c} yards 2", "odds punch {b}", "sheet", "kick {b}; cancel"),
)
MONSTROUS_MOVES = (
    *("douse", "control", "steel", "resist", "spot", "spot {b}", "rage", "rage 2", "powers"),
    *("shift crinos", "shift lupus rage", "shift homid", "diablerize {b}", "give {b} 1 blood"),
    *("throw knife at {b}", "throw grenade at {b}, {c}", "throw grenade at 4 2", "charge {b}"),
    *("move to {b}", "move from {b}", "run to 5 -5", "walk to {b} 3 yards", "lift {effect}"),
    *("use {power}", "use {power} {b}", "use {power} {b} blood 2", "use {power} {b}, {c} wp"),
    *("use shroud of night at 6 0", "odds {b}", "odds use {power} {b}", "declare charge {b}"),
)
MONSTROUS_RULINGS = (
    *("effect {a} {effect}", "effect {a} {effect}, for 1", "effect b {effect}, for 0"),
    *("effect {a} odd, {change}, {change}", "effect {a} old, {change}, lasting", "lift {a} old"),
    *("lift {a} {effect}", "lift {a} odd", "frenzy {a}", "frenzy a 10", "rotschreck {a} torch"),
    *("fall {a} 40", "shock {a} 1", "hurt b 2 dice normal", "surprise {a}", "roll a wits"),
    *("end fight; ambush a", "end scene", "night 2", "hurt {a} 9 lethal unsoaked; rouse {a}"),
    *("pause on", "pause on; {a}: act", "go on", "pause off", "map", "set a blood +3"),
    *("set b blood +9, willpower +9", "set {a} blood 0", "set {a} werewolf, form hispo"),
    *("set {a} weapon torch, weapon flamethrower, weapon grenade", "set {a} hidden, unseen"),
    *("order {a} use {power} {b}", "order a charge {b}", "end fight; rules set beast auto"),
    *(
        "effect {a} burning; {a}: douse",
        "end scene; set {b} blood 0, lethal 7; {a}: diablerize {b}",
    ),
    *("place {a} 2 2", "place {a} none", "place b 8 from {a}", "npc rat, side a, at 1"),
)
CHANGES = (
    *("str +2", "dex -1", "sta -9", "fortitude +1", "appearance 0", "dice -2", "dice +1"),
    *("diff +1", "soak dice +2", "soak diff -1", "attack diff -1", "damage dice +1", "no wounds"),
    *("attackers dice +1", "attackers diff +2", "dodge dice -1", "no defence", "harm +1"),
    *("harm -1", "immune to harm with close", "deals lethal", "takes aggravated", "no soak"),
    *("soaks lethal", "daunts by wits", "has claws", "is immobilized", "is unseen"),
)
EACH_TURN = ("no actions", "hurts 1 lethal", "hurts 1 fire", "heals 1", "extra brawl action")
RULINGS = (
    *("hurt {a} 3 lethal", "hurt {a} 7 bashing unsoaked", "hurt {a} 1 agg diff 9", "burn {a} 1"),
    *(
        "sun {a} 1",
        "knockdown {a}",
        "immobilize {a}",
        "free {a}",
        "free {a}",
        "skip {a}",
        "out {a}",
    ),
    *("set {a} bashing 0, lethal 0, agg 0", "set {a} bashing 0, lethal 0, agg 0", "set {a} dex 0"),
    *("set {a} dex 4, weapon knife, weapon small smg", "set {a} blood 1", "set {a} mortal"),
    *("remove {a}", "npc neonate, side a", "npc soldier, side b", "diff {a} +2", "diff {a} soak 8"),
    *("order a punch {a}", "order b shoot {a}", "order {a} dodge", "order a none", "order b none"),
    *("order a attack", "order b punch", "order {a} attack {b}", "undo; redo"),
    *("hide {a}", "reveal {a}", "undo", "end turn", "inits auto on", "inits auto off", "join {a}"),
    *(
        "inits {a} 2",
        "{a}: inits",
        "dice clear",
        "dice {a} {purpose} 7",
        "rename {a} {a}x",
        "status",
    ),
    *(
        "weapon knife like axe, diff 3",
        "weapon club, range 10, clip 2",
        "recap",
        "end fight; set {a} agg 1, blood 6; {a}: rest",
        "assign {a} alice",
        "out {a}; join {a}",
    ),
)


def random_settings(rng: random.Random):
    """Lines that set every choice of the ruleset at random."""
    hints = get_type_hints(Settings)
    for field in fields(Settings):
        kind = hints[field.name]
        choices = get_args(kind) if get_origin(kind) is Literal else ("on", "off") * (kind is bool)
        if choices:
            yield f"rules set {field.name} {rng.choice(choices)}"


def legal_line(state, rng: random.Random):
    """A line that the rules offer to whoever is due."""
    fighter = state.due
    if state.miscount:
        return "dice clear"
    if fighter is None:
        if any(f.able for f in state.fighters.values()) and (state.decided or rng.random() > 0.1):
            return "inits"
        return "end fight" if state.fighting else "npc enforcer"
    moves, targets = options.moves_alone(state, fighter), state.fighters.values()
    aimed = [move for target in targets for move in options.moves_on(state, fighter, target)]
    uses = options.open_uses(state, fighter, rng.choice([None, *targets]))
    move = rng.choice(
        uses if uses and rng.random() < 0.7 else aimed if aimed and rng.random() < 0.7 else moves
    )
    words = as_typed(state, move)
    if move.verb in ("boost", "reload"):
        words += f" {move.item}"
    declared = must_declare(state, move)
    return f"{fighter.name}: {'declare ' * declared}{words}"


def wild_line(state, rng: random.Random, *, monstrous=False):
    """A line that may well be refused."""
    names = [fighter.name for fighter in state.fighters.values()] or ["Nobody"]
    a, b, c = (rng.choice(names) for _ in range(3))
    who = state.due.name if state.due and rng.random() < 0.8 else a
    declare = "declare " * (state.fight.phase == "declaring")
    attack = rng.choice(["attack", "shoot", "shoot", "spray", *state.rules.maneuvers])
    if state.fight.waiting and rng.random() < 0.1:
        return rng.choice(["cancel", "strike"])
    moves, rulings = (MONSTROUS_MOVES, MONSTROUS_RULINGS) if monstrous else (MOVES, RULINGS)
    template = rng.choice(
        [
            f"{who}: {rng.choice(moves)}",
            f"{who}: {declare}{attack} {b} {' '.join(rng.sample(OPTIONS, rng.randint(1, 2)))}",
            rng.choice(rulings),
        ]
    )
    effects = [effect.name for fighter in state.fighters.values() for effect in fighter.effects]
    return template.format(
        **{"a": a, "b": b, "c": c, "purpose": rng.choice(PURPOSES)},
        power=rng.choice([*state.rules.powers]),
        effect=rng.choice([*effects, rng.choice([*state.rules.effects])]),
        change=rng.choice((*CHANGES, *EACH_TURN)),
    )
