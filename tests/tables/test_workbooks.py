"""Reading .xlsx, .xls and .ods, and refusing archives that only pose as one."""

import io
import zipfile

import openpyxl
import pytest
import xlwt

from adaboost import InputError
from adaboost_playground.tables import read_rows, read_table

TABLE = [["长度", "mass", "kind"], [1.234, 1e-7, 1], [0.1 + 0.7, "2.5", -1], [3, None, 1], [4, 5, -1]]
POINTS = [[1.234, 1e-7], [pytest.approx(0.8, abs=1e-15), 2.5], [4, 5]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def with_part(name, content):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(data=TABLE))) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for part in source.namelist():
            archive.writestr(part, content if part == name else source.read(part))
    return out.getvalue()


def sheet_of(rows, doctype=""):
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    xml = f'{doctype}<worksheet xmlns="{space}"><sheetData>{rows}</sheetData></worksheet>'
    return with_part("xl/worksheets/sheet1.xml", xml)


def old_workbook(**sheets):
    book, out = xlwt.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for down, row in enumerate(rows):
            for across, value in enumerate(row):
                sheet.write(down, across, value)
    book.save(out)
    return out.getvalue()


def open_document(tables):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return out.getvalue()


def open_row(cells, down=1, across=1):
    def cell(value):
        start = f'<table:table-cell table:number-columns-repeated="{across}"'
        if isinstance(value, str):
            return f'{start} office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return start + ("/>" if value is None else f' office:value-type="float" office:value="{value}"/>')

    return (
        f'<table:table-row table:number-rows-repeated="{down}">{"".join(map(cell, cells))}</table:table-row>'
    )


def open_sheet(rows, title="data"):
    return f'<table:table table:name="{title}">{rows}</table:table>'


def open_workbook(**sheets):
    """As LibreOffice saves one: with formatted empty cells to the end of the sheet."""
    rest = open_row([None], 1_048_000, 16_384)
    tables = (open_sheet("".join(map(open_row, rows)) + rest, title) for title, rows in sheets.items())
    return open_document("".join(tables))


@pytest.mark.parametrize("save", [workbook, old_workbook, open_workbook])
def test_a_table_below_a_title_on_a_later_sheet(save):
    rows = [["Survey"], [None], *([None, *row] for row in TABLE)]
    table = read_table(save(notes=[["Read me"], ["Version", 2]], data=rows))
    assert (table.points, table.labels, table.feature_names) == (POINTS, [1, -1, -1], ["长度", "mass"])
    notes = {note.type: note.ctx for note in table.notes}
    assert notes["sheet_chosen"]["sheet"] == "data"
    assert notes["rows_left_out"]["row_numbers"] == [6]


def test_a_sheet_can_be_chosen():
    table = read_table(workbook(first=TABLE, second=[[7, "a"], [8, "b"]]), sheet="second")
    assert (table.points, table.menus["sheet"], table.notes) == ([[7], [8]], ["first", "second"], [])


def test_formatted_empty_rows_and_cells_are_no_part_of_the_table():
    book, out = openpyxl.load_workbook(io.BytesIO(workbook(data=TABLE))), io.BytesIO()
    book.active.row_dimensions[1_048_576].height = 30
    book.active["XFD900000"].number_format = "0.00"
    book.save(out)
    assert read_table(out.getvalue()).points == POINTS


@pytest.mark.parametrize("save", [workbook, old_workbook, open_workbook])
def test_rows_are_given_whole_and_numbered(save):
    assert read_rows(save(data=[[None], [2401, "A" * 900]])) == [(2, ["2401", "A" * 900])]


def one_text_in_many_cells():
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    out = io.BytesIO(sheet_of('<row><c t="s"><v>0</v></c></row>' * 2000))
    with zipfile.ZipFile(out) as source, zipfile.ZipFile(changed := io.BytesIO(), "w") as archive:
        for part in set(source.namelist()) - {"xl/sharedStrings.xml"}:
            archive.writestr(part, source.read(part))
        archive.writestr("xl/sharedStrings.xml", f'<sst xmlns="{space}"><si><t>{"a" * 30_000}</t></si></sst>')
    return changed.getvalue()


CORNERS = '<row><c><v>1</v></c></row><row r="200000"><c r="RZ200000"><v>1</v></c></row>'
HOSTILE = {
    "far corners": (lambda: sheet_of(CORNERS), "workbook_too_large"),
    "one text in many cells": (one_text_in_many_cells, "workbook_too_large"),
    "repeated cells": (lambda: open_document(open_sheet(open_row([1], 99_000, 999))), "workbook_too_large"),
    "repeated text": (lambda: open_document(open_sheet(open_row(["a" * 9999], 9999))), "workbook_too_large"),
    "old and cut short": (lambda: old_workbook(data=TABLE)[:900], "bad_workbook"),
    "zip bomb": (lambda: sheet_of(" " * 31_000_000), "workbook_too_large"),
    "many tags": (lambda: sheet_of("<row/>" * 2_000_000), "workbook_too_large"),
    "many styles": (lambda: with_part("xl/styles.xml", "<xf/>" * 2_000_000), "workbook_too_large"),
    "far row": (lambda: sheet_of('<row r="999999999"><c><v>1</v></c></row>'), "table_too_large"),
    "far column": (lambda: sheet_of('<row><c r="XFD1"><v>1</v></c></row>'), "table_too_large"),
    "entities": (lambda: sheet_of("&a;", '<!DOCTYPE w [<!ENTITY a "text">]>'), "bad_workbook"),
    "cut short": (lambda: workbook(data=TABLE)[:900], "bad_workbook"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_refusal(name):
    make, type = HOSTILE[name]
    with pytest.raises(InputError) as caught:
        read_table(make())
    assert caught.value.type == type
