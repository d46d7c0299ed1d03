"""What a user can do on the page, for tests/browser/test_walk.py to choose from."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from playwright.sync_api import Locator, Page

# A coordinate that only the imported table has.
SECRET = "71.625"
TABLE = f"wing,mass,bird\n{SECRET},3,gull\n20,9,tern\n35,4,tern\n50,8,gull\n10,2,gull\n60,6,tern\n"
PRICES = f"area,price\n{SECRET},3.5\n20,9.25\n35,4.5\n50,8.75\n10,2.5\n"


@dataclass(frozen=True)
class Action:
    """It is on offer while an element that `selector` finds is in sight, and `do` gets one of those."""

    selector: str
    do: Callable[[Page, Locator, Random], object] = lambda page, element, random: element.click()
    weight: int = 1
    undoable: bool = False
    needs_server: bool = False


def slide(page, slider, random):
    # The far ends of the sliders are slow to train.
    slider.fill(str(random.randint(0, min(int(slider.get_attribute("max")), 7))))


def select(page, menu, random):
    options = menu.locator("option:not([disabled])").evaluate_all("(all) => all.map((each) => each.value)")
    menu.select_option(random.choice(options))


def touch(page, surface, random):
    box = surface.bounding_box()
    surface.click(
        position={"x": box["width"] * random.uniform(0.1, 0.9), "y": box["height"] * random.uniform(0.3, 0.9)}
    )


def play_briefly(page, button, random):
    button.click()
    page.wait_for_timeout(random.randint(50, 300))
    page.evaluate("() => { if (/Pause|暂停/.test(play.textContent)) play.click() }")


def import_table(page, button, random, table=TABLE):
    button.click()
    file = {"name": "birds.csv", "mimeType": "", "buffer": table.encode()}
    page.locator("dialog input[type=file]").first.set_input_files(file)
    page.locator("dialog [data-t='import.use']").click()


def import_targets(page, button, random):
    import_table(page, button, random, PRICES)


def choose_targets(page, button, random):
    button.click()
    page.locator("dialog h3:last-of-type ~ button").nth(random.randrange(3)).click()


def start_lesson(page, button, random):
    button.click()
    page.locator("dialog li button").nth(random.randrange(6)).click()


def start_practice(page, button, random):
    button.click()
    page.locator("#seed").fill(random.choice(["abc", "007"]))
    page.keyboard.press("Enter")


def choose_preset(page, button, random):
    if not page.locator(".presets").is_visible():
        button.click()
    random.choice(page.locator(".presets button:visible").all()).click()


def paste_link(page, _, random):
    links = ["lesson=alpha", "practice=xyz", "dataset=ten-points&round=2&step=pick&view=why"]
    page.evaluate("(link) => { location.hash = link }", random.choice(links))


def go_back(page, _, random):
    if page.evaluate("navigation.canGoBack"):
        page.go_back()


ACTIONS = {
    "choose a data set": Action(".datasets button", weight=3, undoable=True),
    "move a slider": Action("#controls [type=range]", slide, weight=4, undoable=True),
    "choose a method": Action("[data-part=algorithm] select", select, weight=2, undoable=True),
    "choose a set of targets": Action("[data-t=tables]", choose_targets, undoable=True, needs_server=True),
    "import targets": Action("[data-part=import]", import_targets, undoable=True, needs_server=True),
    "choose a loss or a start": Action("[data-part=loss] select, [data-part=start] select", select, 2, True),
    "resample": Action("[data-part=resample] input", undoable=True),
    "choose a preset": Action("[data-t=differ]", choose_preset, weight=2, undoable=True),
    "pin, compare four or stop": Action(".pinning button:not([aria-disabled])", weight=4, undoable=True),
    "choose a compared run": Action(".tile:not([aria-current]) button.name", weight=2, undoable=True),
    "remove a compared run": Action(".tile .remove", undoable=True),
    "compare on other points": Action(".comparison .segments button"),
    "import a table": Action("[data-part=import]", import_table, weight=2, undoable=True, needs_server=True),
    "start a blank drawing": Action(".blanks button", undoable=True),
    "take an own stump": Action("[data-t='why.use']", weight=9, undoable=True),
    "try a stump": Action("#view-why .chart", touch, weight=4),
    "open the tools": Action("[data-part=draw]"),
    "choose a tool": Action("[data-tool]"),
    "touch the plot": Action(".surface", touch, weight=3),
    "scrub": Action("#transport [type=range]", slide, weight=2),
    "step": Action("#transport .square", weight=2),
    "play": Action("#play", play_briefly),
    "open a tab": Action("#panel [role=tab]", weight=2),
    "open a section": Action("#controls details:not([open]) summary"),
    "change the display": Action("[data-part=display] select", select),
    "switch the language": Action("[data-part=language]"),
    "undo or redo": Action("[data-t-label=undo], [data-t-label=redo]", weight=2),
    "go back": Action("body", go_back, weight=2),
    "reload": Action("body", lambda page, *_: page.reload(), needs_server=True),
    "paste a link": Action("body", paste_link),
    "start a lesson": Action("[data-part=lessons]", start_lesson, needs_server=True),
    "go on in the lesson": Action("#guide .lesson", lambda page, *_: page.keyboard.press("PageDown"), 4),
    "start a problem": Action("[data-part=practice]", start_practice, needs_server=True),
    "type an answer": Action(".cells input", lambda page, cell, random: cell.fill("0.25"), weight=2),
    "leave the guide": Action("[data-part=leave]", weight=4),
}


def choose_action(page, random, is_online):
    """The name of something that can be done now, and the function that does it."""
    selectors = [action.selector for action in ACTIONS.values()]
    in_sight = page.evaluate(
        """(selectors) => selectors.map((css) => [...document.querySelectorAll(css)].flatMap((each, i) =>
          each.checkVisibility({ visibilityProperty: true }) && each.getBoundingClientRect().height &&
          !each.closest("[inert], :disabled, [aria-disabled=true]") ? i : []))""",
        selectors,
    )
    offered = [
        (name, places)
        for (name, action), places in zip(ACTIONS.items(), in_sight, strict=True)
        if places and (is_online or not action.needs_server)
    ]
    [(name, places)] = random.choices(offered, [ACTIONS[name].weight for name, _ in offered])
    return name, lambda: ACTIONS[name].do(
        page, page.locator(ACTIONS[name].selector).nth(random.choice(places)), random
    )
