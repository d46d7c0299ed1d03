"""Puts the API, its description and the pages together into one ASGI app."""

from collections.abc import Iterable

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from .api import docs
from .api.admission import Admission
from .api.errors import HideFailures
from .api.routes import create_api
from .lessons import LessonPath, read_lessons
from .limits import Limits
from .page_routes import router as page_router


def create_app(limits: Limits | None = None, *, lessons: Iterable[LessonPath] = ()) -> FastAPI:
    """The whole playground, to serve or to mount under any path. Limits default to the environment's.

    `lessons` are files of your own lessons; see docs/lessons.md.
    """
    limits = limits or Limits.from_environment()
    app = create_api(limits)
    app.state.lessons = read_lessons(lessons)
    app.include_router(docs.router)
    app.include_router(page_router)
    # The last added is the outermost, so refusals and failures get the CORS headers too.
    app.add_middleware(Admission, limits=limits)
    app.add_middleware(HideFailures)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=["*"],
        allow_methods=["GET", "HEAD", "POST"],
        allow_headers=["*"],
        expose_headers=["Retry-After"],
        max_age=86400,
    )
    return app
