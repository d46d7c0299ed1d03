"""Times the REST API over a real socket, and the command line, beside scikit-learn doing the same job.

python benchmarks/service.py
"""

import http.client
import json
import statistics
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
from sklearn.ensemble import AdaBoostClassifier

import adaboost
from adaboost_playground.core import operations
from adaboost_playground.core.requests import TrainRequest
from adaboost_playground.core.responses import encode

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from serving import serving

POINTS, ROUNDS, TURNS = 300, 100, 9


def body_for(size=POINTS, rounds=ROUNDS, **fields):
    data = adaboost.datasets.load("moons", size=size, flip=0.05)
    points = {"points": data.points.tolist(), "labels": data.labels.tolist()}
    return {**points, "rounds": rounds, "stop_at_zero_error": False, **fields}


def scikit_learn(points, labels):
    """The fit, every round's weights (which it does not keep), and a 100 x 100 grid of decisions."""
    model = AdaBoostClassifier(n_estimators=ROUNDS).fit(points, labels)
    weights = [np.full(len(labels), 1 / len(labels))]
    for stump, alpha in zip(model.estimators_, model.estimator_weights_, strict=True):
        raised = weights[-1] * np.exp(alpha * (stump.predict(points) != labels))
        weights.append(raised / raised.sum())
    axes = np.linspace(points.min(axis=0), points.max(axis=0), 100).T
    return weights, model.decision_function(np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2))


def poster(url, body):
    """A function that posts `body` on one kept connection, and gives the answer's bytes."""
    connection, content = http.client.HTTPConnection(urlsplit(url).netloc), json.dumps(body).encode()

    def post():
        connection.request("POST", "/api/v1/train", content, {"Content-Type": "application/json"})
        response = connection.getresponse()
        answer = response.read()
        assert response.status == 200, answer
        return answer

    return post


def median_seconds(jobs, repeats):
    """The jobs take turns, so that a busy moment hits them all alike."""
    times = {name: [] for name in jobs}
    for _ in range(TURNS):
        for name, job in jobs.items():
            for _ in range(repeats.get(name, 1)):
                start = time.perf_counter()
                job()
                times[name].append(time.perf_counter() - start)
    return {name: statistics.median(values) for name, values in times.items()}


def compare(times, peer, targets):
    print(f"{peer:44}{times[peer] * 1000:8.1f} ms")
    for name, target in targets.items():
        ratio = times[peer] / times[name]
        verdict = "met" if ratio >= target else "MISSED"
        print(f"{name:44}{times[name] * 1000:8.1f} ms {ratio:6.1f}x   target {target}x {verdict}")
    print()
    return all(times[peer] / times[name] >= target for name, target in targets.items())


def rest(url):
    body = body_for()
    points, labels = np.array(body["points"]), np.array(body["labels"])
    targets = {"POST /api/v1/train, default answer": 12, "POST /api/v1/train, the page's request": 30}
    page = {**body, "include": ["packed_weights"], "include_rounds": [ROUNDS]}
    jobs = dict(zip(targets, (poster(url, body), poster(url, page)), strict=True))
    assert all(len(json.loads(job())["rounds"]) == ROUNDS for job in jobs.values())
    peer = f"scikit-learn, {POINTS} points x {ROUNDS} rounds"
    jobs[peer] = lambda: scikit_learn(points, labels)
    return compare(median_seconds(jobs, dict.fromkeys(targets, 20)), peer, targets)


def command_line():
    ours, peer = "adaboost train --dataset five-points", "import sklearn.ensemble"
    commands = {
        ours: [Path(sys.executable).with_name("adaboost"), *ours.split()[1:]],
        peer: [sys.executable, "-c", peer],
    }
    jobs = {
        name: lambda c=c: subprocess.run(c, check=True, capture_output=True) for name, c in commands.items()
    }
    return compare(median_seconds(jobs, {}), peer, {ours: 2})


def peak_bytes(body):
    tracemalloc.start()
    encode(operations.train(TrainRequest(**body)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def growth(url):
    sizes = [(POINTS, ROUNDS), (10 * POINTS, ROUNDS), (POINTS, 10 * ROUNDS)]
    jobs = {size: poster(url, body_for(*size)) for size in sizes}
    lengths = {size: len(job()) for size, job in jobs.items()}
    times = median_seconds(jobs, dict.fromkeys(sizes, 3))
    measures = {
        "bytes": lengths,
        "time": times,
        "memory": {size: peak_bytes(body_for(*size)) for size in sizes},
    }
    for size in sizes[1:]:
        name = "default answer, {} points x {} rounds".format(*size)
        ratios = (f"{values[size] / values[sizes[0]]:.1f}x the {what}" for what, values in measures.items())
        print(f"{name:44}{times[size] * 1000:8.1f} ms  {', '.join(ratios)}")


def main():
    with serving() as server:
        met = [rest(server.url), command_line()]
        growth(server.url)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
