"""Every way of growing a tree gives the same tree."""

import numpy as np
import pytest
from engine.cases import friedman
from pytest import approx

import adaboost
from adaboost.learners.growing import Grower


@pytest.mark.parametrize("messy", [False, True])
@pytest.mark.parametrize(
    "options",
    [
        {"classes": 2, "depth": 6},
        {"classes": 3, "depth": 6, "resample": True},
        {"classes": 2, "depth": 6, "algorithm": "real"},
        {"classes": 2, "depth": 6, "algorithm": "gradient", "subsample": 0.7},
        {"classes": 4, "algorithm": "forest"},
        {"algorithm": "forest", "max_features": 2},
        {"algorithm": "bagging", "depth": 2},
        {"depth": 6, "learning_rate": 0.1},
        {"depth": 6, "learning_rate": 0.1, "subsample": 0.7},
        {"algorithm": "r2", "depth": 6},
    ],
    ids=str,
)
def test_growing_by_levels_gives_the_trees_of_growing_by_nodes(options, messy, monkeypatch):
    def trees():
        run = adaboost.train(
            points,
            **answers,
            rounds=30 if options.get("algorithm") == "forest" else 4,
            stop_at_zero_error=False,
            **options,
        )
        splits = [[split._replace(left=0, right=0) for split in h.splits()] for h in run.learners]
        return (
            splits,
            [leaf.score for h in run.learners for leaf in h.leaves()],
            [r.train_error or r.train_loss for r in run.rounds],
        )

    (points, targets), options = friedman(90), dict(options)
    if messy:
        points = np.where(
            np.random.RandomState(0).rand(90, 5) < [0.2, 0, 0.1, 0, 0], np.nan, (3 * points).round()
        )
    count = options.pop("classes", 0)
    answers = {"labels": (targets // 2).astype(int) % count} if count else {"targets": targets}
    by_levels = trees()
    monkeypatch.setattr(Grower, "_suits_levels", lambda self: False)
    by_nodes = trees()
    assert by_levels[0] == by_nodes[0]
    assert by_levels[1:] == tuple(map(approx, by_nodes[1:]))


@pytest.mark.parametrize("depth", [2, 8])
def test_a_light_leaf_of_small_targets_keeps_its_mean(depth):
    weights, targets = [1, 1e-250, 3e-250], [1e-200, 4e-200, 8e-200]
    run = adaboost.train(
        [0, 1, 1], targets=targets, sample_weights=weights, start="zero", rounds=1, depth=depth
    )
    assert (run.predict([0, 1]) * 1e200).tolist() == approx([1, 7])
