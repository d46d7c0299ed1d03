"""The examples that /docs offers. Each runs as it stands."""

from typing import Any

from fastapi.openapi.models import Example


def _examples(values: dict[str, Any]) -> dict[str, Example]:
    return {summary: {"summary": summary, "value": value} for summary, value in values.items()}


def _stump(feature: int, threshold: float, alpha: float) -> dict[str, Any]:
    sides = {"left": {"label": -1, "score": -alpha}, "right": {"label": 1, "score": alpha}}
    return {"feature": feature, "threshold": threshold, **sides}


_FIVE_POINTS = {"points": [[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]], "labels": [1, 1, -1, -1, 1]}

TRAIN = _examples(
    {
        "Five points": _FIVE_POINTS,
        "Ten points, rounded as by hand": {
            "dataset": "ten-points",
            "rounding": {"error": 3, "alpha": 4, "weights": 4},
            "include": ["worksheet"],
        },
        "Your own stump in round 1": {
            "dataset": "ten-points",
            "picks": [{"round": 1, "feature": 0, "threshold": 8.5}],
            "include": ["candidate_errors"],
        },
        "Moons with test points, last round's regions": {
            "dataset": "moons",
            "size": 100,
            "test_share": 0.3,
            "algorithm": "gentle",
            "rounds": 10,
            "include": ["regions"],
            "include_rounds": [10],
        },
    }
)
PREDICT = _examples(
    {
        "The five points' model": {
            "classes": [-1, 1],
            "learners": [_stump(0, 1.65, 0.6931), _stump(1, 1.05, 0.973), {"label": 1, "score": 0.8959}],
            "points": [[0, 0], [5, 5]],
        }
    }
)
DATASET = _examples({"Moons": "moons", "Five points": "five-points"})
EXPORT = _examples(
    {
        "A worksheet in LaTeX": {"request": _FIVE_POINTS, "kind": "worksheet_latex", "fractions": True},
        "A Python snippet": {"request": {"dataset": "moons", "rounds": 10}, "kind": "python"},
    }
)
