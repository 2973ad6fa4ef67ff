"""The slash commands. Each makes a line of the table language, and `/do` takes any other."""

from typing import Any, Literal

import discord
from discord.app_commands import Command, Group, Range, autocomplete, command, describe, rename

from nightfight.discord import library, powers, suggest
from nightfight.discord.lines import FIGHTER, Call, Name, say, say_line
from nightfight.discord.uploads import take_file, take_sheet
from nightfight.rules import MAX_LINE, MAX_POOL

Slash = Command[Any, ..., None]

_DESCRIPTION = "What it looks like, shown with the result"


@command(description="Play any line of the table language")
@describe(line="Such as: split punch 3, dodge 2")
@autocomplete(line=suggest.after(""))
async def do(call: Call, line: Range[str, 1, MAX_LINE]) -> None:
    await say_line(call, line)


@command(description="Roll dice, in a fight or out of one")
@describe(
    dice="A number, or traits such as dex + brawl; then spec or wp, if you like",
    difficulty="6 unless given",
    description="What the roll is for",
)
async def roll(
    call: Call, dice: str, difficulty: int | None = None, description: str | None = None
) -> None:
    against = None if difficulty is None else f"vs {difficulty}"
    await say(call, "roll", dice, against, description=description)


@command(description="Show the exact odds of a roll or an attack")
@describe(of="Such as: 7 6, or shoot Hugo burst, or a target's name", fighter=FIGHTER)
@autocomplete(of=suggest.after("odds "), fighter=suggest.actors)
async def odds(call: Call, of: str, fighter: str | None = None) -> None:
    await say(call, "odds", of, fighter=fighter)


def _brawl(verb: str) -> Slash:
    @command(name=verb, description=f"{verb.title()} someone")
    @describe(
        target=f"Whom to {verb}",
        options="wp, spec" if verb == "charge" else "Such as: at head, flank, wp, spec",
        description=_DESCRIPTION,
        fighter=FIGHTER,
    )
    @autocomplete(
        target=suggest.targets, options=suggest.after(f"{verb} target "), fighter=suggest.actors
    )
    async def brawl(
        call: Call,
        target: str,
        options: str | None = None,
        description: str | None = None,
        fighter: str | None = None,
    ) -> None:
        await say(call, verb, Name(target), options, fighter=fighter, description=description)

    return brawl


def _armed(verb: str, summary: str, examples: str) -> Slash:
    @command(name=verb, description=summary)
    @describe(
        target=f"Whom to {verb}",
        weapon="Needed only if several fit",
        options=f"Such as: {examples}",
        description=_DESCRIPTION,
        fighter=FIGHTER,
    )
    @autocomplete(
        target=suggest.targets,
        weapon=suggest.after(f"{verb} target with "),
        options=suggest.after(f"{verb} target "),
        fighter=suggest.actors,
    )
    async def armed(
        call: Call,
        target: str,
        weapon: str | None = None,
        options: str | None = None,
        description: str | None = None,
        fighter: str | None = None,
    ) -> None:
        using = ("with", Name(weapon)) if weapon else ()
        words = (verb, Name(target), *using, options)
        await say(call, *words, fighter=fighter, description=description)

    return armed


@command(description="Dodge the waiting attack or, on your own go, get ready to")
@describe(dice="All that you have, unless given", options="wp, spec", fighter=FIGHTER)
@autocomplete(options=suggest.after("dodge "), fighter=suggest.actors)
async def dodge(
    call: Call,
    dice: Range[int, 1, MAX_POOL] | None = None,
    options: str | None = None,
    fighter: str | None = None,
) -> None:
    await say(call, "dodge", dice, options, fighter=fighter)


@command(description="Spend blood to raise a Physical Attribute")
@describe(attribute="Which to raise", dots="1 unless given", fighter=FIGHTER)
@autocomplete(fighter=suggest.actors)
async def boost(
    call: Call,
    attribute: Literal["strength", "dexterity", "stamina"],
    dots: int | None = None,
    fighter: str | None = None,
) -> None:
    await say(call, "boost", attribute, dots, fighter=fighter)


def _own(verb: str, summary: str) -> Slash:
    @command(name=verb, description=summary)
    @describe(fighter=FIGHTER)
    @autocomplete(fighter=suggest.actors)
    async def own(call: Call, fighter: str | None = None) -> None:
        await say(call, verb, fighter=fighter)

    return own


def _bare(verb: str, summary: str) -> Slash:
    @command(name=verb, description=summary)
    async def bare(call: Call) -> None:
        await say(call, verb)

    return bare


@command(description="Add a fighter, who is then yours")
@describe(name="The fighter's name", items="Such as: gen 10, str 3, brawl 2, weapon knife")
@autocomplete(items=suggest.after("add name, "))
async def add(call: Call, name: str, items: str | None = None) -> None:
    await say(call, "add", Name(name), items and f", {items}")


@command(description="Storyteller: add stock fighters")
@describe(kind="Such as thug", count="1 unless given", items="Such as: weapon knife, side gang")
@autocomplete(kind=suggest.after("npc "), items=suggest.after("add name, "))
async def npc(call: Call, kind: str, count: int | None = None, items: str | None = None) -> None:
    await say(call, "npc", Name(kind), count, items and f", {items}")


@command(name="import", description="Add a fighter from a character sheet: a file, or pasted")
@describe(file="Leave it out to paste the sheet in a form", items="Such as: hidden, side gang")
async def import_(
    call: Call, file: discord.Attachment | None = None, items: str | None = None
) -> None:
    await take_sheet(call, file, items)


@command(description="Storyteller: play by a house-rule file")
@describe(file="The rules, as TOML")
async def houserules(call: Call, file: discord.Attachment) -> None:
    await take_file(call, "rules upload", file)


@command(description="Show a character sheet, to you alone")
@describe(name="Whose, if not your own")
@autocomplete(name=suggest.targets)
async def sheet(call: Call, name: str | None = None) -> None:
    await say(call, "sheet", name and Name(name))


@command(description="Storyteller: hand a fighter to a player")
@describe(name="Which fighter", member="Leave it out to take the fighter back")
@rename(member="player")
@autocomplete(name=suggest.actors)
async def assign(call: Call, name: str, member: discord.Member | None = None) -> None:
    await say(call, "assign", Name(name), None if member else "st", member=member)


@command(name="help", description="List the commands of the table language, or explain one")
@describe(topic="A command, such as split")
@autocomplete(topic=suggest.after("help "))
async def help_(call: Call, topic: str | None = None) -> None:
    await say(call, "help", topic)


def _storytellers() -> Group:
    group = Group(name="st", description="Storyteller: choose this table's other Storytellers")

    def change(verb: str, summary: str) -> None:
        @group.command(name=verb, description=summary)
        @describe(player="Whom")
        async def appoint(call: Call, player: discord.Member) -> None:
            await say(call, "st", verb, member=player)

    change("add", "Storyteller: make a player a Storyteller of this table")
    change("remove", "Storyteller: make them a player again")
    return group


COMMANDS: tuple[Slash | Group, ...] = (
    *(do, roll, odds, dodge, boost, add, npc, import_, houserules, sheet, assign, help_),
    *map(_brawl, ("punch", "kick", "bite", "claw", "grapple", "charge")),
    _armed("attack", "Strike someone with a melee weapon", "at heart, rear, wp, spec"),
    _armed("shoot", "Fire a gun at someone", "burst, range 40, at head, wp"),
    _own("inits", "Roll initiative; the Storyteller's rolls for all who have not"),
    _own("take", "Answer the waiting attack without dodging"),
    _own("pass", "Give up this one action"),
    _own("again", "Make your last attack once more"),
    _own("celerity", "Spend blood for extra actions"),
    _own("control", "Spend Willpower to act freely for this turn of a frenzy or Rötschreck"),
    _own("resist", "Spend and roll Willpower to be free of Presence"),
    _own("steel", "Spend Willpower to ignore wound penalties for this turn"),
    _own("douse", "Put out the fire that is on you"),
    _own("spot", "With Auspex, look for the unseen"),
    _own("rage", "As a werewolf, spend Rage for one more action"),
    _bare("map", "Show who stands where, and how far apart"),
    _bare("status", "Show everyone's health and blood, and who is due"),
    _bare("undo", "Storyteller: take back the last line that changed the game"),
    _bare("redo", "Storyteller: put back the line that undo took back"),
    _storytellers(),
    *powers.COMMANDS,
    *library.COMMANDS,
)
