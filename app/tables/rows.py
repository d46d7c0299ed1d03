"""A file's bytes as rows of text, whatever its format."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from adaboost import InputError

from .cells import is_number
from .notes import Note

MAX_ROWS = 250_000
MAX_COLUMNS = 1_000
MAX_CELLS = 1_500_000
SAMPLE_ROWS = 200

# These are in a table's rows for one reason only, whereas commas and spaces also occur within values.
_SURE_SEPARATORS = "\t;|；"
_COMMAS = ",，"
_SPACE = " "
_BLANKS = re.compile(r"[\t\u3000]")
_INVISIBLE = re.compile(r"[\0\x1a\u200b\ufeff]")
# Rows as a program or a textbook writes them: [[1, 2, 1], [3, 4, -1]], or (1, 2) + on each line.
_BRACKETED = re.compile(r"\s*[\[(（][\s\[(（]*[-+−]?[0-9.]+[ ,，]+[-+−0-9.]")
_BETWEEN_ROWS = re.compile(r"(?<=[\])）])[ ,]{0,9}(?=[\[(（])")
_BRACKETS = re.compile(r",? ?[\[\]()（）][\[\]()（） ]*,?")


class Row(NamedTuple):
    """A row that is not empty, with the number that an editor or spreadsheet shows beside it."""

    number: int
    cells: list[str]


@dataclass
class Rows:
    """All rows of a file. `separator` is None for a workbook."""

    rows: list[Row]
    separator: str | None
    notes: list[Note] = field(default_factory=list)


def is_workbook(data: bytes) -> bool:
    """Whether `data` starts as every zip archive, and so every .xlsx file, does."""
    return data.startswith(b"PK\x03\x04")


def decode(data: bytes) -> str:
    """The text of a file."""
    import chardet

    encoding = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1, prefer_superset=True
    )["encoding"]
    if encoding is None:
        raise InputError("not_a_table", "This file is neither text nor .xlsx. Save it as CSV or .xlsx.")
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise InputError(
            "bad_encoding", "This file's text is damaged or mixes encodings. Save it again as UTF-8."
        ) from None


def split_text(text: str, *, spaces: bool = True) -> Rows:
    """The rows of delimited text. With `spaces`, runs of spaces may be what separates the cells."""
    text = _INVISIBLE.sub("", text)
    separator = _choose_separator(text, _SURE_SEPARATORS + _COMMAS + _SPACE * spaces)
    return Rows(collect(_split(text, separator, strict=True)), separator)


def without_brackets(text: str) -> str:
    """Text that opens with a bracketed point, as plain rows. Any other text is unchanged."""
    # Among semicolons a comma is a decimal mark, which must not be taken for a separator.
    if not _BRACKETED.match(text) or ";" in text:
        return text
    lines = _BETWEEN_ROWS.sub("\n", text.replace("，", ",")).splitlines()
    return "\n".join(",".join(filter(None, _BRACKETS.split(line.strip()))) for line in lines)


def collect(rows: Iterator[Row]) -> list[Row]:
    """The rows that hold anything, refused as soon as they pass a limit."""
    kept, cells = [], 0
    for row in rows:
        cells += len(row.cells)
        if row.number > MAX_ROWS or len(row.cells) > MAX_COLUMNS or cells > MAX_CELLS:
            raise InputError(
                "table_too_large",
                f"A table may have {MAX_ROWS} rows, {MAX_COLUMNS} columns and {MAX_CELLS} cells, and this "
                f"one passes that in row {row.number}. Remove rows or columns.",
                row=row.number,
                max_rows=MAX_ROWS,
                max_columns=MAX_COLUMNS,
                max_cells=MAX_CELLS,
            )
        if any(row.cells):
            kept.append(row)
    return kept


def usual_width(rows: list[Row], is_value: Callable[[str], bool] = is_number) -> tuple[int, int]:
    """The commonest number of cells, two or more, among rows that hold a value; and how many have it."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1 and any(map(is_value, cells)))
    return max(widths.items(), key=lambda item: item[::-1], default=(0, 0))


def _split(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if separator == _SPACE:
        lines = (_BLANKS.sub(" ", line).strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            # An unclosed quotation mark swallows the following rows into one cell.
            if strict and reader.line_num > number and any(_holds_rows(c, separator) for c in cells):
                raise csv.Error
            yield Row(number, [cell.strip() for cell in cells])
            number = reader.line_num + 1
    except csv.Error:
        if strict:
            raise InputError(
                "bad_quotes",
                f"Row {number} has an unclosed quotation mark or an overlong cell. Correct that row.",
                row=number,
            ) from None


def _holds_rows(cell: str, separator: str) -> bool:
    return any(
        separator in line and sum(map(is_number, line.split(separator))) * 2 > line.count(separator)
        for line in cell.split("\n")[1:]
    )


def _choose_separator(text: str, separators: str) -> str:
    """The separator that gives the most rows of one width, with numbers in them."""
    head = text[:200_000]
    fits = {}
    for separator in separators:
        filled = (row for row in _split(head, separator, strict=False) if any(row.cells))
        sample = [Row(number, cells[: MAX_COLUMNS + 1]) for number, cells in islice(filled, SAMPLE_ROWS)]
        if separator == _SPACE:
            sample = [row for row in sample if not any(map(_holds_comma_cells, row.cells))]
        fits[separator] = _fit(sample)
    best = max(separators, key=fits.__getitem__)
    sure = max(_SURE_SEPARATORS, key=fits.__getitem__)
    return sure if fits[sure][0] > 0.8 * fits[best][0] else best


def _holds_comma_cells(cell: str) -> bool:
    """True of cm,2,yes, which is what splitting "1 cm,2,yes" at spaces leaves."""
    return "," in cell and not is_number(cell) and any(map(is_number, cell.split(",")))


def _fit(rows: list[Row]) -> tuple[int, float, int]:
    width, count = usual_width(rows)
    cells = [cell for row in rows if len(row.cells) == width for cell in row.cells if cell]
    return count, sum(map(is_number, cells)) / max(len(cells), 1), usual_width(rows, bool)[1]
