"""The private routes that give a fighter's open moves and their odds."""

from dataclasses import asdict
from functools import partial

from fastapi import APIRouter, Response

from nightfight.web import jobs
from nightfight.web.access import Admitted, Here
from nightfight.web.buttons import menu_for
from nightfight.web.guard import as_json
from nightfight.web.menu import Choice

router = APIRouter(prefix="/page", include_in_schema=False)


@router.post("/moves")
async def open_moves(choice: Choice, guest: Admitted, site: Here) -> Response:
    with site.glances.hold(guest.speaker.login):
        menu = await site.hub.think(
            guest.table, partial(menu_for, guest.head, guest.speaker, choice)
        )
    return as_json(asdict(menu.offer) | {"weighable": bool(menu.weighable)})


@router.post("/odds")
async def odds_of_moves(choice: Choice, guest: Admitted, site: Here) -> Response:
    with site.odds.hold(guest.speaker.login):
        menu = await site.hub.think(
            guest.table, partial(menu_for, guest.head, guest.speaker, choice)
        )
        job = partial(jobs.weigh, menu.state, menu.weighable)
        return as_json(await site.hub.offload(guest.table, job))
