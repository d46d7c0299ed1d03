"""Puts the API, its description and the pages together into one ASGI app."""

from collections.abc import Iterable

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from ..core.limits import Limits
from ..lessons.reading import LessonPath, read_lessons
from . import docs
from .admission import Admission
from .errors import HideFailures
from .page_routes import router as page_router
from .routes import create_api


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
