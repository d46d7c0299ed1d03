"""The answer code: a student's answers and their problem's identity, as one word to copy."""

import base64
import json
import re
import zlib

from adaboost import InputError

from ..tables.cells import narrow
from .problem import Problem
from .schemas import RoundEntries, RoundList

# Base 32 survives a change of case, and no chat program or spreadsheet takes it for markup or a formula.
_PREFIX = "AB1"
# Students put words before a code, or hand in the link that holds it.
_CODE = re.compile(rf"(?:\A|[^A-Z0-9]){_PREFIX}([A-Z2-7]{{8,}})(?![A-Z0-9])")
_MOST_BYTES = 200_000


def write_code(problem: Problem, answers: list[RoundEntries]) -> str:
    rounds = [
        [entry.stump and list(entry.stump.model_dump().values()), entry.error, entry.alpha, *entry.weights]
        for entry in answers
    ]
    packed = zlib.compress(json.dumps([problem.identity, *rounds], separators=(",", ":")).encode(), 9)
    return _PREFIX + base64.b32encode(packed).decode().rstrip("=")


def _match(text: str) -> re.Match[str] | None:
    # Mail programs break a long word across lines.
    words = narrow(text).upper().split()
    start = next((place for place, word in enumerate(words) if _PREFIX in word), 0)
    return _CODE.search("".join(words[start:]))


def looks_like_code(text: str) -> bool:
    return _match(text) is not None


def read_code(problem: Problem, code: str) -> list[RoundEntries]:
    """The answers in a code, which must have been made for this problem."""
    try:
        identity, answers = _unpack(code)
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        msg = "This answer code is cut short or mistyped. Copy the whole code again."
        raise InputError("bad_code", msg, ("code",)) from None
    if identity == problem.identity:
        return answers
    if isinstance(identity, str):
        seed = identity[:100].encode(errors="replace").decode()
        msg = f'This answer code was made for the seed "{seed}". Check the seed, and any leading zeros.'
        raise InputError("code_for_other_seed", msg, ("code",), seed=seed)
    msg = "This answer code was made for other points or options. Use the problem that the student had."
    raise InputError("code_for_other_problem", msg, ("code",))


def _unpack(code: str) -> tuple[object, list[RoundEntries]]:
    match = _match(code)
    if not match:
        raise ValueError
    stream = zlib.decompressobj()
    text = stream.decompress(base64.b32decode(match[1] + "=" * (-len(match[1]) % 8)), _MOST_BYTES)
    # Only at the end of its stream has zlib compared the checksum.
    if not stream.eof or stream.unused_data:
        raise ValueError
    identity, *rounds = json.loads(text)
    fields = ("feature", "threshold", "left", "right", "label")
    return identity, RoundList.validate_python(
        [
            {
                "stump": stump and dict(zip(fields, stump, strict=True)),
                "error": error,
                "alpha": alpha,
                "weights": weights,
            }
            for stump, error, alpha, *weights in rounds
        ]
    )
