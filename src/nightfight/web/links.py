"""The private routes by which a Storyteller makes and revokes links."""

import asyncio
import secrets
from dataclasses import replace
from typing import Any, Literal

import segno
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from nightfight.rules import Refusal, check_name, fold, listed
from nightfight.store.access import Pass
from nightfight.store.tables import Head
from nightfight.table.roles import seat_named, viewer_of
from nightfight.table.service import TableService
from nightfight.web.access import Here, Storyteller, keep_in_cookie
from nightfight.web.guard import as_json
from nightfight.web.guest import HOST, Guest, holder

MOST_LINKS = 200

router = APIRouter(prefix="/page", include_in_schema=False)


class Invitation(BaseModel):
    name: str
    rank: Literal["spectator", "player", "storyteller"]
    # Whether a player's link may be for a seat that is there already.
    share: bool = False


class Link(BaseModel):
    login: str


class Address(BaseModel):
    link: str = Field(min_length=1, max_length=300)


def _new_login() -> str:
    return f"web:{secrets.token_hex(8)}"


def _passes(service: TableService, guest: Guest) -> list[Pass]:
    own = [HOST] if guest.speaker.rank == "host" else []
    return [*own, *service.access.passes(guest.table)]


def _find(service: TableService, guest: Guest, login: str) -> Pass:
    if found := [pass_ for pass_ in _passes(service, guest) if pass_.login == login]:
        return found[0]
    raise Refusal("That link has been revoked already.")


@router.get("/links")
async def list_links(guest: Storyteller, site: Here) -> Response:
    passes = await site.hub.call(lambda service: _passes(service, guest))
    links = [_described(pass_, guest) for pass_ in passes]
    return as_json({"url": site.url, "nearby": site.nearby, "links": links})


def _described(pass_: Pass, guest: Guest) -> dict[str, Any]:
    """A link with the role that it opens as now, which may not be the one that it was made for."""
    viewer = viewer_of(guest.head.seating, holder(pass_))
    appointed = viewer.storyteller and pass_.rank == "player"
    return {
        "login": pass_.login,
        "name": pass_.name,
        "rank": "storyteller" if appointed else pass_.rank,
        "plays": _fighters_of(guest.head, viewer.seat),
        "own": pass_.login == guest.speaker.login,
    }


def _fighters_of(head: Head, seat: int | None) -> list[str]:
    owners = head.seating.owners
    return [f.name for f in head.state.fighters.values() if seat and owners.get(f.id) == seat]


def _sharing(head: Head, name: str) -> str | None:
    """What to ask before a link is made for a seat that someone has had."""
    if not (number := seat_named(head.seating, name)):
        return None
    seat, fighters = head.seating.seats[number], listed(_fighters_of(head, number))
    told = [
        f"{seat.name} has a seat here already" + (f", and plays {fighters}." if fighters else ".")
    ]
    if seat.storyteller:
        told.append("It is a Storyteller's, and would become a player's.")
    told.append("A new link would share that seat. For someone else, choose another name.")
    return " ".join(told)


@router.post("/qr")
async def qr_code(address: Address, guest: Storyteller, site: Here) -> Response:
    """A link as rows of dark and light squares, for a phone's camera."""
    with site.glances.hold(guest.speaker.login):
        code = await asyncio.to_thread(segno.make_qr, address.link)
    return as_json([list(row) for row in code.matrix_iter()])


@router.post("/links")
async def invite(invitation: Invitation, guest: Storyteller, site: Here) -> Response:
    site.hub.gate.admit(guest.speaker.login)
    name, login = check_name(invitation.name), _new_login()

    def issue(service: TableService) -> dict[str, str]:
        passes = service.access.passes(guest.table)
        if len(passes) >= MOST_LINKS:
            raise Refusal(f"A table has at most {MOST_LINKS} links. Revoke some.", "limit")
        if invitation.rank != "player":
            if any(fold(pass_.name) == fold(name) for pass_ in passes):
                raise Refusal(f"{name} has a link already. Replace it, or choose another name.")
        elif not invitation.share and (question := _sharing(service.head(guest.table), name)):
            return {"question": question}
        return {"login": login, "token": service.invite(guest.table, login, name, invitation.rank)}

    return as_json(await site.hub.call(issue))


@router.post("/revoke")
async def revoke(link: Link, guest: Storyteller, site: Here) -> Response:
    def withdraw(service: TableService) -> None:
        pass_ = _find(service, guest, link.login)
        service.access.revoke(pass_.table, pass_.login)

    await site.hub.call(withdraw)
    site.streams.close(link.login)
    return as_json({})


@router.post("/renew")
async def renew(link: Link, request: Request, guest: Storyteller, site: Here) -> Response:
    """Replace a link that is lost or has leaked. Its holder keeps their seat."""
    site.hub.gate.admit(guest.speaker.login)

    # A login may run other tables too, which whoever is shown the new link must not gain.
    trusted = guest.speaker.rank == "host" or link.login == guest.speaker.login
    login = link.login if trusted else _new_login()

    def reissue(service: TableService) -> str:
        with service.database.writing():
            pass_ = _find(service, guest, link.login)
            service.access.revoke(pass_.table, pass_.login)
            if not trusted:
                service.relogin(guest.table, pass_.login, login)
            return service.access.issue(pass_._replace(login=login))

    token = await site.hub.call(reissue)
    site.streams.close(link.login)
    response = as_json({"login": login, "token": token})
    if link.login == guest.speaker.login:
        keep_in_cookie(request, response, replace(guest, token=token))
    return response
