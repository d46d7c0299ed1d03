"""The catalogue and its generators."""

import hashlib
import json
from collections import Counter

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer, load_iris

from adaboost import InputError
from adaboost.datasets import CATALOGUE, load

# Links hold only a seed, so these may never change: the first default point, and a digest of a whole set.
PINNED = {
    "moons": ([0.2359, 0.0237], "a9ccdeea2a52"),
    "circles": ([0.5056, 0.6358], "0189d6c7d8f3"),
    "xor": ([-0.7046, 0.1671], "6a9a5992d8d7"),
    "spiral": ([-0.3435, -0.2204], "16bb8ce9564e"),
    "blobs": ([-1.0804, -1.3786], "91e231bd0e69"),
    "diagonal": ([-0.619, -0.7459], "eefb7a2dcdad"),
    "checkerboard": ([-0.7006, -0.3139], "430a1a6b497f"),
    "three-blobs": ([-0.0603, 0.416], "a378bf276f45"),
    "rings": ([0.1028, 0.0961], "204d883f56f0"),
}


WIDE = {"ten-gaussians": "846f950bc121", "long-servedio": "8f3e4df61b12"}


@pytest.mark.parametrize("name", WIDE)
def test_wide_generated_points_never_change(name):
    data = load(name, size=50, flip=0.1, test_share=0.2, seed=7)
    assert hashlib.sha256(json.dumps(data.as_json()).encode()).hexdigest()[:12] == WIDE[name]
    assert np.array_equal(data.points, load(name, size=80, seed=7).points[:50])


def test_the_wide_generators_follow_their_sources():
    data = load("ten-gaussians")
    assert ((data.points**2).sum(axis=1) > 9.34).tolist() == (data.labels == 1).tolist()
    data = load("long-servedio")
    agree = data.points == data.labels[:, None]
    kinds = Counter(zip(agree[:, :11].sum(axis=1).tolist(), agree[:, 11:].sum(axis=1).tolist(), strict=True))
    assert kinds == {(11, 10): 250, (11, 0): 250, (5, 6): 500}


@pytest.mark.parametrize("name", PINNED)
def test_generated_points_never_change(name):
    data = load(name, flip=0.1, test_share=0.2, seed=7).as_json()
    text = json.dumps([data[key] for key in ("points", "labels", "test_points", "test_labels")])
    assert (load(name).points[0].tolist(), hashlib.sha256(text.encode()).hexdigest()[:12]) == PINNED[name]


OF_TARGETS = {
    "sine": lambda x: np.sin(x[:, 0]),
    "hills": lambda x: hill(x, -0.4, -0.35, 0.2) + 0.6 * hill(x, 0.45, 0.4, 0.35),
}


def hill(points, x, y, width):
    return np.exp(-((points[:, 0] - x) ** 2 + (points[:, 1] - y) ** 2) / width)


@pytest.mark.parametrize("name", OF_TARGETS)
def test_generated_targets_are_their_curve_plus_noise(name):
    data = load(name, size=2000, noise=0.3, test_share=0.5)
    for points, targets in ((data.points, data.targets), (data.test_points, data.test_targets)):
        noise = targets - OF_TARGETS[name](points)
        assert (noise.mean(), noise.std()) == pytest.approx((0, 0.3), abs=0.02)
    assert np.array_equal(load(name, size=10, noise=0.3).targets, data.targets[:10])


def test_the_catalogue_describes_its_sets():
    assert list(CATALOGUE) == [
        "five-points",
        "ten-points",
        "toy",
        "error-rises",
        "watermelon",
        "iris",
        *PINNED,
        "watermelon-full",
        "penguins",
        "breast-cancer",
        *WIDE,
        "ten-values",
        *OF_TARGETS,
    ]
    for name, dataset in CATALOGUE.items():
        entry = json.loads(json.dumps(dataset.as_json()))
        data = load(name, **entry["parameters"] or {})
        assert data.as_json() == load(name).as_json()
        assert (entry["features"], entry["classes"]) == (
            data.points.shape[1],
            len({*data.as_json().get("labels", ())}),
        )
        assert entry["generated"] == (name in PINNED | WIDE | OF_TARGETS)


@pytest.mark.parametrize("name", PINNED)
def test_each_parameter_changes_only_its_own_part(name):
    plain, changed = load(name, size=90), load(name, size=90, flip=0.1, test_share=0.25)
    assert np.array_equal(plain.points, changed.points)
    assert np.array_equal(plain.points, load(name, size=120).points[:90])
    assert (plain.labels != changed.labels).sum() == 9
    assert set(changed.labels) == set(plain.labels)
    assert (plain.test_points, changed.test_points.shape) == (None, (30, 2))
    assert np.array_equal(changed.test_labels, load(name, size=90, test_share=0.25).test_labels)
    assert not np.array_equal(changed.test_points, plain.points[:30])
    assert not np.array_equal(plain.points, load(name, size=90, seed=1).points)
    noise = load(name, size=5000, noise=0.2).points - load(name, size=5000, noise=0).points
    assert noise.std() == approx(0.2, rel=0.03)


@pytest.mark.parametrize(
    ("name", "is_positive"),
    [
        ("xor", lambda x, y: x * y > 0),
        ("diagonal", lambda x, y: y > x),
        ("circles", lambda x, y: np.hypot(x, y) < 0.65),
        ("blobs", lambda x, y: (x == 1) & (y == 1)),
        ("checkerboard", lambda x, y: (np.floor(2 * x) + np.floor(2 * y)) % 2 == 0),
        ("spiral", lambda x, y: np.cos(np.arctan2(y, x) - 3 * np.pi * np.hypot(x, y)) < 0),
    ],
)
def test_without_noise_the_shape_gives_the_label(name, is_positive):
    data = load(name, noise=0)
    assert is_positive(*data.points.T).tolist() == (data.labels == 1).tolist()


def test_the_real_sets():
    iris, melons = load_iris(), load("watermelon")
    assert load("iris").points.tolist() == iris.data[:, 2:].tolist()
    assert load("iris").labels.tolist() == iris.target_names[iris.target].tolist()
    assert melons.labels.tolist() == [1] * 8 + [-1] * 9
    assert melons.points[[0, -1]].tolist() == [[0.697, 0.46], [0.719, 0.103]]
    full, penguins, cancer = load("watermelon-full"), load("penguins"), load_breast_cancer()
    assert (full.points[:, 6:].tolist(), full.labels.tolist()) == (
        melons.points.tolist(),
        melons.labels.tolist(),
    )
    assert Counter(penguins.labels.tolist()) == {"Adelie": 152, "Gentoo": 124, "Chinstrap": 68}
    assert [column.tolist().count(None) for column in penguins.points.T] == [2, 2, 2, 2, 0, 11]
    assert load("breast-cancer").points.tolist() == cancer.data.tolist()
    assert load("breast-cancer").labels.tolist() == cancer.target_names[cancer.target].tolist()


@pytest.mark.parametrize(
    ("name", "parameters", "expected"),
    [
        ("suns", {}, ("bad_choice", "dataset")),
        ("iris", {"size": 10}, ("fixed_dataset", "size")),
        ("moons", {"size": 1_000_001}, ("bad_whole_number", "size")),
        ("moons", {"seed": -1}, ("bad_whole_number", "seed")),
        ("moons", {"test_share": 1}, ("bad_number", "test_share")),
    ],
)
def test_refusals(name, parameters, expected):
    with pytest.raises(InputError) as caught:
        load(name, **parameters)
    assert (caught.value.type, *caught.value.loc) == expected
