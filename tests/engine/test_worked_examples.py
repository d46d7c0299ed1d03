"""The textbooks' examples, to their digits."""

import math
from fractions import Fraction

import numpy as np
import pytest
from engine.cases import FIVE, TEN, load
from engine.oracles import nested
from pytest import approx
from sklearn.tree import DecisionTreeClassifier

import adaboost

# For each round: the stump, its error, the new weights and the ensemble's mistakes.
EXAMPLES = {
    "five-points": [
        ((0, 1.65, -1, 1), "1/5", "1/2 1/8 1/8 1/8 1/8", 1),
        ((1, 1.05, -1, 1), "1/8", "2/7 1/14 1/14 1/14 1/2", 1),
        (1, "1/7", "1/6 1/24 1/4 1/4 7/24", 0),
    ],
    "ten-points": [
        ((0, 2.5, 1, -1), "3/10", "1/14 1/14 1/14 1/14 1/14 1/14 1/6 1/6 1/6 1/14", 3),
        ((0, 8.5, 1, -1), "3/14", "1/22 1/22 1/22 1/6 1/6 1/6 7/66 7/66 7/66 1/22", 3),
        ((0, 5.5, -1, 1), "2/11", "1/8 1/8 1/8 11/108 11/108 11/108 7/108 7/108 7/108 1/8", 0),
    ],
    "toy": [
        ((0, 2.5, 1, -1), "3/10", "1/14 1/14 1/14 1/14 1/6 1/14 1/6 1/6 1/14 1/14", 3),
        ((0, 8.5, 1, -1), "3/14", "1/22 1/22 1/6 1/6 7/66 1/6 7/66 7/66 1/22 1/22", 3),
        ((1, 6.5, -1, 1), "3/22", "1/6 1/6 11/114 11/114 7/114 11/114 7/114 7/114 1/6 1/38", 0),
    ],
    "error-rises": [
        (1, "1/6", "1/10 1/10 1/10 1/2 1/10 1/10", 1),
        ((0, 2.5, 1, -1), "1/5", "1/16 1/16 1/16 5/16 1/4 1/4", 1),
        ((0, 3.5, -1, 1), "3/16", "1/6 1/6 1/6 5/26 2/13 2/13", 0),
        (1, "5/26", "13/126 13/126 13/126 1/2 2/21 2/21", 1),
        ((0, 2.5, 1, -1), "4/21", "13/204 13/204 13/204 21/68 1/4 1/4", 0),
        ((0, 3.5, -1, 1), "13/68", "1/6 1/6 1/6 21/110 17/110 17/110", 0),
    ],
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_round(name):
    run = adaboost.train(*load(name), **adaboost.datasets.CATALOGUE[name].options)
    for step, (stump, error, weights, mistakes) in zip(run.rounds, EXAMPLES[name], strict=True):
        e = float(Fraction(error))
        assert nested(step.learner.as_json()) == stump
        assert (step.error, step.alpha, step.z) == approx(
            (e, math.log((1 - e) / e) / 2, 2 * math.sqrt(e * (1 - e))), abs=1e-14
        )
        assert step.weights == approx([float(Fraction(w)) for w in weights.split()], abs=1e-15)
        assert step.worksheet["error_fraction"] == error
        assert [row["new_weight_fraction"] for row in step.worksheet["rows"]] == weights.split()
        assert len(step.ensemble_mistakes) == mistakes
        assert step.train_error == mistakes / len(run.points)


def test_five_points_predict():
    run = adaboost.train(*FIVE)
    assert run.stop_reason == "zero_training_error"
    assert run.scores(FIVE[0]) == approx([1.17568763, 2.56198199, -0.77022252, -0.77022252, 0.61607184])
    assert run.predict([[0, 0], [5, 5]]).tolist() == [-1, 1]
    assert run.scores([[0, 0], [5, 5]]) == approx([-0.7702225205, 2.5619819897])
    assert run.probabilities([[5, 5]])[0] == approx([1 / 169, 168 / 169])
    assert run.scores([[5, 5]], round=1) == approx([math.log(2)])


def test_five_points_with_the_books_threshold_for_the_constant_stump():
    """Harrington's third stump is x <= 0.9, so it votes -1 at (0, 0), where a constant votes +1."""
    pick = {"round": 3, "feature": 0, "threshold": 0.9, "left": -1, "right": 1}
    run = adaboost.train(*FIVE, grid=10, picks=[pick])
    assert run.scores([[0, 0], [5, 5]]) == approx([-2.5619819897, 2.5619819897])


def test_ten_points_predict():
    assert adaboost.train(*TEN).predict([0.55, 4.5]).tolist() == [1, -1]


@pytest.mark.parametrize(
    ("problem", "grid", "thresholds"), [(FIVE, 10, [1.3, 1.0, None]), (TEN, 100, [2.07, 8.01, 5.04])]
)
def test_a_grid_moves_only_the_thresholds(problem, grid, thresholds):
    exact, stepped = adaboost.train(*problem), adaboost.train(*problem, grid=grid)
    assert [step.learner.threshold for step in stepped.rounds] == approx(thresholds)
    for one, other in zip(exact.rounds, stepped.rounds, strict=True):
        assert (one.alpha, one.weights.tolist()) == (other.alpha, other.weights.tolist())
        assert one.threshold_range == other.threshold_range


def test_ten_points_by_hand():
    run = adaboost.train(*TEN, rounding={"error": 3, "alpha": 4, "weights": 4})
    assert [step.error for step in run.rounds] == [0.3, 0.214, 0.182]
    assert [step.alpha for step in run.rounds] == [0.4236, 0.6505, 0.7514]
    assert [len(step.ensemble_mistakes) for step in run.rounds] == [3, 3, 0]
    assert run.rounds[2].weights.tolist() == [0.1248] * 3 + [0.1021] * 3 + [0.0649] * 3 + [0.1248]
    first = run.rounds[0]
    assert [row["unnormalised"] for row in first.worksheet["rows"][5:7]] == [0.0655, 0.1527]
    assert first.z == 0.9166
    assert (first.z_product, first.edge_bound, first.worksheet["error_fraction"]) == (None, None, None)


@pytest.mark.parametrize(("weight", "rounded"), [(285, 0.29), (125, 0.13), (145, 0.15), (144.99, 0.14)])
def test_a_decimal_half_rounds_up(weight, rounded):
    weights = [1000 - weight, weight]
    run = adaboost.train([0, 0], [1, -1], sample_weights=weights, rounding={"error": 2}, rounds=1)
    assert run.rounds[0].error == rounded


class StepLearner:
    """A student's own stump: the first best of the half-way thresholds on a line."""

    def fit(self, X, y, sample_weight):
        stumps = [(t, side) for t in np.arange(0.5, 9) for side in (1, -1)]
        errors = [sample_weight[np.where(X[:, 0] <= t, side, -side) != y].sum() for t, side in stumps]
        self.threshold, self.side = stumps[np.argmin(np.round(errors, 12))]
        sample_weight[:] = 0
        X[:] = 0

    def predict(self, X):
        return np.where(X[:, 0] <= self.threshold, self.side, -self.side).astype(float)


def test_a_plugged_in_learner_is_copied_each_round():
    learner = StepLearner()
    run = adaboost.train(*TEN, learner=learner, test_points=[0.55, 4.5], test_labels=[1, 1])
    assert [step.alpha for step in run.rounds] == approx([0.4236489, 0.6496415, 0.7520387])
    assert [step.learner.model.threshold for step in run.rounds] == [2.5, 8.5, 5.5]
    assert not hasattr(learner, "threshold")
    assert run.predict([0.55, 4.5]).tolist() == [1, -1]
    assert run.rounds[2].test_error == 0.5
    assert run.regions() is None
    last = run.as_json(["regions", "candidate_errors"])["rounds"][2]
    assert (last["learner"], last["regions"], last["candidate_errors"]) == (None, None, None)


def test_a_scikit_learn_tree_plugs_in_with_text_labels():
    points, labels = load("iris")
    run = adaboost.train(
        points, labels, learner=DecisionTreeClassifier(max_depth=2, random_state=0), rounds=5
    )
    assert run.rounds[0].error == approx(0.04)
    assert run.predict([[1.4, 0.2]]).tolist() == ["setosa"]
