"""The weighted error of every stump that a round could have chosen."""

import numpy as np

from .arrays import Floats, Json, Label
from .cuts import Cuts
from .history import History
from .inputs import Sample
from .search import WHOLE, ByClass
from .stumps import NamedStump
from .votes import TIE


def candidate_errors(history: History, number: int) -> Json | None:
    """`lowest`, `curves` of error against threshold, and single `stumps`. Only for discrete stumps."""
    if history.options.algorithm != "discrete" or history.options.depth > 1 or history.plugged_in:
        return None
    data, weights = history.rule.data, history.weights_after(number - 1)
    named = history.candidates or [NamedStump(None, 0.0, k, k) for k in range(len(data.classes))]
    stumps = [_describe(stump, data, weights) for stump in named]
    errors = {} if history.candidates else _errors_of_cuts(history.cuts, data, weights / weights.sum())
    lowest = min(stump["error"] for stump in stumps)
    lowest = min([lowest, *(float(curve.min(initial=1)) for curve in errors.values())])
    return {
        "lowest": lowest,
        "curves": _curves(history.cuts, errors, lowest) if errors else [],
        "stumps": [stump | {"tied": stump["error"] <= lowest + TIE} for stump in stumps],
    }


def _describe(stump: NamedStump, data: Sample, weights: Floats) -> Json:
    left, right = (data.classes[side] for side in stump.sides(data, weights))
    error = stump.error(data, weights)
    if stump.feature is None:
        return {"label": left, "error": error}
    return {
        "feature": stump.feature,
        "threshold": stump.threshold,
        "left": left,
        "right": right,
        "error": error,
    }


Sides = tuple[Label | None, Label | None]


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


def _curves(cuts: Cuts, errors: dict[Sides, Floats], lowest: float) -> list[Json]:
    curves = []
    firsts = cuts.ends.searchsorted(np.arange(len(cuts.order) + 1) * cuts.size).tolist()
    for feature in range(len(cuts.order)):
        span = slice(firsts[feature], firsts[feature + 1])
        for (left, right), curve in errors.items():
            curves.append(
                {
                    "feature": feature,
                    "left": left,
                    "right": right,
                    "thresholds": cuts.thresholds[span],
                    "errors": curve[span].tolist(),
                    "ties": (curve[span] <= lowest + TIE).nonzero()[0].tolist(),
                }
            )
    return curves
