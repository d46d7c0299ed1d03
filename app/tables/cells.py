"""What the text of one cell means: a number, a missing value, or just text."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection

_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
MISSING_TEXT = frozenset({"", "na", "n/a", "nan", "<na>", "null", "?", "？", *_ERRORS})
# "-" and "None" are good names for a class, but not for a number.
MISSING_NUMBER = MISSING_TEXT | {"-", "--", "—", "–", ".", "/", "none", "missing", "缺失", "无"}

# Not NFKC, which would also read 10² as 102.
_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–。\u00a0\u2009\u202f\u3000", "--.    "
)
_WHOLE = r"[0-9]+|[1-9][0-9]{0,2}(?:[%s '’][0-9]{3})+"
_WITH_POINT, _WITH_COMMA = (
    re.compile(rf"[+-]?(?:(?:{_WHOLE % grouping})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][+-]?[0-9]+)?")
    for mark, grouping in (".,", ",.")
)
_TO_PYTHON = {_WITH_POINT: str.maketrans("", "", ", '’"), _WITH_COMMA: str.maketrans(",", ".", ". '’")}
_PLAIN = re.compile(r"-?[0-9]{1,30}(?:[.,][0-9]+)?")
_AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_FRACTION = re.compile(r"([+-]?[0-9]{1,15}) ?/ ?([1-9][0-9]{0,14})")
_SIGN = r'[^\W\d]|[%‰°℃℉$€£¥/"″㎀-㏟]'
_UNIT = re.compile(rf"[-+(]?([$€£¥￥]) ?[-0-9., ]+\)?|[-+(]?[0-9.][0-9., ]{{0,30}}((?:{_SIGN}){{1,8}})")
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
_GUARD = re.compile(r"\A'(?=\s*[=+\-@＝＋－＠])")


def narrow(text: str) -> str:
    """`text` with full-width characters and typographic minus signs in their ASCII forms."""
    return text if text.isascii() else text.translate(_ASCII)


def plain_text(cell: str) -> str:
    """A name or label as it was typed: unguarded, and with accents in one form."""
    return unicodedata.normalize("NFC", _GUARD.sub("", cell))


def digits(cell: str, unit: str = "") -> str:
    """A number's text without its `unit`, and with an accountant's (1.5) or 1.5- as -1.5."""
    text = narrow(cell).replace(unit, "").strip()
    negative = text[:1] + text[-1:] == "()" or (text[-1:] == "-" and text[:1].isdigit())
    return "-" + text.removeprefix("(")[:-1] if negative else text


def number(cell: str, unit: str = "") -> float | None:
    """A cell's finite value, or None. The one mark in an ambiguous number is taken as the decimal mark."""
    if not unit and _PLAIN.fullmatch(cell):
        return float(cell.replace(",", "."))
    text = digits(cell, unit)
    # A bare 0.8 among percentages may be on another scale, but a bare 0 is 0 on any.
    if unit not in narrow(cell) and text != "0":
        return None
    if is_ambiguous(text):
        return float(text.replace(",", "."))
    for pattern, to_python in _TO_PYTHON.items():
        if pattern.fullmatch(text) and math.isfinite(value := float(text.translate(to_python))):
            return value
    return int(parts[1]) / int(parts[2]) if (parts := _FRACTION.fullmatch(text)) else None


def is_number(cell: str) -> bool:
    return number(cell) is not None


def unit_of(cell: str) -> str:
    """The kg in 55 kg, the % in 80% or the $ in $5. Empty for any other cell."""
    match = _UNIT.fullmatch(narrow(cell))
    return (match[1] or match[2]) if match else ""


def usual_unit(cells: Collection[str]) -> str:
    """The unit that more than half of the different cells have, if any."""
    units = Counter(unit_of(cell) for cell in set(cells) if cell.lower() not in MISSING_NUMBER)
    return next((unit for unit, count in units.items() if 2 * count > units.total()), "")


def is_value(cell: str) -> bool:
    """Whether a cell is a number, with or without a unit."""
    return is_number(cell) or bool(unit_of(cell))


def is_ambiguous(text: str) -> bool:
    """Whether the mark in a number could set off decimals or thousands, as in 1,234 and 1.234."""
    return bool(_AMBIGUOUS.fullmatch(text))


def decimal_marks(cells: Collection[str], unit: str) -> set[str]:
    """The decimal marks that some of these numbers cannot be read without."""
    signs = narrow("".join(cells))
    return {
        mark
        for mark, sign, other in (("point", ".", _WITH_COMMA), ("comma", ",", _WITH_POINT))
        if sign in signs and any(sign in (t := digits(c, unit)) and not other.fullmatch(t) for c in cells)
    }
