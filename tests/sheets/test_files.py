import io
import zipfile
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nightfight.files import read_file
from nightfight.rules import MAX_BINARY_BYTES, MAX_FILE_BYTES
from tests.sheets.files import MARA, drawn, ods, pdf, ticks, xlsx
from tests.sheets.support import fighter, fighters, physical, reading, refusal
from tests.sheets.test_read import is_read_or_refused, seeded

ROWS = [["Name", "Str", "Dex", "Sta"], ["Mara", 4, 3, 2]]
FORM = [["Strength", 4], ["Dexterity", 3], ["Stamina", 2]]
books = pytest.mark.parametrize("save", [xlsx, ods])


def test_a_filled_form_is_read_from_its_fields():
    values = MARA | ticks("dot", 97, 3) | ticks("dot", 185, 2) | ticks("dot", 145, 2, "q")
    values |= {"abilities31": "Dodge", "disciplines2": "Potence", **ticks("dot", 321, 6)}
    values |= ticks("willdot", 1, 7) | ticks("check", 1, 4) | ticks("check", 11, 12)
    values |= {"health1": "*", "health2": "X", "health3": "/", "health4": "/", "ppt": "4"}
    one = fighter(pdf(values | ticks("dot", 419, 4) | ticks("hdot", 1, 6)))
    assert (*physical(one), one.generation) == ("Mara", 4, 3, 2, 7)
    traits = {"brawl": 3, "firearms": 2, "dodge": 2, "potence": 6, "willpower": 7, "wits": 1}
    assert (traits | {"courage": 4, "humanity": 6}).items() <= one.traits.items()
    assert (one.willpower, one.blood, one.blood_a_turn) == (4, 12, 4)
    assert (one.bashing, one.lethal, one.aggravated) == (2, 1, 1)


def test_a_pool_with_no_box_ticked_is_full():
    one = fighter(pdf(MARA | ticks("willdot", 1, 7)))
    assert (one.willpower, one.blood) == (7, 20)


def test_another_form_is_refused_by_name_and_a_blank_one_as_blank():
    assert 'the form "Dark Ages"' in refusal(pdf(MARA, "Dark Ages"))
    assert "looks blank" in refusal(pdf({}))


def test_only_a_binary_file_may_be_larger(tmp_path):
    (path := tmp_path / "sheet").write_bytes(pdf(MARA, padding=2 * MAX_FILE_BYTES))
    assert fighter(read_file(str(path))).name == "Mara"
    assert "20 MB" in refusal(b"%PDF-" + bytes(MAX_BINARY_BYTES), "limit")


@books
def test_characters_are_found_on_any_tab(save):
    blank = [["Name", ""], ["Strength", 1], ["Dexterity", 1], ["Stamina", 1]]
    tabs = {"Read me": [["Fill it in"]], "Template": blank, "Cast": ROWS, "Hugo": FORM}
    assert [physical(one) for one in fighters(save(tabs))] == [("Mara", 4, 3, 2), ("Hugo", 4, 3, 2)]


@books
def test_a_lone_characters_other_tabs_add_to_it(save):
    powers = [["Potence", 2], ["Weapons", "axe"]]
    found = reading(save({"Sheet1": [["Name", "Mara"], *FORM], "Powers": powers}))
    assert (found.sheet.numbers["potence"], found.sheet.weapons) == (2, ["axe"])
    assert 'Potence 2, going by the tab "Powers"' in found.assumed


@books
def test_a_refusal_names_the_tab(save):
    assert 'tab "Cast": row 3 has ratings' in refusal(save({"Cast": [*ROWS, ["", 1, 2, 3]]}))


def test_a_formulas_error_is_no_empty_cell():
    assert '"Brawl: #REF!" is not' in refusal(
        xlsx({"A": [[*ROWS[0], "Brawl"], [*ROWS[1], "#REF!"]]})
    )


def rewritten(book, changes):
    with zipfile.ZipFile(io.BytesIO(book)) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name, xml in (parts | changes(parts)).items():
            new.writestr(name, xml)
    return file.getvalue()


def sharing(text, cells):
    """A character with one text in many more cells, kept once as a spreadsheet program does."""
    tab, row = "xl/worksheets/sheet1.xml", b'<row><c t="s"><v>0</v></c></row>'
    return rewritten(
        xlsx({"Mara": FORM}),
        lambda parts: {
            tab: parts[tab].replace(b"</sheetData>", row * cells + b"</sheetData>"),
            "xl/sharedStrings.xml": f"<sst><si><t>{text}</t></si></sst>",
        },
    )


def test_a_text_counts_once_for_each_cell_that_it_fills():
    assert fighter(sharing("Potence 2", 3)).traits["potence"] == 2
    assert "too many" in refusal(sharing("x" * 30_000, 700), "limit")
    assert "too many" in refusal(ods({"Cast": [["x" * 30_000]]}, repeats=700), "limit")
    spaces = b'<text:s text:c="30000000"/>'
    spaced = rewritten(
        ods({"Mara": FORM}),
        lambda parts: {"content.xml": parts["content.xml"].replace(b"Strength", spaces)},
    )
    assert "too many" in refusal(spaced, "limit")


def test_a_duration_too_long_to_hold_is_damage():
    tab = "xl/worksheets/sheet1.xml"
    book = rewritten(
        xlsx({"Mara": [*FORM, ["Awake", timedelta(hours=3)]]}),
        lambda parts: {tab: parts[tab].replace(b"0.125", b"1e18")},
    )
    assert "damaged workbook" in refusal(book)


def test_the_characters_of_all_tabs_count_together():
    tabs = {f"Thug {number}": FORM for number in range(201)}
    assert "more than 200 characters" in refusal(xlsx(tabs), "limit")


@pytest.mark.parametrize(
    ("page", "drawing"),
    [(b" " * 2**21, b""), (b"/X Do", b" " * 2**21), (b"/X Do " * 300, b"q Q " * 300)],
    ids=["long page", "long drawing", "drawn often"],
)
def test_a_page_that_is_slow_to_read_is_refused(page, drawing):
    assert fighter(drawn(pdf(MARA), b"/X Do", b"q Q")).name == "Mara"
    assert "far more than any sheet" in refusal(drawn(pdf(MARA), page, drawing), "limit")


def test_a_small_file_that_stands_for_a_vast_one_is_refused():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("content.xml", bytes(41 * 2**20))
    assert "unpacks to more than 40 MB" in refusal(file.getvalue(), "limit")
    assert "too many" in refusal(ods({"Cast": ROWS}, repeats=1_000_000), "limit")
    assert "too many" in refusal(xlsx({"Cast": [*ROWS, *[[]] * 500, {"XFD": 1}]}), "limit")


@seeded
@given(st.sampled_from([pdf(MARA), xlsx({"A": ROWS}), ods({"A": ROWS})]), st.data())
def test_a_damaged_file_is_read_or_refused(file, data):
    at = data.draw(st.integers(0, len(file)))
    is_read_or_refused(file[:at] + data.draw(st.binary(max_size=4)) + file[at + 4 :])
