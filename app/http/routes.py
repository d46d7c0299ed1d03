"""The routes under /api/v1, each a thin caller of an operation."""

from functools import partial
from importlib.metadata import version
from typing import Annotated, Any

from fastapi import APIRouter, Body, FastAPI, HTTPException, Path, Query, Request, Response
from fastapi_offline import FastAPIOffline

from adaboost.datasets import CATALOGUE

from .. import exports
from ..core import operations
from ..core.costs import SECONDS_PER_CELL, Cost
from ..core.limits import Limits, RegionCaps
from ..core.refusals import Refusal
from ..core.requests import ExportRequest, Parameters, PredictRequest, TrainRequest
from ..core.responses import Catalogue, ExportAnswer, Points, PredictAnswer, TrainAnswer
from . import examples, practice_routes, table_routes
from . import record_routes as embedding_routes
from .admission import expect
from .docs import SWAGGER_FOLDER
from .errors import handle_errors, json_response

_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "Refused. `detail` names the field or row, and the remedy."},
    503: {"model": Refusal, "description": "Busy. Try again after `Retry-After` seconds."},
}

router = APIRouter()


def create_api(limits: Limits) -> FastAPI:
    app = FastAPIOffline(
        title="AdaBoost Playground",
        version=version("adaboost-playground"),
        summary="Points in, boosting rounds out. The same request always gives the same run.",
        docs_url=None,
        redoc_url=None,
        static_url=f"/{SWAGGER_FOLDER}",
        # Behind a proxy the app knows neither its scheme nor its path, so it names no absolute address.
        servers=[{"url": ".", "description": "this server"}],
        root_path_in_servers=False,
        redirect_slashes=False,
        # A host app's telemetry would otherwise record refused input, which holds users' points.
        telemetry={"logs": False},
    )
    app.state.limits = limits
    handle_errors(app)
    parts = {
        "Boosting": router,
        "Files": table_routes.router,
        "Practice": practice_routes.router,
        "Embedding": embedding_routes.router,
    }
    for tag, part in parts.items():
        app.include_router(part, prefix="/api/v1", tags=[tag], responses=_REFUSALS)

    @app.get("/healthz", tags=["Server"])
    async def health() -> dict[str, str]:
        """Answers at once, however busy the server is."""
        return {"status": "ok"}

    return app


def admit(http: Request, cost: Cost) -> RegionCaps:
    limits: Limits = http.app.state.limits
    caps = limits.admit(cost)
    expect(http, cost.seconds + min(cost.most_cells, caps.max_cells) * SECONDS_PER_CELL)
    return caps


@router.post("/train", response_model=TrainAnswer)
async def train(
    http: Request, request: Annotated[TrainRequest, Body(openapi_examples=examples.TRAIN)]
) -> Response:
    """Boost on your points or on a data set, and get every round's learner, numbers, weights and regions."""
    return json_response(operations.train(request, partial(admit, http)))


@router.post("/predict", response_model=PredictAnswer)
async def predict(
    http: Request, request: Annotated[PredictRequest, Body(openapi_examples=examples.PREDICT)]
) -> Response:
    """Classify new points. The `classes` and the rounds' `learner`s of a run are the whole model."""
    return json_response(operations.predict(request, partial(admit, http)))


@router.get("/datasets", response_model=Catalogue)
async def datasets() -> Response:
    """List the worked examples, the real sets and the generators."""
    return json_response(operations.datasets())


@router.get("/datasets/{name}", response_model=Points)
async def dataset(
    http: Request,
    name: Annotated[
        str, Path(json_schema_extra={"enum": list(CATALOGUE)}, openapi_examples=examples.DATASET)
    ],
    parameters: Annotated[Parameters, Query()],
) -> Response:
    """Get one set's points and labels. Only generated sets take parameters."""
    if name not in CATALOGUE:
        raise HTTPException(404, "No such data set; /api/v1/datasets lists them")
    return json_response(operations.dataset(name, parameters, partial(admit, http)))


@router.post("/export", response_model=ExportAnswer)
async def export(
    http: Request, order: Annotated[ExportRequest, Body(openapi_examples=examples.EXPORT)]
) -> Response:
    """Get a run as a file's text: its worksheet, its points, the saved run, or a snippet that repeats it."""
    return json_response(exports.export(order, partial(admit, http)))
