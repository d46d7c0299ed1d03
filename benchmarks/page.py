"""Times the whole page in Chromium: frames while playing and scrubbing, edits, and the first picture.

With `--limits`, Plotly moves the markers at every size and speed, to find where it stops keeping up.
With `--tables`, the score view is timed on two tables of many features.
"""

import argparse
import statistics
import sys
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browsing import LAPTOP, first_picture_bytes, until, wait_for_plot
from chromium import launch
from serving import serving

from adaboost.methods import METHODS

PROBES = Path(__file__).with_suffix(".js")
HEADINGS = f"{'ms':<42}{'median':>8}{'90%':>8}{'/ idle':>9}  target"
FRAME_TARGETS = {200: "1.1x", 300: "1.1x", 1000: "1.5x", 10_000: "usable"}


def open_moons(browser: Browser, url: str, size: int, always_plotly: bool = False) -> Page:
    return open_link(browser, url, f"dataset=moons&size={size}", always_plotly)


def open_link(browser: Browser, url: str, link: str, always_plotly: bool = False, rounds: int = 100) -> Page:
    page = browser.new_page(viewport=LAPTOP)
    if always_plotly:
        rule = "export const plotlyKeepsUp = () => true"
        page.route(
            "**/stage/pace.js*", lambda route: route.fulfill(body=rule, content_type="text/javascript")
        )
    page.route("**/probes.js", lambda route: route.fulfill(path=PROBES, content_type="text/javascript"))
    page.goto(f"{url}/#{link}&rounds={rounds}")
    wait_for_plot(page)
    until(page, "state.run.weights(state.run.rounds.length)")
    page.evaluate("async () => { window.probes = await import('/probes.js') }")
    # Intercepting requests slows every one of them.
    page.unroute_all()
    page.wait_for_timeout(1000)
    return page


def spread(times: list[float]) -> tuple[float, float]:
    return statistics.median(times), statistics.quantiles(times, n=10, method="inclusive")[-1]


def report(name: str, times: list[float], frame: float, target: str) -> None:
    median, slow = spread(times)
    print(f"{name:<42}{median:>8.1f}{slow:>8.1f}{median / frame:>8.2f}x  {target}")


def time_page(browser: Browser, url: str) -> None:
    print(HEADINGS)
    for size, target in FRAME_TARGETS.items():
        page = open_moons(browser, url, size)
        frame = statistics.median(page.evaluate("probes.idle()"))
        for name, probe, goal in [
            ("a frame playing", "play('auto')", target),
            ("a frame playing flat out", "play('60')", target),
            ("a frame scrubbing", "scrub()", target),
            ("a changed option", "option()", "2x" * (size <= 300)),
            ("a moved point", "drag()", "2x" * (size <= 300)),
        ]:
            report(f"{size:,} points, {name}", page.evaluate(f"probes.{probe}"), frame, goal)
        page.close()
    weight = first_picture_bytes(browser.new_page(viewport=LAPTOP), url)
    print(f"The first picture needs {weight / 1000:.1f} kB gzipped; target 55")


def time_tables(browser: Browser, url: str) -> None:
    print(HEADINGS)
    page = open_link(browser, url, "dataset=breast-cancer")
    frame = statistics.median(page.evaluate("probes.idle()"))
    for name, size, goals in [
        ("569 x 30", None, ("1.1x", "100 ms")),
        ("20,000 x 50", [20_000, 50], ("usable", "usable")),
    ]:
        if size:
            page.evaluate("(size) => probes.openTable(...size)", size)
            until(page, f"state.run.features === {size[1]} && state.run.weights(99)", seconds=60)
        for what, probe, goal in [
            ("a frame playing", "play('auto')", goals[0]),
            ("a frame playing flat out", "play('60')", goals[0]),
            ("a frame scrubbing", "scrub()", goals[0]),
            ("a changed option", f"option({5 if size else 21})", goals[1]),
        ]:
            report(f"{name}, {what}", page.evaluate(f"probes.{probe}"), frame, goal)
    page.close()


def time_methods(browser: Browser, url: str) -> None:
    print(HEADINGS.replace("/ idle", "/ 60ms"))
    for dataset, task in [("moons", "classes"), ("sine", "targets"), ("hills", "targets")]:
        for name in (name for name, method in METHODS.items() if task in method.tasks):
            # With stumps AdaBoost.R2 stops after a few rounds.
            depth = "&depth=3" * (task == "targets" and METHODS[name].reweighs)
            page = open_link(browser, url, f"dataset={dataset}&size=300&algorithm={name}{depth}", rounds=50)
            report(
                f"{dataset}, {name}, a changed option", page.evaluate("probes.option(9, 'Noise')"), 60, "1x"
            )
            page.close()


def time_plotly(browser: Browser, url: str) -> None:
    speeds = ["5", "auto", "20", "60"]
    print("Median and 90% of a frame in ms, by rounds a second\npoints" + "".join(f"{s:>14}" for s in speeds))
    for size in [200, 300, 500, 700, 1000]:
        page = open_moons(browser, url, size, always_plotly=True)
        runs = [spread(page.evaluate(f"probes.play('{speed}')")) for speed in speeds]
        print(f"{size:>6}" + "".join(f"{median:>8.1f}{slow:>6.1f}" for median, slow in runs))
        page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limits", action="store_true")
    parser.add_argument("--tables", action="store_true")
    parser.add_argument("--methods", action="store_true")
    asked = parser.parse_args()
    measure = time_plotly if asked.limits else time_tables if asked.tables else time_page
    measure = time_methods if asked.methods else measure
    with serving() as server, sync_playwright() as playwright:
        measure(launch(playwright), server.url)


if __name__ == "__main__":
    main()
