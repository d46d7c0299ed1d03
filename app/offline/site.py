"""A folder for any static host, in which the engine and the operations run in the browser."""

import hashlib
from collections.abc import Mapping, Sequence
from importlib import metadata
from importlib.resources import files
from pathlib import Path
from typing import Any

from adaboost.datasets import CATALOGUE

from ..core.responses import encode
from ..links.reading import Link
from ..links.writing import write_link
from ..pages import assets, markup
from . import runtime
from .one_file import player
from .recording import opening_run, practice_problem

_DIGEST_LENGTH = 10
_SERVER_ONLY = ("cli", "http")


def write_site(
    folder: Path,
    link: str = "",
    *,
    recorded: Sequence[Link] = (),
    lessons: Sequence[Mapping[str, Any]] = (),
    tell: runtime.Tell = print,
) -> int:
    """Writes the site, which opens at `link`, and returns its size.

    The runs of the `recorded` links and of every data set are on screen before the engine has loaded.
    """
    _check_folder(folder)
    site: dict[str, bytes] = {}

    def add(stem: str, ending: str, content: bytes) -> str:
        """A name that changes with the content, so that no cache can serve a stale file."""
        path = f"{stem}-{hashlib.sha256(content).hexdigest()[:_DIGEST_LENGTH]}{ending}"
        site[path] = content
        return path

    # Written afresh, so that nothing else of a copied address is published. A problem's run is its solution.
    requests = [write_link(each.request) for each in recorded if not practice_problem(each.view)]
    links = dict.fromkeys([*requests, *(f"dataset={name}" for name in CATALOGUE)])
    runs = [{"link": each, "file": add("runs/run", ".json", encode(opening_run(each)))} for each in links]

    home = f"runtime/pyodide-{runtime.PYODIDE}/"
    interpreter, archives = runtime.gather(tell)
    archives |= {"adaboost": runtime.archive(_our_code()), "jinja2": runtime.archive(_jinja())}
    site |= {home + name: content for name, content in interpreter.items()}
    packs = {name: add(f"runtime/{name}", ".zip", content) for name, content in archives.items()}
    sizes = {path: len(content) for path, content in site.items() if path.startswith("runtime/")}
    boot = {
        "backend": "worker",
        "link": link,
        "lessons": list(lessons),
        "runs": runs,
        "runtime": {"home": home, "packs": packs, "sizes": sizes},
    }

    site |= {assets.versioned(path): assets.read(path) for path in (*assets.own_files(), assets.PLOTLY)}
    site |= {
        assets.ELEMENT: assets.read(assets.ELEMENT),
        "player.html": player().encode(),
        "embed.html": markup.render(boot | {"embed": True}).html.encode(),
        "index.html": markup.render(boot).html.encode(),
    }
    for path, content in site.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    # An earlier export's runs hold its points. Its code stays, for the pages that browsers have cached.
    for old in folder.glob(f"runs/run-{'[0-9a-f]' * _DIGEST_LENGTH}.json"):
        if f"runs/{old.name}" not in site:
            old.unlink()
    return sum(map(len, site.values()))


def _check_folder(folder: Path) -> None:
    """Refuses a folder in which the export would overwrite pages that no earlier export wrote."""
    for name in ("index.html", "embed.html", "player.html", assets.ELEMENT):
        path = folder / name
        witness = path if name == "index.html" else folder / "embed.html"
        if path.exists() and not (witness.exists() and markup.SITE_MARK.encode() in witness.read_bytes()):
            message = f"{path} is not from an earlier export, and would be overwritten. Name a new folder."
            raise FileExistsError(message)


def _our_code() -> dict[str, bytes]:
    """What the operations run on: the Python, the data sets, the strings and the printed sheets."""
    code = {}
    for package in ("adaboost", "adaboost_playground", "adaboost_playground.templates"):
        root = Path(str(files(package)))
        for path in root.rglob("*"):
            name = path.relative_to(root)
            if path.suffix in (".py", ".csv", ".html", ".tex") and name.parts[0] not in _SERVER_ONLY:
                code[f"{package.replace('.', '/')}/{name.as_posix()}"] = path.read_bytes()
    strings = [path for path in assets.own_files() if path.startswith("strings/")]
    code["adaboost_playground/static/__init__.py"] = b""
    return code | {f"adaboost_playground/static/{path}": assets.read(path) for path in strings}


def _jinja() -> dict[str, bytes]:
    """Jinja as it is installed here. MarkupSafe has no wheel for the browser, but runs without its C part."""
    paths = (path for name in ("jinja2", "markupsafe") for path in metadata.files(name) or ())
    return {str(path): path.read_binary() for path in paths if path.match("*.py") or path.match("LICENSE*")}
