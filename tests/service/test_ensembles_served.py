"""Targets and the methods beyond AdaBoost through REST, files and the command."""

import csv
import io
import json
import subprocess
import sys

import jsonschema
import pytest
from pytest import approx

import adaboost
from adaboost.results.run import PARTS
from adaboost_playground import show
from adaboost_playground.cli import main
from adaboost_playground.core import costs, operations
from adaboost_playground.core.requests import TrainRequest
from adaboost_playground.core.responses import encode
from adaboost_playground.links.reading import read_link
from adaboost_playground.links.writing import write_link
from adaboost_playground.offline.recording import opening_run
from adaboost_playground.tables import read_table

LINE = {"points": [1, 2, 3, 4], "targets": [1.0, 1.0, 3.0, 7.0]}
REQUESTS = [
    {"dataset": "ten-values", "start": "zero"},
    {"dataset": "sine", "size": 30, "algorithm": "r2", "resample": True, "depth": 2, "test_share": 0.2},
    {"dataset": "hills", "size": 30, "algorithm": "forest", "random_state": 3},
    {"dataset": "moons", "size": 30, "algorithm": "gradient", "subsample": 0.5},
    {"dataset": "iris", "algorithm": "bagging"},
    {**LINE, "loss": "absolute", "test_points": [5], "test_targets": [6.5]},
]
HOUSES = "area,kind,price\n50,flat,1.5\n60,flat,1.5\n80,house,4.5\n90,house,4.5\n70,flat,\n"


def exported(api, request, kind, **more):
    response = api.post("/export", json={"request": request, "kind": kind, **more})
    assert response.status_code == 200, response.text
    return response.json()["text"]


@pytest.mark.parametrize("asked", REQUESTS)
def test_a_run_fits_the_description_its_cost_and_predict(api, description, asked):
    asked = asked | {"rounds": 3, "include": [part for part in PARTS if part != "regions"]}
    answer = api.post("/train", json=asked).json()
    schemas = description["components"]["schemas"]
    closed = {key: {**schema, "additionalProperties": False} for key, schema in schemas.items()}
    jsonschema.Draft202012Validator({**closed["TrainResponse"], "components": {"schemas": closed}}).validate(
        answer
    )
    request = TrainRequest.model_validate(asked)
    assert len(encode(operations.train(request))) <= costs.of_training(request).answer_bytes
    model = {"classes": answer["classes"], "learners": [r["learner"] for r in answer["rounds"]]}
    said = api.post("/predict", json=model | {"points": (asked | answer)["points"]}).json()
    predictions = [row["prediction"] for row in answer["rounds"][-1]["worksheet"]["rows"]]
    assert said["labels" if answer["classes"] else "targets"] == predictions
    explained = api.post("/explain", json={"request": asked})
    assert explained.status_code == (422 if asked.get("algorithm") == "r2" else 200)


@pytest.mark.parametrize("asked", REQUESTS)
def test_every_export_gives_the_run_again(api, asked):
    asked = asked | {"rounds": 2}
    answer = api.post("/train", json=asked).json()
    last, table = answer["rounds"][-1], read_table(exported(api, asked, "run").encode())
    assert api.post("/train", json=table.saved_request).json()["rounds"] == answer["rounds"]
    assert (
        api.post("/train", json=read_link(write_link(asked)).request).json()["rounds"][1]["learner"]
        == last["learner"]
    )

    points = read_table(exported(api, asked, "points_csv").encode(), all_features=True)
    assert (points.targets, points.test_targets) == tuple(
        map((asked | answer).get, ("targets", "test_targets"))
    )

    printed = subprocess.check_output([sys.executable, "-c", exported(api, asked, "python")], text=True)
    figure = last["oob_error"] if last["train_loss"] is None else last["train_loss"]
    assert str(figure) in printed.splitlines()[1].split()
    for view in ("lang=en", "lang=zh"):
        assert exported(api, asked, "worksheet_latex", view=view, fractions=True).count("subsection*") == 2
        assert "None" not in exported(api, asked, "worksheet_csv", view=view, fractions=True)


def test_the_worksheet_of_a_regression(api):
    text = exported(api, LINE | {"rounds": 1}, "worksheet_csv").removeprefix("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text)))
    columns = {
        name: [float(row[name]) for row in rows] for name in ("target", "residual", "output", "prediction")
    }
    assert columns == {
        "target": [1, 1, 3, 7],
        "residual": [-2, -2, 0, 4],
        "output": approx([-4 / 3] * 3 + [4]),
        "prediction": approx([5 / 3] * 3 + [7]),
    }
    assert float(rows[0]["train_loss"]) == approx(2 / 3)


def test_the_command_learns_a_column_of_fractions(tmp_path, capsys):
    (houses := tmp_path / "houses.csv").write_text(HOUSES)
    (new := tmp_path / "new.csv").write_text("area,kind\n55,flat\n100,house\n")
    main(["predict", str(houses), str(new), "--target", "price"])
    assert capsys.readouterr().out == "row,prediction\n2,1.5\n3,4.5\n"
    main(["train", str(houses), "--ignore", "kind", "--test", str(houses), "--json", "--include"])
    output = capsys.readouterr()
    assert json.loads(output.out)["rounds"][0]["test_loss"] == 0
    assert "“price” are the targets" in output.err
    main(["train", "--link", "dataset=ten-values"])
    assert "0.0172" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("link", "parts"),
    [
        ("dataset=sine&rounds=2", set()),
        ("dataset=sine&rounds=2&subsample=0.5", {"counts"}),
        ("dataset=moons&rounds=2&algorithm=forest", {"counts"}),
        ("dataset=moons&rounds=2&resample=true", {"counts", "packed_weights"}),
    ],
)
def test_a_recording_holds_what_sizes_the_markers(link, parts):
    assert opening_run(link)["rounds"][-1].keys() & {"counts", "packed_weights"} == parts


def test_a_notebook_shows_targets_and_practice_refuses_them(api):
    assert "Training loss" in show(adaboost.train(**LINE)).html
    for problem in (LINE, {"dataset": "toy", "resample": True}):
        refusal = api.post("/practice/keys", json={"problem": problem}).json()
        assert refusal["detail"][0]["type"] == "not_for_practice"


def test_a_forest_is_served_at_its_defaults_although_its_regions_are_too_many(api):
    asked = {"dataset": "hills", "algorithm": "forest"}
    assert api.post("/train", json=asked).json()["rounds"][-1]["regions"] is None
    assert (
        api.post("/train", json=asked | {"include": ["regions"]}).json()["detail"][0]["type"]
        == "too_many_cells"
    )
    assert (
        api.post("/train", json={"dataset": "penguins", "algorithm": "forest", "rounds": 100}).status_code
        == 200
    )
