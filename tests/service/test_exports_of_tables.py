"""Every export and the command, on a table with categories, gaps, names and held-out rows."""

import json
import sys

import pytest
from exporting import cells, export, run_in

import adaboost
from adaboost_playground.cli import main
from adaboost_playground.tables import read_table

DATA = {
    "points": [[["a", "b", None][i % 3], (7 * i) % 13 if i % 5 else None, i % 4] for i in range(30)],
    "labels": ["yes" if (i * i) % 7 > 1 else "no" for i in range(30)],
    "categorical": [2],
    "test_share": 0.3,
    "seed": 1,
    "rounds": 4,
}
NAMES = [f"melon {i + 1}" for i in range(30)]
BODY = DATA | {"row_names": NAMES, "feature_names": ["skin", "weight", "crate"]}
RUN = adaboost.train(**DATA)
KEPT = [row for row in range(30) if row not in RUN.held_out]


def test_a_worksheet_says_which_row_each_point_is_and_what_the_rule_sees(api):
    header, *rows = cells(export(api, BODY, "worksheet_csv", round=2)["text"])
    assert header[:6] == ["round", "point", "row", "name", "value", "label"]
    assert [row[1:4] for row in rows] == [[str(i), str(r + 1), NAMES[r]] for i, r in enumerate(KEPT, 1)]
    seen = [DATA["points"][row][RUN.rounds[1].learner.feature] for row in KEPT]
    assert [row[4].removesuffix(".0") for row in rows] == ["" if cell is None else str(cell) for cell in seen]
    latex = export(api, BODY, "worksheet_latex")["text"]
    assert latex.count(f"{len(KEPT)} & {KEPT[-1] + 1} & {NAMES[KEPT[-1]]} & ") == 4


@pytest.mark.parametrize("kind", ["worksheet_csv", "worksheet_latex"])
@pytest.mark.parametrize(
    ("dataset", "english", "chinese"),
    [("watermelon-full", "clear", "清晰"), ("penguins", "Gentoo", "巴布亚")],
)
def test_a_data_sets_categories_and_classes_are_in_the_readers_language(api, kind, dataset, english, chinese):
    text = export(api, {"dataset": dataset, "rounds": 1}, kind, view="lang=zh")["text"]
    assert chinese in text
    assert english not in text


def test_the_points_file_and_the_code_give_the_same_run(api, tmp_path):
    table = read_table(export(api, BODY, "points_csv")["text"].encode(), all_features=True)
    again = adaboost.train(table.points, table.labels, categorical=table.categorical, rounds=4)
    assert (again.learners, table.row_names) == (RUN.learners, [NAMES[row] for row in KEPT])
    printed = run_in(tmp_path, [sys.executable], export(api, BODY, "python")).splitlines()
    assert [float(line.split()[2]) for line in printed[:-1]] == [entry.alpha for entry in RUN.rounds]


def test_a_run_that_stops_early_is_saved_with_its_weights(api):
    body = {"dataset": "five-points", "rounds": 10_000}
    assert "weights" in json.loads(export(api, body, "run")["text"])["result"]["rounds"][-1]


def test_the_command_trains_and_predicts_from_a_saved_table(api, tmp_path, capfd):
    saved, new = tmp_path / "run.json", tmp_path / "new.csv"
    saved.write_text(export(api, BODY, "run")["text"])
    new.write_text("crate,skin,weight\n1,a,\n3,,12\n9,z,1\n")
    main(["train", str(saved)])
    assert capfd.readouterr().out.startswith("21 points and 9 held out, 3 features")
    main(["train", str(saved), "--json", "--include", "feature_errors"])
    first = json.loads(capfd.readouterr().out)["rounds"][0]
    assert min(stump["error"] for stump in first["feature_errors"]) == pytest.approx(RUN.rounds[0].error)
    main(["predict", str(saved), str(new)])
    lines = capfd.readouterr().out.splitlines()[1:]
    expected = RUN.probabilities([["a", None, 1], [None, 12, 3], ["z", 1, 9]])[:, 1]
    assert [float(line.split(",")[-1]) for line in lines] == pytest.approx(expected)
