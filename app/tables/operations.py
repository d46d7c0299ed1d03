"""The import operation."""

import re
from dataclasses import dataclass, field
from email import message_from_bytes
from typing import Any

from pydantic import Field, with_config

from .messages import refusal
from .reading import Reading
from .table import Table, read_table


class ImportQuery(Reading):
    all_features: bool = Field(default=False, description="Propose every feature, not just two of numbers.")


@with_config(json_schema_serialization_defaults_required=True)
@dataclass
class ImportResponse(Table):
    """`chosen` names the x, y and label in use. `preview` is the first records, a cell for each column."""

    chosen: dict[str, str | None] = field(default_factory=dict)


def import_table(body: bytes, query: ImportQuery | None = None) -> ImportResponse:
    """Read points and labels from a file. A refusal's `ctx` has the `reading` and `columns` so far."""
    table = read_table(**_files(body), **(query or ImportQuery()).model_dump())
    named = table.reading.get("features") or [table.reading[part] for part in "xy" if table.reading]
    chosen = dict(zip("xy", [*(named or table.feature_names), None], strict=False))
    return ImportResponse(**vars(table), chosen=chosen | {"label": table.label_name})


def _files(body: bytes) -> dict[str, Any]:
    """The body is the file itself, or a form of several. A form's first line gives its boundary."""
    if not (form := re.match(rb"--([\w'()+,./:=?-]{1,70})\r\n(?i:content-disposition: form-data;)", body)):
        return {"data": body}
    head = b'Content-Type: multipart/form-data; boundary="%s"\r\n\r\n' % form[1]
    _, *parts = message_from_bytes(head + body).walk() if body.count(b"--" + form[1]) <= 5 else [None]
    files: dict[Any, Any] = {
        p.get_param("name", header="content-disposition"): p.get_payload(decode=True) for p in parts if p
    }
    known = {"file"} <= files.keys() <= {"file", "labels", "test", "test_labels"}
    if not known or len(files) != len(parts) or None in files.values():
        raise refusal("bad_form")
    return {"data": files.pop("file"), **files}
