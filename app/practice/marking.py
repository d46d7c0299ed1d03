"""Turns a class's answer codes into a table of results."""

from collections.abc import Iterable

from adaboost import InputError

from ..exports.escaping import csv_text
from .checking import follow
from .class_list import Student
from .codes import read_code
from .problem import Problem, seeded_problem
from .schemas import RoundEntries, WrongCell

_COLUMNS = ("row", "seed", "result", "rounds_right", "round", "cell", "point", "entry", "type", "message")


def results_csv(students: Iterable[Student], problem: Problem | None = None) -> str:
    """A row for each student, marked against `problem` or else against their seed's."""
    marks = ({"row": s.row, "seed": s.seed} | _mark(s, problem) for s in students)
    return csv_text([_COLUMNS, *([mark.get(column) for column in _COLUMNS] for mark in marks)])


def _mark(student: Student, problem: Problem | None) -> dict[str, object]:
    if not student.code:
        return {"result": "no_code"}
    try:
        problem = problem or seeded_problem(student.seed)
        answers = read_code(problem, student.code)
    except InputError as error:
        return {"result": "not_marked", "type": error.type, "message": error.msg}
    progress = follow(problem, answers)
    mark: dict[str, object] = {"result": "right", "rounds_right": len(progress.finished)}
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
