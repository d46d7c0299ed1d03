"""What sets the four algorithms apart: a leaf's score, a learner's vote and the new weights.

Real AdaBoost, Gentle AdaBoost and LogitBoost are those of Friedman, Hastie and Tibshirani (2000).
"""

import math
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from .arrays import Floats, Ints, Mask
from .errors import InputError
from .inputs import Sample, weight_of
from .learners import Leaf, Routes
from .options import Options
from .votes import TIE, Tally, heaviest

# Stands in for the error of a learner with no mistake, whose alpha would be infinite.
PERFECT_ERROR = 1e-16
# Near the end of float64: a smaller error or z has lost digits, and its reciprocal may overflow.
TINY = 1e-300
LARGEST_EXPONENT = 709
LARGEST_RESPONSE = 4


def round_half_up(value: Any, decimals: int) -> Any:
    """Round as by hand. The nudge lifts a half that float64 holds as 0.28499999999999998."""
    return np.floor(value * 10**decimals * (1 + 1e-14) + 0.5) / 10**decimals


class Rule(ABC):
    """The parts of a round that the algorithms share."""

    has_z = True

    def __init__(self, data: Sample, options: Options) -> None:
        self.data = data
        self.rate = options.learning_rate
        self.class_count = len(data.classes)
        self.signs: Floats = 2.0 * data.y - 1
        self.chance = 1 - 1 / self.class_count - TIE

    def targets(self, ensemble: Tally) -> Floats:
        """What the next learner should fit: y as -1 or +1 (past two classes, a number per class)."""
        return self.signs

    def leaf(self, rows: Ints, weights: Floats, targets: Floats) -> Leaf:
        """The leaf for the points in `rows`: their heaviest class."""
        best = heaviest(self.class_totals(rows, weights.take(rows)))
        return Leaf(self.data.classes[best], best)

    def class_totals(self, rows: Ints, amounts: Floats) -> list[float]:
        totals: list[float] = np.bincount(self.data.y.take(rows), amounts, self.class_count).tolist()
        return totals

    def error(self, weights: Floats, wrong: Mask) -> float:
        return weight_of(wrong, weights)

    def at_chance(self, error: float, leaves: list[Leaf]) -> bool:
        return error >= self.chance

    def vote(self, error: float, leaves: list[Leaf], earlier_votes: float) -> float | None:
        """Alpha, written into the leaves' scores. None where the leaves bring scores of their own."""
        return None

    @abstractmethod
    def reweigh(self, weights: Floats, routes: Routes, wrong: Mask, ensemble: Tally) -> Floats:
        """The new weights before normalising. `ensemble` already holds this round's learner."""

    def normalise(self, unnormalised: Floats) -> tuple[float, Floats | None]:
        """z and the new weights, which are None if float64 cannot divide by z."""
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
        return self.rate * 0.5 * (math.log((1 - error) / error) + math.log(self.class_count - 1))

    def reweigh(self, weights: Floats, routes: Routes, wrong: Mask, ensemble: Tally) -> Floats:
        alpha = abs(routes[0][0].score)
        up = math.exp(alpha) if alpha < LARGEST_EXPONENT else math.inf
        factors: Floats = np.array((math.exp(-alpha), up)).take(wrong)
        return weights * factors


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

    def reweigh(self, weights: Floats, routes: Routes, wrong: Mask, ensemble: Tally) -> Floats:
        unnormalised: Floats = self.rounded("weights", super().reweigh(weights, routes, wrong, ensemble))
        return unnormalised

    def normalise(self, unnormalised: Floats) -> tuple[float, Floats | None]:
        z, weights = super().normalise(unnormalised)
        if weights is None:
            return z, None
        weights = self.rounded("weights", weights)
        return round(z, self.decimals["weights"]) if "weights" in self.decimals else z, weights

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

    def reweigh(self, weights: Floats, routes: Routes, wrong: Mask, ensemble: Tally) -> Floats:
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

    def targets(self, ensemble: Tally) -> Floats:
        """The responses (y01 - p) / (p * (1 - p)), in a form that never divides."""
        leads = self.signs * (ensemble.totals[1] - ensemble.totals[0])
        responses: Floats = self.signs * np.minimum(1 + np.exp(-2 * leads), LARGEST_RESPONSE)
        return responses

    def score(self, negative: float, positive: float, weights: Floats) -> float:
        return 0.5 * (positive - negative) / float(weights.sum())

    def at_chance(self, error: float, leaves: list[Leaf]) -> bool:
        # A learner fits the responses, so it can lower the loss with an error above 1/2.
        return not any(leaf.score for leaf in leaves)

    def reweigh(self, weights: Floats, routes: Routes, wrong: Mask, ensemble: Tally) -> Floats:
        """Starting weight * p * (1 - p)."""
        odds = np.exp(-2 * abs(ensemble.totals[1] - ensemble.totals[0]))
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
