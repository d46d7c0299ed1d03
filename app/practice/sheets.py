"""Problems and answer keys on paper. This file decides what a sheet says; the two templates lay it out."""

from dataclasses import dataclass
from typing import Any

import jinja2

from adaboost.results.worksheet import tidy_fraction

from ..core.responses import ExportResponse
from ..core.wording import Wording, coordinate, strings
from ..exports.escaping import latex_document, latex_text
from .plot import Plot, plot_points
from .schemas import Key, KeyRound, OfferedStump, SheetsRequest

# So many rounds fit side by side on a page.
_ROUNDS_PER_TABLE = 4


@dataclass
class _Sheet:
    """One page, all of it text. A cell of `tables` is its text and whether that marks a mistake."""

    title: str
    seed: str
    task: str
    head: list[str]
    points: list[list[str]]
    plot: Plot | None
    tables: list[list[list[tuple[str, bool]]]]
    remarks: list[str]
    conventions: list[str]
    rate: str


def write_sheets(keys: list[Key], request: SheetsRequest) -> ExportResponse:
    sheets = [_Writer(key, request.lang, worked=request.key).sheet() for key in keys]
    name = "adaboost-key" if request.key else "adaboost-practice"
    context = {"sheets": sheets, "words": strings(request.lang), "lang": request.lang}
    loader = jinja2.PackageLoader("adaboost_playground.templates", "practice")
    common: dict[str, Any] = {"loader": loader, "trim_blocks": True, "lstrip_blocks": True}
    if request.format == "html":
        text = jinja2.Environment(autoescape=True, **common).get_template("sheets.html").render(context)
        return {"filename": f"{name}.html", "media_type": "text/html", "text": text}
    # Braces belong to LaTeX, so Jinja takes other marks; `finalize` escapes every value that is printed.
    latex = jinja2.Environment("<%", "%>", "<<", ">>", "<#", "#>", finalize=latex_text, **common)
    text = latex_document(latex.get_template("sheets.tex").render(context))
    return {"filename": f"{name}.tex", "media_type": "application/x-tex", "text": text}


class _Writer:
    def __init__(self, key: Key, lang: str, *, worked: bool) -> None:
        self.key, self.problem, self.worked = key, key["problem"], worked
        self.options = self.problem["options"]
        self.words = Wording(self.problem, len(self.problem["feature_names"]), lang)

    def say(self, name: str, **values: object) -> str:
        return self.words.say(f"sheet.{name}", **values)

    def sheet(self) -> _Sheet:
        problem, rounds, label = self.problem, self.key["rounds"], self.words.label
        rows = zip(problem["points"], problem["labels"], self.key["initial_weights"], strict=True)
        rate = self.options["learning_rate"]
        until_right = rounds[-1]["train_error"] == 0 and self.options["stop_at_zero_error"]
        return _Sheet(
            title=self.say("title_key" if self.worked else "title"),
            seed="" if problem["seed"] is None else self.say("seed", seed=problem["seed"]),
            task=self.say("task_until_right" if until_right else "task_rounds", rounds=len(rounds)),
            head=[self.say("point"), *problem["feature_names"], self.say("label"), self.say("first_weight")],
            points=[
                [str(number), *map(coordinate, point), label(y), tidy_fraction(w) or self.decimal(w)]
                for number, (point, y, w) in enumerate(rows, 1)
            ],
            plot=plot_points(problem),
            tables=[
                self.table(rounds[start : start + _ROUNDS_PER_TABLE])
                for start in range(0, len(rounds), _ROUNDS_PER_TABLE)
            ],
            remarks=self.remarks() if self.worked else [],
            conventions=self.conventions(),
            rate="" if rate == 1 else coordinate(rate),
        )

    def decimal(self, value: float | None) -> str:
        return "-" if value is None else self.words.decimal(value)

    def stump(self, stump: OfferedStump) -> str:
        sides = {side: {"label": label} for side, label in stump.items() if side in ("left", "right")}
        return self.words.rule({**stump, **sides})

    def table(self, rounds: list[KeyRound]) -> list[list[tuple[str, bool]]]:
        """A column for each round, beside a column that names the rows."""
        names = ["", *map(self.say, ("stump", "error", "alpha", "z"))]
        names += [self.say("new_weight", point=index + 1) for index in range(len(self.problem["points"]))]
        columns = [[(name, False) for name in names], *map(self.column, rounds)]
        return [list(row) for row in zip(*columns, strict=True)]

    def column(self, round: KeyRound) -> list[tuple[str, bool]]:
        def both(value: float, fraction: str | None) -> str:
            return f"{fraction} = {self.decimal(value)}" if fraction else self.decimal(value)

        top = [self.stump(round["stump"]), both(round["error"], round["error_fraction"])]
        cells = [(text, False) for text in (*top, self.decimal(round["alpha"]), self.decimal(round["z"]))]
        for index, weight in enumerate(map(both, round["weights"], round["weight_fractions"])):
            cells.append((weight if round["error"] else "-", index in round["mistakes"]))
        heading = (self.say("round", round=round["round"]), False)
        return [heading, *(cells if self.worked else [("", False)] * len(cells))]

    def remarks(self) -> list[str]:
        remarks = [self.say("mistakes_marked")]
        for round in self.key["rounds"]:
            if round["tied"]:
                stumps = self.say("between").join(map(self.stump, round["tied"]))
                remarks.append(self.say("tied", round=round["round"], stumps=stumps))
        if self.key["rounds"][-1]["error"]:
            scores = self.say("between").join(map(self.decimal, self.key["scores"]))
            remarks.append(self.say("scores", scores=scores))
        return remarks

    def conventions(self) -> list[str]:
        options = self.options
        negative, positive = map(self.words.label, self.problem["classes"])
        if "candidates" in options:
            offer = self.say(
                "candidates", stumps=self.say("between").join(map(self.stump, self.problem["stumps"]))
            )
        else:
            offer = self.say("grid", grid=options["grid"]) if "grid" in options else self.say("midpoints")
        lines = [offer, self.say("ties"), self.say("signs", negative=negative, positive=positive)]
        lines.append(self.say("half"))
        if self.key["rounds"][-1]["error"] == 0 and self.worked:
            lines.append(self.say("perfect"))
        rounding = options.get("rounding", {})
        lines += [self.say(f"round_{name}", decimals=decimals) for name, decimals in rounding.items()]
        return lines if rounding else [*lines, self.say("decimals")]
