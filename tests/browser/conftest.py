import pytest
from browsing import Visitor
from chromium import launch
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)


# Not for the whole session: while Playwright runs, so does an event loop, and other tests start their own.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visitor(browser, server):
    """Opens pages, and fails the test if one throws, breaks its policy or asks another host for anything."""
    visitor = Visitor(browser, server)
    yield visitor
    visitor.leave()
