"""Python for the browser: Pyodide and the wheels, pinned, fetched by npm and pip, and cached."""

import hashlib
import importlib.util
import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

from . import bytecode

PYODIDE = "314.0.8"
_TARGET = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
# Each pack is named by the module whose absence makes the worker fetch it.
PACKS = {
    "numpy": ("numpy==2.6.0",),
    "pydantic": (
        "pydantic==2.14.4",
        "pydantic-core==2.50.5",
        "annotated-types==0.9.0",
        "typing-extensions==4.16.0",
        "typing-inspection==0.4.5",
    ),
    "bs4": ("beautifulsoup4==4.15.0", "soupsieve==4.1.6"),
    "python_calamine": ("python-calamine==0.12.0",),
    "xlrd": ("xlrd==2.0.2",),
}
# Many static hosts have no media type for .mjs, and browsers refuse a module without one.
PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
    "package.json": "package.json",
}
_STDLIB = "python_stdlib.zip"
_AT_START = ("numpy", "pydantic")
_NOT_RUN = re.compile(r"/tests/|^numpy/f2py/|^numpy/_core/include/|\.(pyi|pxd|a)$")
_PATIENCE_SECONDS = 900

Tell = Callable[[str], None]


def gather(tell: Tell) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The interpreter's files by name, and each pack as one archive."""
    interpreter = _cached(f"pyodide-{PYODIDE}", _fetch_pyodide, tell)
    files = {path.name: path for path in interpreter.iterdir()}
    packs = {
        name: _cached(f"{name}-{_digest(pins)}", partial(_fetch_wheels, pins), tell) / "pack.zip"
        for name, pins in PACKS.items()
    }
    starting = {name: packs[name] for name in _AT_START}
    key = _digest([PYODIDE, *(path.parent.name for path in starting.values())])
    try:
        compiled = _cached(f"bytecode-{key}", partial(_compile, interpreter, starting), tell)
    except (OSError, subprocess.SubprocessError):
        tell("Node.js could not compile the browser's Python, so the site will start more slowly. Update it.")
    else:
        files[_STDLIB] = compiled / _STDLIB
        packs |= {name: compiled / name for name in starting}
    return _contents(files), _contents(packs)


def _contents(paths: Mapping[str, Path]) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in paths.items()}


def _digest(pins: Iterable[str]) -> str:
    return hashlib.sha256(" ".join((*pins, *_TARGET)).encode()).hexdigest()[:10]


def archive(files: Mapping[str, bytes]) -> bytes:
    """A zip archive with no dates in it, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as out:
        for name, content in sorted(files.items()):
            out.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _cached(name: str, fetch: Callable[[Path], None], tell: Tell) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "adaboost-playground"
    folder = cache / name
    if not folder.exists():
        tell(f"Preparing {name} in {cache}")
        cache.mkdir(parents=True, exist_ok=True)
        # The folder appears whole or not at all, even if this is interrupted or runs twice at once.
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            fresh = Path(scratch) / name
            fresh.mkdir()
            fetch(fresh)
            if not folder.exists():
                fresh.rename(folder)
    return folder


def _fetch_pyodide(folder: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise _missing("npm", "Install Node.js, which brings it")
    _run("npm", [npm, "pack", f"pyodide@{PYODIDE}", "--ignore-scripts", "--loglevel=error"], folder)
    [tarball] = folder.glob("*.tgz")
    with tarfile.open(tarball) as package:
        for name, new_name in PYODIDE_FILES.items():
            member = package.extractfile(f"package/{name}")
            assert member
            (folder / new_name).write_bytes(member.read())
    tarball.unlink()


def _fetch_wheels(pins: Iterable[str], folder: Path) -> None:
    if importlib.util.find_spec("pip") is None:
        raise _missing("pip", "Add it with python -m ensurepip")
    options = ("--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:", *_TARGET)
    _run("pip", [sys.executable, "-m", "pip", "download", *options, "--dest", ".", *pins], folder)
    files: dict[str, bytes] = {}
    for path in list(folder.glob("*.whl")):
        files |= bytecode.unzipped(path.read_bytes())
        path.unlink()
    run = {name: content for name, content in files.items() if not _NOT_RUN.search(name)}
    (folder / "pack.zip").write_bytes(archive(run))


def _compile(interpreter: Path, packs: Mapping[str, Path], folder: Path) -> None:
    """Writes the standard library and these packs anew, with bytecode in them."""
    # `work` lies in the same temporary directory as `folder`, and is deleted with that directory.
    work = folder.with_name("work")
    work.mkdir()
    for name, new_name in PYODIDE_FILES.items():
        shutil.copy(interpreter / new_name, work / name)
    command = bytecode.command(work, [path.resolve() for path in packs.values()])
    subprocess.run(command, cwd=work, capture_output=True, check=True, timeout=_PATIENCE_SECONDS)
    compiled = (work / "bytecode.zip").read_bytes()
    for name, path in {_STDLIB: interpreter / _STDLIB, **packs}.items():
        (folder / name).write_bytes(archive(bytecode.in_place_of_source(path.read_bytes(), compiled)))


def _run(client: str, command: list[str], folder: Path) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=_PATIENCE_SECONDS
        )
        reason = done.returncode and (" ".join(done.stderr.split())[:600] or "it gave no reason")
    except subprocess.TimeoutExpired:
        reason = "it took too long"
    if reason:
        message = f"{client} could not fetch the browser's Python. Check the network and try again: {reason}"
        raise OSError(message)


def _missing(client: str, remedy: str) -> OSError:
    message = (
        f"A static site needs {client} once, to fetch the browser's Python, and {client} was not found. "
        f"{remedy}, or use --html, which needs neither npm nor pip."
    )
    return FileNotFoundError(message)
