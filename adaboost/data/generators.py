"""The generated data sets.

A generator draws noiseless points and their classes, so that a larger set starts with the smaller one. Most
are a *shape*, which turns each point's class and two uniform numbers from 0 to 1 into x and y.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ..arrays import Floats, Ints

Shape: TypeAlias = Callable[[Ints, Floats, Floats], tuple[Floats, Floats]]
Generator: TypeAlias = Callable[["np.random.RandomState", int], tuple[Floats, Any]]


def in_the_plane(shape: Shape, class_count: int = 2) -> Generator:
    """The classes take turns, so they are balanced."""

    def draw(random: "np.random.RandomState", size: int) -> tuple[Floats, Ints]:
        k = np.arange(size) % class_count
        return np.column_stack(shape(k, *random.random_sample((size, 2)).T)), k

    return draw


def ten_gaussians(random: "np.random.RandomState", size: int) -> tuple[Floats, Ints]:
    points = random.standard_normal((size, 10))
    # The median of chi-squared with 10 degrees of freedom.
    return points, ((points**2).sum(axis=1) > 9.34).astype(np.intp)


def long_servedio(random: "np.random.RandomState", size: int) -> tuple[Floats, Ints]:
    """21 features of -1 and +1, most of which agree with the label: 11 of them in three points of four.

    In a quarter of the points all agree. In a quarter the first 11 do. In the rest, 5 of the first 11 and
    6 of the last 10 do, chosen at random.
    """
    k, kind = np.arange(size) % 2, np.arange(size)[:, None] // 2 % 4
    turns = random.random_sample((size, 21))
    some = np.hstack([turns[:, :11].argsort(axis=1) < 5, turns[:, 11:].argsort(axis=1) < 6])
    agrees = np.where(kind < 2, (kind == 0) | (np.arange(21) < 11), some)
    return np.where(agrees == k[:, None], 1.0, -1.0), k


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


def sine(random: "np.random.RandomState", size: int) -> tuple[Floats, Floats]:
    """One period. Here and in `hills` the second array holds targets."""
    points = (2 * np.pi * random.random_sample((size, 1))).round(4)
    return points, np.sin(points[:, 0])


def hills(random: "np.random.RandomState", size: int) -> tuple[Floats, Floats]:
    """A tall hill and a lower, wider one."""
    points = (2 * random.random_sample((size, 2)) - 1).round(4)
    tall, wide = (((points - top) ** 2).sum(axis=1) for top in ((-0.4, -0.35), (0.45, 0.4)))
    return points, np.exp(-tall / 0.2) + 0.6 * np.exp(-wide / 0.35)
