"""The losses that gradient boosting descends. With two classes y is -1 or +1, and F is half the log-odds."""

from abc import ABC, abstractmethod

import numpy as np

from ..arithmetic import TIE, log, total, weight_of
from ..arrays import Floats, Ints, Mask

# A Newton step divides by the curvature, and below this it is no step. scikit-learn draws the same line.
FLATTEST = 1e-150


class Loss(ABC):
    @abstractmethod
    def of(self, y: Floats, F: Floats) -> Floats:
        """Each point's loss."""

    @abstractmethod
    def residuals(self, y: Floats, F: Floats) -> Floats:
        """Minus the loss's slope in F."""

    @abstractmethod
    def best_constant(self, y: Floats, w: Floats) -> float: ...

    @abstractmethod
    def steps(self, y: Floats, F: Floats, w: Floats, means: list[float], leaf: Ints | Mask) -> list[float]:
        """What each leaf adds to F. `means` are the leaves' mean residuals, and `leaf` is each point's."""


class Squared(Loss):
    def of(self, y: Floats, F: Floats) -> Floats:
        return (y - F) ** 2

    def residuals(self, y: Floats, F: Floats) -> Floats:
        """The slope is that of half the square, so that these are the ordinary residuals."""
        return y - F

    def best_constant(self, y: Floats, w: Floats) -> float:
        # Measured from one target, so that equal targets give exactly their value.
        return float(y[0]) + total(w * (y - y[0]))

    def steps(self, y: Floats, F: Floats, w: Floats, means: list[float], leaf: Ints | Mask) -> list[float]:
        return means


class Absolute(Loss):
    """Where the slope or the median is not one number, these take scikit-learn's choice."""

    def of(self, y: Floats, F: Floats) -> Floats:
        return abs(y - F)

    def residuals(self, y: Floats, F: Floats) -> Floats:
        # Were no sign left but +1, no tree could tell the points that are met from the rest.
        return np.where(y >= F, 1.0, -1.0) if (y < F).any() else np.sign(y - F)

    def best_constant(self, y: Floats, w: Floats) -> float:
        return float(np.median(y) if w.min() == w.max() else lower_median(y, w))

    def steps(self, y: Floats, F: Floats, w: Floats, means: list[float], leaf: Ints | Mask) -> list[float]:
        groups = np.split(leaf.argsort(kind="stable"), np.bincount(leaf).cumsum()[:-1])
        return [float(lower_median(y[rows] - F[rows], w[rows])) for rows in groups]


class OfTwoClasses(Loss):
    @abstractmethod
    def curvature(self, y: Floats, F: Floats) -> Floats: ...

    def best_constant(self, y: Floats, w: Floats) -> float:
        half_log_odds = 0.5 * (log(weight_of(y > 0, w)) - log(weight_of(y < 0, w)))
        return half_log_odds if abs(half_log_odds) > TIE else 0.0

    def steps(self, y: Floats, F: Floats, w: Floats, means: list[float], leaf: Ints | Mask) -> list[float]:
        """One Newton step: the mean residual over the mean curvature."""
        weight = np.bincount(leaf, w)
        slopes = (np.bincount(leaf, w * self.residuals(y, F)) / weight).tolist()
        bends = (np.bincount(leaf, w * self.curvature(y, F)) / weight).tolist()
        # A leaf whose residuals cancel on paper has a mean of exactly 0.
        sums = zip(means, slopes, bends, strict=True)
        return [0.0 if mean == 0 or bend < FLATTEST else slope / bend for mean, slope, bend in sums]


class Log(OfTwoClasses):
    def of(self, y: Floats, F: Floats) -> Floats:
        return np.logaddexp(0, -2 * y * F)

    def residuals(self, y: Floats, F: Floats) -> Floats:
        slope: Floats = 2 * y / (1 + np.exp(2 * y * F))
        return slope

    def curvature(self, y: Floats, F: Floats) -> Floats:
        bend: Floats = 1 / np.cosh(F) ** 2
        return bend


class Exponential(OfTwoClasses):
    def of(self, y: Floats, F: Floats) -> Floats:
        return np.exp(-y * F)

    def residuals(self, y: Floats, F: Floats) -> Floats:
        return y * np.exp(-y * F)

    def curvature(self, y: Floats, F: Floats) -> Floats:
        return np.exp(-y * F)


def lower_median(values: Floats, weights: Floats) -> Floats:
    """Along the last axis, the least value that has half of the weight at or below it."""
    order = values.argsort()
    below = weights.take(order).cumsum(axis=-1)
    middle = (below >= below[..., -1:] * (0.5 - TIE)).argmax(axis=-1, keepdims=True)
    return np.take_along_axis(values, np.take_along_axis(order, middle, -1), -1)[..., 0]


LOSSES = {"squared": Squared(), "absolute": Absolute(), "log": Log(), "exponential": Exponential()}
