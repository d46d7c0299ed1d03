"""Discrete AdaBoost as the textbooks print it (Freund and Schapire, 1997).

With K > 2 classes the factor K - 1 makes it SAMME (Zhu, Zou, Rosset and Hastie, 2009).
"""

from .arithmetic import exp, log, total, weight_of, where
from .data.sample import Sample
from .learners.trees import WeakLearner
from .steps import Method, Step, Steps

# Stands in for the error of a learner with no mistake, whose alpha would be infinite.
PERFECT = 1e-16


def adaboost(data: Sample, learner: WeakLearner, learning_rate: float) -> Steps:
    x, y, w, K = data.x, data.y, data.weights, len(data.classes)
    while True:
        h = learner.fit(y, w)
        h_x = h.predict(x)
        wrong = h_x != y
        error = weight_of(wrong, w)
        alpha = learning_rate * 0.5 * log((1 - error) / (error or PERFECT) * (K - 1))
        w = w * where(wrong, exp(alpha), exp(-alpha))
        z = total(w)
        w /= z
        yield Step(h, alpha, h_x, w, error=error, alpha=alpha, z=z)


DISCRETE = Method(
    "discrete",
    "Discrete AdaBoost",
    adaboost,
    fits="classes",
    own_options=("criterion", "rounding", "picks", "candidates", "learner", "resample"),
    curves=("z_product", "edge_bound"),
)
