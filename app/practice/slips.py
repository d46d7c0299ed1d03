"""What each cell of a round should hold, and what it would hold after each of the usual slips."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

MESSAGES = {
    "stump_not_offered": "This is not one of the stumps on offer.",
    "stump_not_best": "Another stump has a lower weighted error.",
    "stump_reversed": "The threshold is a good one, but the two sides are the wrong way round.",
    "unweighted_stump": "This stump makes the fewest mistakes, but they must be counted with their weights.",
    "unweighted_error": "The mistakes were counted without their weights. Add up their weights.",
    "error_of_right_points": "This is the weight of the points that the stump gets right, not wrong.",
    "log_base_10": "This is the logarithm to base 10. Alpha uses the natural logarithm, ln.",
    "log_base_2": "This is the logarithm to base 2. Alpha uses the natural logarithm, ln.",
    "alpha_without_half": "The factor 1/2 in alpha is missing. That is right under the convention of "
    "scikit-learn and The Elements of Statistical Learning, but here alpha is half as large.",
    "alpha_inverted": "The ratio is upside down. Alpha takes the logarithm of (1 - error) / error.",
    "not_normalised": "The weights are not normalised. Divide each by their sum, z.",
    "sign_reversed": "The update's sign is reversed. The stump's mistakes gain weight; the others lose it.",
    "ensemble_mistakes": "This follows the ensemble's mistakes. Only this round's stump counts.",
    "weights_unchanged": "These are the weights that the round began with. Update them.",
    "too_few_decimals": "This is rounded too far. Give a fraction, or at least two decimals.",
    "last_digits": "Close, but the last digits are off. Keep four decimals or more while you work, and "
    "round at the end.",
    "unreadable": "This is not a number. Type a fraction such as 3/14 or a decimal such as 0.214.",
    "wrong_value": "This value is not right.",
}

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
# Pairs of a slip's type, or None for a right answer, and the value or values that it gives.
Outcomes = list[tuple[str | None, list[float]]]


@dataclass(frozen=True)
class Working:
    """The numbers that a round goes on from: the exact ones, or the student's rounded ones."""

    weights: Floats
    wrong: Mask
    ensemble_wrong: Mask
    rate: float
    error: float
    alpha: float


def error_outcomes(working: Working) -> Outcomes:
    weights, wrong = working.weights, working.wrong
    values = [
        (None, weights[wrong].sum()),
        (None, weights[wrong].sum() / weights.sum()),
        ("unweighted_error", wrong.mean()),
        ("unweighted_error", wrong.sum()),
        ("error_of_right_points", weights[~wrong].sum()),
        ("ensemble_mistakes", weights[working.ensemble_wrong].sum()),
    ]
    return [(slip, [float(value)]) for slip, value in values]


def alpha_outcomes(working: Working) -> Outcomes:
    alpha = working.rate * math.log((1 - working.error) / working.error) / 2
    factors = [
        (None, 1.0),
        ("alpha_without_half", 2),
        ("log_base_10", 1 / math.log(10)),
        ("log_base_10", 2 / math.log(10)),
        ("log_base_2", 1 / math.log(2)),
        ("alpha_inverted", -1),
    ]
    return [(slip, [alpha * factor]) for slip, factor in factors]


def weight_outcomes(working: Working) -> Outcomes:
    weights, wrong, alpha = working.weights, working.wrong, working.alpha

    def update(mistakes: Mask, step: float) -> Floats:
        return weights * np.exp(np.where(mistakes, step, -step))

    def normal(values: Floats) -> Floats:
        total: float = values.sum()
        return values / total

    def halves(mistakes: Mask, error: float) -> Floats:
        """The short cut at rate 1: the mistakes share half the weight, and the others the other half."""
        return weights / np.where(mistakes, 2 * error, 2 * (1 - error))

    plain, ensemble = update(wrong, alpha), working.ensemble_wrong
    values = [
        (None, normal(plain)),
        (None, halves(wrong, working.error) if working.rate == 1 else normal(plain)),
        ("weights_unchanged", weights),
        ("not_normalised", plain),
        # Other books leave the right points, or else the mistakes, as they are before normalising.
        ("not_normalised", plain * np.exp(alpha)),
        ("not_normalised", plain * np.exp(-alpha)),
        ("sign_reversed", normal(update(wrong, -alpha))),
        ("sign_reversed", update(wrong, -alpha)),
        ("alpha_without_half", normal(update(wrong, 2 * alpha))),
    ]
    # An ensemble without mistakes scales all weights alike, which is no sign that the student followed it.
    if ensemble.any():
        followed = update(ensemble, alpha)
        ways = (normal(followed), followed, halves(ensemble, weights[ensemble].sum()))
        values += [("ensemble_mistakes", way) for way in ways]
    return [(slip, value.tolist()) for slip, value in values]
