"""The places where a node's points can be cut in two by a number, and sums over the left of each."""

import math
import sys
from collections.abc import Container
from typing import NamedTuple

import numpy as np

from ..arithmetic import gather
from ..arrays import Floats, Ints, Mask
from ..data.points import Points

# The threshold of "missing or not": every number goes left.
ANY_NUMBER = sys.float_info.max


def midpoint(low: float, high: float) -> float:
    """A threshold with low <= threshold < high, for huge values and neighbouring doubles too."""
    middle = (low + high) / 2
    if math.isinf(middle):
        middle = ANY_NUMBER if high == math.inf else low / 2 + high / 2
    return middle if middle < high else low


def grid_steps(low: float, high: float, count: int) -> Floats:
    """low + j * ((high - low) / count) for j = 0 .. count - 1, each once and below `high`."""
    if math.isinf(high - low):
        return 2 * grid_steps(low / 2, high / 2, count)
    steps: Floats = low + np.arange(count) * ((high - low) / count)
    return steps[steps < np.append(steps[1:], high).clip(max=high)]


class Sorts(NamedTuple):
    """For each order of the points, its feature and the side that it puts the missing values on."""

    features: list[int]
    missing: list[str | None]


class Cuts:
    """A node's points in some sorted orders, and its cuts, by order and then by threshold.

    `order` and `values` are (orders, points). A feature with missing values is sorted twice: with them as
    +inf, then as -inf. `ends[cut]` is the place, in either array when flattened, of the last point to the
    left of that cut.
    """

    def __init__(self, order: Ints, values: Floats, sorts: Sorts, grid: int | None) -> None:
        self.order = order
        self.values = values
        self.sorts = sorts
        self.grid = grid
        self.size: int = order.shape[1]
        self._steps: Floats | None = None
        self._thresholds: dict[tuple[int, int], list[float]] = {}
        self.ends = self._between_neighbours() if grid is None else self._at_steps(grid)

    @classmethod
    def of(cls, x: Points, grid: int | None) -> "Cuts":
        """The only sort of a run: a child node inherits its order."""
        sorts, columns = Sorts([], []), []
        for place, (feature, column) in enumerate(zip(x.features, x.columns, strict=True)):
            for side in () if feature.categories else ("right", "left") if feature.missing else (None,):
                sorts.features.append(place)
                sorts.missing.append(side)
                end = math.inf if side == "right" else -math.inf
                columns.append(np.where(np.isnan(column), end, column) if side else column)
        # With no numbers at all, one order without a cut still lists the points.
        columns = columns or [np.zeros(len(x))]
        order = np.array([column.argsort() for column in columns])
        return cls(order, np.array([*map(gather, columns, order)]), sorts, grid)

    def _between_neighbours(self) -> Ints:
        flat = self.values.ravel()
        rises = flat[:-1] < flat[1:]
        rises[self.size - 1 :: self.size] = False
        if "left" in self.sorts.missing:
            # The order with the missing values last has "missing or not" already.
            rises &= flat[:-1] > -math.inf
        return rises.nonzero()[0]

    def _at_steps(self, count: int) -> Ints:
        steps = [_steps_across(values, count) for values in self.values]
        self._steps = np.concatenate(steps)
        return np.concatenate(
            [
                place * self.size + values.searchsorted(steps[place], side="right") - 1
                for place, values in enumerate(self.values)
            ]
        )

    def split(self, cut: int) -> tuple[int, float, str | None]:
        """A cut's feature and threshold, and the side of the missing values."""
        end = self.ends.item(cut)
        place = end // self.size
        feature, missing = self.sorts.features[place], self.sorts.missing[place]
        if self._steps is not None:
            return feature, self._steps.item(cut), missing
        return feature, midpoint(self.values.item(end), self.values.item(end + 1)), missing

    def thresholds(self, first: int, stop: int) -> list[float]:
        """Those of the cuts from `first` up to `stop`. A run asks for the same ones every round."""
        if (first, stop) not in self._thresholds:
            self._thresholds[first, stop] = [self.split(cut)[1] for cut in range(first, stop)]
        return self._thresholds[first, stop]

    def sides(self, cut: int) -> tuple[Ints, Ints]:
        """The rows to the left and to the right of a cut."""
        place, last = divmod(self.ends.item(cut), self.size)
        return self.order[place, : last + 1], self.order[place, last + 1 :]

    def part(self, keep: Mask) -> "Cuts":
        """The cuts of some of these points; `keep` has the shape of `order`."""
        places = keep.ravel().nonzero()[0].reshape(len(self.order), -1)
        return Cuts(gather(self.order, places), gather(self.values, places), self.sorts, self.grid)

    def along(self, features: Container[int]) -> "Cuts":
        """The cuts of these features alone."""
        kept = [place for place, feature in enumerate(self.sorts.features) if feature in features]
        if not kept:
            return Cuts(self.order[:1], np.zeros((1, self.size)), Sorts([], []), self.grid)
        sorts = Sorts([self.sorts.features[k] for k in kept], [self.sorts.missing[k] for k in kept])
        return Cuts(self.order[kept], self.values[kept], sorts, self.grid)

    def left_sums(self, amounts: Ints) -> tuple[Ints, int]:
        """The sum left of each cut, and the total. `amounts` is in `order`, and is overwritten."""
        running = np.add.accumulate(amounts, 1, None, amounts)
        return gather(running, self.ends), running.item(-1)


def _steps_across(values: Floats, count: int) -> Floats:
    """The grid over sorted values, and "missing or not" if the missing ones come last."""
    low, high = values.item(0), values.item(-1)
    if math.isfinite(low) and math.isfinite(high):
        return grid_steps(low, high, count)
    numbers = values[np.isfinite(values)]
    if len(numbers) == 0:
        return numbers
    return np.append(grid_steps(numbers.item(0), numbers.item(-1), count), [ANY_NUMBER] * (high == math.inf))
