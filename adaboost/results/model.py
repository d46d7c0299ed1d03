"""An ensemble that predicts: the classes and the learners, and nothing else."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Floats, Json, Label
from ..checks import Option, path, read_fields, read_list
from ..data.labels import find_class, read_classes
from ..data.points import Feature, Points, check_width, read_points
from ..errors import InputError
from ..learners.named import SPLIT_KEYS, read_split
from ..learners.trees import Leaf, Node
from ..options import OPTIONS
from .task import Classification
from .votes import Tally

# Far above any score that training gives, and small enough that no sum of scores overflows.
LARGEST_SCORE = 1e100
MOST_FEATURES = 2**31


class Model:
    """In each method, `round` uses only the learners up to that round; round 0 uses none."""

    def __init__(
        self, task: Classification, learners: Sequence[Node], features: Sequence[Feature] | None
    ) -> None:
        self.task = task
        self.classes = task.classes
        self.learners = learners
        self.features = features

    @staticmethod
    def from_json(classes: Any, learners: Any) -> "Model":
        """The model that a run's `classes` and its rounds' JSON learners describe."""
        ordered = read_classes(classes)
        entries = enumerate(read_list(learners, "learners"))
        trees = [_read_tree(entry, ordered, "learners", index) for index, entry in entries]
        return Model(Classification(ordered), trees, None)

    def predict(self, points: ArrayLike, round: int | None = None) -> NDArray[Any]:
        """The label of each point."""
        return self.task.predictions(self.tally(points, round))

    def scores(self, points: ArrayLike, round: int | None = None) -> Floats:
        """F for each point; past two classes, a vote total for each class."""
        return self.tally(points, round).scores()

    def probabilities(self, points: ArrayLike, round: int | None = None) -> Floats:
        """A row for each point and a column for each class."""
        return self.tally(points, round).probabilities()

    def predictions_as_json(self, points: ArrayLike) -> Json:
        """`labels`, `scores` and `probabilities`, from one pass over the learners."""
        return self.task.as_json(self.tally(points))

    def tally(self, points: ArrayLike, round: int | None = None) -> Tally:
        last = self.check_round(round)
        return next(tally for number, tally in enumerate(self.stages(points)) if number == last)

    def stages(self, points: ArrayLike) -> Iterator[Tally]:
        """The votes at the start and after each round: one `Tally`, added to in place."""
        x = self._read(points)
        tally = self.task.tally(len(x))
        yield tally
        for learner in self.learners:
            tally.add(learner.route(x))
            yield tally

    def check_round(self, round: int | None) -> int:
        count = len(self.learners)
        number: int = Option("round", "integer", count, "The last round to use.", 0, count).check(round)
        return number

    def _read(self, points: ArrayLike) -> Points:
        x = read_points(points, "points", self.features)
        if self.features is not None:
            return x
        needed = 1 + max((split.feature for tree in self.learners for split in tree.splits()), default=0)
        if len(x) == 0:
            return Points(np.empty((needed, 0)), ())
        check_width("points", 0, len(x.columns), max(needed, len(x.columns)))
        return x


def _read_tree(entry: Any, classes: list[Label], *loc: str | int) -> Node:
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
    return read_split(fields, MOST_FEATURES, *loc)._replace(left=left, right=right)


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
    return Leaf(classes[place], score, place)
