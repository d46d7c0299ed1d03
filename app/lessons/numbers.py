"""The numbers in a lesson's text: {alpha(2)} is filled in by the engine, {alpha(2) = 0.65} checked by it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median
from typing import Any, TypeVar

from adaboost.results.worksheet import tidy_fraction

from ..core.wording import coordinate, decimal, percent
from ..practice.entries import read_entry
from .states import round_of, row_of, train

_Language = TypeVar("_Language")
# Braces that do not open with a letter, as in {-1, +1}, are plain text.
_BRACES = re.compile(r"\{([A-Za-z][^{}=]*?)(?: *= *([^{}]*))?\}")
_CALL = re.compile(r"(?:(\w+)\.)?(\w+)(?:\( *([0-9]+)(?: *, *([0-9]+))? *\))?")
# Floating point's dust must not tip a half.
_DUST = 1e-12


def _tidy(value: float) -> str:
    return tidy_fraction(value) or decimal(value)


@dataclass(frozen=True)
class Quantity:
    """`read` turns a round's `field` into the number; without it the field has an entry for each point."""

    field: str
    write: Callable[[float], str] = decimal
    read: Callable[[Any], float | None] | None = float
    heavy: bool = False


OF_A_RUN = {"rounds": "rounds", "points": "initial_weights"}
OF_A_ROUND = {
    "error": Quantity("error", _tidy),
    **{name: Quantity(name) for name in ("alpha", "z", "exp_loss", "z_product", "edge_bound")},
    **{name: Quantity(name, percent) for name in ("train_error", "test_error")},
    "threshold": Quantity("learner", coordinate, lambda learner: learner.get("threshold")),
    **{name: Quantity(name, coordinate, len, heavy=True) for name in ("mistakes", "ensemble_mistakes")},
    "least_margin": Quantity("margins", read=min, heavy=True),
    "median_margin": Quantity("margins", read=median, heavy=True),
    "weight_before": Quantity("weights_before", _tidy, None, heavy=True),
    "weight": Quantity("weights", _tidy, None, heavy=True),
    "margin": Quantity("margins", read=None, heavy=True),
}


@dataclass(frozen=True)
class Numbers:
    """The numbers of a state, and of the lesson's named `runs`."""

    link: str
    runs: Mapping[str, str]

    def fill(self, text: Mapping[_Language, str]) -> dict[_Language, str]:
        """The text with every number written out, as {alpha(2) = 0.6496}. The page shows the value alone."""
        return {language: _BRACES.sub(self._fill_one, words) for language, words in text.items()}

    def _fill_one(self, braces: re.Match[str]) -> str:
        call, written = braces.groups()
        try:
            value, text = self._work_out(call)
            if written is not None and not _agrees(written, value):
                raise ValueError(f"The engine gives {text}.")
        except ValueError as error:
            raise ValueError(f"{braces[0]}: {error}") from None
        return f"{{{call} = {(written or text).strip().replace('-', '−')}}}"

    def _work_out(self, call: str) -> tuple[float, str]:
        match = _CALL.fullmatch(call.strip())
        if not match or match[2] not in OF_A_RUN | OF_A_ROUND:
            raise ValueError(f"There is no such number. Use one of {', '.join([*OF_A_RUN, *OF_A_ROUND])}.")
        run, name, *given = match.groups()
        if run and run not in self.runs:
            raise ValueError(f"The lesson's runs have none called {run}.")
        link = self.runs[run] if run else self.link
        places = [int(place) for place in given if place]
        quantity = OF_A_ROUND.get(name)
        wanted = ("round", "point")[: 0 if not quantity else 1 if quantity.read else 2]
        if len(places) != len(wanted):
            raise ValueError(f"Write it as {name}({', '.join(wanted)}).".replace("()", ""))
        if not quantity:
            count = len(train(link)[OF_A_RUN[name]])
            return count, str(count)
        value = _of_round(link, quantity, *places)
        return value, quantity.write(value)


def _of_round(link: str, quantity: Quantity, round: int, point: int = 0) -> float:
    answer = train(link)
    round_of(answer, round)
    if quantity.heavy:
        answer = train(link, quantity.field, round)
    value = round_of(answer, round)[quantity.field]
    if value is not None:
        value = quantity.read(value) if quantity.read else value[row_of(answer, point)]
    if value is None:
        raise ValueError("This run does not define that number.")
    return float(value)


def _agrees(written: str, value: float) -> bool:
    """A fraction must be exact; a decimal or percentage, rightly rounded."""
    entry = read_entry(written)
    if entry is None:
        return False
    slack = 0 if entry.decimals is None else 0.5 * 10.0**-entry.decimals
    return abs(entry.value - value) <= slack + _DUST
