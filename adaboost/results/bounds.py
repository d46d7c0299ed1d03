"""The box that regions tile."""

import math
import sys
from typing import Any, TypeAlias

import numpy as np

from ..checks import is_number, read_fields
from ..data.points import Points
from ..data.sample import Sample
from ..errors import InputError

Bounds: TypeAlias = dict[str, list[float]]

AXES = ("x", "y")
PADDING = 0.1


def _has_a_plane(x: Points) -> bool:
    return len(x.features) <= len(AXES) and not x.has_categories


def default_bounds(*samples: Sample) -> Bounds | None:
    """The box around the points, padded by 10%. None unless there are one or two numeric features."""
    if not _has_a_plane(samples[0].x):
        return None
    columns = np.hstack([sample.x.columns for sample in samples])
    # These pass over missing values.
    lows, highs = (np.nan_to_num(extreme.reduce(columns, 1)).tolist() for extreme in (np.fmin, np.fmax))
    return dict(zip(AXES, map(_padded, lows, highs), strict=False))


def _padded(low: float, high: float) -> list[float]:
    pad = 2 * PADDING * (high / 2 - low / 2) if low < high else max(PADDING * abs(low), 0.5)
    # Always at least one double wider, since a region is open below; never infinite.
    return [
        max(min(low - pad, math.nextafter(low, -math.inf)), -sys.float_info.max),
        min(max(high + pad, math.nextafter(high, math.inf)), sys.float_info.max),
    ]


def read_bounds(bounds: Any, x: Points) -> Bounds | None:
    """A caller's bounds. With one feature `y` is ignored."""
    if not _has_a_plane(x):
        return None
    fields = read_fields(bounds, AXES, "bounds")
    checked = {}
    for axis in AXES[: len(x.features)]:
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
