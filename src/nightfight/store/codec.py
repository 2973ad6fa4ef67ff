"""How a game's state is stored.

The keys here are the format, and must not change. If a field is renamed, write "old-key=new_name".
A new field needs a new format number, and a blank value that means what its absence meant.
"""

from dataclasses import replace
from typing import Any

from nightfight.rules import (
    EDGE,
    Action,
    Area,
    Attack,
    Change,
    Defend,
    Effect,
    Effort,
    EnteredDice,
    Fight,
    Fighter,
    Miscount,
    OtherMove,
    Point,
    Refusal,
    Ruleset,
    Ruling,
    Scene,
    State,
    Turn,
    Use,
    Waiting,
    Weapon,
    fit,
    parse_change,
)
from nightfight.store.format_1 import restore_as_effects, without_conditions
from nightfight.store.shapes import (
    FLAG,
    NUMBER,
    NUMBER_OR_TEXT,
    TEXT,
    Malformed,
    Shape,
    either,
    mapping,
    one_of,
    optional,
    record,
    remembered,
    sequence,
)

_MAYBE_NUMBER, _MAYBE_TEXT = optional(NUMBER), optional(TEXT)
_NUMBERS, _TEXTS = sequence(NUMBER), sequence(TEXT)
_DAMAGE_TYPE = one_of("bashing", "lethal", "aggravated")

_RULING = record(Ruling, {"amount": NUMBER, "relative": FLAG})
_EFFORT = record(
    Effort, {"willpower": FLAG, "specialty": FLAG, "ruling": optional(_RULING), "bonus": NUMBER}
)


def _read_point(stored: Any) -> Point:
    x, y = _NUMBERS.read(stored)
    if max(abs(x), abs(y)) > EDGE:
        raise Malformed("a point is off the map")
    return x, y


def _read_change(stored: Any) -> Change:
    try:
        return parse_change(TEXT.read(stored))
    except Refusal as refusal:
        raise Malformed(refusal.message) from None


_POINT = Shape(_read_point, list, outline="point")
_USE = record(
    Use,
    {
        "who": NUMBER,
        "power": TEXT,
        "targets": _NUMBERS,
        "at": optional(_POINT),
        "blood": _MAYBE_NUMBER,
        "effort": _EFFORT,
        "description": TEXT,
        "stage": one_of("new", "paid", "landed"),
        "net": NUMBER,
    },
)
_ATTACK = record(
    Attack,
    {
        "who": NUMBER,
        "verb": TEXT,
        "targets": _NUMBERS,
        "weapon": _MAYBE_TEXT,
        "part": _MAYBE_TEXT,
        "range": _MAYBE_NUMBER,
        "fire": optional(one_of("burst", "auto")),
        "yards": _MAYBE_NUMBER,
        "moving": FLAG,
        "position": optional(one_of("flank", "rear")),
        "opponents": NUMBER,
        "ammo": optional(NUMBER_OR_TEXT),
        "effort": _EFFORT,
        "ordered": FLAG,
        "off-hand": FLAG,
        "at": optional(_POINT),
        "power": optional(_USE),
        "dared": FLAG,
        "charge": FLAG,
    },
)
_DEFEND = record(Defend, {"who": NUMBER, "verb": TEXT, "dice": _MAYBE_NUMBER, "effort": _EFFORT})
_OTHER_MOVE = record(
    OtherMove,
    {
        "who": NUMBER,
        "verb": TEXT,
        "target": _MAYBE_NUMBER,
        "amount": _MAYBE_NUMBER,
        "item": _MAYBE_TEXT,
        "traits": _TEXTS,
        "difficulty": _MAYBE_NUMBER,
        "blood": NUMBER,
        "effort": _EFFORT,
        "to": optional(_POINT),
        "away": FLAG,
    },
)
_MOVE = either(
    attack=(Attack, _ATTACK),
    defend=(Defend, _DEFEND),
    deed=(OtherMove, _OTHER_MOVE),
    use=(Use, _USE),
)
_ACTION = record(
    Action,
    {
        "kind": one_of("whole", "celerity", "share", "limited"),
        "verb": _MAYBE_TEXT,
        "dice": _MAYBE_NUMBER,
        "less": NUMBER,
        "weapon": _MAYBE_TEXT,
        "changed": FLAG,
    },
)
_TURN = record(
    Turn,
    {
        "actions": sequence(_ACTION),
        "set-aside": sequence(_ACTION),
        "guard": _MAYBE_NUMBER,
        "declared": optional(_MOVE),
        "acted": FLAG,
        "split": FLAG,
        "yielded": FLAG,
        "aimed": FLAG,
        "ran": FLAG,
        "healed": FLAG,
        "potence": FLAG,
        "celerity": NUMBER,
        "blood": NUMBER,
        "willpower": NUMBER,
        "shots": _TEXTS,
        "opponents": _NUMBERS,
        "rage": NUMBER,
        "spotted": FLAG,
        "moved": FLAG,
    },
)
_SCENE = record(
    Scene,
    {
        "prone": FLAG,
        "held-by": _MAYBE_NUMBER,
        "holding": _MAYBE_NUMBER,
        "immobilized": FLAG,
        "fled": FLAG,
        "cover": _MAYBE_TEXT,
        "cover-asked": _MAYBE_TEXT,
        "aim-at": _MAYBE_NUMBER,
        "aims": NUMBER,
        "shaken": FLAG,
        "attacked-on": _MAYBE_NUMBER,
        "celerity-owed": NUMBER,
        "last-attack": optional(remembered(_ATTACK)),
        "order": optional(_MOVE),
        "at": optional(_POINT),
        "trigger": _MAYBE_TEXT,
        "concentrating": FLAG,
    },
)
_EFFECT = record(
    Effect,
    {
        "name": TEXT,
        "changes": sequence(Shape(_read_change, str, outline="change")),
        "until": _MAYBE_NUMBER,
        "lasting": FLAG,
        "source": _MAYBE_NUMBER,
        "power": _MAYBE_TEXT,
        "visible": FLAG,
        "announced": FLAG,
        "tags": _TEXTS,
        "group": _MAYBE_TEXT,
        "description": _MAYBE_TEXT,
        "tally": NUMBER,
        "pending": optional(_USE),
        "difficulty": NUMBER,
        "spotted-by": _NUMBERS,
        "area": optional(record(Area, {"at": _POINT, "radius": NUMBER, "effect": TEXT})),
    },
)
_FIGHTER = record(
    Fighter,
    {
        "id": NUMBER,
        "name": TEXT,
        "kind": TEXT,
        "generation": _MAYBE_NUMBER,
        "traits": mapping(NUMBER),
        "max-trait": _MAYBE_NUMBER,
        "max-blood": _MAYBE_NUMBER,
        "blood-a-turn": _MAYBE_NUMBER,
        "armor": _MAYBE_TEXT,
        "weapons": _TEXTS,
        "ammo": mapping(NUMBER),
        "ammunition": _MAYBE_TEXT,
        "reloading": _TEXTS,
        "claws": FLAG,
        "scope": FLAG,
        "side": _MAYBE_TEXT,
        "hidden": FLAG,
        "blood": NUMBER,
        "willpower": NUMBER,
        "bashing": NUMBER,
        "lethal": NUMBER,
        "aggravated": NUMBER,
        "vitality": one_of("ok", "incapacitated", "torpor", "dead"),
        "staked": FLAG,
        "out": FLAG,
        "defend": one_of("ask", "always", "never", or_number=True),
        "away": FLAG,
        "always-celerity": FLAG,
        "entered": sequence(record(EnteredDice, {"purpose": TEXT, "faces": _NUMBERS})),
        "rulings": mapping(_RULING),
        "bout=scene": _SCENE,
        "turn": _TURN,
        "clan": _MAYBE_TEXT,
        "merits": _TEXTS,
        "rage": NUMBER,
        "summoner": _MAYBE_NUMBER,
        "nights": NUMBER,
        "effects": sequence(_EFFECT),
    },
)
WEAPON = record(
    Weapon,
    {
        "pool": _TEXTS,
        "difficulty": NUMBER,
        "dice": NUMBER,
        "damage": NUMBER,
        "strength": FLAG,
        "type": _DAMAGE_TYPE,
        "living-type": optional(_DAMAGE_TYPE),
        "effect": TEXT,
        "needs": TEXT,
        "knockdown": _MAYBE_NUMBER,
        "ignores-armor": FLAG,
        "conceal": TEXT,
        "range": NUMBER,
        "rate": NUMBER,
        "clip": NUMBER,
        "chambered": FLAG,
        "automatic": FLAG,
        "reload": NUMBER,
        "fire": FLAG,
        "silver": FLAG,
        "thrown": FLAG,
        "blast": NUMBER,
        "fixed": FLAG,
        "inflicts": replace(TEXT, blank=str),
        "aliases": _TEXTS,
    },
)
_FIGHT = record(
    Fight,
    {
        "phase": one_of("peace", "rolling", "declaring", "acting", "between"),
        "turn": NUMBER,
        "initiative": mapping(NUMBER, int),
        "botched": _NUMBERS,
        "order": sequence(NUMBER, list),
        "queue": sequence(NUMBER, list),
        "anyone-went": FLAG,
        "waiting": optional(record(Waiting, {"attack": _ATTACK, "answers": sequence(_DEFEND)})),
        "ready": sequence(_USE),
        "paused": FLAG,
    },
)
_MISCOUNT = record(
    Miscount,
    {
        "who": NUMBER,
        "purpose": TEXT,
        "needed": NUMBER,
        "entered": NUMBER,
        "move": optional(_MOVE),
        "thrown": _NUMBERS,
    },
)
# The ruleset is stored apart, once, so a state is read as the arguments that it still needs.
STATE = record(
    dict,
    {
        "fighters": mapping(_FIGHTER, int),
        "own-weapons": mapping(WEAPON),
        "fight": _FIGHT,
        "auto-inits": FLAG,
        "next-id": NUMBER,
        "pause": FLAG,
        "miscount": optional(_MISCOUNT),
        "secret-weapons": _TEXTS,
    },
)


def dump_state(state: State) -> Any:
    return STATE.dump(state)


def load_state(stored: Any, rules: Ruleset) -> State:
    stored, conditions = without_conditions(stored)
    state = State(rules, **STATE.read(stored))
    for fighter in state.fighters.values():
        if fighter.kind not in rules.kinds:
            raise Malformed("a fighter is of no known kind")
        fit(rules, fighter)
    for id_, own in conditions.items():
        restore_as_effects(state, state.fighters[id_], own)
    return state
