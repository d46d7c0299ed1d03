"""The engine as a scikit-learn estimator. Needs the `sklearn` extra."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.metrics import accuracy_score
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .arrays import Floats, Ints
from .data.points import Feature, read_points
from .errors import InputError
from .learners.plugged_in import PluggedIn
from .learners.trees import Node, Split
from .results.votes import Tally
from .training import train

_PARAMETER_NAMES = {"rounds": "n_estimators", "depth": "max_depth", "sample_weights": "sample_weight"}


class AdaBoostClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """AdaBoost with the parameter names and defaults of `sklearn.ensemble.AdaBoostClassifier`.

    `algorithm`, `max_depth` and `criterion` are `adaboost.train`'s `algorithm`, `depth` and
    `criterion`. The last two shape the built-in trees, so an `estimator` of your own replaces them;
    `random_state` seeds only such an estimator. After `fit`, `run_` is the whole `adaboost.Run`, whose
    labels are places in `classes_`.
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        random_state: Any = None,
        algorithm: str = "discrete",
        max_depth: int = 1,
        criterion: str = "gini",
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.random_state = random_state
        self.algorithm = algorithm
        self.max_depth = max_depth
        self.criterion = criterion

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = self.algorithm == "discrete"
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        points, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        self.classes_, places = np.unique(labels, return_inverse=True)
        self.n_classes_ = len(self.classes_)
        try:
            self.run_ = train(
                points,
                places,
                rounds=self.n_estimators,
                stop_at_zero_error=False,
                algorithm=self.algorithm,
                learning_rate=self.learning_rate,
                sample_weights=sample_weight,
                **self._weak_learner(),
            )
        except InputError as error:
            # scikit-learn's checks, and its users' searches, look for these words.
            if error.type == "one_class":
                raise ValueError("y has only one class with weight. Boosting needs two.") from error
            if error.type == "needs_two_classes":
                raise ValueError(f"Only binary classification is supported. {error}") from error
            if name := _PARAMETER_NAMES.get(str(error.ctx.get("field"))):
                raise ValueError(error.msg.replace(error.ctx["field"], name)) from error
            raise
        return self

    def _weak_learner(self) -> dict[str, Any]:
        if self.estimator is None:
            return {"depth": self.max_depth, "criterion": self.criterion}
        return {"learner": _Reseeded(self.estimator, check_random_state(self.random_state), self.classes_)}

    @property
    def estimators_(self) -> list[Any]:
        """Each round's learner: a `FittedTree`, or the fitted clone of `estimator`."""
        return [
            h.model.fitted if isinstance(h, PluggedIn) else FittedTree(h, self.classes_, self.n_features_in_)
            for h in self.run_.learners
        ]

    @property
    def estimator_errors_(self) -> Floats:
        return np.array([step.error for step in self.run_.rounds])

    @property
    def estimator_weights_(self) -> Floats:
        """Twice alpha, as scikit-learn writes it. Only `"discrete"` has an alpha."""
        if self.run_.options.algorithm != "discrete":
            raise AttributeError(f"The algorithm {self.run_.options.algorithm} has no estimator_weights_.")
        return np.array([2 * (step.alpha or 0.0) for step in self.run_.rounds])

    @property
    def sample_weights_(self) -> Floats:
        """The weights at the start and after each round, (rounds + 1, samples)."""
        return np.array([self.run_.initial_weights, *(step.weights for step in self.run_.rounds)])

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of a learner's fall in Gini impurity, averaged by the size of the vote.

        A split whose sides say the same is merged away and earns nothing; scikit-learn counts it.
        """
        total = np.zeros(self.n_features_in_)
        points, y = self.run_.points, np.array(self.run_.labels)
        for step in self.run_.rounds:
            if isinstance(step.learner, PluggedIn):
                gains = step.learner.model.fitted.feature_importances_
            else:
                gains = _gini_gains(step.learner, points, y, step.weights_before)
            total += max(abs(leaf.score) for leaf in step.learner.leaves()) * gains / (gains.sum() or 1)
        shares: Floats = total / (total.sum() or 1)
        return shares

    def _points(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "run_")
        points: Floats = validate_data(self, X, dtype=np.float64, reset=False)
        return points

    def _tally(self, X: ArrayLike) -> Tally:
        points = self._points(X)
        return self.run_.tally(points)

    def _stages(self, X: ArrayLike) -> Iterator[Tally]:
        points = self._points(X)
        return islice(self.run_.stages(points), 1, None)

    def _labels(self, tally: Tally) -> NDArray[Any]:
        labels: NDArray[Any] = self.classes_.take(self.run_.task.predictions(tally))
        return labels

    def _by_class(self, columns: Floats) -> Floats:
        """A column for each of `classes_`: the run leaves out a class that has no weight."""
        full = np.zeros((len(columns), len(self.classes_)))
        full[:, np.array(self.run_.classes)] = columns
        return full

    def _scores(self, tally: Tally) -> Floats:
        return tally.scores() if len(self.classes_) == 2 else self._by_class(tally.level_totals().T)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self._labels(self._tally(X))

    def decision_function(self, X: ArrayLike) -> Floats:
        """F, or past two classes each class's vote total; not divided by the sum of the votes."""
        return self._scores(self._tally(X))

    def predict_proba(self, X: ArrayLike) -> Floats:
        return self._by_class(self._tally(X).probabilities())

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        return map(self._labels, self._stages(X))

    def staged_decision_function(self, X: ArrayLike) -> Iterator[Floats]:
        return map(self._scores, self._stages(X))

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        return (self._by_class(tally.probabilities()) for tally in self._stages(X))

    def staged_score(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        return (accuracy_score(y, said, sample_weight=sample_weight) for said in self.staged_predict(X))


@dataclass(frozen=True, eq=False)
class FittedTree:
    """One round's built-in learner. The labels in `tree` are places in `classes_`."""

    tree: Node
    classes_: NDArray[Any]
    n_features_in_: int

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        leaves, reached = self.tree.route(read_points(X, "X", [Feature()] * self.n_features_in_))
        labels: NDArray[Any] = self.classes_.take([int(leaf.label) for leaf in leaves]).take(reached)
        return labels


def _gini_gains(tree: Node, points: Floats, y: Ints, weights: Floats) -> Floats:
    """The fall in weighted Gini impurity that the tree's splits on each feature bring."""
    gains = np.zeros(points.shape[1])

    def purity(node: Node, rows: Ints) -> float:
        totals = np.bincount(y[rows], weights[rows])
        own = float(totals @ totals / (totals.sum() or 1))
        if isinstance(node, Split):
            left = points[rows, node.feature] <= node.threshold
            gain = purity(node.left, rows[left]) + purity(node.right, rows[~left]) - own
            gains[node.feature] += max(gain, 0)
        return own

    purity(tree, np.arange(len(y)))
    return gains


class _Reseeded:
    """Fits a clone of an estimator with fresh seeds, so that a random learner differs from round to round.

    The clone sees the caller's own labels, which its `class_weight` may name.
    """

    def __init__(self, estimator: Any, random: np.random.RandomState, classes: NDArray[Any]) -> None:
        self.estimator = estimator
        self.random = random
        self.classes = classes

    def __deepcopy__(self, memo: dict[int, Any]) -> "_Reseeded":
        # Each round's copy draws from the same stream.
        return copy.copy(self)

    def fit(self, X: Floats, y: NDArray[Any], sample_weight: Floats) -> None:
        self.fitted = clone(self.estimator)
        names = sorted(name for name in self.fitted.get_params() if name.split("__")[-1] == "random_state")
        self.fitted.set_params(**{name: self.random.randint(np.iinfo(np.int32).max) for name in names})
        self.fitted.fit(X, self.classes.take(y), sample_weight=sample_weight)

    def predict(self, X: Floats) -> Any:
        said = self.fitted.predict(X)
        if not np.isin(said, self.classes).all():
            raise ValueError("estimator predicts values that are not classes of y. Give a classifier.")
        return np.searchsorted(self.classes, said)
