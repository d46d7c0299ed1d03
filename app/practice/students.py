"""Gives each student of a class list their seed: to set problems, or to mark what was handed in."""

import re
from dataclasses import dataclass, field, replace

from adaboost import InputError

from .class_list import ClassList, Column
from .codes import Work, works_in
from .headings import Kind
from .schemas import MOST_SEEDS
from .seeded import normal_seed, seeded_points

# A name may be two people's, but a text with a digit or an @ is one person's.
_PERSONAL = re.compile(r"[\d@]")
_SCIENTIFIC = r"[1-9]\.\d+e\+\d\d"


@dataclass(frozen=True)
class Student:
    """`column` is the seed's heading; None if there is no seed, or only the code has it."""

    row: int
    name: str
    seed: str
    column: str | None
    code: str = ""
    works: list[Work] = field(default_factory=list)


def students_to_set(listed: ClassList) -> list[Student]:
    """Each student once, with a problem that no other has. An empty cell gives way to the next column."""
    columns = [listed.chosen] if listed.chosen else _sources(listed)
    places = _each_once(listed, columns)
    if len(places) > MOST_SEEDS:
        msg = f"The class list has {len(places):,} students. Split it into lists of up to {MOST_SEEDS:,}."
        raise InputError("class_too_large", msg, limit=MOST_SEEDS)
    # Students type their own number as the seed, so another column cannot make up for a shared number.
    usable = [
        column
        for column in columns
        if _tells_apart(column, places) or (column is columns[0] and column.kind <= Kind.STUDENT_NUMBER)
    ]
    students = [_student(listed, place, [*usable, *columns]) for place in places]
    seeded = [student for student in students if student.seed]
    if not seeded:
        raise InputError("no_seeds", "No column of the class list holds student numbers, names or addresses.")
    holders: dict[str, Student] = {}
    for student in seeded:
        if re.fullmatch(_SCIENTIFIC, student.seed.lower()):
            msg = (
                f"A spreadsheet has shortened the number in row {student.row} to {student.seed}. "
                "Export the list again, or save it as .xlsx."
            )
            raise InputError("shortened_seed", msg, row=student.row)
        if (first := holders.setdefault(str(seeded_points(student.seed)), student)) is not student:
            msg = (
                f"Rows {first.row} and {student.row} would get the same problem, from the seeds "
                f'"{first.seed}" and "{student.seed}". Change one, or choose another seed column.'
            )
            raise InputError("shared_problem", msg, rows=[first.row, student.row])
    return students


def students_to_mark(listed: ClassList) -> list[Student]:
    """Every row, with its seed from the column that agrees with the codes, or else from its code."""
    works = [works_in(code) for code in listed.codes]
    seeds = [{_unformatted(work.seed): work.seed for work in handed if work.seed} for handed in works]
    main = listed.chosen or _agreeing(listed, seeds)
    personal = [column for column in _sources(listed) if column.kind < Kind.OTHER]
    students = []
    for place in range(len(listed.rows)):
        columns = [main] if main else []
        # A student without a number had their name or address as the seed.
        searched = columns if listed.chosen else [*columns, *personal]
        agreeing = [c for c in searched if _unformatted(c.cells[place]) in seeds[place]]
        student = _student(listed, place, agreeing + (columns if any(seeds) else searched))
        seed = student.seed
        if agreeing or not seed:
            made_for = seeds[place].get(_unformatted(seed)) or next(iter(seeds[place].values()), "")
            seed = seed if normal_seed(seed) == made_for else made_for
        students.append(replace(student, seed=seed, code=listed.codes[place], works=works[place]))
    return students


def _sources(listed: ClassList) -> list[Column]:
    """The columns that can give seeds. Those of unknown meaning count only where there are no others."""
    sources = [column for column in listed.columns if column.kind <= Kind.INTERNAL]
    has_named = any(column.kind < Kind.OTHER and column.kind != Kind.FIRST_COLUMN for column in sources)
    return [column for column in sources if column.kind != Kind.OTHER or not has_named]


def _each_once(listed: ClassList, columns: list[Column]) -> list[int]:
    """The students' places, without the rows that list one again, as for a second section."""
    telling = [
        column
        for column in listed.columns
        if column in columns[:1] or column.kind <= (Kind.LOGIN if any(listed.names) else Kind.OTHER)
    ]
    places: dict[object, int] = {}
    for place, name in enumerate(listed.names):
        person = tuple(map(normal_seed, [name, *(column.cells[place] for column in telling)]))
        places.setdefault(person if _PERSONAL.search("".join(person)) else place, place)
    return list(places.values())


def _tells_apart(column: Column, places: list[int]) -> bool:
    seeds = [normal_seed(column.cells[place]) for place in places if column.cells[place]]
    return len(set(seeds)) == len(seeds)


def _student(listed: ClassList, place: int, columns: list[Column]) -> Student:
    """The student at a place, with the seed in the first of these columns that has one."""
    filled = ((column.cells[place], column.heading) for column in columns if column.cells[place])
    return Student(listed.rows[place], listed.names[place], *next(filled, ("", None)))


def _unformatted(cell: str) -> str:
    """A seed without a spreadsheet's number format: 2,401, 2401.0 and 2.401E+03 all give 2401."""
    seed = normal_seed(cell)
    if re.fullmatch(r"[1-9]\d{0,2}([,. ']\d{3})+", seed):
        return re.sub(r"\D", "", seed)
    return f"{float(seed):.0f}" if re.fullmatch(rf"[1-9]\d*\.0|{_SCIENTIFIC}", seed) else seed


def _agreeing(listed: ClassList, seeds: list[dict[str, str]]) -> Column | None:
    """The column that holds most codes' seeds. Failing that, one that was plainly meant to."""

    def agreement(column: Column) -> int:
        # A spreadsheet drops leading zeros.
        cells = (_unformatted(cell).lstrip("0") for cell in column.cells)
        return sum(cell in (seed.lstrip("0") for seed in own) for cell, own in zip(cells, seeds, strict=True))

    best = max(listed.columns, key=agreement, default=None)
    if best and 2 * agreement(best) > sum(map(bool, seeds)):
        return best
    meant = (
        column
        for column in listed.columns
        if column.kind <= Kind.STUDENT_NUMBER
        or (column.kind in (Kind.ID, Kind.FIRST_COLUMN) and _PERSONAL.search("".join(column.cells)))
    )
    return next(meant, None)
