"""The best way to send a feature's categories to two sides, from sums over each category's points."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..data.features import Feature
from .search import TOLERANCE
from .trees import Split


class Criterion(NamedTuple):
    """Functions of `sums`, which has a row for each group of points."""

    weight: Callable[[Floats], Floats]
    # What a group is worth as a leaf: a constant minus its cost.
    worth: Callable[[Floats], Floats]
    # The mean target. Past two classes there is none.
    mean: Callable[[Floats], Floats] | None


def _class_weight(sums: Floats) -> Floats:
    weight: Floats = sums.sum(axis=1)
    return weight


def of_classes(count: int, by_error: bool) -> Criterion:
    """For sums of each class's weight."""
    return Criterion(
        _class_weight,
        (lambda sums: sums.max(axis=1)) if by_error else (lambda s: (s * s).sum(axis=1) / _class_weight(s)),
        (lambda sums: sums[:, 1] / _class_weight(sums)) if count == 2 else None,
    )


# For sums of the weight, and of weight times target.
OF_NUMBERS = Criterion(lambda s: s[:, 0], lambda s: s[:, 1] ** 2 / s[:, 0], lambda s: s[:, 1] / s[:, 0])


def best_subset(place: int, feature: Feature, sums: Ints, criterion: Criterion) -> tuple[float, Split] | None:
    """The worth of the best split, and the split without its sides. The last row of `sums` is the missing.

    Where groups have a mean, the best subset is among the cuts of the groups in order of it (Fisher, 1958).
    Otherwise each category is tried against the rest, with the missing values on either side.
    """
    met, missing = np.flatnonzero(sums.any(axis=1)), len(sums) - 1
    if len(met) < 2:
        return None
    if criterion.mean:
        # Rounded, so that equal means keep the order of their categories.
        met = met.take(criterion.mean(sums[met].astype(np.float64)).round(12).argsort(kind="stable"))
        left = sums[met[:-1]].cumsum(axis=0)
    else:
        pairs = met[:-1] if met[-1] == missing and len(met) > 2 else met[:0]
        left = np.concatenate([sums[met], sums[pairs] + sums[missing]])
    sides = left.astype(np.float64), (sums.sum(axis=0) - left).astype(np.float64)
    worths = criterion.worth(sides[0]) + criterion.worth(sides[1])
    best = int((worths >= worths.max() - TOLERANCE).argmax())
    groups: list[int] = met.tolist()
    if criterion.mean:
        chosen = set(groups[: best + 1])
    else:
        chosen = {groups[best]} if best < len(groups) else {groups[best - len(groups)], missing}
    # Categories that were never met go right, so that is the heavier side.
    excess = (criterion.weight(sides[0][best, None]) - criterion.weight(sides[1][best, None])).item()
    if excess > TOLERANCE or (excess >= -TOLERANCE and min(groups) not in chosen):
        chosen = set(groups) - chosen
    names = tuple(name for group, name in enumerate(feature.categories or ()) if group in chosen)
    side = ("left" if missing in chosen else "right") if feature.missing else None
    return worths.item(best), Split(place, None, None, None, names, side)
