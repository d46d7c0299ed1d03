"""Serves the pages and their files, each compressed once."""

import gzip
from functools import cache, partial

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response

from ..offline.one_file import player
from ..pages import assets, markup

router = APIRouter(include_in_schema=False)
_route = partial(router.api_route, methods=["GET", "HEAD"])
_file = cache(assets.read)
_player = cache(lambda: player().encode())


@cache
def _page(app: FastAPI, embed: bool) -> tuple[bytes, dict[str, str]]:
    page = markup.render({"embed": embed, "lessons": app.state.lessons})
    return page.html.encode(), {"Content-Security-Policy": page.policy}


@cache
def _compressed(content: bytes) -> bytes:
    # On Plotly the highest level costs much time and saves next to nothing.
    return gzip.compress(content, compresslevel=9 if len(content) < 1e6 else 6)


def _respond(request: Request, media_type: str, content: bytes, own: dict[str, str]) -> Response:
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        content, headers["Content-Encoding"] = _compressed(content), "gzip"
    return Response(content, media_type=media_type, headers=headers | own)


@_route("/")
async def playground(request: Request) -> Response:
    return _respond(request, "text/html", *_page(request.app, embed=False))


# A static site calls this page embed.html. With both names, one snippet works on either.
@_route("/embed")
@_route("/embed.html")
async def embed(request: Request) -> Response:
    return _respond(request, "text/html", *_page(request.app, embed=True))


@_route(f"/{assets.ELEMENT}")
async def element(request: Request) -> Response:
    return _respond(request, "text/javascript", _file(assets.ELEMENT), {})


# Not async: the first call compresses Plotly, which would hold up every other request.
@_route("/player.html")
def one_file_player(request: Request) -> Response:
    return _respond(request, "text/html", _player(), {})


@_route("/static/{version}/{path:path}")
async def static_file(request: Request, version: str, path: str) -> Response:
    if path != assets.PLOTLY and path not in assets.own_files():
        raise HTTPException(404)
    # A page opened before an upgrade asks for the old version. It gets today's file, which it must not keep.
    current = assets.versioned(path) == f"./static/{version}/{path}"
    caching = "public, max-age=31536000, immutable" if current else "no-store"
    return _respond(request, assets.media_type(path), _file(path), {"Cache-Control": caching})
