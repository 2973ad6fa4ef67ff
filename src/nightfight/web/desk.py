"""The private routes for a Storyteller's other tables and exports."""

from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse
from starlette.types import Receive, Scope, Send

from nightfight.rules import Refusal
from nightfight.store.exporting import export_json
from nightfight.table.service import TableService
from nightfight.table.sight import last_fight
from nightfight.web.access import Here, Storyteller
from nightfight.web.guard import as_json
from nightfight.web.guest import Guest, guest_at
from nightfight.web.site import Site
from nightfight.wording.markdown import fight_report

_EXPORT_SECONDS = 600

router = APIRouter(prefix="/page", include_in_schema=False)


@router.get("/tables")
async def tables(guest: Storyteller, site: Here) -> Response:
    def reachable(service: TableService) -> list[str]:
        names, pass_ = service.tables.names(), service.access.admit(guest.token)
        if guest.speaker.rank == "host":
            return list(names.values())
        return [names[t] for t in names if pass_ and guest_at(service, guest.token, pass_, t)]

    with site.glances.hold(guest.speaker.login):
        return as_json(await site.hub.call(reachable))


@router.get("/export")
async def export(what: Literal["table", "fight"], guest: Storyteller, site: Here) -> Response:
    return _Export(what, guest, site)


class _Export(Response):
    """Written to a file first, so that a fault is an error and not half a download."""

    def __init__(self, what: Literal["table", "fight"], guest: Guest, site: Site) -> None:
        super().__init__()
        self._what, self._guest, self._site = what, guest, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        hub, guest = self._site.hub, self._guest
        with (
            self._site.exports.hold(guest.speaker.login),
            TemporaryDirectory(prefix="nightfight-", ignore_cleanup_errors=True) as folder,
        ):
            file = Path(folder, "export")
            job = partial(_write_export, self._what, hub.path, guest.table, file)
            await hub.offload(guest.table, job, _EXPORT_SECONDS)
            await FileResponse(file, media_type="application/octet-stream")(scope, receive, send)


def _write_export(what: Literal["table", "fight"], db: Path, table: int, to: Path) -> None:
    with closing(TableService(db, read_only=True)) as service, service.database.reading():
        if what == "table":
            parts = export_json(service.tables, table)
        else:
            parts = fight_report(service.head(table).name, last_fight(service.tables, table))
        try:
            with to.open("w", encoding="utf-8", errors="replace", newline="") as file:
                file.writelines(parts)
        except OSError as error:
            raise Refusal(f"The server cannot write the export: {error.strerror}.") from None
