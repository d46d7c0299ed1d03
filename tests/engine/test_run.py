"""Options, labels, and what a run gives on demand."""

import base64
import inspect
import math
import pickle
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from engine.cases import ALGORITHMS, FIVE, TEN, keep_going, load, noisy, strict_json
from engine.oracles import nested
from pytest import approx

import adaboost
from adaboost.options import DEPENDENT, OPTIONS
from adaboost.results.run import PARTS


def stumps(run):
    return [nested(learner.as_json()) for learner in run.learners]


def test_the_signature_and_the_docs_follow_the_table_of_options():
    parameters = inspect.signature(adaboost.train).parameters
    assert {name: parameters[name].default for name in OPTIONS} == {
        o.name: None if o.name in DEPENDENT else o.default for o in OPTIONS.values()
    }
    others = {"points", "labels", "learner", "test_points", "test_labels", "test_share", "seed", "progress"}
    others |= {"targets", "test_targets"}
    assert parameters.keys() - OPTIONS.keys() == others
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in [*parameters, *adaboost.datasets.CATALOGUE] if f"`{name}`" not in manual] == []


def test_the_engine_imports_only_numpy():
    code = "import sys; old = set(sys.modules); import adaboost; print(*(set(sys.modules) - old))"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {name.split(".")[0] for name in modules.split()} - sys.stdlib_module_names == {"adaboost", "numpy"}


@pytest.mark.parametrize(
    ("options", "criterion"), [({}, "error"), ({"depth": 2}, "gini"), ({"algorithm": "real"}, None)]
)
def test_the_criterion_in_use_is_reported(options, criterion):
    assert adaboost.train(*FIVE, **options).as_json()["options"]["criterion"] == criterion


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ([1.0, 0.0], [0, 1]),
        ([10, 9.0], [9, 10]),
        ([True, False], [False, True]),
        (["+", "-"], ["-", "+"]),
        (["是", "否"], ["否", "是"]),
        (["a\0", "a"], ["a", "a\0"]),
        ([2**63 + 1, -1], [-1, 2**63 + 1]),
        ([np.int8(1), np.float32(0)], [0, 1]),
        (np.array([7, 3], np.uint8), [3, 7]),
        (pd.Series(["y", "n"], index=[5, 6], dtype="category"), ["n", "y"]),
    ],
)
def test_labels_come_back_as_given(labels, classes):
    run = adaboost.train([1, 0], labels)
    assert (
        repr(run.classes)
        == repr(run.predict([0, 1]).tolist())
        == repr(strict_json(run)["classes"])
        == repr(classes)
    )
    assert run.scores([1]) > 0


def test_classes_choose_which_is_positive():
    run = adaboost.train(*FIVE, classes=[1, 5, -1])
    assert run.classes == [1, -1]
    assert run.scores(FIVE[0]) == approx(-adaboost.train(*FIVE).scores(FIVE[0]))


def test_hundreds_of_classes():
    run = adaboost.train(range(300), range(300), depth=9, criterion="gini", rounds=2)
    assert run.rounds[0].error == approx(290 / 300)
    regions = run.regions()
    assert run.predict([region["x"][1] for region in regions]).tolist() == [r["label"] for r in regions]


def test_a_run_keeps_its_own_copy_of_everything():
    points, labels, weights, picks = np.array(FIVE[0]), list(FIVE[1]), np.ones(5), [{"round": 1, "label": 1}]
    run = adaboost.train(points, labels, sample_weights=weights, picks=picks)
    before = strict_json(run), run.request()
    points[:], labels[0], weights[0], picks[0]["label"] = 0, -1, 9, -1
    run.rounds[0].weights[:] = run.initial_weights[:] = run.points[:] = 0
    assert (strict_json(run), run.request()) == before
    assert strict_json(pickle.loads(pickle.dumps(run))) == before[0]


def test_no_two_places_in_an_answer_hold_the_same_object():
    def containers(value):
        if isinstance(value, list | dict):
            yield id(value)
            for inner in value.values() if isinstance(value, dict) else value:
                yield from containers(inner)

    run = keep_going(*noisy(30), rounds=8, rounding={"alpha": 4})
    answers = [run.as_json(PARTS), run.as_json(PARTS), run.options.rounding, run.rounds[0].threshold_range]
    found = list(containers(answers))
    assert len(found) == len(set(found))
    assert run.as_json(PARTS, read_only=True) == answers[0]


def test_a_run_goes_on_from_a_pick():
    picks = [
        {"round": 1, "feature": 0, "threshold": 8.5},
        {"round": 2, "label": -1},
        {"round": 99, "label": 1},
    ]
    assert stumps(adaboost.train(*TEN, picks=picks[:1])) == [
        (0, 8.5, 1, -1),
        (0, 2.5, 1, -1),
        (0, 5.5, -1, 1),
    ]
    run = adaboost.train(*TEN, picks=picks, rounds=3)
    assert (stumps(run)[1], run.rounds[1].error) == (-1, approx(3 / 7))


def test_only_candidates_are_used_and_the_earlier_wins_a_tie():
    candidates = [
        {"feature": 0, "threshold": 8.5, "left": 1, "right": -1},
        {"feature": 0, "threshold": 2.2},
        {"label": -1},
    ]
    run = adaboost.train(*TEN, candidates=candidates, rounds=2)
    assert stumps(run) == [(0, 8.5, 1, -1), (0, 2.2, 1, -1)]
    assert run.rounds[0].candidate_errors == {
        "lowest": approx(0.3),
        "curves": [],
        "stumps": [
            candidates[0] | {"error": approx(0.3), "tied": True},
            candidates[1] | {"left": 1, "right": -1, "error": approx(0.3), "tied": True},
            {"label": -1, "error": approx(0.6), "tied": False},
        ],
    }
    assert adaboost.train(*TEN, candidates=candidates[:1]).stop_reason == "no_better_than_chance"


def test_a_threshold_outside_the_data_is_a_constant():
    pick = {"round": 3, "feature": 0, "threshold": 0.9, "left": -1, "right": 1}
    run = adaboost.train(*FIVE, picks=[pick])
    assert run.rounds[2].error == approx(1 / 7)
    assert [step.threshold_range for step in run.rounds] == [[1.3, 2], [1, 1.1], None]


def test_the_answer_for_five_points():
    answer = strict_json(adaboost.train(*FIVE), ["weights", "regions"])
    assert answer["bounds"] == {"x": [0.9, 2.1], "y": [0.89, 2.21]}
    alpha = approx(math.log(2))
    assert answer["rounds"][0] == {
        "round": 1,
        "learner": {
            "feature": 0,
            "threshold": 1.65,
            "left": {"label": -1, "score": approx(-math.log(2))},
            "right": {"label": 1, "score": alpha},
            "feature_count": 2,
        },
        "error": 0.2,
        "alpha": alpha,
        "z": approx(0.8),
        "train_error": 0.2,
        "test_error": None,
        "train_loss": None,
        "test_loss": None,
        "oob_error": None,
        "exp_loss": approx(0.8),
        "z_product": approx(0.8),
        "edge_bound": approx(math.exp(-0.18)),
        "threshold_range": [1.3, 2],
        "weights": approx([0.5, 0.125, 0.125, 0.125, 0.125]),
        "regions": [
            {"x": [0.9, 1.65], "y": [0.89, 2.21], "label": -1},
            {"x": [1.65, 2.1], "y": [0.89, 2.21], "label": 1},
        ],
    }


def test_heavy_parts_go_only_to_the_rounds_asked_for():
    rounds = adaboost.train(*FIVE).as_json(["packed_weights"], [99, 1])["rounds"]
    assert ["packed_weights" in step for step in rounds] == [True, False, True]
    assert not any("weights" in step or "regions" in step for step in rounds)
    assert np.frombuffer(base64.b64decode(rounds[0]["packed_weights"]), "<f4").tolist() == [0.5, *[0.125] * 4]


def test_three_features_have_no_bounds_or_regions():
    answer = adaboost.train(*noisy(20, features=3)).as_json()
    assert (answer["bounds"], answer["rounds"][0]["regions"]) == (None, None)


def test_a_worksheet_row():
    assert adaboost.train(*FIVE).rounds[1].worksheet["rows"][4] == {
        "weight": approx(1 / 8),
        "weight_fraction": "1/8",
        "vote": -1,
        "correct": False,
        "unnormalised": approx(math.sqrt(7) / 8),
        "new_weight": approx(1 / 2),
        "new_weight_fraction": "1/2",
        "score": approx(math.log(4 / 7) / 2),
        "prediction": -1,
    }


@pytest.mark.parametrize(
    ("algorithm", "classes"), [("discrete", 2), ("discrete", 3), ("real", 2), ("gentle", 2)]
)
def test_a_worksheet_adds_up_to_z(algorithm, classes):
    for step in keep_going(*noisy(30, classes=classes), algorithm=algorithm, rounds=8).rounds:
        unnormalised = np.array([row["unnormalised"] for row in step.worksheet["rows"]])
        assert unnormalised.sum() == approx(step.z)
        assert unnormalised / step.z == approx(step.weights)


def test_a_tiny_weight_is_not_shown_as_the_fraction_zero():
    rows = adaboost.train([0, 1, 2], [0, 1, 1], sample_weights=[1, 1e-20, 1]).rounds[0].worksheet["rows"]
    assert [row["weight_fraction"] for row in rows] == ["1/2", None, "1/2"]


def test_a_test_label_that_training_never_saw_is_a_mistake():
    run = adaboost.train([0, 1], [0, 1], test_points=[0, 1, 9, 9], test_labels=[0, 1, 2, 0])
    assert (run.rounds[0].test_error, run.bounds) == (0.5, {"x": approx([-0.9, 9.9])})


@pytest.mark.parametrize(
    "options", [*({"algorithm": name} for name in ALGORITHMS), {"rounding": {"weights": 6}}]
)
def test_replayed_weights_are_the_loops_own_in_any_order(options, monkeypatch):
    kept = keep_going(*noisy(60), rounds=12, **options)
    monkeypatch.setattr(adaboost.results.history, "KEPT_WEIGHTS", 180)
    replayed = keep_going(*noisy(60), rounds=12, **options)
    for place in [11, 10, 4, 5, 3, 2, 9, 0, 11, 11]:
        for part in ("weights", "weights_before", "margins"):
            assert (
                getattr(replayed.rounds[place], part).tolist() == getattr(kept.rounds[place], part).tolist()
            )


@pytest.mark.parametrize("algorithm", ["discrete", "logit"])
def test_walking_the_rounds_never_replays_from_the_start(algorithm, monkeypatch):
    monkeypatch.setattr(adaboost.results.history, "KEPT_WEIGHTS", 0)
    run = keep_going(*noisy(60), rounds=200, algorithm=algorithm)
    calls, route = [], adaboost.Split.route
    monkeypatch.setattr(adaboost.Split, "route", lambda *args: calls.append(1) or route(*args))
    strict_json(run)
    assert 200 < len(calls) < 10 * 200


@pytest.mark.parametrize("classes", [2, 3])
def test_regions_do_not_depend_on_the_size_of_a_batch(classes, monkeypatch):
    run = keep_going(*noisy(200, classes=classes), rounds=30, depth=3)
    whole = run.as_json(["regions"])["rounds"]
    monkeypatch.setattr(adaboost.results.regions, "BATCH", 500)
    assert run.as_json(["regions"])["rounds"] == whole
    assert run.regions(17) == whole[16]["regions"]


def test_memory_does_not_grow_with_points_times_rounds():
    points, labels = noisy(20_000)
    tracemalloc.start()
    run = keep_going(points, labels, rounds=400)
    assert run.rounds[-1].weights.sum() == approx(1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000 * 400 * 8 / 5


def test_progress_hears_of_each_round():
    heard = []
    keep_going(*load("moons"), rounds=4, progress=heard.append)
    assert heard == [1, 2, 3, 4]


def test_text_with_a_plus_sign_is_the_positive_class():
    run = adaboost.train([0, 1], ["+1", "-1"])
    assert run.classes == ["-1", "+1"]
    assert run.scores([0]) > 0


@pytest.mark.parametrize("column", [np.array([[1], [1], [-1]]), pd.DataFrame({"y": [1, 1, -1]})])
def test_labels_may_be_one_column(column):
    assert adaboost.train([0, 1, 2], column).labels == [1, 1, -1]


def test_the_bins_of_pandas_cut_are_categories():
    frame = pd.DataFrame({"age": pd.cut([5, 15, 25, 7], [0, 10, 20, 30])})
    run = adaboost.train(frame, [0, 1, 0, 0])
    assert (run.learners[0].categories, run.predict(frame).tolist()) == (("(10, 20]",), [0, 1, 0, 0])


def test_a_dataframes_columns_are_matched_by_name():
    frame, labels = pd.DataFrame({"a": [0, 1, 2, 3], "b": [3, 2, 1, 0]}), [0, 0, 1, 1]
    run = adaboost.train(frame, labels, test_points=frame[["b", "a"]], test_labels=labels)
    assert run.rounds[0].test_error == 0
    assert run.predict(frame[["b", "a"]]).tolist() == run.predict(frame.to_numpy()).tolist() == labels


@pytest.mark.parametrize("asked", [{"include": "weights"}, {"include_rounds": 1}])
def test_one_part_or_round_must_be_in_a_list(asked):
    with pytest.raises(adaboost.InputError, match=f"{next(iter(asked))} must be a list"):
        adaboost.train([0, 1], [0, 1]).as_json(**asked)
