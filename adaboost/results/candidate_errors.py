"""The weighted error of every stump that a round could have chosen."""

from collections.abc import Container, Iterable, Iterator

import numpy as np

from ..arithmetic import TIE
from ..arrays import Floats, Json, Label
from ..data.sample import Sample
from ..learners.cuts import Cuts
from ..learners.named import NamedStump
from ..learners.search import WHOLE, ByClass
from ..learners.trees import Split
from .history import History

Sides = tuple[Label | None, Label | None]


class Offer:
    """The stumps that one round could choose from, with their errors."""

    def __init__(self, history: History, number: int) -> None:
        self.data, self.weights = data, weights = history.counted, history.weights_after(number - 1)
        self.cuts, named = history.stumps.root, history.setup.candidates
        searched = not named and self.cuts.sorts.features
        self.errors = _errors_of_cuts(self.cuts, data, weights / weights.sum()) if searched else {}
        if not named:
            rules = (*range(len(data.classes)), *history.stumps.best_by_category(data.y, weights))
            named = [NamedStump(rule, data) for rule in rules]
        self.stumps = [_describe(stump, data.classes, weights) for stump in named]
        lows = (float(curve.min(initial=1)) for curve in self.errors.values())
        self.lowest = min(*(stump["error"] for stump in self.stumps), *lows, 1.0)

    def marked(self, stumps: Iterable[Json]) -> list[Json]:
        return [stump | {"tied": stump["error"] <= self.lowest + TIE} for stump in stumps]

    def spans(self) -> Iterator[tuple[int, str | None, slice]]:
        """Each order of the points: its feature, the side of its missing values, and which cuts are its."""
        firsts = self.cuts.ends.searchsorted(np.arange(len(self.cuts.order) + 1) * self.cuts.size).tolist()
        return zip(*self.cuts.sorts, map(slice, firsts, firsts[1:]), strict=False)

    def curves(self, features: Container[int] | None) -> Iterator[Json]:
        for feature, missing, span in self.spans() if self.errors else ():
            if features is not None and feature not in features:
                continue
            for (left, right), curve in self.errors.items():
                yield {
                    "feature": feature,
                    **({"missing": missing} if missing else {}),
                    "left": left,
                    "right": right,
                    "thresholds": list(self.cuts.thresholds(span.start, span.stop)),
                    "errors": curve[span].tolist(),
                    "ties": (curve[span] <= self.lowest + TIE).nonzero()[0].tolist(),
                }

    def best_cuts(self) -> Iterator[Json]:
        """The first of the best stumps in each order of the points."""
        for feature, missing, span in self.spans() if self.errors else ():
            if span.start < span.stop:
                lowest = np.minimum.reduce([curve[span] for curve in self.errors.values()])
                cut = span.start + int((lowest <= lowest.min() + TIE).argmax())
                sides = min(self.errors, key=lambda sides: self.errors[sides][cut])
                left, right = (None if side is None else self.data.classes.index(side) for side in sides)
                rule = Split(feature, self.cuts.split(cut)[1], left, right, None, missing)
                yield _describe(NamedStump(rule, self.data), self.data.classes, self.weights)


def _offer(history: History, number: int) -> Offer | None:
    # Only the built-in search for classes has a criterion.
    options = history.setup.options
    return None if options.criterion is None or options.depth > 1 else Offer(history, number)


def candidate_errors(history: History, number: int, features: Container[int] | None = None) -> Json | None:
    """`lowest`, `curves` of error against threshold, and single `stumps`. Only for discrete stumps.

    The single ones are the candidates, or else the constants and each categorical feature's best.
    """
    if offer := _offer(history, number):
        return {
            "lowest": offer.lowest,
            "curves": [*offer.curves(features)],
            "stumps": offer.marked(offer.stumps),
        }
    return None


def feature_errors(history: History, number: int) -> list[Json] | None:
    offer, best = _offer(history, number), dict[int, Json]()
    for stump in (*offer.best_cuts(), *offer.stumps) if offer else ():
        if "feature" in stump and stump["error"] < best.get(stump["feature"], {"error": 2})["error"] - TIE:
            best[stump["feature"]] = stump
    return offer.marked(best[feature] for feature in sorted(best)) if offer else None


def _describe(stump: NamedStump, classes: list[Label], weights: Floats) -> Json:
    rule, error = stump.settled(weights), stump.error(weights)
    if isinstance(rule, int):
        return {"label": classes[rule], "error": error}
    return rule._replace(left=classes[rule.left], right=classes[rule.right]).fields() | {"error": error}


def _errors_of_cuts(cuts: Cuts, data: Sample, weights: Floats) -> dict[Sides, Floats]:
    """The error at every cut, by the labels of its sides; None is the side's heaviest class."""
    units = (weights * WHOLE).astype(np.int64)
    whole = int(units.sum())
    if len(data.classes) > 2:
        right = ByClass(cuts, data.y).error(units.take(cuts.order)).of_cuts
        return {(None, None): (whole - right) / WHOLE}
    signed, _ = cuts.left_sums(np.where(data.y, units, -units).take(cuts.order))
    wrong = int(units[data.y == 0].sum()) + signed
    negative, positive = data.classes
    return {(negative, positive): wrong / WHOLE, (positive, negative): (whole - wrong) / WHOLE}
