"""The fixed data sets, as (points, labels or targets). The catalogue in `datasets.py` credits each."""

import csv
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

from ..arrays import Label

Table: TypeAlias = tuple[list[list[Any]], list[Any]]

FIVE_POINTS: Table = ([[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]], [1, 1, -1, -1, 1])
TEN_POINTS: Table = ([[x] for x in range(10)], [1, 1, 1, -1, -1, -1, 1, 1, 1, -1])
TOY: Table = (
    [[1, 5], [2, 2], [3, 1], [4, 6], [6, 8], [6, 5], [7, 9], [8, 7], [9, 8], [10, 2]],
    [1, 1, -1, -1, 1, -1, 1, 1, -1, -1],
)
TEN_VALUES: Table = ([[x] for x in range(1, 11)], [5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9.0, 9.05])
ERROR_RISES: Table = ([[x] for x in range(6)], [1, 1, 1, -1, 1, 1])


@cache
def from_file(name: str) -> tuple[Table, list[str]]:
    """A table of this folder, whose last column is the label, and its features' names."""
    header, *rows = csv.reader((files(__package__) / f"{name}.csv").read_text(encoding="utf-8").splitlines())
    cells = [[cell if cell[:1].isalpha() else float(cell) if cell else None for cell in row] for row in rows]
    labels: list[Any] = [row.pop() for row in cells]
    return (cells, labels), header[:-1]


def _by_class(pairs: dict[Label, str]) -> Table:
    """A table from each class's points, written "x,y x,y"."""
    rows = [(pair.split(","), label) for label, text in pairs.items() for pair in text.split()]
    return [[float(x), float(y)] for (x, y), _ in rows], [label for _, label in rows]


# Density and sugar content, in the book's order; 1 is a good melon.
WATERMELON = _by_class(
    {
        1: """
            0.697,0.460 0.774,0.376 0.634,0.264 0.608,0.318 0.556,0.215 0.403,0.237 0.481,0.149
            0.437,0.211
        """,
        -1: """
            0.666,0.091 0.243,0.267 0.245,0.057 0.343,0.099 0.639,0.161 0.657,0.198 0.360,0.370
            0.593,0.042 0.719,0.103
        """,
    }
)

# Petal length and width in centimetres.
IRIS = _by_class(
    {
        "setosa": """
            1.4,0.2 1.4,0.2 1.3,0.2 1.5,0.2 1.4,0.2 1.7,0.4 1.4,0.3 1.5,0.2 1.4,0.2 1.5,0.1
            1.5,0.2 1.6,0.2 1.4,0.1 1.1,0.1 1.2,0.2 1.5,0.4 1.3,0.4 1.4,0.3 1.7,0.3 1.5,0.3
            1.7,0.2 1.5,0.4 1.0,0.2 1.7,0.5 1.9,0.2 1.6,0.2 1.6,0.4 1.5,0.2 1.4,0.2 1.6,0.2
            1.6,0.2 1.5,0.4 1.5,0.1 1.4,0.2 1.5,0.2 1.2,0.2 1.3,0.2 1.4,0.1 1.3,0.2 1.5,0.2
            1.3,0.3 1.3,0.3 1.3,0.2 1.6,0.6 1.9,0.4 1.4,0.3 1.6,0.2 1.4,0.2 1.5,0.2 1.4,0.2
        """,
        "versicolor": """
            4.7,1.4 4.5,1.5 4.9,1.5 4.0,1.3 4.6,1.5 4.5,1.3 4.7,1.6 3.3,1.0 4.6,1.3 3.9,1.4
            3.5,1.0 4.2,1.5 4.0,1.0 4.7,1.4 3.6,1.3 4.4,1.4 4.5,1.5 4.1,1.0 4.5,1.5 3.9,1.1
            4.8,1.8 4.0,1.3 4.9,1.5 4.7,1.2 4.3,1.3 4.4,1.4 4.8,1.4 5.0,1.7 4.5,1.5 3.5,1.0
            3.8,1.1 3.7,1.0 3.9,1.2 5.1,1.6 4.5,1.5 4.5,1.6 4.7,1.5 4.4,1.3 4.1,1.3 4.0,1.3
            4.4,1.2 4.6,1.4 4.0,1.2 3.3,1.0 4.2,1.3 4.2,1.2 4.2,1.3 4.3,1.3 3.0,1.1 4.1,1.3
        """,
        "virginica": """
            6.0,2.5 5.1,1.9 5.9,2.1 5.6,1.8 5.8,2.2 6.6,2.1 4.5,1.7 6.3,1.8 5.8,1.8 6.1,2.5
            5.1,2.0 5.3,1.9 5.5,2.1 5.0,2.0 5.1,2.4 5.3,2.3 5.5,1.8 6.7,2.2 6.9,2.3 5.0,1.5
            5.7,2.3 4.9,2.0 6.7,2.0 4.9,1.8 5.7,2.1 6.0,1.8 4.8,1.8 4.9,1.8 5.6,2.1 5.8,1.6
            6.1,1.9 6.4,2.0 5.6,2.2 5.1,1.5 5.6,1.4 6.1,2.3 5.6,2.4 5.5,1.8 4.8,1.8 5.4,2.1
            5.6,2.4 5.1,2.3 5.1,1.9 5.9,2.3 5.7,2.5 5.2,2.3 5.0,1.9 5.2,2.0 5.4,2.3 5.1,1.8
        """,
    }
)
