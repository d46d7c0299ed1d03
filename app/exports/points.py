"""The points as a table that the reader takes back whole."""

import json
from contextlib import suppress
from typing import Any

from adaboost import InputError
from adaboost.data.labels import read_labels
from adaboost.data.points import read_cells, read_numbers
from adaboost.data.sample import check_length

from ..core import operations
from ..core.limits import Admit
from ..core.requests import TrainRequest
from ..core.responses import Label
from ..core.wording import name_features
from ..tables import read_table
from ..tables.names import OWN_COLUMN, SET_COLUMN, WEIGHT_COLUMN, names_row_number
from .escaping import csv_text, guarded


def points_csv(request: TrainRequest, admit: Admit) -> str:
    """Needs no run, so a drawing that has only one class so far can be saved too.

    What plain CSV would lose goes into one cell of a last column, as the reader's `OwnCell`.
    """
    data = _checked(operations.points_of(request, admit) | {"sample_weights": request.sample_weights})
    if request.test_share and not request.dataset:
        # Points that cannot be trained on yet have none held out.
        with suppress(InputError):
            trial = operations.train(request.model_copy(update={"rounds": 1, "include": []}), admit)
            _hold_out(data, set(trial.get("held_out", ())))
    cells = _label_cells(data["labels"] + data["test_labels"])
    header, *rows = _table(data, cells)
    unsaid = request.model_dump(include={"classes", "bounds"}, exclude_none=True)
    if not unsaid and _comes_back(plain := csv_text([header, *rows]), data):
        return plain
    labels = {guarded(cell).strip(): label for label, cell in cells.items()}
    own = json.dumps({"feature_names": data["feature_names"], "labels": labels, **unsaid})
    # A semicolon might be given an apostrophe, like any other that a spreadsheet could split the cell at.
    first = [*rows[0], own.replace(";", r"\u003b")]
    return csv_text([[*header, OWN_COLUMN], first, *([*row, None] for row in rows[1:])])


def _checked(data: dict[str, Any]) -> dict[str, Any]:
    """The fields that a points file holds, each as a list; it is empty where the request has none."""
    if not data["points"]:
        raise InputError("no_points", "There are no points. Add some first.", ("points",))
    features = len(read_cells(data["points"], "points")[0])
    checked: dict[str, Any] = {"feature_names": name_features(data["feature_names"], features)}
    for points, labels in (("points", "labels"), ("test_points", "test_labels")):
        checked[points] = read_cells(data[points] or [], points, features)
        checked[labels] = read_labels(data[labels] or [], labels)
        check_length(labels, len(checked[labels]), len(checked[points]))
    checked["sample_weights"] = read_numbers(data["sample_weights"] or [], "sample_weights").tolist()
    if data["sample_weights"] is not None:
        check_length("sample_weights", len(checked["sample_weights"]), len(checked["points"]))
    return checked


def _hold_out(data: dict[str, Any], rows: set[int]) -> None:
    """Moves these rows to the test set, where the page shows them."""
    for field in ("points", "labels"):
        data[f"test_{field}"] += [value for row, value in enumerate(data[field]) if row in rows]
    for field in ("points", "labels", "sample_weights"):
        data[field] = [value for row, value in enumerate(data[field]) if row not in rows]


def _one_line(text: object) -> str:
    return " ".join("".join(sign if sign.isprintable() else " " for sign in str(text)).split())


def _label_cells(labels: list[Label]) -> dict[Label, str]:
    """A cell for each label that the reader can tell from the others, although it ignores spaces."""
    cells: dict[Label, str] = {}
    taken = {""}
    for label in dict.fromkeys(labels):
        cell = _one_line(label)
        while guarded(cell).strip() in taken:
            cell = f"{cell} ({len(taken)})".lstrip()
        taken.add(guarded(cell).strip())
        cells[label] = cell
    return cells


def _table(data: dict[str, Any], cells: dict[Label, str]) -> list[list[Any]]:
    names = list(map(_one_line, data["feature_names"]))
    axes = name_features(None, len(names))
    header = [name if _can_head(name) else axis for name, axis in zip(names, axes, strict=True)]
    points, weights, tests = data["points"], data["sample_weights"], data["test_points"]
    columns = {"label": [cells[label] for label in data["labels"] + data["test_labels"]]}
    if weights:
        columns[WEIGHT_COLUMN] = weights + [None] * len(tests)
    if tests:
        columns[SET_COLUMN] = ["train"] * len(points) + ["test"] * len(tests)
    rows = ([*point, *rest] for point, *rest in zip(points + tests, *columns.values(), strict=True))
    return [[*header, *columns], *rows]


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
