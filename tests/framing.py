"""What the tests of embedding share: a host page, and looking into its frames."""

import re
from html import escape
from pathlib import Path

from browsing import wait_for_plot

MANUAL = (Path(__file__).parents[1] / "docs/embedding.md").read_text(encoding="utf-8")
CARDS = ["header", "guide", "stage", "panel", "curve", "sum", "controls"]


def snippet(heading, language):
    """The first block in that language under a heading of docs/embedding.md."""
    section = re.split(rf"(?m)^#+ {re.escape(heading)}\n", MANUAL)[1]
    return re.search(rf"(?ms)^```{language}\n(.*?)^```", section)[1]


def iframe(src, width=760, height=440, attributes='sandbox="allow-scripts"'):
    return f'<iframe src="{escape(src)}" width={width} height={height} style=border:0 {attributes}></iframe>'


def host_page(visitor, folder, url, body, **options):
    """Opens a page with this body from the static host that serves `folder` at `url`."""
    (folder / "host.html").write_text(f"<!doctype html><meta charset=utf-8>{body}", encoding="utf-8")
    page = visitor.page(**options)
    page.goto(f"{url}/host.html")
    return page


def plotted(page, selector="iframe"):
    """A frame, once Plotly has drawn in it."""
    element = page.locator(selector).first.element_handle()
    element.scroll_into_view_if_needed()
    wait_for_plot(page.frame_locator(selector).first)
    return element.content_frame()


def cards(frame):
    return [name for name in CARDS if frame.locator(f"[data-part={name}]").is_visible()]


def overflowing(frame):
    """Whatever has a scrollbar, and any card or play control that sticks out of the box."""
    return frame.evaluate(
        """() => [...document.querySelectorAll("*")].filter((element) => {
          const style = getComputedStyle(element);
          const bars = element === document.documentElement || style.scrollbarWidth !== "none";
          const scrolls = (overflow, more) =>
            (/auto|scroll/.test(overflow) || !element.parentElement) && more > 1;
          const { right, bottom } = element.getBoundingClientRect();
          const outside = right > innerWidth + 1 || bottom > innerHeight + 1;
          return (
            (bars && scrolls(style.overflowY, element.scrollHeight - element.clientHeight)) ||
            (bars && scrolls(style.overflowX, element.scrollWidth - element.clientWidth)) ||
            (element.matches(".card, #transport > *") && outside)
          );
        }).map((element) => element.id || element.className || element.tagName)"""
    )


def resize(page, frame, width, height):
    page.locator("iframe").evaluate(
        "(e, [w, h]) => Object.assign(e, { width: w, height: h })", [width, height]
    )
    frame.evaluate(
        """async ([width, height]) => {
          const frame = () => new Promise(requestAnimationFrame);
          while (innerWidth !== width || innerHeight !== height) await frame();
          await frame();
          await frame();
        }""",
        [width, height],
    )
