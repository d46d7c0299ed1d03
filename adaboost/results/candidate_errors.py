"""The weighted error of every stump that a round could have chosen."""

import numpy as np

from ..arithmetic import TIE
from ..arrays import Floats, Json, Label
from ..data.sample import Sample
from ..learners.cuts import Cuts
from ..learners.named import NamedStump
from ..learners.search import WHOLE, ByClass
from .history import History


def candidate_errors(history: History, number: int) -> Json | None:
    """`lowest`, `curves` of error against threshold, and single `stumps`. Only for discrete stumps.

    The single ones are the candidates, or else the constants and each categorical feature's best.
    """
    options, candidates = history.setup.options, history.setup.candidates
    # Only the built-in search for classes has a criterion.
    if options.criterion is None or options.depth > 1:
        return None
    data, weights = history.counted, history.weights_after(number - 1)
    cuts, named = history.stumps.root, candidates
    if not named:
        rules = (*range(len(data.classes)), *history.stumps.best_by_category(data.y, weights))
        named = [NamedStump(rule, data) for rule in rules]
    stumps = [_describe(stump, data.classes, weights) for stump in named]
    errors = (
        {}
        if candidates or not len(cuts.sorts.features)
        else _errors_of_cuts(cuts, data, weights / weights.sum())
    )
    lowest = min(stump["error"] for stump in stumps)
    lowest = min([lowest, *(float(curve.min(initial=1)) for curve in errors.values())])
    return {
        "lowest": lowest,
        "curves": _curves(cuts, errors, lowest) if errors else [],
        "stumps": [stump | {"tied": stump["error"] <= lowest + TIE} for stump in stumps],
    }


def _describe(stump: NamedStump, classes: list[Label], weights: Floats) -> Json:
    rule, error = stump.settled(weights), stump.error(weights)
    if isinstance(rule, int):
        return {"label": classes[rule], "error": error}
    return rule._replace(left=classes[rule.left], right=classes[rule.right]).fields() | {"error": error}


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
    for place, (feature, missing) in enumerate(zip(*cuts.sorts, strict=True)):
        span = slice(firsts[place], firsts[place + 1])
        for (left, right), curve in errors.items():
            curves.append(
                {
                    "feature": feature,
                    **({"missing": missing} if missing else {}),
                    "left": left,
                    "right": right,
                    "thresholds": cuts.thresholds[span],
                    "errors": curve[span].tolist(),
                    "ties": (curve[span] <= lowest + TIE).nonzero()[0].tolist(),
                }
            )
    return curves
