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
from ..data.sample import Sample
from ..errors import InputError
from ..learners.named import Recorded
from ..learners.trees import Node, Split, Tree, WeakLearner
from ..methods.gradient import GRADIENT
from ..methods.losses import LOSSES
from ..options import resolve_options
from ..results.history import History, Setup
from ..results.run import Run
from ..results.theory import Curves
from ..steps import Step, Steps
from ..training import read_data
from .fitting import dense, floored

# The outputs of the two classes. scikit-learn gives a tied vote to the earlier, so that counts a hair more.
_SIGNS = (-1 - 4 * TIE, 1.0)
_KINDS = ensemble.AdaBoostClassifier, ensemble.GradientBoostingClassifier, ensemble.GradientBoostingRegressor
# scikit-learn's losses: the name here, and what turns its scores into F.
_LOSSES = {
    "squared_error": ("squared", 1.0),
    "absolute_error": ("absolute", 1.0),
    "log_loss": ("log", 0.5),
    "exponential": ("exponential", 1.0),
}


def run_of(
    model: Any,
    points: Any,
    labels: Any,
    sample_weights: Any,
    test_points: Any,
    test_labels: Any,
    test_targets: Any,
) -> Run:
    _check_kind(model)
    features = [Feature(name) for name in getattr(model, "feature_names_in_", [None] * model.n_features_in_)]
    x = read_points(dense(points), "points", features)
    classes = getattr(model, "classes_", None)
    given = {"points": x.rows(), "targets" if classes is None else "labels": labels, "classes": classes}
    tests = {"test_points": dense(test_points), "test_labels": test_labels, "test_targets": test_targets}
    data, test = read_data(given | tests | {"sample_weights": sample_weights})
    if classes is not None and len(data.classes) != len(classes):
        raise _other_data()
    read = _of_adaboost if isinstance(model, ensemble.AdaBoostClassifier) else _of_gradient_boosting
    history, stop_reason = read(model, replace(data, x=x), test)
    run = Run(history, stop_reason, {"sample_weights": sample_weights, "classes": data.classes or None})
    run.row_names = row_names_of(points)
    return run


def _of_gradient_boosting(model: Any, data: Sample, test: Sample | None) -> tuple[History, str]:
    if model.loss not in _LOSSES or len(data.classes) > 2 or model.init not in (None, "zero"):
        raise _refusal(
            f"Gradient boosting opens with targets or two classes, an init of None or 'zero', and one of "
            f"these losses: {', '.join(_LOSSES)}."
        )
    if model.n_iter_no_change is not None:
        raise _refusal("The model kept some rows back to stop early. Fit it without n_iter_no_change.")
    fitted, (loss, scale) = model.estimators_[:, 0], _LOSSES[model.loss]
    asked = {
        "algorithm": GRADIENT.name,
        "loss": loss,
        "start": model.init,
        "rounds": len(fitted),
        "stop_at_zero_error": False,
        "learning_rate": model.learning_rate,
        "subsample": model.subsample,
        "depth": max(1, *(tree.get_depth() for tree in fitted)),
    }
    options = resolve_options(asked, "classes" if data.classes else "targets")
    trees = [Tree(_node(tree.tree_, 0, (scale * tree.tree_.value[:, 0, 0]).tolist())) for tree in fitted]
    start = _start(model)
    method = replace(GRADIENT, steps=partial(_descent, trees))
    history = History(Setup(data, test, method, options, given_start=start))
    with np.errstate(all="ignore"):
        for step in history.setup.steps(Recorded(())):
            history.record(step)
    # The model's own record is of the points that each round drew, so only without draws can it be compared.
    ours = Curves(history).train_loss[-1]
    theirs = model.train_score_[-1] / (2 if loss == "log" else 1)
    spread = LOSSES[loss].of(data.numbers, np.full(len(data.y), start)).mean()
    if model.subsample == 1 and not math.isclose(ours or 0, theirs, rel_tol=1e-6, abs_tol=1e-12 * spread):
        raise _other_data()
    return history, "max_rounds"


def _descent(
    trees: list[Tree],
    data: Sample,
    _: WeakLearner,
    learning_rate: float,
    loss: str,
    start: float,
    **draws: Any,
) -> Steps:
    """The model's own trees, with the residuals that they were fitted to."""
    F = np.full(len(data.y), start)
    for tree in trees:
        columns, outputs = {"residual": LOSSES[loss].residuals(data.numbers, F)}, tree.predict(data.x)
        F += learning_rate * outputs
        yield Step(tree, learning_rate, outputs, data.weights, None, columns)


def _of_adaboost(model: Any, data: Sample, test: Sample | None) -> tuple[History, str]:
    options = resolve_options(
        {
            "rounds": model.n_estimators,
            "stop_at_zero_error": False,
            "learning_rate": model.learning_rate,
            "depth": max(1, *(tree.get_depth() for tree in model.estimators_)),
            "criterion": "gini",
        }
    )
    trees = [
        Tree(_node(tree.tree_, 0, tree.tree_.value[:, 0].argmax(axis=1).tolist()))
        for tree in model.estimators_
    ]
    method = replace(DISCRETE, steps=partial(_steps, trees, model.estimator_weights_.tolist()))
    history = History(Setup(data, test, method, options))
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
    return history, "perfect_learner" if error == 0 else stop_reason


def _start(model: Any) -> float:
    if model.init == "zero":
        return 0.0
    if hasattr(model, "classes_"):
        negative, positive = model.init_.class_prior_
        return 0.5 * math.log(positive / negative)
    return float(model.init_.constant_.item())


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
        yield Step(tree, alpha, tree.predict(data.x), step.weights, None, None, **numbers)


def _node(tree: Any, place: int, outputs: list[Any]) -> Node:
    if tree.children_left[place] < 0:
        return outputs[place]
    left, right = (_node(tree, side[place], outputs) for side in (tree.children_left, tree.children_right))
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
    if not isinstance(model, _KINDS):
        last_step = " Give its last step, and the points as that step sees them." * hasattr(model, "steps")
        raise _refusal(
            f"model must be scikit-learn's gradient boosting or AdaBoostClassifier, not {kind}.{last_step}"
        )
    if not len(getattr(model, "estimators_", ())):
        raise _refusal("The model has not been fitted. Call its fit first.")
    if isinstance(model, _KINDS[0]) and not isinstance(model.estimators_[0], DecisionTreeClassifier):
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
