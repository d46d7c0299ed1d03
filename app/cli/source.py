"""From FILE, --dataset or --link, plus options, to a request. Shared by the commands that train."""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from adaboost import InputError
from adaboost.datasets import CATALOGUE, PARAMETERS
from adaboost.options import OPTIONS, Option

from ..core.operations import POINT_FIELDS
from ..core.refusals import conflict
from ..core.requests import TrainRequest
from ..links.reading import Link, read_link, read_number

if TYPE_CHECKING:
    from ..tables import Table

_COLUMN_FLAGS = ("x", "y", "features", "label", "test")


@dataclass(frozen=True)
class Source:
    """`view` is a link's fields for the page, as text. `notes` say how a file was read."""

    request: TrainRequest
    view: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def add_source_arguments(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    source = parser.add_argument_group("data (give one)").add_mutually_exclusive_group(required=required)
    source.add_argument("file", nargs="?", metavar="FILE", help="a table or a saved run; - reads the input")
    source.add_argument("--dataset", metavar="NAME", help=f"one of: {', '.join(CATALOGUE)}")
    source.add_argument("--link", metavar="URL", help="a link copied from the page, in quotes")

    columns = parser.add_argument_group("columns of FILE, by name or by place from 1")
    columns.add_argument("--x", metavar="COLUMN", help="the first feature; without --y, the only one")
    columns.add_argument("--y", metavar="COLUMN", help="the second feature")
    columns.add_argument("--features", metavar="COLUMN", nargs="+", help="any number of features")
    columns.add_argument("--label", metavar="COLUMN", help="the classes")
    columns.add_argument("--test", metavar="FILE", help="test points, in a table with the same columns")

    for title, options in (("generated data sets", PARAMETERS), ("options", OPTIONS)):
        group = parser.add_argument_group(title)
        for option in options.values():
            group.add_argument("--" + option.name.replace("_", "-"), help=_help(option), **_reading(option))


def _help(option: Option) -> str:
    default = "" if option.default is None else f" Default: {str(option.default).lower()}."
    return (option.meaning + default).replace("%", "%%")


def _reading(option: Option) -> dict[str, Any]:
    match option.type:
        case "boolean":
            return {"action": argparse.BooleanOptionalAction}
        case "string":
            return {"choices": option.choices}
        case "array" | "object":
            return {"type": _argument(json.loads, "JSON"), "metavar": "JSON"}
    return {"type": _argument(read_number, "a number"), "metavar": "N"}


def _argument(read: Callable[[str], Any], kind: str) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            return read(text)
        except (ValueError, RecursionError):
            raise argparse.ArgumentTypeError(f"{text!r} is not {kind}") from None

    return convert


def read_source(arguments: argparse.Namespace, *, all_features: bool, **fields: Any) -> Source:
    """Options on the command line, then any `fields` that are not None, lie over the file's or link's own.

    With `all_features` a table gives every numeric column, else the two that the reader proposes.
    """
    view: dict[str, str] = {}
    notes: list[str] = []
    if arguments.file is not None:
        request, notes = _read_file(arguments, all_features)
    elif flags := [flag for flag in _COLUMN_FLAGS if getattr(arguments, flag) is not None]:
        raise conflict(f"--{flags[0]}", "--link" if arguments.dataset is None else "--dataset")
    elif arguments.link is not None:
        link = read_link_flag(arguments.link)
        request, view = link.request, link.view
    else:
        request = {"dataset": arguments.dataset}
    given = {name: getattr(arguments, name) for name in (*PARAMETERS, *OPTIONS)} | fields
    request |= {name: value for name, value in given.items() if value is not None}
    return Source(TrainRequest.model_validate(request), view, notes)


def read_link_flag(text: str) -> Link:
    """Any text is a link to the page's first data set, so a file's name or a mere word is refused here."""
    if "=" not in text and "://" not in text:
        raise InputError("not_a_link", f"{text} is not a link. Copy the page's whole address, in quotes.")
    return read_link(text)


def _read_file(arguments: argparse.Namespace, all_features: bool) -> tuple[dict[str, Any], list[str]]:
    if arguments.features and (arguments.x or arguments.y):
        raise conflict("--features", "--x or --y")
    columns = {name: getattr(arguments, name) for name in ("x", "y", "features", "label")}
    table = _read_table(arguments.file, **columns, all_features=all_features)
    if table.saved_request is None:
        request = {name: getattr(table, name) for name in (*POINT_FIELDS, "sample_weights", "feature_names")}
        notes = [f"Features: {', '.join(table.feature_names)}. Label: {table.label_name}."]
    elif flags := [name for name, value in columns.items() if value is not None]:
        raise conflict(f"--{flags[0]}", "a saved run")
    else:
        request, notes = dict(table.saved_request), ["A saved run, with its options."]
    notes += [note.msg for note in table.notes]
    if arguments.test is not None:
        request["test_points"], request["test_labels"], remarks = _read_test_file(arguments.test, table)
        notes += [f"Test points: {remark}" for remark in remarks]
    return request, notes


def _read_test_file(path: str, table: "Table") -> tuple[list[list[float]], list[Any], list[str]]:
    """All the file's rows, with their labels spelt as in `table`, and notes."""
    from ..tables.notes import listing
    from ..tables.values import spelling_key

    test = _read_table(path, features=table.feature_names, label=table.label_name)
    notes = [note.msg for note in test.notes if note.type not in ("columns_unused", "maybe_row_number")]
    classes = dict.fromkeys(table.labels)
    spelt = {spelling_key(label): label for label in classes}
    labels = [
        label if label in classes else spelt.get(spelling_key(label), label)
        for label in test.labels + (test.test_labels or [])
    ]
    if unknown := [str(label) for label in dict.fromkeys(labels) if label not in classes]:
        notes.append(f"Labels that no training point has count as mistakes: {listing(unknown)}.")
    if table.test_points:
        notes.append(f"These replace the training file's own {len(table.test_points)}.")
    return test.points + (test.test_points or []), labels, notes


def _read_table(path: str, **columns: Any) -> "Table":
    from ..tables import read_table

    try:
        return read_table(sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes(), **columns)
    except InputError as error:
        error.msg = f"{path}: {error.msg}"
        raise
