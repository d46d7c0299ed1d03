"""Controls retrain at once; stops, refusals and a lost server are explained."""

import pytest
from browsing import read, trained, until
from playwright.sync_api import expect

from adaboost.datasets import PARAMETERS
from adaboost.options import OPTIONS

XOR = "points=0,0;0,1;1,0;1,1&labels=1,-1,-1,1"


def test_every_option_and_parameter_has_a_control_that_reaches_the_engine(visitor):
    page = visitor.open("dataset=moons")
    page.get_by_text("More options").click()

    def control(name, role="slider"):
        return page.get_by_role(role, name=name, exact=True)

    for name, stop in [("Points", 3), ("Noise", 5), ("Flipped labels", 10), ("Test share", 10)]:
        control(name).fill(str(stop))
    for name, stop in [("Most rounds", 6), ("Tree depth", 1), ("Learning rate", 7)]:
        control(name).fill(str(stop))
    for name, value in [("Seed", 7), ("Threshold steps", 10), ("Error ε", 6)]:
        control(name, "spinbutton").fill(str(value))
    control("Stop at zero training error", "checkbox").check()
    expect(page.locator("#controls")).to_contain_text("Splits by Gini impurity")
    control("Split by", "combobox").select_option("error")
    trained(page)
    expected = {
        "size": 50,
        "noise": 0.05,
        "flip": 0.1,
        "test_share": 0.5,
        "seed": 7,
        "rounds": 7,
        "depth": 2,
        "learning_rate": 0.5,
        "grid": 10,
        "rounding": {"error": 6},
        "stop_at_zero_error": True,
        "criterion": "error",
    }
    assert read(page, "state.run.request") == {"dataset": "moons", **expected}
    control("Algorithm", "combobox").select_option("gentle")
    until(page, "state.run.options.algorithm === 'gentle'")
    expect(page.locator("#sum")).to_contain_text("−0.")
    set_elsewhere = {"algorithm", "categorical", "classes", "picks", "candidates", "sample_weights"}
    of_other_methods = {"loss", "start", "subsample", "max_features", "resample", "random_state"}
    assert {*expected, *set_elsewhere, *of_other_methods} == {*OPTIONS, *PARAMETERS}
    control("Algorithm", "combobox").select_option("gradient")
    control("Loss", "combobox").select_option("exponential")
    control("Start at", "combobox").select_option("zero")
    control("Subsample").fill("8")
    control("Seed of the draws", "spinbutton").fill("3")
    trained(page)
    own = read(page, "['loss', 'start', 'subsample', 'random_state'].map((name) => state.run.options[name])")
    assert own == ["exponential", "zero", 0.5, 3]
    control("Algorithm", "combobox").select_option("forest")
    control("Features tried").fill("1")
    until(page, "state.run.options.max_features === 2 && state.run.options.depth === 10")
    expect(control("Loss", "combobox")).to_be_hidden()
    control("Algorithm", "combobox").select_option("discrete")
    control("Resample by weight", "checkbox").check()
    until(page, "state.run.options.resample && state.run.options.depth === 1")


@pytest.mark.parametrize(
    ("link", "words", "way_on", "then"),
    [
        ("round=3", "Every training point is right", "Keep going", "state.round > 3"),
        (XOR, "No stump does better than guessing", "Try depth 2", "state.run.rounds[0]?.error === 0"),
        ("dataset=moons&rounds=5&round=5", "All 5 rounds", "Run 10", "state.round === 10"),
        (
            "dataset=iris&learning_rate=23&round=99",
            "too small",
            "Use rate 1",
            "state.run.options.learning_rate === 1",
        ),
    ],
)
def test_a_stop_is_explained_with_the_way_on(visitor, link, words, way_on, then):
    page = visitor.open(link)
    expect(page.locator(".stop")).to_contain_text(words)
    page.get_by_role("button", name=way_on).click()
    until(page, then)


def test_one_request_is_in_flight_and_the_newest_edit_wins(visitor):
    page = visitor.open("dataset=moons")
    until(page, "state.run.weights(50)")
    held = []
    page.route("**/train", lambda route: held.append(route))
    for stop in "1234":
        page.get_by_role("slider", name="Tree depth").fill(stop)
    page.wait_for_timeout(200)
    assert [route.request.post_data_json["depth"] for route in held] == [2]
    page.unroute("**/train")
    trained(page)
    assert read(page, "state.run.options.depth") == 5


@pytest.mark.parametrize("failure", ["unreachable", "busy"])
def test_the_page_keeps_the_work_and_tries_again(visitor, failure):
    page = visitor.open("dataset=moons&round=5")
    busy = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"detail": [{"type": "busy"}]}}
    page.route("**/train", lambda route: route.fulfill(**busy) if failure == "busy" else route.abort())
    page.get_by_role("slider", name="Tree depth").fill("1")
    expect(page.get_by_role("alert")).to_contain_text("busy" if failure == "busy" else "can’t be reached")
    assert read(page, "[state.request.depth, state.round, stage.places.length]") == [2, 5, 200]
    page.unroute("**/train")
    expect(page.get_by_role("alert")).to_be_hidden()
    until(page, "state.run.options.depth === 2")


def test_a_refusal_is_in_the_readers_language_and_leaves_a_working_page(visitor):
    page = visitor.page(locale="zh-CN")
    page.goto(f"{visitor.server}/#dataset=rings&algorithm=real")
    expect(page.get_by_role("alert")).to_contain_text("两个类别")
    until(page, "state.run?.classes.length === 3")
    page.get_by_role("alert").get_by_role("button", name="关闭").click()
    expect(page.get_by_role("alert")).to_be_hidden()
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_the_positive_class_can_be_chosen(visitor):
    page = visitor.open('points=0;1;2&labels="no","yes","no"')
    page.get_by_text("More options").click()
    page.get_by_role("combobox", name="Positive class").select_option(label="no")
    until(page, "state.run.classes.join() === 'yes,no'")


def test_space_plays_after_a_click_but_presses_a_button_reached_by_keyboard(visitor):
    page = visitor.open()
    page.get_by_role("button", name="Moons").click()
    trained(page)
    page.keyboard.press("Space")
    until(page, "state.round > 0")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Circles")).to_have_attribute("aria-pressed", "true")
