"""Follow a method's steps, record each, and stop for the first reason that applies."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from .arithmetic import TIE
from .arrays import Floats
from .learners.named import Picks
from .learners.trees import WeakLearner
from .results.history import History
from .results.reading import LARGEST_SCORE
from .steps import Step

# Near the end of float64: a smaller error or z has lost digits, and its reciprocal may overflow.
TINY = 1e-300
Progress = Callable[[int], object] | None


# The stop rules look for overflow themselves.
@np.errstate(all="ignore")
def follow(history: History, learner: WeakLearner, progress: Progress) -> str:
    """Fill `history` with the rounds, and return the reason for stopping."""
    method = history.setup.method
    rules = (
        _follow_sums if not method.reweighs else _follow_votes if history.data.classes else _follow_medians
    )
    return rules(history, learner, progress)


def _follow_votes(history: History, learner: WeakLearner, progress: Progress) -> str:
    data, task, method, options = history.counted, history.task, history.setup.method, history.setup.options
    weights, rounds_weights = data.weights, "weights" in (options.rounding or ())

    for _, step in _numbered(history, learner):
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

        if _keep(history, step, progress) or (flawless and history.fits_every_point()):
            return "perfect_learner" if flawless else "zero_training_error"
        if collapsed or (rounds_weights and not weights.all()):
            return "weights_collapsed"
    # A method ends of itself only when its weights can go no further.
    return "max_rounds" if len(history.numbers) == options.rounds else "weights_collapsed"


def _follow_medians(history: History, learner: WeakLearner, progress: Progress) -> str:
    """The first learner is always kept, since without one there would be nothing to predict."""
    data, weights = history.counted, history.counted.weights
    for number, step in _numbered(history, learner):
        error, reason = step.numbers["error"], None
        if error >= 0.5 - TIE:
            reason = "no_better_than_chance"
            step = Step(
                step.hypothesis, 0.0, step.outputs, weights, None, step.columns, error=error, alpha=0.0
            )
        elif np.array_equal(step.outputs, data.y):
            reason, step = "perfect_learner", _outvoting(step, sum(history.coefficients), weights)
        elif error < TINY or step.numbers["z"] < TINY:
            reason, step.weights = "weights_collapsed", weights
            del step.numbers["z"]
        if reason not in (None, "perfect_learner") and number > 1:
            return reason
        solved, weights = _keep(history, step, progress), step.weights
        if reason or solved:
            return reason or "zero_training_error"
    return "max_rounds"


def _follow_sums(history: History, learner: WeakLearner, progress: Progress) -> str:
    """A first learner that adds nothing is kept, since it carries the model's start."""
    # Another draw may give a learner that helps.
    may_idle = history.setup.options.random_state is not None
    for number, step in _numbered(history, learner):
        size = 1.0 if step.outputs is None else step.coefficient * _largest(step.outputs)
        if not size <= LARGEST_SCORE:
            return "diverged"
        idle = size == 0 and not may_idle
        if (number == 1 or not idle) and _keep(history, step, progress):
            return "zero_training_error"
        if idle:
            return "no_better_than_chance"
    return "max_rounds"


def _largest(outputs: Floats) -> float:
    sizes = abs(outputs)
    return sizes.item(sizes.argmax())


def _numbered(history: History, learner: WeakLearner) -> Iterator[tuple[int, Step]]:
    return zip(range(1, history.setup.options.rounds + 1), history.setup.steps(learner), strict=False)


def _keep(history: History, step: Step, progress: Progress) -> bool:
    """Records the step, and tells whether the run is to stop for having every point right."""
    history.record(step)
    if progress:
        progress(len(history.numbers))
    return history.setup.options.stop_at_zero_error and history.fits_every_point()


def _outvoting(step: Step, earlier_votes: float, weights: Floats) -> Step:
    """A learner with no mistake deserves an infinite alpha: it gets the last word, and changes no weight."""
    alpha, z, unnormalised = step.coefficient, step.numbers["z"], step.unnormalised
    if alpha <= earlier_votes * (1 + 4 * TIE):
        alpha = math.ceil(earlier_votes) + 1.0
        z, unnormalised = z * math.exp(step.coefficient - alpha), None
    return Step(
        step.hypothesis, alpha, step.outputs, weights, unnormalised, step.columns, error=0.0, alpha=alpha, z=z
    )
