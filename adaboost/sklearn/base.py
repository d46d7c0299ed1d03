"""What the classifier and the regressor have in common."""

from typing import Any, ClassVar

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import get_tags

from ..arrays import Floats, Json
from ..results.model import Model
from ..results.run import Run
from .fitting import dense
from .learners import LARGEST_SEED, FittedTree, Reseeded, impurity_gains


class Boosted(BaseEstimator):  # type: ignore[misc]
    # What shapes the built-in trees, with the defaults that an `estimator` leaves them at.
    _TREE_PARAMETERS: ClassVar[Json]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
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

    def _begin(self, tree: Any) -> None:
        """Forgets the last fit. `tree` is scikit-learn's class for the built-in learner."""
        for name in ("_run", "_importances"):
            self.__dict__.pop(name, None)
        self.estimator_ = tree(max_depth=self.max_depth) if self.estimator is None else self.estimator
        for name, default in () if self.estimator is None else self._TREE_PARAMETERS.items():
            if not np.array_equal(getattr(self, name), default):
                raise ValueError(f"{name} shapes the built-in trees, not estimator. Leave one of them out.")

    def _weak_learner(self, table: Any, random: Any, classes: Any) -> Json:
        """The arguments of `adaboost.train` for the points and for what learns them."""
        if self.estimator is None:
            names = list(getattr(self, "feature_names_in_", ()))
            trees = {name: getattr(self, name) for name in self._TREE_PARAMETERS}
            if np.iterable(self.categorical) and not isinstance(self.categorical, str):
                trees["categorical"] = [names.index(key) if key in names else key for key in self.categorical]
            return trees | {"depth": self.max_depth, "points": dense(table)}
        plain = isinstance(table, np.ndarray) and table.ndim == 2 and table.dtype.kind in "biuf"
        learner = Reseeded(self.estimator, random, classes, None if plain else table)
        return {"points": table if plain else np.arange(table.shape[0]), "learner": learner}

    def _keep(self, run: Run) -> None:
        self._run = run
        self._model = Model(run.task, run.learners if self.estimator is None else [], run.features)
        self._alphas = [step.alpha for step in run.rounds]
        self.estimator_errors_ = np.array([step.error for step in run.rounds])

    def _keep_estimators(self, random: Any, classes: Any) -> None:
        seeds = random.randint(LARGEST_SEED, size=len(self._model.learners)).tolist()
        trees = zip(self._model.learners, seeds, strict=True)
        built_in = [FittedTree(h, classes, seed, self._model) for h, seed in trees]
        self.estimators_: list[Any] = built_in or [h.model.fitted for h in self._run.learners]

    @property
    def run_(self) -> Run:
        if "_run" not in vars(self):
            raise AttributeError("run_ comes from a fit, unless on one class, and is left out of a pickle.")
        return self._run

    @property
    def sample_weights_(self) -> Floats:
        """The weights at the start and after each round, (rounds + 1, samples)."""
        return np.array([self.run_.initial_weights, *(step.weights for step in self.run_.rounds)])

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of a learner's fall in Gini impurity or squared error, averaged by its vote.

        A split whose sides say the same is merged away and earns nothing; scikit-learn counts it.
        """
        if "_importances" not in vars(self):
            run, total = self.run_, np.zeros(self.n_features_in_)
            x, y = run.read(run.points), np.array(run.labels or run.targets)
            for step, fitted in zip(run.rounds, self.estimators_, strict=True):
                own = isinstance(fitted, FittedTree)
                weights = step.weights_before if step.counts is None else step.counts
                gains = impurity_gains(fitted.tree, x, y, weights) if own else fitted.feature_importances_
                vote = max(abs(h.score) for h in step.learner.leaves()) if run.classes else step.alpha or 1
                total += vote * gains / (gains.sum() or 1)
            self._importances: Floats = total / (total.sum() or 1)
        return self._importances.copy()
