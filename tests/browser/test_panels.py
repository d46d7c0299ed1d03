"""Why this stump, the table, the sum, the theory, a point's story and comparing."""

from browsing import place_of, read, trained, until
from playwright.sync_api import expect


def column(page, heading):
    headings = page.locator(".sheet thead th").all_text_contents()
    return page.locator(f".sheet tbody tr > :nth-child({headings.index(heading) + 1})")


def test_ties_are_named_and_the_run_goes_on_from_a_chosen_stump(visitor):
    page = visitor.open("dataset=ten-points&round=1&view=why")
    view = page.locator("#view-why")
    expect(view).to_contain_text("the lowest ε is 3/10: +1 if x ≤ 2.5, else −1. One other ties")
    view.get_by_role("slider", name="Threshold").fill("8")
    expect(page.locator("#caption")).to_contain_text("Trying:+1 if x ≤ 8.5")
    assert read(page, "stage.scene.mistakes") == [3, 4, 5]
    view.get_by_role("button", name="Go on with this stump").click()
    expect(view).to_contain_text("In round 1 you chose +1 if x ≤ 8.5")
    assert read(page, "state.run.rounds.map((round) => round.learner.threshold)") == [8.5, 2.5, 5.5]
    view.get_by_role("button", name="Back to the best").click()
    until(page, "state.run.rounds[0].learner.threshold === 2.5")


def test_a_press_on_the_chart_tries_a_stump_and_a_useless_one_cannot_be_chosen(visitor):
    page = visitor.open("round=1&view=why")
    chart = page.locator("#view-why .chart")
    expect(chart.locator(".point").first).to_be_attached()
    chart.click(position={"x": 110, "y": 25})
    expect(page.locator(".verdict")).to_contain_text("ε = 0.8: worse than guessing")
    expect(page.get_by_role("button", name="Go on with this stump")).to_be_hidden()


def test_with_three_classes_a_tried_stump_has_the_error_shown(visitor):
    page = visitor.open("dataset=iris&round=2&view=why")
    page.get_by_role("slider", name="Threshold").fill("12")
    page.get_by_role("button", name="Go on with this stump").wait_for()
    error = read(page, "state.trial.error")
    page.get_by_role("button", name="Go on with this stump").click()
    trained(page)
    assert abs(read(page, "state.run.rounds[1].error") - error) < 1e-12


def test_a_list_of_allowed_stumps(visitor):
    page = visitor.open("dataset=ten-points&round=1&view=why&rounds=2")
    for at in ("8", "1"):
        page.get_by_role("slider", name="Threshold").fill(at)
        page.get_by_role("button", name="Add to a list").click()
    page.get_by_role("button", name="Allow only these 2").click()
    trained(page)
    assert read(page, "state.run.rounds.map((round) => round.learner.threshold)") == [8.5, 1.5]


def test_the_table_in_fractions_and_decimals(visitor):
    page = visitor.open("round=2&view=table")
    expect(page.locator(".sheet tbody tr")).to_have_count(5)
    expect(column(page, "New weight")).to_have_text(["2/7", "1/14", "1/14", "1/14", "1/2"])
    expect(page.locator("#view-table")).to_contain_text("from 1 up to, but not including, 1.1")
    page.get_by_role("button", name="Decimals").click()
    expect(column(page, "New weight")).to_have_text(["0.2857", "0.0714", "0.0714", "0.0714", "0.5"])
    page.get_by_role("slider", name="Round", exact=True).fill("3")
    expect(page.locator("#view-table")).to_contain_text("a threshold outside the data")
    expect(column(page, "Score F")).to_have_text(["1.1757", "2.5620", "−0.7702", "−0.7702", "0.6161"])


def test_the_table_and_the_plot_point_at_each_other(visitor):
    page = visitor.open("round=1&view=table")
    page.locator(".sheet tbody tr").nth(3).hover()
    expect(page.locator("tr.chosen th")).to_have_text("4")
    page.mouse.click(*place_of(page, [1.3, 1]))
    expect(page.locator(".sheet .chosen th")).to_have_text("3")


def test_my_numbers_differ(visitor):
    page = visitor.open("dataset=ten-points&round=2&view=table")
    page.get_by_role("button", name="My numbers differ").click()
    for preset, facts in [
        ("Rounded by hand", "ε = 0.214α = 0.6505"),
        ("100 steps", "x ≤ 8.01"),
        ("10 steps", "x ≤ 8.1,"),
        ("Exact", "ε = 3/14α = 0.6496"),
    ]:
        page.get_by_role("button", name=preset).click()
        expect(page.locator("p.facts")).to_contain_text(facts)


def test_the_sum_shows_a_learner_alone_and_goes_to_its_round(visitor):
    page = visitor.open("round=3")
    second = page.get_by_role("button", name="Round 2 0.9730")
    second.hover()
    expect(page.locator("#caption")).to_contain_text("Round 2 alone")
    assert read(page, "[stage.scene.ensemble, state.round]") == [0, 3]
    second.click()
    assert read(page, "[stage.scene.ensemble, state.round]") == [2, 2]
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#caption")).to_contain_text("Round 1 alone")


def test_theory(visitor):
    page = visitor.open("dataset=error-rises&round=4&view=theory")
    view = page.locator("#view-theory")
    expect(view).to_contain_text("Training 0.1667 Exponential loss = ∏Z 0.3669")
    view.get_by_role("checkbox", name="Log").check()
    until(page, "document.querySelector('#view-theory .js-plotly-plot')?.layout.yaxis.type === 'log'")
    view.get_by_role("button", name="α and ε").click()
    expect(view).to_contain_text("Alpha α 0.7175 Weighted error ε 0.1923")
    view.get_by_role("button", name="Margins").click()
    # Point 4 has votes of -0.8047 + 0.6931 + 0.7332 - 0.7175 out of 2.9486.
    expect(view).to_contain_text("the least is −0.0325")
    view.get_by_role("button", name="Confusion").click()
    expect(view.locator(".confusion td")).to_have_text(["", "0", "1", "0", "5"])
    page.locator("#curve .chart").click(position={"x": 60, "y": 40})
    expect(view).to_contain_text("After round 1")


def test_a_points_story_and_the_score_anywhere(visitor):
    page = visitor.open("round=3")
    page.mouse.move(*place_of(page, [1.5, 1.5]))
    expect(page.locator(".tip td:last-child")).to_have_text(
        ["−0.6931", "+0.9730", "+0.8959", "+1.1757", "91.3%"]
    )
    page.mouse.click(*place_of(page, [1, 2.1]))
    expect(page.locator("#story")).to_contain_text("After round 3: weight 0.1667 vote +1 margin 0.4589")
    page.get_by_role("button", name="Next point").click()
    expect(page.locator("#story h2")).to_contain_text("Point 2")
    page.locator("#story").get_by_role("button", name="Close").click()
    expect(page.locator("#curve")).to_be_visible()


def test_the_probe_and_the_story_by_keyboard_and_by_touch(visitor):
    page = visitor.open("round=3", has_touch=True)
    page.locator(".surface").focus()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".tip")).to_contain_text("Score F")
    page.keyboard.press("Enter")
    expect(page.locator("#story h2")).to_contain_text("Point 3")
    page.touchscreen.tap(*place_of(page, [1, 1]))
    expect(page.locator("#story h2")).to_contain_text("Point 4")
