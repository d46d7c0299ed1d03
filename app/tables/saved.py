"""The project's own files: saved runs, and the cell in which a points file says what CSV cannot."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from adaboost import InputError

from ..core.requests import TrainRequest
from ..core.responses import SAVED_RUN_FORMAT, Label
from ..links import views
from .messages import clip, refusal

Model = TypeVar("Model", bound=BaseModel)


class OwnCell(BaseModel):
    """`labels` gives the label that the text of a cell stands for.

    So do `row_names`, for the first column, and `categories`, by a feature's place. In those columns any
    other cell stands for its own text, and only an empty one is missing.
    """

    feature_names: list[str] | None = None
    labels: dict[str, Label] = {}
    row_names: dict[str, str] | None = None
    categories: dict[int, dict[str, str | float]] = {}
    classes: list[Label] | None = None
    bounds: dict[str, Any] | None = None


def checked(model: type[Model], value: Any) -> Model:
    try:
        # Python reads NaN and 1e999, which no answer could hold.
        json.dumps(value, allow_nan=False)
        return model.model_validate(value)
    except ValidationError as error:
        field = clip(".".join(map(str, error.errors()[0]["loc"])))
        raise refusal("bad_saved_run", field=field or "request") from None
    except ValueError:
        raise refusal("bad_saved_json") from None


def saved_request(saved: Any) -> dict[str, Any] | None:
    """The request within a saved run, checked as any request to train is. None for other JSON."""
    if not isinstance(saved, dict) or type(version := saved.get("format")) is not int:
        return None
    if version > SAVED_RUN_FORMAT:
        raise refusal("newer_format", format=version, supported=SAVED_RUN_FORMAT)
    request = saved.get("request")
    if version != SAVED_RUN_FORMAT or not isinstance(request, dict) or not request.get("points"):
        raise refusal("not_a_saved_run")
    checked(TrainRequest, request)
    return request


def saved_view(saved: dict[str, Any]) -> str | None:
    """The fields of a link that a saved run opens at. The first release saved none."""
    try:
        return views.saved_view(views.read_view(str(saved["view"])), {}) if saved.get("view") else None
    except InputError:
        raise refusal("bad_saved_run", field="view") from None
