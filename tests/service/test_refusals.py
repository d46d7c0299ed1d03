"""Bad input gets a 4xx that names its cause, in one shape."""

import json

import httpx
import pytest
from pydantic import ValidationError

from adaboost import InputError
from adaboost_playground.core import operations, refusals
from adaboost_playground.core.api import OPERATIONS, Call
from adaboost_playground.core.requests import TrainRequest

JSON = {"Content-Type": "application/json"}
TWO = '"points": [0, 1], "labels": [0, 1]'
BAD_REQUESTS = [
    ('{"points": [[0], [-Infinity]], "labels": [0, 1]}', "not_finite", ["points", 1]),
    ('{"points": [[1e999], [0]], "labels": [0, 1]}', "not_finite", ["points", 0]),
    ('{"points": [[1' + "0" * 400 + '], [0]], "labels": [0, 1]}', "not_finite", ["points", 0]),
    ('{"points": [9007199254740992, 9007199254740993], "labels": [0, 1]}', "too_many_digits", ["points", 1]),
    ('{"points": ["a", 1, "b"], "labels": [0, 1, 0]}', "number_among_text", ["points", 1]),
    ('{"points": [[0, 1], [1]], "labels": [0, 1]}', "wrong_feature_count", ["points", 1]),
    ('{"points": [[0], ["1"]], "labels": [0, 1]}', "not_finite", ["points", 1]),
    ('{"points": [[0], [true]], "labels": [0, 1]}', "bad_row", ["points", 1]),
    ('{"points": [0, 1], "labels": [0]}', "length_mismatch", ["labels"]),
    ('{"points": [0, 1]}', "length_mismatch", ["labels"]),
    ('{"points": [0, 1], "labels": [1, 1]}', "one_class", ["labels"]),
    ('{"points": [0, 1], "labels": [1, NaN]}', "bad_label", ["labels", 1]),
    ('{"points": [0, 1], "labels": [1, "a"]}', "mixed_labels", ["labels", 1]),
    ('{"points": [0, 1], "labels": ["a", "\\ud800"]}', "bad_row", ["labels", 1]),
    ('{"points": [], "labels": []}', "no_points", ["points"]),
    ("{}", "no_data", ["points"]),
    ("{" + TWO + ', "dataset": "moons"}', "option_conflict", ["points"]),
    ("{" + TWO + ', "size": 9}', "option_conflict", ["size"]),
    ("{" + TWO + ', "n_estimators": 9}', "unknown_field", ["n_estimators"]),
    ("{" + TWO + ', "rounds": 0}', "bad_whole_number", ["rounds"]),
    ("{" + TWO + ', "rounds": "5"}', "bad_whole_number", ["rounds"]),
    ("{" + TWO + ', "learning_rate": NaN}', "bad_number", ["learning_rate"]),
    ("{" + TWO + ', "algorithm": "\\ud800"}', "bad_choice", ["algorithm"]),
    ("{" + TWO + ', "include": ["all"]}', "bad_choice", ["include", 0]),
    ("{" + TWO + ', "include_rounds": [null]}', "bad_row", ["include_rounds", 0]),
    ("{" + TWO + ', "feature_names": ["\\ud800"]}', "bad_row", ["feature_names", 0]),
    ("{" + TWO + ', "sample_weights": [1, -1]}', "negative_weight", ["sample_weights", 1]),
    ("{" + TWO + ', "bounds": {"x": [1, 0]}}', "bad_bounds", ["bounds", "x"]),
    ("{" + TWO + ', "picks": [{"label": 1}]}', "missing_field", ["picks", 0, "round"]),
    ('{"dataset": "five-points", "picks": [{"round": 1, "label": -1}]}', "bad_pick", ["picks", 0]),
    ('{"dataset": "iris", "algorithm": "real"}', "needs_two_classes", ["algorithm"]),
    ('{"dataset": "moon"}', "bad_choice", ["dataset"]),
]


def only_problem(response, status=422):
    assert response.status_code == status
    (problem,) = response.json()["detail"]
    assert problem.keys() == {"loc", "msg", "type", "ctx"}
    return problem


@pytest.mark.parametrize(("body", "kind", "loc"), BAD_REQUESTS, ids=[case[1] for case in BAD_REQUESTS])
def test_a_bad_request_is_refused_alike_with_and_without_a_server(api, body, kind, loc):
    problem = only_problem(api.post("/train", content=body, headers=JSON))
    assert (problem["type"], problem["loc"]) == (kind, ["body", *loc])
    with pytest.raises((InputError, ValidationError)) as caught:
        operations.train(TrainRequest.model_validate(json.loads(body)))
    assert refusals.detail(caught.value) == [problem]


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"null", b"\xff\xfe\xfd", b"[" * 100_000, b'{"\\ud800": 1}', b"9" * 5000],
    ids=lambda body: repr(body[:12]),
)
@pytest.mark.parametrize("route", ["/train", "/predict", "/export"])
def test_a_broken_body_is_refused(api, route, body):
    response = api.post(route, content=body, headers=JSON)
    assert response.status_code in (400, 422)
    assert all(problem.keys() == {"loc", "msg", "type", "ctx"} for problem in response.json()["detail"])


def test_a_body_not_marked_as_json_is_told_the_header(api):
    problem = only_problem(api.post("/train", data={"dataset": "moons"}), 415)
    assert "Content-Type: application/json" in problem["msg"]


def test_a_refusal_stays_small_however_much_is_wrong(api):
    body = {"points": [[{}]] * 10_000, **{f"{number}" * 1000: 1 for number in range(50)}}
    response = api.post("/train", json=body)
    assert response.json()["detail"][0]["ctx"]["row"] == 1
    assert len(response.content) < 10_000


@pytest.mark.parametrize(
    ("operation", "body"),
    [
        *((name, "@") for name, operation in OPERATIONS.items() if operation.body == "json"),
        *(("train", f'{{"{field}": @}}') for field in ("rounding", "bounds")),
        *(("train", f'{{"{field}": [@]}}') for field in ("picks", "candidates")),
        ("check_answers", '{"problem": @, "answers": [@, {"stump": @}]}'),
    ],
)
def test_a_flood_of_unknown_fields_makes_one_error_and_not_one_each(operation, body):
    flood = json.dumps(dict.fromkeys(map(str, range(1000))))
    with pytest.raises(ValidationError) as caught:
        OPERATIONS[operation].arguments(Call("", {}, body.replace("@", flood).encode()))
    assert caught.value.error_count() == body.count("@")


@pytest.mark.parametrize("learner", [7, {}, {"label": 5, "score": 1}, {"feature": 0, "threshold": "a"}])
def test_a_bad_learner_is_named(api, learner):
    response = api.post("/predict", json={"classes": [0, 1], "learners": [learner], "points": [0]})
    assert only_problem(response)["loc"][:3] == ["body", "learners", 0]


@pytest.mark.parametrize(
    ("path", "status", "kind"),
    [
        ("/datasets/moon", 404, "http_error"),
        ("/datasets/moons?size=1", 422, "bad_whole_number"),
        ("/datasets/moons?noise=nan", 422, "bad_number"),
        ("/datasets/moons?test_share=1", 422, "bad_number"),
        ("/datasets/moons?sise=5", 422, "unknown_field"),
        ("/datasets/iris?size=5", 422, "fixed_dataset"),
        ("/nothing", 404, "http_error"),
        ("/train", 405, "http_error"),
    ],
)
def test_a_bad_address_is_refused(api, path, status, kind):
    assert only_problem(api.get(path), status)["type"] == kind


def test_cors_is_open_without_credentials_on_every_kind_of_answer(server):
    with httpx.Client(base_url=server, headers={"Origin": "null"}, timeout=60) as client:
        asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
        responses = [
            *map(client.get, ("/", "/healthz", "/static/any/js/ui/dom.js", "/api/v1/datasets", "/nothing")),
            client.options("/api/v1/train", headers=asking),
            client.post("/api/v1/train", json={}),
            client.post("/api/v1/import", content=b"0" * 8_000_001),
        ]
    assert [response.status_code for response in responses] == [200, 200, 200, 200, 404, 200, 422, 413]
    for response in responses:
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response.headers
