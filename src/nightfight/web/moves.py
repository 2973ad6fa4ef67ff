"""The private routes that give a fighter's open moves, their odds and their dice."""

from dataclasses import asdict
from functools import partial
from typing import Any

from fastapi import APIRouter, Response

from nightfight.rules import PURPOSES, dice_ahead
from nightfight.store.tables import Head
from nightfight.table.roles import Speaker
from nightfight.web import jobs
from nightfight.web.access import Admitted, Here
from nightfight.web.buttons import menu_for
from nightfight.web.guard import as_json
from nightfight.web.menu import Choice, Menu

router = APIRouter(prefix="/page", include_in_schema=False)


@router.post("/moves")
async def open_moves(choice: Choice, guest: Admitted, site: Here) -> Response:
    with site.glances.hold(guest.speaker.login):
        menu = await site.hub.think(
            guest.table, partial(menu_for, guest.head, guest.speaker, choice)
        )
    return as_json(asdict(menu.offer) | {"weighable": bool(menu.weighable)})


@router.post("/dice")
async def real_dice(choice: Choice, guest: Admitted, site: Here) -> Response:
    with site.glances.hold(guest.speaker.login):
        job = partial(_dice, guest.head, guest.speaker, choice)
        return as_json(await site.hub.think(guest.table, job))


def _dice(head: Head, speaker: Speaker, choice: Choice) -> dict[str, Any]:
    """What a fighter's rolls take, and the dice that wait for them."""
    menu = Menu(head, speaker, choice)
    menu.permissions.require("storyteller", "enter dice")
    return {
        "purposes": {each: dice_ahead(menu.state, menu.fighter, each) for each in PURPOSES},
        "entered": [(each.purpose, each.faces) for each in menu.fighter.entered],
    }


@router.post("/odds")
async def odds_of_moves(choice: Choice, guest: Admitted, site: Here) -> Response:
    with site.odds.hold(guest.speaker.login):
        menu = await site.hub.think(
            guest.table, partial(menu_for, guest.head, guest.speaker, choice)
        )
        job = partial(jobs.weigh, menu.state, menu.weighable)
        return as_json(await site.hub.offload(guest.table, job))
