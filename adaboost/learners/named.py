"""Weak learners that take their stumps from the caller, in `picks` and `candidates`, or from a record."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arithmetic import TIE, heaviest, total, weight_of
from ..arrays import Floats, Ints, Json
from ..checks import Option, is_number, path, read_fields, read_list
from ..data.labels import find_class
from ..data.sample import Sample
from ..errors import InputError, quoted
from .trees import Hypothesis, Split, Tree, WeakLearner

SPLIT_KEYS = ("feature", "threshold", "categories", "missing", "left", "right")
MISSING = Option("missing", "string", None, "The side of missing values.", choices=("left", "right"))
MOST_ROUNDS = 1_000_000
PICK_ROUND = Option("round", "integer", None, "The round of a pick.", 1, MOST_ROUNDS)


@dataclass(frozen=True)
class NamedStump:
    """A split of classes by their place, where None is the side's heaviest; or one class, for a constant."""

    rule: Split | int
    data: Sample

    def settled(self, weights: Floats) -> Split | int:
        """The rule with a class on each side, and with missing values on the side that errs less."""
        rule, count = self.rule, len(self.data.classes)
        if isinstance(rule, Split) and rule.missing is None and self.data.x.features[rule.feature].missing:
            both = [NamedStump(rule._replace(missing=side), self.data) for side in ("right", "left")]
            return _best(both, weights).settled(weights)
        if isinstance(rule, int) or None not in (rule.left, rule.right):
            return rule
        totals = np.bincount(rule.goes_right(self.data.x) * count + self.data.y, weights, 2 * count).tolist()
        return rule._replace(
            left=heaviest(totals[:count]) if rule.left is None else rule.left,
            right=heaviest(totals[count:]) if rule.right is None else rule.right,
        )

    def error(self, weights: Floats) -> float:
        wrong = Tree(self.settled(weights)).predict(self.data.x) != self.data.y
        return weight_of(wrong, weights) / total(weights)


def _best(stumps: list[NamedStump], weights: Floats) -> NamedStump:
    errors = [stump.error(weights) for stump in stumps]
    enough = min(errors) + TIE
    return next(stump for stump, error in zip(stumps, errors, strict=True) if error <= enough)


class Candidates:
    """Takes the best of the caller's stumps, and the earlier of two that tie."""

    def __init__(self, candidates: Any, data: Sample) -> None:
        self.stumps = []
        for index, entry in enumerate(read_list(candidates, "candidates")):
            fields = read_fields(entry, (*SPLIT_KEYS, "label"), "candidates", index)
            self.stumps.append(_read_stump(fields, data, "candidates", index))
        if not self.stumps:
            message = "candidates is empty. List a stump, or leave it out."
            raise InputError("no_candidates", message, ("candidates",))

    def fit(self, targets: Ints, weights: Floats) -> Tree:
        return Tree(_best(self.stumps, weights).settled(weights))


class Picks:
    """Takes the caller's stump in the rounds that have one, and asks `otherwise` in the rest."""

    def __init__(self, picks: Any, data: Sample, otherwise: WeakLearner) -> None:
        self.otherwise = otherwise
        self.round = 0
        self.by_round: dict[int, NamedStump] = {}
        for index, entry in enumerate(read_list(picks, "picks")):
            fields = read_fields(entry, ("round", *SPLIT_KEYS, "label"), "picks", index)
            number = PICK_ROUND.check(fields.pop("round", None), "picks", index)
            if number is None or number in self.by_round:
                message = f"Row {index + 1} of picks needs a round that no other pick has."
                raise InputError("bad_pick_round", message, ("picks", index, "round"), row=index + 1)
            self.by_round[number] = _read_stump(fields, data, "picks", index)

    def fit(self, targets: Ints, weights: Floats) -> Hypothesis:
        self.round += 1
        pick = self.by_round.get(self.round)
        return Tree(pick.settled(weights)) if pick else self.otherwise.fit(targets, weights)

    def refuse_latest(self, error: float) -> None:
        """The latest hypothesis was no better than chance, which is the caller's fault if it was a pick."""
        if self.round in self.by_round:
            raise InputError(
                "bad_pick",
                f"The pick for round {self.round} has error {error:.4g}, no better than chance. "
                "Pick another.",
                ("picks", list(self.by_round).index(self.round)),
                round=self.round,
                error=error,
            )


class Recorded:
    """Gives hypotheses that were fitted before, in turn."""

    def __init__(self, hypotheses: Iterable[Hypothesis]) -> None:
        self.remaining = iter(hypotheses)

    def fit(self, targets: Any, weights: Floats) -> Hypothesis:
        return next(self.remaining)

    fit_drawn = fit

    def fit_each(self, targets: Any, draws: Iterable[Ints]) -> Iterable[Hypothesis]:
        return (hypothesis for _, hypothesis in zip(draws, self.remaining, strict=False))


def read_split(fields: Json, feature_count: int, *loc: str | int) -> Split:
    """A split that a caller wrote, without its sides."""
    names, threshold = fields.get("categories"), fields.get("threshold")
    listed = isinstance(names, list | tuple) and all(isinstance(n, str) or is_number(n) for n in names)
    has_test = listed and threshold is None if "categories" in fields else is_number(threshold)
    if "feature" not in fields or not has_test or fields.keys() - SPLIT_KEYS:
        message = f"{path(loc)} needs a feature with a finite threshold or with categories, or a label alone."
        raise InputError("bad_stump", message, loc, field=path(loc))
    feature = Option("feature", "integer", None, "The column to split.", 0, feature_count - 1)
    place, missing = feature.check(fields["feature"], *loc), MISSING.check(fields.get("missing"), *loc)
    if listed:
        return Split(place, None, None, None, tuple(fields["categories"]), missing)
    return Split(place, float(fields["threshold"]), None, None, None, missing)


def _read_stump(fields: Json, data: Sample, *loc: str | int) -> NamedStump:
    def side(key: str) -> Any:
        return find_class(fields[key], data.classes, *loc, key) if key in fields else None

    if fields.keys() == {"label"}:
        return NamedStump(side("label"), data)
    split = read_split(fields, len(data.x.features), *loc)
    feature = data.x.features[split.feature]
    if (split.categories is None) != (feature.categories is None) or {*(split.categories or ())} - {
        *feature.places
    }:
        field, known = path(loc), quoted(feature.categories and list(feature.categories))
        wanted = f"some of the categories {known}" if feature.categories else "a threshold"
        message = f"{field} must split feature {split.feature} by {wanted}."
        raise InputError("bad_stump_test", message, loc, field=field, feature=split.feature, categories=known)
    missing = split.missing if feature.missing else None
    return NamedStump(split._replace(left=side("left"), right=side("right"), missing=missing), data)
