"""Grow a whole level of several trees at once, where going node by node would be all overhead.

An *entry* is one point in one tree, numbered tree * points + row. A level lists the entries of its nodes,
node after node. The sums and ties are those of `search.least_squares`, so the trees are the same.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..arithmetic import NEARLY_ALL, gather
from ..arrays import Floats, Ints, Mask
from .cuts import Cuts, midpoint
from .flat_trees import SIDES, FlatTree, Nodes
from .sampling import FeatureDraws
from .search import TOLERANCE, WHOLE, squared_over

# From the level's targets and each node's least, greatest and size: rows of numbers from -1 to 1 to fit.
Scale = Callable[[Any, Any, Any, Ints], list[Floats]]
# From each entry's leaf, the number of nodes, and the entries' targets and weights: each node's output.
Outputs = Callable[[Ints, int, Any, Floats], Any]


class Level(NamedTuple):
    """A node's `path` is 1 at the root, and twice its parent's, plus 1 on the right."""

    entries: Ints
    sizes: Ints
    ids: Ints
    trees: Ints
    paths: Ints

    @property
    def starts(self) -> Ints:
        starts: Ints = self.sizes.cumsum() - self.sizes
        return starts

    def only(self, kept: Mask) -> "Level":
        return Level(self.entries.compress(kept.repeat(self.sizes)), *(each[kept] for each in self[1:]))


class Levels:
    """Splits by numbers, at midpoints. `root` has the points' sorted orders."""

    def __init__(self, root: Cuts, depth: int, scale: Scale, outputs: Outputs) -> None:
        self.root, self.depth, self.scale, self.outputs = root, depth, scale, outputs
        self.features = np.array(root.sorts.features)
        self.sides = np.array([*map(SIDES.index, root.sorts.missing)])
        # Each point's place in each order, counted through the flattened orders.
        self.ranks = np.empty(root.order.shape, np.int32)
        np.put_along_axis(self.ranks, root.order, np.arange(root.order.size).reshape(root.order.shape), 1)
        self.bits = root.order.size.bit_length()
        self.has_ties = len(root.ends) < root.order.size - len(root.order)

    def grow(self, targets: Any, weights: Floats, drawn: bool, draws: FeatureDraws | None) -> list[FlatTree]:
        """A tree for each row of `weights`. If they are `drawn`, the points of weight 0 are not there."""
        count, size = weights.shape
        targets, everyone = np.tile(targets, count), np.flatnonzero(weights > 0 if drawn else weights >= 0)
        trees: Ints = np.arange(count)
        level = Level(everyone, np.bincount(everyone // size), trees, trees, np.ones(count, np.int64))
        leaf_of, splits, owners = np.empty(weights.size, np.intp), [], [trees]
        leaf_of[everyone] = trees.repeat(level.sizes)
        for _ in range(self.depth):
            found = self._split(level, targets, weights.ravel(), draws)
            if found is None:
                break
            parents, sizes, split = found
            first = sum(map(len, owners))
            ids = np.arange(first, first + len(sizes))
            level = Level(parents.entries, sizes, ids, parents.trees.repeat(2), 2 * parents.paths.repeat(2))
            level.paths[1::2] += 1
            leaf_of[level.entries] = ids.repeat(sizes)
            splits.append((parents.ids, ids[::2], *split))
            owners.append(level.trees)
        tree = np.concatenate(owners)
        output = self.outputs(leaf_of[everyone], len(tree), targets[everyone], gather(weights, everyone))
        nodes = self._nodes(splits, output, tree)
        return [FlatTree(nodes, root, len(splits)) for root in range(count)]

    def _nodes(self, splits: list[Any], output: Any, tree: Ints) -> Nodes:
        left, threshold = np.arange(len(tree)), np.full(len(tree), np.inf)
        feature, missing = np.zeros((2, len(tree)), np.intp)
        if splits:
            ids, children, below, above, side = map(np.concatenate, zip(*splits, strict=True))
            low, high = gather(self.root.values, below), gather(self.root.values, above)
            middle = (low + high) / 2
            for odd in np.flatnonzero(~((low <= middle) & (middle < high))):
                middle[odd] = midpoint(low.item(odd), high.item(odd))
            left[ids], threshold[ids], missing[ids] = children, middle, side
            feature[ids] = self.features[below // self.root.size]
        return Nodes(left, feature, threshold, missing, output, tree)

    def _split(
        self, level: Level, targets: Any, weights: Floats, draws: FeatureDraws | None
    ) -> tuple[Level, Ints, tuple[Ints, Ints, Ints]] | None:
        """The nodes that split, with their entries from left to right; their children's sizes; and for each
        split the ranks on either side of it, and the side of missing values.
        """
        own, starts = gather(targets, level.entries), level.starts
        low, high = np.minimum.reduceat(own, starts), np.maximum.reduceat(own, starts)
        weight = np.add.reduceat(gather(weights, level.entries), starts)
        mixed = (low < high) & (weight > 0)
        if not mixed.all():
            level, low, high, weight = level.only(mixed), low[mixed], high[mixed], weight[mixed]
            own, starts = gather(targets, level.entries), level.starts
        if len(starts) == 0:
            return None
        units = gather(weights, level.entries) / weight.repeat(level.sizes) * WHOLE
        ranks, entries = self._sorted(level, starts, draws)
        amounts = [units * scaled for scaled in self.scale(own, low, high, level.sizes)]
        gains, left_weight = self._gains(level, starts, entries, len(weights), units, amounts)
        self._bar(gains, ranks, starts)

        # Each node takes the first cut, in the first order, that ties with its best.
        bests = np.maximum.reduceat(gains, starts, axis=1)
        best, places = bests.max(axis=0), np.arange(len(units))
        slot = (bests >= best - TOLERANCE).argmax(axis=0) * len(units)
        chosen = slot.repeat(level.sizes) + places
        ties = np.flatnonzero(gather(gains, chosen) >= (best - TOLERANCE).repeat(level.sizes))
        last_left = gather(ties, ties.searchsorted(starts))
        cut, level = slot + last_left, level._replace(entries=gather(entries, chosen))
        below, above = gather(ranks, cut), gather(ranks, cut + 1)
        side = gather(self.sides, below // self.root.size)
        if side.any():
            ends = gather(
                self.root.values, gather(ranks, np.array([starts, starts + level.sizes - 1]) + slot)
            )
            # A node that met no missing value sends them with most of the weight.
            to_left = gather(left_weight, cut)
            heavier = 1 + (WHOLE - to_left >= to_left * NEARLY_ALL)
            side = np.where((side > 0) & np.isfinite(ends).all(axis=0), heavier, side)
        sizes = (last_left - starts + 1).repeat(2)
        sizes[1::2] = level.sizes - sizes[1::2]
        if (can := best >= 0).all():
            return level, sizes, (below, above, side)
        return (
            (level.only(can), sizes[can.repeat(2)], (below[can], above[can], side[can]))
            if can.any()
            else None
        )

    def _sorted(self, level: Level, starts: Ints, draws: FeatureDraws | None) -> tuple[Ints, Ints]:
        """The ranks and the entries, with each node's sorted, in a row for each order that a node tries."""
        first_entry = (level.trees * self.root.size).repeat(level.sizes)
        rows = level.entries - first_entry
        if draws is None:
            keys = self.ranks.take(rows, axis=1)
        else:
            tried = self._tried(level, starts, rows, draws) * self.root.size
            keys = gather(self.ranks, tried.repeat(level.sizes, axis=1) + rows)
        # Sorting 32 bits is twice as fast.
        kind: Any = np.int32 if len(starts) << self.bits < 2**31 else np.int64
        keys = keys + (np.arange(len(starts), dtype=kind) << self.bits).repeat(level.sizes)
        keys.sort(axis=1)
        ranks = np.bitwise_and(keys, (1 << self.bits) - 1, dtype=np.intp)
        entries = gather(self.root.order, ranks)
        entries += first_entry
        return ranks, entries

    def _tried(self, level: Level, starts: Ints, rows: Ints, draws: FeatureDraws) -> Ints:
        """The orders of each node's drawn features, in a column. Its last is repeated to fill the column."""
        varied = np.ones((len(starts), self.features[-1] + 1), np.bool_)
        if self.has_ties:
            ranks = self.ranks.take(rows, axis=1)
            low, high = (
                gather(self.root.values, end.reduceat(ranks, starts, 1)) for end in (np.minimum, np.maximum)
            )
            varied[:, self.features] = (low < high).T
        wanted = draws.of(level.trees, level.paths, varied)[:, self.features]
        counts = wanted.sum(axis=1).clip(1)
        slots = np.minimum(np.arange(counts.max()), counts[:, None] - 1)
        return np.take_along_axis((~wanted).argsort(axis=1, kind="stable"), slots, 1).T

    def _gains(
        self, level: Level, starts: Ints, entries: Ints, room: int, units: Floats, amounts: list[Floats]
    ) -> tuple[Floats, Floats]:
        """What a cut after each entry is worth, and the weight to its left."""
        by_entry = np.empty(room, np.int64)

        def sides(own: Ints) -> tuple[Ints, Ints]:
            by_entry[level.entries] = own
            totals, left = np.add.reduceat(own, starts), gather(by_entry, entries)
            # Each node takes back the total of the one before, so one running sum serves them all.
            left[:, starts[1:]] -= totals[:-1]
            np.add.accumulate(left, 1, None, left)
            return left, totals.repeat(level.sizes) - left

        # One more unit each, so that no side weighs nothing.
        left_weight, right_weight = (side.astype(np.float64) for side in sides(units.astype(np.int64) + 1))
        gains: Any = None
        for amount in amounts:
            left, right = sides(amount.astype(np.int64))
            worth = squared_over(left, left_weight)
            worth += squared_over(right, right_weight)
            gains = worth if gains is None else gains + worth
        return gains, left_weight

    def _bar(self, gains: Floats, ranks: Ints, starts: Ints) -> None:
        """Gives a negative gain to each place that is no cut."""
        gains[:, starts - 1] = -WHOLE
        if self.has_ties:
            values = gather(self.root.values, ranks).ravel()
            flat = values[:-1] == values[1:]
            if self.sides.any():
                # The order with the missing values last has "missing or not" already.
                flat |= values[:-1] == -np.inf
            gains.ravel()[flat.nonzero()[0]] = -WHOLE
