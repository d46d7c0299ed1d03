"""Each export is put to its use: run, compiled, or read back."""

import csv
import io
import json
import math
import re
import subprocess
import sys

import pytest
from exporting import cells, export, run_in

from adaboost_playground.exports.escaping import csv_text
from adaboost_playground.tables import read_table

AWKWARD = [
    "=1+1",
    "$(touch ran) `touch ran` '\nJSON\ntouch ran\n",
    '"""; open("ran", "w") #\\',
    "是",
    "-",
    "+",
]
LINE = [[float(x)] for x in range(6)]
REQUESTS = {
    "worked example": {"dataset": "ten-points", "rounding": {"error": 3, "alpha": 4, "weights": 4}},
    "generated": {
        "dataset": "moons",
        "size": 40,
        "test_share": 0.2,
        "seed": 3,
        "algorithm": "logit",
        "rounds": 4,
    },
    "awkward text": {"points": LINE, "labels": AWKWARD, "feature_names": [AWKWARD[1]], "rounds": 3},
    "categories, gaps and held-out rows": {
        "points": [[k % 4, ["rough", "smooth", None][k % 3]] for k in range(20)],
        "labels": [k % 5 < 2 for k in range(20)],
        "feature_names": ["size", "skin"],
        "categorical": ["size"],
        "row_names": [f"melon {k}" for k in range(20)],
        "test_share": 0.3,
        "seed": 4,
        "rounds": 3,
    },
    "picks": {
        "points": [[x / 7, -x * 1e-9] for x in range(30)],
        "labels": [x % 3 == 0 for x in range(30)],
        "sample_weights": list(range(30)),
        "test_points": [[0.1, 0.2]],
        "test_labels": [True],
        "picks": [{"round": 1, "label": False}],
        "bounds": {"x": [-5, 5], "y": [-5, 5]},
        "rounds": 3,
    },
}
each_request = pytest.mark.parametrize("body", REQUESTS.values(), ids=REQUESTS)


@each_request
def test_the_curl_command_gives_the_same_answer(api, server, tmp_path, body):
    printed = run_in(tmp_path, ["sh"], export(api, body, "curl", base_url=f"{server}/"))
    assert json.loads(printed) == api.post("/train", json=body).json()


def test_an_address_stays_text_in_the_curl_command(api):
    text = export(api, {"dataset": "toy"}, "curl", base_url="http://a/$(x)';y")["text"]
    echoed = subprocess.run(
        ["sh", "-c", f'curl() {{ printf %s "$1"; }}\n{text}'], capture_output=True, text=True
    )
    assert echoed.stdout == "http://a/$(x)';y/api/v1/train"


@each_request
def test_the_python_snippet_gives_the_same_numbers(api, tmp_path, body):
    answer = api.post("/train", json=body).json()
    names = ("round", "error", "alpha", "z", "train_error")
    expected = [" ".join(str(entry[name]) for name in names) for entry in answer["rounds"]]
    printed = run_in(tmp_path, [sys.executable], export(api, body, "python"))
    assert printed.splitlines() == [*expected, answer["stop_reason"]]


@each_request
def test_a_saved_run_opens_as_it_was(api, body):
    text = export(api, body, "run")["text"]
    saved, request = json.loads(text), read_table(text.encode()).saved_request
    assert saved.keys() == {"format", "request", "result"}
    assert "dataset" not in request
    assert api.post("/train", json=request).json() == saved["result"]
    assert saved["result"]["rounds"] == api.post("/train", json=body).json()["rounds"]


def test_a_large_run_is_saved_without_its_heavy_parts(api):
    saved = json.loads(export(api, {"dataset": "moons", "size": 20_000, "rounds": 300}, "run")["text"])
    assert saved["request"]["include"] == []
    assert len(saved["result"]["rounds"]) == 300


@pytest.mark.parametrize(
    "body",
    [
        {"points": [[1, "rough"], [None, "smooth"], [3.5, None]], "labels": [0, 1, 1]},
        *(REQUESTS[name] for name in ("worked example", "generated", "picks")),
        {"dataset": "watermelon"},
        {"dataset": "iris"},
        {"points": LINE, "labels": ["=1+1", "@a", "-", "+", "1/2", 'a,"b"'], "feature_names": ["=A1"]},
        {
            "points": [[1, 1.234], [2, 5e-324], [3, 1e308]],
            "labels": ["是", "否", "是"],
            "feature_names": ["id", "类别"],
        },
        {
            "points": [[1, 1], [2, 0], [3, 1]],
            "labels": [0, 1, 1],
            "feature_names": ["label", "sample_weight"],
        },
        {"points": [[1, 5], [2, 5]], "labels": [0, 1]},
    ],
)
def test_the_points_come_back_from_their_csv(api, body):
    table = read_table(export(api, body, "points_csv")["text"].encode(), all_features=True)
    expected = json.loads(export(api, body, "run")["text"])["request"]
    for field in ("points", "labels", "test_points", "test_labels", "sample_weights"):
        assert getattr(table, field) == expected.get(field)


def test_points_of_one_class_can_be_saved(api):
    assert cells(export(api, {"points": [3], "labels": ["a"]}, "points_csv")["text"])[1] == ["3.0", "a"]


def test_the_csv_worksheet_holds_the_textbooks_table(api, five_points):
    header, *rows = cells(export(api, five_points, "worksheet_csv", round=2, fractions=True)["text"])
    table = dict(zip(header, zip(*rows, strict=True), strict=True))
    assert table["new_weight_fraction"] == (" 2/7", " 1/14", " 1/14", " 1/14", " 1/2")
    assert list(map(float, table["weight"])) == pytest.approx([1 / 2, 1 / 8, 1 / 8, 1 / 8, 1 / 8])
    assert float(table["alpha"][0]) == pytest.approx(math.log(7) / 2)
    assert set(table["learner"]) == {"h = −1 if x₂ ≤ 1.05, else +1"}
    assert len(cells(export(api, five_points, "worksheet_csv")["text"])) == 1 + 3 * 5


def test_no_cell_is_a_formula_or_a_date():
    (row,) = cells(csv_text([["=1+1", " @a", "\t-a", "+1+1", "1/8", "-", "-1.5", -1, "是"]]))
    assert row == ["'=1+1", "' @a", "'\t'-a", "'+1+1", " 1/8", "-", "-1.5", "-1", "是"]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("text", ["a;=1+1", "a; @b;-c", 'a;"=1+1"', "a\t+b", "a\n=1+1", "=a;=b", "a,=1+1"])
def test_a_cell_stays_text_under_any_separator(api, text, separator):
    body = {"points": [0, 1, 2], "labels": [text, "b", text], "feature_names": [text]}
    for kind in ("points_csv", "worksheet_csv"):
        lines = io.StringIO(export(api, body, kind)["text"][1:], newline="")
        found = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
        assert [cell for cell in found if re.match(r"\s*[=+@-](?![\d.]+$)", cell)] == []


def test_the_latex_worksheet_holds_the_textbooks_table(api, five_points):
    text = export(api, five_points, "worksheet_latex", round=1, fractions=True)["text"]
    assert r"{$\varepsilon$ = 1/5} \quad \mbox{$\alpha$ = 0.6931} \quad \mbox{Z = 0.8}" in text
    assert r"1 & 1 & 2.1 & +1 & 1/5 & $-$1 & \textbf{wrong} & 0.4 & 1/2 & $-$0.6931 & $-$1 \\" in text
    assert "Round 2" not in text


def test_latex_commands_in_labels_and_names_are_escaped(api):
    body = {"points": [0, 1], "labels": [r"\input{a}", "%&"], "feature_names": [r"$\bye"]}
    text = export(api, body, "worksheet_latex")["text"]
    assert all(part in text for part in (r"\textbackslash{}input\{a\}", r"\%\&", r"\$\textbackslash{}bye"))
    assert not any(command in text for command in (r"\input", r"\bye"))


@pytest.mark.parametrize(
    ("body", "fields", "kind"),
    [
        ({"dataset": "five-points"}, {"kind": "worksheet_csv", "round": 4}, "bad_whole_number"),
        ({"dataset": "moons", "size": 501}, {"kind": "worksheet_latex"}, "worksheet_too_large"),
        ({"points": [0, 1], "labels": [0]}, {"kind": "points_csv"}, "length_mismatch"),
        ({"points": [0, 1], "labels": [0, 0]}, {"kind": "python"}, "one_class"),
        ({"dataset": "toy"}, {"kind": "curl", "base_url": "--output=x"}, "bad_field"),
    ],
)
def test_what_cannot_be_exported_is_refused(api, body, fields, kind):
    assert api.post("/export", json={"request": body, **fields}).json()["detail"][0]["type"] == kind
