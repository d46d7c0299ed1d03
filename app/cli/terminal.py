"""Notes and progress, on standard error so that a command's output stays clean."""

import sys
import time
from typing import Self

_FIRST_AFTER_SECONDS = 1.0


def printable(text: str) -> str:
    """Text from a file, with its control characters spelt out so that it cannot steer the terminal."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)


def tell(text: str) -> None:
    print(printable(text), file=sys.stderr)


class Progress:
    """Counts finished rounds after the first second: in place on a terminal, else a line at a time."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._due = time.monotonic() + _FIRST_AFTER_SECONDS
        self._in_place = sys.stderr.isatty()
        self._line = ""

    def __call__(self, done: int) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due = now + (0.1 if self._in_place else 5)
            self._line = f"Round {done:,} of {self._total:,}"
            print(self._line, end="\r" if self._in_place else "\n", file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._in_place and self._line:
            print(" " * len(self._line), end="\r", file=sys.stderr, flush=True)
