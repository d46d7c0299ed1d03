"""What holds for every run."""

import math
from itertools import combinations, pairwise, product

import numpy as np
from engine.cases import seeded, small_requests, strict_json
from engine.oracles import apply, nested
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import adaboost


def reordered(request, rows):
    return request | {
        key: [request[key][row] for row in rows] for key in ("points", "labels", "sample_weights")
    }


def assert_same_model(one, other):
    assert (one.stop_reason, one.classes) == (other.stop_reason, other.classes)
    for a, b in zip(one.rounds, other.rounds, strict=True):
        assert nested(a.learner.as_json()) == nested(b.learner.as_json())
        assert (a.error, a.train_error) == approx((b.error, b.train_error), abs=1e-11)
    assert one.scores(one.points) == approx(other.scores(one.points), abs=1e-9)


@seeded(300)
@given(small_requests())
def test_weights_errors_and_bounds(request):
    run = adaboost.train(**request)
    labels, start = np.array(request["labels"]), run.initial_weights
    for step in run.rounds:
        said = np.array([apply(nested(step.learner.as_json()), x) for x in request["points"]])
        wrong = run.predict(run.points, step.round) != labels
        assert step.weights.sum() == approx(1, abs=1e-13)
        assert step.mistakes.tolist() == np.flatnonzero(said != labels).tolist()
        assert step.ensemble_mistakes.tolist() == np.flatnonzero(wrong).tolist()
        assert step.error == approx(step.weights_before[said != labels].sum(), abs=1e-14)
        assert step.train_error == approx(start[wrong].sum(), abs=1e-14)
        if len(run.classes) > 2:
            assert (step.exp_loss, step.z_product, step.edge_bound) == (None, None, None)
            continue
        assert step.exp_loss == approx(start @ np.exp((1 - 2 * labels) * run.scores(run.points, step.round)))
        if step.z_product is not None:
            assert step.train_error <= step.z_product + 1e-14
            assert step.z_product == approx(step.exp_loss)
        assert (step.edge_bound is not None) == (
            request["algorithm"] == "discrete" and request["learning_rate"] == 1
        )
        if step.edge_bound is not None:
            assert step.z_product <= step.edge_bound + 1e-14


@seeded(300)
@given(small_requests(), st.randoms(use_true_random=False))
def test_the_order_of_rows_does_not_matter(request, random):
    rows = list(range(len(request["labels"])))
    random.shuffle(rows)
    assert_same_model(adaboost.train(**request), adaboost.train(**reordered(request, rows)))


@seeded(150)
@given(small_requests().filter(lambda request: request["algorithm"] != "real"))
def test_a_weight_is_a_count_of_copies(request):
    """Not for Real AdaBoost, whose smoothing depends on the number of points."""
    rows = [row for row, count in enumerate(request["sample_weights"]) for _ in range(count)]
    copied = reordered(request, rows) | {"sample_weights": None}
    assert_same_model(adaboost.train(**request), adaboost.train(**copied))


@seeded(150)
@given(small_requests(), st.sampled_from([0, 1, 99]), st.sampled_from([-50, 2.25]))
def test_a_point_of_no_weight_changes_nothing(request, label, place):
    extra = {"points": [place] * len(request["points"][0]), "labels": label, "sample_weights": 0}
    run = adaboost.train(**request)
    padded = adaboost.train(**request | {key: [value, *request[key]] for key, value in extra.items()})
    assert padded.as_json([])["rounds"] == run.as_json([])["rounds"]
    assert (padded.classes, padded.stop_reason) == (run.classes, run.stop_reason)
    for step, plain in zip(strict_json(padded)["rounds"], run.rounds, strict=True):
        assert step["weights"] == [0, *plain.weights]
        assert step["candidate_errors"] == plain.candidate_errors
        assert step["margins"][1:] == plain.margins.tolist()


@seeded(200)
@given(small_requests())
def test_labels_probabilities_and_margins_come_from_one_score(request):
    run = adaboost.train(**request)
    largest = 0
    for step in run.rounds:
        scores, shares = run.scores(run.points, step.round), run.probabilities(run.points, step.round)
        said = np.searchsorted(run.classes, run.predict(run.points, step.round))
        own = np.searchsorted(run.classes, request["labels"])
        assert shares.sum(axis=1) == approx(1)
        assert shares[np.arange(len(said)), said].tolist() == shares.max(axis=1).tolist()
        largest += max(abs(leaf.score) for leaf in step.learner.leaves())
        if len(run.classes) == 2:
            assert shares[:, 1] == approx(1 / (1 + np.exp(-2 * scores)))
            leads = (2 * own - 1) * scores
        else:
            leads = np.array([row[k] - np.delete(row, k).max() for row, k in zip(scores, own, strict=True)])
        assert step.margins == approx(leads / largest, abs=1e-11)


@seeded(100)
@given(small_requests())
def test_json_carries_the_model_and_the_request(request):
    run = adaboost.train(**request)
    answer = strict_json(run)
    model = adaboost.Model.from_json(answer["classes"], [step["learner"] for step in answer["rounds"]])
    assert model.predictions_as_json(request["points"]) == run.predictions_as_json(request["points"])
    assert strict_json(adaboost.train(**run.request())) == answer


def probes(low, high, cuts):
    """Each edge, the next double above it, and the middle of each cell."""
    edges = sorted({low, high, *(cut for cut in cuts if low < cut < high)})
    return [x for a, b in pairwise(edges) for x in (math.nextafter(a, math.inf), (a + b) / 2, b)]


@seeded(200)
@given(small_requests(most_features=2), st.sampled_from([None, {"x": [0.5, 3.5], "y": [-9, 2.5]}]))
def test_regions_tile_the_bounds_and_agree_with_predict(request, bounds):
    run = adaboost.train(**request)
    answer = run.as_json(["regions"], bounds=bounds)
    box = answer["bounds"]
    splits = [split for learner in run.learners for split in learner.splits()]
    axes = [probes(*box[axis], [s.threshold for s in splits if s.feature == f]) for f, axis in enumerate(box)]
    points = np.array(list(product(*axes)))
    for number, regions in enumerate(
        [run.regions(0, bounds), *(step["regions"] for step in answer["rounds"])]
    ):
        said, covered = run.predict(points, number), np.zeros(len(points))
        assert regions == run.regions(number, bounds)
        for region in regions:
            low, high = np.array([region[axis] for axis in box]).T
            inside = ((low < points) & (points <= high)).all(axis=1)
            assert set(said[inside]) == {region["label"]}
            assert all(box[axis][0] <= region[axis][0] < region[axis][1] <= box[axis][1] for axis in box)
            covered += inside
        assert (covered == 1).all()
        assert not any(could_merge(a, b, box) for a, b in combinations(regions, 2))


def could_merge(a, b, box):
    differing = [axis for axis in box if a[axis] != b[axis]]
    return a["label"] == b["label"] and len(differing) == 1 and bool({*a[differing[0]]} & {*b[differing[0]]})
