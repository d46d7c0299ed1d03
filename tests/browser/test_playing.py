"""The main job on the page: rounds play, and what is drawn is what the engine computed."""

import math

import httpx
import pytest
from browsing import place_of, read, trained, until
from playwright.sync_api import expect

PLOTTED_AREAS = """document.querySelector(".scatter").data.flatMap((trace) =>
  trace.marker.size.map((size) => size ** 2 * (trace.marker.symbol === "diamond" ? 3.38 : Math.PI)))"""
# The plot has a trace for each class: rows 3 and 4, then 1, 2 and 5.
TRACE_ORDER = [2, 3, 0, 1, 4]


def slider(page):
    return page.get_by_role("slider", name="Round", exact=True)


def test_play_runs_the_three_rounds_and_stops(visitor):
    page = visitor.open()
    expect(slider(page)).to_have_value("0")
    page.evaluate("""async () => {
      const { state, watch } = await import("playground/state/store.js");
      window.seen = [];
      watch(["round"], () => seen.push(state.round));
    }""")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".stop")).to_contain_text("Every training point is right after 3 rounds")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert page.evaluate("seen") == [0, 1, 2, 3]
    expect(page.locator("#sum")).to_contain_text("0.69310.97300.8959")


def test_plotly_moves_the_markers_while_moons_plays(visitor):
    page = visitor.open()
    page.get_by_role("button", name="Moons").click()
    until(
        page, "state.run.points.length > 5 && state.run.weights(50) && !document.querySelector('.on-canvas')"
    )
    page.get_by_role("button", name="Play").click()
    frames = page.evaluate("""async () => {
      const round = document.querySelector("input[aria-label=Round]");
      const frames = [];
      while (round.value < 12) {
        await new Promise(requestAnimationFrame);
        const markers = [...document.querySelectorAll(".scatter .point")];
        frames.push([markers.every((marker) => marker.checkVisibility()), markers[0].getBBox().width]);
      }
      return frames;
    }""")
    visible, widths = zip(*frames, strict=True)
    assert all(visible)
    assert len(set(widths)) > 3


def test_pause_holds_the_round(visitor):
    page = visitor.open("dataset=moons&speed=1")
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Pause").click()
    paused_at = slider(page).input_value()
    page.wait_for_timeout(1300)
    assert slider(page).input_value() == paused_at != "0"


@pytest.mark.parametrize(
    ("round_", "weights"),
    [(1, [1 / 2, 1 / 8, 1 / 8, 1 / 8, 1 / 8]), (3, [1 / 6, 1 / 24, 1 / 4, 1 / 4, 7 / 24])],
)
def test_marker_area_follows_weight(visitor, round_, weights):
    page = visitor.open(f"round={round_}")
    areas = page.evaluate(PLOTTED_AREAS)
    assert [area / sum(areas) for area in areas] == pytest.approx([weights[i] for i in TRACE_ORDER], rel=1e-4)


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_markers_glide_unless_motion_is_reduced(visitor, motion, glides):
    page = visitor.open(reduced_motion=motion)
    until(page, "state.run.weights(1) && !document.querySelector('.on-canvas')")
    page.wait_for_timeout(100)
    sizes = read(
        page,
        """await (async () => {
          (await import("playground/state/timeline.js")).seek(1);
          const sizes = new Set();
          for (let frame = 0; frame < 45; frame++) {
            await new Promise(requestAnimationFrame);
            sizes.add(stage.radii[0]);
          }
          return [...sizes];
        })()""",
    )
    assert (len(sizes) > 1) == glides
    assert sizes == sorted(sizes)


def test_the_four_steps_go_forwards_and_backwards(visitor):
    page = visitor.open("round=1")
    panel = page.locator("#view-round")
    steps = [
        ("Weigh", "heavier now", "w1=12,w2=18"),
        ("Pick", "−1 if x₂ ≤ 1.05, else +1, and gets 1 of 5 points wrong", "ε2=w5=18=0.125"),
        ("Vote", "α = 0.9730", "=12ln71=0.9730"),
        ("Reweigh", "hold half the weight", "e0.97300.6614=wi×4"),
    ]
    for button, visits in [("Next step", steps), ("Previous step", steps[-2::-1])]:
        for step, sentence, formula in visits:
            page.get_by_role("button", name=button).click()
            expect(panel.locator("[aria-current]")).to_contain_text(step)
            expect(panel).to_contain_text(sentence)
            expect(panel.locator(".formula")).to_contain_text(formula)
    expect(page.locator("#speech")).to_contain_text("Round 2 of 3, Weigh. Points that earlier rounds")


def test_the_stumps_mistakes_and_the_ensembles_are_told_apart(visitor):
    page = visitor.open("round=3")
    assert read(page, "[stage.scene.mistakes, stage.scene.ensembleMistakes]") == [[2, 3], []]
    expect(page.locator("#caption")).to_contain_text("always +1")


def test_alpha_as_scikit_learn_writes_it(visitor):
    page = visitor.open("round=1&step=vote")
    page.get_by_text("Display").click()
    page.get_by_role("combobox", name="Alpha").select_option("sklearn")
    expect(page.locator(".formula")).to_contain_text(f"=ln41={math.log(4):.4f}")
    expect(page.locator("#sum")).to_contain_text("1.3863")
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".formula")).to_contain_text("e1.38631.6=wi×2.5")


@pytest.mark.parametrize(
    "request_",
    [
        {"dataset": "moons", "rounds": 30},
        {"dataset": "spiral", "rounds": 12, "algorithm": "real", "depth": 3},
        {"dataset": "rings", "rounds": 16, "depth": 2},
        {"dataset": "ten-points", "rounds": 3},
    ],
    ids=lambda request_: request_["dataset"],
)
def test_the_page_reads_a_run_as_the_engine_does(visitor, server, request_):
    page = visitor.open("&".join(f"{key}={value}" for key, value in request_.items()) + "&round=999")
    parts = ["regions", "margins", "mistakes", "ensemble_mistakes"]
    answer = httpx.post(
        f"{server}/api/v1/train", json={**read(page, "state.request"), "include": parts}
    ).json()
    last = answer["rounds"][-1]
    assert read(page, "state.run.margins(state.round)") == pytest.approx(last["margins"], abs=1e-12)
    assert read(page, "stage.scene.mistakes") == last["mistakes"]
    assert read(page, "stage.scene.ensembleMistakes") == last["ensemble_mistakes"]

    painted = page.evaluate(
        """async (regions) => {
          const { stage } = await import("playground/stage/stage.js");
          const { cellsOf } = await import("playground/stage/regions.js");
          const { frame, scene: { run, ensemble } } = stage;
          const { xs, ys, winners } = cellsOf(run, run.boxesUpTo(ensemble), frame, frame.width, frame.height);
          return regions.flatMap(({ x, y = frame.y.range, label }) => {
            const [low, high] = [0, 1].map((end) => frame.pixel([x[end], y[end]]));
            if (high[0] - low[0] < 3 || low[1] - high[1] < 3) return [];
            const cell = (edges, at) => edges.findLastIndex((edge) => 2 * edge <= low[at] + high[at]);
            const [i, j] = [xs, ys].map(cell);
            return [[label, run.classes[winners[j * xs.length + i]]]];
          });
        }""",
        last["regions"],
    )
    assert len(painted) >= 3
    assert all(label == seen for label, seen in painted)


def test_plotly_and_the_canvas_agree_on_where_a_point_is(visitor):
    page = visitor.open("round=1")
    until(page, "!document.querySelector('.on-canvas')")
    box = page.locator(".scatter .point").first.bounding_box()
    centre = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert centre == pytest.approx(place_of(page, [1.3, 1]), abs=1)


def test_every_data_set_opens_and_only_two_features_as_a_plane(visitor):
    page = visitor.open()
    for thumbnail in page.locator(".datasets button").all():
        thumbnail.click()
        trained(page)
        assert read(page, "state.run.rounds.length") > 0
        assert read(page, "stage.frame.whole === (state.run.features === 2)")
    assert read(page, "state.run.options.stop_at_zero_error") is False


def test_keys_step_play_and_present(visitor):
    page = visitor.open()
    for key, moment in [
        ("ArrowRight", [1, "weigh"]),
        ("PageDown", [1, "pick"]),
        ("Shift+ArrowRight", [1, "reweigh"]),
    ]:
        page.keyboard.press(key)
        assert read(page, "[state.round, state.step]") == moment
    page.get_by_role("button", name="Present").click()
    expect(page.locator("#controls")).to_be_hidden()
    until(page, "document.fullscreenElement")
    page.keyboard.press("PageUp")
    assert read(page, "[state.round, state.step]") == [1, "vote"]
    page.keyboard.press("Space")
    expect(slider(page)).to_have_value("3")
    page.keyboard.press("Escape")
    expect(page.locator("#controls")).to_be_visible()
