"""AdaBoost as a scikit-learn classifier."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax
from sklearn.base import ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, has_fit_parameter

from ..arrays import Floats, Ints, Json
from ..learners.trees import Leaf
from ..methods import METHODS
from ..results.model import LearnersAlone
from ..results.task import Classification
from ..results.votes import Tally
from .base import Boosted
from .fitting import dense, fit_run, validated
from .learners import places_of


class AdaBoostClassifier(ClassifierMixin, Boosted):  # type: ignore[misc]
    """AdaBoost with the parameters, defaults and results of `sklearn.ensemble.AdaBoostClassifier`.

    `algorithm`, `max_depth`, `criterion` and `categorical` are those of `adaboost.train`, where `max_depth`
    is `depth`. After `fit`, `run_` is the whole `adaboost.Run`, whose labels are places in `classes_`.
    """

    _TREE_PARAMETERS: ClassVar[Json] = {"max_depth": 1, "criterion": "gini", "categorical": None}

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
        categorical: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.random_state = random_state
        self.algorithm = algorithm
        self.max_depth = max_depth
        self.criterion = criterion
        self.categorical = categorical

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        method = METHODS.get(str(self.algorithm))
        tags.classifier_tags.multi_class = not (method and method.two_classes_only)
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        method = METHODS.get(str(self.algorithm))
        if method and not method.reweighs:
            raise ValueError(f"{method.title} is not a kind of AdaBoost. Use adaboost.train for it.")
        self._begin(DecisionTreeClassifier)
        if self.estimator is not None and not has_fit_parameter(self.estimator, "sample_weight"):
            raise ValueError(f"{type(self.estimator).__name__} doesn't support sample_weight.")
        table, labels = validated(self, X, y, reset=True)
        check_classification_targets(labels.astype(str) if isinstance(labels[0], bytes) else labels)
        weights = _check_sample_weight(sample_weight, table, dtype=np.float64, ensure_non_negative=True)
        self.classes_, places = np.unique(labels, return_inverse=True)
        self.n_classes_ = len(self.classes_)
        random = check_random_state(self.random_state)
        if len(weighted := np.unique(places[weights > 0])) == 1:
            self._fit_one_class(int(weighted[0]))
        else:
            self._keep(fit_run(self._arguments(table, places, random), weights))
        self._keep_estimators(random, self.classes_)
        return self

    def _arguments(self, table: Any, places: Ints, random: Any) -> Json:
        given = {
            "labels": places,
            "rounds": self.n_estimators,
            "algorithm": "discrete" if self.algorithm == "SAMME" else self.algorithm,
            "learning_rate": self.learning_rate,
        }
        return given | self._weak_learner(table, random, self.classes_)

    def _fit_one_class(self, place: int) -> None:
        """The engine has nothing to boost, but a fold of a small set may still ask."""
        self._model = LearnersAlone(Classification([place]), [Leaf(place, 1.0, 0)], None)
        self._alphas, self.estimator_errors_ = [0.5], np.zeros(1)

    @property
    def estimator_weights_(self) -> Floats:
        """Twice alpha, as scikit-learn writes it."""
        if None in self._alphas:
            raise AttributeError(f"The algorithm {self.algorithm} has no estimator_weights_.")
        return 2 * np.array(self._alphas, np.float64)

    def _stages(self, X: ArrayLike) -> Iterator[Tally]:
        check_is_fitted(self, "estimators_")
        table = validated(self, X, reset=False)
        if self._model.learners:
            return islice(self._model.stages(dense(table)), 1, None)
        return self._stages_of_estimators(table)

    def _stages_of_estimators(self, table: Any) -> Iterator[Tally]:
        classes = self.classes_.take(np.array(self._model.classes))
        tally = self._model.task.tally(table.shape[0])
        for fitted, weight in zip(self.estimators_, self.estimator_weights_, strict=True):
            tally.cast(places_of(fitted.predict(table), classes), weight / 2)
            yield tally

    def _scores(self, tally: Tally) -> Floats:
        """A column for each of `classes_`, whose softmax is the probabilities."""
        totals = np.zeros((tally.totals.shape[1], self.n_classes_))
        totals[:, np.array(self._model.classes)] = tally.level_totals().T
        if None in self._alphas:
            return 2 * totals
        # A vote counts 1 for its class and -1 / (K - 1) for each other, as a share of all votes.
        others, whole = max(self.n_classes_ - 1, 1), tally.totals.sum(axis=0)[:, None]
        scores: Floats = (totals - (whole - totals) / others) / whole
        return scores

    def _decision(self, tally: Tally) -> Floats:
        scores = self._scores(tally)
        if self.n_classes_ != 2:
            return scores
        lead: Floats = scores[:, 1] - scores[:, 0]
        return lead / 2 if None in self._alphas else lead

    def _probabilities(self, tally: Tally) -> Floats:
        shares: Floats = softmax(self._scores(tally) / max(self.n_classes_ - 1, 1), axis=1)
        return shares

    def _labels(self, tally: Tally) -> NDArray[Any]:
        labels: NDArray[Any] = self.classes_.take(self._scores(tally).argmax(axis=1))
        return labels

    def _last(self, X: ArrayLike) -> Tally:
        return deque(self._stages(X), 1)[0]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self._labels(self._last(X))

    def decision_function(self, X: ArrayLike) -> Floats:
        """scikit-learn's, which is a share of all votes. For an algorithm without alpha, F."""
        return self._decision(self._last(X))

    def predict_proba(self, X: ArrayLike) -> Floats:
        return self._probabilities(self._last(X))

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        return map(self._labels, self._stages(X))

    def staged_decision_function(self, X: ArrayLike) -> Iterator[Floats]:
        return map(self._decision, self._stages(X))

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        return map(self._probabilities, self._stages(X))

    def staged_score(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        return (accuracy_score(y, said, sample_weight=sample_weight) for said in self.staged_predict(X))
