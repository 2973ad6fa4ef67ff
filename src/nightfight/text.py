"""Turning the bytes of a user's file into text, however it was saved."""

import codecs
from typing import Any

from nightfight.rules.refusal import MAX_FILE_BYTES, Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(content: bytes | str, source: str, most: int | None = MAX_FILE_BYTES) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252, marked or not."""
    if most is not None and _size(content) > most:
        raise Refusal(f"{source} is larger than the limit of {most // 2**20} MB.", "limit")
    text = content if isinstance(content, str) else _decode_bytes(content, source)
    if "\0" in text:
        raise Refusal(f"{source} is not a text file. Save it as plain text.", "syntax")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _size(content: bytes | str) -> int:
    return len(content if isinstance(content, bytes) else content.encode(errors="replace"))


def encoding_of(start: bytes) -> str:
    """The Unicode encoding of a file that starts with these bytes."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero half of each ASCII character.
    even, odd = start[:200:2].count(0), start[1:200:2].count(0)
    if max(even, odd) * 5 > len(start[:200]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _decode_bytes(content: bytes, source: str) -> str:
    encoding = encoding_of(content)
    for attempt in (encoding, "cp1252") if encoding == "utf-8" else (encoding,):
        try:
            return content.decode(attempt)
        except UnicodeDecodeError:
            continue
    raise Refusal(f"{source} is not readable as text. Save it as UTF-8.", "syntax")


def nesting(value: Any) -> int:
    """How many levels of lists and tables a parsed file has."""
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [
            inner for each in level for inner in (each.values() if isinstance(each, dict) else each)
        ]
    return depth
