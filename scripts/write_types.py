"""Writes types/api.js from the OpenAPI description and the fields of a link.

With --check, fails if that file is out of date.
"""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args

from adaboost_playground.http.description import describe
from adaboost_playground.links.fields import VIEW_FIELDS, Field, Group, Kind

TARGET = Path(__file__).parents[1] / "types/api.js"
HEAD = "/** What the API takes and gives. scripts/write_types.py writes this file; no browser loads it. */"


def _identifier(name: str) -> str:
    """A schema that requests and responses both use is listed twice, as Leaf-Input and Leaf-Output."""
    return name.removesuffix("-Output").replace("-", "")


def type_of(schema: dict[str, Any]) -> str:
    match schema:
        case {"$ref": address}:
            return _identifier(address.rpartition("/")[2])
        case {"anyOf": choices}:
            return " | ".join(dict.fromkeys(map(type_of, choices)))
        case {"type": "array", "minItems": 2, "maxItems": 2}:
            return "[{0}, {0}]".format(type_of(schema["items"]))
        case {"type": "array"}:
            item = type_of(schema["items"])
            return f"({item})[]" if "|" in item else f"{item}[]"
        case {"type": "object"}:
            return "Record<string, any>"
        case {"enum": values}:
            return _either(values)
        case {"type": name}:
            return "number" if name == "integer" else str(name)
    raise ValueError(f"No JavaScript type is known for {schema}.")


def typedef(name: str, schema: dict[str, Any]) -> str:
    lines = [*schema.get("description", "").splitlines()[:1], f"@typedef {{object}} {_identifier(name)}"]
    for key, field in schema["properties"].items():
        spelt = key if key in schema.get("required", ()) else f"[{key}]"
        lines.append(f"@property {{{type_of(field)}}} {spelt}")
    return "\n * ".join(["/**", *lines]) + "\n */"


def _either(values: Iterable[Any]) -> str:
    return " | ".join(map(json.dumps, dict.fromkeys(values)))


def _record(description: str, types: dict[str, str]) -> dict[str, Any]:
    properties = {name: {"type": spelt} for name, spelt in types.items()}
    return {"description": description, "properties": properties, "required": properties}


def view_type(field: Field) -> str:
    if field.kind == "choice":
        return _either([field.default, *field.choices])
    return {"count": "number", "flag": "boolean", "runs": "TrainRequest[] | null"}.get(field.kind, "string")


if __name__ == "__main__":
    schemas = describe()["components"]["schemas"]
    field = {
        "name": "string",
        "kind": _either(get_args(Kind)),
        "group": _either(get_args(Group)),
        "default": "unknown",
        "choices": "string[]",
        "recordable": "boolean",
        "in_request": "boolean",
    }
    schemas["Field"] = _record("A field of a moment, as app/links/fields.py declares it.", field)
    view = {name: view_type(field) for name, field in VIEW_FIELDS.items()}
    schemas["View"] = _record("A moment without its request.", view)
    text = "\n\n".join([HEAD, *(typedef(*entry) for entry in schemas.items()), "export {};\n"])
    if "--check" not in sys.argv:
        TARGET.write_text(text, encoding="utf-8")
    elif TARGET.read_text(encoding="utf-8") != text:
        sys.exit("types/api.js is out of date. Run: .venv/bin/python scripts/write_types.py")
