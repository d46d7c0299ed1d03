"""No file crashes the reader, and no saved table comes back changed."""

import csv
import io
import json
from dataclasses import asdict

from hypothesis import given, settings
from hypothesis import strategies as st

from adaboost import InputError
from adaboost_playground.tables import read_table
from adaboost_playground.tables.operations import import_table

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300)
CELLS = st.one_of(
    st.sampled_from(["0", "1", "2", "-1", "1.5", "2,5", "1,234", "1.234", "1e999", "１", "1 234"]),
    st.sampled_from(["", " ", "NA", "-", "a", "A", "是", '"', "#", "# a", "%", "//", "{", "\0", "'="]),
    st.sampled_from(["x", "y", "id", "label", "total", "set", "test", "sample_weight"]),
)


def read_or_refuse(data):
    """An answer must be whole, and it or the refusal must be fit to send."""
    try:
        answer = asdict(import_table(data))
    except InputError as error:
        json.dumps([error.msg, error.ctx], allow_nan=False, ensure_ascii=False).encode()
        return
    json.dumps(answer, allow_nan=False, ensure_ascii=False).encode()
    assert len(answer["points"]) == len(answer["labels"] or answer["targets"]) > 0
    assert {len(point) for point in answer["points"]} == {len(answer["feature_names"])}


@SEEDED
@given(
    st.sampled_from(
        [
            b"",
            b"PK\x03\x04",
            b"\xff\xfe",
            b"{",
            b"[{",
            b"1 1:",
            b"@attribute a real\n",
            b"\xd0\xcf\x11\xe0",
            b"1,2,a\n",
        ]
    ),
    st.binary(max_size=200),
)
def test_any_bytes(start, rest):
    read_or_refuse(start + rest)


@SEEDED
@given(st.lists(st.lists(CELLS, min_size=1, max_size=5), max_size=7), st.sampled_from(",;\t |"))
def test_any_cells(rows, separator):
    read_or_refuse("\n".join(map(separator.join, rows)).encode())


NUMBERS = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-9, 9)


@SEEDED
@given(
    points=st.lists(st.lists(NUMBERS, min_size=2, max_size=2), min_size=2, max_size=12),
    classes=st.sampled_from([(0, 1), (-1, 1), ("是", "否"), ("big cat", "dog, small")]),
    separator=st.sampled_from(",;\t "),
    header=st.booleans(),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_clean_table(points, classes, separator, header, encoding):
    labels = [classes[index % 2] for index in range(len(points))]
    mark = "," if separator == ";" else "."
    rows = [[*(str(v).replace(".", mark) for v in p), label] for p, label in zip(points, labels, strict=True)]
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([["a", "b", "c"]] * header + rows)
    table = read_table(out.getvalue().encode(encoding))
    assert (table.points, table.labels) == (points, labels)
