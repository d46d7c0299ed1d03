"""What sets the four algorithms apart: a leaf's score, a learner's vote and the new weights.

Real AdaBoost, Gentle AdaBoost and LogitBoost are those of Friedman, Hastie and Tibshirani (2000).
"""

import math
from abc import ABC, abstractmethod
from typing import Any, TypeAlias, cast

import numpy as np

from .arrays import Floats, Ints, Mask
from .errors import InputError
from .inputs import Sample, weight_of
from .learners import Leaf, Routes, classes_said
from .options import Options
from .votes import TIE, Signs, Tally, heaviest

# Stands in for the error of a learner with no mistake, whose alpha would be infinite.
PERFECT_ERROR = 1e-16
# Near the end of float64: a smaller error or z has lost digits, and its reciprocal may overflow.
TINY = 1e-300
LARGEST_EXPONENT = 709
LARGEST_RESPONSE = 4
# From here on float64 has no decimals to round.
LARGEST_ROUNDED = 2.0**52

Ensemble: TypeAlias = Signs | Tally
# z, and the new weights, or None where they stay as they are or float64 cannot hold them.
Update: TypeAlias = tuple[float, Floats | None]


def round_half_up(value: Any, decimals: int) -> Any:
    """Round as by hand. The nudge lifts a half that float64 holds as 0.28499999999999998."""
    scaled = np.minimum(value, LARGEST_ROUNDED) * 10**decimals
    rounded = np.floor(scaled + 0.5 + np.minimum(scaled * 1e-14, 1e-3)) / 10**decimals
    return np.where(value < LARGEST_ROUNDED, rounded, value)[()]


class Rule(ABC):
    """The parts of a round that the algorithms share."""

    has_z = True

    def __init__(self, data: Sample, options: Options) -> None:
        self.data = data
        self.rate = options.learning_rate
        self.class_count = len(data.classes)
        self.signs: Floats = 2.0 * data.y - 1
        self.positive: Mask = data.y == 1
        self.chance = 1 - 1 / self.class_count - TIE

    def empty_ensemble(self) -> Ensemble:
        count = len(self.signs)
        return Signs(count) if self.class_count == 2 else Tally(self.class_count, count)

    def targets(self, ensemble: Ensemble) -> Floats:
        """What the next learner should fit: y as -1 or +1 (past two classes, a number per class)."""
        return self.signs

    def leaf(self, rows: Ints, weights: Floats, targets: Floats) -> Leaf:
        """The leaf for the points in `rows`: their heaviest class."""
        best = heaviest(self.class_totals(rows, weights.take(rows)))
        return Leaf(self.data.classes[best], best)

    def class_totals(self, rows: Ints, amounts: Floats) -> list[float]:
        totals: list[float] = np.bincount(self.data.y.take(rows), amounts, self.class_count).tolist()
        return totals

    def mistakes(self, routes: Routes) -> Mask:
        leaves, reached = routes
        if (
            self.class_count == 2
            and reached.dtype.kind == "b"
            and leaves[0].class_index != leaves[1].class_index
        ):
            # A stump with a class on each side: `reached` is the answer already, or its opposite.
            wrong: Mask = reached != self.positive if leaves[1].class_index else reached == self.positive
        else:
            wrong = classes_said(routes, self.data.y) != self.data.y
        return wrong

    def error(self, weights: Floats, wrong: Mask) -> float:
        return weight_of(wrong, weights)

    def at_chance(self, error: float, leaves: list[Leaf]) -> bool:
        return error >= self.chance

    def vote(self, error: float, leaves: list[Leaf], earlier_votes: float) -> float | None:
        """Alpha, written into the leaves' scores. None where the leaves bring scores of their own."""
        return None

    @abstractmethod
    def unnormalised(self, weights: Floats, routes: Routes, wrong: Mask, ensemble: Ensemble) -> Floats:
        """The new weights before normalising. `ensemble` already holds this round's learner."""

    def reweigh(
        self, weights: Floats, routes: Routes, wrong: Mask, error: float, ensemble: Ensemble
    ) -> Update:
        unnormalised = self.unnormalised(weights, routes, wrong, ensemble)
        z = float(np.add.reduce(unnormalised))
        return z, unnormalised / z if TINY < z < math.inf else None

    def lost_a_weight(self, weights: Floats) -> bool:
        return False


class Discrete(Rule):
    """AdaBoost as in the textbooks; past two classes, SAMME."""

    def vote(self, error: float, leaves: list[Leaf], earlier_votes: float) -> float:
        alpha = self.alpha(error or PERFECT_ERROR)
        if error == 0 and alpha <= earlier_votes * (1 + 4 * TIE):
            alpha = math.ceil(earlier_votes) + 1.0
        for leaf in leaves:
            leaf.score = -alpha if self.class_count == 2 and leaf.class_index == 0 else alpha
        return alpha

    def alpha(self, error: float) -> float:
        return self.rate * 0.5 * math.log((1 - error) / error * (self.class_count - 1))

    def unnormalised(self, weights: Floats, routes: Routes, wrong: Mask, ensemble: Ensemble) -> Floats:
        factors: Floats = np.array(_factors(routes)).take(wrong)
        return weights * factors

    def reweigh(
        self, weights: Floats, routes: Routes, wrong: Mask, error: float, ensemble: Ensemble
    ) -> Update:
        # The wrong points weigh `error` and the right ones the rest, so z needs no pass over them.
        down, up = _factors(routes)
        z = (1 - error) * down + (error * up if error else 0.0)
        if error == 0 or z == math.inf:
            return z, None
        return z, weights * np.array((down / z, up / z)).take(wrong)


def _factors(routes: Routes) -> tuple[float, float]:
    """exp(-alpha) for a right point and exp(alpha) for a wrong one."""
    alpha = abs(routes[0][0].score)
    return math.exp(-alpha), math.exp(alpha) if alpha < LARGEST_EXPONENT else math.inf


class ByHand(Discrete):
    """Discrete AdaBoost with the error, alpha and weights rounded, and carried forward so."""

    def __init__(self, data: Sample, options: Options) -> None:
        super().__init__(data, options)
        self.decimals = options.rounding or {}

    def rounded(self, name: str, value: Any) -> Any:
        return round_half_up(value, self.decimals[name]) if name in self.decimals else value

    def error(self, weights: Floats, wrong: Mask) -> float:
        return float(self.rounded("error", weights[wrong].sum() / weights.sum()))

    def alpha(self, error: float) -> float:
        return float(self.rounded("alpha", super().alpha(error)))

    def unnormalised(self, weights: Floats, routes: Routes, wrong: Mask, ensemble: Ensemble) -> Floats:
        unnormalised: Floats = self.rounded("weights", super().unnormalised(weights, routes, wrong, ensemble))
        return unnormalised

    def reweigh(
        self, weights: Floats, routes: Routes, wrong: Mask, error: float, ensemble: Ensemble
    ) -> Update:
        z, new_weights = Rule.reweigh(self, weights, routes, wrong, error, ensemble)
        # Rounding z only clears float64's noise: its terms are rounded already.
        z = float(self.rounded("weights", z))
        return z, None if new_weights is None or error == 0 else self.rounded("weights", new_weights)

    def lost_a_weight(self, weights: Floats) -> bool:
        return "weights" in self.decimals and not weights.all()


class Confident(Rule):
    """The variants, whose leaves each have a score of their own in place of one alpha."""

    @abstractmethod
    def score(self, negative: float, positive: float, weights: Floats) -> float:
        """A leaf's score, from the sums of weight * |target| of its two classes and its weights."""

    def leaf(self, rows: Ints, weights: Floats, targets: Floats) -> Leaf:
        weights = weights.take(rows)
        negative, positive = totals = self.class_totals(rows, weights * abs(targets.take(rows)))
        tied = abs(positive - negative) <= TIE * (positive + negative)
        best = heaviest(totals)
        score = 0.0 if tied else self.rate * self.score(negative, positive, weights)
        return Leaf(self.data.classes[best], best, score)

    def unnormalised(self, weights: Floats, routes: Routes, wrong: Mask, ensemble: Ensemble) -> Floats:
        leaves, reached = routes
        scores = np.array([-leaf.score for leaf in leaves]).take(reached)
        unnormalised: Floats = weights * np.exp(self.signs * scores)
        return unnormalised


class Real(Confident):
    def score(self, negative: float, positive: float, weights: Floats) -> float:
        # 1/n keeps a pure leaf finite (Schapire and Singer, 1999).
        smoothing = 1 / len(self.signs)
        return 0.5 * math.log((positive + smoothing) / (negative + smoothing))


class Gentle(Confident):
    def score(self, negative: float, positive: float, weights: Floats) -> float:
        return (positive - negative) / (positive + negative)


class Logit(Confident):
    """Newton steps on the logistic loss, with p = 1 / (1 + exp(-2F))."""

    has_z = False

    def empty_ensemble(self) -> Ensemble:
        return Tally(2, len(self.signs))

    def _score(self, ensemble: Ensemble) -> Floats:
        negative, positive = cast("Tally", ensemble).totals
        score: Floats = positive - negative
        return score

    def targets(self, ensemble: Ensemble) -> Floats:
        """The responses (y01 - p) / (p * (1 - p)), in a form that never divides."""
        leads = self.signs * self._score(ensemble)
        responses: Floats = self.signs * np.minimum(1 + np.exp(-2 * leads), LARGEST_RESPONSE)
        return responses

    def score(self, negative: float, positive: float, weights: Floats) -> float:
        return 0.5 * (positive - negative) / float(weights.sum())

    def at_chance(self, error: float, leaves: list[Leaf]) -> bool:
        # A learner fits the responses, so it can lower the loss with an error above 1/2.
        return not any(leaf.score for leaf in leaves)

    def unnormalised(self, weights: Floats, routes: Routes, wrong: Mask, ensemble: Ensemble) -> Floats:
        """Starting weight * p * (1 - p)."""
        odds = np.exp(-2 * abs(self._score(ensemble)))
        unnormalised: Floats = self.data.weights * odds / (1 + odds) ** 2
        return unnormalised


VARIANTS: dict[str, type[Rule]] = {"real": Real, "gentle": Gentle, "logit": Logit}


def make_rule(data: Sample, options: Options) -> Rule:
    if options.algorithm == "discrete":
        return ByHand(data, options) if options.rounding else Discrete(data, options)
    if len(data.classes) > 2:
        raise InputError(
            "needs_two_classes",
            f"The algorithm {options.algorithm} needs two classes, not {len(data.classes)}. Use discrete.",
            ("algorithm",),
            algorithm=options.algorithm,
            count=len(data.classes),
        )
    return VARIANTS[options.algorithm](data, options)
