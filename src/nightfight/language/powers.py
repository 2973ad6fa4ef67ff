"""The verbs of Disciplines and effects."""

import re
from typing import Any

from nightfight.language import phrases
from nightfight.language import requests as r
from nightfight.language.cursor import Cursor, shown
from nightfight.language.requests import Instruction
from nightfight.language.verb import Chapter
from nightfight.rules import (
    MOST_CHANGES,
    NO_EFFORT,
    Fighter,
    GiveEffect,
    Intervene,
    OtherMove,
    Refusal,
    Use,
    brief,
    check_change,
    check_name,
    discipline_of,
    effects_called,
    find,
    fold,
    listed,
    nearest,
    no_such_effect,
    parse_change,
    plain,
    power_tags,
    powers_of,
    tags_in,
    traits_in,
    unknown_word,
)

chapter = Chapter("Powers and effects", "player")
verb = chapter.verb

_COUNTED = ("level", "blood", "at", "diff", "difficulty", "bonus")


@verb(
    "use POWER [TARGET, ...] [at X Y] [level N] [blood N] [wp] [spec]",
    "Use a power of a Discipline. Its cost, its rolls and its effect follow by themselves. The"
    " Storyteller may add diff N and bonus N.",
    "set Mara presence 2; Mara: use dread gaze Hugo",
    "set Mara dominate 1; Mara: use command Tess # kneel",
    "set Mara lure of flames 3; Mara: use lure of flames Hugo level 2",
    words="level blood wp spec",
)
def _use(c: Cursor) -> Use:
    user = c.actor()
    typed, choices = _powers_named(c, user)
    targets, given, effort = _targets(c), dict[str, Any](), NO_EFFORT
    while not c.done:
        if more := phrases.more_effort(c, effort):
            effort = more
        elif word := c.accept("level", "blood"):
            given[word] = c.number(f"the {word}", 1)
        elif c.accept("at"):
            given["at"] = phrases.point(c)
        elif not c.accept(","):
            raise c.expected("level N, blood N, at X Y, wp or spec")
    name = _choose(c, user, typed, choices, given.pop("level", None))
    power = c.state.rules.powers[name]
    # Naming oneself says no more than naming nobody, except as the centre of a cloud.
    if power.targets not in ("one", "some") or len(targets) > 1:
        targets = [target for target in targets if target is not user]
    ids = tuple(dict.fromkeys(target.id for target in targets))
    return Use(user.id, name, ids, effort=effort, description=brief(c.description) or "", **given)


def _powers_named(c: Cursor, user: Fighter) -> tuple[str, list[str]]:
    """A power by its name or the start of it, or all those of a Discipline."""
    rules = c.state.rules
    own = powers_of(rules, user)
    if c.done:
        raise c.expected(f"which power: {listed(own, 'or')}" if own else "which power")
    for count, text in c.phrases():
        discipline = find(rules.disciplines, text) or text
        found = [name for name, p in rules.powers.items() if discipline in power_tags(rules, p)]
        if key := find(rules.powers, text):
            found = [key]
        if found := found or [
            name for name in own if f"{plain(name)} ".startswith(f"{plain(text)} ")
        ]:
            c.at += count
            return text, found
    typed = c.take(c.clause() or 1)
    likely = nearest(typed, own, 0.5) or nearest(typed, rules.powers, 0.5)
    advice = f"For those that {user.name} has: powers."
    raise unknown_word(f'There is no power "{shown(typed)}".', likely, advice)


def _choose(c: Cursor, user: Fighter, typed: str, choices: list[str], level: int | None) -> str:
    rules = c.state.rules
    if level and not (choices := [name for name in choices if rules.powers[name].level == level]):
        raise Refusal(
            f"{shown(typed).capitalize()} has no level {level}.",
            "syntax",
            to_type=f"See: rule {shown(typed)}.",
        )
    known = powers_of(rules, user)
    # With none of them, the rules will say what the first one takes.
    own = [name for name in choices if name in known] or choices[:1]
    disciplines = {rules.powers[name].discipline for name in own}
    if len(disciplines) == 1 and discipline_of(rules, rules.powers[own[0]]).graded:
        return max(own, key=lambda name: rules.powers[name].level)
    if len(own) > 1:
        ways = listed((f"use {name}" for name in own), "or")
        raise Refusal("Say which.", "ambiguous", to_type=f": {ways}.")
    return own[0]


def _at_option(c: Cursor) -> bool:
    word = c.peek()
    return (
        c.done
        or word in (*phrases.WILLPOWER, *phrases.SPECIALTY)
        or (word in _COUNTED and c.at_number(1))
    )


def _targets(c: Cursor) -> list[Fighter]:
    targets: list[Fighter] = []
    c.accept(",")
    if not _at_option(c):
        c.accept("on", "at")
    while not _at_option(c):
        named = c.fighters()
        targets += [fighter for fighter in named if not fighter.gone] or named
        if not c.accept(",", "and"):
            break
    return targets


@verb(
    "powers [NAME]",
    "List a fighter's powers, with their costs and rolls.",
    "powers Mara",
    role="anyone",
)
def _powers(c: Cursor) -> Instruction:
    return r.ShowPowers((c.actor() if c.done else c.fighter()).id)


@verb(
    "spot [NAME]",
    "With Auspex, look for the unseen, once a turn. It takes no action.",
    "set Mara auspex 2; effect Hugo unseen; Mara: spot",
)
def _spot(c: Cursor) -> Instruction:
    return OtherMove(c.actor().id, "spot", None if c.done else c.fighter().id)


@verb(
    "resist",
    "At any moment, spend and roll Willpower to be free of Presence for the scene.",
    "Hugo: resist",
)
def _resist(c: Cursor) -> Instruction:
    return OtherMove(c.actor().id, "resist")


@verb(
    "effect [NAME|SIDE EFFECT, CHANGE, ..., for TURNS|lasting]",
    "Give an effect: one that the rules define, one with changes of your own, or a reminder. It"
    " lasts the scene unless told. By itself, it lists those defined. For the changes: rule"
    " changes.",
    "effect Hugo blinded, for 1",
    "effect Mara mighty, str +3, dice -1",
    role="storyteller",
    words="for lasting",
)
def _effect(c: Cursor) -> Instruction | list[Instruction]:
    if c.done:
        return r.Show("effects")
    fighters = c.fighters()
    c.accept(",")
    clauses = _clauses(c)
    ends = [clause for clause in clauses if _END.fullmatch(clause)]
    if not (clauses := [clause for clause in clauses if clause not in ends]):
        raise c.expected("which effect")
    if len(ends) > 1:
        raise Refusal("Give one end: for TURNS, or lasting.", "syntax")
    if len(clauses) > MOST_CHANGES + 1:
        raise Refusal(f"An effect has at most {MOST_CHANGES} changes.", "limit")
    tags = tags_in(c.state.rules)
    traits = traits_in(c.state.rules).union(*(fighter.traits for fighter in fighters))
    name = _effect_name(clauses[0], tags, traits)
    changes = tuple(check_change(parse_change(clause), tags, traits) for clause in clauses[1:])
    lasting = ends == ["lasting"]
    turns = c.whole(ends[0].split()[1]) if ends and not lasting else None
    return [GiveEffect(f.id, name, changes, turns, lasting, c.description) for f in fighters]


_END = re.compile(r"for [0-9]+(?: turns?)?|lasting")
_TRAILING_END = re.compile(rf"(.+) ({_END.pattern})")


def _clauses(c: Cursor) -> list[str]:
    """The rest, cut at its commas, and before an end that has none."""
    clauses: list[str] = []
    while not c.done:
        if not c.accept(","):
            text = fold(c.rest(c.clause()))
            found = _TRAILING_END.fullmatch(text)
            clauses += found.groups() if found else [text]
    return clauses


def _effect_name(typed: str, tags: set[str], traits: set[str]) -> str:
    """A change that has run into the name would silently do nothing."""
    words = check_name(typed).split()
    for start in range(len(words)):
        try:
            change = check_change(parse_change(" ".join(words[start:])), tags, traits)
        except Refusal:
            continue
        name = " ".join(words[:start]) or "NAME"
        raise Refusal(
            f"Name the effect, and put a comma before each change: {name}, {change}", "syntax"
        )
    return " ".join(words)


@verb(
    "lift [NAME|SIDE] EFFECT",
    "End an effect. A player may end those of their own powers, at any moment.",
    "effect Hugo blinded; lift Hugo blinded",
)
def _lift(c: Cursor) -> list[Instruction]:
    rules, start = c.state.rules, c.at
    name = c.rest()
    if not (named := _own_bearers(c, name)):
        c.at = start
        named = c.fighters()
        if c.done:
            raise c.expected("which effect")
        name = shown(c.rest())
    bearers = [fighter for fighter in named if effects_called(rules, fighter, name)]
    own = c.permissions.own_fighters()
    if own is not None:
        effects = [e for fighter in bearers for e in effects_called(rules, fighter, name)]
        # The same answer whether or not it is there, as it may be a hidden fighter's secret.
        if not effects or not all(e.power and e.source in [f.id for f in own] for e in effects):
            c.permissions.require("storyteller", "lift an effect that is not of your own power")
    if not bearers:
        raise no_such_effect(named[0], name)
    c.named.update(fighter.id for fighter in bearers)
    return [Intervene(fighter.id, "lift", item=name) for fighter in bearers]


def _own_bearers(c: Cursor, name: str) -> list[Fighter]:
    """With no fighter named: the speaker's own, and those on whom it has put that effect."""
    try:
        user = c.prefix or c.permissions.own_fighter(c.state.awaited)
    except Refusal:
        return []
    return [
        fighter
        for fighter in c.state.fighters.values()
        if any(
            fighter is user or e.source == user.id
            for e in effects_called(c.state.rules, fighter, name)
        )
    ]
