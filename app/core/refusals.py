"""Turns bad input, whoever found it, into the `detail` list of a refusal. Needs no web framework."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from pydantic import ValidationError
from typing_extensions import TypedDict

from adaboost import InputError

_MOST_PROBLEMS = 10
_LONGEST_NAME = 100
_PLACES = ("body", "query", "path")


class Problem(TypedDict):
    """One cause of a refusal. `msg` is English; `type` is stable, and `ctx` holds the values in `msg`."""

    loc: list[str | int]
    msg: str
    type: str
    ctx: dict[str, Any]


class Refusal(TypedDict):
    detail: list[Problem]


def conflict(field: str, other: str) -> InputError:
    message = f"{field} cannot be used with {other}. Leave one of them out."
    return InputError("option_conflict", message, (field,), field=field, other=other)


def detail(error: InputError | ValidationError, within: tuple[str, ...] = ("body",)) -> list[Problem]:
    """The problems in `error`, each with its `loc` placed `within` a part of the request."""
    if isinstance(error, ValidationError):
        return field_detail(error.errors(include_url=False, include_input=False), within)
    return [{"loc": [*within, *error.loc], "msg": error.msg, "type": error.type, "ctx": error.ctx}]


def field_detail(errors: Iterable[Mapping[str, Any]], within: tuple[str, ...] = ()) -> list[Problem]:
    """Pydantic's many kinds of error as our few, without the input that Pydantic would echo."""
    return [problem for error in islice(errors, _MOST_PROBLEMS) for problem in detail(_reword(error), within)]


def _reword(error: Mapping[str, Any]) -> InputError:
    loc = tuple(part if isinstance(part, int) else part[:_LONGEST_NAME] for part in error["loc"])
    field = _field_name(loc)
    context = error.get("ctx", {})
    match error["type"]:
        case "value_error" if isinstance(cause := context.get("error"), InputError):
            return InputError(cause.type, cause.msg, loc, **cause.ctx)
        case "json_invalid":
            reason = context["error"]
            return InputError("bad_json", f"The body is not valid JSON: {reason}.", loc[:1], reason=reason)
        case "extra_forbidden":
            message = f"There is no field called {field}. Check its spelling or leave it out."
            return InputError("unknown_field", message, loc, field=field)
        case "missing":
            return InputError("missing_field", f"{field} is missing. Add it.", loc, field=field)
    reason = error["msg"]
    rows = [part + 1 for part in loc if isinstance(part, int)]
    if rows:
        message = f"{field}, row {rows[0]}: {reason}."
        return InputError("bad_row", message, loc, field=field, row=rows[0], reason=reason)
    return InputError("bad_field", f"{field}: {reason}.", loc, field=field, reason=reason)


def _field_name(loc: Sequence[str | int]) -> str:
    names = [part for part in loc if isinstance(part, str)]
    return ".".join(names[1:] if len(names) > 1 and names[0] in _PLACES else names) or "body"
