"""Grow the stump or tree that best fits the weighted points."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from ..arithmetic import gather, heaviest, total
from ..arrays import Floats, Ints
from ..data.points import Points
from .categories import Criterion, best_subset
from .cuts import Cuts
from .flat_trees import FlatTree
from .levels import Levels
from .sampling import FeatureDraws
from .search import TOLERANCE, WHOLE
from .trees import Node, Split, Tree

# A split whose sides are still to be grown, and the rows that go to each.
Parted: TypeAlias = tuple[Split, tuple[Ints, Ints]]
Grown: TypeAlias = Tree | FlatTree
# A level costs as many calls as several nodes, and a little more than they do for each point. So it pays
# from this depth on, if the leaves would be small and the cells (points times orders) are not too many.
DEEP, POINTS_PER_LEAF, MOST_CELLS = 6, 120, 1_000_000
# It also pays for several trees at once, as far as the cache holds them.
TREES_AT_ONCE, CELLS_AT_ONCE = 50, 40_000


def _keep_freed_memory(table_bytes: int) -> None:
    """Free one untouched block that is larger than a round's temporary arrays.

    glibc returns free memory to the system once there is twice as much as the largest block it has
    freed, counting blocks of up to 32 MB (mallopt(3), M_MMAP_THRESHOLD). Faulting those pages in again
    every round would take most of the time of a large run.
    """
    np.empty(min(6 * table_bytes + 2_500_000, 32_000_000), np.uint8)


class Grower(ABC):
    """Grows each round's tree, greedily, from one sort of the points: node by node, or by `Levels`."""

    def __init__(self, x: Points, depth: int, grid: int | None) -> None:
        self.x = x
        self.depth = depth
        self.targets: Any = None
        self.draws: FeatureDraws | None = None
        _keep_freed_memory(x.columns.nbytes)
        self.root = Cuts.of(x, grid)
        # Each categorical feature's column, as places among its categories.
        self.places = {
            k: x.columns[k].astype(np.intp) for k, feature in enumerate(x.features) if feature.categories
        }

    @property
    @abstractmethod
    def criterion(self) -> Criterion: ...

    def draw_features(self, count: int, random_state: int) -> None:
        """From now on each node tries only `count` features, drawn from those that can split it."""
        self.draws = FeatureDraws(count, random_state) if count < len(self.x.features) else None

    def fit_drawn(self, targets: Any, weights: Floats | Ints) -> Grown:
        """The tree of the points that have weight. The others do not even give thresholds."""
        return self._grow(targets, weights.astype(np.float64), drawn=True)

    def fit_each(self, targets: Any, draws: Iterator[Ints]) -> Iterator[Grown]:
        """`fit_drawn` for each of endless draws. It may take some of them ahead."""
        count = min(TREES_AT_ONCE, CELLS_AT_ONCE // (self.root.size * min(len(self.root.order), self._tried)))
        while count > 1 and self._suits_levels():
            yield from self._by_levels(targets, np.array([*islice(draws, count)], np.float64), drawn=True)
        yield from (self.fit_drawn(targets, counts) for counts in draws)

    @property
    def _tried(self) -> int:
        return self.draws.count if self.draws else len(self.x.features)

    def _suits_levels(self) -> bool:
        plain = not self.places and self.root.grid is None
        return plain and self.depth > 1 and self.root.order.size <= MOST_CELLS and self.root.size > 1

    @cached_property
    def _levels(self) -> Levels:
        return Levels(self.root, self.depth, self._scaled, self._outputs)

    def _by_levels(self, targets: Any, weights: Floats, *, drawn: bool) -> list[FlatTree]:
        if targets is not self.targets:
            self._prepare(targets)
        trees = self._levels.grow(targets, weights, drawn, self.draws)
        if self.draws:
            self.draws.grown += len(trees)
        return trees

    def best_by_category(self, targets: Any, weights: Floats) -> list[Split]:
        """Each categorical feature's best split of all the points, without its sides."""
        self._prepare(targets)
        units = (weights / total(weights) * WHOLE).astype(np.int64) + 1
        return [split for _, split in self._subsets(np.arange(len(units)), units, self.places)]

    def _grow(self, targets: Any, weights: Floats, *, drawn: bool = False) -> Grown:
        if self.depth >= DEEP and self.root.size < POINTS_PER_LEAF << self.depth and self._suits_levels():
            return self._by_levels(targets, weights[None], drawn=drawn)[0]
        if targets is not self.targets:
            self._prepare(targets)
        cuts = self.root.part(gather(weights > 0, self.root.order)) if drawn else self.root
        pure = drawn and self._is_pure(cuts.order[0])
        root = self._leaf(cuts.order[0], weights) if pure else self._node(cuts, self.depth, weights, 1)
        if self.draws:
            self.draws.grown += 1
        return Tree(root)

    @abstractmethod
    def _scaled(self, targets: Any, low: Any, high: Any, sizes: Ints) -> list[Floats]:
        """`levels.Scale`."""

    @abstractmethod
    def _outputs(self, leaves: Ints, count: int, targets: Any, weights: Floats) -> Any:
        """`_leaf` for many leaves at once: `levels.Outputs`."""

    @abstractmethod
    def _prepare(self, targets: Any) -> None:
        """Keep `targets`, and what depends on them alone. Most methods give the same ones every round."""

    @abstractmethod
    def _search(self, cuts: Cuts, units: Floats) -> int | None:
        """The best cut. `units` are the weights in `cuts.order`, scaled to sum to `WHOLE`."""

    @abstractmethod
    def _leaf(self, rows: Ints, weights: Floats) -> Node:
        """The best single output for these points."""

    @abstractmethod
    def _sums(self, groups: Ints, count: int, rows: Ints, units: Ints) -> Ints:
        """What `self.criterion` needs to know of each of `count` groups of these rows."""

    def _is_pure(self, rows: Ints) -> bool:
        return _all_equal(gather(self.targets, rows))

    def _node(self, cuts: Cuts, depth: int, weights: Floats, path: int) -> Node:
        """`path` is 1 at the root, and twice the parent's, plus 1 on the right."""
        found = self._best_split(cuts, weights, path)
        if found is None:
            return self._leaf(cuts.order[0], weights)
        split, sides = found
        children = []
        goes_right = None
        for is_right, rows in enumerate(sides):
            if depth == 1 or self._is_pure(rows):
                children.append(self._leaf(rows, weights))
                continue
            if goes_right is None:
                goes_right = split.goes_right(self.x, cuts.order)
            children.append(
                self._node(
                    cuts.part(goes_right if is_right else ~goes_right),
                    depth - 1,
                    weights,
                    2 * path + is_right,
                )
            )
        left, right = children
        if isinstance(left, int) and left == right:
            return left
        return Split(split.feature, split.threshold, left, right, split.categories, split.missing)

    def _best_split(self, cuts: Cuts, weights: Floats, path: int) -> Parted | None:
        categorical: Collection[int] = self.places
        if self.draws:
            drawn = self._drawn_features(cuts, self.draws, path)
            cuts, categorical = cuts.along(drawn), sorted(drawn.intersection(self.places))
        units = gather(weights, cuts.order)
        weight = total(units[0])
        if weight == 0:
            return None
        units /= weight
        units *= WHOLE
        # One more unit each, so that no category weighs nothing.
        whole_units = units[0].astype(np.int64) + 1 if categorical else None
        by_number = self._cut_at(self._search(cuts, units), cuts, weights) if len(cuts.ends) else None
        if whole_units is None:
            return by_number
        return self._or_categories(by_number, cuts.order[0], whole_units, categorical)

    def _drawn_features(self, cuts: Cuts, draws: FeatureDraws, path: int) -> set[int]:
        varied = np.zeros((1, len(self.x.features)), np.bool_)
        varied[0, cuts.sorts.features] = (cuts.values[:, 0] < cuts.values[:, -1])[: len(cuts.sorts.features)]
        for place, groups in self.places.items():
            varied[0, place] = not _all_equal(gather(groups, cuts.order[0]))
        return set(np.flatnonzero(draws.of(np.zeros(1, np.intp), np.array([path]), varied)).tolist())

    def _cut_at(self, cut: int | None, cuts: Cuts, weights: Floats) -> Parted | None:
        if cut is None and self.depth == 1:
            return None
        # With no gain anywhere every cut ties. A tree takes the first, since the next level may gain (XOR).
        feature, threshold, missing = cuts.split(cut or 0)
        left, right = sides = cuts.sides(cut or 0)
        if missing and not np.isnan(gather(self.x.columns[feature], cuts.order[0])).any():
            # This node met none, so they go with most of the weight.
            missing = ("left", "right")[
                heaviest([total(gather(weights, left)), total(gather(weights, right))])
            ]
        return Split(feature, threshold, None, None, None, missing), sides

    def _or_categories(
        self, by_number: Parted | None, rows: Ints, units: Ints, features: Collection[int]
    ) -> Parted | None:
        """The best of a cut and each categorical feature's best subset. A tie goes to the first feature."""
        criterion, offers = self.criterion, list(self._subsets(rows, units, features))
        halves = by_number[0].goes_right(self.x, rows) if by_number else np.zeros(len(rows), np.bool_)
        sums = self._sums(halves.astype(np.intp), 2, rows, units).astype(np.float64)
        if by_number:
            offers.append((total(criterion.worth(sums)), by_number[0]))
        enough = max((worth for worth, _ in offers), default=0) - TOLERANCE
        if not offers or (self.depth == 1 and criterion.worth(sums.sum(axis=0, keepdims=True))[0] >= enough):
            return None
        split = min((split for worth, split in offers if worth >= enough), key=lambda split: split.feature)
        right = split.goes_right(self.x, rows)
        return split, (rows.compress(~right), rows.compress(right))

    def _subsets(self, rows: Ints, units: Ints, features: Collection[int]) -> Iterator[tuple[float, Split]]:
        """Each categorical feature's best split of these rows, after its worth."""
        for place in features:
            feature, groups = self.x.features[place], self.places[place]
            sums = self._sums(gather(groups, rows), len(feature.places), rows, units)
            if found := best_subset(place, feature, sums, self.criterion):
                yield found


def _all_equal(values: Floats) -> bool:
    return not np.count_nonzero(values != values[0])
