"""The one way to say no, and the limits that keep every answer quick."""

from typing import Any, Literal

RefusalKind = Literal["syntax", "ambiguous", "illegal", "forbidden", "limit"]

MAX_POOL = 100
MAX_LINE = 4_000
MAX_NAME = 60
MAX_FIGHTERS = 200
MAX_FILE_BYTES = 2 * 1024 * 1024
# A PDF or a workbook may hold pictures.
MAX_BINARY_BYTES = 20 * 1024 * 1024
MAX_NESTING = 50
MAX_EXTENDS = 10
# Bounds on what one table can pile up, so that no snapshot grows without end.
MAX_LIST = 200
MAX_NUMBER = 9_999


class Refusal(Exception):
    """A command that changes nothing. The message says what to do instead.

    `to_type` is advice on what to type, of no use to someone who points at buttons. It is a
    sentence of its own or, if it starts with a colon or a comma, the end of the `reason`.
    `about` names a fighter, other than the one acting, whose sheet the message gives away.
    `needs_storyteller` says that a Storyteller would have been allowed.
    `unseen` names fighters in the message who are not there at all, for the players.
    `readings` are whole lines, any of which the speaker may have meant.
    """

    def __init__(
        self,
        reason: str,
        kind: RefusalKind = "illegal",
        about: str | None = None,
        needs_storyteller: bool = False,
        unseen: tuple[str, ...] = (),
        readings: tuple[str, ...] = (),
        to_type: str = "",
    ):
        super().__init__(reason, kind, about, needs_storyteller, unseen, readings, to_type)
        self.reason = reason
        self.to_type = to_type
        self.kind = kind
        self.about = about
        self.needs_storyteller = needs_storyteller
        self.unseen = unseen
        self.readings = readings

    @property
    def message(self) -> str:
        if self.to_type.startswith((":", ",")):
            return self.reason.removesuffix(".") + self.to_type
        return f"{self.reason} {self.to_type}" if self.to_type else self.reason

    def __str__(self) -> str:
        return self.message

    def advising(self, sentence: str, readings: tuple[str, ...] = ()) -> "Refusal":
        """The same, with more advice on what to type, and any readings that it names."""
        return Refusal(
            self.reason,
            self.kind,
            self.about,
            self.needs_storyteller,
            self.unseen,
            readings or self.readings,
            f"{self.to_type} {sentence}".strip(),
        )

    def within(self, source: str) -> "Refusal":
        """The same, led by the file or the part of one where it was met."""
        return Refusal(f"{source}: {self.reason}", self.kind, to_type=self.to_type)

    def as_event(self, *, pointed: bool = False) -> dict[str, Any]:
        message = self.reason if pointed else self.message
        event: dict[str, Any] = {"type": "error", "kind": self.kind, "message": message}
        event["who"] = self.about
        if self.needs_storyteller:
            event["needs_storyteller"] = True
        if self.readings:
            event["readings"] = list(self.readings)
        if self.unseen:
            event["secrets"] = {"event": list(self.unseen), "unseen": list(self.unseen)}
        return event


def unknown_word(problem: str, likely: str | None, to_type: str = "") -> Refusal:
    """A word that is not known, with the one that is likely meant, or else where to look."""
    if likely:
        return Refusal(f"{problem} Did you mean {likely}?", "syntax")
    return Refusal(problem, "syntax", to_type=to_type)


class OutOfReach(Refusal):
    """An attack or a power that would be allowed from closer."""
