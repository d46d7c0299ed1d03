"""Put the learners' numbers together at some points: as a sum, a mean or a weighted median."""

import numpy as np

from ..arithmetic import gather
from ..arrays import Floats
from ..learners.trees import Routes
from ..methods.losses import lower_median

# A prediction this near its target, as a share of the target, differs only by float64's rounding.
DUST = 2.0**-50


class Fit:
    """The sum of a start and each learner's number."""

    def __init__(self, point_count: int, start: float) -> None:
        self.sums = np.full(point_count, start)
        self.count = 0

    def add(self, routes: Routes) -> None:
        """Add a learner. Its coefficient is in its leaves."""
        leaves, reached = routes
        alpha = leaves[0].alpha if leaves else None
        self.cast(gather(np.array([leaf.score for leaf in leaves]), reached), 1.0 if alpha is None else alpha)

    def cast(self, outputs: Floats, coefficient: float) -> None:
        self.sums += coefficient * outputs
        self.count += 1

    def scores(self, rows: slice = slice(None)) -> Floats:
        return self.sums[rows].copy()

    def is_exact(self, y: Floats) -> bool:
        # One point is nearly always enough to tell.
        if abs(self.scores(slice(1)).item() - y.item(0)) > DUST * abs(y.item(0)) > 0:
            return False
        return bool((abs(self.scores() - y) <= DUST * np.where(y, abs(y), abs(y).max())).all())


class Mean(Fit):
    def scores(self, rows: slice = slice(None)) -> Floats:
        means: Floats = self.sums[rows] / (self.count or 1)
        return means


class Median(Fit):
    """It holds every learner's number at every point."""

    def __init__(self, point_count: int, start: float) -> None:
        self.said, self.alphas, self.count = np.zeros((point_count, 1)), np.zeros(1), 0

    def cast(self, outputs: Floats, coefficient: float) -> None:
        if self.count == len(self.alphas):
            self.said, self.alphas = np.tile(self.said, 2), np.tile(self.alphas, 2)
        self.said[:, self.count], self.alphas[self.count] = outputs, coefficient
        self.count += 1

    def scores(self, rows: slice = slice(None)) -> Floats:
        return lower_median(self.said[rows, : self.count or 1], self.alphas)


FITS = {"sum": Fit, "mean": Mean, "median": Median}
