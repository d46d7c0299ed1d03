"""The table of rounds that a one-file export shows where scripts are blocked."""

from collections.abc import Mapping
from html import escape

from ..core.conventions import can_double, doubled
from ..core.requests import TrainRequest
from ..core.responses import TrainResponse
from ..core.wording import Wording


def rounds_table(result: TrainResponse, request: TrainRequest, view: Mapping[str, str]) -> str:
    if view.get("convention") == "sklearn" and can_double(result["options"]):
        result = doubled(result)
    named = {**result, "feature_names": request.feature_names or result["feature_names"]}
    words = Wording(named, len(result["features"]), view.get("lang", ""), request.dataset)
    columns = words.columns(result["rounds"])
    columns = {"round": columns["round"], "learner": columns["learner"]} | columns
    head = _row("th", [words.say(f"rounds.{name}") for name in columns])
    body = "".join(_row("td", list(row)) for row in zip(*columns.values(), strict=True))
    return (
        f'<section id="rounds" lang="{words.lang}">\n<h1>{words.say("rounds.title")}</h1>\n'
        f"<p>{words.say('rounds.no_script')}</p>\n"
        f"<table>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table>\n</section>\n"
    )


def _row(tag: str, cells: list[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>\n"
