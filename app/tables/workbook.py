"""The rows of an .xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from adaboost import InputError

from .cells import is_number
from .notes import clip, note
from .rows import SAMPLE_ROWS, Row, Rows, collect

MAX_UNPACKED_BYTES = 30_000_000
# Reading takes time by the XML tag, not by the byte. A sheet of 50,000 rows and three columns has 700,000.
MAX_TAGS = 1_500_000
# A tag in the styles or in the list of sheets costs openpyxl many times as much as one in a sheet.
_COST_OF_OTHER_TAGS = 20
_LONGEST_CELL = 200


def read_workbook(data: bytes) -> Rows:
    """The first visible sheet that holds a table of numbers, else the first that holds anything."""
    import openpyxl

    try:
        _check_size(data)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return _choose_sheet([sheet for sheet in book.worksheets if sheet.sheet_state == "visible"])
    except InputError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file: it raises whatever it meets.
        raise InputError(
            "bad_workbook", "This archive is not a readable .xlsx workbook. Save the table as CSV or .xlsx."
        ) from None


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile cuts a part off at its declared size, so a false declaration gains nothing.
        unpacked = sum(part.file_size for part in parts)
        if unpacked > MAX_UNPACKED_BYTES or sum(_cost(archive, part) for part in parts) > MAX_TAGS:
            raise InputError(
                "workbook_too_large",
                "This workbook is too large when unpacked. Save the one sheet as CSV, or remove rows.",
            )


def _cost(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> int:
    # Only deflate is unpacked piece by piece; .xlsx files use nothing else.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(part) as stream:
        tags = stream.read(part.file_size).count(b"<")
    if part.filename.endswith("sharedStrings.xml"):
        return 2 * tags
    heavy = part.filename.endswith(("styles.xml", "workbook.xml", ".rels", "[Content_Types].xml"))
    return tags * _COST_OF_OTHER_TAGS if heavy else tags


def _choose_sheet(sheets: list[Any]) -> Rows:
    chosen, name = Rows([], None), ""
    for sheet in sheets[:10]:
        rows = collect(_rows(sheet))
        is_table = _is_table(rows)
        if is_table or not chosen.rows:
            chosen.rows, name = rows, clip(sheet.title)
        if is_table:
            break
    if len(sheets) > 1:
        chosen.notes.append(
            note(
                "sheet_chosen",
                f'Read the sheet "{name}", one of {len(sheets)}.',
                sheet=name,
                count=len(sheets),
            )
        )
    return chosen


def _is_table(rows: list[Row]) -> bool:
    sample = rows[:SAMPLE_ROWS]
    records = sum(sum(map(bool, cells)) > 1 and any(map(is_number, cells)) for _, cells in sample)
    return records > max(1, len(sample) // 2)


def _rows(sheet: Any) -> Iterator[Row]:
    # Programs state a sheet's size wrongly in both directions.
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        yield Row(number, ["" if value is None else _text(value) for value in values])


def _text(value: object) -> str:
    text = str(value)
    # One shared string can stand in a million cells, so its length multiplies where text's cannot.
    return text.strip() if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL] + "…"
