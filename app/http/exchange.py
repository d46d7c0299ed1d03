"""One request and its answer as plain values, which can wait in a queue or travel to another process."""

from dataclasses import dataclass, field

from starlette.types import ASGIApp, Message, Scope

_PORTABLE = ("type", "http_version", "method", "scheme", "path", "root_path", "query_string", "headers")


@dataclass
class Reply:
    status: int = 0
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    body: bytes = b""


def portable(scope: Scope) -> Scope:
    """The request line and headers, without the objects that servers and routers keep beside them."""
    return {key: scope[key] for key in _PORTABLE if key in scope}


async def ask(app: ASGIApp, scope: Scope, body: bytes) -> Reply:
    reply = Reply()

    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            reply.status, reply.headers = message["status"], message["headers"]
        else:
            reply.body += message.get("body", b"")

    await app(scope, receive, send)
    return reply
