"""`train`: check the input, choose the method and the weak learner, and run them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from numpy.typing import ArrayLike

from .data.sample import read_test_set, read_training_set
from .errors import InputError
from .learners.growing import ClassTrees, NumberTrees
from .learners.named import Candidates, Picks
from .learners.plugged_in import Classifiers
from .learners.trees import WeakLearner
from .methods import METHODS
from .methods.by_hand import BY_HAND
from .options import OPTIONS, resolve_options
from .results.history import History, Setup
from .results.run import Run
from .stopping import follow


def train(
    points: ArrayLike,
    labels: ArrayLike,
    *,
    rounds: int = OPTIONS["rounds"].default,
    stop_at_zero_error: bool = OPTIONS["stop_at_zero_error"].default,
    algorithm: str = OPTIONS["algorithm"].default,
    depth: int = OPTIONS["depth"].default,
    criterion: str | None = None,
    learning_rate: float = OPTIONS["learning_rate"].default,
    grid: int | None = None,
    sample_weights: ArrayLike | None = None,
    rounding: Mapping[str, int | None] | None = None,
    classes: ArrayLike | None = None,
    picks: Sequence[Mapping[str, Any]] | None = None,
    candidates: Sequence[Mapping[str, Any]] | None = None,
    learner: Any = None,
    test_points: ArrayLike | None = None,
    test_labels: ArrayLike | None = None,
    progress: Callable[[int], object] | None = None,
) -> Run:
    """Boost on `points` (a row each; a flat list is one feature) and their `labels`.

    `adaboost.options.OPTIONS` explains the options. `learner` is a weak learner of your own, with
    scikit-learn's `fit(X, y, sample_weight)` and `predict(X)`; each round fits a copy. `progress` is
    called with the number of each finished round. Bad input raises `InputError`.
    """
    options = resolve_options(locals())
    data = read_training_set(points, labels, sample_weights, classes)
    test = read_test_set(test_points, test_labels, data)
    allowed = None if candidates is None else Candidates(candidates, data.counted)
    method = BY_HAND if options.rounding else METHODS[options.algorithm]
    setup = Setup(data, test, method, options, allowed.stumps if allowed else (), learner is not None)
    weak = allowed or weak_learner(setup, learner)
    history = History(setup)
    stop_reason = follow(history, weak if picks is None else Picks(picks, data.counted, weak), progress)
    lists = {"sample_weights": sample_weights, "classes": classes, "picks": picks, "candidates": candidates}
    return Run(history, stop_reason, lists)


def weak_learner(setup: Setup, classifier: Any) -> WeakLearner:
    """Copies of the caller's classifier if there is one, else the trees that the method fits."""
    data, options, count = setup.data.counted, setup.options, len(setup.data.classes)
    if count > 2 and setup.method.two_classes_only:
        message = f"The algorithm {options.algorithm} needs two classes, not {count}. Use discrete."
        raise InputError(
            "needs_two_classes", message, ("algorithm",), algorithm=options.algorithm, count=count
        )
    if classifier is not None:
        return Classifiers(classifier, data)
    if options.criterion is None:
        return NumberTrees(data.x, options.depth, options.grid)
    return ClassTrees(data.x, options.depth, options.grid, count, options.criterion)
