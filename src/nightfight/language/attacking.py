"""The verbs of attack and defence."""

from typing import Any

from nightfight.language import phrases
from nightfight.language.cursor import Cursor, shown
from nightfight.language.requests import Instruction
from nightfight.language.verb import Chapter
from nightfight.rules import (
    MAX_NUMBER,
    MAX_POOL,
    NO_EFFORT,
    WEAPON_VERBS,
    Attack,
    Defend,
    Fighter,
    OtherMove,
    Refusal,
    Share,
    Split,
    check_name,
    find,
    fold,
    hint,
    nearest,
    unknown_word,
)

chapter = Chapter("Attack and defence", "player")
verb = chapter.verb

MANEUVERS = "punch kick bite claw grapple slam clinch hold tackle sweep disarm"
_ANY = "at opponents wp spec diff bonus"
_CLOSE, _GUN = f"flank rear {_ANY}", f"with range burst auto moving ammo {_ANY}"
_OPTIONS = (*f"{_CLOSE} {_GUN} yards".split(), *phrases.WILLPOWER, *phrases.SPECIALTY)
_COUNTED = {"range": ("the range", 0), "yards": ("the yards", 1), "opponents": ("opponents", 1)}


@verb(
    "punch|kick|bite|claw|grapple|slam TARGET [OPTION ...]",
    "Brawl. Other editions add clinch, hold, tackle, sweep and disarm. Options are at PART,"
    " flank, rear, off hand, opponents N, wp and spec; the Storyteller's are diff N, diff +N and"
    " bonus N.",
    "Mara: punch Hugo",
    "Mara: kick Hugo at head wp # a spinning heel",
    names=MANEUVERS,
    words=_CLOSE,
)
@verb(
    "attack TARGET [with WEAPON] [OPTION ...]",
    "Strike with a melee weapon, with the options of punch. A stake goes at heart.",
    "Mara: attack Hugo with knife rear",
    words=f"with {_CLOSE}",
)
@verb(
    "shoot TARGET [with GUN] [OPTION ...]",
    "Fire a gun. Options are range YARDS, at PART, burst, auto, moving, opponents N, wp and"
    " spec; the Storyteller's are diff N, diff +N, bonus N, and ammo +N or KIND.",
    "Mara: shoot Hugo burst range 40",
    words=_GUN,
)
@verb(
    "spray TARGET, ... [yards N] [with GUN] [OPTION ...]",
    "Empty an automatic gun across an area, 1 yard wide unless told.",
    "Mara: spray Hugo, Tess yards 2",
    words=f"yards {_GUN}",
)
def attack(c: Cursor) -> Attack:
    attacker = c.actor()
    targets = [c.fighter("whom to attack").id]
    while c.verb == "spray" and c.peek(1) not in _OPTIONS and c.accept(",", "and"):
        targets.append(c.fighter("whom else to spray").id)
    return _with_options(c, attacker, targets, {})


@verb(
    "throw WEAPON at TARGET, ...|X Y [OPTION ...]",
    "Throw a weapon, which then leaves your hand. Only one with a blast takes several targets, or"
    " a point on the map.",
    "Mara: throw knife at Hugo",
    words=f"range moving {_ANY}",
)
def _throw(c: Cursor) -> Attack:
    attacker = c.actor()
    c.accept("the", "a")
    weapon = None if c.peek() == "at" else phrases.weapon_of(c, attacker)
    c.choice("at")
    if c.at_number():
        return _with_options(c, attacker, [], {"weapon": weapon, "at": phrases.point(c)})
    targets = [fighter.id for fighter in c.fighters()]
    while c.peek(1) not in _OPTIONS and c.accept(",", "and"):
        targets += (fighter.id for fighter in c.fighters())
    return _with_options(
        c, attacker, [*dict.fromkeys(targets)], {"weapon": weapon} if weapon else {}
    )


def _with_options(
    c: Cursor, attacker: Fighter, targets: list[int], options: dict[str, Any]
) -> Attack:
    effort = NO_EFFORT
    while not c.done:
        if more := phrases.more_effort(c, effort):
            effort = more
        elif not c.accept(","):
            field, value = _option(c, attacker)
            if options.setdefault(field, value) != value:
                raise Refusal(f"Choose one: {options[field]} or {value}.", "syntax")
    places = [options.get("at"), *(c.state.fighters[id_].scene.at for id_ in targets)]
    if "range" in options and attacker.scene.at and any(places):
        c.permissions.require("storyteller", "overrule the range that the map gives")
    return Attack(attacker.id, c.verb, tuple(targets), effort=effort, **options)


def _option(c: Cursor, attacker: Fighter) -> tuple[str, object]:
    if c.accept("with"):
        c.accept("the", "a")
        return "weapon", phrases.weapon_of(c, attacker)
    if c.accept("at"):
        return "part", _part(c)
    if word := c.accept(*_COUNTED):
        return word, c.number(*_COUNTED[word])
    if word := c.accept("burst", "auto"):
        return "fire", word
    if word := c.accept("flank", "rear"):
        return "position", word
    if c.accept("offhand", "off-hand") or (c.accept("off") and c.choice("hand")):
        return "off_hand", True
    if c.accept("moving"):
        return "moving", True
    if c.accept("ammo"):
        c.permissions.require("storyteller", "choose the ammunition")
        return "ammo", _ammo(c)
    typed = c.take(1)
    options = _GUN if c.verb in ("shoot", "spray", "throw") else f"with {_CLOSE}"
    advice = hint(typed, options.split())
    raise Refusal(f'An attack has no option "{shown(typed)}". {advice}', "syntax")


def _part(c: Cursor) -> str:
    c.accept("the")
    side = c.accept("left", "right")
    if c.done or c.at_number() or c.peek() in (",", *_OPTIONS):
        raise c.expected("which part, such as head")
    parts = c.state.rules.parts
    count = next((n for n, text in c.phrases() if find(parts, text)), 1)
    name = fold(check_name(c.take(count)))
    # Any part may be named, but a slip of "head" must not quietly lose its bonus.
    known = [word for key, part in parts.items() for word in (key, *part.aliases)]
    if not find(parts, name) and (likely := nearest(name, known, 0.74)):
        raise unknown_word(f'There is no part "{name}".', likely)
    return f"{side} {name}" if side else name


def _ammo(c: Cursor) -> int | str:
    if c.at_number() or c.done:
        return c.number("the ammunition's dice", -MAX_NUMBER)
    for count, text in c.phrases():
        if key := find(c.state.rules.ammunition, text):
            c.at += count
            return key
    return shown(c.take(1))


@verb(
    "dodge|block|parry [DICE] [wp] [spec]",
    "Answer an attack, with all your dice unless you name fewer. On your own go, it sets the"
    " action aside for defence. Block and parry belong to the other editions.",
    "Mara: punch Hugo; Hugo: dodge 2",
    words="wp spec diff bonus",
)
def _defend(c: Cursor) -> Instruction:
    return Defend(c.actor().id, c.verb, c.maybe_number("the dice", 1), phrases.effort(c))


@verb("take", "Answer an attack without dodging.", "Mara: punch Hugo; Hugo: take")
def _take(c: Cursor) -> Instruction:
    return Defend(c.actor().id, "take")


@verb(
    "cancel|strike",
    "Withdraw your attack while it waits for an answer. Nothing is spent.",
    "Mara: punch Hugo; Mara: cancel",
)
def _cancel(c: Cursor) -> Instruction:
    if not c.done and c.verb == "strike":
        raise Refusal(
            "By itself, strike withdraws your attack.",
            "syntax",
            to_type="To hit someone: punch TARGET, or attack TARGET.",
        )
    waiting = c.state.fight.waiting
    return OtherMove(
        c.actor([c.state.fighters[waiting.attack.who]] if waiting else None).id, "cancel"
    )


@verb(
    "split ACTION DICE, ACTION DICE, ...",
    "Share one action among several, before you have used any. Under revised, leave out the dice.",
    "Mara: split punch 3, dodge 2",
    words=f"dodge attack shoot act break {MANEUVERS}",
)
def _split(c: Cursor) -> Instruction:
    fighter = c.actor()
    shares: list[Share] = []
    rolled = (*WEAPON_VERBS, "dodge", "block", "parry", "act", "break", *c.state.rules.maneuvers)
    while not c.done or not shares:
        if not (action := c.accept(*rolled, *MANEUVERS.split())):
            if c.done:
                raise c.expected("the actions to share")
            typed = c.take(1)
            advice = hint(typed, rolled)
            raise Refusal(f'Only rolled actions can share, not "{shown(typed)}". {advice}')
        dice = c.maybe_number("the dice")
        weapon = phrases.weapon_of(c, fighter) if c.accept("with") else None
        shares.append(Share(action, c.maybe_number("the dice") if dice is None else dice, weapon))
        c.accept(",", "and")
    if len(shares) > MAX_POOL:
        raise Refusal(f"A split has at most {MAX_POOL} shares.", "limit")
    return Split(fighter.id, tuple(shares))
