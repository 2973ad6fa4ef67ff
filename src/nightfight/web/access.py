"""Finding the token in a request. No link, no table."""

from typing import Annotated

from fastapi import Depends, Query, Request, Response
from starlette.exceptions import HTTPException

from nightfight.store.access import digest
from nightfight.table.service import TableService
from nightfight.web.guest import Guest, guest_at
from nightfight.web.site import Site

# A browser keeps a cookie for each link, so that a Storyteller can try a player's in another tab.
# The page names its own in this header, which no other site can make a browser send.
_WHICH_COOKIE = "nightfight-as"
_COOKIE = "nightfight-"
_COOKIE_SECONDS = 365 * 24 * 3600
_MOST_COOKIES = 50

TableName = Annotated[
    str | None, Query(max_length=200, description="A table other than the link's own, by name.")
]


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


Here = Annotated[Site, Depends(_site)]


def cookie_key(request: Request, guest: Guest) -> str:
    # Browsers share cookies between ports, and each server's host has the same login.
    return digest(f"{guest.speaker.login} {request.headers.get('host')}")[:8]


def keep_in_cookie(request: Request, response: Response, guest: Guest) -> None:
    response.set_cookie(
        _COOKIE + cookie_key(request, guest),
        guest.token,
        max_age=_COOKIE_SECONDS,
        # Left to the browser, which knows the prefix that a proxy adds.
        path=None,
        secure=request.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )


def _tokens(request: Request) -> list[str]:
    """Newest first. At the bare address the page names no cookie, and so all of them fit."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return [token.strip()] if token.strip() else []
    if (key := request.headers.get(_WHICH_COOKIE)) is None:
        return []
    fitting = [token for name, token in request.cookies.items() if name.startswith(_COOKIE + key)]
    return fitting[::-1][:_MOST_COOKIES]


async def _admit(request: Request, table: TableName = None) -> Guest:
    site, tokens = await _site(request), _tokens(request)
    if not tokens:
        raise HTTPException(401, "This table opens only by a link. Ask the Storyteller for yours.")

    def look_up(service: TableService) -> Guest:
        passes = {token: pass_ for token in tokens if (pass_ := service.access.admit(token))}
        if not passes:
            raise HTTPException(401, "That link is wrong or revoked. Ask for a new one.")
        for token, pass_ in passes.items():
            wanted = service.tables.find(table) if table else pass_.table or site.table
            if guest := wanted and guest_at(service, token, pass_, wanted):
                return guest
        raise HTTPException(
            403, "Your link opens no table of that name. If it was renamed, reload."
        )

    return await site.hub.call(look_up)


Admitted = Annotated[Guest, Depends(_admit)]


async def _storyteller(guest: Admitted) -> Guest:
    if not guest.viewer.storyteller:
        raise HTTPException(403, "Only the Storyteller can do that. Ask them.")
    return guest


Storyteller = Annotated[Guest, Depends(_storyteller)]
