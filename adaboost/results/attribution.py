"""How much of a score each feature gives.

A *score* here is a row of numbers: F alone with two classes or targets, else each class's vote total.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..arrays import Floats, Ints, Json
from ..data.features import Feature
from ..data.points import Points
from ..data.sample import Sample
from ..learners.cuts import ANY_NUMBER
from ..learners.trees import Leaf, Node, Split


class Attribution:
    """Shares a score out among the features: each split earns the change that it makes to the expected score.

    The expected score of a node is the mean, under the starting weights, of the training points there.
    """

    def __init__(self, learners: Sequence[Node], data: Sample, start: float, scale: float) -> None:
        """A score is `start` plus `scale` times the sum of the learners'."""
        self.learners, self.data, self.scale = learners, data, scale
        self.width = 1 if len(data.classes) <= 2 else len(data.classes)
        self._means: dict[int, Floats] = {}
        self.base = np.full(self.width, start)
        for learner in learners:
            self.base += self._expect(learner, np.arange(len(data.y)))[0]

    def _expect(self, node: Node, rows: Ints) -> tuple[Floats, float]:
        """The node's expected score and weight. Notes the first for it and every node below."""
        if isinstance(node, Leaf):
            mean, weight = np.zeros(self.width), float(self.data.weights.take(rows).sum())
            mean[node.class_index % self.width] = node.score * self.scale
        else:
            right = node.goes_right(self.data.x, rows)
            low, left_weight = self._expect(node.left, rows.compress(~right))
            high, right_weight = self._expect(node.right, rows.compress(right))
            weight = left_weight + right_weight
            mean = low + (high - low) * (right_weight / weight if weight else 0.5)
        self._means[id(node)] = mean
        return mean, weight

    def _changes(self, split: Split) -> Floats:
        """What going left, and going right, does to the expected score."""
        changes: Floats = np.array([self._means[id(split.left)], self._means[id(split.right)]])
        return changes - self._means[id(split)]

    def contributions(self, x: Points) -> Floats:
        """(features, points, width). With `base` they sum to each point's score."""
        shares = np.zeros((len(x.features), len(x), self.width))
        waiting = [(learner, np.arange(len(x))) for learner in self.learners]
        while waiting:
            node, rows = waiting.pop()
            if isinstance(node, Split):
                right = node.goes_right(x, rows)
                shares[node.feature, rows] += self._changes(node).take(right, axis=0)
                waiting += (node.left, rows.compress(~right)), (node.right, rows.compress(right))
        return shares

    def importances(self) -> Floats:
        sizes = np.einsum("fpk,p->f", abs(self.contributions(self.data.x)), self.data.weights)
        shares: Floats = sizes / (sizes.sum() or 1)
        return shares

    def curves(self) -> list[Json] | None:
        """Each feature's contribution as a step function of its value. Only stumps have such curves."""
        stumps: dict[int, list[Split]] = {}
        for learner in self.learners:
            if len(learner.splits()) > 1:
                return None
            for split in learner.splits():
                stumps.setdefault(split.feature, []).append(split)
        return [self._curve(k, feature, stumps.get(k, [])) for k, feature in enumerate(self.data.x.features)]

    def _curve(self, place: int, feature: Feature, stumps: list[Split]) -> Json:
        """Tries a value from each step, then one past them all or an unseen category, then none."""
        steps: Json
        if feature.categories is None:
            steps = {"thresholds": sorted({stump.threshold for stump in stumps} - {ANY_NUMBER})}
            values = np.array([*steps["thresholds"], ANY_NUMBER, np.nan])
        else:
            steps = {"categories": list(feature.categories)}
            feature = Feature(None, (*feature.categories, np.inf))
            values = np.arange(len(feature.places), dtype=np.float64)
        probes, scores = Points(values[None], [feature]), np.zeros((len(values), self.width))
        for stump in stumps:
            scores += self._changes(stump).take(stump._replace(feature=0).goes_right(probes), axis=0)
        *known, missing = self.plain(scores).tolist()
        has_missing = self.data.x.features[place].missing
        return {"feature": place, **steps, "scores": known, "missing": missing if has_missing else None}

    def plain(self, scores: Floats) -> Any:
        """With two classes, F without its axis of length 1."""
        return scores[..., 0] if self.width == 1 else scores
