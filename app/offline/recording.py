"""Records a link's run, with all that the page will ask about it, so that it replays with no engine."""

import base64
import gzip
import re
from collections.abc import Mapping
from html import escape

from pydantic import ConfigDict, Field
from typing_extensions import TypedDict

from adaboost import InputError

from ..core.limits import Admit, unlimited
from ..core.requests import RequestModel
from ..core.responses import TrainResponse, encode
from ..core.wording import strings
from ..links.fields import NEEDS_ENGINE
from ..links.pins import pinned_requests
from ..links.reading import Link, read_link
from ..links.views import as_shown
from ..links.writing import known, write_link
from ..practice.operations import sheets
from ..practice.schemas import SheetsRequest
from .recorder import HEAVY_VIEWS, Recorder
from .rounds_table import rounds_table


class RecordRequest(RequestModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    link: str = Field(
        min_length=1,
        description="A link to the playground, or its fragment alone.",
        examples=["dataset=five-points&round=2"],
    )


class RecordResponse(TypedDict):
    """`html` goes after /player.html. `left_out` names the views that were too large to record."""

    html: str
    left_out: list[str]


def record(asked: RecordRequest, admit: Admit = unlimited) -> RecordResponse:
    """Record a link's run. The text of /player.html followed by `html` is a file that replays it offline."""
    check_holds_its_run(asked.link)
    link = read_link(asked.link)
    if practice_problem(link.view):
        return {"html": _problem_sheet(link), "left_out": []}
    return recording_of(link, Recorder.training(link.request, admit))


def recording_of(link: Link, recorder: Recorder) -> RecordResponse:
    """The recorder's run, as the answer to the link's request."""
    view = {key: text for key, text in known(link.view).items() if key not in NEEDS_ENGINE}
    hidden = [name.strip() for name in view.get("hide", "").split(",") if name]
    result, left_out = recorder.for_views([name for name in HEAVY_VIEWS if not {name, "panel"} & {*hidden}])
    runs = [{"link": write_link(link.request), "result": result}]
    for pin in pinned_requests(link):
        pinned = Recorder.training(pin, recorder.admit)
        runs.append({"link": write_link(pin), "result": pinned.response(pinned.marker_parts())})
    opening = write_link({**view, "hide": ",".join(hidden + left_out) or None, **link.request})
    # Percent-encoding leaves nothing in a link that could end its element.
    html = (
        rounds_table(result, as_shown(recorder.request, view), view)
        + f'<script type="application/json" class="boot">{encode({"link": opening}).decode()}</script>\n'
        + packed("runs", encode(runs))
    )
    return {"html": html, "left_out": left_out}


def check_holds_its_run(link: str) -> None:
    """A link may name just a lesson, whose runs only a page with that lesson knows."""
    if read_link(link).view.get("lesson") and not re.search(r"(^|[?#&])(dataset|points)=", link):
        raise InputError(
            "lesson_needs_site",
            "One file replays one run, and cannot hold a lesson. Export a site for the whole lesson, "
            "or open the step that you want and copy its address, which holds its run.",
            ("link",),
        )


def practice_problem(view: Mapping[str, str]) -> str | None:
    """The seed of the problem that a link opens, or "own" if the link's points are the problem."""
    problem = view.get("practice", "")
    return None if problem in ("", "null", "new") else problem


def _problem_sheet(link: Link) -> str:
    """A file cannot check answers, and a run would give them away, so a problem is saved as its sheet."""
    problem = practice_problem(link.view)
    source = {"problem": link.request} if problem == "own" else {"seeds": [problem]}
    lang = "zh" if link.view.get("lang", "").startswith("zh") else "en"
    sheet = sheets(SheetsRequest.model_validate({**source, "lang": lang}))["text"]
    title = strings(lang)["sheet.title"]
    return f'<iframe id="problem" title="{title}" srcdoc="{escape(sheet)}"></iframe>\n' + packed(
        "runs", b"[]"
    )


def opening_run(link: str) -> TrainResponse:
    """What the page needs of a link's run for the picture, the formulas and playing."""
    return Recorder.training(read_link(link).request, unlimited).for_views([])[0]


def packed(name: str, content: bytes) -> str:
    """Bytes as an element that static/js/client/packed.js reads."""
    text = base64.b64encode(gzip.compress(content, compresslevel=6, mtime=0)).decode()
    return f'<script type="application/gzip" id="packed-{name}">{text}</script>\n'
