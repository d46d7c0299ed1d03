"""Grow the stump or tree that best fits the weighted points."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from typing import Any, TypeAlias

import numpy as np

from ..arithmetic import TIE, gather, heaviest, total
from ..arrays import Floats, Ints
from ..data.points import Points
from .categories import OF_NUMBERS, Criterion, best_subset, of_classes
from .cuts import Cuts
from .sampling import FEATURES_STREAM, stream
from .search import TOLERANCE, WHOLE, ByClass, least_squares, two_class_error
from .trees import Hypothesis, Node, Split, Tree, TwoClassStump

# A split whose sides are still to be grown, and the rows that go to each.
Parted: TypeAlias = tuple[Split, tuple[Ints, Ints]]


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
        self.max_features = len(x.features)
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
        self.max_features, self.random = count, stream(random_state, FEATURES_STREAM)

    def fit_drawn(self, targets: Any, weights: Floats | Ints) -> Tree:
        """The tree of the points that have weight. The others do not even give thresholds."""
        if targets is not self.targets:
            self._prepare(targets)
        cuts, shares = self.root.part(gather(weights > 0, self.root.order)), weights.astype(np.float64)
        rows = cuts.order[0]
        pure = _all_equal(gather(targets, rows))
        return Tree(self._leaf(rows, shares) if pure else self._node(cuts, self.depth, shares))

    def best_by_category(self, targets: Any, weights: Floats) -> list[Split]:
        """Each categorical feature's best split of all the points, without its sides."""
        self._prepare(targets)
        units = (weights / total(weights) * WHOLE).astype(np.int64) + 1
        return [split for _, split in self._subsets(np.arange(len(units)), units, self.places)]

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

    @abstractmethod
    def _sums(self, groups: Ints, count: int, rows: Ints, units: Ints) -> Ints:
        """What `self.criterion` needs to know of each of `count` groups of these rows."""

    def _node(self, cuts: Cuts, depth: int, weights: Floats) -> Node:
        found = self._best_split(cuts, weights)
        if found is None:
            return self._leaf(cuts.order[0], weights)
        split, sides = found
        children = []
        goes_right = None
        for is_right, rows in enumerate(sides):
            if depth == 1 or _all_equal(gather(self.targets, rows)):
                children.append(self._leaf(rows, weights))
                continue
            if goes_right is None:
                goes_right = split.goes_right(self.x, cuts.order)
            children.append(
                self._node(cuts.part(goes_right if is_right else ~goes_right), depth - 1, weights)
            )
        left, right = children
        if isinstance(left, int) and left == right:
            return left
        return Split(split.feature, split.threshold, left, right, split.categories, split.missing)

    def _best_split(self, cuts: Cuts, weights: Floats) -> Parted | None:
        categorical: Collection[int] = self.places
        if self.max_features < len(self.x.features):
            drawn = self._drawn_features(cuts)
            cuts, categorical = cuts.along(drawn), sorted(drawn.intersection(self.places))
        units = gather(weights, cuts.order)
        weight = total(units[0])
        if weight == 0:
            return None
        units /= weight
        units *= WHOLE
        # One more unit each, so that no category weighs nothing.
        whole_units = units[0].astype(np.int64) + 1 if categorical else None
        by_number = self._best_cut(cuts, units, weights) if len(cuts.ends) else None
        if whole_units is None:
            return by_number
        return self._or_categories(by_number, cuts.order[0], whole_units, categorical)

    def _drawn_features(self, cuts: Cuts) -> set[int]:
        varied = {cuts.sorts.features[k] for k in np.flatnonzero(cuts.values[:, 0] < cuts.values[:, -1])}
        varied |= {k for k, groups in self.places.items() if not _all_equal(gather(groups, cuts.order[0]))}
        turns = self.random.random_sample(len(self.x.features)).argsort().tolist()
        return set([feature for feature in turns if feature in varied][: self.max_features])

    def _best_cut(self, cuts: Cuts, units: Floats, weights: Floats) -> Parted | None:
        cut = self._search(cuts, units)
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


def _sum_by(groups: Ints, count: int, amounts: Ints) -> Ints:
    """`np.bincount` in integers, which are exact in any order."""
    sums = np.zeros(count, np.int64)
    np.add.at(sums, groups, amounts)
    return sums


def _all_equal(values: Floats) -> bool:
    return not np.count_nonzero(values != values[0])


class NumberTrees(Grower):
    """Splits by weighted least squares; a leaf says its points' weighted mean."""

    @property
    def criterion(self) -> Criterion:
        return OF_NUMBERS

    def fit(self, targets: Floats, weights: Floats) -> Tree:
        return self._grow(targets, weights)

    def _prepare(self, targets: Floats) -> None:
        low, high = targets.item(targets.argmin()), targets.item(targets.argmax())
        self.targets, self.largest = targets, max(high, -low)
        # The search needs targets from -1 to 1. Moving and scaling them does not change the best cut.
        self.scaled = (targets - (low / 2 + high / 2)) / (high / 2 - low / 2 or 1)

    def _search(self, cuts: Cuts, units: Floats) -> int | None:
        return least_squares(cuts, units, self.scaled).best()

    def _sums(self, groups: Ints, count: int, rows: Ints, units: Ints) -> Ints:
        signed = (units * gather(self.scaled, rows)).astype(np.int64)
        return np.column_stack([_sum_by(groups, count, units), _sum_by(groups, count, signed)])

    def _leaf(self, rows: Ints, weights: Floats) -> float:
        own = gather(weights, rows)
        weight = total(own)
        own *= gather(self.targets, rows)
        mean = total(own) / (weight or 1)
        # Targets that cancel on paper give 0, in whatever order they are summed.
        return mean if abs(mean) > TIE * self.largest else 0.0


class TargetTrees(NumberTrees):
    """For targets, among which one outlier may dwarf every other difference: each node scales its own."""

    def _prepare(self, targets: Floats) -> None:
        self.targets, self.scaled = targets, np.empty(len(targets))

    def _best_split(self, cuts: Cuts, weights: Floats) -> Parted | None:
        own = self.targets if cuts is self.root else gather(self.targets, cuts.order[0])
        low, high = own.item(own.argmin()), own.item(own.argmax())
        if low == high:
            return None
        self.scaled[slice(None) if cuts is self.root else cuts.order[0]] = (own - low) / (high - low)
        return super()._best_split(cuts, weights)

    def _leaf(self, rows: Ints, weights: Floats) -> float:
        own, gaps = gather(weights, rows), gather(self.targets, rows)
        # Measured from one target, so that equal targets give exactly their value.
        first: float = gaps.item(own.argmax())
        gaps -= first
        gaps *= own
        mean = first + total(gaps) / (total(own) or 1)
        return mean if abs(mean) > TIE * abs(first) else 0.0


class ClassTrees(Grower):
    """Splits by the weight that is wrong, or by Gini impurity; a leaf says its heaviest class."""

    def __init__(self, x: Points, depth: int, grid: int | None, class_count: int, criterion: str) -> None:
        super().__init__(x, depth, grid)
        self.class_count = class_count
        self.by_error = criterion == "error"
        plain = not self.places and not any(self.root.sorts.missing) and len(self.root.ends) > 0
        self.textbook = plain and depth == 1 and self.by_error and class_count == 2

    @property
    def criterion(self) -> Criterion:
        return of_classes(self.class_count, self.by_error)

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
        feature, threshold, _ = self.root.split(cut)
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

    def _sums(self, groups: Ints, count: int, rows: Ints, units: Ints) -> Ints:
        classes = self.class_count
        return _sum_by(groups * classes + gather(self.targets, rows), count * classes, units).reshape(
            count, -1
        )

    def _leaf(self, rows: Ints, weights: Floats) -> int:
        return heaviest(
            np.bincount(gather(self.targets, rows), gather(weights, rows), self.class_count).tolist()
        )
