"""The flags that say how a file is read, and the reader's words in terms of them."""

import argparse
import locale
import re
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..tables.reading import Reading

SECOND_FILES = {
    "labels": "the labels, if they are in a second file",
    "test": "test points, in a table with the same columns",
    "test_labels": "the test points' labels, if they are in a second file",
}
READING_FLAGS = (*Reading.model_fields, *SECOND_FILES)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_reading_arguments(parser: argparse.ArgumentParser, names: Iterable[str] = READING_FLAGS) -> None:
    group = parser.add_argument_group("how FILE is read", Reading.__doc__)
    parts = Reading.model_json_schema()["properties"]
    for name in names:
        if name in SECOND_FILES:
            group.add_argument(flag(name), metavar="FILE", help=SECOND_FILES[name])
        else:
            group.add_argument(flag(name), help=parts[name]["description"], **_takes(parts[name]["anyOf"][0]))


def _takes(schema: dict[str, Any]) -> dict[str, Any]:
    match schema["type"]:
        case "boolean":
            return {"action": argparse.BooleanOptionalAction}
        case "array":
            return {"nargs": "+", **_takes(schema["items"])}
        case "integer":
            return {"type": int, "metavar": "ROW"}
    return {"choices": schema["enum"]} if "enum" in schema else {"metavar": "TEXT"}


def asked_reading(
    arguments: argparse.Namespace, names: Iterable[str] = tuple(Reading.model_fields)
) -> dict[str, Any]:
    """The flags that were given. As in Excel, the language is that of the machine unless it is given."""
    given = {name: value for name in names if (value := getattr(arguments, name)) is not None}
    return {"language": (locale.getlocale()[0] or "").replace("_", "-")} | given


def read_bytes(path: str) -> bytes:
    return sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()


def with_flags(message: str) -> str:
    """The reader names a part of the reading in backticks."""
    return re.sub(rf"`({'|'.join(READING_FLAGS)})`", lambda match: flag(match[1]), message)


def as_flags(reading: dict[str, Any]) -> str:
    """How the cells of a file were found, as the flags that would say so."""
    parts = ("format", "encoding", "sheet", "separator", "decimal", "header", "missing")
    values = {part: value for part in parts if (value := reading[part]) not in (None, [])}
    listed = {part: value if isinstance(value, list) else [str(value)] for part, value in values.items()}
    return " ".join(f"{flag(part)} {shlex.join(value)}" for part, value in listed.items())
