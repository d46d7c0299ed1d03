"""Read a model's learners, and the features that they tell of, back from JSON."""

from typing import Any

from ..arrays import Json, Label
from ..checks import Option, path, read_fields, read_list
from ..data.features import Category, Feature
from ..data.labels import find_class
from ..errors import InputError
from ..learners.named import SPLIT_KEYS, read_split
from ..learners.trees import Leaf, Node, Split
from ..options import OPTIONS
from .task import Task, task_of

# Far above any score that training gives, and small enough that no sum of scores overflows.
LARGEST_SCORE = 1e100
MOST_FEATURES = 2**31
FEATURE_COUNT = Option("feature_count", "integer", None, "The features of a point.", 1, MOST_FEATURES)
START = Option("start", "number", 0.0, "The score before the first round.", -LARGEST_SCORE, LARGEST_SCORE)
COMBINE = Option(
    "combine", "string", "sum", "How learners make one answer.", choices=("sum", "mean", "median")
)
_ALPHA = Option("alpha", "number", None, "A learner's weight in a median.", 0, LARGEST_SCORE)
_LEAF_KEYS = ("label", "score", _ALPHA.name)
_ROOT_KEYS = (FEATURE_COUNT.name, START.name, COMBINE.name)


def read_learners(learners: Any, classes: list[Label]) -> tuple[Task, list[Node], int | None]:
    """The task, the trees, and the number of features if they state it. Without classes, of targets."""
    trees: list[Node] = []
    task, count = task_of(classes, "sum", 0.0), None
    for index, entry in enumerate(read_list(learners, "learners")):
        fields = read_fields(entry, (*SPLIT_KEYS, *_LEAF_KEYS, *_ROOT_KEYS), "learners", index)
        combine, start = (
            key.check(fields.pop(key.name, None), "learners", index) for key in (COMBINE, START)
        )
        if index == 0:
            task = _task(classes, combine, start)
        elif start or combine != task.combine:
            raise _mixed_runs(index)
        stated = FEATURE_COUNT.check(fields.pop(FEATURE_COUNT.name, count), "learners", index)
        if stated != (count or stated):
            raise _mixed_runs(index)
        count = stated
        trees.append(_read_tree(fields, task, count or MOST_FEATURES, "learners", index))
    if not classes and not trees:
        raise InputError("bad_tree", "learners is empty. Give a learner, or the classes.", ("learners",))
    return task, trees, count


def _task(classes: list[Label], combine: Any, start: float) -> Task:
    if (classes and combine == "median") or (start and (len(classes) > 2 or combine != "sum")):
        message = "The start or combine of learners[0] does not suit these classes. Give one run's own."
        raise InputError("mixed_learners", message, ("learners", 0), row=1)
    return task_of(classes, combine, start)


def features_in(trees: list[Node]) -> dict[int, Feature]:
    """What the splits show of each feature that they use."""
    categories: dict[int, dict[Category, None]] = {}
    kinds: dict[int, set[bool | None]] = {}
    missing: dict[int, bool] = {}
    for index, tree in enumerate(trees):
        for split in tree.splits():
            missing[split.feature] = missing.get(split.feature, True) and split.missing is not None
            kind = kinds.setdefault(split.feature, set())
            kind |= {None} if split.categories is None else {type(c) is str for c in split.categories}
            if split.categories is not None:
                categories.setdefault(split.feature, {}).update(dict.fromkeys(split.categories))
            if len(kind) > 1 or (None in kind and split.feature in categories):
                raise _mixed_runs(index)
    return {f: Feature(None, tuple(categories[f]) if f in categories else None, missing[f]) for f in missing}


def _mixed_runs(index: int) -> InputError:
    message = f"Row {index + 1} of learners is of another run than those before it. Give one run's learners."
    return InputError("mixed_learners", message, ("learners", index), row=index + 1)


def _read_tree(entry: Any, task: Task, feature_count: int, *loc: str | int) -> Node:
    fields = read_fields(entry, (*SPLIT_KEYS, *_LEAF_KEYS), *loc)
    keys = ["label"] * bool(task.classes) + ["score"] + ["alpha"] * (task.combine == "median")
    if fields.keys() == set(keys):
        return _read_leaf(fields, task.classes, *loc)
    deepest = OPTIONS["depth"].maximum or 0
    if not {"feature", "left", "right"} <= fields.keys() <= set(SPLIT_KEYS) or len(loc) - 2 >= deepest:
        field = path(loc[:2])
        raise InputError(
            "bad_tree",
            f"{field} must be a leaf ({', '.join(keys)}) or a split (feature, threshold or categories, "
            f"left, right), at most {deepest} deep. Leaves have labels only if classes are given.",
            loc,
            field=field,
            limit=deepest,
        )
    left, right = (_read_tree(fields[side], task, feature_count, *loc, side) for side in ("left", "right"))
    split: Split = read_split(fields, feature_count, *loc)
    return split._replace(left=left, right=right)


def _read_leaf(fields: Json, classes: list[Label], *loc: str | int) -> Leaf:
    signed = len(classes) <= 2
    option = Option(
        "score", "number", None, "A leaf's score.", -LARGEST_SCORE if signed else 0, LARGEST_SCORE
    )
    score = option.check(fields["score"], *loc)
    if not classes:
        return Leaf(None, score, 0, _ALPHA.check(fields.get("alpha"), *loc))
    place = find_class(fields["label"], classes, *loc, "label")
    if signed and score != 0 and place != (score > 0):
        raise InputError(
            "score_against_label",
            f"The score of {path(loc)} has the other class's sign. Give classes in the run's order.",
            (*loc, "score"),
            field=path(loc),
        )
    return Leaf(classes[place], score, place)
