"""From a file's bytes to points and labels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from adaboost import InputError

from ..core.wording import name_features
from .choice import check_choice, find_column, propose_features, propose_label
from .columns import Column, counts_rows, find_columns
from .layout import find_layout
from .names import names_axis
from .notes import Note, clip, listing, note
from .rows import Rows, decode, is_workbook, split_text, without_brackets
from .saved_run import is_json, saved_request
from .values import Label, column_labels, column_numbers
from .workbook import read_workbook

MAX_BYTES = 20_000_000
PREVIEW_ROWS = 5
# What the points export calls the two columns that are neither feature nor label.
WEIGHT_COLUMN, SET_COLUMN = "sample_weight", "set"

ColumnName = str | int


@dataclass
class Table:
    """What a file holds. `points` has a row for each label, with a number for each of `feature_names`."""

    points: list[list[float]]
    labels: list[Label]
    feature_names: list[str]
    label_name: str
    notes: list[Note] = field(default_factory=list)
    sample_weights: list[float] | None = None
    test_points: list[list[float]] | None = None
    test_labels: list[Label] | None = None
    saved_request: dict[str, Any] | None = None
    has_header: bool = False
    columns: list[dict[str, Any]] = field(default_factory=list)
    preview: list[list[str]] = field(default_factory=list)


def read_table(
    data: bytes,
    *,
    x: ColumnName | None = None,
    y: ColumnName | None = None,
    label: ColumnName | None = None,
    features: Sequence[ColumnName] | None = None,
    all_features: bool = False,
) -> Table:
    """Read CSV, TSV, space-separated text, .xlsx or a saved run.

    Columns are given by name or by place, from 1. `x` alone gives one feature. Where none is given, two
    features are proposed, or with `all_features` every numeric column is taken. An InputError raised once
    the columns are known has `columns` and `preview` in its ctx, so that the user can choose others.
    """
    if len(data) > MAX_BYTES:
        msg = f"The file is larger than {MAX_BYTES} bytes. Remove rows or columns."
        raise InputError("file_too_large", msg, limit=MAX_BYTES)
    if is_workbook(data):
        source = read_workbook(data)
    elif is_json(text := decode(data)):
        return _from_saved_run(saved_request(text))
    else:
        source = split_text(without_brackets(text))
    reader = _Reader(source)
    offer: dict[str, Any] = {"columns": _describe(reader.columns), "preview": _preview(reader.columns)}
    try:
        table = reader.read(*reader.choose(x, y, label, features, all_features))
    except InputError as error:
        error.ctx.update(offer)
        raise
    return replace(table, **offer)


class _Reader:
    def __init__(self, source: Rows) -> None:
        layout = find_layout(source)
        self.separator = source.separator
        self.has_header = layout.header is not None
        self.notes = source.notes + layout.notes
        self.rows = [row.number for row in layout.records]
        self.columns = find_columns(layout, extras=(WEIGHT_COLUMN, SET_COLUMN))
        named = {column.name: column for column in self.columns}
        self.weight = named.get(WEIGHT_COLUMN)
        self.part = named.get(SET_COLUMN)
        if self.part and not {cell.lower() for cell in self.part.distinct} <= {"train", "test"}:
            self.part = None

    def choose(
        self,
        x: ColumnName | None,
        y: ColumnName | None,
        label: ColumnName | None,
        features: Sequence[ColumnName] | None,
        all_features: bool,
    ) -> tuple[list[Column], Column]:
        """The features and the label: those asked for, and proposals for the rest."""
        wanted: list[tuple[str, ColumnName | None]] = [("x", x), ("y", y)]
        if features:
            wanted = [("features", name) for name in features]
        chosen = [find_column(self.columns, name, part) for part, name in wanted if name is not None]
        free = [column for column in self.columns if column not in (*chosen, self.weight, self.part)]
        target = propose_label(free) if label is None else find_column(self.columns, label, "label")
        free = [column for column in free if column is not target]
        if not chosen:
            chosen = propose_features(free, None if all_features else 2)
        elif x is None and not features:
            chosen = propose_features(free, 1) + chosen
        check_choice(chosen, target)
        self._remark_on(chosen, [column for column in free if column not in chosen])
        return chosen, target

    def _remark_on(self, features: list[Column], unused: list[Column]) -> None:
        if unused:
            names = listing([column.name for column in unused])
            msg = f"Columns not used ({len(unused)}): {names}."
            self.notes.append(note("columns_unused", msg, count=len(unused), names=names))
        first = features[0]
        if len(features) > 1 and first.kind == "whole" and not names_axis(first.name) and counts_rows(first):
            msg = f'The column "{clip(first.name)}" counts upwards. If it numbers the rows, leave it out.'
            self.notes.append(note("maybe_row_number", msg, column=clip(first.name)))

    def read(self, features: list[Column], target: Column) -> Table:
        """The points of every row that has all of its values."""
        marks = cache(self._decimal_marks)
        numbers = [column_numbers(column, self.rows, marks, self.notes) for column in features]
        points: list[Any] = list(map(list, zip(*numbers, strict=True)))
        labels: list[Any] = column_labels(target, self.notes)
        weights: list[Any] = [1.0] * len(points)
        weighted = self.weight is not None and self.weight not in (*features, target)
        if self.weight and weighted:
            weights = column_numbers(self.weight, self.rows, marks, self.notes)
        held_out = [False] * len(points)
        if self.part and self.part is not target:
            held_out = [cell.lower() == "test" for cell in self.part.cells]
        whole = [
            None not in point and label is not None and (weight is not None or test)
            for point, label, weight, test in zip(points, labels, weights, held_out, strict=True)
        ]
        train = [index for index, kept in enumerate(whole) if kept and not held_out[index]]
        test = [index for index, kept in enumerate(whole) if kept and held_out[index]]
        if not train:
            msg = "No training row has a value in each chosen column. Choose other columns, or fill them in."
            raise InputError("no_complete_rows", msg)
        self._report_gaps([row for row, kept in zip(self.rows, whole, strict=True) if not kept])
        self._report_lone_class(labels, train)
        return Table(
            [points[index] for index in train],
            [labels[index] for index in train],
            [column.name for column in features],
            target.name,
            self.notes,
            sample_weights=[weights[index] for index in train] if weighted else None,
            test_points=[points[index] for index in test] or None,
            test_labels=[labels[index] for index in test] or None,
            has_header=self.has_header,
        )

    def _decimal_marks(self) -> set[str]:
        marks = {mark for column in self.columns if column.kind != "text" for mark in column.marks}
        # Spreadsheets write semicolons exactly where the comma is taken for decimals.
        semicolons = self.separator == ";" and not any(
            "." in cell for column in self.columns for cell in column.numbers
        )
        return marks or ({","} if semicolons else set())

    def _report_gaps(self, numbers: list[int]) -> None:
        if numbers:
            rows = listing(numbers)
            msg = f"Rows left out for a missing value ({len(numbers)}): {rows}."
            self.notes.append(note("rows_left_out", msg, count=len(numbers), rows=rows, row_numbers=numbers))

    def _report_lone_class(self, labels: list[Label], kept: list[int]) -> None:
        """Among many rows, a class of one is most often a typing error."""
        label, count = Counter(labels[index] for index in kept).most_common()[-1]
        if count == 1 and len(kept) >= 10:
            row, name = self.rows[next(i for i in kept if labels[i] == label)], clip(str(label))
            msg = f'Only row {row} has the label "{name}". Check its spelling.'
            self.notes.append(note("lone_class", msg, row=row, label=name))


def _describe(columns: list[Column]) -> list[dict[str, Any]]:
    return [
        {"name": c.name, "kind": c.kind, "feature": c.usable_as_feature, "label": c.usable_as_label}
        for c in columns
    ]


def _preview(columns: list[Column]) -> list[list[str]]:
    return [list(map(clip, row)) for row in zip(*(c.cells[:PREVIEW_ROWS] for c in columns), strict=True)]


def _from_saved_run(request: dict[str, Any]) -> Table:
    def rows(points: list[Any]) -> list[list[float]]:
        return [point if isinstance(point, list) else [point] for point in points]

    points = rows(request["points"])
    return Table(
        points,
        request.get("labels") or [],
        name_features(request.get("feature_names"), len(points[0])),
        "label",
        sample_weights=request.get("sample_weights"),
        test_points=rows(request.get("test_points") or []) or None,
        test_labels=request.get("test_labels"),
        saved_request=request,
    )
