"""The same jobs on targets in each library, for the section `ensembles` of engine.py."""

import lightgbm
import xgboost
from sklearn import ensemble
from sklearn.tree import DecisionTreeRegressor


def scikit_learn(points, targets, rounds, algorithm, depth):
    settings = {"n_estimators": rounds, "random_state": 0}
    if algorithm == "gradient":
        model = ensemble.GradientBoostingRegressor(max_depth=depth, **settings)
    elif algorithm == "forest":
        model = ensemble.RandomForestRegressor(max_depth=depth, max_features=1 / 3, **settings)
    else:
        model = ensemble.BaggingRegressor(DecisionTreeRegressor(max_depth=depth), **settings)
    return lambda: model.fit(points, targets)


def exact_xgboost(points, targets, rounds, depth):
    settings = {"tree_method": "exact", "max_depth": depth, "eta": 0.1, "lambda": 0, "nthread": 1}
    return lambda: xgboost.train(settings, xgboost.DMatrix(points, targets, nthread=1), rounds)


def light_gbm(points, targets, rounds, depth):
    """On 255 bins: less work than an exact search."""
    settings = {"max_depth": depth, "num_leaves": 2**depth, "num_threads": 1, "verbose": -1}
    return lambda: lightgbm.train(settings, lightgbm.Dataset(points, targets), rounds)
