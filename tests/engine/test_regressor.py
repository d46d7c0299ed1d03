"""The scikit-learn regressor. test_estimator.py runs scikit-learn's own tests on it."""

import pickle

from engine.cases import friedman
from pytest import approx
from sklearn import ensemble
from sklearn.linear_model import LinearRegression
from sklearn.utils.estimator_checks import check_estimator

from adaboost.sklearn import AdaBoostRegressor


def test_the_regressor_passes_check_estimator():
    results = check_estimator(AdaBoostRegressor(n_estimators=10), on_skip=None, on_fail=None)
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}
    assert len(results) > 50
    assert ensemble.AdaBoostRegressor().get_params().items() <= AdaBoostRegressor().get_params().items()


def test_the_regressors_importances_and_own_estimator():
    points, targets = friedman(300)
    ours, theirs = (
        k(random_state=0).fit(points, targets) for k in (AdaBoostRegressor, ensemble.AdaBoostRegressor)
    )
    assert ours.feature_importances_ == approx(theirs.feature_importances_, abs=0.05)
    lines = AdaBoostRegressor(LinearRegression(), n_estimators=4, random_state=0).fit(points, targets)
    assert lines.run_.predict(points) == approx(lines.predict(points))
    assert pickle.loads(pickle.dumps(lines)).score(points, targets) > 0.6
