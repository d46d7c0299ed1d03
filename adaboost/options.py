"""Every training option, declared once, and the checks on their values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from .arrays import Json
from .checks import Option as Option
from .checks import by_name, read_fields
from .errors import InputError
from .learners.named import MOST_ROUNDS
from .methods import METHODS

OPTIONS = by_name(
    Option("rounds", "integer", 50, "The most rounds to run.", 1, MOST_ROUNDS),
    Option("stop_at_zero_error", "boolean", True, "Stop once every training point is right."),
    Option(
        "algorithm",
        "string",
        "discrete",
        f"One of {', '.join(method.title for method in METHODS.values())}.",
        choices=tuple(METHODS),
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
    Option("categorical", "array", None, "Features to treat as categories although they are numbers."),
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
        return {**vars(self), "rounding": self.rounding and dict(self.rounding)}


def resolve_options(given: Mapping[str, Any]) -> Options:
    """Check each option and their combination. `given` may also have a `learner`."""
    values = {
        name: option.check(given.get(name))
        for name, option in OPTIONS.items()
        if option.type not in ("array", "object")
    }
    values["rounding"] = _read_rounding(given.get("rounding"))
    _refuse_conflicts({**given, **values})
    if "criterion" not in METHODS[values["algorithm"]].options or given.get("learner") is not None:
        values["criterion"] = None
    elif values["criterion"] is None:
        values["criterion"] = "error" if values["depth"] == 1 else "gini"
    return Options(**values)


def _read_rounding(rounding: Any) -> dict[str, int] | None:
    if rounding is None:
        return None
    fields = read_fields(rounding, tuple(ROUNDING), "rounding")
    return {name: ROUNDING[name].check(value, "rounding") for name, value in fields.items()} or None


def _refuse_conflicts(given: Json) -> None:
    used = {name for name, value in given.items() if value is not None}
    if given["depth"] == 1:
        used.remove("depth")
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
