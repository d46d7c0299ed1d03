"""The routes under /practice."""

from typing import Annotated

from fastapi import APIRouter, Path, Response

from ..core.responses import ExportAnswer
from ..practice import operations
from ..practice.schemas import (
    CheckAnswer,
    CheckRequest,
    KeysAnswer,
    KeysRequest,
    ProblemAnswer,
    SheetsRequest,
)
from .errors import json_response

router = APIRouter(prefix="/practice")


@router.post("/check", response_model=CheckAnswer)
async def check_answers(body: CheckRequest) -> Response:
    """Check a student's answers so far, and name the first wrong cell."""
    return json_response(operations.check(body))


@router.post("/keys", response_model=KeysAnswer)
async def answer_keys(body: KeysRequest) -> Response:
    """Each seed's problem and worked answer. This is practice, not an exam: anyone can ask."""
    return json_response(operations.keys(body))


@router.post("/sheets", response_model=ExportAnswer)
async def printable_sheets(body: SheetsRequest) -> Response:
    """The problems or their keys as printable HTML or LaTeX, a page for each."""
    return json_response(operations.sheets(body))


@router.get("/{seed:path}", response_model=ProblemAnswer)
async def get_problem(seed: Annotated[str, Path(examples=["007"])]) -> Response:
    """The problem of a seed, which is any short text. It is the same in every release."""
    return json_response(operations.get_problem(seed))
