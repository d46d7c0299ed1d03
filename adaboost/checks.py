"""Checks on the values that callers give: one option, a list, an object."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np

from .arrays import Json
from .errors import InputError, quoted


@dataclass(frozen=True)
class Option:
    """An option's name, JSON type, default, meaning, and range (ends included) or choices."""

    name: str
    type: Literal["integer", "number", "boolean", "string", "array", "object"]
    default: Any
    meaning: str
    minimum: float | None = None
    maximum: float | None = None
    choices: tuple[str, ...] = ()

    def check(self, value: Any, *parent: str | int) -> Any:
        """A scalar as a plain Python value; None gives the default. `parent` starts an error's `loc`."""
        if value is None:
            return self.default
        loc = (*parent, self.name)
        if self.type == "boolean" and isinstance(value, bool | np.bool_):
            return bool(value)
        if isinstance(value, str) and value in self.choices:
            return str(value)
        if self.type in ("boolean", "string"):
            allowed = ", ".join(self.choices or ("true", "false"))
            raise InputError(
                "bad_choice",
                f"{self.name} is {quoted(value)}. Choose one of: {allowed}.",
                loc,
                field=self.name,
                value=quoted(value),
                choices=allowed,
            )
        return self._check_number(value, loc)

    def _check_number(self, value: Any, loc: tuple[str | int, ...]) -> float:
        fits = is_number(value) and self.minimum <= value <= self.maximum
        if fits and self.type == "number":
            return float(value)
        if fits and (isinstance(value, Integral) or value == int(value)):
            return int(value)
        facts = {"field": self.name, "value": quoted(value), "minimum": self.minimum, "maximum": self.maximum}
        start, span = f"{self.name} is {quoted(value)}.", f"from {self.minimum} to {self.maximum}"
        if self.type == "number":
            raise InputError("bad_number", f"{start} Give a number {span}.", loc, **facts)
        raise InputError("bad_whole_number", f"{start} Give a whole number {span}.", loc, **facts)


def is_number(value: Any) -> bool:
    """True for a real number that float64 holds; a boolean is not one."""
    try:
        return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    except OverflowError:
        return False


def by_name(*options: Option) -> dict[str, Option]:
    return {option.name: option for option in options}


def read_list(value: Any, field: str) -> Sequence[Any]:
    """A list, tuple, range, array or pandas column as a sequence of Python values."""
    if hasattr(value, "__array__"):
        value = np.asanyarray(value).tolist()
    if not isinstance(value, Sequence) or isinstance(value, str | bytes):
        raise InputError("not_a_list", f"{field} must be a list.", (field,), field=field)
    return value


def read_fields(value: Any, names: tuple[str, ...], *loc: str | int) -> Json:
    """The entries of a mapping that are not None. Any key outside `names` is refused."""
    if not isinstance(value, Mapping) or any(key not in names for key in value):
        field, keys = path(loc), ", ".join(names)
        raise InputError(
            "bad_fields",
            f"{field} must be an object with only these keys: {keys}.",
            loc,
            field=field,
            keys=keys,
        )
    return {key: entry for key, entry in value.items() if entry is not None}


def path(loc: tuple[str | int, ...]) -> str:
    """A `loc` as a programmer writes it: picks[0].left."""
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in loc).lstrip(".")
