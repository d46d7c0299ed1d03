"""The `adaboost` command. Each sub-command is a module with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from .terminal import tell

COMMANDS = {
    "serve": "serve the playground and its API",
    "train": "train on a file, a data set or a link, and print the rounds",
    "predict": "train, and then write the class of each row of a table, as CSV",
    "export": "write one HTML file that replays a run, or a static site that trains",
    "practice": "make practice sheets and answer keys for a class, and mark its answer codes",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    # A pipe on Windows defaults to an encoding that cannot hold every label.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    arguments = _parser(argv).parse_args(argv)

    from pydantic import ValidationError

    from adaboost import InputError

    from ..core.refusals import detail

    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except (InputError, ValidationError) as error:
        return _fail(*(cause["msg"] for cause in detail(error)))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        return _fail(
            f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
        )
    except MemoryError:
        return _fail("Out of memory. Lower the rounds or the points, or include fewer parts.")
    except KeyboardInterrupt:
        return 130
    return 0


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="adaboost", description="Learn and teach AdaBoost.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        # Only the command that is asked for is imported.
        if name in argv[:1]:
            module = importlib.import_module(f".{name}", __name__)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _fail(*messages: str) -> int:
    for message in messages:
        tell(f"adaboost: {message}")
    return 1
