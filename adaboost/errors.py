"""The one exception that bad input raises."""

from typing import Any


class InputError(ValueError):
    """Input that the engine refuses.

    `msg` names the cause and the remedy in English. `type` and `ctx` carry the same facts for a
    translator; `ctx["row"]` counts from 1. `loc` is the path to the fault, with rows from 0.
    """

    def __init__(self, type: str, msg: str, loc: tuple[str | int, ...] = (), **ctx: Any) -> None:
        super().__init__(msg)
        self.type = type
        self.msg = msg
        self.loc = loc
        self.ctx = ctx

    def __reduce__(self) -> tuple[Any, ...]:
        # Worker processes, such as GridSearchCV's, send exceptions home by pickle.
        return type(self), (self.type, self.msg, self.loc), self.__dict__


def quoted(value: object) -> str:
    """A caller's value as short text that is safe in a message and in JSON."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"an integer of {value.bit_length()} bits"
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"
