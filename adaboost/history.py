"""What a run remembers of its rounds, and the replay that brings back the rest.

Memory grows with points plus rounds: a round keeps only its learner and a few numbers. Each replay
stays where it was last asked, so walking the rounds in order costs one step a round.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Floats, Ints
from .cuts import Cuts
from .inputs import Sample
from .learners import Learner, classes_said
from .options import Options
from .rules import Rule
from .stumps import NamedStump
from .votes import Tally

# A run keeps the first weights that it makes, 4 MB at most, so a classroom run needs no replay.
KEPT_WEIGHTS = 500_000


@dataclass(slots=True)
class Step:
    learner: Learner
    error: float
    alpha: float | None
    z: float | None
    train_error: float


class VoteReplay:
    """The ensemble's votes at some points after any round."""

    def __init__(self, steps: Sequence[Step], sample: Sample) -> None:
        self._steps = steps
        self._sample = sample
        self._restart()

    def _restart(self) -> None:
        self._number = 0
        self._tally = Tally(len(self._sample.classes), len(self._sample.y))

    def after(self, number: int) -> Tally:
        """Valid until the next call."""
        if number < self._number:
            self._restart()
        for step in self._steps[self._number : number]:
            self._tally.add(step.learner.route(self._sample.columns))
        self._number = number
        return self._tally


class History:
    """`data` is every training point; `rule.data` is those whose starting weight is not 0."""

    def __init__(
        self,
        data: Sample,
        test: Sample | None,
        rule: Rule,
        options: Options,
        candidates: list[NamedStump],
        plugged_in: bool,
    ) -> None:
        self.data = data
        self.test = test
        self.rule = rule
        self.options = options
        self.candidates = candidates
        self.plugged_in = plugged_in
        self.steps: list[Step] = []
        self.total_alpha = 0.0
        start = rule.data.weights
        self._kept = [start]
        self._room = KEPT_WEIGHTS // len(start)
        self._latest = 0, start, start

    def record(
        self,
        learner: Learner,
        error: float,
        alpha: float | None,
        z: float,
        train_error: float,
        weights: Floats,
    ) -> None:
        self.steps.append(Step(learner, error, alpha, z if self.rule.has_z else None, train_error))
        self.total_alpha += alpha or 0.0
        if len(self._kept) <= self._room:
            self._kept.append(weights)

    @cached_property
    def votes(self) -> VoteReplay:
        return VoteReplay(self.steps, self.data)

    @cached_property
    def _counted_votes(self) -> VoteReplay:
        # Its own replay, so that asking for weights never sends `votes` back to the start.
        return VoteReplay(self.steps, self.rule.data)

    @cached_property
    def cuts(self) -> Cuts:
        return Cuts.of(self.rule.data.columns, self.options.grid)

    def classes_said(self, number: int) -> Ints:
        """The class that a round's learner gives each training point."""
        return classes_said(self.steps[number - 1].learner.route(self.data.columns), self.data.y)

    def weights_after(self, number: int) -> Floats:
        """The weights of `rule.data` after a round; round 0 is the start."""
        if number < len(self._kept):
            return self._kept[number]
        reached, before, weights = self._latest
        if number == reached - 1:
            return before
        if not len(self._kept) <= reached <= number:
            reached, weights = len(self._kept) - 1, self._kept[-1]
        for later in range(reached + 1, number + 1):
            before, weights = weights, self._reweigh(later, weights)
        self._latest = number, before, weights
        return weights

    def _reweigh(self, number: int, weights: Floats) -> Floats:
        step = self.steps[number - 1]
        routes = step.learner.route(self.rule.data.columns)
        # Only LogitBoost, the rule with no z, takes its weights from the ensemble.
        ensemble = self._counted_votes.after(0 if self.rule.has_z else number)
        with np.errstate(over="ignore", under="ignore"):
            _, new_weights = self.rule.reweigh(
                weights, routes, self.rule.mistakes(routes), step.error, ensemble
            )
        return weights if new_weights is None else new_weights

    def unnormalised(self, number: int) -> Floats:
        """A round's new weights before the division by z, for a rule that has one."""
        rule, before = self.rule, self.weights_after(number - 1)
        routes = self.steps[number - 1].learner.route(rule.data.columns)
        with np.errstate(over="ignore", under="ignore"):
            return rule.unnormalised(before, routes, rule.mistakes(routes), rule.empty_ensemble())

    def for_every_point(self, weights: Floats) -> Floats:
        """A copy of weights of `rule.data`, with the zeros put back."""
        if self.rule.data is self.data:
            return weights.copy()
        spread = np.zeros(len(self.data.y))
        spread[self.data.weights > 0] = weights
        return spread
