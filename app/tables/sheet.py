"""A file opened as columns, and the files that go with it: one of labels, or one of more rows."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, get_args

from adaboost import InputError

from .cells import MISSING_NUMBER, is_number
from .columns import Column, find_columns
from .files import USUAL_ENCODINGS, open_file
from .layout import find_layout
from .messages import Note, clip, refusal, worded
from .names import names_label
from .reading import Decimal, Format, Reading, Separator
from .roles import find_column, propose_label
from .rows import Row, Rows, collect
from .values import propose_decimal

PREVIEW_ROWS = 5
_KINDS = {"format": Format, "separator": Separator, "decimal": Decimal}
_MENUS = {part: list(get_args(kind)) for part, kind in _KINDS.items()} | {"encoding": USUAL_ENCODINGS}


class Sheet:
    """`asked` is what the user set. `reading` starts as that, and is completed as the file is read."""

    def __init__(self, asked: Reading, notes: list[Note]) -> None:
        self.asked, self.reading, self.notes = asked, asked.model_copy(), notes
        self.source = Rows([])
        self.columns: list[Column] = []

    def open(self, data: bytes, names: Collection[str] = ()) -> None:
        """A first row of known `names` is the header, even if they are numbers."""
        self.source = open_file(data, self.reading, self.notes)
        for number, cells in self.source.rows[: not self.source.names]:
            if 1 < len(cells) == len(set(cells) & set(names)):
                self.reading.header = number
        if not self.source.saved_request:
            self._find_columns()

    def _find_columns(self) -> None:
        names, records = find_layout(self.source, self.reading, self.notes)
        self.columns = find_columns(names, records, self.asked.missing, self.source.categories)
        self.reading.decimal = self.asked.decimal or propose_decimal(self.columns, self.reading)

    def add_labels(self, data: bytes) -> Column:
        """Joins on the labels in a file: a list of them, down or across, or a table with ids and labels."""
        other, count = Sheet(self.asked.spelling(), self.notes), len(self.columns[0].cells)
        other.reading.turned = False
        other.source = source = open_file(data, other.reading, self.notes)
        if len(source.rows) == 1 and not source.names:
            source.rows = collect(Row(n, [c.strip("[]")]) for n, c in enumerate(source.rows[0].cells, 1))
        elif other.reading.separator == "space" and not is_number(source.rows[-1].cells[0]):
            source.rows = [Row(n, [" ".join(cells)]) for n, cells in source.rows]
        if len(source.rows) == count:
            first, last = source.rows[0].cells[-1], source.rows[-1].cells[-1]
            other.reading.header = None if names_label(first) or is_number(last) > is_number(first) else 0
        # pandas heads the labels 0, as it does the first feature.
        if self.columns[0].heading == "0" and source.rows and source.rows[0].cells == ["0"]:
            other.reading.header = source.rows[0].number if len(source.rows) > count else 0
        other._find_columns()
        label, *rivals = [column for column in other.columns if not column.numbers_rows] or other.columns
        if rivals and self.asked.label:
            label = find_column(other.columns, self.asked.label, "label")
        elif rivals:
            label = propose_label([label, *rivals], other.reading, self.notes)
        keys = [column for column in other.columns if column is not label][:2]
        key, own = next(
            ((k, c) for k in keys for c in self.columns if _same_ids(k, c)), (None, self.columns[0])
        )
        if key:
            by_id = dict(zip(key.cells, label.cells, strict=True))
            if (lost := next((cell for cell in own.cells if cell not in by_id), None)) is not None:
                raise refusal("label_lacking", value=lost)
            label = replace(label, cells=[by_id[cell] for cell in own.cells])
        if len(label.cells) != count:
            raise refusal("label_count", found=len(label.cells), expected=count)
        name = label.heading or "label"
        while any(column.name == name for column in self.columns):
            name += " (2)"
        self.columns.append(replace(label, name=name, rows=own.rows))
        return self.columns[-1]

    def offer(self) -> dict[str, Any]:
        """What a dialog needs to show the reading and let it be changed."""
        cells = (cell for column in self.columns if column.role != "ignored" for cell in _marks(column))
        missing = self.asked.missing or list(dict.fromkeys(cells))
        first_rows = zip(*(column.cells[:PREVIEW_ROWS] for column in self.columns), strict=True)
        return {
            "reading": self.reading.model_dump() | {"missing": missing},
            "menus": {**_MENUS, "sheet": self.source.sheets},
            "columns": [_describe(column) for column in self.columns],
            "preview": [list(map(clip, row)) for row in first_rows],
        }


def _same_ids(key: Column, own: Column) -> bool:
    """Whether a column of the labels' file and one of the table name the same rows, each of them once."""
    if len(key.counts) < len(key.cells) or len(own.counts) < len(own.cells):
        return False
    if key.name.casefold() == own.name.casefold() and key.heading is not None and own.heading is not None:
        return True
    return (own.numbers_rows or own.kind == "text" or key.name == own.name) and key.counts == own.counts


def _marks(column: Column) -> list[str]:
    if column.role == "feature":
        return [c for c in column.counts if c not in column.numbers and c and c.lower() in MISSING_NUMBER]
    return sorted(column.counts.keys() - {"", *column.words})


def _describe(column: Column) -> dict[str, Any]:
    kind = "row_number" if column.numbers_rows else column.kind
    uses = {"feature": kind != "text", "label": column.usable_as_label}
    return {
        "name": column.name,
        "kind": kind,
        **uses,
        "role": column.role,
        "unit": column.unit if kind != "text" else "",
    }


@contextmanager
def within(file: str, notes: list[Note]) -> Iterator[None]:
    """Marks the notes and the refusal that arise here as being about a second file."""
    start, key = len(notes), f"note.about.{file}"
    try:
        yield
    except InputError as error:
        if "file" not in error.ctx:
            error.msg, error.ctx["file"] = worded(key, {"message": error.msg}), file
        raise
    # The setting `header` is for the first file alone.
    notes[start:] = [each for each in notes[start:] if each.type != "header_in_doubt"]
    for place, each in enumerate(notes[start:], start):
        if "file" not in each.ctx:
            notes[place] = Note(each.type, worded(key, {"message": each.msg}), each.ctx | {"file": file})
