"""<adaboost-playground> and the Share dialog, and the snippets of the manual in the real tools."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from browsing import axe_violations, read, until, wait_for_plot
from framing import cards, host_page, overflowing, plotted, snippet
from hosting import export, static_host
from playwright.sync_api import expect

import adaboost
from adaboost.datasets import load

EXAMPLE = "https://example.edu/adaboost"
REVEAL = Path(__file__).parents[2] / "node_modules/reveal.js/dist"
RECORD_EVENTS = """<script>events = [];
for (const type of ["ready", "roundchange", "runchange", "play", "pause", "problem"])
  addEventListener(type, ({ detail }) => events.push([type, detail.round ?? detail.message]));
</script>"""


@pytest.fixture
def host(visitor, tmp_path):
    with static_host(tmp_path) as url:
        yield lambda body: host_page(visitor, tmp_path, url, body)


def drive(page, call):
    return page.evaluate(
        f"document.querySelector('adaboost-playground').{call}.catch((error) => error.message)"
    )


def element(server, attributes):
    return f'{RECORD_EVENTS}<script src="{server}/element.js"></script><adaboost-playground {attributes}>'


def test_the_manuals_element_sizes_itself_and_is_driven_by_the_text(host, server):
    page = host(snippet("The element", "html").replace(EXAMPLE, server))
    frame = plotted(page)
    expect(frame.locator("#sum")).to_be_visible()
    assert overflowing(frame) == []
    assert read(frame, "[state.request.dataset, state.round]") == ["moons", 5]
    page.get_by_role("button", name="See the vote").click()
    expect(page.locator("output")).to_have_text("Round 2")
    assert read(frame, "state.step") == "vote"
    page.set_viewport_size({"width": 360, "height": 640})
    expect(frame.locator("#sum")).to_be_hidden()
    until(frame, "innerHeight > 640")
    assert cards(frame) == ["stage", "panel"]


def test_methods_resolve_with_the_engines_numbers_and_events_follow(host, server):
    page = host(element(server, 'dataset="moons" size="50" learning-rate="0.5" speed="60"'))
    points, labels = [[0, 0], [1, 3], [2, 1], [3, 2], [4, 4]], ["a&b", "是", "a&b", "是", "a&b"]
    # The first call is made before the frame has loaded.
    drive(page, f"setPoints({points}, {labels}, {{ rounds: 4 }})")
    moment = drive(page, "goTo(2)")
    run = adaboost.train(points, labels, rounds=4, learning_rate=0.5, stop_at_zero_error=False)
    assert (moment["round"], moment["rounds"], moment["alpha"]) == (2, 4, run.rounds[1].alpha)
    assert drive(page, "step(-1)")["step"] == "vote"
    assert drive(page, "play()")["playing"]
    page.wait_for_function("events.at(-1)[0] === 'pause'")
    events = page.evaluate("events")
    assert events[:3] == [["ready", 0], ["runchange", 0], ["roundchange", 2]]
    assert events[-2:] == [["roundchange", 4], ["pause", 4]]

    page.locator("adaboost-playground").evaluate("(e) => e.setAttribute('round', 1)")
    page.wait_for_function("events.at(-1)[1] === 1")
    page.locator("adaboost-playground").evaluate("(e) => e.setAttribute('dataset', 'xor')")
    until(plotted(page), "state.run.request.dataset === 'xor' && state.run.points.length === 50")


def test_bad_calls_are_rejected_in_words_and_the_next_one_works(host, server):
    page = host(element(server, 'round="2"'))
    assert "one label for each point" in drive(page, "setPoints([[1, 2]], [])")
    assert "whole number" in drive(page, "goTo('two')")
    assert "depth" in drive(page, "set({ depth: 'deep' })")
    assert drive(page, "getState()")["round"] == 2
    assert "class" in drive(page, "setPoints([[1, 2], [2, 2]], [1, 1])")
    assert drive(page, "open('dataset=ten-points&round=1')")["error"] == pytest.approx(0.3)
    # A round that the run on show does not have, by a call and by the address.
    assert drive(page, "open('dataset=moons&round=20&step=pick')")["round"] == 20
    drive(page, "open('round=1')")
    frame = plotted(page)
    frame.evaluate("location.hash = 'dataset=xor&round=30&point=150'")
    until(frame, "state.run.request.dataset === 'xor' && state.round === 30")


def test_a_rejected_call_changes_nothing(host, server):
    page = host(element(server, 'dataset="ten-points" round="2"'))
    before = drive(page, "getState()")
    for call, word in [
        ("set({ depth: 99, round: 1 })", "Depth|depth"),
        ("setPoints([[1, 2], [2, 2]], [1, 1])", "class"),
        ("set({ learningRate: 0.1 })", "no field called learningRate.*learning_rate"),
        ("set({ colour: 'red' })", "no field called colour"),
    ]:
        assert re.search(word, drive(page, call))
        assert drive(page, "getState()") == before
    assert page.evaluate("events") == [["ready", 2]]
    assert drive(page, "set({ learning_rate: 0.5 })")["alpha"] < before["alpha"]
    # The next call may come while the run that was put back is still being fetched.
    both = "set({ depth: 99 }).catch(() => figure.open('dataset=moons&round=20'))"
    page.evaluate("figure = document.querySelector('adaboost-playground'); 0")
    assert drive(page, both)["round"] == 20


def test_new_data_and_options_arrive_whole(host, server):
    page = host(element(server, 'learning-rate="0.5"'))
    opened = drive(page, f"open('{server}/embed.html?depth=2#dataset=moons&round=3&learning_rate=0.5')")
    drive(page, "open('learning_rate=0.5&round=1')")
    assert drive(page, "set({ dataset: 'moons' })")["rounds"] == 50
    page.evaluate("heard = []; addEventListener('roundchange', ({ detail }) => heard.push(detail))")
    changed = drive(page, "set({ depth: 2, round: 3 })")
    assert page.evaluate("heard") == [changed] == [opened]
    data = load("moons")
    assert (
        changed["alpha"]
        == adaboost.train(data.points, data.labels, depth=2, learning_rate=0.5).rounds[2].alpha
    )


def test_calls_settle_when_the_frame_does_not_load_and_the_next_tries_again(visitor, host, server, tmp_path):
    (tmp_path / "figure.html").write_text("Not yet uploaded")
    page = host(f'{RECORD_EVENTS}<script src="{server}/element.js"></script>')
    page.clock.install()
    page.evaluate(
        """async () => {
          document.body.innerHTML = '<adaboost-playground id=figure src=figure.html round=1>';
          window.outcome = figure.getState().catch((error) => error.message);
          await new Promise((done) => figure.firstChild.addEventListener('load', done));
        }"""
    )
    page.clock.fast_forward(10_000)
    assert "did not load" in page.evaluate("outcome")
    assert "did not load" in dict(page.evaluate("events"))["problem"]
    export("--html", tmp_path / "figure.html", "--dataset", "ten-points")
    assert drive(page, "getState()")["error"] == pytest.approx(0.3)
    removed = "outcome = figure.getState().catch((error) => error.message), figure.remove(), outcome"
    assert "taken off" in page.evaluate(removed)


@pytest.mark.parametrize(("attributes", "word"), [('depth="deep"', "depth"), ('size="50"', "size")])
def test_an_attribute_that_is_refused_at_the_start_is_a_problem_too(host, server, attributes, word):
    page = host(element(server, attributes))
    drive(page, "getState()")
    assert word in dict(page.evaluate("events"))["problem"]


def test_a_removed_attribute_uncovers_the_links_field(host, server):
    page = host(element(server, 'link="dataset=moons&round=7" round="2"'))
    assert drive(page, "getState()")["round"] == 2
    page.locator("adaboost-playground").evaluate("(e) => e.removeAttribute('round')")
    assert drive(page, "getState()")["round"] == 7


def test_an_element_replays_one_file_and_refuses_to_train(host, server, tmp_path):
    export("--html", tmp_path / "figure.html", "--dataset", "ten-points")
    page = host(element(server, 'src="figure.html" round="1"'))
    assert drive(page, "getState()")["error"] == pytest.approx(0.3)
    assert "replays one run" in drive(page, "set({ depth: 2 })")
    assert drive(page, "set({ round: 3, view: 'table' })")["train_error"] == 0


def test_a_frame_in_reveal_js_plays_on_its_slide_and_stops_after_it(host, server, tmp_path):
    for name in ("reveal.js", "reveal.css"):
        (tmp_path / name).write_bytes((REVEAL / name).read_bytes())
    slide = snippet("reveal.js", "html").replace(EXAMPLE, server)
    page = host(
        f"""<link rel=stylesheet href=reveal.css><div class=reveal><div class=slides>
        <section>Before</section>{slide}<section>After</section></div></div>
        <script src=reveal.js></script><script>Reveal.initialize({{ transition: "none" }})</script>"""
    )
    page.wait_for_function("Reveal.isReady()")
    page.evaluate("Reveal.next()")
    frame = plotted(page)
    until(frame, "state.playing && state.round > 8")
    assert overflowing(frame) == []
    page.evaluate("Reveal.next()")
    until(frame, "!state.playing")
    left_at = read(frame, "state.round")
    assert left_at < 50
    page.evaluate("Reveal.prev()")
    until(frame, f"state.playing && state.round < {left_at}")


def test_a_page_built_by_mkdocs(visitor, tmp_path):
    (tmp_path / "mkdocs.yml").write_text("site_name: Course\ntheme: {name: mkdocs, highlightjs: false}")
    export("--html", tmp_path / "docs/figures/ten.html", "--link", "dataset=ten-points&round=2")
    (tmp_path / "docs/boosting.md").write_text(f"# Boosting\n\n{snippet('MkDocs', 'html')}")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet"], cwd=tmp_path, check=True)
    with static_host(tmp_path) as url:
        page = visitor.page()
        page.goto(f"{url}/site/boosting/")
        frame = plotted(page)
        expect(frame.get_by_role("slider", name="Round")).to_have_value("2")
        assert overflowing(frame) == []


def test_share_gives_the_link_and_snippets_that_match_their_preview(visitor, host, server):
    page = visitor.open(
        "round=2&step=vote&points=0,0;1,1;2,0;3,1&labels=%22%3C%2Fb%3E%5C%22%22,%22b%22,%22b%22,%22b%22&stop_at_zero_error=false&picks=[{%22round%22:1,%22label%22:%22b%22}]"
    )
    page.get_by_role("button", name="Share").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("students could not reach it")
    wanted = read(page, "[state.request, state.round, state.step]")
    link = dialog.get_by_label("Link to this moment").input_value()
    assert read(visitor.open(link.split("#")[1]), "[state.request, state.round, state.step]") == wanted

    preview = plotted(page)
    assert cards(preview) == ["stage", "panel"]
    dialog.get_by_label("The sum").check()
    expect(preview.locator("#sum")).to_be_visible()
    assert cards(preview) == ["stage", "panel", "sum"]
    dialog.get_by_label("Explanations").uncheck()
    expect(preview.locator("#panel")).to_be_hidden()
    assert cards(preview) == ["stage", "sum"]
    assert axe_violations(page) == []
    for form in ("Frame", "Element"):
        dialog.get_by_role("button", name=form).click()
        frame = plotted(host(dialog.get_by_label("HTML to paste").input_value()))
        assert cards(frame) == ["stage", "sum"]
        assert read(frame, "[state.request, state.round, state.step]") == wanted

    dialog.get_by_role("button", name="One file", exact=True).click()
    with page.expect_download() as saved:
        dialog.get_by_role("button", name="Save one file").last.click()
    copy = saved.value.path().rename(saved.value.path().with_suffix(".html"))
    page.goto(copy.as_uri())
    wait_for_plot(page)
    assert cards(page) == ["header", "stage", "sum"]
    assert read(page, "[state.request, state.round, state.step]") == wanted


def test_a_snippet_for_a_problem_leaves_out_the_instructors_answers(visitor):
    page = visitor.open("practice=007")
    page.locator(".cells input").first.fill("0.4321")
    page.get_by_role("button", name="Check").click()
    until(page, "state.answers")
    page.get_by_role("button", name="Share").click()
    text = page.get_by_label("HTML to paste").input_value()
    assert "practice=007" in text
    assert "answers" not in text


def test_which_addresses_students_can_reach(visitor):
    reach = {
        "local": ["localhost", "app.localhost", "127.0.0.2", "[::1]", "0.0.0.0"],
        "private": ["192.168.1.4", "10.0.0.1", "172.31.0.1", "laptop", "laptop.local", "[fd00::1]"],
        "public": ["example.edu", "172.32.0.1", "10.example.edu", "localhost.example.edu", "[2001:db8::1]"],
    }
    page = visitor.open()
    for kind, names in reach.items():
        found = read(page, f"{names}.map((await import('playground/features/share/snippets.js')).reachOf)")
        assert found == [kind] * len(names)
