"""Reading the tabs of an xlsx or ods workbook."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from python_calamine import CalamineError, load_workbook

from nightfight.rules import Refusal
from nightfight.sheets.draft import MAX_CELLS, Draft, Rows, check_count, excerpt, too_long, unclear
from nightfight.sheets.extent import check_extent
from nightfight.sheets.grid import read_rows
from nightfight.sheets.titles import title
from nightfight.sheets.typed import Typed

_MOST_UNPACKED = 40 * 2**20
_OF_ODD_ZIPS = (ArithmeticError, EOFError, LookupError, OSError, RuntimeError, ValueError)
_UNNAMED = re.compile(r"(?:sheet|tab|tabelle|feuil|hoja|page|main|stats)\w? ?\d*", re.IGNORECASE)


def read_workbook(content: bytes) -> list[Draft]:
    """The characters on every tab. A lone character's other tabs add to it."""
    tabs = {name: _read_tab(name, rows) for name, rows in _tabs(content).items()}
    found = [draft for drafts in tabs.values() for draft in drafts if draft.is_filled_in]
    if not found:
        return next((drafts for drafts in tabs.values() if drafts[0].has_body), [Draft()])
    characters = []
    for name, drafts in tabs.items():
        if any(draft.is_filled_in for draft in drafts):
            characters += drafts
        elif len(found) == 1 and not drafts[0].has_body and (drafts[0].claims or drafts[0].gear):
            found[0].absorb(drafts[0], f'the tab "{excerpt(name)}"')
        else:
            found[-1].skipped.append(f'the tab "{excerpt(name)}", which has no character')
    check_count(len(characters))
    return characters


def _read_tab(name: str, rows: Rows) -> list[Draft]:
    typed = Typed()
    try:
        read_rows(typed, rows)
    except Refusal as refusal:
        raise refusal.within(f'tab "{excerpt(name)}"') from None
    if not typed.draft.titles and not _UNNAMED.fullmatch(name) and title(name):
        typed.draft.titles["the tab"] = name
    return typed.drafts


def _tabs(content: bytes) -> dict[str, Rows]:
    tabs, cells_left = {}, MAX_CELLS
    try:
        book = load_workbook(_unpacked(content))
        for name in book.sheet_names:
            cells = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            rows = {n: [_text(cell) for cell in row] for n, row in enumerate(cells, 1)}
            tabs[name] = {number: row for number, row in rows.items() if any(row)}
            if (cells_left := cells_left - sum(map(len, tabs[name].values())) // 5) < 0:
                raise too_long()
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, CalamineError, *_OF_ODD_ZIPS):
        raise unclear(
            "it is a damaged workbook, or some other packed file. Save it as CSV or as plain text."
        ) from None
    return tabs


def _text(cell: object) -> str:
    return f"{cell:g}" if isinstance(cell, float) else str(cell).strip()


def _unpacked(content: bytes) -> io.BytesIO:
    """The workbook without its pictures, once it is known to be of a size that can be read."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as plain:
        parts = {
            part.filename: part
            for part in packed.infolist()
            if part.filename.endswith((".xml", ".rels", "mimetype"))
        }
        if sum(part.file_size for part in parts.values()) > _MOST_UNPACKED:
            most = _MOST_UNPACKED // 2**20
            raise Refusal(
                f"it unpacks to more than {most} MB. Keep only the sheets' tabs.", "limit"
            )
        measured = []
        for name, part in parts.items():
            with packed.open(part) as file:
                xml = file.read(part.file_size)
            # The library gives a cell with an error as empty, so it is passed on as its text.
            xml = xml.replace(b' t="e"', b' t="str"').replace(b' office:string-value=""', b"")
            plain.writestr(name, xml)
            if name.endswith(".xml") and xml:
                measured.append(xml)
    check_extent(measured)
    copy.seek(0)
    return copy
