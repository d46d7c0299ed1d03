"""Problems and strategies that the engine's tests share."""

import json

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from sklearn.datasets import make_friedman1

import adaboost
from adaboost.results.run import PARTS

ALGORITHMS = ["discrete", "real", "gentle", "logit"]
FIVE = [[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]], [1, 1, -1, -1, 1]
TEN = list(range(10)), [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [1, -1, -1, 1]


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def signs(text):
    return [1 if sign == "+" else -1 for sign in text.split()]


def load(name, **parameters):
    data = adaboost.datasets.load(name, **parameters)
    return data.points, data.labels


def keep_going(points, labels, **options):
    return adaboost.train(points, labels, stop_at_zero_error=False, **options)


def strict_json(run, include=PARTS, include_rounds=None):
    """The run after a trip through JSON, which fails on NaN, infinity or a NumPy value."""
    return json.loads(json.dumps(run.as_json(include, include_rounds), allow_nan=False))


def noisy(size, features=2, classes=2, seed=0):
    """Continuous points with overlapping classes; float32 holds each coordinate exactly."""
    random = np.random.RandomState(seed)
    points = random.standard_normal((size, features)).astype(np.float32).astype(float)
    score = np.linalg.norm(points, axis=1) + 0.5 * points[:, 0] + 0.4 * random.standard_normal(size)
    return points, np.searchsorted(np.quantile(score, np.arange(1, classes) / classes), score)


@st.composite
def small_problems(draw, most_classes=4, most_features=3):
    """(points, labels, weights) on a small lattice, where repeats and ties are the rule."""
    features = draw(st.integers(1, most_features))
    classes = draw(st.sampled_from([2, *range(2, most_classes + 1)]))
    size = draw(st.integers(2, 14))
    point = st.lists(st.integers(0, 5), min_size=features, max_size=features)
    points = draw(st.lists(point, min_size=size, max_size=size))
    labels = [0, 1, *draw(st.lists(st.integers(0, classes - 1), min_size=size - 2, max_size=size - 2))]
    weights = draw(st.just([1] * size) | st.lists(st.integers(1, 4), min_size=size, max_size=size))
    return points, labels, weights


@st.composite
def small_requests(draw, most_features=3):
    """Arguments for `train`, over every algorithm and option but `rounding`."""
    algorithm = draw(st.sampled_from(["discrete", *ALGORITHMS]))
    points, labels, weights = draw(small_problems(4 if algorithm == "discrete" else 2, most_features))
    return {
        "points": points,
        "labels": labels,
        "sample_weights": weights,
        "algorithm": algorithm,
        "rounds": draw(st.integers(1, 10)),
        "depth": draw(st.sampled_from([1, 1, 2, 3])),
        "criterion": draw(st.sampled_from(["error", "gini"])) if algorithm == "discrete" else None,
        "learning_rate": draw(st.sampled_from([1, 1, 0.3, 1.5])),
        "grid": draw(st.sampled_from([None, None, 3, 10])),
        "stop_at_zero_error": draw(st.booleans()),
    }


def friedman(size, seed=0):
    points, targets = make_friedman1(size, 5, noise=1, random_state=seed)
    return points.astype(np.float32).astype(float), targets
