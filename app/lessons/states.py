"""The states of a lesson: links laid over each other, and checked by training on them."""

from functools import lru_cache
from typing import Any, cast

from ..core import operations
from ..core.requests import TrainRequest
from ..links.reading import read_link

_FLAG = ("true", "false", "1", "0")
# The view fields that a lesson sets, as static/js/state/link.js reads them.
VIEW_CHOICES = {
    "step": ("weigh", "pick", "vote", "reweigh"),
    "view": ("round", "why", "table", "theory"),
    "theory": ("loss", "margins", "votes", "confusion"),
    "shade": ("confidence", "labels"),
    "convention": ("textbook", "sklearn"),
    "speed": ("auto", "steps", "1", "5", "20", "60"),
    **dict.fromkeys(("fractions", "tests", "log", "autoplay"), _FLAG),
}
# An address copied from the browser may hold these, but they stay the reader's.
READERS_OWN = ("lang", "theme", "hide", "show", "tool", "lesson", "lesson_step", "practice", "answers")


def layered(*links: str) -> str:
    """One link in which a later field wins. Of a whole address, the part after # counts."""
    fields = [link.split("#")[1] if "#" in link else link.rpartition("?")[2] for link in links]
    return "&".join(filter(None, fields))


@lru_cache(maxsize=64)
def train(link: str, part: str | None = None, round: int = 1) -> dict[str, Any]:
    """The API's answer for a link, with one heavy part of one round."""
    asked = {"include": [part] if part else [], "include_rounds": [round]}
    request = TrainRequest.model_validate(read_link(f"#{link}").request | asked)
    return cast(dict[str, Any], operations.train(request))


def round_of(answer: dict[str, Any], round: int) -> dict[str, Any]:
    rounds: list[dict[str, Any]] = answer["rounds"]
    if not 1 <= round <= len(rounds):
        raise ValueError(f"There is no round {round}: this run has {len(rounds)}.")
    return rounds[round - 1]


def row_of(answer: dict[str, Any], point: int) -> int:
    count = len(answer["initial_weights"])
    if not 1 <= point <= count:
        raise ValueError(f"There is no point {point}: the points go from 1 to {count}.")
    return point - 1


class Moment:
    """A link that the page can show. Any other raises `ValueError`."""

    def __init__(self, link: str) -> None:
        self.link = link
        self._answer = train(link)
        if self._answer["bounds"] is None:
            raise ValueError("The page draws one or two features. Give the points no more.")
        view = read_link(f"#{link}").view
        self.round, self.point = (_count(field, view.pop(field, "0")) for field in ("round", "point"))
        if self.round:
            round_of(self._answer, self.round)
        if self.point:
            self.check_point(self.point)
        for field, value in view.items():
            _check_view(field, value)

    def check_point(self, point: int) -> None:
        row_of(self._answer, point)

    def check_has_z_curve(self) -> None:
        plain = self._answer["options"]["algorithm"] == "discrete" and len(self._answer["classes"]) == 2
        if not (plain and self.round and round_of(self._answer, self.round)["error"] > 0):
            raise ValueError(
                "The figure z needs discrete AdaBoost on two classes, at a round whose learner makes "
                "a mistake. Set round= in the state."
            )


def _count(field: str, text: str) -> int:
    if not (text.isascii() and text.isdecimal()):
        raise ValueError(f"In the state, {field} must be a whole number.")
    return int(text)


def _check_view(field: str, value: str) -> None:
    if field in READERS_OWN or value == "null":
        return
    if field == "pin":
        train(value)
    elif field not in VIEW_CHOICES:
        raise ValueError(f"A state has no field called {field}. Check its spelling or leave it out.")
    elif value not in VIEW_CHOICES[field]:
        raise ValueError(f"In the state, {field} must be one of {', '.join(VIEW_CHOICES[field])}.")
