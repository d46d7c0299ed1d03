"""Inputs that have broken other AdaBoost programs."""

import json
import math
import sys

import numpy as np
import pytest
from engine.cases import ALGORITHMS, XOR, keep_going, load, noisy, seeded, signs, small_requests, strict_json
from engine.oracles import nested
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import adaboost

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)
HUGE = sys.float_info.max


def test_a_perfect_learner_gets_a_finite_vote():
    run = adaboost.train([0, 1], signs("- +"))
    (only,) = run.rounds
    assert (only.error, round(only.alpha, 4), run.stop_reason) == (0, 18.4207, "perfect_learner")
    assert (only.weights.tolist(), only.z) == ([0.5, 0.5], approx(1e-8))


@every_algorithm
@pytest.mark.parametrize("rate", [1e-6, 1, 100])
def test_every_series_is_as_long_as_the_run(algorithm, rate):
    run = keep_going(range(6), signs("- - - + + +"), algorithm=algorithm, learning_rate=rate)
    assert run.stop_reason == "perfect_learner"
    (only,) = strict_json(run)["rounds"]
    assert (only["train_error"], only["weights"]) == (0, approx([1 / 6] * 6))


def test_a_late_perfect_learner_outvotes_the_earlier_rounds():
    # The middle point is so light that missing it ties with no mistake, and earns round 1 a huge vote.
    run = keep_going([0, 1, 2], signs("- - +"), sample_weights=[1, 1e-30, 1])
    assert run.stop_reason == "perfect_learner"
    assert run.rounds[1].alpha > run.rounds[0].alpha > 30
    assert run.predict([0, 1, 2]).tolist() == signs("- - +")


@pytest.mark.parametrize("algorithm", ["real", "gentle"])
def test_a_variant_goes_on_until_a_flawless_learner_has_won(algorithm):
    run = keep_going([0, 1, 2], signs("- - +"), sample_weights=[1, 1e-30, 1], algorithm=algorithm, rounds=200)
    assert any(step.error == 0 and step.train_error > 0 for step in run.rounds)
    assert (run.stop_reason, run.predict([0, 1, 2]).tolist()) == ("perfect_learner", signs("- - +"))


@every_algorithm
def test_no_run_that_ends_in_a_perfect_learner_has_a_mistake(algorithm):
    late = 0
    for seed in range(40):
        points, labels = noisy(16, seed=seed)
        run = keep_going(points, labels, algorithm=algorithm, depth=3, rounds=20)
        if run.stop_reason == "perfect_learner":
            late += len(run.rounds) > 1
            assert run.predict(points).tolist() == labels.tolist()
    assert late >= 3


@every_algorithm
@pytest.mark.parametrize("copies", [1, 3])
def test_xor_stops_at_chance_and_depth_two_solves_it(algorithm, copies):
    points, labels = XOR[0] * copies, XOR[1] * copies
    run = adaboost.train(points, labels, algorithm=algorithm)
    assert (run.rounds, run.stop_reason) == ([], "no_better_than_chance")
    assert run.as_json(include_rounds=[1])["rounds"] == []
    assert run.predictions_as_json([[0, 0]]) == {"labels": [1], "scores": [0], "probabilities": [[0.5, 0.5]]}
    assert adaboost.train(points, labels, algorithm=algorithm, depth=2).predict(points).tolist() == labels


def test_the_constant_stump_is_needed_and_found():
    run = adaboost.train([0, 1, 2], signs("+ - +"))
    assert (len(run.rounds), run.stop_reason) == (3, "zero_training_error")
    assert run.rounds[0].learner.feature is None


def test_ten_classes_go_on_past_an_error_of_one_half():
    run = adaboost.train(np.arange(100), np.arange(100) // 10, rounds=200)
    assert run.rounds[0].error == approx(0.8)
    assert all(0.5 < step.error < 0.9 for step in run.rounds)
    assert run.stop_reason == "max_rounds"


@pytest.mark.parametrize("rate", [3, 23, 100])
@pytest.mark.parametrize("depth", [1, 3])
@pytest.mark.parametrize(("algorithm", "first_row"), [("discrete", 0), *((name, 50) for name in ALGORITHMS)])
def test_a_large_rate_overflows_nothing(rate, depth, algorithm, first_row):
    points, labels = (array[first_row:] for array in load("iris"))
    run = keep_going(points, labels, learning_rate=rate, depth=depth, algorithm=algorithm, rounds=100)
    # Two flowers of different species have the same petals.
    assert run.stop_reason in ("weights_collapsed", "no_better_than_chance", "max_rounds")
    for step in strict_json(run, ["weights", "margins", "regions", "worksheet", "candidate_errors"])[
        "rounds"
    ]:
        assert sum(step["weights"]) == approx(1)
        assert step["error"] > 0
        assert step["z_product"] is None or step["train_error"] <= step["z_product"]
    assert np.isfinite(run.probabilities(points)).all()


def test_an_error_that_underflowed_is_not_perfect():
    assert keep_going(*load("iris"), learning_rate=23).stop_reason == "weights_collapsed"


@every_algorithm
def test_deep_trees_on_random_labels_underflow_nothing(algorithm):
    random = np.random.RandomState(0)
    run = keep_going(random.rand(1000, 2), random.randint(2, size=1000), depth=10, algorithm=algorithm)
    rounds = strict_json(run, ["weights", "margins"])["rounds"]
    assert [sum(step["weights"]) for step in rounds] == approx([1] * len(rounds), abs=1e-12)
    assert rounds[-1]["train_error"] == 0


@every_algorithm
def test_ten_thousand_rounds_underflow_nothing(algorithm):
    run = keep_going(*load("moons"), rounds=10_000, algorithm=algorithm)
    last = strict_json(run, include_rounds=[10_000])["rounds"][-1]
    assert sum(last["weights"]) == approx(1, abs=1e-12)
    assert last["train_error"] == 0
    assert last["round"] == 10_000


def test_the_last_stumps_mistakes_hold_half_the_new_weight():
    run = keep_going(*noisy(80), rounds=60)
    assert [step.weights[step.mistakes].sum() for step in run.rounds] == approx([0.5] * 60, abs=1e-14)


@every_algorithm
def test_each_stored_learner_gives_its_recorded_error(algorithm):
    labels = signs("- + + + -")
    run = keep_going(range(5), labels, algorithm=algorithm, rounds=6)
    for step in strict_json(run)["rounds"]:
        wrong = adaboost.Model.from_json([-1, 1], [step["learner"]]).predict(range(5)) != labels
        assert step["error"] == approx(np.array(step["weights_before"]) @ wrong)
    assert len(run.rounds) == 6


@every_algorithm
def test_a_point_on_the_threshold_goes_left(algorithm):
    run = adaboost.train([0.1, 0.7], ["left", "right"], algorithm=algorithm)
    (step,) = strict_json(run)["rounds"]
    threshold = step["learner"]["threshold"]
    for model in (run, adaboost.Model.from_json(run.classes, [step["learner"]])):
        assert model.predict([threshold, math.nextafter(threshold, 1)]).tolist() == ["left", "right"]
    assert (step["regions"][0]["x"][1], step["regions"][0]["label"]) == (threshold, "left")


@every_algorithm
@pytest.mark.parametrize("grid", [None, 1, 10])
@pytest.mark.parametrize(
    ("low", "high"),
    [
        (0, 1e-7),
        (1, math.nextafter(1, 2)),
        (math.nextafter(1, 0), 1),
        (0, 5e-324),
        (-5e-324, 0),
        (-1e308, 1e308),
        (1e308, 1.7e308),
        (-1.7e308, -1e308),
        (math.nextafter(HUGE, 0), HUGE),
        (-HUGE, HUGE),
    ],
)
def test_extreme_values_split(algorithm, grid, low, high):
    run = adaboost.train([low, high], [-1, 1], algorithm=algorithm, grid=grid)
    answer = strict_json(run)
    assert low <= run.rounds[0].learner.threshold < high
    assert run.predict([low, high]).tolist() == [-1, 1]
    assert answer["bounds"]["x"][0] <= low < high <= answer["bounds"]["x"][1]
    assert answer["rounds"][0]["regions"][-1]["label"] == 1


@seeded(200)
@given(small_requests(), st.data())
def test_any_finite_coordinates_and_weights_give_finite_answers(request, data):
    values = data.draw(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=6, max_size=6))
    weights = [
        1,
        1,
        *(data.draw(st.sampled_from([0, 1e-320, 1e-200, 1, 1e200])) for _ in request["labels"][2:]),
    ]
    points = [[values[x] for x in point] for point in request["points"]]
    rate = data.draw(st.sampled_from([1e-6, 1, 5, 100]))
    run = adaboost.train(**request | {"points": points, "sample_weights": weights, "learning_rate": rate})
    for step in strict_json(run)["rounds"]:
        assert sum(step["weights"]) == approx(1)
    json.dumps(run.predictions_as_json(points), allow_nan=False)


@every_algorithm
def test_ties_go_the_same_way_every_time(algorithm):
    labels = signs("- + + - - - + - +")
    points = [[x, x] for x in range(9)]
    forwards = keep_going(points, labels, algorithm=algorithm, rounds=20)
    backwards = keep_going(points[::-1], labels[::-1], algorithm=algorithm, rounds=20)
    assert {learner.feature for learner in forwards.learners} <= {0, None}
    assert [nested(h.as_json()) for h in forwards.learners] == [
        nested(h.as_json()) for h in backwards.learners
    ]


@pytest.mark.parametrize(("criterion", "rounds"), [("error", 2), ("gini", 1)])
def test_a_tie_survives_a_long_sum(criterion, rounds):
    x = np.arange(300_000.0)
    run = adaboost.train(np.column_stack([x, -x]), x // 100_000 == 1, rounds=rounds, criterion=criterion)
    assert (run.learners[-1].feature, run.learners[-1].threshold) == (0, 99_999.5)


@every_algorithm
def test_a_class_with_no_weight_is_not_a_class(algorithm):
    run = adaboost.train([0, 1, 2, 3], ["a", "c", "b", "b"], sample_weights=[1, 0, 1, 1], algorithm=algorithm)
    assert (run.classes, run.rounds[0].learner.threshold, run.stop_reason) == (
        ["a", "b"],
        1,
        "perfect_learner",
    )
    assert run.rounds[0].mistakes.tolist() == [1]


def test_the_bound_holds_under_starting_weights():
    first = adaboost.train([0, 1, 2], signs("+ - +"), sample_weights=[100, 1, 100]).rounds[0]
    assert first.train_error == approx(1 / 201)
    assert first.train_error <= first.z_product < 1 / 3


@every_algorithm
@pytest.mark.parametrize("options", [{}, {"depth": 3}, {"grid": 10}])
@pytest.mark.parametrize(
    ("points", "labels"),
    [
        ([[1, 0], [1, 1], [1, 2]], "+ - +"),
        ([[0, 0]] * 3, "+ - +"),
        ([[3, 4]] * 2, "+ -"),
        ([1e300] * 3, "- - +"),
        ([HUGE] * 3, "- - +"),
    ],
)
def test_nothing_to_split_on(algorithm, options, points, labels):
    run = adaboost.train(points, signs(labels), algorithm=algorithm, **options)
    strict_json(run)
    assert run.stop_reason != "weights_collapsed"
    for region in run.regions():
        assert all(region[axis][0] < region[axis][1] for axis in run.bounds)


def test_rounding_that_loses_a_weight_or_an_error_stops_the_run():
    points, labels = noisy(300)
    lost_weight = keep_going(*load("five-points"), rounding={"weights": 1})
    assert lost_weight.stop_reason == "weights_collapsed"
    assert [0 in step.weights for step in lost_weight.rounds] == [False, True]
    for rounding in ({"error": 0}, {"weights": 1}):
        run = adaboost.train(points, labels, rounding=rounding)
        assert (run.rounds, run.stop_reason) == ([], "weights_collapsed")


@pytest.mark.parametrize("rate", [1e-6, 23, 100])
def test_rounding_at_any_rate_is_finite(rate):
    run = keep_going(*noisy(20), rounding={"error": 10, "alpha": 2, "weights": 10}, learning_rate=rate)
    assert strict_json(run)["rounds"]
