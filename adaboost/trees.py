"""Grow the stump or tree that best fits the weighted points."""

import math

import numpy as np

from .arrays import Floats, Ints
from .cuts import Cuts
from .learners import Leaf, Split, Tree
from .options import Options
from .rules import Rule
from .search import WHOLE, ByClass, least_squares, two_class_error
from .votes import TIE


def joined(feature: int, threshold: float, left: Tree, right: Tree) -> Tree:
    """A split, unless its sides are leaves that say the same."""
    if (
        isinstance(left, Leaf)
        and isinstance(right, Leaf)
        and left.class_index == right.class_index
        and math.isclose(left.score, right.score, rel_tol=TIE)
    ):
        return left
    return Split(feature, threshold, left, right)


def _keep_freed_memory(table_bytes: int) -> None:
    """Free one untouched block that is larger than a round's temporary arrays.

    glibc returns free memory to the system once there is twice as much as the largest block it has
    freed, counting blocks of up to 32 MB (mallopt(3), M_MMAP_THRESHOLD). Faulting those pages in again
    every round would take most of the time of a large run.
    """
    np.empty(min(6 * table_bytes + 2_500_000, 32_000_000), np.uint8)


class Grower:
    """Grows each round's tree, greedily, from one sort of the points."""

    def __init__(self, rule: Rule, options: Options) -> None:
        self.rule = rule
        self.data = rule.data
        self.depth = options.depth
        self.by_error = options.criterion == "error"
        _keep_freed_memory(self.data.columns.nbytes)
        self.root = Cuts.of(self.data.columns, options.grid)
        self.root_by_class = ByClass(self.root, self.data.y) if rule.class_count > 2 else None
        self.textbook = (
            self.depth == 1 and self.by_error and rule.class_count == 2 and len(self.root.ends) > 0
        )
        self.signed_whole = rule.signs * WHOLE

    def grow(self, weights: Floats, targets: Floats) -> Tree:
        if self.textbook:
            return self._textbook_stump(weights)
        return self._node(self.root, self.depth, weights, targets)

    def _textbook_stump(self, weights: Floats) -> Tree:
        """What `_node` would give, but the search already knows which side says what."""
        cuts, (negative, positive) = self.root, self.data.classes
        signed = (weights * self.signed_whole).astype(np.int64).take(cuts.order)
        cut, says_positive = two_class_error(cuts, signed)
        said = Leaf(positive, 1) if says_positive else Leaf(negative, 0)
        if cut is None:
            return said
        feature, threshold = cuts.split(cut)
        return Split(feature, threshold, said, Leaf(negative, 0) if says_positive else Leaf(positive, 1))

    def _node(self, cuts: Cuts, depth: int, weights: Floats, targets: Floats) -> Tree:
        cut = self._best_cut(cuts, weights, targets)
        if cut is None:
            return self.rule.leaf(cuts.order[0], weights, targets)
        feature, threshold = cuts.split(cut)
        children: list[Tree] = []
        goes_left = None
        for is_left, rows in zip((True, False), cuts.sides(cut), strict=True):
            if depth == 1 or _all_equal(targets.take(rows)):
                children.append(self.rule.leaf(rows, weights, targets))
                continue
            if goes_left is None:
                goes_left = self.data.columns[feature].take(cuts.order) <= threshold
            part = cuts.part(goes_left if is_left else ~goes_left)
            children.append(self._node(part, depth - 1, weights, targets))
        return joined(feature, threshold, *children)

    def _best_cut(self, cuts: Cuts, weights: Floats, targets: Floats) -> int | None:
        units = weights.take(cuts.order)
        total = np.add.reduce(units[0])
        if len(cuts.ends) == 0 or total == 0:
            return None
        units /= total
        units *= WHOLE
        cut = self._search(cuts, units, targets)
        # With no gain anywhere every cut ties. A tree takes the first, since the next level may gain (XOR).
        return 0 if cut is None and self.depth > 1 else cut

    def _search(self, cuts: Cuts, units: Floats, targets: Floats) -> int | None:
        if self.root_by_class:
            by_class = self.root_by_class if cuts is self.root else ByClass(cuts, self.data.y)
            whole_units = units.astype(np.int64)
            return (by_class.error(whole_units) if self.by_error else by_class.gini(whole_units)).best()
        signed: Ints = (units * targets.take(cuts.order)).astype(np.int64)
        if self.by_error:
            return two_class_error(cuts, signed)[0]
        return least_squares(cuts, units.astype(np.int64), signed).best()


def _all_equal(values: Floats) -> bool:
    return not np.count_nonzero(values != values[0])
