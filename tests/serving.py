"""Runs a real `adaboost serve` on a free loopback port."""

import contextlib
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path

ADABOOST = (sys.executable, "-m", "adaboost_playground")


def shell(script):
    """What a shell script prints. A refused curl fails it, and `adaboost` is this checkout's."""
    commands = 'curl() { command curl --fail "$@"; }; adaboost() { "$0" -m adaboost_playground "$@"; }'
    return subprocess.check_output(["sh", "-ec", f"{commands}\n{script}", ADABOOST[0]], encoding="utf-8")


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log: Path


@contextlib.contextmanager
def serving(*arguments, command=ADABOOST, **popen):
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("wb") as out:
        log = Path(out.name)
        process = subprocess.Popen(
            [*command, "serve", "--port", "0", *arguments], stdout=out, stderr=subprocess.STDOUT, **popen
        )
        try:
            yield Server(_wait_until_healthy(process, log), process, log)
        finally:
            process.terminate()
            process.wait(60)


def _wait_until_healthy(process, log):
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        if address := re.search(r"http://127\.0\.0\.1:\d+", log.read_text()):
            with contextlib.suppress(OSError), urllib.request.urlopen(address[0] + "/healthz", timeout=5):
                return address[0]
        time.sleep(0.05)
    raise RuntimeError(f"adaboost serve did not start:\n{log.read_text()}")
