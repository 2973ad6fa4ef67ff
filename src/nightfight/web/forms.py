"""The private routes that fill the page's forms, and check a sheet before it is added."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from nightfight.language.cast import CAST, PLACES
from nightfight.rules import (
    COMBAT_ABILITIES,
    COMBAT_DISCIPLINES,
    FIGURES,
    KNOWN,
    PHYSICAL,
    State,
)
from nightfight.rulesets.rows import ROWS, stock_items
from nightfight.sheets.read import read_sheets
from nightfight.sheets.reading import Reading
from nightfight.table.roles import SpeakerPermissions
from nightfight.web.access import Admitted, Here
from nightfight.web.guard import MAX_BACKUP, as_json
from nightfight.web.library import readable_fighter

_FIGHTING_TRAITS = (*PHYSICAL, "perception", "wits", *COMBAT_ABILITIES, *COMBAT_DISCIPLINES)

router = APIRouter(prefix="/page", include_in_schema=False)


@router.post("/upload/check")
async def check_sheet(request: Request, guest: Admitted, site: Here) -> Response:
    head, login = guest.head, guest.speaker.login
    permissions = SpeakerPermissions(head.state, head.seating, guest.speaker)
    permissions.require("player", "add a fighter")
    site.hub.gate.admit(login)
    job = partial(_check_sheets, await request.body(), permissions.known)
    return as_json(await site.hub.offload(guest.table, job))


def _check_sheets(content: bytes, state: State) -> list[dict[str, Any]]:
    return [_preview(reading) for reading in read_sheets(content, state)]


def _preview(reading: Reading) -> dict[str, Any]:
    side = reading.sheet.side
    return {
        "name": reading.name,
        # The side is shown apart, as the form can change it.
        "side": side,
        "read": [note for note in reading.read if note != f"side {side}"],
        "assumed": reading.assumed,
        "ignored": reading.ignored,
        "gear": reading.gear,
    }


@router.get("/figures")
async def figures(fighter: str, guest: Admitted) -> Response:
    """A sheet as it is written. The board has it as effects leave it."""
    found = readable_fighter(guest, fighter)
    return as_json(
        {
            "traits": found.traits,
            "figures": {key: getattr(found, field) for key, field in FIGURES.items()},
            "ammunition": found.ammunition,
            "claws": found.claws,
            "scope": found.scope,
        }
    )


@router.get("/lists")
async def lists(guest: Admitted) -> Response:
    """What the page's forms choose from."""
    head, storyteller = guest.head, guest.viewer.storyteller
    state = SpeakerPermissions(head.state, head.seating, guest.speaker).known
    return as_json(
        {
            # A hidden fighter may have been made from these.
            "cast": "; ".join(CAST) if storyteller else None,
            "places": "; ".join(PLACES) if storyteller else None,
            "stock": {name: stock_items(row) for name, row in state.rules.stock.items()}
            if storyteller
            else None,
            "host": guest.speaker.rank == "host",
            "most_backup": MAX_BACKUP,
            "traits": _FIGHTING_TRAITS,
            "more_traits": sorted(
                {*KNOWN, *(power.discipline for power in state.rules.powers.values())}
            ),
            "figures": [*FIGURES, "rage", "rage left"],
            "weapons": sorted(state.weapons),
            "armor": list(state.rules.armor),
            "ammunition": list(state.rules.ammunition),
            "cover": list(state.rules.cover),
            "kinds": list(state.rules.kinds),
            "natures": {
                name: {"generation": kind.blood == "generation", "rage left": bool(kind.rage)}
                for name, kind in state.rules.kinds.items()
            },
            "clans": list(state.rules.clans),
            "merits": list(state.rules.merits),
            "effects": {name: ROWS["effects"][1](row) for name, row in state.rules.effects.items()}
            if storyteller
            else None,
            "triggers": [(t.test, name, t.difficulty) for name, t in state.rules.triggers.items()],
            "players": [seat.name for seat in guest.head.seating.seats.values()],
        }
    )
