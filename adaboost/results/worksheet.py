"""The table that a lecturer writes on the board for one round."""

from fractions import Fraction
from functools import lru_cache

from ..arrays import Json
from ..errors import InputError
from .history import History

MOST_POINTS = 500
LARGEST_DENOMINATOR = 10_000
# Rounding noise stays below this for many rounds, and an untidy number rarely comes so near a fraction.
FRACTION_TOLERANCE = 1e-14


@lru_cache(maxsize=4 * MOST_POINTS)
def tidy_fraction(value: float) -> str | None:
    """The value as "3/14" if it is such a fraction, else None."""
    fraction = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    # A weight of 1e-20 is not 0.
    if abs(float(fraction) - value) > FRACTION_TOLERANCE or (fraction == 0 and value != 0):
        return None
    return str(fraction)


def worksheet(history: History, number: int) -> Json:
    data = history.data
    if len(data.y) > MOST_POINTS:
        raise InputError(
            "worksheet_too_large",
            f"A worksheet holds up to {MOST_POINTS} points, not {len(data.y)}. Use fewer, or leave it out.",
            ("include",),
            limit=MOST_POINTS,
            count=len(data.y),
        )

    def fraction(value: float) -> str | None:
        return None if history.setup.options.rounding else tidy_fraction(value)

    before = history.for_every_point(history.weights_after(number - 1)).tolist()
    after = history.for_every_point(history.weights_after(number)).tolist()
    raw = history.unnormalised(number)
    unnormalised = [None] * len(data.y) if raw is None else history.for_every_point(raw).tolist()
    tally = history.votes.after(number)
    columns: Json = {
        "weight": before,
        "weight_fraction": map(fraction, before),
        **_of_learner(history, number),
        "unnormalised": unnormalised,
        "new_weight": after,
        "new_weight_fraction": map(fraction, after),
        "score": (tally.scores() if len(data.classes) <= 2 else tally.own_totals(data.y)).tolist(),
        "prediction": [data.classes[k] for k in tally.winners()] if data.classes else tally.scores().tolist(),
    }
    for name in ("count", "residual", "loss"):
        if (column := history.column(number, name)) is not None:
            columns[name] = history.for_every_point(column).tolist()
    error = history.numbers[number - 1].get("error")
    return {
        "error_fraction": None if error is None else fraction(error),
        "rows": [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)],
    }


def _of_learner(history: History, number: int) -> Json:
    """The round's own answer at each point: a label or, with targets or a slope to fit, its leaf's score."""
    data, columns = history.data, {}
    if data.classes:
        said = history.classes_said(number)
        columns = {"vote": [data.classes[k] for k in said.tolist()], "correct": (said == data.y).tolist()}
    if not data.classes or history.setup.method.descends:
        leaves, reached = history.learners[number - 1].route(data.x)
        columns["output"] = [leaves[place].score for place in reached.tolist()]
    return columns
