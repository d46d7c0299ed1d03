"""Work outlasts Back, a reload and an outage, and what is shared holds only what is on screen."""

import re
import time

import pytest
from browsing import read, trained, until, wait_for_plot
from framing import host_page, iframe, plotted
from hosting import static_host
from playwright.sync_api import expect

OWN = "points=71.5,0;1,2;2,1;3,3&labels=1,-1,1,-1"
SECRET = "71.5"
PLACE = "[state.request.dataset, state.round, state.step]"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def has_own_points(page):
    until(page, f"state.run?.points[0][0] === {SECRET} && !state.guide")


def test_edits_and_lesson_steps_are_history_entries_and_scrubbing_is_not(visitor):
    page = visitor.open("dataset=moons")
    entries = page.evaluate("history.length")
    page.get_by_role("slider", name="Round", exact=True).fill("7")
    press(page, "Previous step")
    press(page, "Circles")
    page.wait_for_url("**/*dataset=circles*")
    page.go_back()
    until(page, "state.run.request.dataset === 'moons'")
    assert (read(page, PLACE), page.evaluate("history.length")) == (["moons", 7, "vote"], entries + 1)

    page.evaluate("location.hash = 'lesson=error-rises'")
    until(page, "state.guide && state.run?.request === state.request")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    page.wait_for_url("**/*lesson_step=*")
    expect(page.locator("#guide h2")).to_contain_text("error")
    step = read(page, "state.lesson_step")
    page.go_back()
    until(page, f"state.lesson && state.lesson_step < {step}")


def test_a_reload_in_a_lesson_keeps_the_answered_question_and_the_round(visitor):
    page = visitor.open("lesson=three-rules")
    press(page, "No, the best gets one wrong")
    until(page, "state.round === 1 && !state.asking")
    staged = read(page, PLACE)
    press(page, "Next step")
    left = read(page, PLACE)
    page.reload()
    expect(page.locator("#guide")).to_contain_text("That is a weak rule")
    until(page, "!state.veiled")
    assert read(page, PLACE) == left != staged


def test_a_frame_adds_nothing_to_its_hosts_history(visitor, server, tmp_path):
    with static_host(tmp_path) as url:
        page = host_page(visitor, tmp_path, url, iframe(f"{server}/embed#show=datasets", attributes=""))
        frame, entries = plotted(page), page.evaluate("history.length")
        press(frame, "Circles")
        until(frame, "location.hash.includes('circles')")
        assert page.evaluate("history.length") == entries


@pytest.mark.parametrize("whole_page", [True, False])
def test_a_reload_in_the_same_instant_as_an_edit_keeps_it(visitor, whole_page):
    page = visitor.page()
    if not whole_page:
        page.route("**/page/history.js", lambda route: None)
    page.goto(f"{visitor.server}/#dataset=moons")
    until(page, "state.run && state.plotly" if whole_page else "state.run")
    with page.expect_navigation(wait_until="load", url=lambda _: True), page.expect_event("load"):
        page.get_by_role("button", name="Circles").evaluate("(b) => { b.click(); location.reload() }")
    until(page, "state.run?.request.dataset === 'circles'")


@pytest.mark.parametrize("guide", ["lesson=alpha", "practice=abc"])
def test_own_points_outlast_a_guides_link_and_a_reload_but_are_not_shared(visitor, guide):
    page = visitor.open(f"{OWN}&round=1&pin=points%3D{SECRET},0;1,2%26labels%3D1,-1")
    page.evaluate(f"location.hash = '{guide}'")
    until(page, "state.guide && state.run")
    page.reload()
    until(page, "state.guide && state.run")
    page.locator("[data-part=leave]").click()
    has_own_points(page)
    assert read(page, "[state.round, state.pin[0].points.length]") == [1, 2]


def test_share_under_a_problem_holds_the_problem_alone(visitor):
    page = visitor.open(OWN)
    press(page, "Practice")
    page.locator("#seed").fill("abc")
    page.keyboard.press("Enter")
    page.locator(".cells input").first.fill("0.123")
    page.wait_for_url("**/*answers=*")
    press(page, "Share")
    with page.expect_download() as saved:
        press(page, "Save one file")
    fields = [field.input_value() for field in page.locator("dialog .code").all()]
    assert [re.search(r"#v=1&(amp;)?.*practice=abc", text) is not None for text in fields] == [True, True]
    assert not any(re.search("answers|points", text) for text in fields)
    assert SECRET not in page.url
    assert "abc" in saved.value.path().read_text(encoding="utf-8").split('id="rounds"')[-1]


def test_a_dialog_never_outlives_the_moment_that_it_shares(visitor):
    page = visitor.open("dataset=moons")
    page.evaluate(f"location.hash = '{OWN}'")
    has_own_points(page)
    press(page, "Share")
    expect(page.get_by_label("Link to this moment")).to_have_value(re.compile(SECRET))
    page.keyboard.press("Control+z")
    assert read(page, "state.request.points?.length") == 4
    page.go_back()
    until(page, "state.request.dataset === 'moons'")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_pin_on_other_points_is_shared_only_when_asked_and_outlasts_a_reload(visitor):
    page = visitor.open(OWN)
    press(page, "Pin to compare")
    press(page, "Moons")
    page.wait_for_url("**/*dataset=moons*")
    assert SECRET not in page.url
    page.reload()
    until(page, "state.compared[0]?.run?.points.length === 4")
    press(page, "Share")
    expect(page.get_by_label("Link to this moment")).not_to_have_value(re.compile(SECRET))
    page.get_by_label("4 points that the current run does not have").check()
    expect(page.get_by_label("Link to this moment")).to_have_value(re.compile(SECRET))


def test_a_table_too_large_for_a_link_stays_in_its_own_tab(visitor):
    page = visitor.open()
    page.evaluate(
        """async () => {
          const points = Array.from({ length: 27_000 }, (_, i) => [Math.sin(i), Math.cos(i * i)]);
          const { startFrom } = await import("playground/state/edits.js");
          startFrom({ points, labels: points.map(([x]) => Number(x > 0)), rounds: 1 });
        }"""
    )
    page.wait_for_url("**/*too_large")
    page.reload()
    until(page, "state.run?.points.length === 27_000 && state.round === 1 && state.plotly")
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    press(page, "Previous step")
    page.clock.run_for(1000)
    assert page.evaluate("history.state.moment.step") == "reweigh", "a step copied the table"
    page.reload()
    page.clock.resume()
    until(page, "state.run?.points.length === 27_000 && state.step === 'vote'")
    press(page, "Share")
    expect(page.get_by_role("dialog")).to_contain_text("Press Export")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_role("alert")).to_contain_text("holds no data")
    until(other, "state.run?.points.length === 5")


def test_every_kind_of_file_comes_after_an_outage_without_a_reload(visitor, server):
    page = visitor.page()
    lost = re.compile(r"draw/palette\.js|share\.css|zh/core\.json|plotly\.min|gentle\.js|/api/")
    page.context.route(lost, lambda route: route.abort() if away else route.continue_())
    away = False
    page.context.route("**/plotly.min.js", lambda route: route.abort(), times=1)
    page.goto(f"{server}/#dataset=moons&round=7")
    trained(page)
    away = True
    press(page, "Draw")
    expect(page.get_by_role("alert")).to_contain_text("will keep trying")
    page.get_by_label("Algorithm").select_option("gentle")
    expect(page.get_by_text("Before your last change")).to_be_visible()
    press(page, "中文")
    press(page, "Share")
    away = False
    page.get_by_role("alert").get_by_role("button").first.click()
    expect(page.get_by_role("dialog").locator(".composer")).to_have_css("display", "grid")
    page.keyboard.press("Escape")
    wait_for_plot(page)
    expect(page.locator("[data-part=tools]")).to_be_visible()
    until(page, "state.language === 'zh' && state.run.options.algorithm === 'gentle' && state.round === 7")
    expect(page.locator("#outdated")).to_be_hidden()
    expect(page.get_by_role("alert")).to_be_empty()


def test_playing_at_once_from_the_last_round_starts_over(visitor):
    page = visitor.open("dataset=moons&round=50&autoplay&speed=1")
    until(page, "state.playing && state.round < 50")
