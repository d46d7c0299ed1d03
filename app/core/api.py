"""The table of operations, from which the HTTP routes and the browser worker's dispatch are made.

To add an operation, write its function and add a row. The function's docstring describes it in /docs. A row
names its code as "module:name", so that a feature is imported when it is first asked for.
"""

import inspect
import json
import pkgutil
from collections.abc import Callable, Collection, Mapping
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
    query: Mapping[str, str | list[str]]
    body: bytes


class Operation(NamedTuple):
    """`function` takes the path's value, the file and the request, where the operation has them.

    It is also given the limits, if it has a parameter `admit`. The `request` model is read from a JSON `body`
    or else from the query. `cost` takes what `function` takes; a server runs an operation that has no cost,
    or a high one, in a child process. `choices` are the only values that the path may end in, if given.
    """

    path: str
    body: Literal["json", "file"] | None
    request: str | None
    function: str
    cost: Callable[..., costs.Cost] | None = None
    choices: Collection[str] = ()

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


# Each key is the operation's name in the OpenAPI description, which generated clients take up.
OPERATIONS = {
    "train": Operation(
        "train", "json", "core.requests:TrainRequest", "core.operations:train", costs.of_training
    ),
    "predict": Operation(
        "predict", "json", "core.requests:PredictRequest", "core.operations:predict", costs.of_prediction
    ),
    "explain": Operation("explain", "json", "core.requests:ExplainRequest", "core.operations:explain"),
    "datasets": Operation("datasets", None, None, "core.operations:datasets", costs.Cost),
    "dataset": Operation(
        "datasets/{name}",
        None,
        "core.requests:Parameters",
        "core.operations:dataset",
        costs.of_dataset,
        CATALOGUE,
    ),
    "export": Operation("export", "json", "core.requests:ExportRequest", "exports.operations:export"),
    "import_file": Operation(
        "import", "file", "tables.operations:ImportQuery", "tables.operations:import_table"
    ),
    "check_answers": Operation(
        "practice/check", "json", "practice.schemas:CheckRequest", "practice.operations:check"
    ),
    "answer_keys": Operation(
        "practice/keys", "json", "practice.schemas:KeysRequest", "practice.operations:keys"
    ),
    "printable_sheets": Operation(
        "practice/sheets", "json", "practice.schemas:SheetsRequest", "practice.operations:sheets"
    ),
    "get_problem": Operation("practice/{seed}", None, None, "practice.operations:get_problem"),
    "record_link": Operation("record", "json", "offline.recording:RecordRequest", "offline.recording:record"),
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
