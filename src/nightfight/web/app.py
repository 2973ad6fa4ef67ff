"""The routes, the page's files and the answers to bad requests, as one application."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from nightfight.rules import Refusal
from nightfight.web import (
    api,
    desk,
    forecasts,
    forms,
    house_rules,
    library,
    links,
    moves,
    page,
    saying,
    upkeep,
)
from nightfight.web.guard import Guard, as_json, failure
from nightfight.web.site import Site

_STATIC = Path(__file__).with_name("static")


def build(site: Site) -> ASGIApp:
    app = FastAPI(
        title="nightfight",
        version="1",
        description="A link's token is the part after its #. Routes not listed here are private.",
        openapi_url="/api/openapi.json",
        # The usual documentation pages load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        exception_handlers={
            Refusal: _refused,
            HTTPException: _failed,
            RequestValidationError: _malformed,
            ClientDisconnect: _cut_short,
        },
    )
    app.state.site = site
    playing = (api, page, saying, moves, forecasts)
    for module in (*playing, forms, links, desk, library, house_rules, upkeep):
        app.include_router(module.router)
    app.add_api_route("/", _index, methods=["GET", "HEAD"], include_in_schema=False)
    # The Windows registry can say otherwise, and then browsers refuse the scripts.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=_STATIC))
    _describe_tokens(app)
    return Guard(app, site.url)


def _describe_tokens(app: FastAPI) -> None:
    schema = app.openapi()
    schema["components"]["securitySchemes"] = {"link": {"type": "http", "scheme": "bearer"}}
    schema["security"] = [{"link": []}]


async def _index() -> Response:
    return FileResponse(_STATIC / "index.html")


async def _refused(request: Request, refusal: Refusal) -> Response:
    error = refusal.as_event(pointed=request.url.path.startswith("/page/"))
    return as_json(error, 403 if refusal.kind == "forbidden" else 400)


async def _failed(request: Request, error: HTTPException) -> Response:
    _release(error)
    response = failure(error.status_code, error.detail)
    response.headers.update(error.headers or {})
    return response


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    _release(error)
    faults = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}." for e in error.errors()[:3]]
    if isinstance(error.body, bytes):
        faults = ["Send the body as JSON, with Content-Type: application/json."]
    return failure(400, " ".join(faults))


def _release(error: Exception) -> None:
    """FastAPI leaves a body that it cannot parse in a cycle, and a server seldom collects those."""
    error.__traceback__ = error.__cause__ = error.__context__ = None


async def _cut_short(request: Request, error: ClientDisconnect) -> Response:
    return failure(400, "The request was cut short.")
