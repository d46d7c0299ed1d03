"""Column names that say what a column is for, mostly in English and Chinese."""

import re
import unicodedata

# What the points export calls its columns that are neither feature nor label.
ID_COLUMN, WEIGHT_COLUMN, SET_COLUMN, OWN_COLUMN = "id", "sample_weight", "set", "adaboost"
TARGET_COLUMN = "target"

_LABEL = r"(labels?|class|classes|target|species|variety|outcome)( name| label| id)?"
_SURE_LABEL = re.compile(rf"{_LABEL}|diagnosis|survived|类别|類別|标签|標籤|标记|分类|种类|类|好瓜")
_LIKELY_LABEL = re.compile(rf".* {_LABEL}|category|.*(类别|類別|标签|標籤|标记)|是否.*")
_ID = re.compile(r"(.* )?id|id .*|row ?(number|names?)|unnamed 0|.*(编号|編號|序号|序號|学号)|行号")
# These also name measurements: NO is a gas, and an index may be a price index.
_COUNTER = re.compile(r"index|idx|row|(.* )?(no|nr|number)")
_SUMMARY = re.compile(r"(grand )?totals?|sum|mean|average|gesamt|summe|合计|总计|总和|平均|平均值|均值")


def words(name: str) -> str:
    """A name in lower-case words: PassengerId and passenger_id both give "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return re.sub(r"[\W_]+", " ", spaced).strip().lower()


def names_label(name: str) -> int:
    """How surely a column of this name holds the classes: label 3, target 2, NYHA class 1, age 0."""
    text = words(name)
    return 3 if text == "label" else 2 if _SURE_LABEL.fullmatch(text) else bool(_LIKELY_LABEL.fullmatch(text))


def names_row_number(name: str) -> int:
    """How surely a column of this name numbers the rows: id 2, no 1, age 0."""
    return 2 if name in ("#", "№") or _ID.fullmatch(words(name)) else bool(_COUNTER.fullmatch(words(name)))


def names_axis(name: str) -> bool:
    """Whether this is x, y, x1 or the like."""
    return bool(re.fullmatch(r"[xy] ?[0-9]*", words(name)))


def names_summary(cell: str) -> bool:
    """Whether a row that starts with this cell sums up the rows above it."""
    return bool(_SUMMARY.fullmatch(words(cell)))
