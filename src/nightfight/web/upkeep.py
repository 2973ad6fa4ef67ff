"""The private routes by which the host restores, renames and deletes tables."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from nightfight.rules import MAX_NAME, Refusal, check_name
from nightfight.store.importing import Staged, adopt, stage
from nightfight.table.service import TableService
from nightfight.table.sight import try_out
from nightfight.web.access import Admitted, Here
from nightfight.web.guard import as_json
from nightfight.web.guest import HOST, Guest
from nightfight.wording.story import describe

_RESTORE_SECONDS = 600
# Every table waits meanwhile.
_LOCK_SECONDS = 0.5

router = APIRouter(prefix="/page", include_in_schema=False)


class Name(BaseModel):
    name: str


async def _host(guest: Admitted) -> Guest:
    if guest.speaker.rank != "host":
        raise HTTPException(403, "Only the host, who started the server, can do that. Ask them.")
    return guest


Host = Annotated[Guest, Depends(_host)]


@router.post("/upload/backup")
async def restore(request: Request, guest: Host, site: Here) -> Response:
    """Add an exported table beside the others, under a name that is free."""
    with (
        site.glances.hold(guest.speaker.login),
        TemporaryDirectory(prefix="nightfight-", ignore_cleanup_errors=True) as folder,
    ):
        upload = Path(folder, "upload")
        await _receive(request, upload)
        staged = await site.hub.offload(guest.table, partial(_stage, upload), _RESTORE_SECONDS)

        def keep(service: TableService) -> str:
            # A number may have to be added to it.
            taken = service.tables.find(staged.name)
            name = service.free_name(staged.name[: MAX_NAME - 10].strip()) if taken else staged.name
            return service.head(adopt(service.tables, staged, name)).name

        return as_json({"table": await site.hub.call_for(guest.table, keep)})


async def _receive(request: Request, to: Path) -> None:
    try:
        with to.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
    except OSError as error:
        raise Refusal(f"The server cannot store the upload: {error.strerror}.") from None


def _stage(upload: Path) -> Staged:
    with upload.open("rb") as file:
        return stage(file, "That file", upload.parent, check=partial(try_out, describe))


def _logins_at(service: TableService, table: int) -> set[str]:
    """Everyone who may have a page open at a table."""
    seated = (login for seat in service.head(table).seating.seats.values() for login in seat.logins)
    return {HOST.login, *seated, *(pass_.login for pass_ in service.access.passes(table))}


@router.post("/tables/rename")
async def rename(new: Name, guest: Host, site: Here) -> Response:
    site.hub.gate.admit(guest.speaker.login)
    name = check_name(new.name)

    def carry_out(service: TableService) -> set[str]:
        service.rename(guest.table, name)
        return _logins_at(service, guest.table)

    # Pages ask for their table by name, and find the new one as they connect again.
    for login in await site.hub.call(carry_out):
        site.streams.close(login)
    return as_json({"table": name})


@router.post("/tables/delete")
async def delete(confirmed: Name, guest: Host, site: Here) -> Response:
    """Delete the guest's table, and answer with the one to go to."""
    site.hub.gate.admit(guest.speaker.login)

    def carry_out(service: TableService) -> tuple[set[str], str]:
        logins = _logins_at(service, guest.table)
        _delete(service, guest.table, confirmed.name)
        if site.table == guest.table:
            site.table = service.open(pause=True)
        return logins, service.head(site.table).name

    logins, home = await site.hub.call(carry_out)
    for login in logins:
        site.streams.close(login)
    return as_json({"table": home})


def _delete(service: TableService, table: int, confirmed: str) -> None:
    name = service.head(table).name
    if confirmed.strip() != name:
        raise Refusal(f"Nothing was deleted. To confirm, give the table's name exactly: {name}")
    if any(channel.table == table for channel in service.access.channels()):
        raise Refusal("A chat channel plays at this table. Move it to another table first.")
    with service.database.alone(_LOCK_SECONDS):
        service.delete(name)
