"""AdaBoost.R2 as a scikit-learn regressor."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin
from sklearn.metrics import r2_score
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils import check_random_state
from sklearn.utils.validation import _check_sample_weight, check_is_fitted

from ..arrays import Floats, Json
from ..methods.r2 import R2
from ..results.fits import Fit
from .base import Boosted
from .fitting import dense, fit_run, validated
from .learners import LARGEST_SEED


class AdaBoostRegressor(RegressorMixin, Boosted):  # type: ignore[misc]
    """AdaBoost.R2 with the parameters and defaults of `sklearn.ensemble.AdaBoostRegressor`.

    `max_depth`, `categorical` and `resample` are those of `adaboost.train`, where `max_depth` is `depth`.
    After `fit`, `run_` is the whole `adaboost.Run`.
    """

    _TREE_PARAMETERS: ClassVar[Json] = {"max_depth": 3, "categorical": None}

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        loss: str = "linear",
        random_state: Any = None,
        max_depth: int = 3,
        categorical: Any = None,
        resample: bool = True,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.loss = loss
        self.random_state = random_state
        self.max_depth = max_depth
        self.categorical = categorical
        self.resample = resample

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        self._begin(DecisionTreeRegressor)
        table, targets = validated(self, X, y, reset=True)
        weights = _check_sample_weight(sample_weight, table, dtype=np.float64, ensure_non_negative=True)
        random = check_random_state(self.random_state)
        given = {name: getattr(self, name) for name in ("learning_rate", "loss", "resample")} | {
            "targets": targets.astype(np.float64),
            "algorithm": R2.name,
            "rounds": self.n_estimators,
            "random_state": random.randint(LARGEST_SEED),
        }
        self._keep(fit_run(given | self._weak_learner(table, random, None), weights))
        self.estimator_weights_ = np.array(self._alphas, np.float64)
        self._keep_estimators(random, None)
        return self

    def _stages(self, X: ArrayLike) -> Iterator[Fit]:
        check_is_fitted(self, "estimators_")
        table = validated(self, X, reset=False)
        if self._model.learners:
            yield from islice(self._model.stages(dense(table)), 1, None)
            return
        fit = self._model.task.tally(table.shape[0])
        for fitted, alpha in zip(self.estimators_, self.estimator_weights_, strict=True):
            fit.cast(np.ravel(fitted.predict(table)), alpha)
            yield fit

    def predict(self, X: ArrayLike) -> Floats:
        return deque(self._stages(X), 1)[0].scores()

    def staged_predict(self, X: ArrayLike) -> Iterator[Floats]:
        return (fit.scores() for fit in self._stages(X))

    def staged_score(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        return (r2_score(y, said, sample_weight=sample_weight) for said in self.staged_predict(X))
