"""POST /import."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from ..tables.operations import import_table
from ..tables.schemas import ImportAnswer, ImportQuery
from .errors import json_response

router = APIRouter()

_FILE = {
    "required": True,
    "description": "The file itself, not a form: CSV, TSV, space-separated text, .xlsx or a saved run.",
    "content": {
        "text/plain": {
            "schema": {"type": "string"},
            "example": "height,weight,label\n1.5,50,no\n1.8,80,yes\n",
        },
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
    },
}


@router.post("/import", response_model=ImportAnswer, openapi_extra={"requestBody": _FILE})
async def import_file(request: Request, query: Annotated[ImportQuery, Query()]) -> Response:
    """Read points and labels from a file.

    When the table is readable but its columns will not do, the refusal's `ctx` has `columns` and `preview`.
    """
    return json_response(import_table(await request.body(), query))
