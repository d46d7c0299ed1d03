"""A saved run: `{"format": 1, "request": ..., "result": ...}`, with the points written out."""

from typing import Any

from adaboost.datasets import PARAMETERS

from ..core import operations
from ..core.limits import Admit, unlimited
from ..core.requests import TrainRequest
from ..core.responses import SAVED_RUN_FORMAT


def saved_run(request: TrainRequest, admit: Admit = unlimited) -> dict[str, Any]:
    """`result` is the answer to `request`. A data set is replaced by its points."""
    result: dict[str, Any] = dict(operations.train(request, admit))
    fields = {name: value for name, value in request.given().items() if name not in ("dataset", *PARAMETERS)}
    if request.dataset:
        fields |= {name: result.pop(name) for name in operations.POINT_FIELDS}
        fields["feature_names"] = result["feature_names"]
    fields = {name: value for name, value in fields.items() if value is not None}
    return {"format": SAVED_RUN_FORMAT, "request": fields, "result": result}
