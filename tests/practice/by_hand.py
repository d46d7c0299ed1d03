"""A student who works in exact fractions, without the engine."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from adaboost_playground.practice import operations
from adaboost_playground.practice.schemas import CheckRequest


@dataclass
class Worked:
    stump: dict
    before: list
    wrong: list
    error: Fraction
    alpha: float
    weights: list
    ensemble_wrong: list

    def entries(self, write=str):
        weights = [write(weight) for weight in self.weights]
        return {
            "stump": self.stump,
            "error": write(self.error),
            "alpha": f"{self.alpha:.4f}",
            "weights": weights,
        }


def all_stumps(points):
    stumps = [{"label": 1}, {"label": -1}]
    for feature, column in enumerate(zip(*points, strict=True)):
        for low, high in pairwise(sorted(set(column))):
            split = {"feature": feature, "threshold": (low + high) / 2}
            stumps += [split | {"left": side, "right": -side} for side in (1, -1)]
    return stumps


def vote(stump, point):
    return stump.get("label") or stump["left" if point[stump["feature"]] <= stump["threshold"] else "right"]


def solutions(points, labels, done=()):
    """Every way to the end: one for each choice among tied stumps."""
    if done and not any(done[-1].ensemble_wrong):
        yield list(done)
        return
    before = done[-1].weights if done else [Fraction(1, len(points))] * len(points)
    scored = []
    for stump in all_stumps(points):
        wrong = [vote(stump, point) != label for point, label in zip(points, labels, strict=True)]
        scored.append((sum(w for w, bad in zip(before, wrong, strict=True) if bad), stump, wrong))
    lowest = min(error for error, *_ in scored)
    for error, stump, wrong in scored:
        if error == lowest:
            alpha = math.log((1 - error) / error) / 2
            weights = [
                w / (2 * error if bad else 2 - 2 * error) for w, bad in zip(before, wrong, strict=True)
            ]
            terms = [(worked.alpha, worked.stump) for worked in done] + [(alpha, stump)]
            scores = [sum(a * vote(s, point) for a, s in terms) for point in points]
            missed = [score * label <= 0 for score, label in zip(scores, labels, strict=True)]
            yield from solutions(
                points, labels, (*done, Worked(stump, before, wrong, error, alpha, weights, missed))
            )


def solutions_of(seed):
    problem = operations.get_problem(seed)
    return list(solutions(problem["points"], problem["labels"]))


def check(answers=(), **request):
    return operations.check(CheckRequest.model_validate({"answers": list(answers), **request}))
