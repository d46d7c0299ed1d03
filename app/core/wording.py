"""Numbers and learners in words, as the command line's table and the worksheets show them."""

from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from .responses import Label


def decimals_for(options: Mapping[str, Any]) -> int:
    """Four, unless the run was rounded by hand to more."""
    return max([4, *(options["rounding"] or {}).values()])


def decimal_text(value: float, decimals: int) -> str:
    """Halves round up, as by hand. A number too small or large for that is given with an exponent."""
    if value and not 0.5 * 10**-decimals <= abs(value) < 1e9:
        return f"{value:.3e}"
    return f"{Decimal(plain_text(value + 0.0)).quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP):f}"


def plain_text(value: float) -> str:
    """A coordinate or threshold without floating point's noise: 1.65, not 1.6500000000000001."""
    return f"{value:.14g}"


def label_text(label: Label) -> str:
    return str(label).lower() if isinstance(label, bool) else str(label)


def name_features(given: Sequence[str] | None, count: int) -> list[str]:
    """The caller's names, then x and y or x1, x2, x3..."""
    usual = ["x", "y"][:count] if count <= 2 else [f"x{place + 1}" for place in range(count)]
    return [name or default for name, default in zip([*(given or ()), *[""] * count], usual, strict=False)]


def describe_learner(learner: Mapping[str, Any], names: Sequence[str]) -> str:
    if "label" in learner:
        return f"always {label_text(learner['label'])}"
    test = f"{names[learner['feature']]} <= {plain_text(learner['threshold'])}"
    leaves = _leaf_count(learner)
    if leaves > 2:
        return f"tree of {leaves} leaves, first split {test}"
    left, right = (label_text(learner[side]["label"]) for side in ("left", "right"))
    return f"if {test} then {left} else {right}"


def _leaf_count(node: Mapping[str, Any]) -> int:
    return 1 if "label" in node else _leaf_count(node["left"]) + _leaf_count(node["right"])
