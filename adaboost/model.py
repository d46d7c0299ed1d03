"""An ensemble that predicts: the classes and the learners, and nothing else."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, Json, Label
from .errors import InputError
from .inputs import check_width, find_class, label_array, read_classes, read_list, read_points
from .learners import Leaf, Learner, Split, Tree
from .options import OPTIONS, Option, path, read_fields
from .stumps import SPLIT_KEYS, read_split
from .votes import Tally

# Far above any score that training gives, and small enough that no sum of scores overflows.
LARGEST_SCORE = 1e100
MOST_FEATURES = 2**31


class Model:
    """In each method, `round` uses only the learners up to that round; round 0 uses none."""

    def __init__(self, classes: list[Label], learners: Sequence[Learner], feature_count: int | None) -> None:
        self.classes = classes
        self.learners = learners
        self.feature_count = feature_count

    @staticmethod
    def from_json(classes: Any, learners: Any) -> "Model":
        """The model that a run's `classes` and its rounds' JSON learners describe."""
        ordered = read_classes(classes)
        entries = enumerate(read_list(learners, "learners"))
        return Model(
            ordered, [_read_tree(entry, ordered, "learners", index) for index, entry in entries], None
        )

    def predict(self, points: ArrayLike, round: int | None = None) -> NDArray[Any]:
        """The label of each point."""
        return self.labels_of(self.tally(points, round))

    def scores(self, points: ArrayLike, round: int | None = None) -> Floats:
        """F for each point; past two classes, a vote total for each class."""
        return self.tally(points, round).scores()

    def probabilities(self, points: ArrayLike, round: int | None = None) -> Floats:
        """A row for each point and a column for each class."""
        return self.tally(points, round).probabilities()

    def predictions_as_json(self, points: ArrayLike) -> Json:
        """`labels`, `scores` and `probabilities`, from one pass over the learners."""
        tally = self.tally(points)
        return {
            "labels": self.labels_of(tally).tolist(),
            "scores": tally.scores().tolist(),
            "probabilities": tally.probabilities().tolist(),
        }

    def labels_of(self, tally: Tally) -> NDArray[Any]:
        labels: NDArray[Any] = label_array(self.classes).take(tally.winners())
        return labels

    def tally(self, points: ArrayLike, round: int | None = None) -> Tally:
        last = self.check_round(round)
        return next(tally for number, tally in enumerate(self.stages(points)) if number == last)

    def stages(self, points: ArrayLike) -> Iterator[Tally]:
        """The votes at the start and after each round: one `Tally`, added to in place."""
        columns = self._read(points)
        tally = Tally(len(self.classes), columns.shape[1])
        yield tally
        for learner in self.learners:
            tally.add(learner.route(columns))
            yield tally

    def check_round(self, round: int | None) -> int:
        count = len(self.learners)
        number: int = Option("round", "integer", count, "The last round to use.", 0, count).check(round)
        return number

    def _read(self, points: ArrayLike) -> Floats:
        if self.feature_count is not None:
            return read_points(points, "points", self.feature_count)
        columns = read_points(points, "points")
        needed = 1 + max((split.feature for tree in self.learners for split in tree.splits()), default=0)
        if columns.size == 0:
            return np.empty((needed, 0))
        check_width("points", 0, len(columns), max(needed, len(columns)))
        return columns


def _read_tree(entry: Any, classes: list[Label], *loc: str | int) -> Tree:
    fields = read_fields(entry, (*SPLIT_KEYS, "label", "score"), *loc)
    if fields.keys() == {"label", "score"}:
        return _read_leaf(fields, classes, *loc)
    deepest = OPTIONS["depth"].maximum or 0
    if fields.keys() != set(SPLIT_KEYS) or len(loc) - 2 >= deepest:
        field = path(loc[:2])
        raise InputError(
            "bad_tree",
            f"{field} must be a leaf (label, score) or a split (feature, threshold, left, right), "
            f"at most {deepest} deep.",
            loc,
            field=field,
            limit=deepest,
        )
    left, right = (_read_tree(fields[side], classes, *loc, side) for side in ("left", "right"))
    return Split(*read_split(fields, MOST_FEATURES, *loc), left, right)


def _read_leaf(fields: Json, classes: list[Label], *loc: str | int) -> Leaf:
    signed = len(classes) == 2
    option = Option(
        "score", "number", None, "A leaf's score.", -LARGEST_SCORE if signed else 0, LARGEST_SCORE
    )
    score = option.check(fields["score"], *loc)
    place = find_class(fields["label"], classes, *loc, "label")
    if signed and score != 0 and place != (score > 0):
        raise InputError(
            "score_against_label",
            f"The score of {path(loc)} has the other class's sign. Give classes in the run's order.",
            (*loc, "score"),
            field=path(loc),
        )
    return Leaf(classes[place], place, score)
