"""The places where a node's points can be cut in two, and sums over the left of each."""

import math
from functools import cached_property

import numpy as np

from ..arithmetic import gather
from ..arrays import Floats, Ints, Mask


def midpoint(low: float, high: float) -> float:
    """A threshold with low <= threshold < high, for huge values and neighbouring doubles too."""
    middle = (low + high) / 2
    if math.isinf(middle):
        middle = low / 2 + high / 2
    return middle if middle < high else low


def grid_steps(low: float, high: float, count: int) -> Floats:
    """low + j * ((high - low) / count) for j = 0 .. count - 1, each once and below `high`."""
    if math.isinf(high - low):
        return 2 * grid_steps(low / 2, high / 2, count)
    steps: Floats = low + np.arange(count) * ((high - low) / count)
    return steps[steps < np.append(steps[1:], high).clip(max=high)]


class Cuts:
    """A node's points sorted by each feature, and its cuts in order of feature, then threshold.

    `order` and `values` are (features, points). `ends[cut]` is the place, in either when flattened,
    of the last point to the left of that cut.
    """

    def __init__(self, order: Ints, values: Floats, grid: int | None) -> None:
        self.order = order
        self.values = values
        self.grid = grid
        self.size: int = order.shape[1]
        self._steps: Floats | None = None
        self.ends = self._between_neighbours() if grid is None else self._at_steps(grid)

    @classmethod
    def of(cls, columns: Floats, grid: int | None) -> "Cuts":
        """The only sort of a run: a child node inherits its order."""
        order = columns.argsort(axis=1)
        return cls(
            order, np.array([column.take(rows) for column, rows in zip(columns, order, strict=True)]), grid
        )

    def _between_neighbours(self) -> Ints:
        flat = self.values.ravel()
        rises = flat[:-1] < flat[1:]
        rises[self.size - 1 :: self.size] = False
        return rises.nonzero()[0]

    def _at_steps(self, count: int) -> Ints:
        steps = [grid_steps(values.item(0), values.item(-1), count) for values in self.values]
        self._steps = np.concatenate(steps)
        return np.concatenate(
            [
                feature * self.size + values.searchsorted(steps[feature], side="right") - 1
                for feature, values in enumerate(self.values)
            ]
        )

    def split(self, cut: int) -> tuple[int, float]:
        """A cut's feature and threshold."""
        end = self.ends.item(cut)
        if self._steps is not None:
            return end // self.size, self._steps.item(cut)
        return end // self.size, midpoint(self.values.item(end), self.values.item(end + 1))

    @cached_property
    def thresholds(self) -> list[float]:
        return [self.split(cut)[1] for cut in range(len(self.ends))]

    def sides(self, cut: int) -> tuple[Ints, Ints]:
        """The rows to the left and to the right of a cut."""
        feature, last = divmod(self.ends.item(cut), self.size)
        return self.order[feature, : last + 1], self.order[feature, last + 1 :]

    def part(self, keep: Mask) -> "Cuts":
        """The cuts of some of these points; `keep` has the shape of `order`."""
        places = keep.ravel().nonzero()[0].reshape(len(self.order), -1)
        return Cuts(self.order.take(places), self.values.take(places), self.grid)

    def left_sums(self, amounts: Ints) -> tuple[Ints, int]:
        """The sum left of each cut, and the total. `amounts` is in `order`, and is overwritten."""
        running = np.add.accumulate(amounts, 1, None, amounts)
        return gather(running, self.ends), running.item(-1)
