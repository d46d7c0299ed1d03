"""Runs an operation, and gives its response, refusal or failure as a status and JSON.

Runners import this module, so it loads no web framework.
"""

import logging
import math
import os
import traceback
from typing import NamedTuple

import orjson
from pydantic import ValidationError

from adaboost import InputError

from ..core import refusals
from ..core.api import OPERATIONS, Call
from ..core.limits import Limits
from ..core.responses import encode

logger = logging.getLogger("adaboost_playground")


class Reply(NamedTuple):
    status: int
    body: bytes


class TooLong(Exception):
    """The operation would take these `seconds`, more than its caller allows, so it was not started."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


def reply_to(name: str, call: Call, limits: Limits, most_seconds: float = math.inf) -> Reply:
    operation = OPERATIONS[name]
    try:
        arguments = operation.arguments(call)
        if operation.cost and (seconds := limits.seconds_for(operation.cost(*arguments))) > most_seconds:
            raise TooLong(seconds)
        return Reply(200, _json(operation.run(arguments, limits.admit)))
    except (InputError, ValidationError) as error:
        causes = operation.causes(error)
        status = causes[0]["ctx"]["status"] if causes[0]["type"] == "http_error" else 422
        return Reply(status, _json({"detail": causes}))
    except TooLong:
        raise
    except Exception as error:
        return failure(error)


def refusal(status: int, error: InputError) -> Reply:
    return Reply(status, _json({"detail": refusals.detail(error, within=())}))


def failure(error: Exception) -> Reply:
    """Logs the stack trace. The exception's message may quote users' points, so it must be asked for."""
    if os.environ.get("ADABOOST_LOG_MESSAGES") == "1":
        logger.error("A request failed.", exc_info=error)
    else:
        calls = "".join(traceback.format_tb(error.__traceback__))
        logger.error("A request failed with %s:\n%s", type(error).__name__, calls.rstrip())
    message = "The server failed on this request. Please report what you sent."
    return refusal(500, InputError("server_error", message))


def _json(content: object) -> bytes:
    try:
        # Over twice as fast as `encode`, which the browser's Python has to make do with.
        return orjson.dumps(content)
    except orjson.JSONEncodeError:
        # A label may be any integer, and orjson stops at 64 bits.
        return encode(content)
