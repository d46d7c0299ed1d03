"""A view is a link's fields for the page, such as round=2&lang=zh. Exports take one, to match the screen."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from adaboost import InputError

from ..core.conventions import can_double
from ..core.requests import TrainRequest
from ..core.wording import dataset_names
from .fields import VERSION, VIEW_FIELDS
from .reading import read_pins
from .writing import check_field, write_link


def read_view(text: str) -> dict[str, str]:
    view = {key: value for key, value in parse_qsl(text.removeprefix("#")) if (key, value) != ("v", VERSION)}
    try:
        for key, value in view.items():
            if key not in VIEW_FIELDS:
                raise ValueError(f"{key} is not one of a link's fields for the page.")
            check_field(key, value)
    except ValueError as error:
        raise InputError("bad_view", f"In view, {error}"[:200], ("view",)) from None
    return {key: value for key, value in view.items() if value != "null"}


def saved_view(view: Mapping[str, str], request: Mapping[str, Any]) -> str:
    """What a saved run keeps: how the run is displayed, and no lesson, homework, language or theme."""
    fields = [VIEW_FIELDS[key] for key in view]
    kept = {field.name: view[field.name] for field in fields if field.group == "display" and field.recordable}
    return write_link({**kept, "pin": read_pins(kept["pin"], request) if "pin" in kept else None})


def as_shown(request: TrainRequest, view: Mapping[str, str]) -> TrainRequest:
    """The request whose answer has the view's numbers and names. What the request itself sets stands."""
    shown: dict[str, object] = {}
    options = request.model_dump(include={"rounding"}) | {"algorithm": request.method.name}
    if view.get("convention") == "sklearn" and not request.convention and can_double(options):
        shown["convention"] = "sklearn"
    if not request.feature_names and (names := dataset_names(request.dataset, view.get("lang", ""))):
        shown["feature_names"] = names
    return request.model_copy(update=shown)
