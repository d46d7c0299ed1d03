"""The one source of drawn points: bootstraps, draws by weight and subsamples."""

from typing import Any

import numpy as np

from ..arithmetic import gather
from ..arrays import Floats, Ints
from ..data.sample import Sample
from .trees import Hypothesis

# Each use of `random_state` has a stream of its own.
POINTS_STREAM, FEATURES_STREAM = 0, 1


def stream(seed: int, use: int) -> "np.random.RandomState":
    # NumPy promises that RandomState's numbers never change; it makes no such promise for Generator.
    return np.random.RandomState([seed, use])


class Sampler:
    """A draw says how many times it holds each point.

    The points are lined up by their values, so the order of the rows does not change which are drawn.
    """

    def __init__(self, data: Sample, random_state: int) -> None:
        self.random = stream(random_state, POINTS_STREAM)
        self.size = round(data.size)
        self.line = np.lexsort([*data.x.columns[::-1], data.y])
        self.places = self.line.argsort()

    def with_replacement(self, weights: Floats) -> Ints:
        """n points, each drawn with a chance in proportion to its weight."""
        ends = gather(weights, self.line).cumsum()
        darts = np.sort(self.random.random_sample(self.size))
        hits = darts.searchsorted(ends / ends[-1])
        hits[1:] -= hits[:-1].copy()
        counts: Ints = gather(hits, self.places)
        return counts

    def without_replacement(self, share: float) -> Ints:
        """That share of the points, and at least one."""
        turns = self.random.random_sample(len(self.line))
        count = max(round(share * len(turns)), 1)
        counts = np.zeros(len(turns), np.intp)
        counts[gather(self.line, turns.argpartition(count - 1)[:count])] = 1
        return counts


class Resampled:
    """Fits `learner` on points drawn by weight, not on weighted points. `counts` is the latest draw."""

    def __init__(self, learner: Any, sampler: Sampler) -> None:
        self.learner = learner
        self.sampler = sampler

    def fit(self, targets: Any, weights: Floats) -> Hypothesis:
        self.counts = self.sampler.with_replacement(weights)
        hypothesis: Hypothesis = self.learner.fit_drawn(targets, self.counts)
        return hypothesis
