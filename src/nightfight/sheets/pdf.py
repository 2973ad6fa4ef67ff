"""Turning MrGone's fillable V20 sheet into a tree. Its values are form fields, not text."""

import io
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, count
from typing import Any

from pypdf import PageObject, PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError

from nightfight.rules import ATTRIBUTES, Refusal
from nightfight.sheets.draft import Draft, excerpt, unclear
from nightfight.sheets.vocabulary import words_of

# The form spells it so.
_TITLE = "Vampire: The Masquerade 20th Aniversary Character Sheet"
_ABILITIES = (
    *("alertness", "athletics", "awareness", "brawl", "empathy", "expression", "intimidation"),
    *("leadership", "streetwise", "subterfuge", "animal ken", "crafts", "drive", "etiquette"),
    *("firearms", "larceny", "melee", "performance", "stealth", "survival", "academics"),
    *("computer", "finance", "investigation", "law", "medicine", "occult", "politics", "science"),
    "technology",
)
_ROW = 8
_WRITE_INS = {"abilities31": 145, "abilities32": 225, "abilities33": 305}
_LISTS = {"disciplines": ("disciplines", 313), "backgrounds": ("back", 361)}
_VIRTUES = {"conscience": 409, "self-control": 414, "courage": 419}
_WOUNDS = {"/": "bashing", "x": "lethal", "*": "aggravated"}
_LANDMARKS = {"name", "gen", "dot1", "dot312a", "disciplines6", "dot423", "hdot10", "willdot10"}
# Text is slow to extract. The V20 sheet's first page is drawn by 15 KB, in 1,200 steps.
_MOST_DRAWING, _MOST_STEPS = 2**20, 50_000

# The library logs each oddity of a file, and with no handler that would reach the terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def as_tree(content: bytes, draft: Draft) -> dict[str, Any]:
    title, page, pages, fields = _open(content)
    if not fields:
        raise unclear("it is a PDF with no form fields. Copy its text, and paste that.")
    # His other sheets number other traits alike, so the labels decide. A scan has only its title.
    labels = " ".join(words_of(page))
    known = all(each in labels for each in (*_ABILITIES, "clan")) if labels else title == _TITLE
    if not known or not fields.keys() >= _LANDMARKS:
        called = f'the form "{excerpt(title, 80)}"' if title else "a form with no title"
        raise unclear(f"it is {called}, and only MrGone's V20 sheet is known. Type the traits out.")
    if pages > 1:
        draft.skipped.append("every page after the first, with any gear, merits and paths there")
    return _tree(fields, draft)


def _open(content: bytes) -> tuple[str, str, int, dict[str, str]]:
    try:
        reader = PdfReader(io.BytesIO(content))
        fields = {
            name: str(field.get("/V") or "").strip()
            for name, field in (reader.get_fields() or {}).items()
        }
        title = str((reader.metadata and reader.metadata.title) or "")
        return title, _text_of(reader.pages[0]) if fields else "", len(reader.pages), fields
    except LimitReachedError:
        raise Refusal("it is a PDF that unpacks to far more than any sheet.", "limit") from None
    except (FileNotDecryptedError, DependencyError):
        raise unclear("it is a PDF that is locked. Save a copy with no password.") from None
    # A damaged file can raise nearly anything from within the library.
    except Exception:
        raise unclear("it is a PDF, but a damaged one. Save it again.") from None


def _text_of(page: PageObject) -> str:
    steps = count()

    def step(*_: object) -> None:
        if next(steps) > _MOST_STEPS:
            raise LimitReachedError

    contents = page.get_contents()
    drawings = chain([contents] if contents is not None else [], _drawings_in(page, set()))
    if any(size > _MOST_DRAWING for size in accumulate(len(d.get_data()) for d in drawings)):
        raise LimitReachedError
    return page.extract_text(visitor_operand_before=step)


def _drawings_in(holder: Any, seen: set[int]) -> Iterator[Any]:
    """The drawings that a page may call on, and that those may. Pictures are never unpacked."""
    named = holder["/Resources"].get("/XObject") if "/Resources" in holder else None
    for each in (inner.get_object() for inner in (named.get_object().values() if named else ())):
        if each.get("/Subtype") != "/Image" and id(each) not in seen:
            seen.add(id(each))
            yield each
            yield from _drawings_in(each, seen)


def _tree(fields: dict[str, str], draft: Draft) -> dict[str, Any]:
    def ticked(names: Iterable[str]) -> int:
        return sum(fields.get(name, "") not in ("", "/Off", "Off") for name in names)

    def run(prefix: str, first: int, length: int, suffix: str = "") -> int:
        return ticked(f"{prefix}{n}{suffix}" for n in range(first, first + length))

    def row(first: int, suffix: str = "") -> int:
        return run("dot", first, _ROW, suffix) + ticked([f"dot{first + _ROW - 1}{suffix}a"])

    def written_in(name: str, dots: int) -> list[dict[str, Any]]:
        if dots and not fields.get(name):
            draft.skipped.append(f"{dots} dots beside the empty line {name}")
        return [{"name": fields[name], "dots": dots}] if fields.get(name) else []

    tree: dict[str, Any] = {key: fields.get(key) for key in ("name", "Clan", "gen")}
    tree |= {trait: row(1 + _ROW * n) for n, trait in enumerate((*ATTRIBUTES, *_ABILITIES))}
    tree["abilities"] = [written_in(name, row(first, "q")) for name, first in _WRITE_INS.items()]
    for heading, (prefix, first) in _LISTS.items():
        tree[heading] = [written_in(f"{prefix}{n + 1}", row(first + _ROW * n)) for n in range(6)]
    tree |= {virtue: run("dot", first, 5) for virtue, first in _VIRTUES.items()}
    on_a_path = fields.get("pathofenlight", "").lower() not in ("", "humanity")
    tree["path" if on_a_path else "humanity"] = run("hdot", 1, 10)
    tree["willpower"] = run("willdot", 1, 10)
    # With no box ticked, a pool is full.
    tree["willpower left"] = run("check", 1, 10) or None
    tree["current blood"] = run("check", 11, 50) or None
    tree["per turn"] = fields.get("ppt")
    marks = Counter(fields.get(f"health{n}", "").lower() for n in range(1, 8))
    tree |= {type_: marks[mark] for mark, type_ in _WOUNDS.items()}
    # The free lines mostly hold merits and flaws, and sometimes gear.
    heading = fields.get("misctitle", "")
    heading = heading if heading not in ("", "[Type Here]") else "merits"
    return tree | {"": {heading: [fields.get(f"misc{n}") for n in range(1, 14)]}}
