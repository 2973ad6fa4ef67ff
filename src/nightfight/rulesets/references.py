"""Mistakes in how a ruleset's rows refer to each other, and in their changes.

The rows may be malformed too. That is reported elsewhere, so here it is only stepped around.
"""

from collections.abc import Collection, Iterator
from typing import get_args

from nightfight.rules import (
    MAX_NAME,
    MOST_CHANGES,
    MOVES,
    BeastTest,
    Refusal,
    check_change,
    hint,
    parse_change,
    printable,
    tags_in,
)
from nightfight.rulesets.document import CONTENT, Document
from nightfight.rulesets.load import BUNDLED, bundled

_MOST_STEPS = 20
_LONGEST_TEXT = 400
_FACTS = ("living", "vampire", "no willpower", "user", "other")


def _rows(document: Document, section: str) -> dict[str, Document]:
    rows = document.get(section)
    return (
        {n: row for n, row in rows.items() if isinstance(row, dict)}
        if isinstance(rows, dict)
        else {}
    )


def _texts(row: Document, key: str) -> list[str]:
    value = row.get(key)
    return [
        each
        for each in (value if isinstance(value, list) else [value])
        if each and isinstance(each, str)
    ]


def _all(document: Document, section: str, key: str) -> set[str]:
    return {text for row in _rows(document, section).values() for text in _texts(row, key)}


def reference_mistakes(document: Document, parent: Document) -> Iterator[str]:
    checker = _Checker(document)
    for section in ("weapons", "maneuvers", *CONTENT):
        for name, row in _rows(document, section).items():
            # A word in an inherited or a stored row was checked when it was written.
            checker.new = bool(parent) and row != parent[section].get(name)
            yield from checker.row(section, f"{section}.{name[:MAX_NAME]}", row)


class _Checker:
    def __init__(self, document: Document) -> None:
        self._document, self.new = document, False
        named = (
            "maneuvers",
            "weapons",
            "effects",
            "powers",
            "disciplines",
            "kinds",
            "clans",
            "merits",
        )
        self._traits = _all(document, "powers", "discipline") | _all(document, "powers", "roll")
        self._tags = {
            *tags_in(bundled(BUNDLED[0])),
            *(name for section in named for name in _rows(document, section)),
            *_all(document, "effects", "tags"),
            *_all(document, "powers", "discipline"),
        }
        self._facts = {*_FACTS, *_rows(document, "kinds"), *_all(document, "kinds", "tags")}

    def row(self, section: str, where: str, row: Document) -> Iterator[str]:
        yield from self._changes(where, row, innate=section != "effects")
        for key in ("text", "remedy"):
            if any(
                len(text) > _LONGEST_TEXT or printable(text) != text for text in _texts(row, key)
            ):
                yield f"{where}.{key}: must be one line of at most {_LONGEST_TEXT} characters."
        for tag in (*_texts(row, "tags"), *_texts(row, "group")):
            if len(tag) > MAX_NAME or printable(tag) != tag:
                yield f"{where}: a tag or a group is a name of at most {MAX_NAME} characters."
        yield from self._among(where, row, "inflicts", _rows(self._document, "effects"))
        if own := {"kinds": self._kind, "powers": self._power, "stock": self._stock}.get(section):
            yield from own(where, row)

    def _among(self, where: str, row: Document, key: str, known: Collection[str]) -> Iterator[str]:
        for name in _texts(row, key):
            if name not in known:
                yield f'{where}.{key}: there is no "{name[:MAX_NAME]}". {hint(name, known)}'

    def _changes(self, where: str, row: Document, *, innate: bool) -> Iterator[str]:
        texts = _texts(row, "changes")
        if len(texts) > MOST_CHANGES:
            yield f"{where}.changes: can have at most {MOST_CHANGES}."
            return
        for text in texts:
            try:
                change = parse_change(text)
                if self.new:
                    check_change(change, self._tags, self._traits, innate=innate)
            except Refusal as refusal:
                yield f"{where}.changes: {refusal.reason}"

    def _kind(self, where: str, row: Document) -> Iterator[str]:
        forms, difficulties = _texts(row, "forms"), row.get("shift-difficulties", [])
        yield from self._among(
            where, {"forms": forms[1:]}, "forms", _rows(self._document, "effects")
        )
        if isinstance(difficulties, list) and len(difficulties) != len(forms):
            yield f"{where}.shift-difficulties: must have one number for each form."

    def _stock(self, where: str, row: Document) -> Iterator[str]:
        yield from self._among(where, row, "kind", _rows(self._document, "kinds"))
        tables = {"weapons": "weapons", "armor": "armor", "merits": "merits", "clan": "clans"}
        for key, section in tables.items() if self.new else ():
            rows = _rows(self._document, section)
            known = [each for name in rows for each in (name, *_texts(rows[name], "aliases"))]
            yield from self._among(where, row, key, known)

    def _power(self, where: str, row: Document) -> Iterator[str]:
        yield from self._among(where, row, "needs", _rows(self._document, "effects"))
        yield from self._among(
            where, row, "same-as", [v for v, rule in MOVES.items() if rule.takes == "nothing"]
        )
        for key in ("willpower-on", "no-roll-on") if self.new else ():
            yield from self._among(where, row, key, self._facts)
        yield from (f"{where}: {problem}" for problem in _contradictions(row))
        steps = row.get("steps")
        steps = steps if isinstance(steps, list) else []
        if len(steps) > _MOST_STEPS:
            yield f"{where}.steps: can have at most {_MOST_STEPS}."
            return
        for number, step in enumerate(steps, 1):
            if isinstance(step, dict):
                yield from self._step(
                    f"{where}.steps.{number}", step, cloud=bool(row.get("radius"))
                )

    def _step(self, where: str, step: Document, *, cloud: bool) -> Iterator[str]:
        yield from self._changes(where, step, innate=False)
        for key in ("only", "but") if self.new else ():
            yield from self._among(where, step, key, self._facts)
        do = str(step.get("do"))
        known: dict[str, Collection[str]] = {
            "effect": _rows(self._document, "effects"),
            "summon": _rows(self._document, "stock"),
            "test": get_args(BeastTest),
            "lift": self._tags if self.new else _texts(step, "what"),
        }
        if do in known:
            yield from self._among(where, step, "what", known[do])
            if not step.get("what") and (do != "effect" or cloud):
                yield f"{where}.what: is missing."


def _contradictions(power: Document) -> Iterator[str]:
    reach, targets = power.get("reach", "sight"), power.get("targets", "none")
    attacks = reach in ("touch", "close", "ranged")
    if attacks and targets != "one":
        yield 'a touch or an attack needs targets = "one".'
    if reach in ("close", "ranged") and not power.get("roll"):
        yield "an attack needs a roll."
    if attacks and (power.get("slow") or power.get("timing") == "free"):
        yield "a touch or an attack cannot be slow or free."
    if reach == "next hit" and targets != "none":
        yield 'its target is whoever is hit, so it needs targets = "none".'
    if (power.get("against") or power.get("adds-up-to")) and not (
        power.get("roll") and (targets == "one" or reach == "next hit")
    ):
        yield 'against and adds-up-to need a roll, and targets = "one".'
    if power.get("more-blood") and not power.get("blood"):
        yield "more-blood needs blood, the least that it takes."
    if (
        not (power.get("steps") or power.get("same-as") or reach in ("close", "ranged"))
        and "like" not in power
    ):
        yield 'it needs steps. To leave it to the Storyteller: steps = [{ do = "rule" }].'
