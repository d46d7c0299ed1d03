"""Which columns to use: the user's, or a proposal."""

from adaboost import InputError

from .columns import MOST_CLASSES, Column
from .names import names_axis, names_label, words
from .notes import clip, listing

# Without a telling name, more different values than these are a measurement or a name, not a class.
_MOST_WHOLE_CLASSES = 10
_MOST_TEXT_CLASSES = 30


def find_column(columns: list[Column], wanted: str | int, field: str) -> Column:
    """The column of that name, else of that name loosely spelt, else at that place, counting from 1."""
    text = str(wanted).strip()
    for matches in (
        [column for column in columns if column.name == text],
        [column for column in columns if words(column.name) == words(text) != ""],
        [column for place, column in enumerate(columns, 1) if str(place) == text],
    ):
        if len(matches) == 1:
            return matches[0]
    names = listing([column.name for column in columns])
    raise InputError(
        "unknown_column",
        f'There is no column "{clip(text)}". Choose from: {names}.',
        (field,),
        column=clip(text),
        names=names,
    )


def check_choice(features: list[Column], label: Column) -> None:
    """Refuse columns that cannot do the job they were chosen for."""
    for place, column in enumerate(features):
        name = clip(column.name)
        if column is label or column in features[:place]:
            msg = f'The column "{name}" is chosen twice. Choose a different one for each part.'
            raise InputError("column_twice", msg, column=name)
        if not column.usable_as_feature:
            msg = f'The column "{name}" holds text or row numbers. Choose a column of measurements.'
            raise InputError("not_a_feature", msg, column=name)
    if not label.usable_as_label:
        raise InputError(
            "not_a_label",
            f'The column "{clip(label.name)}" cannot be the label: classes are words or whole numbers, '
            f"at most {MOST_CLASSES} different ones, and not row numbers. Choose another column.",
            ("label",),
            column=clip(label.name),
            limit=MOST_CLASSES,
        )


def propose_label(columns: list[Column]) -> Column:
    """A column named as a label; else one of few values, at the table's edge if possible."""
    columns = [column for column in columns if column.kind != "row_number"]
    named = [column for column in columns if names_label(column.name)]
    if named:
        return max(reversed(named), key=lambda c: (c.usable_as_label, words(c.name) == "label"))

    def merit(column: Column) -> tuple[bool, ...]:
        # Classes are coded 0, 1, 2 or -1, 1; a few large values are years or sizes.
        coded = column.kind == "text" or max(map(abs, column.values)) <= _MOST_WHOLE_CLASSES
        return (
            column.classes > 1,
            coded,
            words(column.name) == "y",
            column is columns[-1],
            column is columns[0],
        )

    candidates = [column for column in columns if _could_be_label(column, columns)]
    if not candidates:
        raise InputError(
            "no_label_column",
            "No column looks like a label, that is, a few repeated words or whole numbers. "
            "Add such a column, or choose one.",
            ("label",),
        )
    if any(words(column.name) == "x" for column in columns):
        candidates = [column for column in candidates if not _is_coordinate(column, candidates, columns[-1])]
    return max(reversed(candidates), key=merit)


def _is_coordinate(column: Column, candidates: list[Column], last: Column) -> bool:
    """Beside x, a y of small whole numbers is the label only where no other column is as likely to be."""
    rivals = [other for other in candidates if words(other.name) != "y" and other.classes > 1]
    outdone = any(other is last or other.classes <= column.classes for other in rivals)
    return words(column.name) == "y" and outdone


def _could_be_label(column: Column, columns: list[Column]) -> bool:
    last_of_few = len(columns) <= 3 and column is columns[-1]
    if not column.usable_as_label or (names_axis(column.name) and words(column.name) != "y"):
        return False
    if column.classes == 1:
        return last_of_few
    most = _MOST_TEXT_CLASSES if column.kind == "text" else _MOST_WHOLE_CLASSES
    rows = len(column.cells)
    return column.classes <= min(most, max(rows // 2, 3 if last_of_few else 2))


def propose_features(columns: list[Column], count: int | None) -> list[Column]:
    """The `count` columns best worth plotting, or with None all that are numeric, in the table's order."""
    numeric = [column for column in columns if column.kind in ("whole", "continuous")]
    if not numeric:
        raise InputError(
            "no_feature_column",
            "Besides the label, no column holds measurements. Add a column of numbers, or choose one.",
            ("x",),
        )

    def merit(column: Column) -> tuple[bool, ...]:
        varied = len(column.values) > _MOST_WHOLE_CLASSES
        return names_axis(column.name), len(column.values) > 1, column.kind == "continuous", varied

    best = sorted(numeric, key=merit, reverse=True)[:count]
    if sorted(words(column.name) for column in best) == ["x", "y"]:
        return sorted(best, key=lambda column: words(column.name))
    return [column for column in numeric if column in best]
