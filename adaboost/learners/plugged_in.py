"""A caller's own classifier as the weak learner."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Ints, Label
from ..checks import read_list
from ..data.labels import encode, find_class, label_array
from ..data.points import Points
from ..data.sample import Sample
from ..errors import InputError
from .trees import Leaf, Routes, Split


class Classifiers:
    """Fits a fresh copy of `classifier` each round."""

    def __init__(self, classifier: Any, data: Sample) -> None:
        usable = all(callable(getattr(classifier, name, None)) for name in ("fit", "predict"))
        if not usable or isinstance(classifier, type):
            message = "learner must be an object with fit(X, y, sample_weight) and predict(X)."
            raise InputError("bad_learner", message, ("learner",))
        self.classifier = classifier
        self.data = data

    def fit(self, targets: Ints, weights: Floats) -> "PluggedIn":
        model, classes = copy.deepcopy(self.classifier), self.data.classes
        # Copies, because a classifier may write into what it is given.
        model.fit(self.data.x.rows(), label_array(classes).take(targets), sample_weight=weights.copy())
        return PluggedIn(model, classes)


@dataclass(frozen=True)
class PluggedIn:
    """A fitted copy, `model`, of the caller's classifier. It acts as a tree with a leaf for each class."""

    model: Any
    classes: list[Label]
    by_class: tuple[Leaf, ...] = ()
    feature: ClassVar[None] = None
    threshold: ClassVar[None] = None

    def predict(self, x: Points) -> Ints:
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
