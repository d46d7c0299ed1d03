"""The static site on a plain file server, under a sub-path. The first run fetches its runtime."""

import io
import json
import os
import shutil
import zipfile
from pathlib import Path

import httpx
import openpyxl
import pytest
import xlwt
from browsing import place_of, read, trained, until, wait_for_plot
from framing import host_page, iframe, plotted
from hosting import export, static_host
from playwright.sync_api import expect

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="a static site needs npm")

PATIENCE = 120
LESSON = {
    "format": 1,
    "title": "Our own",
    "steps": [{"state": "dataset=ten-points&round=1", "text": "Look."}],
}
ROWS = [
    ("密度", "含糖率", "好瓜"),
    (0.697, 0.46, "是"),
    (0.774, 0.376, "是"),
    (0.666, 0.091, "否"),
    (0.243, 0.267, "否"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    (folder / "ours.json").write_text(json.dumps(LESSON))
    options = ("--link", "round=2", "--lesson", folder / "ours.json", "--record", "dataset=xor&depth=2")
    export("--site", folder / "ml/boost", *options)
    return folder


@pytest.fixture(scope="module")
def site(folder):
    with static_host(folder) as url:
        yield f"{url}/ml/boost"


def call(page, *arguments):
    """An operation's answer, or its refusal."""
    return page.evaluate(
        "async (a) => (await import('playground/client/client.js')).call(...a).catch((error) => error.cause)",
        list(arguments),
    )


def alike(expected):
    """NumPy's exp and log may differ in the last place from one build to another."""
    if isinstance(expected, dict):
        return {key: alike(value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [alike(value) for value in expected]
    return pytest.approx(expected, rel=1e-11, abs=1e-14) if isinstance(expected, float) else expected


def test_the_picture_comes_before_the_engine_and_a_drawn_point_trains_as_on_the_server(visitor, site, server):
    page, held = visitor.page(), []
    page.context.route("**/*.wasm", lambda route: held.append(route))
    page.goto(f"{site}/")
    wait_for_plot(page)
    expect(page.get_by_role("progressbar", name="Loading the engine")).to_be_visible()
    expect(page.get_by_role("slider", name="Round", exact=True)).to_have_value("2")

    page.get_by_role("button", name="Draw", exact=True).click()
    expect(page.locator("[data-part=tools]")).to_be_visible()
    page.mouse.click(*place_of(page, (1.8, 1.7)))
    until(page, "state.request.points?.length === 6")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    until(page, "state.run.request === state.request && state.run.rounds.length", PATIENCE)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    request = read(page, "state.request")
    served = httpx.post(f"{server}/api/v1/train", json=request).json()
    assert call(page, "train", request) == alike(served)
    assert read(page, "state.run.rounds.map((r) => r.alpha)") == alike([r["alpha"] for r in served["rounds"]])


def test_every_operation_answers_as_the_server_does(visitor, site, server, tmp_path):
    page, fetched = visitor.page(), []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{site}/")
    parts = ["weights", "regions", "margins", "candidate_errors", "worksheet"]
    model = {"classes": [-1, 1], "learners": [{"label": 1, "score": 0.5}], "points": [[0, 0]]}
    # Its regions have more corners than the browser's 32-bit indices can number.
    deep = {"dataset": "moons", "flip": 0.2, "size": 2000, "depth": 6, "rounds": 200}
    for path, body in [
        ("train", {"dataset": "spiral", "size": 80, "rounds": 20, "test_share": 0.3, "include": parts}),
        ("train", {"dataset": "rings", "rounds": 20, "depth": 3, "include": []}),
        *(
            ("train", {"dataset": "moons", "algorithm": name, "include": []})
            for name in ("real", "gentle", "logit")
        ),
        ("train", {"dataset": "ten-points", "rounding": {"error": 3, "alpha": 4, "weights": 4}, "grid": 10}),
        ("train", {"dataset": "moons", "rounds": "many"}),
        ("train", {"dataset": "moons", "size": 500_000}),
        ("train", {"dataset": "iris", "rounds": 5}),
        ("train", {**deep, "include": ["regions"], "include_rounds": [200]}),
        ("predict", model),
        ("datasets/moons", None),
        ("export", {"request": {"dataset": "ten-points"}, "kind": "worksheet_latex"}),
        ("practice/007", None),
        ("practice/check", {"seed": "学号 7"}),
        ("practice/keys", {"seeds": ["007", "李雷"]}),
        ("practice/sheets", {"seeds": ["007"], "key": True, "lang": "zh"}),
    ]:
        served = httpx.request("POST" if body else "GET", f"{server}/api/v1/{path}", json=body, timeout=60)
        expected = served.json() if served.is_success else served.json()["detail"][0]
        assert call(page, path, body) == alike(expected), (path, body)

    book, workbook = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(workbook)
    text = "\n".join(",".join(map(str, row)) for row in ROWS).encode("gbk")
    old_book, old_workbook = xlwt.Workbook(), io.BytesIO()
    sheet = old_book.add_sheet("data")
    for down, row in enumerate(ROWS):
        for across, value in enumerate(row):
            sheet.write(down, across, value)
    old_book.save(old_workbook)
    contents = {"bs4": text, "python_calamine": workbook.getvalue(), "xlrd": old_workbook.getvalue()}
    for reader, content in contents.items():
        assert not any(reader in url for url in fetched)
        page.get_by_role("button", name="Import", exact=True).click()
        page.locator("dialog input[type=file]").set_input_files(
            {"name": "t", "mimeType": "", "buffer": content}
        )
        with page.expect_file_chooser(timeout=PATIENCE * 1000) as asked:
            page.get_by_role("button", name="+ Test file").click(timeout=PATIENCE * 1000)
        asked.value.set_files({"name": "more", "mimeType": "", "buffer": content})
        expect(page.get_by_role("dialog")).to_contain_text("4 test points")
        page.get_by_role("button", name="Use these points").click()
        trained(page)
        assert read(page, "[state.run.names, state.run.labels]") == [["密度", "含糖率"], list("是是否否")]
        assert any(reader in url for url in fetched)

    page.get_by_role("button", name="Share").click()
    assert f"{site}/embed.html#" in page.get_by_label("HTML to paste").input_value()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save one file").click()
    saved.value.save_as(tmp_path / "run.html")
    page.goto((tmp_path / "run.html").as_uri())
    expect(page.locator("#legend .chip")).to_have_text(["否", "是"])


def test_elements_and_lessons_start_from_recordings_and_load_no_engine(visitor, site, tmp_path):
    elements = '<adaboost-playground dataset="moons" round="5" height="300"></adaboost-playground>'
    elements += '<adaboost-playground dataset="xor" depth="2" height="300"></adaboost-playground>'
    body = f'<script src="{site}/element.js"></script>{elements}'
    body += iframe(f"{site}/embed.html#lesson=ours", attributes="id=lesson")
    with static_host(tmp_path) as url:
        page = host_page(visitor, tmp_path, url, body)
        assert read(plotted(page), "[state.run.points.length, state.round]") == [200, 5]
        assert read(plotted(page, "[dataset=xor] iframe"), "state.run.options.depth") == 2
        expect(plotted(page, "#lesson").get_by_role("heading", name="Our own")).to_be_visible()
        assert page.workers == []


def test_practice_trains_in_a_sandboxed_frame_where_the_host_allows_any_origin(visitor, folder, tmp_path):
    with static_host(folder, {"Access-Control-Allow-Origin": "*"}) as url:
        page = host_page(
            visitor, tmp_path, tmp_path.as_uri(), iframe(f"{url}/ml/boost/embed.html#practice=007")
        )
        expect(page.frame_locator("iframe").locator(".cells select")).to_be_visible(timeout=PATIENCE * 1000)


def test_a_failed_download_is_told_and_tried_again(visitor, site):
    page = visitor.page()
    # Each fails once: the worker's script, the runtime's module and a package.
    for pattern in ("**/client/python.js", "**/pyodide.asm.js", "**/numpy-*.zip"):
        page.context.route(pattern, lambda route: route.abort(), times=1)
    page.goto(f"{site}/#dataset=spiral&size=30")
    expect(page.get_by_role("alert")).to_contain_text("can’t be reached")
    until(page, "state.run?.points.length === 30 && !state.notice", PATIENCE)


def test_what_every_start_imports_is_bytecode_and_no_data_need_be_named(tmp_path):
    export("--site", tmp_path)
    names = {name for path in tmp_path.rglob("*.zip") for name in zipfile.ZipFile(path).namelist()}
    for module in ("numpy/__init__", "pydantic/main", "dataclasses"):
        assert names & {f"{module}.py", f"{module}.pyc"} == {f"{module}.pyc"}


def test_without_node_a_cached_runtime_is_exported_as_source(folder, tmp_path):
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "adaboost-playground"
    shutil.copytree(cache, tmp_path / cache.name, ignore=shutil.ignore_patterns("bytecode-*", "tmp*"))
    bare = os.environ | {"PATH": "", "XDG_CACHE_HOME": str(tmp_path)}
    assert "start more slowly" in export("--site", tmp_path / "site", env=bare).stderr
    [numpy] = (tmp_path / "site").rglob("numpy-*.zip")
    assert "numpy/__init__.py" in zipfile.ZipFile(numpy).namelist()


def test_opened_from_disk_it_says_that_it_needs_a_host(browser, folder):
    with browser.new_page() as page:
        page.goto((folder / "ml/boost/index.html").as_uri())
        expect(page.get_by_text("not from disk")).to_be_visible()


def test_deep_trees_and_draws_are_the_servers_on_the_browsers_32_bits(visitor, site, server):
    page = visitor.page()
    page.goto(f"{site}/")
    wait_for_plot(page)
    gaps = {"points": [[k % 7, None if k % 5 == 0 else k] for k in range(30)], "targets": [*range(30)]}
    for asked in (
        {"dataset": "rings", "depth": 7, "resample": True},
        {"dataset": "hills", "size": 40, "subsample": 0.5, "loss": "absolute", "depth": 6},
        {"dataset": "sine", "size": 40, "algorithm": "r2", "depth": 3},
        {"dataset": "penguins", "algorithm": "forest"},
        {**gaps, "algorithm": "forest"},
    ):
        request = {**asked, "rounds": 2, "include": ["counts", "regions"]}
        assert call(page, "train", request) == alike(
            httpx.post(f"{server}/api/v1/train", json=request).json()
        )
