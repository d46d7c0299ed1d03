"""A link opens the exact moment, in this release and in every later one."""

import pytest
from browsing import read, trained, until
from playwright.sync_api import expect
from released import stored

from adaboost_playground.links.reading import read_link

STORED = stored("links.json")["own points"]["link"]


def test_a_stored_link_opens_whole_and_is_written_back_the_same(visitor):
    page = visitor.open(STORED)
    assert read(page, "[state.round, state.step, state.view, state.point]") == [2, "vote", "table", 3]
    assert read(page, "[state.run.points[4], state.run.names, state.run.rounds[0].learner.label]") == [
        [2, 1e-7],
        ["a&b", "c"],
        "是",
    ]
    assert (
        read(page, "(await import('playground/state/link.js')).writeLink(state)").replace(
            "%26rounds%3D40%26stop_at_zero_error%3Dtrue", ""
        )
        == STORED
    )
    assert read_link(f"#{STORED}").request == read(page, "state.request")


def test_the_address_follows_the_page_and_a_reload_restores_it(visitor):
    page = visitor.page()
    page.goto(f"{visitor.server}/?dataset=moons&size=300&rounds=100&round=2#?secret=abc")
    expect(page.locator(".count")).to_have_text("2 / 100")
    page.get_by_role("button", name="Next step").click()
    page.get_by_role("tab", name="Theory").click()
    page.wait_for_url("**/#v=1&round=3&step=weigh&view=theory&dataset=moons&size=300&*")
    page.reload()
    expect(page.get_by_role("tab", name="Theory")).to_have_attribute("aria-selected", "true")
    trained(page)
    assert read(page, "[state.round, state.step, state.run.points.length]") == [3, "weigh", 300]
    page.evaluate("location.hash = 'dataset=toy&round=1'")
    until(page, "state.run.points.length === 10 && state.round === 1")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (STORED[:-70], "被截断"),
        ("dataset=moon", "“dataset”"),
        ("dataset=moons&round=two", "“round”"),
        ("dataset=moons&learning-rate=0.1", "Write “learning_rate”"),
        ("v=2&dataset=moons", "format 2"),
    ],
)
def test_a_damaged_link_gets_a_message_and_a_working_page(visitor, link, words):
    page = visitor.open(link)
    expect(page.get_by_role("alert")).to_contain_text(words)
    assert read(page, "state.run.rounds.length") > 0
    assert page.url.endswith(link)


@pytest.mark.parametrize(
    "view", ["round", "why", "table", "theory&theory=margins", "theory&theory=confusion"]
)
def test_a_link_to_a_round_past_the_run_on_show_opens(visitor, view):
    page = visitor.open(f"round=3&point=2&view={view}")
    page.locator(".surface").hover()
    expect(page.locator(".tip")).to_be_visible()
    page.evaluate(f"location.hash = 'dataset=moons&round=40&point=99&view={view}'")
    expect(page.locator(".count")).to_have_text("40 / 50")
