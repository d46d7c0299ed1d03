"""Every training option, declared once, and the checks on their values."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, NoReturn

from .arrays import Json
from .checks import Option as Option
from .checks import by_name, read_fields
from .errors import InputError
from .learners.named import MOST_ROUNDS
from .methods import METHODS, USUAL
from .steps import Method

_LOSSES = (name for method in METHODS.values() for names in method.losses.values() for name in names)
OPTIONS = by_name(
    Option("rounds", "integer", 50, "The most rounds to run.", 1, MOST_ROUNDS),
    Option(
        "stop_at_zero_error",
        "boolean",
        True,
        "Stop once every training point is right. Off for bagging and forests.",
    ),
    Option(
        "algorithm",
        "string",
        "discrete",
        f"One of {', '.join(method.title for method in METHODS.values())}. "
        f"With targets the default is {USUAL['targets'].name}.",
        choices=tuple(METHODS),
    ),
    Option(
        "depth", "integer", 1, "The depth of each tree; 1 is a stump. For bagging and forests, 10.", 1, 20
    ),
    Option(
        "criterion",
        "string",
        None,
        "How discrete AdaBoost picks a split. By default error at depth 1, else gini.",
        choices=("error", "gini"),
    ),
    Option("learning_rate", "number", 1.0, "Multiplies every learner's vote.", 1e-6, 100),
    Option("grid", "integer", None, "Try thresholds at this many equal steps, not midpoints.", 1, 10_000),
    Option(
        "loss",
        "string",
        None,
        "For gradient: squared (default) or absolute; with classes log (default) or exponential. "
        "For r2: linear (default), square or exponential.",
        choices=tuple(dict.fromkeys(_LOSSES)),
    ),
    Option(
        "start",
        "string",
        "best",
        "Gradient boosting's first guess: the best constant, or zero.",
        choices=("best", "zero"),
    ),
    Option("subsample", "number", 1.0, "The share of points that gradient boosting draws a round.", 1e-6, 1),
    Option("resample", "boolean", False, "For discrete and r2: fit on points drawn by weight."),
    Option(
        "max_features",
        "integer",
        None,
        "The features that a forest tries at a node. By default their root, or a third for targets.",
        1,
        2**31,
    ),
    Option("random_state", "integer", 0, "Seeds every draw of a method, in every release.", 0, 2**32 - 1),
    Option("sample_weights", "array", None, "A starting weight for each point. By default equal."),
    Option("rounding", "object", None, "Decimals kept of the error, alpha and weights, as by hand."),
    Option("classes", "array", None, "The order of the classes; of two, the later is +1. By default sorted."),
    Option("categorical", "array", None, "Features to treat as categories although they are numbers."),
    Option("picks", "array", None, "Your own stump for some rounds; the other rounds are searched."),
    Option("candidates", "array", None, "The only stumps allowed; the earlier wins a tie."),
)
# The options whose default depends on the data or on the method.
DEPENDENT = {"algorithm", *(name for method in METHODS.values() for name in method.defaults)}

ROUNDING = by_name(
    Option("error", "integer", None, "Decimals kept of the error.", 0, 10),
    Option("alpha", "integer", None, "Decimals kept of alpha.", 0, 10),
    Option("weights", "integer", None, "Decimals kept of each weight.", 0, 10),
)


@dataclass(frozen=True)
class Options:
    """The options of a run, as resolved. One that the run has no use for is None."""

    rounds: int
    stop_at_zero_error: bool
    algorithm: str
    depth: int
    criterion: str | None
    learning_rate: float
    grid: int | None
    rounding: dict[str, int] | None
    loss: str | None = None
    start: str | None = None
    subsample: float | None = None
    resample: bool = False
    max_features: int | None = None
    random_state: int | None = None

    def as_json(self) -> Json:
        """Without the options from `loss` on that the run does not use."""
        unused = {field.name for field in fields(self) if getattr(self, field.name) is field.default}
        used = {name: value for name, value in vars(self).items() if name not in unused}
        return used | {"rounding": self.rounding and dict(self.rounding)}


def choose_method(algorithm: Any, task: str) -> Method:
    """`task` is "classes" or "targets"."""
    method = USUAL[task] if algorithm is None else METHODS[OPTIONS["algorithm"].check(algorithm)]
    if task not in method.tasks:
        choices = ", ".join(name for name, other in METHODS.items() if task in other.tasks)
        given = "targets" if task == "targets" else "labels"
        message = f"The algorithm {method.name} cannot learn {given}. Choose one of: {choices}."
        raise InputError(
            "other_task", message, ("algorithm",), algorithm=method.name, field=given, choices=choices
        )
    return method


def resolve_options(given: Mapping[str, Any], task: str = "classes") -> Options:
    """Check each option and their combination. `given` may also have a `learner`."""
    method = choose_method(given.get("algorithm"), task)
    defaults = {"algorithm": method.name, **method.defaults}
    values = {
        name: option.check(defaults.get(name) if given.get(name) is None else given[name])
        for name, option in OPTIONS.items()
        if option.type not in ("array", "object")
    }
    values["rounding"] = _read_rounding(given.get("rounding"))
    _refuse_conflicts({**given, **values})
    if task == "targets" and given.get("classes") is not None:
        refuse_conflict("classes", "targets")
    if losses := method.losses.get(task):
        values["loss"] = replace(OPTIONS["loss"], default=losses[0], choices=losses).check(values["loss"])
    if not (method.bootstraps or values["resample"] or values["subsample"] < 1):
        values["random_state"] = None
    if not method.descends:
        values["start"] = values["subsample"] = None
    if "criterion" not in method.options or given.get("learner") is not None:
        values["criterion"] = None
    elif values["criterion"] is None:
        values["criterion"] = "error" if values["depth"] == 1 else "gini"
    return Options(**values)


def _read_rounding(rounding: Any) -> dict[str, int] | None:
    if rounding is None:
        return None
    kept = read_fields(rounding, tuple(ROUNDING), "rounding")
    return {name: ROUNDING[name].check(value, "rounding") for name, value in kept.items()} or None


def _refuse_conflicts(given: Json) -> None:
    used = {name for name, value in given.items() if value is not None}
    # At its default an option asks for nothing.
    plain = ("depth", "learning_rate", "start", "subsample", "resample")
    used -= {name for name in plain if given[name] == OPTIONS[name].default}
    if isinstance(given.get("picks"), list | tuple) and not given["picks"]:
        used.remove("picks")

    def refuse(other: str, *fields: str) -> None:
        for field in fields:
            if field in used:
                refuse_conflict(field, other)

    method = METHODS[given["algorithm"]]
    # Numbers are fitted by least squares, which is what gini is for two classes.
    harmless = {"criterion"} if given["criterion"] == "gini" else set()
    unknown = (name for name in (*OPTIONS, "learner") if name not in method.options and name not in harmless)
    refuse(f"algorithm={method.name}", *unknown)
    if "learner" in used:
        refuse("learner", "depth", "criterion", "grid", "picks", "candidates")
    if "resample" in used:
        refuse("resample", "picks", "candidates")
    if "candidates" in used:
        refuse("candidates", "depth", "grid")
        if given["criterion"] == "gini":
            refuse("candidates", "criterion")


def refuse_conflict(field: str, other: str) -> NoReturn:
    raise InputError(
        "option_conflict",
        f"This setting of {field} cannot be used with {other}. Leave one of them out.",
        (field,),
        field=field,
        other=other,
    )
