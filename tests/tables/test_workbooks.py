"""Reading .xlsx, and refusing archives that only pose as one."""

import io
import zipfile

import openpyxl
import pytest

from adaboost import InputError
from adaboost_playground.tables import read_table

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


def test_a_table_below_a_title_on_a_later_sheet():
    rows = [["Survey"], [], *([None, *row] for row in TABLE)]
    table = read_table(workbook(notes=[["Read me"], ["Version", 2]], data=rows))
    assert (table.points, table.labels, table.feature_names) == (POINTS, [1, -1, -1], ["长度", "mass"])
    notes = {note.type: note.ctx for note in table.notes}
    assert notes["sheet_chosen"]["sheet"] == "data"
    assert notes["rows_left_out"]["row_numbers"] == [6]


HOSTILE = {
    "zip bomb": (lambda: sheet_of(" " * 31_000_000), "workbook_too_large"),
    "many tags": (lambda: sheet_of("<row/>" * 2_000_000), "workbook_too_large"),
    "many styles": (lambda: with_part("xl/styles.xml", "<xf/>" * 100_000), "workbook_too_large"),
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
