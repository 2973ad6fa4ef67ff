"""The private routes by which the page sends a line, and learns what undo would do."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from nightfight.store.tables import Head
from nightfight.table.draft import InputLine
from nightfight.table.history import line_to_undo, passed_over
from nightfight.table.service import Reply, TableService
from nightfight.table.sight import see
from nightfight.web.access import Admitted, Here, Storyteller
from nightfight.web.api import Line
from nightfight.web.board import worded
from nightfight.web.guard import as_json
from nightfight.web.guest import Guest
from nightfight.web.receipts import Answer, Ticket, is_logged
from nightfight.web.site import Site

router = APIRouter(prefix="/page", include_in_schema=False)


class PageLine(Line, Ticket):
    # Whether a button or a form made it.
    pointed: bool = False


@router.post("/say")
async def say(line: PageLine, guest: Admitted, site: Here) -> Response:
    said = replace(line.said_by(guest), pause=True, pointed=line.pointed)
    return await _say_once(site, guest, said, line)


@router.post("/upload/say")
async def say_with_file(
    line: str,
    ticket: Annotated[Ticket, Depends()],
    request: Request,
    guest: Admitted,
    site: Here,
    expect: int | None = None,
) -> Response:
    said = InputLine(line, guest.speaker, await request.body(), expect, present={}, pointed=True)
    return await _say_once(site, guest, said, ticket)


async def _say_once(site: Site, guest: Guest, said: InputLine, ticket: Ticket) -> Response:
    def look_up(service: TableService) -> Answer | None:
        played = is_logged(service, guest.table, said, ticket.since or 0)
        return _taken(service.head(guest.table)) if played else None

    run = partial(site.say, guest.table, said, partial(_answer, pointed=said.pointed))
    look_in_log = partial(site.hub.call_for, guest.table, look_up)
    return as_json(await site.receipts.once(guest.speaker.login, ticket, run, look_in_log))


def _taken(head: Head) -> Answer:
    place = {"table": head.name, "seq": head.seq, "moved": head.moved}
    return place | {"error": None, "readings": [], "lines": []}


def _answer(reply: Reply, *, pointed: bool) -> Answer:
    """What only the speaker is told. The rest comes with the log."""
    logged = {id(event) for event in reply.logged.events} if reply.logged else ()
    private = [event for event in reply.entry.events if id(event) not in logged]
    if reply.logged:
        private = [event for event in private if event != reply.logged.events[-1]]
    seen = see(replace(reply.entry, events=private), reply.viewer).events
    if reply.refused:
        refusal = {"error": seen[0]["message"], "readings": seen[0].get("readings") or []}
        return _taken(reply.head) | refusal
    return _taken(reply.head) | {"lines": worded(seen, typed=not pointed)}


@router.get("/undo")
async def before_undo(guest: Storyteller, site: Here) -> Response:
    """The line that undo would take back, and a later one that it would leave standing."""

    def read(service: TableService) -> dict[str, str | None]:
        line, later = (find(service.tables, guest.head) for find in (line_to_undo, passed_over))
        return {"line": line.text if line else None, "later": later.text if later else None}

    return as_json(await site.hub.call_for(guest.table, read))
