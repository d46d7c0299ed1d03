"""The requests and responses of the practice operations."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, TypeAdapter
from typing_extensions import TypedDict

from ..core import requests
from ..core.requests import TrainRequest
from ..core.responses import Label
from .problem import MOST_POINTS, MOST_ROUNDS

LONGEST_SEED = 100
MOST_SEEDS = 1_000

Cell = Literal["stump", "error", "alpha", "weights"]
Seed = Annotated[str, Field(max_length=LONGEST_SEED, description="Any short text, such as a student number.")]
Text = Annotated[str, Field(max_length=40, coerce_numbers_to_str=True)]


class _Request(requests.RequestModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class StumpEntry(_Request):
    """`feature`, `threshold`, `left` and `right`; or, for a constant stump, `label` alone."""

    feature: Annotated[int, Field(ge=0, le=1_000)] | None = None
    threshold: Text | None = None
    left: requests.Label | None = None
    right: requests.Label | None = None
    label: requests.Label | None = None


class RoundEntries(_Request):
    """What the student has filled in for one round, as typed. An empty cell is null or ""."""

    stump: StumpEntry | None = None
    error: Text | None = None
    alpha: Text | None = None
    weights: list[Text | None] = Field(default_factory=list, max_length=MOST_POINTS)


Rounds = Annotated[list[RoundEntries], Field(max_length=MOST_ROUNDS)]
RoundList: TypeAdapter[list[RoundEntries]] = TypeAdapter(Rounds)


class CheckRequest(_Request):
    """Give `seed` or `problem`; and `answers`, or the `code` that holds them, or neither to begin."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"seed": "007", "answers": []}]})

    seed: Seed | None = None
    problem: TrainRequest | None = None
    answers: Rounds = Field(default_factory=list)
    code: Annotated[str, Field(max_length=50_000)] | None = None


class KeysRequest(_Request):
    """Give a class list's `seeds`, or one `problem` of your own."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"seeds": ["007", "李雷"]}]})

    seeds: list[Seed] = Field(default_factory=list, max_length=MOST_SEEDS)
    problem: TrainRequest | None = None


class SheetsRequest(KeysRequest):
    """With `key`, each problem's worked answer takes the place of its blank table."""

    format: Literal["html", "latex"] = "html"
    key: bool = False
    lang: Literal["en", "zh"] = "en"


class OfferedStump(TypedDict):
    """A constant stump has a `label`; any other has the four fields of a split."""

    label: NotRequired[Label]
    feature: NotRequired[int]
    threshold: NotRequired[float]
    left: NotRequired[Label]
    right: NotRequired[Label]


class ProblemStatement(TypedDict):
    """`stumps` are those on offer in round 1. `rounds` can depend on ties only in a problem of your own."""

    seed: str | None
    points: list[list[float]]
    labels: list[Label]
    classes: list[Label]
    feature_names: list[str]
    options: dict[str, Any]
    rounds: int
    stumps: list[OfferedStump]


class WorkedRound(TypedDict):
    """A round's right values. A fraction is given where there is a tidy one; alpha is null at error 0."""

    round: int
    stump: OfferedStump
    error: float
    error_fraction: str | None
    alpha: float | None
    z: float | None
    weights: list[float]
    weight_fractions: list[str | None]
    mistakes: list[int]
    train_error: float


class WrongCell(TypedDict):
    """`point` counts from 0 and is given for a weight. `type` names the slip, and `msg` explains it."""

    round: int
    cell: Cell
    point: int | None
    type: str
    msg: str


class CheckResponse(TypedDict):
    """`round`, `cell`, `weights` and `stumps` describe where the student now is; all are empty once done."""

    problem: ProblemStatement
    done: bool
    round: int | None
    cell: Cell | None
    wrong: WrongCell | None
    weights: list[float]
    weight_fractions: list[str | None]
    stumps: list[OfferedStump]
    finished: list[WorkedRound]
    picks: list[dict[str, Any]]
    train: dict[str, Any] | None
    answers: list[dict[str, Any]]
    code: str


class KeyRound(WorkedRound):
    """`tied` holds the other stumps that are just as right."""

    tied: list[OfferedStump]


class Key(TypedDict):
    """`scores` are each point's F after the last round."""

    problem: ProblemStatement
    initial_weights: list[float]
    rounds: list[KeyRound]
    scores: list[float]


class KeysResponse(TypedDict):
    keys: list[Key]
