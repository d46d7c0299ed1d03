"""Lessons, taken as a student takes them."""

import json
import re
from importlib.resources import files

import pytest
from browsing import PHONE, Visitor, axe_violations, expect_round, read, trained, until
from playwright.sync_api import expect
from serving import serving

FOLDER = files("adaboost_playground.static") / "lessons"
NAMES = json.loads((FOLDER / "index.json").read_text())

# The part is whole and clear of the lesson's card, and no text or table row is cut off.
IN_SIGHT = """(name) => {
  const part = document.querySelector(`main [data-part=${name}]`);
  const [box, card] = [part, guide].map((each) => each.getBoundingClientRect());
  const floor = card.right > box.left ? card.top : innerHeight;
  const texts = [guide.querySelector(".lesson"), ...part.querySelectorAll(".table > .scrolls")];
  const fits = (text) => {
    const top = text.querySelector(".answer") ?? text.firstElementChild;
    const [from, to, frame] = [top, text.lastElementChild, text].map((each) => each.getBoundingClientRect());
    return from.top >= frame.top - 1 && to.bottom <= frame.bottom + 1;
  };
  const whole = !part.querySelector(".cut-off") && texts.every(fits);
  return box.top >= -1 && box.bottom <= floor + 1 && whole;
}"""


def steps_of(name):
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))["steps"]


def press(page, name):
    page.locator("#guide").get_by_role("button", name=name, exact=True).click()


def choose(page, number):
    page.locator(".choices button").nth(number - 1).click()


def expect_scene(page, scene):
    """The page is at the scene's moment, and points at what it names."""
    wanted = dict(field.split("=", 1) for field in scene["state"].split("&") if field)
    round, step = wanted.get("round", 0), wanted.get("step", "reweigh")
    trained(page)
    until(page, f"state.round === {round} && state.step === '{step}'")
    for target in scene.get("watch", ()):
        point = target.removeprefix("point ")
        selector = f".halo[data-point='{point}']" if point != target else f".watched[data-part={target}]"
        expect(page.locator(selector)).to_be_visible()
    expect(page.locator("#guide")).not_to_contain_text("{")
    expect(page.locator("#alert")).to_be_empty()
    first = scene.get("watch", ["stage"])[0]
    until(page, f"({IN_SIGHT})('{'stage' if first.startswith('point') else first}')")


@pytest.mark.parametrize(
    ("lang", "words", "options"),
    [
        ("en", ("Lessons", "Next", "Next lesson", "Finish", "Right."), {}),
        ("en", ("Lessons", "Next", "Next lesson", "Finish", "Not quite."), {"viewport": PHONE}),
        ("zh", ("课程", "下一页", "下一课", "完成", "不对。"), {"viewport": PHONE}),
    ],
)
def test_every_lesson_can_be_completed(visitor, lang, words, options):
    lessons, next_step, next_lesson, finish, verdict = words
    page = visitor.open(f"lang={lang}", reduced_motion="reduce", **options)
    page.get_by_role("button", name=lessons).click()
    page.locator(".library li button").first.click()
    for name in NAMES:
        steps = steps_of(name)
        for number, step in enumerate(steps, 1):
            until(page, f"state.lesson === '{name}' && state.lesson_step === {number}")
            expect_scene(page, step)
            if question := step.get("question"):
                expect(page.locator("#transport")).to_be_hidden()
                # On a phone the student is always wrong, which takes the most room.
                choose(page, question["right"] % 2 + 1 if options else question["right"])
                expect(page.locator(".answer")).to_contain_text(verdict)
                answer = question["answer"]
                expect_scene(page, answer | {"state": f"{step['state']}&{answer.get('state', '')}"})
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            press(page, next_step if number < len(steps) else finish if name == NAMES[-1] else next_lesson)
    expect(page.locator("#guide")).to_be_hidden()
    assert read(page, "[state.lang, state.request.dataset]") == [lang, "five-points"]


def test_an_open_question_gives_nothing_away(visitor):
    page = visitor.open("lesson=by-hand&lesson_step=2")
    until(page, "state.step === 'pick'")
    for key in ("ArrowRight", "Shift+ArrowRight", "Space"):
        page.keyboard.press(key)
    assert read(page, "[state.round, state.step, state.playing]") == [1, "pick", False]
    shown = "document.body.innerText.split('0.4236').length - 1"
    assert page.evaluate(shown) == 1, "only among the choices"
    assert axe_violations(page) == []
    choose(page, 1)
    expect(page.locator("#sum")).to_contain_text("0.4236", use_inner_text=True)
    expect(page.locator(".answer")).to_be_focused()
    assert axe_violations(page) == []


@pytest.mark.parametrize("presenting", [False, True])
def test_a_clicker_drives_a_lesson(visitor, presenting):
    page = visitor.open("lesson=alpha&lesson_step=3")
    until(page, "state.step === 'pick'")
    if presenting:
        page.locator("[data-part=present]").click()
        until(page, "state.presenting")
    for key, moment, revealed in [
        ("PageDown", "3,2,vote", True),
        ("PageUp", "3,2,pick", False),
        ("PageUp", "2,1,vote", False),
        ("PageDown", "2,1,reweigh", True),
        ("PageDown", "3,2,pick", False),
        ("PageDown", "3,2,vote", True),
        ("PageDown", "4,1,pick", False),
        ("PageDown", "4,1,vote", True),
        ("PageDown", "4,1,vote", True),
    ]:
        page.keyboard.press(key)
        until(page, f"[state.lesson_step, state.round, state.step].join() === '{moment}'")
        expect(page.locator(".answer")).to_have_text([re.compile("^The answer is “")] * revealed)


def test_a_clicker_shows_the_rest_of_a_long_text_before_going_on(visitor):
    page = visitor.open("lesson=error-rises&lesson_step=5", viewport={"width": 360, "height": 420})
    expect_round(page, 4)
    page.keyboard.press("PageDown")
    assert page.locator(".lesson").evaluate("(text) => text.scrollTop") > 0
    assert read(page, "state.lesson_step") == 5
    page.keyboard.press("PageDown")
    until(page, "state.lesson_step === 6")


def test_the_whole_table_fits_a_phone_with_rows_large_enough_to_tap(visitor):
    page = visitor.open("lesson=by-hand&lesson_step=6", viewport=PHONE)
    expect(page.locator(".sheet tbody tr")).to_have_count(10)
    until(page, f"({IN_SIGHT})('panel')")
    assert axe_violations(page) == []


def test_leaving_gives_the_work_back_even_after_a_reload(visitor):
    page = visitor.open('points=0,0;1,1;2,0&labels="a","b","a"&round=2&step=pick&view=table&theme=dark')
    moment = "[state.request, state.round, state.step, state.view, state.theme]"
    before = read(page, moment)
    page.get_by_role("button", name="Lessons").click()
    expect(page.locator(".library li")).to_have_count(len(NAMES))
    assert axe_violations(page) == []
    page.get_by_role("button", name="Learning after the last mistake").click()
    press(page, "Next")
    page.wait_for_url("**lesson_step=2*")
    page.reload()
    expect(page.locator("#guide")).to_contain_text("What happens to the test error?")
    page.get_by_role("button", name="中文").click()
    expect(page.locator("#guide")).to_contain_text("测试误差会怎样？")
    press(page, "退出课程")
    trained(page)
    assert read(page, moment) == before
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator("#controls")).to_be_visible()


def test_the_z_figure_has_the_runs_alpha_at_its_bottom(visitor):
    page = visitor.open("lesson=alpha&lesson_step=3")
    choose(page, 3)
    figure = page.locator("#figure")
    expect(figure).to_contain_text("Lowest: Z = 0.6614 at α = 0.9730")
    figure.get_by_role("slider", name="Try α").fill("2")
    # 7/8 exp(-2) + 1/8 exp(2)
    expect(figure.locator(".legend")).to_contain_text("Z 1.0421")
    assert axe_violations(page) == []


def test_a_phone_shows_the_watched_part_above_the_text(visitor):
    page = visitor.open("lesson=error-rises&lesson_step=2", viewport=PHONE)
    until(
        page,
        """(() => {
          const [curve, guide] = ["curve", "guide"].map((id) => window[id].getBoundingClientRect());
          return curve.top >= 0 && curve.bottom <= guide.top && guide.bottom <= innerHeight + 1;
        })()""",
    )
    expect(page.locator("#curve")).to_have_class("card watched")


def test_a_link_to_an_unknown_lesson_gets_a_message(visitor):
    page = visitor.open("lesson=nonesuch")
    expect(page.locator("#alert")).to_contain_text("no lesson called “nonesuch”")
    expect(page.locator("#transport")).to_be_visible()


def test_an_instructors_lesson_is_served_by_every_worker(browser, tmp_path):
    step = {"state": "dataset=toy&round=3", "text": {"zh": "<b>系数</b>是 {alpha(3)}"}}
    (tmp_path / "mine.json").write_text(json.dumps({"format": 1, "title": "Mine", "steps": [step]}))
    with serving("--workers", "2", "--lesson", str(tmp_path / "mine.json")) as server:
        visitor = Visitor(browser, server.url)
        page = visitor.open("lesson=mine")
        expect(page.locator(".lesson")).to_have_text("<b>系数</b>是 0.9229")
        until(page, "state.round === 3 && state.run.points.length === 10")
        visitor.leave()


def test_lessons_and_practice_take_turns_and_the_users_work_outlasts_both(visitor):
    page = visitor.open("dataset=moons&round=9&tool=add")
    for _ in range(2):
        page.get_by_role("button", name="Lessons").click()
        page.get_by_role("button", name="The textbook example").click()
        until(page, "state.run?.points.length === 10 && state.step === 'pick' && !state.tool")
        page.get_by_role("button", name="Practice", exact=True).click()
        page.get_by_label("Seed: your").fill("007")
        page.keyboard.press("Enter")
        expect(page.locator(".cells")).to_be_visible()
        until(page, "stage.scene.run.points.length === 7")
    press(page, "Leave practice")
    trained(page)
    assert read(page, "[state.request.dataset, state.round, state.tool]") == ["moons", 9, "add"]
    expect(page.locator("#curve .legend")).to_be_visible()
