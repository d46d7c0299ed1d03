"""The one-file export from disk, where scripts are blocked, and as a notebook's output."""

import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest
from browsing import axe_violations, read, until, wait_for_plot
from framing import cards, host_page, overflowing, plotted, snippet
from hosting import export, static_host
from playwright.sync_api import expect

MARKUP = '</script><img src=x onerror="alert(1)">'


def from_disk(visitor, path, **options):
    page = visitor.page(offline=True, **options)
    page.on("request", lambda request: request.url.startswith("http") and visitor.faults.append(request.url))
    page.goto(path.as_uri())
    return page


def test_the_pages_button_keeps_the_moment_and_every_panel_works_offline(visitor, tmp_path):
    link = (
        "dataset=moons&size=60&rounds=12&round=7&step=vote&view=why&hide=sum&pin=dataset%3Dmoons%26depth%3D2"
    )
    page = visitor.open(link)
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as saved:
        page.get_by_role("dialog").get_by_role("button", name="HTML").click()
    saved.value.save_as(tmp_path / "run.html")
    page.keyboard.press("Escape")
    copy = from_disk(visitor, tmp_path / "run.html")
    wait_for_plot(copy)
    assert read(copy, "[state.round, state.step, state.view]") == [7, "vote", "why"]
    assert cards(copy) == ["header", "stage", "panel", "curve"]
    expect(copy.locator(".tile .name").first).to_contain_text("Depth 2")

    for each in (page, copy):
        each.get_by_role("slider", name="Round", exact=True).fill("9")
    for tab, ready in (("Why this stump", ".main-svg"), ("Table", "tbody tr"), ("Theory", ".main-svg")):
        for each in (page, copy):
            each.get_by_role("tab", name=tab).click()
            expect(each.get_by_role("tabpanel").locator(ready).first).to_be_attached()
        said = ":is(.sentence, .facts, tbody, .legend):visible"
        shown = copy.get_by_role("tabpanel").locator(said).all_text_contents()
        assert shown
        expect(page.get_by_role("tabpanel").locator(said)).to_have_text(shown)
    copy.get_by_role("tab", name="Table").click()
    copy.get_by_role("button", name="Point 3", exact=True).click()
    expect(copy.locator("#story .main-svg").first).to_be_attached()

    names = ["Draw", "Import", "Share", "Lessons", "Stop comparing", "Remove", "Run 50", "Keep going"]
    assert [name for name in names if copy.get_by_role("button", name=name).count()] == []
    assert axe_violations(copy) == []
    copy.get_by_role("button", name="中文").click()
    expect(copy.get_by_role("button", name="播放")).to_be_visible()
    # An address left over from another export under this name cannot ask for a run that is not here.
    copy.goto("about:blank")
    copy.goto(f"{(tmp_path / 'run.html').as_uri()}#dataset=xor&round=2&tool=add")
    until(copy, "state.run?.points.length === 60 && state.round === 2 && !state.tool")


def test_the_file_of_a_practice_link_shows_the_problems_sheet_alone(visitor, tmp_path):
    export("--html", tmp_path / "run.html", "--link", "#practice=abc")
    page = from_disk(visitor, tmp_path / "run.html")
    expect(page.frame_locator("#problem").get_by_text("Seed: abc")).to_be_visible()
    expect(page.locator("main")).to_be_hidden()


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    label = '"' + MARKUP.replace('"', '""') + '"'
    rows = [f"{x},{label if x in (0, 1, 2, 6, 7, 8) else '<!--<script>'}" for x in range(10)]
    (folder / "data.csv").write_text("\n".join(["<b>x</b>,class", *rows]))
    export(folder / "data.csv", "--html", folder / "run.html", "--set", "round=1")
    return folder / "run.html"


def test_labels_stay_text(visitor, awkward):
    page = from_disk(visitor, awkward)
    wait_for_plot(page)
    expect(page.locator("#legend .chip")).to_have_text(["<!--<script>", MARKUP])
    expect(page.locator("img, #rounds")).to_have_count(0)


@pytest.mark.parametrize("policy", ["sandbox", "default-src 'none'; style-src 'unsafe-inline'"])
def test_the_table_of_rounds_shows_where_scripts_are_blocked(browser, awkward, policy):
    with static_host(awkward.parent, {"Content-Security-Policy": policy}) as url, browser.new_page() as page:
        page.goto(f"{url}/run.html")
        expect(page.get_by_role("table")).to_be_visible()
        expect(page.locator("tbody td:nth-child(4)")).to_have_text(["0.4236", "0.6496", "0.7520"])
        expect(page.locator("tbody td:nth-child(2)").first).to_contain_text(f"{MARKUP} if <b>x</b> ≤ 2.5")
        expect(page.locator("main")).to_be_hidden()


def test_the_manuals_recipe_puts_three_figures_on_a_static_host_without_node(visitor, tmp_path):
    install, *commands = snippet("Three figures on a static host", "sh").splitlines()
    assert install.startswith("pip install")
    # Only Python's own programs can be found.
    path = {"PATH": str(Path(sys.executable).parent)}
    subprocess.run(["/bin/sh", "-ec", "\n".join(commands)], cwd=tmp_path, env=path, check=True)
    (tmp_path / "course/index.html").write_text(snippet("Three figures on a static host", "html"))
    with static_host(tmp_path) as url:
        page = visitor.page()
        page.goto(f"{url}/course/")
        first, second, third = (plotted(page, f"iframe:nth-of-type({place})") for place in (1, 2, 3))
        expect(first.locator(".sentence")).to_contain_text("0.6931")
        expect(second.locator("tbody tr")).to_have_count(10)
        until(third, "state.round > 3")
        assert overflowing(first) == overflowing(third) == []


def test_an_executed_notebook_shows_the_player(visitor, tmp_path):
    cell = nbformat.v4.new_code_cell(snippet("A notebook", "python") + "print('after')")
    nbclient.execute(nbformat.v4.new_notebook(cells=[cell]), cwd=tmp_path)
    shown, after = cell.outputs
    assert after.text == "after\n"
    page = host_page(visitor, tmp_path, tmp_path.as_uri(), shown.data["text/html"], offline=True)
    frame = plotted(page)
    expect(frame.locator(".sentence")).to_contain_text("0.9730")
    frame.get_by_role("button", name="Play").click()
    expect(frame.get_by_role("slider", name="Round")).to_have_value("3")
    assert cards(frame) == ["stage", "panel", "curve", "sum"]
    assert overflowing(frame) == []
