"""/embed in another site's page, behind a proxy and inside another app."""

import json
import re
import shutil
import socket
import threading

import pytest
import uvicorn
from browsing import axe_violations, read, trained, until, wait_for_plot
from fastapi import FastAPI
from framing import MANUAL, cards, host_page, iframe, overflowing, plotted, resize, snippet
from hosting import static_host, tls_proxy
from playwright.sync_api import expect

from adaboost_playground.links.fields import PARTS

ROOMY = {"width": 1400, "height": 1100}


@pytest.fixture
def host(visitor, tmp_path):
    with static_host(tmp_path) as url:
        yield lambda body, **options: host_page(visitor, tmp_path, url, body, viewport=ROOMY, **options)


@pytest.mark.parametrize("link", ["round=3", "dataset=moons&test_share=0.3&round=50&lang=zh"])
def test_every_box_is_filled_without_a_scrollbar(host, server, link):
    page = host(iframe(f"{server}/embed#{link}"))
    frame = plotted(page)
    shown = {}
    for width in (320, 480, 640, 800, 1280):
        for height in (240, 320, 420, 600, 720, 1000):
            resize(page, frame, width, height)
            assert overflowing(frame) == [], (width, height)
            assert frame.locator(".surface").bounding_box()["height"] > 110, (width, height)
            shown[width, height] = cards(frame)
    assert shown[320, 240] == ["stage"]
    assert shown[800, 420] == shown[480, 1000][:2] == ["stage", "panel"]
    assert shown[1280, 720] == ["stage", "panel", "curve", "sum"]


def test_sandboxed_frames_on_one_page_keep_to_their_own_links(host, server):
    page = host(
        iframe(f"{server}/embed?dataset=ten-points&round=2&lang=zh&theme=dark", 500, 400)
        + iframe(f"{server}/embed#autoplay&speed=20#?secret=abc", 320, 240)
    )
    first, second = plotted(page), plotted(page, "iframe + iframe")
    assert first.evaluate("origin") == "null"
    expect(second.get_by_role("slider", name="Round")).to_have_value("3")
    first.get_by_role("button", name="播放").click()
    expect(first.get_by_role("slider")).to_have_value("3")
    assert read(first, "state.run.points.length") == 10
    expect(first.locator("html")).to_have_css("color-scheme", "dark")
    assert page.context.cookies() == []
    assert axe_violations(second) == []


def test_any_part_is_shown_or_hidden_by_the_link(host, server):
    link = "dataset=moons&show=depth,seed,language&hide=sum,legend,steps,why,theory"
    frame = plotted(host(iframe(f"{server}/embed#{link}", 1000, 800)))
    expect(frame.get_by_label("Seed", exact=True)).to_be_visible()
    expect(frame.locator("#controls :is(input, select, button, summary):visible")).to_have_count(2)
    expect(frame.locator("header :is(h1, a, button):visible")).to_have_text(["中文"])
    expect(frame.locator("#view-table tbody tr")).to_have_count(200)
    for gone in ("#sum", "#legend", "[role=tablist]"):
        expect(frame.locator(gone)).to_be_hidden()
    frame.get_by_label("Tree depth").press("ArrowRight")
    until(frame, "state.run.options.depth === 2")


def test_the_manual_names_every_part(visitor):
    page = visitor.open("tool=add")
    for summary in page.locator("#controls summary").all():
        summary.click()
    for last in ("tools", "rounding", "tests"):
        expect(page.locator(f"[data-part={last}]")).to_be_attached()
    names = page.locator("[data-part]").evaluate_all("(parts) => parts.map((part) => part.dataset.part)")
    table = MANUAL.split("| Part |")[1].split("\n\n")[0]
    assert {*names, "leave"} == set(re.findall(r"`(\w+)`", table)) == set(PARTS) - {"figure"}


def test_type_shrinks_for_parts_that_are_asked_for(host, server):
    frame = plotted(host(iframe(f"{server}/embed#round=2&show=panel", 560, 320)))
    assert cards(frame) == ["stage", "panel"]
    assert overflowing(frame) == []


@pytest.mark.parametrize("parts", ["", "panel,curve", "panel,curve,sum,datasets,draw,model"])
def test_on_a_phone_the_chosen_tab_and_the_plot_take_turns(host, server, parts):
    page = host(iframe(f"{server}/embed#round=2&view=table&show={parts}", 360, 440))
    expect(page.frame_locator("iframe").locator("#view-table table")).to_be_in_viewport()
    frame = page.frames[1]
    frame.get_by_role("button", name="Next step").click()
    until(frame, "state.round === 3")
    frame.get_by_role("button", name="Plot").click()
    wait_for_plot(frame)
    assert frame.locator(".surface").bounding_box()["height"] > 150
    assert overflowing(frame) == []


def test_a_refusal_is_seen_without_the_stage(host, server):
    page = host(iframe(f"{server}/embed#dataset=mons&hide=stage,curve,sum"))
    expect(page.frame_locator("iframe").get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.frame_locator("iframe").get_by_role("alert")).to_contain_text("dataset")


def test_a_points_story_and_the_curve_share_one_place(host, server):
    link = f"{server}/embed#round=2&point=3"
    page = host(iframe(f"{link}&show=story") + iframe(f"{link}&show=curve&hide=story"))
    expect(plotted(page).locator("#story")).to_be_visible()
    without = plotted(page, "iframe + iframe")
    expect(without.locator("#story h2")).to_contain_text("Point 3")
    expect(without.locator("#curve")).to_be_visible()


def test_a_low_frame_gives_the_stages_place_to_what_a_lesson_points_at(host, server):
    page = host(iframe(f"{server}/embed#lesson=error-rises&lesson_step=2", 360, 560))
    frame = plotted(page)
    expect(frame.locator("#curve")).to_be_visible()
    assert cards(frame) == ["guide", "stage", "curve"]
    resize(page, frame, 360, 360)
    assert (cards(frame), overflowing(frame)) == (["guide", "curve"], [])
    assert frame.locator("#guide").bounding_box()["width"] > 340


def test_the_panel_keeps_its_width_beside_the_curve(host, server):
    frame = plotted(host(iframe(f"{server}/embed#round=2&show=panel,curve", 580, 800)))
    assert frame.locator("#panel").bounding_box()["width"] > 320


def test_hiding_on_the_whole_page_leaves_no_hole(visitor):
    page = visitor.open("hide=controls,panel,curve")
    assert cards(page) == ["header", "stage", "sum"]
    assert page.locator("#picture").bounding_box()["width"] > 1300
    page.evaluate("location.hash = 'round=1'")
    expect(page.locator("#controls")).to_be_visible()
    assert page.locator("#picture").bounding_box()["width"] < 800


def test_a_host_that_listens_as_canvas_does_gets_one_steady_height(host, server):
    listener = """<script>heights = []; onmessage = ({ data }) => {
      if (typeof data !== "string") return;
      heights.push(data);
      document.querySelector("iframe").height = JSON.parse(data).height;
    }</script>"""
    page = host(listener + iframe(f"{server}/embed#round=3", 800, 240))
    frame = plotted(page)
    expect(frame.locator("#sum")).to_be_visible()
    assert cards(frame) == ["stage", "panel", "curve", "sum"]
    assert overflowing(frame) == []
    assert [json.loads(text) for text in page.evaluate("heights")] == [
        {"subject": "lti.frameResize", "height": frame.evaluate("innerHeight")}
    ]


def test_a_lesson_and_a_problem_are_worked_in_sandboxed_frames(host, server):
    page = host(
        iframe(f"{server}/embed#lesson=three-rules") + iframe(f"{server}/embed#practice=007", 700, 600)
    )
    lesson, practice = plotted(page), plotted(page, "iframe + iframe")
    lesson.get_by_role("button", name="No, the best gets one wrong").click()
    expect(lesson.locator("#guide")).to_contain_text("That is a weak rule")
    until(lesson, "state.round === 1")

    practice.locator(".cells select").select_option(index=1)
    practice.locator(".cells input").first.fill("0.99")
    practice.get_by_role("button", name="Check").click()
    expect(practice.locator(".cells [aria-invalid]")).to_have_count(1)
    assert cards(practice)[:2] == ["guide", "stage"]


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl for a certificate")
def test_behind_a_tls_proxy_under_a_sub_path(host, server, tmp_path):
    with tls_proxy(server, "/ml/boost", tmp_path) as url:
        page = host(iframe(f"{url}/embed#dataset=ten-points&round=1&step=vote"), ignore_https_errors=True)
        expect(plotted(page).locator(".sentence")).to_contain_text("0.4236")


def test_mounted_in_an_instructors_own_app(visitor):
    names = {}
    exec(snippet("Inside another app", "python"), names)
    assert isinstance(names["app"], FastAPI)
    running = uvicorn.Server(uvicorn.Config(names["app"], log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}/tools/adaboost"
            page = visitor.page()
            page.goto(f"{url}#dataset=ten-points")
            wait_for_plot(page)
            trained(page)
            page.get_by_role("button", name="Share").click()
            assert f"{url}/embed#" in page.get_by_label("HTML to paste").input_value()
            wait_for_plot(page.frame_locator(".preview iframe"))
            with page.expect_download():
                page.get_by_role("button", name="Save one file").click()
        finally:
            running.should_exit = True
            thread.join()
