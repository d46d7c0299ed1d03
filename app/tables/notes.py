"""What the reader tells the user about a file that it could read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

_SHOWN_ITEMS = 10
_SHOWN_CHARACTERS = 40


@dataclass(frozen=True)
class Note:
    """A remark in English, with the `type` and the values (`ctx`) that a translation needs."""

    type: str
    msg: str
    ctx: dict[str, Any]


def note(type: str, msg: str, **ctx: Any) -> Note:
    """A note, written as an InputError is."""
    return Note(type, msg, ctx)


def clip(text: str) -> str:
    """A cell's text, short enough for a message."""
    return text if len(text) <= _SHOWN_CHARACTERS else text[: _SHOWN_CHARACTERS - 1] + "…"


def listing(items: Sequence[object]) -> str:
    """The first few items, as a message lists them."""
    shown = ", ".join(clip(str(item)) for item in items[:_SHOWN_ITEMS])
    return shown + ", …" if len(items) > _SHOWN_ITEMS else shown
