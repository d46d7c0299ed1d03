"""Features, and how one column of a caller's cells becomes numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from ..arrays import Floats, Json
from ..checks import is_number
from ..errors import InputError, quoted

Category: TypeAlias = str | int | float
# More than this is a column of names or ids, which a tree would only learn by heart.
MOST_CATEGORIES = 1000
# From here on float64 does not hold every whole number.
LARGEST_EXACT = 2**53


@dataclass(frozen=True)
class Feature:
    """A number, or one of `categories`. `missing` tells whether training met a missing value.

    In a column a missing number is NaN. A category is its place among `categories`, and the next place
    stands for a missing value. `name` is a DataFrame's.
    """

    name: Any = None
    categories: tuple[Category, ...] | None = None
    missing: bool = False

    @cached_property
    def places(self) -> dict[Category | None, int]:
        return {category: place for place, category in enumerate((*(self.categories or ()), None))}

    def as_json(self) -> Json:
        categories = None if self.categories is None else list(self.categories)
        kind = "number" if categories is None else "category"
        return {"kind": kind, "categories": categories, "missing": self.missing}

    def cells(self, column: Floats) -> list[Any]:
        """A column as a caller would write it; None is a missing value."""
        if self.categories is not None:
            return [*map([*self.categories, None].__getitem__, map(int, column))]
        return [None if math.isnan(value) else value for value in column.tolist()]

    @property
    def is_text(self) -> bool:
        return bool(self.categories and isinstance(self.categories[0], str))


class Column:
    """One feature's cells, checked: finite numbers or text, not both, with None for a missing value."""

    def __init__(self, cells: Sequence[Any], field: str, place: int) -> None:
        self.field, self.place = field, place
        kinds = set(map(type, cells))
        if not (kinds <= {str, type(None)} or (kinds <= {int, float} and _all_finite(cells))):
            cells = [self._plain(row, cell) for row, cell in enumerate(cells)]
            kinds = set(map(type, cells))
        self.cells = cells
        self.has_missing = type(None) in kinds
        self.has_text = str in kinds
        self.has_numbers = bool(kinds - {str, type(None)})
        if self.has_text and self.has_numbers:
            # The odd cell is the one of the rarer kind.
            texts = sum(type(cell) is str for cell in cells)
            self._refuse_kind(text=2 * texts <= len(cells) - cells.count(None))

    def _plain(self, row: int, cell: Any) -> Any:
        cell = cell.item() if isinstance(cell, np.generic) else cell
        if cell is None or type(cell).__name__ == "NAType" or (isinstance(cell, float) and math.isnan(cell)):
            return None
        # pandas.cut makes categories that are intervals.
        if isinstance(cell, str) or type(cell).__name__ == "Interval":
            return str(cell)
        if not isinstance(cell, bool) and not is_number(cell):
            raise not_finite(self.field, row, cell)
        return int(cell) if isinstance(cell, int) else float(cell)

    def _refuse_kind(self, *, text: bool) -> None:
        row = next(i for i, cell in enumerate(self.cells) if cell is not None and (type(cell) is str) == text)
        if text:
            raise not_finite(self.field, row, self.cells[row])
        message = "holds {value}, but feature {feature} is text. Give text, or no value."
        raise self._refusal("number_among_text", message, row)

    def _refusal(self, type: str, message: str, row: int) -> InputError:
        facts = {"field": self.field, "row": row + 1, "feature": self.place, "value": quoted(self.cells[row])}
        message = f"Row {row + 1} of {self.field} {message.format(**facts)}"
        return InputError(type, message, (self.field, row), **facts)

    def feature(self, name: Any, categorical: bool) -> Feature:
        """The feature that these training cells make."""
        if not (self.has_text or (categorical and self.has_numbers)):
            self._refuse_merged_integers()
            return Feature(name, None, self.has_missing)
        distinct = sorted(set(self.cells) - {None})
        if len(distinct) > MOST_CATEGORIES:
            raise InputError(
                "too_many_categories",
                f"Feature {self.place} has {len(distinct)} categories; the limit is {MOST_CATEGORIES}. "
                "Leave out a column of names or ids.",
                (self.field,),
                feature=self.place,
                count=len(distinct),
                limit=MOST_CATEGORIES,
            )
        whole = (int(c) if isinstance(c, float) and c.is_integer() and abs(c) < 1e15 else c for c in distinct)
        return Feature(name, tuple(whole), self.has_missing)

    def _refuse_merged_integers(self) -> None:
        firsts: dict[float, Any] = {}
        for row, cell in enumerate(self.cells):
            if cell and abs(cell) >= LARGEST_EXACT and firsts.setdefault(float(cell), cell) != cell:
                message = (
                    "holds {value}, which has too many digits to be told from another value of feature "
                    "{feature}. Subtract the least value from that feature, or use a larger unit."
                )
                raise self._refusal("too_many_digits", message, row)

    def encoded(self, feature: Feature) -> tuple[Floats, Feature]:
        """The numbers, and the feature that explains them: this one, with any new categories added."""
        if self.has_missing and not feature.missing:
            message = "has no value for feature {feature}, which had none missing in training. Give a value."
            raise self._refusal("unexpected_missing", message, self.cells.index(None))
        if feature.categories != () and (self.has_numbers if feature.is_text else self.has_text):
            self._refuse_kind(text=self.has_text)
        if feature.categories is None:
            return np.array(self.cells, np.float64), feature
        if new := [cell for cell in dict.fromkeys(self.cells) if cell not in feature.places]:
            feature = replace(feature, categories=(*feature.categories, *new))
        return np.array([*map(feature.places.__getitem__, self.cells)], np.float64), feature


def _all_finite(numbers: Sequence[float]) -> bool:
    try:
        return bool(np.isfinite(np.array(numbers, np.float64)).all())
    except OverflowError:
        return False


def not_finite(field: str, row: int, value: Any) -> InputError:
    return InputError(
        "not_finite",
        f"Row {row + 1} of {field} holds {quoted(value)}. Give a finite number, or remove the row.",
        (field, row),
        field=field,
        row=row + 1,
        value=quoted(value),
    )
