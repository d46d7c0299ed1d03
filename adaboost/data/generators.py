"""The shapes of the generated data sets.

A shape turns each point's class and two uniform numbers from 0 to 1 into noiseless x and y.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from ..arrays import Floats, Ints

Shape: TypeAlias = Callable[[Ints, Floats, Floats], tuple[Floats, Floats]]


def _polar(radius: Floats | float, turns: Floats) -> tuple[Floats, Floats]:
    return radius * np.cos(2 * np.pi * turns), radius * np.sin(2 * np.pi * turns)


def moons(k: Ints, u: Floats, v: Floats) -> tuple[Floats, Floats]:
    x, y = _polar(2 / 3, u / 2)
    side = 1.0 - 2 * k
    return side * (x - 1 / 3), side * (y - 1 / 6)


def circles(k: Ints, u: Floats, v: Floats) -> tuple[Floats, Floats]:
    return _polar(0.9 - 0.5 * k, u)


def spiral(k: Ints, u: Floats, v: Floats) -> tuple[Floats, Floats]:
    # The root spreads the points evenly along an arm.
    radius = np.sqrt(u)
    return _polar(radius, 1.5 * radius + k / 2)


def blobs(k: Ints, u: Floats, v: Floats) -> tuple[Floats, Floats]:
    return 2.0 * k - 1, 2.0 * k - 1


def diagonal(k: Ints, u: Floats, v: Floats) -> tuple[Floats, Floats]:
    low, high = 2 * np.minimum(u, v) - 1, 2 * np.maximum(u, v) - 1
    return np.where(k, low, high), np.where(k, high, low)


def _board(squares: int, k: Ints, u: Floats, v: Floats) -> tuple[Floats, Floats]:
    """Uniform over the squares of a class's colour; class 1 has the lower left one."""
    pair, within = np.divmod(v * squares / 2, 1)
    row = 2 * pair + (np.floor(u * squares) + k + 1) % 2
    return 2 * u - 1, 2 * (row + within) / squares - 1


def xor(k: Ints, u: Floats, v: Floats) -> tuple[Floats, Floats]:
    return _board(2, k, u, v)


def checkerboard(k: Ints, u: Floats, v: Floats) -> tuple[Floats, Floats]:
    return _board(4, k, u, v)


def three_blobs(k: Ints, u: Floats, v: Floats) -> tuple[Floats, Floats]:
    return _polar(0.7, 1 / 4 + k / 3)


def rings(k: Ints, u: Floats, v: Floats) -> tuple[Floats, Floats]:
    return _polar(0.2 + 0.4 * k, u)
