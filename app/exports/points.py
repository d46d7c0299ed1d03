"""The points as a table that the reader takes back whole."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from adaboost import InputError
from adaboost.data.labels import read_labels
from adaboost.data.points import read_cells, read_numbers
from adaboost.data.sample import check_length

from ..core import costs, operations
from ..core.limits import Admit
from ..core.requests import TrainRequest
from ..core.responses import Label
from ..core.wording import name_features
from ..tables import read_table
from ..tables.names import ID_COLUMN, OWN_COLUMN, SET_COLUMN, TARGET_COLUMN, WEIGHT_COLUMN, names_row_number
from .escaping import csv_text, guarded

# Reading a larger table back takes too long, so it gets the last column whether it needs that or not.
_MOST_READ_BACK = 400_000


def points_csv(request: TrainRequest, admit: Admit) -> str:
    """Needs no run, so a drawing that has only one class so far can be saved too.

    What plain CSV would lose goes into one cell of a last column, as the reader's `OwnCell`.
    """
    given = request.model_dump(include={"sample_weights", "row_names"})
    data = _checked(operations.points_of(request, admit) | given)
    count, width = len(data["points"]) + len(data["test_points"]), len(data["feature_names"])
    is_read_back = count * (width + 1) <= _MOST_READ_BACK
    admit(costs.as_text(costs.of_points_file(count, width, is_read_back)))
    names = data["row_names"] and data["row_names"] + [None] * len(data["test_points"])
    if request.test_share and not request.dataset:
        # Points that cannot be trained on yet have none held out.
        with suppress(InputError):
            trial = operations.train(request.model_copy(update={"rounds": 1, "include": []}), admit)
            held = trial.get("held_out", [])
            held_names = names and [names[row] for row in held]
            _hold_out(data, set(held))
            names = data["row_names"] + held_names if held else names
    chosen = operations.engine_options(request, data["feature_names"])["categorical"] or ()
    features = list(zip(*data["points"], *data["test_points"], strict=True))
    texts = {k for k, column in enumerate(features) if any(isinstance(cell, str) for cell in column)}
    categories = {k: _cells_for(features[k]) for k in range(width) if k in texts or k in chosen}
    labels, ids = _cells_for(data.get("labels", []) + data.get("test_labels", [])), _cells_for(names)
    header, *rows = _table(
        data, [_written(column, categories.get(k)) for k, column in enumerate(features)], labels
    )
    if names:
        header, rows = [ID_COLUMN, *header], [[ids.get(n), *row] for n, row in zip(names, rows, strict=True)]
    unsaid = request.model_dump(include={"classes", "bounds"}, exclude_none=True)
    is_plain = is_read_back and not unsaid and categories.keys() <= texts
    if is_plain and _comes_back(plain := csv_text([header, *rows]), data):
        return plain
    own = {"feature_names": data["feature_names"], "labels": _meanings(labels), **unsaid}
    if categories:
        own["categories"] = {k: _odd_meanings(cells) for k, cells in categories.items()}
    if names:
        own["row_names"] = _odd_meanings(ids)
    # A semicolon might be given an apostrophe, like any other that a spreadsheet could split the cell at.
    first = [*rows[0], json.dumps(own).replace(";", r"\u003b")]
    return csv_text([[*header, OWN_COLUMN], first, *([*row, None] for row in rows[1:])])


def _checked(data: dict[str, Any]) -> dict[str, Any]:
    """The fields that a points file holds, each as a list; it is empty where the request has none."""
    if not data["points"]:
        raise InputError("no_points", "There are no points. Add some first.", ("points",))
    features = len(read_cells(data["points"], "points")[0])
    checked: dict[str, Any] = {"feature_names": name_features(data["feature_names"], features)}
    answers = "labels" if data.get("targets") is None else "targets"
    for points, labels in (("points", answers), ("test_points", f"test_{answers}")):
        checked[points] = read_cells(data[points] or [], points, features)
        given = data[labels] or []
        checked[labels] = (
            read_labels(given, labels) if answers == "labels" else read_numbers(given, labels).tolist()
        )
        check_length(labels, len(checked[labels]), len(checked[points]))
    checked["sample_weights"] = read_numbers(data["sample_weights"] or [], "sample_weights").tolist()
    if data["sample_weights"] is not None:
        check_length("sample_weights", len(checked["sample_weights"]), len(checked["points"]))
    checked["row_names"] = data["row_names"] or []
    if data["row_names"] is not None:
        check_length("row_names", len(data["row_names"]), len(checked["points"]))
    return checked


def _hold_out(data: dict[str, Any], rows: set[int]) -> None:
    """Moves these rows to the test set, where the page shows them."""
    for field in data.keys() & {"points", "labels", "targets"}:
        data[f"test_{field}"] += [value for row, value in enumerate(data[field]) if row in rows]
    for field in data.keys() & {"points", "labels", "targets", "sample_weights", "row_names"}:
        data[field] = [value for row, value in enumerate(data[field]) if row not in rows]


def _one_line(text: object) -> str:
    return " ".join("".join(sign if sign.isprintable() else " " for sign in str(text)).split())


def _cells_for(labels: Iterable[Label | None]) -> dict[Label, str]:
    """A cell for each label, category or name, which differs from the others in more than its spaces."""
    cells: dict[Label, str] = {}
    taken = {""}
    for label in dict.fromkeys(label for label in labels if label is not None):
        cell = _one_line(label).removesuffix(".0" * isinstance(label, float))
        while guarded(cell).strip() in taken:
            cell = f"{cell} ({len(taken)})".lstrip()
        taken.add(guarded(cell).strip())
        cells[label] = cell
    return cells


def _meanings(cells: dict[Label, str]) -> dict[str, Label]:
    """What each cell stands for, by its text as the reader will find it."""
    return {guarded(cell).strip(): value for value, cell in cells.items()}


def _odd_meanings(cells: dict[Label, str]) -> dict[str, Label]:
    return {cell: value for cell, value in _meanings(cells).items() if cell != value}


def _written(column: Sequence[Any], cells: dict[Label, str] | None) -> Sequence[Any]:
    return column if cells is None else list(map(cells.get, column))


def _table(data: dict[str, Any], features: list[Sequence[Any]], cells: dict[Label, str]) -> list[list[Any]]:
    names = list(map(_one_line, data["feature_names"]))
    axes = name_features(None, len(names))
    columns: dict[str, list[Any]]
    if "targets" in data:
        columns = {TARGET_COLUMN: data["targets"] + data["test_targets"]}
    else:
        columns = {"label": [cells[label] for label in data["labels"] + data["test_labels"]]}
    header = [
        name if _can_head(name) and name not in columns else axis
        for name, axis in zip(names, axes, strict=True)
    ]
    points, weights, tests = data["points"], data["sample_weights"], data["test_points"]
    if weights:
        columns[WEIGHT_COLUMN] = weights + [None] * len(tests)
    if tests:
        columns[SET_COLUMN] = ["train"] * len(points) + ["test"] * len(tests)
    return [[*header, *columns], *map(list, zip(*features, *columns.values(), strict=True))]


def _can_head(name: str) -> bool:
    """Whether the reader takes this heading for a feature's, and not for data, a remark or another column."""
    reserved = name in ("label", SET_COLUMN, WEIGHT_COLUMN, OWN_COLUMN) or names_row_number(name) > 0
    return name[:1].isalpha() and not reserved


def _comes_back(text: str, data: dict[str, Any]) -> bool:
    try:
        table = read_table(text.encode(), all_features=True)
    except InputError:
        return False
    # By their JSON, since True equals 1.
    return all(json.dumps(getattr(table, field) or []) == json.dumps(value) for field, value in data.items())
