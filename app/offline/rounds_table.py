"""The table of rounds that a one-file export shows where scripts are blocked."""

from collections.abc import Mapping
from html import escape

from ..core.responses import TrainResponse
from ..core.wording import Wording

_MEASURES = ("error", "alpha", "z", "train_error", "test_error")


def rounds_table(result: TrainResponse, view: Mapping[str, str]) -> str:
    words = Wording(result, 2 if result["bounds"] and result["bounds"].get("y") else 1, view)
    rounds = list(map(words.restated, result["rounds"]))
    measures = [name for name in _MEASURES if all(entry[name] is not None for entry in rounds)]
    head = _row("th", [words.say(f"rounds.{name}") for name in ("round", "learner", *measures)])
    body = ""
    for entry in rounds:
        rule = words.rule(entry["learner"], entry["threshold_range"])
        body += _row("td", [str(entry["round"]), rule, *(words.decimal(entry[name]) for name in measures)])
    return (
        f'<section id="rounds" lang="{words.lang}">\n<h1>{words.say("rounds.title")}</h1>\n'
        f"<p>{words.say('rounds.no_script')}</p>\n"
        f"<table>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table>\n</section>\n"
    )


def _row(tag: str, cells: list[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>\n"
