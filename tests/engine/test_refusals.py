"""Bad input raises an InputError that names the field and the row."""

import json
import math
import pickle

import numpy as np
import pandas as pd
import pytest
from engine.cases import FIVE, TEN, keep_going, noisy, seeded
from hypothesis import given
from hypothesis import strategies as st

import adaboost
from adaboost import InputError, Model
from adaboost.options import OPTIONS

STUMP = {"feature": 0, "threshold": 0.5}
LEAF = {"label": 1, "score": 0.5}


def refusal(call, *args, **kwargs):
    with pytest.raises(InputError) as caught:
        call(*args, **kwargs)
    error = caught.value
    json.dumps(error.ctx, allow_nan=False, ensure_ascii=False).encode()
    assert str(error) == error.msg
    if "row" in error.ctx:
        assert error.ctx["row"] == error.loc[1] + 1
        assert f"Row {error.ctx['row']} " in error.msg
    return error.type, *error.loc


class Stubborn:
    def fit(self, X, y, sample_weight):
        pass

    def predict(self, X):
        return [7] * len(X)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"points": [0, -math.inf, None]}, ("not_finite", "points", 1)),
        ({"points": ["a", 1, "b"]}, ("number_among_text", "points", 1)),
        ({"points": [0, 2**53, 2**53 + 1]}, ("too_many_digits", "points", 2)),
        ({"points": np.array([0, 2**60, 2**60 + 1])}, ("too_many_digits", "points", 2)),
        ({"points": pd.DataFrame({"t": [0, 2**60, 2**60 + 1], "u": 0.5})}, ("too_many_digits", "points", 2)),
        (
            {"points": [*map(str, range(1001))], "labels": [0, 1] * 500 + [0]},
            ("too_many_categories", "points"),
        ),
        ({"categorical": [1]}, ("bad_whole_number", "categorical")),
        ({"categorical": ["skin"]}, ("bad_whole_number", "categorical")),
        ({"test_points": [0, None], "test_labels": [1, 1]}, ("unexpected_missing", "test_points", 1)),
        ({"test_points": [0, 1], "test_labels": [1, 0]}, ("other_spelling", "test_labels", 1)),
        ({"test_points": [0, 1], "test_labels": [7, 8]}, ("other_spelling", "test_labels", 0)),
        (
            {"labels": ["yes", "no", "yes"], "test_points": [0, 1], "test_labels": ["no", "Yes "]},
            ("other_spelling", "test_labels", 1),
        ),
        ({"test_points": [0], "test_labels": [1], "test_share": 0.5}, ("option_conflict", "test_share")),
        ({"candidates": [{"feature": 0, "categories": ["a"]}]}, ("bad_stump_test", "candidates", 0)),
        ({"points": ["a", "b", "a"], "candidates": [STUMP]}, ("bad_stump_test", "candidates", 0)),
        ({"points": np.array([[0], [1], [np.inf]])}, ("not_finite", "points", 2)),
        ({"points": [0, "1", 2]}, ("not_finite", "points", 1)),
        ({"points": [0, 1j, 2]}, ("not_finite", "points", 1)),
        ({"points": [0, 10**5000, 2]}, ("not_finite", "points", 1)),
        ({"points": [[[0]], [[1]], [[2]]]}, ("not_finite", "points", 0)),
        ({"points": [[0, 0], [1, 1], [2]]}, ("wrong_feature_count", "points", 2)),
        ({"points": [[], [], []]}, ("wrong_feature_count", "points", 0)),
        ({"points": [], "labels": []}, ("no_points", "points")),
        ({"points": "012"}, ("not_a_list", "points")),
        ({"points": 3}, ("not_a_list", "points")),
        ({"labels": None}, ("not_a_list", "labels")),
        ({"labels": [1, -1]}, ("length_mismatch", "labels")),
        ({"labels": [1, 1, 1]}, ("one_class", "labels")),
        ({"points": range(1001), "labels": range(1001)}, ("too_many_classes", "labels")),
        ({"labels": [1, "-1", 1]}, ("mixed_labels", "labels", 1)),
        ({"labels": [1, 0, True]}, ("mixed_labels", "labels", 2)),
        ({"labels": [1, 0.5, 0]}, ("bad_label", "labels", 1)),
        ({"labels": ["a", math.nan, "b"]}, ("bad_label", "labels", 1)),
        ({"labels": [[1], [0], [1]]}, ("bad_label", "labels", 0)),
        ({"labels": [0, 1, 2], "algorithm": "real"}, ("needs_two_classes", "algorithm")),
        ({"sample_weights": [1, 1, -1]}, ("negative_weight", "sample_weights", 2)),
        ({"sample_weights": [0, 0, 0]}, ("all_weights_zero", "sample_weights")),
        ({"sample_weights": [1, 0, 1]}, ("one_class", "labels")),
        ({"sample_weights": [1, math.inf, 1]}, ("not_finite", "sample_weights", 1)),
        ({"sample_weights": [1, None, 1]}, ("not_finite", "sample_weights", 1)),
        ({"sample_weights": [1]}, ("length_mismatch", "sample_weights")),
        ({"classes": [1, 2]}, ("class_not_listed", "classes")),
        ({"classes": [1, -1, 1]}, ("bad_classes", "classes")),
        ({"classes": ["1", "-1"]}, ("mixed_labels", "classes", 0)),
        ({"test_points": [1]}, ("length_mismatch", "test_labels")),
        ({"test_labels": [1]}, ("length_mismatch", "test_labels")),
        ({"test_points": [[1, 2]], "test_labels": [1]}, ("wrong_feature_count", "test_points", 0)),
        ({"test_points": [1], "test_labels": ["1"]}, ("mixed_labels", "test_labels", 0)),
        ({"rounds": 0}, ("bad_whole_number", "rounds")),
        ({"rounds": 2.5}, ("bad_whole_number", "rounds")),
        ({"depth": True}, ("bad_whole_number", "depth")),
        ({"grid": "10"}, ("bad_whole_number", "grid")),
        ({"learning_rate": 0}, ("bad_number", "learning_rate")),
        ({"learning_rate": math.nan}, ("bad_number", "learning_rate")),
        ({"algorithm": "\ud800"}, ("bad_choice", "algorithm")),
        ({"stop_at_zero_error": "no"}, ("bad_choice", "stop_at_zero_error")),
        ({"rounding": {"weight": 4}}, ("bad_fields", "rounding")),
        ({"rounding": {"alpha": -1}}, ("bad_whole_number", "rounding", "alpha")),
        ({"algorithm": "real", "rounding": {"error": 3}}, ("option_conflict", "rounding")),
        ({"algorithm": "logit", "criterion": "error"}, ("option_conflict", "criterion")),
        ({"algorithm": "gentle", "picks": [{"round": 1, "label": 1}]}, ("option_conflict", "picks")),
        ({"candidates": [STUMP], "depth": 2}, ("option_conflict", "depth")),
        ({"candidates": [STUMP], "grid": 5}, ("option_conflict", "grid")),
        ({"candidates": [STUMP], "criterion": "gini"}, ("option_conflict", "criterion")),
        ({"learner": Stubborn(), "depth": 2}, ("option_conflict", "depth")),
        ({"learner": Stubborn}, ("bad_learner", "learner")),
        ({"learner": Stubborn()}, ("unknown_class", "learner")),
        ({"candidates": []}, ("no_candidates", "candidates")),
        ({"candidates": [STUMP | {"round": 1}]}, ("bad_fields", "candidates", 0)),
        ({"candidates": [STUMP, {"feature": 0}]}, ("bad_stump", "candidates", 1)),
        ({"candidates": [STUMP | {"label": 1}]}, ("bad_stump", "candidates", 0)),
        ({"candidates": [STUMP | {"feature": 1}]}, ("bad_whole_number", "candidates", 0, "feature")),
        ({"candidates": [STUMP | {"left": True}]}, ("unknown_class", "candidates", 0, "left")),
        ({"picks": [STUMP]}, ("bad_pick_round", "picks", 0, "round")),
        ({"picks": [STUMP | {"round": 1}] * 2}, ("bad_pick_round", "picks", 1, "round")),
        ({"picks": [{"round": 9, "label": 1}, {"round": 1, "label": -1}]}, ("bad_pick", "picks", 1)),
    ],
)
def test_train_refuses(change, expected):
    assert refusal(adaboost.train, **{"points": [0, 1, 2], "labels": [1, -1, 1]} | change) == expected


def test_a_bad_pick_names_its_round_and_error_and_survives_pickling():
    with pytest.raises(ValueError, match=r"round 2 has error 0\.5\b") as caught:
        adaboost.train(*TEN, picks=[{"round": 2, "feature": 0, "threshold": 2.5, "left": 1, "right": -1}])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.type, error.ctx) == ("bad_pick", {"round": 2, "error": pytest.approx(0.5)})


def test_a_run_refuses():
    run = adaboost.train(*FIVE)
    assert refusal(run.predict, [1, 2]) == ("wrong_feature_count", "points", 0)
    assert refusal(run.scores, [[1, math.nan]]) == ("unexpected_missing", "points", 0)
    assert refusal(run.predict, [[1, 2]], round=4) == ("bad_whole_number", "round")
    assert refusal(run.as_json, ["everything"]) == ("bad_choice", "include")
    assert refusal(run.as_json, [None]) == ("bad_choice", "include")
    assert refusal(run.as_json, include_rounds=[0]) == ("bad_whole_number", "include_rounds")
    assert refusal(run.regions, bounds={"x": [0, 1]}) == ("bad_bounds", "bounds", "y")
    assert refusal(run.regions, bounds={"x": [1, 1], "y": [0, 1]}) == ("bad_bounds", "bounds", "x")
    assert refusal(keep_going(*noisy(501), rounds=1).as_json, ["worksheet"]) == (
        "worksheet_too_large",
        "include",
    )


@pytest.mark.parametrize("point", [[1], [1, 2, 3]])
def test_learners_know_how_many_features_they_were_trained_on(point):
    answer = adaboost.train(*FIVE, rounds=1).as_json()
    model = Model.from_json(answer["classes"], [answer["rounds"][0]["learner"]])
    assert refusal(model.predict, [point]) == ("wrong_feature_count", "points", 0)
    assert model.predict([]).tolist() == []


def test_a_dataframe_with_a_renamed_column_is_refused():
    frame = pd.DataFrame(FIVE[0], columns=["a", "b"])
    run = adaboost.train(frame, FIVE[1])
    assert refusal(run.predict, frame[["b", "a"]].rename(columns={"a": "A"})) == (
        "column_not_found",
        "points",
    )
    for same in (frame.assign(more=0)[["more", "b", "a"]], pd.DataFrame(FIVE[0])):
        assert run.predict(same).tolist() == FIVE[1]


def test_regions_past_a_cap_are_refused():
    run = keep_going(*noisy(300), rounds=40, depth=3)
    count = sum(len(step["regions"]) for step in run.as_json()["rounds"])
    run.as_json(max_rectangles=count)
    assert refusal(run.as_json, max_rectangles=count - 1) == ("too_many_rectangles", "include")
    assert refusal(run.as_json, include_rounds=[40], max_cells=1000) == ("too_many_cells", "include")


def chain(depth):
    return LEAF if depth == 0 else STUMP | {"left": LEAF, "right": chain(depth - 1)}


@pytest.mark.parametrize(
    ("classes", "learner", "expected"),
    [
        ([1], LEAF, "bad_classes"),
        ([0, 2], LEAF, "unknown_class"),
        ([1, 0], LEAF, "score_against_label"),
        ([0, 1], {"label": 1}, "bad_tree"),
        ([0, 1], LEAF | {"score": 1e308}, "bad_number"),
        ([0, 1, 2], LEAF | {"score": -1}, "bad_number"),
        ([0, 1], chain(21), "bad_tree"),
        ([0, 1], chain(1) | {"threshold": math.inf}, "bad_stump"),
        ([0, 1], chain(20) | {"feature": 1}, "wrong_feature_count"),
    ],
)
def test_a_model_from_json_refuses(classes, learner, expected):
    assert refusal(lambda: Model.from_json(classes, [learner]).predict([0]))[0] == expected


KEYS = ["round", "feature", "threshold", "left", "right", "label", "score", "error", "weights"]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.text(max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=8,
)


@seeded(600)
@given(st.sampled_from([*OPTIONS, "points", "labels", "test_points", "test_labels", "learner"]), ANY_JSON)
def test_any_value_trains_or_is_refused(field, value):
    try:
        result = adaboost.train(**{"points": [0, 1, 2], "labels": [1, -1, 1], field: value}).as_json()
    except InputError as error:
        result = error.ctx | {"loc": error.loc[0]}
    assert json.dumps(result, allow_nan=False)
