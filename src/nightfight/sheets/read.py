"""Reading character sheets, whatever their format."""

import re
from collections.abc import Mapping
from itertools import islice

from nightfight.rules import MAX_BINARY_BYTES, Refusal, Sheet, State, fold, printable
from nightfight.sheets import printed
from nightfight.sheets.documents import markdown_rows, read_json, read_markdown
from nightfight.sheets.draft import MAX_LINES, Draft, excerpt, too_long, unclear
from nightfight.sheets.gear import handle
from nightfight.sheets.grid import read_grid
from nightfight.sheets.markup import COLOURS
from nightfight.sheets.reading import Reading
from nightfight.sheets.settle import settle
from nightfight.sheets.tree import Tree
from nightfight.sheets.typed import Typed
from nightfight.text import decode, is_binary_sheet

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an older workbook or document. Save it as xlsx, CSV or plain text",
    b"{\\rtf": "rich text. Save it as plain text",
}
# What a chat client puts before each line that is copied from it: [21:04] <nightfight>
_SPEAKER = re.compile(
    r"^(?:\[?\d\d:\d\d(?::\d\d)?\]? )?<(?!(?:[biup]|li|t[dhr]|h\d|br)>)[@+]?[\w|^-]{1,32}> ",
    re.MULTILINE,
)


def read_sheets(
    content: bytes | str,
    state: State,
    source: str = "The sheet",
    gear: Mapping[str, str] | None = None,
    extra: Sheet | None = None,
) -> list[Reading]:
    """Every character in a file or a paste.

    `source` names it in refusals. `gear` says what some pieces of its gear are, or "none".
    `extra` goes on top of each character.
    """
    source = printable(source)
    chosen = {handle(text): fold(name) for text, name in (gear or {}).items()}
    content = _checked(content, source)
    try:
        drafts = (
            _from_text(content, state) if isinstance(content, str) else _from_file(content, state)
        )
        readings = _settle_all(drafts, state, chosen, extra or Sheet())
        for text in chosen.keys() - {match.text for each in readings for match in each.gear}:
            raise unclear(f'it has no gear called "{text}".')
    except Refusal as refusal:
        raise refusal.within(source) from None
    return readings


def _checked(content: bytes | str, source: str) -> bytes | str:
    """A PDF or a workbook as it is, and anything else as text."""
    start = content[:8] if isinstance(content, bytes) else content[:8].encode(errors="replace")
    # A fighter of ours may be called %PDF.
    if " :: " not in str(content[:200]):
        if isinstance(content, bytes) and is_binary_sheet(content):
            if len(content) > MAX_BINARY_BYTES:
                most = MAX_BINARY_BYTES // 2**20
                raise Refusal(f"{source} is larger than the limit of {most} MB.", "limit")
            return content
        for mark, advice in _OTHER_FORMATS.items():
            if start.startswith(mark):
                raise Refusal(f"{source} is {advice}.", "syntax")
    if not (text := decode(content, source)).strip():
        raise Refusal(f"{source} is empty.", "syntax")
    return text


def _from_file(content: bytes, state: State) -> list[Draft]:
    # Imported late, as their libraries are slow to load.
    if content.startswith(b"PK"):
        from nightfight.sheets.workbook import read_workbook

        return read_workbook(content)
    from nightfight.sheets.pdf import as_tree

    typed = Typed()
    Tree(typed, state.rules).read_part(as_tree(content, typed.draft), "the form")
    return typed.drafts


def _from_text(text: str, state: State) -> list[Draft]:
    tree = Tree(Typed(), state.rules)
    text = _SPEAKER.sub("", COLOURS.sub("", text))
    ours = " :: " in text and printed.heading(state.rules).search(text)
    if not ours and read_json(tree, text):
        return tree.typed.drafts
    if next(islice(re.finditer("\n", text), MAX_LINES, None), None):
        raise too_long()
    if ours:
        printed.read_lines(tree.typed, text, state.rules)
    elif not read_grid(tree.typed, text, markdown_rows(text)):
        read_markdown(tree, text)
    return tree.typed.drafts


def _settle_all(
    drafts: list[Draft], state: State, chosen: Mapping[str, str], extra: Sheet
) -> list[Reading]:
    readings: dict[str, Reading] = {}
    for draft in drafts:
        try:
            reading = settle(draft, state, chosen, extra)
        except Refusal as refusal:
            if len(drafts) == 1:
                raise
            whose = excerpt(draft.fields.get("name", "")) or f"character {len(readings) + 1}"
            raise refusal.within(whose) from None
        if readings.setdefault(fold(reading.name), reading) is not reading:
            raise unclear(f"two characters are called {reading.name}. Rename one.")
    return list(readings.values())
