"""`adaboost train`: a table of rounds, or the API's answer as JSON."""

import argparse
import sys
from collections.abc import Iterator

from adaboost import InputError
from adaboost.results.run import DEFAULT_PARTS, PARTS

from ..core import operations
from ..core.requests import TrainRequest
from ..core.responses import TrainResponse, encode
from ..core.wording import SUBSCRIPTS, Wording
from ..links.views import as_shown
from .source import add_source_arguments, read_source
from .terminal import Progress, printable, tell

# The page's signs in ASCII, which every console shows and every script can read.
_PLAIN_SIGNS = str.maketrans(f"{SUBSCRIPTS}−", "0123456789-") | {ord("≤"): "<=", ord("∞"): "inf"}
_SETTINGS = (
    "algorithm",
    "depth",
    "criterion",
    "learning_rate",
    "grid",
    "loss",
    "start",
    "subsample",
    "resample",
    "max_features",
    "random_state",
)
STOPS = {
    "perfect_learner": "the last learner makes no mistake",
    "zero_training_error": "every training point is right; --no-stop-at-zero-error goes on",
    "no_better_than_chance": "the next learner is no better than chance; a greater --depth may be",
    "weights_collapsed": "the weights have become too small to go on with",
    "diverged": "the steps have grown too large; lower --learning-rate",
    "max_rounds": "--rounds allows no more",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)
    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="print the API's answer in place of the table")
    output.add_argument(
        "--convention",
        choices=("textbook", "sklearn"),
        help="alpha with the half, or without. Default: the link's or saved run's, else textbook.",
    )
    output.add_argument(
        "--include",
        nargs="*",
        choices=PARTS,
        metavar="PART",
        help=f"the heavy parts of --json, from: {', '.join(PARTS)}. Default: {' '.join(DEFAULT_PARTS)}.",
    )
    output.add_argument("--include-rounds", nargs="+", type=int, metavar="N", help="the rounds that get them")
    output.add_argument(
        "--include-features",
        nargs="+",
        type=int,
        metavar="N",
        help="the features, from 0, that get curves in candidate_errors",
    )


def run(arguments: argparse.Namespace) -> None:
    if not arguments.json and (
        arguments.include is not None or arguments.include_rounds or arguments.include_features
    ):
        raise InputError("needs_json", "The --include flags choose parts of --json. Add --json.")
    include = arguments.include if arguments.json else []
    source = read_source(
        arguments,
        include=include,
        include_rounds=arguments.include_rounds,
        include_features=arguments.include_features,
        convention=arguments.convention,
    )
    for note in source.notes:
        tell(note)
    request = as_shown(source.request, source.view)
    with Progress(request.rounds) as progress:
        answer = operations.train(request, progress=progress)
    if arguments.json:
        sys.stdout.buffer.writelines((encode(answer), b"\n"))
    else:
        lines = _report(request, answer, source.view.get("lang", ""))
        print("\n".join(map(printable, lines)).translate(_PLAIN_SIGNS))


def _report(request: TrainRequest, answer: TrainResponse, lang: str) -> Iterator[str]:
    options, rounds, features = answer["options"], answer["rounds"], len(answer["features"])
    words = Wording(answer, features, lang, request.dataset)
    points = _count(len(answer["initial_weights"]), "point")
    if held := answer.get("held_out"):
        points += f" and {len(held):,} held out"
    classes = ", ".join(map(words.label, answer["classes"]))
    answers = f"classes {classes}" if classes else "targets"
    yield f"{points}, {_count(features, 'feature')}; {answers}"
    settings = {name: options.get(name) for name in _SETTINGS if name in request.method.options}
    if "start" in options and rounds:
        settings["start"] = words.decimal(rounds[0]["learner"]["start"])
    settings["convention"] = answer.get("convention")
    yield ", ".join(f"{name} {value}" for name, value in settings.items() if value is not None)
    yield ""
    if rounds:
        # The learner comes last, so that wide characters upset nothing.
        columns = [[name, *cells] for name, cells in words.columns(rounds).items()]
        widths = [max(map(len, column)) for column in columns]
        yield from ("  ".join(map(str.ljust, row, widths)).rstrip() for row in zip(*columns, strict=True))
        yield ""
    reason = answer["stop_reason"]
    yield f"Stopped after {_count(len(rounds), 'round')} ({reason}): {STOPS[reason]}."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
