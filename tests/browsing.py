"""What browser tests share: opening the playground, reading its state and checking its accessibility."""

from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 640}


class Visitor:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.faults = [], []

    def page(self, **options):
        """A blank, watched page in a new context with Playwright's `options`."""
        context = self.browser.new_context(**{"viewport": LAPTOP, **options})
        context.on("request", self._check_host)
        context.on("weberror", lambda error: self.faults.append(error.error.stack or str(error.error)))
        context.on("console", self._check_policy)
        self.contexts.append(context)
        return context.new_page()

    def open(self, link="", **options):
        """The playground at a link, once Plotly has drawn it."""
        page = self.page(**options)
        page.goto(f"{self.server}/#{link}")
        wait_for_plot(page)
        return page

    def leave(self):
        for context in self.contexts:
            context.close()
        assert self.faults == []

    def _check_host(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname not in ("127.0.0.1", "localhost"):
            self.faults.append(f"asked another host: {request.url}")

    def _check_policy(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


def wait_for_plot(page):
    expect(page.locator(".scatter .main-svg").first).to_be_attached()


def read(page, expression):
    """The value of a JavaScript expression in which `state` and `stage` are the page's own."""
    return page.evaluate(
        f"""async () => {{
          const {{ state }} = await import("playground/state/store.js");
          const {{ stage }} = await import("playground/stage/stage.js");
          return {expression};
        }}"""
    )


def until(page, expression, seconds=20):
    """Waits for such an expression to hold."""
    for _ in range(seconds * 40):
        if read(page, f"Boolean({expression})"):
            return
        page.evaluate("new Promise((done) => setTimeout(done, 25))")
    raise AssertionError(f"never held: {expression}")


def trained(page):
    """Waits until the run on show is that of the present request."""
    until(page, "state.run?.request === state.request")


def expect_round(page, number):
    expect(page.get_by_role("slider", name="Round", exact=True)).to_have_value(str(number))


def place_of(page, point):
    """Where data coordinates lie in the window."""
    x, y = read(page, f"stage.frame.place({list(point)})")
    box = page.locator(".surface").bounding_box()
    return box["x"] + x, box["y"] + y


def axe_violations(page):
    page.evaluate(AXE.read_text())
    found = page.evaluate("(tags) => axe.run({ runOnly: tags })", WCAG_22_AA)["violations"]
    return [(violation["id"], node["html"][:120]) for violation in found for node in violation["nodes"]]


def first_picture_bytes(page, server):
    """The size of all bodies, as sent, that the page asked for before its first picture."""
    page.goto(server)
    wait_for_plot(page)
    return page.evaluate(
        """() => {
          const [{ startTime }] = performance.getEntriesByName("first picture");
          const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
          const early = entries.filter((entry) => entry.startTime < startTime);
          return early.reduce((sum, entry) => sum + entry.encodedBodySize, 0);
        }"""
    )
