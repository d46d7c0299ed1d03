"""Imports run one way, and the wheel works away from the checkout."""

import ast
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib import metadata
from pathlib import Path

import httpx
import pytest
from serving import serving

ROOT = Path(__file__).parents[2]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.split(".")[0]


def test_the_engine_needs_numpy_alone():
    for path in (ROOT / "adaboost").rglob("*.py"):
        allowed = {"numpy", "scipy", "sklearn"} if path.parent.name == "sklearn" else {"numpy"}
        assert set(imported_by(path)) - sys.stdlib_module_names <= allowed, path


@pytest.mark.parametrize(("folder", "extras"), [("app", []), ("tests", ["sklearn", "test"])])
def test_all_that_is_imported_is_declared(folder, extras):
    def plain(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    optional = [line for extra in extras for line in project["optional-dependencies"][extra]]
    declared = set(map(plain, project["dependencies"] + optional))
    # The tests import their helpers by name.
    ours = {"adaboost", "adaboost_playground", *(path.stem for path in (ROOT / "tests").iterdir())}
    modules = {name for path in (ROOT / folder).rglob("*.py") for name in imported_by(path)}
    modules -= ours | sys.stdlib_module_names
    sources = metadata.packages_distributions()
    assert {name for name in modules if not declared & set(map(plain, sources[name]))} == set()


@pytest.mark.parametrize(
    "modules",
    [
        "core.operations core.refusals links.reading exports",
        "tables.operations practice.operations",
        "cli.train cli.serve",
    ],
)
def test_operations_and_commands_load_no_web_framework(modules):
    imports = "; ".join(f"import adaboost_playground.{name}" for name in modules.split())
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys; {imports}; print(*sys.modules)"], text=True
    )
    assert not {"fastapi", "starlette", "uvicorn", "sklearn"} & set(loaded.split())


def test_the_wheel_does_the_main_job_outside_the_checkout(tmp_path, five_points):
    source, home = tmp_path / "source", tmp_path / "home"
    for name in ("adaboost", "app", "static", "templates"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run([sys.executable, "-m", "build", "--wheel", source], check=True)
    venv.create(home)
    pip = [sys.executable, "-m", "pip", "--python", home, "install", "--no-deps", "--no-index"]
    subprocess.run([*pip, *source.glob("dist/*.whl")], check=True)

    # The dependencies are borrowed. A folder named in a .pth file brings no editable install along.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert {path.name for path in packages.iterdir() if not path.suffix} == {
        "adaboost",
        "adaboost_playground",
    }
    for path in source.glob("[ast]*/**/*.*"):
        top, *rest = path.relative_to(source).parts
        places = {"adaboost": "adaboost", "app": "adaboost_playground"}
        installed = packages.joinpath(places.get(top, f"adaboost_playground/{top}"), *rest)
        assert installed.exists() or top.endswith(".egg-info"), f"{path} is not in the wheel"
    shutil.rmtree(source)

    command = [Path(sysconfig.get_path("scripts", "venv", {"base": home})) / "adaboost"]
    assert b"0.6931" in subprocess.check_output([*command, "train", "--dataset", "five-points"], cwd=tmp_path)
    # A student's own file of this name must not get in the way.
    (tmp_path / "adaboost.py").write_text("raise SystemExit")
    with (
        serving(command=command, cwd=tmp_path) as server,
        httpx.Client(base_url=server.url, timeout=60) as client,
    ):
        rounds = client.post("/api/v1/train", json=five_points).json()["rounds"]
        assert [round(entry["alpha"], 4) for entry in rounds] == [0.6931, 0.973, 0.8959]
        assert "AdaBoost Playground" in client.get("/").text
        assert client.get("/static/any/js/main.js").status_code == 200
        assert client.get("/api/v1/practice/7").status_code == 200
