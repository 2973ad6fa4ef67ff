"""Scripts: files or standard input with one command a line."""

import codecs
import io
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from nightfight.cli.session import Session
from nightfight.files import read_file
from nightfight.rules import MAX_LINE, Refusal
from nightfight.rulesets.load import BUNDLED, load
from nightfight.store.tables import Head
from nightfight.table.service import TableService
from nightfight.text import decode, stream_encoding

# Room for the longest line that is allowed, a speaker's name, and one character too many.
_LONGEST = 2 * MAX_LINE


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """What is not UTF-8 was most likely saved by an older Windows."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("nightfight.windows", _as_windows_1252)


def _text_of(raw: io.BufferedReader, source: str) -> io.TextIOBase:
    """A file is read whole. A pipe is not, as its writer may wait for each line's answer."""
    if stat.S_ISREG(os.fstat(raw.fileno()).st_mode):
        return io.StringIO(decode(raw.read(), source, None))
    encoding = stream_encoding(raw.peek(4)[:4])
    errors = "nightfight.windows" if encoding == "utf_8" else "replace"
    return io.TextIOWrapper(raw, encoding, errors)


def lines_of(file: str) -> Iterator[str]:
    """A script's lines as they arrive, in any usual encoding. `-` is standard input."""
    try:
        with open(sys.stdin.fileno() if file == "-" else file, "rb", closefd=file != "-") as raw:
            text = _text_of(raw, "Standard input" if file == "-" else file)
            while line := text.readline(_LONGEST):
                yield line.removesuffix("\n").lstrip("\ufeff")
                while len(line) == _LONGEST and not line.endswith("\n"):
                    line = text.readline(_LONGEST)
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from None


def unsaved(file: str, rules: str | None, seed: int | None) -> Session:
    """A session at a new table, for a script whose own folder is searched for files first."""
    folder = Path(file).parent

    def read_beside(name: str) -> bytes:
        try:
            beside = (folder / name).is_file()
        except OSError:
            beside = False
        return read_file(str(folder / name) if beside else name)

    service = TableService(seed=seed)
    table = service.open(rules=load(rules or BUNDLED[0], read_file))
    return Session(service, table, read_file=read_beside)


def set_up(file: str, rules: str | None, seed: int | None) -> Head:
    """The table that a script leaves, showing nothing. A refused line is an error."""
    session = unsaved(file, rules, seed)
    for line in lines_of(file):
        if (reply := session.run(line)).refused:
            error = reply.entry.events[0]
            raise Refusal(f"{file}, line {session.lines}: {error['message']}", error["kind"])
    return session.head
