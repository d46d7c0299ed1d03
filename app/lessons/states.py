"""The states of a lesson: links laid over each other, and checked by training on them."""

from functools import lru_cache
from typing import Any, cast
from urllib.parse import parse_qsl

from ..core import operations
from ..core.requests import TrainRequest
from ..links.fields import FIELDS, VIEW_FIELDS, Field
from ..links.pins import pinned_requests
from ..links.reading import read_link
from ..links.writing import check_field, write_link


def layered(beneath: str, state: str) -> str:
    """One link in which the fields of `state` win. Of a whole address, the part after # counts."""
    beneath, state = (
        link.split("#")[1] if "#" in link else link.rpartition("?")[2] for link in (beneath, state)
    )
    own, below = _given(state), _given(beneath)
    # Fields are cancelled and not cut out, because the page lays an answer's link over its step's again.
    cancelled = [
        f"{field.name}={'' if field.kind == 'text' else 'null'}"
        for field in _not_inherited(own, below)
        if field.name in below - own
    ]
    return "&".join(filter(None, [beneath, *cancelled, state]))


def _given(link: str) -> set[str]:
    return {name for name, text in dict(parse_qsl(link, keep_blank_values=True)).items() if text != "null"}


def _not_inherited(own: set[str], below: set[str]) -> list[Field]:
    """What a state with the fields `own` does not take from one with the fields `below`."""
    # The page's address has a version and data. It leaves out only what is at its default.
    if "v" in own and own & {"dataset", "points"}:
        return list(FIELDS.values())
    if "dataset" in own and "points" in below:
        return [field for field in FIELDS.values() if field.group == "points"]
    return []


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
        view = read_link(f"#{link}").view
        for field, text in view.items():
            _check_view(field, text)
        for pin in pinned_requests(read_link(f"#{link}")):
            train(write_link(pin))
        self.round, self.point = (_count(view.get(field, "null")) for field in ("round", "point"))
        if self.round:
            round_of(self._answer, self.round)
        if self.point:
            self.check_point(self.point)

    def check_point(self, point: int) -> None:
        row_of(self._answer, point)

    def check_has_z_curve(self) -> None:
        plain = self._answer["options"]["algorithm"] == "discrete" and len(self._answer["classes"]) == 2
        if not (plain and self.round and round_of(self._answer, self.round)["error"] > 0):
            raise ValueError(
                "The figure z needs discrete AdaBoost on two classes, at a round whose learner makes "
                "a mistake. Set round= in the state."
            )


def _count(text: str) -> int:
    return 0 if text == "null" else int(text)


def _check_view(name: str, text: str) -> None:
    if name not in VIEW_FIELDS:
        if text != "null":
            raise ValueError(f"A state has no field called {name}. Check its spelling or leave it out.")
    # An address copied from the browser may hold fields that a lesson never sets.
    elif VIEW_FIELDS[name].group not in ("reader", "guide"):
        try:
            check_field(name, text)
        except ValueError as error:
            raise ValueError(f"In the state, {error}") from None
