"""Which columns the reader proposes, and what the user may choose."""

import pytest

from adaboost import InputError
from adaboost_playground.tables import read_table

COLUMNS = {
    "count": list(range(1, 13)),
    "shuffled": [907, 13, 55, 402, 8, 77, 310, 64, 29, 511, 100, 2],
    "length": [f"{39 + 1.7 * (i * 5 % 12):.1f}" for i in range(12)],
    "depth": [f"{17 + 0.3 * (i * 7 % 12):.1f}" for i in range(12)],
    "mass": [3000 + 125 * (i * 5 % 12) for i in range(12)],
    "bird": ["auk", "gull", "tern"] * 4,
    "sex": ["f", "m"] * 6,
    "year": [2007] * 6 + [2008] * 6,
    "flag": [0] * 6 + [1] * 6,
}


def file(keys, header=None):
    rows = [",".join(map(str, row)) for row in zip(*(COLUMNS[key] for key in keys.split()), strict=True)]
    return "\n".join([keys.replace(" ", ",") if header is None else header, *rows]).encode()


@pytest.mark.parametrize(
    ("keys", "header", "features", "label"),
    [
        ("bird sex length depth mass year", None, ["length", "depth"], "bird"),
        ("year mass depth length sex bird", None, ["depth", "length"], "bird"),
        ("count length depth flag", None, ["length", "depth"], "flag"),
        ("count length depth flag", "", ["column 2", "column 3"], "column 4"),
        ("flag length depth count", None, ["length", "depth"], "flag"),
        ("flag length depth", None, ["length", "depth"], "flag"),
        ("sex length depth flag", None, ["length", "depth"], "flag"),
        ("year length depth flag", None, ["length", "depth"], "flag"),
        ("shuffled length flag", "PassengerId,a,b", ["a"], "b"),
        ("count length flag", "序号,x,y", ["x"], "y"),
        ("count flag", "", ["column 1"], "column 2"),
        ("count length flag", "x,y,c", ["x", "y"], "c"),
        ("mass depth length flag sex", "m,y,x,Class,s", ["x", "y"], "Class"),
        ("length depth flag", "a,a,b", ["a", "a (2)"], "b"),
        ("length depth bird", "2019,2020,class", ["2019", "2020"], "class"),
    ],
)
def test_proposal(keys, header, features, label):
    table = read_table(file(keys, header))
    assert (table.feature_names, table.label_name, len(table.points)) == (features, label, 12)


def test_all_features_keeps_categories_and_says_what_it_leaves_out():
    table = read_table(file("count length sex depth mass bird"), all_features=True)
    assert table.feature_names == ["length", "sex", "depth", "mass"]
    assert table.points[1] == [47.5, "m", 19.1, 3625]
    assert [note.ctx.get("names") or note.ctx["column"] for note in table.notes] == ["count", "count"]
    assert [note.type for note in table.notes] == ["id_guessed", "columns_unused"]


def test_a_counting_feature_is_pointed_out():
    assert [note.type for note in read_table(file("count length flag", "")).notes] == ["maybe_row_number"]


@pytest.mark.parametrize(
    ("choice", "features", "label"),
    [
        ({"x": "mass", "y": "Length", "label": "sex"}, ["mass", "length"], "sex"),
        ({"x": 3}, ["depth"], "bird"),
        ({"y": "length"}, ["depth", "length"], "bird"),
        ({"features": ["4", "depth", "length"]}, ["mass", "depth", "length"], "bird"),
    ],
)
def test_choice(choice, features, label):
    table = read_table(file("sex length depth mass bird"), **choice)
    assert (table.feature_names, table.label_name) == (features, label)


@pytest.mark.parametrize(
    ("data", "choice", "type"),
    [
        (file("count length depth mass"), {"target": ""}, "no_label_column"),
        (file("sex length depth", "sex,length,target"), {"target": ""}, "not_a_label"),
        (file("count sex flag", "id,sex,label"), {}, "no_feature_column"),
        (file("count length depth flag"), {"label": "count"}, "not_a_label"),
        (file("length depth flag"), {"label": "depth"}, "not_a_label"),
        (file("sex length flag"), {"x": "sex"}, "not_a_feature"),
        (file("length depth flag"), {"x": "depth", "y": "depth"}, "column_twice"),
        (file("length depth flag"), {"x": "width"}, "unknown_column"),
    ],
)
def test_a_failed_choice_still_offers_the_columns(data, choice, type):
    with pytest.raises(InputError) as caught:
        read_table(data, **choice)
    header, first, *_ = (line.split(",") for line in data.decode().splitlines())
    assert caught.value.type == type
    assert [column["name"] for column in caught.value.ctx["columns"]] == header
    assert caught.value.ctx["preview"][0] == first


@pytest.mark.parametrize(
    ("text", "features", "label"),
    [
        ("x,y,c\n0,0,0\n0,1,1\n1,0,1\n1,1,0", ["x", "y"], "c"),
        ("x,y,colour\n1,2,red\n3,1,blue\n5,1,red", ["x", "y"], "colour"),
        ("colour,x,y\nred,1,2\nblue,3,4\nred,5,1", ["x", "y"], "colour"),
        ("x,y\n1,1\n2,-1\n3,1", ["x"], "y"),
        ("y,x1,x2\n1,0,1\n-1,1,1\n1,0,0\n-1,1,0", ["x1", "x2"], "y"),
    ],
)
def test_a_y_of_small_whole_numbers_is_a_coordinate_where_another_column_is_the_label(text, features, label):
    table = read_table(text.encode())
    assert (table.feature_names, table.label_name) == (features, label)
