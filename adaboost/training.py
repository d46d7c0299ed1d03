"""`train`: check the input, choose the method and the weak learner, and run them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import isqrt
from typing import Any

from numpy.typing import ArrayLike

from .arrays import Json
from .data.points import row_names_of
from .data.sample import (
    Sample,
    hold_out,
    read_target_set,
    read_target_test_set,
    read_test_set,
    read_training_set,
)
from .datasets import PARAMETERS
from .errors import InputError
from .learners.kinds import ClassTrees, NumberTrees, TargetTrees
from .learners.named import Candidates, Picks
from .learners.plugged_in import Copies
from .learners.trees import WeakLearner
from .methods import METHODS
from .methods.by_hand import BY_HAND
from .options import OPTIONS, refuse_conflict, resolve_options
from .results.history import History, Setup
from .results.run import HeldOut, Run
from .stopping import follow


def train(
    points: ArrayLike,
    labels: ArrayLike | None = None,
    *,
    targets: ArrayLike | None = None,
    rounds: int = OPTIONS["rounds"].default,
    stop_at_zero_error: bool | None = None,
    algorithm: str | None = None,
    depth: int | None = None,
    criterion: str | None = None,
    learning_rate: float = OPTIONS["learning_rate"].default,
    grid: int | None = None,
    loss: str | None = None,
    start: str = OPTIONS["start"].default,
    subsample: float = OPTIONS["subsample"].default,
    resample: bool = OPTIONS["resample"].default,
    max_features: int | None = None,
    random_state: int = OPTIONS["random_state"].default,
    sample_weights: ArrayLike | None = None,
    rounding: Mapping[str, int | None] | None = None,
    classes: ArrayLike | None = None,
    categorical: Sequence[int | str] | None = None,
    picks: Sequence[Mapping[str, Any]] | None = None,
    candidates: Sequence[Mapping[str, Any]] | None = None,
    learner: Any = None,
    test_points: ArrayLike | None = None,
    test_labels: ArrayLike | None = None,
    test_targets: ArrayLike | None = None,
    test_share: float | None = None,
    seed: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Run:
    """Boost on `points` (a row each; a flat list is one feature) and their `labels` or `targets`.

    `adaboost.options.OPTIONS` explains the options. `learner` is a weak learner of your own, with
    scikit-learn's `fit(X, y, sample_weight)` and `predict(X)`; each round fits a copy. `test_share` holds
    that share of the rows out, drawn by `seed`. `progress` is called with the number of each finished round.
    Bad input raises `InputError`.
    """
    return train_on(locals())


def train_on(given: Json, adapt: Callable[[Setup], Setup] = lambda setup: setup) -> Run:
    """`given` holds the arguments of `train`. `adapt` may change the data or the method."""
    options = resolve_options(given, "classes" if given.get("targets") is None else "targets")
    lists = {name: given.get(name) for name, option in OPTIONS.items() if option.type == "array"}
    whole, test = read_data(given)
    data, learner = whole, given.get("learner")
    share, seed = (PARAMETERS[name].check(given.get(name)) for name in ("test_share", "seed"))
    held_out = None
    if share and test:
        refuse_conflict("test_share", "test_points")
    if share:
        data, test, held = hold_out(whole, share, seed)
        held_out = HeldOut(whole, held.nonzero()[0].tolist(), share, seed)
    allowed = None if lists["candidates"] is None else Candidates(lists["candidates"], data.counted)
    method = BY_HAND if options.rounding else METHODS[options.algorithm]
    if "max_features" in method.options:
        options = replace(options, max_features=_max_features(options.max_features, data))
    setup = adapt(Setup(data, test, method, options, allowed.stumps if allowed else (), learner is not None))
    weak: WeakLearner = allowed or weak_learner(setup, learner)
    if lists["picks"] is not None:
        weak = Picks(lists["picks"], data.counted, weak)
    history = History(setup)
    run = Run(history, follow(history, weak, given.get("progress")), lists, held_out)
    run.row_names = row_names_of(given["points"])
    return run


def read_data(given: Json) -> tuple[Sample, Sample | None]:
    """The training set and the test set in the arguments of `train`."""
    points, weights, categorical = given["points"], given.get("sample_weights"), given.get("categorical")
    if given.get("targets") is None:
        if given.get("test_targets") is not None:
            refuse_conflict("test_targets", "labels")
        data = read_training_set(points, given.get("labels"), weights, given.get("classes"), categorical)
        return data, read_test_set(given.get("test_points"), given.get("test_labels"), data)
    for field in ("labels", "test_labels"):
        if given.get(field) is not None:
            refuse_conflict(field, "targets")
    data = read_target_set(points, given["targets"], weights, categorical)
    return data, read_target_test_set(given.get("test_points"), given.get("test_targets"), data)


def _max_features(asked: int | None, data: Sample) -> int:
    count = len(data.x.features)
    usual = max(isqrt(count) if data.classes else count // 3, 1)
    chosen: int = replace(OPTIONS["max_features"], default=usual, maximum=count).check(asked)
    return chosen


def weak_learner(setup: Setup, model: Any) -> WeakLearner:
    """Copies of the caller's model if there is one, else the trees that the method fits."""
    data, options, count = setup.data.counted, setup.options, len(setup.data.classes)
    if count > 2 and setup.method.two_classes_only:
        message = f"The algorithm {options.algorithm} needs two classes, not {count}. Use discrete."
        raise InputError(
            "needs_two_classes", message, ("algorithm",), algorithm=options.algorithm, count=count
        )
    if model is not None:
        return Copies(model, data)
    trees: NumberTrees | ClassTrees
    if count and setup.method.fits != "numbers":
        trees = ClassTrees(data.x, options.depth, options.grid, count, options.criterion or "gini")
    else:
        trees = (NumberTrees if count else TargetTrees)(data.x, options.depth, options.grid)
    if options.max_features:
        trees.draw_features(options.max_features, options.random_state or 0)
    return trees
