"""Discrete AdaBoost as it is done on paper: the error, alpha and weights are rounded, and carried on so."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..arithmetic import exp, log, total, where
from ..boosting import DISCRETE, PERFECT
from ..data.sample import Sample
from ..learners.trees import WeakLearner
from ..steps import Step, Steps

# From here on float64 has no decimals to round.
LARGEST_ROUNDED = 2.0**52


def by_hand(data: Sample, learner: WeakLearner, learning_rate: float, rounding: dict[str, int]) -> Steps:
    def rounded(name: str, value: Any) -> Any:
        return round_half_up(value, rounding[name]) if name in rounding else value

    x, y, w, K = data.x, data.y, data.weights, len(data.classes)
    while True:
        h = learner.fit(y, w)
        h_x = h.predict(x)
        wrong = h_x != y
        # Rounded weights need not sum to 1.
        error = float(rounded("error", total(w[wrong]) / total(w)))
        alpha = float(rounded("alpha", learning_rate * 0.5 * log((1 - error) / (error or PERFECT) * (K - 1))))
        unnormalised = rounded("weights", w * where(wrong, exp(alpha), exp(-alpha)))
        z = float(rounded("weights", total(unnormalised)))
        w = rounded("weights", unnormalised / z)
        yield Step(h, alpha, h_x, w, unnormalised, error=error, alpha=alpha, z=z)


def round_half_up(value: Any, decimals: int) -> Any:
    """The nudge lifts a half that float64 holds as 0.28499999999999998."""
    scaled = np.minimum(value, LARGEST_ROUNDED) * 10**decimals
    rounded = np.floor(scaled + 0.5 + np.minimum(scaled * 1e-14, 1e-3)) / 10**decimals
    return np.where(value < LARGEST_ROUNDED, rounded, value)[()]


BY_HAND = replace(DISCRETE, steps=by_hand, settings=("learning_rate", "rounding"), curves=())
