"""The exact regions of a model of targets: rectangles, in each of which it predicts one `value`."""

import math
from collections.abc import Sequence

import numpy as np

from ..arrays import Ints, Json
from ..data.features import Feature
from ..data.points import Points
from ..learners.trees import Node
from .bounds import Bounds
from .regions import MOST_AT_ONCE, merge, too_many_cells, too_many_rectangles
from .task import Task

# Values seldom repeat, so nearly every cell is a rectangle, and this many take about a gigabyte.
MOST_RECTANGLES = 2_000_000


def values_by_round(
    trees: Sequence[Node],
    task: Task,
    bounds: Bounds,
    numbers: Sequence[int],
    max_rectangles: float = math.inf,
    max_cells: float = math.inf,
) -> dict[int, list[Json]]:
    """As `regions_by_round`. A cell is closed above, so the model's value there is that at its far corner."""
    last, wanted = max(numbers, default=0), set(numbers)
    splits = [split for tree in trees[:last] for split in tree.splits()]
    edges = [
        sorted({low, high, *(s.threshold for s in splits if s.feature == axis and low < s.threshold < high)})
        for axis, (low, high) in enumerate(bounds.values())
    ]
    size, layers = math.prod(len(each) - 1 for each in edges), last if task.combine == "median" else 1
    # A cell passes about this many splits in a tree, and a median sorts all the trees' values.
    work = size * (last * math.log2(len(splits) / (last or 1) + 2) + 3 * layers * len(wanted))
    if work > max_cells or size * max(layers, len(wanted), 4) > MOST_AT_ONCE:
        raise too_many_cells(last, max_cells if work > max_cells else MOST_AT_ONCE)

    corners = np.meshgrid(*(each[1:] for each in edges), indexing="ij")
    x = Points(np.reshape(corners, (len(edges), size)), [Feature()] * len(edges))
    fit, boxes = task.tally(size), dict[int, list[Ints]]()
    count, limit = 0, min(max_rectangles, MOST_RECTANGLES)
    for number, tree in enumerate(trees[:last], 1):
        fit.add(tree.route(x))
        if number in wanted:
            _, *boxes[number] = merge(fit.scores().reshape(1, len(edges[0]) - 1, -1))
            count += len(boxes[number][0])
            if count > limit:
                raise too_many_rectangles(number, limit)
    return {number: _as_json([part.tolist() for part in parts], edges) for number, parts in boxes.items()}


def _as_json(parts: list[list[int]], edges: list[list[float]]) -> list[Json]:
    xs, ys, rows = edges[0], edges[-1], zip(*parts, strict=True)
    if len(edges) == 1:
        return [{"x": [xs[a], xs[b]], "value": value} for a, b, _, _, value in rows]
    return [{"x": [xs[a], xs[b]], "y": [ys[c], ys[d]], "value": value} for a, b, c, d, value in rows]
