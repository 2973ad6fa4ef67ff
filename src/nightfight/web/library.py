"""The private routes by which the page lists a library, and downloads it or a sheet."""

from fastapi import APIRouter, Response

from nightfight.rules import Fighter, Refusal
from nightfight.sheets.write import write_sheet
from nightfight.store.characters import Libraries
from nightfight.table.characters import Library
from nightfight.table.roles import SpeakerPermissions
from nightfight.table.service import TableService
from nightfight.web.access import Admitted, Here
from nightfight.web.guard import as_json
from nightfight.web.guest import Guest

router = APIRouter(prefix="/page", include_in_schema=False)


def _library(service: TableService, guest: Guest) -> Library:
    return Library(Libraries(service.database), guest.speaker)


def _download(text: str) -> Response:
    return Response(text.encode(errors="replace"), media_type="application/octet-stream")


@router.get("/library")
async def names(guest: Admitted, site: Here) -> Response:
    with site.glances.hold(guest.speaker.login):
        return as_json(await site.hub.call(lambda service: _library(service, guest).names()))


@router.get("/library/export")
async def export(guest: Admitted, site: Here) -> Response:
    site.hub.gate.admit(guest.speaker.login)
    return _download(await site.hub.call_for(guest.table, lambda s: _library(s, guest).export()))


@router.get("/sheet")
async def sheet(fighter: str, guest: Admitted) -> Response:
    lines = write_sheet(guest.head.state, readable_fighter(guest, fighter))
    return _download("\n".join(lines) + "\n")


def readable_fighter(guest: Guest, name: str) -> Fighter:
    state = guest.head.state
    permissions = SpeakerPermissions(state, guest.head.seating, guest.speaker)
    found = next((each for each in state.fighters.values() if each.name == name), None)
    # The same answer for both, as the players may not know that a hidden fighter exists.
    if not found or (found.hidden and not permissions.may_act_for(found)):
        raise Refusal("There is no such sheet for you to see.")
    return found
