"""Categories, missing values and held-out rows."""

import json
import math
import sys
from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from engine.cases import ALGORITHMS, keep_going, load, seeded, strict_json
from engine.oracles import thresholds
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import adaboost

NUMBERS, WORDS = [0, 1, 2.5, 4], ["a", "b", "c", "d", "e"]


@st.composite
def tables(draw, most_classes=4):
    kinds = draw(
        st.lists(st.sampled_from([NUMBERS, WORDS, [*NUMBERS, None], [*WORDS, None]]), min_size=1, max_size=3)
    )
    points = draw(st.lists(st.tuples(*map(st.sampled_from, kinds)).map(list), min_size=4, max_size=14))
    rest = st.integers(0, draw(st.integers(1, most_classes - 1)))
    labels = [0, 1, *(draw(rest) for _ in points[2:])]
    return points, labels, [draw(st.integers(1, 4)) for _ in points]


def goes_left(split, point):
    value = point[split["feature"]]
    if value is None:
        return split["missing"] == "left"
    return value in split["categories"] if "categories" in split else value <= split["threshold"]


def leaf_of(tree, point):
    while "feature" in tree:
        tree = tree["left" if goes_left(tree, point) else "right"]
    return tree


def every_split(points, rows, many_classes, grid):
    for feature in range(len(points[0])):
        values = sorted({points[row][feature] for row in rows} - {None})
        if any(isinstance(point[feature], str) for point in points):
            sizes = range(2 if many_classes else len(values) + 1)
            tests = [{"categories": some} for size in sizes for some in combinations(values, size)]
        else:
            tests = [{"threshold": t} for t in [*(thresholds(values, grid) if values else []), math.inf]]
        yield from ({"feature": feature, "missing": side, **t} for t in tests for side in ("left", "right"))


def cost(rows, labels, weights, criterion):
    totals = Counter()
    for row in rows:
        totals[labels[row]] += weights[row]
    whole = sum(totals.values())
    parts = [*totals.values(), 0]
    return whole - (max(parts) if criterion == "error" else sum(p * p for p in parts) / (whole or 1))


@seeded(500)
@given(
    tables(),
    st.sampled_from(["error", "gini", "gentle"]),
    st.sampled_from([1, 2, 3]),
    st.sampled_from([None, 3]),
)
def test_every_split_is_the_best_by_brute_force(table, criterion, depth, grid):
    points, labels, start = table
    options = {"criterion": criterion}
    if criterion == "gentle":
        labels, options = [min(label, 1) for label in labels], {"algorithm": "gentle"}
    run = keep_going(points, labels, sample_weights=start, rounds=3, depth=depth, grid=grid, **options)
    for step in strict_json(run)["rounds"]:
        weights = step["weights_before"]

        def sides(split, rows):
            return [[row for row in rows if goes_left(split, points[row]) == left] for left in (True, False)]

        def check(tree, rows, weights=weights):
            def total(split):
                return sum(cost(side, labels, weights, criterion) for side in sides(split, rows))

            if "feature" in tree:
                lowest = min(map(total, every_split(points, rows, len(run.classes) > 2, grid)))
                assert total(tree) == approx(lowest, abs=1e-11)
                left, right = sides(tree, rows)
                if "categories" in tree:
                    assert sum(weights[i] for i in left) <= sum(weights[i] for i in right) + 1e-11
                assert ("missing" in tree) == any(point[tree["feature"]] is None for point in points)
                check(tree["left"], left)
                check(tree["right"], right)

        check(step["learner"], range(len(points)))
        wrong = [row for row, x in enumerate(points) if leaf_of(step["learner"], x)["label"] != labels[row]]
        assert step["mistakes"] == wrong
        assert step["error"] == approx(sum(weights[row] for row in wrong))
        if (criterion, depth) == ("error", 1):
            rows, splits = (
                range(len(points)),
                every_split(points, range(len(points)), len(run.classes) > 2, grid),
            )
            lowest = min(sum(cost(side, labels, weights, "error") for side in sides(s, rows)) for s in splits)
            assert step["error"] == approx(lowest) == step["candidate_errors"]["lowest"]


@seeded(200)
@given(tables(2), st.sampled_from(ALGORITHMS), st.sampled_from([1, 3]), st.randoms(use_true_random=False))
def test_json_carries_the_model_and_the_order_of_rows_does_not_matter(table, algorithm, depth, random):
    points, labels, weights = table
    options = {"algorithm": algorithm, "depth": depth, "rounds": 4}
    run = adaboost.train(points, labels, sample_weights=weights, **options)
    answer = strict_json(run)
    model = adaboost.Model.from_json(answer["classes"], [step["learner"] for step in answer["rounds"]])
    assert model.predictions_as_json(points) == run.predictions_as_json(points)
    assert run.request()["points"] == points
    assert strict_json(adaboost.train(**json.loads(json.dumps(run.request(), allow_nan=False)))) == answer
    points, labels, weights = zip(*random.sample([*zip(*table, strict=True)], len(points)), strict=True)
    shuffled = adaboost.train(points, labels, sample_weights=weights, **options)
    assert shuffled.scores(points) == approx(run.scores(points), abs=1e-9)


def test_a_rule_names_its_categories_and_an_unseen_one_goes_right():
    run = adaboost.train(
        ["rough", "smooth", "waxy", "smooth"], [1, 0, 0, 0], test_points=["new"], test_labels=[0]
    )
    assert (run.learners[0].categories, run.learners[0].left.label) == (("rough",), 1)
    assert run.predict(["furry", "rough"]).tolist() == [0, 1]
    assert (run.rounds[0].test_error, run.bounds, run.regions()) == (0, None, None)
    assert run.request()["test_points"] == run.test_points.tolist() == [["new"]]
    assert run.as_json()["features"] == [
        {"kind": "category", "categories": ["rough", "smooth", "waxy"], "missing": False}
    ]


@pytest.mark.parametrize(
    "points",
    [
        [1, None, 3, None],
        [1, math.nan, 3, math.nan],
        np.ma.array([1, 2, 3, 4], mask=[0, 1, 0, 1]),
        pd.DataFrame({"a": pd.array([1, None, 3, None])}),
    ],
)
def test_missing_or_not_is_a_split(points):
    run = adaboost.train(points, [0, 1, 0, 1])
    assert (run.learners[0].threshold, run.learners[0].missing) == (sys.float_info.max, "right")
    assert run.predict([1e308, None]).tolist() == [0, 1]
    assert (run.bounds, run.rounds[0].threshold_range) == ({"x": [0.8, 3.2]}, None)
    assert run.regions() == [{"x": [0.8, 3.2], "label": 0}]


@pytest.mark.parametrize("categorical", [[1], ["site"]])
def test_numbers_can_be_categories(categorical):
    frame = pd.DataFrame({"same": 0.5, "site": [1, 2, 3, 2, 2]})
    run = adaboost.train(frame, [1, 0, 1, 0, 0], categorical=categorical)
    assert (run.learners[0].categories, run.stop_reason) == ((1, 3), "perfect_learner")
    assert run.predict([[0, 3.0], [0, 9]]).tolist() == [1, 0]
    assert run.request()["categorical"] == [1]


def test_a_pick_may_name_categories_and_leave_the_missing_side_open():
    points, labels = [["a", 1], ["b", 2], ["c", None], ["b", 0], ["a", 3]], [1, 0, 1, 1, 0]
    picks = [
        {"round": 1, "feature": 1, "threshold": 1.5},
        {"round": 2, "feature": 0, "categories": ["a", "c"]},
    ]
    first = adaboost.train(points, labels, picks=picks).rounds[0]
    assert (first.learner.missing, first.error) == ("left", 0)
    named = adaboost.train(points, labels, picks=[picks[1] | {"round": 1, "left": 1, "right": 0}]).rounds[0]
    assert (named.learner.categories, named.mistakes.tolist()) == (("a", "c"), [3, 4])


def test_a_share_of_each_class_is_held_out():
    points, labels = load("iris")
    run = adaboost.train(points, labels, test_share=0.3, seed=4, rounds=5)
    assert Counter(run.test_labels) == dict.fromkeys(run.classes, 15)
    assert run.test_points.tolist() == points[run.held_out].tolist()
    plain = adaboost.train(*(np.delete(whole, run.held_out, 0) for whole in (points, labels)), rounds=5)
    assert run.learners == plain.learners
    assert run.rounds[-1].test_error == (plain.predict(run.test_points) != run.test_labels).mean()
    assert strict_json(adaboost.train(**run.request())) == strict_json(run)
    assert adaboost.train(points, labels, test_share=0.3, seed=5).held_out != run.held_out
    assert (
        adaboost.datasets.load("iris", test_share=0.3, seed=4).test_points.tolist()
        == run.test_points.tolist()
    )


def test_the_rows_held_out_are_the_same_in_every_release_and_leave_each_class_a_point():
    assert adaboost.train(range(10), [0, 1] * 5, test_share=0.4).held_out == [3, 4, 6, 9]
    assert adaboost.train(range(4), [0, 0, 0, 1], test_share=0.9).labels == [0, 1]


def test_the_rows_held_out_are_always_a_test_set_that_training_accepts():
    for seed in range(12):
        data = adaboost.datasets.load("penguins", test_share=0.8, seed=seed)
        tests = {"test_points": data.test_points, "test_labels": data.test_labels}
        assert len(adaboost.train(data.points, data.labels, rounds=1, **tests).test_labels) == 275
