"""The player as a notebook cell's output."""

import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import Any

from adaboost import Run, from_sklearn

from ..core import operations
from ..core.limits import unlimited
from ..core.requests import LONGEST_TEXT, TrainRequest
from ..links.fields import NEEDS_ENGINE, VIEW_FIELDS
from ..links.reading import read_link
from ..links.writing import check_field, write_link
from .one_file import player
from .recorder import Recorder
from .recording import recording_of


@dataclass(frozen=True, repr=False)
class Player:
    """`html` is a whole one-file export."""

    html: str
    height: int

    def __repr__(self) -> str:
        return "<AdaBoost player: open this notebook as trusted to see it>"

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="AdaBoost Playground" sandbox="allow-scripts" allow="fullscreen" width="100%" '
            f'height="{self.height:d}" style="border:0" srcdoc="{escape(self.html)}"></iframe>'
        )


def show(
    run: Any,
    points: Any = None,
    labels: Any = None,
    *,
    sample_weights: Any = None,
    test_points: Any = None,
    test_labels: Any = None,
    height: int = 650,
    feature_names: Iterable[str] | None = None,
    **view: str | int,
) -> Player | None:
    """Displays a run in a notebook, at its last round. It trains nothing, and needs no server or network.

    In the run's place may stand a fitted scikit-learn `AdaBoostClassifier` of trees, with the data that
    `adaboost.from_sklearn` takes. `view` takes a link's fields for the page, such as
    `round=2, step="vote", hide="sum", lang="zh"`. Outside IPython the player is returned, for whatever
    displays `_repr_html_`.
    """
    more = {"sample_weights": sample_weights, "test_points": test_points, "test_labels": test_labels}
    if not isinstance(run, Run):
        if points is None or labels is None:
            raise TypeError("show() takes a run, or a fitted model with its data: show(model, X, y).")
        run, view = from_sklearn(run, points, labels, **more), {"convention": "sklearn", **view}
    elif any(value is not None for value in (points, labels, *more.values())):
        raise TypeError("A run holds its own data. Call show(run) without any.")
    if any(learner.as_json() is None for learner in run.learners):
        raise ValueError("The player draws trees, and this run has a learner of your own.")
    if unknown := view.keys() - VIEW_FIELDS:
        raise TypeError(f"show() takes the page's fields, and {min(unknown)} is not one. See docs/links.md.")
    for key, value in view.items():
        if key in NEEDS_ENGINE:
            raise ValueError(f"The player only replays a run, so it has no {key}. Leave it out.")
        check_field(key, value)
    request = TrainRequest.model_validate(run.request() | _names(run, feature_names))
    link = read_link(write_link({"round": len(run.rounds), **view, **request.given()}))
    recording = recording_of(link, Recorder(run, operations.points_of(request), request, unlimited))
    if left_out := recording["left_out"]:
        warnings.warn(f"Too large to record, and left out: {', '.join(left_out)}.", stacklevel=2)
    shown = Player(player() + recording["html"], height)
    ipython = sys.modules.get("IPython")
    if ipython is None or ipython.get_ipython() is None:
        return shown
    ipython.display.display(shown)
    return None


def _names(run: Run, feature_names: Iterable[str] | None) -> dict[str, list[str]]:
    """The request's names of features and rows: the caller's, or else those of the run's DataFrame."""
    columns = [feature.name for feature in run.features]
    # A DataFrame without names numbers its columns from 0.
    if feature_names is None and None not in columns and columns != list(range(len(columns))):
        feature_names = columns
    given = {"feature_names": feature_names, "row_names": run.row_names}
    return {
        key: [str(name)[:LONGEST_TEXT] for name in names] for key, names in given.items() if names is not None
    }
