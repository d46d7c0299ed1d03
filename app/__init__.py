"""The service around the `adaboost` engine: REST API, page, command line and exports."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .embedding.notebook import show as show
    from .limits import Limits as Limits
    from .server import create_app as create_app

# Imported on first use, so that the command line and the browser do not load FastAPI.
_HOMES = {"Limits": "limits", "create_app": "server", "show": "embedding.notebook"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_HOMES[name]}", __name__), name)
