"""The parts of a reading. The query, the flags, `read_table`'s keywords and the dialog all come from here."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, NonNegativeInt

from ..core.requests import RequestModel

Format = Literal["text", "arff", "libsvm", "json", "workbook"]
Decimal = Literal["point", "comma"]
Separator = Literal["comma", "semicolon", "tab", "space", "bar", "wide_comma", "wide_semicolon"]
# The parts that say how cells are written, and so hold for a file of labels or of test points too.
SPELLING = {"encoding", "language", "decimal", "missing"}
# A query gives a list of one as a bare value.
_LISTED = BeforeValidator(lambda value: [value] if isinstance(value, str | int) else value)
Texts = Annotated[list[str], _LISTED]
Numbers = Annotated[list[int], _LISTED]


def _part(meaning: str) -> Any:
    return Field(None, description=meaning)


class Reading(RequestModel):
    """How to read a file. The reader proposes what is left out. Give a column by name or by place from 1."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    format: Format | None = _part("The kind of file.")
    encoding: str | None = _part("The encoding of text, such as utf-8, gb18030 or big5.")
    language: str | None = _part("The user's language, such as zh or de, for text that is not Unicode.")
    sheet: str | None = _part("The name of a workbook's sheet.")
    separator: Separator | None = _part("What stands between the values of a row.")
    decimal: Decimal | None = _part("The decimal mark in 1.234 or 1,234.")
    turned: bool | None = _part("Whether the table has a column for each point.")
    header: NonNegativeInt | None = _part("The row that names the columns, or 0 for none.")
    skip: Numbers | None = _part("Rows to leave out, besides titles and totals.")
    missing: Texts | None = _part("The marks that stand for a missing value.")
    label: str | None = _part("The column that holds the classes, or empty for none.")
    target: str | None = _part("The column of numbers to predict, in place of classes, or empty for none.")
    x: str | None = _part("The first of two features; without y, the only one.")
    y: str | None = _part("The second feature.")
    features: Texts | None = _part("Any number of features, in place of x and y.")
    categorical: Texts | None = _part("Columns to read as categories, not as numbers.")
    id: str | None = _part("The column that names the rows, or empty for none.")
    weight: str | None = _part("The column of starting weights, or empty for none.")
    subset: str | None = _part("The column that says train or test, or empty for none.")
    ignore: Texts | None = _part("Columns that are not to be proposed for anything.")

    def spelling(self) -> "Reading":
        return Reading(**self.model_dump(include=SPELLING))
