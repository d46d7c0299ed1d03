"""Choosing, dropping and pasting a table."""

import ast
import json
from importlib.resources import files

import pytest
from browsing import axe_violations, read, trained
from playwright.sync_api import expect

from adaboost_playground.pages import assets
from adaboost_playground.tables.reading import MAX_BYTES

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
    expect(dialog.get_by_role("status")).to_contain_text("4 points: 2 of “gull”, 2 of “tern”")
    expect(dialog.get_by_role("status")).to_contain_text("left out for a missing value: row 5")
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
    dialog = choose(page, table.format("0.x").encode("gbk"), button="导入")
    expect(dialog.get_by_role("status")).to_contain_text("第 3 行，“含糖率”：“0.x”不是有限的数")
    expect(dialog.get_by_role("button", name="使用这些点")).to_be_disabled()
    expect(dialog.get_by_role("combobox")).to_have_count(3)
    dialog.get_by_role("textbox").fill(table.format("0.2"))
    expect(dialog.get_by_role("status")).to_contain_text("4 个点")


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


def test_a_saved_run_from_a_script_opens_unless_it_has_too_many_features(visitor):
    page = visitor.open()
    wide = {"points": [[1, 2, 3], [4, 5, 6]], "labels": [0, 1]}
    dialog = choose(page, json.dumps({"format": 1, "request": wide}))
    expect(dialog.get_by_role("status")).to_contain_text("3 features")
    flat = {"points": [1, 2, 3], "labels": [0, 1, 0], "rounds": 2, "include": ["margins"], "grid": None}
    choose(page, json.dumps({"format": 1, "request": flat}))
    expect(dialog).to_have_count(0)
    trained(page)
    assert read(page, "state.request") == {"points": [[1], [2], [3]], "labels": [0, 1, 0], "rounds": 2}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_note_and_refusal_of_the_reader_has_words(language):
    words = json.loads(assets.read(f"strings/{language}/files.json"))
    sources = [file for file in files("adaboost_playground.tables").iterdir() if file.name.endswith(".py")]
    prefixes = {"note": "note", "InputError": "problem"}
    keys = {
        f"{prefixes[node.func.id]}.{node.args[0].value}"
        for source in sources
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in prefixes
    }
    assert {"note.rows_left_out", "problem.ragged_row"} <= keys <= set(words)
