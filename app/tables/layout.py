"""Finds the header and the records among a file's rows."""

import re
from dataclasses import dataclass

from adaboost import InputError

from .cells import is_number, lacks_number
from .names import names_label, names_summary, words
from .notes import Note, listing, note
from .rows import SAMPLE_ROWS, Row, Rows, collect, usual_width

_MOST_ROWS_ON_SIDE = 5
_ANY_SEPARATOR = re.compile(r"[\s,，、;；|]+")


@dataclass
class Layout:
    """A rectangle of records. `header` has a cell for each column, or is None."""

    header: list[str] | None
    records: list[Row]
    notes: list[Note]


def find_layout(source: Rows) -> Layout:
    """Separate the records from the header and from titles, units, comments and totals."""
    rows = _padded(source.rows) if source.separator is None else source.rows
    if turned := _turned(rows):
        layout = find_layout(Rows(turned, source.separator))
        msg = "The table has a column for each point, so it was turned: row numbers here count its columns."
        return Layout(layout.header, layout.records, [note("table_turned", msg), *layout.notes])
    width, _ = usual_width(_uncommented(rows[: 5 * SAMPLE_ROWS]))
    if not width:
        raise InputError(
            "no_table",
            "No row holds a number and a label. Give each point a row, with commas, semicolons, tabs or "
            "spaces between its values.",
        )
    numeric = _numeric_columns(rows, width)
    start = next((i for i, row in enumerate(rows) if _is_record(row.cells, width, numeric)), 0)
    header = (
        _index_header(rows[start - 1] if start else None)
        or _numbered_header(rows[start:])
        or _worded_header(rows[:start], width, numeric)
    )
    if header is None and start and source.separator not in (None, " "):
        _check_no_lost_header(rows[start - 1], width)
    first = header.number + 1 if header else _first_without_header(rows, start, numeric)
    records = [row for row in rows if row.number >= first and not _is_remark(row.cells, width, numeric)]
    while records and names_summary(next(filter(None, records[-1].cells))) and _is_unlike(records):
        records.pop()
    if not records:
        raise InputError("no_rows", "There are no rows of numbers below the header. Add some points.")
    used = {row.number for row in records} | {header.number if header else 0}
    skipped = [row for row in rows if row.number not in used]
    for row in skipped:
        if _is_unsplit_record(row.cells, width, numeric):
            raise _ragged(Row(row.number, list(filter(None, row.cells))), width)
    return Layout(
        _header_cells(header, records, width) if header else None,
        _rectangle(records, width),
        _skipped([row.number for row in skipped]),
    )


def _padded(rows: list[Row]) -> list[Row]:
    """A workbook leaves out the empty cells at the end of a row."""
    width = max((len(row.cells) for row in rows), default=0)
    return collect(Row(number, cells + [""] * (width - len(cells))) for number, cells in rows)


def _turned(rows: list[Row]) -> list[Row] | None:
    """Textbooks print a small set on its side: a row of x above a row of y. None for any other table."""
    if not 2 <= len(rows) <= _MOST_ROWS_ON_SIDE or len({len(row.cells) for row in rows}) > 1:
        return None
    if not (_has_named_rows(rows) or _ends_in_a_row_of_classes(rows)):
        return None
    columns = zip(*(row.cells for row in rows), strict=True)
    return collect(Row(number, list(cells)) for number, cells in enumerate(columns, 1))


def _has_named_rows(rows: list[Row]) -> bool:
    names = [row.cells[0] for row in rows]
    labelled = names_label(names[-1]) or words(names[-1]) == "y"
    named = len(set(names)) == len(names) and not any(map(is_number, names))
    wide = len(rows[0].cells) > len(rows) + 1
    return labelled and named and wide and all(is_number(row.cells[1]) for row in rows[:-1])


def _ends_in_a_row_of_classes(rows: list[Row]) -> bool:
    """Two or three values, over and over, below rows of numbers that vary more."""
    *measures, classes = (row.cells for row in rows)
    varied = all(len(set(cells)) > 3 and all(map(is_number, cells)) for cells in measures)
    return varied and 2 <= len(set(classes)) <= 3 and len(classes) >= 2 * len(rows) + 2


def _uncommented(rows: list[Row]) -> list[Row]:
    return [row for row in rows if not _is_comment(row.cells)]


def _is_comment(cells: list[str]) -> bool:
    return cells[0] in ("#", "%", "//") or cells[0].startswith(("# ", "% ", "// "))


def _numeric_columns(rows: list[Row], width: int) -> list[int]:
    sample = [c for _, c in rows[: 5 * SAMPLE_ROWS] if len(c) == width and any(map(is_number, c))]
    columns = list(zip(*sample[:SAMPLE_ROWS], strict=True))
    counts = [sum(map(is_number, column)) for column in columns]
    most = max(counts)
    return [index for index, count in enumerate(counts) if 2 * count > most]


def _is_record(cells: list[str], width: int, numeric: list[int]) -> bool:
    return len(cells) == width and sum(map(bool, cells)) > 1 and all(is_number(cells[i]) for i in numeric)


def _has_words(cells: list[str], numeric: list[int]) -> bool:
    """Whether the row has text where the records have numbers."""
    return any(not (is_number(cells[i]) or lacks_number(cells[i])) for i in numeric if i < len(cells))


def _has_numbers(cells: list[str], numeric: list[int]) -> bool:
    return any(is_number(cells[i]) for i in numeric if i < len(cells))


def _is_remark(cells: list[str], width: int, numeric: list[int]) -> bool:
    """Units, a repeated header, a comment or a footnote: words where numbers belong, and no number."""
    if _is_comment(cells):
        return True
    if len(cells) != width:
        return not any(map(is_number, cells))
    return not _has_numbers(cells, numeric) and _has_words(cells, numeric)


def _is_unsplit_record(cells: list[str], width: int, numeric: list[int]) -> bool:
    """A point typed with another separator than the others have, which must not pass for a remark."""
    values = _ANY_SEPARATOR.split(" ".join(cells).strip())
    return values != cells and is_number(values[0]) and _is_record(values, width, numeric)


def _is_unlike(records: list[Row]) -> bool:
    """Whether no other record starts as the last does: a class may well be called "average"."""
    opening = next(filter(None, records[-1].cells))
    return not any(opening in row.cells for row in records[:-1])


def _counts(names: list[str]) -> bool:
    return names == [str(index) for index in range(len(names))]


def _index_header(row: Row | None) -> Row | None:
    """What pandas writes above an index and columns without names: an empty cell, then 0,1,2."""
    return row if row and len(row.cells) > 2 and not row.cells[0] and _counts(row.cells[1:]) else None


def _numbered_header(rows: list[Row]) -> Row | None:
    """A first row that is a header for all its numbers: pandas' 0,1,2, or 2019,2020,class."""
    first, below = rows[0], rows[1:]
    names = [cell for cell in first.cells if cell]
    column = first.cells.index(names[-1])
    counting = len(names) > 2 and _counts(names)
    # Among small whole numbers, 0,1,2 is as good a point as any.
    fractional = any("." in cell for row in below[:SAMPLE_ROWS] for cell in row.cells)
    if len(below) < 2 or not (names_label(names[-1]) or (counting and fractional)):
        return None
    return None if any(names[-1] in row.cells[column : column + 1] for row in below) else first


def _worded_header(above: list[Row], width: int, numeric: list[int]) -> Row | None:
    """Of the rows above the first whole record, the one with the most names; the lowest if several."""
    best, most = None, 1
    for number, cells in above:
        # numpy.savetxt writes its header as a comment.
        if _is_comment(cells) and (cells[0] != "#" or len(cells) > width):
            cells = cells[1:] if len(cells[0]) < 3 else [cells[0].split(" ", 1)[1], *cells[1:]]
        fits = len(cells) >= width - 1 and not any(cells[width:])
        named = names_label(next(filter(None, reversed(cells)), ""))
        if fits and (named or (_has_words(cells, numeric) and not _has_numbers(cells, numeric))):
            count = len({cell for cell in cells if cell and cell[0] not in "([（"})
            if count > 1 and count >= most:
                best, most = Row(number, cells), count
    return best


def _check_no_lost_header(row: Row, width: int) -> None:
    """Names that do not fit the records mean that those were split wrongly, as by unquoted decimal commas."""
    if sum(map(bool, row.cells)) > 1 and not any(map(is_number, row.cells)) and len(row.cells) != width:
        raise _header_mismatch(row, width)


def _header_mismatch(row: Row, width: int) -> InputError:
    return InputError(
        "header_mismatch",
        f"Row {row.number} names {len(row.cells)} columns, but the rows below have {width} values. "
        "If numbers have decimal commas, separate the values by semicolons.",
        row=row.number,
        found=len(row.cells),
        expected=width,
    )


def _first_without_header(rows: list[Row], start: int, numeric: list[int]) -> int:
    """Records with gaps or typing errors may stand above the first whole one; a title is mostly words."""
    for number, cells in rows[:start]:
        filled = [cell for cell in cells if cell]
        values = sum(is_number(cell) or lacks_number(cell) for cell in filled)
        same_shape = len(cells) == len(rows[start].cells) and len(filled) > 1
        opens_with_number = len(filled) > 1 and is_number(filled[0])
        if opens_with_number or (same_shape and (values or not _has_words(cells, numeric))):
            return number
    return rows[start].number


def _header_cells(header: Row, records: list[Row], width: int) -> list[str]:
    cells = header.cells
    if len(cells) == width - 1 and records[0].cells[-1]:
        # R's write.table, and a printed DataFrame, give the column of row names no name.
        firsts = [row.cells[0] for row in records]
        named = not any(map(is_number, firsts)) and len(set(firsts)) == len(firsts)
        if named or firsts[:2] in (["1", "2"], ["0", "1"]):
            return ["", *cells]
        # The label's name would go to the column before the label.
        if names_label(cells[-1]) and all(row.cells[-1] for row in records):
            raise _header_mismatch(header, width)
    return (cells + [""] * width)[:width]


def _rectangle(records: list[Row], width: int) -> list[Row]:
    """Rows may differ in their trailing separators; in any other difference, the columns are in doubt."""
    uneven = [row for row in records if len(row.cells) != width]
    if not uneven:
        return records
    even = [row.cells for row in records if len(row.cells) == width]
    needed = next((end for end in range(width, 0, -1) if any(cells[end - 1] for cells in even)), width)
    for row in uneven:
        if len(row.cells) < needed or any(row.cells[width:]):
            raise _ragged(row, width)
    return [Row(number, (cells + [""] * width)[:width]) for number, cells in records]


def _ragged(row: Row, width: int) -> InputError:
    return InputError(
        "ragged_row",
        f"Row {row.number} has {len(row.cells)} values where the others have {width}. "
        "Correct or remove that row.",
        row=row.number,
        found=len(row.cells),
        expected=width,
    )


def _skipped(numbers: list[int]) -> list[Note]:
    if not numbers:
        return []
    rows = listing(numbers)
    msg = f"Rows skipped as titles, units, totals or remarks ({len(numbers)}): {rows}."
    return [note("rows_skipped", msg, count=len(numbers), rows=rows, row_numbers=numbers)]
