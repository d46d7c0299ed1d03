"""The service around the `adaboost` engine: REST API, page, command line and exports."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .core.limits import Limits as Limits
    from .http.server import create_app as create_app
    from .offline.notebook import show as show

# Imported on first use, so that the command line and the browser do not load FastAPI.
_HOMES = {"Limits": "core.limits", "create_app": "http.server", "show": "offline.notebook"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_HOMES[name]}", __name__), name)
