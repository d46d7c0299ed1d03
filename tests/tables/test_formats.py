"""Formats that name their own columns are read by their own rules."""

import io
import shlex
import subprocess
import sys

import pytest
from scipy.io import savemat

from adaboost import InputError
from adaboost_playground.tables import read_rows, read_table

ARFF = """% Picked in May, row two, bed four
@RELATION pods
@ATTRIBUTE 'pod length' REAL
@attribute grade {1, 2, 3}
@attribute note string
@attribute kind {'broad bean', NA}

@DATA
1.5, 2, 'wet, split', 'broad bean' % the first
?, 3, "it's dry", NA
{0 2.5, 2 dry}
"""


def read(text, **asked):
    return read_table(text.encode(), all_features=True, **asked)


def test_arff():
    table = read(ARFF, ignore=["note"])
    assert (table.feature_names, table.label_name) == (["pod length", "grade"], "kind")
    assert table.points == [[1.5, "2"], [None, "3"], [2.5, "1"]]
    assert table.labels == ["broad bean", "NA", "broad bean"]
    assert read_rows(ARFF.encode())[1] == (9, ["1.5", "2", "wet, split", "broad bean"])


def test_arff_with_weights_the_lines_of_keel_and_the_label_first():
    head = "@attribute party {d, r}\n@attribute age real\n@inputs age\n@outputs party\n@data\n"
    table = read(head + "d, 1.5, {5}\nr, 2.5\n{1 3.5}, {0.5}\n")
    assert (table.points, table.labels) == ([[1.5], [2.5], [3.5]], ["d", "r", "d"])
    assert table.sample_weights == [5, 1, 0.5]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("+1 1:1 2:5\n-1 1:2 2:6\n+1 1:3 2:4\n", [[1, 5], [2, 6], [3, 4]]),
        (
            "# made by hand\n1 1:0.5 3:1e-3 # first\r\n-1 2:-1 \r\n1\r\n",
            [[0.5, 0, 0.001], [0, -1, 0], [0, 0, 0]],
        ),
        ("1\n-1 qid:4 0:7\n1 1:2", [[0, 0], [7, 0], [0, 2]]),
        ("1 1:1 2:5 3:1 4:9\n-1 1:2 2:1\n1 1:3 2:2", [[1, 5, 1, 9], [2, 1, 0, 0], [3, 2, 0, 0]]),
    ],
)
def test_libsvm(text, points):
    table = read(text)
    assert (table.points, table.labels) == (points, [1, -1, 1])


def test_a_sparse_test_file_need_not_reach_the_last_feature():
    assert read("1 1:1 3:2\n-1 2:4\n", test=b"-1 1:5\n").test_points == [[5, 0, 0]]


@pytest.mark.parametrize(
    "text",
    [
        '[\n {"x": 1, "y": 2.5, "label": "a"},\n {"label": "b", "y": 4, "x": 3}\n]',
        '{"x": 1, "y": 2.5, "label": "a"}\n{"x": 3, "y": 4, "label": "b"}\n',
        '{"about": "two", "data": [{"x": 1, "y": 2.5, "label": "a"}, {"x": 3, "y": 4, "label": "b"}]}',
        '{"x": {"0": 1, "1": 3}, "y": {"0": 2.5, "1": 4}, "label": {"0": "a", "1": "b"}}',
        '```json\n// two\n[{"x": 1, "y": 2.5, "label": "a"}, {"x": 3, "y": 4, "label": "b"}]\n```',
        '{"x": [1, 3], "y": [2.5, 4], "labels": ["a", "b"]}',
        '{"points": [[1, 2.5], [3, 4]], "labels": ["a", "b"]}',
        '[{"X": [1, 2.5], "label": "a"}, {"X": [3, 4], "label": "b"}]',
        '{"columns": ["x", "y", "label"], "index": [0, 1], "data": [[1, 2.5, "a"], [3, 4, "b"]]}',
    ],
)
def test_json(text):
    table = read(text)
    assert (table.points, table.labels) == ([[1, 2.5], [3, 4]], ["a", "b"])


@pytest.mark.parametrize(
    ("text", "type", "row"),
    [
        (ARFF + "1,2\n", "bad_format", 12),
        (ARFF + "{9 1}\n", "bad_format", 12),
        ("1 1:1\n-1 1:2 1:3\n", "bad_format", 2),
        ("1 1:1\n-1 1:2 oops\n", "bad_format", 2),
        ("1 1:1\n-1 1:two\n", "not_a_number", 2),
        ("1 1:1\n-1 999999999:1\n", "table_too_large", 2),
    ],
)
def test_a_row_against_the_rules_is_named(text, type, row):
    with pytest.raises(InputError) as caught:
        read(text)
    assert (caught.value.type, caught.value.ctx["row"]) == (type, row)


def test_a_matlab_file_is_named_with_a_line_that_converts_it(tmp_path):
    savemat(file := io.BytesIO(), {"X": [[0.1, 2], [3, 1 / 3]], "y": [[1], [0]]})
    with pytest.raises(InputError, match="MATLAB") as caught:
        read_table(file.getvalue())
    (tmp_path / "data.mat").write_bytes(file.getvalue())
    subprocess.run([sys.executable, *shlex.split(caught.value.ctx["line"])[1:]], cwd=tmp_path, check=True)
    table = read_table((tmp_path / "data.csv").read_bytes())
    assert (table.points, table.labels) == ([[0.1, 2], [3, 1 / 3]], [1, 0])
