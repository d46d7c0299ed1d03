"""Numbers that a student will hold against other numbers: each other's, a calculator's and scikit-learn's."""

import math
import re
from itertools import pairwise

import pytest
from browsing import PHONE, place_of, read, trained
from playwright.sync_api import expect
from sklearn.ensemble import AdaBoostClassifier


def numbers_in(locator):
    return [float(text.replace("−", "-")) for text in locator.locator("mn").all_text_contents()]


def test_the_scikit_learn_preset_gives_scikit_learns_alphas(visitor):
    page = visitor.open("dataset=moons&rounds=4&round=1&view=table")
    page.get_by_role("button", name="My numbers differ").click()
    page.get_by_role("button", name="scikit-learn").click()
    trained(page)
    peer = AdaBoostClassifier(n_estimators=4).fit(*read(page, "[state.run.points, state.run.labels]"))
    expect(page.locator("#sum button span")).to_have_text(
        [f"{alpha:.4f}" for alpha in peer.estimator_weights_]
    )


def test_doubled_alphas_claim_no_product_of_z_and_are_not_made_from_rounded_ones(visitor):
    page = visitor.open("convention=sklearn&round=2&view=theory")
    expect(page.locator("#view-theory")).to_contain_text("exp(−yF/2)")
    expect(page.locator("main")).not_to_contain_text("∏Z")
    page = visitor.open('dataset=ten-points&convention=sklearn&rounding={"alpha":4}&round=1')
    expect(page.locator("#sum")).to_contain_text("0.4236")


def test_every_panel_waits_for_the_vote(visitor):
    page = visitor.open("round=3&step=pick&view=theory&theory=confusion")
    expect(page.locator(".confusion td")).to_have_text(["", "2", "0", "1", "2"])
    expect(page.locator("#curve .legend")).to_contain_text("Training 20%")
    expect(page.locator("#sum .later")).to_have_count(1)
    page.mouse.click(*place_of(page, [2, 1]))
    expect(page.locator("#story")).to_contain_text("After round 2: weight 0.5")


@pytest.mark.parametrize("algorithm", ["real", "gentle"])
def test_a_variants_formulas_add_up(visitor, algorithm):
    page = visitor.open(f"dataset=toy&algorithm={algorithm}&round=2&step=vote&point=3")
    pieces = page.locator(".formula math")
    expect(pieces).to_have_count(4)
    *inputs, vote = numbers_in(pieces.nth(2)) + numbers_in(pieces.nth(3))
    if algorithm == "real":
        _, _, plus, _, count, minus, _, _ = inputs
        assert vote == pytest.approx(math.log((plus + 1 / count) / (minus + 1 / count)) / 2, abs=1e-3)
    else:
        plus, minus, *_ = inputs
        assert vote == pytest.approx((plus - minus) / (plus + minus), abs=1e-3)
    page.keyboard.press("ArrowRight")
    expect(pieces).to_have_count(3)
    factor = read(page, "state.run.weights(2)[2] / state.run.weights(1)[2]")
    assert numbers_in(pieces.last)[-1] == pytest.approx(factor, abs=1e-4)


def test_logitboosts_weight_follows_from_the_probability_shown(visitor):
    page = visitor.open("dataset=toy&algorithm=logit&round=2&point=3")
    pieces = page.locator(".formula math")
    expect(pieces).to_have_count(6)
    totals = read(page, "[...state.run.totals(2)]")
    chances = [
        1 / (1 + math.exp(2 * (minus - plus))) for minus, plus in zip(totals[::2], totals[1::2], strict=True)
    ]
    [p], [weight] = numbers_in(pieces.nth(2)), numbers_in(pieces.last)
    assert weight == pytest.approx(p * (1 - p) / sum(each * (1 - each) for each in chances), abs=1e-3)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ('dataset=ten-points&rounding={"error":0}', "Rounding has turned an error or a weight into 0"),
        ('dataset=ten-points&rounding={"alpha":0}&round=1', "no weight changes"),
        ("dataset=ten-points&learning_rate=2&round=9&view=why", "Errors below 10⁻¹² count as tied"),
        ("points=0;1&labels=-1,1&round=1", "Its α would be infinite"),
        ("dataset=watermelon&lang=zh&round=1", "含糖率 ≤"),
        ("dataset=moons&depth=99&lang=zh", "树的深度"),
    ],
)
def test_unusual_runs_are_described_truly(visitor, link, words):
    expect(visitor.open(link).locator("main")).to_contain_text(words)


def test_no_number_is_shown_cut_short(visitor):
    page = visitor.open("dataset=iris&round=50", viewport=PHONE)
    strip = page.locator(".terms")
    strip.scroll_into_view_if_needed()
    expect(page.locator(".terms span:not(.cut-off)")).to_have_text([re.compile(r"^\d\.\d{4}$")] * 2)
    box = strip.bounding_box()
    for number in page.locator(".terms span:not(.cut-off)").all():
        left, width = (number.bounding_box()[key] for key in ("x", "width"))
        assert box["x"] - 1 <= left and left + width <= box["x"] + box["width"] + 1


@pytest.mark.parametrize(
    "start, step", [(1_700_000_000, 40), (0, 1e-7), (-3e20, 1e19), (38.5, 0.01), (2700, 900)]
)
def test_tick_labels_of_any_size_are_whole_and_apart(visitor, start, step):
    points = ";".join(f"{start + i * step:.9f},{start + j * step:.9f}" for i, j in [(0, 1), (1, 0), (3, 3)])
    page = visitor.open(f"points={points}&labels=1,-1,1", viewport=PHONE)
    up, across = (
        [label.bounding_box() for label in page.locator(f".scatter .{axis}tick text").all()] for axis in "yx"
    )
    assert len(up) > 1 and len(across) > 0
    assert min(box["x"] for box in up) >= page.locator("#stage").bounding_box()["x"]
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(across))


@pytest.mark.parametrize(
    "link",
    ["round=1", "round=1&lang=zh", "dataset=blobs&size=12&round=1&lang=zh", "dataset=iris&round=1&lang=zh"],
)
def test_the_caption_holds_its_whole_rule_on_a_phone(visitor, link):
    caption = visitor.open(link, viewport=PHONE).locator("#caption")
    assert caption.evaluate("(caption) => caption.scrollHeight <= caption.clientHeight + 1")
