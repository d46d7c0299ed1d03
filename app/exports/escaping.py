"""Keeps users' text as text in LaTeX and in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from ..core.wording import SUBSCRIPTS

_SIGNS = {"≤": "le", "÷": "div", "∞": "infty", "α": "alpha", "ε": "varepsilon"}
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
        **{sign: rf"$\{name}$" for sign, name in _SIGNS.items()},
        **{sign: f"$_{digit}$" for digit, sign in enumerate(SUBSCRIPTS)},
    }
)
# \fitted{...} shrinks what is wider than the line.
_FITTED = r"\newcommand{\fitted}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}"
_CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")

# A spreadsheet runs a cell that starts with one of these signs, unless it is a bare sign or a number.
_FORMULA = re.compile(r"(?![+-](\d+\.?\d*([eE][+-]?\d+)?)?\Z)\s*[=+\-@＝＋－＠]")
# Where the list separator is not a comma, a cell also starts after one of these marks, even within quotes.
_INNER_FORMULA = re.compile(r"(?<=[;\t\r\n])(?=[ \"]*[=+\-@＝＋－＠])")
_DATE_LIKE = re.compile(r"\d+[/-]\d+\Z")


def latex_text(text: object) -> str:
    """LaTeX source that prints `text` as it stands. A line may break within a very long word."""
    pieces = re.split(r"(\S{20})(?=\S)", str(text))
    return "".join(piece.translate(_LATEX) + r"\allowbreak{}" * (i % 2) for i, piece in enumerate(pieces))


def latex_document(body: str) -> str:
    """A whole document, whose first line names the program that can set its characters."""
    packages = [r"\usepackage[margin=16mm]{geometry}", r"\usepackage{graphicx,tabularx}"]
    if _CHINESE.search(body):
        packages.append(r"\usepackage[scheme=plain,linespread=1]{ctex}")
    program = "pdflatex" if body.isascii() else "xelatex"
    start = [f"% !TeX program = {program}", r"\documentclass[a4paper]{article}", *packages]
    return "\n".join([*start, _FITTED, r"\begin{document}", body, r"\end{document}", ""])


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV that Excel opens as UTF-8 (hence the byte-order mark), with no cell taken for a formula."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return "\ufeff" + out.getvalue()


def guarded(text: str) -> str:
    """`text` as a cell that a spreadsheet shows as text, whichever separator it expects."""
    cell = _INNER_FORMULA.sub("'", text)
    if _FORMULA.match(text):
        return "'" + cell
    # Without the space, Excel turns the fraction 1/8 into the 8th of January.
    return " " + cell if _DATE_LIKE.match(cell) else cell
