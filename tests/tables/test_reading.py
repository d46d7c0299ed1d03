"""Every part of a reading is shown and can be set; where two readings fit, the reader asks."""

import ast
import json
from importlib.resources import files

import httpx
import pytest

from adaboost import InputError
from adaboost_playground.core.wording import strings
from adaboost_playground.tables import Reading, read_table


def read(text, **asked):
    second = {name: asked.pop(name).encode() for name in ("labels", "test", "test_labels") if name in asked}
    return read_table(text.encode(), **second, **asked)


def refusal(text, **asked):
    with pytest.raises(InputError) as caught:
        read(text, **asked)
    return caught.value


def questions(table):
    return {note.ctx["setting"]: note.ctx["choices"] for note in table.notes if "setting" in note.ctx}


BIRDS = "Birds\nid;wing;ring;mass;kind\n1;30,5;red;410;gull\n2;NA;blue;120;tern\n3;31,5;red;395;gull\n"


def test_the_reading_is_shown_and_gives_the_same_when_sent_back():
    table = read(BIRDS, all_features=True)
    assert table.reading == dict.fromkeys(Reading.model_fields) | {
        "format": "text",
        "encoding": "utf-8",
        "separator": "semicolon",
        "decimal": "comma",
        "turned": False,
        "header": 2,
        "skip": [1],
        "missing": ["NA"],
        "label": "kind",
        "id": "id",
        "features": ["wing", "ring", "mass"],
        "categorical": ["ring"],
        "weight": "",
        "subset": "",
        "ignore": [],
    }
    assert table.points == [[30.5, "red", 410], [None, "blue", 120], [31.5, "red", 395]]
    assert table.row_names == ["1", "2", "3"]
    assert read(BIRDS, **table.reading) == table


@pytest.mark.parametrize(
    ("text", "asked", "points", "labels"),
    [
        ("1;45.000;a\n2;900;b", {"decimal": "comma"}, [[1, 45000], [2, 900]], ["a", "b"]),
        ("1;45.000;a\n2;900;b", {"decimal": "point"}, [[1, 45], [2, 900]], ["a", "b"]),
        ("1,5 2\n2,5 3", {"separator": "space"}, [[1.5], [2.5]], [2, 3]),
        ("7,8,9\n1,2,0\n3,4,1", {"header": 1}, [[1, 2], [3, 4]], [0, 1]),
        ("1,2,a\n3,b\n5,6,b", {"skip": [2]}, [[1, 2], [5, 6]], ["a", "b"]),
        ("1,0\n-9,1\n0,1\nlost,0\n2,1", {"missing": ["-9", "0", "lost"]}, [[1], [2]], [0, 1]),
        ("1,EU\n2,NA\n3,AS", {"missing": ["NA"]}, [[1], [3]], ["EU", "AS"]),
        ("1,yes\n2,NA\n3,no", {"missing": [""]}, [[1], [2], [3]], ["yes", "NA", "no"]),
        ("1 2 3\na b a", {"turned": True}, [[1], [2], [3]], ["a", "b", "a"]),
        ("1,2.0,a\n3,4,b", {"categorical": [2], "all_features": True}, [[1, "2"], [3, "4"]], ["a", "b"]),
        ("1,2,a\n3,4,b", {"ignore": [1]}, [[2], [4]], ["a", "b"]),
        ("1,2,a\n3,4,b", {"id": 2}, [[1], [3]], ["a", "b"]),
        ("id,b,c\n1,2,a\n3,4,b", {"id": ""}, [[1, 2], [3, 4]], ["a", "b"]),
        ("id,b,c\n1,2,a\n3,4,b", {"x": "id"}, [[1], [3]], ["a", "b"]),
        ("1,2\n3,4", {"label": ""}, [[1, 2], [3, 4]], []),
    ],
)
def test_each_part_can_be_set(text, asked, points, labels):
    table = read(text, **asked)
    assert (table.points, table.labels) == (points, labels)


def test_any_columns_can_give_weights_and_test_rows():
    table = read("x,w,part,c\n1,2,Train,a\n2,3,train,b\n3,,test,a", weight="w", subset="part")
    assert (table.points, table.sample_weights, table.test_points) == ([[1], [2]], [2, 3], [[3]])


FLAGS = "1,1,0,1\n1,0,1,1\n{0},0,0,0\n{0},1,1,0\n"


@pytest.mark.parametrize(
    ("text", "label", "asks"),
    [
        (FLAGS.format(-1), "column 1", {}),
        (FLAGS.format(0), "column 4", {"label": ["column 1", "column 2", "column 3", "column 4"]}),
        ("target,age,NYHA class\n1,50,1\n0,61,2\n1,47,2\n0,70,1", "target", {}),
        ("survived,age,class\n1,50,1\n0,61,2\n1,47,2\n0,70,1", "class", {"label": ["survived", "class"]}),
        ("1,2,a\n2,1,b\n1,1,a\n2,2,b", "column 3", {}),
        ("x,region\n1.5,EU\n2.5,NA\n1.2,EU", "region", {"missing": [[""], ["NA"]]}),
        ("2019,2020,bird\n" + "1,2,auk\n3,4,tern\n" * 5, "column 3", {"header": [0, 1]}),
        ("0,1,2\n" + "1.5,2,0\n3,4,1\n2,2,2\n" * 2, "column 3", {"header": [0, 1]}),
        ("left,pay,years\n" + "y,1.5,1\nn,2.5,2\nn,3.5,3\n" * 2, "years", {"label": ["left", "years"]}),
        ("pay,left,years\n" + "1.5,y,1\n2.5,n,2\n" * 2, "years", {}),
        ("sex,size,rings\n" + "f,1.5,12\nm,2.5,15\n" * 2, "sex", {"label": ["sex", "rings"]}),
        ("rooms,river,price\n" + "6.5,0,24.5\n5.5,1,21.5\n" * 2, "river", {"label": ["river"]}),
        ("X,a,b,y\n1,7,3.5,0\n2,5,1.5,1\n3,6,2.5,1", "y", {"id": ["X", ""]}),
        ("bed,a,y\n" + "".join(f"{7 * i},1.5,{i % 2}\n" for i in range(10)), "y", {"id": ["bed", ""]}),
        ("x1,x2,y\n1,7,0\n2,5,1\n3,6,1", "y", {}),
    ],
)
def test_two_readings_make_a_question(text, label, asks):
    table = read(text)
    assert (table.label_name, questions(table)) == (label, asks)
    for setting, choices in asks.items():
        assert all(setting not in questions(read(text, **{setting: choice})) for choice in choices)


def test_numbers_in_doubt_are_refused_with_the_setting():
    ctx = refusal("25;45.000;a\n30;900;b").ctx
    assert (ctx["setting"], ctx["choices"], ctx["reading"]["separator"]) == (
        "decimal",
        ["point", "comma"],
        "semicolon",
    )


@pytest.mark.parametrize(
    ("heading", "cells", "is_feature"),
    [
        (None, [770412, 770935, 9203461, 9200217], False),
        (None, [52000, 48500, 61000, 39900], True),
        (None, ["Ann", "Bo", "Cy", "Di", "Ed"], False),
        ("No.", [1, 2, 5, 9], False),
        ("NO", [12, 40, 7, 55], True),
        ("Sample code number", [1000025, 1002945, 1015425, 1016277], False),
        ("student_id", ["s1", "s2", "s3", "s4"], False),
    ],
)
def test_ids_are_not_features(heading, cells, is_feature):
    rows = [f"{cell},{i % 3}.5,{'ab'[i % 2]}" for i, cell in enumerate(cells)]
    table = read("\n".join([f"{heading},size,kind"] * bool(heading) + rows), all_features=True)
    assert len(table.feature_names) == 1 + is_feature


def test_a_table_of_words_alone():
    table = read("sky,wind,class\nsun,weak,go\nrain,weak,stay\nsun,?,go\n", all_features=True)
    assert table.points == [["sun", "weak"], ["rain", "weak"], ["sun", None]]


ROWS = "0,12\n0,40\n1,NA\n1,90\n"


@pytest.mark.parametrize(
    "labels",
    [
        "1\n1\n-1\n-1\n",
        "y\n1\n1\n-1\n-1",
        "1 1 -1 -1",
        "Classes of week 3\n\n1E+00\n+1\n-1.0\n-1",
        "[1, 1, -1, -1]",
        ",y\n0,1\n1,1\n2,-1\n3,-1",
        '"","x"\n"1",1\n"2",1\n"3",-1\n"4",-1',
        '"x"\n"1" 1\n"2" 1\n"3" -1\n"4" -1',
    ],
)
def test_labels_in_a_second_file(labels):
    table = read(ROWS, labels=labels)
    assert (table.points, table.labels) == ([[0, 12], [0, 40], [1, 90]], [1, 1, -1])


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("id,x\n7,0.5\n8,1.5\n9,2.5", "id,kind\n9,big cat\n7,dog\n8,dog"),
        ("x,ID\n0.5,7\n1.5,8\n2.5,9", "kind,id\nbig cat,9\ndog,7\nfox,6\ndog,8"),
        ("PetId,x\n7,0.5\n8,1.5\n9,2.5", "id,kind\n9,big cat\n7,dog\n8,dog"),
        ("rank,x\n3,0.5\n1,1.5\n2,2.5", '"","kind"\n"1",dog\n"2",dog\n"3",big cat'),
    ],
)
def test_labels_follow_their_ids_and_no_other_column(text, labels):
    table = read(text, labels=labels)
    assert (table.labels, table.label_name) == (["dog", "dog", "big cat"], "kind")


def test_files_that_pandas_heads_with_numbers():
    text = "0,1,2\n0.5,1,7\n1.5,2,8\n2.5,3,9"
    table = read(text, labels="0\n1\n0\n1", test="0,1,2\n4.5,5,6", test_labels="0\n0", all_features=True)
    assert (table.labels, table.test_points, table.test_labels) == ([1, 0, 1], [[4.5, 5, 6]], [0])


def test_a_test_file_has_the_units_of_the_training_file():
    text = "mass,fat,label\n55kg,20%,a\n70kg,30%,b"
    assert read(text, test="60,25%,a").test_points == [[60, 25]]
    assert [refusal(text, test=row).ctx["column"] for row in ("130lb,25%,a", "60kg,0.25,a")] == [
        "mass",
        "fat",
    ]


@pytest.mark.parametrize(
    "labels", ["1\n-1\n1", "1\n-1\n1\n1\n-1", "a\nb\na\nb\na", "y\n1\n-1\n1", "class\na\nb\na"]
)
def test_too_few_or_too_many_labels(labels):
    error = refusal(ROWS, labels=labels)
    assert (error.type, error.ctx["file"]) == ("label_count", "labels")


TRAIN = "id,a,b,label\n1,0.5,u,Yes\n2,1.5,v,No\n3,2.5,u,No\n"


@pytest.mark.parametrize(
    "second",
    [
        {"test": "label;B;a\nyes;U;3,5\nNO;w;4,5\nno;u;NA"},
        {"test": "8,3.5,u,yes.\n9,4.5,w,no"},
        {"test": "3.5,u,yes\n4.5,w,no"},
        {"test": "3.5,u\n4.5,w", "test_labels": "yes\nno"},
    ],
)
def test_a_test_file_is_read_as_the_training_file_is(second):
    table = read(TRAIN, all_features=True, **second)
    assert (table.test_points, table.test_labels) == ([[3.5, "u"], [4.5, "w"]], ["Yes", "No"])
    assert [note.ctx["names"] for note in table.notes if note.type == "new_categories"] == ["w"]


def test_a_test_label_is_said_to_be_read_as_the_training_files():
    table = read(TRAIN, all_features=True, test="a,b,label\n1,u,yes\n2,u,YES\n3,u,No")
    said = {note.ctx["value"]: note.ctx["label"] for note in table.notes if note.type == "label_merged"}
    assert said == {"yes": "Yes", "YES": "Yes"}


@pytest.mark.parametrize(
    ("test", "type"),
    [("a,c,label\n1,u,No", "unknown_column"), ("a,b\n1,u", "no_test_labels"), ("1,2,3,4,5", "other_columns")],
)
def test_a_test_file_that_does_not_fit(test, type):
    error = refusal(TRAIN, all_features=True, test=test)
    assert (error.type, error.ctx["file"]) == (type, "test")


def test_a_points_file_says_what_csv_cannot():
    own = {"feature_names": ["y", "x"], "labels": {"NA": "NA", "1": "1"}, "classes": ["NA", "1"]}
    cell = json.dumps(own).replace('"', '""')
    table = read(f'b,a,label,adaboost\n4,5,1,\n2,6,NA,"{cell}"\n3,7,1,\n')
    assert (table.points, table.labels, table.notes) == ([[4, 5], [2, 6], [3, 7]], ["1", "NA", "1"], [])
    assert (table.feature_names, table.classes) == (["y", "x"], ["NA", "1"])


def test_rest_takes_the_reading_as_a_query_and_several_files_as_a_form(server):
    form = {"file": "1;2.500\r\n3;900\r\n".encode("utf-16"), "labels": b"a\rb", "test": b"5;1.000;b"}
    query = {"decimal": "comma", "features": ["2", "1"]}
    answer = httpx.post(f"{server}/api/v1/import", files=form, params=query).json()
    assert (answer["points"], answer["labels"]) == ([[2500, 1], [900, 3]], ["a", "b"])
    assert (answer["test_points"], answer["reading"]["encoding"]) == ([[1000, 5]], "utf-16le")
    refused = httpx.post(f"{server}/api/v1/import", files={"table": b"1,a"}).json()
    assert refused["detail"][0]["type"] == "bad_form"


def test_every_note_and_refusal_has_words():
    sources = [file for file in files("adaboost_playground.tables").iterdir() if file.name.endswith(".py")]
    prefixes = {"note": "note", "refusal": "problem"}
    keys = {
        f"{prefixes[node.func.id]}.{node.args[0].value}"
        for source in sources
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in prefixes
        if isinstance(node.args[0], ast.Constant)
    }
    assert {"note.rows_left_out", "problem.ragged_row"} <= keys <= set(strings("zh"))
