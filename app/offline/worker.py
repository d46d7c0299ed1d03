"""The operations as the static site's Pyodide worker calls them: by their paths under /api/v1.

A feature is imported when it is first asked for, which keeps the engine's start short.
"""

import json
from typing import Any
from urllib.parse import unquote

from pydantic import ValidationError

from adaboost import InputError

from ..core import operations, refusals
from ..core.limits import Limits
from ..core.requests import ExportRequest, Parameters, PredictRequest, TrainRequest
from ..core.responses import encode

# A link should no more be able to freeze a student's tab than a server.
_admit = Limits().admit


def respond(path: str, body: Any, query: str) -> str:
    """The JSON of `{"answer": ...}`, or of `{"problem": ...}` for a refusal.

    `body` is JSON, a file as JavaScript's Uint8Array, or empty for a GET. `query` is a JSON object.
    """
    content = body.encode() if isinstance(body, str) else body.to_bytes()
    try:
        reply = {"answer": _operate(path, content, json.loads(query))}
    except (InputError, ValidationError) as error:
        reply = {"problem": refusals.detail(error)[0]}
    return encode(reply).decode()


def _operate(path: str, body: bytes, query: dict[str, str]) -> Any:
    match path.split("/", 1):
        case ["train"]:
            return operations.train(TrainRequest.model_validate(json.loads(body)), _admit)
        case ["predict"]:
            return operations.predict(PredictRequest.model_validate(json.loads(body)), _admit)
        case ["datasets"]:
            return operations.datasets()
        case ["datasets", name]:
            return operations.dataset(name, Parameters.model_validate(query), _admit)
        case ["export"]:
            from ..exports import export

            return export(ExportRequest.model_validate(json.loads(body)), _admit)
        case ["record"]:
            from .recording import RecordRequest, record

            return record(RecordRequest.model_validate(json.loads(body)), _admit)
        case ["import"]:
            from ..tables.operations import import_table
            from ..tables.schemas import ImportQuery

            return import_table(body, ImportQuery.model_validate(query))
        case ["practice", "check"] if body:
            from ..practice.operations import check
            from ..practice.schemas import CheckRequest

            return check(CheckRequest.model_validate(json.loads(body)))
        case ["practice", seed] if not body:
            from ..practice.operations import get_problem

            return get_problem(unquote(seed))
    raise InputError(
        "needs_server", f"A static site cannot answer {path}. Use the adaboost command.", path=path
    )
