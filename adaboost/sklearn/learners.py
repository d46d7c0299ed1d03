"""An estimator's weak learners: the built-in trees as estimators, and a caller's estimator as a learner."""

import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone

from ..arrays import Floats, Ints
from ..data.points import Points
from ..learners.trees import Node, Split
from ..results.model import Model

LARGEST_SEED = np.iinfo(np.int32).max


@dataclass(frozen=True, eq=False)
class FittedTree:
    """One round's built-in learner. The labels in `tree` are places in `classes_`, which targets lack.

    `random_state` is the seed that scikit-learn gives that round's tree; this search has no use for one.
    """

    tree: Node
    classes_: NDArray[Any] | None
    random_state: int
    _model: Model

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        leaves, reached = self.tree.route(self._model.read(X))
        said = [leaf.score if self.classes_ is None else self.classes_[leaf.label] for leaf in leaves]
        answers: NDArray[Any] = np.array(said, getattr(self.classes_, "dtype", None)).take(reached)
        return answers


def impurity_gains(tree: Node, x: Points, y: NDArray[Any], weights: Floats) -> Floats:
    """The fall in weighted Gini impurity, or for floats in squared error, by each feature's splits."""
    gains, of_targets = np.zeros(len(x.features)), y.dtype.kind == "f"
    y = y - y.mean() if of_targets else y

    def purity(node: Node, rows: Ints) -> float:
        totals = np.array([y[rows] @ weights[rows]]) if of_targets else np.bincount(y[rows], weights[rows])
        own = float(totals @ totals / (weights[rows].sum() or 1))
        if isinstance(node, Split):
            right = node.goes_right(x, rows)
            gain = purity(node.left, rows[~right]) + purity(node.right, rows[right]) - own
            gains[node.feature] += max(gain, 0)
        return own

    purity(tree, np.arange(len(y)))
    return gains


class Reseeded:
    """Fits a clone of an estimator with fresh seeds, so that a random learner differs from round to round.

    The clone sees the caller's own labels, which its `class_weight` may name. Given a `table` that the
    engine cannot hold, such as a sparse one, it takes the engine's points for numbers of rows there.
    """

    def __init__(self, estimator: Any, random: Any, classes: NDArray[Any] | None, table: Any = None) -> None:
        self.estimator = estimator
        self.random = random
        self.classes = classes
        self.table = table

    def __deepcopy__(self, memo: dict[int, Any]) -> "Reseeded":
        # Each round's copy draws from the same stream.
        return copy.copy(self)

    def _rows(self, points: Floats) -> Any:
        return points if self.table is None else self.table[points[:, 0].astype(np.intp)]

    def fit(self, X: Floats, y: Any, **weights: Floats) -> None:
        self.fitted = clone(self.estimator)
        names = sorted(name for name in self.fitted.get_params() if name.split("__")[-1] == "random_state")
        self.fitted.set_params(**{name: self.random.randint(LARGEST_SEED) for name in names})
        self.fitted.fit(self._rows(X), y if self.classes is None else self.classes.take(y), **weights)

    def predict(self, X: Floats) -> Any:
        said = self.fitted.predict(self._rows(X))
        return said if self.classes is None else places_of(said, self.classes)


def places_of(said: Any, classes: NDArray[Any]) -> Ints:
    if not np.isin(said, classes).all():
        raise ValueError("estimator predicts values that are not classes of y. Give a classifier.")
    places: Ints = np.searchsorted(classes, said)
    return places
