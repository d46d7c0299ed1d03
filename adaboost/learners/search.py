"""Find the best cut of a node: one pass of running sums over points that were sorted once.

Weights are summed as 64-bit integers, in units of 2**-60 of the node's weight. Integer sums are
exact, so the order of the rows cannot break a tie however many there are, and NumPy's running sum
is several times faster for integers than for floats.
"""

from typing import NamedTuple

import numpy as np

from ..arithmetic import TIE, gather
from ..arrays import Floats, Ints
from .cuts import Cuts

# The weight of a node. It leaves room in an int64 for sums and differences of a few such.
WHOLE = 2.0**60
TOLERANCE = int(TIE * WHOLE)


class Gains(NamedTuple):
    """What each cut, and no cut at all, is worth: a constant minus its cost."""

    of_cuts: Floats | Ints
    of_no_cut: float

    def best(self) -> int | None:
        """The first cut that ties with the best, or None if not cutting ties with it too."""
        gains, baseline = self
        top = int(gains.argmax())
        enough = gains.item(top) - TOLERANCE
        if baseline >= enough:
            return None
        return int((gains[: top + 1] >= enough).argmax())


def two_class_error(cuts: Cuts, signed: Ints) -> tuple[int | None, bool]:
    """The best cut as `Gains.best` gives it, and whether its left side (or, with no cut, all) says +1.

    `signed` is weight * y. The error of "left +1, right -1" is the weight of the positive points
    minus the left sum, so it is least where that sum is highest; the opposite stump's where it is lowest.
    """
    left, total = cuts.left_sums(signed)
    high, low = left.argmax(), left.argmin()
    rise, fall = left.item(high), total - left.item(low)
    enough = (rise if rise > fall else fall) - TOLERANCE
    if enough <= 0 or enough <= total:
        return None, total >= -TOLERANCE
    # Mostly the best cut is alone, and a look at the runner-up before it shows that.
    if fall < enough and (not high or left.item(left[:high].argmax()) < enough):
        return int(high), True
    if rise < enough and (not low or total - left.item(left[:low].argmin()) < enough):
        return int(low), False
    first = int(((left >= enough) | (left <= total - enough)).argmax())
    return first, left.item(first) >= enough


def least_squares(cuts: Cuts, units: Floats, targets: Floats) -> Gains:
    """`targets` lie from -1 to 1. Where they are just -1 and +1 the cost is twice the Gini impurity.

    `units` is overwritten.
    """
    weights = units.astype(np.int64)
    units *= gather(targets, cuts.order)
    signed = units.astype(np.int64)
    # One more unit each, so that no side weighs nothing.
    weights += 1
    left_weight, weight = cuts.left_sums(weights)
    left, total = cuts.left_sums(signed)
    gains = squared_over(left, left_weight)
    gains += squared_over(total - left, weight - left_weight)
    return Gains(gains, total * total / weight)


def even_least_squares(cuts: Cuts, deviations: Floats, counts: Floats) -> Gains:
    """`least_squares` for equal weights, in half the steps, since a side's weight is then its size.

    `deviations` are the targets in `cuts.order` less their mean, from -1 to 1, and are overwritten.
    `counts` is 1, 1, 2, 3 and so on, past the node's size.
    """
    size = cuts.size
    deviations *= WHOLE / size
    running = deviations.astype(np.int64)
    sizes = counts[1 : size + 1] * counts[size - 1 :: -1]
    sizes *= WHOLE / size / size
    return Gains(gather(squared_over(np.add.accumulate(running, 1, None, running), sizes), cuts.ends), 0)


def squared_over(sums: Ints, weights: Ints | Floats) -> Floats:
    result = sums.astype(np.float64)
    result *= result
    result /= weights.astype(np.float64, copy=False)
    return result


class ByClass:
    """Running sums within each point's own class, at a cost that does not grow with the classes.

    `grouped` reorders each feature's points by class, `ungrouped` undoes that, and `reversed` undoes
    it back to front.
    """

    def __init__(self, cuts: Cuts, y: Ints) -> None:
        self.cuts = cuts
        classes = y.take(cuts.order)
        self.grouped = classes.argsort(axis=1, kind="stable")
        self.grouped += np.arange(0, classes.size, cuts.size)[:, None]
        counts = np.bincount(classes[0])
        self.counts = counts[counts > 0]
        self.last_of_class = self.counts.cumsum() - 1
        self.ungrouped = np.empty_like(self.grouped)
        self.ungrouped.ravel()[self.grouped.ravel()] = np.arange(classes.size)
        self.reversed = self.ungrouped[:, ::-1].copy()
        # Read backwards, a feature's points to the right of a cut end here.
        self.starts = cuts.ends + (cuts.size - 2) - 2 * (cuts.ends - cuts.ends // cuts.size * cuts.size)

    def _own_class(self, grouped: Ints) -> tuple[Ints, Ints, list[int]]:
        """Its class's weight up to and with each point; the same after the point; each class's total."""
        running = np.add.accumulate(grouped, 1)
        through = running[0].take(self.last_of_class)
        totals = through.copy()
        totals[1:] -= through[:-1]
        after = through.repeat(self.counts) - running
        return totals.repeat(self.counts) - after, after, totals.tolist()

    def error(self, weights: Ints) -> Gains:
        """The weight that is right when each side says its heaviest class."""
        grouped = weights.take(self.grouped)
        through, after, totals = self._own_class(grouped)
        after += grouped
        left = np.maximum.accumulate(through.take(self.ungrouped), 1).take(self.cuts.ends)
        right = np.maximum.accumulate(after.take(self.reversed), 1).take(self.starts)
        return Gains(left + right, max(totals))

    def gini(self, weights: Ints) -> Gains:
        """Each side's sum of squared class weights, over its weight."""
        weights += 1
        grouped = weights.take(self.grouped)
        through, after, totals = self._own_class(grouped)
        # A point that lifts its class from c to c + w adds w * (2c + w) to the sum of squares.
        # The sums from the two ends run as the parts of one complex number, for the price of one.
        floats = grouped.astype(np.float64)
        steps = np.empty(grouped.shape, np.complex128)
        steps.real = (floats * (through + through - grouped)).take(self.ungrouped)
        steps.imag = (floats * (after + after + grouped)).take(self.reversed)
        squares = np.add.accumulate(steps, 1, None, steps).ravel()
        left_weight, weight = self.cuts.left_sums(weights)
        gains = squares.real[self.cuts.ends] / left_weight
        gains += squares.imag[self.starts] / (weight - left_weight)
        return Gains(gains, sum(total * total for total in totals) / weight)
