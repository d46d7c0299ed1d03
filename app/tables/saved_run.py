"""Recognises the project's own saved runs."""

import json
from typing import Any

from pydantic import ValidationError

from adaboost import InputError

from ..core.requests import TrainRequest
from ..core.responses import SAVED_RUN_FORMAT as FORMAT


def is_json(text: str) -> bool:
    """Whether `text` opens as a JSON object does."""
    return text.lstrip("\ufeff \t\r\n").startswith("{")


def saved_request(text: str) -> dict[str, Any]:
    """The request within a saved run, checked as any request to train is."""
    try:
        saved = json.loads(text.lstrip("\ufeff"))
        # Python reads NaN and 1e999, which no answer could hold.
        json.dumps(saved.get("request"), allow_nan=False)
    except (ValueError, RecursionError):
        raise InputError(
            "bad_saved_json", "This file starts as JSON but is cut short or damaged. Export the run again."
        ) from None
    version = saved.get("format")
    if type(version) is int and version > FORMAT:
        raise InputError(
            "newer_format",
            f"This run was saved in format {version}, and this release reads format {FORMAT}. "
            "Open it in a newer release.",
            format=version,
            supported=FORMAT,
        )
    request = saved.get("request")
    if version != FORMAT or not isinstance(request, dict) or not request.get("points"):
        raise InputError(
            "not_a_saved_run",
            'This JSON is not a saved run, which has "format": 1 and a "request" with points. '
            "Export the run again, or import a table.",
        )
    try:
        TrainRequest.model_validate(request)
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"]))[:60].encode(errors="replace").decode()
        raise InputError(
            "bad_saved_run",
            f'The field "{field or "request"}" of this saved run is not valid. Export the run again.',
            field=field or "request",
        ) from None
    return request
