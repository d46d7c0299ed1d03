"""A worksheet as a LaTeX document that stays on the paper, however long its names and numbers are."""

import textwrap
from collections.abc import Iterator
from itertools import islice
from typing import Any

from adaboost.methods import METHODS

from ..core.responses import Cell, Label, RoundRecord
from ..core.wording import Wording, coordinate, name_features
from .escaping import latex_document, latex_text
from .worksheets import Worksheet

# So many rows fit on a page below the title. Each such block is one box, which \fitted can shrink.
_ROWS_PER_BLOCK = 50
# In bytes of UTF-8, which grow with the width in print. A longer text is written once, above the tables.
_LONGEST_LABEL, _LONGEST_NAME = 24, 48


def worksheet_latex(sheet: Worksheet, fractions: bool) -> str:
    return latex_document("\n".join(_Writer(sheet, fractions).lines()))


class _Writer:
    def __init__(self, sheet: Worksheet, fractions: bool) -> None:
        self.sheet, self.fractions = sheet, fractions
        self.words: Wording = sheet.words
        # What each stand-in in the tables stands for.
        self.key: dict[str, str] = {}
        self.labels = {
            label: self.shortened(
                self.words.label(label), _LONGEST_LABEL, self.words.say("worksheet.class", number=k)
            )
            for k, label in enumerate(self.words.classes, 1)
        }
        usual = name_features(None, len(self.words.names))
        shown = sorted({feature for entry in sheet.rounds for feature in sheet.features_of(entry)})
        self.names = {k: self.shortened(self.words.names[k], _LONGEST_NAME, usual[k]) for k in shown}
        cells = (cell for entry in sheet.rounds for row in sheet.rows(entry) for cell in (*row[0], *row[1]))
        texts = dict.fromkeys(cell for cell in cells if isinstance(cell, str))
        self.texts: dict[Cell, str] = {
            text: self.shortened(text, _LONGEST_LABEL, f"({k})") for k, text in enumerate(texts, 1)
        }

    def shortened(self, text: str, longest: int, stand_in: str) -> str:
        if len(text.encode()) <= longest:
            return text
        self.key[stand_in] = text
        return stand_in

    def say(self, key: str, **values: object) -> str:
        return latex_text(self.words.say(key, **values))

    def lines(self) -> Iterator[str]:
        yield r"\raggedright\setlength{\parskip}{4pt}\setlength{\tabcolsep}{5pt}"
        yield rf"\section*{{{self.say('worksheet.title')}}}"
        yield self.conventions()
        for stand_in, text in self.key.items():
            yield rf"\par \textbf{{{latex_text(stand_in)}}}\quad {latex_text(text)}"
        for entry in self.sheet.rounds:
            yield ""
            yield rf"\subsection*{{{self.say('round_n', round=entry['round'])}}}"
            yield self.summary(entry) + r"\par\nopagebreak"
            yield from self.tables(entry)
        if not self.sheet.rounds:
            yield rf"\par {self.say('worksheet.no_rounds')}"

    def conventions(self) -> str:
        options, classes = self.sheet.run["options"], self.words.classes
        if not classes:
            score = self.say(f"worksheet.{METHODS[options['algorithm']].combine}")
        elif len(classes) > 2:
            score = self.say("worksheet.total")
        else:
            score = self.say("worksheet.score", label=self.labels[classes[1]])
        if "start" in options and self.sheet.run["rounds"]:
            start = self.number(self.sheet.run["rounds"][0]["learner"]["start"])
            score += " " + self.say("worksheet.start", start=start)
        method = rf"\textbf{{{self.say('option.algorithm.' + options['algorithm'])}}}\quad"
        if not METHODS[options["algorithm"]].has_alpha:
            return f"{method} {score}"
        rate, halved = options["learning_rate"], "convention" not in self.sheet.run
        factor = rf"\mbox{{{latex_text(coordinate(rate))}}} \cdot " * (rate != 1) + r"\frac{1}{2}" * halved
        vote = r"\ln\frac{1-\varepsilon}{\varepsilon}"
        if len(classes) > 2:
            vote = rf"\left({vote} + \ln {len(classes) - 1}\right)"
        remark = "" if halved else self.say("worksheet.doubled")
        return rf"{method} $\alpha = {factor}{vote}$\quad {score} {remark}"

    def summary(self, entry: RoundRecord) -> str:
        named = {"ε": entry["error"], "α": entry["alpha"], "Z": entry["z"]}
        named |= {self.sheet.heading("train_loss"): entry["train_loss"]}
        named |= {self.sheet.heading("oob_error"): entry["oob_error"]}
        fractions = {"ε": entry["worksheet"]["error_fraction"]}
        numbers = [
            f"{name} = {self.number(v, fractions.get(name))}" for name, v in named.items() if v is not None
        ]
        rule = latex_text(self.words.rule(entry["learner"], entry["threshold_range"]))
        return r" \quad ".join([f"$h$ = {rule}", *(rf"\mbox{{{latex_text(each)}}}" for each in numbers)])

    def tables(self, entry: RoundRecord) -> Iterator[str]:
        rows = [
            ((*captions, *values), self.cells(label, row))
            for captions, values, label, row in self.sheet.rows(entry)
        ]
        headings = [latex_text(self.sheet.heading(field)) for field in rows[0][1]]
        captions = [latex_text(self.sheet.heading(field)) for field in self.sheet.captions]
        names = [_feature_heading(self.names[k]) for k in self.sheet.features_of(entry)]
        header = [r"\#", *captions[1:], *names, *headings]
        lines = (
            " & ".join([*(latex_text(self.cell(x)) for x in point), *cells.values()]) + r" \\"
            for point, cells in rows
        )
        while block := list(islice(lines, _ROWS_PER_BLOCK)):
            yield rf"\fitted{{\small\begin{{tabular}}{{{'r' * len(header)}}}"
            yield rf"\hline {' & '.join(header)} \\ \hline"
            yield from block
            yield r"\hline \end{tabular}}\par"

    def cells(self, label: Label, row: Any) -> dict[str, str]:
        """A point's cells by field, as LaTeX."""
        values = {self.sheet.answer: label} | {field: row[field] for field in self.sheet.cells}
        return {field: self.text(field, value, row) for field, value in values.items() if value is not None}

    def text(self, field: str, value: Any, row: Any) -> str:
        if field == "correct":
            return self.say("table.right") if value else rf"\textbf{{{self.say('table.wrong')}}}"
        if self.labels and field in ("label", "vote", "prediction"):
            return latex_text(self.labels[value])
        return latex_text(
            coordinate(value) if field == "target" else self.number(value, row.get(f"{field}_fraction"))
        )

    def cell(self, value: Cell) -> str:
        return self.texts.get(value) or self.words.cell(value)

    def number(self, value: float, fraction: str | None = None) -> str:
        return (self.fractions and fraction) or self.words.decimal(value)


def _feature_heading(name: str) -> str:
    """A long name takes several lines, so that its column stays narrow."""
    lines = r" \\ ".join(map(latex_text, textwrap.wrap(name, 14 if name.isascii() else 7)))
    return rf"\begin{{tabular}}[b]{{@{{}}r@{{}}}}{lines}\end{{tabular}}"
