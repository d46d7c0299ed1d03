"""Turns a class's answer codes into a table of results."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from adaboost import InputError

from ..exports.escaping import csv_text
from .checking import follow
from .codes import refusal_of, work_on
from .problem import Problem, seeded_problem
from .schemas import RoundEntries, WrongCell
from .seeded import normal_seed
from .students import Student

Mark = dict[str, object]

_COLUMNS = ("row", "seed", "result", "rounds_right", "round", "cell", "point", "entry", "type", "message")
_COLUMNS_OF_CLASS = ("name", "same_code_as", "same_seed_as")
_MOST_ROWS_NAMED = 20


def mark_class(students: Sequence[Student], problem: Problem | None = None) -> list[Mark]:
    """A mark for each student, against `problem` or else against their seed's."""
    codes = _sharing(students, [{(w.identity, w.cells) for w in s.works if w.cells} for s in students])
    seeds = _sharing(students, [{normal_seed(s.seed)} if s.seed else set() for s in students])
    return [
        {"row": student.row, "seed": student.seed, **_mark(student, problem)}
        | dict(zip(_COLUMNS_OF_CLASS, (student.name, same_code, same_seed), strict=True))
        for student, same_code, same_seed in zip(students, codes, seeds, strict=True)
    ]


def results_csv(marks: Sequence[Mark]) -> str:
    columns = (*_COLUMNS, *_COLUMNS_OF_CLASS)
    return csv_text([columns, *([mark.get(column) for column in columns] for mark in marks)])


def _sharing(students: Sequence[Student], keys: Sequence[set[Hashable]]) -> list[str]:
    """For each student, the other rows that have one of their keys."""
    rows: dict[Hashable, list[int]] = defaultdict(list)
    for student, own in zip(students, keys, strict=True):
        for key in own:
            rows[key].append(student.row)
    return [
        " ".join(
            map(str, sorted({row for key in own for row in rows[key][:_MOST_ROWS_NAMED]} - {student.row}))
        )
        for student, own in zip(students, keys, strict=True)
    ]


def _mark(student: Student, problem: Problem | None) -> Mark:
    if not student.code:
        return {"result": "no_code"}
    try:
        if not (problem or student.seed):
            raise refusal_of(student.works)
        problem = problem or seeded_problem(student.seed)
        answers = work_on(problem, student.works).answers
    except InputError as error:
        return {"result": "not_marked", "type": error.type, "message": error.msg}
    progress = follow(problem, answers)
    mark: Mark = {"result": "right", "rounds_right": len(progress.finished)}
    if progress.round:
        mark |= {"result": "unfinished", "round": progress.round.round, "cell": progress.cell}
    if wrong := progress.wrong:
        mark |= {
            "result": "wrong",
            "point": None if wrong["point"] is None else wrong["point"] + 1,
            "entry": _entry(answers[wrong["round"] - 1], wrong),
            "type": wrong["type"],
            "message": wrong["msg"],
        }
    return mark


def _entry(entries: RoundEntries, wrong: WrongCell) -> str | None:
    if wrong["point"] is not None:
        return entries.weights[wrong["point"]]
    value = entries.model_dump(exclude_none=True)[wrong["cell"]]
    return value if isinstance(value, str) else " ".join(f"{name}={part}" for name, part in value.items())
