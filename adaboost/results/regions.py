"""The ensemble's exact decision regions, as rectangles that are open below and closed above.

The learners' thresholds cut the bounds into cells, within each of which no vote changes. Each round
adds its leaves to the cells' totals. Cells of one label then merge, first along y, then along x.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..arithmetic import winners
from ..arrays import Ints, Json, Label, Mask
from ..errors import InputError
from ..learners.trees import Leaf, Node
from .bounds import Bounds
from .task import Task
from .votes import favouring_later

# Rounds are merged in batches of about this many totals: few calls to NumPy, and arrays that fit in cache.
BATCH = 250_000
# The most totals (cells times layers) held at once: 128 MB.
MOST_AT_ONCE = 16_000_000


class Cells:
    """Vote totals, (layers, x, y), on the grid that `edges` make.

    There is a layer for each class, but two classes share one, which holds F.
    """

    def __init__(self, class_count: int, bounds: Bounds, start: float) -> None:
        self.edges = [list(bounds["x"]), list(bounds.get("y", (0.0, 1.0)))]
        self.totals = np.full((1 if class_count == 2 else class_count, 1, 1), favouring_later(start))

    def cut(self, thresholds: list[set[float]]) -> None:
        """Make these the edges. Each new cell starts with the totals of the one it was part of."""
        for feature, values in enumerate(thresholds):
            if len(values) > len(self.edges[feature]):
                edges = sorted(values)
                parents = np.searchsorted(self.edges[feature], edges[1:]) - 1
                self.totals = self.totals.take(parents, axis=feature + 1)
                self.edges[feature] = edges

    def labels(self) -> Ints | Mask:
        return self.totals[0] >= 0 if len(self.totals) == 1 else winners(self.totals)

    def add(self, node: Node, left: int, right: int, bottom: int, top: int) -> None:
        """Add a tree's votes to the cells [left:right, bottom:top]."""
        if isinstance(node, Leaf):
            layer, vote = (
                (0, favouring_later(node.score)) if len(self.totals) == 1 else (node.class_index, node.score)
            )
            cells = self.totals[layer, left:right, bottom:top]
            cells += vote
        elif node.feature == 0:
            middle = bisect_right(self.edges[0], node.threshold, left + 1, right + 1) - 1
            self.add(node.left, left, middle, bottom, top)
            self.add(node.right, middle, right, bottom, top)
        else:
            middle = bisect_right(self.edges[1], node.threshold, bottom + 1, top + 1) - 1
            self.add(node.left, left, right, bottom, middle)
            self.add(node.right, left, right, middle, top)


def regions_by_round(
    trees: Sequence[Node],
    task: Task,
    bounds: Bounds,
    numbers: Sequence[int],
    max_rectangles: float = math.inf,
    max_cells: float = math.inf,
    shared: bool = False,
) -> dict[int, list[Json]]:
    """The regions after each round in `numbers`.

    `max_rectangles` caps the answer. `max_cells` caps the work: cells times layers, summed over the
    rounds up to the last one asked for. Each is checked before its cost is paid. With `shared`, a
    rectangle that outlives a round is the same dict in the next.
    """
    wanted, classes = set(numbers), task.classes
    found: dict[int, list[Json]] = {}
    cells = Cells(len(classes), bounds, task.start)
    work = rectangle_count = 0
    for batch, thresholds, size in _batches(trees[: max(numbers, default=0)], cells):
        work += size * len(batch)
        if work > max_cells or size > MOST_AT_ONCE:
            raise too_many_cells(batch[-1], max_cells if work > max_cells else MOST_AT_ONCE)
        cells.cut(thresholds)
        shown = [number for number in batch if number in wanted]
        labels = _labels_by_round(cells, trees, batch, shown, len(classes))
        if shown:
            boxes = merge(labels)
            rectangle_count += len(boxes[0])
            if rectangle_count > max_rectangles:
                raise too_many_rectangles(batch[-1], max_rectangles)
            by_round = _as_json(boxes, cells.edges, classes, "y" in bounds, shared)
            found.update(zip(shown, by_round, strict=True))
    return found


def _batches(trees: Sequence[Node], cells: Cells) -> Iterator[tuple[range, list[set[float]], int]]:
    """Runs of round numbers, the edges that they need, and the number of totals on those edges."""
    limits = [(edges[0], edges[-1]) for edges in cells.edges]
    thresholds = [set(edges) for edges in cells.edges]
    first = 1
    for number, tree in enumerate(trees, 1):
        for split in tree.splits():
            low, high = limits[split.feature]
            if low < split.threshold < high:
                thresholds[split.feature].add(split.threshold)
        size = len(cells.totals) * (len(thresholds[0]) - 1) * (len(thresholds[1]) - 1)
        if size * (number + 1 - first) >= BATCH or number == len(trees):
            yield range(first, number + 1), thresholds, size
            first = number + 1


def _labels_by_round(
    cells: Cells, trees: Sequence[Node], batch: range, shown: list[int], class_count: int
) -> Ints:
    """Add the batch's trees. Gives the cells' classes after each round in `shown`, (rounds, x, y)."""
    _, width, height = cells.totals.shape
    labels = np.empty((len(shown), width, height), np.min_scalar_type(class_count))
    place = 0
    for number in batch:
        cells.add(trees[number - 1], 0, width, 0, height)
        if place < len(shown) and number == shown[place]:
            labels[place] = cells.labels()
            place += 1
    return labels


def merge(labels: Any) -> tuple[Ints, ...]:
    """Rectangles of one label in (rounds, x, y), as arrays: round, left, right, bottom, top, label."""
    _, width, height = labels.shape
    flat = labels.ravel()
    # A strip is a run of one label along y.
    begins = np.empty(flat.size + 1, np.bool_)
    np.not_equal(flat[1:], flat[:-1], out=begins[1:-1])
    begins[::height] = True
    marks = begins.nonzero()[0]
    starts, stops = marks[:-1], marks[1:]
    column = starts // height
    # Sorted by bottom, stably, a strip comes right after its twin from the column before.
    bottom = starts - column * height
    order = bottom.astype(np.min_scalar_type(height)).argsort(kind="stable")
    starts, stops, column = starts.take(order), stops.take(order), column.take(order)
    label = flat.take(starts)
    fresh = np.ones(len(starts) + 1, np.bool_)
    fresh[1:-1] = (
        (starts[1:] - starts[:-1] != height)
        | (stops[1:] - stops[:-1] != height)
        | (label[1:] != label[:-1])
        | (column[1:] // width != column[:-1] // width)
    )
    marks = fresh.nonzero()[0]
    reading_order = starts.take(marks[:-1]).argsort()
    first, span = marks[:-1].take(reading_order), np.diff(marks).take(reading_order)
    column = column.take(first)
    rounds, left = np.divmod(column, width)
    floor = column * height
    return rounds, left, left + span, starts.take(first) - floor, stops.take(first) - floor, label.take(first)


def _as_json(
    boxes: tuple[Ints, ...], edges: list[list[float]], classes: list[Label], has_y: bool, shared: bool
) -> list[list[Json]]:
    """The rectangles, as a list for each round."""
    rounds, *parts = boxes
    xs, ys = edges
    examples = places = np.arange(len(rounds))
    if shared:
        # Not ravel_multi_index, whose integers have only 32 bits in the browser.
        keys = np.zeros(len(rounds), np.int64)
        for part, size in zip(parts, (len(xs), len(xs), len(ys), len(ys), len(classes)), strict=True):
            keys = keys * size + part
        distinct, places = np.unique(keys, return_inverse=True)
        examples = np.empty(len(distinct), np.intp)
        examples[places] = np.arange(len(keys))
    rows = zip(*(part.take(examples).tolist() for part in parts), strict=True)
    if has_y:
        dicts = [{"x": [xs[a], xs[b]], "y": [ys[c], ys[d]], "label": classes[k]} for a, b, c, d, k in rows]
    else:
        dicts = [{"x": [xs[a], xs[b]], "label": classes[k]} for a, b, _, _, k in rows]
    every = np.fromiter(dicts, object, len(dicts)).take(places).tolist()
    stops = np.bincount(rounds).cumsum().tolist()
    return [every[start:stop] for start, stop in zip([0, *stops], stops, strict=False)]


REMEDY = "Lower rounds or depth, or leave regions out of include."


def too_many_cells(number: int, limit: float) -> InputError:
    msg = f"By round {number} the regions take more than {limit} cells to work out. {REMEDY}"
    return InputError("too_many_cells", msg, ("include",), round=number, limit=limit)


def too_many_rectangles(number: int, limit: float) -> InputError:
    msg = f"By round {number} the regions have more than {limit} rectangles. {REMEDY}"
    return InputError("too_many_rectangles", msg, ("include",), round=number, limit=limit)
