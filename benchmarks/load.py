"""Plays a lecture hall against `adaboost serve --workers 2` on loopback.

Each student keeps a connection and sends the page's request, for points of their own, once a second.
A time runs from the moment a request was due, so a stalled server cannot hide behind a waiting client.

    python benchmarks/load.py [--seconds 60] [--students 300] [--hog]
"""

import argparse
import asyncio
import json
import random
import re
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import psutil

import adaboost

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from serving import serving

TARGET_MS = 250
PAGE = {"rounds": 100, "stop_at_zero_error": False, "include": ["packed_weights"], "include_rounds": [100]}
# Close to the limits on both work and the size of the answer.
LARGEST = {
    "dataset": "rings",
    "size": 45_000,
    "flip": 0.5,
    "depth": 3,
    "rounds": 480,
    "stop_at_zero_error": False,
    "include": ["packed_weights"],
}


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: hall\r\nAccept-Encoding: gzip\r\n\r\n".encode()


def post(body):
    content = json.dumps(body)
    head = "POST /api/v1/train HTTP/1.1\r\nHost: hall\r\nContent-Type: application/json"
    return f"{head}\r\nContent-Length: {len(content)}\r\n\r\n{content}".encode()


def students_request(seed):
    data = adaboost.datasets.load("moons", size=300, flip=0.05, seed=seed)
    return post({"points": data.points.tolist(), "labels": data.labels.tolist(), **PAGE})


async def exchange(reader, writer, request):
    """Bare sockets, since an HTTP client library would take more of this machine than the server does."""
    writer.write(request)
    head = await reader.readuntil(b"\r\n\r\n")
    left = int(re.search(rb"content-length: (\d+)", head)[1])
    while left:
        left -= len(await reader.readexactly(min(left, 1 << 20)))
    return int(head.split()[1])


async def visit(port, request, start, end, pause, results):
    """Sends `request` every `pause` seconds, or with no pause as soon as the last is answered."""
    await asyncio.sleep(start - time.monotonic())
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    due = start
    while due < end:
        await asyncio.sleep(due - time.monotonic())
        try:
            status = await asyncio.wait_for(exchange(reader, writer, request), 30)
        except (OSError, EOFError) as error:
            results.append((type(error).__name__, time.monotonic() - due))
            break
        results.append((status, time.monotonic() - due))
        due = due + pause if pause else time.monotonic()
    writer.close()


async def peak_megabytes(pid, end):
    peak = 0
    while time.monotonic() < end:
        family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
        peak = max(peak, sum(process.memory_info().rss for process in family))
        await asyncio.sleep(1)
    return peak / 1e6


async def lecture(server, arguments):
    port, results = urlsplit(server.url).port, defaultdict(list)
    requests = [students_request(seed) for seed in range(arguments.students)]
    # Each worker has started, and has written its first page, before the class comes in.
    start = time.monotonic() + 2
    await asyncio.gather(*(visit(port, get("/"), start, start + 1, 1, []) for _ in range(20)))
    start, chance = time.monotonic(), random.Random(0)
    end = start + arguments.seconds
    visits = [
        visit(port, request, start + chance.random(), end, 1, results["students"]) for request in requests
    ]
    visits += [visit(port, get(path), start, end, 0.25, results[path]) for path in ("/healthz", "/")]
    if arguments.hog:
        visits.append(visit(port, post(LARGEST), start, end, 0, results["largest request"]))
    memory, *_ = await asyncio.gather(peak_megabytes(server.process.pid, end), *visits)
    return results, memory


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument(
        "--hog", action="store_true", help="add one user who keeps sending the largest request"
    )
    arguments = parser.parse_args()
    with serving("--workers", "2") as server:
        results, memory = asyncio.run(lecture(server, arguments))
    print(f"{'':18}{'median':>10}{'99%':>10}{'worst':>10}  answers")
    met = True
    for name, outcomes in results.items():
        statuses, times = zip(*outcomes, strict=True)
        median, most, worst = np.percentile(times, (50, 99, 100)) * 1000
        print(f"{name:18}{median:7.0f} ms{most:7.0f} ms{worst:7.0f} ms  {dict(Counter(statuses))}")
        met &= set(statuses) == {200} and (most <= TARGET_MS or name == "largest request")
    print(f"All server processes together peaked at {memory:.0f} MB.")
    print(f"No failure, and 99% within {TARGET_MS} ms: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
