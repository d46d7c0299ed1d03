"""A finger, a clicker and a double click do what was meant, and the page shows nothing that misleads."""

import re

import pytest
from browsing import PHONE, place_of, read, trained, until
from playwright.sync_api import expect

MOMENT = "[state.round, state.step, state.trial, state.point, state.solo, state.request]"
XOR = "points=0,0;1,1;0,1;1,0&labels=1,1,-1,-1"


def swipe(page, target, across, down):
    """Real touch input, from which the browser itself decides whether to scroll."""
    target.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
    box = target.bounding_box()
    x, y = box["x"] + 0.7 * box["width"], box["y"] + box["height"] / 2
    path = [[{"x": x + across * i / 6, "y": y + down * i / 6}] for i in range(7)]
    session = page.context.new_cdp_session(page)
    before = page.evaluate("scrollY")
    for kind, points in zip(["Start", *["Move"] * 7, "End"], [*path, path[-1], []], strict=True):
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        page.wait_for_timeout(30)
    return page.evaluate("scrollY") - before


def test_a_scroll_changes_nothing_wherever_it_starts(visitor):
    link = "dataset=moons&round=7&view=why&point=3"
    page = visitor.open(link, viewport=PHONE, has_touch=True, is_mobile=True)
    before = read(page, MOMENT)
    for start in [".surface", "#transport input", ".why .chart", "#story .chart", "#sum", ".slider input"]:
        assert swipe(page, page.locator(start).first, 8, -90) > 0, start
        assert read(page, MOMENT) == before, start

    chart = page.locator("#story .chart")
    swipe(page, chart, -60, 4)
    dragged_to = read(page, "state.round")
    assert dragged_to > 7
    chart.tap(position={"x": 0.9 * chart.bounding_box()["width"], "y": 30})
    until(page, f"state.round > {dragged_to}")


def test_a_clicker_steps_whatever_was_clicked_last(visitor):
    page = visitor.open("dataset=moons&view=table")
    menu = page.get_by_role("combobox", name="Algorithm")
    slider = page.get_by_role("slider", name="Most rounds")
    for control, step in [(slider, "weigh"), (menu, "pick"), (page.locator(".sheet td").first, "vote")]:
        control.click()
        if control is menu:
            page.keyboard.press("Escape")
        trained(page)
        request = read(page, "state.request")
        page.keyboard.press("PageDown")
        assert read(page, "[state.round, state.step, state.request]") == [1, step, request]

    # Whoever tabs to a slider is working that slider.
    menu.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("PageDown")
    assert read(page, "state.request.rounds") < request["rounds"]


def test_a_clicker_turns_a_lesson_and_leaves_its_slider(visitor):
    page = visitor.open("lesson=margins", viewport={"width": 1920, "height": 1080})
    page.get_by_role("slider", name="Round", exact=True).click()
    before = read(page, "state.lesson_step")
    page.keyboard.press("PageDown")
    until(page, f"state.lesson_step > {before}")


@pytest.mark.parametrize("dataset", ["five-points", "ten-points"])
def test_a_double_click_adds_one_point(visitor, dataset):
    page = visitor.open(f"dataset={dataset}&tool=add")
    expect(page.locator(".draw")).to_be_visible()
    count = read(page, "state.run.points.length")
    x, y = place_of(page, [1.5, 1.5])
    page.mouse.dblclick(x, y + 40)
    trained(page)
    assert read(page, "state.run.points.length") == count + 1


def test_what_is_disabled_says_why(visitor):
    page = visitor.open(f"{XOR}&tool=add", has_touch=True)
    why = "No stump does better than guessing"
    expect(page.locator(".draw")).to_contain_text(why)
    play, bubble = page.get_by_role("button", name="Play"), page.get_by_role("tooltip")
    for ask in [lambda: play.tap(force=True), play.hover, lambda: page.keyboard.press("Space")]:
        ask()
        expect(bubble).to_contain_text(why)
        page.keyboard.press("Escape")
        expect(bubble).to_be_hidden()
    page.locator(".draw").get_by_role("button", name="Try depth 2").click()
    expect(play).to_be_enabled()

    page.get_by_role("button", name="Iris").click()
    expect(page.get_by_role("option", name="Random forest")).to_be_enabled()
    expect(page.get_by_role("option", name="LogitBoost")).to_have_count(0)
    page.get_by_role("tab", name="Theory").click()
    expect(page.locator(".theory")).to_contain_text("two classes")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    expect(page.locator("[aria-disabled=true]:not([aria-description]), :disabled:not(option)")).to_have_count(
        0
    )


def test_a_table_shows_whole_numbers_and_counts_the_rows_out_of_sight(visitor):
    page = visitor.open("dataset=iris&round=3&view=table", viewport={"width": 1440, "height": 900})
    box = page.get_by_role("group", name="Table")
    expect(box.locator("tbody tr")).to_have_count(150)
    assert box.evaluate("(box) => box.scrollWidth <= box.clientWidth + 1")

    page.set_viewport_size(PHONE)
    expect(box).to_have_attribute("data-more", re.compile(r"↓ 1\d\d more rows · More columns"))
    for cell in box.locator("tbody tr").first.locator("td:visible").all():
        place, edge = cell.bounding_box(), box.bounding_box()
        whole = place["x"] + place["width"] <= edge["x"] + edge["width"] + 2
        expect(cell).to_have_css("opacity", "1" if whole else "0")
    box.evaluate("(box) => box.scrollTo(1e4, 1e4)")
    expect(box).not_to_have_attribute("data-more", re.compile("."))

    page.get_by_role("button", name="Ten points").click()
    expect(box.locator("tbody tr")).to_have_count(10)
    assert box.evaluate("(box) => box.scrollHeight <= box.clientHeight + 1")


def test_timestamps_are_printed_in_full(visitor):
    start = 1_700_000_000_000_000
    page = visitor.open(f"points={start + 10};{start + 20};{start + 60}&labels=1,1,-1&round=1")
    expect(page.locator("#caption")).to_contain_text(f"≤ {start + 40}")
    ticks = [int(text) for text in page.locator(".scatter .xtick text").all_text_contents()]
    assert len(set(ticks)) > 1
    assert all(start < tick < start + 70 for tick in ticks)
    page.mouse.move(*place_of(page, [start + 33]))
    expect(page.locator(".tip")).to_contain_text(f"= {start + 33}")
