"""The Model tab. tests/front/explanation.test.js holds its numbers to Python's."""

from browsing import PHONE, axe_violations
from playwright.sync_api import expect

import adaboost
from adaboost_playground.core.wording import decimal, percent


def test_the_topics_follow_the_round_and_the_link(visitor):
    data = adaboost.datasets.load("penguins", test_share=0.3)
    run = adaboost.train(
        data.points, data.labels, test_points=data.test_points, test_labels=data.test_labels, rounds=9
    )
    page = visitor.open("dataset=penguins&test_share=0.3&rounds=9&round=9", viewport=PHONE)
    page.get_by_role("tab", name="Model").click()
    view = page.locator("#view-model")
    expect(view.locator(".chart")).to_contain_text(percent(run.explain().importances.max()))
    page.get_by_role("slider", name="Round", exact=True).fill("4")
    fourth = run.explain(4)
    expect(view.locator(".chart")).to_contain_text(percent(fourth.importances.max()))
    view.locator(".chart").click(position={"x": 200, "y": 10})
    expect(view.get_by_role("combobox")).to_have_value(str(fourth.importances.argmax() + 1))

    view.get_by_role("button", name="ROC").click()
    expect(view.locator(".areas b")).to_have_text(
        [decimal(side["roc"][k]["area"]) for k in range(3) for side in (fourth.train, fourth.test)]
    )
    view.get_by_role("button", name="Hardest").click()
    view.locator("tbody tr").first.click()
    assert axe_violations(page) == []
    view.get_by_role("button", name="Prediction").click()
    page.wait_for_url("**/*explain=prediction*")
    page.reload()
    expect(view.get_by_role("heading")).to_contain_text(f"Point {fourth.hardest[0]['row'] + 1} ")


def test_a_typed_point_is_explained_in_the_readers_convention(visitor):
    page = visitor.open("explain=prediction&convention=sklearn")
    expect(page.get_by_role("tab", name="Model")).to_be_hidden()
    page.get_by_role("slider", name="Round", exact=True).fill("3")
    page.get_by_role("tab", name="Model").click()
    view = page.locator("#view-model")
    view.get_by_role("button", name="Type values").click()
    view.get_by_label("x₁", exact=True).fill("5")
    # Twice 0.6931 + 0.9730 + 0.8959.
    expect(view.locator(".chart")).to_contain_text("+5.1240")
    view.get_by_label("x₁", exact=True).fill("")
    view.get_by_label("x₂", exact=True).fill("0")
    page.wait_for_url("**/*typed=*5,0*")
    page.reload()
    # Twice 0.6931 - 0.9730 + 0.8959.
    expect(view.locator(".chart")).to_contain_text("+1.2321")
    expect(view.get_by_role("heading")).to_have_text("Your own point")
    assert axe_violations(page) == []
