"""Points, and the features that describe them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Mask
from ..checks import is_number, read_list
from ..errors import InputError, quoted


@dataclass(frozen=True)
class Feature:
    """`name` is a DataFrame's name for the column."""

    name: Any = None


@dataclass(frozen=True)
class Points:
    columns: Floats  # (features, points)
    features: Sequence[Feature]

    def __len__(self) -> int:
        return int(self.columns.shape[1])

    def rows(self) -> Floats:
        """A copy, as callers write points."""
        return self.columns.T.copy()

    def only(self, chosen: Mask) -> "Points":
        return Points(self.columns.compress(chosen, axis=1), self.features)


def read_points(points: Any, field: str, features: Sequence[Feature] | None = None) -> Points:
    """A copy of the points; a flat list is one feature. `features` are those that a model was trained on."""
    names = list(getattr(points, "columns", ()))
    if features is None:
        columns = read_columns(points, field)
        return Points(columns, [Feature(name) for name in names] or [Feature()] * len(columns))
    known = [feature.name for feature in features]
    if names != known and len(names) == len(known) and set(names) == set(known):
        points = points[known]
    return Points(read_columns(points, field, len(features)), features)


def read_columns(points: Any, field: str, width: int | None = None) -> Floats:
    """Finite numbers as an array of (features, points)."""
    try:
        table = np.asanyarray(points)
    except ValueError:
        table = np.asarray(None)
    # A subclass, such as a masked array, may hold values that it does not mean.
    is_plain = type(table) is np.ndarray and table.dtype.kind in "biuf" and table.ndim in (1, 2)
    if not (is_plain and table.size and np.isfinite(table).all()):
        table = _read_rows(read_list(points, field), field)
    if len(table) == 0:
        return np.empty((width or 1, 0))
    columns = np.array(table.reshape(len(table), -1).T, dtype=np.float64, order="C")
    if width is not None:
        check_width(field, 0, len(columns), width)
    return columns


def _read_rows(rows: Sequence[Any], field: str) -> Floats:
    """The slow way, a value at a time, so that an error can name its row."""
    table: list[Sequence[Any]] = []
    for index, row in enumerate(rows):
        row = row.tolist() if isinstance(row, np.ndarray | np.generic) else row
        table.append(row if isinstance(row, list | tuple) else [row])
        check_width(field, index, len(table[-1]), len(table[0]) or 1)
        for value in table[-1]:
            if not isinstance(value, bool):
                _check_finite(field, index, value)
    return np.array(table, dtype=np.float64)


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


def _check_finite(field: str, index: int, value: Any) -> None:
    if not is_number(value):
        raise InputError(
            "not_finite",
            f"Row {index + 1} of {field} holds {quoted(value)}. Give a finite number, or remove the row.",
            (field, index),
            field=field,
            row=index + 1,
            value=quoted(value),
        )
