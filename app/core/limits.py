"""What one request may ask of a server. The operator sets each limit as ADABOOST_MAX_<NAME>."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

from adaboost import InputError

from .costs import RECTANGLE_BYTES, SECONDS_PER_BYTE, SECONDS_PER_CELL, Cost


class RegionCaps(NamedTuple):
    """What is left for the regions, which the engine counts as it builds them."""

    max_rectangles: float = math.inf
    max_cells: float = math.inf


# An operation calls its `admit` with each cost before it does that work. `admit` raises to refuse it.
Admit = Callable[[Cost], RegionCaps]


def unlimited(cost: Cost) -> RegionCaps:
    return RegionCaps()


@dataclass(frozen=True)
class Limits:
    """docs/deploying.md explains each limit."""

    body_bytes: int = 8_000_000
    points: int = 100_000
    features: int = 100
    classes: int = 100
    rounds: int = 10_000
    depth: int = 10
    work: int = 8_000
    answer_bytes: int = 128_000_000
    rectangles: int = 500_000
    seconds: int = 15
    queue: int = 300
    runners: int = 2
    held_bytes: int = 400_000_000

    @classmethod
    def from_environment(cls) -> Self:
        settings = {}
        for field in fields(cls):
            name = f"ADABOOST_MAX_{field.name.upper()}"
            text = os.environ.get(name, str(field.default))
            if not text.isdecimal() or int(text) < 1:
                raise InputError("bad_setting", f"{name} must be a whole number from 1 up.", name=name)
            settings[field.name] = int(text)
        return cls(**settings)

    def seconds_for(self, cost: Cost) -> float:
        """The longest that a request may work before it is answered or refused."""
        return min(cost.seconds + cost.most_cells * SECONDS_PER_CELL, self.work / 1000)

    def admit(self, cost: Cost) -> RegionCaps:
        for field in ("points", "features", "classes", "rounds", "depth"):
            _check_count(field, getattr(cost, field), getattr(self, field))
        if cost.answer_bytes > self.answer_bytes:
            found, limit = math.ceil(cost.answer_bytes / 1e6), self.answer_bytes / 1e6
            raise InputError(
                "answer_too_large",
                f"The answer would be about {found} MB, and the limit here is {limit:g} MB. Leave parts out "
                "of include, name a few rounds in include_rounds (to export a worksheet, one in round), "
                "or use fewer rounds or points.",
                found=found,
                limit=limit,
            )
        spare_seconds = self.work / 1000 - cost.seconds
        if spare_seconds < 0:
            times = math.ceil(cost.seconds / self.work * 10_000) / 10
            raise InputError(
                "too_much_work",
                f"This is about {times:g} times the work that this server does for one request. "
                "Lower the rounds, the depth or the number of points, or leave parts out of include.",
                times=times,
            )
        # Half of the spare time goes to working out the cells, and half to writing the rectangles.
        spare_bytes = min(self.answer_bytes - cost.answer_bytes, spare_seconds / 2 / SECONDS_PER_BYTE)
        rectangles = min(self.rectangles, int(spare_bytes / (RECTANGLE_BYTES + cost.label_bytes)))
        return RegionCaps(rectangles, int(spare_seconds / 2 / SECONDS_PER_CELL))


def _check_count(field: str, found: int, limit: int) -> None:
    if found > limit:
        raise InputError(
            "over_limit",
            f"{field}: {found} is more than this server's limit of {limit}. Lower it, "
            "or run the adaboost command, which has no such limit.",
            ({"features": "points", "classes": "labels"}.get(field, field),),
            field=field,
            found=found,
            limit=limit,
        )
