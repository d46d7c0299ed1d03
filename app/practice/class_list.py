"""Reads a class's seeds, and their answer codes, from a table. Every cell stays text, so 007 stays 007."""

import re
from collections import Counter
from dataclasses import dataclass

from adaboost import InputError

from ..tables import read_rows
from ..tables.cells import plain_text
from ..tables.names import words
from ..tables.rows import Row
from .codes import looks_like_code

# In order of preference: a form's export has an "ID" of its own beside the student's number.
_SEED_NAMES = [
    re.compile(r"(your )?seeds?|种子"),
    re.compile(r"(your )?(student|matriculation) ?(id|number|no)|sis user id|id number|学号"),
    re.compile(r"id|number|编号"),
    re.compile(r"(student |full )?name|student|姓名"),
]
_CODE_NAME = re.compile(r"(your )?(answer )?codes?|答案码|答题码|代码")
_ROWS_ABOVE_HEADER = 10


@dataclass(frozen=True)
class Student:
    """One row of the list, with the number that a spreadsheet shows beside it."""

    row: int
    seed: str
    code: str


def read_class_list(data: bytes, seed_column: str | None = None) -> list[Student]:
    """The rows below the header, if there is one. Without a telling name, the seeds are the first column."""
    rows = [_apart(row) for row in read_rows(data)]
    header = next((row for row in rows[:_ROWS_ABOVE_HEADER] if _is_header(row, seed_column)), None)
    if seed_column and not header:
        msg = f'No column of the class list is called "{seed_column}". Check its header.'
        raise InputError("no_seed_column", msg, column=seed_column)
    names = [words(cell) for cell in header.cells] if header else []
    body = rows[rows.index(header) + 1 :] if header else rows
    if not body:
        raise InputError("no_seeds", "The class list has no rows. Give each seed a row.")
    code = _code_place(body, names)
    seed = names.index(words(seed_column)) if seed_column else _seed_place(body, names, code)
    return [Student(row.number, plain_text(_cell(row, seed)), _cell(row, code)) for row in body]


def _apart(row: Row) -> Row:
    """A line typed as a seed, a space and a code, in two cells."""
    parts = row.cells[0].rsplit(maxsplit=1)
    typed = len(row.cells) == 1 and len(parts) == 2 and looks_like_code(parts[1])
    return Row(row.number, parts) if typed else row


def _is_header(row: Row, seed_column: str | None) -> bool:
    names = [words(cell) for cell in row.cells]
    if seed_column:
        return words(seed_column) in names
    known = any(pattern.fullmatch(name) for name in names for pattern in (*_SEED_NAMES, _CODE_NAME))
    return known and not any(map(looks_like_code, row.cells))


def _code_place(body: list[Row], names: list[str]) -> int | None:
    places = Counter(place for row in body for place, cell in enumerate(row.cells) if looks_like_code(cell))
    named = (place for place, name in enumerate(names) if _CODE_NAME.fullmatch(name))
    return places.most_common(1)[0][0] if places else next(named, None)


def _seed_place(body: list[Row], names: list[str], code: int | None) -> int | None:
    named = (place for pattern in _SEED_NAMES for place, name in enumerate(names) if pattern.fullmatch(name))
    filled = (place for row in body for place, cell in enumerate(row.cells) if cell and place != code)
    return next(named, min(filled, default=None))


def _cell(row: Row, place: int | None) -> str:
    return row.cells[place] if place is not None and place < len(row.cells) else ""
