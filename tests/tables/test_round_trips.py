"""What the playground exports, it reads back; and the import route."""

import json

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import adaboost
from adaboost import InputError
from adaboost_playground.core.requests import ExportRequest
from adaboost_playground.exports.operations import export
from adaboost_playground.tables import read_table

POINTS = [[1, 0.1 + 0.2], [2, -1e-9], [3, 1.234], [4, 1.5e300]]
REQUESTS = {
    "numbers": {"points": POINTS, "labels": [1, -1, -1, 1]},
    "booleans": {"points": POINTS, "labels": [True, False, False, True]},
    "signs": {"points": POINTS, "labels": ["+", "-", "-", "+"]},
    "one feature that counts": {"points": [[i] for i in range(10)], "labels": [1, 1, -1, -1, 1] * 2},
    "one class": {"points": POINTS, "labels": ["a"] * 4},
    "one point": {"points": [[1, 2]], "labels": [1]},
    "a class for each point": {"points": POINTS, "labels": [0, 1, 2, 3]},
    "formulas": {"points": POINTS, "labels": ["=A1", "@b", "1/8", 'a,"b";c'], "feature_names": ["-x", "=y"]},
    "chinese": {"points": POINTS, "labels": ["是", "否"] * 2, "feature_names": ["密度", "含糖率"]},
    "labels that look missing": {"points": POINTS, "labels": ["NA", "EU", "?", "NA"]},
    "text that looks like numbers": {"points": POINTS, "labels": ["1", "2", "1", "2"]},
    "y before x": {"points": POINTS, "labels": [1, -1, -1, 1], "feature_names": ["y", "x"]},
    "class order and axes": {
        "points": POINTS,
        "labels": ["a", "b", "b", "a"],
        "classes": ["b", "a"],
        "bounds": {"x": [0, 9], "y": [-2, 2]},
    },
    "weights and test points": {
        "points": POINTS,
        "labels": [1, -1, -1, 1],
        "feature_names": ["day", "weight"],
        "sample_weights": [1, 0, 2.5, 1],
        "test_points": [[5, 6]],
        "test_labels": [-1],
    },
}


def exported(request, kind):
    return export(ExportRequest.model_validate({"request": request, "kind": kind}))["text"].encode()


@pytest.mark.parametrize("name", REQUESTS)
def test_points_csv(name):
    table = read_table(exported(REQUESTS[name], "points_csv"))
    assert {field: getattr(table, field) for field in REQUESTS[name]} == REQUESTS[name]
    assert repr(table.labels) == repr(REQUESTS[name]["labels"])


@pytest.mark.parametrize("name", ["numbers", "booleans", "chinese", "weights and test points"])
def test_an_ordinary_points_file_is_a_plain_table(name):
    assert b"adaboost" not in exported(REQUESTS[name], "points_csv")


TABLES = {
    "plain": {
        "points": [["rough", 1.5], ["smooth", None], [None, 2.5], ["rough", 4], ["smooth", 0.5]],
        "row_names": ["Ann", "Bo", "Cy", "Di", "Ed"],
    },
    "categories that look missing or numeric": {
        "points": [["NA", "1"], ["?", "2"], [None, "1.0"], ["", "01"], [" a", "=1"]]
    },
    "spellings that differ": {"points": [["Yes"], ["yes"], ["no"], ["1/8"], [None]]},
    "numbers as categories": {
        "points": [[3, 1], [10, 2.5], [2, 1], [None, None], [3, 7]],
        "categorical": [0],
    },
    "odd names of rows": {"points": [[1], [2], [4], [8], [9]], "row_names": ["#1", "#1", "", "=b ", "Total"]},
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_comes_back_with_its_categories_gaps_and_names(name):
    request = {"row_names": None, "categorical": None, "labels": [0, 1, 0, 1, 1], **TABLES[name]}
    text = exported(request, "points_csv")
    table = read_table(text, all_features=True)
    assert {field: getattr(table, field) for field in request} == request
    assert (b"adaboost" in text) == (name != "plain")


def test_held_out_rows_are_test_points_in_the_file():
    request = {
        "points": [[row + 0.5] for row in range(10)],
        "labels": [0, 1] * 5,
        "test_share": 0.4,
        "seed": 2,
    }
    run, table = adaboost.train(**request), read_table(exported(request, "points_csv"))
    assert (table.points, table.test_points) == (run.points.tolist(), run.test_points.tolist())


TEXT = st.one_of(
    st.sampled_from(
        ["NA", "1", "1.0", "true", "Yes", "yes", "", " a", "x", "y", "id", "label", "set", "total"]
    ),
    st.sampled_from(
        ["adaboost", "sample_weight", "# a", "a;=1+1", "'=a", "1/8", "é", "e\u0301", "[1]", "a;b;c;d;e"]
    ),
    st.text("a1 ,;\t\n\"'=-#(){|是，\0\ufeff", max_size=5),
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(TEXT, min_size=1, max_size=4), st.lists(TEXT, min_size=1, max_size=3), st.integers(1, 3))
def test_any_names_and_labels_come_back_from_the_points_file(labels, names, copies):
    labels *= copies
    points = [[row + 0.5 * place for place in range(len(names))] for row in range(len(labels))]
    request = {"points": points, "labels": labels, "feature_names": [name or "b" for name in names]}
    table = read_table(exported(request, "points_csv"))
    if len(names) > 2:
        table = read_table(exported(request, "points_csv"), all_features=True)
    assert {field: getattr(table, field) for field in request} == request


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saved_run(encoding):
    request = REQUESTS["chinese"] | {"rounds": 2, "learning_rate": 0.5}
    table = read_table(exported(request, "run").decode().encode(encoding))
    assert (table.points, table.labels) == (POINTS, request["labels"])
    assert request.items() <= table.saved_request.items()


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ('{"format": 2, "run": []}', "newer_format"),
        ('{"format": 1, "request": {"points": [[1', "bad_saved_json"),
        ('{"a":' * 100_000, "bad_saved_json"),
        ('{"points": [1, 2]}', "not_a_saved_run"),
        (json.dumps({"format": 1, "request": {"points": [1, 2], "rounds": "many"}}), "bad_saved_run"),
        ('{"format": 1, "request": {"points": [1, NaN], "labels": [0, 1]}}', "bad_saved_json"),
        ('{"format": 1, "request": {"points": [1, 1e999], "labels": [0, 1]}}', "bad_saved_json"),
    ],
    ids=lambda value: value[:40],
)
def test_json_that_cannot_be_opened(text, type):
    with pytest.raises(InputError) as caught:
        read_table(text.encode())
    assert caught.value.type == type


FILE = "编号,长,宽,高,类别\n1,0.5,1.5,2.5,是\n2,0.25,1.25,2.25,否\n3,,1,2,否\n".encode()


def test_route(server):
    answer = httpx.post(f"{server}/api/v1/import", content=FILE, params={"x": "高", "y": "长"}).json()
    assert (answer["points"], answer["labels"]) == ([[2.5, 0.5], [2.25, 0.25]], ["是", "否"])
    assert answer["chosen"] == {"x": "高", "y": "长", "label": "类别"}
    assert [(column["kind"], column["role"]) for column in answer["columns"][:3]] == [
        ("row_number", "id"),
        ("continuous", "feature"),
        ("continuous", "ignored"),
    ]
    assert answer["notes"][-1]["ctx"]["row_numbers"] == [4]


def test_route_offers_the_columns_with_a_refusal(server):
    response = httpx.post(f"{server}/api/v1/import", content=FILE, params={"label": "宽"})
    [problem] = response.json()["detail"]
    assert (response.status_code, problem["type"]) == (422, "not_a_label")
    assert problem["ctx"]["preview"][0] == ["1", "0.5", "1.5", "2.5", "是"]
