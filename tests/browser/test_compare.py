"""Runs side by side, and the view of slopes."""

import re
from urllib.parse import quote

from browsing import PHONE, axe_violations, read, until
from playwright.sync_api import expect

import adaboost
from adaboost.datasets import load

DEEPER = quote("data=same&depth=2|data=same&depth=3|data=same&rounds=1&depth=9")


def names(page):
    return page.locator(".tile:visible .name")


def test_pinned_runs_outlast_a_reload_an_outage_undo_and_back(visitor):
    page = visitor.open("dataset=moons&size=100&flip=0.2&round=5")
    page.get_by_role("button", name="Pin to compare").click()
    expect(names(page)).to_have_text(["Pinned", "Now change something"])
    page.get_by_role("slider", name="Tree depth").fill("2")
    page.wait_for_url("**/*depth=3*")
    page.reload()
    expect(names(page)).to_have_text(["Depth 1", "Depth 3"])
    points = load("moons", size=100, flip=0.2)
    error = adaboost.train(points.points, points.labels, rounds=5).rounds[4].train_error
    expect(page.locator(".errors").first).to_have_text(f"Training {100 * error:g}%")
    until(page, "document.querySelector('.comparison .js-plotly-plot')?.data?.length === 2")

    page.route("**/api/**", lambda route: route.abort())
    page.get_by_role("button", name="Stop comparing").click()
    expect(names(page)).to_have_count(0)
    expect(page.locator(".surface")).to_be_visible()
    page.get_by_role("button", name="Undo").first.click()
    expect(page.locator(".note").first).to_contain_text("can’t be reached")
    page.unroute("**/api/**")
    expect(names(page)).to_have_text(["Depth 1", "Depth 3"])

    names(page).first.click()
    expect(page.locator("[data-part=depth] b")).to_have_text("1")
    expect(page.locator(".tile").first.locator(".surface")).to_be_visible()
    page.go_back()
    expect(page.locator("[data-part=depth] b")).to_have_text("3")
    expect(names(page)).to_have_text(["Depth 1", "Depth 3"])


def test_four_runs_fit_a_phone_and_make_one_figure(visitor):
    page = visitor.open(f"dataset=moons&size=60&test_share=0.3&round=9&pin={DEEPER}", viewport=PHONE)
    expect(names(page).nth(2)).to_have_text("Single tree")
    for room in page.locator(".room").all():
        expect(room).to_be_in_viewport(ratio=0.99)
        assert room.bounding_box()["height"] > 80
    assert axe_violations(page) == []
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="SVG").click()
    svg = saved.value.path().read_text(encoding="utf-8")
    assert [svg.count(f">{name}<") for name in names(page).all_text_contents()] == [2, 2, 2, 2]


def test_one_press_compares_four_methods_which_follow_the_data_and_replay_offline(visitor, tmp_path):
    page = visitor.open("dataset=moons&size=40&flip=0.2")
    page.get_by_role("button", name="Four methods").click()
    expect(names(page)).to_have_text(["Single tree", "Bagging", "Random forest", "AdaBoost"])
    page.get_by_role("button", name="Circles").click()
    until(page, "state.compared.every(({ run }) => run?.request.dataset === 'circles')")
    page.get_by_role("slider", name="Round", exact=True).fill("3")
    data = load("circles", size=40, flip=0.2)
    error = adaboost.train(data.points, data.labels, algorithm="forest", rounds=3).rounds[2].train_error
    expect(page.locator(".errors").nth(2)).to_have_text(f"Training {100 * error:g}%")

    page.get_by_role("button", name="Export").click()
    with page.expect_download() as saved:
        page.get_by_role("dialog").get_by_role("button", name="HTML").click()
    saved.value.save_as(tmp_path / "four.html")
    copy = visitor.page()
    copy.goto((tmp_path / "four.html").as_uri())
    expect(copy.locator(".errors")).to_have_text(page.locator(".errors").all_text_contents())


def test_a_run_that_is_refused_says_why_in_its_place(visitor):
    page = visitor.open("dataset=rings&size=30&pin=data%3Dsame%26algorithm%3Dgentle")
    expect(page.locator(".note").first).to_contain_text("two classes")
    expect(page.locator("#alert")).to_be_empty()


def test_the_slopes_follow_the_step_and_the_selected_point(visitor):
    page = visitor.open("round=1&step=pick&view=theory&theory=slopes")
    said = page.locator(".slopes .said")
    expect(said).to_contain_text("slope 1, out of 5")
    page.get_by_role("button", name="Next step").click()
    expect(said).to_contain_text("about to weigh 0.5")
    expect(page.locator(".slopes .annotation").first).to_contain_text("slope 2")
    light = page.locator(".slopes .point").first.bounding_box()
    page.mouse.click(light["x"] + light["width"] / 2, light["y"] + light["height"] / 2)
    expect(said).to_contain_text("about to weigh 0.125")
    assert read(page, "state.point") == 2
    assert axe_violations(page) == []
    page.get_by_role("button", name="Three rings").click()
    expect(said).to_have_text(re.compile("needs two classes.*have 3"))
