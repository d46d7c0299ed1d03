"""The operations as the static site's Pyodide worker calls them: by their paths under /api/v1."""

import json
from typing import Any
from urllib.parse import unquote

from pydantic import ValidationError

from adaboost import InputError

from ..core import refusals
from ..core.api import OPERATIONS, Call
from ..core.limits import Limits
from ..core.responses import encode

# A link should no more be able to freeze a student's tab than a server.
_admit = Limits().admit


def respond(path: str, body: Any, query: str) -> str:
    """The JSON of `{"answer": ...}`, or of `{"problem": ...}` for a refusal.

    `body` is JSON, a file as JavaScript's Uint8Array, or "" for a GET. `query` is a JSON object.
    """
    content = body.encode() if isinstance(body, str) else body.to_bytes()
    return encode(_reply("GET" if body == "" else "POST", path, json.loads(query), content)).decode()


def _reply(method: str, path: str, query: dict[str, str], body: bytes) -> dict[str, Any]:
    for operation in OPERATIONS.values():
        start = operation.path.partition("{")[0]
        matches = path.startswith(start) if operation.placeholder else path == start
        if matches and method == operation.method:
            call = Call(unquote(path.removeprefix(start)), query, body)
            try:
                return {"answer": operation.run(operation.arguments(call), _admit)}
            except (InputError, ValidationError) as error:
                return {"problem": operation.causes(error)[0]}
    return {"problem": refusals.detail(refusals.http_error(404, "Not Found"))[0]}
