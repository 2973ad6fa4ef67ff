"""Making PDFs and workbooks to import."""

import io

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    NameObject,
    TextStringObject,
)

V20 = "Vampire: The Masquerade 20th Aniversary Character Sheet"


def ticks(prefix, first, count, suffix=""):
    return {f"{prefix}{n}{suffix}": "/Yes" for n in range(first, first + count)}


MARA = {"name": "Mara", "gen": "7th", **ticks("dot", 1, 4), **ticks("dot", 9, 3)}
MARA |= ticks("dot", 17, 2)


def pdf(values, title=V20, padding=0):
    """A form with the fields of the V20 sheet, and none of its artwork."""
    blank = dict.fromkeys(("dot312a", "dot423", "hdot10", "willdot10", "dot1"), "/Off")
    blank |= {"name": "", "gen": " ", "disciplines6": " "}
    blank |= {f"dot{first}": "/Yes" for first in range(1, 66, 8)}
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    writer.add_metadata({"/Title": title})
    writer.add_attachment("art", bytes(padding))
    fields = ArrayObject(
        writer._add_object(
            DictionaryObject(
                {
                    NameObject("/T"): TextStringObject(name),
                    NameObject("/V"): TextStringObject(value),
                }
            )
        )
        for name, value in (blank | values).items()
    )
    writer.root_object[NameObject("/AcroForm")] = DictionaryObject({NameObject("/Fields"): fields})
    writer.write(file := io.BytesIO())
    return file.getvalue()


def drawn(form, page, drawing):
    """The form with these instructions on its page, which may call on the drawing /X."""

    def stream(content, **keys):
        (made := DecodedStreamObject()).set_data(content)
        made.update({NameObject(f"/{key}"): value for key, value in keys.items()})
        return writer._add_object(made.flate_encode())

    def holding(key, value):
        return DictionaryObject({NameObject(key): value})

    writer = PdfWriter(clone_from=io.BytesIO(form))
    own = holding("/ProcSet", ArrayObject())
    named = holding("/X", stream(drawing, Subtype=NameObject("/Form"), Resources=own))
    writer.pages[0][NameObject("/Resources")] = holding("/XObject", named)
    writer.pages[0][NameObject("/Contents")] = stream(page)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def xlsx(tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(tabs, repeats=1):
    book = OpenDocumentSpreadsheet()
    for name, rows in tabs.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for row in rows:
            table.addElement(cells := TableRow(numberrowsrepeated=repeats))
            for value in row:
                kind = {"valuetype": "float", "value": value} if isinstance(value, int) else {}
                cells.addElement(cell := TableCell(**(kind or {"valuetype": "string"})))
                cell.addElement(P(text=str(value)))
        # As LibreOffice ends a tab that has been formatted.
        table.addElement(rest := TableRow(numberrowsrepeated=1_000_000))
        rest.addElement(TableCell(numbercolumnsrepeated=1024))
    book.save(file := io.BytesIO())
    return file.getvalue()
