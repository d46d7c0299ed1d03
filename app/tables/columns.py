"""What each column of a table holds."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, pairwise, repeat
from statistics import median
from typing import Literal

from .cells import MISSING_NUMBER, MISSING_TEXT, decimal_marks, is_number, number, plain_text, usual_unit
from .names import SET_COLUMN, WEIGHT_COLUMN, names_axis, names_row_number
from .rows import SAMPLE_ROWS, Row

Kind = Literal["row_number", "continuous", "whole", "text"]
Role = Literal["feature", "category", "label", "target", "id", "weight", "subset", "ignored"]

MOST_CLASSES = 100
FEW = 10


@dataclass(eq=False)
class Column:
    """`heading` is the header's cell, or None; `name` is unique. `missing` is the user's marks, if any."""

    name: str
    heading: str | None
    cells: list[str]
    rows: list[int]
    missing: frozenset[str] | None
    role: Role = "ignored"
    numbers_rows: bool = False
    holds_labels: bool = False  # A points file declares so.

    @cached_property
    def counts(self) -> Counter[str]:
        """The different cells, in order of first appearance."""
        return Counter(self.cells)

    def rows_with(self, cells: Iterable[str]) -> int:
        return sum(map(self.counts.__getitem__, cells))

    @cached_property
    def unit(self) -> str:
        return usual_unit(self.cells[:SAMPLE_ROWS])

    @cached_property
    def numbers(self) -> dict[str, float]:
        """The value of each different cell that is a number. 1,234 counts as a fraction here."""
        values = zip(self.counts, map(number, self.counts, repeat(self.unit)), strict=True)
        return {cell: value for cell, value in values if value is not None}

    @cached_property
    def odd(self) -> list[str]:
        """The different cells that are neither numbers nor missing."""
        marks = MISSING_NUMBER | (self.missing or set())
        return [c for c in filterfalse(self.numbers.__contains__, self.counts) if c.lower() not in marks]

    @cached_property
    def marks(self) -> set[str]:
        return decimal_marks(self.numbers, self.unit)

    @cached_property
    def values(self) -> list[float]:
        return list(dict.fromkeys(self.numbers.values()))

    @cached_property
    def na_is_code(self) -> bool:
        """Whether NA stands among codes such as EU, where it is North America, or beside one word only."""
        if "NA" not in self.counts or self.missing is not None or self.numbers:
            return False
        others = [cell for cell in self.counts if cell.lower() not in MISSING_TEXT]
        return len(others) == 1 or all(re.fullmatch(r"(?!NO$|YES|TRUE|MALE)[A-Z]{2,5}", c) for c in others)

    @cached_property
    def words(self) -> list[str]:
        """The different cells that the column has as a label or a category."""
        marks = MISSING_TEXT if self.missing is None else self.missing - set(self.numbers)
        marks |= MISSING_NUMBER if len(self.numbers) > 1 and not self.odd else set()
        return [c for c in self.counts if c.lower() not in marks or (c == "NA" and self.na_is_code)]

    @cached_property
    def classes(self) -> int:
        # Floats would merge long integers.
        return len({v if abs(v := self.numbers.get(cell, 1e15)) < 1e15 else cell for cell in self.words})

    @cached_property
    def kind(self) -> Kind:
        odd, whole = self.rows_with(self.odd), all(map(float.is_integer, self.numbers.values()))
        # Numbers with typing errors among them are still numbers. Words that are many, or repeat, are meant.
        meant = len(self.odd) > 2 * FEW or (whole and len(self.counts) <= FEW and odd > 2 * len(self.odd))
        few_numbers = odd and odd > 4 * self.rows_with(self.numbers)
        if not self.numbers or few_numbers or (meant and odd > len(self.cells) / 20):
            return "text"
        return "whole" if whole else "continuous"

    @property
    def is_measured(self) -> bool:
        return self.kind == "continuous" and len(self.numbers) > len(self.odd)

    @property
    def usable_as_label(self) -> bool:
        plausible = not (self.is_measured or self.numbers_rows) and 0 < self.classes <= MOST_CLASSES
        return self.holds_labels or plausible

    @property
    def counts_upwards(self) -> bool:
        """As row numbers do, allowing for a few deleted rows."""
        if self.kind != "whole" or len(self.values) < max(3, self.rows_with(self.numbers)):
            return False
        steps = [after - before for before, after in pairwise(self.values)]
        return min(steps) > 0 and steps.count(1) >= 0.75 * len(steps)

    @property
    def may_be_ids(self) -> bool:
        different = self.kind == "whole" and len(self.values) == len(self.cells) >= FEW
        return self.counts_upwards or self.holds_codes or (different and self.values == sorted(self.values))

    @property
    def holds_codes(self) -> bool:
        """Long codes, unlike prices and salaries, are seldom round."""
        values = self.values if self.kind == "whole" else []
        long = (
            len(values) > max(3, 0.9 * len(self.cells)) and min(values) >= 1000 and median(values) >= 10_000
        )
        return long and 2 * sum(value % 10 == 0 for value in values) < len(values)


def find_columns(
    names: list[str] | None, records: list[Row], missing: list[str] | None, categories: list[str]
) -> list[Column]:
    """The columns that hold anything or have a name."""
    columns: dict[str, Column] = {}
    rows = [row.number for row in records]
    marks = None if missing is None else frozenset({"", *(mark.strip().lower() for mark in missing)})
    # A number such as -999 adds to the usual marks. A word replaces them, so that NA can be a class.
    marks = marks | MISSING_TEXT if marks and all(map(is_number, missing or ())) else marks
    for index, cells in enumerate(zip(*(row.cells for row in records), strict=True)):
        heading = " ".join(plain_text(names[index]).split()) if names else None
        if heading or any(cells):
            name = heading or f"column {index + 1}"
            while name in columns:
                name = f"{name} ({index + 1})"
            columns[name] = Column(name, heading, list(cells), rows, marks)
            if heading in categories:
                columns[name].kind, columns[name].missing = "text", marks or frozenset({"?"})
    wide = len(columns.keys() - {WEIGHT_COLUMN, SET_COLUMN}) > 3
    for place, column in enumerate(columns.values()):
        column.numbers_rows = column.kind == "whole" and _numbers_rows(column, wide=wide, first=place == 0)
    return list(columns.values())


def _numbers_rows(column: Column, *, wide: bool, first: bool) -> bool:
    values, named = column.values, names_row_number(column.name)
    share = len(values) / len(column.cells)
    if named == 2 or names_axis(column.name):
        return named == 2 and share > 0.5
    if column.heading == "" and first:
        return share == 1
    # Measurements that lay so close together would repeat.
    crowded = max(values) - min(values) < len(values) * max(1.2, len(values) / 10)
    shuffled = share == 1 and len(values) >= FEW and crowded
    if named:
        return column.holds_codes or shuffled or (share == 1 and values == sorted(values))
    # In a table no wider than x, y and label, 0, 1, 2... is a textbook's x.
    unnamed = first and not column.heading
    return (unnamed and column.holds_codes) or (wide and (column.counts_upwards or (unnamed and shuffled)))
