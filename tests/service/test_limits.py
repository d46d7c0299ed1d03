"""Each limit refuses before the cost is paid, and the defaults admit what a course needs."""

import dataclasses
from pathlib import Path

import pytest

import adaboost
from adaboost import InputError
from adaboost.results.run import PARTS
from adaboost_playground import Limits, exports
from adaboost_playground.core import costs, operations
from adaboost_playground.core.requests import ExportRequest, Parameters, PredictRequest, TrainRequest
from adaboost_playground.core.responses import encode

PAGE_MAXIMUM = {"size": 10_000, "test_share": 0.5, "rounds": 500, "depth": 6, "include": ["packed_weights"]}
STUMPS = [{"feature": step % 2, "threshold": step / 500 - 1} for step in range(1000)]
WITHOUT_WORKSHEET = [part for part in PARTS if part != "worksheet"]


def refusal(call, *arguments):
    with pytest.raises(InputError) as caught:
        call(*arguments)
    return caught.value


@pytest.mark.parametrize(
    ("limit", "fields", "kind"),
    [
        ({"points": 399}, {"dataset": "moons", "test_share": 0.5}, "over_limit"),
        (
            {"points": 2},
            {"points": [0, 1], "labels": [0, 1], "test_points": [2], "test_labels": [1]},
            "over_limit",
        ),
        ({"features": 1}, {"dataset": "moons"}, "over_limit"),
        ({"classes": 2}, {"dataset": "iris"}, "over_limit"),
        ({"rounds": 49}, {"dataset": "moons"}, "over_limit"),
        ({"depth": 2}, {"dataset": "moons", "depth": 3}, "over_limit"),
        ({"work": 1}, {"dataset": "moons", "size": 5000}, "too_much_work"),
        ({"answer_bytes": 10_000}, {"dataset": "moons"}, "answer_too_large"),
    ],
)
def test_a_request_past_a_limit_never_reaches_the_engine(monkeypatch, limit, fields, kind):
    monkeypatch.delattr(adaboost, "train")
    monkeypatch.delattr(operations, "load")
    assert refusal(operations.train, TrainRequest(**fields), Limits(**limit).admit).type == kind


@pytest.mark.parametrize(
    ("limit", "fields", "kind"),
    [
        ({"work": 1}, {"dataset": "moons"}, "too_much_work"),
        ({"answer_bytes": 100_000}, {"dataset": "moons"}, "answer_too_large"),
        ({}, {"dataset": "moons", "size": 100_000, "rounds": 200}, "answer_too_large"),
        (
            {},
            {"dataset": "moons", "size": 100_000, "rounds": 500, "depth": 8, "include": []},
            "too_much_work",
        ),
        ({}, {"dataset": "moons", "rounds": 5000, "candidates": STUMPS}, "too_much_work"),
        (
            {},
            {
                "points": list(range(500)),
                "labels": ["a" * 1000, "b"] * 250,
                "rounds": 200,
                "include": ["worksheet"],
            },
            "answer_too_large",
        ),
    ],
)
def test_a_run_that_goes_on_towards_a_limit_is_refused_after_a_short_trial(monkeypatch, limit, fields, kind):
    done, train = [], adaboost.train

    def counted(*, progress, **arguments):
        return train(**arguments, progress=lambda number: (progress(number), done.append(number)))

    monkeypatch.setattr(adaboost, "train", counted)
    request = TrainRequest(**fields)
    assert refusal(operations.train, request, Limits(**limit).admit).type == kind
    Limits(**limit).admit(costs.of_training(request, len(done)))
    assert costs.of_training(request.model_copy(update={"include": []}), len(done)).seconds <= 0.5


@pytest.mark.parametrize(
    "fields",
    [
        {"dataset": "blobs", "size": 2000, "noise": 0.1},
        {"dataset": "moons", "depth": 10, "include": []},
        {"dataset": "blobs", "noise": 0.1, "candidates": STUMPS, "include": []},
    ],
)
def test_a_run_that_stops_early_is_judged_by_the_rounds_that_it_has(fields):
    request = TrainRequest(**fields, rounds=10_000)
    refusal(Limits().admit, costs.of_training(request))
    assert operations.train(request, Limits().admit) == operations.train(request)


def test_the_worksheet_of_three_rounds_is_the_same_however_many_were_allowed(api):
    def worksheet(rounds):
        request = {"dataset": "ten-points", "rounds": rounds}
        return api.post("/export", json={"request": request, "kind": "worksheet_csv"}).json()["text"]

    assert worksheet(10_000) == worksheet(3)


def test_a_prediction_is_checked_against_the_limits_before_its_model_is_built(monkeypatch):
    monkeypatch.delattr(adaboost.Model, "from_json")
    request = PredictRequest(classes=list(range(13_000)), learners=[{"label": 0, "score": 1}], points=[0])
    assert refusal(operations.predict, request, Limits().admit).ctx["field"] == "classes"


def test_rectangles_are_counted_as_they_are_built():
    request = TrainRequest(dataset="spiral", depth=3, rounds=5)
    count = sum(len(entry["regions"]) for entry in operations.train(request)["rounds"])
    assert operations.train(request, Limits(rectangles=count).admit) == operations.train(request)
    assert (
        refusal(operations.train, request, Limits(rectangles=count - 1).admit).type == "too_many_rectangles"
    )


def test_the_other_operations_are_limited_too():
    admit = Limits(points=2).admit
    prediction = PredictRequest(classes=[0, 1], learners=[], points=[1, 2, 3])
    assert refusal(operations.predict, prediction, admit).ctx == {"field": "points", "found": 3, "limit": 2}
    assert refusal(operations.dataset, "moons", Parameters(), admit).type == "over_limit"
    for kind in ("worksheet_csv", "worksheet_latex", "points_csv", "run", "curl", "python"):
        order = ExportRequest(request=TrainRequest(dataset="moons"), kind=kind)
        assert refusal(exports.export, order, admit).type == "over_limit"


@pytest.mark.parametrize(
    "fields",
    [
        {"size": 20_000, "rounds": 200, "include": []},
        {"size": 2000, "rounds": 200, "include": WITHOUT_WORKSHEET},
        {"size": 50_000, "rounds": 50, "include": ["packed_weights"]},
        {"size": 300, "rounds": 2000},
        {**PAGE_MAXIMUM, "dataset": "rings"},
        {**PAGE_MAXIMUM, "dataset": "rings", "grid": 10_000},
        {**PAGE_MAXIMUM, "algorithm": "logit"},
    ],
)
def test_the_defaults_admit_a_courses_largest_requests(fields):
    caps = Limits().admit(costs.of_training(TrainRequest(**{"dataset": "moons", **fields})))
    assert caps.max_rectangles > 50_000


@pytest.mark.parametrize("part", [part for part in PARTS if part != "regions"])
@pytest.mark.parametrize("fields", [{"dataset": "spiral", "grid": 300}, {"dataset": "rings", "depth": 3}])
def test_no_answer_is_larger_than_its_estimate(part, fields):
    request = TrainRequest(**fields, flip=0.3, rounds=10, include=[part])
    assert len(encode(operations.train(request))) <= costs.of_training(request).answer_bytes


@pytest.mark.parametrize("name", [field.name for field in dataclasses.fields(Limits)])
def test_each_limit_is_documented_and_set_by_the_environment(monkeypatch, name):
    variable, manual = f"ADABOOST_MAX_{name.upper()}", Path(__file__).parents[2] / "docs" / "deploying.md"
    assert f"| `{variable}` | {getattr(Limits(), name)} |" in manual.read_text(encoding="utf-8")
    monkeypatch.setenv(variable, "7")
    assert Limits.from_environment() == Limits(**{name: 7})
    monkeypatch.setenv(variable, "lots")
    assert variable in refusal(Limits.from_environment).msg
