"""Class lists and collected answers, as course sites export them and as people type them."""

import csv
import io
import json
from functools import cache
from urllib.parse import quote

import openpyxl
import pytest
from practice.by_hand import check, solutions_of

from adaboost_playground.cli import main

SEEDS = ["2401", "2402", "2403"]
MAILS = ["a@example.org", "b@example.org", "c@example.org"]


def answers_of(seed):
    return [worked.entries(lambda value: f"{float(value):.6f}") for worked in solutions_of(seed)[0]]


@cache
def code_of(seed):
    return check(answers_of(seed), seed=seed)["code"]


def link_of(answers, fields):
    rounds = [[list(a["stump"].values()), a["error"], a["alpha"], *a["weights"]] for a in answers]
    text = quote(json.dumps(rounds, separators=(",", ":")), safe=",")
    return "https://course.example/#v=1&" + fields.format(f"answers={text}")


@pytest.fixture(params=["csv", "xlsx"])
def command(request, tmp_path, capsys):
    """Runs a task on a table, and gives its output, or None if it is refused, and its notes."""

    def run(task, text, *arguments):
        path = tmp_path / f"class.{request.param}"
        if request.param == "csv":
            path.write_text(text, encoding="utf-8")
        else:
            book = openpyxl.Workbook()
            for row in csv.reader(io.StringIO(text)):
                book.active.append([int(cell) if cell in SEEDS else cell for cell in row])
            book.save(path)
        status = main(["practice", task, str(path), *arguments])
        out, notes = capsys.readouterr()
        return None if status else out, notes

    return run


def seeds_set(command, text, *arguments):
    out, notes = command("sheets", text, "--format", "json", *arguments)
    assert out, notes
    return [key["problem"]["seed"] for key in json.loads(out)["keys"]]


def marks(command, text, *columns, arguments=()):
    out, notes = command("mark", text, *arguments)
    assert out, notes
    return [tuple(map(mark.get, columns)) for mark in csv.DictReader(io.StringIO(out.lstrip("\ufeff")))]


def table(head, row, seeds=SEEDS, codes=None):
    """A header, and a row for each of three students, two of whom are called Sam Lee."""
    cells = zip((1, 2, 3), seeds, MAILS, ("Sam", "Sam", "Kim"), codes or map(code_of, seeds), strict=True)
    rows = [
        row.format(n=n, seed=seed, mail=mail, given=given, code=code) for n, seed, mail, given, code in cells
    ]
    return "\n".join([head, *rows]).lstrip("\n")


CANVAS = (
    'Student,ID,SIS User ID,SIS Login ID,Section,Quiz (881)\n,,,,,Manual Posting\n"  Points Possible",,,,,10'
)


@pytest.mark.parametrize(
    ("head", "row", "seeds"),
    [
        (CANVAS + '\n"Student, Test",999,,f3a9,A,', '"Lee, {given}",77{n},{seed},u{n},A,', SEEDS),
        (CANVAS, '"Lee, {given}",77{n},,u{n},A,', ["u1", "u2", "u3"]),
        ("name,id,sis_id,section,section_sis_id", "{given} Lee,77{n},{seed},A,500", SEEDS),
        ("First name,Last name,Email address,Groups", "{given},Lee,{mail},", MAILS),
        ("First name,Last name,ID number,Email address,Course total (Real)", "{given},Lee,,{mail},-", MAILS),
        ("Surname,First name", "Lee{n},Sam", ["Lee1 Sam", "Lee2 Sam", "Lee3 Sam"]),
        ("Identifier,Full name,Email address", "Participant 5{n},{given} Lee,{mail}", MAILS),
        ("Timestamp,What is your student ID?", "1/2/2027 9:0{n}:00,{seed}", SEEDS),
        ("ID,Start time,Email,Name,Which one are you?", "{n},1/2/27 9:00,anonymous,,{seed}", SEEDS),
        ("机器学习 学生名单\n课程编号,30412\n序号,姓名,学号（必填）", "{n},李雷,{seed}", SEEDS),
        ("Nachname,Vorname,Matrikelnummer", "Lee,{given},{seed}", SEEDS),
        ("Achternaam,Studentnummer", "Lee{n},{seed}", SEEDS),
        ("Spring term\nUID", "{seed}", SEEDS),
        ("", "{seed},{given},Student", SEEDS),
        ("", "1/2/27 9:0{n},{seed}", SEEDS),
        ("", "{given},Lee,{mail}", MAILS),
        ("UID,Mark\nTotal,7206", "{seed}.0,1", SEEDS),
        ("Class list\nName", "Lee {n}", ["Lee 1", "Lee 2", "Lee 3"]),
        ("", "seed{n},Student", ["seed1", "seed2", "seed3"]),
        ("", "{given},Lee{n}x", ["Sam Lee1x", "Sam Lee2x", "Kim Lee3x"]),
        ("name,email", "Lee {n},{mail}", ["Lee 1", "Lee 2", "Lee 3"]),
    ],
)
def test_each_student_and_nobody_else_gets_a_sheet(command, head, row, seeds):
    assert seeds_set(command, table(head, row)) == seeds


def test_a_student_without_a_number_is_set_and_marked_by_address(command):
    seeds = ["2401", *MAILS[1:]]
    head, row = "First name,Last name,ID number,Email address,Response 1", "{given},Lee,{seed},{mail},{code}"
    text = table(head, row, ["2401", "", ""], map(code_of, seeds)) + "\nOverall average,,,,"
    assert seeds_set(command, text) == seeds
    assert marks(command, text, "seed", "result") == [(seed, "right") for seed in seeds]


def test_a_student_who_is_listed_twice_gets_one_sheet(command):
    text = "Name,Student number,Section\nSam,2401,A\nName,Student number,Section\nKim,2402,A\nSam,2401,B"
    assert seeds_set(command, text) == SEEDS[:2]


@pytest.mark.parametrize("text", ["Name,Student number\nSam,S123\nKim,s123", "Name\nSam Lee\nSAM LEE"])
def test_two_students_never_share_a_problem(command, text):
    out, notes = command("sheets", text)
    assert out is None
    assert "Rows 2 and 3 would get the same problem" in notes


def test_a_number_that_a_spreadsheet_has_shortened_is_refused(command):
    assert "row 2 to 2.02E+11" in command("sheets", "Student ID\n2.02E+11\n2.03E+11")[1]


def test_the_header_and_the_column_can_be_set(command):
    assert seeds_set(command, "Ada\n2401\n2402", "--header", "0") == ["Ada", *SEEDS[:2]]
    assert seeds_set(command, table("Student number,Post", "{seed},{mail}"), "--seed-column", "post") == MAILS
    assert seeds_set(command, table("", "{seed},{mail}"), "--seed-column", "2") == MAILS


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("ID,Start time,Email,Name,Who are you?,Paste it", "{n},1/2/27 9:00,anonymous,,{seed},{code}"),
        ("Timestamp,Student number,The word you typed,Answer", "2027/01/02 9:0{n},55{n},{seed},{code}"),
        ("name,id,sis_id,submitted,81: Your code,1.0", "{given},77{n},{seed},2027-01-02 09:00,{code},0.0"),
        ("Surname,First name,Response 1", "Lee,{given},{code}"),
        ("Timestamp,Paste it", "1/2/27 9:0{n},{code}"),
        ("Student number,Code", '"2,40{n}",{code}'),
        ("Student number,Code", "2.40{n}E+03,{code}"),
        ("", "{code}"),
    ],
)
def test_the_seeds_are_those_that_agree_with_the_codes(command, head, row):
    assert max(len(code_of(seed)) for seed in SEEDS) > 200
    assert marks(command, table(head, row), "seed", "result") == [(seed, "right") for seed in SEEDS]


def test_a_code_or_the_pages_link_is_found_among_words(command):
    code, link = code_of("2401"), link_of(answers_of("2401"), "practice=2401&{}")
    begun = check(answers_of("2401")[:1], seed="2401")["code"]
    texts = [
        f"{code} thanks",
        f"LAB1 code {code.lower()}\nBest wishes",
        f"> {code[:70]}\n> {code[70:]}",
        f"<p dir=ltr>{code[:70]}<br>{code[70:140]}</p><p>{code[140:]}</p>",
        f"{code}, not {begun}",
        link,
        f"Here ({link}). Thanks",
        f"<p>{link.replace('&', '&amp;')}</p>",
    ]
    assert marks(command, "\n".join(f'2401,"{text}"' for text in texts), "result") == [("right",)] * len(
        texts
    )
    assert marks(command, f'2402,"{link}"\n2401,"{link[:-20]}"', "type") == [
        ("code_for_other_seed",),
        ("bad_code",),
    ]


@pytest.mark.parametrize("gap", [" ", ",", "\t"])
def test_a_link_may_be_typed_without_quotes(tmp_path, capsys, gap):
    lines = [seed + gap + link_of(answers_of(seed), f"practice={seed}&{{}}") for seed in SEEDS]
    (tmp_path / "links.txt").write_text("\n".join(lines))
    assert main(["practice", "mark", str(tmp_path / "links.txt")]) == 0
    assert capsys.readouterr().out.count(",right,") == 3


def test_a_link_to_an_instructors_problem_is_marked_against_that_problem_only(command):
    stump = {"feature": 0, "threshold": 2.5, "left": 1, "right": -1}
    answers = [{"stump": stump, "error": "0.7", "alpha": "", "weights": []}]
    links = [link_of(answers, f"practice=own&{{}}&dataset=ten-points&rounds={rounds}") for rounds in (2, 1)]
    text = f'Name,Link\nSam,"{links[0]}"\nKim,"{links[1]}"'
    assert marks(command, text, "seed", "type", arguments=["--link", "#dataset=ten-points&rounds=2"]) == [
        ("Sam", "error_of_right_points"),
        ("Kim", "code_for_other_problem"),
    ]


@pytest.mark.parametrize(
    ("head", "row", "copier"),
    [("Student number,Code", "{seed},{code}", "not_marked"), ("Name,Code", "{given},{code}", "right")],
)
def test_one_code_handed_in_twice_is_flagged(command, head, row, copier):
    text = table(head, row, codes=[code_of("2401"), code_of("2402"), f"{code_of('2401').lower()} thanks"])
    assert marks(command, text, "result", "same_code_as") == [("right", "4"), ("right", ""), (copier, "2")]
    assert "same code as another (see same_code_as): 2, 4." in command("mark", text)[1]


def test_a_cell_of_several_lines_is_one_row(command):
    code = code_of("2401")
    text = f'Student number,Code\n2401,"Hello,\n\n{code}\nThanks"\n2402,{code}\n'
    assert marks(command, text, "row", "same_code_as") == [("2", "3"), ("3", "2")]
