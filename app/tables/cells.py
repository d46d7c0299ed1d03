"""What the text of one cell means: a number, a missing value, or just text."""

import math
import re

_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
_NO_LABEL = {"", "na", "n/a", "nan", "<na>", "null", "?", "？", *_ERRORS}
# "-" and "None" are good names for a class, but not for a number.
_NO_NUMBER = {*_NO_LABEL, "-", "--", "—", "–", ".", "/", "none", "missing", "缺失", "无"}

# Not NFKC, which would also read 10² as 102.
_ASCII = str.maketrans(
    {
        **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
        **dict.fromkeys("−–", "-"),
        **dict.fromkeys("\u00a0\u2009\u202f\u3000", " "),
        "。": ".",
    }
)


def _number_pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{grouping} '’][0-9]{{3}})+)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][+-]?[0-9]+)?")


_WITH_POINT = _number_pattern(".", ",")
_WITH_COMMA = _number_pattern(",", ".")
_PLAIN = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]+)?")
_AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_POINT_TO_PYTHON = str.maketrans("", "", ", '’")
_COMMA_TO_PYTHON = str.maketrans(",", ".", ". '’")


def narrow(text: str) -> str:
    """`text` with full-width characters and typographic minus signs in their ASCII forms."""
    return text if text.isascii() else text.translate(_ASCII)


def number(cell: str) -> float | None:
    """A cell's finite value, or None. The one mark in an ambiguous number is taken as the decimal mark."""
    if _PLAIN.fullmatch(cell):
        return float(cell)
    text = narrow(cell)
    if _AMBIGUOUS.fullmatch(text):
        return float(text.replace(",", "."))
    for pattern, to_python in ((_WITH_POINT, _POINT_TO_PYTHON), (_WITH_COMMA, _COMMA_TO_PYTHON)):
        if pattern.fullmatch(text) and math.isfinite(value := float(text.translate(to_python))):
            return value
    return None


def ambiguous_mark(cell: str) -> str | None:
    """The mark in 1,234 or 1.234, which could set off decimals or thousands; None for other numbers."""
    text = narrow(cell)
    return text[-4] if _AMBIGUOUS.fullmatch(text) else None


def decimal_mark(cell: str) -> str | None:
    """The decimal mark that a number cannot be read without; None if either will do."""
    text = narrow(cell)
    if not _WITH_COMMA.fullmatch(text):
        return "."
    return None if _WITH_POINT.fullmatch(text) else ","


def is_number(cell: str) -> bool:
    """Whether a cell is written as a number, with either decimal mark."""
    text = narrow(cell)
    return bool(_WITH_POINT.fullmatch(text) or _WITH_COMMA.fullmatch(text))


def lacks_number(cell: str) -> bool:
    """Whether a cell among numbers says that its value is missing."""
    return cell.lower() in _NO_NUMBER


def lacks_label(cell: str) -> bool:
    """Whether a cell among labels says that its value is missing."""
    return cell.lower() in _NO_LABEL
