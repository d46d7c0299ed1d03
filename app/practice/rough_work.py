"""What a cell can come to when the steps that a student does not write down, such as z, are rounded.

Each function gives a row for every choice of the steps to round.
"""

import numpy as np

from .slips import Floats, Working

_FINE = (3, 4)


def _rounded(values: Floats, places: int) -> Floats:
    """Halves go up, as on paper."""
    return np.round(values + 1e-12, places)


def _or_rounded(rows: Floats, *places: int) -> Floats:
    return np.concatenate([rows, *(_rounded(rows, each) for each in places)])


def rough_errors(working: Working) -> Floats:
    weights = _or_rounded(working.weights[None, working.wrong], *_FINE)
    errors: Floats = weights.sum(axis=1, keepdims=True)
    return errors


def rough_alphas(working: Working) -> Floats:
    errors = _or_rounded(np.array([[working.error]]), *_FINE)
    ratios = _or_rounded((1 - errors) / errors, 2, *_FINE)
    return working.rate * _or_rounded(np.log(ratios), *_FINE) / 2


def rough_weights(working: Working) -> Floats:
    # Steps with two decimals cannot give a result with more.
    coarse = _rounded(_weights(working, 2), 2)
    return np.concatenate([coarse, *(_weights(working, places) for places in _FINE)])


def _weights(working: Working, places: int) -> Floats:
    steps = np.where(working.wrong, working.alpha, -working.alpha)[None]
    factors = _or_rounded(np.exp(_or_rounded(steps, places)), places)
    starts = _or_rounded(working.weights[None], places)
    products = _or_rounded(np.concatenate([start * factors for start in starts]), places)
    sums = products.sum(axis=1, keepdims=True)
    # The first sum has nothing rounded in it, like a z taken from its formula.
    divisors = (sums, _rounded(sums, places), _rounded(sums[0], places))
    return np.concatenate([products / z for z in divisors])
