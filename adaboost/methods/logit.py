"""LogitBoost, Newton steps on the logistic loss: algorithm 3 of Friedman, Hastie and Tibshirani (2000).

Its p = 1 / (1 + exp(-2F)) is not worked out, because 1 - p would lose every digit as p nears 1.
"""

import numpy as np

from ..arithmetic import total, weight_of
from ..arrays import Floats
from ..data.sample import Sample
from ..learners.trees import WeakLearner
from ..steps import Method, Step, Steps

# The paper advises a cap on the responses of between 2 and 4.
LARGEST_RESPONSE = 4


def logit(data: Sample, learner: WeakLearner, learning_rate: float) -> Steps:
    x, y, w, positive = data.x, data.signs, data.weights, data.y == 1
    F = np.zeros(len(y))
    while True:
        f = learner.fit(responses(y, F), w)
        f_x = f.predict(x)
        error = weight_of((f_x >= 0) != positive, w)
        F += learning_rate * 0.5 * f_x
        w = data.weights * variance(F)
        w /= total(w)
        yield Step(f, learning_rate * 0.5, f_x, w, error=error)


def responses(y: Floats, F: Floats) -> Floats:
    """(y* - p) / (p * (1 - p)), where y* is 0 or 1, within the cap."""
    capped: Floats = y * np.minimum(1 + np.exp(-2 * y * F), LARGEST_RESPONSE)
    return capped


def variance(F: Floats) -> Floats:
    """p * (1 - p)."""
    product: Floats = (0.5 / np.cosh(F)) ** 2
    return product


# A learner fits the responses, so it can lower the loss with an error above 1/2.
LOGIT = Method("logit", "LogitBoost", logit, fits="numbers", must_beat_chance=False, passes=2)
