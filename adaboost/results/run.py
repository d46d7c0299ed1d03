"""A finished run: the model, its rounds, its regions, and all of these as JSON."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from ..arrays import Floats, Json, Label
from ..checks import Option, read_list
from .bounds import Bounds, default_bounds, read_bounds
from .history import History
from .model import Model
from .regions import regions_by_round
from .round import Round
from .theory import Curves

# The heavy parts of a round.
PARTS = (
    "weights",
    "regions",
    "weights_before",
    "mistakes",
    "ensemble_mistakes",
    "margins",
    "candidate_errors",
    "worksheet",
    "packed_weights",
)
DEFAULT_PARTS = ("weights", "regions")
PART = Option("include", "string", None, "A heavy part of a round.", choices=PARTS)
PART_ROUND = Option("include_rounds", "integer", 1, "A round that gets the heavy parts.", 1, 2**63)


class Run(Model):
    """What `train` returns. `lists` holds the options that are lists, as the caller wrote them."""

    def __init__(self, history: History, stop_reason: str, lists: Json) -> None:
        super().__init__(history.task, history.learners, history.data.x.features)
        self._history = history
        self._test = history.setup.test
        self._curves = Curves(history)
        self._lists = _plain(lists)
        self.stop_reason = stop_reason
        self.options = history.setup.options

    def __repr__(self) -> str:
        return f"Run({len(self.learners)} rounds, classes={self.classes}, stop_reason={self.stop_reason!r})"

    @cached_property
    def rounds(self) -> list[Round]:
        return [Round(self._history, self._curves, number) for number in range(1, len(self.learners) + 1)]

    @property
    def points(self) -> Floats:
        return self._history.data.x.rows()

    @property
    def labels(self) -> list[Label]:
        return list(self._history.data.labels)

    @property
    def initial_weights(self) -> Floats:
        return self._history.data.weights.copy()

    @property
    def bounds(self) -> Bounds | None:
        """The box around the training and test points, padded by 10%. None past two features."""
        return default_bounds(*filter(None, (self._history.data, self._test)))

    @property
    def test_points(self) -> Floats | None:
        return self._test.x.rows() if self._test else None

    @property
    def test_labels(self) -> list[Label] | None:
        return list(self._test.labels) if self._test else None

    def request(self) -> Json:
        """JSON-ready arguments for `train` that give this run again, apart from a plugged-in `learner`."""
        data, test = self._history.data, self._test
        request = {
            "points": data.x.rows().tolist(),
            "labels": self.labels,
            "test_points": test and test.x.rows().tolist(),
            "test_labels": self.test_labels,
            **self.options.as_json(),
            **_plain(self._lists),
        }
        return {name: value for name, value in request.items() if value is not None}

    def regions(self, round: int | None = None, bounds: Any = None) -> list[Json] | None:
        """The rectangles after a round (by default the last). None past two features, or with `learner`."""
        number, box = self.check_round(round), self._bounds(bounds)
        if number == 0 and box and not self._history.setup.plugged_in:
            return [{**box, "label": self.predict(self.points[:1], round=0).tolist()[0]}]
        return self._regions([number], box).get(number)

    def as_json(
        self,
        include: Iterable[str] = DEFAULT_PARTS,
        include_rounds: Iterable[int] | None = None,
        bounds: Any = None,
        *,
        max_rectangles: float = math.inf,
        max_cells: float = math.inf,
    ) -> Json:
        """The run as plain lists, dicts and numbers.

        `include` names the heavy parts and `include_rounds` the rounds that get them: by default all,
        and a number past the end means the last. The two caps are those of `regions_by_round`.
        Rounds share the rectangles that they have in common, so copy one before changing it.
        """
        parts = dict.fromkeys(PART.check(str(part)) for part in _listed(include, "include"))
        box, rounds = self._bounds(bounds), self._light_rounds()
        numbers: Sequence[int] = range(1, len(rounds) + 1)
        if include_rounds is not None:
            asked = map(PART_ROUND.check, _listed(include_rounds, "include_rounds"))
            numbers = sorted({min(number, len(rounds)) for number in asked} - {0})
        regions = self._regions(numbers, box, max_rectangles, max_cells) if "regions" in parts else {}
        for number in numbers if parts else ():
            entry, source = rounds[number - 1], Round(self._history, self._curves, number)
            for part in parts:
                value = regions.get(number) if part == "regions" else getattr(source, part)
                entry[part] = value.tolist() if isinstance(value, np.ndarray) else value
        return {
            "classes": list(self.classes),
            "stop_reason": self.stop_reason,
            "initial_weights": self._history.data.weights.tolist(),
            "bounds": box,
            "options": self.options.as_json(),
            "rounds": rounds,
        }

    def _light_rounds(self) -> list[Json]:
        curves = self._curves
        tests, losses, products = curves.test_error, curves.exp_loss, curves.z_product
        trains, edge_bounds, ranges = self._history.train_errors(), curves.edge_bound, curves.threshold_range
        return [
            {
                "round": place + 1,
                "learner": self.learners[place].as_json(),
                "error": None,
                "alpha": None,
                "z": None,
                **numbers,
                "train_error": trains[place],
                "test_error": tests[place],
                "exp_loss": losses[place],
                "z_product": products[place],
                "edge_bound": edge_bounds[place],
                "threshold_range": ranges[place],
            }
            for place, numbers in enumerate(self._history.numbers)
        ]

    def _bounds(self, bounds: Any) -> Bounds | None:
        return self.bounds if bounds is None else read_bounds(bounds, len(self._history.data.x.features))

    def _regions(self, numbers: Sequence[int], box: Bounds | None, *caps: float) -> dict[int, list[Json]]:
        if box is None or self._history.setup.plugged_in:
            return {}
        return regions_by_round(self.learners, self.classes, box, numbers, *caps)


def _listed(values: Any, field: str) -> Sequence[Any]:
    iterable = isinstance(values, Iterable) and not isinstance(values, str)
    return read_list(list(values) if iterable else values, field)


def _plain(value: Any) -> Any:
    """A copy of a checked option in the types of JSON."""
    if isinstance(value, Mapping):
        return {key: _plain(entry) for key, entry in value.items()}
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, Real | np.bool_):
        return value.item() if isinstance(value, np.generic) else float(value)
    entries = read_list(value, "option")
    return list(entries) if set(map(type, entries)) <= {int, float} else [_plain(entry) for entry in entries]
