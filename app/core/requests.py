"""The requests. Shapes are checked here; each option's default, range and meaning come from the engine."""

import math
from typing import Annotated, Any, Literal, NotRequired, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    GetPydanticSchema,
    SkipValidation,
    ValidationInfo,
    field_validator,
    model_validator,
    with_config,
)
from pydantic_core import PydanticCustomError, core_schema
from typing_extensions import TypedDict

from adaboost import datasets
from adaboost.data.features import LARGEST_EXACT
from adaboost.methods import METHODS, USUAL
from adaboost.options import OPTIONS, ROUNDING, Option
from adaboost.results.run import DEFAULT_PARTS, PART, PARTS
from adaboost.steps import Method

from . import responses

LONGEST_TEXT = 1000
_MOST_FIELDS = 100
# The options that are one number, word or flag. The engine checks each of these.
SCALARS = {
    name: option
    for name, option in (datasets.PARAMETERS | OPTIONS).items()
    if option.type not in ("array", "object")
}
_STRICT = ConfigDict(extra="forbid", strict=True)


def _one_of(message: str, *choices: core_schema.CoreSchema) -> GetPydanticSchema:
    """A union that fails with one error, where Pydantic would give one for each choice."""
    schema = core_schema.union_schema(
        list(choices), mode="left_to_right", custom_error_type="bad_shape", custom_error_message=message
    )
    return GetPydanticSchema(lambda source, handler: schema)


def _field(option: Option, *, optional: bool = False) -> Any:
    """A field with an option's default, meaning, and range or choices."""
    default = None if optional else option.default
    extra: dict[str, Any] = {}
    if option.choices:
        extra = {"enum": [*option.choices, *([None] if default is None else [])]}
    elif option.minimum is not None:
        extra = {"minimum": option.minimum, "maximum": option.maximum}
    return Field(default, description=option.meaning, json_schema_extra=extra)


def _few_fields(value: Any) -> Any:
    """Pydantic makes an error for each unknown field, and a body has room for a gigabyte's worth of those."""
    if isinstance(value, dict) and len(value) > _MOST_FIELDS:
        raise PydanticCustomError("fields", "{count} fields are far too many", {"count": len(value)})
    return value


class RequestModel(BaseModel):
    """The base of every model that users' JSON is read into."""

    _check_size = model_validator(mode="before")(_few_fields)


_T = TypeVar("_T")
_NUMBER = core_schema.float_schema(strict=True)

# Stops at the first bad row, so that a refusal is small and quick.
Rows = Annotated[list[_T], Field(fail_fast=True)]
_EXACT = core_schema.float_schema(strict=True, gt=-LARGEST_EXACT, lt=LARGEST_EXACT)
_TEXT = core_schema.str_schema(strict=True, max_length=LONGEST_TEXT)
# Large integers stay whole, so that the engine can tell if it would merge any. NaN is a missing value.
_CELL = core_schema.union_schema(
    [
        _EXACT,
        _TEXT,
        core_schema.none_schema(),
        core_schema.int_schema(strict=True),
        core_schema.no_info_after_validator_function(lambda x: None if math.isnan(x) else x, _NUMBER),
    ],
    mode="left_to_right",
)
# A TypedDict with the check that RequestModel makes.
Small = Annotated[_T, BeforeValidator(_few_fields)]
Point = Annotated[
    list[responses.Cell] | responses.Cell,
    _one_of(
        'A point should be a list of numbers, categories and nulls, such as [1.5, "rough", null]',
        core_schema.list_schema(_EXACT, strict=True, fail_fast=True),
        core_schema.list_schema(_CELL, strict=True, fail_fast=True),
        _CELL,
    ),
]
# A limit on length also refuses text that is not valid Unicode, which no answer could hold.
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Label = Annotated[
    responses.Label,
    _one_of(
        f"A label should be a whole number, a boolean or text of up to {LONGEST_TEXT} characters",
        core_schema.int_schema(strict=True),
        _TEXT,
        core_schema.bool_schema(strict=True),
        _NUMBER,
    ),
]
Part = Annotated[str, BeforeValidator(PART.check), Field(json_schema_extra={"enum": list(PARTS)})]
RoundNumber = Annotated[int, Field(ge=1)]
Range = Annotated[list[FiniteFloat], Field(min_length=2, max_length=2)]


@with_config(_STRICT)
class Bounds(TypedDict):
    """The box that the regions tile. With one feature there is no `y`."""

    x: Range
    y: NotRequired[Range | None]


@with_config(_STRICT)
class Stump(TypedDict, total=False):
    """A `feature` with a `threshold` or the `categories` that go left, or a `label` alone.

    An omitted side takes its heaviest class, and an omitted `missing` the side that errs less.
    """

    feature: int | None
    threshold: float | None
    categories: Rows[Text | int | float] | None
    missing: Literal["left", "right"] | None
    left: Label | None
    right: Label | None
    label: Label | None


@with_config(_STRICT)
class Pick(Stump):
    """The caller's stump for one round."""

    round: int


class Rounding(RequestModel):
    model_config = _STRICT

    error: int | None = _field(ROUNDING["error"])
    alpha: int | None = _field(ROUNDING["alpha"])
    weights: int | None = _field(ROUNDING["weights"])


class Parameters(RequestModel):
    """What a generated data set takes; other data take only `test_share` and `seed`."""

    model_config = ConfigDict(extra="forbid")

    size: int | None = _field(SCALARS["size"], optional=True)
    noise: float | None = _field(SCALARS["noise"], optional=True)
    flip: float | None = _field(SCALARS["flip"], optional=True)
    test_share: float | None = _field(SCALARS["test_share"], optional=True)
    seed: int | None = _field(SCALARS["seed"], optional=True)


class TrainRequest(Parameters):
    """Either `points` with `labels` or `targets`, or a `dataset` with its parameters; then the options."""

    model_config = _STRICT

    dataset: str | None = _field(datasets.NAME, optional=True)
    points: Rows[Point] | None = Field(None, description="A row for each point. A flat list is one feature.")
    labels: Rows[Label] | None = Field(None, description="A class for each point.")
    targets: Rows[float] | None = Field(None, description="A number for each point, in place of labels.")
    test_points: Rows[Point] | None = Field(None, description="Points for the test error.")
    test_labels: Rows[Label] | None = Field(None, description="A class for each test point.")
    test_targets: Rows[float] | None = Field(None, description="A number for each test point.")
    feature_names: Rows[Text] | None = Field(None, description="A name for each feature, given back as is.")
    row_names: Rows[Text] | None = Field(None, description="A name for each point, given back as is.")

    rounds: int = _field(OPTIONS["rounds"])
    stop_at_zero_error: bool | None = _field(OPTIONS["stop_at_zero_error"], optional=True)
    algorithm: str | None = _field(OPTIONS["algorithm"], optional=True)
    depth: int | None = _field(OPTIONS["depth"], optional=True)
    criterion: str | None = _field(OPTIONS["criterion"])
    learning_rate: float = _field(OPTIONS["learning_rate"])
    grid: int | None = _field(OPTIONS["grid"])
    loss: str | None = _field(OPTIONS["loss"])
    start: str = _field(OPTIONS["start"])
    subsample: float = _field(OPTIONS["subsample"])
    resample: bool = _field(OPTIONS["resample"])
    max_features: int | None = _field(OPTIONS["max_features"])
    random_state: int = _field(OPTIONS["random_state"])
    sample_weights: Rows[float] | None = _field(OPTIONS["sample_weights"])
    rounding: Rounding | None = _field(OPTIONS["rounding"])
    classes: Rows[Label] | None = _field(OPTIONS["classes"])
    categorical: Rows[int | Text] | None = _field(OPTIONS["categorical"])
    picks: Rows[Small[Pick]] | None = _field(OPTIONS["picks"])
    candidates: Rows[Small[Stump]] | None = _field(OPTIONS["candidates"])

    bounds: Small[Bounds] | None = Field(None, description="By default the points' box, padded by 10%.")
    include: Rows[Part] = Field(list(DEFAULT_PARTS), description="The heavy parts to add to each round.")
    include_rounds: Rows[RoundNumber] | None = Field(
        None, description="The rounds that get the heavy parts; by default all. Past the end means the last."
    )
    convention: Literal["textbook", "sklearn"] | None = Field(
        None, description="With `sklearn`, alpha has no half, and z and the worksheet follow."
    )

    include_features: Rows[Annotated[int, Field(ge=0)]] | None = Field(
        None, description="The features, from 0, that get curves in `candidate_errors`; by default all."
    )

    @field_validator("dataset", *SCALARS, mode="before")
    @classmethod
    def _check_as_the_engine_does(cls, value: Any, info: ValidationInfo) -> Any:
        option = SCALARS.get(info.field_name or "", datasets.NAME)
        return cls.model_fields[option.name].default if value is None else option.check(value)

    @property
    def has_targets(self) -> bool:
        return datasets.CATALOGUE[self.dataset].has_targets if self.dataset else self.targets is not None

    @property
    def method(self) -> Method:
        return (
            METHODS[self.algorithm] if self.algorithm else USUAL["targets" if self.has_targets else "classes"]
        )

    @property
    def tree_depth(self) -> int:
        return int(self.depth or self.method.defaults.get("depth", OPTIONS["depth"].default))

    def given(self) -> dict[str, Any]:
        """The fields that the caller set, as JSON."""
        return self.model_dump(exclude_unset=True, exclude_none=True)


class PredictRequest(RequestModel):
    model_config = _STRICT

    classes: Rows[Label] = Field([], description="The run's `classes`, in their order. Targets have none.")
    learners: list[SkipValidation[responses.Split | responses.Leaf | responses.Value]] = Field(
        description="The `learner` of each round, or of the first few."
    )
    points: Rows[Point] = Field(description="A row for each point. A flat list is one feature.")


class ExplainRequest(RequestModel):
    model_config = _STRICT

    request: TrainRequest
    round: int | None = Field(None, ge=0, description="The round to explain; by default the last.")
    points: Rows[Point] | None = Field(
        None, description="Points whose scores to share out among the features."
    )


class ExportRequest(RequestModel):
    model_config = _STRICT

    request: TrainRequest
    kind: Literal["worksheet_csv", "worksheet_latex", "points_csv", "run", "curl", "python"]
    view: str = Field(
        "", description="A link's fields for the page, such as `convention=sklearn&lang=zh&round=2`."
    )
    round: int | None = Field(None, ge=1, description="The worksheet of this round alone.")
    base_url: str = Field(
        "http://127.0.0.1:8000",
        pattern=r"^https?://[^\s\x00-\x1f\x7f]+$",
        max_length=LONGEST_TEXT,
        description="Where the playground is served, for `curl`.",
    )
    fractions: bool = Field(False, description="Write a worksheet's tidy weights as fractions.")
