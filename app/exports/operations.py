"""The export operation."""

from bisect import bisect_left

from ..core import costs, operations
from ..core.limits import Admit, unlimited
from ..core.requests import ExportRequest, TrainRequest
from ..core.responses import ExportResponse, encode
from ..links.views import as_shown, read_view
from . import snippets
from .points import points_csv
from .saved_run import saved_run
from .worksheet_latex import worksheet_latex
from .worksheets import Worksheet

_FILES = {
    "worksheet_csv": ("adaboost-worksheet.csv", "text/csv"),
    "worksheet_latex": ("adaboost-worksheet.tex", "application/x-tex"),
    "points_csv": ("adaboost-points.csv", "text/csv"),
    "run": ("adaboost-run.json", "application/json"),
    "curl": ("adaboost-run.sh", "text/x-shellscript"),
    # Not adaboost.py, which would import itself.
    "python": ("adaboost_run.py", "text/x-python"),
}


def export(order: ExportRequest, admit: Admit = unlimited) -> ExportResponse:
    """Get a run as a file's text: its worksheet, its points, the saved run, or a snippet that repeats it."""
    filename, media_type = _FILES[order.kind]
    return {"filename": filename, "media_type": media_type, "text": _text(order, admit)}


def _text(order: ExportRequest, admit: Admit) -> str:
    view = read_view(order.view)
    request = as_shown(order.request, view)
    if order.kind == "points_csv":
        return points_csv(request, admit)
    if order.kind == "run":
        return encode(
            saved_run(_with_fitting_parts(request, admit), view, lambda cost: admit(costs.as_text(cost)))
        ).decode()
    if order.kind in ("curl", "python"):
        # One round is enough to refuse a request that would not run.
        trial = operations.train(request.model_copy(update={"rounds": 1, "include": []}), admit)
        if order.kind == "python":
            return snippets.python(request, trial["feature_names"])
        return snippets.curl(_with_fitting_parts(request, admit), order.base_url)
    sheet = Worksheet(request, order.round, view.get("lang", ""), admit)
    return (
        sheet.csv(order.fractions)
        if order.kind == "worksheet_csv"
        else worksheet_latex(sheet, order.fractions)
    )


def _with_fitting_parts(request: TrainRequest, admit: Admit) -> TrainRequest:
    """A run too large for the default heavy parts goes without them, unless the caller asked for some."""

    def too_large(rounds: int) -> bool:
        cost = costs.of_training(request, rounds)
        return cost.answer_bytes >= 5e6 or cost.most_cells >= 1e7

    if "include" in request.model_fields_set or not too_large(request.rounds):
        return request
    light = request.model_copy(update={"include": []})
    # The run may stop early, so it is tried as far as the first round that would be too many.
    too_many = 1 + bisect_left(range(1, request.rounds), True, key=too_large)
    trial = operations.train(light.model_copy(update={"rounds": too_many}), admit)
    return request if len(trial["rounds"]) < too_many else light
