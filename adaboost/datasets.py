"""The catalogue of data sets: worked examples, real sets and seeded generators."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .arrays import Floats, Ints, Json, Label
from .checks import Option, by_name
from .data import fixed_sets, generators
from .data.generators import in_the_plane
from .data.labels import label_array
from .data.sample import hold_out, read_target_set, read_training_set
from .errors import InputError

PARAMETERS = by_name(
    Option("size", "integer", 200, "The number of training points.", 3, 1_000_000),
    Option(
        "noise", "number", None, "The standard deviation of the noise on each coordinate or target.", 0, 10
    ),
    Option("flip", "number", 0.0, "The share of training points whose label is changed.", 0, 1),
    Option(
        "test_share", "number", 0.0, "The share of points for testing. A generator adds them on top.", 0, 0.9
    ),
    Option("seed", "integer", 0, "The same seed gives the same points, in every release.", 0, 2**32 - 1),
)
DECIMALS = 4
# Each use of chance has a stream of its own, so that changing one parameter leaves the rest as it was.
TRAINING_STREAM, TEST_STREAM, FLIP_STREAM = 0, 2, 4


@dataclass(frozen=True)
class Dataset:
    points: np.ndarray[Any, Any]  # (points, features); of objects if any feature is text
    labels: np.ndarray[Any, Any] | None = None
    test_points: np.ndarray[Any, Any] | None = None
    test_labels: np.ndarray[Any, Any] | None = None
    feature_names: list[str] | None = None
    targets: Floats | None = None
    test_targets: Floats | None = None

    def as_json(self) -> Json:
        """With the fields of labels or those of targets, not both."""
        other = "targets" if self.targets is None else "labels"
        fields = {name: value for name, value in vars(self).items() if not name.endswith(other)}
        return {name: v.tolist() if isinstance(v, np.ndarray) else v for name, v in fields.items()}


@dataclass(frozen=True)
class Fixed:
    name: str
    title: str
    source: str | None
    # None for a set that is in a file of its name.
    inline: fixed_sets.Table | None
    options: Json
    inline_names: list[str] | None = None
    has_targets: bool = False

    @property
    def table(self) -> fixed_sets.Table:
        return self.inline or fixed_sets.from_file(self.name)[0]

    @property
    def feature_names(self) -> list[str] | None:
        names = self.inline_names if self.inline else fixed_sets.from_file(self.name)[1]
        return names and list(names)

    def as_json(self) -> Json:
        points, labels = self.table
        return _entry(self, len(points[0]), 0 if self.has_targets else len(set(labels)), None)

    def load(self, given: Json) -> Dataset:
        share, seed = (PARAMETERS[name].check(given.get(name)) for name in ("test_share", "seed"))
        for name, value in given.items():
            # Nothing flipped is what a fixed set has anyway, and a seed only chooses test points.
            allowed = name == "test_share" or (name == "flip" and value == 0) or (name == "seed" and share)
            if value is not None and not allowed:
                raise InputError(
                    "fixed_dataset",
                    f"{self.name} is a fixed data set, so it takes no {name}. Leave that out.",
                    (name,),
                    dataset=self.name,
                    field=name,
                )
        if self.has_targets:
            data, test, _ = hold_out(read_target_set(*self.table, None, None), share, seed)
            return Dataset(
                data.x.rows(),
                None,
                test.x.rows() if test else None,
                targets=data.y,
                test_targets=test.y if test else None,
            )
        data, test, _ = hold_out(read_training_set(*self.table, None, None, None), share, seed)
        whole = Dataset(data.x.rows(), np.array(data.labels), feature_names=self.feature_names)
        return replace(whole, test_points=test.x.rows(), test_labels=np.array(test.labels)) if test else whole


@dataclass(frozen=True)
class Generated:
    name: str
    title: str
    generator: generators.Generator
    noise: float
    classes: list[Label] = field(default_factory=lambda: [-1, 1])
    options: Json = field(default_factory=lambda: {"rounds": 50, "stop_at_zero_error": False})
    source: str | None = None
    features: int = 2
    size: int = PARAMETERS["size"].default

    @property
    def has_targets(self) -> bool:
        return not self.classes

    def as_json(self) -> Json:
        return _entry(self, self.features, len(self.classes), self.resolve({}))

    def resolve(self, given: Json) -> Json:
        """Every parameter, checked, with this set's own defaults."""
        given = {"size": self.size, "noise": self.noise} | {k: v for k, v in given.items() if v is not None}
        return {name: option.check(given.get(name)) for name, option in PARAMETERS.items()}

    def load(self, given: Json) -> Dataset:
        size, noise, flip, share, seed = self.resolve(given).values()
        labels = label_array(self.classes)
        points, y = self._draw(size, noise, seed, TRAINING_STREAM)
        y = self._flipped(y, round(size * flip), seed)
        test_size = round(size * share / (1 - share))
        if test_size == 0:
            return Dataset(points, labels.take(y))
        test_points, test_y = self._draw(test_size, noise, seed, TEST_STREAM)
        return Dataset(points, labels.take(y), test_points, labels.take(test_y))

    def _draw(self, size: int, noise: float, seed: int, stream: int) -> tuple[Floats, Ints]:
        points, y = self.generator(_stream(seed, stream), size)
        points = points + noise * _stream(seed, stream + 1).standard_normal(points.shape)
        return points.round(DECIMALS) + 0.0, y  # -0.0 becomes 0.0

    def _flipped(self, y: Ints, count: int, seed: int) -> Ints:
        if count == 0:
            return y
        turn, shift = _stream(seed, FLIP_STREAM).random_sample((len(y), 2)).T
        rows = turn.argsort(kind="stable")[:count]
        others = len(self.classes) - 1
        y[rows] = (y[rows] + 1 + (shift[rows] * others).astype(np.intp)) % len(self.classes)
        return y


class GeneratedTargets(Generated):
    """Its noise is on the targets."""

    def load(self, given: Json) -> Dataset:
        size, noise, flip, share, seed = self.resolve(given).values()
        if flip:
            message = f"{self.name} has targets, so it has no labels to flip. Leave flip out."
            raise InputError("option_conflict", message, ("flip",), field="flip", other="targets")
        points, targets = self._noisy(size, noise, seed, TRAINING_STREAM)
        if test_size := round(size * share / (1 - share)):
            test_points, test_targets = self._noisy(test_size, noise, seed, TEST_STREAM)
            return Dataset(points, None, test_points, targets=targets, test_targets=test_targets)
        return Dataset(points, targets=targets)

    def _noisy(self, size: int, noise: float, seed: int, stream: int) -> tuple[Floats, Floats]:
        points, targets = self.generator(_stream(seed, stream), size)
        targets = targets + noise * _stream(seed, stream + 1).standard_normal(size)
        return points + 0.0, targets.round(DECIMALS) + 0.0


def _stream(seed: int, stream: int) -> "np.random.RandomState":
    # NumPy promises that RandomState's numbers never change; it makes no such promise for Generator.
    return np.random.RandomState([seed, stream])


def _entry(dataset: Fixed | Generated, features: int, classes: int, parameters: Json | None) -> Json:
    return {
        "name": dataset.name,
        "title": dataset.title,
        "source": dataset.source,
        "generated": parameters is not None,
        "features": features,
        "classes": classes,
        "parameters": parameters,
        "options": dict(dataset.options),
    }


_FIFTY_ROUNDS = {"rounds": 50, "stop_at_zero_error": False}
_UNTIL_SOLVED = {"rounds": 40, "stop_at_zero_error": True}
_ENTRIES: list[Fixed | Generated] = [
    Fixed(
        "five-points",
        "Five points",
        "Harrington, Machine Learning in Action, chapter 7",
        fixed_sets.FIVE_POINTS,
        _UNTIL_SOLVED,
    ),
    Fixed(
        "ten-points",
        "Ten points on a line",
        "Li Hang, Statistical Learning Methods, example 8.1",
        fixed_sets.TEN_POINTS,
        _UNTIL_SOLVED,
    ),
    Fixed(
        "toy",
        "Toy example",
        "Freund and Schapire's toy example, on coordinates that readers reconstructed from the figure",
        fixed_sets.TOY,
        _UNTIL_SOLVED,
    ),
    Fixed(
        "error-rises", "Error rises", None, fixed_sets.ERROR_RISES, {"rounds": 6, "stop_at_zero_error": False}
    ),
    Fixed(
        "watermelon",
        "Watermelons",
        "Zhou Zhihua, Machine Learning, watermelon data set 3.0α",
        fixed_sets.WATERMELON,
        _UNTIL_SOLVED,
        ["density", "sugar content"],
    ),
    Fixed(
        "iris",
        "Iris",
        "Measured by Edgar Anderson (1935), published by R. A. Fisher (1936)",
        fixed_sets.IRIS,
        _FIFTY_ROUNDS,
        ["petal length (cm)", "petal width (cm)"],
    ),
    Generated("moons", "Moons", in_the_plane(generators.moons), 0.12),
    Generated("circles", "Circles", in_the_plane(generators.circles), 0.1),
    Generated("xor", "XOR", in_the_plane(generators.xor), 0.03),
    Generated("spiral", "Spiral", in_the_plane(generators.spiral), 0.03),
    Generated("blobs", "Blobs", in_the_plane(generators.blobs), 0.4),
    Generated("diagonal", "Diagonal", in_the_plane(generators.diagonal), 0.05),
    Generated("checkerboard", "Checkerboard", in_the_plane(generators.checkerboard), 0.01),
    Generated("three-blobs", "Three blobs", in_the_plane(generators.three_blobs, 3), 0.3, [0, 1, 2]),
    Generated("rings", "Rings", in_the_plane(generators.rings, 3), 0.07, [0, 1, 2]),
    Fixed(
        "watermelon-full",
        "Watermelons, all features",
        "Zhou Zhihua, Machine Learning, watermelon data set 3.0",
        None,
        _UNTIL_SOLVED,
    ),
    Fixed(
        "penguins",
        "Penguins",
        "Measured by Kristen Gorman and Palmer Station LTER; published by Horst, Hill and Gorman, CC0",
        None,
        _FIFTY_ROUNDS,
    ),
    Fixed(
        "breast-cancer",
        "Breast cancer",
        "Wolberg, Mangasarian and Street, Breast Cancer Wisconsin (Diagnostic), UCI (1995), CC BY 4.0",
        None,
        _FIFTY_ROUNDS,
    ),
    Generated(
        "ten-gaussians",
        "Ten Gaussians",
        generators.ten_gaussians,
        0,
        options={"rounds": 400, "stop_at_zero_error": False},
        source="Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, example 10.2",
        features=10,
        size=2000,
    ),
    Generated(
        "long-servedio",
        "Long and Servedio's set",
        generators.long_servedio,
        0,
        options={"rounds": 100, "stop_at_zero_error": False},
        source="Long and Servedio, Random classification noise defeats all convex potential boosters (2008)",
        features=21,
        size=1000,
    ),
    Fixed(
        "ten-values",
        "Ten values on a line",
        "Li Hang, Statistical Learning Methods, example 8.2",
        fixed_sets.TEN_VALUES,
        {"rounds": 6, "start": "zero"},
        has_targets=True,
    ),
    GeneratedTargets("sine", "Sine", generators.sine, 0.2, [], {"rounds": 50}, features=1),
    GeneratedTargets("hills", "Hills", generators.hills, 0.05, [], {"rounds": 50}),
]
CATALOGUE = {entry.name: entry for entry in _ENTRIES}
NAME = Option("dataset", "string", "five-points", "The name of a data set.", choices=tuple(CATALOGUE))


def load(
    name: str,
    size: int | None = None,
    noise: float | None = None,
    flip: float | None = None,
    test_share: float | None = None,
    seed: int | None = None,
) -> Dataset:
    """A set from the catalogue. `PARAMETERS` explains the rest; a fixed set takes only the last two."""
    given = {"size": size, "noise": noise, "flip": flip, "test_share": test_share, "seed": seed}
    return CATALOGUE[NAME.check(name)].load(given)
