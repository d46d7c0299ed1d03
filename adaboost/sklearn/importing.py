"""A fitted scikit-learn model as a run, without refitting."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from sklearn import ensemble
from sklearn.tree import DecisionTreeClassifier

from ..arithmetic import TIE, exp
from ..boosting import DISCRETE
from ..data.features import Feature
from ..data.points import read_points, row_names_of
from ..data.sample import Sample, read_test_set, read_training_set
from ..errors import InputError
from ..learners.named import Recorded
from ..learners.trees import Node, Split, Tree, WeakLearner
from ..options import resolve_options
from ..results.history import History, Setup
from ..results.run import Run
from ..steps import Step, Steps
from .fitting import dense, floored

# The outputs of the two classes. scikit-learn gives a tied vote to the earlier, so that counts a hair more.
_SIGNS = (-1 - 4 * TIE, 1.0)


def run_of(
    model: Any, points: Any, labels: Any, sample_weights: Any, test_points: Any, test_labels: Any
) -> Run:
    _check_kind(model)
    features = [Feature(name) for name in getattr(model, "feature_names_in_", [None] * model.n_features_in_)]
    x = read_points(dense(points), "points", features)
    data = replace(read_training_set(x.rows(), labels, sample_weights, model.classes_, None), x=x)
    if len(data.classes) != model.n_classes_:
        raise _other_data()
    options = resolve_options(
        {
            "rounds": model.n_estimators,
            "stop_at_zero_error": False,
            "learning_rate": model.learning_rate,
            "depth": max(1, *(tree.get_depth() for tree in model.estimators_)),
            "criterion": "gini",
        }
    )
    trees = [Tree(_node(tree.tree_, 0)) for tree in model.estimators_]
    method = replace(DISCRETE, steps=partial(_steps, trees, model.estimator_weights_.tolist()))
    history = History(Setup(data, read_test_set(dense(test_points), test_labels, data), method, options))
    with np.errstate(all="ignore"):
        for error, step in zip(
            model.estimator_errors_[: len(trees)], history.setup.steps(Recorded(())), strict=False
        ):
            if not math.isclose(step.numbers["error"], error, rel_tol=1e-6, abs_tol=1e-14):
                raise _other_data()
            if not np.isfinite(step.weights).all():
                raise _refusal("The model's weights overflowed. Fit it with a lower learning_rate.")
            history.record(step)
    stop_reason = "max_rounds" if len(trees) == options.rounds else "no_better_than_chance"
    if len(trees) < options.rounds and step.numbers["z"] * exp(step.coefficient) == math.inf:
        stop_reason = "weights_collapsed"
    lists = {"sample_weights": sample_weights, "classes": data.classes}
    run = Run(history, "perfect_learner" if error == 0 else stop_reason, lists)
    run.row_names = row_names_of(points)
    return run


def _steps(
    trees: list[Tree], votes: list[float], data: Sample, _: WeakLearner, learning_rate: float
) -> Steps:
    """The model's own trees and votes, with the weights that it had."""
    before = data.weights
    for vote, tree, step in zip(votes, trees, floored(data, Recorded(trees), learning_rate), strict=False):
        alpha, numbers = vote / 2, step.numbers | {"alpha": vote / 2}
        if numbers["error"] == 0:
            # scikit-learn gives a perfect tree the vote 1, and stops.
            step.weights, numbers["z"] = before, math.exp(-alpha)
        if len(data.classes) == 2:
            tree = Tree(tree.map(_SIGNS.__getitem__))
        before = step.weights
        yield Step(tree, alpha, tree.predict(data.x), step.weights, None, **numbers)


def _node(tree: Any, place: int) -> Node:
    if tree.children_left[place] < 0:
        return int(tree.value[place, 0].argmax())
    left, right = _node(tree, tree.children_left[place]), _node(tree, tree.children_right[place])
    return Split(int(tree.feature[place]), _threshold(float(tree.threshold[place])), left, right)


def _threshold(theirs: float) -> float:
    """The largest float64 that goes left once scikit-learn has rounded it to float32."""
    low = np.float32(theirs)
    low = low if float(low) <= theirs else np.nextafter(low, np.float32(-np.inf))
    middle = (float(low) + float(np.nextafter(low, np.float32(np.inf)))) / 2
    return middle if np.float32(middle) == low else math.nextafter(middle, -math.inf)


def _check_kind(model: Any) -> None:
    kind = type(model).__name__
    if hasattr(type(model), "run_"):
        raise _refusal("This estimator is adaboost's own. Its run is its run_.")
    if not isinstance(model, ensemble.AdaBoostClassifier):
        last_step = " Give its last step, and the points as that step sees them." * hasattr(model, "steps")
        raise _refusal(f"model must be scikit-learn's AdaBoostClassifier, not {kind}.{last_step}")
    if not getattr(model, "estimators_", None):
        raise _refusal("The model has not been fitted. Call its fit first.")
    if not isinstance(model.estimators_[0], DecisionTreeClassifier):
        raise _refusal(
            f"The model's estimator must be a decision tree, not {type(model.estimators_[0]).__name__}."
        )


def _refusal(message: str) -> InputError:
    return InputError("bad_model", message, ("model",))


def _other_data() -> InputError:
    return _refusal(
        "These points and labels do not give the model's errors. Give the data that it was fitted on, "
        "with its sample_weights if it had any."
    )
