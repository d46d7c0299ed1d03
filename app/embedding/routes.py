"""POST /record."""

from fastapi import APIRouter, Request, Response

from ..api.errors import json_response
from .recording import RecordAnswer, RecordRequest, record

router = APIRouter()


@router.post("/record", response_model=RecordAnswer)
async def record_link(http: Request, order: RecordRequest) -> Response:
    """Record a link's run. The text of /player.html followed by `html` is a file that replays it offline."""
    return json_response(record(order, http.app.state.limits.admit))
