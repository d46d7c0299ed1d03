"""Numbers for every round of a run, each None where it does not hold."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from operator import mul

import numpy as np

from .arrays import Floats
from .history import History, VoteReplay
from .learners import Leaf, Split


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


class Curves:
    """Each curve is worked out for all rounds when it is first asked for."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._steps = history.steps
        self._numbers = range(1, len(history.steps) + 1)
        self._nothing = [None] * len(history.steps)
        self._two_classes = len(history.data.classes) == 2

    @cached_property
    def test_error(self) -> Sequence[float | None]:
        test = self._history.test
        if test is None:
            return self._nothing
        replay = VoteReplay(self._steps, test)
        return [test.share_of(replay.after(t).mistakes(test.y)) for t in self._numbers]

    @cached_property
    def z_product(self) -> Sequence[float | None]:
        if not self._two_classes or self._history.options.rounding or not self._history.rule.has_z:
            return self._nothing
        return [_finite(product) for product in accumulate((step.z or 0.0 for step in self._steps), mul)]

    @cached_property
    def edge_bound(self) -> Sequence[float | None]:
        """exp(-2 * sum of squared edges), where a round's edge is 1/2 - error."""
        options = self._history.options
        if (
            not self._two_classes
            or options.rounding
            or (options.algorithm, options.learning_rate) != ("discrete", 1)
        ):
            return self._nothing
        return [math.exp(-2 * total) for total in accumulate((0.5 - step.error) ** 2 for step in self._steps)]

    @cached_property
    def exp_loss(self) -> Sequence[float | None]:
        """The mean of exp(-y * F) under the starting weights."""
        if not self._two_classes:
            return self._nothing
        # The two are equal by a theorem, unless a large rate has pushed weights out of float64.
        if self._history.options.learning_rate <= 1 and None not in self.z_product:
            return self.z_product
        rule = self._history.rule
        replay = VoteReplay(self._steps, rule.data)
        with np.errstate(over="ignore", under="ignore"):
            return [_finite(self._loss(replay.after(t).totals)) for t in self._numbers]

    def _loss(self, totals: Floats) -> float:
        rule = self._history.rule
        return float(np.add.reduce(rule.data.weights * np.exp(rule.signs * (totals[0] - totals[1]))))

    @cached_property
    def largest_score(self) -> list[float]:
        """The largest |F| that the rounds so far could give, by which margins are divided."""
        return list(
            accumulate(max(abs(leaf.score) for leaf in step.learner.leaves()) for step in self._steps)
        )

    @cached_property
    def threshold_range(self) -> list[list[float] | None]:
        """For a stump, the training values on either side of its threshold."""
        by_feature: dict[int, dict[int, float]] = {}
        for place, stump in enumerate(step.learner for step in self._steps):
            if isinstance(stump, Split) and isinstance(stump.left, Leaf) and isinstance(stump.right, Leaf):
                by_feature.setdefault(stump.feature, {})[place] = stump.threshold
        ranges: list[list[float] | None] = list(self._nothing)
        for feature, thresholds in by_feature.items():
            values = np.sort(self._history.rule.data.columns[feature])
            above = values.searchsorted(list(thresholds.values()), side="right")
            pairs = values.take(above[:, None] + (-1, 0), mode="clip").tolist()
            for place, (low, high) in zip(thresholds, pairs, strict=True):
                ranges[place] = [low, high] if low < high else None
        return ranges
