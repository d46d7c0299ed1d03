"""Reads a link to the playground: a request to train, and the page's own fields. See docs/links.md."""

import json
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from adaboost import InputError
from adaboost.datasets import CATALOGUE, NAME
from adaboost.errors import quoted
from adaboost.methods import METHODS

from .fields import FIELDS, MISSING, MOST_PINS, REQUEST_FIELDS, VERSION, Kind
from .spelling import meant_by

_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
_CELL = re.compile(r'("(?:[^"\\]|\\.)*"|[^",;]*)([,;])')
_FLAGS = {"true": True, "1": True, "": True, "false": False, "0": False}


@dataclass(frozen=True)
class Link:
    """`request` is not yet validated. `view` is every other field, as text."""

    request: dict[str, Any]
    view: dict[str, str]


def read_number(text: str) -> float:
    if not _NUMBER.fullmatch(text.strip()) or not math.isfinite(float(text)):
        raise ValueError("not a finite number")
    return int(text) if text.isdecimal() else float(text)


def _read_cell(text: str) -> Any:
    return None if text == MISSING else json.loads(text) if text.startswith('"') else float(read_number(text))


def _read_rows(text: str) -> list[list[Any]]:
    rows: list[list[Any]] = [[]]
    ended, place = text and f"{text};", 0
    while place < len(ended):
        if not (cell := _CELL.match(ended, place)):
            raise ValueError("an open quotation mark")
        rows[-1].append(_read_cell(cell[1]))
        rows += [[]] * (cell[2] == ";")
        place = cell.end()
    return rows[:-1]


def _read_list(text: str) -> Any:
    return json.loads(f"[{text}]")


_READERS: dict[Kind, Callable[[str], Any]] = {
    "count": read_number,
    "number": read_number,
    "flag": _FLAGS.__getitem__,
    "choice": str,
    "text": str,
    "language": lambda tag: re.split(r"\W", tag)[0],
    "list": _read_list,
    "rows": _read_rows,
    "object": json.loads,
    "records": json.loads,
    "bounds": json.loads,
    "runs": lambda text: read_pins(text, {}),
}


def read_link(link: str) -> Link:
    """Takes a whole address, or its query or fragment alone. A field in the fragment wins."""
    return _read(_fields(link), {})


def read_pins(text: str, own: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The requests in `pin`, for a link whose request is `own`. One without data follows the link's."""
    runs = [dict(own)]
    for fields in map(_fields, re.split(r"\|(?=\w+=)", text)):
        follows = fields.pop("data", "") == "same"
        references = {key: int(value[1]) for key, value in fields.items() if re.fullmatch("@[0-9]", value)}
        try:
            taken = {key: runs[run][key] for key, run in references.items()}
        except LookupError:
            raise _damaged("pin") from None
        request = _read({key: fields[key] for key in fields if key not in taken}, taken).request
        options = {key: request[key] for key in request if key in fields and FIELDS[key].group == "model"}
        runs.append(options if follows else request)
    if len(runs) > MOST_PINS + 1:
        raise _damaged("pin")
    return runs[1:]


def _read(fields: dict[str, str], taken: dict[str, Any]) -> Link:
    """`taken` are more fields of the request, already read."""
    version = fields.pop("v", VERSION)
    if version != VERSION:
        message = f"This link is in format {quoted(version)}. Open it in a newer release."
        raise InputError("link_version", message, ("v",), version=quoted(version))
    if "too_large" in fields:
        message = "This address was copied from a table too large for a link. Use the table or a saved run."
        raise InputError("link_too_large", message, ("link",))
    for key, text in fields.items():
        if key not in FIELDS and text != "null" and (meant := meant_by(key, FIELDS)):
            message = f"A link has no field called {quoted(key)}. Write {meant}."
            raise InputError("link_misspelt", message, (meant,), field=key[:40], meant=meant)
    request = taken | {
        key: read_value(key, text) for key, text in fields.items() if key in REQUEST_FIELDS and text != "null"
    }
    view = {key: text for key, text in fields.items() if key not in REQUEST_FIELDS}
    name = NAME.check(request.get("dataset"))
    if "points" in request:
        request.pop("dataset", None)
        if len(request["points"]) != len(request.get("labels", request.get("targets", ()))):
            raise _damaged("points")
        return Link(request, view)
    if "dataset" not in request and request.keys() & {
        "labels",
        "targets",
        "test_points",
        "sample_weights",
        "bounds",
    }:
        # The points come last in a link, so this one was cut short.
        raise _damaged("points")
    return Link(with_usual({"dataset": name, **request}), view)


def with_usual(request: dict[str, Any]) -> dict[str, Any]:
    """A request over its data set's usual options, as far as its method takes those."""
    method = METHODS.get(request.get("algorithm", ""))
    usual = CATALOGUE[request["dataset"]].options if "dataset" in request else {}
    return {key: value for key, value in usual.items() if not method or key in method.options} | request


def _fields(link: str) -> dict[str, str]:
    # WordPress appends a fragment of its own, which is ignored.
    address, fragment, *_ = f"{link.strip()}#".split("#")
    page, mark, query = address.partition("?")
    if not mark and re.match(r"\w+=", page):
        query = page
    try:
        return dict(
            parse_qsl(f"{query}&{fragment.removeprefix('?')}", keep_blank_values=True, errors="strict")
        )
    except UnicodeError:
        raise _damaged("link") from None


def read_value(key: str, text: str) -> Any:
    """One field's value. Whether it is among the choices, or in range, is left to the caller."""
    try:
        return _READERS[FIELDS[key].kind](text)
    except InputError:
        raise
    except (ValueError, KeyError, RecursionError):
        raise _damaged(key) from None


def _damaged(field: str) -> InputError:
    message = f"This link is damaged or cut short, at {field}. Copy the whole of it again."
    return InputError("link_damaged", message, (field,), field=field)
