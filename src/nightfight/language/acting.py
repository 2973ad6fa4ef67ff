"""The verbs for what else a fighter does in a turn."""

from nightfight.language import phrases
from nightfight.language.cursor import Cursor
from nightfight.language.requests import Instruction
from nightfight.language.verb import Chapter
from nightfight.rules import NO_EFFORT, Habit, OtherMove, Pause, at_mercy

chapter = Chapter("Other moves", "player")
verb = chapter.verb


@verb("rest", "Between fights, spend blood to heal one aggravated level.", "Hugo: rest")
@verb("potence", "Under v20, spend blood to make Potence's dice successes for this turn.")
@verb("claws", "Grow claws: Protean, blood and an action.", "Mara: claws")
@verb(
    "release",
    "Let go of whomever you hold. It takes no action.",
    "set Tess bashing 7; dice Mara damage 2 2 2; Mara: grapple Tess; Mara: release",
)
@verb("stand", "Spend an action to get up.", "dice Mara knockdown 2 2 2 2; knockdown Mara; stand")
@verb("douse", "Spend an action to put out the fire that is on you.", "effect Mara burning; douse")
@verb("yield", "Move your go to the end of this pass. Yielding it again loses it.", "Mara: yield")
def _bare(c: Cursor) -> Instruction:
    return OtherMove(c.actor().id, c.verb)


@verb("pass [auto]", "Give up this one action or share.", "Mara: pass", words="auto")
def _pass(c: Cursor) -> Instruction:
    return OtherMove(c.actor().id, "pass", item=c.accept("auto") or None)


@verb(
    "go [on]",
    "Under revised and v20, do what you declared. The Storyteller's go on ends a pause.",
    words="on",
)
def _go(c: Cursor) -> Instruction:
    if c.accept("on"):
        c.permissions.require("storyteller", "end a pause")
        return Pause(None)
    return OtherMove(c.actor().id, "go")


@verb(
    "again [wp] [spec]",
    "Make your last attack once more.",
    "celerity; punch Hugo; take; pass; pass; Mara: again",
    words="wp spec",
)
@verb(
    "flee [wp] [spec]",
    "Leave the fight. It takes the turn, and a roll if you were attacked in this one or the last.",
    "Mara: flee",
    words="wp spec",
)
@verb("break [wp] [spec]", "Struggle out of a hold.", words="wp spec")
def _rolled(c: Cursor) -> Instruction:
    return OtherMove(c.actor().id, c.verb, effort=phrases.effort(c))


@verb("aim TARGET", "Spend an action to add a die to your next shot at them.", "Mara: aim Hugo")
def _aim(c: Cursor) -> Instruction:
    c.accept("at")
    return OtherMove(c.actor().id, "aim", c.fighter("whom to aim at").id)


@verb(
    "reload [GUN]",
    "Spend an action to load a fresh clip.",
    "celerity; shoot Hugo; take; pass; pass; Mara: reload",
)
def _reload(c: Cursor) -> Instruction:
    return OtherMove(
        c.actor().id, "reload", item=None if c.done else phrases.weapon_of(c, c.actor())
    )


@verb(
    "act [TRAIT + TRAIT] [vs N] [blood N] [wp] [spec]",
    "Do anything else: a stunt, a door, a power that is not listed. The Storyteller rules on its"
    " effect.",
    "Mara: act wits + athletics vs 7 blood 1 # vaults the bar",
    words="vs blood wp spec",
)
def _act(c: Cursor) -> Instruction:
    fighter = c.actor()
    options = ("", "vs", "blood", "wp", "spec", "diff", "bonus")
    traits = () if c.peek() in options else phrases.traits(c)
    difficulty, blood, effort = None, 0, NO_EFFORT
    while True:
        if c.accept("vs", "@", "at"):
            difficulty = c.number("the difficulty")
        elif c.accept("blood"):
            blood = c.number("the blood")
        elif more := phrases.more_effort(c, effort):
            effort = more
        else:
            return OtherMove(
                fighter.id, "act", traits=traits, difficulty=difficulty, blood=blood, effort=effort
            )


@verb(
    "boost str|dex|sta [DOTS]",
    "Spend blood to raise a Physical Attribute. It takes no action.",
    "Mara: boost str",
    words="str dex sta",
)
def _boost(c: Cursor) -> Instruction:
    return OtherMove(
        c.actor().id, "boost", item=phrases.trait(c), amount=c.maybe_number("the dots", 1)
    )


@verb(
    "celerity [N|always|off]",
    "Spend blood for extra actions, before your first. Always pays at the start of each turn."
    " Under v20, N is how many actions.",
    "Mara: celerity",
    "Mara: celerity always",
    words="always off",
)
def _celerity(c: Cursor) -> Instruction:
    if word := c.accept("always", "off"):
        return Habit(c.actor().id, celerity=word == "always")
    return OtherMove(c.actor().id, "celerity", amount=c.maybe_number("the actions", 1))


@verb(
    "heal [LEVELS]",
    "Spend blood to heal bashing or lethal wounds. In a fight, it takes the turn.",
    "set Mara lethal 2; Mara: heal",
)
def _heal(c: Cursor) -> Instruction:
    return OtherMove(c.actor().id, "heal", amount=c.maybe_number("the levels", 1))


@verb(
    "feed TARGET [BLOOD]",
    "Drink from someone whom you hold, or who is helpless. Between fights, your own fighters need"
    " no hold, and the Storyteller may name anyone.",
    "set Mara blood 5; set Tess bashing 7; Mara: feed Tess 2",
)
def _feed(c: Cursor) -> Instruction:
    fighter = c.actor()
    c.accept("on", "from")
    victim = c.fighter("on whom")
    if not (c.state.fighting or at_mercy(victim, fighter)):
        c.permissions.require_owner(victim)
    return OtherMove(fighter.id, "feed", victim.id, c.maybe_number("the blood", 1))


@verb(
    "diablerize TARGET [wp] [spec]",
    "Drink the soul of a Kindred who is held or helpless, and has no blood left.",
    "set Hugo blood 0, lethal 6; Mara: diablerize Hugo",
    names="diablerize diablerise",
    words="wp spec",
)
def _diablerize(c: Cursor) -> Instruction:
    return OtherMove(c.actor().id, "diablerize", c.fighter("whom").id, effort=phrases.effort(c))
