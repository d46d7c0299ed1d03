"""Every field of a moment, declared once for Python and for the page. See docs/links.md.

A moment is a request to train together with a view of its run. A link is a moment as text.
"""

from dataclasses import dataclass
from typing import Any, Literal

from adaboost.datasets import NAME, PARAMETERS
from adaboost.options import OPTIONS, Option

VERSION = "1"
# A missing value in a row of points.
MISSING = "NA"
# How many runs `pin` holds, beside the link's own.
MOST_PINS = 3

# How a value is written. `reading.py` and static/js/state/link-reading.js each have a reader for every kind.
Kind = Literal[
    "count",
    "number",
    "flag",
    "choice",
    "text",
    "language",
    "list",
    "rows",
    "object",
    "records",
    "bounds",
    "runs",
]
Group = Literal[
    "dataset",  # a built-in set's name and parameters
    "points",  # the user's own points, and what makes sense only for one set of points
    "model",  # the other options
    "display",  # what is shown of the run; a lesson sets these
    "arrival",  # what happens when the link opens
    "reader",  # the reader's or the host page's choices, which a lesson leaves alone
    "guide",  # the lesson or the practice problem that is open
]


@dataclass(frozen=True)
class Field:
    """A link leaves out a field at its `default`. One that is not `recordable` needs an engine."""

    name: str
    kind: Kind
    group: Group
    default: Any = None
    choices: tuple[str, ...] = ()
    recordable: bool = True

    def as_json(self) -> dict[str, Any]:
        return {**vars(self), "in_request": self.name in REQUEST_FIELDS}


_KIND_OF_TYPE: dict[str, Kind] = {
    "integer": "count",
    "number": "number",
    "boolean": "flag",
    "string": "choice",
    "array": "list",
    "object": "object",
}


def _by_name(*fields: Field) -> dict[str, Field]:
    return {field.name: field for field in fields}


def _of_option(option: Option, group: Group) -> Field:
    return Field(option.name, _KIND_OF_TYPE[option.type], group, choices=option.choices)


def _one_of(name: str, *choices: str) -> Field:
    return Field(name, "choice", "display", choices[0], choices)


# The points and their labels end a link, so that one cut short anywhere in its long part is noticed.
_LONG = _by_name(
    Field("picks", "records", "points"),
    Field("candidates", "records", "points"),
    Field("classes", "list", "points"),
    Field("categorical", "list", "points"),
    Field("feature_names", "list", "points"),
    Field("row_names", "list", "points"),
    Field("bounds", "bounds", "points"),
    Field("sample_weights", "list", "points"),
    Field("test_points", "rows", "points"),
    Field("test_labels", "list", "points"),
    Field("test_targets", "list", "points"),
    Field("points", "rows", "points"),
    Field("labels", "list", "points"),
    Field("targets", "list", "points"),
)
REQUEST_FIELDS = _by_name(
    *(_of_option(option, "dataset") for option in (NAME, *PARAMETERS.values())),
    *(_of_option(option, "model") for option in OPTIONS.values() if option.name not in _LONG),
    *_LONG.values(),
)
VIEW_FIELDS = _by_name(
    Field("round", "count", "display", 0),
    Field("step", "choice", "display", "reweigh", ("weigh", "pick", "vote", "reweigh")),
    _one_of("view", "round", "why", "table", "theory", "model"),
    _one_of("theory", "loss", "slopes", "margins", "votes", "confusion"),
    _one_of("plot", "auto", "plane", "score"),
    Field("across", "count", "display", 0),
    Field("up", "count", "display", 0),
    _one_of("explain", "features", "curves", "prediction", "hardest", "scores", "roc"),
    Field("feature", "count", "display", 0),
    Field("typed", "text", "display", ""),
    _one_of("shade", "confidence", "labels"),
    _one_of("convention", "textbook", "sklearn"),
    _one_of("speed", "auto", "steps", "1", "5", "20", "60"),
    Field("fractions", "flag", "display", True),
    Field("tests", "flag", "display", True),
    Field("log", "flag", "display", False),
    Field("autoplay", "flag", "arrival", False),
    Field("point", "count", "display", 0),
    Field("lang", "language", "reader", "", ("en", "zh")),
    Field("theme", "choice", "reader", "", ("light", "dark")),
    Field("hide", "text", "reader", ""),
    Field("show", "text", "reader", ""),
    Field("tool", "text", "display", "", recordable=False),
    Field("lesson", "text", "guide", "", recordable=False),
    Field("lesson_step", "count", "guide", 0, recordable=False),
    Field("practice", "text", "guide", "", recordable=False),
    Field("answers", "text", "guide", "", recordable=False),
    Field("pin_at", "count", "display", 0),
    _one_of("pin_curves", "test", "training"),
    Field("pin", "runs", "display"),
)
# The `data-part` names of the page, which `hide` and `show` take.
PARTS = (
    *("stage", "legend", "plot", "transport"),
    *("panel", "tabs", "steps", "why", "table", "theory", "explain", "tools"),
    *("curve", "story", "sum", "guide", "leave"),
    *("header", "lessons", "practice", "api", "share", "export", "language", "theme", "present"),
    *("controls", "data", "model", "more", "display", "datasets", "draw", "import", "size", "noise"),
    *("algorithm", "rounds", "depth", "learning_rate"),
    *("flip", "test_share", "seed", "stop_at_zero_error", "criterion", "grid", "classes", "rounding"),
    *("resample", "random_state"),
    *("shade", "speed", "convention", "tests", "figure"),
)
# In the order of a link.
FIELDS = VIEW_FIELDS | REQUEST_FIELDS
NEEDS_ENGINE = tuple(name for name, field in FIELDS.items() if not field.recordable)
