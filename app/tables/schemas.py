"""The request and the answer of an import."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from ..core.responses import Label
from .columns import Kind


class ImportQuery(BaseModel):
    """Each column is given by name or by place, from 1. The reader proposes those left out."""

    model_config = ConfigDict(extra="forbid")

    x: str | None = Field(
        default=None, description="The first feature. Given without `y`, it is the only one."
    )
    y: str | None = Field(default=None, description="The second feature.")
    label: str | None = Field(default=None, description="The column that holds the classes.")
    all_features: bool = Field(
        default=False, description="Take every numeric column, where `x` and `y` are absent."
    )


class ColumnOffer(TypedDict):
    """A column, and whether it can be chosen as a `feature` or as the `label`."""

    name: str
    kind: Kind
    feature: bool
    label: bool


class Chosen(TypedDict):
    """The columns in use, named as the query takes them."""

    x: str
    y: str | None
    label: str


class ImportNote(TypedDict):
    """Something the reader did or noticed. `msg` is English; `type` is stable, and `ctx` holds its values."""

    type: str
    msg: str
    ctx: dict[str, Any]


class ImportAnswer(TypedDict):
    """`preview` is the first records as text, a cell for each of `columns`; a saved run has neither."""

    points: list[list[float]]
    labels: list[Label]
    sample_weights: list[float] | None
    test_points: list[list[float]] | None
    test_labels: list[Label] | None
    feature_names: list[str]
    label_name: str
    has_header: bool
    chosen: Chosen
    columns: list[ColumnOffer]
    preview: list[list[str]]
    notes: list[ImportNote]
    saved_request: dict[str, Any] | None
