"""Serves the pages and their files, each compressed once."""

import gzip
from functools import cache

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response

from ..offline.one_file import player
from ..pages import assets, markup

router = APIRouter(include_in_schema=False)

_CACHE_FOR_EVER = "public, max-age=31536000, immutable"


@cache
def _page(app: FastAPI, embed: bool) -> tuple[bytes, str]:
    page = markup.render({"embed": embed, "lessons": app.state.lessons})
    return page.html.encode(), page.policy


@cache
def _player() -> bytes:
    return player().encode()


_file = cache(assets.read)


@cache
def _compressed(content: bytes) -> bytes:
    # On Plotly the highest level costs much time and saves next to nothing.
    return gzip.compress(content, compresslevel=9 if len(content) < 1e6 else 6)


def _respond(request: Request, content: bytes, media_type: str, headers: dict[str, str]) -> Response:
    headers = {**headers, "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        content, headers["Content-Encoding"] = _compressed(content), "gzip"
    return Response(content, media_type=media_type, headers=headers)


def _serve_page(request: Request, embed: bool) -> Response:
    html, policy = _page(request.app, embed)
    return _respond(
        request, html, "text/html", {"Cache-Control": "no-cache", "Content-Security-Policy": policy}
    )


@router.api_route("/", methods=["GET", "HEAD"])
async def playground(request: Request) -> Response:
    return _serve_page(request, embed=False)


# A static site calls this page embed.html. With both names, one snippet works on either.
@router.api_route("/embed", methods=["GET", "HEAD"])
@router.api_route("/embed.html", methods=["GET", "HEAD"])
async def embed(request: Request) -> Response:
    return _serve_page(request, embed=True)


@router.api_route(f"/{assets.ELEMENT}", methods=["GET", "HEAD"])
async def element(request: Request) -> Response:
    return _respond(request, _file(assets.ELEMENT), "text/javascript", {"Cache-Control": "no-cache"})


# Not async: the first call compresses Plotly, which would hold up every other request.
@router.api_route("/player.html", methods=["GET", "HEAD"])
def one_file_player(request: Request) -> Response:
    return _respond(request, _player(), "text/html", {"Cache-Control": "no-cache"})


@router.api_route("/static/{version}/{path:path}", methods=["GET", "HEAD"])
async def static_file(request: Request, version: str, path: str) -> Response:
    if path != assets.PLOTLY and path not in assets.own_files():
        raise HTTPException(404)
    # A page opened before an upgrade asks for its own version: it gets today's file, not to be kept.
    current = assets.versioned(path) == f"./static/{version}/{path}"
    caching = _CACHE_FOR_EVER if current else "no-store"
    return _respond(request, _file(path), assets.media_type(path), {"Cache-Control": caching})
