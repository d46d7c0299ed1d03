"""`adaboost predict`: each row's class and its probability, or its number, as CSV."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from adaboost import InputError

from ..core import operations
from ..core.requests import PredictRequest
from ..exports.escaping import csv_text
from ..tables import Reading
from ..tables.table import left_out, predictable, read_like, table_of
from .reading import SECOND_FILES, asked_reading, read_bytes, with_flags
from .source import Source, add_source_arguments, read_source
from .terminal import Progress, tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)
    parser.add_argument("new", metavar="NEW", help="the rows to predict: a table that needs no labels")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="by default standard output")


def run(arguments: argparse.Namespace) -> None:
    output = arguments.output
    inputs = (getattr(arguments, name) for name in ("file", "new", *SECOND_FILES))
    if (
        output
        and output.exists()
        and any(path not in (None, "-") and output.samefile(path) for path in inputs)
    ):
        raise InputError(
            "output_is_input", f"{output} is one of the files to read. Give --output another name."
        )
    source = read_source(arguments, include=[])
    for remark in source.notes:
        tell(remark)
    table = source.table or table_of(operations.points_of(source.request))
    table.notes.clear()
    try:
        points, _, sheet = read_like(table, Reading(**asked_reading(arguments)), read_bytes(arguments.new))
    except InputError as error:
        error.msg = f"{arguments.new}: {with_flags(error.msg)}"
        raise
    numbers, usable = sheet.columns[0].rows, predictable(table, points)
    for note in table.notes + left_out(numbers, usable):
        tell(f"{arguments.new}: {with_flags(note.msg)}")

    headings, predictions = _predict(source, [points[place] for place in usable])
    outcomes = dict(zip(usable, predictions, strict=True))
    ids = [column for column in sheet.columns if column.name == table.reading.get("id")]
    rows: list[list[Any]] = [["row", *(column.name for column in ids), *headings]]
    for place, number in enumerate(numbers):
        outcome = outcomes.get(place, [None] * len(headings))
        rows.append([number, *(column.cells[place] for column in ids), *outcome])
    text = csv_text(rows)
    if output:
        output.write_bytes(text.encode())
    else:
        # The byte-order mark is for Excel, and would trouble the next program in a pipe.
        sys.stdout.write(text.removeprefix("\ufeff").replace("\r\n", "\n"))


def _predict(source: Source, points: list[Any]) -> tuple[list[Any], Iterator[list[Any]]]:
    """Headings, and for each point its number, or its class, that class's probability and every class's."""
    with Progress(source.request.rounds) as progress:
        run = operations.train(source.request, progress=progress)
    classes, learners = run["classes"], [entry["learner"] for entry in run["rounds"]]
    request = PredictRequest.model_validate({"classes": classes, "learners": learners, "points": points})
    answer: Any = operations.predict(request)
    if not classes:
        return ["prediction"], ([number] for number in answer["targets"])
    headings = ["prediction", "probability", *(f"P({label})" for label in classes)]
    pairs = zip(answer["labels"], answer["probabilities"], strict=True)
    return headings, ([label, shares[classes.index(label)], *shares] for label, shares in pairs)
