"""AdaBoost.R2 (Drucker, 1997). Its learners' weighted median is the prediction."""

from collections.abc import Callable

import numpy as np

from ..arithmetic import log, total
from ..arrays import Floats
from ..boosting import PERFECT
from ..data.sample import Sample
from ..learners.trees import WeakLearner
from ..steps import Method, Step, Steps

# Each turns a miss, as a share of the largest, into a loss from 0 to 1.
SHAPES: dict[str, Callable[[Floats], Floats]] = {
    "linear": lambda share: share,
    "square": lambda share: share**2,
    "exponential": lambda share: -np.expm1(-share),
}


def r2(data: Sample, learner: WeakLearner, learning_rate: float, loss: str) -> Steps:
    x, y, w = data.x, data.y, data.weights
    while True:
        h = learner.fit(y, w)
        h_x = h.predict(x)
        miss = abs(h_x - y)
        L = SHAPES[loss](miss / (miss.max() or 1))
        error = total(w * L)
        beta = (error or PERFECT) / max(1 - error, PERFECT)
        alpha = learning_rate * log(1 / beta)
        w = w * beta ** (learning_rate * (1 - L))
        z = total(w)
        w /= z
        yield Step(h, alpha, h_x, w, None, {"loss": L}, error=error, alpha=alpha, z=z)


R2 = Method(
    "r2",
    "AdaBoost.R2",
    r2,
    fits="numbers",
    tasks=("targets",),
    settings=("learning_rate", "loss"),
    own_options=("resample", "learner"),
    losses={"targets": tuple(SHAPES)},
    combine="median",
    passes=4,
)
