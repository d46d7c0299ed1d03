"""Answer codes, marks, keys and sheets, through the operations, the command and REST."""

import csv
import io
import json
import re
from urllib.parse import quote

import httpx
import pytest
from practice.by_hand import check, solutions_of

from adaboost import InputError
from adaboost_playground.cli import main
from adaboost_playground.practice import operations
from adaboost_playground.practice.schemas import KeysRequest, SheetsRequest

OWN = {"points": [[x] for x in range(10)], "labels": [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]}


def right_answers(seed):
    return [worked.entries() for worked in solutions_of(seed)[-1]]


def code_of(seed, answers=None):
    return check(right_answers(seed) if answers is None else answers, seed=seed)["code"]


def test_a_code_resumes_the_work():
    answers = right_answers("007")[:2]
    answers[1]["weights"][1:] = [None, ""]
    before = check(answers, seed="007")
    mailed = re.sub("(.{40})", "\\1\r\n ", before["code"].lower())
    assert check(seed="007", code=mailed) == before


def test_no_slip_of_one_letter_changes_a_codes_answers():
    code = code_of("007")
    for place in range(len(code) - 1):
        typo = code[:place] + ("A" if code[place] != "A" else "B") + code[place + 1 :]
        try:
            assert check(seed="007", code=typo)["code"] == code
        except InputError as error:
            assert error.type == "bad_code"


def marked(tmp_path, capsys, data, *arguments):
    path = tmp_path / "codes.csv"
    path.write_bytes(data)
    assert main(["practice", "mark", str(path), *arguments]) == 0
    return list(csv.DictReader(io.StringIO(capsys.readouterr().out.lstrip("\ufeff"))))


def test_marks_give_each_first_wrong_cell(tmp_path, capsys):
    slipped = right_answers("李雷")
    slipped[1]["weights"][2] = "0.9"
    slipped[2]["error"] = "0.9"
    rows = [
        ("007", code_of("007")),
        ("李雷", code_of("李雷", slipped)),
        ("8", code_of("8", right_answers("8")[:1])),
        ("7", code_of("007")),
        ("9", code_of("9")[:-9]),
        ("=1+1", ""),
    ]
    marks = marked(tmp_path, capsys, "\n".join(map(",".join, rows)).encode())
    assert [list(mark.values())[1:9] for mark in marks] == [
        ["007", "right", "3", "", "", "", "", ""],
        ["李雷", "wrong", "1", "2", "weights", "3", "0.9", "wrong_value"],
        ["8", "unfinished", "1", "2", "stump", "", "", ""],
        ["7", "not_marked", "", "", "", "", "", "code_for_other_seed"],
        ["9", "not_marked", "", "", "", "", "", "bad_code"],
        ["'=1+1", "no_code", "", "", "", "", "", ""],
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("seed,code\r\n007,{0}\r\n\r\n1.50,{1}\r\n,\r\n", "utf-8-sig"),
        ("Homework 3\nAnswer code;Seed\n{0};007\n{1};1.50\n", "utf-16"),
        ("序号,姓名,学号,答案码\n1,李雷,007,{0}\n2,韩梅梅,1.50,{1}\n", "gbk"),
        ('ID\tName\tStudent number\tPaste it here\n1\tA B\t007\t{0}\n2\tC, D\t"1.50"\t{1}', "utf-8"),
        ("{0},007\n{1},1.50\n", "utf-8"),
    ],
)
def test_codes_as_people_save_them(tmp_path, capsys, text, encoding):
    marks = marked(tmp_path, capsys, text.format(code_of("007"), code_of("1.50")).encode(encoding))
    assert [(mark["seed"], mark["result"]) for mark in marks] == [("007", "right"), ("1.50", "right")]


def test_marks_for_an_instructors_problem(tmp_path, capsys):
    first = {"stump": {"feature": 0, "threshold": 2.5, "left": 1, "right": -1}, "error": "0.7"}
    codes = [check([first], problem=problem)["code"] for problem in (OWN, OWN | {"rounds": 2})]
    data = f"name,code\nAda,{codes[0]}\nBo,{codes[1]}\n".encode()
    (tmp_path / "own.json").write_text(json.dumps(OWN | {"depth": 1}))
    for source in (
        ["--problem", str(tmp_path / "own.json")],
        ["--link", "http://localhost/#dataset=ten-points"],
    ):
        types = [mark["type"] for mark in marked(tmp_path, capsys, data, *source)]
        assert types == ["error_of_right_points", "code_for_other_problem"]


@pytest.mark.parametrize("names", [["a", "b"], ["a", ""]])
def test_spare_feature_names_do_not_stop_a_class_being_marked(tmp_path, capsys, names):
    problem = OWN | {"feature_names": names}
    right = {"feature": 0, "threshold": 2.5, "left": 1, "right": -1}
    reports = [check([{"stump": stump}], problem=problem) for stump in (right | {"feature": 1}, right)]
    assert reports[0]["problem"]["feature_names"] == ["a"]
    (tmp_path / "own.json").write_text(json.dumps(problem))
    data = "name,code\nAda,{}\nBo,{}\n".format(*(report["code"] for report in reports)).encode()
    marks = marked(tmp_path, capsys, data, "--problem", str(tmp_path / "own.json"))
    assert [mark["result"] for mark in marks] == ["wrong", "unfinished"]


def test_the_output_never_overwrites_the_input(tmp_path):
    path = tmp_path / "codes.csv"
    path.write_text("007,x")
    assert main(["practice", "mark", str(path), "-o", str(path)]) == 1
    assert path.read_text() == "007,x"


def test_each_key_is_a_way_that_exact_fractions_find():
    seeds = [str(number) for number in range(20)]
    for seed, key in zip(seeds, operations.keys(KeysRequest(seeds=seeds))["keys"], strict=True):
        ways = solutions_of(seed)
        stumps = [round_["stump"] for round_ in key["rounds"]]
        [way] = [way for way in ways if [worked.stump for worked in way] == stumps]
        for round_, worked in zip(key["rounds"], way, strict=True):
            assert round_["weight_fractions"] == worked.entries()["weights"]
            assert round_["alpha"] == pytest.approx(worked.alpha)
        assert len(key["rounds"][0]["tied"]) + 1 == len({str(way[0].stump) for way in ways})


def sheet(**request):
    return operations.sheets(SheetsRequest.model_validate(request))["text"]


@pytest.mark.parametrize("format", ["html", "latex"])
@pytest.mark.parametrize(("lang", "notice"), [("en", "practice, not an exam"), ("zh", "这是练习，不是考试")])
def test_only_the_key_has_the_answers(format, lang, notice):
    blank, key = (sheet(problem=OWN, format=format, lang=lang, key=key) for key in (False, True))
    assert notice in blank and notice in key
    for answer in ("3/14", "0.6496", "7/108", "8.5 时" if lang == "zh" else "8.5, else"):
        assert answer in key and answer not in blank


def test_latex_asks_for_ctex_only_when_it_needs_it():
    assert "ctex" not in sheet(seeds=["007"], key=True, format="latex")
    assert "ctex" in sheet(seeds=["李雷"], format="latex")


def test_no_feature_is_called_y():
    for request in ({"seeds": ["007"]}, {"problem": {"dataset": "five-points"}}):
        assert '<th scope="col">x₁</th><th scope="col">x₂</th>' in sheet(**request)
        latex = sheet(**request, key=True, format="latex")
        assert "x$_1$ & x$_2$" in latex and latex.isascii()


def test_users_text_stays_text():
    text = r"<i>\input{x}%"
    own = OWN | {"labels": [text, "b"] * 5, "feature_names": [text], "rounds": 2}
    for request in ({"seeds": [text]}, {"problem": own}):
        html, latex = (sheet(**request, key=True, format=format) for format in ("html", "latex"))
        assert "&lt;i&gt;" in html and "<i>" not in html
        assert r"\textbackslash{}input\{x\}\%" in latex and r"\input" not in latex


def test_sheets_for_a_class_list(tmp_path):
    (tmp_path / "class.txt").write_text("007\nAda Lee\n")
    assert main(["practice", "sheets", str(tmp_path / "class.txt"), "-o", str(tmp_path / "out.tex")]) == 0
    assert re.findall(r"Seed: (.*)\\par", (tmp_path / "out.tex").read_text()) == ["007", "Ada Lee"]


@pytest.mark.parametrize("seed", ["007", "李雷", "2027/15", "check"])
def test_rest(server, seed):
    base = f"{server}/api/v1/practice"
    problem = httpx.get(f"{base}/{quote(seed, safe='')}").json()
    assert problem == operations.get_problem(seed)
    answer = httpx.post(f"{base}/check", json={"seed": seed, "answers": right_answers(seed)}).json()
    run = httpx.post(f"{server}/api/v1/train", json=answer["train"]).json()
    assert (answer["done"], run["stop_reason"]) == (True, "zero_training_error")
    assert httpx.post(f"{base}/keys", json={"seeds": [seed]}).json()["keys"][0]["problem"] == problem
    assert f"Seed: {seed}" in httpx.post(f"{base}/sheets", json={"seeds": [seed]}).json()["text"]


@pytest.mark.parametrize(
    "layout",
    [
        "007 {code}",
        "007,my code is {code}",
        "007,答案码：{code}。",
        "007,https://course.example/#practice=007&answers={code}&lang=zh",
        "Student,ID,SIS User ID,Answer\nAnn,5512,007,{code}",
        "First name,ID number,Answer\nAnn,007,{code}",
    ],
)
def test_codes_as_they_are_handed_in(tmp_path, capsys, layout):
    [row] = marked(tmp_path, capsys, layout.format(code=code_of("007")).encode())
    assert (row["seed"], row["result"]) == ("007", "right")
