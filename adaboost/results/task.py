"""What the hypotheses' outputs mean. A task turns them into leaves, and an ensemble's votes into answers."""

import math
from typing import Any

from numpy.typing import NDArray

from ..arithmetic import TIE
from ..arrays import Floats, Ints, Json, Label
from ..data.labels import label_array
from ..learners.trees import Hypothesis, Leaf, Node, Split
from .votes import Tally, TwoClassVote


class Classification:
    """An output is a class's place among `classes` or, with two, a number whose sign names one."""

    def __init__(self, classes: list[Label]) -> None:
        self.classes = classes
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
        return Tally(len(self.classes), point_count)

    def running_vote(self, point_count: int) -> Tally | TwoClassVote:
        """The cheapest count that still tells which points are wrong."""
        return TwoClassVote(point_count) if self.binary else self.tally(point_count)

    def predictions(self, tally: Tally) -> NDArray[Any]:
        labels: NDArray[Any] = label_array(self.classes).take(tally.winners())
        return labels

    def as_json(self, tally: Tally) -> Json:
        return {
            "labels": self.predictions(tally).tolist(),
            "scores": tally.scores().tolist(),
            "probabilities": tally.probabilities().tolist(),
        }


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
