import argparse
import json
import socket
import subprocess
from pathlib import Path

import pytest
from serving import ADABOOST

from adaboost_playground.cli import main, serve, terminal, train

TABLE = """id,length,width,depth,kind
1,0.5,2,1.5,no
2,1.5,1,2.5,no
3,NA,1,1,no
4,2.5,7,0.5,是
5,3.5,3,1.5,是
"""


@pytest.fixture
def adaboost(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("table.csv").write_text(TABLE, encoding="utf-8")

    def run(line, *more):
        status = main([*line.split(), *more])
        return status, *capsys.readouterr()

    return run


def test_the_table_of_rounds(adaboost):
    status, out, err = adaboost("train --dataset five-points")
    assert (status, err) == (0, "")
    assert out.splitlines()[3:7] == [
        "round  error   alpha   z       train_error  learner",
        "1      0.2     0.6931  0.8     0.2          -1 if x1 <= 1.65, else +1",
        "2      0.125   0.9730  0.6614  0.2          -1 if x2 <= 1.05, else +1",
        "3      0.1429  0.8959  0.6999  0            always +1",
    ]


def test_a_run_of_no_rounds_says_what_to_try(adaboost):
    link = "#points=0,0;0,1;1,0;1,1&labels=0,1,1,0"
    assert "0 rounds (no_better_than_chance)" in adaboost("train --link", link)[1]
    assert "tree of 4 leaves" in adaboost("train --depth 2 --link", link)[1]


@pytest.mark.parametrize(
    ("line", "body"),
    [
        ("--dataset ten-points", {"dataset": "ten-points"}),
        (
            "--dataset moons --size 30 --test-share .25 --algorithm real --no-stop-at-zero-error "
            "--include margins",
            {
                "dataset": "moons",
                "size": 30,
                "test_share": 0.25,
                "algorithm": "real",
                "stop_at_zero_error": False,
                "include": ["margins"],
            },
        ),
        (
            '--dataset toy --rounding {"alpha":2} --classes [1,-1] --learning-rate 0.5 --include-rounds 2',
            {
                "dataset": "toy",
                "rounding": {"alpha": 2},
                "classes": [1, -1],
                "learning_rate": 0.5,
                "include_rounds": [2],
            },
        ),
        (
            "--link http://a/#dataset=moons&rounds=9&depth=2&round=1 --rounds 3",
            {"dataset": "moons", "rounds": 3, "depth": 2, "stop_at_zero_error": False},
        ),
    ],
)
def test_json_is_the_apis_answer(adaboost, api, line, body):
    assert json.loads(adaboost(f"train --json {line}")[1]) == api.post("/train", json=body).json()


def test_a_file_gives_all_its_features_and_says_which(adaboost):
    _, out, err = adaboost("train table.csv --test table.csv")
    assert "Features: length, width, depth. Label: kind." in err
    assert "Rows kept with a missing value (1): 4." in err
    assert "test_error" in out
    assert "no if length <= 2 or missing, else 是" in out
    assert json.loads(adaboost("train table.csv --json --x width --y 2")[1])["feature_names"] == [
        "width",
        "length",
    ]


def test_a_saved_run_keeps_its_options(adaboost, api):
    order = {"request": {"dataset": "iris", "depth": 2, "rounds": 4}, "kind": "run"}
    text = api.post("/export", json=order).json()["text"]
    Path("run.json").write_text(text, encoding="utf-8")
    assert json.loads(adaboost("train run.json --json")[1]) == json.loads(text)["result"]


def test_the_servers_limits_do_not_apply(adaboost, monkeypatch):
    monkeypatch.setenv("ADABOOST_MAX_POINTS", "10")
    assert "150,000 points" in adaboost("train --dataset moons --size 150000 --rounds 2")[1]


def test_labels_cannot_steer_the_terminal(adaboost):
    out = adaboost("train --link", '#points=0;1&labels="a","%5Cu001b[2J"')[1]
    assert "\x1b" not in out
    assert r"\x1b[2J" in out


def test_long_work_shows_progress_apart_from_the_output(adaboost, monkeypatch):
    monkeypatch.setattr(terminal, "_FIRST_AFTER_SECONDS", 0)
    _, out, err = adaboost("train --dataset toy --json")
    assert err.startswith("Round 1 of 50\n")
    assert len(json.loads(out)["rounds"]) == 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train missing.csv", "missing.csv: No such file"),
        ("train table.csv --label colour", "colour"),
        ("train table.csv --size 9", "size cannot be used with points"),
        ("train --dataset moon", "five-points, ten-points"),
        ("train --dataset toy --x 1", "--x cannot be used with --dataset"),
        ("train --dataset toy --rounds 0", "rounds is 0"),
        ('train --dataset toy --rounding {"eror":1}', "rounding.eror"),
        ("train --link #points=1;2", "damaged"),
    ],
)
def test_bad_input_gets_one_line(adaboost, line, cause):
    status, out, err = adaboost(line)
    assert (status, out) == (1, "")
    assert cause in err.splitlines()[-1]


def test_a_port_in_use_is_named(adaboost):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, err = adaboost(f"serve --port {port}")
    assert status == 1
    assert "in use" in err
    assert str(port) in err


def test_pipes_work_at_both_ends():
    done = subprocess.run([*ADABOOST, "train", "-", "--json"], input=TABLE.encode(), capture_output=True)
    assert json.loads(done.stdout)["classes"] == ["no", "是"]
    command = [*ADABOOST, "train", "--dataset", "moons", "--size", "2000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read()


@pytest.mark.parametrize("command", [serve, train])
def test_every_flag_is_in_the_manual(command):
    parser = argparse.ArgumentParser(add_help=False)
    command.add_arguments(parser)
    manual = (Path(__file__).parents[2] / "docs" / "cli.md").read_text(encoding="utf-8")
    flags = [flag for action in parser._actions for flag in action.option_strings]
    assert [flag for flag in flags if f"`{flag}" not in manual] == []


def test_a_test_file_gives_every_row_and_may_spell_the_labels_otherwise(adaboost):
    Path("train.csv").write_text("a,label\n1,Yes\n2,Yes\n4,No\n5,No\n")
    Path("test.csv").write_text("a,label,set\n1,yes,train\n5,no,test\n6,NO,test\n0,maybe,test\n")
    _, out, err = adaboost("train train.csv --test test.csv --json")
    assert json.loads(out)["rounds"][0]["test_error"] == 1 / 4
    assert "count as mistakes: maybe." in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train --link table.csv", "table.csv is not a link"),
        ("train table.csv --include margins", "Add --json"),
        ("train run.json --x y", "--x cannot be used with a saved run"),
        ("practice sheets --link table.csv", "table.csv is not a link"),
        ("practice sheets --seeds 1 -o sheets.pdf", "cannot write .pdf files"),
    ],
)
def test_a_flag_that_cannot_be_followed_is_refused(adaboost, line, message):
    Path("run.json").write_text('{"format": 1, "request": {"points": [[1, 2], [3, 4]], "labels": [0, 1]}}')
    status, out, err = adaboost(line)
    assert (status, out) == (1, "")
    assert message in err
