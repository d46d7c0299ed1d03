"""The interactive API description at /docs."""

import base64
import hashlib
import re

from fastapi import APIRouter, Response
from fastapi.openapi.docs import get_swagger_ui_html

SWAGGER_FOLDER = "docs-files"

router = APIRouter()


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
    (script,) = re.findall(rb"<script>(.*?)</script>", page.body, flags=re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(script).digest()).decode()
    page.headers["Content-Security-Policy"] = (
        f"default-src 'self'; script-src 'self' 'sha256-{digest}'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; object-src 'none'; base-uri 'none'"
    )
    return page
