"""What the export dialog saves."""

import base64
import csv
import io
import json
import re
import shutil
import subprocess
import sys
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from browsing import axe_violations, read, trained, until
from playwright.sync_api import expect

SVG = "{http://www.w3.org/2000/svg}"

# The colours of a PNG's pixels, at shares of its width and height.
PIXELS = """async ([data, places]) => {
  const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(data)]));
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return places.map(([x, y]) => [...context.getImageData(x * image.width, y * image.height, 1, 1).data]);
}"""


def open_dialog(page):
    page.get_by_role("button", name="Export").click()
    return page.get_by_role("dialog")


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.path().read_bytes()


def import_afresh(page, content):
    """Leaves the export dialog for another data set and view, and imports a file."""
    page.keyboard.press("Escape")
    page.evaluate("location.hash = 'dataset=xor&round=1&view=why&log=true'")
    until(page, "state.run.request.dataset === 'xor'")
    page.get_by_role("button", name="Import").click()
    file = {"name": "saved", "mimeType": "", "buffer": content}
    page.locator("dialog input[type=file]").first.set_input_files(file)


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def texts_of(svg):
    return {"".join(text.itertext()) for text in svg.iter(f"{SVG}text")}


def test_the_figure_has_its_regions_marks_and_legend_on_an_opaque_ground(visitor):
    page = visitor.open("round=1")
    open_dialog(page)
    png = base64.b64encode(saved(page, "Figure: PNG")).decode()
    assert axe_violations(page) == []
    corner, left, right = page.evaluate(PIXELS, [png, [[0, 0], [0.3, 0.5], [0.65, 0.5]]])
    assert corner == [255, 255, 255, 255]
    assert left[2] > left[0] + 20
    assert right[0] > right[2] + 20
    svg = ElementTree.fromstring(saved(page, "Figure: SVG"))
    assert {"−1", "+1", "x₁", "x₂", "this round’s stump", "stump wrong", "ensemble wrong"} <= texts_of(svg)
    assert any("x₁ ≤ 1.65" in text for text in texts_of(svg))
    plot = svg.find(f".//{SVG}g[@class='scatterlayer mlayer']")
    markers = [len(trace.findall(f".//{SVG}path[@class='point']")) for trace in plot]
    # The two classes, one ring and one cross.
    assert [count for count in markers if count][:4] == [2, 3, 1, 1]


def test_hostile_names_stay_text_in_the_page_the_plot_and_the_svg(visitor):
    names = ['<a href="//x.test">a</a>', "&lt;b&gt; & <br> %{x} $a$"]
    labels = ["<img src=x onerror=alert(1)>", "</text><script>alert(1)</script>"]
    table = io.StringIO()
    rows = [[x + 0.5, x * x % 5 + 0.5, labels[x // 2 % 2]] for x in range(6)]
    csv.writer(table).writerows([[*names, "label"], *rows])
    page = visitor.open("tool=add")
    page.get_by_role("button", name="Import").click()
    page.get_by_role("dialog").get_by_role("textbox").fill(table.getvalue())
    expect(page.locator("dialog th")).to_have_text([*names, "label"])
    page.get_by_role("button", name="Use these points").click()
    expect(page.locator(".scatter .xtitle")).to_have_text(names[0])
    expect(page.locator(".scatter .ytitle")).to_have_text(names[1])
    for chips in ("#legend .chip", ".palette .chip"):
        expect(page.locator(chips)).to_have_text(sorted(labels))
    expect(page.locator("main :is(img, script, a)")).to_have_count(0)
    open_dialog(page)
    svg = ElementTree.fromstring(saved(page, "Figure: SVG"))
    assert {*names, *labels} <= texts_of(svg)
    assert not {element.tag.removeprefix(SVG) for element in svg.iter()} & {"a", "script", "img", "image"}


def test_a_control_character_does_not_spoil_the_svg_of_a_strip(visitor):
    labels = quote(json.dumps(["a\x01b", "c", "c"])[1:-1])
    page = visitor.open(f"round=1&step=pick&points=1;2;3&labels={labels}")
    open_dialog(page)
    assert "a b" in texts_of(ElementTree.fromstring(saved(page, "Figure: SVG")))


def test_tables_are_saved_and_a_saved_run_opens_as_it_was(visitor):
    page = visitor.open(
        "dataset=moons&size=20&test_share=0.2&rounds=4&depth=2&learning_rate=0.5"
        "&round=2&step=vote&view=table&convention=sklearn&point=3&pin=dataset%3Dtoy"
    )
    summary = """[state.run.points, state.run.testPoints, state.run.options, state.run.bounds,
      state.round, state.step, state.view, state.convention, state.point, state.log, state.pin[0].dataset,
      state.run.rounds.map((round) => [round.learner, round.alpha, round.test_error])]"""
    before = read(page, summary)
    dialog = open_dialog(page)
    assert len(rows_of(saved(page, "Points: CSV"))) == 25
    assert len(rows_of(saved(page, "Worksheet: CSV"))) == 4 * 20
    dialog.get_by_label("Round 2 only").check()
    assert {row["round"] for row in rows_of(saved(page, "Worksheet: CSV"))} == {"2"}
    assert rb"\subsection*{Round 2}" in saved(page, "Worksheet: LaTeX")
    import_afresh(page, saved(page, "Run: JSON"))
    expect(page.get_by_role("dialog")).to_have_count(0)
    trained(page)
    assert read(page, summary) == before


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_snippets_give_the_numbers_on_the_page(visitor, tmp_path):
    page = visitor.open("dataset=circles&size=40&seed=3&rounds=6&learning_rate=0.7")
    alphas = read(page, "state.run.rounds.map((round) => round.alpha)")
    dialog = open_dialog(page)
    code = dialog.get_by_role("textbox")

    def output(*command):
        return subprocess.run(command, input=code.input_value(), cwd=tmp_path, capture_output=True, text=True)

    expect(code).not_to_have_value("")
    lines = output(sys.executable, "-").stdout.splitlines()[:-1]
    assert [float(line.split()[2]) for line in lines] == alphas
    dialog.get_by_role("button", name="curl").click()
    expect(code).not_to_have_value("")
    assert [entry["alpha"] for entry in json.loads(output("sh").stdout)["rounds"]] == alphas


def test_each_file_has_the_screens_alpha_names_and_language(visitor):
    page = visitor.open("dataset=watermelon&rounds=2&round=1&view=table&convention=sklearn", locale="zh-CN")
    # Three of 17 melons are wrong, and ln(14 / 3) = 1.5404.
    expect(page.locator("#view-table")).to_contain_text("α = 1.5404")
    page.get_by_role("button", name="导出").click()
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(re.compile(r"2 \* r\.alpha"))
    for name in ("计算表.*CSV", "LaTeX", "JSON", "HTML"):
        text = saved(page, re.compile(name)).decode()
        assert "1.5404" in text and "含糖率" in text, name
    for name in ("SVG", "点.*CSV"):
        assert "含糖率" in saved(page, re.compile(name)).decode(), name


def test_a_points_file_opens_with_its_class_order_names_and_axes(visitor):
    fields = 'classes="NA","1"&feature_names="y","x"&bounds={"x":[-5,9],"y":[0,7]}'
    page = visitor.open(f'{fields}&points=1,2;3,4;5,1&labels="1","NA","1"')
    summary = "[state.run.points, state.run.labels, state.run.classes, state.run.names, state.run.bounds]"
    before = read(page, summary)
    open_dialog(page)
    import_afresh(page, saved(page, "Points: CSV"))
    page.get_by_role("button", name="Use these points").click()
    trained(page)
    assert read(page, summary) == before


def test_the_page_is_saved_as_one_file_that_opens_at_the_same_round(visitor, tmp_path):
    page = visitor.open("round=2")
    open_dialog(page)
    file = tmp_path / "run.html"
    file.write_bytes(saved(page, "Page: HTML"))
    page.goto(file.as_uri())
    expect(page.get_by_role("slider", name="Round")).to_have_value("2")


def test_an_unfinished_drawing_can_be_kept_and_a_failure_is_told(visitor):
    page = visitor.open("points=1,2;3,4&labels=1,1")
    dialog = open_dialog(page)
    assert [row["label"] for row in rows_of(saved(page, "Points: CSV"))] == ["1", "1"]
    expect(dialog.get_by_role("button", name="Run: JSON")).to_have_count(0)
    page.route("**/api/v1/export", lambda route: route.abort())
    dialog.get_by_role("button", name="Points: CSV").click()
    expect(dialog.get_by_role("status")).to_contain_text("can’t be reached")
