"""Rows of text cells, which every format is read into, and the limits on them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .cells import is_value
from .messages import refusal

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 250_000, 1_000, 1_500_000
SAMPLE_ROWS = 200


class Row(NamedTuple):
    """A row that is not empty, with the number that an editor or spreadsheet shows beside it."""

    number: int
    cells: list[str]


@dataclass
class Rows:
    """A file's rows, and what its format declares about them."""

    rows: list[Row]
    names: list[str] | None = None  # If the format names the columns, every row is a record.
    categories: list[str] = field(default_factory=list)
    quoted_first: bool = False  # R puts quotation marks around its row names.
    sheets: list[str] = field(default_factory=list)
    saved_request: dict[str, Any] | None = None
    saved_view: str | None = None


def check_size(row: int, columns: int, cells: int) -> None:
    if row > MAX_ROWS or columns > MAX_COLUMNS or cells > MAX_CELLS:
        raise refusal(
            "table_too_large", row=row, max_rows=MAX_ROWS, max_columns=MAX_COLUMNS, max_cells=MAX_CELLS
        )


def collect(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold anything, refused as soon as they pass a limit."""
    kept, cells = [], 0
    for row in rows:
        if any(row.cells):
            cells += len(row.cells)
            check_size(row.number, len(row.cells), cells)
            kept.append(row)
    return kept


def usual_width(rows: list[Row], counts: Callable[[str], bool] = is_value) -> tuple[int, int]:
    """The commonest number of cells among rows that hold a value; and how many have it."""
    widths = Counter(len(cells) for _, cells in rows if any(map(counts, cells)))
    return max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
