"""POST /record."""

from fastapi import APIRouter, Request, Response

from ..offline.recording import RecordAnswer, RecordRequest, record
from .errors import json_response

router = APIRouter()


@router.post("/record", response_model=RecordAnswer)
async def record_link(http: Request, order: RecordRequest) -> Response:
    """Record a link's run. The text of /player.html followed by `html` is a file that replays it offline."""
    return json_response(record(order, http.app.state.limits.admit))
