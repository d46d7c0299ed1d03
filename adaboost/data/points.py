"""A caller's points as columns of numbers, with the features that say what those mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Mask
from ..checks import Option, read_list
from ..errors import InputError, quoted
from .features import LARGEST_EXACT, Column, Feature, not_finite

# A feature that takes any value, since no split asks for it.
UNUSED = Feature(None, (), True)


@dataclass(frozen=True)
class Points:
    columns: Floats  # (features, points)
    features: Sequence[Feature]

    def __len__(self) -> int:
        return int(self.columns.shape[1])

    @cached_property
    def has_categories(self) -> bool:
        return any(feature.categories is not None for feature in self.features)

    def rows(self) -> NDArray[Any]:
        """A copy with a row for each point: of floats, or of objects if there are categories."""
        return np.array(self.as_json(), object) if self.has_categories else self.columns.T.copy()

    def as_json(self) -> list[list[Any]]:
        if not self.has_categories and not any(feature.missing for feature in self.features):
            rows: list[list[Any]] = self.columns.T.tolist()
            return rows
        return [*map(list, zip(*map(Feature.cells, self.features, self.columns), strict=True))]

    def only(self, chosen: Mask) -> "Points":
        return Points(self.columns.compress(chosen, axis=1), self.features)


def read_training_points(points: Any, categorical: Any = None) -> Points:
    """A copy of the points, and the features that they have. A flat list is one feature."""
    columns = read_columns(points, "points")
    names = _column_names(points) or [None] * len(columns)
    chosen = _read_categorical(categorical, names)
    features = [Feature(name) for name in names]
    for place in chosen if isinstance(columns, np.ndarray) else range(len(columns)):
        features[place] = _checked(columns[place], "points", place).feature(names[place], place in chosen)
    return _encoded(columns, features, "points")


def read_points(points: Any, field: str, features: Sequence[Feature]) -> Points:
    """Points for a model with these features."""
    columns = read_columns(
        _by_name(points, [feature.name for feature in features], field), field, len(features)
    )
    return _encoded(columns, features, field)


def read_some_features(points: Any, used: dict[int, Feature], width: int | None) -> Points:
    """Points for a model that knows only the features that it uses, and perhaps not their number."""
    columns, needed = read_columns(points, "points", width), max(used, default=0) + 1
    if isinstance(columns, np.ndarray) and columns.size == 0:
        return Points(np.empty((0, 0)), [])
    check_width("points", 0, len(columns), max(needed, len(columns)))
    return _encoded(columns, [used.get(place, UNUSED) for place in range(len(columns))], "points")


def read_cells(points: Any, field: str, width: int | None = None) -> list[list[Any]]:
    """Checked points as a list of rows, with None for a missing value."""
    columns = read_columns(points, field, width)
    if isinstance(columns, np.ndarray):
        rows: list[list[Any]] = columns.T.tolist()
        return rows
    return [*map(list, zip(*(column.cells for column in columns), strict=True))]


def read_numbers(values: Any, field: str) -> Floats:
    """One finite number for each point."""
    (column,) = read_columns(values, field, 1)
    if isinstance(column, np.ndarray):
        return column
    for row, cell in enumerate(column.cells):
        if cell is None or isinstance(cell, str):
            raise not_finite(field, row, cell)
    return np.array(column.cells, np.float64)


def read_columns(points: Any, field: str, width: int | None = None) -> Any:
    """An array of (features, points) if all cells are ordinary numbers, else a `Column` for each feature."""
    try:
        table = np.asanyarray(points)
    except ValueError:
        table = np.asarray(None)
    # A subclass, such as a masked array, may hold values that it does not mean.
    is_plain = (
        type(table) is np.ndarray and table.dtype.kind in "biuf" and table.ndim in (1, 2) and table.size
    )
    columns: Any
    if is_plain and float(table.min()) > -LARGEST_EXACT and float(table.max()) < LARGEST_EXACT:
        columns = np.array(table.reshape(len(table), -1).T, dtype=np.float64, order="C")
    else:
        # A DataFrame's own array would turn its integers into floats.
        rows = read_list(points.astype(object) if _column_names(points) else points, field)
        if not rows:
            return np.empty((width or 1, 0))
        columns = [Column(cells, field, place) for place, cells in enumerate(_transposed(rows, field))]
    check_width(field, 0, len(columns), width or len(columns))
    return columns


def _transposed(rows: Sequence[Any], field: str) -> list[Sequence[Any]]:
    table: list[Sequence[Any]] = []
    for index, row in enumerate(rows):
        row = row.tolist() if isinstance(row, np.ndarray) else row
        table.append(row if isinstance(row, list | tuple) else [row])
        check_width(field, index, len(table[-1]), len(table[0]) or 1)
    return list(zip(*table, strict=True))


def _checked(column: Column | Floats, field: str, place: int) -> Column:
    return column if isinstance(column, Column) else Column(column.tolist(), field, place)


def _encoded(columns: Any, features: Sequence[Feature], field: str) -> Points:
    """`columns` are those of `read_columns`."""
    is_array, features = isinstance(columns, np.ndarray), list(features)
    numbers = columns if is_array else np.empty((len(columns), len(columns[0].cells)))
    for place, feature in enumerate(features):
        if not is_array or feature.categories is not None:
            numbers[place], features[place] = _checked(columns[place], field, place).encoded(feature)
    return Points(numbers, features)


def _column_names(points: Any) -> list[Any]:
    """A DataFrame's; none for other points."""
    return list(points.columns) if hasattr(points, "columns") and hasattr(points, "astype") else []


def row_names_of(points: Any) -> list[str] | None:
    """The index of a DataFrame or a Series, unless it only counts the rows from 0."""
    index = points.index.tolist() if hasattr(points, "iloc") else []
    return None if index == list(range(len(index))) else list(map(str, index))


def _by_name(points: Any, names: list[Any], field: str) -> Any:
    """A DataFrame's columns in the order of training's. Points without names are read by place."""
    own, unnamed = _column_names(points), list(range(len(names)))
    if not own or own == names or None in names:
        return points
    absent = [name for name in names if own.count(name) != 1 or names.count(name) != 1]
    if not absent:
        return points[names]
    if unnamed in (own, names):
        return points
    raise InputError(
        "column_not_found",
        f"{field} needs one column named {quoted(absent[0])}, as in training. Rename it, or give an array.",
        (field,),
        field=field,
        name=quoted(absent[0]),
    )


def _read_categorical(categorical: Any, names: list[Any]) -> set[int]:
    place = Option("categorical", "integer", None, "A feature's place.", 0, len(names) - 1)
    entries = () if categorical is None else read_list(categorical, "categorical")
    places = (names.index(entry) if isinstance(entry, str) and entry in names else entry for entry in entries)
    return {place.check(str(entry) if entry is None else entry) for entry in places}


def check_width(field: str, index: int, found: int, expected: int) -> None:
    if found != expected:
        raise InputError(
            "wrong_feature_count",
            f"Row {index + 1} of {field} has {found} feature(s). Give each point {expected}.",
            (field, index),
            field=field,
            row=index + 1,
            found=found,
            expected=expected,
        )
