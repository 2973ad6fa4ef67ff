"""The verbs that start turns and keep them moving."""

from dataclasses import replace
from typing import Literal, cast

from nightfight.language import acting, attacking, beasts, phrases, placing, powers, setting_up
from nightfight.language.cursor import Cursor, shown
from nightfight.language.requests import Instruction
from nightfight.language.verb import Chapter
from nightfight.rules import (
    Attack,
    AutoInits,
    Declare,
    End,
    Fighter,
    Habit,
    Inits,
    Move,
    Order,
    OtherMove,
    Pause,
    Refusal,
    Split,
    State,
    fold,
    hint,
    latecomers,
)

chapter = Chapter("Turns", "player")
verb = chapter.verb

_MOVES = {
    name: move.parse
    for module in (attacking, acting, powers, beasts, placing)
    for move in module.chapter.verbs
    for name in move.names
    if move.role == "player"
} | {"give": setting_up.give}
_AT_ONE = ("attack", "shoot", "charge", *attacking.MANEUVERS.split())
_NEAREST = ("", "nearest", "the nearest", "nearest foe", "the nearest foe")


def move(c: Cursor) -> Move:
    """A move inside another command."""
    if c.done:
        raise c.expected("which action")
    own = phrases.is_maneuver(c.state.rules, c.peek())
    parse = attacking.attack if own else _MOVES.get(c.peek())
    c.verb, typed = c.peek(), c.take(1)
    if parse and isinstance(found := parse(c), Move):
        return found
    raise Refusal(f'"{shown(typed)}" is not an action. {hint(typed, _MOVES)}', "syntax")


@verb(
    "inits [NAME RESULT, ...] | inits auto on|off",
    "Call for initiative and roll your own; the Storyteller's rolls for all who have not, and"
    " may give results. With auto on, each later turn rolls by itself.",
    "end turn; inits",
    "end turn; inits Mara 3, Hugo 1",
    "inits auto on",
    names="inits init initiative",
    words="auto on off",
)
def _inits(c: Cursor) -> Instruction:
    if c.done:
        own = [c.prefix] if c.prefix else c.permissions.own_fighters()
        return Inits(None if own is None else tuple(fighter.id for fighter in own))
    c.permissions.require("storyteller", "give initiative or set it to roll by itself")
    if c.peek() == "auto" and not c.at_number(1):
        c.at += 1
        return AutoInits(c.done or c.choice("on", "off") == "on")
    given: dict[int, int] = {}
    while not c.done:
        fighter = c.fighter()
        if fighter.id in given:
            raise Refusal(f"Give {fighter.name} one result.", "syntax")
        given[fighter.id] = c.number(f"{fighter.name}'s result")
        c.accept(",")
    return Inits(given=tuple(given.items()))


@verb(
    "declare ACTION",
    "Under revised and v20, say what you will do this turn. On your go, type go. A declared"
    " pass auto needs no go.",
    words=" ".join(_MOVES),
)
def _declare(c: Cursor) -> Instruction:
    who, declared = c.actor().id, move(c)
    if isinstance(declared, OtherMove) and declared.verb == "act":
        # A stunt is nothing without its description, which must last until the go.
        declared = replace(declared, item=c.description or None)
    return Declare(who, declared)


@verb(
    "defend ask|always|never|DICE",
    "Give a standing answer to attacks, so that nobody waits. A number keeps that many dice of"
    " every turn's action for dodging.",
    "Hugo: defend always",
    "Mara: defend 2",
    words="ask always never",
)
def _defend(c: Cursor) -> Instruction:
    return Habit(c.actor().id, defend=phrases.defence_habit(c))


@verb(
    "away|back",
    "While away, your fighter rolls initiative, dodges and passes by itself.",
    "Hugo: away",
)
def _away(c: Cursor) -> list[Instruction]:
    own = None if c.prefix else c.permissions.own_fighters()
    if not c.done:
        c.permissions.require_owner(named := c.fighter())
        own = [named]
    return [Habit(fighter.id, away=c.verb == "away") for fighter in own or [c.actor()]]


@verb(
    "join [NAME|SIDE]",
    "Bring a latecomer into this turn, or a fighter who was out back in. By itself, it brings in"
    " every latecomer.",
    "add Late mortal; join",
    "out Tess; join Tess",
    role="storyteller",
)
def _join(c: Cursor) -> list[Instruction]:
    joining = [c.prefix] if c.prefix else latecomers(c.state) if c.done else c.group()
    if not joining:
        raise Refusal(
            "Nobody is waiting to join.", to_type="To bring back someone who is out: join NAME"
        )
    return [OtherMove(fighter.id, "join") for fighter in joining]


@verb(
    "order NAME|SIDE ACTION|none",
    "Give a standing order, played on each go until the fight ends. When it cannot be followed,"
    " or its target is down, you are asked. With no target, each goes for its nearest foe. Attack"
    " uses whatever each has: a melee weapon, a gun or its body. A player may order those whom"
    " they summoned.",
    "order Tess punch Mara",
    "npc thug 3, side gang; order thugs attack",
    "order Tess none",
    words=f"none {' '.join(_MOVES)}",
)
def _order(c: Cursor) -> Instruction | list[Instruction]:
    own = c.permissions.own_fighters()
    if own is not None and not any(fighter.summoner for fighter in own):
        c.permissions.require("storyteller", "use order")
    fighters = c.group()
    if own is not None:
        summoned = [fighter.id for fighter in own if fighter.summoner]
        if not (fighters := [fighter for fighter in fighters if fighter.id in summoned]):
            c.permissions.require("storyteller", "order anyone whom you did not summon")
    ids = tuple(fighter.id for fighter in fighters)
    if c.accept("none", "off"):
        return Order(ids, None)
    c.prefix = fighters[0]
    if isinstance(ordered := _at_nearest(c, fighters[0]) or move(c), Split):
        raise Refusal(
            "An order is one action.", to_type="For dice to dodge with: set NAME defend 2."
        )
    if isinstance(ordered, Attack) and ordered.charge:
        return _charges(c.state, fighters, ordered)
    return Order(ids, ordered)


def _at_nearest(c: Cursor, fighter: Fighter) -> Attack | None:
    """An attack that names no target."""
    word, rest = c.peek(), " ".join(each.key for each in c.words[c.at + 1 :])
    own = phrases.is_maneuver(c.state.rules, word)
    if not (own or word in _AT_ONE) or rest not in _NEAREST:
        return None
    if rest and any(fold(f.name).startswith(rest) for f in c.state.fighters.values()):
        return None
    c.rest()
    return Attack(fighter.id, "attack" if word == "charge" and not own else word, ())


def _charges(state: State, fighters: list[Fighter], first: Attack) -> list[Instruction]:
    """An order for each set of fighters whose best attack is the same."""
    alike: dict[Attack, list[int]] = {}
    for fighter in fighters:
        own = placing.charge(state, fighter, state.fighters[first.targets[0]], first.effort)
        alike.setdefault(replace(own, who=first.who), []).append(fighter.id)
    return [Order(tuple(ids), attack) for attack, ids in alike.items()]


@verb(
    "end turn|fight|scene",
    "Cut the turn short, or end the fight or the scene, with its effects and places. Wounds, blood"
    " and ammunition stay as they are.",
    "end turn",
    "end fight",
    role="storyteller",
    words="turn fight scene",
)
def _end(c: Cursor) -> Instruction:
    return End(cast(Literal["turn", "fight", "scene"], c.choice("turn", "fight", "scene")))


@verb(
    "pause on|off",
    "With it on, standing orders wait after anything that is left to you, until your next line or"
    " go on.",
    "pause on",
    role="storyteller",
    words="on off",
)
def _pause(c: Cursor) -> Instruction:
    return Pause(c.choice("on", "off") == "on")
