"""Gradient boosting: algorithm 1 of Friedman (2001), with the subsamples of Friedman (2002)."""

import numpy as np

from ..arithmetic import gather
from ..arrays import Json
from ..data.sample import Sample
from ..learners.kinds import NumberTrees
from ..learners.sampling import Sampler
from ..steps import Method, Step, Steps
from .losses import LOSSES


def gradient(
    data: Sample,
    learner: NumberTrees,
    learning_rate: float,
    loss: str,
    start: float,
    subsample: float,
    random_state: int,
) -> Steps:
    x, y, w, L = data.x, data.numbers, data.weights, LOSSES[loss]
    sampler = Sampler(data, random_state) if subsample < 1 else None
    F = np.full(len(y), start)
    while True:
        r = L.residuals(y, F)
        columns: Json = {"residual": r}
        if sampler:
            columns["count"] = sampler.without_replacement(subsample)
            w = data.weights * columns["count"]
        tree = learner.fit_drawn(r, w) if sampler else learner.fit(r, w)
        means, leaf_of_x = tree.route(x)
        gammas = L.steps(y, F, w, means, leaf_of_x)
        f = tree if gammas is means else tree.with_leaves(gammas)
        f_x = gather(np.array(gammas), leaf_of_x)
        F += learning_rate * f_x
        yield Step(f, learning_rate, f_x, data.weights, None, columns)


GRADIENT = Method(
    "gradient",
    "Gradient boosting",
    gradient,
    fits="numbers",
    tasks=("classes", "targets"),
    settings=("learning_rate", "loss", "start", "subsample", "random_state"),
    losses={"targets": ("squared", "absolute"), "classes": ("log", "exponential")},
    must_beat_chance=False,
    reweighs=False,
    passes=3,
)
