import os

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nightfight.cli.script import lines_of
from nightfight.rules.model.refusal import Refusal
from nightfight.text import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize(
    "text",
    [
        "add Ярослав, str 3\n",
        "Name: 李小龙 🦇\nStr 3, Dex 2, Sta 4\n",
        "Name: Inés\nStr ●●●○○ Dex ●●○○○ Sta ●●●●○\n",
    ],
)
def test_unicode_is_read_in_any_of_its_encodings(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding), "It") == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("padding", [0, 1, 100_000])
@pytest.mark.parametrize("name", ["Inés", "Þórður", "O’Neil", "Åsa “Ö”"])
def test_one_accent_is_enough_wherever_it_stands(name, padding, encoding):
    text = "#" * (padding % 2) + "roll 1\n" * padding + f"add {name}, str 3\n"
    assert decode(text.encode(encoding), "It") == text


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
@example("—\n")
@example("½Zoë\n")
def test_any_utf_8_is_read_as_utf_8(text):
    assert decode(text.encode(), "It") == decode(text.encode("utf-8-sig"), "It") == text


@pytest.mark.parametrize("text", ["Name: Zoë\n", "Name: ½\n", "½Åsa\n"])
def test_a_short_line_of_windows_1252_is_not_taken_for_utf_16(text):
    assert decode(text.encode("cp1252"), "It") == text


def test_what_is_not_text_is_refused():
    with pytest.raises(Refusal, match="It is not a text file"):
        decode(bytes(range(256)) * 4, "It")


@pytest.mark.skipif(os.name == "nt", reason="names a pipe by its path")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("first", ["#", "?", "É", "add É"])
def test_a_pipe_is_read_line_by_line_however_short_its_first(first, encoding):
    source, sink = os.pipe()
    start, whole = f"{first}\n".encode(encoding), f"{first}\nadd Inés\n".encode(encoding)
    with os.fdopen(source, "rb"), os.fdopen(sink, "wb", buffering=0) as writer:
        lines = lines_of(f"/dev/fd/{source}")
        writer.write(start)
        assert next(lines) == first
        writer.write(whole[len(start) :])
        writer.close()
        assert list(lines) == ["add Inés"]
