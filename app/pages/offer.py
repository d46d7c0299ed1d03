"""What the page can show of the engine: each method that has a script, each option that has a label."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from adaboost import InputError
from adaboost.datasets import CATALOGUE
from adaboost.methods import METHODS

from ..core.wording import strings
from ..links.fields import FIELDS, REQUEST_FIELDS
from . import assets


@cache
def lacking() -> tuple[str, ...]:
    """What a link may say that the page cannot show: fields, and choices as `field=value`."""
    absent = [name for name in METHODS if f"js/methods/{name}.js" not in assets.own_files()]
    shown = [method for name, method in METHODS.items() if name not in absent]
    found = [f"algorithm={name}" for name in absent]
    if not any("targets" in method.tasks for method in shown):
        found += [f"dataset={name}" for name, entry in CATALOGUE.items() if entry.has_targets]
        found += [name for name in REQUEST_FIELDS if name.endswith("targets")]
    options = (name for name, field in REQUEST_FIELDS.items() if field.group == "model")
    return (*found, *(name for name in options if f"option.{name}" not in strings("en")))


def offered(field: str) -> list[str]:
    """The field's choices that the page can show."""
    return [choice for choice in FIELDS[field].choices if f"{field}={choice}" not in lacking()]


def check_shown(request: Mapping[str, Any]) -> None:
    """Refuses a request that the page would draw wrongly, or not at all."""
    for name, value in request.items():
        for asked in (name, f"{name}={value}" if isinstance(value, str) else name):
            if value is not None and asked in lacking():
                message = strings("en")["problem.not_on_page"].format(asked=asked)
                raise InputError("not_on_page", message, (name,), asked=asked)
