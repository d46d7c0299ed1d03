"""Real AdaBoost: algorithm 2 of Friedman, Hastie and Tibshirani (2000)."""

import math

import numpy as np

from ..arithmetic import TIE, gather, total, weight_of
from ..data.sample import Sample
from ..learners.kinds import NumberTrees
from ..steps import Method, Step, Steps


def real(data: Sample, learner: NumberTrees, learning_rate: float) -> Steps:
    x, y, w, positive = data.x, data.signs, data.weights, data.y == 1
    # 1/n keeps a pure leaf finite (Schapire and Singer, 1999).
    smoothing = 1 / data.size
    while True:
        tree = learner.fit(y, w)
        leaves, leaf_of_x = tree.route(x)
        # Each leaf's weight of class -1, then of class +1.
        W = np.bincount(2 * leaf_of_x + positive, w, 2 * len(leaves)).tolist()
        scores = [0.5 * log_odds(plus, minus, smoothing) for minus, plus in zip(W[::2], W[1::2], strict=True)]
        f, f_x = tree.with_leaves(scores), gather(np.array(scores), leaf_of_x)
        error = weight_of((f_x >= 0) != positive, w)
        w = w * np.exp(-learning_rate * y * f_x)
        z = total(w)
        w /= z
        yield Step(f, learning_rate, f_x, w, error=error, z=z)


def log_odds(plus: float, minus: float, smoothing: float) -> float:
    """ln((plus + smoothing) / (minus + smoothing)), with the right sign for the lightest leaf too."""
    gap = plus - minus
    if abs(gap) <= TIE * (plus + minus):
        return 0.0
    return math.copysign(math.log1p(abs(gap) / (min(plus, minus) + smoothing)), gap)


REAL = Method("real", "Real AdaBoost", real, fits="numbers", curves=("z_product",))
