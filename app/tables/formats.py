"""ARFF, LIBSVM and JSON records: formats that name their own columns."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .messages import refusal
from .names import WEIGHT_COLUMN
from .rows import Row, Rows, check_size, collect

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(?:\{{(.*)\}}|(?!relational)\w).*", re.I)
_ARFF_VALUE = re.compile(rf"""{_QUOTED}|%.*|[^\s,{{}}%]+""")
_ARFF_WEIGHT = re.compile(r",\s*\{([0-9.]+)\}$")
_PAIR = re.compile(r"([0-9]{1,9}):(\S+)")


def _lines(text: str, comment: str) -> Iterator[tuple[int, str]]:
    lines = enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1)
    return ((number, line) for number, line in lines if line and not line.startswith(comment))


def _arff_values(text: str) -> list[str]:
    values = (value for value in _ARFF_VALUE.findall(text) if value[0] != "%")
    return [re.sub(r"\\(.)", r"\1", value[1:-1]) if value[0] in "'\"" else value for value in values]


def read_arff(text: str) -> Rows:
    names, categories, rows, weights = [], [], list[Row](), dict[int, str]()
    # A sparse row leaves out zeros, and the first value of a category.
    absent: list[str] = []
    for number, line in _lines(text, "%"):
        if attribute := not rows and _ATTRIBUTE.fullmatch(line):
            names.append("".join(_arff_values(attribute[1])))
            categories += names[-1:] if attribute[2] else []
            absent.append([*_arff_values(attribute[2] or ""), "0"][0])
        # KEEL's files are ARFF with lists of the inputs and outputs.
        elif not line.lower().startswith(("@relation", "@data", "@input", "@output")):
            check_size(number, len(names), len(names) * len(rows))
            weight = _ARFF_WEIGHT.search(line)
            cells = _arff_values(line[: weight.start()] if weight else line)
            if line[0] == "{" and len(cells) % 2 == 0:
                given = dict(zip(cells[::2], cells[1::2], strict=True))
                cells = [given.pop(str(place), zero) for place, zero in enumerate(absent)] + list(given)
            if line[0] == "@" or len(cells) != len(names):
                raise refusal("bad_format", row=number, format="ARFF")
            rows.append(Row(number, cells))
            weights |= {number: weight[1]} if weight else {}
    if weights:
        names, rows = [WEIGHT_COLUMN, *names], [Row(n, [weights.get(n, "1"), *cells]) for n, cells in rows]
    return Rows(rows, names, categories)


def read_libsvm(text: str) -> Rows:
    records, width = [], 0
    for number, line in _lines(text, "#"):
        label, *pairs = re.sub(r"#.*|\sqid:\d+", "", line).split()
        values = {int(match[1]): match[2] for pair in pairs if (match := _PAIR.fullmatch(pair))}
        if len(values) != len(pairs) or ":" in label:
            raise refusal("bad_format", row=number, format="LIBSVM")
        records.append((number, label, values))
        width = max([width, *values])
        check_size(number, width, width * len(records))
    places = range(0 if any(0 in values for *_, values in records) else 1, width + 1)
    rows = [Row(number, [*(values.get(i, "0") for i in places), label]) for number, label, values in records]
    return Rows(rows, [*(f"x{place}" for place in places), "label"])


def parse_json(text: str) -> Any:
    """One JSON value, or the list of those that stand one to a line."""
    lines = [line for _, line in _lines(text, "//")]
    one_each = len(lines) > 1 and all(line[0] + line[-1] == "{}" for line in lines)
    try:
        value = json.loads(f"[{','.join(lines)}]" if one_each else "\n".join(lines))
        # Half of a surrogate pair is valid JSON, but no answer could hold it.
        json.dumps(value, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise refusal("bad_saved_json") from None
    return value


def _spread(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """A record's fields, with a list under X as X1, X2 and so on."""
    for name, cell in record.items():
        yield from (
            ((f"{name}{n}", v) for n, v in enumerate(cell, 1)) if type(cell) is list else [(name, cell)]
        )


def read_records(value: Any) -> Rows:
    """A list of objects, bare or as an object's "data"; or an object of columns. Rows count the records."""
    match value:
        case {"columns": list(names), "data": [list(), *_] as rows} if all(isinstance(r, list) for r in rows):
            value = [dict(zip(map(str, names), row, strict=False)) for row in rows]
    if isinstance(value, dict):
        columns = {k: dict(enumerate(v)) if isinstance(v, list) else v for k, v in value.items()}
        keys = [list(column) if isinstance(column, dict) else [] for column in columns.values()]
        if len(keys) > 1 and all(each == keys[0] for each in keys):
            value = [{name: column[key] for name, column in columns.items()} for key in keys[0]]
        else:
            value = value.get("data")
    if not (isinstance(value, list) and value and all(isinstance(record, dict) for record in value)):
        raise refusal("not_a_saved_run")
    value = [dict(_spread(record)) for record in value]
    names = list(dict.fromkeys(name for record in value for name in record))
    check_size(len(value), len(names), len(names) * len(value))
    cells = (["" if cell is None else str(cell).strip() for cell in map(r.get, names)] for r in value)
    return Rows(collect(Row(*row) for row in enumerate(cells, 1)), names)
