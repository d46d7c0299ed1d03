"""A run as of one round, explained."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arithmetic import TIE
from ..arrays import Floats, Json
from ..data.points import read_points
from ..data.sample import Sample
from ..errors import InputError
from .attribution import Attribution
from .history import History, VoteReplay
from .votes import Tally

HARDEST_ROWS = 20


class Explanation:
    """Each member is worked out when it is asked for. Past two classes a score has a column for each."""

    def __init__(self, history: History, round: int) -> None:
        self._history = history
        self.round = round

    @cached_property
    def _attribution(self) -> Attribution:
        if self._history.setup.plugged_in:
            message = "Only trees can be explained by feature, and this run has a learner of your own."
            raise InputError("bad_learner", message, ("learner",))
        task = self._history.task
        if task.combine == "median":
            message = (
                "A median of trees is no sum over features, so this algorithm cannot be explained by them."
            )
            raise InputError("not_a_sum", message, ("algorithm",))
        scale = 1 / max(self.round, 1) if task.combine == "mean" and not task.classes else 1
        return Attribution(self._history.learners[: self.round], self._history.counted, task.start, scale)

    @property
    def importances(self) -> Floats:
        """Each feature's share of how far the features move the training points' scores."""
        return self._attribution.importances()

    @property
    def base(self) -> Any:
        """The mean score of the training points."""
        return self._attribution.plain(self._attribution.base).tolist()

    def contributions(self, points: ArrayLike) -> Floats:
        """A row for each point and a column for each feature. With `base`, a row sums to its score."""
        x = read_points(points, "points", self._history.data.x.features)
        shares: Floats = self._attribution.plain(self._attribution.contributions(x)).swapaxes(0, 1)
        return shares

    @property
    def feature_curves(self) -> list[Json] | None:
        """Each feature's contribution as a step function of its value. None for deeper trees."""
        return self._attribution.curves()

    @property
    def hardest(self) -> list[Json]:
        """The training rows, from 0, of the lowest mean margin over the rounds, the hardest first."""
        data, replay = self._history.data, VoteReplay(self._history, self._history.data)
        if not data.classes:
            return self._most_missed(data, replay)
        total, margins, reach = np.zeros(len(data.y)), np.zeros(len(data.y)), abs(self._history.task.start)
        for number, learner in enumerate(self._history.learners[: self.round], 1):
            reach += max(abs(leaf.score) for leaf in learner.leaves())
            margins = replay.after(number).leads(data.y) / (reach or 1)
            total += margins
        # Rounded, so that rows that tie keep their order.
        means = (total / max(self.round, 1)).round(12)
        rows = [row for row in means.argsort(kind="stable").tolist() if data.weights[row] and self.round]
        return [
            {"row": r, "mean_margin": means.item(r), "margin": margins.item(r)} for r in rows[:HARDEST_ROWS]
        ]

    def _most_missed(self, data: Sample, replay: VoteReplay) -> list[Json]:
        """With targets, the hardest rows are those of the largest mean absolute residual."""
        total = residuals = np.zeros(len(data.y))
        for number in range(1, self.round + 1):
            residuals = data.y - replay.after(number).scores()
            total = total + abs(residuals)
        rows = [row for row in (-total).argsort(kind="stable").tolist() if data.weights[row] and self.round]
        return [
            {"row": r, "mean_miss": total.item(r) / self.round, "residual": residuals.item(r)}
            for r in rows[:HARDEST_ROWS]
        ]

    def _of(self, name: str) -> Json | None:
        sample = self._history.data if name == "train" else self._history.setup.test
        if sample is None:
            return None
        tally = VoteReplay(self._history, sample).after(self.round)
        return {"scores": tally.scores().tolist(), "roc": roc_curves(tally, sample)}

    @property
    def train(self) -> Json | None:
        """The training points' `scores`, and their `roc` curves with each one's `area`."""
        return self._of("train")

    @property
    def test(self) -> Json | None:
        return self._of("test")

    def as_json(self, points: ArrayLike | None = None) -> Json:
        """All of the above; `contributions` are those of `points`."""
        names = ("round", "base", "feature_curves", "hardest", "train", "test")
        return {name: getattr(self, name) for name in names} | {
            "importances": self.importances.tolist(),
            "contributions": None if points is None else self.contributions(points).tolist(),
        }


def roc_curves(tally: Tally, sample: Sample) -> list[Json]:
    """For the later of two classes, or each of more against the rest, if the sample has both sides."""
    curves = []
    for place in range(len(sample.classes))[len(sample.classes) == 2 :]:
        lead = tally.leads(np.full(len(sample.y), place))
        order = (-lead).argsort()
        own, weights = sample.y.take(order) == place, sample.weights.take(order)
        # Points of equal score pass the threshold together, which counts their pairs as half right.
        lasts = np.append(np.diff(lead.take(order)) < -TIE * tally.totals.sum(axis=0).max(), True)
        true, false = (np.append(0, (weights * side).cumsum()[lasts]) for side in (own, ~own))
        if true[-1] and false[-1]:
            true, false = true / true[-1], false / false[-1]
            rates = {"false_positive_rates": false.tolist(), "true_positive_rates": true.tolist()}
            curves.append({"label": sample.classes[place], "area": float(np.trapezoid(true, false)), **rates})
    return curves
