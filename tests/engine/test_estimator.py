"""The scikit-learn estimator."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from engine.cases import ALGORITHMS, XOR, load, noisy
from pytest import approx
from scipy import sparse
from sklearn import datasets, ensemble
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from adaboost.sklearn import AdaBoostClassifier


@pytest.mark.parametrize(
    "options", [*({"algorithm": name} for name in ALGORITHMS), {"max_depth": 3}], ids=str
)
def test_check_estimator(options):
    results = check_estimator(AdaBoostClassifier(**options), on_skip=None, on_fail=None)
    failed = {result["check_name"]: result["exception"] for result in results if result["status"] == "failed"}
    assert failed == {}
    assert len(results) > 50


def test_parameters_and_defaults_are_scikit_learns():
    assert ensemble.AdaBoostClassifier().get_params().items() <= AdaBoostClassifier().get_params().items()


@pytest.mark.parametrize(("classes", "depth"), [(2, 1), (3, 1), (3, 2)])
def test_it_gives_scikit_learns_results(classes, depth):
    points, labels = noisy(1000, features=4, classes=classes)
    ours = AdaBoostClassifier(n_estimators=15, max_depth=depth).fit(points, labels)
    tree = DecisionTreeClassifier(max_depth=depth)
    theirs = ensemble.AdaBoostClassifier(tree, n_estimators=15, random_state=0).fit(points, labels)
    assert ours.estimator_weights_ == approx(theirs.estimator_weights_)
    assert ours.estimator_errors_ == approx(theirs.estimator_errors_)
    assert list(ours.staged_score(points, labels)) == list(theirs.staged_score(points, labels))
    assert ours.decision_function(points) == approx(theirs.decision_function(points))
    assert ours.predict_proba(points) == approx(theirs.predict_proba(points))
    if depth == 1:
        stumps = zip(theirs.estimator_weights_, theirs.estimators_, strict=True)
        shares = sum(vote * h.feature_importances_ for vote, h in stumps if len(set(h.predict(points))) == 2)
        assert ours.feature_importances_ == approx(shares / shares.sum())


def test_importances_within_a_tree():
    points, labels = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
    assert AdaBoostClassifier(max_depth=2).fit(points, labels).feature_importances_ == approx([1 / 3, 2 / 3])


def test_a_random_estimator_is_seeded_as_scikit_learn_does():
    points, labels = noisy(200)
    options = {"estimator": ExtraTreeClassifier(max_depth=2), "n_estimators": 8, "random_state": 3}
    ours = AdaBoostClassifier(**options).fit(points, labels)
    theirs = ensemble.AdaBoostClassifier(**options).fit(points, labels)
    assert ours.estimator_errors_ == approx(theirs.estimator_errors_)
    assert ours.feature_importances_ == approx(theirs.feature_importances_)
    assert [tree.random_state for tree in ours.estimators_] == [
        tree.random_state for tree in theirs.estimators_
    ]


def test_stages_and_weights():
    points, labels = load("iris")
    model = AdaBoostClassifier(n_estimators=6).fit(points, labels)
    shorter = AdaBoostClassifier(n_estimators=3).fit(points, labels)
    for method in ("predict", "predict_proba", "decision_function"):
        stages = list(getattr(model, f"staged_{method}")(points))
        assert len(stages) == 6
        assert np.array_equal(stages[2], getattr(shorter, method)(points))
    assert model.sample_weights_.shape == (7, 150)
    assert model.sample_weights_[1] == approx([1 / 300] * 100 + [1 / 75] * 50)


def test_a_class_without_weight_keeps_its_column():
    points, labels = load("iris")
    model = AdaBoostClassifier().fit(points, labels, labels != "setosa")
    assert model.predict_proba([[6, 2.4]]).argsort().tolist() == [[0, 1, 2]]
    assert model.decision_function([[6, 2.4]]).argmax() == 2
    assert model.predict([[6, 2.4]]).tolist() == ["virginica"]


def test_a_variant_reports_no_alpha():
    assert not hasattr(AdaBoostClassifier(algorithm="gentle").fit(*noisy(50)), "estimator_weights_")


def test_grid_search_over_a_pipeline_on_a_data_frame():
    points, labels = load("xor")
    frame = pd.DataFrame(points, columns=["a", "b"])
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), AdaBoostClassifier())
    search = GridSearchCV(pipeline, {"adaboostclassifier__max_depth": [1, 2]}, cv=3).fit(
        frame, pd.Series(labels)
    )
    assert search.best_params_ == {"adaboostclassifier__max_depth": 2}
    assert search.best_score_ > 0.9
    assert search.best_estimator_[-1].feature_names_in_.tolist() == ["a", "b"]


@pytest.mark.parametrize(
    "weak", [None, DecisionTreeClassifier(max_depth=1, class_weight={"no": 2, "yes": 1})]
)
def test_each_rounds_estimator_predicts_as_scikit_learns_does(weak):
    points = np.random.RandomState(0).randn(80, 2)
    labels = np.where((points**2).sum(axis=1) > 1.4, "yes", "no")
    ours = AdaBoostClassifier(weak, n_estimators=5).fit(points, labels)
    theirs = ensemble.AdaBoostClassifier(weak, n_estimators=5).fit(points, labels)
    assert ours.n_classes_ == theirs.n_classes_
    for one, other in zip(ours.estimators_, theirs.estimators_, strict=True):
        assert one.predict(points).tolist() == other.predict(points).tolist()


@pytest.mark.parametrize("name", ["n_estimators", "max_depth"])
def test_a_refusal_names_the_estimators_own_parameter(name):
    with pytest.raises(ValueError, match=f"^{name} is 0"):
        AdaBoostClassifier(**{name: 0}).fit([[0], [1]], [0, 1])


def test_it_passes_scikit_learns_own_tests(tmp_path):
    file = Path(ensemble.__file__).parent / "tests/test_weight_boosting.py"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "drop_in", "-p", "no:cacheprovider", str(file)]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:]
    assert "skipped" not in done.stdout


def test_a_large_rate_keeps_up_with_scikit_learn():
    points, labels = datasets.load_breast_cancer(return_X_y=True)
    kinds = AdaBoostClassifier, ensemble.AdaBoostClassifier
    ours, theirs = (kind(learning_rate=2.5, random_state=0).fit(points, labels) for kind in kinds)
    assert ours.score(points, labels) > theirs.score(points, labels) - 0.02


def test_it_refuses_what_it_would_ignore_or_cannot_learn():
    with pytest.raises(ValueError, match="max_depth shapes the built-in trees"):
        AdaBoostClassifier(DecisionTreeClassifier(), max_depth=3).fit(*noisy(20))
    with pytest.raises(ValueError, match="worse than random"):
        AdaBoostClassifier().fit(*XOR)


def test_it_takes_sparse_points_byte_labels_samme_and_an_index():
    points, labels = noisy(100)
    plain = AdaBoostClassifier(n_estimators=7).fit(points, labels)
    table, names = sparse.csr_array(points), np.array([b"no", b"yes"])
    model = AdaBoostClassifier(n_estimators=7, algorithm="SAMME").fit(table, names[labels])
    assert model.predict(table).tolist() == names[plain.predict(points)].tolist()
    assert len(model) == len(list(model)) == 7
    assert model[3].predict(points).tolist() == names[plain[3].predict(points)].tolist()


@pytest.mark.parametrize("weak", [None, DecisionTreeClassifier(max_depth=1)])
def test_a_pickle_holds_the_model_and_not_the_training_set(weak):
    points, labels = noisy(20_000)
    model = AdaBoostClassifier(weak, n_estimators=5).fit(points, labels)
    stored = pickle.dumps(model)
    assert len(stored) < 20_000
    copy = pickle.loads(stored)
    assert copy.predict_proba(points) == approx(model.predict_proba(points))
    assert copy.feature_importances_ == approx(model.feature_importances_)
    assert (hasattr(model, "run_"), hasattr(copy, "run_")) == (True, False)


def test_a_raw_table_trains_as_it_is():
    frame = pd.DataFrame(
        {"skin": ["rough", "smooth", None, "rough"] * 5, "mass": [1, 2, 3, np.nan] * 5, "site": [7, 8] * 10}
    )
    labels = ["a", "b", "c", "a"] * 5
    model = AdaBoostClassifier(categorical=["site"]).fit(frame, labels)
    assert model.predict(frame).tolist() == labels
    assert model.run_.features[2].categories == (7, 8)
    assert model.feature_importances_.sum() == approx(1)
