"""The table of operations, from which the HTTP routes and the browser worker's dispatch are made.

To add an operation, write its function and add a row. A row names its code as "module:name", so a feature
is imported when it is first asked for.
"""

import inspect
import json
import pkgutil
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from adaboost import InputError
from adaboost.datasets import CATALOGUE

from . import costs, refusals
from .limits import Admit


class Call(NamedTuple):
    """What a caller sent. `path_value` fills the {placeholder} that a path may end in."""

    path_value: str
    query: dict[str, str]
    body: bytes


@dataclass(frozen=True, kw_only=True)
class Operation:
    """`function` takes the path's value, the file and the request, where the operation has them.

    It is also given the limits, if it has a parameter `admit`. The `request` model is read from a JSON `body`
    or else from the query. `cost` takes what `function` takes; a server runs an operation that has no cost,
    or a high one, in a child process. `choices` are the values that the path may end in, if not any.
    """

    path: str
    body: Literal["json", "file"] | None = None
    request: str | None = None
    function: str
    cost: Callable[..., costs.Cost] | None = None
    choices: Collection[str] = ()
    group: str
    description: str

    @property
    def method(self) -> str:
        return "POST" if self.body else "GET"

    @property
    def placeholder(self) -> str:
        return self.path.partition("{")[2].removesuffix("}")

    def arguments(self, call: Call) -> list[Any]:
        if self.choices and call.path_value not in self.choices:
            listing = self.path.rpartition("/")[0]
            raise refusals.http_error(404, f"No such {self.placeholder}; /api/v1/{listing} lists them")
        arguments: list[Any] = [call.path_value] if self.placeholder else []
        if self.body == "file":
            arguments.append(call.body)
        if self.request:
            fields = _read_json(call.body) if self.body == "json" else call.query
            arguments.append(load(self.request).model_validate(fields))
        return arguments

    def run(self, arguments: list[Any], admit: Admit) -> Any:
        function = load(self.function)
        return function(*arguments, admit=admit) if _takes_limits(function) else function(*arguments)

    def causes(self, error: InputError | ValidationError) -> list[refusals.Cause]:
        """The causes of a refusal, each placed in the body or the query."""
        in_body = self.body == "json" or (self.body == "file" and isinstance(error, InputError))
        return refusals.detail(error, ("body" if in_body else "query",))


OPERATIONS = {
    "train": Operation(
        path="train",
        body="json",
        request="core.requests:TrainRequest",
        function="core.operations:train",
        cost=costs.of_training,
        group="Boosting",
        description="Boost on your points or on a data set, and get every round's learner, numbers, weights "
        "and regions.",
    ),
    "predict": Operation(
        path="predict",
        body="json",
        request="core.requests:PredictRequest",
        function="core.operations:predict",
        cost=costs.of_prediction,
        group="Boosting",
        description="Classify new points. The `classes` and the rounds' `learner`s of a run are the whole "
        "model.",
    ),
    "datasets": Operation(
        path="datasets",
        function="core.operations:datasets",
        cost=costs.Cost,
        group="Boosting",
        description="List the worked examples, the real sets and the generators.",
    ),
    "dataset": Operation(
        path="datasets/{name}",
        choices=CATALOGUE,
        request="core.requests:Parameters",
        function="core.operations:dataset",
        cost=costs.of_dataset,
        group="Boosting",
        description="Get one set's points and labels. Only generated sets take parameters.",
    ),
    "export": Operation(
        path="export",
        body="json",
        request="core.requests:ExportRequest",
        function="exports.operations:export",
        group="Boosting",
        description="Get a run as a file's text: its worksheet, its points, the saved run, or a snippet that "
        "repeats it.",
    ),
    "import_file": Operation(
        path="import",
        body="file",
        request="tables.schemas:ImportQuery",
        function="tables.operations:import_table",
        group="Files",
        description="Read points and labels from a file.\n\nWhen the table is readable but its columns will "
        "not do, the refusal's `ctx` has `columns` and `preview`.",
    ),
    "check_answers": Operation(
        path="practice/check",
        body="json",
        request="practice.schemas:CheckRequest",
        function="practice.operations:check",
        group="Practice",
        description="Check a student's answers so far, and name the first wrong cell.",
    ),
    "answer_keys": Operation(
        path="practice/keys",
        body="json",
        request="practice.schemas:KeysRequest",
        function="practice.operations:keys",
        group="Practice",
        description="Each seed's problem and worked answer. This is practice, not an exam: anyone can ask.",
    ),
    "printable_sheets": Operation(
        path="practice/sheets",
        body="json",
        request="practice.schemas:SheetsRequest",
        function="practice.operations:sheets",
        group="Practice",
        description="The problems or their keys as printable HTML or LaTeX, a page for each.",
    ),
    "get_problem": Operation(
        path="practice/{seed}",
        function="practice.operations:get_problem",
        group="Practice",
        description="The problem of a seed, which is any short text. It is the same in every release.",
    ),
    "record_link": Operation(
        path="record",
        body="json",
        request="offline.recording:RecordRequest",
        function="offline.recording:record",
        group="Embedding",
        description="Record a link's run. The text of /player.html followed by `html` is a file that replays "
        "it offline.",
    ),
}


def load(name: str) -> Any:
    """The function or model that a row names."""
    return pkgutil.resolve_name(f"adaboost_playground.{name}")


@cache
def _takes_limits(function: Callable[..., Any]) -> bool:
    return "admit" in inspect.signature(function).parameters


def _read_json(body: bytes) -> Any:
    if not body:
        raise refusals.missing("body", ())
    try:
        return json.loads(body)
    except json.JSONDecodeError as error:
        raise InputError("bad_json", f"The body is not valid JSON: {error.msg}.", reason=error.msg) from None
    except (ValueError, RecursionError):
        raise refusals.http_error(400, "The body cannot be read") from None
