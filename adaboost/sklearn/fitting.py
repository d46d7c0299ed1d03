"""What scikit-learn does that `adaboost.train` does not: its input, its floor on weights, its words."""

import math
import warnings
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.utils.validation import validate_data

from ..arithmetic import exp
from ..arrays import Floats, Json
from ..boosting import DISCRETE, adaboost
from ..data.sample import Sample
from ..errors import InputError
from ..learners.trees import WeakLearner
from ..results.history import Setup
from ..results.run import Run
from ..steps import Steps
from ..training import train_on

LEAST_WEIGHT = np.finfo(np.float64).eps
# A draw holds at most this many times the points, however large their weights.
MOST_COPIES = 10
_PARAMETER_NAMES = {"rounds": "n_estimators", "depth": "max_depth", "sample_weights": "sample_weight"}


def validated(model: Any, X: Any, y: Any = "no_validation", *, reset: bool) -> Any:
    """X, or X and y. A caller's own weak learner gets whatever it may take; the built-in trees a table."""
    checks = {"reset": reset, "accept_sparse": ["csr", "csc"], "ensure_all_finite": False}
    if model.estimator is not None:
        return validate_data(model, X, y, dtype=None, allow_nd=True, **checks)
    cells = np.asarray(0 if issparse(X) else X)
    has_text = cells.dtype.kind in "OU" and any(isinstance(cell, str) for cell in cells.flat)
    # Whole numbers stay whole, so that the engine can tell if it would merge any.
    return validate_data(model, X, y, dtype=object if has_text else [np.float64, np.int64], **checks)


def dense(X: Any) -> Any:
    return X.toarray() if issparse(X) else X


def floored(data: Sample, learner: WeakLearner, learning_rate: float) -> Steps:
    """AdaBoost with no weight below `LEAST_WEIGHT`, so that a rate above 2 cannot lose points for good."""
    weights = data.weights
    while True:
        step = next(
            adaboost(replace(data, weights=np.maximum(weights, LEAST_WEIGHT)), learner, learning_rate)
        )
        weights = step.weights
        yield step
        # scikit-learn raises the wrong points by twice alpha, and gives up when that overflows.
        if step.numbers["z"] * exp(step.coefficient) == math.inf:
            return


def fit_run(given: Json, sample_weight: Floats) -> Run:
    """`given` are `adaboost.train`'s arguments."""

    def as_scikit_learn(setup: Setup) -> Setup:
        method = replace(DISCRETE, steps=floored) if setup.method is DISCRETE else setup.method
        # There a weight of 2 is two copies of the point.
        most = MOST_COPIES * setup.data.size if setup.options.resample else 1e300
        size = max(setup.data.size, min(float(sample_weight.sum()), most))
        return setup._replace(method=method, data=replace(setup.data, size=size))

    try:
        run = train_on(
            given | {"sample_weights": sample_weight, "stop_at_zero_error": False}, as_scikit_learn
        )
    except InputError as error:
        # scikit-learn's checks, and its users' searches, look for these words.
        if error.type == "needs_two_classes":
            raise ValueError(f"Only binary classification is supported. {error}") from error
        if name := _PARAMETER_NAMES.get(str(error.ctx.get("field"))):
            raise ValueError(error.msg.replace(error.ctx["field"], name)) from error
        raise
    overflow = "Sample weights have reached infinite values or zero. Lower learning_rate."
    if not run.learners:
        at_chance = "The first weak learner is no better or worse than random. Try a stronger one."
        raise ValueError(overflow if run.stop_reason == "weights_collapsed" else at_chance)
    if run.stop_reason == "weights_collapsed":
        warnings.warn(f"{overflow} Boosting stopped after round {len(run.learners)}.", stacklevel=3)
    return run
