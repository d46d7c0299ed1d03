"""Keeps users' text as text in LaTeX and in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from ..core.wording import SUBSCRIPTS

_LATEX = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "#$%&_{}"},
        **{chr(code): " " for code in (*range(32), *range(127, 160))},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # At the start of a table row these would be read as arguments of the line break before it.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        # These would join their neighbours in ligatures.
        "-": "-{}",
        "`": "{}`",
        # The page's own signs, which pdfLaTeX has only as mathematics.
        "−": "$-$",
        "≤": r"$\le$",
        **{sign: f"$_{digit}$" for digit, sign in enumerate(SUBSCRIPTS)},
    }
)
_CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")

# A spreadsheet runs a cell that starts with one of these signs, unless it is a bare sign or a number.
_FORMULA = re.compile(r"(?![+-](\d+\.?\d*([eE][+-]?\d+)?)?\Z)\s*[=+\-@＝＋－＠]")
_DATE_LIKE = re.compile(r"\d+[/-]\d+\Z")


def latex_text(text: object) -> str:
    """LaTeX source that prints `text` as it stands."""
    return str(text).translate(_LATEX)


def latex_document(body: str) -> str:
    """A whole document, whose first line names the program that can set its characters."""
    packages = [r"\usepackage[margin=16mm]{geometry}", r"\usepackage{longtable,tabularx}"]
    if _CHINESE.search(body):
        packages.append(r"\usepackage[scheme=plain,linespread=1]{ctex}")
    program = "pdflatex" if body.isascii() else "xelatex"
    start = [f"% !TeX program = {program}", r"\documentclass[a4paper]{article}", *packages]
    return "\n".join([*start, r"\begin{document}", body, r"\end{document}", ""])


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV that Excel opens as UTF-8 (hence the byte-order mark), with no cell taken for a formula."""
    out = io.StringIO()
    csv.writer(out).writerows([_cell(value) for value in row] for row in rows)
    return "\ufeff" + out.getvalue()


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    if _FORMULA.match(value):
        return "'" + value
    # Without the space, Excel turns the fraction 1/8 into the 8th of January.
    return " " + value if _DATE_LIKE.match(value) else value
