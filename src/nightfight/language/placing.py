"""The verbs of the map, and of moving with or without one."""

from dataclasses import replace

from nightfight.language import phrases
from nightfight.language import requests as r
from nightfight.language.cursor import Cursor
from nightfight.language.requests import Instruction
from nightfight.language.verb import Chapter
from nightfight.rules import EDGE, Attack, Effort, Fighter, Intervene, OtherMove, Refusal, State

chapter = Chapter("Places and moves", "player")
verb = chapter.verb


@verb(
    "place NAME|SIDE X [Y] [from NAME] | place NAME|SIDE none",
    "Put fighters on the map, in yards, until the fight or the scene ends. Range and reach then"
    " follow from where they stand.",
    "place Mara, Tess 0",
    "place Mara 0; place Hugo 40 from Mara",
    role="storyteller",
    words="from none",
)
def _place(c: Cursor) -> list[Instruction]:
    fighters, at = c.group(), None
    if not c.accept("none"):
        c.accept("at")
        at = phrases.point(c)
        c.accept(*phrases.YARDS)
    if at and c.accept("from"):
        other = c.fighters()[0]
        if not other.scene.at:
            raise Refusal(
                f"{other.name} is not on the map.", to_type=f"First: place {other.name} 0."
            )
        at = (other.scene.at[0] + at[0], other.scene.at[1] + at[1])
        if max(map(abs, at)) > EDGE:
            raise Refusal(
                f"The map runs from -{EDGE:,} to {EDGE:,}. Choose a nearer point.", "limit"
            )
    return [Intervene(fighter.id, "place", at=at) for fighter in fighters]


@verb(
    "walk|jog|run [to NAME|from NAME|to X Y] [N yards]",
    "Move, and do nothing else this turn. On the map, say where.",
    "Mara: jog",
    "place Mara 0; place Hugo 40; Mara: run to Hugo",
    words="to from yards",
)
@verb(
    "move to NAME|from NAME|to X Y [N yards]",
    "Move on the map, at the slowest pace that gets there. Under revised and v20 it is instead"
    " a free half run, before your action.",
    "place Mara 0; place Hugo 40; Mara: move from Hugo 5 yards",
    words="to from yards",
)
def _move(c: Cursor) -> Instruction:
    move = OtherMove(c.actor().id, c.verb, amount=_yards(c))
    if c.accept("to", "toward", "towards"):
        move = (
            replace(move, to=phrases.point(c))
            if c.at_number()
            else replace(move, target=c.fighter("where").id)
        )
    elif c.accept("from") or (c.accept("away") and c.choice("from")):
        move = (
            replace(move, to=phrases.point(c), away=True)
            if c.at_number()
            else replace(move, target=c.fighter("from whom").id, away=True)
        )
    return replace(move, amount=move.amount or _yards(c))


def _yards(c: Cursor) -> int | None:
    yards = c.maybe_number("the yards", 1)
    if yards:
        c.choice(*phrases.YARDS)
    return yards


@verb(
    "charge TARGET [wp] [spec]",
    "Close in and, if the rules then allow an attack, make your best hand-to-hand one.",
    "place Mara 0; place Hugo 20; Mara: charge Hugo",
    words="wp spec",
)
def _charge(c: Cursor) -> Instruction:
    fighter = c.actor()
    c.accept("at")
    return charge(c.state, fighter, c.fighter("whom to charge"), phrases.effort(c))


def charge(state: State, fighter: Fighter, target: Fighter, effort: Effort) -> Attack:
    from nightfight.odds._worth import best_close_attack

    return replace(best_close_attack(state, fighter, target), charge=True, effort=effort)


@verb(
    "map",
    "Show who stands together, and how far apart the groups are.",
    "place Mara 0; map",
    role="anyone",
)
def _map(c: Cursor) -> Instruction:
    return r.Show("map")
