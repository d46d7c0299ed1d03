"""Numbers, names and rules as the page writes them. tests/wording.json holds both to the same cases."""

import json
import sys
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache
from importlib.resources import files
from itertools import count, takewhile
from typing import Any

from .responses import Cell, Label

SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
# A rule lists this many categories, and counts the rest.
MOST_LISTED = 6
_ROUND_NUMBERS = ("error", "alpha", "z", "train_error", "test_error", "train_loss", "test_loss", "oob_error")
_LOWERED = str.maketrans("0123456789", SUBSCRIPTS)


@cache
def strings(lang: str) -> dict[str, str]:
    """The page's sentences in one language, by key."""
    bundles = files("adaboost_playground.static").joinpath("strings", lang).iterdir()
    return {key: text for bundle in bundles for key, text in json.loads(bundle.read_bytes()).items()}


def _significant(value: float | Decimal, digits: int) -> Decimal:
    return Context(digits, ROUND_HALF_UP).create_decimal(value or 0)


def _fixed(number: Decimal, places: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def _written(number: Decimal) -> str:
    return format(number, "f" if -7 < number.adjusted() < 21 else "e").replace("-", "−")


def decimal(value: float, places: int = 4) -> str:
    """Halves round up, a small number keeps three digits, and an exact one is not padded."""
    # Twelve digits drop floating point's dust, which would tip a half such as 0.03125 the wrong way.
    clean = _significant(value, 12)
    if abs(clean) >= 10**7:
        return f"{_significant(clean, 4):.3e}".replace("-", "−").replace("Infinity", "∞")
    small = clean.adjusted() < 1 - places
    rounded = _significant(clean, 3) if small else _fixed(clean, places)
    if rounded == clean:
        return _written(clean.normalize())
    return _written(rounded) if small else f"{rounded:f}".replace("-", "−")


def coordinate(value: float, within: Sequence[float] | None = None) -> str:
    """In full, but for floating point's dust. A threshold is not tidied out of its `threshold_range`."""
    tidy = float(_significant(value, 12)) if abs(value) < 1e6 else round(value, 6)
    return _written(
        Decimal(repr(value if within and not within[0] <= tidy < within[1] else tidy)).normalize()
    )


def percent(share: float) -> str:
    if 0 < share < 1e-5:
        return "<0.001%"
    return _written(_fixed(_significant(100 * share, 12), 3 if share < 0.001 else 1).normalize()) + "%"


def name_features(given: Sequence[str] | None, features: int) -> list[str]:
    """The caller's names. A feature without one is x if it is alone, else x₁, x₂ and so on."""
    usual = ["x"] if features == 1 else [f"x{place + 1}".translate(_LOWERED) for place in range(features)]
    return [name or default for name, default in zip([*(given or ()), *[""] * features], usual, strict=False)]


def language(tag: str) -> str:
    return "zh" if tag.startswith("zh") else "en"


def dataset_names(dataset: str | None, lang: str) -> list[str]:
    """A data set's names of features, translated. Empty where its own will do."""
    words = strings(language(lang)) if language(lang) != "en" else {}
    return list(takewhile(bool, (words.get(f"features.{dataset}.{place}", "") for place in count())))


class Wording:
    """How one run is written in one language. `run` has its `classes`, `options` and `feature_names`.

    The categories and classes of a built-in `dataset` are translated.
    """

    def __init__(self, run: Mapping[str, Any], features: int, lang: str, dataset: str | None = None) -> None:
        self.classes, self.lang, self.dataset = run["classes"], language(lang), dataset
        self.names = name_features(run["feature_names"], features)
        # A tree that was fitted to a slope says a step, not a class.
        self.by_score = not self.classes or "start" in run["options"]
        self.places = max([4, *(run["options"].get("rounding") or {}).values()])

    def say(self, key: str, **values: object) -> str:
        return strings(self.lang)[key].format(**values)

    def decimal(self, value: float) -> str:
        return decimal(value, self.places)

    def label(self, label: Label) -> str:
        if isinstance(label, str | bool):
            return self.cell(label) if isinstance(label, str) else str(label).lower()
        return "+1" if label == 1 and -1 in self.classes else coordinate(label)

    def rule(self, learner: Mapping[str, Any], within: Sequence[float] | None = None) -> str:
        """What a learner says. `within` is its round's `threshold_range`."""
        kind = "rule.value" if self.by_score else "rule"
        if "left" not in learner:
            return self.say(f"{kind}.constant", label=self.leaf(learner))
        if (leaves := _leaf_count(learner)) > 2:
            return self.say("rule.tree", count=leaves)
        sides = [self.leaf(learner[side]) for side in ("left", "right")]
        left, right = sides[::-1] if _asks_if_missing(learner) and learner.get("missing") != "left" else sides
        return self.say(f"{kind}.stump", test=self.test(learner, within), left=left, right=right)

    def leaf(self, leaf: Mapping[str, Any]) -> str:
        return self.decimal(leaf["score"]) if self.by_score else self.label(leaf["label"])

    def cell(self, cell: Cell) -> str:
        if isinstance(cell, str):
            return strings(self.lang).get(f"categories.{self.dataset}.{cell}", cell)
        return self.say("missing") if cell is None else coordinate(cell)

    def test(self, split: Mapping[str, Any], within: Sequence[float] | None = None) -> str:
        """What sends a point left or, where a split asks only that, "is missing"."""
        name = self.names[split["feature"]]
        if _asks_if_missing(split):
            return self.say("rule.is_missing", name=name)
        if "categories" in split:
            listed = list(map(self.cell, split["categories"]))
            if len(listed) > MOST_LISTED:
                listed[MOST_LISTED - 1 :] = [self.say("rule.others", count=len(listed) - MOST_LISTED + 1)]
            *first, last = listed
            values = (
                self.say("rule.or", first=self.say("rule.comma").join(first), last=last) if first else last
            )
            text = self.say("rule.is", name=name, values=values)
        else:
            text = f"{name} ≤ {coordinate(split['threshold'], within)}"
        return (
            self.say("rule.or", first=text, last=self.cell(None)) if split.get("missing") == "left" else text
        )

    def columns(self, rounds: Sequence[Mapping[str, Any]]) -> dict[str, list[str]]:
        """The table of rounds, by field, without the numbers that the run does not define."""
        columns = {"round": [str(entry["round"]) for entry in rounds]}
        for name in _ROUND_NUMBERS:
            values = [entry[name] for entry in rounds]
            if any(value is not None for value in values):
                columns[name] = ["-" if value is None else self.decimal(value) for value in values]
        return columns | {"learner": [self.rule(each["learner"], each["threshold_range"]) for each in rounds]}


def _asks_if_missing(split: Mapping[str, Any]) -> bool:
    return split.get("threshold") == sys.float_info.max or split.get("categories") == []


def _leaf_count(node: Mapping[str, Any]) -> int:
    return 1 if "left" not in node else _leaf_count(node["left"]) + _leaf_count(node["right"])
