"""A training set or a test set, from a caller's points, labels and weights."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arithmetic import weight_of
from ..arrays import Floats, Label, Mask
from ..errors import InputError, quoted
from .labels import encode, order_classes, read_labels, refuse_other_spellings
from .points import Points, read_numbers, read_points, read_training_points

# Every point holds a vote total for every class, so row numbers taken for labels would exhaust memory.
MOST_CLASSES = 1000
# Leaves room in float64 for squared losses, and for steps that overshoot.
LARGEST_TARGET = 1e75


@dataclass(frozen=True)
class Sample:
    """Weighted points with labels or, if there are no `classes`, with targets."""

    x: Points
    y: NDArray[Any]  # each point's target, or its place in `classes`: len(classes) for a label outside them
    weights: Floats  # sum to 1
    classes: list[Label]
    labels: Sequence[Label]
    size: float  # the n of a formula: how many points have weight

    @cached_property
    def signs(self) -> Floats:
        """`y` of two classes as -1 and +1."""
        signs: Floats = 2.0 * self.y - 1
        return signs

    @property
    def numbers(self) -> Floats:
        """The targets, or the `signs` of two classes."""
        return self.signs if self.classes else self.y

    @cached_property
    def has_equal_weights(self) -> bool:
        return bool(self.weights.min() == self.weights.max())

    def share_of(self, chosen: Mask) -> float:
        """The chosen points' share of the starting weight."""
        if self.has_equal_weights:
            return int(np.count_nonzero(chosen)) / len(chosen)
        return weight_of(chosen, self.weights)

    @property
    def counted(self) -> "Sample":
        """The points that training counts: those whose starting weight is not 0."""
        return self._without_zeros or self

    @cached_property
    def _without_zeros(self) -> "Sample | None":
        kept = self.weights > 0
        if kept.all():
            return None
        return self.only(kept, self.weights[kept], self.size)

    def only(self, kept: Mask, weights: Floats, size: float) -> "Sample":
        labels = list(compress(self.labels, kept))
        return Sample(self.x.only(kept), self.y[kept], weights, self.classes, labels, size)


def read_training_set(
    points: Any, labels: Any, sample_weights: Any, classes: Any, categorical: Any
) -> Sample:
    x = read_training_points(points, categorical)
    count = len(x)
    if count == 0:
        raise InputError("no_points", "There are no points. Add points of at least two classes.", ("points",))
    values = read_labels(labels, "labels")
    check_length("labels", len(values), count)
    weights = _read_weights(sample_weights, count)
    counted = values if weights.all() else compress(values, weights > 0)
    ordered = order_classes(set(counted), classes)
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
    return Sample(x, encode(values, ordered), weights, ordered, values, int(np.count_nonzero(weights)))


def read_test_set(points: Any, labels: Any, training: Sample) -> Sample | None:
    """The test set, if it has points. A class that training never saw counts as a mistake."""
    x = read_points([] if points is None else points, "test_points", training.x.features)
    values = read_labels([] if labels is None else labels, "test_labels", like=training.classes[0])
    check_length("test_labels", len(values), len(x))
    if not values:
        return None
    refuse_other_spellings(values, training.classes, "test_labels")
    weights = _read_weights(None, len(values))
    return Sample(x, encode(values, training.classes), weights, training.classes, values, len(values))


def read_target_set(points: Any, targets: Any, sample_weights: Any, categorical: Any) -> Sample:
    x = read_training_points(points, categorical)
    if len(x) == 0:
        raise InputError("no_points", "There are no points. Add some.", ("points",))
    y, weights = read_targets(targets, "targets", len(x)), _read_weights(sample_weights, len(x))
    return Sample(x, y, weights, [], [], int(np.count_nonzero(weights)))


def read_target_test_set(points: Any, targets: Any, training: Sample) -> Sample | None:
    x = read_points([] if points is None else points, "test_points", training.x.features)
    y = read_targets([] if targets is None else targets, "test_targets", len(x))
    return Sample(x, y, _read_weights(None, len(y)), [], [], len(y)) if len(y) else None


def read_targets(targets: Any, field: str, count: int) -> Floats:
    y = read_numbers(targets, field)
    check_length(field, len(y), count)
    for row in np.flatnonzero(abs(y) > LARGEST_TARGET)[:1].tolist():
        facts = {"field": field, "row": row + 1, "value": quoted(y.item(row)), "limit": LARGEST_TARGET}
        message = "Row {row} of {field} is {value}, and a target may be up to {limit}. Use a larger unit."
        raise InputError("target_too_large", message.format(**facts), (field, row), **facts)
    return y


def hold_out(data: Sample, share: float, seed: int) -> tuple[Sample, Sample | None, Mask]:
    """The training set, the test set and which rows are in it: that share of each class, but never all."""
    # NumPy promises that RandomState's numbers never change.
    turns = np.random.RandomState(seed).random_sample(len(data.y))
    held, seen = np.zeros(len(data.y), np.bool_), 0
    # Training keeps a missing value of each feature that has any, or the model would refuse the test rows'.
    needed = np.zeros(len(data.y), np.bool_)
    for feature, column in zip(data.x.features, data.x.columns, strict=True):
        if feature.missing:
            gaps = np.isnan(column) if feature.categories is None else column == feature.places[None]
            needed[np.where(gaps, turns, -1).argmax()] = True
    # Targets are all one group.
    groups = data.y if data.classes else np.zeros(len(data.y))
    for place in range(len(data.classes) or 1):
        rows = np.flatnonzero((groups == place) & (data.weights > 0))
        # Rounding the running total keeps the whole share right, however many classes there are.
        count = min(round(share * (seen + len(rows))) - round(share * seen), len(rows) - 1)
        free = rows[~needed[rows]]
        held[free[turns[free].argsort(kind="stable")[:count]]] = True
        seen += len(rows)
    count, weights = int(held.sum()), data.weights[~held]
    if count == 0:
        return data, None, held
    weights = _read_weights(None if data.has_equal_weights else weights, len(weights))
    return (
        data.only(~held, weights, data.size - count),
        data.only(held, _read_weights(None, count), count),
        held,
    )


def check_length(field: str, found: int, expected: int) -> None:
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
    weights = read_numbers(sample_weights, "sample_weights") + 0.0  # -0.0 becomes 0.0
    check_length("sample_weights", len(weights), count)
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
