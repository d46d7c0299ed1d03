"""Column names that say what a column is for, in English and Chinese."""

import re

from .cells import narrow

_LABEL = re.compile(
    r"(.* )?(labels?|class|classes|target|species|variety|outcome)( name| label| id)?|category|diagnosis"
    r"|survived|.*(类别|類別|标签|標籤|标记)|分类|种类|类|好瓜|是否.*"
)
_ROW_NUMBER = re.compile(
    r"(.* )?id|index|idx|no|nr|row|row ?(number|names?)|number|unnamed 0|.*(编号|編號|序号|序號|学号)|行号"
)
_AXIS = re.compile(r"[xy] ?[0-9]*")
_SUMMARY = {"total", "totals", "sum", "mean", "average", "合计", "总计", "平均", "平均值"}


def words(name: str) -> str:
    """A name in lower-case words: PassengerId and passenger_id both give "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", narrow(name))
    return re.sub(r"[\W_]+", " ", spaced).strip().lower()


def names_label(name: str) -> bool:
    """Whether a column of this name holds the classes."""
    return bool(_LABEL.fullmatch(words(name)))


def names_row_number(name: str) -> bool:
    """Whether a column of this name numbers the rows."""
    return name in ("#", "№") or bool(_ROW_NUMBER.fullmatch(words(name)))


def names_axis(name: str) -> bool:
    """Whether this is x, y, x1 or the like."""
    return bool(_AXIS.fullmatch(words(name)))


def names_summary(cell: str) -> bool:
    """Whether a row that starts with this cell sums up the rows above it."""
    return words(cell) in _SUMMARY
