"""Turns the cells of the chosen columns into numbers and labels; None stands for a missing value."""

from collections import Counter
from collections.abc import Callable

from adaboost import InputError

from .cells import ambiguous_mark, lacks_label, lacks_number, narrow
from .columns import Column, plain_text
from .notes import Note, clip, note

Label = bool | int | str


def column_numbers(
    column: Column, rows: list[int], table_marks: Callable[[], set[str]], notes: list[Note]
) -> list[float | None]:
    """A column's numbers. The table's decimal marks settle 1,234 where the column's own do not."""
    name, values = clip(column.name), dict(column.numbers)
    for cell in column.distinct:
        if cell not in values and not lacks_number(cell):
            raise _not_a_number(cell, name, rows[column.cells.index(cell)])
    doubtful = {cell: mark for cell in values if (mark := ambiguous_mark(cell))}
    marks = (column.marks or table_marks()) if doubtful else set()
    for cell, mark in doubtful.items():
        if mark == "," and marks == {"."} and column.groups_thousands:
            values[cell] = float(round(values[cell] * 1000))
        # Where decimals are not plainly written with commas, 1.234 has its usual meaning and 1,234 has none.
        elif (mark == ",") != (marks == {","}):
            raise _ambiguous(cell, values[cell], name, rows[column.cells.index(cell)])
    if example := next((cell for cell, mark in doubtful.items() if mark == ","), None):
        value = f"{values[example]:g}"
        msg = f'In the column "{name}", {example} is read as {value}, and the others alike.'
        notes.append(note("comma_read", msg, column=name, value=example, number=value))
    return list(map(values.get, column.cells))


def _ambiguous(cell: str, value: float, name: str, row: int) -> InputError:
    small, large = f"{value:g}", f"{value * 1000:g}"
    return InputError(
        "ambiguous_number",
        f'Row {row}, column "{name}": {cell} could be {small} or {large}. '
        "Save the numbers with decimal points and without thousands separators.",
        row=row,
        column=name,
        value=cell,
        small=small,
        large=large,
    )


def _not_a_number(cell: str, name: str, row: int) -> InputError:
    return InputError(
        "not_a_number",
        f'Row {row}, column "{name}": "{clip(cell)}" is not a finite number. Correct or empty that cell.',
        row=row,
        column=name,
        value=clip(cell),
    )


def column_labels(column: Column, notes: list[Note]) -> list[Label | None]:
    """A column's labels: integers if all are whole numbers, booleans if all are true or false, else text."""
    present = [cell for cell in column.distinct if not lacks_label(cell)]
    labels: dict[str, Label]
    if all(_is_integer(cell, column) for cell in present):
        labels = {cell: int(column.numbers[cell]) for cell in present}
    elif all(cell.lower() in ("true", "false") for cell in present):
        labels = {cell: cell.lower() == "true" for cell in present}
    else:
        labels = dict(_spellings(column, present, notes))
        if column.numbers:
            name = clip(column.name)
            msg = f'Not all labels in the column "{name}" are plain whole numbers, so all are kept as text.'
            notes.append(note("labels_as_text", msg, column=name))
    return [labels.get(cell) for cell in column.cells]


def _is_integer(cell: str, column: Column) -> bool:
    # 007 is a code, and a browser holds no integer of 16 digits exactly.
    digits = narrow(cell).lstrip("+-")
    coded = digits[:1] == "0" and digits[1:2].isdigit()
    value = column.numbers.get(cell)
    return value is not None and not coded and value.is_integer() and abs(value) < 1e15


def spelling_key(label: Label) -> str:
    """What the spellings of one label have in common."""
    return narrow(str(label)).casefold().rstrip(".") or str(label)


def _spellings(column: Column, present: list[str], notes: list[Note]) -> dict[str, str]:
    """Each label in its commonest spelling: Yes, yes. and ｙｅｓ are one class."""
    texts = {cell: plain_text(cell) for cell in present}
    keys = {cell: spelling_key(text) for cell, text in texts.items()}
    # Where nothing else tells the classes apart, as with A and a, the spelling is meant.
    if len(set(keys.values())) < 2:
        return texts
    usual: dict[str, str] = {}
    for cell, _ in Counter(column.cells).most_common():
        if cell in keys and usual.setdefault(keys[cell], texts[cell]) != texts[cell]:
            value, label = clip(texts[cell]), clip(usual[keys[cell]])
            msg = f'The label "{value}" is read as "{label}".'
            notes.append(note("label_merged", msg, value=value, label=label))
    return {cell: usual[key] for cell, key in keys.items()}
