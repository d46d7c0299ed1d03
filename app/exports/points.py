"""The points as a table that the reader takes back."""

from collections.abc import Sized
from typing import Any

from adaboost import InputError
from adaboost.data.labels import read_labels
from adaboost.data.points import read_cells, read_numbers

from ..core import operations
from ..core.limits import Admit
from ..core.requests import TrainRequest
from ..core.wording import name_features
from ..tables.cells import is_number
from ..tables.names import SET_COLUMN, WEIGHT_COLUMN, names_row_number
from .escaping import csv_text


def points_csv(request: TrainRequest, admit: Admit) -> str:
    """Needs no run, so a drawing that has only one class so far can be saved too."""
    data = operations.points_of(request, admit)
    rows = _rows(data, "points", "labels", None)
    if not rows:
        raise InputError("no_points", "There are no points. Add some first.", ("points",))
    features = len(rows[0]) - 1
    names = zip(name_features(data["feature_names"], features), name_features(None, features), strict=True)
    header = [*(f"{name} ({axis})" if _misleads(name) else name for name, axis in names), "label"]
    tests = _rows(data, "test_points", "test_labels", features)
    if request.sample_weights is not None:
        weights = read_numbers(request.sample_weights, "sample_weights").tolist()
        _check_length("sample_weights", weights, rows)
        header.append(WEIGHT_COLUMN)
        rows = [[*row, weight] for row, weight in zip(rows, weights, strict=True)]
        tests = [[*row, None] for row in tests]
    if tests:
        header.append(SET_COLUMN)
        rows = [[*row, "train"] for row in rows] + [[*row, "test"] for row in tests]
    return csv_text([header, *rows])


def _misleads(name: str) -> bool:
    """Whether the reader would take a column of this name for something other than a feature."""
    return name in ("label", SET_COLUMN, WEIGHT_COLUMN) or names_row_number(name) > 0 or is_number(name)


def _rows(
    data: dict[str, Any], points_field: str, labels_field: str, features: int | None
) -> list[list[Any]]:
    points = read_cells(data[points_field] or [], points_field, features)
    labels = read_labels(data[labels_field] or [], labels_field)
    _check_length(labels_field, labels, points)
    return [[*point, label] for point, label in zip(points, labels, strict=True)]


def _check_length(field: str, values: Sized, points: Sized) -> None:
    found, expected = len(values), len(points)
    if found != expected:
        message = f"{field} has {found} value(s) for {expected} point(s). Give one for each point."
        raise InputError("length_mismatch", message, (field,), field=field, found=found, expected=expected)
