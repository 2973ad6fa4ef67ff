"""The verbs of the Beast, of werewolves, and of the nights between fights."""

from nightfight.language import phrases
from nightfight.language.cursor import Cursor, shown
from nightfight.language.requests import Instruction
from nightfight.language.verb import Chapter
from nightfight.rules import End, Intervene, OtherMove, fold

chapter = Chapter("The Beast and the night", "player")
verb = chapter.verb


@verb(
    "frenzy|rotschreck NAME|SIDE [DIFFICULTY|TRIGGER]",
    "Call for a test against frenzy, or against the fear of fire. For the triggers: rule frenzy.",
    "frenzy Mara provoked",
    "rotschreck Hugo 7",
    names="frenzy rotschreck rötschreck",
    role="storyteller",
)
def _test(c: Cursor) -> list[Instruction]:
    test, fighters = "frenzy" if c.verb == "frenzy" else "rotschreck", c.group()
    c.accept(*phrases.DIFFICULTY, "vs", "at")
    difficulty = c.maybe_number("the difficulty", 1) or 0
    trigger = "" if difficulty else shown(c.rest())
    return [Intervene(fighter.id, test, difficulty, trigger) for fighter in fighters]


@verb(
    "control",
    "At any moment, spend Willpower to act freely for this turn of a frenzy or Rötschreck.",
    "effect Hugo frenzy; Hugo: control",
)
@verb(
    "steel",
    "Spend Willpower to ignore wound penalties for this turn. It takes no action.",
    "Mara: steel",
)
def _will(c: Cursor) -> Instruction:
    return OtherMove(c.actor().id, c.verb)


@verb(
    "shift FORM [rage] [wp] [spec]",
    "As a werewolf, change form: with an action and a roll, or at once for a point of Rage.",
    "set Mara werewolf; Mara: shift crinos rage",
    words="rage wp spec",
)
def _shift(c: Cursor) -> Instruction:
    fighter = c.actor()
    c.accept("to", "into")
    if c.done:
        raise c.expected("which form")
    count = next((n for n, text in c.phrases() if text in fighter.body.kind.forms), 1)
    form = fold(shown(c.take(count)))
    if c.accept("rage"):
        return OtherMove(fighter.id, "shift-by-rage", item=form)
    return OtherMove(fighter.id, "shift", item=form, effort=phrases.effort(c))


@verb(
    "rage [ACTIONS]",
    "As a werewolf, spend Rage for more actions, before your first.",
    "set Mara werewolf; Mara: rage 2",
)
def _rage(c: Cursor) -> Instruction:
    return OtherMove(c.actor().id, "rage", amount=c.maybe_number("the actions", 1))


@verb(
    "night [NIGHTS]",
    "End the scene, and let a night pass, or several: Kindred spend blood, and the living heal.",
    "night 3",
    names="night nights",
    role="storyteller",
)
def _night(c: Cursor) -> Instruction:
    return End("scene", c.maybe_number("the nights", 1) or 1)


@verb(
    "rouse NAME",
    "End a torpor, for a point of the sleeper's blood.",
    "hurt Hugo 8 lethal unsoaked; rouse Hugo",
    role="storyteller",
)
def _rouse(c: Cursor) -> Instruction:
    return Intervene(c.fighter().id, "rouse")
