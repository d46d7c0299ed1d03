"""Gentle AdaBoost: algorithm 4 of Friedman, Hastie and Tibshirani (2000)."""

import numpy as np

from ..arithmetic import total, weight_of
from ..data.sample import Sample
from ..learners.trees import WeakLearner
from ..steps import Method, Step, Steps


def gentle(data: Sample, learner: WeakLearner, learning_rate: float) -> Steps:
    x, y, w, positive = data.x, data.signs, data.weights, data.y == 1
    while True:
        f = learner.fit(y, w)
        f_x = f.predict(x)
        error = weight_of((f_x >= 0) != positive, w)
        w = w * np.exp(-learning_rate * y * f_x)
        z = total(w)
        w /= z
        yield Step(f, learning_rate, f_x, w, error=error, z=z)


GENTLE = Method("gentle", "Gentle AdaBoost", gentle, fits="numbers", curves=("z_product",))
