"""The private route that runs a forecast."""

import asyncio
import threading
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from nightfight.rules import Refusal
from nightfight.sim import FIGHTS
from nightfight.sim.encounter import Encounter, encounter
from nightfight.sim.run import simulate
from nightfight.web.access import Here, Storyteller
from nightfight.web.site import Site
from nightfight.web.streams import Frames, frame

MOST_FIGHTS = 10_000
_PROGRESS_SECONDS = 0.2

router = APIRouter(prefix="/page", include_in_schema=False)


@router.post("/forecast")
async def forecast(
    guest: Storyteller, site: Here, fights: Annotated[int, Query(ge=1, le=MOST_FIGHTS)] = FIGHTS
) -> Response:
    """Progress, then the forecast. It stops when its reader leaves."""
    site.hub.gate.admit(guest.speaker.login)
    start = await site.hub.think(guest.table, partial(encounter, guest.head.state))
    return site.streams.open(guest, _forecasting(site, start, fights))


async def _forecasting(site: Site, start: Encounter, fights: int) -> Frames:
    done, cancel = [0], threading.Event()
    play = partial(simulate, jobs=1, low_priority=True, progress=done.append, cancel=cancel)
    if site.forecasts.locked():
        yield frame("queued", {})
    async with site.forecasts:
        running = asyncio.create_task(asyncio.to_thread(play, start, fights))
        try:
            while not running.done():
                yield frame("progress", done[-1])
                await asyncio.wait([running], timeout=_PROGRESS_SECONDS)
            yield frame("forecast", running.result().to_json())
        except Refusal as refusal:
            yield frame("error", refusal.as_event())
        finally:
            cancel.set()
            running.cancel()
