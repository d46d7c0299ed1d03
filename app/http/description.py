"""The OpenAPI description, made from the table of operations, and its interactive page at /docs."""

import re
from importlib.metadata import version
from inspect import Parameter, Signature, getdoc
from typing import Annotated, Any, get_type_hints

from fastapi import APIRouter, Body, Path, Query, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.openapi.utils import get_openapi

from ..core.api import OPERATIONS, Operation, load
from ..core.refusals import Refusal
from ..pages.markup import script_hash
from .examples import EXAMPLES, FILE_BODY

PREFIX = "/api/v1/"
SWAGGER_FOLDER = "docs-files"
# /docs lists operations by their folders, some under other names.
_HEADINGS = {"core": "Boosting", "exports": "Files", "tables": "Files", "offline": "Embedding"}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "Refused. `detail` names the field or row, and the remedy."},
    503: {"model": Refusal, "description": "Busy. Try again after `Retry-After` seconds."},
}

router = APIRouter()


@router.get("/healthz", tags=["Server"])
async def health() -> dict[str, str]:
    """Answers at once, however busy the server is."""
    return {"status": "ok"}


@router.get("/docs", include_in_schema=False)
async def docs() -> Response:
    # Relative addresses hold under any sub-path, also one that a proxy strips without saying so.
    page = get_swagger_ui_html(
        openapi_url="openapi.json",
        title="AdaBoost Playground API",
        swagger_js_url=f"{SWAGGER_FOLDER}/swagger-ui-bundle.js",
        swagger_css_url=f"{SWAGGER_FOLDER}/swagger-ui.css",
        swagger_favicon_url=f"{SWAGGER_FOLDER}/favicon.png",
        swagger_ui_parameters={"tryItOutEnabled": True, "validatorUrl": None},
    )
    (script,) = re.findall(r"<script>(.*?)</script>", bytes(page.body).decode(), flags=re.DOTALL)
    page.headers["Content-Security-Policy"] = (
        f"default-src 'self'; script-src 'self' {script_hash(script)}; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; object-src 'none'; base-uri 'none'"
    )
    return page


def describe() -> dict[str, Any]:
    described = APIRouter()
    for name, operation in OPERATIONS.items():
        function = load(operation.function)
        folder = operation.function.partition(".")[0]
        described.add_api_route(
            PREFIX + operation.path,
            _with_parameters_of(operation, EXAMPLES.get(name, {})),
            methods=[operation.method],
            name=name,
            tags=[_HEADINGS.get(folder, folder.title())],
            description=getdoc(function),
            response_model=get_type_hints(function)["return"],
            responses=_REFUSALS,
            openapi_extra={"requestBody": FILE_BODY} if operation.body == "file" else None,
        )
    return get_openapi(
        title="AdaBoost Playground",
        version=version("adaboost-playground"),
        summary="Points in, boosting rounds out. The same request always gives the same run.",
        routes=[*described.routes, *router.routes],
        # Behind a proxy the app knows neither its scheme nor its path, so it names no absolute address.
        servers=[{"url": ".", "description": "this server"}],
    )


def _with_parameters_of(operation: Operation, examples: dict[str, Any]) -> Any:
    """FastAPI describes a route from a function's signature, so this makes a function that has only that."""
    shown: Any = {summary: {"summary": summary, "value": value} for summary, value in examples.items()}
    types: dict[str, Any] = {}
    if operation.placeholder:
        choices = {"enum": list(operation.choices)} if operation.choices else None
        types[operation.placeholder] = Annotated[str, Path(json_schema_extra=choices, openapi_examples=shown)]
    if operation.request:
        place = Body(openapi_examples=shown) if operation.body == "json" else Query()
        types["request"] = Annotated[load(operation.request), place]
    parameters = [Parameter(name, Parameter.KEYWORD_ONLY, annotation=type) for name, type in types.items()]
    function: Any = lambda: None  # noqa: E731
    function.__signature__ = Signature(parameters)
    return function
