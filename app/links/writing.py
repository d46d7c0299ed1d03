"""Writes a link that `reading.read_link` and the page read. See docs/links.md."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote, urlencode

from adaboost import InputError
from adaboost.errors import quoted

from .fields import FIELDS, MISSING, PARTS, VERSION, VIEW_FIELDS
from .reading import read_value
from .spelling import meant_by


def write_link(values: Mapping[str, Any]) -> str:
    """`values` are a request's and a view's, as such or already as text. None is left out."""
    texts = {key: _text(key, values[key]) for key in FIELDS if values.get(key) is not None}
    return urlencode({"v": VERSION, **texts}, safe=",;:", quote_via=quote)


def known(view: Mapping[str, str]) -> dict[str, str]:
    """Without whatever else the address of a copied link held, which may be private."""
    for key in ("hide", "show"):
        _check_parts(key, view.get(key, ""))
    return {key: text for key, text in view.items() if key in VIEW_FIELDS}


def check_field(key: str, value: Any) -> None:
    """Raises `ValueError` for a value of the view that the page would report as a damaged link."""
    field, text = VIEW_FIELDS[key], _text(key, value)
    if text == "null":
        return
    if key in ("hide", "show"):
        _check_parts(key, text)
    if field.kind == "count" and not (text.isascii() and text.isdecimal()):
        raise ValueError(f"{key} must be a whole number, not {text}.")
    if choices := ("true", "false", "1", "0") if field.kind == "flag" else field.choices:
        with suppress(InputError):
            if read_value(key, text) in (True, False, *choices):
                return
        raise ValueError(f"{key} must be one of {', '.join(choices)}, not {text}.")


def _check_parts(key: str, text: str) -> None:
    for name in re.findall(r"[\w-]+", text):
        if name not in (*PARTS, "null"):
            meant = meant_by(name, PARTS)
            advice = f"Write {meant}." if meant else f"The parts are: {', '.join(PARTS)}."
            message = f"{key} names {quoted(name)}, which is no part of the page. {advice}"
            raise InputError("link_part", message, (key,), field=key, name=name[:40])


def _cell(cell: Any) -> str:
    return (
        MISSING
        if cell is None
        else json.dumps(cell, ensure_ascii=False)
        if isinstance(cell, str)
        else repr(cell)
    )


def _pin(request: Mapping[str, Any]) -> str:
    return write_link(request) + ("" if request.keys() & {"dataset", "points"} else "&data=same")


def _text(key: str, value: Any) -> str:
    kind = FIELDS[key].kind
    if isinstance(value, str):
        return value
    if kind == "runs":
        return "|".join(map(_pin, value if isinstance(value, list) else [value]))
    if kind == "rows":
        return ";".join(",".join(map(_cell, row if isinstance(row, list) else [row])) for row in value)
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text[1:-1] if isinstance(value, list) and kind != "records" else text
