"""Numbers for every round of a run, each None where it does not hold."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from operator import mul
from typing import Any

import numpy as np

from ..arithmetic import total, winners
from ..arrays import Floats
from ..data.sample import Sample
from ..learners.trees import Leaf, Split
from ..methods.losses import LOSSES
from .fits import FITS
from .history import History, VoteReplay


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


class Curves:
    """Each curve is worked out for all rounds when it is first asked for."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._numbers = range(1, len(history.numbers) + 1)
        self._nothing = [None] * len(history.numbers)
        self._rate = history.setup.options.learning_rate
        self._bounds = history.setup.method.curves if history.task.binary else ()

    @cached_property
    def test_error(self) -> Sequence[float | None]:
        test = self._history.setup.test
        if test is None or not test.classes:
            return self._nothing
        vote, errors = self._history.task.running_vote(len(test.y)), []
        for hypothesis, coefficient in zip(self._history.hypotheses, self._history.coefficients, strict=True):
            vote.cast(hypothesis.predict(test.x), coefficient)
            errors.append(test.share_of(vote.mistakes(test.y)))
        return errors

    @cached_property
    def train_loss(self) -> Sequence[float | None]:
        return self._losses(self._history.counted, self._history.outputs)

    @cached_property
    def test_loss(self) -> Sequence[float | None]:
        test = self._history.setup.test
        # A label that training never saw is neither -1 nor +1.
        if test is None or (test.classes and test.y.max() > 1):
            return self._nothing
        return self._losses(test, lambda number: self._history.hypotheses[number - 1].predict(test.x))

    def _losses(self, sample: Sample, outputs: Callable[[int], Any]) -> Sequence[float | None]:
        """The mean of the loss that the method descends or, for other methods on targets, of the squared."""
        setup, task = self._history.setup, self._history.task
        if sample.classes and not setup.method.descends:
            return self._nothing
        loss = LOSSES[str(setup.options.loss) if setup.method.descends else "squared"]
        fit, losses = FITS[task.combine](len(sample.y), task.start), []
        with np.errstate(over="ignore", under="ignore"):
            for number, coefficient in enumerate(self._history.coefficients, 1):
                fit.cast(outputs(number), coefficient)
                losses.append(_finite(total(sample.weights * loss.of(sample.numbers, fit.scores()))))
        return losses

    @cached_property
    def oob_error(self) -> Sequence[float | None]:
        """Each point is judged by the trees that left it out: by their vote, or by their mean."""
        if not self._history.setup.method.bootstraps:
            return self._nothing
        data, errors = self._history.counted, []
        totals, judges = np.zeros((len(data.classes) or 1, len(data.y))), np.zeros(len(data.y))
        for number in self._numbers:
            rows = np.flatnonzero(self._history.column(number, "count") == 0)
            said = self._history.outputs(number).take(rows)
            judges[rows] += 1
            if data.classes:
                totals[said, rows] += 1
                misses = winners(totals) != data.y
            else:
                totals[0, rows] += said - data.y.take(rows)
                misses = (totals[0] / judges.clip(1)) ** 2
            weights = data.weights * (judges > 0)
            errors.append(total(weights * misses) / total(weights) if weights.any() else None)
        return errors

    @cached_property
    def z_product(self) -> Sequence[float | None]:
        if "z_product" not in self._bounds:
            return self._nothing
        return [_finite(product) for product in accumulate((n["z"] for n in self._history.numbers), mul)]

    @cached_property
    def edge_bound(self) -> Sequence[float | None]:
        """exp(-2 * sum of squared edges), where a round's edge is 1/2 - error."""
        if "edge_bound" not in self._bounds or self._rate != 1:
            return self._nothing
        squares = ((0.5 - numbers["error"]) ** 2 for numbers in self._history.numbers)
        return [math.exp(-2 * so_far) for so_far in accumulate(squares)]

    @cached_property
    def exp_loss(self) -> Sequence[float | None]:
        """The mean of exp(-y * F) under the starting weights."""
        if not self._history.task.binary or self._history.task.combine != "sum":
            return self._nothing
        # The two are equal by a theorem, unless a large rate has pushed weights out of float64.
        if self._rate <= 1 and None not in self.z_product:
            return self.z_product
        replay = VoteReplay(self._history, self._history.counted)
        with np.errstate(over="ignore", under="ignore"):
            return [_finite(self._loss(replay.after(t).totals)) for t in self._numbers]

    def _loss(self, totals: Floats) -> float:
        data = self._history.counted
        return float(np.add.reduce(data.weights * np.exp(data.signs * (totals[0] - totals[1]))))

    @cached_property
    def largest_score(self) -> list[float]:
        """The largest |F| that the rounds so far could give, by which margins are divided."""
        largest = (max(abs(leaf.score) for leaf in h.leaves()) for h in self._history.learners)
        return list(accumulate(largest, initial=abs(self._history.task.start)))[1:]

    @cached_property
    def threshold_range(self) -> list[list[float] | None]:
        """For a stump, the training values on either side of its threshold."""
        by_feature: dict[int, dict[int, float]] = {}
        for place, stump in enumerate(self._history.learners):
            is_stump = isinstance(stump, Split) and type(stump.left) is type(stump.right) is Leaf
            if is_stump and stump.categories is None:
                by_feature.setdefault(stump.feature, {})[place] = stump.threshold
        ranges: list[list[float] | None] = list(self._nothing)
        for feature, thresholds in by_feature.items():
            values = np.sort(self._history.counted.x.columns[feature])
            values = values[: values.searchsorted(np.nan) or 1]
            above = values.searchsorted(list(thresholds.values()), side="right")
            pairs = values.take(above[:, None] + (-1, 0), mode="clip").tolist()
            for place, (low, high) in zip(thresholds, pairs, strict=True):
                ranges[place] = [low, high] if low < high else None
        return ranges
