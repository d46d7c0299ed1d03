"""A finished run: the model, its rounds, its regions, and all of these as JSON."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Json, Label
from ..checks import Option, read_list
from ..data.sample import Sample
from ..errors import InputError
from ..learners.trees import Node
from .bounds import Bounds, default_bounds, read_bounds
from .candidate_errors import candidate_errors
from .explanation import Explanation
from .history import History
from .model import Model
from .regions import regions_by_round
from .round import Round
from .theory import Curves
from .value_regions import values_by_round

# The heavy parts of a round.
PARTS = (
    "weights",
    "regions",
    "weights_before",
    "mistakes",
    "ensemble_mistakes",
    "margins",
    "candidate_errors",
    "feature_errors",
    "worksheet",
    "packed_weights",
    "counts",
    "residuals",
)
DEFAULT_PARTS = ("weights", "regions")
PART = Option("include", "string", None, "A heavy part of a round.", choices=PARTS)
PART_ROUND = Option("include_rounds", "integer", 1, "A round that gets the heavy parts.", 1, 2**63)


class HeldOut(NamedTuple):
    """The test set was these `rows` of the `whole` sample."""

    whole: Sample
    rows: list[int]
    test_share: float
    seed: int


class Run(Model):
    """What `train` returns. `lists` holds the options that are lists, as the caller wrote them."""

    # A DataFrame's names of all the rows given, held out or not.
    row_names: list[str] | None = None

    def __init__(
        self, history: History, stop_reason: str, lists: Json, held_out: HeldOut | None = None
    ) -> None:
        self.task, self.classes, self.features = history.task, history.data.classes, history.data.x.features
        self._history = history
        self._test = history.setup.test
        self._curves = Curves(history)
        self._lists = _plain(lists)
        self._held_out = held_out
        if self._lists.get("categorical"):
            # By place, since JSON's points have no names.
            self._lists["categorical"] = [
                k for k, f in enumerate(self.features) if f.categories and not f.is_text
            ]
        self.stop_reason = stop_reason
        self.options = history.setup.options

    def __repr__(self) -> str:
        return f"Run({len(self.learners)} rounds, classes={self.classes}, stop_reason={self.stop_reason!r})"

    @cached_property
    def learners(self) -> Sequence[Node]:  # type: ignore[override]
        return self._history.learners

    @cached_property
    def rounds(self) -> list[Round]:
        return [Round(self._history, self._curves, number) for number in range(1, len(self.learners) + 1)]

    @property
    def points(self) -> NDArray[Any]:
        return self._history.data.x.rows()

    @property
    def labels(self) -> list[Label]:
        return list(self._history.data.labels)

    @property
    def targets(self) -> Floats | None:
        return None if self.classes else self._history.data.y.copy()

    @property
    def start(self) -> float:
        """The score before the first round: gradient boosting's first guess, else 0."""
        return float(self.task.start)

    @property
    def initial_weights(self) -> Floats:
        return self._history.data.weights.copy()

    @property
    def bounds(self) -> Bounds | None:
        """The box around all points, padded by 10%. None unless there are one or two numeric features."""
        return default_bounds(*filter(None, (self._history.data, self._test)))

    @property
    def test_points(self) -> NDArray[Any] | None:
        return self._test.x.rows() if self._test else None

    @property
    def test_labels(self) -> list[Label] | None:
        return list(self._test.labels) if self._test and self.classes else None

    @property
    def test_targets(self) -> Floats | None:
        return self._test.y.copy() if self._test and not self.classes else None

    @property
    def held_out(self) -> list[int] | None:
        """The rows, from 0, that `test_share` took as the test set. The training points are the others."""
        return list(self._held_out.rows) if self._held_out else None

    def request(self) -> Json:
        """JSON-ready arguments for `train` that give this run again, apart from a plugged-in `learner`."""
        held = self._held_out
        data, test = (held.whole, None) if held else (self._history.data, self._test)
        answers = "labels" if self.classes else "targets"
        request = {
            "points": data.x.as_json(),
            answers: list(data.labels) or data.y.tolist(),
            "test_points": test and test.x.as_json(),
            f"test_{answers}": test and (list(test.labels) or test.y.tolist()),
            **({"test_share": held.test_share, "seed": held.seed} if held else {}),
            **self.options.as_json(),
            **_plain(self._lists),
        }
        return {name: value for name, value in request.items() if value is not None}

    def regions(self, round: int | None = None, bounds: Any = None) -> list[Json] | None:
        """The rectangles after a round (by default the last). None without `bounds`, or with `learner`."""
        number, box = self.check_round(round), self._bounds(bounds)
        if number == 0 and box and not self._history.setup.plugged_in:
            said = self.task.predictions(self.task.tally(1)).tolist()[0]
            return [{**box, "label" if self.classes else "value": said}]
        return self._regions([number], box).get(number)

    def explain(self, round: int | None = None) -> Explanation:
        """What the model has learnt by a round (by default the last): which features matter, and why."""
        return Explanation(self._history, self.check_round(round))

    def as_json(
        self,
        include: Iterable[str] = DEFAULT_PARTS,
        include_rounds: Iterable[int] | None = None,
        bounds: Any = None,
        *,
        include_features: Iterable[int] | None = None,
        max_rectangles: float = math.inf,
        max_cells: float = math.inf,
        read_only: bool = False,
    ) -> Json:
        """The run as plain lists, dicts and numbers.

        `include` names the heavy parts and `include_rounds` the rounds that get them: by default all,
        and a number past the end means the last. `include_features` limits the curves of
        `candidate_errors`. The two caps are those of `regions_by_round`.
        With `read_only` the rounds share the rectangles that they have in common, which is faster.
        """
        parts = dict.fromkeys(PART.check(str(part)) for part in _listed(include, "include"))
        box, rounds = self._bounds(bounds), self._light_rounds()
        numbers: Sequence[int] = range(1, len(rounds) + 1)
        if include_rounds is not None:
            asked = map(PART_ROUND.check, _listed(include_rounds, "include_rounds"))
            numbers = sorted({min(number, len(rounds)) for number in asked} - {0})
        features = None
        if include_features is not None:
            place = Option("include_features", "integer", 0, "A feature's place.", 0, len(self.features) - 1)
            features = set(map(place.check, _listed(include_features, place.name)))
        regions = {}
        # Deep trees on targets have millions of regions, which are an error only if they were asked for.
        optional = include is DEFAULT_PARTS and not self.classes
        with suppress(InputError) if optional else nullcontext():
            if "regions" in parts:
                regions = self._regions(numbers, box, (max_rectangles, max_cells), shared=read_only)
        for number in numbers if parts else ():
            entry, source = rounds[number - 1], Round(self._history, self._curves, number)
            for part in parts:
                if part == "candidate_errors":
                    value: Any = candidate_errors(self._history, number, features)
                else:
                    value = regions.get(number) if part == "regions" else getattr(source, part)
                entry[part] = value.tolist() if isinstance(value, np.ndarray) else value
        return {
            "classes": list(self.classes),
            "features": [feature.as_json() for feature in self.features],
            **({"held_out": self.held_out} if self._held_out else {}),
            "stop_reason": self.stop_reason,
            "initial_weights": self._history.data.weights.tolist(),
            "bounds": box,
            "options": self.options.as_json(),
            "rounds": rounds,
        }

    def _light_rounds(self) -> list[Json]:
        # What the learners have to say of their model, to be the whole of it.
        curves, rest = self._curves, dict[str, Any](feature_count=len(self.features))
        rest |= {} if self.task.combine == "sum" else {"combine": self.task.combine}
        first = rest | {"start": self.start} if self.options.start else rest
        train_losses, test_losses, oob_errors = curves.train_loss, curves.test_loss, curves.oob_error
        tests, losses, products = curves.test_error, curves.exp_loss, curves.z_product
        trains, edge_bounds, ranges = self._history.train_errors(), curves.edge_bound, curves.threshold_range
        return [
            {
                "round": place + 1,
                "learner": (learner := self.learners[place].as_json())
                and learner | (rest if place else first),
                "error": None,
                "alpha": None,
                "z": None,
                **numbers,
                "train_error": trains[place],
                "test_error": tests[place],
                "train_loss": train_losses[place],
                "test_loss": test_losses[place],
                "oob_error": oob_errors[place],
                "exp_loss": losses[place],
                "z_product": products[place],
                "edge_bound": edge_bounds[place],
                "threshold_range": (ends := ranges[place]) and list(ends),
            }
            for place, numbers in enumerate(self._history.numbers)
        ]

    def _bounds(self, bounds: Any) -> Bounds | None:
        return self.bounds if bounds is None else read_bounds(bounds, self._history.data.x)

    def _regions(
        self,
        numbers: Sequence[int],
        box: Bounds | None,
        caps: tuple[float, float] = (math.inf, math.inf),
        shared: bool = False,
    ) -> dict[int, list[Json]]:
        if box is None or self._history.setup.plugged_in:
            return {}
        if not self.classes:
            return values_by_round(self.learners, self.task, box, numbers, *caps)
        return regions_by_round(self.learners, self.task, box, numbers, *caps, shared)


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
