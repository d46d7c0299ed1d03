"""The practice screen, worked by a student who calculates without the engine."""

import json
import math
import shutil
from fractions import Fraction
from urllib.parse import quote

import pytest
from browsing import PHONE, axe_violations, read, trained, until
from framing import host_page, iframe, plotted
from hosting import export, static_host
from playwright.sync_api import expect
from practice.by_hand import check, solutions_of

from adaboost_playground.pages import assets
from adaboost_playground.practice.slips import MESSAGES

SEED = "007"
# The last of the ways through, so that ties are not broken as the engine breaks them.
ROUNDS = solutions_of(SEED)[-1]
WORDS = {lang: json.loads(assets.read(f"strings/{lang}/practice.json")) for lang in ("en", "zh")}


def cells(page):
    return page.locator(".cells input")


def pick(page, stump):
    page.locator(".cells select").select_option(index=check(seed=SEED)["stumps"].index(stump) + 1)


def enter(page, first, *values):
    """Fills cells from the `first` on: 0 is the error, 1 alpha, and 2 the first weight."""
    for place, value in enumerate(values, first):
        cells(page).nth(place).fill(f"{value:.4f}" if isinstance(value, float) else str(value))


def submit(page):
    page.locator(".cells .primary").click()


def work(page, worked):
    pick(page, worked.stump)
    enter(page, 0, worked.error, worked.alpha, *worked.weights)
    submit(page)


def reweighed(worked, mistakes, step):
    pairs = zip(worked.before, mistakes, strict=True)
    return [weight * math.exp(step if wrong else -step) for weight, wrong in pairs]


def normalised(weights):
    return [weight / sum(weights) for weight in weights]


def test_every_slip_has_its_words():
    for words in WORDS.values():
        assert {key.removeprefix("slip.") for key in words if key.startswith("slip.")} == set(MESSAGES)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_problem_is_completed_with_each_slip_on_the_way(visitor, lang):
    words = WORDS[lang]
    page = visitor.open(f"lang={lang}")
    page.locator("[data-part=practice]").click()
    expect(page.get_by_role("dialog")).to_contain_text(words["practice.not_exam"])
    page.get_by_label(words["practice.seed"]).fill(SEED)
    page.keyboard.press("Enter")

    def slips(name, cell):
        submit(page)
        expect(page.locator(".remark")).to_have_text(words[f"slip.{name}"])
        expect(cell).to_be_focused()
        expect(cell).to_have_attribute("aria-invalid", "true")

    expect(page.locator(".cells th[scope=col]")).to_contain_text(["x₁", "x₂"])
    filler = page.locator(".terms").evaluate("(terms) => getComputedStyle(terms, '::after').content")
    assert words["practice.no_terms"] in filler
    first, second, *others = ROUNDS
    select = page.locator(".cells select")
    pick(page, first.stump | {"left": first.stump["right"], "right": first.stump["left"]})
    slips("stump_reversed", select)
    work(page, first)
    expect(page.locator(".finished li")).to_have_count(1)

    pick(page, first.stump)
    slips("unweighted_stump", select)
    pick(page, second.stump)
    enter(page, 0, Fraction(sum(second.wrong), len(second.wrong)))
    slips("unweighted_error", cells(page).first)
    enter(page, 0, second.error, second.alpha / math.log(10))
    slips("log_base_10", cells(page).nth(1))
    enter(page, 1, 2 * second.alpha)
    slips("alpha_without_half", cells(page).nth(1))
    enter(page, 1, second.alpha, *reweighed(second, second.wrong, second.alpha))
    slips("not_normalised", cells(page).nth(2))
    enter(page, 2, *normalised(reweighed(second, second.wrong, -second.alpha)))
    slips("sign_reversed", cells(page).nth(2))
    enter(page, 2, *second.weights[:3], "0.99", *second.weights[4:])
    slips("wrong_value", cells(page).nth(5))
    assert axe_violations(page) == []
    work(page, second)

    for count, worked in enumerate(others, 2):
        expect(page.locator(".finished li")).to_have_count(count)
        if worked is ROUNDS[-1]:
            pick(page, worked.stump)
            enter(page, 0, worked.error, worked.alpha, *worked.before)
            slips("weights_unchanged", cells(page).nth(2))
        work(page, worked)

    expect(page.get_by_role("heading", name=words["practice.done"])).to_be_focused()
    assert check(seed=SEED, code=page.get_by_label(words["practice.code"]).input_value())["done"]
    assert axe_violations(page) == []
    page.get_by_role("button", name=words["practice.replay"]).click()
    trained(page)
    assert read(page, "state.run.rounds.map((round) => round.alpha)") == pytest.approx(
        [worked.alpha for worked in ROUNDS]
    )


def test_the_stage_shows_the_students_own_rounds_and_no_others(visitor):
    page = visitor.open(f"practice={SEED}&dataset=moons&round=7")
    work(page, ROUNDS[0])
    expect(page.locator(".finished li")).to_have_count(1)
    pick(page, ROUNDS[1].stump)
    page.locator("h1").click()
    for key in ("ArrowRight", "Space", "ArrowLeft"):
        page.keyboard.press(key)
    assert read(page, "[state.run.rounds.length, state.round]") == [1, 1]
    assert read(page, "[...stage.scene.weights]") == pytest.approx(list(map(float, ROUNDS[0].weights)))
    assert read(page, "stage.scene.mistakes") == [row for row, bad in enumerate(ROUNDS[1].wrong) if bad]
    expect(page.locator("#side")).to_be_hidden()
    page.get_by_role("button", name="Leave practice").click()
    trained(page)
    assert read(page, "[state.request.dataset, state.round]") == ["moons", 7]


def test_half_typed_work_survives_a_reload_and_travels_in_its_link(visitor):
    page = visitor.open(f"practice={SEED}")
    work(page, ROUNDS[0])
    expect(page.locator(".finished li")).to_have_count(1)
    pick(page, ROUNDS[1].stump)
    enter(page, 0, "1/", "", "", "0.0")
    page.get_by_text("Go on later").click()
    link = page.get_by_label("This link brings your work back").input_value()
    stump = page.locator(".cells select").input_value()

    def expect_the_work(page):
        expect(page.locator(".finished li")).to_have_count(1)
        expect(page.locator(".cells select")).to_have_value(stump)
        assert [cell.input_value() for cell in cells(page).all()][:4] == ["1/", "", "", "0.0"]
        expect(page.locator(".remark")).to_be_empty()

    page.reload()
    expect_the_work(page)
    expect_the_work(visitor.open(link.partition("#")[2]))
    visit(page, visitor, f"practice={SEED}")
    page.get_by_role("button", name="Resume").click()
    expect_the_work(page)
    page.get_by_text("Start over").dblclick()
    expect_the_work(page)
    page.get_by_text("Start over").click()
    page.get_by_role("button", name="Erase my answers").click()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    visit(page, visitor, f"practice={SEED}")
    expect(page.locator(".offer")).to_have_count(0)


def visit(page, visitor, link):
    page.goto("about:blank")
    page.goto(f"{visitor.server}/#{link}")
    expect(cells(page).first).to_be_visible()


def test_saved_work_is_offered_and_never_assumed_or_overwritten(visitor):
    page = visitor.open("practice=S123")
    enter(page, 0, "1/")
    page.get_by_text("Go on later").click()
    older = page.get_by_label("This link brings your work back").input_value().partition("#")[2]
    enter(page, 0, "1/9", "1.04")

    visit(page, visitor, "practice=s123")
    expect(cells(page).first).to_have_value("")
    assert axe_violations(page) == []
    enter(page, 0, "another student")
    visit(page, visitor, older)
    enter(page, 0, "1/8")
    for place, error in enumerate(["1/8", "another student", "1/9"]):
        visit(page, visitor, "practice=s123")
        expect(page.locator(".offer li")).to_have_count(3)
        page.get_by_role("button", name="Resume").nth(place).click()
        expect(cells(page).first).to_have_value(error)


@pytest.mark.parametrize(
    ("stored", "link"),
    [
        ("practice=S123", "practice=ｓ123"),
        (
            "practice=own&dataset=ten-points&rounds=2&stop_at_zero_error=true",
            "practice=own&dataset=ten-points&rounds=2",
        ),
    ],
)
def test_work_that_the_first_release_saved_is_offered(visitor, stored, link):
    page = visitor.open("practice=other")
    page.evaluate("(note) => localStorage.setItem(...note)", [f"adaboost v=1&{stored}", '[[[],"1/9",""]]'])
    visit(page, visitor, link)
    page.get_by_role("button", name="Resume").click()
    expect(cells(page).first).to_have_value("1/9")


def test_the_code_to_hand_in_is_that_of_what_is_typed(visitor):
    page = visitor.open(f"practice={SEED}")
    code = page.get_by_label("Answer code")
    pick(page, ROUNDS[0].stump)
    page.get_by_text("Go on later").click()
    for error in ("0.5", "1/7"):
        enter(page, 0, error)
        expect(code).not_to_have_value("")
        assert check(seed=SEED, code=code.input_value())["answers"][0]["error"] == error
    page.route("**/practice/check", lambda route: route.abort())
    enter(page, 1, "0.896")
    expect(code).to_have_attribute("placeholder", WORDS["en"]["practice.no_code"])
    expect(code).to_have_value("")
    link = page.get_by_label("This link brings your work back").input_value()
    assert check(seed=SEED, code=link)["answers"][0]["alpha"] == "0.896"


def test_a_phone_can_type_a_slash(visitor):
    page = visitor.open(f"practice={SEED}", viewport=PHONE, has_touch=True, is_mobile=True)
    pick(page, ROUNDS[0].stump)
    cells(page).first.tap()
    page.keyboard.type(str(ROUNDS[0].error.numerator))
    page.get_by_role("button", name="Type a slash").tap()
    page.keyboard.type(str(ROUNDS[0].error.denominator))
    submit(page)
    expect(page.locator(".remark")).to_have_text("Right so far. Go on here.")
    expect(cells(page).nth(1)).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_an_instructors_points_and_candidates_are_the_problem(visitor):
    candidates = [{"feature": 0, "threshold": cut, "left": 1, "right": -1} for cut in (2.5, 8.5)]
    problem = {"dataset": "ten-points", "rounds": 1, "candidates": candidates}
    page = visitor.open(
        f"practice=own&dataset=ten-points&rounds=1&candidates={quote(json.dumps(candidates))}"
    )
    expect(page.locator(".cells option")).to_have_count(3)
    page.locator(".cells select").select_option(label="+1 if x ≤ 8.5, else −1")
    enter(page, 0, "0.3", "0.424", *["1/14"] * 3, *["0.167"] * 3, *["1/14"] * 4)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Done")).to_be_visible()
    assert check(problem=problem, code=page.get_by_label("Answer code").input_value())["done"]


def test_bad_links_get_a_message(visitor):
    page = visitor.open(f"practice={SEED}&answers=[[[0,2.5")
    expect(page.locator("#guide")).to_contain_text(WORDS["en"]["problem.bad_code"])
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    code = check([ROUNDS[0].entries()], seed=SEED)["code"]
    page.goto(f"{visitor.server}/#practice=7&answers={code}")
    expect(page.locator("#guide")).to_contain_text(f"made for the seed “{SEED}”")
    page.goto(f"{visitor.server}/#practice={SEED}&answers={code}")
    expect(page.locator(".finished li")).to_have_count(1)
    page.goto(f"{visitor.server}/#practice=own&dataset=iris&lang=zh")
    expect(page.locator("#guide")).to_contain_text("最多为 50")


def test_answers_are_kept_while_the_checker_is_away(visitor):
    page = visitor.open("practice=new")
    page.get_by_label("Seed: your").fill(SEED)
    page.get_by_role("button", name="Start", exact=True).click()
    until(page, "document.querySelector('.cells')")
    page.route("**/practice/check", lambda route: route.abort())
    work(page, ROUNDS[0])
    expect(page.locator(".remark")).to_contain_text("Your answers are kept")
    page.unroute("**/practice/check")
    submit(page)
    expect(page.locator(".finished li")).to_have_count(1)


def finish(page, rounds):
    for worked in rounds:
        expect(page.locator(".finished li")).to_have_count(ROUNDS.index(worked))
        work(page, worked)
    expect(page.get_by_role("heading", name="Done")).to_be_visible()
    assert check(seed=SEED, code=page.get_by_label("Answer code").input_value())["done"]


def test_in_a_sandboxed_frame_the_link_resumes_the_work(visitor, tmp_path):
    with static_host(tmp_path) as url:
        frame = plotted(host_page(visitor, tmp_path, url, iframe(f"{visitor.server}/embed#practice=new")))
        frame.get_by_label("Seed: your").fill(SEED)
        frame.get_by_role("button", name="Start", exact=True).click()
        work(frame, ROUNDS[0])
        expect(frame.locator(".finished li")).to_have_count(1)
        expect(frame.get_by_role("button", name="Leave practice")).to_be_hidden()
        frame.get_by_text("Go on later").click()
        link = frame.get_by_label("This link brings your work back").input_value()
        (tmp_path / "later").mkdir()
        finish(plotted(host_page(visitor, tmp_path / "later", f"{url}/later", iframe(link))), ROUNDS[1:])


@pytest.mark.skipif(not shutil.which("npm"), reason="a static site needs npm")
def test_the_static_site_teaches_a_lesson_and_checks_a_problem(visitor, tmp_path):
    export("--site", tmp_path / "site")
    with static_host(tmp_path) as url:
        page = visitor.page()
        page.goto(f"{url}/site/#lesson=margins&lesson_step=2")
        page.get_by_role("button", name="It falls").click()
        until(page, "state.round === 100", seconds=120)
        expect(page.locator("#curve .legend")).to_contain_text("Test 0.7%")
        page.get_by_role("button", name="Practice", exact=True).click()
        page.get_by_label("Seed: your").fill(SEED)
        page.keyboard.press("Enter")
        finish(page, ROUNDS)
        page.get_by_role("button", name="Leave practice").click()
        trained(page)
        expect(page.locator("#transport")).to_be_visible()


def test_a_link_pasted_during_practice_opens_its_own_moment(visitor):
    page = visitor.open(f"practice={SEED}")
    expect(page.locator(".cells")).to_be_visible()
    page.goto(f"{visitor.server}/#dataset=ten-points&round=2&step=pick")
    until(page, "state.run?.points.length === 10")
    assert read(page, "[state.round, state.step]") == [2, "pick"]
