"""Writes a link that `reading.read_link` and the page read. See docs/links.md."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlencode

from ..lessons.states import VIEW_CHOICES
from .reading import VERSION

# The page's own fields: VIEW in static/js/state/store.js.
VIEW_FIELDS = (
    "round",
    "step",
    "view",
    "theory",
    "shade",
    "convention",
    "speed",
    "fractions",
    "tests",
    "log",
    "autoplay",
    "point",
    "pin",
    "lang",
    "theme",
    "hide",
    "show",
    "tool",
    "lesson",
    "lesson_step",
    "practice",
    "answers",
)
# What a recording cannot do.
NEEDS_ENGINE = ("tool", "lesson", "lesson_step", "practice", "answers")
_COUNTS = ("round", "point", "lesson_step")
_CHOICES = VIEW_CHOICES | {"lang": ("en", "zh"), "theme": ("light", "dark")}
_JSON_LISTS = ("picks", "candidates")


def write_link(fields: Mapping[str, Any]) -> str:
    """`fields` are a request's and the page's. Those that are None are left out."""
    texts = {key: _text(key, value) for key, value in fields.items() if value is not None}
    return urlencode({"v": VERSION, **texts}, safe=",;:", quote_via=quote)


def known(view: Mapping[str, str]) -> dict[str, str]:
    """Without whatever else the address of a copied link held, which may be private."""
    return {key: text for key, text in view.items() if key in VIEW_FIELDS}


def check_field(key: str, value: Any) -> None:
    """Raises `ValueError` for what the page would tell every student is a damaged link."""
    text = _text(key, value)
    if text == "null":
        return
    if key in _COUNTS and not (text.isascii() and text.isdecimal()):
        raise ValueError(f"{key} must be a whole number, not {text}.")
    if key in _CHOICES and text not in _CHOICES[key]:
        raise ValueError(f"{key} must be one of {', '.join(_CHOICES[key])}, not {text}.")


def _text(key: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if key.endswith("points"):
        return ";".join(",".join(map(repr, row if isinstance(row, list) else [row])) for row in value)
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text[1:-1] if isinstance(value, list) and key not in _JSON_LISTS else text
