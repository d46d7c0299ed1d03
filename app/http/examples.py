"""The examples that /docs offers, by operation. Each runs as it stands."""

from typing import Any


def _stump(feature: int, threshold: float, alpha: float) -> dict[str, Any]:
    sides = {"left": {"label": -1, "score": -alpha}, "right": {"label": 1, "score": alpha}}
    return {"feature": feature, "threshold": threshold, **sides}


_FIVE_POINTS = {"points": [[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]], "labels": [1, 1, -1, -1, 1]}

EXAMPLES: dict[str, dict[str, Any]] = {
    "train": {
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
        "Categories and a missing value": {
            "points": [["rough", 0.7], ["smooth", 0.4], ["rough", None], ["smooth", 0.8], ["rough", 0.3]],
            "labels": ["ripe", "unripe", "ripe", "ripe", "unripe"],
            "feature_names": ["skin", "density"],
            "include": ["feature_errors"],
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
    },
    "predict": {
        "The five points' model": {
            "classes": [-1, 1],
            "learners": [_stump(0, 1.65, 0.6931), _stump(1, 1.05, 0.973), {"label": 1, "score": 0.8959}],
            "points": [[0, 0], [5, 5]],
        }
    },
    "explain": {
        "Which features matter for the penguins": {"request": {"dataset": "penguins", "rounds": 10}},
        "Why a new point gets its score after round 2": {
            "request": _FIVE_POINTS,
            "round": 2,
            "points": [[1.5, 1.5]],
        },
    },
    "dataset": {"Moons": "moons", "Five points": "five-points"},
    "get_problem": {"A student number": "007"},
    "export": {
        "A worksheet in LaTeX": {"request": _FIVE_POINTS, "kind": "worksheet_latex", "fractions": True},
        "A Python snippet": {"request": {"dataset": "moons", "rounds": 10}, "kind": "python"},
    },
}
_BYTES = {"type": "string", "format": "binary"}
FILE_BODY = {
    "required": True,
    "description": "The file itself: text, ARFF, LIBSVM, JSON, a workbook or a saved run. Or a form.",
    "content": {
        "text/plain": {
            "schema": {"type": "string"},
            "example": "height,weight,label\n1.5,50,no\n1.8,80,yes\n",
        },
        "application/octet-stream": {"schema": _BYTES},
        "multipart/form-data": {
            "schema": {
                "type": "object",
                "required": ["file"],
                "properties": dict.fromkeys(("file", "labels", "test", "test_labels"), _BYTES),
            }
        },
    },
}
