"""Text with a separator between its cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from .cells import is_number, is_value
from .messages import refusal
from .names import names_label
from .reading import Reading, Separator
from .rows import MAX_COLUMNS, SAMPLE_ROWS, Row, Rows, collect, usual_width

# These are in a table's rows for one reason only, whereas commas and spaces also occur within values.
_SURE: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "wide_semicolon": "；"}
_SIGNS: dict[Separator, str] = {"comma": ",", **_SURE, "wide_comma": "，", "space": " "}
# Rows as a program or a textbook writes them: [[1, 2, 1], [3, 4, -1]], or (1, 2) + on each line.
_BRACKETED = re.compile(r"\s*(?!\(\d+,\d+\)\t-?[\d(].*\t)[\[(（][\s\[(（]*[-+−]?[0-9.]+[ ,，]+[-+−0-9.]")
_BETWEEN_ROWS = re.compile(r"(?<=[\])）])[ ,]{0,9}(?=[\[(（])")
_BRACKETS = re.compile(r",? ?[\[\]()（）][\[\]()（） ]*,?")


def read_delimited(text: str, reading: Reading, *, spaces: bool) -> Rows:
    """With `spaces`, runs of spaces may be proposed as the separator."""
    # Among semicolons a comma is a decimal mark, which must not be taken for a separator.
    if reading.separator in (None, "comma") and _BRACKETED.match(text) and ";" not in text:
        lines = _BETWEEN_ROWS.sub("\n", text.replace("，", ",")).splitlines()
        text = "\n".join(",".join(filter(None, _BRACKETS.split(line.strip()))) for line in lines)
    reading.separator = reading.separator or _propose_separator(text[:200_000], spaces)
    rows = collect(_split(text, _SIGNS[reading.separator], strict=True))
    if reading.separator == "tab" and spaces:
        width, _ = usual_width(rows[:SAMPLE_ROWS])
        rows = [row if len(row.cells) == width else _split_at_blanks(row, width) for row in rows]
    return Rows(rows, quoted_first=bool(re.search(r'^".*[\r\n]+"', text[:20_000], re.MULTILINE)))


def _split_at_blanks(row: Row, width: int) -> Row:
    """Among rows with tabs, one that is lined up with spaces or with more tabs."""
    cells = " ".join(row.cells).split()
    fits = len(cells) == width and (any(map(is_number, cells)) or names_label(cells[-1]))
    return Row(row.number, cells) if fits and (len(row.cells) < width or any(row.cells[width:])) else row


def _split(text: str, sign: str, *, strict: bool) -> Iterator[Row]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if sign == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=sign, skipinitialspace=True)
    # Rows are counted as a spreadsheet counts them: a line break within a cell starts none.
    number = line = 1
    try:
        for cells in reader:
            # An unclosed quotation mark swallows the following rows into one cell.
            if strict and reader.line_num > line and any(_holds_rows(cell, sign) for cell in cells):
                raise csv.Error
            if cells:
                yield Row(number, list(map(str.strip, cells)))
            number, line = number + 1, reader.line_num + 1
    except csv.Error:
        if strict:
            raise refusal("bad_quotes", row=number) from None


def _holds_rows(cell: str, sign: str) -> bool:
    lines = (line.split(sign) for line in cell.split("\n")[1:] if sign in line)
    return any(2 * sum(map(is_number, parts)) >= len(parts) for parts in lines)


def _propose_separator(head: str, spaces: bool) -> Separator:
    """The separator that gives the most rows of one width, with numbers in them."""
    fits = {name: _fit(head, sign) for name, sign in _SIGNS.items() if spaces or sign != " "}
    best, sure = max(fits, key=fits.__getitem__), max(_SURE, key=fits.__getitem__)
    return sure if fits[sure][0] > 0.8 * fits[best][0] else best


def _fit(head: str, sign: str) -> tuple[int, float, int]:
    filled = (row for row in _split(head, sign, strict=False) if any(row.cells))
    sample = [Row(number, cells[: MAX_COLUMNS + 1]) for number, cells in islice(filled, SAMPLE_ROWS)]
    rows = [row for row in sample if not any(_is_unsplit(cell, sign) for cell in row.cells)]
    width, count = usual_width(rows)
    cells = [cell for row in rows if len(row.cells) == width for cell in row.cells if cell]
    worded = usual_width([row for row in rows if len(row.cells) > 1], bool)[1]
    return (count, sum(map(is_value, cells)) / max(len(cells), 1), worded) if width != 1 else (0, 0, 0)


def _is_unsplit(cell: str, sign: str) -> bool:
    """True of "cm,2,yes", which spaces leave of "1 cm,2,yes", and of "1 2", which tabs leave of "1 2\ta"."""
    if sign == " ":
        return "," in cell and not is_value(cell) and any(map(is_number, cell.split(",")))
    return sign == "\t" and " " in cell and not is_number(cell) and all(map(is_number, cell.split()))
