"""What every request passes first: its origin, its size, and the headers of its answer."""

import asyncio
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nightfight.rules import Refusal, RefusalKind
from nightfight.store.tables import to_json
from nightfight.text import TOO_LARGE, most_bytes

# The longest line, with every character escaped, fits in this.
MAX_BODY = 64 * 1024
MAX_BACKUP = 100 * 2**20
_UPLOADS = "/page/upload/"
_BACKUPS = "/page/upload/backup"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]
_KINDS: dict[int, RefusalKind] = {401: "forbidden", 403: "forbidden", 413: "limit", 429: "limit"}


def as_json(value: Any, status: int = 200) -> Response:
    return Response(to_json(value), status, media_type="application/json")


def failure(status: int, message: str) -> Response:
    """A request that could not be taken, in the shape of an `error` event."""
    response = as_json(
        Refusal(message, _KINDS.get(status, "syntax" if status < 500 else "illegal")).as_event(),
        status,
    )
    if status == 401:
        response.headers["www-authenticate"] = "Bearer"
    return response


class Guard:
    def __init__(self, app: ASGIApp, url: str | None) -> None:
        self._app, self._public_host = app, url and urlsplit(url).netloc

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        headers = Headers(scope=scope)
        if scope["method"] not in ("GET", "HEAD") and self._from_another_site(headers):
            refused = failure(403, "Another site cannot send commands to this table.")
            await refused(scope, receive, send_guarded)
            return
        try:
            await self._app(scope, _bounded(receive, scope["path"]), send_guarded)
        except asyncio.CancelledError:
            # The server is stopping under a slow request, and would print this as a traceback.
            if not started:
                stopping = failure(503, "The server is stopping. Look at the log once it is back.")
                await stopping(scope, receive, send_guarded)

    def _from_another_site(self, headers: Headers) -> bool:
        # Browsers send this only over HTTPS and to loopback.
        if site := headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        origin = headers.get("origin")
        own = (headers.get("host"), self._public_host)
        return origin is not None and origin.partition("://")[2] not in own


def _bounded(receive: Receive, path: str) -> Receive:
    start, size = b"", 0

    async def receive_bounded() -> Message:
        nonlocal start, size
        message = await receive()
        body = message.get("body", b"")
        start, size = (start + body[:8])[:8], size + len(body)
        most, advice = _limit(path, start)
        if size > most:
            raise HTTPException(413, advice)
        return message

    return receive_bounded


def _limit(path: str, start: bytes) -> tuple[int, str]:
    """How large a body may be, and what to say of one that is larger."""
    if path == _BACKUPS:
        return MAX_BACKUP, f"A backup can be at most {MAX_BACKUP // 2**20} MB in a browser."
    if path.startswith(_UPLOADS):
        return most_bytes(start), TOO_LARGE
    return MAX_BODY, f"A request can be at most {MAX_BODY // 1024} KB. Shorten it."
