"""What each column of a table holds, and what it can be used for."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, pairwise
from typing import Literal

from .cells import decimal_mark, lacks_label, lacks_number, narrow, number
from .layout import Layout
from .names import names_axis, names_row_number

Kind = Literal["row_number", "continuous", "whole", "text"]

MOST_CLASSES = 100
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
_GUARD = re.compile(r"\A'(?=\s*[=+\-@＝＋－＠])")


def plain_text(cell: str) -> str:
    """A name or label as it was typed: unguarded, and with accents in one form."""
    return unicodedata.normalize("NFC", _GUARD.sub("", cell))


@dataclass(eq=False)
class Column:
    """One column. `heading` is its header cell (None without a header), `name` is unique in the table."""

    name: str
    heading: str | None
    cells: list[str]
    kind: Kind = "text"

    @cached_property
    def distinct(self) -> list[str]:
        """The different cells, in order of first appearance."""
        return list(dict.fromkeys(self.cells))

    @cached_property
    def numbers(self) -> dict[str, float]:
        """The value of each different cell that is a number."""
        return {cell: value for cell in self.distinct if (value := number(cell)) is not None}

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that some of the numbers cannot be read without."""
        return set(filter(None, map(decimal_mark, self.numbers)))

    @cached_property
    def values(self) -> list[float]:
        """The different numbers, near enough to judge the column by: 1,234 counts as a fraction."""
        return list(dict.fromkeys(self.numbers.values()))

    @cached_property
    def groups_thousands(self) -> bool:
        """Whether 1,234 can be a thousand here: not among decimals such as 0.5, unless 1,234.5 is too."""
        cells = [narrow(cell) for cell in self.numbers]
        return any("," in cell and "." in cell for cell in cells) or not any("." in cell for cell in cells)

    @cached_property
    def classes(self) -> int:
        """How many classes the column would give."""
        words = [cell for cell in self.distinct if cell not in self.numbers and not lacks_label(cell)]
        return len(self.values) + len(words)

    @property
    def usable_as_feature(self) -> bool:
        """Numbers, unless their name says that they only number the rows."""
        return self.kind != "text" and not (self.kind == "row_number" and names_row_number(self.name))

    @property
    def usable_as_label(self) -> bool:
        """Words or whole numbers, of which there are not too many."""
        return self.kind in ("whole", "text") and 0 < self.classes <= MOST_CLASSES


def find_columns(layout: Layout, extras: tuple[str, ...]) -> list[Column]:
    """The columns that hold anything, named and sorted into kinds. `extras` are not data."""
    columns: list[Column] = []
    taken: set[str] = set()
    for index, cells in enumerate(zip(*(row.cells for row in layout.records), strict=True)):
        heading = plain_text(layout.header[index]) if layout.header else None
        if heading or any(cells):
            name = heading or f"column {index + 1}"
            while name in taken:
                name = f"{name} ({index + 1})"
            taken.add(name)
            columns.append(Column(name, heading, list(cells)))
    for column in columns:
        column.kind = _kind(column)
    wide = sum(column.name not in extras for column in columns) > 3
    for column in columns:
        if column.kind == "whole" and _numbers_rows(column, wide=wide):
            column.kind = "row_number"
    return columns


def _kind(column: Column) -> Kind:
    numbers = sum(map(column.numbers.__contains__, column.cells))
    words = sum(not lacks_number(cell) for cell in filterfalse(column.numbers.__contains__, column.cells))
    # Numbers with typing errors among them are still numbers: the errors are reported, not passed over.
    if not numbers or words > 4 * numbers:
        return "text"
    return "whole" if all(map(float.is_integer, column.numbers.values())) else "continuous"


def _numbers_rows(column: Column, *, wide: bool) -> bool:
    if names_row_number(column.name):
        return len(column.values) > 0.5 * len(column.cells)
    # In a table no wider than x, y and label, 0, 1, 2... is a textbook's x, unless it alone has no name.
    if names_axis(column.name) or not (wide or column.heading == ""):
        return False
    return counts_rows(column) or (column.heading == "" and len(column.values) == len(column.cells) > 2)


def counts_rows(column: Column) -> bool:
    """Whether a column of whole numbers counts upwards, allowing for a few deleted rows."""
    if len(column.values) < max(3, sum(cell in column.numbers for cell in column.cells)):
        return False
    steps = [after - before for before, after in pairwise(column.values)]
    return min(steps) > 0 and steps.count(1) >= 0.75 * len(steps)
