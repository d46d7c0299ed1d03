"""Tables of many features on the page: importing them, the score view, and the panels."""

import httpx
import pytest
from browsing import PHONE, axe_violations, read, trained, until
from playwright.sync_api import expect

SKINS, RIPE = ["rough", "smooth", "waxy"], (0, 3, 6, 12, 15, 18)
FRUIT = "name,skin,ribs,mass,label\n" + "".join(
    f"f{i},{SKINS[i % 3]},{i % 2},{'' if i == 4 else 7 * i % 10},{'yes' if i in RIPE else 'no'}\n"
    for i in range(20)
)
HEIGHTS = "stage.places.map((place) => stage.frame.values(place)[1])"


def test_a_wide_table_is_imported_whole_held_out_and_kept_in_the_link(visitor):
    page = visitor.open(viewport=PHONE)
    page.get_by_role("button", name="Import").click()
    page.get_by_label("Paste a table").fill(FRUIT)
    page.get_by_label("Use “ribs” as").select_option("Category")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("3 features are used")
    assert axe_violations(page) == []
    page.get_by_role("button", name="Use these points").click()
    trained(page)
    assert read(page, "state.request.points[4]") == ["smooth", "0", None]
    page.get_by_role("slider", name="Test share").fill("5")
    page.get_by_role("slider", name="Round", exact=True).fill("1")
    page.get_by_role("tab", name="Table").click()
    until(page, "location.hash.includes('view=table')")
    page.reload()
    expect(page.locator("#caption")).to_contain_text("if skin is rough, else")
    held = read(page, "state.run.result.held_out")
    expect(page.locator(".sheet td[title]")).to_have_text([f"f{i}" for i in range(20) if i not in held])
    expect(page.get_by_role("button", name="Draw")).to_be_disabled()
    assert len(held) == 5 and axe_violations(page) == []


def test_points_glide_to_the_engines_scores_and_across_follows_the_round(visitor, server):
    page = visitor.open("dataset=ten-points&round=2&step=pick")
    run = httpx.post(
        f"{server}/api/v1/train", json={"dataset": "ten-points", "include": ["worksheet"]}
    ).json()
    before, after = ([row["score"] for row in each["worksheet"]["rows"]] for each in run["rounds"][:2])
    assert read(page, HEIGHTS) == pytest.approx(before)
    page.keyboard.press("ArrowRight")
    low, high = sorted([before[0], after[0]])
    until(page, f"{HEIGHTS}[0] > {low + 0.01} && {HEIGHTS}[0] < {high - 0.01}")
    until(page, f"Math.abs({HEIGHTS}[0] - {after[0]}) < 1e-9")
    assert read(page, HEIGHTS) == pytest.approx(after)

    page.get_by_role("button", name="More data").click()
    page.get_by_role("button", name="Breast cancer").click()
    trained(page)
    page.get_by_role("slider", name="Round", exact=True).fill("2")
    expect(page.locator(".picker.across > span")).to_have_text("worst concave points")
    page.get_by_label("Feature across").select_option("mean area")
    page.get_by_role("button", name="Plane view").click()
    page.get_by_label("Feature up").select_option("mean radius")
    until(page, "location.hash.includes('plot=plane&across=4&up=1')")
    assert read(page, "stage.frame.values(stage.frame.place(state.run.points[0]))") == pytest.approx(
        [1001, 17.99]
    )


def test_a_phone_shows_a_tables_classes_in_chinese_and_the_rounds_whole_term(visitor):
    page = visitor.open("dataset=breast-cancer&rounds=9&round=5&lang=zh", viewport=PHONE)
    expect(page.locator("#legend .chip")).to_have_text(["良性", "恶性"])
    page.locator("#sum").scroll_into_view_if_needed()
    expect(page.locator(".terms [aria-current] canvas")).to_be_in_viewport(ratio=1)


def test_another_features_best_stump_can_be_tried_and_taken(visitor):
    page = visitor.open("dataset=watermelon-full&round=1&view=why&lang=zh")
    expect(page.locator(".ranking button")).to_have_count(8)
    page.get_by_role("button", name="脐部 ε").click()
    expect(page.locator(".picker.across > span")).to_have_text("脐部")
    page.locator(".verdict .primary").click()
    until(page, "state.run.request.picks")
    assert read(page, "[state.run.rounds[0].learner.feature, state.run.rounds[0].error]") == pytest.approx(
        [4, 5 / 17]
    )
    expect(page.locator("#caption")).to_contain_text("脐部 为")
