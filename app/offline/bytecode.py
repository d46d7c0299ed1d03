"""Compiles the modules that the browser's Python imports at every start, which halves that start.

Bytecode belongs to one version of Python, so Pyodide itself makes it, under Node.js.
"""

import io
import zipfile
from pathlib import Path

# Modules that this does not reach stay as source, which is smaller and works as well.
_COMPILER = """
import dataclasses, decimal, fractions, importlib.resources, importlib.util, json, marshal, sys, zipfile
import numpy.random, numpy.typing, pydantic

pydantic.create_model("Model", field=(list[int] | None, pydantic.Field(None)))
specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
with zipfile.ZipFile("/bytecode.zip", "w") as out:
    for spec in {spec.name: spec for spec in specs if spec}.values():
        if str(spec.origin).endswith(".py"):
            path = spec.name.replace(".", "/") + "/__init__" * (spec.name == spec.parent) + ".pyc"
            code = marshal.dumps(spec.loader.get_code(spec.name))
            out.writestr(path, importlib.util.MAGIC_NUMBER + bytes(12) + code)
"""
_SCRIPT = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const [compiler, ...packs] = process.argv.slice(2);
const python = await loadPyodide();
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
for (const pack of packs) python.unpackArchive(new Uint8Array(readFileSync(pack)), "zip", { extractDir });
python.runPython("import importlib; importlib.invalidate_caches()");
python.runPython(readFileSync(compiler, "utf8"));
writeFileSync("bytecode.zip", python.FS.readFile("/bytecode.zip"));
"""


def command(folder: Path, packs: list[Path]) -> list[str]:
    """What to run in `folder`, which holds Pyodide's files, for it to write bytecode.zip there."""
    (folder / "compile.mjs").write_text(_SCRIPT)
    (folder / "compile.py").write_text(_COMPILER)
    return ["node", "compile.mjs", "compile.py", *map(str, packs)]


def in_place_of_source(archive: bytes, bytecode: bytes) -> dict[str, bytes]:
    """An archive's files, with each module that has been compiled as its bytecode alone."""
    files, compiled = unzipped(archive), unzipped(bytecode)
    kept = {name: content for name, content in files.items() if f"{name}c" not in compiled}
    return kept | {name: content for name, content in compiled.items() if name.removesuffix("c") in files}


def unzipped(archive: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}
