"""The same boosting job in each library, as a function of no arguments."""

import cv2
import lightgbm
import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier


def scikit_learn(points, labels, rounds, depth=1):
    model = AdaBoostClassifier(DecisionTreeClassifier(max_depth=depth), n_estimators=rounds, random_state=0)

    def fit():
        assert len(model.fit(points, labels).estimators_) == rounds, "scikit-learn stopped early"

    return fit


def opencv(points, labels, rounds):
    samples, responses = points.astype(np.float32), labels.astype(np.int32)

    def fit():
        model = cv2.ml.Boost_create()
        model.setBoostType(cv2.ml.BOOST_DISCRETE)
        model.setWeakCount(rounds)
        model.setMaxDepth(1)
        # Trimming would skip the light points, which is another algorithm.
        model.setWeightTrimRate(0)
        model.setMinSampleCount(1)
        model.setUseSurrogates(False)
        assert model.train(samples, cv2.ml.ROW_SAMPLE, responses), "OpenCV did not train"

    return fit


def light_gbm(points, labels, rounds):
    """Gradient boosting with stumps on 255 bins: less work than an exact search. One thread, as all here."""
    settings = {"objective": "binary", "max_depth": 1, "num_leaves": 2, "num_threads": 1, "verbose": -1}
    return lambda: lightgbm.train(settings, lightgbm.Dataset(points, labels > 0), rounds)
