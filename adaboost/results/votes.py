"""Add up the learners' votes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..arithmetic import TIE, where, winners
from ..arrays import Floats, Ints, Mask
from ..learners.trees import Routes

# Up to here it is faster to add a column of votes, mostly zeros, than to find each point's one total.
FEW_CLASSES = 6


def favouring_later(score: Any) -> Any:
    """The score raised by a hair, so that a sum of them is 0 or more where the later class wins or ties."""
    return score + TIE * abs(score)


class TwoClassVote:
    """Only the winners of a two-class `Tally`, at half the cost."""

    def __init__(self, point_count: int, start: float) -> None:
        self._sums = np.full(point_count, favouring_later(start))

    def cast(self, outputs: Any, coefficient: float) -> None:
        if outputs.dtype.kind == "f":
            self._sums += favouring_later(coefficient * outputs)
        else:
            self._sums += where(outputs, favouring_later(coefficient), favouring_later(-coefficient))

    def mistakes(self, y: Ints) -> Mask:
        wrong: Mask = (self._sums >= 0).view(np.uint8) != y
        return wrong


class Tally:
    """The ensemble's vote total for each class at each point.

    With two classes a negative score counts for the earlier class, so F = totals[1] - totals[0].
    """

    def __init__(self, class_count: int, point_count: int, start: float = 0.0) -> None:
        self.totals = np.zeros((class_count, point_count))
        if start:
            self.totals[int(start > 0)] = abs(start)

    def add(self, routes: Routes) -> None:
        """Add a learner's votes."""
        leaves, reached = routes
        self._add([leaf.class_index for leaf in leaves], [abs(leaf.score) for leaf in leaves], reached)

    def cast(self, outputs: Any, coefficient: float) -> None:
        """Give each point one vote, for the class that `outputs` has for it."""
        self._add(range(len(self.totals)), [coefficient] * len(self.totals), outputs)

    def _add(self, classes: Sequence[int], votes: list[float], reached: Ints | Mask) -> None:
        if len(self.totals) > FEW_CLASSES:
            places = np.array(classes).take(reached) * len(reached) + np.arange(len(reached))
            np.add.at(self.totals.ravel(), places, np.array(votes).take(reached))
            return
        table = np.zeros((len(self.totals), len(votes)))
        for place, vote in enumerate(votes):
            table[classes[place], place] = vote
        self.totals += table.take(reached, axis=1)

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


class Poll(Tally):
    """Votes that all count the same, so that a class's probability is its share of them."""

    def probabilities(self) -> Floats:
        votes = self.totals.T if self.totals.any() else np.ones_like(self.totals.T)
        shares: Floats = votes / votes.sum(axis=1, keepdims=True)
        return shares
