"""The private routes that run forecasts."""

import asyncio
import threading
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from nightfight.rules import MAX_NAME, Refusal
from nightfight.sim import TURNS
from nightfight.sim.encounter import Encounter, encounter
from nightfight.sim.fights import sample_fight
from nightfight.sim.forecast import Forecast, share_done
from nightfight.sim.how_many import enemies, how_many
from nightfight.sim.run import new_seed, simulate
from nightfight.web.access import Here, Storyteller
from nightfight.web.site import Site
from nightfight.web.streams import Frames, frame
from nightfight.wording.forecast import notes, sample_lines, used_by
from nightfight.wording.spans import Line

# Enough for the narrowest margin.
MOST_FIGHTS = 10_000

_Report = Callable[[list[Forecast]], dict[str, Any]]

router = APIRouter(prefix="/page", include_in_schema=False)


@router.post("/forecast")
async def forecast(
    guest: Storyteller,
    site: Here,
    margin: Annotated[float, Query(ge=0.01, le=0.25)] = 0.02,
    enemy: Annotated[str, Query(max_length=MAX_NAME)] = "",
    most: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    """Ever better estimates, then the forecast, or each count's if there is an `enemy`."""
    site.hub.gate.admit(guest.speaker.login)
    owned = guest.head.seating.owners
    start = await site.hub.think(guest.table, partial(encounter, guest.head.state))
    encounters = [start]
    report: _Report = partial(_report, list(enemies(start, owned)))
    if enemy:
        varied = await site.hub.think(guest.table, partial(how_many, start, owned, enemy, most))
        encounters, report = list(varied.encounters.values()), varied.to_json
    return site.streams.open(guest, _forecasting(site, encounters, margin, report))


def _report(names: list[str], forecasts: list[Forecast]) -> dict[str, Any]:
    answer = forecasts[0].to_json()
    for fighter in answer["fighters"].values():
        fighter["used"] = used_by(fighter)
    return answer | {"notes": notes(answer), "enemies": names}


async def _forecasting(
    site: Site, encounters: list[Encounter], margin: float, report: _Report
) -> Frames:
    """It stops when its reader leaves."""
    loop, news, cancel = asyncio.get_running_loop(), asyncio.Event(), threading.Event()
    latest: dict[str, Any] = {"done": 0}

    def progress(forecasts: list[Forecast]) -> None:
        nonlocal latest
        latest = {"done": share_done(forecasts), "estimate": report(forecasts)}
        loop.call_soon_threadsafe(news.set)

    play = partial(simulate, margin=margin, jobs=1, low_priority=True, progress=progress)
    if site.forecasts.locked():
        yield frame("queued", {})
    async with site.forecasts:
        running = asyncio.create_task(
            asyncio.to_thread(lambda: report(play(encounters, MOST_FIGHTS, cancel=cancel)))
        )
        running.add_done_callback(lambda _: news.set())
        try:
            while not running.done():
                news.clear()
                yield frame("progress", latest)
                await news.wait()
            yield frame("forecast", running.result())
        except Refusal as refusal:
            yield frame("error", {"message": refusal.reason})
        finally:
            cancel.set()
            running.cancel()


@router.post("/forecast/sample")
async def sample(guest: Storyteller, site: Here) -> list[Line]:
    site.hub.gate.admit(guest.speaker.login)
    start = await site.hub.think(guest.table, partial(encounter, guest.head.state))
    fight = await site.hub.offload(guest.table, partial(sample_fight, start, new_seed(), TURNS))
    return await site.hub.think(guest.table, partial(sample_lines, *fight))
