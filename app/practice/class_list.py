"""Reads a class's students from a table, such as a course site exports. Cells stay text, so 007 stays 007."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from adaboost import InputError

from ..tables import read_rows
from ..tables.cells import plain_text
from ..tables.names import names_summary, words
from ..tables.rows import Row
from .codes import looks_like_code
from .headings import Kind, cell_kind, column_kinds, named_kind

_ROWS_ABOVE_HEADER = 10
_NOTHING = {"-", "--", "—", "n/a", "#n/a", "#div/0!", "null", "anonymous", "匿名"}
# The rows that Canvas and Moodle add to their students.
_NO_STUDENT = re.compile(r"points possible|student test|test student|(overall|group) average|总平均分?")
_TYPED = re.compile(r"(.*?\S)\s+((?i:AB1)\S+|\S+practice=\S+)(.*)", re.DOTALL)


@dataclass(frozen=True)
class Column:
    """`heading` is the column's place, from 1, if it has none. `cells` has one for each student."""

    heading: str
    kind: Kind
    cells: list[str]


@dataclass(frozen=True)
class ClassList:
    """Rows are numbered as a spreadsheet shows them. `left_out` are the titles, totals and test students."""

    rows: list[int]
    header: int | None
    left_out: list[int]
    # In order of preference as a source of seeds.
    columns: list[Column]
    # The column of seeds, if the user has named it.
    chosen: Column | None
    names: list[str]
    # What each student handed in.
    codes: list[str]


def read_class_list(
    data: bytes, seed_column: str | None = None, header: int | None = None, **reading: Any
) -> ClassList:
    """`header` is the header's row, or 0 for none; by default it is found. `reading` is as for any table."""
    rows = _squared([_mended(row) for row in read_rows(data, **reading)])
    head = _find_header(rows, seed_column) if header is None else _row_numbered(rows, header)
    below = rows[rows.index(head) + 1 :] if head else rows
    body = [row for row in below if _is_student(row, head)]
    if not body:
        raise InputError("no_seeds", "The class list has no students. Give each a row.")
    columns = _columns(body, head.cells if head else [])
    kept = {row.number for row in (*body, head) if row}
    return ClassList(
        rows=[row.number for row in body],
        header=head.number if head else None,
        left_out=[row.number for row in rows if row.number not in kept],
        columns=sorted((c for c in columns if c.kind != Kind.CODE and any(c.cells)), key=lambda c: c.kind),
        chosen=_column_called(columns, seed_column) if seed_column else None,
        names=_first_filled(columns, (Kind.NAME, Kind.JOINED_NAME, Kind.LOGIN), len(body)),
        codes=[
            "\n".join(filter(looks_like_code, row.cells)) or cell
            for row, cell in zip(body, _first_filled(columns, (Kind.CODE,), len(body)), strict=True)
        ],
    )


def _mended(row: Row) -> Row:
    """A line that was typed and not exported: a space before the code, or a link's commas without quotes."""
    cells = row.cells
    for place, cell in enumerate(cells):
        if "&answers=%5B" in cell and "%5D%5D" not in cell:
            cells = [*cells[:place], ",".join(cells[place:])]
            break
    if not any(cells[1:]) and looks_like_code(cells[0]) and (typed := _TYPED.fullmatch(cells[0])):
        cells = [typed[1], typed[2] + typed[3]]
    return Row(row.number, cells)


def _squared(rows: list[Row]) -> list[Row]:
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(number, [*map(plain_text, cells), *[""] * (width - len(cells))]) for number, cells in rows]


def _row_numbered(rows: list[Row], number: int) -> Row | None:
    found = next((row for row in rows if row.number == number), None) if number else None
    if number and not found:
        raise InputError("no_header_row", f"Row {number} is empty, so it cannot be the header.", row=number)
    return found


def _find_header(rows: list[Row], seed_column: str | None) -> Row | None:
    """The row at the top with the most known headings, or else the words that stand above a column of ids."""
    top = list(
        takewhile(lambda row: not any(map(looks_like_code, row.cells)), rows[: _ROWS_ABOVE_HEADER + 1])
    )

    def known(row: Row) -> int:
        # A word that its column repeats, such as the role Student, is no heading.
        others = [other.cells for other in rows[:100] if other.cells != row.cells]
        count = sum(
            bool(named_kind(cell) or (cell and words(cell) == words(seed_column or "")))
            and not any(other[place] == cell for other in others)
            for place, cell in enumerate(row.cells)
        )
        shapes = set(map(cell_kind, row.cells))
        return 0 if Kind.LOGIN in shapes or (count == 1 and shapes != {Kind.OTHER}) else count

    best = max(top, key=lambda row: (known(row), sum(map(bool, row.cells))), default=None)
    if best and known(best):
        return best
    worded = list(takewhile(lambda row: set(map(cell_kind, row.cells)) == {Kind.OTHER}, top))
    below = rows[len(worded) :]
    for place, cell in enumerate(worded[-1].cells if worded else ()):
        ids = [row for row in below if cell_kind(row.cells[place]) != Kind.OTHER]
        if (
            cell
            and len(ids) >= max(len(worded), 0.7 * len(below))
            and not looks_like_code(ids[0].cells[place])
        ):
            return worded[-1]
    return None


def _is_student(row: Row, head: Row | None) -> bool:
    if any(map(looks_like_code, row.cells)):
        return True
    filled = [cell for cell in row.cells if cell]
    is_header = head and (row.cells == head.cells or all(map(named_kind, filled)))
    first, *others = filled or [""]
    # Sum and Mean are surnames too, but a student's row has more in it than marks.
    is_person = words(first) in ("sum", "mean") and re.search(r"[^\W\d]|\d{4}", " ".join(others))
    return not (is_header or _NO_STUDENT.fullmatch(words(first)) or (names_summary(first) and not is_person))


def _tidied(cells: Sequence[str]) -> list[str]:
    """A column without its marks for no value, and without the .0 that pandas gives to whole numbers."""
    cells = ["" if cell.lower() in _NOTHING else cell for cell in cells]
    are_floats = all(re.fullmatch(r"(\d+\.0)?", cell) for cell in cells)
    return [cell.removesuffix(".0") if are_floats else cell for cell in cells]


def _columns(body: list[Row], headings: list[str]) -> list[Column]:
    table = [_tidied(cells) for cells in zip(*(row.cells for row in body), strict=True)]
    kinds = column_kinds(headings, table)
    codes = Counter(place for place, cells in enumerate(table) for cell in cells if looks_like_code(cell))
    columns = []
    for place, (kind, cells) in enumerate(zip(kinds, table, strict=True)):
        holds_codes = codes[place] and 2 * codes[place] >= max(codes.values())
        if not holds_codes:
            cells = ["" if looks_like_code(cell) else cell for cell in cells]
        heading = headings[place] if headings else ""
        columns.append(Column(heading or str(place + 1), Kind.CODE if holds_codes else kind, cells))
    if not headings:
        usable = (place for place, c in enumerate(columns) if c.kind < Kind.TIME and any(c.cells))
        if (first := next(usable, None)) is not None:
            columns[first] = replace(columns[first], kind=Kind.FIRST_COLUMN)
    parts = [column for column in columns if column.kind in (Kind.GIVEN_NAME, Kind.SURNAME)]
    if not headings and kinds[:2] == [Kind.OTHER] * 2 and not any(codes[place] for place in (0, 1)):
        parts = columns[:2]
    if parts:
        joined = [
            " ".join(filter(None, cells)) for cells in zip(*(part.cells for part in parts), strict=True)
        ]
        columns.append(Column(" + ".join(part.heading for part in parts), Kind.JOINED_NAME, joined))
    return columns


def _column_called(columns: list[Column], name: str) -> Column:
    called = [column for column in columns if words(column.heading) == words(name)]
    if not called and name.isdecimal() and 1 <= int(name) <= len(columns):
        return columns[int(name) - 1]
    if not called:
        headings = ", ".join(f'"{column.heading[:40]}"' for column in columns[:20])
        msg = f'No column of the class list is called "{name}". It has {headings}.'
        raise InputError("no_seed_column", msg, column=name)
    return called[0]


def _first_filled(columns: list[Column], kinds: tuple[Kind, ...], count: int) -> list[str]:
    """For each student, the first cell that holds anything, among the columns of these kinds in turn."""
    wanted = [column.cells for kind in kinds for column in columns if column.kind == kind]
    return [next(filter(None, (cells[place] for cells in wanted)), "") for place in range(count)]
