"""Times the same runs through Python, REST, the command line, the page and the static site.

The inputs are of shapes that nothing was tuned on. python benchmarks/interfaces.py
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import adaboost
from adaboost_playground.tables import read_table

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browsing import LAPTOP, wait_for_plot
from chromium import launch
from hosting import export, static_host
from serving import ADABOOST, serving

# name: points, classes, decimals of the coordinates, options
RUNS = {
    "300 points, 100 rounds": (300, 2, 4, {"rounds": 100}),
    "30 classes, 2,000 points, 100 rounds": (2_000, 30, 4, {"rounds": 100}),
    "depth 8, 2,000 points, 100 rounds": (2_000, 2, 4, {"rounds": 100, "depth": 8}),
    "repeated values, 20,000 points, 100 rounds": (20_000, 2, 1, {"rounds": 100}),
    "300 points, 2,000 rounds": (300, 2, 4, {"rounds": 2_000}),
    "50,000 points, 50 rounds": (50_000, 2, 4, {"rounds": 50}),
}
FILE_ROWS = 50_000
INTERFACES = ("Python", "REST", "command", "page", "static site")

# From the edit until its run has been drawn; then a rest, for the weights that follow.
TRAIN_ON_PAGE = """async (text) => {
  const { state, update } = await import("playground/state/store.js");
  const request = JSON.parse(text);
  const start = performance.now();
  update({ request, follow: true });
  while (state.run?.request !== request) await new Promise(requestAnimationFrame);
  await new Promise((done) => setTimeout(done));
  const time = performance.now() - start;
  if (state.notice) throw new Error(state.notice.msg);
  while (!state.run.weights(1)) await new Promise((done) => setTimeout(done, 50));
  await new Promise((done) => setTimeout(done, 700));
  return time / 1000;
}"""
READ_ON_PAGE = """async (text) => {
  const { call } = await import("playground/client/client.js");
  const start = performance.now();
  await call("import", new Blob([text]));
  return (performance.now() - start) / 1000;
}"""


def sectors(size, classes, decimals):
    """Gaussian points, classed by a noisy angle."""
    random = np.random.RandomState(1)
    points = random.standard_normal((size, 2))
    turns = np.arctan2(*points.T) / np.pi + random.standard_normal(size) / classes / 2
    return {
        "points": points.round(decimals).tolist(),
        "labels": (turns * classes // 1 % classes).astype(int).tolist(),
    }


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def post(url, content):
    with urllib.request.urlopen(
        urllib.request.Request(url, content, {"Content-Type": "application/json"})
    ) as reply:
        return reply.read()


def report(name, calls, pages, script, text):
    """The median of three turns, after one that warms up."""
    jobs = [partial(seconds, call) for call in calls] + [
        partial(page.evaluate, script, text) for page in pages
    ]
    times = [statistics.median([job() for _ in range(4)][1:]) for job in jobs]
    print(f"{name:<46}" + "".join(f"{1000 * each:>12,.1f}" for each in times), flush=True)


def compare(url, pages, file):
    command = partial(subprocess.run, [*ADABOOST, "train", file], check=True, capture_output=True)
    print(f"{'ms':<46}" + "".join(f"{name:>12}" for name in INTERFACES))
    for name, (*shape, options) in RUNS.items():
        request = {**sectors(*shape), **options, "stop_at_zero_error": False}
        file.write_text(json.dumps({"format": 1, "request": request}))
        body = json.dumps({**request, "include": []}).encode()
        calls = [partial(adaboost.train, **request), partial(post, f"{url}/api/v1/train", body), command]
        report(name, calls, pages, TRAIN_ON_PAGE, json.dumps(request))

    rows = zip(*sectors(FILE_ROWS, 2, 4).values(), strict=True)
    table = "x,y,label\n" + "".join(f"{x},{y},{label}\n" for (x, y), label in rows)
    file.write_text(table)
    content = table.encode()
    calls = [partial(read_table, content), partial(post, f"{url}/api/v1/import", content), command]
    report(f"reading {FILE_ROWS:,} rows of CSV", calls, pages, READ_ON_PAGE, table)


def main():
    with tempfile.TemporaryDirectory() as scratch, serving() as server, sync_playwright() as playwright:
        folder = Path(scratch)
        export("--site", folder / "site")
        browser = launch(playwright)
        with static_host(folder / "site") as site:
            pages = [browser.new_page(viewport=LAPTOP) for _ in range(2)]
            for page, url in zip(pages, (server.url, site), strict=True):
                page.goto(url)
                wait_for_plot(page)
            compare(server.url, pages, folder / "data")


if __name__ == "__main__":
    main()
