"""The reader's notes and refusals, in the page's English. A name in backticks is a part of the reading."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adaboost import InputError

from ..core.wording import strings


@dataclass(frozen=True)
class Note:
    """A remark in English, with the `type` and the values (`ctx`) that a translation needs."""

    type: str
    msg: str
    ctx: dict[str, Any]


def worded(key: str, ctx: dict[str, Any]) -> str:
    if numbers := ctx.get("row_numbers"):
        ctx |= {"count": len(numbers), "rows": listing(numbers)}
    ctx |= {name: clip(ctx[name]) for name in ctx.keys() & {"column", "value", "label", "encoding", "sheet"}}
    return strings("en")[key].format(**ctx)


def note(type: str, **ctx: Any) -> Note:
    """A note or refusal whose ctx has a `setting` and its `choices` is a question for the user."""
    return Note(type, worded(f"note.{type}", ctx), ctx)


def refusal(type: str, *loc: str, **ctx: Any) -> InputError:
    return InputError(type, worded(f"problem.{type}", ctx), loc, **ctx)


def clip(text: str) -> str:
    """A cell's text, short enough for a message."""
    return text if len(text) <= 40 else text[:39] + "…"


def listing(items: Sequence[object]) -> str:
    """The first ten items, as a message lists them."""
    return ", ".join(clip(str(item)) for item in items[:10]) + ", …" * (len(items) > 10)
