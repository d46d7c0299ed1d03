"""Where a sheet's little figure puts each point, in a square from 0 to 100 with y upwards."""

from dataclasses import dataclass

from .schemas import ProblemStatement

_MARGIN = 10
_MOST_TICKS = 10


@dataclass
class Plot:
    """`marks` are x, y and whether the point is of the later class; a tick is a place and its text."""

    names: list[str]
    marks: list[tuple[float, float, bool]]
    ticks: list[list[tuple[float, str]]]


def plot_points(problem: ProblemStatement) -> Plot | None:
    """None unless the points have two features."""
    if len(problem["feature_names"]) != 2:
        return None
    columns = list(zip(*problem["points"], strict=True))
    xs, ys = ([_place(value, column) for value in column] for column in columns)
    later = [label == problem["classes"][1] for label in problem["labels"]]
    return Plot(problem["feature_names"], list(zip(xs, ys, later, strict=True)), list(map(_ticks, columns)))


def _place(value: float, column: tuple[float, ...]) -> float:
    # Halves, because the difference of two huge values overflows.
    low, span = min(column) / 2, max(column) / 2 - min(column) / 2
    return round(_MARGIN + (100 - 2 * _MARGIN) * ((value / 2 - low) / span if span else 0.5), 2)


def _ticks(column: tuple[float, ...]) -> list[tuple[float, str]]:
    """A tick at each value that the points take, unless it would crowd the one before."""
    ticks: list[tuple[float, str]] = []
    for value in sorted(set(column)):
        place = _place(value, column)
        if not ticks or place - ticks[-1][0] >= 100 / _MOST_TICKS:
            ticks.append((place, f"{value:.4g}"))
    return ticks
