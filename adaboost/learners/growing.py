"""Grow the stump or tree that best fits the weighted points."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from ..arithmetic import TIE, gather, heaviest, total
from ..arrays import Floats, Ints
from ..data.points import Points
from .cuts import Cuts
from .search import WHOLE, ByClass, least_squares, two_class_error
from .trees import Hypothesis, Node, Split, Tree, TwoClassStump


def _keep_freed_memory(table_bytes: int) -> None:
    """Free one untouched block that is larger than a round's temporary arrays.

    glibc returns free memory to the system once there is twice as much as the largest block it has
    freed, counting blocks of up to 32 MB (mallopt(3), M_MMAP_THRESHOLD). Faulting those pages in again
    every round would take most of the time of a large run.
    """
    np.empty(min(6 * table_bytes + 2_500_000, 32_000_000), np.uint8)


class Grower(ABC):
    """Grows each round's tree, greedily, from one sort of the points."""

    def __init__(self, x: Points, depth: int, grid: int | None) -> None:
        self.x = x
        self.depth = depth
        self.targets: Any = None
        _keep_freed_memory(x.columns.nbytes)
        self.root = Cuts.of(x.columns, grid)

    def _grow(self, targets: Any, weights: Floats) -> Tree:
        if targets is not self.targets:
            self._prepare(targets)
        return Tree(self._node(self.root, self.depth, weights))

    @abstractmethod
    def _prepare(self, targets: Any) -> None:
        """Keep `targets`, and what depends on them alone. Most methods give the same ones every round."""

    @abstractmethod
    def _search(self, cuts: Cuts, units: Floats) -> int | None:
        """The best cut. `units` are the weights in `cuts.order`, scaled to sum to `WHOLE`."""

    @abstractmethod
    def _leaf(self, rows: Ints, weights: Floats) -> Node:
        """The best single output for these points."""

    def _node(self, cuts: Cuts, depth: int, weights: Floats) -> Node:
        cut = self._best_cut(cuts, weights)
        if cut is None:
            return self._leaf(cuts.order[0], weights)
        feature, threshold = cuts.split(cut)
        children = []
        goes_left = None
        for is_left, rows in zip((True, False), cuts.sides(cut), strict=True):
            if depth == 1 or _all_equal(gather(self.targets, rows)):
                children.append(self._leaf(rows, weights))
                continue
            if goes_left is None:
                goes_left = self.x.columns[feature].take(cuts.order) <= threshold
            children.append(self._node(cuts.part(goes_left if is_left else ~goes_left), depth - 1, weights))
        left, right = children
        same_class = isinstance(left, int) and left == right
        return left if same_class else Split(feature, threshold, left, right)

    def _best_cut(self, cuts: Cuts, weights: Floats) -> int | None:
        units = gather(weights, cuts.order)
        weight = np.add.reduce(units[0])
        if len(cuts.ends) == 0 or weight == 0:
            return None
        units /= weight
        units *= WHOLE
        cut = self._search(cuts, units)
        # With no gain anywhere every cut ties. A tree takes the first, since the next level may gain (XOR).
        return 0 if cut is None and self.depth > 1 else cut


def _all_equal(values: Floats) -> bool:
    return not np.count_nonzero(values != values[0])


class NumberTrees(Grower):
    """Splits by weighted least squares; a leaf says its points' weighted mean."""

    def fit(self, targets: Floats, weights: Floats) -> Tree:
        return self._grow(targets, weights)

    def _prepare(self, targets: Floats) -> None:
        low, high = targets.item(targets.argmin()), targets.item(targets.argmax())
        self.targets, self.largest = targets, max(high, -low)
        # The search needs targets from -1 to 1. Moving and scaling them does not change the best cut.
        self.scaled = (targets - (low / 2 + high / 2)) / (high / 2 - low / 2 or 1)

    def _search(self, cuts: Cuts, units: Floats) -> int | None:
        return least_squares(cuts, units, self.scaled).best()

    def _leaf(self, rows: Ints, weights: Floats) -> float:
        own = gather(weights, rows)
        weight = total(own)
        own *= gather(self.targets, rows)
        mean = total(own) / (weight or 1)
        # Targets that cancel on paper give 0, in whatever order they are summed.
        return mean if abs(mean) > TIE * self.largest else 0.0


class ClassTrees(Grower):
    """Splits by the weight that is wrong, or by Gini impurity; a leaf says its heaviest class."""

    def __init__(self, x: Points, depth: int, grid: int | None, class_count: int, criterion: str) -> None:
        super().__init__(x, depth, grid)
        self.class_count = class_count
        self.by_error = criterion == "error"
        self.textbook = depth == 1 and self.by_error and class_count == 2 and len(self.root.ends) > 0

    def fit(self, targets: Ints, weights: Floats) -> Hypothesis:
        if not self.textbook:
            return self._grow(targets, weights)
        # What `_grow` would give, but this search also tells which side says what.
        if targets is not self.targets:
            self._prepare(targets)
        signed = gather((weights * self.signed_whole).astype(np.int64), self.root.order)
        cut, says_positive = two_class_error(self.root, signed)
        if cut is None:
            return Tree(int(says_positive))
        feature, threshold = self.root.split(cut)
        return TwoClassStump(feature, threshold, int(says_positive))

    def _prepare(self, targets: Ints) -> None:
        self.targets = targets
        if self.class_count > 2:
            self.root_by_class = ByClass(self.root, targets)
        else:
            self.signs: Floats = 2.0 * targets - 1
            self.signed_whole = self.signs * WHOLE

    def _search(self, cuts: Cuts, units: Floats) -> int | None:
        if self.class_count > 2:
            by_class = self.root_by_class if cuts is self.root else ByClass(cuts, self.targets)
            return (by_class.error if self.by_error else by_class.gini)(units.astype(np.int64)).best()
        if self.by_error:
            return two_class_error(cuts, (units * gather(self.signs, cuts.order)).astype(np.int64))[0]
        return least_squares(cuts, units, self.signs).best()

    def _leaf(self, rows: Ints, weights: Floats) -> int:
        return heaviest(
            np.bincount(gather(self.targets, rows), gather(weights, rows), self.class_count).tolist()
        )
