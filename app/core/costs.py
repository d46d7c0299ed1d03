"""What a request will cost, from its sizes alone, before any work is done.

The constants are fitted to benchmarks/limits.py, which prints them beside measured times.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import Any

from adaboost import datasets
from adaboost.data.features import MOST_CATEGORIES
from adaboost.learners.kinds import MOST_CLASSES_BY_LEVELS

from .requests import ExplainRequest, Parameters, Point, PredictRequest, TrainRequest
from .responses import Label, encode

MICROSECOND, NANOSECOND = 1e-6, 1e-9
NUMBER_BYTES = 23
RECTANGLE_BYTES = 110
SECONDS_PER_BYTE = 16 * NANOSECOND
SECONDS_PER_CELL = 6 * NANOSECOND
# A median holds and sorts every learner's number at every point. These are for each such number.
MEDIAN_SECONDS, MEDIAN_BYTES = 30 * NANOSECOND, 8

# What each heavy part adds to the answer for each point. Row numbers count double, for their size in memory.
_PART_BYTES = {
    "weights": NUMBER_BYTES,
    "weights_before": NUMBER_BYTES,
    "margins": NUMBER_BYTES,
    "packed_weights": 16 / 3,
    "mistakes": 12,
    "ensemble_mistakes": 12,
    "worksheet": 280,
    "counts": 12,
    "residuals": NUMBER_BYTES,
}


@dataclass(frozen=True)
class Cost:
    """`seconds` and `answer_bytes` leave out the regions, whose size is known only as they are built."""

    points: int = 0
    features: int = 0
    classes: int = 0
    seconds: float = 0
    answer_bytes: float = 0
    rounds: int = 0
    depth: int = 0
    label_bytes: int = 0
    most_cells: float = 0


@dataclass(frozen=True)
class _Data:
    count: int
    test_count: int
    features: int
    classes: int
    label_bytes: int
    # For each categorical feature, how many categories it has; and the bytes of all the names of the largest.
    categories: tuple[int, ...] = ()
    category_bytes: int = 0
    with_missing: int = 0


def of_dataset(name: str, parameters: Parameters) -> Cost:
    data = _generated(name, parameters)
    count = data.count + data.test_count
    cells = count * data.features
    return Cost(count, data.features, data.classes, cells * MICROSECOND / 2, cells * NUMBER_BYTES)


def of_prediction(request: PredictRequest) -> Cost:
    count, classes = len(request.points), len(request.classes)
    splits = [_count_splits(learner) for learner in request.learners]
    seconds = sum(_routing_seconds(count, nodes, min(nodes, 20)) for nodes in splits)
    size = count * (max(2 * classes, 1) * NUMBER_BYTES + _longest(request.classes))
    if any(isinstance(first, dict) and first.get("combine") == "median" for first in request.learners[:1]):
        seconds += count * len(splits) * MEDIAN_SECONDS
        size += count * len(splits) * MEDIAN_BYTES
    seconds += size * SECONDS_PER_BYTE
    return Cost(count, _width(request.points), classes, seconds, size, rounds=len(splits))


def of_training(request: TrainRequest, rounds: int | None = None) -> Cost:
    """The cost if the run has these `rounds`; by default, all that the request allows."""
    data = _generated(request.dataset, request) if request.dataset else _given(request)
    rounds = request.rounds if rounds is None else rounds
    count, parts = data.count, set(request.include)
    splits = _most_splits(request, count, data.classes)
    heavy_rounds = rounds if request.include_rounds is None else min(len(set(request.include_rounds)), rounds)

    size: float = (count + data.test_count) * NUMBER_BYTES * (max(data.features, 2) if request.dataset else 2)
    size += rounds * 60 * (request.has_targets or not request.method.reweighs)
    size += len(data.categories) * data.category_bytes
    size += rounds * (
        410 + splits * (110 + 30 * request.has_targets + 2 * data.label_bytes + data.category_bytes)
    )
    size += heavy_rounds * sum(_part_bytes(part, request, data) for part in parts)

    # Test error and each heavy part send the points through every learner again.
    passes = request.method.passes + min(len(parts - {"regions"}), 2)
    each_round = _search_seconds(request, data, splits)
    each_round += passes * _routing_seconds(count, splits, request.tree_depth)
    each_round += _routing_seconds(data.test_count, splits, request.tree_depth) * bool(data.test_count)
    each_round += (count + data.test_count) * (4 + 2 * data.classes) * NANOSECOND
    seconds = rounds * each_round + size * SECONDS_PER_BYTE + count * data.features * 0.2 * MICROSECOND
    if parts & {"margins", "ensemble_mistakes"}:
        seconds += heavy_rounds * count * data.classes * 6 * NANOSECOND
    if parts & {"candidate_errors", "feature_errors"} and _searches_stumps(request):
        seconds += heavy_rounds * (3 * _search_seconds(request, data, 1) + data.features * 40 * MICROSECOND)
    if data.categories or data.with_missing:
        seconds += (count + data.test_count) * data.features * MICROSECOND
    if "worksheet" in parts:
        seconds += heavy_rounds * count * 10 * MICROSECOND
    if request.method.combine == "median":
        asked = rounds * (count + data.test_count) / 2 + heavy_rounds * count * ("worksheet" in parts)
        seconds += rounds * asked * MEDIAN_SECONDS
        size += rounds * (count + data.test_count) * MEDIAN_BYTES
    if _draws(request):
        # A draw, and the drawn points' orders; both again for a large run's replay.
        seconds += rounds * count * (60 + 10 * data.features + 4 * data.classes) * NANOSECOND
    if request.method.descends:
        seconds += rounds * ((count + data.test_count) * 100 * NANOSECOND + splits * 15 * MICROSECOND)
    if request.rounding:
        seconds += rounds * count * 20 * NANOSECOND

    thresholds = min(rounds * splits / 2, count) + 1
    has_regions = "regions" in parts and data.features <= 2
    return Cost(
        points=count + data.test_count,
        features=data.features,
        classes=data.classes,
        seconds=seconds,
        answer_bytes=size,
        rounds=rounds,
        depth=request.tree_depth,
        label_bytes=data.label_bytes,
        most_cells=rounds * (data.classes or 2 * rounds) * thresholds**data.features if has_regions else 0,
    )


def of_explanation(asked: ExplainRequest, rounds: int) -> Cost:
    """Training, and then each learner's splits over the training points and the points asked about."""
    request = asked.request.model_copy(update={"include": []})
    cost = of_training(request, rounds)
    count, width = len(asked.points or ()), 1 if cost.classes <= 2 else cost.classes
    splits = _most_splits(request, cost.points, cost.classes)
    each_round = (
        splits * 40 * MICROSECOND
        + (cost.points + count) * request.tree_depth * (30 + 12 * width) * NANOSECOND
    )
    each_round += cost.points * cost.classes * 20 * NANOSECOND + rounds * width * 10 * NANOSECOND
    # Every training point's contributions are in memory for the importances, though not in the response.
    numbers = (count + cost.points / 2) * cost.features * width + 3 * (cost.points + rounds) * width
    size = numbers * NUMBER_BYTES
    seconds = cost.seconds + rounds * each_round + size * SECONDS_PER_BYTE
    seconds += cost.points * cost.classes**2 * 10 * NANOSECOND
    return replace(cost, points=max(cost.points, count), seconds=seconds, answer_bytes=size)


def as_text(cost: Cost) -> Cost:
    """An export is built as text and then wrapped in JSON, so it is in memory several times over."""
    return replace(cost, answer_bytes=4 * cost.answer_bytes)


def as_worksheet(cost: Cost, request: TrainRequest) -> Cost:
    """Each row is set in words, and repeats labels and names, which LaTeX's escapes may lengthen."""
    text_bytes = cost.label_bytes + _longest(request.feature_names or ()) + _longest(request.row_names or ())
    text_bytes += 2 * _longest({cell for cell in _cells(request.points or []) if isinstance(cell, str)})
    return as_text(
        replace(cost, seconds=2 * cost.seconds, answer_bytes=cost.answer_bytes * (1 + text_bytes / 20))
    )


def of_points_file(rows: int, features: int, is_read_back: bool) -> Cost:
    cells = rows * (features + 1)
    return Cost(
        rows,
        features,
        seconds=cells * (7 if is_read_back else 2) * MICROSECOND,
        answer_bytes=cells * NUMBER_BYTES,
    )


def _cells(points: Sequence[Any]) -> Iterable[Any]:
    return chain.from_iterable(point if isinstance(point, list) else [point] for point in points)


def _search_seconds(request: TrainRequest, data: _Data, splits: int) -> float:
    if request.candidates:
        return len(request.candidates) * (15 * MICROSECOND + data.count * 6 * NANOSECOND)
    textbook = _searches_stumps(request) and request.criterion != "gini"
    per_node, per_value = (50, 20) if data.classes > 2 else (15, 3) if textbook else (30, 12)
    if request.method.bootstraps and data.classes <= MOST_CLASSES_BY_LEVELS and not request.grid:
        # Such trees grow a level at a time.
        per_node = per_node if data.categories else 3
    # A feature with missing values is searched twice.
    values = data.count * (data.features + data.with_missing)
    seconds = splits * per_node * MICROSECOND
    if data.categories or data.with_missing:
        per_value = max(per_value, 12)
        groups = sum(data.categories) * data.classes
        seconds += splits * ((len(data.categories) + 1) * 70 * MICROSECOND + groups * 60 * NANOSECOND)
    seconds += values * request.tree_depth * per_value * NANOSECOND * _cache_penalty(values)
    if request.grid:
        cuts = request.grid * (data.features + data.with_missing)
        # Boosted trees are lopsided: deep ones use well under the splits that their depth allows.
        nodes = min(splits, 4 * request.tree_depth)
        seconds += nodes * (data.features * 12 * MICROSECOND + cuts * 11 * NANOSECOND * _cache_penalty(cuts))
    return seconds


def _most_splits(request: TrainRequest, count: int, classes: int) -> int:
    """A bootstrap holds under two thirds of the points, and of few classes even random neighbours agree."""
    share = (0.35 if classes in (2, 3) else 0.7) if request.method.bootstraps else 1
    return int(min(2**request.tree_depth - 1, max(count - 1, 1), share * count + 10))


def _draws(request: TrainRequest) -> bool:
    return request.resample or request.subsample < 1 or request.method.bootstraps


def _searches_stumps(request: TrainRequest) -> bool:
    return request.tree_depth == 1 and request.method.fits == "classes"


def _cache_penalty(numbers: int) -> int:
    """Arrays that do not fit in the processor's cache take about twice as long."""
    return 1 if numbers <= 50_000 else 2


def _routing_seconds(count: int, splits: int, depth: int) -> float:
    return (splits + 1) * 3 * MICROSECOND + count * depth * 2 * NANOSECOND


def _part_bytes(part: str, request: TrainRequest, data: _Data) -> float:
    if part in ("candidate_errors", "feature_errors"):
        if not _searches_stumps(request):
            return 0
        stump_bytes = 120 + 2 * data.label_bytes + data.category_bytes
        if request.candidates:
            return len(request.candidates) * (stump_bytes + 2000 + data.count)
        shown = data.features if request.include_features is None else len(set(request.include_features))
        orders = 0 if part == "feature_errors" else min(2 * shown, shown + data.with_missing)
        curves = orders * (2 if data.classes == 2 else 1)
        numbers = curves * 2 * (request.grid or data.count)
        return (curves + data.features + data.classes) * stump_bytes + numbers * NUMBER_BYTES
    if (part == "counts" and not _draws(request)) or (part == "residuals" and not request.method.descends):
        return 0
    # The columns that only some methods have.
    more = 100 * (request.has_targets or request.resample or not request.method.reweighs)
    labels = 2 * data.label_bytes + more if part == "worksheet" else 0
    return data.count * (_PART_BYTES.get(part, 0) + labels)


def _count_splits(learner: object) -> int:
    """The splits in a learner's JSON, which has not been checked yet."""
    nodes = [learner]
    for node in nodes:
        if isinstance(node, dict) and "left" in node:
            nodes += (node["left"], node.get("right"))
    return len(nodes) // 2


def _given(request: TrainRequest) -> _Data:
    names = request.feature_names or []
    chosen = {names.index(key) if key in names else key for key in request.categorical or ()}
    return _table(request.points or [], request.labels or [], len(request.test_points or ()), chosen)


def _table(points: Sequence[Any], labels: Iterable[Label], tests: int, categorical: Collection[Any]) -> _Data:
    classes, width = set(labels), _width(points)
    data = _Data(len(points), tests, width, len(classes), _longest(classes))
    rows = points if set(map(type, points)) == {list} else [p if isinstance(p, list) else [p] for p in points]
    if not categorical and set(map(type, chain.from_iterable(rows))) <= {int, float}:
        return data
    columns = [set(column) for column in zip(*rows, strict=False)]
    named = [c for k, c in enumerate(columns) if k in categorical or any(isinstance(v, str) for v in c)]
    return replace(
        data,
        categories=tuple(map(len, named)),
        category_bytes=max((len(encode(list(column))) for column in named), default=0),
        with_missing=sum(None in column for column in columns),
    )


@cache
def _fixed(name: str) -> _Data:
    entry: Any = datasets.CATALOGUE[name]
    points, labels = entry.table
    return _table(points, () if entry.has_targets else labels, 0, ())


def _generated(name: str, parameters: Parameters) -> _Data:
    entry = datasets.CATALOGUE[datasets.NAME.check(name)]
    if isinstance(entry, datasets.Fixed):
        data = _fixed(name)
    else:
        values = entry.resolve({key: getattr(parameters, key) for key in ("size", "test_share")})
        size, share = values["size"], values["test_share"]
        tests = round(size * share / (1 - share))
        data = _Data(size, tests, entry.features, len(entry.classes), _longest(entry.classes))
    # Any of these numbers may be asked for as categories.
    most, more = min(data.count, MOST_CATEGORIES), len(getattr(parameters, "categorical", None) or ())
    if not more:
        return data
    categories = (*data.categories, *[most] * min(more, data.features))
    return replace(data, categories=categories, category_bytes=most * NUMBER_BYTES)


def _width(points: Sequence[Point]) -> int:
    return len(points[0]) if points and isinstance(points[0], list) else 1


def _longest(labels: Iterable[Label]) -> int:
    return max((len(encode(label)) for label in labels), default=0)
