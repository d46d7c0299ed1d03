"""Targets, gradient boosting, AdaBoost.R2, bagging and forests, against scikit-learn and the papers."""

import json
import math
import pickle

import numpy as np
import pytest
from engine.cases import friedman
from pytest import approx
from sklearn import ensemble
from sklearn.tree import DecisionTreeRegressor

import adaboost
from adaboost import InputError, Model
from adaboost.results import history
from adaboost.results.run import PARTS

ON_TARGETS = [
    {},
    {"loss": "absolute", "subsample": 0.6},
    {"algorithm": "r2", "depth": 3},
    {"algorithm": "r2", "depth": 3, "resample": True, "loss": "square"},
    {"algorithm": "bagging", "depth": 3},
    {"algorithm": "forest"},
]
ON_CLASSES = [
    {"algorithm": "gradient", "depth": 2},
    {"algorithm": "gradient", "loss": "exponential", "subsample": 0.6},
    {"resample": True, "depth": 2},
    {"algorithm": "bagging"},
    {"algorithm": "forest"},
]
THEIR_LOSS = {"squared": "squared_error", "absolute": "absolute_error", "log": "log_loss"}


def their_gradient(loss, **options):
    of_classes = loss in ("log", "exponential")
    kind = ensemble.GradientBoostingClassifier if of_classes else ensemble.GradientBoostingRegressor
    return kind(loss=THEIR_LOSS.get(loss, loss), random_state=0, **options)


def plain_tree(rows, depth):
    """A least-squares tree on (point, target, weight) rows, by trying every cut. Gives its function."""

    def mean(rows):
        return sum(w * y for _, y, w in rows) / sum(w for *_, w in rows)

    def cost(rows):
        middle = mean(rows)
        return sum(w * (y - middle) ** 2 for _, y, w in rows)

    best = None
    for feature in range(len(rows[0][0])) if depth and len({y for _, y, _ in rows}) > 1 else ():
        values = sorted({x[feature] for x, *_ in rows})
        for threshold in np.convolve(values, [0.5, 0.5], "valid") if len(values) > 1 else ():
            sides = [[row for row in rows if (row[0][feature] > threshold) == right] for right in (0, 1)]
            if best is None or sum(map(cost, sides)) < best[0] - 1e-11:
                best = sum(map(cost, sides)), feature, threshold, sides
    if best is None:
        return lambda x: mean(rows)
    left, right = (plain_tree(side, depth - 1) for side in best[3])
    return lambda x: right(x) if x[best[1]] > best[2] else left(x)


def fitted_on(points, targets, weights, depth):
    tree = plain_tree([row for row in zip(points, targets, weights, strict=True) if row[2]], depth)
    return np.array([tree(point) for point in points])


def test_ten_values_gives_the_textbooks_six_rounds():
    data = adaboost.datasets.load("ten-values")
    run = adaboost.train(
        data.points, targets=data.targets, **adaboost.datasets.CATALOGUE["ten-values"].options
    )
    found = [(h.threshold, h.left.score, h.right.score) for h in run.learners]
    expected = [
        (6.5, 6.236667, 8.9125),
        (3.5, -0.513333, 0.22),
        (6.5, 0.146667, -0.22),
        (4.5, -0.160833, 0.107222),
        (6.5, 0.071481, -0.107222),
        (2.5, -0.150648, 0.037662),
    ]
    assert np.array(found) == approx(np.array(expected), abs=1e-6)
    squares = [1.93000833, 0.800675, 0.47800833, 0.30555926, 0.22891523, 0.17217806]
    assert [10 * r.train_loss for r in run.rounds] == approx(squares)
    assert run.rounds[1].residuals == approx(data.targets - run.rounds[0].scores)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("start", ["best", "zero"])
@pytest.mark.parametrize(("loss", "depth"), [("squared", 3), ("absolute", 1), ("log", 2), ("exponential", 2)])
def test_gradient_boosting_gives_scikit_learns_numbers(loss, depth, start, weighted):
    points, targets = friedman(301)
    weights = np.random.RandomState(1).uniform(0.5, 2, 301) if weighted else None
    answers = {"targets": targets} if loss in ("squared", "absolute") else {"labels": targets > 16}
    # From zero all signs of these targets are equal, and every cut ties.
    answers = {"targets": targets - 14} if loss == "absolute" else answers
    settings = {"learning_rate": 0.3, "init": "zero" if start == "zero" else None, "max_depth": depth}
    theirs = their_gradient(loss, n_estimators=8, **settings).fit(points, *answers.values(), weights)
    options = {"loss": loss, "start": start, "depth": depth, "learning_rate": 0.3, "sample_weights": weights}
    ours = adaboost.train(points, **answers, algorithm="gradient", rounds=8, **options)
    opened = adaboost.from_sklearn(theirs, points, *answers.values(), sample_weights=weights)
    for run in (ours, opened):
        assert run.predict(points).astype(float) == approx(theirs.predict(points).astype(float), abs=1e-6)
        halves = 2 if loss == "log" else 1
        assert [halves * r.train_loss for r in run.rounds] == approx(theirs.train_score_)
        if run.classes:
            assert run.probabilities(points) == approx(theirs.predict_proba(points), abs=1e-6)
    assert opened.rounds[-1].residuals == approx(ours.rounds[-1].residuals)


def test_scikit_learns_gradient_boosting_opens_with_its_own_data_only():
    (points, targets), (others, _) = friedman(80), friedman(80, 1)
    drawn = their_gradient("squared", n_estimators=5, subsample=0.5).fit(points, targets)
    assert adaboost.from_sklearn(drawn, points, targets).predict(others) == approx(drawn.predict(others))
    with pytest.raises(InputError, match="data that it was fitted on"):
        adaboost.from_sklearn(their_gradient("squared", n_estimators=5).fit(points, targets), others, targets)
    with pytest.raises(InputError, match="one of these losses"):
        adaboost.from_sklearn(their_gradient("huber", n_estimators=2).fit(points, targets), points, targets)


def test_a_subsample_fits_and_steps_on_its_own_points():
    points, targets = friedman(30)
    run, F = adaboost.train(points, targets=targets, rounds=4, depth=2, subsample=0.5), targets.mean()
    for r in run.rounds:
        assert sorted(r.counts) == [0] * 15 + [1] * 15
        F = F + fitted_on(points, targets - F, r.counts, 2)
        assert r.scores == approx(F)


@pytest.mark.parametrize("resample", [False, True])
@pytest.mark.parametrize("loss", ["linear", "square", "exponential"])
def test_r2_follows_drucker(loss, resample):
    points, targets = friedman(30)
    run = adaboost.train(
        points, targets=targets, algorithm="r2", rounds=5, depth=2, loss=loss, resample=resample
    )
    w, said, votes = np.full(30, 1 / 30), [], []
    assert len(run.rounds) > 2
    for r in run.rounds:
        said.append(fitted_on(points, targets, r.counts if resample else w, 2))
        share = abs(said[-1] - targets) / abs(said[-1] - targets).max()
        L = {"linear": share, "square": share**2, "exponential": 1 - np.exp(-share)}[loss]
        beta = (w @ L) / (1 - w @ L)
        votes.append(math.log(1 / beta))
        assert (r.error, r.alpha) == approx((w @ L, votes[-1]))
        w = w * beta ** (1 - L) / (w @ beta ** (1 - L))
        assert r.weights == approx(w)
        medians = [min(y for y in ys if np.dot(votes, ys <= y) >= sum(votes) / 2) for ys in np.array(said).T]
        assert r.scores == approx(medians)
        assert r.train_loss == approx(np.mean((targets - medians) ** 2))


def test_bagging_follows_breiman():
    points, targets = friedman(25)
    run = adaboost.train(points, targets=targets, algorithm="bagging", rounds=5)
    counts = np.array([r.counts for r in run.rounds])
    said = np.array([fitted_on(points, targets, drawn, 10) for drawn in counts])
    assert (counts.sum(axis=1) == 25).all()
    assert run.predict(points) == approx(said.mean(axis=0))
    misses = [said[counts[:, i] == 0, i].mean() - targets[i] for i in range(25) if 0 in counts[:, i]]
    assert run.rounds[-1].oob_error == approx(np.mean(np.square(misses)))


def test_bagged_trees_vote_by_label():
    points, targets = friedman(60)
    labels = np.digitize(targets, [12, 17])
    run = adaboost.train(points, labels, algorithm="bagging", rounds=7)
    said = np.array(
        [[leaves[k].label for k in at] for leaves, at in (h.route(run.read(points)) for h in run.learners)]
    )
    counts = np.array([r.counts for r in run.rounds])
    assert (said == labels)[counts > 0].all()
    assert run.probabilities(points) == approx(
        np.array([np.bincount(votes, minlength=3) / 7 for votes in said.T])
    )
    left_out = [i for i in range(60) if 0 in counts[:, i]]
    wrong = [np.bincount(said[counts[:, i] == 0, i]).argmax() != labels[i] for i in left_out]
    assert run.rounds[-1].oob_error == approx(np.mean(wrong))


def test_resampling_fits_the_draw_and_is_judged_on_all():
    points, targets = friedman(40)
    labels = targets > 14
    for r in adaboost.train(points, labels, resample=True, rounds=5).rounds:
        alone = adaboost.train(points, labels, sample_weights=r.counts, rounds=1).learners[0]
        assert (r.learner.feature, r.learner.threshold) == (alone.feature, alone.threshold)
        assert r.error == approx(r.weights_before[r.mistakes].sum())


def test_draws_follow_the_weights_and_the_seed_but_not_the_order_of_rows():
    def counts(points, weights, **options):
        run = adaboost.train(points, targets=points, algorithm="bagging", sample_weights=weights, **options)
        return np.array([r.counts for r in run.rounds])

    drawn = counts([0, 1, 2, 3], [1, 2, 0, 5], rounds=500)
    assert drawn.mean(axis=0) / 3 == approx([1 / 8, 2 / 8, 0, 5 / 8], abs=0.03)
    assert (counts([3, 2, 1, 0], [5, 0, 2, 1], rounds=20)[:, ::-1] == drawn[:20]).all()
    assert (counts([0, 1, 2, 3], [1, 2, 0, 5], rounds=20, random_state=1) != drawn[:20]).any()
    # Stored links and homework depend on the very numbers.
    darts = np.random.RandomState([0, 0]).random_sample(3)
    assert drawn[0].tolist() == np.histogram(darts, [0, 1 / 8, 3 / 8, 3 / 8, 1])[0].tolist()


def test_a_forest_draws_each_nodes_features_from_those_that_vary():
    random = np.random.RandomState(0)
    points = np.column_stack([random.rand(80, 3), np.ones(80), random.randint(0, 3, 80)])
    options = {"targets": points[:, 0], "algorithm": "forest", "rounds": 200, "depth": 1, "categorical": [4]}
    for tried, share in ((1, 1 / 4), (2, 1 / 2), (4, 1)):
        roots = [h.feature for h in adaboost.train(points, max_features=tried, **options).learners]
        assert None not in roots
        assert roots.count(0) / 200 == approx(share, abs=0.09)
    assert adaboost.train(points, points[:, 0] > 0.5, algorithm="forest", rounds=1).options.max_features == 2


@pytest.mark.parametrize(
    ("options", "theirs"),
    [
        ({"algorithm": "r2", "depth": 3, "resample": True}, ensemble.AdaBoostRegressor()),
        ({"algorithm": "bagging"}, ensemble.BaggingRegressor(DecisionTreeRegressor(max_depth=10))),
        ({"algorithm": "forest"}, ensemble.RandomForestRegressor(max_depth=10, max_features=1)),
        (
            {"subsample": 0.5, "depth": 3, "learning_rate": 0.1},
            ensemble.GradientBoostingRegressor(subsample=0.5),
        ),
    ],
    ids=["r2", "bagging", "forest", "subsample"],
)
def test_the_test_loss_is_near_scikit_learns(options, theirs):
    (points, targets), (tests, answers) = friedman(300), friedman(1000, 1)
    run = adaboost.train(points, targets=targets, test_points=tests, test_targets=answers, **options)
    said = theirs.set_params(n_estimators=50, random_state=0).fit(points, targets).predict(tests)
    assert run.rounds[-1].test_loss == approx(np.mean((said - answers) ** 2), rel=0.15)
    assert run.rounds[-1].test_loss == approx(np.mean((run.predict(tests) - answers) ** 2))


@pytest.mark.parametrize("options", ON_TARGETS, ids=str)
def test_the_scale_of_the_targets_does_not_matter(options):
    points, targets = friedman(40)
    usual = adaboost.train(points, targets=targets, rounds=5, **options).predict(points)
    for scale in (2.0**-40, 2.0**40, 1e-12, 1e12)[: 2 if "subsample" in options else 4]:
        run = adaboost.train(points, targets=scale * targets, rounds=5, **options)
        assert run.predict(points) / scale == approx(usual)


@pytest.mark.parametrize("depth", [2, 8])
def test_an_outlier_or_an_offset_hides_no_difference(depth):
    for targets in ([0, 0, 0, 0.001, 0.001, 1e12], 1e12 + np.array([0, 0, 0, 1, 1, 5])):
        run = adaboost.train(range(6), targets=targets, algorithm="r2", depth=depth)
        assert (run.stop_reason, run.predict(range(6)).tolist()) == ("perfect_learner", list(targets))


@pytest.mark.parametrize("options", ON_TARGETS, ids=str)
@pytest.mark.parametrize("value", [0, 0.1, -1e12])
def test_constant_targets_are_predicted(options, value):
    run = adaboost.train(range(7), targets=[value] * 7, stop_at_zero_error=True, **options)
    assert (len(run.rounds), run.predict([3, 99]).tolist()) == (1, [value] * 2)
    assert run.stop_reason in ("perfect_learner", "zero_training_error")


def test_each_stop_has_its_name():
    perfect = adaboost.train(range(4), targets=[0.1, 0.1, 0.7, 0.7])
    assert (perfect.stop_reason, len(perfect.rounds)) == ("zero_training_error", 1)
    # The misses are 1, 0, 1, 0, so the loss is one half. A model needs its first learner all the same.
    half = adaboost.train([0] * 4, targets=[-1, 0, 1, 0], algorithm="r2")
    assert (half.stop_reason, half.rounds[0].error, half.rounds[0].alpha) == ("no_better_than_chance", 0.5, 0)
    stuck = adaboost.train([[0, 0], [0, 1], [1, 0], [1, 1]], targets=[1, 3, 3, 1])
    assert (stuck.stop_reason, stuck.predict([[0, 0]]).tolist()) == ("no_better_than_chance", [2])
    points, targets = friedman(30)
    for options, reason in (
        ({"targets": targets}, "diverged"),
        ({"targets": targets, "algorithm": "r2", "depth": 4}, None),
        ({"labels": targets > 14, "algorithm": "gradient", "loss": "exponential"}, None),
        ({"labels": targets > 14, "algorithm": "gradient"}, None),
    ):
        run = adaboost.train(points, learning_rate=100, rounds=200, **options)
        assert reason in (None, run.stop_reason)
        json.dumps(run.as_json(PARTS), allow_nan=False)


def small_run(options, **more):
    data = adaboost.datasets.load("hills", size=40)
    answers = {"targets": data.targets} if options in more.pop("of") else {"labels": data.targets > 0.4}
    return adaboost.train(data.points, **answers, rounds=6, stop_at_zero_error=False, **options, **more)


EVERY = [(options, ON_TARGETS) for options in ON_TARGETS] + [(options, []) for options in ON_CLASSES]


@pytest.mark.parametrize(("options", "of"), EVERY)
def test_json_regions_and_explanations_hold_the_same_model(options, of):
    run = small_run(options, of=of, test_share=0.25)
    answer, probes = (
        json.loads(json.dumps(run.as_json())),
        np.random.RandomState(0).uniform(-0.9, 0.9, (50, 2)),
    )
    assert len(run.test_points) == 10
    for number in (1, len(run.rounds)):
        said = run.predict(probes, number).tolist()
        model = Model.from_json(answer["classes"], [r["learner"] for r in answer["rounds"][:number]])
        assert model.predict(probes).tolist() == said
        boxes = answer["rounds"][number - 1]["regions"]
        inside = [
            [b for b in boxes if b["x"][0] < x <= b["x"][1] and b["y"][0] < y <= b["y"][1]] for x, y in probes
        ]
        assert [box["label" if run.classes else "value"] for (box,) in inside] == said
    assert adaboost.train(**run.request()).as_json() == run.as_json()
    if run.classes:
        assert model.probabilities(probes) == approx(run.probabilities(probes))
        assert run.rounds[-1].test_error == np.mean(run.predict(run.test_points) != run.test_labels)
    if options.get("algorithm") == "r2":
        with pytest.raises(InputError, match="median"):
            run.explain().as_json()
    else:
        why = run.explain()
        assert why.base + why.contributions(probes).sum(axis=1) == approx(run.scores(probes))
        assert len(why.as_json()["hardest"]) == 20


@pytest.mark.parametrize(("options", "of"), EVERY)
def test_a_replay_gives_what_a_large_run_did_not_keep(options, of, monkeypatch):
    weights = [0, *range(1, 40)]
    kept = small_run(options, of=of, sample_weights=weights).as_json(PARTS)
    monkeypatch.setattr(history, "KEPT_WEIGHTS", 0)
    assert (
        pickle.loads(pickle.dumps(small_run(options, of=of, sample_weights=weights))).as_json(PARTS) == kept
    )


@pytest.mark.parametrize("options", ON_TARGETS, ids=str)
def test_targets_take_categories_and_missing_values(options):
    points = [[kind, size] for kind in ("a", "b", None) for size in (1, 2, None)] * 8
    targets = [10 * (kind == "b") + 3 * (size is None) for kind, size in points]
    run = adaboost.train(points, targets=targets, **options | {"depth": 4})
    assert run.predict(points) == approx(targets, abs=0.01)


@pytest.mark.parametrize(
    ("given", "type"),
    [
        ({"labels": [0, 1, 0]}, "option_conflict"),
        ({"test_labels": [0]}, "option_conflict"),
        ({"targets": [1, 2]}, "length_mismatch"),
        ({"targets": [1, None, 2]}, "not_finite"),
        ({"targets": [1, "2", 2]}, "not_finite"),
        ({"targets": [1, 1e200, 2]}, "target_too_large"),
        ({"algorithm": "discrete"}, "other_task"),
        ({"targets": None, "labels": [0, 1, 0], "algorithm": "r2"}, "other_task"),
        ({"targets": None, "labels": [0, 1, 2], "algorithm": "gradient"}, "needs_two_classes"),
        ({"loss": "log"}, "bad_choice"),
        ({"algorithm": "bagging", "learning_rate": 0.5}, "option_conflict"),
        ({"algorithm": "bagging", "max_features": 1}, "option_conflict"),
        ({"algorithm": "forest", "max_features": 2}, "bad_whole_number"),
        ({"resample": True}, "option_conflict"),
    ],
)
def test_refusals(given, type):
    with pytest.raises(InputError) as caught:
        adaboost.train([0, 1, 2], **{"targets": [1.5, 2, 3]} | given)
    assert caught.value.type == type
