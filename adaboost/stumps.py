"""Stumps that the caller names, in `picks` and `candidates`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Floats, Json
from .errors import InputError
from .inputs import Sample, find_class, read_list, weight_of
from .learners import Leaf, Tree, classes_said
from .options import OPTIONS, Option, is_number, path, read_fields
from .trees import joined
from .votes import TIE, heaviest

SPLIT_KEYS = ("feature", "threshold", "left", "right")
PICK_ROUND = Option("round", "integer", None, "The round of a pick.", 1, OPTIONS["rounds"].maximum)


@dataclass(frozen=True)
class NamedStump:
    """A stump with classes by their place; None takes the side's heaviest. A constant has no feature."""

    feature: int | None
    threshold: float
    left: int | None
    right: int | None

    def sides(self, data: Sample, weights: Floats) -> tuple[int, int]:
        if self.left is not None and self.right is not None:
            return self.left, self.right
        count = len(data.classes)
        goes_right = data.columns[self.feature] > self.threshold
        totals = np.bincount(goes_right * count + data.y, weights, 2 * count).tolist()
        return (
            heaviest(totals[:count]) if self.left is None else self.left,
            heaviest(totals[count:]) if self.right is None else self.right,
        )

    def learner(self, data: Sample, weights: Floats) -> Tree:
        left, right = (Leaf(data.classes[side], side) for side in self.sides(data, weights))
        return left if self.feature is None else joined(self.feature, self.threshold, left, right)

    def error(self, data: Sample, weights: Floats) -> float:
        wrong = classes_said(self.learner(data, weights).route(data.columns), data.y) != data.y
        return weight_of(wrong, weights) / float(weights.sum())


def best_candidate(candidates: Sequence[NamedStump], data: Sample, weights: Floats) -> Tree:
    errors = [stump.error(data, weights) for stump in candidates]
    enough = min(errors) + TIE
    first = next(place for place, error in enumerate(errors) if error <= enough)
    return candidates[first].learner(data, weights)


def read_candidates(candidates: Any, data: Sample) -> list[NamedStump]:
    if candidates is None:
        return []
    entries = read_list(candidates, "candidates")
    if not entries:
        raise InputError(
            "no_candidates", "candidates is empty. List a stump, or leave it out.", ("candidates",)
        )
    return [
        _read_stump(
            read_fields(entry, (*SPLIT_KEYS, "label"), "candidates", index), data, "candidates", index
        )
        for index, entry in enumerate(entries)
    ]


def read_picks(picks: Any, data: Sample) -> dict[int, NamedStump]:
    by_round: dict[int, NamedStump] = {}
    for index, entry in enumerate([] if picks is None else read_list(picks, "picks")):
        fields = read_fields(entry, ("round", *SPLIT_KEYS, "label"), "picks", index)
        number = PICK_ROUND.check(fields.pop("round", None), "picks", index)
        if number is None or number in by_round:
            raise InputError(
                "bad_pick_round",
                f"Row {index + 1} of picks needs a round that no other pick has.",
                ("picks", index, "round"),
                row=index + 1,
            )
        by_round[number] = _read_stump(fields, data, "picks", index)
    return by_round


def read_split(fields: Json, feature_count: int, *loc: str | int) -> tuple[int, float]:
    """The feature and threshold of a split that a caller wrote."""
    if "feature" not in fields or not is_number(fields.get("threshold")) or fields.keys() - SPLIT_KEYS:
        raise InputError(
            "bad_stump",
            f"{path(loc)} needs either a feature and a finite threshold, or a label alone.",
            loc,
            field=path(loc),
        )
    feature = Option("feature", "integer", None, "The column to split.", 0, feature_count - 1)
    return feature.check(fields["feature"], *loc), float(fields["threshold"])


def _read_stump(fields: Json, data: Sample, *loc: str | int) -> NamedStump:
    def side(key: str) -> int | None:
        return find_class(fields[key], data.classes, *loc, key) if key in fields else None

    if fields.keys() == {"label"}:
        return NamedStump(None, 0.0, side("label"), side("label"))
    return NamedStump(*read_split(fields, len(data.columns), *loc), side("left"), side("right"))
