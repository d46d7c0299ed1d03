"""The answer code: a student's answers and their problem's identity, as one word to copy.

The page's link to a student's work holds the same, so it is read here too.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from adaboost import InputError

from ..core.requests import TrainRequest
from ..links.reading import read_link
from ..tables.cells import narrow
from .problem import Problem, own_problem
from .schemas import LONGEST_SEED, RoundEntries, RoundList
from .seeded import normal_seed

# Base 32 survives a change of case, and no chat program or spreadsheet takes it for markup or a formula.
_PREFIX = "AB1"
# PDN is zlib's header. Letters may run on after a code, because its stream marks its own end.
_CODE = re.compile(rf"(?<={_PREFIX})PDN[A-Z2-7]*")
_LINK = re.compile(r"practice=[^\s&]{1,1200}&answers=[^\s<>]+")
# What mail programs and a course site's editor put into a long word when they break and quote it.
_BREAKS = re.compile(r"(?i)</?(?:w?br|p|div|span)\b[^<>]*>|&nbsp;|[\s>\u00ad\u200b]")
_STUMP_FIELDS = ("feature", "threshold", "left", "right", "label")
_MOST_BYTES, _MOST_IN_A_TEXT = 200_000, 5


class Work(NamedTuple):
    """Answers, with the `identity` of the problem that they were made for."""

    identity: str | int
    answers: list[RoundEntries]

    @property
    def seed(self) -> str | None:
        if not isinstance(self.identity, str):
            return None
        return self.identity[:LONGEST_SEED].encode(errors="replace").decode()

    @property
    def cells(self) -> tuple[tuple[int, int, str], ...]:
        """Each filled cell's round, place and text."""
        return tuple(
            (round, place, str(cell))
            for round, entry in enumerate(self.answers)
            for place, cell in enumerate((entry.stump, entry.error, entry.alpha, *entry.weights))
            if cell
        )


def write_code(problem: Problem, answers: list[RoundEntries]) -> str:
    rounds = [
        [entry.stump and list(entry.stump.model_dump().values()), entry.error, entry.alpha, *entry.weights]
        for entry in answers
    ]
    packed = zlib.compress(json.dumps([problem.identity, *rounds], separators=(",", ":")).encode(), 9)
    return _PREFIX + base64.b32encode(packed).decode().rstrip("=")


def looks_like_code(text: str) -> bool:
    return bool(_codes(text) or _links(text))


def works_in(text: str) -> list[Work]:
    """Every code and link in a text that is whole, whatever words stand around it."""
    works = []
    for read, found in ((_unpack, _codes(text)), (_follow_link, _links(text))):
        for part in found[:_MOST_IN_A_TEXT]:
            with suppress(ValueError, TypeError, KeyError, RecursionError, zlib.error):
                works.append(read(part))
    return works


def work_on(problem: Problem, works: Sequence[Work]) -> Work:
    """Of the works that were made for this problem, the one with the most cells filled."""
    if fitting := [work for work in works if work.identity == problem.identity]:
        return max(reversed(fitting), key=lambda work: len(work.cells))
    raise refusal_of(works)


def refusal_of(works: Sequence[Work]) -> InputError:
    """Why these works, if there are any, are not for the problem in hand."""
    if not works:
        msg = "This answer code is cut short or mistyped. Copy the whole code again."
        return InputError("bad_code", msg, ("code",))
    if (seed := works[0].seed) is not None:
        msg = f'This answer code was made for the seed "{seed}". Check the seed, and any leading zeros.'
        return InputError("code_for_other_seed", msg, ("code",), seed=seed)
    msg = "This answer code was made for other points or options. Use the problem that the student had."
    return InputError("code_for_other_problem", msg, ("code",))


def _codes(text: str) -> list[str]:
    return _CODE.findall(_BREAKS.sub("", narrow(text).upper()))


def _links(text: str) -> list[str]:
    text = text.replace("&amp;", "&")
    return list(dict.fromkeys([*_LINK.findall(text), *_LINK.findall(_BREAKS.sub("", text))]))


def _unpack(code: str) -> Work:
    stream = zlib.decompressobj()
    text = stream.decompress(base64.b32decode(code + "A" * (-len(code) % 8)), _MOST_BYTES)
    # Only at the end of its stream has zlib compared the checksum.
    if not stream.eof:
        raise ValueError
    identity, *rounds = json.loads(text)
    if not isinstance(identity, str | int):
        raise TypeError
    return Work(identity, _entries(rounds))


def _follow_link(text: str) -> Work:
    link = read_link(text.rstrip(".,;:!?)\"'。，）"))
    rounds, _ = json.JSONDecoder().raw_decode(link.view["answers"])
    # A link writes a stump as its four fields, or as its label alone.
    answers = _entries(
        [stump and ([None] * 4 + stump if len(stump) == 1 else [*stump, None]), *cells]
        for stump, *cells in rounds
    )
    if link.view["practice"] == "own":
        return Work(own_problem(TrainRequest.model_validate(link.request)).identity, answers)
    return Work(normal_seed(link.view["practice"]), answers)


def _entries(rounds: Iterable[list[Any]]) -> list[RoundEntries]:
    return RoundList.validate_python(
        [
            {
                "stump": dict(zip(_STUMP_FIELDS, stump, strict=True)) if stump else None,
                "error": error,
                "alpha": alpha,
                "weights": weights,
            }
            for stump, error, alpha, *weights in rounds
        ]
    )
