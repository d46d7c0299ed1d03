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
from adaboost.options import OPTIONS

from . import assets, operations

PREVIEW_POINTS = 110
PREVIEW_STEPS = 40

templates = Environment(
    loader=PackageLoader(f"{__package__}.templates", ""),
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


def render(boot: Mapping[str, Any], url: Callable[[str], str] = assets.versioned) -> Page:
    """`boot` lies over what static/js/boot.js expects; `url` gives the address of a file of static/."""
    boot = {"backend": "http", "embed": False, "link": "", "lessons": [], **_catalogue(), **boot}
    imports = {
        "playground/": url("js/"),
        "strings/": url("strings/"),
        "styles/": url("css/"),
        "lessons/": url("lessons/"),
        "plotly": url(assets.PLOTLY),
    }
    import_map = htmlsafe_json_dumps({"imports": imports})
    html = templates.get_template("page.html").render(
        boot=boot,
        url=url,
        import_map=import_map,
        preloads=assets.imported_by("js/main.js", f"js/client/{boot['backend']}.js"),
        words=json.loads(assets.read("strings/en/core.json")),
    )
    return Page(html, _policy(import_map))


def _policy(import_map: str) -> str:
    digest = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    return "; ".join(
        [
            "default-src 'self'",
            f"script-src 'self' 'sha256-{digest}'",
            # Plotly styles its drawings inline, and exports them through data: and blob: images.
            "style-src 'self' 'unsafe-inline'",
            "img-src 'self' data: blob:",
            "object-src 'none'",
            "base-uri 'none'",
        ]
    )


@cache
def _catalogue() -> dict[str, Any]:
    return {
        "datasets": [
            {**entry, "preview": _preview(entry["name"])} for entry in operations.datasets()["datasets"]
        ],
        "defaults": {name: option.default for name, option in OPTIONS.items()},
    }


def _preview(name: str) -> str:
    """A thumbnail's points, three characters each: across, up and class, counted from "0"."""
    parameters = CATALOGUE[name].as_json()["parameters"]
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
    return "".join(chr(ord("0") + cell) for cell in cells.flat)
