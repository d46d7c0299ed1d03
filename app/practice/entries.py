"""A number as a student types it, and how near it must come."""

import math
import re
from dataclasses import dataclass

from ..tables.cells import narrow

# With a Chinese input method, the slash key types 、
_SIGNS = str.maketrans({",": ".", "÷": "/", "⁄": "/", "∕": "/", "、": "/"})
_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_ENTRY = re.compile(rf"([+-]?{_DECIMAL})(?:[eE]([+-]?[0-9]{{1,3}})| ?/ ?({_DECIMAL})| ?(%))?")

_FEWEST_DECIMALS = 2
# Room for rounding in steps that the student does not write down, such as z.
_DECIMAL_SLACK = 0.01
# A fraction is meant to be exact, but must still pass where the problem itself asks for rounding.
_FRACTION_SLACK = 0.002


@dataclass(frozen=True)
class Entry:
    """`decimals` is how many were typed; None for a fraction of whole numbers."""

    value: float
    decimals: int | None

    def fits(self, target: float) -> bool:
        """Whether this is `target`, rounded or cut off. 0.7 counts as 0.70, and nothing rounds to 0."""
        miss = abs(self.value - target)
        if self.decimals is None or self.value == 0:
            return miss <= _FRACTION_SLACK * abs(target)
        # Just under one unit of the last place, so that 0.21 does not pass for 0.2.
        unit = 0.999 * 10.0 ** -max(self.decimals, _FEWEST_DECIMALS)
        return miss <= max(unit, _DECIMAL_SLACK * abs(target))

    def fits_coarsely(self, target: float) -> bool:
        """Whether this is `target` rounded too far."""
        return self.decimals is not None and abs(self.value - target) <= 0.5 * 10.0**-self.decimals < 0.1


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
