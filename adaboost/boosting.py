"""The boosting loop. Read `boost` beside the textbook's pseudo-code."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .chooser import Chooser
from .history import History
from .inputs import column_names, in_order_of, read_test_set, read_training_set
from .options import OPTIONS, resolve_options
from .rules import TINY, Rule, make_rule
from .run import Run


def boost(rule: Rule, chooser: Chooser, history: History, progress: Callable[[int], object] | None) -> str:
    """Run the rounds, record each in `history`, and return the reason for stopping."""
    x, y, options = rule.data.columns, rule.data.y, history.options
    weights = rule.data.weights
    ensemble = rule.empty_ensemble()

    for number in range(1, options.rounds + 1):
        # 1. Fit a weak learner h to the weighted points.
        learner = chooser.fit(number, weights, rule.targets(ensemble))
        leaves, _ = routes = learner.route(x)

        # 2. Its error e is the weight of the points that it gets wrong.
        wrong = rule.mistakes(routes)
        error = rule.error(weights, wrong)
        flawless = error < TINY and not wrong.any()
        if rule.at_chance(error, leaves):
            chooser.refuse_if_picked(number, error)
            return "no_better_than_chance"
        if error < TINY and not flawless:
            return "weights_collapsed"

        # 3. Give it the vote alpha = 1/2 ln((1 - e) / e), and add it in: F = F + alpha * h.
        alpha = rule.vote(error, leaves, history.total_alpha)
        ensemble.add(routes)
        train_error = rule.data.share_of(ensemble.mistakes(y))
        solved = train_error == 0

        # 4. Multiply each weight by exp(alpha) if wrong, exp(-alpha) if right; divide by their sum z.
        z, new_weights = rule.reweigh(weights, routes, wrong, error, ensemble)
        if new_weights is not None:
            weights = new_weights
        elif not (flawless and solved):
            return "weights_collapsed"

        history.record(learner, error, alpha, z, train_error, weights)
        if progress:
            progress(number)
        if flawless and solved:
            return "perfect_learner"
        if solved and options.stop_at_zero_error:
            return "zero_training_error"
        if rule.lost_a_weight(weights):
            return "weights_collapsed"
    return "max_rounds"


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
    test = read_test_set(in_order_of(column_names(points), test_points), test_labels, data)
    rule = make_rule(data.without_zero_weights(), options)
    chooser = Chooser(rule, options, picks, candidates, learner)
    history = History(data, test, rule, options, chooser.candidates, plugged_in=learner is not None)
    # The loop looks for overflow itself, and stops with a reason.
    with np.errstate(over="ignore", under="ignore", invalid="ignore"):
        stop_reason = boost(rule, chooser, history, progress)
    lists = {"sample_weights": sample_weights, "classes": classes, "picks": picks, "candidates": candidates}
    return Run(history, stop_reason, lists, column_names(points))
