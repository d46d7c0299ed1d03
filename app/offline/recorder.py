"""Which heavy parts of a run a recording holds."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from adaboost import Run
from adaboost.results.worksheet import MOST_POINTS

from ..core import costs, operations
from ..core.limits import Admit
from ..core.requests import TrainRequest
from ..core.responses import TrainResponse

# The tabs that need heavy parts of their own.
HEAVY_VIEWS = ("why", "table")
# Up to here the page's formulas show fractions, which come with the worksheet.
FEW_POINTS = 30
# A view whose numbers would take more than this, before compression, would make the file slow to open.
MOST_VIEW_BYTES = 25e6
# Past this, each round of a table keeps the thresholds of its own feature alone.
MOST_THRESHOLD_BYTES = 5e6


@dataclass(frozen=True)
class Recorder:
    """`run` was trained on `data`, and stands as the answer to `request`."""

    run: Run
    data: dict[str, Any]
    request: TrainRequest
    admit: Admit

    @classmethod
    def training(cls, fields: dict[str, Any], admit: Admit) -> Self:
        request = TrainRequest.model_validate({**fields, "include": []})
        return cls(*operations.run_of(request, admit), request, admit)

    def response(self, parts: Iterable[str], **which: Any) -> TrainResponse:
        request = self.request.model_copy(update={"include": sorted(parts), **which})
        return operations.response_of(self.run, self.data, request, self._admit_twice)

    def for_views(self, views: list[str]) -> tuple[TrainResponse, list[str]]:
        """The run with the heavy parts of these views, and the views that have to go without theirs."""
        count, left_out = len(self.run.initial_weights), []
        parts = {*self.marker_parts(), *["worksheet"] * (count <= FEW_POINTS)}
        # On a plane the page shows all candidates; otherwise each feature's best, then one feature's.
        is_plane = self.run.bounds is not None
        offer = ["candidate_errors"] if is_plane else ["candidate_errors", "feature_errors"]
        is_trimmed = not is_plane and self._bytes(offer) > MOST_THRESHOLD_BYTES
        which = {"include_features": [0]} if is_trimmed else {}
        needs = {"why": offer, "table": ["worksheet"] * (count <= MOST_POINTS)}
        for view in views:
            if {*needs[view]} - parts and self._bytes(needs[view], **which) > MOST_VIEW_BYTES:
                left_out.append(view)
            else:
                parts.update(needs[view])
        response = self.response(parts, **which)
        if is_trimmed and "candidate_errors" in parts:
            self._keep_own_thresholds(response)
        return response, left_out

    def marker_parts(self) -> list[str]:
        """What sizes the markers: weights where they change, and counts where points are drawn."""
        draws = any(entry.counts is not None for entry in self.run.rounds[:1])
        return ["packed_weights"] * self.request.method.reweighs + ["counts"] * draws

    def _keep_own_thresholds(self, response: TrainResponse) -> None:
        """Gives each round the curves of its stump's feature, where all have those of feature 0."""
        rounds_of: dict[Any, list[int]] = {}
        for entry in response["rounds"]:
            if (feature := entry["learner"].get("feature")) and entry["candidate_errors"]:
                rounds_of.setdefault(feature, []).append(entry["round"])
        for feature, numbers in rounds_of.items():
            own = self.run.as_json(["candidate_errors"], numbers, include_features=[feature])["rounds"]
            for number in numbers:
                response["rounds"][number - 1]["candidate_errors"] = own[number - 1]["candidate_errors"]

    def _bytes(self, parts: list[str], **which: Any) -> float:
        """What these parts add to the response."""
        choices: list[dict[str, Any]] = [{"include": parts, **which}, {"include": []}]
        heavy, light = (
            costs.of_training(self.request.model_copy(update=fields), len(self.run.learners)).answer_bytes
            for fields in choices
        )
        return heavy - light

    def _admit_twice(self, cost: costs.Cost) -> Any:
        """The response is in memory twice: as JSON, and packed."""
        return self.admit(replace(cost, answer_bytes=2 * cost.answer_bytes))
