"""The private routes by which the page plays. They may change in any release."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from nightfight.table.draft import InputLine
from nightfight.table.service import Reply, TableService
from nightfight.table.sight import see
from nightfight.web.access import Admitted, Here, cookie_key, keep_in_cookie
from nightfight.web.api import Line
from nightfight.web.board import told, worded
from nightfight.web.guard import as_json

_LOG_PAGE = 50

Seq = Annotated[int, Query(ge=0)]
router = APIRouter(prefix="/page", include_in_schema=False)


@router.post("/enter")
async def enter(request: Request, guest: Admitted) -> Response:
    """Exchange a link's token for a cookie, or renew the cookie."""
    head = guest.head
    after = max(head.seq - _LOG_PAGE, 0)
    response = as_json({"as": cookie_key(request, guest), "table": head.name, "after": after})
    keep_in_cookie(request, response, guest)
    return response


@router.get("/events")
async def events(after: Seq, guest: Admitted, site: Here) -> Response:
    return site.streams.follow(guest, after, told, boards=True)


@router.get("/log")
async def earlier(before: Seq, guest: Admitted, site: Here) -> Response:
    table, before = guest.table, min(before, guest.head.seq + 1)

    def read(service: TableService) -> Response:
        first, shown = before, list[dict[str, Any]]()
        # A whole page may have nothing that this guest can be shown.
        while not shown and (entries := service.tables.page_before(table, first, _LOG_PAGE)):
            first = entries[0].seq
            shown = [each for entry in entries if (each := told(see(entry, guest.viewer)))]
        return as_json(shown)

    with site.glances.hold(guest.speaker.login):
        return await site.hub.call_for(table, read)


@router.post("/say")
async def say(line: Line, guest: Admitted, site: Here) -> Response:
    return await site.say(guest.table, replace(line.said_by(guest), pause=True), _answer)


@router.post("/upload/say")
async def say_with_file(line: str, request: Request, guest: Admitted, site: Here) -> Response:
    said = InputLine(line, guest.speaker, await request.body(), present={})
    return await site.say(guest.table, said, _answer)


def _answer(reply: Reply) -> Response:
    """What only the speaker is told. The rest comes with the log."""
    logged = {id(event) for event in reply.logged.events} if reply.logged else ()
    private = [event for event in reply.entry.events if id(event) not in logged]
    if reply.logged:
        private = [event for event in private if event != reply.logged.events[-1]]
    seen = see(replace(reply.entry, events=private), reply.viewer).events
    return as_json(
        {
            "table": reply.head.name,
            "seq": reply.head.seq,
            "error": seen[0]["message"] if reply.refused else None,
            "readings": seen[0].get("readings") or [] if reply.refused else [],
            "moved": reply.head.moved,
            "lines": [] if reply.refused else worded(seen),
        }
    )
