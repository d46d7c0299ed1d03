"""Follow a method's steps, record each, and stop for the first reason that applies."""

import math
from collections.abc import Callable

import numpy as np

from .arithmetic import TIE
from .arrays import Floats
from .learners.named import Picks
from .learners.trees import WeakLearner
from .results.history import History
from .steps import Step

# Near the end of float64: a smaller error or z has lost digits, and its reciprocal may overflow.
TINY = 1e-300


# The stop rules look for overflow themselves.
@np.errstate(all="ignore")
def follow(history: History, learner: WeakLearner, progress: Callable[[int], object] | None) -> str:
    """Fill `history` with the rounds, and return the reason for stopping."""
    data, task, method, options = history.counted, history.task, history.setup.method, history.setup.options
    weights, rounds_weights = data.weights, "weights" in (options.rounding or ())

    for number, step in zip(range(1, options.rounds + 1), history.setup.steps(learner), strict=False):
        error = step.numbers["error"]
        if error >= task.chance if method.must_beat_chance else not np.count_nonzero(step.outputs):
            if isinstance(learner, Picks):
                learner.refuse_latest(error)
            return "no_better_than_chance"
        flawless = error < TINY
        if flawless and (task.classes_of(step.outputs) != data.y).any():
            return "weights_collapsed"
        if flawless and "alpha" in step.numbers:
            step = _outvoting(step, sum(earlier["alpha"] for earlier in history.numbers), weights)
        collapsed = not TINY < step.numbers.get("z", 1) < math.inf or math.isnan(step.weights.item(0))
        if collapsed and not flawless:
            return "weights_collapsed"
        weights = step.weights = weights if collapsed else step.weights

        history.record(step)
        if progress:
            progress(number)
        if (flawless or options.stop_at_zero_error) and history.train_errors()[-1] == 0:
            return "perfect_learner" if flawless else "zero_training_error"
        if collapsed or (rounds_weights and not weights.all()):
            return "weights_collapsed"
    # A method ends of itself only when its weights can go no further.
    return "max_rounds" if len(history.numbers) == options.rounds else "weights_collapsed"


def _outvoting(step: Step, earlier_votes: float, weights: Floats) -> Step:
    """A learner with no mistake deserves an infinite alpha: it gets the last word, and changes no weight."""
    alpha, z, unnormalised = step.coefficient, step.numbers["z"], step.unnormalised
    if alpha <= earlier_votes * (1 + 4 * TIE):
        alpha = math.ceil(earlier_votes) + 1.0
        z, unnormalised = z * math.exp(step.coefficient - alpha), None
    return Step(step.hypothesis, alpha, step.outputs, weights, unnormalised, error=0.0, alpha=alpha, z=z)
