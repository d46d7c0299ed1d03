"""Drawing on the stage and editing the table of points."""

import pytest
from browsing import PHONE, axe_violations, place_of, read, trained, until, wait_for_plot
from playwright.sync_api import expect

import adaboost

SQUARE = 'points=2,2;8,2;8,8;2,8&labels=-1,1,1,-1&bounds={"x":[0,10],"y":[0,10]}'


def tools(page):
    return page.locator("[data-part=tools]")


def press(page, name):
    tools(page).get_by_role("button", name=name, exact=True).click()


def drawing_on(visitor, link, tool="add", **options):
    page = visitor.open(f"tool={tool}&{link}", **options)
    expect(tools(page)).to_be_visible()
    return page


def drag(page, start, end, steps=6):
    page.mouse.move(*place_of(page, start))
    page.mouse.down()
    page.mouse.move(*place_of(page, end), steps=steps)
    page.mouse.up()


def request(page):
    return read(page, "state.request")


def near(point):
    return pytest.approx(point, abs=0.06)


def test_opening_and_closing_changes_nothing_and_moves_nothing(visitor):
    page = visitor.open("dataset=moons&round=3")
    before = request(page), page.locator(".surface").bounding_box()
    page.get_by_role("button", name="Draw", exact=True).click()
    expect(tools(page)).to_be_visible()
    assert page.locator(".surface").bounding_box() == before[1]
    assert axe_violations(page) == []
    press(page, "Erase")
    page.mouse.click(*place_of(page, [-1.3, -0.7]))
    press(page, "Done")
    expect(page.get_by_role("tab", name="This round")).to_be_visible()
    assert (request(page), read(page, "state.round")) == (before[0], 3)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_drawing_from_blank_trains_and_survives_a_reload(visitor):
    page = drawing_on(visitor, "dataset=iris", tool="constructor")
    press(page, "Blank plane")
    trained(page)
    for point in ([2, 3], [7, 8]):
        page.mouse.click(*place_of(page, point))
    expect(tools(page).get_by_role("status")).to_contain_text("one class")
    press(page, "+1")
    page.mouse.click(*place_of(page, [5, 5]))
    press(page, "New class")
    page.mouse.click(*place_of(page, [9, 1]))
    trained(page)
    drawn = request(page)
    assert drawn["labels"] == [-1, -1, 1, 2]
    assert drawn["points"] == [near([2, 3]), near([7, 8]), near([5, 5]), near([9, 1])]
    assert all(value == round(value, 2) for point in drawn["points"] for value in point)
    assert read(page, "state.round") == len(adaboost.train(drawn["points"], drawn["labels"]).rounds)
    until(page, "location.hash.includes('labels=-1,-1,1,2')")
    page.reload()
    wait_for_plot(page)
    assert request(page) == drawn


def test_a_drag_retrains_with_still_axes_and_is_one_undo_step(visitor):
    page = drawing_on(visitor, "dataset=five-points", tool="move")
    before, bounds = request(page), read(page, "state.run.bounds")
    page.mouse.move(*place_of(page, [1, 2.1]))
    page.mouse.down()
    page.mouse.move(*place_of(page, [1.9, 1.6]), steps=5)
    trained(page)
    assert read(page, "state.run.points[0]") == near([1.9, 1.6])
    assert read(page, "state.run.result.stop_reason") == "perfect_learner"
    page.mouse.move(1300, 5)
    page.mouse.up()
    trained(page)
    assert read(page, "state.run.points[0]") == [2.1, 2.21]
    assert read(page, "state.run.bounds") == bounds
    page.keyboard.press("Control+z")
    assert request(page) == before
    press(page, "Redo")
    assert request(page)["points"][0] == [2.1, 2.21]


def test_sweeps_skip_no_point_and_weights_stay_with_their_points(visitor):
    page = drawing_on(visitor, f"sample_weights=1,2,3,6&{SQUARE}", tool="relabel")
    drag(page, [8, 0.5], [8, 9.5], steps=1)
    trained(page)
    assert read(page, "state.run.labels") == [-1, -1, -1, -1]
    press(page, "Undo")
    press(page, "Erase")
    drag(page, [2, 2], [9.5, 2], steps=1)
    assert (request(page)["points"], request(page)["sample_weights"]) == ([[8, 8], [2, 8]], [3, 6])
    press(page, "Add")
    page.mouse.click(*place_of(page, [5, 5]))
    assert request(page)["sample_weights"] == [3, 6, 4.5]


def test_edits_made_before_the_answer_comes_build_on_each_other(visitor):
    page = drawing_on(visitor, SQUARE, tool="relabel")
    unanswered = []
    page.route("**/api/v1/train", lambda route: unanswered.append(route))
    page.mouse.click(*place_of(page, [8, 2]))
    press(page, "Erase")
    for point in ([2, 2], [2, 8]):
        page.mouse.click(*place_of(page, point))
    assert (request(page)["points"], request(page)["labels"]) == ([[8, 2], [8, 8]], [-1, 1])
    unanswered[0].abort()


def test_spraying_on_a_set_keeps_its_points_and_test_points(visitor):
    page = drawing_on(visitor, "dataset=moons&size=50&test_share=0.3", tool="spray")
    before = read(page, "[state.run.points, state.run.testPoints, state.run.testLabels]")
    drag(page, [-0.5, 0], [0.5, 0])
    trained(page)
    after = request(page)
    assert len(after["points"]) > 60
    assert [after["points"][:50], after["test_points"], after["test_labels"]] == before
    assert read(page, "state.notice") is None
    press(page, "Undo")
    assert request(page)["dataset"] == "moons"


def test_a_strip_is_drawn_on_by_touch_with_the_stage_and_tools_in_view(visitor):
    page = visitor.open("dataset=ten-points", viewport=PHONE, has_touch=True, is_mobile=True)
    page.get_by_role("button", name="Draw", exact=True).tap()
    for part in (page.locator(".surface"), tools(page).locator(".tools"), tools(page).locator(".palette")):
        expect(part).to_be_in_viewport(ratio=1)
    page.touchscreen.tap(*place_of(page, [4.5]))
    assert request(page)["points"][10] == near([4.5])
    trained(page)
    scrolled, (x, y), (to, _) = read(page, "scrollY"), place_of(page, [0]), place_of(page, [1.5])
    device = page.context.new_cdp_session(page)
    for kind, touches in (
        ("Start", [(x, y)]),
        ("Move", [(x + 20, y - 30)]),
        ("Move", [(to, y - 50)]),
        ("End", []),
    ):
        points = [{"x": x, "y": y} for x, y in touches]
        device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    until(page, "Math.abs(state.request.points[0][0] - 1.5) < 0.06")
    assert (read(page, "scrollY"), len(request(page)["points"])) == (scrolled, 11)


def test_a_pen_and_the_keyboard_draw_too(visitor):
    page = drawing_on(visitor, SQUARE)
    x, y = place_of(page, [3, 6])
    page.mouse.move(x, y)
    device = page.context.new_cdp_session(page)
    for kind in ("mousePressed", "mouseReleased"):
        event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "pointerType": "pen"}
        device.send("Input.dispatchMouseEvent", event)
    assert request(page)["points"][4] == near([3, 6])
    page.mouse.move(5, 5)
    page.locator(".surface").press("Enter")
    assert request(page)["points"][5] == [5, 5]
    press(page, "Move")
    for key in ("Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter", "ArrowUp"):
        page.locator(".surface").press(key)
    assert request(page)["points"][5] == [6, 5]


def test_the_table_takes_exact_values_by_keyboard(visitor):
    page = drawing_on(visitor, SQUARE)
    page.get_by_label("x₁, point 1").select_text()
    for text, key in (("-12.3456789", "Enter"), ("abc", "Tab")):
        page.keyboard.type(text)
        page.keyboard.press(key)
    expect(tools(page).get_by_role("status")).to_contain_text("abc")
    expect(page.get_by_label("x₁, point 2")).to_have_value("8")
    for key in ("Tab", "ArrowUp", "Tab", "1", "/", "8", "ArrowDown", "-", "1", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("Erase, point 3")).to_be_focused()
    trained(page)
    edited = request(page)
    assert edited["points"] == [[-12.3456789, 2], [8, 2], [8, 8]]
    assert (edited["labels"], edited["sample_weights"]) == ([-1, -1, 1], [1, 0.125, 1])
    assert edited["bounds"]["x"][0] < -12.3456789
    press(page, "New row")
    expect(page.get_by_label("x₁, point 4")).to_be_focused()


def test_undo_works_from_inside_the_table(visitor):
    page = drawing_on(visitor, SQUARE)
    cell = page.get_by_label("x₁, point 1")
    before = cell.input_value()
    cell.fill("3.25")
    cell.press("Enter")
    for keys, value in (("Control+z", before), ("Control+Shift+z", "3.25")):
        page.keyboard.press(keys)
        expect(cell).to_have_value(value)
        assert request(page)["points"][0][0] == float(value)


def test_the_table_reaches_any_of_ten_thousand_rows(visitor):
    page = drawing_on(visitor, "dataset=moons&size=10000&rounds=2")
    assert tools(page).locator("tbody tr").count() == 25
    page.get_by_role("spinbutton", name="Page").fill("399")
    page.keyboard.press("Enter")
    before = read(page, "state.run.points[9975]")
    page.get_by_label("x₂, point 9975").fill("0.25")
    page.keyboard.press("Enter")
    expect(page.get_by_label("x₂, point 9976")).to_be_focused()
    assert read(page, "[state.request.points[9974][1], state.request.points[9975]]") == [0.25, before]
