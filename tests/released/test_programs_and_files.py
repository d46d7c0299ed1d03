"""The release's programs and files go on working, through the interfaces that its manual names."""

import hashlib
import json
import re
import subprocess
import sys

import httpx
import pytest
from serving import ADABOOST, shell

import adaboost
from adaboost_playground.practice import operations
from adaboost_playground.tables import read_table
from released import FOLDER, assert_holds, each, stored

_, *SECTIONS = re.split(r"(?m)^## (.+)\n", (FOLDER / "manual.md").read_text(encoding="utf-8"))
PROGRAMS = {
    f"{page}.{language}": "\n".join(blocks)
    for page, text in zip(SECTIONS[::2], SECTIONS[1::2], strict=True)
    for language in ("python", "sh")
    if (blocks := re.findall(rf"(?ms)^```{language}\n(.*?)^```", text))
}


def post(server, path, body):
    return httpx.post(f"{server}/api/v1/{path}", json=body, timeout=60).raise_for_status().json()


def trained(*arguments):
    return json.loads(subprocess.check_output([*ADABOOST, "train", "--json", *arguments]))


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_manuals_programs_run(name, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = PROGRAMS[name].replace("http://127.0.0.1:8000", server)
    if name.endswith(".sh"):
        assert shell(program)
    else:
        subprocess.run([sys.executable, "-"], input=program.encode(), check=True)


@pytest.mark.parametrize("name", ["get_problem", "check", "keys", "sheets"])
def test_the_practice_calls_are_where_the_manual_said(name):
    assert callable(getattr(operations, name))


@each("runs.json")
def test_a_request_gives_the_same_run(case, server):
    assert_holds(post(server, "train", case["request"]), case["answer"])


@each("runs.json")
def test_stored_learners_predict_the_same(case, server):
    classes, learners = case["answer"]["classes"], [entry["learner"] for entry in case["answer"]["rounds"]]
    answer = post(server, "predict", {"classes": classes, "learners": learners, "points": case["points"]})
    assert_holds(answer, case["predicted"])
    assert adaboost.Model.from_json(classes, learners).predict(case["points"]).tolist() == answer["labels"]


@each("links.json")
def test_a_link_gives_the_command_the_same_run(case):
    assert_holds(trained("--link", f"https://example.edu/#{case['link']}"), case["answer"])


def test_the_data_sets_that_links_name_are_the_same(server):
    catalogue = {entry["name"]: entry for entry in httpx.get(f"{server}/api/v1/datasets").json()["datasets"]}
    for name, expected in stored("datasets.json").items():
        data = httpx.get(f"{server}/api/v1/datasets/{name}").json()
        digest = hashlib.sha256(json.dumps([data["points"], data["labels"]]).encode()).hexdigest()[:16]
        assert {"options": catalogue[name]["options"], "sha256": digest} == expected, name


def test_a_saved_run_opens_whole(server):
    path, saved = FOLDER / "saved-run.json", stored("saved-run.json")
    answer = httpx.post(f"{server}/api/v1/import", content=path.read_bytes()).json()
    assert answer["saved_request"] == saved["request"]
    assert_holds(trained(path), saved["result"])


def test_a_points_file_opens_whole():
    table, request = read_table((FOLDER / "points.csv").read_bytes()), stored("saved-run.json")["request"]
    for field in ("points", "labels", "feature_names", "sample_weights", "test_points", "test_labels"):
        assert getattr(table, field) == request[field]


def test_a_seed_gives_the_same_problem(server):
    for seed, problem in stored("seeds.json").items():
        assert_holds(httpx.get(f"{server}/api/v1/practice/{seed}").json(), problem)


@each("codes.json")
def test_an_answer_code_holds_the_same_work_and_gets_the_same_mark(case, server):
    assert_holds(post(server, "practice/check", case["request"]), case["answer"])
