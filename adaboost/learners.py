"""Weak learners: a leaf, a split, or a caller's own classifier."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeAlias

import numpy as np

from .arrays import Floats, Ints, Json, Label, Mask
from .inputs import encode, find_class, read_list

# A learner's leaves, and for each point the place of the leaf it reaches (a stump's are booleans).
Routes: TypeAlias = tuple[list["Leaf"], Ints | Mask]


@dataclass(slots=True)
class Leaf:
    """Says `label`. `score` is what it adds to F or, past two classes, to its label's total.

    A leaf alone is the constant stump.
    """

    label: Label
    class_index: int = field(repr=False)
    score: float = 0.0
    feature: ClassVar[None] = None
    threshold: ClassVar[None] = None

    def route(self, columns: Floats) -> Routes:
        return [self], np.zeros(columns.shape[1], np.intp)

    def leaves(self) -> list["Leaf"]:
        return [self]

    def splits(self) -> list["Split"]:
        return []

    def as_json(self) -> Json:
        return {"label": self.label, "score": self.score}


@dataclass(slots=True)
class Split:
    """Sends a point left if `x[feature] <= threshold`, else right."""

    feature: int
    threshold: float
    left: "Tree"
    right: "Tree"

    def route(self, columns: Floats) -> Routes:
        if isinstance(self.left, Leaf) and isinstance(self.right, Leaf):
            return [self.right, self.left], columns[self.feature] <= self.threshold
        leaves: list[Leaf] = []
        reached = np.empty(columns.shape[1], np.intp)
        waiting: list[tuple[Tree, Ints]] = [(self, np.arange(columns.shape[1]))]
        while waiting:
            node, rows = waiting.pop()
            if isinstance(node, Leaf):
                reached[rows] = len(leaves)
                leaves.append(node)
            else:
                left = columns[node.feature].take(rows) <= node.threshold
                waiting += (node.left, rows.compress(left)), (node.right, rows.compress(~left))
        return leaves, reached

    def leaves(self) -> list[Leaf]:
        return self.left.leaves() + self.right.leaves()

    def splits(self) -> list["Split"]:
        return [self, *self.left.splits(), *self.right.splits()]

    def as_json(self) -> Json:
        return {
            "feature": self.feature,
            "threshold": self.threshold,
            "left": self.left.as_json(),
            "right": self.right.as_json(),
        }


class PluggedIn:
    """A fitted copy, `model`, of the caller's classifier. It acts as a tree with one leaf per class."""

    feature: ClassVar[None] = None
    threshold: ClassVar[None] = None

    def __init__(self, model: Any, classes: list[Label]) -> None:
        self.model = model
        self._classes = classes
        self._leaves = [Leaf(label, k) for k, label in enumerate(classes)]

    def route(self, columns: Floats) -> Routes:
        count = columns.shape[1]
        said = read_list(np.reshape(self.model.predict(columns.T), count), "learner") if count else []
        for label in set(said):
            find_class(label, self._classes, "learner")
        return self._leaves, encode(said, self._classes).astype(np.intp)

    def leaves(self) -> list[Leaf]:
        return self._leaves

    def splits(self) -> list[Split]:
        return []

    def as_json(self) -> None:
        """JSON cannot hold a caller's classifier."""


Tree: TypeAlias = Leaf | Split
Learner: TypeAlias = Leaf | Split | PluggedIn


def classes_said(routes: Routes, like: Ints) -> Ints:
    """The class that the learner gives each point, in the integer type of `like`."""
    leaves, reached = routes
    return np.array([leaf.class_index for leaf in leaves], like.dtype).take(reached)
