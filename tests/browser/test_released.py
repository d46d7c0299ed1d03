"""The release's links, snippets, lesson and saved run open on the page, as a visitor sees it."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from browsing import expect_round
from framing import host_page
from hosting import static_host
from playwright.sync_api import expect
from released import FOLDER, assert_holds, stored
from serving import serving

LINKS = stored("links.json")


@pytest.fixture(scope="module")
def server():
    with serving("--lesson", str(FOLDER / "first-vote.json")) as running:
        yield running.url


def fields(link):
    return dict(parse_qsl(link))


@pytest.mark.parametrize(
    ("name", "words"),
    [("own points", ["a&b", "是"]), ("generated set", ["Margins"]), ("drawing", ["true", "Erase"])],
)
def test_a_link_opens_whole_and_no_field_is_lost_from_the_address(visitor, name, words):
    link, answer = LINKS[name]["link"], LINKS[name]["answer"]
    page, given = visitor.open(link), fields(link)
    expect(page.locator("#transport")).to_contain_text(f"{given['round']} / {len(answer['rounds'])}")
    expect(page.locator("#alert")).to_be_empty()
    for word in words:
        expect(page.get_by_text(word).filter(visible=True).first).to_be_visible()
    # The page writes the address afresh after a move.
    page.locator("#transport").get_by_role("slider").press("Home")
    page.wait_for_url(lambda url: "round" not in fields(urlsplit(url).fragment))
    written = fields(urlsplit(page.url).fragment)
    assert fields(given.pop("pin", "")).items() <= fields(written.get("pin", "")).items()
    assert {key for key in given if given[key] != written.get(key)} <= {"round", "step"}


def test_a_link_plays_on_arrival(visitor):
    expect_round(visitor.open(LINKS["playing"]["link"]), 3)


def test_a_link_brings_a_students_answers(visitor):
    page = visitor.open(f"practice=007&answers={stored('codes.json')['begun']['request']['code']}")
    typed = stored("codes.json")["begun"]["answer"]["answers"][0]["error"]
    expect(page.locator("#guide").get_by_role("textbox").first).to_have_value(typed)


def test_the_snippets_open_at_their_moment(visitor, server, tmp_path):
    html = (FOLDER / "snippets.html").read_text().replace("https://example.edu/adaboost", server)
    with static_host(tmp_path) as url:
        page = host_page(visitor, tmp_path, url, html)
        frame = page.frame_locator("iframe").first
        expect_round(frame, 2)
        expect(frame.get_by_label("depth").first).to_be_visible()
        state = page.evaluate("document.querySelector('adaboost-playground').getState()")
    assert_holds(state, {"round": 2, "step": "vote", "rounds": 3, "alpha": 0.2627804443321985})


def test_a_lesson_asks_its_question_and_quotes_its_numbers(visitor):
    page = visitor.open("lesson=first-vote")
    guide = page.locator("#guide")
    expect(guide).to_contain_text("This stump gets 3 of the 10 points wrong.")
    guide.get_by_role("button", name="Below").click()
    expect(guide).to_contain_text("An error of 3/10 earns α = 0.4236")
    page.keyboard.press("PageDown")
    expect(guide).to_contain_text("Of 3 rounds, the second has α = 0.65, or 0.2118 slowly; {−1, +1}.")
    expect(guide.get_by_role("cell", name="1/6")).to_be_visible()


def test_a_saved_run_opens_at_its_last_round(visitor):
    page = visitor.open()
    page.get_by_role("button", name="Import").click()
    page.locator("input[type=file]").set_input_files(FOLDER / "saved-run.json")
    expect_round(page, 2)
    page.wait_for_url("**/*learning_rate=0.5*")
