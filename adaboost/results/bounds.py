"""The box that regions tile."""

import math
import sys
from typing import Any, TypeAlias

from ..checks import is_number, read_fields
from ..data.sample import Sample
from ..errors import InputError

Bounds: TypeAlias = dict[str, list[float]]

AXES = ("x", "y")
PADDING = 0.1


def default_bounds(*samples: Sample) -> Bounds | None:
    """The box around the points, padded by 10%. None past two features."""
    if len(samples[0].x.columns) > len(AXES):
        return None
    return {
        axis: _padded(
            min(float(sample.x.columns[feature].min()) for sample in samples),
            max(float(sample.x.columns[feature].max()) for sample in samples),
        )
        for feature, axis in enumerate(AXES[: len(samples[0].x.columns)])
    }


def _padded(low: float, high: float) -> list[float]:
    pad = 2 * PADDING * (high / 2 - low / 2) if low < high else max(PADDING * abs(low), 0.5)
    # Always at least one double wider, since a region is open below; never infinite.
    return [
        max(min(low - pad, math.nextafter(low, -math.inf)), -sys.float_info.max),
        min(max(high + pad, math.nextafter(high, math.inf)), sys.float_info.max),
    ]


def read_bounds(bounds: Any, feature_count: int) -> Bounds | None:
    """A caller's bounds. With one feature `y` is ignored; past two there are none."""
    if feature_count > len(AXES):
        return None
    fields = read_fields(bounds, AXES, "bounds")
    checked = {}
    for axis in AXES[:feature_count]:
        ends = fields.get(axis)
        is_pair = isinstance(ends, list | tuple) and len(ends) == 2 and all(map(is_number, ends))
        checked[axis] = [float(end) for end in fields[axis]] if is_pair else []
        if not is_pair or checked[axis][0] >= checked[axis][1]:
            raise InputError(
                "bad_bounds",
                f"bounds.{axis} must be two finite numbers, the lower first.",
                ("bounds", axis),
                axis=axis,
            )
    return checked
