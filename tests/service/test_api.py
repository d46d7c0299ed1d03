"""What the routes answer to good requests."""

import base64
import hashlib
import math
import re

import httpx
import jsonschema
import numpy as np
import pytest

import adaboost
from adaboost.datasets import CATALOGUE, PARAMETERS
from adaboost.options import DEPENDENT, OPTIONS
from adaboost.results.run import PARTS


def test_the_five_points_give_the_textbooks_rounds(api, five_points):
    answer = api.post("/train", json=five_points).json()
    rounds = answer["rounds"]
    assert answer["stop_reason"] == "zero_training_error"
    assert [entry["alpha"] for entry in rounds] == pytest.approx([math.log(odds) / 2 for odds in (4, 7, 6)])
    assert rounds[2]["weights"] == pytest.approx([1 / 6, 1 / 24, 1 / 4, 1 / 4, 7 / 24])
    assert rounds[0]["regions"] == [
        {"x": [0.9, 1.65], "y": pytest.approx([0.89, 2.21]), "label": -1},
        {"x": [1.65, 2.1], "y": pytest.approx([0.89, 2.21]), "label": 1},
    ]
    assert "points" not in answer


def test_rounding_gives_the_hand_calculation(api):
    request = {"dataset": "ten-points", "rounding": {"error": 3, "alpha": 4, "weights": 4}}
    answer = api.post("/train", json=request).json()
    assert [entry["alpha"] for entry in answer["rounds"]] == [0.4236, 0.6505, 0.7514]
    assert answer["points"] == [[x] for x in range(10)]
    assert "y" not in answer["bounds"]


@pytest.mark.parametrize(
    "options",
    [
        {"rounds": 3, "stop_at_zero_error": False, "learning_rate": 0.5, "grid": 7},
        {"algorithm": "logit", "depth": 2},
        {"criterion": "gini", "classes": [1, -1], "sample_weights": [1, 2, 3, 4, 5]},
        {"picks": [{"round": 1, "feature": 1, "threshold": 1.05}, {"round": 2, "label": 1}]},
        {"candidates": [{"feature": 1, "threshold": 1.05, "left": -1, "right": 1}, {"label": 1}]},
        {"test_points": [[0, 0], [5, 5]], "test_labels": [1, 1]},
    ],
)
def test_options_reach_the_engine_and_numbers_come_back_in_full(api, five_points, options):
    answer = api.post("/train", json={**five_points, **options, "feature_names": ["密度", "b"]}).json()
    assert answer == {**adaboost.train(**five_points, **options).as_json(), "feature_names": ["密度", "b"]}


@pytest.mark.parametrize("labels", [[False, True], ["no", "是"], [0, 10**30], [0.0, 1.0]])
def test_labels_come_back_as_given(api, labels):
    classes = api.post("/train", json={"points": [0, 1], "labels": labels}).json()["classes"]
    assert classes == labels
    assert type(classes[0]) is (int if type(labels[0]) is float else type(labels[0]))


def test_heavy_parts_go_only_to_the_rounds_asked_for(api, five_points):
    request = {**five_points, "include": ["packed_weights"], "include_rounds": [1, 99]}
    first, second, last = api.post("/train", json=request).json()["rounds"]
    weights = np.frombuffer(base64.b64decode(first["packed_weights"]), "<f4")
    assert weights.tolist() == [0.5, 0.125, 0.125, 0.125, 0.125]
    assert not second.keys() & set(PARTS)
    assert last.keys() & set(PARTS) == {"packed_weights"}


def test_a_long_run_gives_the_engines_numbers_too(api):
    options = {"rounds": 150, "depth": 4, "stop_at_zero_error": False}
    data = adaboost.datasets.load("rings", size=3000, flip=0.1)
    request = {"dataset": "rings", "size": 3000, "flip": 0.1, "include": [], **options}
    expected = adaboost.train(data.points, data.labels, **options).as_json([])
    assert api.post("/train", json=request).json()["rounds"] == expected["rounds"]


def test_predict_takes_a_runs_learners(api, five_points):
    run = api.post("/train", json=five_points).json()
    model = {"classes": run["classes"], "learners": [entry["learner"] for entry in run["rounds"]]}
    answer = api.post("/predict", json={**model, "points": [[1, 1], [5, 5]]}).json()
    assert answer["labels"] == [-1, 1]
    assert answer["scores"] == pytest.approx([-0.7702225205, 2.5619819897])
    assert answer["probabilities"][0] == pytest.approx([14 / 17, 3 / 17])


def test_the_catalogue_and_its_sets(api):
    assert [entry["name"] for entry in api.get("/datasets").json()["datasets"]] == list(CATALOGUE)
    answer = api.get("/datasets/moons", params={"size": 30, "test_share": 0.25, "seed": 4}).json()
    assert answer == adaboost.datasets.load("moons", size=30, test_share=0.25, seed=4).as_json()


@pytest.mark.parametrize("name", CATALOGUE)
@pytest.mark.parametrize("options", [{}, {"depth": 2, "criterion": "error"}, {"algorithm": "logit"}])
def test_every_part_fits_the_description(api, description, name, options):
    if "algorithm" in options and CATALOGUE[name].as_json()["classes"] > 2:
        options = {"grid": 5}
    if CATALOGUE[name].has_targets:
        options = {"algorithm": "r2" if "depth" in options else "bagging"} if options else {}
    size = (
        {"size": 200}
        if CATALOGUE[name].as_json()["generated"]
        else {"test_share": 0.2 * (name == "breast-cancer")}
    )
    answer = api.post(
        "/train", json={"dataset": name, "rounds": 2, "include": PARTS, **size, **options}
    ).json()
    schemas = description["components"]["schemas"]
    closed = {key: {**schema, "additionalProperties": False} for key, schema in schemas.items()}
    jsonschema.Draft202012Validator({**closed["TrainResponse"], "components": {"schemas": closed}}).validate(
        answer
    )


def test_the_description_has_each_option_as_the_engine_declares_it(description):
    fields = description["components"]["schemas"]["TrainRequest"]["properties"]
    for name, option in (PARAMETERS | OPTIONS).items():
        field = fields[name]
        assert option.type in [choice.get("type", "object") for choice in field.get("anyOf", [field])]
        assert (field["description"], field.get("maximum")) == (option.meaning, option.maximum)
        assert name in {*PARAMETERS, *DEPENDENT} or field.get("default") == option.default


@pytest.mark.parametrize("route", ["train", "predict", "export"])
def test_the_examples_in_docs_run_as_they_stand(api, description, route):
    content = description["paths"][f"/api/v1/{route}"]["post"]["requestBody"]["content"]
    examples = content["application/json"]["examples"].values()
    assert {api.post(f"/{route}", json=example["value"]).status_code for example in examples} == {200}


def test_docs_need_no_other_host_and_allow_only_their_own_script(server):
    page = httpx.get(f"{server}/docs")
    addresses = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert [httpx.get(f"{server}/{address}").status_code for address in addresses] == [200] * 3
    script = re.search(rb"<script>(.*?)</script>", page.content, re.DOTALL)[1]
    digest = base64.b64encode(hashlib.sha256(script).digest()).decode()
    assert f"script-src 'self' 'sha256-{digest}';" in page.headers["Content-Security-Policy"]


def test_labels_past_64_bits_come_back_as_given(api):
    labels = [10**30, 10**30 + 1]
    assert api.post("/train", json={"points": [0, 1], "labels": labels}).json()["classes"] == labels


def test_a_table_with_categories_and_nulls_trains_and_predicts(api):
    points = [["rough", 1, 0.5], ["smooth", 2, None], ["waxy", 3, 0.1], ["rough", 2, 0.7]] * 3
    request = {"points": points, "labels": [1, 0, 0, 1] * 3, "feature_names": ["skin", "site", "mass"]}
    run = api.post("/train", json=request | {"categorical": ["site"], "test_share": 0.3}).json()
    assert [feature["categories"] for feature in run["features"]] == [
        ["rough", "smooth", "waxy"],
        [1, 2, 3],
        None,
    ]
    assert (len(run["held_out"]), len(run["initial_weights"]), run["rounds"][0]["test_error"]) == (4, 8, 0)
    model = {"classes": run["classes"], "learners": [each["learner"] for each in run["rounds"]]}
    assert api.post("/predict", json=model | {"points": points}).json()["labels"] == request["labels"]
    narrow = api.post("/predict", json=model | {"points": [["rough", 1]]})
    assert (narrow.status_code, narrow.json()["detail"][0]["type"]) == (422, "wrong_feature_count")


def test_an_explanation_is_the_engines(api):
    data, points = (
        adaboost.datasets.load("penguins", test_share=0.3),
        [[45, 15, None, 5000, "Elsewhere", "male"]],
    )
    run = adaboost.train(data.points, data.labels, test_points=data.test_points, test_labels=data.test_labels)
    asked = {"request": {"dataset": "penguins", "test_share": 0.3}, "round": 7, "points": points}
    assert api.post("/explain", json=asked).json() == run.explain(7).as_json(points)
