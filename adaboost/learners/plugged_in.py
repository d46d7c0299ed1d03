"""A caller's own classifier or regressor as the weak learner."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Ints, Label
from ..checks import read_list
from ..data.labels import encode, find_class, label_array
from ..data.points import Points, read_numbers
from ..data.sample import Sample
from ..errors import InputError
from .trees import Hypothesis, Leaf, Routes, Split


class Copies:
    """Fits a fresh copy of `model` each round."""

    def __init__(self, model: Any, data: Sample) -> None:
        usable = all(callable(getattr(model, name, None)) for name in ("fit", "predict"))
        if not usable or isinstance(model, type):
            message = "learner must be an object with fit(X, y, sample_weight) and predict(X)."
            raise InputError("bad_learner", message, ("learner",))
        self.model = model
        self.data = data

    def fit(self, targets: Any, weights: Floats) -> Hypothesis:
        # Copies, because a model may write into what it is given.
        return self._fitted(self.data.x.rows(), targets.copy(), sample_weight=weights.copy())

    def fit_drawn(self, targets: Any, counts: Ints) -> Hypothesis:
        """Repeats the rows, so the model need not take weights."""
        return self._fitted(self.data.x.rows().repeat(counts, axis=0), targets.repeat(counts))

    def _fitted(self, rows: Any, targets: Any, **weights: Floats) -> Hypothesis:
        model, classes = copy.deepcopy(self.model), self.data.classes
        model.fit(rows, label_array(classes).take(targets) if classes else targets, **weights)
        return PluggedIn(model, classes) if classes else PluggedInRegressor(model, classes)


@dataclass(frozen=True)
class PluggedIn:
    """A fitted copy, `model`, of the caller's classifier. It acts as a tree with a leaf for each class."""

    model: Any
    classes: list[Label]
    by_class: tuple[Leaf, ...] = ()
    feature: ClassVar[None] = None
    threshold: ClassVar[None] = None

    def predict(self, x: Points) -> Any:
        said = read_list(np.reshape(self.model.predict(x.rows()), len(x)), "learner") if len(x) else []
        for label in set(said):
            find_class(label, self.classes, "learner")
        return encode(said, self.classes)

    def map(self, change: Callable[[Any], Leaf]) -> "PluggedIn":
        return replace(self, by_class=tuple(map(change, range(len(self.classes)))))

    def route(self, x: Points) -> Routes:
        return self.leaves(), self.predict(x)

    def leaves(self) -> list[Leaf]:
        return list(self.by_class)

    def splits(self) -> list[Split]:
        return []

    def as_json(self) -> None:
        """JSON cannot hold a caller's classifier."""


@dataclass(frozen=True)
class PluggedInRegressor(PluggedIn):
    """It acts as a tree with a leaf for each point. `leaf` makes one from an output."""

    leaf: Any = None

    def predict(self, x: Points) -> Floats:
        return read_numbers(np.reshape(self.model.predict(x.rows()), len(x)) if len(x) else [], "learner")

    def map(self, change: Callable[[Any], Leaf]) -> "PluggedIn":
        return replace(self, leaf=change)

    def route(self, x: Points) -> Routes:
        return [*map(self.leaf, self.predict(x).tolist())], np.arange(len(x))
