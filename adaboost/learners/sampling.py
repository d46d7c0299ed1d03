"""The one source of chance: bootstraps, draws by weight, subsamples and a forest's features."""

from typing import Any

import numpy as np

from ..arithmetic import gather
from ..arrays import Floats, Ints, Mask
from ..data.sample import Sample
from .trees import Hypothesis


class Sampler:
    """A draw says how many times it holds each point.

    The points are lined up by their values, so the order of the rows does not change which are drawn.
    """

    def __init__(self, data: Sample, random_state: int) -> None:
        # NumPy promises that RandomState's numbers never change; it makes no such promise for Generator.
        self.random = np.random.RandomState([random_state, 0])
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


class FeatureDraws:
    """Which `count` features each node tries. `grown` counts the trees before those that are growing.

    A node's draw is a hash of where it is, so it does not depend on the order in which nodes are grown.
    """

    def __init__(self, count: int, random_state: int) -> None:
        self.count, self.grown = count, 0
        self.seed = _mixed(np.array([random_state], np.uint64))

    def of(self, trees: Ints, paths: Ints, varied: Mask) -> Mask:
        """A row for each node, with the features drawn from those that are `varied` there."""
        nodes = _mixed(self.seed + ((trees.astype(np.int64) + self.grown << 32) + paths).astype(np.uint64))
        turns = _mixed(nodes[:, None] + np.arange(varied.shape[1], dtype=np.uint64))
        turns[~varied] = np.iinfo(np.uint64).max
        drawn: Mask = varied & (turns <= np.sort(turns, axis=1)[:, self.count - 1, None])
        return drawn


def _mixed(bits: Any) -> Any:
    """The output function of SplitMix64 (Steele, Lea and Flood, 2014)."""
    bits = bits + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


class Resampled:
    """Fits `learner` on points drawn by weight, not on weighted points. `counts` is the latest draw."""

    def __init__(self, learner: Any, sampler: Sampler) -> None:
        self.learner = learner
        self.sampler = sampler

    def fit(self, targets: Any, weights: Floats) -> Hypothesis:
        self.counts = self.sampler.with_replacement(weights)
        hypothesis: Hypothesis = self.learner.fit_drawn(targets, self.counts)
        return hypothesis
