"""A problem, and each of its rounds as the engine works it out."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import adaboost
from adaboost import InputError

from ..core import operations
from ..core.costs import Cost
from ..core.limits import RegionCaps
from ..core.requests import TrainRequest
from ..core.wording import name_features
from .seeded import normal_seed, seeded_points

Json = dict[str, Any]

MOST_POINTS, MOST_FEATURES, MOST_ROUNDS, MOST_STUMPS = 50, 5, 20, 100
_BY_POINT = ("points", "labels", "sample_weights")
_ARGUMENTS = (*_BY_POINT, "classes", "candidates")
# A fixed list, so that an option added in a later release does not void the codes handed in.
_IDENTITY = (*_ARGUMENTS, "rounds", "stop_at_zero_error", "learning_rate", "grid", "rounding")
_STUMP_FIELDS = ("label", "feature", "threshold", "left", "right")


@dataclass(frozen=True)
class Problem:
    """`arguments` are those of `adaboost.train`. An instructor's own problem has no seed."""

    seed: str | None
    arguments: Json
    feature_names: list[str]

    @property
    def points(self) -> list[list[float]]:
        return list(self.arguments["points"])

    @property
    def labels(self) -> list[Any]:
        return list(self.arguments["labels"])

    @cached_property
    def solution(self) -> adaboost.Run:
        """The run in which the engine breaks every tie."""
        return adaboost.train(**self.arguments)

    @cached_property
    def identity(self) -> str | int:
        """What an answer code remembers of its problem: the seed, or else a checksum."""
        if self.seed is not None:
            return normal_seed(self.seed)
        # Numbers as floats, because a browser sends 1.0 as 1.
        plain = json.loads(json.dumps([self.arguments.get(name) for name in _IDENTITY]), parse_int=float)
        return zlib.crc32(json.dumps(plain, sort_keys=True).encode())

    def request(self, picks: list[Json]) -> Json:
        """The arguments that run just the picked rounds."""
        return self.arguments | {"picks": picks, "rounds": max(len(picks), 1)}

    def next_round(self, picks: list[Json]) -> adaboost.Round | None:
        """The round that follows these picks, with the engine's own stump; None if the run is over."""
        number = len(picks) + 1
        if number > self.solution.options.rounds:
            return None
        request: Json = self.request(picks) | {"rounds": number}
        rounds = adaboost.train(**request).rounds
        return rounds[-1] if len(rounds) == number else None

    def last_round(self, picks: list[Json]) -> adaboost.Round:
        """The round of the last pick."""
        return adaboost.train(**self.request(picks)).rounds[-1]

    def votes(self, stump: Json) -> list[Any]:
        """The label that a stump gives each point."""
        if "label" in stump:
            return [stump["label"]] * len(self.points)
        feature, threshold = stump["feature"], stump["threshold"]
        return [stump["left" if point[feature] <= threshold else "right"] for point in self.points]


def seeded_problem(seed: str) -> Problem:
    """The problem of a seed."""
    if not normal_seed(seed):
        raise InputError(
            "empty_seed", "The seed is empty. Give a student number, or any short text.", ("seed",)
        )
    points, labels = seeded_points(seed)
    return Problem(seed, {"points": points, "labels": labels}, name_features(None, 2))


def own_problem(request: TrainRequest) -> Problem:
    """An instructor's training points and options, if they can be worked by hand."""
    _check_size("candidates", len(request.candidates or ()), MOST_STUMPS)
    _check_size("grid", request.grid or 0, MOST_STUMPS)
    plain = request.method.name == "discrete" and request.tree_depth == 1 and not request.resample
    if not plain or request.criterion == "gini" or request.picks:
        raise _not_for_practice()
    # One round past the limit is enough to tell that the run is too long.
    short = request.model_copy(update={"rounds": min(request.rounds, MOST_ROUNDS + 1), "include": []})
    answer = operations.train(short, _admit)
    names = name_features(answer["feature_names"], len(answer["features"]))
    _check_numbers(answer["features"], names)
    _check_size("rounds", len(answer["rounds"]), MOST_ROUNDS)
    if not answer["rounds"]:
        msg = "No stump is better than chance on these points, so there is no round to work. Change a point."
        raise InputError("nothing_to_practise", msg, ("problem",))
    given: Json = {**short.given(), **answer}
    arguments: Json = {name: given[name] for name in _ARGUMENTS if name in given}
    held_out = answer.get("held_out") or ()
    for name in arguments.keys() & _BY_POINT:
        arguments[name] = [value for row, value in enumerate(arguments[name]) if row not in held_out]
    run = adaboost.train(**arguments, **answer["options"])
    # As the engine writes them out, so that a default left unsaid makes no other problem.
    return Problem(None, run.request(), names)


def _check_numbers(features: Sequence[Mapping[str, Any]], names: list[str]) -> None:
    for feature, name in zip(features, names, strict=True):
        if feature.get("categories") or feature.get("missing"):
            msg = (
                f'Practice needs a number in every cell, but the feature "{name}" has categories or '
                "missing values. Leave it out, or write it as numbers that a threshold can split."
            )
            raise InputError("practice_needs_numbers", msg, ("problem",), feature=name)


def _admit(cost: Cost) -> RegionCaps:
    _check_size("points", cost.points, MOST_POINTS)
    _check_size("features", cost.features, MOST_FEATURES)
    if cost.classes > 2:
        raise _not_for_practice()
    return RegionCaps()


def _not_for_practice() -> InputError:
    return InputError(
        "not_for_practice",
        "Practice is discrete AdaBoost on two classes, with stumps chosen by their error. "
        "Use two classes, and leave out algorithm, depth, criterion, resample and picks.",
        ("problem",),
    )


def _check_size(field: str, count: int, limit: int) -> None:
    if count > limit:
        msg = f"{field}: a practice problem may have at most {limit}. Lower that."
        raise InputError("practice_too_large", msg, ("problem", field), field=field, limit=limit)


def candidates(round: adaboost.Round) -> list[Json]:
    """Every stump on offer in a round, with its `error` and whether it is `tied` for the lowest."""
    errors = round.candidate_errors
    assert errors is not None
    splits = [
        {
            "feature": curve["feature"],
            "threshold": threshold,
            "left": curve["left"],
            "right": curve["right"],
            "error": curve["errors"][index],
            "tied": index in curve["ties"],
        }
        for curve in errors["curves"]
        for index, threshold in enumerate(curve["thresholds"])
    ]
    return [*sorted(splits, key=lambda stump: (stump["feature"], stump["threshold"])), *errors["stumps"]]


def bare(stump: Json) -> Json:
    """A stump as a pick writes it, with nothing that gives its error away."""
    return {field: stump[field] for field in _STUMP_FIELDS if field in stump}
