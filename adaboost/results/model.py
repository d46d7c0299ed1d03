"""An ensemble that predicts: the classes and the learners, and nothing else."""

from collections.abc import Iterator, Sequence
from typing import Any

from numpy.typing import ArrayLike, NDArray

from ..arrays import Floats, Json
from ..checks import Option, read_list
from ..data.features import Feature
from ..data.labels import read_classes
from ..data.points import Points, read_points, read_some_features
from ..errors import InputError
from ..learners.trees import Node
from .reading import features_in, read_learners
from .task import Task


class Model:
    """In each method, `round` uses only the learners up to that round; round 0 uses none."""

    def __init__(self, task: Task, learners: Sequence[Node], features: Sequence[Feature]) -> None:
        self.task: Any = task
        self.classes = task.classes
        self.learners = learners
        self.features = features

    @staticmethod
    def from_json(classes: Any, learners: Any) -> "Model":
        """The model of a run's `classes`, which targets do without, and its rounds' JSON learners."""
        listed = () if classes is None else read_list(classes, "classes")
        return LearnersAlone(*read_learners(learners, read_classes(listed) if listed else []))

    def predict(self, points: ArrayLike, round: int | None = None) -> NDArray[Any]:
        """The label of each point, or its target."""
        predictions: NDArray[Any] = self.task.predictions(self.tally(points, round))
        return predictions

    def scores(self, points: ArrayLike, round: int | None = None) -> Floats:
        """F for each point; past two classes, a vote total for each class."""
        scores: Floats = self.tally(points, round).scores()
        return scores

    def probabilities(self, points: ArrayLike, round: int | None = None) -> Floats:
        """A row for each point and a column for each class."""
        if not self.classes:
            message = "A model of targets has no probabilities. Use predict."
            raise InputError("bad_model", message, ("targets",))
        shares: Floats = self.tally(points, round).probabilities()
        return shares

    def predictions_as_json(self, points: ArrayLike) -> Json:
        """`labels`, `scores` and `probabilities`, or `targets`, from one pass over the learners."""
        answer: Json = self.task.as_json(self.tally(points))
        return answer

    def tally(self, points: ArrayLike, round: int | None = None) -> Any:
        last = self.check_round(round)
        return next(tally for number, tally in enumerate(self.stages(points)) if number == last)

    def stages(self, points: ArrayLike) -> Iterator[Any]:
        """The votes at the start and after each round: one `Tally` or `Fit`, added to in place."""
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

    def __init__(self, task: Task, learners: list[Node], feature_count: int | None) -> None:
        super().__init__(task, learners, ())
        self._used, self._feature_count = features_in(learners), feature_count

    def read(self, points: ArrayLike) -> Points:
        return read_some_features(points, self._used, self._feature_count)
