"""Runs the requests that the default limits must admit, and the largest of many shapes that they do admit.

Each is answered in a fresh process, under a cap on memory and time. None may pass 1 GB or 10 s.

    python benchmarks/limits.py [--only TEXT]
"""

import argparse
import bisect
import json
import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from adaboost import InputError
from adaboost_playground.core import costs
from adaboost_playground.core.api import Call
from adaboost_playground.core.limits import Limits
from adaboost_playground.core.requests import ExplainRequest, TrainRequest
from adaboost_playground.http.replies import reply_to

MOST_SECONDS, MOST_MB = 10, 1000
LIMITS = Limits.from_environment()
PER_POINT = ["weights", "weights_before", "margins", "mistakes", "ensemble_mistakes"]
EVERY_PART = [*PER_POINT, "regions", "candidate_errors"]


def noise(count, features=2, classes=2, **options):
    """Random labels, on which trees grow to full size and no run stops early."""
    random = np.random.RandomState(0)
    return {
        "points": random.standard_normal((count, features)).round(6).tolist(),
        "labels": random.randint(classes, size=count).tolist(),
        "stop_at_zero_error": False,
        "include": [],
        **options,
    }


def table(count, features, categories=0, gaps=0.0, **options):
    """Noise in which every feature has so many categories, if any, and that share of the cells is missing."""
    random = np.random.RandomState(1)
    body = noise(count, features, **options)
    cells = np.array(body["points"], object)
    if categories:
        cells = np.char.mod("c%d", random.randint(categories, size=cells.shape)).astype(object)
    cells[random.random_sample(cells.shape) < gaps] = None
    return {**body, "points": cells.tolist()}


def page_maximum(dataset, **options):
    data = {"dataset": dataset, "size": 10_000, "test_share": 0.5, "noise": 1, "flip": 0.5}
    return {
        **data,
        "rounds": 500,
        "depth": 6,
        "stop_at_zero_error": False,
        "include": ["packed_weights"],
        **options,
    }


MUST_PASS = {
    "20,000 x 200, no heavy parts": lambda: noise(20_000, rounds=200),
    "2,000 x 200, default parts": lambda: noise(2000, rounds=200, include=["weights", "regions"]),
    "2,000 x 200, every part": lambda: noise(2000, rounds=200, include=EVERY_PART),
    "50,000 x 50, packed weights": lambda: noise(50_000, rounds=50, include=["packed_weights"]),
    "300 x 2,000, packed weights": lambda: noise(300, rounds=2000, include=["packed_weights"]),
    "300 x 2,000 on moons, default parts": lambda: {
        "dataset": "moons",
        "size": 300,
        "flip": 0.05,
        "rounds": 2000,
        "stop_at_zero_error": False,
    },
    "table: 20,000 x 50, packed weights": lambda: noise(20_000, 50, rounds=100, include=["packed_weights"]),
    "page maximum, 3 classes": lambda: page_maximum("rings"),
    "page maximum, 3 classes, error": lambda: page_maximum("rings", criterion="error"),
    "page maximum, 3 classes, grid 10,000": lambda: page_maximum("rings", grid=10_000),
    "page maximum, real": lambda: page_maximum("spiral", algorithm="real"),
    "page maximum, logit": lambda: page_maximum("spiral", algorithm="logit"),
}

_STUMPS = [{"feature": 0, "threshold": place / 500 - 1} for place in range(1000)]
# Each of these runs for as many rounds as the limits admit.
LARGEST = {
    "100,000 points": lambda: noise(100_000),
    "100,000 points, logit": lambda: noise(100_000, algorithm="logit"),
    "100,000 points, 100 classes": lambda: noise(100_000, classes=100, criterion="gini"),
    "100,000 points, 100 classes, margins": lambda: noise(100_000, classes=100, include=["margins"]),
    "100,000 points, depth 10": lambda: noise(100_000, depth=10),
    "100,000 points, depth 10, 100 classes": lambda: noise(100_000, classes=100, depth=10),
    "90,000 test points": lambda: {**page_maximum("rings"), "test_share": 0.9, "depth": 2, "include": []},
    "100 features": lambda: noise(7000, 100),
    "100 features, depth 10, 10 classes": lambda: noise(7000, 100, 10, depth=10),
    "100 features, grid 10,000": lambda: noise(300, 100, grid=10_000, depth=4),
    "100 features, candidate errors": lambda: noise(7000, 100, include=["candidate_errors"]),
    "table: feature errors": lambda: noise(7000, 100, include=["feature_errors"]),
    "table: missing values": lambda: table(7000, 100, gaps=0.2),
    "table: missing, depth 6, 3 classes": lambda: table(3000, 30, gaps=0.2, depth=6, classes=3),
    "table: 5 categories": lambda: table(7000, 100, 5, 0.1),
    "table: 1,000 categories": lambda: table(20_000, 20, 1000),
    "table: 30 categories, depth 6, gentle": lambda: table(3000, 30, 30, depth=6, algorithm="gentle"),
    "table: 300 categories, 30 classes": lambda: table(5000, 20, 300, depth=4, classes=30),
    "table: categories, feature errors": lambda: table(2000, 100, 20, include=["feature_errors"]),
    "300 points, depth 6, gentle": lambda: noise(300, depth=6, algorithm="gentle", learning_rate=0.01),
    "3,000 points, depth 10, 3 classes": lambda: noise(3000, classes=3, depth=10),
    "grid 10,000, depth 3": lambda: noise(5000, classes=3, grid=10_000, depth=3),
    "grid 10,000, depth 10": lambda: noise(5000, classes=30, grid=10_000, depth=10),
    "10,000 points, depth 6, 30 classes": lambda: noise(10_000, classes=30, depth=6),
    "1,000 candidates": lambda: noise(2000, candidates=_STUMPS, learning_rate=0.1),
    "rounding": lambda: noise(20_000, rounding={"weights": 10}),
    "weights": lambda: noise(20_000, include=["weights"]),
    "packed weights": lambda: noise(50_000, include=["packed_weights"]),
    "mistakes": lambda: noise(50_000, classes=100, include=["mistakes", "ensemble_mistakes"]),
    "parts for each point": lambda: noise(5000, include=PER_POINT),
    "weights and regions": lambda: noise(9000, rounds=330, depth=2, include=["weights", "regions"]),
    "worksheet": lambda: noise(500, include=["worksheet"]),
    "regions of stumps": lambda: noise(2000, include=["regions"]),
    "regions at depth 6": lambda: noise(2000, depth=6, rounds=200, include=["regions"]),
    "regions of 100 classes": lambda: noise(2000, classes=100, depth=3, rounds=300, include=["regions"]),
    "last regions at depth 6": lambda: noise(
        3000, depth=6, rounds=300, include=["regions"], include_rounds=[300]
    ),
}
# The same for exports, with the cost that each kind is charged.
LARGEST_EXPORTS = {
    "worksheet_latex": (lambda: noise(500, include=["worksheet"]), costs.as_worksheet),
    "worksheet_csv": (lambda: noise(500, include=["worksheet"]), costs.as_worksheet),
    "run": (
        lambda: noise(20_000, include=["weights"], feature_names=["😀"]),
        lambda cost, _: costs.as_text(cost),
    ),
}

# The same for /explain, which is asked about every training point.
LARGEST_EXPLANATIONS = {
    "stumps": lambda: noise(10_000, 30),
    "few points": lambda: noise(100, 2, learning_rate=0.1),
    "depth 6, 10 classes": lambda: noise(2000, 20, 10, depth=6),
    "categories": lambda: table(5000, 30, 100, 0.1),
}


def with_most_rounds(body, charge=lambda cost, request: cost):
    request = TrainRequest.model_validate(body)

    def refused(rounds):
        longer = request.model_copy(update={"rounds": rounds})
        try:
            LIMITS.admit(charge(costs.of_training(longer), longer))
        except InputError:
            return True
        return False

    most = bisect.bisect_left(range(1, body.get("rounds", LIMITS.rounds) + 1), True, key=refused)
    return {**body, "rounds": max(most, 1)}


def largest_export(kind, make, charge):
    return {"kind": kind, "request": with_most_rounds(make(), charge)}


def largest_explanation(make):
    body = make()
    asked = ExplainRequest(request=body, points=body["points"])

    def charge(_, request):
        return costs.of_explanation(asked, request.rounds)

    return {"request": with_most_rounds(body, charge), "points": body["points"]}


def estimate_of(route, body):
    if route == "explain":
        return f"{costs.of_explanation(ExplainRequest(**body), body['request']['rounds']).seconds:.1f} s"
    return f"{costs.of_training(TrainRequest(**body)).seconds:.1f} s" if route == "train" else ""


def cases():
    """Name, route, body, and whether a refusal is a failure."""
    for name, make in MUST_PASS.items():
        yield name, "train", make, True
    for name, make in LARGEST.items():
        yield name, "train", lambda make=make: with_most_rounds(make()), False
    for kind, (make, charge) in LARGEST_EXPORTS.items():
        yield f"export {kind}", "export", partial(largest_export, kind, make, charge), True
    for name, make in LARGEST_EXPLANATIONS.items():
        yield f"table: explain {name}", "explain", partial(largest_explanation, make), True
    for name, make in (
        ("100,000 x 2", lambda: noise(100_000)),
        ("20,000 x 50", lambda: table(20_000, 50, 9)),
    ):
        yield (
            f"table: points file, {name}",
            "export",
            lambda make=make: {"kind": "points_csv", "request": make()},
            True,
        )
    sides = {"left": {"label": 0, "score": -0.1}, "right": {"label": 1, "score": 0.1}}
    model = {"classes": [0, 1], "learners": [{"feature": 0, "threshold": 0.5, **sides}] * 10_000}
    yield "predict, 10,000 stumps", "predict", lambda: {**model, "points": noise(100_000)["points"]}, True


def measure(route, body):
    resource.setrlimit(resource.RLIMIT_DATA, (2 * MOST_MB * 10**6,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (3 * MOST_SECONDS,) * 2)
    start = time.process_time()
    reply = reply_to(route, Call("", {}, body), LIMITS)
    seconds = time.process_time() - start
    outcome = "answered" if reply.status == 200 else json.loads(reply.body)["detail"][0]["type"]
    return outcome, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000, len(reply.body) / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="run the cases whose name has this text")
    only, failures = parser.parse_args().only, 0
    print(f"{'':40}{'rounds':>7}{'estimate':>10}{'CPU time':>10}{'peak':>9}{'answer':>9}")
    for name, route, make, must_pass in cases():
        if only not in name:
            continue
        body = make()
        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
            outcome, seconds, peak, size = pool.submit(measure, route, json.dumps(body).encode()).result()
        estimate = estimate_of(route, body)
        failed = seconds > MOST_SECONDS or peak > MOST_MB or (must_pass and outcome != "answered")
        failures += failed
        rounds = body.get("request", body).get("rounds", "")
        print(
            f"{name:40}{rounds:>7}{estimate:>10}{seconds:>8.1f} s{peak:>6.0f} MB{size:>6.0f} MB  {outcome}",
            *["FAILED"] * failed,
            flush=True,
        )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
