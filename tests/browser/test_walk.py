"""A seeded random walk over the page, which looks for the faults that lie where two features meet."""

import json
import os
from random import Random

import pytest
from browsing import read, until
from playwright.sync_api import expect
from walking import ACTIONS, SECRET, choose_action

from adaboost_playground.core import operations
from adaboost_playground.core.requests import TrainRequest
from adaboost_playground.links.fields import VIEW_FIELDS
from adaboost_playground.links.reading import read_link

STEPS = int(os.environ.get("WALK_STEPS", "10"))
SEED = int(os.environ.get("WALK_SEED", "1"))
OUTAGE_SHARE = 0.12

MOMENT = f"Object.fromEntries({json.dumps(['request', *VIEW_FIELDS])}.map((key) => [key, state[key]]))"
SETTLED = """state.run && !state.veiled && !state.missing && !state.fetching.length && !state.playing
  && (state.supplied || state.run.request === state.request || state.notice)
  && state.notice?.type !== "unreachable"
  && Boolean(state.guide) === Boolean(state.lesson || state.practice)
  && (state.practice || state.notice
    || state.compared.filter(({ waiting }) => !waiting).length === (state.pin?.length ?? -1) + 1)"""
UNWRITTEN = """Object.entries(history.state?.moment ?? {})
  .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(state[key]))"""
TEXTS = """[...document.querySelectorAll("#caption, .count, .dataset-name, .terms")]
  .map((each) => each.textContent)"""


def eventually(page, expression, expected):
    """Waits for a value, and shows the difference if it never comes."""
    for _ in range(200):
        if read(page, expression) == expected:
            return
        page.wait_for_timeout(50)
    assert read(page, expression) == expected


def settle(page):
    until(page, SETTLED)
    # The address follows after a pause.
    if not page.evaluate("Boolean(history.state)"):
        page.wait_for_timeout(400)
    eventually(page, UNWRITTEN, [])
    until(page, SETTLED)


def is_trained(page):
    return read(page, "!state.supplied && state.run.request === state.request && state.run.rounds.length > 0")


def holds_secret(text):
    return SECRET in text


def shows_secret(page):
    return holds_secret(read(page, "JSON.stringify(state.run.points)"))


def check_picture(page):
    """The run on show is the one that Python trains from the address, and the controls say the same."""
    if not is_trained(page):
        return
    result = operations.train(TrainRequest.model_validate(read_link(page.url).request | {"include": []}))
    errors = [round["train_error"] for round in result["rounds"]]
    assert read(page, "state.run.rounds.map((round) => round.train_error)") == pytest.approx(errors)
    losses = [round["train_loss"] for round in result["rounds"]]
    assert read(page, "state.run.rounds.map((round) => round.train_loss)") == pytest.approx(losses)
    assert page.locator(".count").text_content() == f"{read(page, 'state.round')} / {len(errors)}"
    assert read(page, "state.round") <= len(errors)
    for name in ("rounds", "depth", "learning_rate"):
        assert float(page.locator(f"[data-part={name}] b").text_content()) == result["options"][name]
    expect(page.locator("#outdated")).to_be_hidden()


def has_unshared_pin(moment):
    def rows(request):
        return {str(row) for key in ("points", "test_points") for row in request.get(key) or []}

    return any(rows(pin) - rows(moment["request"]) for pin in moment["pin"] or [])


def check_link_and_reload(page, twin):
    """A second tab opens the address, and then reloads with this tab's history entry."""
    moment, texts = read(page, MOMENT), read(page, TEXTS)
    twin.evaluate(
        "(url) => { history.replaceState(null, '', '#v=1&v=1'); location.replace(url + '&') }", page.url
    )
    guide = {key: moment[key] for key in ("lesson", "lesson_step", "practice", "answers")}
    if moment["lesson"] or moment["practice"]:
        eventually(twin, f"Object.fromEntries({list(guide)}.map((key) => [key, state[key]]))", guide)
    else:
        # A link without a language leaves the reader's own.
        unlinked = {key: moment[key] for key in ("lang", *["pin", "pin_at"] * has_unshared_pin(moment))}
        eventually(twin, f"({{...{MOMENT}, ...{json.dumps(unlinked)}}})", moment)
    # A refusal and a stump on trial are no part of a moment.
    if read(page, "!state.supplied && (state.trial || state.run.request !== state.request)"):
        return
    twin.evaluate(
        "([entry, url]) => history.replaceState(entry, '', url)", [page.evaluate("history.state"), page.url]
    )
    twin.reload()
    eventually(twin, TEXTS, texts)
    eventually(twin, MOMENT, moment)


def check_undo(page, before, random):
    after = read(page, MOMENT)
    if after == before:
        return
    by_key = random.random() < 0.5
    page.evaluate("document.activeElement.blur()")
    for key, move, expected in [("Control+z", page.go_back, before), ("Control+y", page.go_forward, after)]:
        page.keyboard.press(key) if by_key else move()
        settle(page)
        assert read(page, MOMENT) == expected, key if by_key else move.__name__


def check_shares(page):
    page.locator("[data-part=share]").click()
    expect(page.locator("dialog .code")).to_have_count(2)
    link, snippet = (field.input_value() for field in page.locator("dialog .code").all())
    page.keyboard.press("Escape")
    assert "answers=" not in link + snippet
    assert read_link(link).request == read_link(page.url).request
    if read(page, "state.supplied || state.run.request === state.request"):
        assert [holds_secret(text) for text in (link, snippet, page.url)] == [shows_secret(page)] * 3


def check_exports(page):
    if not is_trained(page):
        return
    page.locator("[data-part=export]").click()
    with page.expect_download() as download:
        page.locator("dialog button", has_text="JSON").click()
    page.keyboard.press("Escape")
    text = download.value.path().read_text(encoding="utf-8")
    assert holds_secret(text) == shows_secret(page)
    saved = json.loads(text)
    assert read_link(f"#{saved['view']}").view.get("round", "0") == str(read(page, "state.round"))
    if read(page, "state.run.options.algorithm") == "discrete":
        terms = page.locator(".terms button > span").all_text_contents()
        shown = [float(term.strip("+ ").replace("−", "-")) for term in terms]
        assert shown == pytest.approx([round["alpha"] for round in saved["result"]["rounds"]], abs=5.1e-5)


def go_through_outage(page, random, trail):
    page.context.set_offline(True)
    for _ in range(random.randint(1, 3)):
        name, act = choose_action(page, random, is_online=False)
        trail.append(f"{name} (offline)")
        act()
        page.wait_for_timeout(100)
        if read(page, "state.run && !state.supplied && !state.veiled && state.run.request !== state.request"):
            expect(page.locator("#outdated")).to_be_visible()
    page.context.set_offline(False)


def block(page, pattern):
    """Unlike Playwright's routes, this leaves the browser's cache on."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.setBlockedURLs", {"urls": [pattern]})


def test_nothing_is_wrong_lost_or_leaked_on_a_random_walk(visitor):
    random, trail = Random(SEED), []
    page, twin = visitor.open("dataset=moons&size=30&rounds=8&round=3"), visitor.open()
    page.set_default_timeout(15_000)
    # Neither Share's preview nor the second tab's charts are looked at, and they would take most of the time.
    block(page, "*/embed.html*")
    block(twin, "*/plotly.min.js")
    try:
        settle(page)
        for _ in range(STEPS):
            before, name = read(page, MOMENT), None
            if random.random() < OUTAGE_SHARE:
                go_through_outage(page, random, trail)
            else:
                name, act = choose_action(page, random, is_online=True)
                trail.append(name)
                act()
            settle(page)
            check_picture(page)
            check_link_and_reload(page, twin)
            check_shares(page)
            check_exports(page)
            if name and ACTIONS[name].undoable:
                check_undo(page, before, random)
            assert visitor.faults == []
    except Exception as error:
        error.add_note(f"WALK_SEED={SEED}, at {page.url}, after: {'; '.join(trail)}")
        raise
