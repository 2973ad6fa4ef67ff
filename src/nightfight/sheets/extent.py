"""Measuring a workbook before it is read, as a small file can stand for a vast one."""

import re
from collections import Counter
from xml.parsers import expat

from nightfight.sheets.draft import MAX_CELLS, too_long

# The library makes room for every cell up to the furthest that is filled.
_MOST_AREA = 2_000_000
# It also copies a text into every cell that shares or repeats it.
_MOST_CHARACTERS = 20_000_000
_CELL = re.compile(r"([A-Za-z]{1,9})([0-9]{1,12})")


def check_extent(parts: list[bytes]) -> None:
    """Refuse these parts of a workbook if they hold too many cells, or too much text."""
    extent = _Extent()
    for xml in parts:
        extent.measure(xml)
    if extent.characters > _MOST_CHARACTERS:
        raise too_long()


class _Extent:
    def __init__(self) -> None:
        self._row = self._column = self._rows = self._columns = self._earlier = 0
        self._elements_left = 10 * MAX_CELLS
        self._across = self._down = 1
        # The characters in the cells themselves, and in each of the texts that cells may share.
        self._own, self._shared = 0, list[int]()
        self._uses: Counter[str] = Counter()
        self._within = ""

    @property
    def characters(self) -> int:
        lengths = {str(index): length for index, length in enumerate(self._shared)}
        longest = max(self._shared, default=0)
        return self._own + sum(n * lengths.get(key, longest) for key, n in self._uses.items())

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = self._text
        parser.buffer_text = True
        self._within, self._across, self._down = "", 1, 1
        parser.Parse(xml, True)

    def _text(self, text: str) -> None:
        if self._within == "pointer":
            self._uses.update(text.split())
        else:
            self._count(len(text))

    def _count(self, characters: int) -> None:
        if self._within == "shared":
            self._shared[-1] += characters
        else:
            self._own += characters * self._across * self._down

    def _weigh(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "si":
            self._within = "shared"
            self._shared.append(0)
        elif tag == "c":
            self._within = "pointer" if attributes.get("t") == "s" else ""
        elif tag == "table-row":
            self._down = _times(attributes, "table:number-rows-repeated")
        elif tag in ("table-cell", "covered-table-cell"):
            self._across = _times(attributes, "table:number-columns-repeated")
            self._count(len(attributes.get("office:string-value", "")))
        elif tag == "s":
            self._count(_times(attributes, "text:c"))

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements_left -= 1
        tag = tag.rpartition(":")[2]
        self._weigh(tag, attributes)
        if tag in ("table", "sheetData"):
            self._earlier += self._rows * self._columns
            self._row = self._rows = self._columns = 0
        elif tag in ("row", "table-row"):
            repeats = _times(attributes, "table:number-rows-repeated")
            self._row, self._column = int(attributes.get("r", self._row + repeats)), 0
        elif tag == "c" and (cell := _CELL.fullmatch(attributes.get("r", ""))):
            letters = enumerate(reversed(cell[1].upper()))
            self._column = sum((ord(letter) - ord("@")) * 26**n for n, letter in letters)
            self._row = int(cell[2])
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self._column += _times(attributes, "table:number-columns-repeated")
        if tag in ("v", "is", "p") or "office:value-type" in attributes:
            self._rows, self._columns = max(self._rows, self._row), max(self._columns, self._column)
        if self._elements_left < 0 or self._earlier + self._rows * self._columns > _MOST_AREA:
            raise too_long()


def _times(attributes: dict[str, str], key: str) -> int:
    return max(int(attributes.get(key, 1)), 0)
