"""Labels, and the classes that they make."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..arrays import Ints, Label
from ..checks import path, read_list
from ..errors import InputError, quoted

# Text sorts with "-" and "+" exchanged, so that "+" and "+1" are the positive class.
_MINUS_FIRST = str.maketrans("+-", "-+")
# The two usual codes for two classes, either way round.
_CODES = [["0", "1"], ["-1", "1"]], [["-1", "1"], ["0", "1"]]


def as_label(value: Any) -> Label | None:
    """The value as a plain boolean, integer or string, or None if it is not a label."""
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if isinstance(value, bool | int | str) else None


def read_labels(labels: Any, field: str, like: Label | None = None) -> Sequence[Label]:
    """Labels that are all booleans, all whole numbers or all strings, as `like` is if given."""
    values = read_list(labels, field)
    if getattr(labels, "shape", ())[1:] == (1,):
        values = [label for (label,) in values]
    kinds = set(map(type, values)) | ({type(like)} if like is not None else set())
    if kinds in ({int}, {str}, {bool}):
        return list(values)
    plain = []
    for index, value in enumerate(values):
        label = as_label(value)
        like = label if like is None else like
        if label is None or type(label) is not type(like):
            raise _label_error(field, index, value, None if label is None else like)
        plain.append(label)
    return plain


def _label_error(field: str, index: int, value: Any, unlike: Label | None) -> InputError:
    start = f"Row {index + 1} of {field} is {quoted(value)}"
    facts = {"field": field, "row": index + 1, "value": quoted(value)}
    if unlike is None:
        remedy = "A label is a whole number, a boolean or text."
        return InputError("bad_label", f"{start}. {remedy}", (field, index), **facts)
    remedy = "Use only whole numbers, only booleans or only text."
    other = quoted(unlike)
    return InputError(
        "mixed_labels",
        f"{start}, but another label is {other}. {remedy}",
        (field, index),
        other=other,
        **facts,
    )


def read_classes(classes: Any, like: Label | None = None) -> list[Label]:
    ordered = list(read_labels(classes, "classes", like))
    if len(set(ordered)) < max(len(ordered), 2):
        raise InputError("bad_classes", "classes must list two or more classes, each once.", ("classes",))
    return ordered


def order_classes(present: set[Label], classes: Any) -> list[Label]:
    ordered = sorted(present, key=lambda c: c.translate(_MINUS_FIRST) if isinstance(c, str) else c)
    if classes is None or len(ordered) < 2:
        return ordered
    listed = read_classes(classes, like=ordered[0])
    for label in sorted(present.difference(listed)):
        raise InputError(
            "class_not_listed",
            f"The label {quoted(label)} is not in classes. Add it, or leave classes out.",
            ("classes",),
            label=quoted(label),
        )
    return [label for label in listed if label in present]


def refuse_other_spellings(labels: Sequence[Label], classes: list[Label], field: str) -> None:
    """Refuses labels that name the classes in another way. A class that is simply new is let through."""
    present = set(labels)
    unknown = present.difference(classes)
    spellings = {_spelling(label) for label in classes}
    recoded = (len(present) > 1 and unknown == present) or [
        sorted(map(str, s)) for s in (present, classes)
    ] in _CODES
    suspects = unknown if recoded else {label for label in unknown if _spelling(label) in spellings}
    for row, label in enumerate(labels if suspects else ()):
        if label in suspects:
            facts = {"field": field, "row": row + 1, "value": quoted(label), "classes": quoted(classes)}
            message = "Row {row} of {field} is {value}, but the classes are {classes}. Write both in one way."
            raise InputError("other_spelling", message.format(**facts), (field, row), **facts)


def _spelling(label: Label) -> str:
    return "".join(unicodedata.normalize("NFKC", str(label)).casefold().split())


def encode(labels: Sequence[Label], classes: list[Label]) -> Ints:
    """Each label's place in `classes`; len(classes) for any other label."""
    places = dict.fromkeys(set(labels), len(classes)) | {label: k for k, label in enumerate(classes)}
    return np.fromiter(map(places.__getitem__, labels), np.min_scalar_type(len(classes)), len(labels))


def find_class(value: Any, classes: list[Label], *loc: str | int) -> int:
    """The place in `classes` of a label that a caller's learner names."""
    label = as_label(value)
    if label is None or type(label) is not type(classes[0]) or label not in classes:
        field, known = path(loc), quoted(classes)
        raise InputError(
            "unknown_class",
            f"{field} gives the label {quoted(value)}. Use one of the classes {known}.",
            loc,
            field=field,
            value=quoted(value),
            classes=known,
        )
    return classes.index(label)


def label_array(classes: list[Label]) -> np.ndarray[Any, Any]:
    """The classes as an array, of objects where NumPy's own types would change a label."""
    array = np.array(classes)
    return array if array.dtype.kind != "f" and array.tolist() == classes else np.array(classes, dtype=object)
