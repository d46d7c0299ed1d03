"""Turns the cells of a column into numbers, labels or categories. None stands for a missing value."""

import re
from collections.abc import Sequence
from typing import Any

from ..core.responses import Label
from .cells import digits, is_ambiguous, narrow, number, plain_text
from .columns import Column
from .messages import Note, note, refusal
from .reading import Reading

_THREE_DECIMALS = re.compile(r"[.,．，。]\d{3}(?!\d)")


def propose_decimal(columns: list[Column], reading: Reading) -> Any:
    """The decimal mark that the table's numbers show, or that its format fixes. None if it is in doubt."""
    if reading.format != "text":
        return "point"
    numeric = [column for column in columns if column.kind != "text"]
    cells = "\n".join("\n".join(column.numbers) for column in numeric)
    if marks := {mark for column in numeric for mark in column.marks}:
        return min(marks) if len(marks) == 1 else "point" if reading.separator == "comma" else None
    # Spreadsheets write semicolons exactly where the comma is taken for decimals.
    if reading.separator == "semicolon":
        return None if "." in cells else "comma"
    # A program that writes 900 without decimals would not write 45.000 with them.
    mixed = any(c.values and {"." in cell for cell in c.numbers} == {True, False} for c in numeric)
    mixed &= reading.separator != "comma"
    return None if "," in cells or (mixed and re.search(r"\.\d\d0", cells)) else "point"


def where(column: Column, cell: str) -> dict[str, Any]:
    return {"row": column.rows[column.cells.index(cell)], "column": column.name, "value": cell}


def column_numbers(column: Column, reading: Reading, asked: Reading, notes: list[Note]) -> list[Any]:
    """1,234 is read by the decimal mark that was asked for, else by the column's own, else by the table's."""
    if column.odd:
        raise refusal("not_a_number", **where(column, column.odd[0]))
    values = dict(column.numbers)
    if gaps := set(map(number, column.missing or ())):
        values = {cell: value for cell, value in values.items() if value not in gaps}
    plain = reading.decimal == "point" and "," not in narrow("".join(values))
    texts = {} if plain else {c: digits(c, column.unit) for c in filter(_THREE_DECIMALS.search, values)}
    for cell in (cell for cell, text in texts.items() if is_ambiguous(text)):
        mark, small = "comma" if "," in texts[cell] else "point", values[cell]
        decimal = asked.decimal or (min(column.marks) if len(column.marks) == 1 else reading.decimal)
        if decimal != mark and (reading.format == "text" or mark == "comma"):
            # Unasked, a mark sets off thousands only where the table shows that it does so.
            if not asked.decimal and not (decimal and _groups_thousands(column, mark)):
                either = {"small": f"{small:g}", "large": f"{small * 1000:g}", **where(column, cell)}
                raise refusal("ambiguous_number", **either, setting="decimal", choices=["point", "comma"])
            values[cell] = float(round(small * 1000))
        if "comma" in (mark, decimal) and not any(n.ctx.get("column") == column.name for n in notes[-1:]):
            notes.append(note("comma_read", column=column.name, value=cell, number=f"{values[cell]:g}"))
    # 120/80 may be a blood pressure, and 3/4 a date.
    if not column.unit and (cell := next((cell for cell in values if "/" in cell), "")):
        notes.append(note("fraction_read", column=column.name, value=cell, number=f"{values[cell]:g}"))
    notes += [note("unit_read", column=column.name, unit=column.unit)] if column.unit else []
    return list(map(values.get, column.cells))


def _groups_thousands(column: Column, mark: str) -> bool:
    """True beside 1,234.5 or 1.234,5; of commas, also in a column without decimal points."""
    cells = [narrow(cell) for cell in column.numbers]
    both = any("," in cell and "." in cell for cell in cells)
    return both or (mark == "comma" and not any("." in cell for cell in cells))


def spelling_key(label: Label) -> str:
    """What the spellings of one label have in common: Yes, yes. and ｙｅｓ, or 1, +1 and 1.0."""
    text = " ".join(narrow(str(label)).casefold().split())
    # 007 is a code, not the number 7.
    if re.fullmatch(r"[-+]?(0|[1-9][0-9]{0,14})([.,]0*|(\.[0-9]+)?e\+?0?[0-9])?", text):
        return f"{float(text.replace(',', '.')) + 0:.15g}"
    return text.rstrip(".") or text


def column_labels(column: Column, notes: list[Note], known: Sequence[Label] = ()) -> list[Any]:
    """Integers if all are whole numbers, booleans if all are true or false, else text.

    Each is given in its commonest spelling, or in that of the `known` label that it matches.
    """
    texts = {cell: plain_text(cell) for cell in sorted(column.words, key=column.counts.__getitem__)[::-1]}
    keys = {cell: spelling_key(text) for cell, text in texts.items()}
    labels: dict[str, Label]
    # A browser holds no integer of 16 digits exactly.
    if all(re.fullmatch(r"-?(0|[1-9][0-9]{0,14})", key) for key in keys.values()):
        labels = {cell: int(key) for cell, key in keys.items()}
    elif set(keys.values()) <= {"true", "false"} and column.role != "category":
        labels = {cell: key == "true" for cell, key in keys.items()}
    # Where nothing else tells the classes apart, as with A and a, the spelling is meant.
    elif len(set(keys.values())) < 2:
        labels = dict(texts)
    else:
        usual: dict[str, str] = {}
        labels = {cell: usual.setdefault(keys[cell], texts[cell]) for cell in texts}
        if column.numbers and column.role == "label" and not column.unit and not known:
            notes.append(note("labels_as_text", column=column.name))
    exact, loose = {str(label): label for label in known}, {spelling_key(label): label for label in known}
    labels = {cell: exact.get(texts[cell], loose.get(keys[cell], label)) for cell, label in labels.items()}
    merged = [cell for cell, label in labels.items() if isinstance(label, str) and label != texts[cell]]
    notes += [note("label_merged", value=texts[cell], label=labels[cell]) for cell in merged[:10]]
    return list(map(labels.get, column.cells))
