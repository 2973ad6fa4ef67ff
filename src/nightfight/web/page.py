"""The private routes by which the page enters and follows the table."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from nightfight.table.service import TableService
from nightfight.table.sight import see
from nightfight.web.access import Admitted, Here, cookie_key, keep_in_cookie
from nightfight.web.board import told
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
async def events(
    after: Seq,
    guest: Admitted,
    site: Here,
    browser: Annotated[str, Query(max_length=40)] = "",
    front: bool = False,
    revision: int | None = None,
) -> Response:
    """The log and the board, as a stream if the browser has a connection to spare.

    The tab in `front` always gets one. Any other is told what is new since its `revision`.
    """
    streams = site.streams
    if streams.make_room(browser, by_force=front):
        return streams.follow(guest, after, told, boards=True, browser=browser)
    return streams.catch_up(guest, after, told, revision)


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
