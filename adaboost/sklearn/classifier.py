"""AdaBoost as a scikit-learn classifier."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import check_random_state, get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, has_fit_parameter

from ..arrays import Floats, Ints, Json
from ..learners.trees import Leaf
from ..methods import METHODS
from ..results.model import LearnersAlone, Model
from ..results.run import Run
from ..results.task import Classification
from ..results.votes import Tally
from .fitting import dense, fit_run, validated
from .learners import LARGEST_SEED, FittedTree, Reseeded, gini_gains, places_of

# What shapes the built-in trees, with the defaults that an `estimator` leaves them at.
_TREE_PARAMETERS: Json = {"max_depth": 1, "criterion": "gini", "categorical": None}


class AdaBoostClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """AdaBoost with the parameters, defaults and results of `sklearn.ensemble.AdaBoostClassifier`.

    `algorithm`, `max_depth`, `criterion` and `categorical` are those of `adaboost.train`, where `max_depth`
    is `depth`. After `fit`, `run_` is the whole `adaboost.Run`, whose labels are places in `classes_`.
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
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = self.estimator is None or get_tags(self.estimator).input_tags.allow_nan
        return tags

    def __getstate__(self) -> Json:
        """A pickle leaves out the run, which holds the training set."""
        if "_run" in vars(self):
            hasattr(self, "feature_importances_")  # Keeps them, while the run is here to work them out.
        return {name: value for name, value in super().__getstate__().items() if name != "_run"}

    def __len__(self) -> int:
        return len(self.estimators_)

    def __getitem__(self, index: Any) -> Any:
        return self.estimators_[index]

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        for name in ("_run", "_importances"):
            self.__dict__.pop(name, None)
        self._check_estimator()
        table, labels = validated(self, X, y, reset=True)
        check_classification_targets(labels.astype(str) if isinstance(labels[0], bytes) else labels)
        weights = _check_sample_weight(sample_weight, table, dtype=np.float64, ensure_non_negative=True)
        self.classes_, places = np.unique(labels, return_inverse=True)
        self.n_classes_ = len(self.classes_)
        random = check_random_state(self.random_state)
        if len(weighted := np.unique(places[weights > 0])) == 1:
            self._fit_one_class(int(weighted[0]))
        else:
            self._run = run = fit_run(self._arguments(table, places, random), weights)
            self._model = Model(run.task, run.learners if self.estimator is None else [], run.features)
            self._alphas = [step.alpha for step in run.rounds]
            self.estimator_errors_ = np.array([step.error for step in run.rounds])
        seeds = random.randint(LARGEST_SEED, size=len(self._model.learners)).tolist()
        trees = zip(self._model.learners, seeds, strict=True)
        built_in = [FittedTree(h, self.classes_, seed, self._model) for h, seed in trees]
        self.estimators_: list[Any] = built_in or [h.model.fitted for h in self._run.learners]
        return self

    def _check_estimator(self) -> None:
        self.estimator_ = self.estimator
        if self.estimator is None:
            self.estimator_ = DecisionTreeClassifier(max_depth=self.max_depth)
            return
        for name, default in _TREE_PARAMETERS.items():
            if not np.array_equal(getattr(self, name), default):
                raise ValueError(f"{name} shapes the built-in trees, not estimator. Leave one of them out.")
        if not has_fit_parameter(self.estimator, "sample_weight"):
            raise ValueError(f"{type(self.estimator).__name__} doesn't support sample_weight.")

    def _arguments(self, table: Any, places: Ints, random: Any) -> Json:
        given = {
            "labels": places,
            "rounds": self.n_estimators,
            "algorithm": "discrete" if self.algorithm == "SAMME" else self.algorithm,
            "learning_rate": self.learning_rate,
        }
        if self.estimator is None:
            names = list(getattr(self, "feature_names_in_", ()))
            categorical = self.categorical
            if np.iterable(categorical) and not isinstance(categorical, str):
                categorical = [names.index(entry) if entry in names else entry for entry in categorical]
            trees = {"depth": self.max_depth, "criterion": self.criterion, "categorical": categorical}
            return given | trees | {"points": dense(table)}
        plain = isinstance(table, np.ndarray) and table.ndim == 2 and table.dtype.kind in "biuf"
        learner = Reseeded(self.estimator, random, self.classes_, None if plain else table)
        return given | {"points": table if plain else np.arange(len(places)), "learner": learner}

    def _fit_one_class(self, place: int) -> None:
        """The engine has nothing to boost, but a fold of a small set may still ask."""
        self._model = LearnersAlone(Classification([place]), [Leaf(place, 1.0, 0)], None)
        self._alphas, self.estimator_errors_ = [0.5], np.zeros(1)

    @property
    def run_(self) -> Run:
        if "_run" not in vars(self):
            raise AttributeError("run_ comes from a fit on two classes or more, and is left out of a pickle.")
        return self._run

    @property
    def estimator_weights_(self) -> Floats:
        """Twice alpha, as scikit-learn writes it."""
        if None in self._alphas:
            raise AttributeError(f"The algorithm {self.algorithm} has no estimator_weights_.")
        return 2 * np.array(self._alphas, np.float64)

    @property
    def sample_weights_(self) -> Floats:
        """The weights at the start and after each round, (rounds + 1, samples)."""
        return np.array([self.run_.initial_weights, *(step.weights for step in self.run_.rounds)])

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of a learner's fall in Gini impurity, averaged by the size of the vote.

        A split whose sides say the same is merged away and earns nothing; scikit-learn counts it.
        """
        if "_importances" not in vars(self):
            run, total = self.run_, np.zeros(self.n_features_in_)
            x, y = run.read(run.points), np.array(run.labels)
            for step, fitted in zip(run.rounds, self.estimators_, strict=True):
                own = isinstance(fitted, FittedTree)
                gains = (
                    gini_gains(fitted.tree, x, y, step.weights_before) if own else fitted.feature_importances_
                )
                total += max(abs(leaf.score) for leaf in step.learner.leaves()) * gains / (gains.sum() or 1)
            self._importances: Floats = total / (total.sum() or 1)
        return self._importances.copy()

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
