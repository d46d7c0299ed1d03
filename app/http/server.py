"""Puts the API, its description and the pages together into one ASGI app."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from ..core.api import OPERATIONS
from ..core.limits import Limits
from ..core.refusals import http_error
from ..lessons.reading import LessonPath, read_lessons
from . import description, page_routes
from .admission import Admission
from .replies import refusal


def create_app(limits: Limits | None = None, *, lessons: Iterable[LessonPath] = ()) -> FastAPI:
    """The whole playground, to serve or to mount under any path. Limits default to the environment's.

    `lessons` are files of your own lessons; see docs/lessons.md.
    """
    app = FastAPIOffline(
        docs_url=None,
        redoc_url=None,
        static_url=f"/{description.SWAGGER_FOLDER}",
        root_path_in_servers=False,
        redirect_slashes=False,
        exception_handlers={HTTPException: _refuse_address},
        # A host app's telemetry must not record users' points.
        telemetry={"logs": False},
    )
    app.openapi = cache(description.describe)  # type: ignore[method-assign]
    app.state.lessons = read_lessons(lessons)
    admission = Admission(limits or Limits.from_environment())
    for name, operation in OPERATIONS.items():
        # A seed may hold slashes.
        path = description.PREFIX + operation.path.replace("}", ":path}")
        app.routes.append(Route(path, _Endpoint(admission, name), methods=[operation.method], name=name))
    app.include_router(description.router)
    app.include_router(page_routes.router)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=["*"],
        allow_methods=["GET", "HEAD", "POST"],
        allow_headers=["*"],
        expose_headers=["Retry-After"],
        max_age=86400,
    )
    return app


@dataclass
class _Endpoint:
    """An operation as a bare ASGI app, so that FastAPI does not parse large bodies on the event loop."""

    admission: Admission
    name: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.admission.serve(self.name, Request(scope, receive), send)


async def _refuse_address(request: Request, error: HTTPException) -> Response:
    status, body = refusal(error.status_code, http_error(error.status_code, error.detail))
    return Response(body, status, error.headers, media_type="application/json")
