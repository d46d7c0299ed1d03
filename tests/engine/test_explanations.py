"""Explanations, and runs opened from scikit-learn."""

from bisect import bisect_left

import numpy as np
import pandas as pd
import pytest
from engine.cases import keep_going, load, noisy, strict_json
from pytest import approx
from sklearn import ensemble
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

import adaboost


def read_off(curve, value):
    if value is None:
        return curve["missing"]
    if "categories" in curve:
        return curve["scores"][[*curve["categories"], value].index(value)]
    return curve["scores"][bisect_left(curve["thresholds"], value)]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("penguins", {}),
        ("watermelon-full", {"algorithm": "real"}),
        ("breast-cancer", {}),
        ("error-rises", {}),
    ],
)
def test_the_curves_are_the_whole_model(name, options):
    points, labels = load(name)
    run = keep_going(points, labels, rounds=30, **options)
    rows = points.tolist()
    rows += [[f"{cell}?" if isinstance(cell, str) else cell and cell * 1.1 for cell in row] for row in rows]
    for number in (0, 4, len(run.rounds)):
        why = run.explain(number)
        curves = why.feature_curves
        shares = np.array([[*map(read_off, curves, row)] for row in rows])
        assert why.base + shares.sum(axis=1) == approx(run.scores(rows, number), abs=1e-9)
        assert why.contributions(rows) == approx(shares)
        sizes = abs(shares[: len(points)]).reshape(len(points), len(curves), -1).sum(axis=(0, 2))
        assert why.importances == approx(sizes / (sizes.sum() or 1))


@pytest.mark.parametrize("classes", [2, 3])
def test_a_trees_contributions_sum_to_the_score_and_spare_an_unused_feature(classes):
    points, labels = noisy(200, classes=classes)
    points, weights = np.column_stack([points, np.ones(200)]), np.arange(200) % 3
    run = keep_going(points, labels, depth=3, rounds=10, sample_weights=weights)
    why = run.explain()
    assert why.base == approx(np.average(run.scores(points), axis=0, weights=weights))
    assert why.base + why.contributions(points).sum(axis=1) == approx(run.scores(points), abs=1e-9)
    assert (why.feature_curves, why.importances[2], why.importances.sum()) == (None, 0, approx(1))


@pytest.mark.parametrize("depth", [1, 3])
def test_the_hardest_rows_are_the_mislabelled_ones(depth):
    clean, flipped = (adaboost.datasets.load("moons", size=300, flip=flip) for flip in (0, 0.04))
    run = keep_going(flipped.points, flipped.labels, depth=depth, rounds=100)
    hardest = run.explain().hardest
    assert (
        len({each["row"] for each in hardest[:12]} & {*np.flatnonzero(clean.labels != flipped.labels)}) >= 10
    )
    row = hardest[0]["row"]
    assert hardest[0]["mean_margin"] == approx(np.mean([step.margins[row] for step in run.rounds]))
    assert hardest[0]["margin"] == approx(run.rounds[-1].margins[row])


def test_the_area_counts_ties_as_half():
    points, labels = noisy(300)
    weights = np.arange(300) % 4
    run = keep_going(points, labels, rounds=3, sample_weights=weights, test_share=0.3)
    why = run.explain()
    expected = roc_auc_score(run.labels, why.train["scores"], sample_weight=run.initial_weights)
    assert [curve["area"] for curve in why.train["roc"]] == [approx(expected)]
    assert why.test["roc"][0]["area"] == approx(roc_auc_score(run.test_labels, run.scores(run.test_points)))
    assert run.explain(0).train["roc"][0]["area"] == 0.5
    iris = keep_going(*load("iris"), rounds=5).explain()
    assert [curve["label"] for curve in iris.train["roc"]] == ["setosa", "versicolor", "virginica"]
    assert iris.train["roc"][0]["area"] == approx(1)


@pytest.mark.parametrize("name", ["penguins", "watermelon-full"])
def test_each_features_best_stump_is_its_stump_alone(name):
    points, labels = load(name)
    run = keep_going(points, labels, rounds=3)
    step = run.rounds[2]
    best = step.feature_errors
    for stump in best:
        alone = keep_going(
            points[:, [stump["feature"]]], labels, sample_weights=step.weights_before, rounds=1
        )
        if alone.learners and alone.learners[0].feature is not None:
            assert stump["error"] == approx(alone.rounds[0].error)
    assert [stump["feature"] for stump in best] == list(range(points.shape[1]))
    assert next(stump["feature"] for stump in best if stump["tied"]) == step.learner.feature
    some = run.as_json(["candidate_errors"], [3], include_features=[points.shape[1] - 3, 0])["rounds"][2]
    wanted = [c for c in step.candidate_errors["curves"] if c["feature"] in (0, points.shape[1] - 3)]
    assert some["candidate_errors"] == step.candidate_errors | {"curves": wanted}


@pytest.mark.parametrize(
    ("name", "depth", "rate"),
    [
        ("breast-cancer", 1, 1),
        ("iris", 2, 0.5),
        ("toy", 1, 1),
        ("moons", 4, 1),
        ("breast-cancer", 1, 2.5),
        ("toy", 9, 1),
    ],
)
def test_a_scikit_learn_model_opens_with_its_own_numbers(name, depth, rate):
    points, labels = load(name)
    weights = None if depth == 1 else 1 + np.arange(len(labels)) % 3
    tree = DecisionTreeClassifier(max_depth=depth)
    model = ensemble.AdaBoostClassifier(tree, n_estimators=20, learning_rate=rate, random_state=0)
    run = adaboost.from_sklearn(model.fit(points, labels, weights), points, labels, sample_weights=weights)
    count = len(model.estimators_)
    assert [step.error for step in run.rounds] == approx(model.estimator_errors_[:count])
    assert [2 * step.alpha for step in run.rounds] == model.estimator_weights_[:count].tolist()
    # On each side of every threshold, where float32 decides.
    edges = [split.threshold for learner in run.learners for split in learner.splits()]
    near = np.add.outer(np.append(edges, np.nextafter(edges, np.inf)), np.zeros(points.shape[1]))
    for some in (points, near):
        for step, said in zip(run.rounds, model.staged_predict(some), strict=True):
            assert run.predict(some, step.round).tolist() == said.tolist()
    scores = model.staged_score(points, labels, weights)
    for step, fitted, score in zip(
        strict_json(run, ["weights_before"])["rounds"], model.estimators_, scores, strict=True
    ):
        assert step["train_error"] == approx(1 - score)
        # The tree remembers the weight of each class that it was given.
        by_class = [np.array(step["weights_before"])[labels == label].sum() for label in model.classes_]
        assert by_class == approx(fitted.tree_.value[0, 0], abs=1e-9)


def test_a_tied_vote_goes_as_in_scikit_learn():
    points, labels = np.arange(8)[:, None], np.array([0, 0, 1, 1, 1, 0, 0, 0])
    model = ensemble.AdaBoostClassifier(n_estimators=2).fit(points, labels)
    assert 0 in model.decision_function(points)
    assert (
        adaboost.from_sklearn(model, points, labels).predict(points).tolist()
        == model.predict(points).tolist()
    )


def test_anything_else_is_refused():
    points, labels = noisy(60)
    frame = pd.DataFrame(points, columns=["a", "b"])
    fitted = ensemble.AdaBoostClassifier(n_estimators=5).fit(frame, labels)
    assert len(adaboost.from_sklearn(fitted, frame[["b", "a"]], labels).rounds) == 5
    for model, some, words in [
        (ensemble.AdaBoostClassifier(), points, "not been fitted"),
        (ensemble.RandomForestClassifier(2).fit(points, labels), points, "not RandomForestClassifier"),
        (make_pipeline(fitted), points, "last step"),
        (ensemble.AdaBoostClassifier(LogisticRegression()).fit(points, labels), points, "decision tree"),
        (fitted, points[::-1], "data that it was fitted on"),
        (fitted, points[:, :1], "1 feature"),
    ]:
        with pytest.raises(adaboost.InputError, match=words):
            adaboost.from_sklearn(model, some, labels)
