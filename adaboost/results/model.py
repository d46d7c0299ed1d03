"""An ensemble that predicts: the classes and the learners, and nothing else."""

from collections.abc import Iterator, Sequence
from typing import Any

from numpy.typing import ArrayLike, NDArray

from ..arrays import Floats, Json
from ..checks import Option
from ..data.features import Feature
from ..data.labels import read_classes
from ..data.points import Points, read_points, read_some_features
from ..learners.trees import Node
from .reading import features_in, read_learners
from .task import Classification
from .votes import Tally


class Model:
    """In each method, `round` uses only the learners up to that round; round 0 uses none."""

    def __init__(self, task: Classification, learners: Sequence[Node], features: Sequence[Feature]) -> None:
        self.task = task
        self.classes = task.classes
        self.learners = learners
        self.features = features

    @staticmethod
    def from_json(classes: Any, learners: Any) -> "Model":
        """The model that a run's `classes` and its rounds' JSON learners describe."""
        ordered = read_classes(classes)
        return LearnersAlone(Classification(ordered), *read_learners(learners, ordered))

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
        x = self.read(points)
        tally = self.task.tally(len(x))
        yield tally
        for learner in self.learners:
            if len(x):
                tally.add(learner.route(x))
            yield tally

    def check_round(self, round: int | None) -> int:
        count = len(self.learners)
        number: int = Option("round", "integer", count, "The last round to use.", 0, count).check(round)
        return number

    def read(self, points: ArrayLike) -> Points:
        """The points, checked against the model's features."""
        return read_points(points, "points", self.features)


class LearnersAlone(Model):
    """A model that knows only the features that its splits use and, if it was told, how many there are."""

    def __init__(self, task: Classification, learners: list[Node], feature_count: int | None) -> None:
        super().__init__(task, learners, ())
        self._used, self._feature_count = features_in(learners), feature_count

    def read(self, points: ArrayLike) -> Points:
        return read_some_features(points, self._used, self._feature_count)
