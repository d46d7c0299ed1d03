"""Time `adaboost.train` beside scikit-learn, OpenCV, XGBoost and LightGBM: python benchmarks/engine.py

Needs the `bench` extra. Times are the best of several runs, in CPU time. The exit status is 1 if a
target is missed.
"""

import argparse
import multiprocessing
import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

import adaboost

# points, features, rounds, and the least speed-up over scikit-learn, OpenCV and LightGBM.
STUMPS = [
    (300, 2, 100, (50, 1, None)),
    (2_000, 2, 200, (40, 3, None)),
    (2_000, 10, 400, (20, 8, None)),
    (100_000, 2, 100, (25, 15, 1)),
]
# name, classes, options, and the least speed-up over scikit-learn.
VARIANTS = [
    ("three classes", 3, {}, 10),
    ("three classes, gini", 3, {"criterion": "gini"}, 10),
    ("gini", 2, {"criterion": "gini"}, 10),
    ("real", 2, {"algorithm": "real"}, 10),
    ("gentle", 2, {"algorithm": "gentle"}, 10),
    ("logit", 2, {"algorithm": "logit"}, None),
    ("depth 3", 2, {"depth": 3}, 3),
]
# algorithm, depth, and the least speed-up over scikit-learn at each of the shapes.
ENSEMBLES = [
    ("gradient", 1, (5, 5, 8)),
    ("gradient", 3, (2, 3, 5)),
    ("forest", 10, (4, 2, 2)),
    ("bagging", 10, (4, 2, 2)),
]
SHAPES = [(300, 2), (2_000, 2), (2_000, 10)]
MEMORY_TARGET_MB = 400
misses = []


def shells(size, features=2, classes=2):
    """Gaussian points, classed by a noisy distance from the origin, so that no run ends early."""
    random = np.random.RandomState(0)
    points = random.standard_normal((size, features))
    distance = np.linalg.norm(points, axis=1) + 0.3 * random.standard_normal(size)
    return points, np.searchsorted(np.quantile(distance, np.arange(1, classes) / classes), distance)


def fit(points, labels, rounds, **options):
    run = adaboost.train(points, labels, rounds=rounds, stop_at_zero_error=False, **options)
    assert len(run.learners) == rounds, f"stopped early: {run.stop_reason}"
    return run


def milliseconds(job, seconds=0.5):
    """The best time of as many runs as fit in `seconds`, and of one at least."""
    times = []
    while sum(times) < seconds:
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def peak_mb(job):
    """The most memory that Python and NumPy hold during the job, beyond its input."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def verdict(name, met, target):
    if not met:
        misses.append(name)
    return f"({target}{'' if met else ' MISSED'})"


def ratio(name, ours, theirs, target):
    text = f"{theirs:9.1f} ms {theirs / ours:6.1f}x "
    return (text + (verdict(name, theirs / ours >= target, f"{target}x") if target else "")).ljust(27)


def stumps():
    import engine_peers as peers

    print(f"{'Stumps (target)':40}{'ours':>12}{'peak':>11}{'scikit-learn':>21}{'OpenCV':>27}{'LightGBM':>27}")
    for size, features, rounds, targets in STUMPS:
        name, problem = f"{size:,} x {features} x {rounds}", (*shells(size, features), rounds)
        ours = milliseconds(partial(fit, *problem))
        ratios = [
            ratio(f"{name} against {peer.__name__}", ours, milliseconds(peer(*problem)), target)
            for peer, target in zip((peers.scikit_learn, peers.opencv, peers.light_gbm), targets, strict=True)
        ]
        print(f"{name:40}{ours:9.2f} ms{peak_mb(partial(fit, *problem)):8.1f} MB ", *ratios, sep="")


def variants():
    import engine_peers as peers

    print("Variants, against scikit-learn's SAMME at the same depth (target)")
    for size, features, rounds, _ in STUMPS[:2]:
        for title, classes, options, target in VARIANTS:
            name, problem = (
                f"{size:,} x {features} x {rounds}, {title}",
                (*shells(size, features, classes), rounds),
            )
            job = partial(fit, *problem, **options)
            ours, theirs = (
                milliseconds(job),
                milliseconds(peers.scikit_learn(*problem, options.get("depth", 1))),
            )
            print(f"{name:40}{ours:9.2f} ms{peak_mb(job):8.1f} MB {ratio(name, ours, theirs, target)}")


def interleaved(jobs, seconds=1.0):
    """Each job's best time. They take turns, so that a busy machine slows all alike."""
    turns, start = [], time.process_time()
    while len(turns) < 2 or time.process_time() - start < seconds:
        turns.append([milliseconds(job, 0.02) for job in jobs])
    return np.min(turns, axis=0)


def ensembles():
    import engine_ensembles as peers

    rivals = ("scikit-learn", "XGBoost", "LightGBM")
    print(
        f"{'100 rounds on targets (target)':40}{'ours':>12}{'and learners':>14}",
        *(f"{p:>15}{'':11}" for p in rivals),
    )
    for algorithm, depth, least in ENSEMBLES:
        for (size, features), target in zip(SHAPES, least, strict=True):
            random = np.random.RandomState(0)
            points = random.standard_normal((size, features))
            problem = points, np.linalg.norm(points, axis=1) + 0.3 * random.standard_normal(size), 100
            boosts = algorithm == "gradient"
            options = {"algorithm": algorithm, "depth": depth, "learning_rate": 0.1 if boosts else 1}
            job = partial(
                adaboost.train, points, targets=problem[1], rounds=100, stop_at_zero_error=False, **options
            )
            assert job().stop_reason == "max_rounds"
            jobs = [job, lambda job=job: job().learners, peers.scikit_learn(*problem, algorithm, depth)]
            jobs += [peer(*problem, depth) for peer in (peers.exact_xgboost, peers.light_gbm) if boosts]
            ours, whole, *theirs = interleaved(jobs)
            name, wanted = (
                f"{size:,} x {features}, {algorithm}, depth {depth}",
                (target, depth == 1 and 1, None),
            )
            compared = zip(rivals, theirs, wanted, strict=False)
            ratios = [ratio(f"{name} against {peer}", ours, ms, goal) for peer, ms, goal in compared]
            print(f"{name:40}{ours:9.2f} ms{whole:11.2f} ms ", *ratios, sep="")


def others():
    moons = adaboost.datasets.load("moons", size=300, noise=0.2).as_json()
    classroom = partial(fit, moons["points"], moons["labels"], 100)
    points, labels = shells(20_000)
    jobs = {
        "300 x 100, the default JSON values": lambda: classroom().as_json(),
        "300 x 100, one round's weights": lambda: classroom().as_json(["weights"], [50]),
        "300 x 2,000 rounds, default JSON values": lambda: fit(
            moons["points"], moons["labels"], 2000
        ).as_json(),
        "2,000 x 200, the default JSON values": lambda: fit(points[:2000], labels[:2000], 200).as_json(),
        "20,000 x 200, repeated values": partial(fit, points.round(1), labels, 200),
        "20,000 x 200, 26 classes": partial(fit, *shells(20_000, classes=26), 200),
        "10,000 x 500, depth 6": partial(fit, points[:10_000], labels[:10_000], 500, depth=6),
        "10,000 x 500, depth 6, 10 classes": partial(fit, *shells(10_000, classes=10), 500, depth=6),
    }
    print("Other work")
    for name, job in jobs.items():
        print(f"{name:40}{milliseconds(job):9.2f} ms")


def _million_points():
    job = partial(fit, *shells(1_000_000), 50)
    elapsed = milliseconds(job)
    # Linux's high-water mark of this process alone; getrusage would count its parent's too.
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return elapsed, int(status["VmHWM"].split()[0]) * 1024 / 1e6


def memory():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        elapsed, peak = pool.apply(_million_points)
    name = "1,000,000 x 2 x 50"
    print("Peak resident memory of a whole fresh process (target)")
    print(
        f"{name:40}{elapsed:9.2f} ms{peak:8.1f} MB",
        verdict(name, peak < MEMORY_TARGET_MB, f"{MEMORY_TARGET_MB} MB"),
    )


def main():
    sections = {section.__name__: section for section in (stumps, variants, ensembles, others, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=sections, help="run one section")
    only = parser.parse_args().only
    for name in [only] if only else sections:
        sections[name]()
        print()
    print("Missed: " + "; ".join(misses) if misses else "Every target is met.")
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
