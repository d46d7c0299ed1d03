"""From a file's bytes to points and labels."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from adaboost import InputError

from ..core.responses import Label
from ..core.wording import name_features
from .cells import MISSING_TEXT
from .columns import Column
from .messages import Note, listing, note, refusal
from .names import OWN_COLUMN, TARGET_COLUMN, words
from .reading import Reading
from .roles import assign_roles, find_column
from .saved import OwnCell, checked
from .sheet import Sheet, within
from .values import column_labels, column_numbers, spelling_key, where

Point = list[float | str | None]
# None for a feature of numbers; else the categories known so far, or the cells that a points file declares.
Categories = list[str] | dict[str, str | float] | None


@dataclass
class Table:
    """What a file holds. A point has a number, a category or None for each of `feature_names`."""

    points: list[Point]
    labels: list[Label]
    feature_names: list[str]
    label_name: str | None = None
    notes: list[Note] = field(default_factory=list)
    sample_weights: list[float] | None = None
    test_points: list[Point] | None = None
    test_labels: list[Label] | None = None
    targets: list[float] | None = None
    test_targets: list[float] | None = None
    row_names: list[str] | None = None
    categorical: list[int] | None = None
    classes: list[Label] | None = None
    bounds: dict[str, Any] | None = None
    saved_request: dict[str, Any] | None = None
    saved_view: str | None = None
    has_header: bool = False
    reading: dict[str, Any] = field(default_factory=dict)
    menus: dict[str, list[str]] = field(default_factory=dict)
    columns: list[dict[str, Any]] = field(default_factory=list)
    preview: list[list[str]] = field(default_factory=list)


def read_table(
    data: bytes,
    *,
    all_features: bool = False,
    labels: bytes | None = None,
    test: bytes | None = None,
    test_labels: bytes | None = None,
    **reading: Any,
) -> Table:
    """Read a table or a saved run. The keywords in `reading` are the parts of a `Reading`.

    Where no feature is given, two are proposed, or with `all_features` every one. `labels` is a second file
    with the labels, `test` a table of test points, and `test_labels` a second file for that. The ctx of an
    InputError holds `reading`, `columns` and `preview` as far as they are known.
    """
    sheet = Sheet(Reading.model_validate(reading), [])
    try:
        sheet.open(data)
        request = sheet.source.saved_request
        table = table_of(request) if request else replace(_read(sheet, labels, all_features), **sheet.offer())
        table.saved_view = sheet.source.saved_view
        if test is not None or test_labels is not None:
            with within("test", table.notes):
                _add_test(table, sheet.asked, test, test_labels)
    except InputError as error:
        error.ctx.update(sheet.offer())
        raise
    return table


def table_of(request: dict[str, Any]) -> Table:
    """The points of a request to train."""
    points, tests = (
        [point if isinstance(point, list) else [point] for point in request.get(part) or []]
        for part in ("points", "test_points")
    )
    names = name_features(request.get("feature_names"), len(points[0]))
    rest: dict[str, Any] = {
        part: request.get(part)
        for part in ("sample_weights", "test_labels", "classes", "targets", "test_targets")
    }
    labels = request.get("labels") or []
    return Table(
        points,
        labels,
        names,
        "label" if rest["targets"] is None else TARGET_COLUMN,
        test_points=tests or None,
        saved_request=request,
        **rest,
    )


def _read(sheet: Sheet, label_file: bytes | None, every: bool) -> Table:
    reading, notes, own = sheet.reading, sheet.notes, _own_cell(sheet, every)
    if label_file is not None:
        with within("labels", notes):
            reading.label = sheet.add_labels(label_file).name
    rows = sheet.columns[0].rows
    only_a_header = len(rows) == 1 and not any(column.numbers for column in sheet.columns)
    if only_a_header or (len(sheet.columns) < 2 and reading.label != ""):
        raise refusal("no_table")
    written = sheet.columns[own.row_names is not None :]
    features = assign_roles(sheet.columns, reading, notes, every=every)
    roles = {column.role: column for column in sheet.columns}
    declared = {written[k]: cells for k, cells in own.categories.items() if 0 <= k < len(written)}
    kinds: list[Categories] = [declared.get(c, []) if c.role == "category" else None for c in features]
    points = _points(sheet, features, kinds)
    labels = _labels(sheet, roles["label"], own) if "label" in roles else []
    targets = column_numbers(roles["target"], reading, sheet.asked, notes) if "target" in roles else []
    answers = labels or targets
    weights = column_numbers(roles["weight"], reading, sheet.asked, notes) if "weight" in roles else []
    held = _held_out(roles["subset"]) if "subset" in roles else set()

    # A plane has no place for a point that lacks a coordinate.
    most_gaps = len(features) - (not own.labels) if reading.features else 0
    whole = [i for i, point in enumerate(points) if point.count(None) <= most_gaps]
    whole = [i for i in whole if not answers or answers[i] is not None]
    train = [i for i in whole if i not in held and (not weights or weights[i] is not None)]
    if not train:
        raise refusal("no_complete_rows")
    renamed = dict(zip(written, own.feature_names or (), strict=False))
    names = [renamed.get(column, column.name) for column in features]
    table = Table(
        _at(train, points), _at(train, labels), names, reading.label or reading.target or None, notes
    )
    test = sorted(held.intersection(whole, predictable(table, points))) if held else []
    table.test_points, table.test_labels = _at(test, points) or None, _at(test, labels) or None
    table.targets, table.test_targets = _at(train, targets) or None, _at(test, targets) or None
    table.sample_weights = _at(train, weights) or None
    if "id" in roles:
        table.row_names = [(own.row_names or {}).get(cell, cell) for cell in _at(train, roles["id"].cells)]
    numeric = (
        k for k, kind in enumerate(kinds) if isinstance(kind, dict) and float in map(type, kind.values())
    )
    table.categorical = list(numeric) or None
    table.classes = own.classes if set(own.classes or ()) >= set(table.labels) else None
    table.bounds = own.bounds if features == written[: len(features)] else None
    table.has_header = features[0].heading is not None

    notes += left_out(rows, train + test)
    if gaps := [rows[i] for i in train if most_gaps and None in points[i]]:
        notes.append(note("rows_with_gaps", row_numbers=gaps))
    # Among many rows, a class of one is most often a typing error.
    for label, count in Counter(table.labels).most_common()[-1:]:
        if count == 1 and len(train) >= 10:
            notes.append(note("lone_class", row=rows[labels.index(label)], label=str(label)))
    return table


def _at(places: list[int], values: list[Any]) -> list[Any]:
    return values and [values[place] for place in places]


def left_out(rows: list[int], kept: list[int]) -> list[Note]:
    lost = sorted(set(rows).difference(_at(kept, rows))) if len(kept) < len(rows) else []
    return [note("rows_left_out", row_numbers=lost)] if lost else []


def _own_cell(sheet: Sheet, every: bool) -> OwnCell:
    """A points file with this cell has any names of rows, its features in order, then "label" or "target"."""
    *columns, last = sheet.columns
    names, reading = [column.name for column in columns], sheet.reading
    answer = "label" if "label" in names[1:] else TARGET_COLUMN
    if last.name != OWN_COLUMN or answer not in names[1:]:
        return OwnCell()
    try:
        own = checked(OwnCell, json.loads(next(filter(None, last.cells), "{}")))
    except (ValueError, RecursionError):
        raise refusal("bad_saved_run", field=OWN_COLUMN) from None
    first, end = int(own.row_names is not None), names.index(answer)
    sheet.columns, features = columns, names[first:end]
    columns[end].holds_labels = bool(own.labels)
    if not (reading.x or reading.y or reading.features or reading.label or reading.target or reading.ignore):
        # The column is named after its part of the reading.
        setattr(reading, answer, answer)
        reading.id = reading.id or names[0] * first
        if every or own.categories:
            reading.features = features
            declared = [name for place, name in enumerate(features) if place in own.categories]
            reading.categorical = reading.categorical or declared
        elif len(features) <= 2:
            reading.x, reading.y = (*features, None)[:2]
    if len(own.feature_names or ()) != len(features):
        own.feature_names = None
    return own


def _labels(sheet: Sheet, column: Column, own: OwnCell) -> list[Any]:
    if own.labels and column.name == "label":
        added = replace(column, cells=["" if cell in own.labels else cell for cell in column.cells])
        usual = column_labels(added, sheet.notes, list(own.labels.values()))
        return [own.labels.get(cell, label) for cell, label in zip(column.cells, usual, strict=True)]
    if column.na_is_code:
        others = [cell for cell in column.counts if cell != "NA" and cell.lower() in MISSING_TEXT] or [""]
        choices = [others, [*filter(None, others), "NA"]]
        sheet.notes.append(note("mark_in_doubt", column=column.name, setting="missing", choices=choices))
    return column_labels(column, sheet.notes)


def _points(sheet: Sheet, features: list[Column], categories: Sequence[Categories]) -> list[Point]:
    columns = [_cells(sheet, column, known) for column, known in zip(features, categories, strict=True)]
    return list(map(list, zip(*columns, strict=True)))


def _cells(sheet: Sheet, column: Column, known: Categories) -> list[Any]:
    if known is None:
        return column_numbers(column, sheet.reading, sheet.asked, sheet.notes)
    if isinstance(known, list):
        return [None if c is None else str(c) for c in column_labels(column, sheet.notes, known)]
    if float not in map(type, known.values()):
        return [known.get(cell, cell or None) for cell in column.cells]
    # Among categories that are numbers, a row added since has a number too.
    return column_numbers(column, sheet.reading, sheet.asked, sheet.notes)


def _held_out(column: Column) -> set[int]:
    if odd := [cell for cell in column.counts if cell.lower() not in ("train", "test")]:
        raise refusal("not_a_set", **where(column, odd[0]))
    return {place for place, cell in enumerate(column.cells) if cell.lower() == "test"}


def predictable(table: Table, points: list[Point]) -> list[int]:
    """The places of the points that a model of `table` can take: it knows only the gaps that training had."""
    whole = [i for i, column in enumerate(zip(*table.points, strict=True)) if None not in column]
    return [place for place, point in enumerate(points) if all(point[i] is not None for i in whole)]


def read_like(
    table: Table, asked: Reading, data: bytes, labels: bytes | None = None, *, labelled: bool = False
) -> tuple[list[Point], Column | None, Sheet]:
    """Every row of another file as a point of `table`'s features; its label column, if any; and the file.

    `labelled` says that the file is meant to hold the labels.
    """
    sheet, units = Sheet(asked.spelling(), table.notes), {c["name"]: c["unit"] for c in table.columns}
    sheet.open(data, units)
    if not any(column.marks for column in sheet.columns):
        sheet.reading.decimal = table.reading.get("decimal") or sheet.reading.decimal
    columns = _named_alike(table, sheet, labelled)
    features = [find_column(columns, name, "features", by_place=False) for name in table.feature_names]
    label = next((c for c in columns if c.name.casefold() == str(table.label_name).casefold()), None)
    if labels is not None:
        with within("test_labels", table.notes):
            label = sheet.add_labels(labels)
    seen = map(dict.fromkeys, zip(*table.points, strict=True))
    categories = [[value for value in values if isinstance(value, str)] or None for values in seen]
    points = _points(sheet, features, categories)
    for place, (name, known) in enumerate(zip(table.feature_names, categories, strict=True)):
        both = {features[place].unit, units.get(name, features[place].unit)}
        # A bare number is in the other file's unit, but beside percentages it may be a share of 1.
        if not known and len(both) > 1 and ("" not in both or "%" in both):
            raise refusal("other_unit", column=name, unit=units[name] or features[place].unit)
        if known and (new := {point[place] for point in points} - {None, *known}):
            table.notes.append(note("new_categories", column=name, names=listing(sorted(map(str, new)))))
    return points, label, sheet


def _named_alike(table: Table, sheet: Sheet, labelled: bool) -> list[Column]:
    """The sheet's columns under `table`'s names. Where either lacks names, columns go by their places."""
    columns, wanted, label = sheet.columns, table.feature_names, str(table.label_name)
    names = {words(column.name) for column in columns}
    if sheet.reading.format == "libsvm":
        zeros = replace(columns[0], cells=["0"] * len(columns[0].cells))
        return columns + [replace(zeros, name=name) for name in wanted if words(name) not in names]
    named = table.has_header or (table.saved_request or {}).get("feature_names")
    if columns and columns[0].heading is not None and (named or names >= set(map(words, wanted))):
        return columns
    every = [column["name"] for column in table.columns]
    layouts = (every, [name for name in every if name != label], wanted, [*wanted, label])
    fitting = [layout for layout in layouts if 0 < len(layout) == len(columns)]
    fitting.sort(key=lambda layout: (label in layout) != labelled)
    # An id and two features are as wide as two features and a label.
    rivals = len(fitting) > 1 and label not in fitting[0] and label in fitting[-1]
    rivals = rivals and fitting[0][: len(wanted)] != wanted
    if not fitting or (
        rivals and {*map(spelling_key, columns[-1].words)} <= {*map(spelling_key, table.labels)}
    ):
        raise refusal("other_columns", names=listing(wanted))
    return [replace(column, name=name) for column, name in zip(columns, fitting[0], strict=True)]


def _add_test(table: Table, asked: Reading, data: bytes | None, label_file: bytes | None) -> None:
    if data is None:
        raise refusal("no_test_file")
    points, column, sheet = read_like(table, asked, data, label_file, labelled=label_file is None)
    if column is None or not (table.labels or table.targets):
        raise refusal("no_test_labels", column=str(table.label_name))
    known = list(dict.fromkeys(table.labels))
    column = replace(column, missing=frozenset({""})) if "NA" in known else column
    if table.targets:
        labels = column_numbers(column, sheet.reading, sheet.asked, table.notes)
    else:
        labels = column_labels(column, table.notes, known)
    if not (kept := [place for place in predictable(table, points) if labels[place] is not None]):
        raise refusal("no_complete_rows")
    table.notes += left_out(column.rows, kept)
    table.notes += [note("test_replaced", count=len(table.test_points))] if table.test_points else []
    table.test_points = _at(kept, points)
    if table.targets:
        table.test_targets = _at(kept, labels)
        return
    table.test_labels = _at(kept, labels)
    if new := [label for label in dict.fromkeys(table.test_labels) if label not in known]:
        table.notes.append(note("new_labels", names=listing(new)))
    # A run's labels are all of one type, so a new word among numbers turns them all into text.
    if any(type(label) is not type(known[0]) for label in new):
        table.classes = list(map(str, table.classes or sorted(known)))
        table.labels, table.test_labels = list(map(str, table.labels)), list(map(str, table.test_labels))
