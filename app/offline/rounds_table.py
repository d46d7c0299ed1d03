"""The table of rounds that a one-file export shows where scripts are blocked.

Written without Jinja, which the browser's Python cannot have: MarkupSafe publishes no wheel for it.
"""

import json
import math
from collections.abc import Mapping
from html import escape
from typing import Any

from ..core.responses import TrainAnswer
from ..core.wording import decimal_text, decimals_for, label_text, name_features, plain_text
from ..pages import assets

BUNDLES = ("core.json", "embed.json")
_MEASURES = ("error", "alpha", "z", "train_error", "test_error")


def rounds_table(result: TrainAnswer, view: Mapping[str, str]) -> str:
    language = "zh" if view.get("lang", "").startswith("zh") else "en"
    words: dict[str, str] = {}
    for bundle in BUNDLES:
        words |= json.loads(assets.read(f"strings/{language}/{bundle}"))
    rounds: list[dict[str, Any]] = [dict(entry) for entry in result["rounds"]]
    if view.get("convention") == "sklearn" and result["options"]["algorithm"] == "discrete":
        rounds = [_in_sklearn_convention(entry) for entry in rounds]
    measures = [name for name in _MEASURES if all(entry[name] is not None for entry in rounds)]
    names, decimals = name_features(result["feature_names"], 2), decimals_for(result["options"])
    head = _row("th", [words[f"rounds.{name}"] for name in ("round", "learner", *measures)])
    body = "".join(
        _row(
            "td",
            [
                str(entry["round"]),
                _rule(entry["learner"], names, words),
                *(decimal_text(entry[name], decimals) for name in measures),
            ],
        )
        for entry in rounds
    )
    return (
        f'<section id="rounds" lang="{language}">\n<h1>{words["rounds.title"]}</h1>\n'
        f"<p>{words['rounds.no_script']}</p>\n"
        f"<table>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table>\n</section>\n"
    )


def _rule(learner: Mapping[str, Any], names: list[str], words: Mapping[str, str]) -> str:
    """What a learner says, in the page's words."""
    if "label" in learner:
        return words["rule.constant"].format(label=label_text(learner["label"]))
    test = f"{names[learner['feature']]} ≤ {plain_text(learner['threshold'])}"
    left, right = learner["left"], learner["right"]
    if "feature" in left or "feature" in right:
        return words["rounds.tree"].format(test=test)
    return words["rule.stump"].format(
        test=test, left=label_text(left["label"]), right=label_text(right["label"])
    )


def _in_sklearn_convention(entry: dict[str, Any]) -> dict[str, Any]:
    """There alpha is doubled and only the mistakes are multiplied, which scales z."""
    alpha, z = entry["alpha"], entry["z"]
    return entry | {"alpha": 2 * alpha, "z": z * math.exp(alpha) if z is not None and alpha < 300 else None}


def _row(tag: str, cells: list[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>\n"
