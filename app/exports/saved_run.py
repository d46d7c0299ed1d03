"""A saved run: `{"format": 1, "request": ..., "view": ..., "result": ...}`, with the points written out."""

from collections.abc import Mapping
from typing import Any

from adaboost.datasets import PARAMETERS

from ..core import operations
from ..core.limits import Admit
from ..core.requests import TrainRequest
from ..core.responses import SAVED_RUN_FORMAT
from ..links.views import saved_view


def saved_run(request: TrainRequest, view: Mapping[str, str], admit: Admit) -> dict[str, Any]:
    """`result` is the answer to `request` in the view's convention. A data set is replaced by its points."""
    result: dict[str, Any] = dict(operations.train(request, admit))
    left_out = ("convention", *(("dataset", *PARAMETERS) if request.dataset else ()))
    fields = {name: value for name, value in request.given().items() if name not in left_out}
    if request.dataset:
        fields |= {name: result.pop(name) for name in operations.POINT_FIELDS if name in result}
        fields["feature_names"] = result["feature_names"]
    if request.convention:
        view = {**view, "convention": request.convention}
    saved = {"format": SAVED_RUN_FORMAT, "request": {k: v for k, v in fields.items() if v is not None}}
    return saved | ({"view": saved_view(view, request.given())} if view else {}) | {"result": result}
