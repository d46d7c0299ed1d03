"""A runner: a child process that runs slow operations, one at a time.

A thread would not do: NumPy gives up the interpreter's lock many times a round, so a small run beside a
large one would wait its turn each time, and a thread cannot be stopped when its time is up. The process pools
of multiprocessing, anyio and Pebble would run a host app's script a second time, and loky's would import from
the current folder, where a student may have a random.py.
"""

import asyncio
import contextlib
import gc
import os
import pickle
import subprocess
import sys
import weakref

from ..core.api import Call
from ..core.limits import Limits
from .replies import Reply, reply_to

# Ctrl+C reaches the whole family of processes, and is the server's to act on.
_START = f"from signal import *; signal(SIGINT, SIG_IGN); from {__name__} import main; main()"


class RunnerLost(Exception):
    """The process died before it replied."""


class Runner:
    def __init__(self) -> None:
        # -P keeps the current folder off the import path.
        command = [sys.executable, "-P", "-c", _START]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._stop = weakref.finalize(self, _stop, self._process)

    @property
    def exit_status(self) -> int | None:
        """None while the process lives."""
        return self._process.poll()

    async def reply_to(self, name: str, call: Call, limits: Limits) -> Reply:
        """After TimeoutError or RunnerLost the process is gone."""
        try:
            return await asyncio.wait_for(asyncio.to_thread(self._ask, name, call, limits), limits.seconds)
        except BaseException:
            self._process.kill()
            await asyncio.to_thread(self._stop)
            raise

    def _ask(self, *job: object) -> Reply:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(job, self._process.stdin)
            self._process.stdin.flush()
            return Reply(*pickle.load(self._process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            raise RunnerLost from None


def _stop(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(BrokenPipeError), process:
        process.kill()


def main() -> None:
    """The child's end: replies until the parent closes the pipe."""
    if sys.platform != "win32":
        os.nice(5)
    jobs, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    gc.freeze()
    with contextlib.suppress(EOFError, BrokenPipeError), replies:
        while True:
            pickle.dump(reply_to(*pickle.load(jobs)), replies)
            replies.flush()
