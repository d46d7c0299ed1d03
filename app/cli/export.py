"""`adaboost export`: one HTML file that replays a run, or a static site that trains."""

import argparse
from pathlib import Path

from adaboost import InputError

from ..links.fields import NEEDS_ENGINE, VIEW_FIELDS
from ..links.writing import check_field, known, write_link
from ..offline.one_file import one_file
from ..offline.recording import check_holds_its_run, practice_problem
from ..offline.site import write_site
from .source import add_source_arguments, read_link_flag, read_source
from .terminal import tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    form = parser.add_argument_group("form (give one)").add_mutually_exclusive_group(required=True)
    form.add_argument("--html", type=Path, metavar="FILE", help="one file that replays the run offline")
    form.add_argument("--site", type=Path, metavar="DIR", help="a static site that trains; data is optional")
    add_source_arguments(parser, required=False)
    page = parser.add_argument_group("page")
    page.add_argument(
        "--set",
        action="append",
        default=[],
        type=_field,
        metavar="KEY=VALUE",
        help="a field of the page, such as round=2, step=vote, hide=sum,curve or lang=zh; may be repeated",
    )
    for flag, metavar, summary in (
        ("--lesson", "FILE", "a lesson of your own"),
        ("--record", "URL", "another link to show before the engine has loaded"),
    ):
        text = f"with --site, {summary}; may be repeated"
        page.add_argument(flag, action="append", default=[], metavar=metavar, help=text)


def run(arguments: argparse.Namespace) -> None:
    if arguments.html:
        _export_file(arguments)
    else:
        _export_site(arguments)


def _export_file(arguments: argparse.Namespace) -> None:
    if not _has_data(arguments):
        raise InputError("no_data", "Give a data file, --dataset NAME or --link URL.")
    flags = [f"--{name}" for name in ("lesson", "record") if getattr(arguments, name)]
    flags += [f"--set {key}" for key, _ in arguments.set if key in NEEDS_ENGINE]
    if flags:
        message = f"{flags[0]} cannot be used with --html. Use --site."
        raise InputError("option_conflict", message, field=flags[0], other="--html")
    if arguments.file and arguments.html.resolve() == Path(arguments.file).resolve():
        raise InputError("same_file", "That would overwrite the data. Give --html another file.")
    check_holds_its_run(arguments.link or "")
    html, left_out = one_file(_opening_link(arguments))
    for view in left_out:
        tell(f'The "{view}" view is left out: it would be too large. Use fewer points or rounds to keep it.')
    arguments.html.parent.mkdir(parents=True, exist_ok=True)
    size = arguments.html.write_bytes(html.encode())
    print(f"Wrote {arguments.html} ({size / 1e6:.1f} MB). It opens from disk, with no network.")


def _export_site(arguments: argparse.Namespace) -> None:
    from ..lessons.reading import read_lessons

    if not _has_data(arguments):
        arguments.link = write_link({})
    lessons = read_lessons(arguments.lesson)
    opening = _opening_link(arguments)
    size = write_site(
        arguments.site,
        opening,
        recorded=[read_link_flag(link) for link in (opening, *arguments.record)],
        lessons=lessons,
        tell=tell,
    )
    print(f"Wrote {arguments.site} ({size / 1e6:.0f} MB). Copy it to any static host, or try it with:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{arguments.site}"')


def _has_data(arguments: argparse.Namespace) -> bool:
    return any(value is not None for value in (arguments.file, arguments.dataset, arguments.link))


def _opening_link(arguments: argparse.Namespace) -> str:
    source = read_source(arguments)
    for note in source.notes:
        tell(note)
    view, request = known(source.view) | dict(arguments.set), source.request.given()
    if view.pop("answers", None):
        tell("The practice answers are left out: an export is for others to open.")
    if practice_problem(view) not in (None, "own"):
        # A seed's problem has its own points, so the link's were never on screen.
        view.pop("pin", None)
        request = {}
    return write_link(view | request)


def _field(text: str) -> tuple[str, str]:
    key, sign, value = text.partition("=")
    if not sign or key not in VIEW_FIELDS:
        raise argparse.ArgumentTypeError(f"{text!r} is not KEY=VALUE with one of: {', '.join(VIEW_FIELDS)}")
    try:
        check_field(key, value)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return key, value
