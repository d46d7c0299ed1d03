"""The player as a notebook cell's output."""

import sys
import warnings
from dataclasses import dataclass
from html import escape

from adaboost import Run

from ..links.fields import NEEDS_ENGINE, VIEW_FIELDS
from ..links.writing import check_field, write_link
from .one_file import one_file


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
    run: Run, *, height: int = 650, feature_names: list[str] | None = None, **view: str | int
) -> Player | None:
    """Displays a run in a notebook, at its last round. It needs no server and no network.

    `view` takes a link's fields for the page, such as `round=2, step="vote", hide="sum", lang="zh"`.
    Outside IPython the player is returned, for whatever displays `_repr_html_`.
    """
    if run.regions(round=0) is None:
        raise ValueError("The player draws runs on one or two features, with the built-in learners.")
    request = {**run.request(), "feature_names": feature_names}
    if unknown := view.keys() - VIEW_FIELDS:
        raise TypeError(f"show() takes the page's fields, and {min(unknown)} is not one. See docs/links.md.")
    for key, value in view.items():
        if key in NEEDS_ENGINE:
            raise ValueError(f"The player only replays a run, so it has no {key}. Leave it out.")
        check_field(key, value)
    html, left_out = one_file(write_link({"round": len(run.rounds), **view, **request}))
    if left_out:
        warnings.warn(f"Too large to record, and left out: {', '.join(left_out)}.", stacklevel=2)
    player = Player(html, height)
    ipython = sys.modules.get("IPython")
    if ipython is None or ipython.get_ipython() is None:
        return player
    ipython.display.display(player)
    return None
