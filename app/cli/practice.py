"""`adaboost practice`: sheets and answer keys for a class, and marks for its answer codes."""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from adaboost import InputError

from ..core.requests import TrainRequest
from ..core.responses import encode
from ..practice import operations
from ..practice.class_list import ClassList, read_class_list
from ..practice.marking import mark_class, results_csv
from ..practice.problem import own_problem
from ..practice.schemas import SheetsRequest
from ..practice.students import Student, students_to_mark, students_to_set
from ..tables import Reading
from ..tables.files import decode
from ..tables.saved import saved_request
from .reading import add_reading_arguments, asked_reading, read_bytes
from .source import read_link_flag
from .terminal import tell

_FORMATS = {".html": "html", ".tex": "latex", ".json": "json"}
_READING = ("header", "sheet", "encoding", "separator")
_NOT_WRITTEN = (".pdf", ".doc", ".docx", ".xls", ".xlsx", ".ods")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "This is practice, not an exam: anyone can ask the engine for the answers."
    tasks = parser.add_subparsers(required=True, metavar="TASK")

    sheets = tasks.add_parser("sheets", help="write a page for each seed, with or without its answer key")
    source = sheets.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", metavar="FILE", help="a class list: text, CSV or .xlsx")
    source.add_argument("--seeds", nargs="+", metavar="SEED", help="seeds, in place of a class list")
    _add_own_problem(source)
    sheets.add_argument("--key", action="store_true", help="fill in the answers")
    sheets.add_argument("--lang", choices=("en", "zh"), default="en", help="the language (%(default)s)")
    sheets.add_argument(
        "--format", choices=_FORMATS.values(), help="by default the output's, else html; json has the keys"
    )
    sheets.set_defaults(task=_sheets)

    mark = tasks.add_parser("mark", help="turn a table of seeds and answer codes into a CSV of results")
    mark.add_argument("file", metavar="FILE", help="a row for each student: text, CSV or .xlsx")
    _add_own_problem(mark.add_mutually_exclusive_group())
    mark.set_defaults(task=_mark)

    for task in (sheets, mark):
        task.add_argument("--seed-column", metavar="NAME", help="the seeds' column, by heading or place")
        add_reading_arguments(task, _READING)
        task.add_argument("-o", "--output", type=Path, metavar="FILE", help="by default standard output")


def _add_own_problem(group: argparse._MutuallyExclusiveGroup) -> None:
    group.add_argument("--problem", metavar="FILE", help="your own problem: a train request or a saved run")
    group.add_argument("--link", metavar="URL", help="your own problem: a link from the page, in quotes")


def run(arguments: argparse.Namespace) -> None:
    output: Path | None = arguments.output
    inputs = [Path(name) for name in (arguments.file, arguments.problem) if name and name != "-"]
    if output and output.exists() and any(map(output.samefile, inputs)):
        raise InputError("output_is_input", "The output would overwrite the input. Name another file.")
    if output and output.suffix.lower() in _NOT_WRITTEN:
        remedy = "Write sheets to .html, which a browser prints, or to .tex or .json, and marks to .csv."
        raise InputError("output_format", f"This command cannot write {output.suffix} files. {remedy}")
    data = arguments.task(arguments)
    if output:
        output.write_bytes(data)
    else:
        sys.stdout.buffer.write(data)


def _sheets(arguments: argparse.Namespace) -> bytes:
    seeds = _seeds(_class_list(arguments)) if arguments.file else arguments.seeds or []
    request = SheetsRequest(seeds=seeds, problem=_own(arguments), key=arguments.key, lang=arguments.lang)
    kind = arguments.format or _FORMATS.get(arguments.output.suffix.lower() if arguments.output else "")
    if kind == "json":
        return encode(operations.keys(request)) + b"\n"
    return operations.sheets(request.model_copy(update={"format": kind or "html"}))["text"].encode()


def _seeds(listed: ClassList) -> list[str]:
    students = students_to_set(listed)
    _tell_seeds(students)
    _tell_rows("These rows have no seed, and get no sheet", [s.row for s in students if not s.seed])
    _tell_rows("These rows list a student again", sorted(set(listed.rows) - {s.row for s in students}))
    return [student.seed for student in students if student.seed]


def _mark(arguments: argparse.Namespace) -> bytes:
    own = _own(arguments)
    students = students_to_mark(_class_list(arguments))
    _tell_seeds(students)
    marks = mark_class(students, own_problem(own) if own else None)
    for what in ("code", "seed"):
        rows = [mark["row"] for mark in marks if mark[f"same_{what}_as"]]
        _tell_rows(f"These rows have the same {what} as another (see same_{what}_as)", rows)
    return results_csv(marks).encode()


def _class_list(arguments: argparse.Namespace) -> ClassList:
    reading = asked_reading(arguments, _READING)
    if vars(arguments).get("lang") == "zh":
        reading["language"] = "zh"
    listed = read_class_list(read_bytes(arguments.file), arguments.seed_column, **reading)
    header = f"below the header in row {listed.header}" if listed.header else "with no header"
    tell(f"Rows read: {len(listed.rows)}, {header}. --header chooses otherwise.")
    _tell_rows("These rows are not students, and are left out", listed.left_out)
    return listed


def _tell_seeds(students: list[Student]) -> None:
    sources: dict[str | None, list[str]] = defaultdict(list)
    for student in students:
        if student.seed:
            sources[student.column].append(student.seed)
    for column, seeds in sources.items():
        source = f'column "{column}"' if column else "the codes alone, as no cell of their rows holds them"
        tell(f'Seeds from {source}: {len(seeds)}, such as "{seeds[0]}". --seed-column chooses otherwise.')


def _tell_rows(what: str, rows: Sequence[object]) -> None:
    if rows:
        tell(f"{what}: {', '.join(map(str, rows))}.")


def _own(arguments: argparse.Namespace) -> TrainRequest | None:
    if arguments.link is not None:
        return TrainRequest.model_validate(read_link_flag(arguments.link).request)
    if arguments.problem is None:
        return None
    text = decode(Path(arguments.problem).read_bytes(), Reading(), [])
    try:
        request = json.loads(text)
    except (ValueError, RecursionError) as error:
        message = f"{arguments.problem} is not valid JSON: {error}."
        raise InputError("bad_json", message, reason=str(error)) from None
    return TrainRequest.model_validate(saved_request(request) or request)
