"""Add up the learners' votes, and the rule for ties between classes."""

from collections.abc import Sequence

import numpy as np

from .arrays import Floats, Ints, Mask
from .learners import Leaf, Routes

# Sums that are equal on paper differ in their last bits with the order of the rows.
TIE = 1e-12
# later >= earlier - TIE * (earlier + later), solved for `later`.
NEARLY_ALL = (1 - TIE) / (1 + TIE)
# Up to here it is faster to add a column of votes, mostly zeros, than to find each point's one total.
FEW_CLASSES = 6


def heaviest(totals: Sequence[float]) -> int:
    """The class with the largest total. A tie goes to the later of two classes, the earliest of more."""
    if len(totals) == 2:
        return int(totals[1] >= totals[0] * NEARLY_ALL)
    enough = max(totals) - TIE * sum(totals)
    return next(k for k, total in enumerate(totals) if total >= enough)


def winners(totals: Floats) -> Ints:
    """`heaviest` for many points at once; the first axis of `totals` is the class."""
    count = len(totals)
    if count == 2:
        later: Mask = totals[1] >= totals[0] * NEARLY_ALL
        return later.view(np.uint8)
    tied = totals >= totals.max(axis=0) - TIE * totals.sum(axis=0)
    # Many times faster than argmax along the first axis.
    countdown = np.arange(count, 0, -1, dtype=np.min_scalar_type(count))
    first: Ints = count - (tied * countdown.reshape(-1, *[1] * (totals.ndim - 1))).max(axis=0)
    return first


def tilted(leaf: Leaf) -> float:
    """With two classes, the later one wins, ties included, where the tilted scores sum to 0 or more."""
    return leaf.score + TIE * abs(leaf.score)


class Signs:
    """Only the winners of a two-class `Tally`, at half the cost."""

    def __init__(self, point_count: int) -> None:
        self._sums = np.zeros(point_count)

    def add(self, routes: Routes) -> None:
        leaves, reached = routes
        self._sums += np.array([*map(tilted, leaves)]).take(reached)

    def mistakes(self, y: Ints) -> Mask:
        """`y` holds only 0 and 1."""
        wrong: Mask = np.signbit(self._sums) == y
        return wrong


class Tally:
    """The ensemble's vote total for each class at each point.

    With two classes a negative score counts for the earlier class, so F = totals[1] - totals[0].
    """

    def __init__(self, class_count: int, point_count: int) -> None:
        self.totals = np.zeros((class_count, point_count))

    def add(self, routes: Routes) -> None:
        leaves, reached = routes
        if len(self.totals) > FEW_CLASSES:
            places = np.array([leaf.class_index for leaf in leaves]).take(reached) * len(reached)
            scores = np.array([leaf.score for leaf in leaves]).take(reached)
            np.add.at(self.totals.ravel(), places + np.arange(len(reached)), scores)
            return
        votes = np.zeros((len(self.totals), len(leaves)))
        for place, leaf in enumerate(leaves):
            votes[leaf.class_index, place] = abs(leaf.score)
        self.totals += votes.take(reached, axis=1)

    def winners(self) -> Ints:
        return winners(self.totals)

    def mistakes(self, y: Ints) -> Mask:
        wrong: Mask = self.winners() != y
        return wrong

    def level_totals(self) -> Floats:
        """The totals with ties for first place made exact, so that the label has the top score."""
        top = self.totals.max(axis=0)
        return np.where(self.totals >= top - TIE * self.totals.sum(axis=0), top, self.totals)

    def scores(self) -> Floats:
        """F, (points,), or past two classes the totals, (points, classes)."""
        level = self.level_totals()
        return level[1] - level[0] if len(level) == 2 else level.T

    def probabilities(self) -> Floats:
        """The softmax of twice the scores, (points, classes); for two classes, 1 / (1 + exp(-2F))."""
        scores = self.level_totals().T
        odds = np.exp(2 * (scores - scores.max(axis=1, keepdims=True)))
        shares: Floats = odds / odds.sum(axis=1, keepdims=True)
        return shares

    def own_totals(self, y: Ints) -> Floats:
        """The total of each point's own class."""
        own: Floats = (self.totals * self._is_own(y)).sum(axis=0)
        return own

    def leads(self, y: Ints) -> Floats:
        """How far each point's own class is ahead of the best other; for two classes, y * F."""
        lead: Floats = self.own_totals(y) - (self.totals * ~self._is_own(y)).max(axis=0)
        return np.where(abs(lead) <= TIE * self.totals.sum(axis=0), 0.0, lead)

    def _is_own(self, y: Ints) -> Mask:
        return np.equal(np.arange(len(self.totals))[:, None], y)
