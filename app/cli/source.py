"""From FILE, --dataset or --link, plus options, to a request. Shared by the commands that train."""

import argparse
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from adaboost import InputError
from adaboost.datasets import CATALOGUE, PARAMETERS
from adaboost.options import OPTIONS, Option

from ..core.operations import POINT_FIELDS
from ..core.refusals import conflict
from ..core.requests import TrainRequest
from ..links.reading import Link, read_link, read_number
from ..links.views import read_view
from ..tables import Table, read_table
from ..tables.reading import SPELLING
from .reading import (
    READING_FLAGS,
    SECOND_FILES,
    add_reading_arguments,
    as_flags,
    asked_reading,
    flag,
    read_bytes,
    with_flags,
)

# The reader takes --categorical itself, and hands those columns on as text.
_OPTIONS = {name: option for name, option in OPTIONS.items() if name not in READING_FLAGS}
_TABLE_FIELDS = ("sample_weights", "feature_names", "row_names", "categorical", "bounds")
# These flags also bear on the files that are read beside a saved run.
_FOR_ANY_FILE = (*SPELLING, "test", "test_labels")


@dataclass(frozen=True)
class Source:
    """`view` is a link's fields for the page, as text. `notes` say how a file was read."""

    request: TrainRequest
    view: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    table: Table | None = None


def add_source_arguments(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    source = parser.add_argument_group("data (give one)").add_mutually_exclusive_group(required=required)
    source.add_argument("file", nargs="?", metavar="FILE", help="a table or a saved run; - reads the input")
    source.add_argument("--dataset", metavar="NAME", help=f"one of: {', '.join(CATALOGUE)}")
    source.add_argument("--link", metavar="URL", help="a link copied from the page, in quotes")

    add_reading_arguments(parser)

    for title, options in (
        ("generated data sets; --test-share and --seed also hold rows out of any data", PARAMETERS),
        ("options", _OPTIONS),
    ):
        group = parser.add_argument_group(title)
        for option in options.values():
            group.add_argument(flag(option.name), help=_help(option), **_reading(option))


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


def read_source(arguments: argparse.Namespace, **fields: Any) -> Source:
    """Options on the command line, then any `fields` that are not None, lie over the file's or link's own."""
    view: dict[str, str] = {}
    table = None
    if arguments.file is not None:
        table = _read_file(arguments)
        request, view = _request_of(table), read_view(table.saved_view or "")
    elif flags := [name for name in READING_FLAGS if getattr(arguments, name) is not None]:
        raise conflict(flag(flags[0]), "--link" if arguments.dataset is None else "--dataset")
    elif arguments.link is not None:
        link = read_link_flag(arguments.link)
        request, view = link.request, link.view
    else:
        request = {"dataset": arguments.dataset}
    given = {name: getattr(arguments, name) for name in (*PARAMETERS, *_OPTIONS)} | fields
    request |= {name: value for name, value in given.items() if value is not None}
    return Source(TrainRequest.model_validate(request), view, _account_of(table) if table else [], table)


def read_link_flag(text: str) -> Link:
    """Any text is a link to the page's first data set, so a file's name or a mere word is refused here."""
    if "=" not in text and "://" not in text:
        raise InputError("not_a_link", f"{text} is not a link. Copy the page's whole address, in quotes.")
    return read_link(text)


def _read_file(arguments: argparse.Namespace) -> Table:
    if arguments.features and (arguments.x or arguments.y):
        raise conflict("--features", "--x or --y")
    paths = {name: path for name in SECOND_FILES if (path := getattr(arguments, name)) is not None}
    files, asked = {name: read_bytes(path) for name, path in paths.items()}, asked_reading(arguments)
    try:
        table = read_table(read_bytes(arguments.file), all_features=True, **files, **asked)
    except InputError as error:
        error.msg = f"{paths.get(error.ctx.get('file', ''), arguments.file)}: {with_flags(error.msg)}"
        raise
    if table.saved_request and (flags := [name for name in (*asked, *paths) if name not in _FOR_ANY_FILE]):
        raise conflict(flag(flags[0]), "a saved run")
    return table


def _request_of(table: Table) -> dict[str, Any]:
    fields = (*POINT_FIELDS, "classes", *(() if table.saved_request else _TABLE_FIELDS))
    return (table.saved_request or {}) | {name: value for name in fields if (value := getattr(table, name))}


def _account_of(table: Table) -> list[str]:
    """How the file was read, and the reader's notes."""
    lines = ["A saved run, with its options."]
    if not table.saved_request:
        reading = table.reading
        roles = {"Features": table.feature_names, "Categories": reading["categorical"]}
        roles |= {
            part.title(): [reading[part]]
            for part in ("label", "target", "id", "weight", "subset")
            if reading[part]
        }
        named = " ".join(f"{role}: {', '.join(names)}." for role, names in roles.items() if names)
        lines = [f"Read as {as_flags(reading)}", named]
    return lines + [with_flags(note.msg) for note in table.notes]
