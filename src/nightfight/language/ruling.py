"""The verbs of the Storyteller's last word."""

from typing import Literal

from nightfight.language import phrases
from nightfight.language.cursor import Cursor, shown
from nightfight.language.requests import Instruction, Redo, Undo
from nightfight.language.verb import Chapter
from nightfight.rules import (
    PURPOSES,
    SIDES,
    Ambush,
    ClearDice,
    DamageType,
    EnterDice,
    Fighter,
    Hazard,
    Intervene,
    Refusal,
    SetDifficulty,
    find,
    listed,
)

chapter = Chapter("Storyteller", "storyteller")
verb = chapter.verb

_USUAL_COVER = "wall"
_SYNONYMS = {
    "block": "dodge",
    "parry": "dodge",
    "inits": "initiative",
    "roll": "free",
    "act": "free",
}


def _purpose(c: Cursor) -> str:
    return _SYNONYMS.get(c.accept(*_SYNONYMS) or "") or c.choice(*PURPOSES)


@verb(
    "undo",
    "Take back the last line that changed the game, again and again. Roles stay as they are,"
    " and nobody hidden is revealed.",
    "Mara: pass\nundo",
)
def _undo(c: Cursor) -> Instruction:
    return Undo()


@verb(
    "redo",
    "Put back the line that undo took back, with the same dice, again and again. Any new change"
    " to the game ends that.",
    "Mara: pass\nundo\nredo",
)
def _redo(c: Cursor) -> Instruction:
    return Redo()


@verb(
    "diff NAME|SIDE [PURPOSE] N|+N|clear",
    "Set or shift the difficulty of a fighter's next roll other than damage or soak, or the next"
    " of the purpose named.",
    "diff Mara +2",
    "diff Hugo soak 8",
    names="diff difficulty",
    words=f"clear {' '.join(PURPOSES)}",
)
def _diff(c: Cursor) -> list[Instruction]:
    fighters = c.group(sides_last=True)
    if c.accept("clear"):
        return [SetDifficulty(fighter.id, "", None) for fighter in fighters]
    purpose = "" if c.at_number() or c.done else _purpose(c)
    if purpose in ("location", "tiebreak"):
        raise Refusal(f"A {purpose} roll has no difficulty.", to_type="To choose its face: dice.")
    ruling = phrases.ruling(c)
    return [SetDifficulty(fighter.id, purpose, ruling) for fighter in fighters]


def _present(c: Cursor) -> list[Fighter]:
    """One fighter, or those of a side who are still there."""
    fighters = c.group(sides_last=True)
    return [fighter for fighter in fighters if not fighter.gone] or fighters[:1]


@verb(
    "dice NAME PURPOSE FACE ... | dice clear",
    f"Enter real dice for a fighter's next roll of that purpose: {', '.join(PURPOSES)}."
    " A specialty's extra dice follow in the same entry.",
    "dice Mara attack 8 3 1 10 6 6",
    "dice clear",
    words=f"clear {' '.join(PURPOSES)}",
)
def _dice(c: Cursor) -> Instruction:
    if c.peek(1) not in PURPOSES and c.accept("clear"):
        return ClearDice(None if c.done else c.fighter().id)
    fighter = c.fighter()
    if c.accept("clear"):
        return ClearDice(fighter.id)
    purpose, faces = _purpose(c), [c.number("a face", 1, SIDES)]
    while not c.done:
        if not c.accept(","):
            faces.append(c.number("a face", 1, SIDES))
    return EnterDice(fighter.id, purpose, tuple(faces))


@verb(
    "hurt NAME|SIDE LEVELS [dice] bashing|lethal|aggravated [unsoaked]",
    "Deal damage, or roll dice for it, which is soaked and halved as usual. Unsoaked marks exactly"
    " that many levels. Diff N and bonus N change the soak.",
    "hurt Hugo 2 lethal",
    "hurt Hugo 5 dice bashing",
    words="dice bashing lethal aggravated unsoaked diff bonus",
)
@verb(
    "burn|sun NAME|SIDE LEVELS [unsoaked]",
    "Deal fire or sunlight: aggravated, and soaked by Fortitude alone.",
    "burn Hugo 2",
    words="unsoaked diff bonus",
)
@verb("fall NAME|SIDE FEET", "Deal the damage of a fall.", "fall Hugo 30", words="diff bonus")
@verb(
    "shock NAME|SIDE LEVELS", "Deal an electric shock, which armor does not stop.", "shock Hugo 2"
)
def _hazard(c: Cursor) -> list[Instruction]:
    victims = _present(c)
    amount = c.number("how many feet" if c.verb == "fall" else "how many levels", 1)
    if c.verb == "fall":
        c.accept("feet", "ft")
    dice = c.verb == "hurt" and bool(c.accept("dice", "die"))
    source, type_ = _HAZARDS.get(c.verb) or (
        None,
        phrases.DAMAGE_WORDS[c.choice(*phrases.DAMAGE_WORDS)],
    )
    unsoaked, effort = c.accept("unsoaked"), phrases.effort(c, own=False)
    unsoaked = unsoaked or c.accept("unsoaked")
    return [Hazard(v.id, amount, type_, source, bool(unsoaked), effort, dice) for v in victims]


_HAZARDS: dict[str, tuple[Literal["fire", "sunlight", "fall", "shock"], DamageType]] = {
    "burn": ("fire", "aggravated"),
    "sun": ("sunlight", "aggravated"),
    "fall": ("fall", "bashing"),
    "shock": ("shock", "lethal"),
}


@verb(
    "ambush NAME|SIDE",
    "Before a fight, roll their Stealth against everyone else's Alertness. Whoever fails to notice"
    " is surprised for the first turn.",
    "end fight; ambush Mara",
)
def _ambush(c: Cursor) -> Instruction:
    return Ambush(tuple(fighter.id for fighter in c.group()))


@verb(
    "surprise NAME|SIDE",
    "Leave fighters with no action and no defence through the next turn.",
    "surprise Hugo",
)
def _surprise(c: Cursor) -> list[Instruction]:
    return [Intervene(fighter.id, "surprise") for fighter in _present(c)]


@verb("knockdown NAME|SIDE", "Knock a fighter down.", "knockdown Hugo diff 7", words="diff bonus")
def _knockdown(c: Cursor) -> list[Instruction]:
    fighters, effort = _present(c), phrases.effort(c, own=False)
    return [Intervene(fighter.id, "knockdown", effort=effort) for fighter in fighters]


@verb(
    "cover [NAME] none|scant|near|close|prone|pole|wall|peek",
    "Put a fighter in cover until they move. It takes no action. From a player, it asks the"
    " Storyteller for that cover, or for a wall.",
    "Hugo: cover wall",
    role="player",
    words="none scant near close prone pole wall peek",
)
def _cover(c: Cursor) -> Instruction:
    fighter = c.actor() if c.prefix or not c.peek(1) else c.fighter()
    c.permissions.require_owner(fighter)
    if c.permissions.own_fighters() is not None:
        if c.peek() == "none":
            c.permissions.require("storyteller", "take cover away")
        return Intervene(fighter.id, "ask-cover", item=shown(c.rest()) or _USUAL_COVER)
    if c.done:
        raise c.expected("which cover")
    return Intervene(fighter.id, "cover", item=shown(c.rest()))


@verb(
    "grant|deny [NAME] [COVER]",
    "Answer a player who has asked for cover. Grant may give another kind than was asked for.",
    words="scant near close prone pole wall peek",
)
def _verdict(c: Cursor) -> Instruction:
    asking = [fighter for fighter in c.state.fighters.values() if fighter.scene.cover_asked]
    if c.prefix or not (c.done or (not c.peek(1) and find(c.state.rules.cover, c.peek()))):
        named = c.prefix or c.fighter()
        asking = [named] if named in asking else []
    if not asking:
        raise Refusal(
            "No such request for cover is waiting.", to_type="To give some: cover NAME wall."
        )
    if len(asking) > 1:
        names = listed((fighter.name for fighter in asking), "or")
        raise Refusal(f"Say whose request, {names}.", "ambiguous")
    (fighter,) = asking
    c.named.add(fighter.id)
    if c.verb == "deny":
        return Intervene(fighter.id, "deny-cover")
    return Intervene(fighter.id, "cover", item=shown(c.rest()) or fighter.scene.cover_asked or "")


@verb(
    "skip NAME|SIDE [TURNS]",
    "Leave a fighter without a go, for one turn unless told. 0 lifts it.",
    "skip Hugo 2",
)
def _skip(c: Cursor) -> list[Instruction]:
    fighters, turns = _present(c), c.maybe_number("the turns")
    return [Intervene(fighter.id, "skip", 1 if turns is None else turns) for fighter in fighters]


@verb(
    "hide|reveal NAME|SIDE",
    "Players see a hidden fighter's successes and a word for its health, and nothing of its sheet.",
    "hide Hugo",
)
@verb(
    "immobilize|free NAME|SIDE",
    "Pin a fighter in place, or lift that, a hold or a stake.",
    "immobilize Hugo; free Hugo",
    names="immobilize immobilise free",
)
def _intervene(c: Cursor) -> list[Instruction]:
    return [Intervene(fighter.id, c.verb.replace("ise", "ize")) for fighter in c.group()]
