"""Finds the header and the records among a file's rows."""

import re
from collections import Counter

from .cells import MISSING_NUMBER, is_number, is_value, number, usual_unit
from .messages import Note, note, refusal
from .names import OWN_COLUMN, names_label, names_summary, words
from .reading import Reading
from .rows import SAMPLE_ROWS, Row, Rows, collect, usual_width

_COMMENT = re.compile(r"(#|%|//)( |$)")
_ANY_SEPARATOR = re.compile(r"[\s,，、;；|]+")


def find_layout(source: Rows, reading: Reading, notes: list[Note]) -> tuple[list[str] | None, list[Row]]:
    """The names, if any, and a rectangle of records. Settles the reading's turned, header and skip."""
    if not (source.rows or source.names):
        raise refusal("empty_file")
    rows = source.rows
    if source.names is None and reading.turned is None:
        reading.turned = _is_on_its_side(rows)
        notes += [note("table_turned")] * reading.turned
    if source.names is None and reading.turned:
        columns = zip(*(row.cells for row in _rectangle(rows, len(rows[0].cells))), strict=True)
        rows = collect(Row(number, list(cells)) for number, cells in enumerate(columns, 1))
    unwanted = set(reading.skip or ())
    names, records = source.names, [row for row in rows if row.number not in unwanted]
    if names is None and records:
        names, records = _separate(records, reading, source.quoted_first, notes)
    if not records:
        raise refusal("no_rows" if names else "no_table")
    used = {reading.header, *(row.number for row in records)}
    reading.skip = [row.number for row in rows if row.number not in used]
    notes += [note("rows_skipped", row_numbers=reading.skip)] if reading.skip else []
    return names, records


def _is_on_its_side(rows: list[Row]) -> bool:
    """Textbooks print a small set on its side: a row of x above a row of y, or of two or three classes."""
    if not 2 <= len(rows) <= 5 or len({len(row.cells) for row in rows}) > 1:
        return False
    *measures, classes = (row.cells for row in rows)
    names = [row.cells[0] for row in rows]
    if names_label(names[-1]) or words(names[-1]) == "y":
        named = len(set(names)) == len(names) and not any(map(is_number, names))
        return named and len(classes) > len(rows) + 1 and all(is_number(cells[1]) for cells in measures)
    varied = all(len(set(cells)) > 3 and all(map(is_number, cells)) for cells in measures)
    return varied and 2 <= len(set(classes)) <= 3 and len(classes) >= 2 * len(rows) + 2


def _is_number_in(cell: str, unit: str) -> bool:
    return is_number(cell) or number(cell, unit) is not None


class _Shape:
    """What the records of a table look like: their width, and the unit of each column of numbers."""

    def __init__(self, rows: list[Row]) -> None:
        rows = [row for row in rows[: 5 * SAMPLE_ROWS] if not _COMMENT.match(row.cells[0])]
        rows = [row for row in rows if not names_summary(row.cells[0])] or rows
        valued, filled = usual_width(rows), usual_width(rows, bool)
        # A table of words alone may have a title that holds a number.
        self.width = (valued if 3 * valued[1] >= filled[1] else filled)[0] or 1
        fitting = [cells for _, cells in rows if len(cells) == self.width]
        self.columns = [Counter(column) for column in zip(*fitting[:SAMPLE_ROWS], strict=True)]
        units = [usual_unit(list(column)[1:] or column) for column in self.columns]
        pairs = zip(self.columns, units, strict=True)
        counts = [sum(n for c, n in column.items() if _is_number_in(c, unit)) for column, unit in pairs]
        least = max(max(counts, default=0) / 2, len(fitting[:SAMPLE_ROWS]) / 10)
        self.units = {index: units[index] for index, count in enumerate(counts) if count > least}

    def tally(self, cells: list[str]) -> tuple[int, int]:
        """How many numbers, and how many words, a row has where the records have numbers."""
        present = [(cells[i], unit) for i, unit in self.units.items() if i < len(cells)]
        numbers = sum(_is_number_in(cell, unit) for cell, unit in present)
        return numbers, sum(cell.lower() not in MISSING_NUMBER for cell, _ in present) - numbers

    def is_record(self, cells: list[str]) -> bool:
        filled = sum(map(bool, cells)) >= min(2, self.width)
        return len(cells) == self.width and filled and self.tally(cells)[0] == len(self.units)

    def repeats(self, cells: list[str]) -> list[bool]:
        """For each column of text, whether the row's cell stands in other rows too."""
        pairs = enumerate(zip(cells, self.columns, strict=False))
        return [bool(cell) and column[cell] > 1 for i, (cell, column) in pairs if i not in self.units]

    def is_remark(self, cells: list[str], *, above: bool) -> bool:
        """A comment, a title or a footnote; `above` the records, also units. One odd cell makes no remark."""
        if _COMMENT.match(cells[0]) or (above and MISSING_NUMBER.issuperset(cells)):
            return True
        if len(cells) != self.width:
            title = above and not is_number(cells[0]) and not any(self.repeats(cells))
            return title or not any(map(is_number, cells))
        if any(is_value(cells[index]) for index in self.units):
            return False
        odd = self.tally(cells)[1]
        if sum(map(bool, cells)) == 1 < self.width:
            # A title stands in the table's first column. Further right, a lone word is a record with gaps.
            pairs = zip(cells, self.columns, strict=True)
            opening = next((cell for cell, column in pairs if column.total() >= 2 * column[""]), "")
            return bool(odd or opening or cells[0]) and not any(self.repeats(cells))
        return odd > 0 and not (odd == 1 and any(self.repeats(cells))) and (above or not all(cells))


def _separate(
    rows: list[Row], reading: Reading, quoted_first: bool, notes: list[Note]
) -> tuple[list[str] | None, list[Row]]:
    shape = _Shape([row for row in rows if row.number > (reading.header or 0)])
    start = next((i for i, row in enumerate(rows) if shape.is_record(row.cells)), 0)
    if reading.header is None:
        reading.header = _propose_header(rows, start, shape, reading, notes)
    header = next((_uncommented(row, shape.width) for row in rows if row.number == reading.header), None)
    first = max(rows[start].number, reading.header + 1)
    records = []
    for row in rows:
        cells = row.cells
        repeated = header and cells == header.cells and not (shape.units and shape.is_record(cells))
        if row.number <= reading.header or repeated:
            continue
        if not shape.is_remark(cells, above=row.number < first):
            records.append(row)
        # A point typed with another separator than the others have must not pass for a remark.
        elif is_number((values := _ANY_SEPARATOR.split(" ".join(cells)))[0]) and shape.is_record(values):
            raise refusal("ragged_row", row=row.number, found=sum(map(bool, cells)), expected=shape.width)
    # Every row of a points file is a point, whatever it is called.
    if not (header and header.cells[-1] == OWN_COLUMN):
        _drop_totals(records, shape)
    records = _rectangle(records, shape.width)
    if not (header and records):
        return header.cells if header and shape.units else None, records
    return _names(header, records, quoted_first or reading.separator in ("space", "tab")), records


def _uncommented(row: Row, width: int) -> Row:
    """numpy.savetxt writes its header as a comment. A column may also be called #."""
    if not _COMMENT.match(row.cells[0]) or (row.cells[0] == "#" and len(row.cells) <= width):
        return row
    return Row(row.number, [*filter(None, [_COMMENT.sub("", row.cells[0], 1)]), *row.cells[1:]])


def _propose_header(rows: list[Row], start: int, shape: _Shape, reading: Reading, notes: list[Note]) -> int:
    """The first record if its cells can only be names; else the row above with most names, and the lowest."""
    first, width = rows[start], shape.width
    last = max(i for i, cell in enumerate(first.cells) if cell)
    alone = not any(first.cells[last] in row.cells[last : last + 1] for row in rows[start + 1 :])
    # pandas writes 0,1,2 above columns without names. Among small whole numbers that is a good point too.
    fractional = any("." in cell for column in shape.columns for cell in column)
    counting = list(map(str, range(width)))
    for number_, cells in rows[max(start - 1, 0) : start + 1]:
        if width > 2 and cells == ["", *counting[:-1]]:
            return number_
    numbered = first.cells == counting and width > 1 and len(rows) > start + 2
    if numbered and width > 2 and fractional and alone:
        return first.number
    best, most = 0, min(2, width)
    # A comment such as "# type: matrix" is a fact about the file.
    above = [r for r in rows[:start] if not re.match(r"[#%] +\w+:", " ".join(r.cells))]
    for number_, cells in (_uncommented(row, width) for row in above):
        numbers, odd = shape.tally(cells)
        worded = odd and not numbers and not (odd == 1 and any(shape.repeats(cells)))
        named = names_label(next(filter(None, reversed(cells)), ""))
        count = len({cell for cell in cells if cell and cell[0] not in "([（"})
        if len(cells) >= width - 1 and not any(cells[width:]) and (named or worded) and count >= most:
            best, most = number_, count
    if best:
        return best
    # Above row numbers R and pandas leave an empty corner, which alone marks the header of a table of words.
    if start and list(shape.units) == [0] and 3 < len(shape.columns[0]) == shape.columns[0].total():
        number_, cells = rows[start - 1]
        if not cells[0] and all(cells[1:]) and not any(shape.repeats(cells)):
            return number_
    only_words = not shape.units and all(first.cells[1:]) and not any(shape.repeats(first.cells))
    if alone and len(rows) > start + 1 and (only_words or names_label(first.cells[last])):
        return first.number
    title = rows[start - 1].cells if start and reading.separator not in (None, "space") else []
    # Names that do not fit the records mean that those were split wrongly, as by unquoted decimal commas.
    if 1 < len(title) != width and all(title) and not any(map(is_number, title)):
        raise refusal("header_mismatch", row=rows[start - 1].number, found=len(title), expected=width)
    few = last < len(shape.columns) and last not in shape.units and len(rows) > 3 * len(shape.columns[last])
    if (alone and few) or (numbered and (fractional or width > 3)):
        notes.append(note("header_in_doubt", row=first.number, setting="header", choices=[0, first.number]))
    return 0


def _drop_totals(records: list[Row], shape: _Shape) -> None:
    """Closing rows called total or mean go, unless they are records of a class with that name."""
    counts: Counter[str] = Counter()
    while records and names_summary(opening := next(filter(None, records[-1].cells))):
        counts = counts or Counter(next(filter(None, row.cells)) for row in records)
        if counts[opening] > 1 and shape.is_record(records[-1].cells):
            return
        records.pop()


def _names(header: Row, records: list[Row], as_r_writes: bool) -> list[str]:
    cells, width = header.cells, len(records[0].cells)
    if len(cells) == width - 1 and records[0].cells[-1]:
        # R's write.table, and a printed DataFrame, give the column of row names no name.
        firsts = [row.cells[0] for row in records]
        named = as_r_writes or not any(map(is_number, firsts)) or firsts[:2] in (["1", "2"], ["0", "1"])
        measured = any(re.match(r"-|\d+[.,]\d\d", cell) for cell in firsts)
        if named and not measured and len(set(firsts)) == len(firsts):
            return ["", *cells]
    if any(cells[width:]) or (len(cells) < width and all(row.cells[-1] for row in records)):
        raise refusal("header_mismatch", row=header.number, found=len(cells), expected=width)
    return (cells + [""] * width)[:width]


def _rectangle(records: list[Row], width: int) -> list[Row]:
    """Rows may differ in their trailing separators; in any other difference, the columns are in doubt."""
    uneven = [row for row in records if len(row.cells) != width]
    if not uneven:
        return records
    even = [row.cells for row in records if len(row.cells) == width]
    needed = next((end for end in range(width, 0, -1) if any(cells[end - 1] for cells in even)), width)
    for number_, cells in uneven:
        if len(cells) < needed or any(cells[width:]):
            raise refusal("ragged_row", row=number_, found=len(cells), expected=width)
    return [Row(number_, (cells + [""] * width)[:width]) for number_, cells in records]
