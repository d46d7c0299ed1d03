"""The operations that the methods' formulas name, made fast, and the rule for ties.

As in NumPy, a result out of range is infinite and raises nothing: training looks for that itself.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .arrays import Floats, Ints, Mask

# Sums that are equal on paper differ in their last bits with the order of the rows.
TIE = 1e-12
# later >= earlier - TIE * (earlier + later), solved for `later`.
NEARLY_ALL = (1 - TIE) / (1 + TIE)
# A dot product is the quickest sum, but OpenBLAS spreads a longer one over threads, which stalls a busy
# machine.
LONGEST_DOT = 10_000
LARGEST_EXPONENT = 709
_ONES = np.ones(LONGEST_DOT)


def exp(value: float) -> float:
    return math.exp(value) if value < LARGEST_EXPONENT else math.inf


def log(value: float) -> float:
    return math.log(value) if value > 0 else -math.inf


def total(values: Floats) -> float:
    if len(values) <= LONGEST_DOT:
        return float(values.dot(_ONES[: len(values)]))
    return float(np.add.reduce(values))


def weight_of(chosen: Mask, weights: Floats) -> float:
    """The total weight of the chosen points."""
    if len(weights) <= LONGEST_DOT:
        return float(weights.dot(chosen))
    return float(np.einsum("i,i", weights, chosen))


def where(chosen: Mask | Ints, yes: float, no: float) -> Floats:
    """`np.where` as a look-up, which spares the processor a branch that it cannot foresee."""
    picked: Floats = gather(np.array((no, yes)), chosen)
    return picked


def gather(values: Any, places: Ints | Mask) -> Any:
    """`values.flat[places]` for places that are in range. Of `take`'s modes this one is a fifth faster."""
    return values.take(places, None, None, "wrap")


def heaviest(totals: Sequence[float]) -> int:
    """The class with the largest total. A tie goes to the later of two classes, the earliest of more."""
    if len(totals) == 2:
        return int(totals[1] >= totals[0] * NEARLY_ALL)
    enough = max(totals) - TIE * sum(totals)
    return next(k for k, weight in enumerate(totals) if weight >= enough)


def winners(totals: Floats) -> Ints:
    """`heaviest` for many points at once; the first axis of `totals` is the class."""
    count = len(totals)
    if count == 2:
        later: Mask = totals[1] >= totals[0] * NEARLY_ALL
        return later.view(np.uint8)
    tied = totals >= totals.max(axis=0) - TIE * totals.sum(axis=0)
    # Many times faster than argmax along the first axis.
    countdown = np.arange(count, 0, -1, dtype=np.min_scalar_type(count))
    first: Ints = count - (tied * countdown.reshape(-1, *[1] * (totals.ndim - 1))).max(axis=0)
    return first
