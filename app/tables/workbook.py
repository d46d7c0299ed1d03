"""The rows of a sheet of an .xlsx, .ods or .xls workbook."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable
from functools import partial, reduce
from typing import Any
from xml.etree import ElementTree

from adaboost import InputError

from .cells import is_value
from .messages import listing, refusal
from .reading import Reading
from .rows import SAMPLE_ROWS, Row, Rows, check_size, collect

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED_BYTES = 30_000_000
# Reading takes time by the XML tag, not by the byte. A sheet of 50,000 rows and three columns has 700,000.
MAX_TAGS = 1_500_000

Sheets = dict[str, Callable[[], Iterable[Iterable[Any]]]]


def read_workbook(data: bytes, reading: Reading) -> Rows:
    """Proposes the first visible sheet that holds a table of numbers, else the first that holds anything."""
    try:
        sheets = _xls_sheets(data) if data.startswith(XLS) else _zipped_sheets(data)
        if reading.sheet not in (None, *sheets):
            raise refusal("unknown_sheet", "sheet", sheet=reading.sheet, names=listing(list(sheets)))
        chosen: list[Row] = []
        for name in [reading.sheet] if reading.sheet else list(sheets)[:10]:
            rows = collect(Row(n, list(map(_text, cells))) for n, cells in enumerate(sheets[name](), 1))
            _check_unpacked(sum(sum(map(len, row.cells)) for row in rows))
            if (is_table := _is_table(rows[:SAMPLE_ROWS])) or not chosen:
                chosen, reading.sheet = rows, name
            if is_table:
                break
    except (InputError, ImportError, KeyboardInterrupt):
        raise
    except BaseException:  # The libraries raise whatever they meet in a damaged file, Rust's panics too.
        raise refusal("bad_workbook") from None
    width = max((len(row.cells) for row in chosen), default=0)
    padded = (Row(number, cells + [""] * (width - len(cells))) for number, cells in chosen)
    return Rows(collect(padded), sheets=list(sheets))


def _is_table(sample: list[Row]) -> bool:
    records = sum(sum(map(bool, cells)) > 1 and any(map(is_value, cells)) for _, cells in sample)
    return records > max(1, len(sample) // 2)


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def _xls_sheets(data: bytes) -> Sheets:
    """Calamine would fill a sparse sheet's whole rectangle before it could be refused. xlrd does not."""
    import xlrd

    book = xlrd.open_workbook(file_contents=data, ragged_rows=True, on_demand=True, logfile=io.StringIO())
    date = partial(xlrd.xldate_as_datetime, datemode=book.datemode)
    kinds: dict[int, Any] = {
        xlrd.XL_CELL_DATE: date,
        xlrd.XL_CELL_BOOLEAN: bool,
        xlrd.XL_CELL_ERROR: lambda _: "",
    }

    def rows(sheet: Any) -> Iterable[list[Any]]:
        return ([kinds.get(cell.ctype, _text)(cell.value) for cell in row] for row in sheet.get_rows())

    sheets = (book.sheet_by_index(index) for index in range(min(book.nsheets, 10)))
    return {sheet.name: partial(rows, sheet) for sheet in sheets if not sheet.visibility}


def _zipped_sheets(data: bytes) -> Sheets:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # Only deflate is unpacked piece by piece, and the binary parts of .xlsb cannot be surveyed.
        if any(p.compress_type > zipfile.ZIP_DEFLATED or "workbook.bin" in p.filename.lower() for p in parts):
            raise zipfile.BadZipFile
        _check_unpacked(sum(part.file_size for part in parts))
        contents = [archive.open(part).read(part.file_size) for part in parts]
    texts = [content for content in contents if re.search(rb"[<:](sheetData|sst\s|sst>|table-row)", content)]
    _check_unpacked(sum(content.count(b"<") for content in contents), MAX_TAGS)
    if any(b"<!ENTITY" in text for text in texts):
        raise zipfile.BadZipFile
    _survey(texts)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))

    def rows(name: str) -> Iterable[list[Any]]:
        return book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)

    return {
        s.name: partial(rows, s.name) for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible
    }


def _check_unpacked(size: int, limit: int = MAX_UNPACKED_BYTES) -> None:
    if size > limit:
        raise refusal("workbook_too_large")


def _survey(parts: list[bytes]) -> None:
    """Calamine fills a sheet's whole rectangle and copies shared text to each cell, so size both first."""
    shared, uses, characters, area = [], [], 0, 0
    for part in parts:
        row = height = width = 0
        for _, node in ElementTree.iterparse(io.BytesIO(part)):
            tag = node.tag.rpartition("}")[2]
            if tag == "si":
                shared.append(len("".join(node.itertext())))
            elif tag == "table":
                area, row, height, width = area + height * width, 0, 0, 0
            elif tag in ("row", "table-row"):
                down, column = _repeats(node), 0
                row = int(node.get("r", row + down))
                for cell in node:
                    letters, own_row = re.findall(r"([A-Z]*)(\d*)", cell.get("r", "").upper())[0]
                    across = _repeats(cell)
                    column = reduce(lambda n, sign: 26 * n + ord(sign) - 64, letters, 0) or column + across
                    if len(cell) or any(key.endswith("value-type") for key in cell.attrib):
                        height, width = max(height, int(own_row or row)), max(width, column)
                        text = "".join(cell.itertext())
                        uses += [int(text)] if cell.get("t") == "s" and text else []
                        characters += (len(text) + sum(map(len, cell.attrib.values()))) * across * down
                check_size(height, width, 0)
                node.clear()
        area += height * width
    _check_unpacked(characters + sum(shared[index] for index in uses))
    _check_unpacked(area, 3 * MAX_TAGS)


def _repeats(node: ElementTree.Element) -> int:
    """How many equal rows or cells an element of .ods stands for."""
    return next((abs(int(count)) for key, count in node.items() if key.endswith("-repeated")), 1)
