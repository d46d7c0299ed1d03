"""Follows a student's answers, round by round, as far as they are right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

import adaboost

from .entries import Entry, read_entry
from .problem import Json, Problem, bare, candidates
from .rough_work import rough_alphas, rough_errors, rough_weights
from .schemas import Cell, RoundEntries, StumpEntry, WrongCell
from .slips import MESSAGES, Floats, Outcomes, Working, alpha_outcomes, error_outcomes, weight_outcomes

_WAYS: dict[Cell, tuple[Callable[[Working], Outcomes], Callable[[Working], Floats]]] = {
    "error": (error_outcomes, rough_errors),
    "alpha": (alpha_outcomes, rough_alphas),
    "weights": (weight_outcomes, rough_weights),
}


@dataclass
class Progress:
    """How far the answers go. `round` is the one being worked on, and None once all are done."""

    round: adaboost.Round | None
    cell: Cell | None = None
    wrong: WrongCell | None = None
    picks: list[Json] = field(default_factory=list)
    finished: list[adaboost.Round] = field(default_factory=list)


class _Halt(Exception):
    """The answers go no further than `cell`, which is wrong if there is a `slip` and else unfilled."""

    def __init__(self, cell: Cell, slip: str | None = None, point: int | None = None) -> None:
        self.cell, self.slip, self.point = cell, slip, point


def follow(problem: Problem, answers: Sequence[RoundEntries]) -> Progress:
    """Check each cell in turn, going on from the student's own stump wherever several tie."""
    progress = Progress(problem.next_round([]))
    carried = _rounded_starts(problem.solution.initial_weights)
    while progress.round is not None:
        number = progress.round.round
        entries = answers[number - 1] if number <= len(answers) else RoundEntries()
        try:
            stump = _check_stump(problem, progress.round, entries.stump)
            progress.picks.append({"round": number, **stump})
            progress.round = problem.last_round(progress.picks)
            carried = [_check_numbers(problem, progress.round, entries, carried)]
        except _Halt as halt:
            progress.cell = halt.cell
            if halt.slip:
                progress.wrong = WrongCell(
                    round=number, cell=halt.cell, point=halt.point, type=halt.slip, msg=MESSAGES[halt.slip]
                )
            break
        progress.finished.append(progress.round)
        progress.round = problem.next_round(progress.picks)
    return progress


def _rounded_starts(weights: Floats) -> list[Floats]:
    """The starting weights are never typed, so the student may have taken 1/8 as 0.12 or as 0.13."""
    starts = (np.round(weights + nudge, decimals) for decimals, nudge in ((2, -1e-9), (2, 1e-9), (3, 1e-9)))
    return [start for start in starts if np.allclose(start, weights, rtol=0.05, atol=0)]


def _check_stump(problem: Problem, round: adaboost.Round, entry: StumpEntry | None) -> Json:
    """The stump on offer that the student means, if it is one of the best."""
    if entry is None or not (given := entry.model_dump(exclude_none=True)):
        raise _Halt("stump")
    offered = candidates(round)
    stump = _find_stump(problem, offered, given)
    if stump["tied"]:
        return bare(stump)

    def mistakes(other: Json) -> int:
        return sum(vote != label for vote, label in zip(problem.votes(other), problem.labels, strict=True))

    counts = [mistakes(other) for other in offered]
    if mistakes(stump) == min(counts):
        raise _Halt("stump", "unweighted_stump")
    lowest = min(other["error"] for other in offered)
    mirrored = "feature" in stump and np.isclose(1 - stump["error"], lowest)
    raise _Halt("stump", "stump_reversed" if mirrored else "stump_not_best")


def _find_stump(problem: Problem, offered: list[Json], given: Json) -> Json:
    """Any threshold will do that splits the points as an offered one does, or that leaves them together."""
    if set(given) == {"feature", "threshold", "left", "right"}:
        threshold = read_entry(given["threshold"])
        if threshold is None:
            raise _Halt("stump", "unreadable")
        given = given | {"threshold": threshold.value}
    elif set(given) != {"label"}:
        raise _Halt("stump", "stump_not_offered")
    if given.get("feature", 0) >= len(problem.feature_names):
        raise _Halt("stump", "stump_not_offered")
    votes = problem.votes(given)
    constant = len(set(votes)) == 1
    alike = [
        stump
        for stump in offered
        if (constant or stump.get("feature") == given["feature"]) and problem.votes(stump) == votes
    ]
    if not alike:
        raise _Halt("stump", "stump_not_offered")
    return min(alike, key=lambda stump: abs(stump.get("threshold", 0) - given.get("threshold", 0)))


def _check_numbers(
    problem: Problem, round: adaboost.Round, entries: RoundEntries, carried: list[Floats]
) -> Floats:
    """Check the error, alpha and weights; return the weights as the student wrote them."""
    rows = np.arange(len(problem.points))
    wrong, ensemble_wrong = np.isin(rows, round.mistakes), np.isin(rows, round.ensemble_mistakes)
    assert round.alpha is not None
    rate = problem.solution.options.learning_rate
    exact = Working(round.weights_before, wrong, ensemble_wrong, rate, round.error, round.alpha)
    own = [replace(exact, weights=weights) for weights in (exact.weights, *carried)]

    def check(cell: Cell, texts: Sequence[str | None], right: list[float]) -> list[float]:
        outcomes, rough_work = _WAYS[cell]
        # A slip may divide by zero or overflow; such an outcome then fits nothing.
        with np.errstate(all="ignore"):
            others = [outcome for working in (exact, *own) for outcome in outcomes(working)]
            rough = np.concatenate([rough_work(working) for working in (exact, *own)])
        return _check_cells(cell, texts, [(None, right), *others], rough)

    [error] = check("error", [entries.error], [round.error])
    # A stump without mistakes ends the run, and its alpha is infinite.
    if round.error == 0:
        return exact.weights
    own = [replace(working, error=error if 0 < error < 1 else round.error) for working in own]
    [alpha] = check("alpha", [entries.alpha], [round.alpha])
    own = [replace(working, alpha=alpha) for working in own]
    texts = [*entries.weights, *[None] * len(rows)][: len(rows)]
    return np.array(check("weights", texts, round.weights.tolist()))


def _check_cells(cell: Cell, texts: Sequence[str | None], outcomes: Outcomes, rough: Floats) -> list[float]:
    """The values of a cell, or of the row of weights, provided that all are there and right."""
    filled = {index: read_entry(text) for index, text in enumerate(texts) if text and text.strip()}
    entries = {index: entry for index, entry in filled.items() if entry}
    right = [values for slip, values in outcomes if slip is None]

    def accepted(index: int, entry: Entry) -> bool:
        targets = [values[index] for values in right] + (rough[:, index].tolist() if entry.unit else [])
        return any(map(entry.fits, targets))

    for index, entry in filled.items():
        if entry is None or not accepted(index, entry):
            slip = _name_slip(index, entries, outcomes) if entry else "unreadable"
            raise _Halt(cell, slip, index if cell == "weights" else None)
    if len(entries) < len(texts):
        raise _Halt(cell)
    return [entry.value for entry in entries.values()]


def _name_slip(index: int, entries: dict[int, Entry], outcomes: Outcomes) -> str:
    """The slip that explains the wrong cell and the most others, unless the right answer explains more."""

    def fit(outcome: tuple[str | None, list[float]]) -> tuple[int, float]:
        values = outcome[1]
        count = sum(entry.is_near(values[other]) for other, entry in entries.items())
        return count, -round(abs(entries[index].value - values[index]), 9)

    slips = [outcome for outcome in outcomes if outcome[0] and entries[index].is_near(outcome[1][index])]
    best = max(slips, key=fit, default=outcomes[0])
    if best[0] and fit(best)[0] > max(fit(outcomes[0])[0], len(entries) / 2):
        return best[0]
    right = [values[index] for slip, values in outcomes if slip is None]
    if any(map(entries[index].fits_coarsely, right)):
        return "too_few_decimals"
    return "last_digits" if any(map(entries[index].is_near, right)) else "wrong_value"
