"""Alpha without the half, as scikit-learn and The Elements of Statistical Learning have it."""

import math
from collections.abc import Mapping
from typing import Any, cast

from adaboost.methods import METHODS

from .responses import TrainResponse


def can_double(options: Mapping[str, Any]) -> bool:
    """A rounded alpha, doubled, is not the doubled alpha rounded."""
    rounded = any(places is not None for places in (options["rounding"] or {}).values())
    return METHODS[options["algorithm"]].has_alpha and not rounded


def doubled(run: TrainResponse) -> TrainResponse:
    """The run in that convention. Its learners stay as they are, so that they predict the same."""
    return cast(TrainResponse, {**run, "convention": "sklearn", "rounds": list(map(_doubled, run["rounds"]))})


def _doubled(entry: Mapping[str, Any]) -> dict[str, Any]:
    # Right points keep their weights, so before the division by z every weight is exp(alpha) times ours.
    growth = math.exp(entry["alpha"]) if entry["alpha"] < 709 else math.inf

    def grown(value: float | None) -> float | None:
        return value and value * growth

    restated = {**entry, "alpha": 2 * entry["alpha"], "z": grown(entry["z"])}
    if sheet := entry.get("worksheet"):
        rows = [
            row | {"unnormalised": grown(row["unnormalised"]), "score": 2 * row["score"]}
            for row in sheet["rows"]
        ]
        restated["worksheet"] = sheet | {"rows": rows}
    return restated
