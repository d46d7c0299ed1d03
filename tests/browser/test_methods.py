"""Regression, gradient boosting and bagging on the page."""

import re

import pytest
from browsing import PHONE, axe_violations, read, trained, until
from playwright.sync_api import expect

# Li Hang, example 8.2, unrounded: each round's rule and the sum of squares that it leaves.
LI_HANG = [
    ("6.2367 if x ≤ 6.5, else 8.9125", "1.9300"),
    ("−0.5133 if x ≤ 3.5, else 0.22", "0.8007"),
    ("0.1467 if x ≤ 6.5, else −0.22", "0.4780"),
    ("−0.1608 if x ≤ 4.5, else 0.1072", "0.3056"),
    ("0.0715 if x ≤ 6.5, else −0.1072", "0.2289"),
    ("−0.1506 if x ≤ 2.5, else 0.0377", "0.1722"),
]
# Visits every step and topic, and gives the text of each.
TOUR = """async () => {
  const { state, update } = await import("playground/state/store.js");
  const { choicesOf } = await import("playground/state/boot.js");
  const views = [
    ...choicesOf("step").flatMap((step) => ["round", "table"].map((view) => ({ view, step }))),
    { view: "why" },
    ...choicesOf("theory").map((theory) => ({ view: "theory", theory })),
    ...choicesOf("explain").map((explain) => ({ view: "model", explain })),
    { view: "round", round: 0 },
  ];
  const texts = [];
  for (const each of views) {
    update(each);
    const panel = document.getElementById(`view-${each.view}`);
    do await new Promise(requestAnimationFrame);
    while (!panel.innerText || state.fetching.length);
    texts.push(document.body.innerText);
  }
  return texts;
}"""
UNFINISHED = re.compile(r"NaN|undefined|\bnull\b|[{}]|\b[a-z]{3,}\.[a-z_]{3,}\b")


def test_ten_values_gives_the_books_six_rounds(visitor):
    page = visitor.open()
    page.get_by_role("button", name="More data").click()
    page.get_by_role("button", name="Ten values").click()
    trained(page)
    offered = page.get_by_role("combobox", name="Algorithm").locator("option")
    expect(offered).to_have_text(["Gradient boosting", "AdaBoost.R2", "Bagging", "Random forest"])
    for number, (rule, squares) in enumerate(LI_HANG, 1):
        page.get_by_role("slider", name="Round", exact=True).fill(str(number))
        expect(page.locator("#caption")).to_contain_text(rule)
        expect(page.locator(".formula")).to_contain_text(squares)


@pytest.mark.parametrize(
    "link",
    [
        "dataset=sine&size=30&test_share=0.3&loss=absolute&subsample=0.5",
        "dataset=hills&size=30&algorithm=r2&depth=3&resample=true&lang=zh",
        'points="a",1,5;"b",2,4;"a",null,3;"c",4,2;"b",5,1&targets=1,2.5,3,7,4&algorithm=forest',
        "dataset=ten-points&algorithm=gradient&learning_rate=0.5&lang=zh",
        "dataset=rings&size=30&algorithm=bagging",
    ],
)
def test_every_step_and_topic_has_its_words_and_numbers(visitor, link):
    page = visitor.open(f"{link}&rounds=3&round=2&point=2", viewport=PHONE, reduced_motion="reduce")
    assert axe_violations(page) == []
    assert [found for text in page.evaluate(TOUR) for found in UNFINISHED.findall(text)] == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_residuals_formula_has_the_label_above_and_below_the_line(visitor):
    page = visitor.open("dataset=ten-points&algorithm=gradient&start=zero&round=1&step=weigh&point=4")
    expect(page.locator(".formula")).to_contain_text("=2·(−1)1+e2·(−1)·0=−1")


def test_targets_are_drawn_typed_and_taken_back(visitor):
    page = visitor.open("tool=add")
    page.get_by_role("button", name="Blank curve").click()
    until(page, "stage.scene.run.hasTargets")
    for count, spot in enumerate([[2, 3], [5, 8], [8, 4]], 1):
        x, y = read(page, f"stage.frame.pixel({spot})")
        page.locator(".surface").click(position={"x": x, "y": y})
        until(page, f"stage.scene.run.points.length === {count}")
    assert read(page, "state.run.labels") == pytest.approx([3, 8, 4], abs=0.05)
    cell = page.get_by_role("textbox", name="Target, point 2")
    cell.fill("25/2")
    cell.press("Enter")
    until(page, "state.run.labels[1] === 12.5 && stage.frame.y.range[1] > 12.5")
    until(page, "location.hash.includes('12.5')")
    page.reload()
    until(page, "state.run?.labels[1] === 12.5")
    page.go_back()
    until(page, "state.run.labels[1] < 9")


def test_a_column_of_fractions_is_imported_as_the_target(visitor):
    page = visitor.open("dataset=moons&algorithm=real")
    page.get_by_role("button", name="Import").click()
    page.get_by_role("textbox", name="Paste a table").fill(
        "area,price\n1.5,10.5\n2.5,20.25\n3.5,21.5\n4.5,40.5"
    )
    expect(page.get_by_role("dialog")).to_contain_text("targets from 10.5 to 40.5")
    page.get_by_role("button", name="Use these points").click()
    until(page, "state.run.options.algorithm === 'gradient' && state.run.labels[1] === 20.25")


def test_a_plane_of_targets_is_exported_as_a_figure_and_as_one_file(visitor, tmp_path):
    page = visitor.open("dataset=hills&size=40&algorithm=bagging&rounds=3&round=2")
    page.get_by_role("button", name="Export").click()
    for name in ("SVG", "HTML"):
        with page.expect_download() as download:
            page.get_by_role("dialog").get_by_text(name, exact=True).click()
        download.value.save_as(tmp_path / f"run.{name.lower()}")
    figure = (tmp_path / "run.svg").read_text(encoding="utf-8")
    assert "<image" in figure
    assert "left out" in figure
    left_out = read(page, "state.run.rounds[1].counts.filter((count) => !count).length")
    page.goto((tmp_path / "run.html").as_uri())
    page.get_by_role("button", name="Draw").click()
    expect(page.locator(".sentence")).to_contain_text(f"{left_out} are left out")
