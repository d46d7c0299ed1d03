"""Writes the page's HTML, for the server and for exports."""

import base64
import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader
from jinja2.utils import htmlsafe_json_dumps

from adaboost.datasets import CATALOGUE, load
from adaboost.methods import METHODS, USUAL
from adaboost.options import OPTIONS
from adaboost.steps import Method

from ..links.fields import FIELDS, PARTS
from . import assets

PREVIEW_POINTS = 110
PREVIEW_STEPS = 40
SITE_MARK = '<meta name="generator" content="adaboost export --site">'
# The import map's prefixes, and the folders of static/ that they name.
FOLDERS = {"playground/": "js/", "strings/": "strings/", "styles/": "css/", "lessons/": "lessons/"}

_TEMPLATES = {"http": "page.html", "worker": "site.html", "recording": "player.html"}
_ENTRY = "js/main.js"
_SHEETS = ("theme", "layout", "stage", "panel")
# Browsers load no modules from disk, so a site's page that is opened there has to say so without them.
_FROM_DISK = 'document.getElementById("from-disk").hidden = location.protocol !== "file:"'

templates = Environment(
    loader=PackageLoader("adaboost_playground.templates", ""),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


@dataclass(frozen=True)
class Page:
    html: str
    policy: str
    """The Content-Security-Policy that fits it."""


def render(
    boot: Mapping[str, Any],
    url: Callable[[str], str] = assets.versioned,
    imports: Mapping[str, str] | None = None,
) -> Page:
    """`boot` lies over what static/js/state/boot.js expects; `url` gives the address of a file of static/.

    `imports` is the import map, for a page whose files are not in folders.
    """
    boot = {"backend": "http", "embed": False, "link": "", "lessons": [], **catalogue(), **boot}
    backend = boot["backend"]
    imports = imports or {name: url(path) for name, path in (FOLDERS | {"plotly": assets.PLOTLY}).items()}
    import_map = htmlsafe_json_dumps({"imports": imports})
    fitted = boot["embed"] or backend == "recording"
    policy = _policy(backend, import_map)
    html = templates.get_template(_TEMPLATES[backend]).render(
        boot=boot,
        url=url,
        entry=_ENTRY,
        sheets=[*_SHEETS, *["embed"] * fitted],
        import_map=import_map,
        preloads=assets.imported_by(_ENTRY, f"js/client/{backend}.js"),
        policy=policy,
        site_mark=SITE_MARK,
        from_disk=_FROM_DISK,
        words=json.loads(assets.read("strings/en/core.json")),
    )
    return Page(html, policy)


def _policy(backend: str, import_map: str) -> str:
    # A one-file export can reach no host at all, and runs the modules that it holds.
    files = "data: blob:" if backend == "recording" else "'self'"
    scripts = [files, script_hash(import_map)]
    if backend == "worker":
        scripts += [script_hash(_FROM_DISK), "'wasm-unsafe-eval'"]
    directives = [
        f"default-src {files}",
        f"script-src {' '.join(scripts)}",
        # Plotly styles its drawings inline, and exports them through data: and blob: images.
        f"style-src {files} 'unsafe-inline'",
        f"img-src {files}" if backend == "recording" else "img-src 'self' data: blob:",
        "object-src 'none'",
        "base-uri 'none'",
    ]
    # A sandboxed frame has no origin, so it can start a worker only from a data: address.
    return "; ".join(directives + ["worker-src 'self' data:"] * (backend == "worker"))


def script_hash(script: str) -> str:
    """The source by which a Content-Security-Policy allows this inline script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


@cache
def catalogue() -> dict[str, Any]:
    """What every page is told of the engine and of links."""
    return {
        "datasets": [_dataset(name) for name in CATALOGUE],
        "defaults": {name: option.default for name, option in OPTIONS.items()},
        "methods": {name: _method(method) for name, method in METHODS.items()},
        "usual": {task: method.name for task, method in USUAL.items()},
        "fields": [field.as_json() for field in FIELDS.values()],
        "parts": PARTS,
    }


def _dataset(name: str) -> dict[str, Any]:
    """The page has its own titles in both languages, and its own credits for the sets without a preview."""
    preview = _preview(name)
    own = ("title",) if preview else ("title", "source")
    return {key: value for key, value in CATALOGUE[name].as_json().items() if key not in own} | {
        "preview": preview
    }


def _method(method: Method) -> dict[str, Any]:
    return {
        "options": method.options,
        "defaults": dict(method.defaults),
        "tasks": {task: method.losses.get(task, ()) for task in method.tasks},
        "family": "bootstraps" if method.bootstraps else "descends" if method.descends else "reweighs",
        "two_classes_only": method.two_classes_only,
        "has_alpha": method.has_alpha,
    }


def _preview(name: str) -> str:
    """A thumbnail's points, three characters each: across, up and class, counted from "0"."""
    entry = CATALOGUE[name].as_json()
    parameters = entry["parameters"]
    if entry["features"] > 2 or not entry["classes"]:
        return ""
    # At this size only a clean shape can be made out; a blob has no shape but its noise.
    calm = 1 if name.endswith("blobs") else 0.25
    data = load(
        name, **{"size": PREVIEW_POINTS, "noise": calm * parameters["noise"]} if parameters else {}
    ).as_json()
    points = np.array(data["points"], dtype=float)
    cells = np.full((len(points), 3), PREVIEW_STEPS // 2)
    cells[:, : points.shape[1]] = np.rint(
        PREVIEW_STEPS * (points - points.min(axis=0)) / np.ptp(points, axis=0)
    )
    cells[:, 2] = np.unique(data["labels"], return_inverse=True)[1]
    # In order and each once, they compress better.
    return "".join(chr(ord("0") + cell) for cell in np.unique(cells, axis=0).flat)
