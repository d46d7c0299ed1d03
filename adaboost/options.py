"""Every training option, declared once, and the checks on their values."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal, NoReturn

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


OPTIONS = by_name(
    Option("rounds", "integer", 50, "The most rounds to run.", 1, 1_000_000),
    Option("stop_at_zero_error", "boolean", True, "Stop once every training point is right."),
    Option(
        "algorithm",
        "string",
        "discrete",
        "Discrete AdaBoost (SAMME past two classes), or for two classes Real, Gentle or LogitBoost.",
        choices=("discrete", "real", "gentle", "logit"),
    ),
    Option("depth", "integer", 1, "The depth of each tree; 1 is a stump.", 1, 20),
    Option(
        "criterion",
        "string",
        None,
        "How discrete AdaBoost picks a split. By default error at depth 1, else gini.",
        choices=("error", "gini"),
    ),
    Option("learning_rate", "number", 1.0, "Multiplies every learner's vote.", 1e-6, 100),
    Option("grid", "integer", None, "Try thresholds at this many equal steps, not midpoints.", 1, 10_000),
    Option("sample_weights", "array", None, "A starting weight for each point. By default equal."),
    Option("rounding", "object", None, "Decimals kept of the error, alpha and weights, as by hand."),
    Option("classes", "array", None, "The order of the classes; of two, the later is +1. By default sorted."),
    Option("picks", "array", None, "Your own stump for some rounds; the other rounds are searched."),
    Option("candidates", "array", None, "The only stumps allowed; the earlier wins a tie."),
)

ROUNDING = by_name(
    Option("error", "integer", None, "Decimals kept of the error.", 0, 10),
    Option("alpha", "integer", None, "Decimals kept of alpha.", 0, 10),
    Option("weights", "integer", None, "Decimals kept of each weight.", 0, 10),
)


@dataclass(frozen=True)
class Options:
    """The options of a run, as resolved. `criterion` is None where the algorithm has no choice of one."""

    rounds: int
    stop_at_zero_error: bool
    algorithm: str
    depth: int
    criterion: str | None
    learning_rate: float
    grid: int | None
    rounding: dict[str, int] | None

    def as_json(self) -> Json:
        return dict(vars(self))


def resolve_options(given: Mapping[str, Any]) -> Options:
    """Check each option and their combination. `given` has a value for every option and `learner`."""
    values = {
        name: option.check(given[name])
        for name, option in OPTIONS.items()
        if option.type not in ("array", "object")
    }
    values["rounding"] = _read_rounding(given["rounding"])
    _refuse_conflicts({**given, **values})
    if values["algorithm"] != "discrete" or given["learner"] is not None:
        values["criterion"] = None
    elif values["criterion"] is None:
        values["criterion"] = "error" if values["depth"] == 1 else "gini"
    return Options(**values)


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


def _read_rounding(rounding: Any) -> dict[str, int] | None:
    if rounding is None:
        return None
    fields = read_fields(rounding, tuple(ROUNDING), "rounding")
    return {name: ROUNDING[name].check(value, "rounding") for name, value in fields.items()} or None


def _refuse_conflicts(given: Json) -> None:
    used = {name for name, value in given.items() if value is not None}
    if given["depth"] == 1:
        used.remove("depth")
    if isinstance(given["picks"], list | tuple) and not given["picks"]:
        used.remove("picks")

    def refuse(other: str, *fields: str) -> None:
        for field in fields:
            if field in used:
                _conflict(field, other)

    if given["algorithm"] != "discrete":
        algorithm = f"algorithm={given['algorithm']}"
        refuse(algorithm, "rounding", "picks", "candidates", "learner")
        # The variants split by least squares, which is what gini is for two classes.
        if given["criterion"] == "error":
            refuse(algorithm, "criterion")
    if "learner" in used:
        refuse("learner", "depth", "criterion", "grid", "picks", "candidates")
    if "candidates" in used:
        refuse("candidates", "depth", "grid")
        if given["criterion"] == "gini":
            refuse("candidates", "criterion")


def _conflict(field: str, other: str) -> NoReturn:
    raise InputError(
        "option_conflict",
        f"This setting of {field} cannot be used with {other}. Leave one of them out.",
        (field,),
        field=field,
        other=other,
    )
