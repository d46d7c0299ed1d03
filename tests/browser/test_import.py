"""Choosing, dropping and pasting a table."""

import json

import pytest
from browsing import axe_violations, read, trained, until
from playwright.sync_api import expect

from adaboost_playground.tables.files import MAX_BYTES

BIRDS = """Birds of the bay
id,kind,wing,beak,mass
1,gull,30.5,4.1,410.5
2,tern,25.5,3.2,120.5
3,gull,NA,4.4,395.5
4,tern,24.5,3.1,115.5
5,gull,31.5,4.3,402.5
"""


def choose(page, content, name="table.csv", button="Import"):
    if not page.get_by_role("dialog").count():
        page.get_by_role("button", name=button, exact=True).click()
    data = content if isinstance(content, bytes) else content.encode()
    page.locator("dialog input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})
    return page.get_by_role("dialog")


def use(page):
    page.get_by_role("button", name="Use these points").click()
    trained(page)
    return read(page, "state.request")


def test_columns_are_proposed_can_be_changed_and_the_import_undone(visitor):
    page = visitor.open()
    dialog = choose(page, BIRDS)
    expect(dialog.get_by_role("status")).to_contain_text("3 features are used")
    dialog.get_by_role("button", name="Two columns").click()
    expect(dialog.get_by_role("status")).to_contain_text("4 points: 2 of “gull”, 2 of “tern”")
    expect(dialog.get_by_role("status")).to_contain_text("left out for a missing value (1): 5")
    expect(dialog.get_by_label("Across")).to_have_value("wing")
    assert axe_violations(page) == []
    dialog.get_by_label("Across").select_option("beak")
    expect(dialog.get_by_label("Up")).to_have_value("wing")
    dialog.get_by_label("Up").select_option("mass")
    expect(dialog.get_by_role("status")).to_contain_text("5 points")
    assert use(page)["points"] == [[4.1, 410.5], [3.2, 120.5], [4.4, 395.5], [3.1, 115.5], [4.3, 402.5]]
    expect(page.locator(".scatter .xtitle")).to_have_text("beak")
    expect(page.locator(".scatter .ytitle")).to_have_text("mass")
    expect(page.locator("#legend .chip")).to_have_text(["gull", "tern"])
    page.get_by_role("button", name="Undo").click()
    assert read(page, "state.request.dataset") == "five-points"


@pytest.mark.parametrize(
    "event",
    [
        "data.items.add(new File([text], 'a')); return new DragEvent('drop', {dataTransfer: data, ...how})",
        "data.setData('text/plain', text); return new ClipboardEvent('paste', {clipboardData: data, ...how})",
    ],
    ids=["drop", "paste"],
)
def test_a_table_is_taken_anywhere_on_the_page(visitor, event):
    page = visitor.open()
    make = f"() => {{ const data = new DataTransfer(), how = {{bubbles: true, cancelable: true}}; {event} }}"
    # The page listens once its first picture is up; until then the event is left alone.
    page.wait_for_function(
        f"(text) => !document.getElementById('sum').dispatchEvent(({make})())", arg="0.5\t1\n1.5\t1\n2.5\t0\n"
    )
    imported = use(page)
    assert (imported["points"], imported["labels"]) == ([[0.5], [1.5], [2.5]], [1, 1, 0])


def test_refusals_name_the_row_in_chinese_and_typing_mends_them(visitor):
    page = visitor.open("lang=zh")
    table = "密度,含糖率,好瓜\n0.7,0.46,是\n0.2,{},否\n0.6,0.3,是\n0.3,0.1,否\n"
    dialog = choose(page, b"", button="导入")
    expect(dialog.get_by_role("status")).to_have_text("文件是空的。")
    dialog.get_by_role("textbox").fill(table.format("0.x"))
    expect(dialog.get_by_role("status")).to_contain_text("第 3 行，“含糖率”：“0.x”不是有限的数")
    expect(dialog.get_by_role("button", name="使用这些点")).to_be_disabled()
    expect(dialog.get_by_label("缺失值标记")).to_be_visible()
    dialog.get_by_role("textbox", name="粘贴表格").fill(table.format("0.2"))
    expect(dialog.get_by_role("status")).to_contain_text("4 个点")
    choose(page, table.format("0.2").replace("否", "壞").encode("gbk"))
    expect(dialog.get_by_role("status")).to_contain_text("“壞”2 个")


def test_a_huge_file_is_refused_without_being_sent(visitor, tmp_path):
    page = visitor.open()
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    huge = tmp_path / "huge.csv"
    with huge.open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    page.get_by_role("button", name="Import").click()
    page.locator("dialog input[type=file]").set_input_files(huge)
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text(
        f"larger than {MAX_BYTES / 1e6:g} MB"
    )
    assert not [url for url in sent if "api/v1/import" in url]


def test_a_saved_run_from_a_script_opens_with_any_number_of_features(visitor):
    page = visitor.open()
    wide = {"points": [[1, 2, 3], [4, 5, 6]], "labels": [0, 1]}
    dialog = choose(page, json.dumps({"format": 1, "request": wide}))
    until(page, "state.run.features === 3")
    flat = {"points": [1, 2, 3], "labels": [0, 1, 0], "rounds": 2, "include": ["margins"], "grid": None}
    choose(page, json.dumps({"format": 1, "request": flat}))
    expect(dialog).to_have_count(0)
    trained(page)
    assert read(page, "state.request") == {"points": [[1], [2], [3]], "labels": [0, 1, 0], "rounds": 2}


def test_a_doubt_is_asked_and_the_reading_can_be_set_and_further_files_added(visitor):
    page = visitor.open()
    dialog = choose(page, "1;45.000;0\n0;900;0\n1;-9;1\n0;1.200;1\n")
    dialog.get_by_role("button", name="45000").click()
    expect(dialog.get_by_role("group", name="Which column is the label?")).to_be_visible()
    expect(dialog.get_by_role("button", name="Use these points")).to_be_disabled()
    assert axe_violations(page) == []
    dialog.get_by_role("button", name="column 1").click()
    dialog.get_by_text("How it is read").click()
    expect(dialog.get_by_label("Decimal mark")).to_have_value("comma")
    dialog.get_by_label("Missing marks").fill("-9")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("status")).to_contain_text("3 points")
    for name, content in (("Labels file", b"a\nb\nb\nb"), ("Test file", b"1;2.000;0;B")):
        with page.expect_file_chooser() as asked:
            dialog.get_by_role("button", name=f"+ {name}").click()
        asked.value.set_files({"name": "more.txt", "mimeType": "", "buffer": content})
        expect(dialog).to_contain_text(f"{name}: more.txt")
    dialog.get_by_role("button", name="Two columns").click()
    dialog.get_by_label("Across").select_option("column 3")
    expect(dialog.get_by_label("Up")).to_have_value("column 2")
    request = use(page)
    assert (request["points"], request["labels"]) == ([[0, 45000], [0, 900], [1, 1200]], ["a", "b", "b"])
    assert (request["test_points"], request["test_labels"]) == ([[0, 2000]], ["b"])


def test_the_table_of_points_takes_pasted_rows_and_numbers_as_import_does(visitor):
    page = visitor.open("points=1,1;2,2&labels=1,-1&tool=add")
    paste = """(cell, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      cell.focus();
      cell.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
    }"""
    cell = page.get_by_label("x₁, point 2", exact=True)
    cell.evaluate(paste, "x\ty\tlabel\n3,5\t1/4\t+1\n(40)\t6\t-1\n")
    until(page, "state.request.points.length === 3")
    request = read(page, "state.request")
    assert (request["points"], request["labels"]) == ([[1, 1], [3.5, 0.25], [-40, 6]], [1, 1, -1])
    assert request["bounds"]["x"][0] < -40
    cell.evaluate(paste, "7\t8\t1\n9\tten\t1\n")
    expect(page.locator(".draw .refusal")).to_contain_text("Row 2 of what you pasted")
    for typed, value in (("2,5", 2.5), ("１／８", 0.125)):
        cell.fill(typed)
        cell.press("Tab")
        until(page, f"state.request.points[1][0] === {value}")
    for _ in range(3):
        page.get_by_role("button", name="Undo").first.click()
    assert read(page, "state.request.points") == [[1, 1], [2, 2]]
