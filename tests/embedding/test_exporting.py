"""Recordings, the export command and the worker's dispatch, without a browser."""

import base64
import gzip
import html
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from hosting import export
from sklearn.datasets import load_wine
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

import adaboost
import adaboost_playground
from adaboost_playground.cli import main
from adaboost_playground.links.reading import read_link
from adaboost_playground.links.writing import write_link
from adaboost_playground.offline import runtime, worker
from adaboost_playground.offline.recording import RecordRequest, record

POINTS, LABELS = [[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]], [1, 1, -1, -1, 1]


def runs_in(text):
    return json.loads(gzip.decompress(base64.b64decode(re.search(r'id="packed-runs">([^<]*)', text)[1])))


def recorded(link):
    answer = record(RecordRequest(link=link))
    return set(runs_in(answer["html"])[0]["result"]["rounds"][0]), answer["left_out"]


def test_a_written_link_reads_back_exactly():
    request = {
        "points": [[1e-7, 1e22], [0.1 + 0.2, -3.0]],
        "labels": ['a,"b"&c=#+%', "是"],
        "classes": ["是", 'a,"b"&c=#+%'],
        "stop_at_zero_error": False,
        "rounding": {"alpha": 4},
        "picks": [{"round": 1, "label": "是"}],
        "bounds": {"x": [0, 1], "y": [-4, 2e22]},
    }
    link = read_link(write_link({**request, "grid": None, "round": 2, "pin": "dataset=xor&depth=2"}))
    assert (link.request, link.view) == (request, {"round": "2", "pin": "dataset=xor&depth=2"})


def test_only_the_views_on_show_are_recorded_and_huge_ones_are_left_out():
    heavy = {"worksheet", "candidate_errors"}
    assert heavy <= recorded("dataset=moons&rounds=2")[0]
    assert not heavy & recorded("dataset=moons&rounds=2&hide=panel")[0]
    parts, left_out = recorded("dataset=moons&size=5000&rounds=100")
    assert (parts & heavy, left_out) == (set(), ["why"])
    assert recorded("dataset=blobs&size=400&noise=0.1&rounds=500&stop_at_zero_error=true")[1] == []


def test_a_copied_address_leaves_nothing_but_its_moment_in_the_file(tmp_path):
    export("--html", tmp_path / "a.html", "--link", "https://example.edu/?token=hush#round=2")
    text = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "round=2" in text
    assert "token=hush" not in text
    assert "rond" in export("--html", tmp_path / "b.html", "--set", "rond=2", check=False).stderr


PRIVATE = 'points=98.7654,1;2,3;4,2&labels="a","b","a"&answers=[[[0,1.5,1,-1],"0.43218765"]]'


@pytest.mark.parametrize(
    ("link", "problem"),
    [
        (f"practice=abc&{PRIVATE}", {"seeds": ["abc"]}),
        ("practice=own&dataset=ten-points&lang=zh", {"problem": {"dataset": "ten-points"}, "lang": "zh"}),
    ],
)
def test_the_file_of_a_practice_link_holds_the_blank_problem_alone(server, tmp_path, link, problem):
    export("--html", tmp_path / "a.html", "--link", f"#{link}")
    sheet = httpx.post(f"{server}/api/v1/practice/sheets", json=problem, timeout=60).json()["text"]
    saved = httpx.post(f"{server}/api/v1/record", json={"link": link}, timeout=60).json()["html"]
    assert (tmp_path / "a.html").read_text(encoding="utf-8").endswith(saved)
    assert html.unescape(re.search('srcdoc="([^"]*)"', saved)[1]) == sheet
    assert runs_in(saved) == []
    assert not any(secret in saved for secret in ("98.7654", "0.43218765"))


def test_a_site_publishes_no_answers_no_hidden_rows_and_no_earlier_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "gather", lambda tell: ({}, {}))

    def published(*arguments):
        assert main(["export", "--site", str(tmp_path), *arguments]) == 0
        paths = [*tmp_path.glob("*.html"), *tmp_path.glob("runs/*")]
        text = "".join(path.read_text(encoding="utf-8") for path in paths if path.name != "player.html")
        return {secret for secret in ("98.7654", "0.43218765", "practice=abc") if secret in text}

    assert published("--link", PRIVATE) == {"98.7654"}
    (tmp_path / "runs/run-mine.json").write_text("{}")
    hidden = f"practice=abc&{PRIVATE}"
    assert published("--link", hidden, "--record", hidden) == {"practice=abc"}
    assert (tmp_path / "runs/run-mine.json").exists()
    assert published("--link", f"practice=own&{PRIVATE}") == {"98.7654"}
    assert not any("98.7654" in path.read_text(encoding="utf-8") for path in tmp_path.glob("runs/*"))


def test_the_fallback_table_follows_the_language_and_the_convention():
    text = record(RecordRequest(link="lang=zh&convention=sklearn"))["html"]
    assert "训练误差" in text
    assert "<td>x₁ ≤ 1.65 时判为 −1，否则 +1</td>" in text
    assert "<td>一律判为 +1</td>" in text
    # 2 * alpha = ln 4, and only the mistake grows: z = 4/5 + 4 * 1/5.
    assert "<td>0.2</td><td>1.3863</td><td>1.6</td>" in text


def test_the_fallback_table_does_not_take_a_tree_for_a_stump():
    assert "<td>a tree of " in record(RecordRequest(link="dataset=xor&depth=2"))["html"]


@pytest.mark.parametrize("field", ["round=two", "step=choose", "lang=fr", "autoplay=yes"])
def test_a_value_that_the_page_cannot_read_is_refused_at_once(tmp_path, field):
    key, value = field.split("=")
    done = export("--html", tmp_path / "a.html", "--dataset", "moons", "--set", field, check=False)
    assert f"{key} must be" in done.stderr
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(ValueError, match=f"{key} must be"):
        adaboost_playground.show(adaboost.train(POINTS, LABELS), **{key: value})


def test_the_server_holds_a_recording_to_its_limits(server):
    answer = httpx.post(f"{server}/api/v1/record", json={"link": "dataset=moons&size=900000"}, timeout=60)
    assert (answer.status_code, answer.json()["detail"][0]["type"]) == (422, "over_limit")


def test_the_worker_knows_every_route_and_imports_a_feature_when_first_asked(server):
    script = """if True:
        import sys
        from adaboost_playground.offline.worker import respond
        respond("train", '{"dataset": "xor"}', "{}")
        print(*{name.split(".")[1] for name in sys.modules if name.startswith("adaboost_playground.")})"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert set(loaded.split()) == {"core", "offline"}
    for path, methods in httpx.get(f"{server}/openapi.json").json()["paths"].items():
        if path.startswith("/api/v1/"):
            name = re.sub(r"\{.*\}", "moons", path.removeprefix("/api/v1/"))
            assert "http_error" not in worker.respond(name, "{}" * ("post" in methods), "{}")
    assert json.loads(worker.respond("nothing", "", "{}"))["problem"]["ctx"]["status"] == 404


def test_show_records_the_run_as_it_was_trained():
    run = adaboost.train(POINTS, LABELS, rounds=7, learning_rate=0.3, sample_weights=[1, 2, 3, 4, 5])
    [shown] = runs_in(html.unescape(adaboost_playground.show(run)._repr_html_()))
    assert [entry["alpha"] for entry in shown["result"]["rounds"]] == [entry.alpha for entry in run.rounds]


def test_show_opens_a_fitted_model_with_its_own_trees_and_names():
    frame = load_wine(as_frame=True).frame.iloc[::-3]
    points, labels = frame.drop(columns="target"), frame["target"]
    # Random trees, which no training of ours would find again.
    tree = DecisionTreeClassifier(max_depth=1, splitter="random")
    model = AdaBoostClassifier(tree, n_estimators=6, random_state=0).fit(points, labels)
    page = html.unescape(adaboost_playground.show(model, points, labels)._repr_html_())
    [shown] = runs_in(page)
    result = shown["result"]
    assert [2 * entry["alpha"] for entry in result["rounds"]] == list(model.estimator_weights_)
    assert [entry["learner"].get("feature") for entry in result["rounds"]] == [
        each.tree_.feature[0] if len({*each.predict(points.to_numpy())}) > 1 else None
        for each in model.estimators_
    ]
    assert (result["feature_names"], result["row_names"][:2]) == (list(points), ["177", "174"])
    assert "convention=sklearn" in page


def test_a_wide_recording_keeps_each_rounds_own_thresholds_and_words_its_rules():
    recording = record(RecordRequest(link="dataset=breast-cancer&rounds=20"))
    [shown] = runs_in(recording["html"])
    for entry in shown["result"]["rounds"]:
        curves = entry["candidate_errors"]["curves"]
        assert {curve["feature"] for curve in curves} == {entry["learner"]["feature"]}
        assert min(min(curve["errors"]) for curve in curves) == pytest.approx(entry["error"])
        assert len(entry["feature_errors"]) == 30
    assert (recording["left_out"], len(recording["html"]) < 1e6) == ([], True)
    assert "纹理 为 " in record(RecordRequest(link="dataset=watermelon-full&lang=zh"))["html"]


def test_show_refuses_what_it_would_show_wrongly():
    plugged_in = adaboost.train(POINTS, LABELS, learner=DecisionTreeClassifier(max_depth=1))
    with pytest.raises(ValueError, match="learner of your own"):
        adaboost_playground.show(plugged_in)
    with pytest.raises(TypeError, match=r"show\(model, X, y\)"):
        adaboost_playground.show(DecisionTreeClassifier())
    with pytest.raises(ValueError, match="AdaBoostClassifier, not DecisionTreeClassifier"):
        adaboost_playground.show(DecisionTreeClassifier(), POINTS, LABELS)
    with pytest.raises(TypeError, match="its own data"):
        adaboost_playground.show(adaboost.train(POINTS, LABELS), POINTS, LABELS)
    with pytest.raises(TypeError, match="depth"):
        adaboost_playground.show(adaboost.train(POINTS, LABELS), depth=2)
    with pytest.raises(ValueError, match="no lesson"):
        adaboost_playground.show(adaboost.train(POINTS, LABELS), lesson="alpha")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--html out.html", "Give a data file"),
        ("data.csv --html data.csv", "overwrite the data"),
        ("--html out.html --dataset moons --lesson ours.json", "Use --site"),
        ("--html out.html --dataset moons --set lesson=alpha", "Use --site"),
        ("--site new --record moons", "not a link"),
        ("--html out.html --link depth=deep", "damaged"),
        ("--site .", "would be overwritten"),
        ("--site new", "npm was not found"),
    ],
)
def test_a_refused_export_says_why_and_writes_nothing(tmp_path, arguments, message):
    files = {"data.csv": "a,b,c,label\n1,2,3,x\n4,6,5,y\n", "index.html": "<adaboost-playground>"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    bare = os.environ | {"PATH": str(Path(sys.executable).parent), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    done = export(*arguments.split(), cwd=tmp_path, env=bare, check=False)
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr
    assert {path.name: path.read_text() for path in tmp_path.rglob("*") if path.is_file()} == files


def test_a_failed_fetch_quotes_the_client_and_caches_nothing(tmp_path):
    npm = tmp_path / "npm"
    npm.write_text("#!/bin/sh\necho 'no route' >&2\nexit 1\n")
    npm.chmod(0o755)
    settings = os.environ | {"PATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    done = export("--site", tmp_path / "site", env=settings, check=False)
    assert re.search("npm could not fetch.*no route", done.stderr)
    assert list((tmp_path / "adaboost-playground").iterdir()) == []
