"""Turn a caller's points, labels and weights into checked arrays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from .arrays import Floats, Ints, Label, Mask
from .errors import InputError, quoted
from .options import is_number, path

# OpenBLAS spreads a longer dot product over threads, which stalls a busy machine.
LONGEST_DOT = 10_000
# Every point holds a vote total for every class, so row numbers taken for labels would exhaust memory.
MOST_CLASSES = 1000
# Text sorts with "-" and "+" exchanged, so that "+" and "+1" are the positive class.
_MINUS_FIRST = str.maketrans("+-", "-+")


@dataclass(frozen=True)
class Sample:
    """Labelled, weighted points."""

    columns: Floats  # (features, points)
    y: Ints  # each point's place in `classes`, or len(classes) for a label outside them
    weights: Floats  # sum to 1
    classes: list[Label]
    labels: Sequence[Label]

    @cached_property
    def _equal_weights(self) -> bool:
        return bool(self.weights.min() == self.weights.max())

    def share_of(self, chosen: Mask) -> float:
        """The chosen points' share of the starting weight."""
        if self._equal_weights:
            return int(np.count_nonzero(chosen)) / len(chosen)
        return weight_of(chosen, self.weights)

    def without_zero_weights(self) -> "Sample":
        counts = self.weights > 0
        if counts.all():
            return self
        columns, labels = self.columns.compress(counts, axis=1), list(compress(self.labels, counts))
        return Sample(columns, self.y[counts], self.weights[counts], self.classes, labels)


def weight_of(chosen: Mask, weights: Floats) -> float:
    """The total weight of the chosen points."""
    if len(weights) <= LONGEST_DOT:
        return float(weights.dot(chosen))
    return float(np.add.reduce(weights * chosen))


def read_training_set(points: Any, labels: Any, sample_weights: Any, classes: Any) -> Sample:
    columns = read_points(points, "points")
    count = columns.shape[1]
    if count == 0:
        raise InputError("no_points", "There are no points. Add points of at least two classes.", ("points",))
    values = read_labels(labels, "labels")
    _check_length("labels", len(values), count)
    weights = _read_weights(sample_weights, count)
    counted = values if weights.all() else compress(values, weights > 0)
    ordered = _order_classes(set(counted), classes)
    if len(ordered) < 2:
        label = quoted(ordered[0])
        raise InputError(
            "one_class",
            f"Every point that has weight is of class {label}. Boosting needs two classes: add another.",
            ("labels",),
            label=label,
        )
    if len(ordered) > MOST_CLASSES:
        raise InputError(
            "too_many_classes",
            f"The labels have {len(ordered)} classes; the limit is {MOST_CLASSES}. Check the label column.",
            ("labels",),
            count=len(ordered),
            limit=MOST_CLASSES,
        )
    return Sample(columns, encode(values, ordered), weights, ordered, values)


def read_test_set(points: Any, labels: Any, training: Sample) -> Sample | None:
    """The test set, if it has points. A class that training never saw counts as a mistake."""
    columns = read_points([] if points is None else points, "test_points", len(training.columns))
    values = read_labels([] if labels is None else labels, "test_labels", like=training.classes[0])
    _check_length("test_labels", len(values), columns.shape[1])
    if not values:
        return None
    weights = _read_weights(None, len(values))
    return Sample(columns, encode(values, training.classes), weights, training.classes, values)


def read_list(value: Any, field: str) -> Sequence[Any]:
    """A list, tuple, range, array or pandas column as a sequence of Python values."""
    if hasattr(value, "__array__"):
        value = np.asanyarray(value).tolist()
    if not isinstance(value, Sequence) or isinstance(value, str | bytes):
        raise InputError("not_a_list", f"{field} must be a list.", (field,), field=field)
    return value


def read_points(points: Any, field: str, features: int | None = None) -> Floats:
    """A copy of the points as columns, (features, points). A flat list is one feature."""
    try:
        table = np.asanyarray(points)
    except ValueError:
        table = np.asarray(None)
    # A subclass, such as a masked array, may hold values that it does not mean.
    is_plain = type(table) is np.ndarray and table.dtype.kind in "biuf" and table.ndim in (1, 2)
    if not (is_plain and table.size and np.isfinite(table).all()):
        table = _read_rows(read_list(points, field), field)
    if len(table) == 0:
        return np.empty((features or 1, 0))
    columns = np.array(table.reshape(len(table), -1).T, dtype=np.float64, order="C")
    if features is not None:
        check_width(field, 0, len(columns), features)
    return columns


def column_names(points: Any) -> list[Any]:
    """A DataFrame's column names; none for other points."""
    return list(getattr(points, "columns", ()))


def in_order_of(names: list[Any], points: Any) -> Any:
    """A DataFrame that has just these columns, in their order. Other points are read by place."""
    own = column_names(points)
    return points[names] if own != names and len(own) == len(names) and set(own) == set(names) else points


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


def _check_length(field: str, found: int, expected: int) -> None:
    if found != expected:
        raise InputError(
            "length_mismatch",
            f"{field} has {found} value(s) for {expected} point(s). Give one for each point.",
            (field,),
            field=field,
            found=found,
            expected=expected,
        )


def _read_weights(sample_weights: Any, count: int) -> Floats:
    if sample_weights is None:
        return np.full(count, 1 / count)
    columns = read_points(sample_weights, "sample_weights", features=1)
    weights = columns[0] + 0.0  # -0.0 becomes 0.0
    _check_length("sample_weights", len(weights), count)
    if weights.min() < 0:
        index = int((weights < 0).argmax())
        raise InputError(
            "negative_weight",
            f"Row {index + 1} of sample_weights is {weights[index]}. Give a weight of 0 or more.",
            ("sample_weights", index),
            row=index + 1,
            value=float(weights[index]),
        )
    if not weights.any():
        raise InputError(
            "all_weights_zero", "All sample_weights are zero. Give some points weight.", ("sample_weights",)
        )
    # Scaling by a power of two is exact, and keeps the sum from overflowing.
    weights = np.ldexp(weights, -math.frexp(weights.max())[1])
    shares: Floats = weights / weights[weights > 0].sum()
    return shares


def as_label(value: Any) -> Label | None:
    """The value as a plain boolean, integer or string, or None if it is not a label."""
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if isinstance(value, bool | int | str) else None


def read_labels(labels: Any, field: str, like: Label | None = None) -> Sequence[Label]:
    """Labels that are all booleans, all whole numbers or all strings, as `like` is if given."""
    values = read_list(labels, field)
    if getattr(labels, "shape", ())[1:] == (1,):
        values = [label for (label,) in values]
    kinds = set(map(type, values)) | ({type(like)} if like is not None else set())
    if kinds in ({int}, {str}, {bool}):
        return list(values)
    plain = []
    for index, value in enumerate(values):
        label = as_label(value)
        like = label if like is None else like
        if label is None or type(label) is not type(like):
            raise _label_error(field, index, value, None if label is None else like)
        plain.append(label)
    return plain


def _label_error(field: str, index: int, value: Any, unlike: Label | None) -> InputError:
    start = f"Row {index + 1} of {field} is {quoted(value)}"
    facts = {"field": field, "row": index + 1, "value": quoted(value)}
    if unlike is None:
        remedy = "A label is a whole number, a boolean or text."
        return InputError("bad_label", f"{start}. {remedy}", (field, index), **facts)
    remedy = "Use only whole numbers, only booleans or only text."
    other = quoted(unlike)
    return InputError(
        "mixed_labels",
        f"{start}, but another label is {other}. {remedy}",
        (field, index),
        other=other,
        **facts,
    )


def read_classes(classes: Any, like: Label | None = None) -> list[Label]:
    ordered = list(read_labels(classes, "classes", like))
    if len(set(ordered)) < max(len(ordered), 2):
        raise InputError("bad_classes", "classes must list two or more classes, each once.", ("classes",))
    return ordered


def _order_classes(present: set[Label], classes: Any) -> list[Label]:
    ordered = sorted(present, key=lambda c: c.translate(_MINUS_FIRST) if isinstance(c, str) else c)
    if classes is None or len(ordered) < 2:
        return ordered
    listed = read_classes(classes, like=ordered[0])
    for label in sorted(present.difference(listed)):
        raise InputError(
            "class_not_listed",
            f"The label {quoted(label)} is not in classes. Add it, or leave classes out.",
            ("classes",),
            label=quoted(label),
        )
    return [label for label in listed if label in present]


def encode(labels: Sequence[Label], classes: list[Label]) -> Ints:
    """Each label's place in `classes`; len(classes) for any other label."""
    places = dict.fromkeys(set(labels), len(classes)) | {label: k for k, label in enumerate(classes)}
    return np.fromiter(map(places.__getitem__, labels), np.min_scalar_type(len(classes)), len(labels))


def find_class(value: Any, classes: list[Label], *loc: str | int) -> int:
    """The place in `classes` of a label that a caller's learner names."""
    label = as_label(value)
    if label is None or type(label) is not type(classes[0]) or label not in classes:
        field, known = path(loc), quoted(classes)
        raise InputError(
            "unknown_class",
            f"{field} gives the label {quoted(value)}. Use one of the classes {known}.",
            loc,
            field=field,
            value=quoted(value),
            classes=known,
        )
    return classes.index(label)


def label_array(classes: list[Label]) -> np.ndarray[Any, Any]:
    """The classes as an array, of objects where NumPy's own types would change a label."""
    array = np.array(classes)
    return array if array.dtype.kind != "f" and array.tolist() == classes else np.array(classes, dtype=object)
