"""The table on the lecturer's board, for one round or all, and its form as CSV."""

from collections.abc import Iterator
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

_CELLS = ("weight", "vote", "correct", "unnormalised", "new_weight", "score", "prediction")
_FRACTION_CELLS = ("weight_fraction", "new_weight_fraction")
_ROUND_CELLS = ("error", "alpha", "z")


class Worksheet:
    """Past two features a row names its point by number alone, so `shown_features` is 0."""

    def __init__(self, request: TrainRequest, round: int | None, lang: str, admit: Admit) -> None:
        parts = {"include": ["worksheet"], "include_rounds": None if round is None else [round]}
        self.run = operations.train(
            request.model_copy(update=parts), lambda cost: admit(costs.as_worksheet(cost, request))
        )
        Option("round", "integer", None, "The round of a worksheet.", 1, len(self.run["rounds"])).check(round)
        features, held = len(self.run["features"]), set(self.run.get("held_out", ()))
        self.words = Wording(self.run, features, lang)
        self.shown_features = features if features <= 2 else 0
        self.rounds = [entry for entry in self.run["rounds"] if "worksheet" in entry]
        points = read_cells(request.points or self.run["points"], "points")
        labels = read_labels(request.labels or self.run["labels"], "labels")
        self.points = [point[: self.shown_features] for row, point in enumerate(points) if row not in held]
        self._labels = [label for row, label in enumerate(labels) if row not in held]

    def rows(self, entry: RoundRecord) -> Iterator[tuple[int, list[Cell], Label, Any]]:
        """Each point's number, coordinates, label and cells."""
        numbers = range(1, len(self._labels) + 1)
        return zip(numbers, self.points, self._labels, entry["worksheet"]["rows"], strict=True)

    def heading(self, field: str) -> str:
        if field == "score" and len(self.words.classes) > 2:
            field = "total"
        return self.words.say(
            f"{'rounds' if field in ('round', 'learner', *_ROUND_CELLS) else 'table'}.{field}"
        )

    def csv(self, fractions: bool) -> str:
        """A row for each point in each round. Fractions get columns of their own, so that sums still work."""
        cells = _CELLS + _FRACTION_CELLS * fractions
        header = ["round", "point", "label", *cells, "learner", *_ROUND_CELLS]
        # In English the headings are the API's fields, by which programs read them.
        if self.words.lang != "en":
            header = list(map(self.heading, header))
        header[2:2] = self.words.names[: self.shown_features]
        rows: list[list[Any]] = [header]
        for entry in self.rounds:
            # A spreadsheet would run a rule that began with its label, +1.
            rule = f"h = {self.words.rule(entry['learner'], entry['threshold_range'])}"
            whole = [rule, *map(entry.get, _ROUND_CELLS)]
            for number, point, label, row in self.rows(entry):
                rows.append([entry["round"], number, *point, label, *map(row.get, cells), *whole])
        return csv_text(rows)
