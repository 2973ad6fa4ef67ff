"""Events as messages: what each says, whom it may ping, and which buttons it has."""

import io
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import discord

from nightfight.discord.buttons import buttons_for
from nightfight.discord.markup import clip, escape, fenced, pack, rows
from nightfight.discord.people import user_at
from nightfight.rules.scene import Event
from nightfight.store.tables import Head
from nightfight.table.sight import Seen
from nightfight.wording.reports import roll_call, state_heading
from nightfight.wording.sentences import next_up
from nightfight.wording.spans import Line, plain, spans
from nightfight.wording.story import describe, echo, story

_MOST_MESSAGES = 5
_MOST_ECHO = 150


@dataclass(frozen=True)
class Post:
    text: str
    pings: tuple[int, ...] = ()
    buttons: discord.ui.View | None = None
    # The whole of a text that is too long for messages.
    whole: str | None = None

    def files(self) -> list[discord.File]:
        if self.whole is None:
            return []
        return [discord.File(io.BytesIO(self.whole.encode(errors="replace")), "nightfight.txt")]

    def arguments(self) -> dict[str, Any]:
        """What each of discord.py's ways to send takes."""
        users = [discord.Object(id_) for id_ in self.pings]
        return {
            "content": self.text,
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, users=users, replied_user=False
            ),
            "suppress_embeds": True,
            "view": self.buttons or discord.utils.MISSING,
            "files": self.files() or discord.utils.MISSING,
        }


def notice(text: str) -> list[Post]:
    return [Post(page) for page in pack(_rows(spans(line) for line in text.split("\n")))]


def private_posts(events: list[Event]) -> list[Post]:
    return _paged(_told(events), events)


def public_posts(
    lines: list[Seen], head: Head, *, echoed: bool, quiet: Container[int | None] = ()
) -> list[Post]:
    """Lines that end with the table as `head` has it. Users in `quiet` are named, not pinged."""
    told: list[str] = []
    for line in lines:
        told += [_echo(line)] * echoed
        told += _told([event for event in line.events if event["type"] != "next"])
    events = [event for line in lines for event in line.events]
    if not (prompt := prompt_in(lines[-1].events)):
        return _paged(told, events)
    users = [user_at(head.seating, awaited["seat"]) for awaited in prompt["awaited"]]
    mentioning = [
        awaited | {"player": f"<@{user}>"} if user else awaited
        for awaited, user in zip(prompt["awaited"], users, strict=True)
    ]
    mentions = {f" (<@{user}>)" for user in users if user}
    *posts, last = _paged(told, events, rows(next_up(prompt | {"awaited": mentioning}), mentions))
    pings = {user for user in users if user and user not in quiet and f"<@{user}>" in last.text}
    return [*posts, replace(last, pings=tuple(pings), buttons=buttons_for(prompt, head))]


def prompt_in(events: list[Event]) -> Event | None:
    return next((event for event in reversed(events) if event["type"] == "next"), None)


def fighter_lines(state: Event) -> list[tuple[bool, Line]]:
    """A line for each fighter of a `state` event, with whether they are due."""
    return [(due, spans("➤ " * due, line)) for due, line in roll_call(state)]


def _echo(line: Seen) -> str:
    # The description follows in full.
    command = line.text and clip(line.text.partition(" #")[0], _MOST_ECHO)
    return f"-# {escape(plain(echo(line.speaker, command)))}"


def _told(events: list[Event]) -> list[str]:
    told = []
    for kind, run in groupby(events, _layout):
        if kind == "sheet":
            told += fenced(line for sheet in run for line in describe([sheet]).split("\n"))
        elif kind == "state":
            for state in run:
                told += _rows([state_heading(state), *(line for _, line in fighter_lines(state))])
        else:
            told += _rows(story(run, compact=True))
    return told


def _layout(event: Event) -> str:
    if event["type"] == "sheet" or (event["type"] == "state" and event["fighters"]):
        return str(event["type"])
    return "story"


def _rows(lines: Iterable[Line]) -> list[str]:
    return [row for line in lines for row in rows(line)]


def _paged(told: list[str], events: list[Event], ending: Iterable[str] = ()) -> list[Post]:
    if len(pages := pack([*told, *ending])) <= _MOST_MESSAGES:
        return [Post(page) for page in pages]
    rest = pack(["That is long, so all of it is in this file.", *ending])
    return [Post(pages[0]), Post(rest[0], whole=describe(events)), *map(Post, rest[1:])]
