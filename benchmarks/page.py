"""Times the whole page in Chromium: frames while playing and scrubbing, edits, and the first picture."""

import statistics
import sys
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browsing import LAPTOP, first_picture_bytes, until, wait_for_plot
from chromium import launch
from serving import serving

PROBES = Path(__file__).with_suffix(".js")
FRAME_TARGETS = {300: "1.1x", 1000: "1.5x", 10_000: "usable"}


def open_moons(browser: Browser, url: str, size: int) -> Page:
    page = browser.new_page(viewport=LAPTOP)
    page.route("**/probes.js", lambda route: route.fulfill(path=PROBES, content_type="text/javascript"))
    page.goto(f"{url}/#dataset=moons&size={size}&rounds=100")
    wait_for_plot(page)
    until(page, "state.run.weights(100)")
    page.evaluate("async () => { window.probes = await import('/probes.js') }")
    # Intercepting requests slows every one of them.
    page.unroute("**/probes.js")
    page.wait_for_timeout(1000)
    return page


def report(name: str, times: list[float], frame: float, target: str) -> None:
    median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    print(f"{name:<42}{median:>8.1f}{slow:>8.1f}{median / frame:>8.2f}x  {target}")


def main() -> None:
    with serving() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        print(f"{'ms':<42}{'median':>8}{'90%':>8}{'/ idle':>9}  target")
        for size, target in FRAME_TARGETS.items():
            page = open_moons(browser, server.url, size)
            frame = statistics.median(page.evaluate("probes.idle()"))
            for name, probe in [
                ("playing", "play('auto')"),
                ("playing flat out", "play('60')"),
                ("scrubbing", "scrub()"),
            ]:
                report(f"{size:,} points, a frame {name}", page.evaluate(f"probes.{probe}"), frame, target)
            for name, probe in [("a changed option", "option()"), ("a moved point", "drag()")]:
                report(
                    f"{size:,} points, {name}", page.evaluate(f"probes.{probe}"), frame, "2x" * (size == 300)
                )
            page.close()
        weight = first_picture_bytes(browser.new_page(viewport=LAPTOP), server.url)
        print(f"The first picture needs {weight / 1000:.1f} kB gzipped; target 70")


if __name__ == "__main__":
    main()
