"""The responses of the operations. These are plain dictionaries, which cost nothing to build."""

from typing import Annotated, Any, Literal, NotRequired

import pydantic_core
from pydantic import Field
from typing_extensions import TypedDict

Label = bool | int | float | str
# A number, a category or a missing value.
Cell = float | str | None
# F or, past two classes, a vote total for each class.
Score = float | list[float]
Range = Annotated[list[float], Field(min_length=2, max_length=2)]
SAVED_RUN_FORMAT = 1


def encode(response: object) -> bytes:
    """Any operation's response as UTF-8 JSON, with every float in full."""
    return pydantic_core.to_json(response)


class Root(TypedDict, total=False):
    """What the root of a learner says of its model: the `feature_count` of a point, how the learners
    `combine` if not by a sum and, in the first, gradient boosting's `start`.
    """

    feature_count: int
    combine: Literal["mean", "median"]
    start: float


class Value(Root):
    """A leaf of a model of targets. It adds `score` or, in a mean or a median by `alpha`, it says it."""

    score: float
    alpha: NotRequired[float]


class Leaf(Root):
    """`score` is what the leaf adds to F or, with more than two classes, to its label's total."""

    label: Label
    score: float


class Split(Root):
    """`x[feature] <= threshold`, or one of `categories`, goes left. `missing` is the side of a missing value.

    The root of a learner has `feature_count`, the number of features of a point, and may have `combine`
    and `start`: how the learners make one answer, and the score before the first.
    """

    feature: int
    threshold: NotRequired[float]
    categories: NotRequired[list[float | str]]
    missing: NotRequired[Literal["left", "right"]]
    left: "Split | Leaf | Value"
    right: "Split | Leaf | Value"


class Feature(TypedDict):
    """`missing` tells whether training met a missing value."""

    kind: Literal["number", "category"]
    categories: list[float | str] | None
    missing: bool


class Box(TypedDict):
    """With one feature there is no `y`."""

    x: Range
    y: NotRequired[Range]


class Region(Box):
    """A rectangle, open below and closed above, in which the ensemble says `label` or `value`."""

    label: NotRequired[Label]
    value: NotRequired[float]


class ErrorCurve(TypedDict):
    """The weighted error at each threshold of one feature. `ties` indexes those that tie with the lowest."""

    feature: int
    missing: NotRequired[Literal["left", "right"]]
    left: Label | None
    right: Label | None
    thresholds: list[float]
    errors: list[float]
    ties: list[int]


class CandidateStump(TypedDict):
    """A constant stump has a `label`; any other has the fields of a split."""

    label: NotRequired[Label]
    feature: NotRequired[int]
    threshold: NotRequired[float]
    categories: NotRequired[list[float | str]]
    missing: NotRequired[Literal["left", "right"]]
    left: NotRequired[Label]
    right: NotRequired[Label]
    error: float
    tied: bool


class CandidateErrors(TypedDict):
    lowest: float
    curves: list[ErrorCurve]
    stumps: list[CandidateStump]


class WorksheetRow(TypedDict):
    """One point in one round. A fraction such as "1/8" is given where the weight is a tidy one."""

    weight: float
    weight_fraction: str | None
    vote: NotRequired[Label]
    correct: NotRequired[bool]
    unnormalised: float | None
    new_weight: float
    new_weight_fraction: str | None
    score: float
    prediction: Label
    output: NotRequired[float]
    count: NotRequired[int]
    residual: NotRequired[float]
    loss: NotRequired[float]


class Worksheet(TypedDict):
    error_fraction: str | None
    rows: list[WorksheetRow]


class RoundRecord(TypedDict):
    """A number that does not apply is null. A heavy part that was not asked for is absent."""

    round: int
    learner: Split | Leaf | Value
    error: float | None
    alpha: float | None
    z: float | None
    train_error: float | None
    test_error: float | None
    train_loss: float | None
    test_loss: float | None
    oob_error: float | None
    exp_loss: float | None
    z_product: float | None
    edge_bound: float | None
    threshold_range: Range | None
    weights: NotRequired[list[float]]
    weights_before: NotRequired[list[float]]
    packed_weights: NotRequired[str]
    counts: NotRequired[list[int] | None]
    residuals: NotRequired[list[float] | None]
    margins: NotRequired[list[float] | None]
    mistakes: NotRequired[list[int] | None]
    ensemble_mistakes: NotRequired[list[int] | None]
    regions: NotRequired[list[Region] | None]
    candidate_errors: NotRequired[CandidateErrors | None]
    feature_errors: NotRequired[list[CandidateStump] | None]
    worksheet: NotRequired[Worksheet]


class Points(TypedDict):
    points: list[list[Cell]]
    labels: NotRequired[list[Label]]
    targets: NotRequired[list[float]]
    test_points: list[list[Cell]] | None
    test_labels: NotRequired[list[Label] | None]
    test_targets: NotRequired[list[float] | None]
    feature_names: list[str] | None


class TrainResponse(TypedDict):
    """The points and their labels or targets are given only for a `dataset`. Targets have no `classes`.

    `held_out` lists the rows, from 0, that `test_share` took from a request's own points.
    """

    classes: list[Label]
    features: list[Feature]
    held_out: NotRequired[list[int]]
    stop_reason: str
    initial_weights: list[float]
    bounds: Box | None
    options: dict[str, Any]
    feature_names: list[str] | None
    row_names: NotRequired[list[str]]
    points: NotRequired[list[list[Cell]]]
    labels: NotRequired[list[Label]]
    test_points: NotRequired[list[list[Cell]] | None]
    test_labels: NotRequired[list[Label] | None]
    targets: NotRequired[list[float]]
    test_targets: NotRequired[list[float] | None]
    convention: NotRequired[Literal["sklearn"]]
    rounds: list[RoundRecord]


class PredictResponse(TypedDict):
    """`probabilities` has a column per class; so has `scores`, past two classes."""

    labels: list[Label]
    scores: list[float] | list[list[float]]
    probabilities: list[list[float]]


class PredictedTargets(TypedDict):
    targets: list[float]


class FeatureCurve(TypedDict):
    """What a feature adds to the score: up to each of `thresholds`, or for each of `categories`.

    The last of `scores` is for a larger value, or for any other category.
    """

    feature: int
    thresholds: NotRequired[list[float]]
    categories: NotRequired[list[float | str]]
    scores: list[Score]
    missing: Score | None


class HardRow(TypedDict):
    row: int
    mean_margin: float
    margin: float


class MissedRow(TypedDict):
    """A row of targets: its mean absolute residual over the rounds, and its present residual."""

    row: int
    mean_miss: float
    residual: float


class RocCurve(TypedDict):
    """`label` against the other classes. Tied scores count as half in `area`."""

    label: Label
    area: float
    false_positive_rates: list[float]
    true_positive_rates: list[float]


class Scored(TypedDict):
    scores: list[Score]
    roc: list[RocCurve]


class ExplainResponse(TypedDict):
    """A point's score is `base` plus its `contributions`, one for each feature."""

    round: int
    base: Score
    importances: list[float]
    feature_curves: list[FeatureCurve] | None
    contributions: list[list[Score]] | None
    hardest: list[HardRow] | list[MissedRow]
    train: Scored
    test: Scored | None


class CatalogueEntry(TypedDict):
    """`parameters` are a generator's defaults; `options` are what the page opens the set with.

    A set of targets has 0 `classes`.
    """

    name: str
    title: str
    source: str | None
    generated: bool
    features: int
    classes: int
    parameters: dict[str, Any] | None
    options: dict[str, Any]


class Catalogue(TypedDict):
    datasets: list[CatalogueEntry]


class ExportResponse(TypedDict):
    """Write `text` to `filename` as UTF-8."""

    filename: str
    media_type: str
    text: str
