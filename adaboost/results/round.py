"""One round of a run."""

import base64
from typing import Any

import numpy as np

from ..arrays import Floats, Json
from .candidate_errors import candidate_errors, feature_errors
from .history import History
from .theory import Curves
from .worksheet import worksheet


class Round:
    """A round's learner and numbers. Its arrays, one entry a training point, are worked out on demand."""

    __slots__ = ("_curves", "_history", "alpha", "error", "learner", "round", "z")

    def __init__(self, history: History, curves: Curves, number: int) -> None:
        self._history = history
        self._curves = curves
        self.round = number
        self.learner = history.learners[number - 1]
        numbers = history.numbers[number - 1]
        self.error: Any = numbers.get("error")
        self.alpha, self.z = numbers.get("alpha"), numbers.get("z")

    def __repr__(self) -> str:
        return f"Round({self.round}, learner={self.learner}, error={self.error}, alpha={self.alpha})"

    @property
    def train_error(self) -> Any:
        """A float, or None with targets."""
        return self._history.train_errors()[self.round - 1]

    @property
    def test_error(self) -> float | None:
        return self._curves.test_error[self.round - 1]

    @property
    def train_loss(self) -> float | None:
        return self._curves.train_loss[self.round - 1]

    @property
    def test_loss(self) -> float | None:
        return self._curves.test_loss[self.round - 1]

    @property
    def oob_error(self) -> float | None:
        """The error on the points that some tree so far has left out; with targets, the mean squared one."""
        return self._curves.oob_error[self.round - 1]

    @property
    def exp_loss(self) -> float | None:
        """The mean of exp(-y * F) under the starting weights."""
        return self._curves.exp_loss[self.round - 1]

    @property
    def z_product(self) -> float | None:
        """The product of z so far, a bound on the training error."""
        return self._curves.z_product[self.round - 1]

    @property
    def edge_bound(self) -> float | None:
        """exp(-2 * sum of (1/2 - error)**2), a bound on `z_product`."""
        return self._curves.edge_bound[self.round - 1]

    @property
    def threshold_range(self) -> list[float] | None:
        """[a, b]: every threshold with a <= t < b splits the training points as this stump does."""
        ends = self._curves.threshold_range[self.round - 1]
        return ends and list(ends)

    @property
    def weights(self) -> Floats:
        """The weights after this round's update."""
        return self._history.for_every_point(self._history.weights_after(self.round))

    @property
    def weights_before(self) -> Floats:
        return self._history.for_every_point(self._history.weights_after(self.round - 1))

    @property
    def packed_weights(self) -> str:
        """`weights` as base64 of little-endian float32."""
        return base64.b64encode(self.weights.astype("<f4").tobytes()).decode()

    @property
    def counts(self) -> Floats | None:
        """How many times each point was drawn for this round, if the method draws."""
        return self._column("count")

    @property
    def residuals(self) -> Floats | None:
        """What gradient boosting fitted this round's tree to: minus the slope of each point's loss."""
        return self._column("residual")

    def _column(self, name: str) -> Floats | None:
        column = self._history.column(self.round, name)
        return None if column is None else self._history.for_every_point(column)

    @property
    def scores(self) -> Floats:
        """The ensemble's scores at the training points after this round; with targets, its predictions."""
        scores: Floats = self._history.votes.after(self.round).scores()
        return scores

    @property
    def mistakes(self) -> Any:
        """The rows that this round's learner gets wrong, or None with targets."""
        if not self._history.data.classes:
            return None
        return np.flatnonzero(self._history.classes_said(self.round) != self._history.data.y)

    @property
    def ensemble_mistakes(self) -> Any:
        """The rows that the rounds so far, together, get wrong, or None with targets."""
        if not self._history.data.classes:
            return None
        return np.flatnonzero(self._history.votes.after(self.round).mistakes(self._history.data.y))

    @property
    def margins(self) -> Floats | None:
        """From -1 to 1: each point's lead, over the largest lead that the rounds so far could give."""
        if not self._history.data.classes:
            return None
        leads: Floats = self._history.votes.after(self.round).leads(self._history.data.y)
        return (leads / (self._curves.largest_score[self.round - 1] or 1)).clip(-1, 1)

    @property
    def candidate_errors(self) -> Json | None:
        return candidate_errors(self._history, self.round)

    @property
    def feature_errors(self) -> list[Json] | None:
        """The best stump of each feature that can be split."""
        return feature_errors(self._history, self.round)

    @property
    def worksheet(self) -> Json:
        return worksheet(self._history, self.round)
