"""The table on the lecturer's board, for one round or all, as CSV and as LaTeX."""

from collections.abc import Iterator
from typing import Any

from adaboost.data.labels import read_labels
from adaboost.data.points import read_cells
from adaboost.options import Option

from ..core import costs, operations
from ..core.limits import Admit
from ..core.requests import TrainRequest
from ..core.responses import RoundRecord
from ..core.wording import Wording, coordinate
from .escaping import csv_text, latex_document, latex_text

_CELLS = ("weight", "vote", "correct", "unnormalised", "new_weight", "score", "prediction")
_FRACTION_CELLS = ("weight_fraction", "new_weight_fraction")
_ROUND_CELLS = ("error", "alpha", "z")


class Worksheets:
    """Past two features a row names its point by number alone."""

    def __init__(self, request: TrainRequest, round: int | None, admit: Admit) -> None:
        parts = {"include": ["worksheet"], "include_rounds": None if round is None else [round]}
        asked = request.model_copy(update=parts)
        answer = operations.train(asked, lambda cost: admit(costs.as_worksheet(cost, request)))
        Option("round", "integer", None, "The round of a worksheet.", 1, len(answer["rounds"])).check(round)
        cells, held = (
            read_cells(request.points or answer["points"], "points"),
            set(answer.get("held_out", ())),
        )
        columns = answer["features"]
        self._words = Wording(answer, len(columns), {})
        self._shown = self._words.names if len(columns) <= 2 else []
        labels = read_labels(request.labels or answer["labels"], "labels")
        self._points = [point[: len(self._shown)] for row, point in enumerate(cells) if row not in held]
        self._labels = [label for row, label in enumerate(labels) if row not in held]
        self._rounds = [entry for entry in answer["rounds"] if "worksheet" in entry]
        self._options, self._classes = answer["options"], answer["classes"]

    def _rule(self, entry: RoundRecord) -> str:
        return self._words.rule(entry["learner"], entry["threshold_range"])

    def _rows(self, entry: RoundRecord) -> Iterator[tuple[int, list[float], Any, Any]]:
        numbers = range(1, len(self._labels) + 1)
        return zip(numbers, self._points, self._labels, entry["worksheet"]["rows"], strict=True)

    def csv(self, fractions: bool) -> str:
        """A row for each point in each round. Fractions get columns of their own, so that sums still work."""
        cells = _CELLS + _FRACTION_CELLS * fractions
        rows: list[list[Any]] = [["round", "point", *self._shown, "label", *cells, "learner", *_ROUND_CELLS]]
        for entry in self._rounds:
            whole = [f"h = {self._rule(entry)}", *map(entry.get, _ROUND_CELLS)]
            for number, point, label, row in self._rows(entry):
                rows.append([entry["round"], number, *point, label, *map(row.get, cells), *whole])
        return csv_text(rows)

    def latex(self, fractions: bool) -> str:
        lines = [r"\section*{AdaBoost worksheet}", self._conventions()]
        for entry in self._rounds:
            lines += ["", rf"\subsection*{{Round {entry['round']}}}", self._summary(entry, fractions)]
            lines += self._table(entry, fractions)
        if not self._rounds:
            lines += ["", "The run has no rounds."]
        return latex_document("\n".join(lines))

    def _conventions(self) -> str:
        many = len(self._classes) > 2
        if many:
            text = "The score is the vote total of a point's own class."
        else:
            positive = self._label(self._classes[1])
            text = f"The score is the running sum $F$; from 0 up it predicts the class {positive}."
        if self._options["algorithm"] != "discrete":
            return f"Algorithm: {self._options['algorithm']}. {text}"
        rate = self._options["learning_rate"]
        odds = r"\ln\frac{1-e}{e}"
        vote = rf"\left({odds} + \ln {len(self._classes) - 1}\right)" if many else odds
        factor = "" if rate == 1 else rf"\mbox{{{latex_text(coordinate(rate))}}} \cdot "
        return rf"A learner with error $e$ gets the vote $\alpha = {factor}\frac{{1}}{{2}}{vote}$. {text}"

    def _summary(self, entry: RoundRecord, fractions: bool) -> str:
        learner = latex_text(self._rule(entry))
        error = self._number(entry["error"], entry["worksheet"]["error_fraction"] if fractions else None)
        numbers = [f"$e$ = {error}"]
        for symbol, value in ((r"\alpha", entry["alpha"]), ("Z", entry["z"])):
            if value is not None:
                numbers.append(f"${symbol}$ = {self._number(value)}")
        return rf"Learner: {learner}. \quad {', '.join(numbers)}."

    def _table(self, entry: RoundRecord, fractions: bool) -> Iterator[str]:
        header = ["Point", *map(latex_text, self._shown), "Label", "Weight", "Vote", "Correct"]
        header += ["Unnormalised", "New weight", "Score", "Prediction"]
        yield r"{\footnotesize\renewcommand{\arraystretch}{1.3}\setlength{\tabcolsep}{4pt}"
        yield rf"\begin{{longtable}}{{{'r' * len(header)}}}"
        yield rf"\hline {' & '.join(header)} \\ \hline \endhead"
        for number, point, label, row in self._rows(entry):
            weight, new_weight = (
                self._number(row[name], row[f"{name}_fraction"] if fractions else None)
                for name in ("weight", "new_weight")
            )
            cells = [str(number), *(latex_text(coordinate(value)) for value in point), self._label(label)]
            cells += [weight, self._label(row["vote"]), "yes" if row["correct"] else r"\textbf{no}"]
            cells.append("" if row["unnormalised"] is None else self._number(row["unnormalised"]))
            cells += [new_weight, self._number(row["score"]), self._label(row["prediction"])]
            yield " & ".join(cells) + r" \\"
        yield r"\hline \end{longtable}}"

    def _number(self, value: float, fraction: str | None = None) -> str:
        return fraction or latex_text(self._words.decimal(value))

    def _label(self, label: Any) -> str:
        return latex_text(self._words.label(label))
