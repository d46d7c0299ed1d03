"""The engine against exact fractions, brute force, scikit-learn and published results."""

import numpy as np
import pytest
from engine.cases import keep_going, noisy, seeded, small_problems
from engine.oracles import apply, exact_rounds, nested, thresholds, variant_rounds
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier


@seeded(600)
@given(
    small_problems(most_classes=8),
    st.sampled_from([1, 1, 2, 3]),
    st.sampled_from(["error", "gini"]),
    st.sampled_from([None, None, 1, 4, 10]),
)
def test_discrete_equals_exact_fractions(problem, depth, criterion, grid):
    points, labels, weights = problem
    options = {"rounds": 5, "depth": depth, "criterion": criterion, "grid": grid}
    run = keep_going(points, labels, sample_weights=weights, **options)
    for step, exact in zip(run.rounds, exact_rounds(points, labels, weights, **options), strict=True):
        assert nested(step.learner.as_json()) == exact["tree"]
        assert step.error == approx(float(exact["error"]), abs=1e-14)
        assert step.weights == approx([float(w) for w in exact["weights"]], abs=1e-14)
        assert run.predict(points, step.round).tolist() == exact["predictions"]
        assert step.train_error == approx(float(exact["train_error"]), abs=1e-14)
        if "alpha" in exact:
            assert step.alpha == approx(exact["alpha"])


@pytest.mark.parametrize("algorithm", ["real", "gentle", "logit"])
@pytest.mark.parametrize(("depth", "rate"), [(1, 1), (1, 0.4), (2, 1), (3, 0.5)])
def test_variants_equal_the_papers_formulas(algorithm, depth, rate):
    points, labels = noisy(50, seed=depth)
    signs = (2 * labels - 1).tolist()
    run = keep_going(points, signs, algorithm=algorithm, rounds=8, depth=depth, learning_rate=rate)
    expected = variant_rounds(points.tolist(), signs, algorithm, 8, depth, rate)
    for step, (scores, weights) in zip(run.rounds, expected, strict=True):
        assert run.scores(points, step.round) == approx(scores, abs=1e-9)
        assert step.weights == approx(weights, abs=1e-10)
        assert step.error == approx(step.weights_before[step.mistakes].sum())
        assert step.alpha is None
        assert step.edge_bound is None
        assert (step.z is None) == (step.z_product is None) == (algorithm == "logit")


def test_logit_goes_on_while_its_loss_falls():
    points, labels = noisy(300)
    run = keep_going(points, labels, algorithm="logit", rounds=400)
    assert max(step.error for step in run.rounds) > 0.5
    assert run.stop_reason == "max_rounds"


@seeded(150)
@given(small_problems(), st.sampled_from([None, 4]))
def test_candidate_errors_equal_brute_force(problem, grid):
    points, labels, weights = problem
    run = keep_going(points, labels, sample_weights=weights, rounds=3, grid=grid)
    for step in run.rounds:

        def error(tree, weights=step.weights_before):
            return sum(w for w, x, y in zip(weights, points, labels, strict=True) if apply(tree, x) != y)

        found = step.candidate_errors
        assert found["lowest"] == approx(step.error, abs=1e-14)
        assert len(found["curves"]) == len(points[0]) * (2 if len(run.classes) == 2 else 1)
        for curve in found["curves"]:
            feature = curve["feature"]
            assert curve["thresholds"] == thresholds([x[feature] for x in points], grid)
            sides = [(curve["left"], curve["right"])]
            if len(run.classes) > 2:
                sides = [(a, b) for a in run.classes for b in run.classes]
            errors = [min(error((feature, t, *pair)) for pair in sides) for t in curve["thresholds"]]
            assert curve["errors"] == approx(errors, abs=1e-14)
            assert curve["ties"] == [j for j, e in enumerate(errors) if e < step.error + 1e-9]
        assert found["stumps"] == [
            {"label": k, "error": approx(error(k)), "tied": error(k) < step.error + 1e-9} for k in run.classes
        ]


@pytest.mark.parametrize(
    ("classes", "depth", "rate"),
    [(2, 1, 1), (2, 1, 0.3), (3, 1, 1), (8, 1, 1), (2, 2, 1), (3, 2, 0.5), (4, 3, 1)],
)
def test_gini_equals_scikit_learn_round_for_round(classes, depth, rate):
    points, labels = noisy(1500, features=3, classes=classes)
    weights = np.random.RandomState(1).uniform(0.5, 2, len(labels))
    theirs = AdaBoostClassifier(
        DecisionTreeClassifier(max_depth=depth), n_estimators=30, learning_rate=rate, random_state=0
    ).fit(points, labels, weights)
    run = keep_going(
        points, labels, rounds=30, depth=depth, learning_rate=rate, criterion="gini", sample_weights=weights
    )
    assert [step.error for step in run.rounds] == approx(theirs.estimator_errors_, abs=1e-10)
    assert [2 * step.alpha for step in run.rounds] == approx(theirs.estimator_weights_, abs=1e-9)
    for number, predictions in enumerate(theirs.staged_predict(points), 1):
        assert run.predict(points, number).tolist() == predictions.tolist()


@pytest.mark.parametrize(
    ("algorithm", "low", "high"),
    [("discrete", 0.11, 0.145), ("real", 0.04, 0.065), ("gentle", 0.04, 0.065), ("logit", 0.04, 0.065)],
)
def test_ten_gaussians(algorithm, low, high):
    """Hastie, Tibshirani and Friedman's example 10.2; 9.34 is the median of chi-squared with 10 degrees."""
    points = np.random.RandomState(1).standard_normal((12_000, 10))
    labels = (points**2).sum(axis=1) > 9.34
    test = {"test_points": points[2000:], "test_labels": labels[2000:]}
    run = keep_going(points[:2000], labels[:2000], rounds=400, algorithm=algorithm, **test)
    assert low < run.rounds[399].test_error < high
    assert run.rounds[399].test_error == (run.predict(points[2000:]) != labels[2000:]).mean()
