"""Find the best cut of a node: one pass of running sums over points that were sorted once.

Weights are summed as 64-bit integers, in units of 2**-60 of the node's weight. Integer sums are
exact, so the order of the rows cannot break a tie however many there are, and NumPy's running sum
is several times faster for integers than for floats.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints
from .cuts import Cuts
from .votes import TIE

# The weight of a node. It leaves room in an int64 for responses of up to 4.
WHOLE = 2.0**60
TOLERANCE = int(TIE * WHOLE)


class Gains(NamedTuple):
    """What each cut, and no cut at all, is worth: a constant minus its cost."""

    of_cuts: Floats | Ints
    of_no_cut: float

    def best(self) -> int | None:
        """The first cut that ties with the best, or None if not cutting ties with it too."""
        gains, baseline = self
        top = gains.argmax()
        enough = gains.item(top) - TOLERANCE
        if baseline >= enough:
            return None
        return int((gains[: top + 1] >= enough).argmax())


def two_class_leans(cuts: Cuts, signed: Ints) -> tuple[Ints, int]:
    """For each cut, 1/2 minus the error of "left +1, right -1"; and the same for "always +1".

    The opposite stumps have the opposite leans. `signed` is weight * y.
    """
    left, total = cuts.left_sums(signed)
    left -= total // 2
    return left, total // 2


def two_class_error(cuts: Cuts, signed: Ints) -> Gains:
    leans, constant = two_class_leans(cuts, signed)
    return Gains(abs(leans), abs(constant))


def least_squares(cuts: Cuts, weights: Ints, signed: Ints) -> Gains:
    """`signed` is weight * target. For targets of -1 and +1 the cost is twice the Gini impurity."""
    # One more unit each, so that no side weighs nothing.
    weights += 1
    left_weight, weight = cuts.left_sums(weights)
    left, total = cuts.left_sums(signed)
    gains = _squared_over(left, left_weight)
    gains += _squared_over(total - left, weight - left_weight)
    return Gains(gains, total * total / weight)


def _squared_over(sums: Ints, weights: Ints) -> Floats:
    result = sums.astype(np.float64)
    result *= result
    result /= weights
    return result


class ByClass:
    """Running sums within each point's own class, at a cost that does not grow with the classes."""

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

    def _own_class(self, weights: Ints) -> tuple[Ints, Ints, Ints]:
        """Its class's weight up to and with each point; the same from the far end; each class's total."""
        grouped = weights.take(self.grouped)
        running = np.add.accumulate(grouped, 1)
        through = running[0].take(self.last_of_class)
        totals = through.copy()
        totals[1:] -= through[:-1]
        forwards = running - (through - totals).repeat(self.counts)
        backwards = through.repeat(self.counts) - running + grouped
        return forwards.take(self.ungrouped), backwards.take(self.ungrouped)[:, ::-1], totals

    def error(self, weights: Ints) -> Gains:
        """The weight that is right when each side says its heaviest class."""
        forwards, backwards, totals = self._own_class(weights)
        left = np.maximum.accumulate(forwards, 1).take(self.cuts.ends)
        right = np.maximum.accumulate(backwards, 1).take(self.cuts.starts)
        return Gains(left + right, max(totals.tolist()))

    def gini(self, weights: Ints) -> Gains:
        """Each side's sum of squared class weights over its weight."""
        weights += 1
        forwards, backwards, totals = self._own_class(weights)
        left = _sum_of_squares(forwards, weights).take(self.cuts.ends)
        right = _sum_of_squares(backwards, weights[:, ::-1]).take(self.cuts.starts)
        left_weight, weight = self.cuts.left_sums(weights)
        gains = left / left_weight + right / (weight - left_weight)
        return Gains(gains, sum(total * total for total in totals.tolist()) / weight)


def _sum_of_squares(own_class: Ints, weights: Ints) -> Floats:
    """A point that lifts its class from c - w to c adds w * (2c - w) to the sum of squares."""
    steps = (2 * own_class - weights).astype(np.float64)
    steps *= weights
    return np.add.accumulate(steps, 1, None, steps)
