"""The verbs that roll freely or only ask."""

import re
from contextlib import suppress
from dataclasses import replace

from nightfight.language import pacing, phrases
from nightfight.language import requests as r
from nightfight.language.cursor import Cursor
from nightfight.language.requests import Instruction
from nightfight.language.verb import Chapter
from nightfight.rules import (
    NO_EFFORT,
    WEAPON_VERBS,
    Attack,
    FreeRoll,
    Refusal,
    Use,
    find,
    fold,
    known_trait,
    printable,
)

chapter = Chapter("Any time", "anyone")
verb = chapter.verb

_LATER = ("use", "throw", "charge")
_DICE = re.compile(r"([0-9]+)d(?:10)?")
_LOG_LINES, _MOST_LOG_LINES = 10, 200


@verb(
    "roll DICE [DIFFICULTY] [spec] [wp] [REASON] | roll [SIDE] TRAIT + TRAIT [vs N]",
    "Make a free roll. By traits, it counts wounds, armor and effects.",
    "roll 7 6 spec jumping the gap",
    "roll 7@6",
    "Mara: roll dex + brawl vs 7",
    role="player",
    words="spec wp vs",
)
def _rolls(c: Cursor) -> list[Instruction]:
    sides = {fold(fighter.side) for fighter in c.state.fighters.values() if fighter.side}
    start = c.at
    if c.prefix or not any(text in sides for _, text in c.phrases()) or phrases.maybe_trait(c):
        c.at = start
        return [_roll(c)]
    fighters = [fighter for fighter in c.fighters() if not fighter.gone]
    for fighter in fighters:
        c.permissions.require_owner(fighter)
    if not fighters:
        raise Refusal("Nobody on that side is left to roll.")
    c.prefix = fighters[0]
    roll = _roll(c)
    return [replace(roll, who=fighter.id) for fighter in fighters]


def _roll(c: Cursor) -> FreeRoll:
    c.split_words("+@")
    dice, traits = 0, None
    if match := _DICE.fullmatch(c.peek()):
        dice, c.at = c.whole(match[1], what="dice"), c.at + 1
    elif c.done or c.peek()[0] in "-0123456789":
        dice = c.number("how many dice")
    else:
        traits = phrases.traits(c)
    while c.accept("+"):
        dice += c.number("the extra dice")
    difficulty, effort = c.maybe_number("the difficulty"), NO_EFFORT
    while True:
        if c.peek() == "@" or (c.peek() in ("vs", "at", *phrases.DIFFICULTY) and c.at_number(1)):
            c.at += 1
            difficulty = c.number("the difficulty")
        elif c.at_number() and difficulty is None:
            difficulty = c.number("the difficulty")
        elif more := phrases.more_effort(c, effort):
            effort = more
        else:
            break
    if c.peek()[:1].isdigit() and difficulty is None:
        raise c.expected("the difficulty, as a number")
    rolls = c.verb == "roll"
    reason = printable(c.rest()) if rolls else ""
    who = c.actor().id if traits or c.prefix else _roller(c) if rolls else None
    return FreeRoll(who, dice, traits or (), difficulty, effort, reason)


def _roller(c: Cursor) -> int | None:
    with suppress(Refusal):
        return c.actor().id
    return None


@verb(
    "odds DICE [DIFFICULTY] | odds ATTACK | odds use POWER | odds TARGET",
    "Show the exact odds of a roll, an attack or a power, or rank all that you have against a"
    " target. Nothing"
    " changes, and it need not be your go.",
    "odds 7 6",
    "Mara: odds shoot Hugo burst",
    "Mara: odds Hugo",
    words="punch kick attack shoot spray throw use",
)
def _odds(c: Cursor) -> Instruction:
    whole = next(c.phrases(), (0, ""))[1]
    named = any(fold(fighter.name) == whole for fighter in c.state.fighters.values())
    first = c.peek()
    named = named or (first in _LATER and not c.peek(1))
    if not named and (first in (*WEAPON_VERBS, *_LATER) or find(c.state.rules.maneuvers, first)):
        attack = pacing.move(c)
        assert isinstance(attack, Attack | Use)
        return r.AskOdds(attack)
    if not named and (c.done or first[0] in "-0123456789" or known_trait(first.split("+")[0])):
        roll = _roll(c)
        assert isinstance(roll, FreeRoll)
        return r.AskOdds(roll)
    return r.RankAttacks(c.actor().id, c.fighter("the target").id)


@verb("status", "Show everyone's health and blood, and who is due.", "status")
def _status(c: Cursor) -> Instruction:
    return r.Show("status")


@verb("recap", "Show all that is needed to pick the fight up again.", "recap")
def _recap(c: Cursor) -> Instruction:
    return r.Show("recap")


@verb("sheet [NAME]", "Show a sheet, in a form that import reads.", "sheet Mara")
def _sheet(c: Cursor) -> Instruction:
    return r.ShowSheet((c.actor() if c.done else c.fighter()).id)


@verb("log [LINES]", "Show the last lines played, ten unless told.", "log 3")
def _log(c: Cursor) -> Instruction:
    return r.ShowLog(c.maybe_number("the lines", 1, _MOST_LOG_LINES) or _LOG_LINES)


@verb(
    "rule [TOPIC]",
    "Explain a rule or a weapon, as the rules in force have it.",
    "rule soak",
    "rule heavy pistol",
)
@verb("help [COMMAND]", "List the commands, or explain one.", "help split")
def _explain(c: Cursor) -> Instruction:
    return r.Show("help" if c.verb == "help" else "rule", fold(printable(c.rest())))
