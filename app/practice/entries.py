"""A number as a student types it, and how near it must come."""

import math
import re
from dataclasses import dataclass

from ..tables.cells import narrow

# With a Chinese input method, the slash key types 、
_SIGNS = str.maketrans({",": ".", "÷": "/", "⁄": "/", "∕": "/", "、": "/"})
_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_ENTRY = re.compile(rf"([+-]?{_DECIMAL})(?:[eE]([+-]?[0-9]{{1,3}})| ?/ ?({_DECIMAL})| ?(%))?")

# Calculators differ in their last digits.
_FEWEST_DECIMALS, _MOST_DECIMALS = 2, 6
_NEAR = 0.01
# Floating point's dust must not tip a half.
_DUST = 1e-9
# A fraction is meant to be exact, but must still pass where the problem itself asks for rounding.
_FRACTION_SLACK = 0.002


@dataclass(frozen=True)
class Entry:
    """`decimals` is how many were typed; None for a fraction of whole numbers."""

    value: float
    decimals: int | None

    @property
    def unit(self) -> float:
        """The size of the last place; 0 for a fraction or a zero, which are meant exactly."""
        if self.decimals is None or self.value == 0:
            return 0
        return 10.0 ** -min(max(self.decimals, _FEWEST_DECIMALS), _MOST_DECIMALS)

    def fits(self, target: float) -> bool:
        """Whether this is `target`, rounded or cut off. 0.7 counts as 0.70, and nothing rounds to 0."""
        if not self.unit:
            return abs(self.value - target) <= _FRACTION_SLACK * abs(target)
        dropped = (target - self.value) * math.copysign(1, target) / self.unit
        return -0.5 - _DUST <= dropped < 1 - _DUST

    def is_near(self, target: float) -> bool:
        """Whether this was meant to be `target`, though its last digits may be off."""
        reach = max((1 - _DUST) * self.unit, _NEAR * abs(target))
        return abs(self.value - target) <= reach if self.unit else self.fits(target)

    def fits_coarsely(self, target: float) -> bool:
        """Whether this is `target` rounded too far."""
        if self.decimals is None or self.value == 0:
            return False
        return abs(self.value - target) <= 0.5 * 10.0**-self.decimals


def read_entry(text: str) -> Entry | None:
    """A decimal, a fraction or a percentage; None for anything else."""
    match = _ENTRY.fullmatch(" ".join(narrow(text).translate(_SIGNS).split()))
    if not match:
        return None
    number, exponent, divisor, percent = match.groups()
    if divisor:
        if not float(divisor):
            return None
        return Entry(float(number) / float(divisor), 4 if "." in number + divisor else None)
    shift = -2 if percent else int(exponent or 0)
    value = float(f"{number}e{shift}")
    return Entry(value, max(len(number.partition(".")[2]) - shift, 0)) if math.isfinite(value) else None
