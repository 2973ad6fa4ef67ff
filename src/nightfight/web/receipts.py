"""Making a line count once, however often a page on a bad connection sends it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from itertools import accumulate, takewhile
from typing import Any

from pydantic import BaseModel, Field

from nightfight.rules import Refusal
from nightfight.store.tables import to_json
from nightfight.table.draft import InputLine, as_logged
from nightfight.table.service import TableService

_MOST_TABS = 2_000
# Of an answer's lines. A log or a status can be a thousand times as long.
_MOST_CHARACTERS_KEPT = 4_000
_MOST_ENTRIES_SEARCHED = 500

Answer = dict[str, Any]


class Ticket(BaseModel):
    """Which line of which tab this is. A tab sends its next only when it is done with the last."""

    tab: str = Field("", max_length=40)
    number: int = 0
    # Only when it is sent again: how long the log was when it was first sent.
    since: int | None = Field(None, ge=0)


@dataclass
class _Receipt:
    number: int = 0
    answer: Answer | None = None
    busy: asyncio.Lock = field(default_factory=asyncio.Lock)


class Receipts:
    """The answer to each tab's latest line. They are kept in memory, to cost no write."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, str], _Receipt] = {}

    async def once(
        self,
        login: str,
        ticket: Ticket,
        run: Callable[[], Awaitable[Answer]],
        look_in_log: Callable[[], Awaitable[Answer | None]],
    ) -> Answer:
        if not ticket.tab:
            return await run()
        receipt = self._receipt((login, ticket.tab))
        async with receipt.busy:
            if ticket.number < receipt.number:
                raise Refusal("That line came after a later one, and was not played.")
            if ticket.number == receipt.number and receipt.answer:
                return receipt.answer
            # The server may have been restarted after it stored the line.
            forgotten = ticket.since is not None and not receipt.answer
            answer = (forgotten and await look_in_log()) or await run()
            receipt.number = ticket.number
            receipt.answer = answer | {"lines": _first(answer["lines"])}
            return answer

    def _receipt(self, key: tuple[str, str]) -> _Receipt:
        receipt = self._latest[key] = self._latest.pop(key, _Receipt())
        if len(self._latest) > _MOST_TABS:
            del self._latest[next(iter(self._latest))]
        return receipt


def _first(lines: list[Any]) -> list[Any]:
    sizes = accumulate(len(to_json(line)) for line in lines)
    return lines[: len(list(takewhile(lambda size: size <= _MOST_CHARACTERS_KEPT, sizes)))]


def is_logged(service: TableService, table: int, said: InputLine, since: int) -> bool:
    """Whether that speaker has had that line played, after entry `since`."""
    head = service.head(table)
    if head.seq - since > _MOST_ENTRIES_SEARCHED:
        raise Refusal("Too much has happened since to tell if that was played. Look at the log.")
    wanted = as_logged(said, head.seating)
    return any((entry.speaker, entry.text) == wanted for entry in service.tables.log(table, since))
