"""Trees, and the shape of a weak learner.

A *hypothesis* is what a weak learner returns. Its leaves hold plain outputs: a class's place among the
classes, or a number. A model holds the same splits with a `Leaf`, a label and a score, in their place.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from ..arithmetic import gather
from ..arrays import Floats, Ints, Json, Label, Mask
from ..data.features import Category
from ..data.points import Points

# A split, or whatever a leaf holds.
Node: TypeAlias = Any
# A tree's leaves from left to right, and the place of the one that each point reaches.
Routes: TypeAlias = tuple[list[Node], Ints | Mask]
# Down to this depth it is faster to ask every split about every point than to sort the points out.
SHALLOW = 3


class Hypothesis(Protocol):
    def predict(self, x: Points) -> Any:
        """The output at each point."""

    def map(self, change: Callable[[Any], "Leaf"]) -> Node:
        """The same rule with `change(output)` in place of each output."""


class WeakLearner(Protocol):
    def fit(self, targets: Any, weights: Floats) -> Hypothesis:
        """`targets` are classes by their place, or numbers of any size; one for each training point."""


class Leaf(NamedTuple):
    """Says `label`. `score` is what it adds to F or, past two classes, to its label's total.

    With targets there is no label, and `score` is what the leaf adds, or its say in a mean or a median.
    In a median it has the weight `alpha`. A leaf alone is the constant stump.
    """

    label: Label | None
    score: float
    class_index: int = 0
    alpha: float | None = None

    @property
    def feature(self) -> None:
        return None

    @property
    def threshold(self) -> None:
        return None

    def __repr__(self) -> str:
        return f"Leaf({', '.join(f'{key}={value!r}' for key, value in self.as_json().items())})"

    def route(self, x: Points) -> Routes:
        return route(self, x)

    def leaves(self) -> list["Leaf"]:
        return [self]

    def splits(self) -> list["Split"]:
        return []

    def as_json(self) -> Json:
        if self.label is not None:
            return {"label": self.label, "score": self.score}
        return {"score": self.score} if self.alpha is None else {"score": self.score, "alpha": self.alpha}


class Split(NamedTuple):
    """Sends a point left if `x[feature] <= threshold`, or if it is one of `categories`; else right.

    `missing` is the side of a point without a value, if training met any in this feature.
    """

    feature: int
    threshold: Any
    left: Node
    right: Node
    categories: tuple[Category, ...] | None = None
    missing: str | None = None

    def __repr__(self) -> str:
        return f"Split({', '.join(f'{key}={value!r}' for key, value in self.fields().items())})"

    def fields(self) -> Json:
        test = (
            {"threshold": self.threshold} if self.categories is None else {"categories": [*self.categories]}
        )
        fields = {"feature": self.feature, **test, "left": self.left, "right": self.right}
        return fields | {"missing": self.missing} if self.missing else fields

    def goes_right(self, x: Points, rows: Ints | None = None) -> Mask:
        values = x.columns[self.feature]
        values = values if rows is None else gather(values, rows)
        if self.categories is None:
            # No comparison holds for a missing number.
            right: Mask = ~(values <= self.threshold) if self.missing == "right" else values > self.threshold
            return right
        places = x.features[self.feature].places
        by_place = np.ones(len(places), np.bool_)
        by_place[[places[name] for name in (*self.categories, *[None] * (self.missing == "left"))]] = False
        by_category: Mask = gather(by_place, values.astype(np.intp))
        return by_category

    def route(self, x: Points) -> Routes:
        return route(self, x)

    def leaves(self) -> list[Node]:
        return leaves_of(self)

    def splits(self) -> list["Split"]:
        found = [self]
        for split in found:
            if isinstance(split.left, Split):
                found.append(split.left)
            if isinstance(split.right, Split):
                found.append(split.right)
        return found

    def as_json(self) -> Json:
        fields = self.fields()
        fields["left"], fields["right"] = self.left.as_json(), self.right.as_json()
        return fields


def leaves_of(node: Node) -> list[Node]:
    return leaves_of(node.left) + leaves_of(node.right) if isinstance(node, Split) else [node]


def route(root: Node, x: Points) -> Routes:
    if isinstance(root, Split) and type(root.left) is not Split and type(root.right) is not Split:
        return [root.left, root.right], root.goes_right(x)
    leaves: list[Node] = []
    if isinstance(root, Split) and _is_shallow(root, SHALLOW):
        return leaves, _places(root, x, leaves)
    reached = np.empty(len(x), np.intp)
    waiting = [(root, np.arange(len(x)))]
    while waiting:
        node, rows = waiting.pop()
        if isinstance(node, Split):
            right = node.goes_right(x, rows)
            waiting += (node.right, rows.compress(right)), (node.left, rows.compress(~right))
        else:
            reached[rows] = len(leaves)
            leaves.append(node)
    return leaves, reached


def _is_shallow(node: Node, depth: int) -> bool:
    if type(node) is not Split:
        return True
    return depth > 0 and _is_shallow(node.left, depth - 1) and _is_shallow(node.right, depth - 1)


def _places(node: Node, x: Points, leaves: list[Node]) -> Any:
    """Adds the node's leaves to `leaves`, and gives the place of the one that each point would reach."""
    if type(node) is not Split:
        leaves.append(node)
        return np.uint8(len(leaves) - 1)
    left, right = _places(node.left, x, leaves), _places(node.right, x, leaves)
    return left + (right - left) * node.goes_right(x).view(np.uint8)


def _mapped(node: Node, change: Callable[[Any], Node]) -> Node:
    if not isinstance(node, Split):
        return change(node)
    feature, threshold, left, right, categories, missing = node
    return Split(feature, threshold, _mapped(left, change), _mapped(right, change), categories, missing)


class Tree(NamedTuple):
    """A hypothesis of splits. A `root` that is an output makes it a constant."""

    root: Node

    def route(self, x: Points) -> Routes:
        return route(self.root, x)

    def predict(self, x: Points) -> Any:
        outputs, reached = route(self.root, x)
        return gather(np.array(outputs), reached)

    def map(self, change: Callable[[Any], Node]) -> Node:
        return _mapped(self.root, change)

    def with_leaves(self, outputs: Iterable[float]) -> "Tree":
        """The same splits with other outputs, from left to right."""
        remaining = iter(outputs)
        return Tree(_mapped(self.root, lambda _: next(remaining)))


class TwoClassStump(NamedTuple):
    """A `Tree` of one split with the class `left` on the left and the other on the right, only faster."""

    feature: int
    threshold: float
    left: int

    def predict(self, x: Points) -> Any:
        values = x.columns[self.feature]
        return (values <= self.threshold if self.left else values > self.threshold).view(np.uint8)

    def map(self, change: Callable[[Any], Leaf]) -> Node:
        return Split(self.feature, self.threshold, change(self.left), change(1 - self.left))
