"""The kinds of tree: how each measures a split, and what its leaves say."""

import numpy as np

from ..arithmetic import TIE, gather, heaviest, total, winners
from ..arrays import Floats, Ints
from ..data.points import Points
from .categories import OF_NUMBERS, Criterion, of_classes
from .cuts import Cuts
from .growing import Grower, Grown, Parted
from .search import WHOLE, ByClass, even_least_squares, least_squares, two_class_error
from .trees import Hypothesis, Tree, TwoClassStump

# Growing by levels takes a pass for each class.
MOST_CLASSES_BY_LEVELS = 4


def _sum_by(groups: Ints, count: int, amounts: Ints) -> Ints:
    """`np.bincount` in integers, which are exact in any order."""
    sums = np.zeros(count, np.int64)
    np.add.at(sums, groups, amounts)
    return sums


def _shares(groups: Ints, weights: Floats) -> Floats:
    """Each weight as a share of its group's."""
    totals = np.bincount(groups, weights)
    shares: Floats = weights / gather(np.where(totals, totals, 1), groups)
    return shares


class NumberTrees(Grower):
    """Splits by weighted least squares; a leaf says its points' weighted mean."""

    @property
    def criterion(self) -> Criterion:
        return OF_NUMBERS

    def fit(self, targets: Floats, weights: Floats) -> Grown:
        return self._grow(targets, weights)

    def _prepare(self, targets: Floats) -> None:
        low, high = targets.item(targets.argmin()), targets.item(targets.argmax())
        self.targets, self.largest = targets, max(high, -low)
        # The search needs targets from -1 to 1. Moving and scaling them does not change the best cut.
        self.middle, self.radius = low / 2 + high / 2, high / 2 - low / 2 or 1
        self.scaled = (targets - self.middle) / self.radius

    def _search(self, cuts: Cuts, units: Floats) -> int | None:
        return least_squares(cuts, units, self.scaled).best()

    def _sums(self, groups: Ints, count: int, rows: Ints, units: Ints) -> Ints:
        signed = (units * gather(self.scaled, rows)).astype(np.int64)
        return np.column_stack([_sum_by(groups, count, units), _sum_by(groups, count, signed)])

    def _scaled(self, targets: Floats, low: Floats, high: Floats, sizes: Ints) -> list[Floats]:
        return [(targets - self.middle) / self.radius]

    def _outputs(self, leaves: Ints, count: int, targets: Floats, weights: Floats) -> Floats:
        means = np.bincount(leaves, _shares(leaves, weights) * targets, count)
        return np.where(abs(means) > TIE * self.largest, means, 0.0)

    def _leaf(self, rows: Ints, weights: Floats) -> float:
        own = gather(weights, rows)
        weight = total(own)
        own *= gather(self.targets, rows)
        mean = total(own) / (weight or 1)
        # Targets that cancel on paper give 0, in whatever order they are summed.
        return mean if abs(mean) > TIE * self.largest else 0.0


class TargetTrees(NumberTrees):
    """For targets, among which one outlier may dwarf every other difference: each node scales its own."""

    def __init__(self, x: Points, depth: int, grid: int | None) -> None:
        super().__init__(x, depth, grid)
        self.scaled, self.counts = np.empty(len(x)), np.arange(len(x) + 1.0).clip(1)
        self.weights: Floats | None = None

    def _grow(self, targets: Floats, weights: Floats, *, drawn: bool = False) -> Grown:
        if weights is not self.weights:
            counted = weights[weights > 0] if drawn else weights
            # Whether the quicker search for equal weights will do.
            self.is_even = not (self.places or self.draws) and counted.min() == counted.max()
            self.weights = weights
        return super()._grow(targets, weights, drawn=drawn)

    def _prepare(self, targets: Floats) -> None:
        self.targets = targets

    def _is_pure(self, rows: Ints) -> bool:
        """`_best_split` finds the other pure nodes as it scales."""
        return len(rows) == 1

    def _best_split(self, cuts: Cuts, weights: Floats, path: int) -> Parted | None:
        in_order = gather(self.targets, cuts.order if self.is_even else cuts.order[:1])
        own = in_order[0]
        low, high = own.item(own.argmin()), own.item(own.argmax())
        if low == high:
            return None
        in_order -= low
        in_order /= high - low
        if not self.is_even:
            self.scaled[cuts.order[0]] = own
            return super()._best_split(cuts, weights, path)
        if len(cuts.ends) == 0:
            return None
        in_order -= total(own) / cuts.size
        return self._cut_at(even_least_squares(cuts, in_order, self.counts).best(), cuts, weights)

    def _scaled(self, targets: Floats, low: Floats, high: Floats, sizes: Ints) -> list[Floats]:
        return [(targets - low.repeat(sizes)) / (high - low).repeat(sizes)]

    def _outputs(self, leaves: Ints, count: int, targets: Floats, weights: Floats) -> Floats:
        shares = _shares(leaves, weights)
        means = np.bincount(leaves, shares * targets, count)
        # A second pass takes out the rounding, so that equal targets give exactly their value.
        means += np.bincount(leaves, shares * (targets - gather(means, leaves)), count)
        return np.where(abs(means) > TIE * np.bincount(leaves, shares * abs(targets), count), means, 0.0)

    def _leaf(self, rows: Ints, weights: Floats) -> float:
        own, gaps = None if self.is_even else gather(weights, rows), gather(self.targets, rows)
        # Measured from one target, so that equal targets give exactly their value.
        first: float = gaps.item(0 if own is None else own.argmax())
        gaps -= first
        mean = first + (total(gaps) / len(rows) if own is None else total(own / (total(own) or 1) * gaps))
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

    def _suits_levels(self) -> bool:
        return not self.by_error and self.class_count <= MOST_CLASSES_BY_LEVELS and super()._suits_levels()

    def _scaled(self, targets: Ints, low: Ints, high: Ints, sizes: Ints) -> list[Floats]:
        """Gini impurity is the squared error of the classes' indicators or, with two, of the signs."""
        if self.class_count == 2:
            return [2.0 * targets - 1]
        return [targets == place for place in range(self.class_count)]

    def _outputs(self, leaves: Ints, count: int, targets: Ints, weights: Floats) -> Ints:
        totals = np.bincount(targets.astype(np.intp) * count + leaves, weights, self.class_count * count)
        return winners(totals.reshape(-1, count).astype(np.float64))

    def _leaf(self, rows: Ints, weights: Floats) -> int:
        return heaviest(
            np.bincount(gather(self.targets, rows), gather(weights, rows), self.class_count).tolist()
        )
