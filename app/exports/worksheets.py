"""The table on the lecturer's board, for one round or all, and its form as CSV."""

from collections.abc import Iterator, Sequence
from typing import Any

from adaboost.data.labels import read_labels
from adaboost.data.points import read_cells
from adaboost.options import Option

from ..core import costs, operations
from ..core.limits import Admit
from ..core.requests import TrainRequest
from ..core.responses import Cell, Label, RoundRecord
from ..core.wording import Wording
from .escaping import csv_text

# In the order of the work. A method has some of them.
_CELLS = (
    "weight",
    "count",
    "residual",
    "output",
    "vote",
    "correct",
    "loss",
    "unnormalised",
    "new_weight",
    "score",
    "prediction",
)
_OF_REWEIGHING = {"unnormalised", "new_weight", "new_weight_fraction", "error", "alpha", "z"}
_OF_SOME_METHODS = {"count", "residual", "output", "loss"}
_FRACTION_CELLS = ("weight_fraction", "new_weight_fraction")
_ROUND_CELLS = ("error", "alpha", "z")
_ROUND_LOSSES = ("train_loss", "oob_error")


class Worksheet:
    """`captions` are the columns that tell which row of the user's table each point is."""

    def __init__(self, request: TrainRequest, round: int | None, lang: str, admit: Admit) -> None:
        parts = {"include": ["worksheet"], "include_rounds": None if round is None else [round]}
        self.run = operations.train(
            request.model_copy(update=parts), lambda cost: admit(costs.as_worksheet(cost, request))
        )
        Option("round", "integer", None, "The round of a worksheet.", 1, len(self.run["rounds"])).check(round)
        self.words = Wording(self.run, len(self.run["features"]), lang, request.dataset)
        self.rounds = [entry for entry in self.run["rounds"] if "worksheet" in entry]
        points = read_cells(request.points or self.run["points"], "points")
        self.answer = "target" if request.has_targets else "label"
        labels: Sequence[Label] = request.targets or self.run.get("targets", [])
        labels = labels or read_labels(request.labels or self.run["labels"], "labels")
        first: Any = self.rounds[0]["worksheet"]["rows"][0] if self.rounds else {}
        # The fields that this run's method and data have no use for.
        self.unused = _OF_SOME_METHODS - first.keys()
        self.unused |= {name for name in _ROUND_LOSSES if all(r.get(name) is None for r in self.rounds)}
        self.unused |= set() if request.method.reweighs else _OF_REWEIGHING
        self.unused |= {"vote", "correct", "score"} if request.has_targets else set()
        self.cells = [name for name in _CELLS if name not in self.unused]
        held = set(self.run.get("held_out", ()))
        kept = [row for row in range(len(points)) if row not in held]
        self._points, self._labels = [points[row] for row in kept], [labels[row] for row in kept]
        self.captions: dict[str, list[Any]] = {"point": list(range(1, len(kept) + 1))}
        if held:
            self.captions["row"] = [row + 1 for row in kept]
        if request.row_names:
            self.captions["name"] = [request.row_names[row] for row in kept]

    def features_of(self, entry: Any) -> list[int]:
        """The features whose values a round shows: past two, the one that its learner asks about first."""
        if len(self.words.names) <= 2:
            return list(range(len(self.words.names)))
        return [entry["learner"]["feature"]] if "feature" in entry["learner"] else []

    def rows(self, entry: RoundRecord) -> Iterator[tuple[tuple[Any, ...], list[Cell], Label, Any]]:
        """Each point's captions, values, label and cells."""
        features = self.features_of(entry)
        worded = ([self._translated(point[feature]) for feature in features] for point in self._points)
        captions = zip(*self.captions.values(), strict=True)
        return zip(captions, worded, self._labels, entry["worksheet"]["rows"], strict=True)

    def _translated(self, cell: Any) -> Any:
        return self.words.cell(cell) if isinstance(cell, str) else cell

    def heading(self, field: str) -> str:
        if field == "score" and len(self.words.classes) > 2:
            field = "total"
        if field in ("row", "name", "value"):
            return self.words.say(f"worksheet.{field}")
        return self.words.say(
            f"{'rounds' if field in ('round', 'learner', *_ROUND_CELLS, *_ROUND_LOSSES) else 'table'}.{field}"
        )

    def csv(self, fractions: bool) -> str:
        """A row for each point in each round. Fractions get columns of their own, so that sums still work."""
        cells = [name for name in _CELLS + _FRACTION_CELLS * fractions if name not in self.unused]
        numbers = [name for name in _ROUND_CELLS + _ROUND_LOSSES if name not in self.unused]
        is_wide = len(self.words.names) > 2
        header = ["round", *self.captions, *["value"] * is_wide, self.answer, *cells, "learner", *numbers]
        # In English the headings are the API's fields, by which programs read them.
        if self.words.lang != "en":
            header = list(map(self.heading, header))
        place = 1 + len(self.captions)
        header[place:place] = [] if is_wide else self.words.names
        rows: list[list[Any]] = [header]
        for entry in self.rounds:
            # A spreadsheet would run a rule that began with its label, +1.
            rule = f"h = {self.words.rule(entry['learner'], entry['threshold_range'])}"
            whole = [rule, *map(entry.get, numbers)]
            for captions, values, label, row in self.rows(entry):
                written = map(self._translated, [label, *map(row.get, cells)])
                rows.append([entry["round"], *captions, *(values or [None]), *written, *whole])
        return csv_text(rows)
