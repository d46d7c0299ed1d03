"""What a run remembers of its steps, and the replay that brings back the rest.

Memory grows with points plus rounds: a round keeps only its learner and a few numbers. Each replay
stays where it was last asked, so walking the rounds in order costs one step a round.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..data.sample import Sample
from ..learners.kinds import ClassTrees
from ..learners.named import NamedStump, Recorded
from ..learners.sampling import Resampled, Sampler
from ..learners.trees import Hypothesis, Node, WeakLearner
from ..methods.losses import LOSSES
from ..options import Options
from ..steps import Method, Step, Steps
from .task import task_of

# A run keeps its first steps whole, up to this many weights, so a classroom run needs no replay.
KEPT_WEIGHTS = 500_000


class Setup(NamedTuple):
    """All that training starts from but the weak learner. `data` includes the points of weight 0."""

    data: Sample
    test: Sample | None
    method: Method
    options: Options
    candidates: Sequence[NamedStump] = ()
    plugged_in: bool = False
    given_start: float | None = None

    @property
    def start(self) -> float:
        """The score before the first round."""
        if self.given_start is not None:
            return self.given_start
        data = self.data.counted
        best = self.options.start == "best"
        return LOSSES[str(self.options.loss)].best_constant(data.numbers, data.weights) if best else 0.0

    def steps(self, learner: WeakLearner) -> Steps:
        settings = {name: getattr(self.options, name) for name in self.method.settings}
        if self.method.descends:
            settings["start"] = self.start
        if not self.options.resample:
            return self.method.steps(self.data.counted, learner, **settings)
        drawing = Resampled(learner, Sampler(self.data.counted, self.options.random_state or 0))
        return _with_counts(self.method.steps(self.data.counted, drawing, **settings), drawing)


def _with_counts(steps: Steps, drawing: Resampled) -> Steps:
    for step in steps:
        step.columns = {**(step.columns or {}), "count": drawing.counts}
        yield step


class VoteReplay:
    """The ensemble's votes at some points after any round."""

    def __init__(self, history: "History", sample: Sample) -> None:
        self._learners, self._task, self._x = history.learners, history.task, sample.x
        self._number, self._tally = 0, self._task.tally(len(self._x))

    def after(self, number: int) -> Any:
        """A `Tally`, or with targets a `Fit`. Valid until the next call."""
        if number < self._number:
            self._number, self._tally = 0, self._task.tally(len(self._x))
        for learner in self._learners[self._number : number]:
            self._tally.add(learner.route(self._x))
        self._number = number
        return self._tally


class History:
    """Each list has an entry for each round."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.data, self.counted = setup.data, setup.data.counted
        self.task: Any = task_of(self.data.classes, setup.method.combine, setup.start)
        self.hypotheses: list[Hypothesis] = []
        self.coefficients: list[float] = []
        self.numbers: list[dict[str, float]] = []
        self._kept: dict[int, Step] = {}
        self._room = KEPT_WEIGHTS // len(self.counted.y)
        self._last: Step | None = None
        self._train_errors: list[float | None] = []
        self._train_vote: Any = self.task.running_vote(len(self.counted.y))

    def record(self, step: Step) -> None:
        self.hypotheses.append(step.hypothesis)
        self.coefficients.append(step.coefficient)
        self.numbers.append(step.numbers)
        # Training may have amended the last step, so that one is never replayed.
        self._last = step
        if len(self._kept) < self._room:
            self._kept[len(self.numbers)] = step

    @cached_property
    def learners(self) -> list[Node]:
        """The hypotheses with labels and scores in their leaves, once training is over."""
        return [*map(self.task.learner, self.hypotheses, self.coefficients)]

    def train_errors(self) -> list[float | None]:
        """The ensemble's, after each round so far. Each is worked out once, when it is first asked for."""
        data, vote, errors = self.counted, self._train_vote, self._train_errors
        for place in range(len(errors), len(self.numbers)):
            vote.cast(self.outputs(place + 1), self.coefficients[place])
            errors.append(data.share_of(vote.mistakes(data.y)) if data.classes else None)
        return errors

    def fits_every_point(self) -> bool:
        error = self.train_errors()[-1]
        return bool(self._train_vote.is_exact(self.counted.y) if error is None else error == 0)

    def outputs(self, number: int) -> Any:
        """A round's hypothesis at the counted points."""
        step = self._at_hand(number)
        outputs = step.outputs if step else None
        if outputs is None:
            outputs = self.hypotheses[number - 1].predict(self.counted.x)
        if step:
            step.outputs = outputs
        return outputs

    def column(self, number: int, name: str) -> Any:
        """One of a step's `columns`, for the counted points, or None."""
        has_it = self._last and name in (self._last.columns or ())
        return (self._step(number).columns or {})[name] if has_it else None

    def __getstate__(self) -> dict[str, Any]:
        """A generator cannot be pickled, so a copy starts its own replay."""
        return {name: value for name, value in vars(self).items() if name != "_replay"}

    @cached_property
    def _replay(self) -> tuple[Steps, dict[int, Step]]:
        """The method run again on the recorded hypotheses, and its latest two steps by round."""
        return self.setup.steps(Recorded(self.hypotheses)), {}

    def _at_hand(self, number: int) -> Step | None:
        return self._last if number == len(self.numbers) else self._kept.get(number)

    def _step(self, number: int) -> Step:
        if step := self._at_hand(number):
            return step
        if number < min(self._replay[1], default=0):
            del self._replay
        steps, latest = self._replay
        with np.errstate(all="ignore"):
            for later in range(max(latest, default=0) + 1, number + 1):
                latest[later] = next(steps)
                latest.pop(later - 2, None)
        return latest[number]

    @cached_property
    def votes(self) -> VoteReplay:
        return VoteReplay(self, self.data)

    @cached_property
    def stumps(self) -> ClassTrees:
        """The search for the stump of least error."""
        return ClassTrees(self.counted.x, 1, self.setup.options.grid, len(self.data.classes), "error")

    def classes_said(self, number: int) -> Ints:
        """The class that a round's learner gives each training point."""
        leaves, reached = self.learners[number - 1].route(self.data.x)
        said: Ints = np.array([leaf.class_index for leaf in leaves]).take(reached)
        return said

    def weights_after(self, number: int) -> Floats:
        """The weights of the counted points after a round; round 0 is the start."""
        return self._step(number).weights if number else self.counted.weights

    def unnormalised(self, number: int) -> Floats | None:
        """A round's new weights before the division by z, if it has one."""
        step = self._step(number)
        if step.unnormalised is None and "z" in step.numbers:
            return step.weights * step.numbers["z"]
        return step.unnormalised

    def for_every_point(self, weights: Floats) -> Floats:
        """A copy of the counted points' weights or other numbers, with 0 for the other points."""
        if self.counted is self.data:
            return weights.copy()
        spread = np.zeros(len(self.data.y), weights.dtype)
        spread[self.data.weights > 0] = weights
        return spread
