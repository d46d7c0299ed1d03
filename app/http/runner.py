"""A child process that answers slow requests, one at a time.

A thread would not do: NumPy gives up the interpreter's lock many times a round, so a small run beside a
large one would wait its turn each time. A process can also be stopped when its time is up.
"""

import asyncio
import contextlib
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref

from starlette.types import Scope

from ..core.limits import Limits
from .exchange import Reply, ask


class RunnerLost(Exception):
    """The process died before it answered."""


class Runner:
    """The parent's end of the pipe."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        # -P keeps the current folder, where a student may have an adaboost.py, off the import path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import main; main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._stop = weakref.finalize(self, _stop, self._process)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, scope: Scope, body: bytes) -> Reply:
        """Blocks until the answer is there. After TimeoutError or RunnerLost the process is gone."""
        assert self._process.stdin and self._process.stdout
        timer = threading.Timer(self._limits.seconds, self._process.kill)
        timer.start()
        try:
            pickle.dump((self._limits, scope, body), self._process.stdin)
            self._process.stdin.flush()
            reply: Reply = pickle.load(self._process.stdout)
            return reply
        except (OSError, EOFError, pickle.UnpicklingError):
            self._stop()
            # The timer may be just finishing its kill.
            timer.join(0.1)
            raise (RunnerLost if timer.is_alive() else TimeoutError) from None
        finally:
            timer.cancel()


def _stop(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(BrokenPipeError), process:
        process.kill()


def main() -> None:
    """The child's end: answers until the parent closes the pipe."""
    from .errors import HideFailures
    from .routes import create_api

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    api = create_api(Limits())
    api.add_middleware(HideFailures)
    gc.freeze()
    with contextlib.suppress(EOFError, BrokenPipeError), replies:
        while True:
            api.state.limits, scope, body = pickle.load(requests)
            pickle.dump(asyncio.run(ask(api, scope, body)), replies)
            replies.flush()
