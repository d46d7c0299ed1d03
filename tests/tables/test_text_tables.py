"""Text files as people save them give the points of the clean file."""

import pytest

from adaboost import InputError
from adaboost_playground.tables import read_table

CLEAN = "height,mass,kind\n1.5,-50.25,no\n1.75,80.5,yes\n1.62,61.125,no\n1.9,95,yes\n"
POINTS = [[1.5, -50.25], [1.75, 80.5], [1.62, 61.125], [1.9, 95.0]]
LABELS = ["no", "yes", "no", "yes"]
HEADER, BODY = CLEAN.split("\n", 1)


def read(text, **choice):
    return read_table(text.encode(), **choice)


def refusal(text, **choice):
    with pytest.raises(InputError) as caught:
        read(text, **choice)
    return caught.value


def notes(table):
    return {note.type: note.ctx for note in table.notes}


SAME = {
    "clean": CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": CLEAN.replace(",", "    ").replace("\n", "  \n  "),
    "one row with spaces among tabs": CLEAN.replace(",", "\t").replace("1.9\t95\t", "1.9   95  "),
    "a space and a tab in every row": CLEAN.replace(",", " ").replace(" no", "\tno").replace(" y", "\ty"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "chinese commas": CLEAN.replace(",", "，"),
    "space after commas": CLEAN.replace(",", ", "),
    "quoted": '"' + CLEAN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "trailing commas below the header": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n,,\n \n"),
    "title": "Survey of 2024, part 2\n\n" + CLEAN,
    "padded title": "Survey,,\nRows,4,\n" + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "units": HEADER + "\n(m),(kg),\n" + BODY,
    "groups above the header": "Body,Body,\n" + CLEAN,
    "comments": "# 4 rows, 2 classes, 1 file\n" + CLEAN + "# end\n",
    "numpy header": "# " + CLEAN.replace(",", " "),
    "numpy header with commas": "# " + CLEAN,
    "code fence": "```csv\n" + CLEAN + "```\n",
    "markdown": "|"
    + (HEADER + "\n---,---,---\n" + BODY.strip()).replace(",", "|").replace("\n", "|\n|")
    + "|",
    "totals": CLEAN + "Total,186.4,\nSource: a survey\n",
    "typographic": CLEAN.replace("-", "−").replace("1.75", "１．７５"),
    "exponents": CLEAN.replace("80.5", "8.05E+01"),
    "pandas index": "," + HEADER + "\n" + "".join(f"{i},{row}\n" for i, row in enumerate(BODY.split())),
    "r row names of a sample": '"height" "mass" "kind"\n'
    + "".join(
        f'"{i}" {row}\n' for i, row in zip((14, 3, 27, 8), BODY.replace(",", " ").splitlines(), strict=True)
    ),
    "r row names": HEADER + "\n" + "".join(f'"{i}",{row}\n' for i, row in enumerate(BODY.split(), 1)),
}


@pytest.mark.parametrize("form", SAME)
def test_same_table_in_another_form(form):
    table = read(SAME[form])
    assert (table.points, table.labels) == (POINTS, LABELS)
    assert (table.feature_names, table.label_name) == (["height", "mass"], "kind")


@pytest.mark.parametrize("above", ["", "My points\n", "My own points\n\n", "0,1,2\n"])
def test_no_header_loses_no_row(above):
    table = read(above + BODY)
    assert (table.points, table.labels) == (POINTS, LABELS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk"])
def test_chinese_in_each_encoding(encoding):
    text = (
        "编号,颜色,长度,甜度,好瓜\r\n1,绿,0.7,0.4,是\r\n2,黑,0.8,0.3,是\r\n3,绿,0.2,0.1,否\r\n4,白,0.3,0.2,否"
    )
    table = read_table(text.encode(encoding))
    assert (table.feature_names, table.label_name) == (["长度", "甜度"], "好瓜")
    assert (table.points[0], table.labels) == ([0.7, 0.4], ["是", "是", "否", "否"])


@pytest.mark.parametrize(
    ("header", "classes", "encoding", "asked"),
    [
        ("x,y,label", ["是", "否"], "gbk", {}),
        ("x,y,label", ["猫", "狗"], "gbk", {}),
        ("x,y,label", ["喆", "壞"], "gbk", {"language": "zh"}),
        ("Temp °C,Dose µg,label", ["a", "b"], "cp1252", {}),
        ("Größe,Höhe,Art", ["groß", "klein"], "cp1252", {"language": "de-AT"}),
        ("długość,waga,klasa", ["zły", "dobry"], "cp1250", {"language": "pl"}),
        ("長度,寬度,類別", ["好", "壞"], "big5", {"language": "zh-TW"}),
        ("키,몸무게,합격", ["예", "아니오"], "cp949", {"language": "ko"}),
        ("x,y,label", ["是", "否"], "utf-16-le", {"encoding": "utf-16-le"}),
        ("長度,寬度,類別", ["好", "壞"], "big5", {"encoding": "big5"}),
    ],
)
def test_a_few_letters_among_digits(header, classes, encoding, asked):
    text = header + "".join(f"\r\n{i}.5,{i % 5}.1,{classes[i % 2]}" for i in range(8))
    table = read_table(text.encode(encoding), **asked)
    assert ([*table.feature_names, table.label_name], table.labels) == (header.split(","), classes * 4)
    assert ("encoding_guessed" in notes(table)) == ("encoding" not in asked)


def test_chinese_that_first_appears_late_in_a_long_file():
    table = read("1.5,2.5,a\n" * 49_999 + "2.5,1.5,是\n")
    assert (len(table.points), table.labels[-1]) == (50_000, "是")


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["0", "1"], [0, 1]),
        (["1.000000", "-1.000000"], [1, -1]),
        (["+1", "-1"], [1, -1]),
        (["TRUE", "False"], [True, False]),
        (["+", "-"], ["+", "-"]),
        (["None", "Mild"], ["None", "Mild"]),
        (["007", "7"], ["007", "7"]),
        (["9007199254740992", "9007199254740993"], ["9007199254740992", "9007199254740993"]),
        (["EU", "NA"], ["EU", "NA"]),
        (["Tuë Fâsô", "−ö"], ["Tuë Fâsô", "−ö"]),
        (["1.000000000000000000e+00", "-1.000000000000000000e+00"], [1, -1]),
        (["A", "a"], ["A", "a"]),
        (["'=1+1", "<b>"], ["=1+1", "<b>"]),
        (["mean", "total"], ["mean", "total"]),
    ],
)
def test_labels_keep_their_meaning(cells, labels):
    table = read("".join(f"{i}.5,{i}.25,{cells[i % 2]}\n" for i in range(4)))
    assert [(type(label), label) for label in table.labels] == [(type(label), label) for label in labels * 2]


def test_spellings_of_one_label_merge_with_a_note():
    table = read(CLEAN + "2,3,Yes\n")
    assert table.labels == [*LABELS, "yes"]
    assert notes(table)["label_merged"] == {"value": "Yes", "label": "yes"}


def test_numbers_among_text_labels_are_pointed_out():
    table = read("1.5,2.5,1\n2.5,3.5,one\n")
    assert (table.labels, notes(table)["labels_as_text"]) == (["1", "one"], {"column": "column 3"})


def test_a_class_of_one_is_pointed_out():
    assert notes(read(CLEAN + BODY * 2 + "2,3,yse\n"))["lone_class"] == {"row": 14, "label": "yse"}


@pytest.mark.parametrize("row", ["NA,1,no", ",1,no", "1,#DIV/0!,no", "nan,?,no", "1,2,", "1,2,NA"])
def test_rows_with_gaps_are_counted_and_listed(row):
    table = read(f"{row}\n{BODY}\n{row}\n")
    assert table.points == POINTS
    assert notes(table)["rows_left_out"] == {"count": 2, "rows": "1, 7", "row_numbers": [1, 7]}


def test_a_textbook_table_on_its_side():
    table = read("序号 1 2 3 4 5\nx 0 1 2 3 4\ny 1 1 -1 -1 1\n")
    assert (table.points, table.labels) == ([[0], [1], [2], [3], [4]], [1, 1, -1, -1, 1])
    assert "table_turned" in notes(table)


def test_a_table_on_its_side_without_names():
    table = read("0 1 2 3 4 5\n1 1 -1 -1 1 -1\n")
    assert (table.points, table.labels) == ([[0], [1], [2], [3], [4], [5]], [1, 1, -1, -1, 1, -1])
    assert "table_turned" in notes(table)


def test_pandas_header_of_numbers_above_an_index():
    table = read(",0,1,2\n0,5,3,1\n1,4,7,0\n2,6,1,1\n3,2,2,0\n")
    assert (table.points, table.labels) == ([[5, 3], [4, 7], [6, 1], [2, 2]], [1, 0, 1, 0])


def test_spaces_within_cells_do_not_outvote_commas():
    table = read("size,mass,kind\n1 cm,2,a\n2 cm,1,b\n3 cm,4,a\n4 cm,1,b\n")
    assert (table.points, table.labels) == ([[1, 2], [2, 1], [3, 4], [4, 1]], ["a", "b", "a", "b"])
    assert notes(table)["unit_read"] == {"column": "size", "unit": "cm"}


def test_skipped_rows_are_listed():
    assert notes(read(SAME["padded title"]))["rows_skipped"]["row_numbers"] == [1, 2]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('"3,750",1.5,a\n"3,800",2.5,b\n', 3750),
        ('"1,234.5",1,a\n"3,800",2,b\n', 1234.5),
        ("3,750;1;a\n3,800;2;b\n", 3.75),
        ("1.234,5;1;a\n2,5;2;b\n", 1234.5),
        ("1\u00a0234,5;1;a\n2,5;2;b\n", 1234.5),
        ("1.234;0.5;a\n2.345;2;b\n", 1.234),
        ("1.250\t1\ta\n2.345\t2\tb\n", 1.25),
        ("1.234,5;1;a\n2.345;2;b\n", 1234.5),
    ],
)
def test_thousands_and_decimals(text, first):
    assert read(text).points[0][0] == first


@pytest.mark.parametrize(
    ("text", "type", "row"),
    [
        (CLEAN + "about 2,3,no\n", "not_a_number", 6),
        ("1.2.3,3,no\n" + BODY, "not_a_number", 1),
        (CLEAN + "inf,3,no\n", "not_a_number", 6),
        (CLEAN + "1e999,3,no\n", "not_a_number", 6),
        (CLEAN + "10²,3,no\n", "not_a_number", 6),
        (CLEAN + "2,no\n", "ragged_row", 6),
        (CLEAN + "2,5,3,no\n", "ragged_row", 6),
        ("kind,a,b\ngull,1.5\ngull,1,2\ntern,3,4\ngull,5,6\n", "ragged_row", 2),
        ("2,no\n" + BODY, "ragged_row", 1),
        (CLEAN + '"1,234",3,no\n', "ambiguous_number", 6),
        ("1,234\t1\ta\n2,345\t2\tb\n", "ambiguous_number", 1),
        ("1.234;1,5;a\n2.345;2,5;b\n", "ambiguous_number", 1),
        ("age;pay;kind\n25;45.000;a\n30;900;b\n", "ambiguous_number", 2),
        ("25\t900\ta\n30\t45.000\tb\n", "ambiguous_number", 2),
        ("x,label\n1.5,a\n2.5,b\n3.5cm,a\n4.5,b\n", "not_a_number", 4),
        ("x,label\n1.5,a\n2.5,b\nabc,c\n", "not_a_number", 4),
        ("x,label\nabc,a\n1.5,a\n2.5,b\n", "not_a_number", 2),
        ("abc,a\n1.5,a\n2.5,b\n", "not_a_number", 1),
        (CLEAN + "tall,heavy,no\n" + BODY, "not_a_number", 6),
        ("55kg,a\n60kg,b\n130lb,a\n70kg,b\n", "not_a_number", 3),
        ("80%,a\n90%,b\n0.65,a\n70%,b\n", "not_a_number", 3),
        ("x,y,label\n1,5,2,5,a\n3,5,4,5,b\n", "header_mismatch", 1),
        (CLEAN.replace("80.5,yes", '80.5,"yes'), "bad_quotes", 3),
    ],
)
def test_doubt_is_refused_with_its_row(text, type, row):
    error = refusal(text)
    assert (error.type, error.ctx["row"]) == (type, row)
    assert f"Row {row}" in error.msg


@pytest.mark.parametrize("text", [HEADER, "Dear class,\nsee you soon.\n", "1\n2\n3\n"])
def test_no_table(text):
    assert refusal(text).type == "no_table"


@pytest.mark.parametrize("text", ["", "\ufeff", "\n \n", ",,\n"])
def test_an_empty_file_is_called_empty(text):
    assert refusal(text).msg == "The file is empty."


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["55kg", "60 kg", "NA", "7.5kg"], [55, 60, 7.5]),
        (["80%", "5.5%", "0", "-2%"], [80, 5.5, 0, -2]),
        (["$1,200.50", "-$3", "($4)"], [1200.5, -3, -4]),
        (["21.5℃", "-3℃"], [21.5, -3]),
        (["1/8", "-3/4", "2"], [0.125, -0.75, 2]),
        (["(1.5)", "2.5", "(3)"], [-1.5, 2.5, -3]),
    ],
)
def test_ordinary_ways_to_write_a_number(cells, numbers):
    table = read("".join(f"{cell}\t{'ab'[i % 2]}\n" for i, cell in enumerate(cells)))
    assert table.points == [[number] for number in numbers]


def test_fractions_are_pointed_out():
    assert notes(read("120/80,a\n130/85,b\n"))["fraction_read"]["number"] == "1.5"


@pytest.mark.parametrize("cells", [["sun", "rain"], ["1st", "2nd", "3rd"]])
def test_r_names_a_table_whose_only_numbers_are_its_row_names(cells):
    rows = "".join(f'"{i + 1}","{cells[i % len(cells)]}","{"ab"[i % 2]}"\n' for i in range(6))
    table = read('"","sky","play"\n' + rows, all_features=True)
    assert (table.feature_names, table.label_name, len(table.points)) == (["sky"], "play", 6)


def test_a_comment_of_octave_names_no_columns():
    assert not read("# type: matrix\n# rows: 2\n 1.5 2 0\n 2.5 3 1\n").has_header


def test_a_class_called_average_is_no_total():
    assert read("good,1.5\ngood,2.5\naverage,3.5\naverage,4.5\n").labels[2:] == ["average", "average"]


def test_many_closing_totals_are_skipped():
    assert read(CLEAN + "total,1,\n" * 20_000).points == POINTS


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "1,是\n2,否".encode("utf-16-le")])
def test_binary_files_are_refused(data):
    with pytest.raises(InputError, match=r"neither text nor a workbook"):
        read_table(data)


@pytest.mark.parametrize(
    ("text", "type"),
    [("1" * 20_000_001, "file_too_large"), ("\n" * 250_000 + CLEAN, "table_too_large")],
    ids=["bytes", "rows"],
)
def test_limits(text, type):
    assert refusal(text).type == type


@pytest.mark.parametrize(
    "text",
    [
        "[1, 2.5, 1],\n[3, 4, -1],\n[5,1,1]",
        "[[1,2.5,1], [3,4,-1], [5,1,1]]",
        "[\n  [1, 2.5, 1],\n  [3, 4, -1],\n  [5, 1, 1]\n]",
        "[[ 1.   2.5  1. ]\n [ 3.   4.  -1. ]\n [ 5.   1.   1. ]]",
        "(1, 2.5) +1\n(3, 4) -1\n(5, 1) +1",
        "[((1, 2.5), 1), ((3, 4), -1), ((5, 1), 1)]",
        "（1，2.5），1\n（3，4），-1\n（5，1），1",
        "x y label\nA 1 2.5 1\nB 3 4 -1\nC 5 1 1",
    ],
)
def test_points_as_programs_and_textbooks_print_them(text):
    table = read(text)
    assert (table.points, table.labels) == ([[1, 2.5], [3, 4], [5, 1]], [1, -1, 1])


@pytest.mark.parametrize("line", ["1.3 1 -1", "1.3，1，-1", "1.3;1;-1", "1.3\t1\t-1"])
@pytest.mark.parametrize("place", [0, 2, 4])
def test_a_point_typed_with_another_separator_is_not_taken_for_a_remark(line, place):
    lines = ["1,2.1,1", "2,1.1,1", "1,1,-1", "2,1,1"]
    lines.insert(place, line)
    error = refusal("\n".join(lines))
    assert (error.type, error.ctx["row"]) == ("ragged_row", place + 1)


def test_one_column_of_unquoted_decimal_commas_does_not_shift_the_label():
    assert refusal("x,y,label\n1,5,2,1\n3,5,4,0\n2,1,1,1").type == "header_mismatch"
