"""The page fits a phone and a projector, in both themes and languages, and is accessible."""

import pytest
from browsing import LAPTOP, PHONE, axe_violations, first_picture_bytes, read, until
from playwright.sync_api import expect

PROJECTOR = {"width": 1920, "height": 1080}
OVERFLOW = "[scrollWidth - clientWidth, scrollHeight - clientHeight]"


def overflow(page, selector):
    return page.locator(selector).evaluate(
        f"({{scrollWidth, clientWidth, scrollHeight, clientHeight}}) => {OVERFLOW}"
    )


@pytest.mark.parametrize(
    ("link", "viewport"),
    [
        ("round=3", LAPTOP),
        ("round=2&view=why&theme=dark&lang=zh", LAPTOP),
        ("dataset=ten-points&round=2&view=table&point=3", PHONE),
        ("dataset=rings&test_share=0.3&round=9&view=theory&theory=confusion&theme=dark", PHONE),
    ],
)
def test_no_accessibility_violations(visitor, link, viewport):
    page = visitor.open(link, viewport=viewport)
    for summary in page.locator("summary").all():
        summary.click()
    expect(page.locator("[data-part=speed]")).to_be_visible()
    assert axe_violations(page) == []


@pytest.mark.parametrize("viewport", [LAPTOP, PROJECTOR], ids=["laptop", "projector"])
def test_everything_shows_without_scrolling_or_jumping(visitor, viewport):
    page = visitor.open(viewport=viewport)
    places = set()
    for _ in range(12):
        page.keyboard.press("ArrowRight")
        assert overflow(page, "html") == overflow(page, "#view-round") == [0, 0]
        places.add(str([page.locator(part).bounding_box() for part in (".surface", ".play", "#curve")]))
    assert len(places) == 1


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_phone_shows_the_stage_the_step_buttons_and_the_formula_together(visitor, lang):
    page = visitor.open(f"round=1&lang={lang}", viewport=PHONE, has_touch=True, is_mobile=True)
    for step in page.locator(".steps button").all():
        step.tap()
        for part in (".surface", "#transport", ".steps", ".formula math >> nth=-1"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert overflow(page, "html")[0] == 0


def test_the_picture_and_the_controls_do_not_wait_for_plotly(visitor):
    page = visitor.page()
    page.route("**/plotly.min.js", lambda route: None)
    page.goto(f"{visitor.server}/#round=1", wait_until="commit")
    expect(page.locator(".formula")).to_contain_text("0.6931")
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".count")).to_have_text("2 / 3")
    until(page, "stage.places.length")
    marks = "document.querySelectorAll('#stage canvas')[1].getContext('2d')"
    assert read(page, f"[...{marks}.getImageData(...stage.places[2], 1, 1).data]") == [0x1F, 0x74, 0xC4, 255]
    assert page.evaluate("window.Plotly") is None


def test_the_first_picture_is_light(visitor):
    assert 10_000 < first_picture_bytes(visitor.page(), visitor.server) < 55_000


def test_a_later_rounds_first_picture_waits_for_its_regions(visitor):
    page = visitor.page()
    page.route("**/stage/regions.js", lambda route: None)
    page.goto(f"{visitor.server}/#dataset=moons&round=12", wait_until="commit")
    expect(page.locator(".count")).to_contain_text("12 /")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))")
    marks = "performance.getEntriesByName('first picture').length"
    assert read(page, f"[stage.places.length, {marks}]") == [0, 0]
    page.unroute("**/stage/regions.js")
    until(page, f"stage.places.length && {marks}")


def test_a_phone_keeps_the_stage_in_view_over_the_controls(visitor):
    page = visitor.open("dataset=moons", viewport=PHONE)
    page.get_by_role("slider", name="Tree depth").click()
    for part in (".surface", "[data-part=depth]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
