"""What the hypotheses' outputs mean. A task turns them into leaves, and an ensemble's votes into answers."""

import math
from functools import partial
from typing import Any, TypeAlias

from numpy.typing import NDArray

from ..arithmetic import TIE
from ..arrays import Floats, Ints, Json, Label
from ..data.labels import label_array
from ..learners.trees import Hypothesis, Leaf, Node, Split
from ..steps import Combine
from .fits import FITS, Fit
from .votes import Poll, Tally, TwoClassVote


class Classification:
    """An output is a class's place among `classes` or, with two, a number whose sign names one."""

    def __init__(self, classes: list[Label], combine: Combine = "sum", start: float = 0.0) -> None:
        self.classes, self.combine, self.start = classes, combine, start
        self.binary = len(classes) == 2
        # The error of a guess.
        self.chance = 1 - 1 / len(classes) - TIE

    def learner(self, hypothesis: Hypothesis, coefficient: float) -> Node:
        """`coefficient` times the hypothesis, with labels and scores in its leaves."""

        def leaf(output: float) -> Leaf:
            if isinstance(output, int):
                score = -coefficient if self.binary and not output else coefficient
                return Leaf(self.classes[output], score, output)
            place = int(output >= 0)
            return Leaf(self.classes[place], coefficient * output, place)

        return _merged(hypothesis.map(leaf))

    def classes_of(self, outputs: Ints | Floats) -> Any:
        return outputs >= 0 if outputs.dtype.kind == "f" else outputs

    def tally(self, point_count: int) -> Tally:
        return (Poll if self.combine == "mean" else Tally)(len(self.classes), point_count, self.start)

    def running_vote(self, point_count: int) -> Tally | TwoClassVote:
        """The cheapest count that still tells which points are wrong."""
        return TwoClassVote(point_count, self.start) if self.binary else self.tally(point_count)

    def predictions(self, tally: Tally) -> NDArray[Any]:
        labels: NDArray[Any] = label_array(self.classes).take(tally.winners())
        return labels

    def as_json(self, tally: Tally) -> Json:
        return {
            "labels": self.predictions(tally).tolist(),
            "scores": tally.scores().tolist(),
            "probabilities": tally.probabilities().tolist(),
        }


class Regression:
    """An output is a number on the scale of the targets."""

    binary = False

    def __init__(self, combine: Combine = "sum", start: float = 0.0) -> None:
        self.classes: list[Label] = []
        self.combine, self.start = combine, start

    def learner(self, hypothesis: Hypothesis, coefficient: float) -> Node:
        return hypothesis.map(partial(self._leaf, coefficient))

    def _leaf(self, coefficient: float, output: float) -> Leaf:
        if self.combine == "median":
            return Leaf(None, output, 0, coefficient)
        return Leaf(None, coefficient * output)

    def tally(self, point_count: int) -> Fit:
        return FITS[self.combine](point_count, self.start)

    running_vote = tally

    def predictions(self, fit: Fit) -> Floats:
        return fit.scores()

    def as_json(self, fit: Fit) -> Json:
        return {"targets": fit.scores().tolist()}


Task: TypeAlias = Classification | Regression


def task_of(classes: list[Label], combine: Combine, start: float) -> Task:
    return Classification(classes, combine, start) if classes else Regression(combine, start)


def _merged(node: Node) -> Node:
    """The tree without the splits whose sides say the same."""
    if not isinstance(node, Split):
        return node
    left, right = node.left, node.right
    if isinstance(left, Split) or isinstance(right, Split):
        left, right = _merged(left), _merged(right)
        node = node._replace(left=left, right=right)
    same_label = isinstance(left, Leaf) and isinstance(right, Leaf) and left.class_index == right.class_index
    return left if same_label and math.isclose(left.score, right.score, rel_tol=TIE) else node
