"""The private routes of the house-rule editor. They only look: a line makes each change."""

from functools import partial
from random import SystemRandom
from typing import Any

from fastapi import APIRouter, Request, Response

from nightfight.rules import ChangeRules, Context, Refusal, Ruleset, State, dice_from, play
from nightfight.rulesets import load
from nightfight.rulesets.charts import CHARTS, cells, column_choices, is_settable
from nightfight.rulesets.document import RECORDS, Document, differences, row_document
from nightfight.rulesets.editions import edition_of, house_rules, lost_house_rules
from nightfight.rulesets.explain import meanings
from nightfight.web.access import Here, Storyteller
from nightfight.web.guard import as_json
from nightfight.wording.sentences import value_of
from nightfight.wording.story import describe

router = APIRouter(prefix="/page", include_in_schema=False)


@router.get("/rules")
async def in_force(guest: Storyteller, site: Here) -> Response:
    with site.glances.hold(guest.speaker.login):
        rules = await site.hub.think(guest.table, partial(_in_force, guest.head.state))
    return as_json(rules | {"moved": guest.head.moved})


def _in_force(state: State) -> dict[str, Any]:
    rules = state.rules
    return _summary(rules) | {
        "editions": load.BUNDLED,
        "charts": [chart for chart in CHARTS if getattr(rules, chart)],
        "fighting": state.fighting,
        **{record: _values(row_document(getattr(rules, record))) for record in RECORDS},
    }


def _values(row: Document) -> dict[str, str]:
    return {key: _typed(value) for key, value in row.items()}


def _typed(value: Any) -> str:
    return value_of(value) or "none"


def _summary(rules: Ruleset) -> dict[str, Any]:
    named = rules.name not in (*load.BUNDLED, load.HOUSE)
    return {
        "name": rules.name if named else None,
        "edition": edition_of(rules),
        "differences": _listed(house_rules(rules)),
    }


def _listed(changes: Document) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "was": _worded(key, was),
            "now": _worded(key, now),
            "settable": is_settable(key),
        }
        for key, (was, now) in changes.items()
    ]


def _worded(key: str, value: Any) -> str:
    is_whole_row = key.count(".") == 1
    if is_whole_row:
        return "included" if value else "left out"
    return _typed(value)


@router.get("/rules/chart")
async def one_chart(name: str, guest: Storyteller, site: Here) -> Response:
    job = partial(_chart, guest.head.state.rules, name)
    with site.glances.hold(guest.speaker.login):
        return as_json(await site.hub.think(guest.table, job))


def _chart(rules: Ruleset, name: str) -> dict[str, Any]:
    rows = {row: _values(columns) for row, columns in cells(rules, name).items()}
    return {"rows": rows, "choices": column_choices(name)}


@router.get("/rules/meaning")
async def meaning(key: str, guest: Storyteller, site: Here) -> Response:
    job = partial(meanings, guest.head.state.rules, key)
    with site.glances.hold(guest.speaker.login):
        return as_json(await site.hub.think(guest.table, job))


@router.post("/upload/rules")
async def preview(
    request: Request, guest: Storyteller, site: Here, edition: str | None = None
) -> Response:
    """What would come of changing to an edition or, with none, to the file that is sent."""
    site.hub.gate.admit(guest.speaker.login)
    job = partial(_preview, guest.head.state, edition, await request.body())
    return as_json(await site.hub.offload(guest.table, job) | {"moved": guest.head.moved})


def _preview(state: State, edition: str | None, content: bytes) -> dict[str, Any]:
    if not (edition or content.strip()):
        raise Refusal("That file is empty. Choose another.")
    rules = load.load(edition) if edition else load.parse(content, load.HOUSE)
    trial = Context(state.copy(), dice_from(SystemRandom()))
    play(trial, ChangeRules(rules))
    told = describe(event for event in trial.events if event["type"] != "rules")
    return _summary(rules) | {
        "from": edition_of(state.rules),
        "same": not differences(state.rules, rules),
        "lost": _listed(lost_house_rules(state.rules, rules)),
        "fighters": [*told.splitlines(), *_blood_lost(state, trial.state)],
    }


def _blood_lost(before: State, after: State) -> list[str]:
    return [
        f"{fighter.name}'s blood falls to {fighter.blood}."
        for fighter in after.fighters.values()
        if fighter.blood < before.fighters[fighter.id].blood
    ]
