"""A deep tree as arrays, so that all points go down a level at once."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arithmetic import gather
from ..arrays import Floats, Ints
from ..data.points import Points
from .trees import Node, Routes, Split

# The side of missing values, by its place here.
SIDES = (None, "left", "right")


class Nodes(NamedTuple):
    """An entry for each node of some trees. The right child follows the `left`; a leaf is its own `left`."""

    left: Ints
    feature: Ints
    threshold: Floats
    missing: Ints
    output: NDArray[Any]
    tree: Ints


class FlatTree(NamedTuple):
    """The hypothesis whose root is `nodes[root]`. It acts as a `Tree` does."""

    nodes: Nodes
    root: int
    depth: int

    def _reached(self, x: Points) -> Ints:
        left, feature, threshold, missing, *_ = self.nodes
        rows, at = np.arange(len(x)), np.full(len(x), self.root)
        has_missing = any(each.missing for each in x.features)
        for _ in range(self.depth):
            values = gather(x.columns, gather(feature, at) * len(x) + rows)
            right = values > gather(threshold, at)
            if has_missing:
                right |= np.isnan(values) & (gather(missing, at) == SIDES.index("right"))
            at = gather(left, at) + right
        return at

    def _leaves(self) -> Ints:
        left = self.nodes.left
        return np.flatnonzero((left == np.arange(len(left))) & (self.nodes.tree == self.root))

    def predict(self, x: Points) -> Any:
        return gather(self.nodes.output, self._reached(x))

    def route(self, x: Points) -> Routes:
        leaves = self._leaves()
        places = np.empty(len(self.nodes.left), np.intp)
        places[leaves] = np.arange(len(leaves))
        return gather(self.nodes.output, leaves).tolist(), gather(places, self._reached(x))

    def with_leaves(self, outputs: Iterable[float]) -> "FlatTree":
        """The same splits with other outputs, in the order of `route`."""
        output = self.nodes.output.copy()
        output[self._leaves()] = list(outputs)
        return self._replace(nodes=self.nodes._replace(output=output))

    def map(self, change: Callable[[Any], Node]) -> Node:
        places = np.flatnonzero(self.nodes.tree == self.root)[::-1]
        built: dict[int, Node] = {}
        # Children come after their parent, so backwards each is built before it is needed.
        columns = (column.take(places).tolist() for column in self.nodes[:5])
        for place, left, feature, threshold, side, output in zip(places.tolist(), *columns, strict=True):
            if left == place:
                built[place] = change(output)
            else:
                built[place] = Split(feature, threshold, built[left], built[left + 1], None, SIDES[side])
        return built[self.root]
