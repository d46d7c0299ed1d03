"""The command's flags for reading a file, and `adaboost predict`."""

import csv
import json
import math
from pathlib import Path

import pytest

from adaboost_playground.cli import main


@pytest.fixture
def adaboost(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, **files):
        for name, text in files.items():
            Path(name).write_text(text, encoding="utf-8")
        return main(line.split()), *capsys.readouterr()

    return run


def test_the_reading_is_shown_as_flags_and_a_doubt_names_its_flag(adaboost):
    status, _, err = adaboost(
        "train pay", pay="age;pay;kind\n25;45.000;a\n30;900;b\n20;1.100;b\n35;61.500;a\n"
    )
    assert (status, "Set --decimal to point or comma" in err) == (1, True)
    _, out, err = adaboost("train pay --decimal comma --ignore age --json")
    assert json.loads(out)["rounds"][0]["learner"]["threshold"] == 23050
    assert "--encoding utf-8 --separator semicolon --decimal comma --header 1" in err
    assert "Set --label to choose" in adaboost("train flags", flags="1,0,1\n1,1,0\n0,1,1\n0,0,1\n")[2]


def test_labels_in_second_files_and_a_new_word_among_numbers(adaboost):
    files = {"x": "1\n2\n8\n9", "y": "2\n2\n10\n10", "xt": "0\n7\n3\n4", "yt": "2\n10.0\n2\nunsure"}
    _, out, err = adaboost("train x --labels y --test xt --test-labels yt --json", **files)
    assert (json.loads(out)["classes"], json.loads(out)["rounds"][0]["test_error"]) == (["2", "10"], 1 / 4)
    assert "count as mistakes: unsure." in err
    assert adaboost("train x --labels short", short="1\n0")[2].startswith(
        "adaboost: short: Labels: There are 2"
    )


TRAIN = "id,a,b,label\n1,1.5,2,u\n2,2.5,1,u\n3,3.5,2.5,=v\n4,4.5,1.5,=v\n5,5.5,1.5,u\n"


@pytest.mark.parametrize(
    "new", ["a,b,label\n1,2,\n4,1,\n", "extra;B;A\nq;2;1\nr;1;4", "1 2\n4 1", "[[1, 2], [4, 1]]"]
)
def test_predict(adaboost, new):
    status, out, _ = adaboost("predict train new --rounds 1", train=TRAIN, new=new)
    rows = list(csv.DictReader(out.splitlines()))
    assert (status, [row["prediction"] for row in rows]) == (0, ["u", "'=v"])
    # One stump with one mistake in five.
    assert all(math.isclose(float(row["probability"]), 0.8) for row in rows)
    assert math.isclose(float(rows[1]["P(u)"]), 0.2)


def test_predict_keeps_a_line_for_every_row_with_its_id(adaboost):
    _, _, err = adaboost(
        "predict train new --rounds 1 -o out.csv", train=TRAIN, new="id,a,b\n70,NA,1\n71,1,1"
    )
    rows = list(csv.reader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row[:3] for row in rows] == [["row", "id", "prediction"], ["2", "70", ""], ["3", "71", "u"]]
    assert "missing value (1): 2." in err


@pytest.mark.parametrize("output", ["train", "./new"])
def test_predict_does_not_write_over_what_it_reads(adaboost, output):
    status, _, err = adaboost(f"predict train new -o {output}", train=TRAIN, new="1,2")
    assert (status, "Give --output another name" in err) == (1, True)
    assert (Path("train").read_text(), Path("new").read_text()) == (TRAIN, "1,2")


def test_predict_takes_columns_by_place_only_if_one_order_fits(adaboost):
    train = TRAIN.replace("=v", "1").replace(",u", ",0")
    out = adaboost("predict train new --rounds 1", train=train, new="8,1,2\n9,4,7")[1]
    assert [row["prediction"] for row in csv.DictReader(out.splitlines())] == ["0", "1"]
    assert "Name them in a header" in adaboost("predict train new", new="1,2,0\n4,1,1")[2]


def test_predict_from_a_saved_run(adaboost):
    request = {"points": [[1, 5], [2, 5], [8, 5]], "labels": [0, 0, 1], "feature_names": ["a", "b"]}
    out = adaboost("predict run new", run=json.dumps({"format": 1, "request": request}), new="b,a\n0,9\n9,0")[
        1
    ]
    assert [row["prediction"] for row in csv.DictReader(out.splitlines())] == ["1", "0"]
    status, _, err = adaboost("predict run wide", wide="1,2,3,4")
    assert (status, "matched to those of the training table: a, b" in err) == (1, True)


def test_categories_and_missing_values_train_and_predict(adaboost):
    train = "size,skin,label\n1,smooth,good\n2,rough,bad\nNA,smooth,good\n4,rough,bad\n5,smooth,good\n"
    assert json.loads(adaboost("train train --json", train=train)[1])["rounds"][0]["learner"][
        "categories"
    ] == ["rough"]
    out = adaboost("predict train new", new="size,skin\n,Rough\n3,smooth\n")[1]
    assert [row["prediction"] for row in csv.DictReader(out.splitlines())] == ["bad", "good"]
    out = adaboost("train codes --categorical 1 --json", codes="1,a\n2,b\n3,a\n1,a\n")[1]
    assert json.loads(out)["rounds"][0]["learner"]["categories"] == ["2"]
