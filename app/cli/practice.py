"""`adaboost practice`: sheets and answer keys for a class, and marks for its answer codes."""

import argparse
import json
import sys
from pathlib import Path

from adaboost import InputError

from ..core.requests import TrainRequest
from ..core.responses import encode
from ..practice import operations
from ..practice.class_list import Student, read_class_list
from ..practice.marking import results_csv
from ..practice.problem import own_problem
from ..practice.schemas import SheetsRequest
from ..tables import Reading
from ..tables.files import decode
from ..tables.saved import saved_request
from .source import read_link_flag
from .terminal import tell

_FORMATS = {".html": "html", ".tex": "latex", ".json": "json"}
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
        task.add_argument("--seed-column", metavar="NAME", help="the column of FILE that holds the seeds")
        task.add_argument("-o", "--output", type=Path, metavar="FILE", help="by default standard output")


def _add_own_problem(group: argparse._MutuallyExclusiveGroup) -> None:
    group.add_argument("--problem", metavar="FILE", help="your own problem: a train request or a saved run")
    group.add_argument("--link", metavar="URL", help="your own problem: a link from the page, in quotes")


def run(arguments: argparse.Namespace) -> None:
    output: Path | None = arguments.output
    inputs = [Path(name) for name in (arguments.file, arguments.problem) if name]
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
    seeds = arguments.seeds or []
    for student in _students(arguments) if arguments.file else ():
        if student.seed:
            seeds.append(student.seed)
        else:
            tell(f"Row {student.row} has no seed, and gets no sheet.")
    request = SheetsRequest(seeds=seeds, problem=_own(arguments), key=arguments.key, lang=arguments.lang)
    kind = arguments.format or _FORMATS.get(arguments.output.suffix.lower() if arguments.output else "")
    if kind == "json":
        return encode(operations.keys(request)) + b"\n"
    return operations.sheets(request.model_copy(update={"format": kind or "html"}))["text"].encode()


def _mark(arguments: argparse.Namespace) -> bytes:
    own = _own(arguments)
    return results_csv(_students(arguments), own_problem(own) if own else None).encode()


def _students(arguments: argparse.Namespace) -> list[Student]:
    students = read_class_list(Path(arguments.file).read_bytes(), arguments.seed_column)
    tell(f'Rows read: {len(students)}, from the seed "{students[0].seed}" to "{students[-1].seed}".')
    return students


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
