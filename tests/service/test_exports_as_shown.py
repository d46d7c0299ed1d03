"""Every export has the screen's numbers, names and language, and stays on the paper."""

import json
import math
import re
import shutil
import subprocess
import sys

import pytest
from exporting import cells, export, run_in
from sklearn.ensemble import AdaBoostClassifier

import adaboost
from adaboost_playground.cli import main

DOUBLED = "convention=sklearn"
# Round 1 of the five points without the half: one mistake of weight 1/5, multiplied by 4.
ALPHA, Z = math.log(4), 4 / 5 + 4 / 5
IRIS = adaboost.datasets.load("iris")


def columns(file):
    header, *rows = cells(file["text"])
    return dict(zip(header, zip(*rows, strict=True), strict=True))


def test_the_api_gives_scikit_learns_alphas_and_the_same_model(api):
    body = {"dataset": "moons", "rounds": 5, "criterion": "gini"}
    ours, theirs = (api.post("/train", json=body | more).json() for more in ({}, {"convention": "sklearn"}))
    peer = AdaBoostClassifier(n_estimators=5).fit(ours["points"], ours["labels"])
    assert [entry["alpha"] for entry in theirs["rounds"]] == pytest.approx(peer.estimator_weights_)
    for field in ("learner", "weights"):
        assert [entry[field] for entry in theirs["rounds"]] == [entry[field] for entry in ours["rounds"]]


def test_the_worksheets_follow_the_convention(api, five_points):
    table = columns(export(api, five_points, "worksheet_csv", view=DOUBLED, round=1))
    expected = {
        "alpha": [ALPHA] * 5,
        "z": [Z] * 5,
        "unnormalised": [4 / 5, *[1 / 5] * 4],
        "new_weight": [1 / 2, *[1 / 8] * 4],
        "score": [-ALPHA, ALPHA, -ALPHA, -ALPHA, ALPHA],
    }
    for name, values in expected.items():
        assert list(map(float, table[name])) == pytest.approx(values), name
    latex = export(api, five_points, "worksheet_latex", view=DOUBLED, round=1)["text"]
    assert r"$\alpha$ = 1.3863" in latex and "Z = 1.6" in latex
    assert "0.6931" not in latex and r"\frac{1}{2}" not in latex


def test_the_code_and_the_saved_run_follow_the_convention(api, server, five_points, tmp_path):
    printed = run_in(tmp_path, [sys.executable], export(api, five_points, "python", view=DOUBLED))
    assert list(map(float, printed.split()[2:4])) == pytest.approx([ALPHA, Z])
    by_curl = run_in(tmp_path, ["sh"], export(api, five_points, "curl", view=DOUBLED, base_url=server))
    saved = export(api, five_points, "run", view=DOUBLED)["text"]
    for first in (json.loads(by_curl)["rounds"][0], json.loads(saved)["result"]["rounds"][0]):
        assert [first["alpha"], first["z"]] == pytest.approx([ALPHA, Z])


def test_the_command_follows_a_link_or_a_saved_run_unless_told_otherwise(api, five_points, tmp_path, capsys):
    path = tmp_path / "run.json"
    path.write_text(export(api, five_points, "run", view=DOUBLED)["text"])
    flags = {"1.3863": [], "1.38629": ["--json"], "0.6931": ["--convention", "textbook"]}
    for source in (["--link", f"#{DOUBLED}"], [str(path)]):
        for alpha, more in flags.items():
            assert main(["train", *source, *more]) == 0
            assert alpha in capsys.readouterr().out


@pytest.mark.parametrize("options", [{"rounding": {"alpha": 4}}, {"algorithm": "real"}])
def test_a_run_that_the_page_does_not_double_is_exported_as_it_is(api, five_points, options):
    body = five_points | options
    assert export(api, body, "worksheet_csv", view=DOUBLED) == export(api, body, "worksheet_csv")
    [cause] = api.post("/train", json=body | {"convention": "sklearn"}).json()["detail"]
    assert (cause["type"], cause["ctx"]["other"]) == ("option_conflict", *options)


@pytest.mark.parametrize("kind", ["worksheet_csv", "worksheet_latex", "points_csv", "run"])
def test_a_data_sets_names_are_in_the_pages_language(api, kind):
    chinese, english = (export(api, {"dataset": "watermelon"}, kind, view=v)["text"] for v in ("lang=zh", ""))
    assert "含糖率" in chinese and "sugar content" not in chinese
    assert "sugar content" in english


def test_the_command_the_no_script_table_and_practice_sheets_have_those_names(api, capsys):
    link = "#dataset=watermelon&rounds=2&lang=zh"
    main(["train", "--link", link])
    assert "含糖率 <= 0.2045 时判为 -1" in capsys.readouterr().out
    sheets = {"problem": {"dataset": "watermelon", "rounds": 2}, "lang": "zh", "key": True}
    for path, body in (("/record", {"link": link}), ("/practice/sheets", sheets)):
        assert "含糖率 ≤ 0.2045 时判为 −1" in api.post(path, json=body).text


def test_a_chinese_worksheet_has_no_english(api, five_points):
    table = columns(export(api, five_points, "worksheet_csv", view="lang=zh", fractions=True))
    assert table["基学习器"][0] == "h = x₁ ≤ 1.65 时判为 −1，否则 +1"
    assert re.findall("[a-z]{2,}", "".join(table)) == []
    latex = export(api, five_points, "worksheet_latex", view="lang=zh")["text"].split(r"\begin{document}")[1]
    words = set(re.findall(r"(?<![\\{a-zA-Z0-9])[a-zA-Z]{2,}", latex))
    assert words == set()


def test_a_saved_run_keeps_the_moment_and_no_homework(api):
    moment = "v=1&round=2&step=vote&view=table&point=3"
    private = (
        "practice=007&answers=AB1SECRET&lesson=alpha&lang=zh&hide=sum&pin=dataset%3Dtoy%26answers%3DAB1SECRET"
    )
    text = export(api, {"dataset": "ten-points"}, "run", view=f"{moment}&{private}")["text"]
    assert "SECRET" not in text
    view = api.post("/import", content=text).json()["saved_view"]
    assert view.startswith(f"{moment}&pin=v%3D1%26dataset%3Dtoy") and view.count("&") == 5


@pytest.mark.parametrize("view", ["convension=sklearn", "convention=esl", "round=two", "dataset=moons"])
def test_a_view_that_cannot_be_followed_is_refused(api, five_points, view):
    [cause] = api.post("/export", json={"request": five_points, "kind": "run", "view": view}).json()["detail"]
    assert cause["type"] == "bad_view" and view.split("=")[0] in cause["msg"]


WIDE = {
    "points": [[1e15 * k + 0.5, (k % 3) / 3] for k in range(1, 7)],
    "labels": ["W" * 300, "a rather long class name", r"\bye{ 5%&#"] * 2,
    "feature_names": ["M" * 200, "bill_length_in_millimetres_of_each_bird"],
}
ON_PAPER = {
    "imported iris": {
        "points": IRIS.points.tolist(),
        "labels": [f"Iris-{name}" for name in IRIS.labels],
        "feature_names": ["PetalLengthCm", "petal width (cm)"],
    },
    "long names and numbers": WIDE,
    "long categories": WIDE | {"points": [["C" * 200 + str(k % 3), k or None] for k in range(6)]},
    "many features in Chinese": {
        "points": [point * 15 for point in WIDE["points"]],
        "labels": ["很长的类别名称" * 9, "否"] * 3,
        "feature_names": ["特征" * 40] * 30,
    },
}


def typeset(folder, file):
    """The text of the PDF, none of which sticks out of the page's margins."""
    program = file["text"].split("\n")[0].split()[-1]
    log = run_in(folder, [program, "-halt-on-error", "-no-shell-escape"], file)
    assert re.findall("Overfull.*", log) == []
    return subprocess.check_output(["pdftotext", *folder.glob("*.pdf"), "-"]).decode()


needs_tex = pytest.mark.skipif(not all(map(shutil.which, ("xelatex", "pdftotext"))), reason="needs TeX")


@needs_tex
@pytest.mark.parametrize("body", ON_PAPER.values(), ids=ON_PAPER)
def test_the_latex_worksheet_stays_on_the_paper_with_its_labels_whole(api, tmp_path, body):
    printed = "".join(typeset(tmp_path, export(api, body | {"rounds": 2}, "worksheet_latex")).split())
    assert all("".join(label.split()) in printed for label in body["labels"])


@needs_tex
def test_a_practice_sheet_stays_on_the_paper(api, tmp_path):
    problem = ON_PAPER["imported iris"] | {"points": IRIS.points[50::9].tolist(), "rounds": 2}
    problem |= {"labels": problem["labels"][50::9], "feature_names": ["the length of a petal, in cm"] * 2}
    file = api.post("/practice/sheets", json={"problem": problem, "format": "latex", "key": True}).json()
    assert "Iris-virginica" in typeset(tmp_path, file)
