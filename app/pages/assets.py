"""The front end's files and Plotly, as bytes with a version that changes when they do."""

import hashlib
import re
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path, PurePosixPath

import orjson

from .scripts import lightened, static_imports

PLOTLY = "plotly.min.js"
ELEMENT = "element.js"

# Stated here because some Windows machines map .js to text/plain, which browsers refuse to run.
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def media_type(path: str) -> str:
    return MEDIA_TYPES[PurePosixPath(path).suffix]


@cache
def own_files() -> dict[str, bytes]:
    """Every file under static/, by its path there."""
    root = Path(str(files("adaboost_playground.static")))
    paths = sorted(path for path in root.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(root).as_posix(): _light(path) for path in paths}


def _light(path: Path) -> bytes:
    """A file without its comments and indents."""
    content = path.read_bytes()
    if path.suffix == ".json":
        return orjson.dumps(orjson.loads(content))
    if path.suffix == ".css":
        # No string of a style sheet spans lines, so what starts or ends a line is never inside one.
        content = re.sub(rb"(?m)^( *[\w-]+:) ", rb"\1", re.sub(rb"(?ms)^\s*/\*.*?\*/", b"", content))
        return re.sub(rb";\n\s*(?=})| ?([{};,])\n\s*", rb"\1", content)
    return lightened(content) if path.suffix == ".js" else content


def read(path: str) -> bytes:
    """One of our files, or Plotly from its Python package, which is never imported."""
    if path == PLOTLY:
        return Path(str(distribution("plotly").locate_file(f"plotly/package_data/{PLOTLY}"))).read_bytes()
    return own_files()[path]


@cache
def _versions() -> tuple[str, str]:
    digest = hashlib.sha256()
    for path, content in own_files().items():
        digest.update(path.encode() + content)
    return digest.hexdigest()[:10], distribution("plotly").version


def versioned(path: str) -> str:
    """A file's address relative to the page. What it names never changes, so it is cached for good."""
    ours, plotly = _versions()
    return f"./static/{plotly if path == PLOTLY else ours}/{path}"


def imported_by(*entries: str) -> list[str]:
    """These modules and all that they import at once, so that a page can ask for them in one go."""
    found = list(entries)
    for module in found:
        for name in static_imports(read(module)):
            if (path := f"js/{name.removeprefix('playground/')}") not in found:
                found.append(path)
    return found
