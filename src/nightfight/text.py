"""Turning the bytes of a user's file into text, however it was saved."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from typing import Any

from nightfight.rules import MAX_BINARY_BYTES, MAX_FILE_BYTES, Refusal

# Under these names, the library reads only what starts with a byte order mark.
_MARKED = ["utf_16", "utf_32"]
_WIDE = [*_MARKED, "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
# By default it takes a sheet that is mostly dots and boxes for noise.
_MOST_NOISE = 0.9
TOO_LARGE = "A file can be at most 2 MB, or 20 MB if it is a PDF or a workbook."


def decode(content: bytes | str, source: str, most: int | None = MAX_FILE_BYTES) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252, marked or not."""
    if most is not None and _size(content) > most:
        raise Refusal(f"{source} is larger than the limit of {most // 2**20} MB.", "limit")
    text = content if isinstance(content, str) else _decode_bytes(content, source)
    if "\0" in text:
        raise Refusal(f"{source} is not a text file. Save it as plain text.", "syntax")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def is_binary_sheet(content: bytes | str) -> bool:
    """Whether a file starts as a PDF or a workbook does."""
    return isinstance(content, bytes) and content.startswith((b"%PDF-", b"PK\x03\x04"))


def most_bytes(start: bytes | str) -> int:
    """How large a file that starts so may be."""
    return MAX_BINARY_BYTES if is_binary_sheet(start) else MAX_FILE_BYTES


def _size(content: bytes | str) -> int:
    return len(content if isinstance(content, bytes) else content.encode(errors="replace"))


def stream_encoding(start: bytes) -> str:
    """The encoding of a pipe. Its first line is too short to guess from, so only a mark counts."""
    return (_is_wide(start) and _guess(start, _MARKED)) or "utf_8"


def _is_wide(content: bytes) -> bool:
    """In UTF-16 and UTF-32 every space, digit and line end has a zero byte. Other text has none."""
    return b"\0" in content or content.startswith((BOM_UTF16_LE, BOM_UTF16_BE))


def _decode_bytes(content: bytes, source: str) -> str:
    # Left to guess among all of these, the library takes short Western text for Chinese UTF-16.
    encodings = [_guess(content, _WIDE)] if _is_wide(content) else ["utf_8", "cp1252"]
    for encoding in filter(None, encodings):
        with suppress(UnicodeDecodeError):
            return content.decode(encoding)
    raise Refusal(f"{source} is not a text file. Save it as plain text, in UTF-8.", "syntax")


def _guess(content: bytes, among: list[str]) -> str | None:
    # Imported late, as few files need it and it is slow to load.
    from charset_normalizer import from_bytes

    best = from_bytes(content, threshold=_MOST_NOISE, cp_isolation=among).best()
    return best.encoding if best else None


def nesting(value: Any) -> int:
    """How many levels of lists and tables a parsed file has."""
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [
            inner for each in level for inner in (each.values() if isinstance(each, dict) else each)
        ]
    return depth
