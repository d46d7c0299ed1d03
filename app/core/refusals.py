"""Turns bad input, whoever found it, into the `detail` list of a refusal."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from typing_extensions import TypedDict

from adaboost import InputError

_MOST_CAUSES = 10
_LONGEST_NAME = 100


class Cause(TypedDict):
    """One cause of a refusal. `msg` is English; `type` is stable, and `ctx` holds the values in `msg`."""

    loc: list[str | int]
    msg: str
    type: str
    ctx: dict[str, Any]


class Refusal(TypedDict):
    detail: list[Cause]


def conflict(field: str, other: str) -> InputError:
    message = f"{field} cannot be used with {other}. Leave one of them out."
    return InputError("option_conflict", message, (field,), field=field, other=other)


def missing(field: str, loc: tuple[str | int, ...]) -> InputError:
    return InputError("missing_field", f"{field} is missing. Add it.", loc, field=field)


def http_error(status: int, reason: str) -> InputError:
    return InputError("http_error", f"{reason}. The API is described at /docs.", status=status, reason=reason)


def detail(error: InputError | ValidationError, within: tuple[str, ...] = ("body",)) -> list[Cause]:
    """The causes of `error`, each with its `loc` placed `within` a part of the request."""
    if isinstance(error, ValidationError):
        errors = error.errors(include_url=False, include_input=False)[:_MOST_CAUSES]
        return [cause for each in errors for cause in detail(_reword(each), within)]
    loc = [] if error.type == "http_error" else [*within, *error.loc]
    return [{"loc": loc, "msg": error.msg, "type": error.type, "ctx": error.ctx}]


def _reword(error: Mapping[str, Any]) -> InputError:
    """Pydantic's many kinds of error as our few, without the input that Pydantic would echo."""
    loc = tuple(part if isinstance(part, int) else part[:_LONGEST_NAME] for part in error["loc"])
    field = ".".join(part for part in loc if isinstance(part, str)) or "body"
    match error["type"]:
        case "value_error" if isinstance(cause := error["ctx"]["error"], InputError):
            return InputError(cause.type, cause.msg, loc, **cause.ctx)
        case "extra_forbidden":
            message = f"There is no field called {field}. Check its spelling or leave it out."
            return InputError("unknown_field", message, loc, field=field)
        case "missing":
            return missing(field, loc)
    reason = error["msg"]
    rows = [part + 1 for part in loc if isinstance(part, int)]
    if rows:
        message = f"{field}, row {rows[0]}: {reason}."
        return InputError("bad_row", message, loc, field=field, row=rows[0], reason=reason)
    return InputError("bad_field", f"{field}: {reason}.", loc, field=field, reason=reason)
