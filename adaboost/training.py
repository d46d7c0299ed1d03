"""`train`: check the input, choose the method and the weak learner, and run them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from numpy.typing import ArrayLike

from .arrays import Json
from .data.points import row_names_of
from .data.sample import hold_out, read_test_set, read_training_set
from .datasets import PARAMETERS
from .errors import InputError
from .learners.growing import ClassTrees, NumberTrees
from .learners.named import Candidates, Picks
from .learners.plugged_in import Classifiers
from .learners.trees import WeakLearner
from .methods import METHODS
from .methods.by_hand import BY_HAND
from .options import OPTIONS, refuse_conflict, resolve_options
from .results.history import History, Setup
from .results.run import HeldOut, Run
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
    categorical: Sequence[int | str] | None = None,
    picks: Sequence[Mapping[str, Any]] | None = None,
    candidates: Sequence[Mapping[str, Any]] | None = None,
    learner: Any = None,
    test_points: ArrayLike | None = None,
    test_labels: ArrayLike | None = None,
    test_share: float | None = None,
    seed: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Run:
    """Boost on `points` (a row each; a flat list is one feature) and their `labels`.

    `adaboost.options.OPTIONS` explains the options. `learner` is a weak learner of your own, with
    scikit-learn's `fit(X, y, sample_weight)` and `predict(X)`; each round fits a copy. `test_share` holds
    that share of the rows out, drawn by `seed`. `progress` is called with the number of each finished round.
    Bad input raises `InputError`.
    """
    return train_on(locals())


def train_on(given: Json, adapt: Callable[[Setup], Setup] = lambda setup: setup) -> Run:
    """`given` holds the arguments of `train`. `adapt` may change the data or the method."""
    options = resolve_options(given)
    lists = {name: given.get(name) for name, option in OPTIONS.items() if option.type == "array"}
    points, labels, learner = given["points"], given["labels"], given.get("learner")
    whole = read_training_set(points, labels, lists["sample_weights"], lists["classes"], lists["categorical"])
    data, test = whole, read_test_set(given.get("test_points"), given.get("test_labels"), whole)
    share, seed = (PARAMETERS[name].check(given.get(name)) for name in ("test_share", "seed"))
    held_out = None
    if share and test:
        refuse_conflict("test_share", "test_points")
    if share:
        data, test, held = hold_out(whole, share, seed)
        held_out = HeldOut(whole, held.nonzero()[0].tolist(), share, seed)
    allowed = None if lists["candidates"] is None else Candidates(lists["candidates"], data.counted)
    method = BY_HAND if options.rounding else METHODS[options.algorithm]
    setup = adapt(Setup(data, test, method, options, allowed.stumps if allowed else (), learner is not None))
    weak: WeakLearner = allowed or weak_learner(setup, learner)
    if lists["picks"] is not None:
        weak = Picks(lists["picks"], data.counted, weak)
    history = History(setup)
    run = Run(history, follow(history, weak, given.get("progress")), lists, held_out)
    run.row_names = row_names_of(points)
    return run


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
