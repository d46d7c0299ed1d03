import json
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from adaboost import InputError
from adaboost_playground import Limits
from adaboost_playground.core import operations, refusals
from adaboost_playground.core.requests import TrainRequest
from adaboost_playground.core.responses import encode
from adaboost_playground.links.fields import REQUEST_FIELDS, VIEW_FIELDS
from adaboost_playground.links.pins import pinned_requests
from adaboost_playground.links.reading import Link, read_link, read_value
from adaboost_playground.links.writing import check_field, known, write_link

MOONS = {"dataset": "moons", "rounds": 50, "stop_at_zero_error": False}
FIELDS = [name for name in TrainRequest.model_fields if not name.startswith(("include", "convention"))]
# tests/front/links.test.js runs the same cases.
CASES = json.loads((Path(__file__).parents[1] / "links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES["written"])
def test_a_moment_is_written_as_the_page_writes_it(case):
    assert write_link(case["request"] | case["view"]) == case["link"]


@pytest.mark.parametrize("case", CASES["written"] + CASES["read"])
def test_a_link_is_read_as_the_page_reads_it(case):
    link = read_link(f"#{case['link']}")
    view = {key: text for key, text in known(link.view).items() if text != "null" or key == "answers"}
    assert link.request == case["request"]
    assert {key: read_value(key, text) for key, text in view.items()} == case["view"]


@pytest.mark.parametrize(("text", "field"), CASES["damaged"].items())
def test_what_the_page_calls_damaged_is_refused_by_name(text, field):
    with pytest.raises(ValueError, match=field):
        link = read_link(f"#{text}")
        TrainRequest.model_validate(link.request)
        for key, value in link.view.items():
            check_field(key, value)
        pinned_requests(link)


@pytest.mark.parametrize(("text", "meant"), CASES["misspelt"].items())
def test_a_misspelt_field_or_part_is_refused_with_the_right_name(text, meant):
    with pytest.raises(InputError, match=rf"Write {meant}\.$"):
        known(read_link(f"#{text}").view)


def test_the_cases_and_the_manual_have_every_field_of_the_view():
    manual = (Path(__file__).parents[2] / "docs/links.md").read_text(encoding="utf-8")
    assert [name for name in VIEW_FIELDS if f"`{name}`" not in manual] == []
    assert {name for case in CASES["written"] for name in case["view"]} == set(VIEW_FIELDS)


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        (
            "https://a.example/play/",
            Link({"dataset": "five-points", "rounds": 40, "stop_at_zero_error": True}, {}),
        ),
        ("https://a.example/?dataset=moons&round=2&lang=zh", Link(MOONS, {"round": "2", "lang": "zh"})),
        ("dataset=moons&noise=1e-2&grid=null", Link({**MOONS, "noise": 0.01}, {})),
        ("/embed?dataset=moons&rounds=3&size=9#v=1&rounds=7", Link({**MOONS, "size": 9, "rounds": 7}, {})),
        ("#dataset=moons&stop_at_zero_error#?secret=x", Link({**MOONS, "stop_at_zero_error": True}, {})),
        ("?dataset=moons#points=&labels=", Link({"points": [], "labels": []}, {})),
        (
            "#rounding=%7B%22error%22:3%7D&points=1,2.1;-2,1e%2B21&labels=%22%E6%98%AF%22,%22a,b%22",
            Link({"rounding": {"error": 3}, "points": [[1, 2.1], [-2, 1e21]], "labels": ["是", "a,b"]}, {}),
        ),
    ],
)
def test_a_link_gives_its_request_and_view(link, expected):
    assert read_link(link) == expected


@pytest.mark.parametrize(
    ("link", "kind"),
    [
        ("#v=2&dataset=moons", "link_version"),
        ("#v=1&too_large", "link_too_large"),
        ("#dataset=moon", "bad_choice"),
        ("#points=1,2;3,4&labels=1", "link_damaged"),
        ("#points=1,2;3,", "link_damaged"),
        ("#points=nan;1_0&labels=0,1", "link_damaged"),
        ("#sample_weights=1,2,3,4,5", "link_damaged"),
        ("#rounds=many", "link_damaged"),
        ("#lang=%E6%98", "link_damaged"),
        pytest.param("#picks=" + "[" * 100_000, "link_damaged", id="deep"),
    ],
)
def test_a_damaged_link_is_refused(link, kind):
    with pytest.raises(InputError) as caught:
        read_link(link)
    assert caught.value.type == kind


def test_every_field_of_a_request_is_read_as_one():
    assert read_link("#" + "&".join(f"{name}=null" for name in FIELDS)).view == {}
    assert set(REQUEST_FIELDS) == set(FIELDS)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.floats(allow_nan=False, allow_infinity=False), st.text()), min_size=1))
def test_points_and_labels_travel_exactly(rows):
    points, labels = zip(*rows, strict=True)
    text = quote(";".join(map(repr, points))), quote(json.dumps(labels, ensure_ascii=False)[1:-1])
    request = read_link("#points={}&labels={}".format(*text)).request
    assert request == {"points": [[x] for x in points], "labels": list(labels)}


PIECES = (
    '0 1 2 -1 .5 1e308 1e999 NaN true null moons real , ; : % %FF %00 " \\ud800 [ ] { } # ? "x" "label" 是'
)
VALUES = st.lists(st.sampled_from(PIECES.split()), max_size=6).map("".join) | st.text(max_size=5)
PAIRS = st.lists(st.tuples(st.sampled_from([*FIELDS, "v", "round"]), VALUES).map("=".join), max_size=3)


@settings(derandomize=True, deadline=None, max_examples=1500)
@given(st.sampled_from(["", "#", "?dataset=moons&", "#points=0;1;2&labels=0,1,0&"]), PAIRS)
def test_any_text_gives_a_run_or_a_refusal(start, pairs):
    try:
        request = TrainRequest.model_validate(read_link(start + "&".join(pairs)).request)
        outcome = operations.train(request, Limits(work=100).admit)["stop_reason"]
    except (InputError, ValidationError) as error:
        outcome = refusals.detail(error)[0]
    assert json.loads(encode(outcome)) == outcome
