"""Sends every refusal and failure in one shape, `{"detail": [{loc, msg, type, ctx}]}`."""

import logging
import traceback
from collections.abc import Mapping
from pathlib import Path

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from adaboost import InputError

from ..core import refusals
from ..core.responses import encode

logger = logging.getLogger("adaboost_playground")


def json_response(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    try:
        # Over twice as fast as `encode`, which the browser's Python has to make do with.
        body = orjson.dumps(content)
    except orjson.JSONEncodeError:
        # A label may be any integer, and orjson stops at 64 bits.
        body = encode(content)
    return Response(body, status, headers, media_type="application/json")


def refusal(status: int, error: InputError, headers: Mapping[str, str] | None = None) -> Response:
    return json_response({"detail": refusals.detail(error, within=())}, status, headers)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    async def bad_input(request: Request, error: InputError) -> Response:
        within = "body" if request.method == "POST" else "query"
        return json_response({"detail": refusals.detail(error, within=(within,))}, 422)

    @app.exception_handler(RequestValidationError)
    async def bad_fields(request: Request, error: RequestValidationError) -> Response:
        if isinstance(error.body, bytes) and "json" not in request.headers.get("content-type", ""):
            message = "Send the body as JSON, with the header Content-Type: application/json."
            return refusal(415, InputError("not_json", message, ("body",)))
        return json_response({"detail": refusals.field_detail(error.errors())}, 422)

    @app.exception_handler(HTTPException)
    async def bad_request(request: Request, error: HTTPException) -> Response:
        status, reason = error.status_code, error.detail
        message = f"{reason}. The API is described at /docs."
        return refusal(status, InputError("http_error", message, status=status, reason=reason), error.headers)


class HideFailures:
    """Answers 500 and logs only the kind and place of a failure, whose message may quote users' points."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def watch(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            await self.app(scope, receive, watch)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            logger.error("%s at %s:%s", type(error).__name__, Path(place.filename).name, place.lineno)
            if not started:
                message = "The server failed on this request. Please report what you sent."
                await refusal(500, InputError("server_error", message))(scope, receive, send)
