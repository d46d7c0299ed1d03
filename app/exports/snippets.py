"""A request as a shell command and as a Python program."""

import json
import shlex
from typing import Any

from adaboost.datasets import PARAMETERS

from ..core.operations import POINT_FIELDS, engine_options
from ..core.requests import TrainRequest

_LINE = 90


def curl(request: TrainRequest, base_url: str) -> str:
    # A quoted here-document is never expanded and has no limit on its length. The JSON is one line of
    # printable ASCII, so nothing in it can end the document or act as a key when it is pasted.
    return (
        f"curl {shlex.quote(base_url.rstrip('/') + '/api/v1/train')} \\\n"
        "  --header 'Content-Type: application/json' --data-binary @- <<'JSON'\n"
        f"{json.dumps(request.given())}\nJSON\n"
    )


def python(request: TrainRequest, feature_names: list[str] | None) -> str:
    given = request.given()
    doubled = request.convention == "sklearn"
    lines = ["import math", ""] * doubled + ["import adaboost", ""]
    if request.dataset:
        parameters = "".join(f", {name}={given[name]!r}" for name in PARAMETERS if name in given)
        lines.append(f"data = adaboost.datasets.load({request.dataset!r}{parameters})")
        names = ["points", "targets" if request.has_targets else "labels"]
        names += [f"test_{name}" for name in names if request.test_share]
        data = {name: f"data.{name}" for name in names}
    else:
        data = {name: _literal(given[name]) for name in POINT_FIELDS if name in given}
    keywords = engine_options(request, feature_names)
    options = {name: _literal(value) for name, value in keywords.items() if name in given}
    lines += [
        "run = adaboost.train(",
        *(f"    {name}={code}," for name, code in (data | options).items()),
        ")",
    ]
    vote = "2 * r.alpha, r.z * math.exp(r.alpha)" if doubled else "r.alpha, r.z"
    numbers = [f"r.error, {vote}"] * request.method.reweighs + ["r.train_error"] * (not request.has_targets)
    numbers += ["r.train_loss"] * (request.has_targets or request.method.descends)
    numbers += ["r.oob_error"] * request.method.bootstraps
    lines += ["for r in run.rounds:", f"    print(r.round, {', '.join(numbers)})"]
    return "\n".join([*lines, "print(run.stop_reason)", ""])


def _literal(value: Any) -> str:
    """Python source for a JSON value; a long list is wrapped between its items."""
    if not isinstance(value, list) or len(repr(value)) <= _LINE:
        return repr(value)
    rows = [""]
    for item in map(repr, value):
        if rows[-1] and len(rows[-1]) + len(item) > _LINE:
            rows.append("")
        rows[-1] += f" {item},"
    return "[\n" + "".join(f"       {row}\n" for row in rows) + "    ]"
