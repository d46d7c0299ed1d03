"""Decides where and whether each API request runs, so that nobody waits for someone else's large run.

Small runs are answered in the server's own process, one at a time, with the event loop free between them.
Everything else goes to a runner process. A full queue, or too many bytes in flight, means 503 at once.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterator
from urllib.parse import parse_qs

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Send

from adaboost import InputError

from ..core.api import OPERATIONS, Call
from ..core.limits import Limits
from .replies import Reply, TooLong, failure, logger, refusal, reply_to
from .runner import Runner, RunnerLost

_QUICK_BODY_BYTES = 128_000
_QUICK_SECONDS = 0.05
# What a request is taken to cost while it waits, before anything is known about it but its size.
_QUICK_GUESS = 0.005
_SLOW_GUESS, _SLOW_GUESS_PER_BYTE = 0.05, 1e-6
_TRANSFER_SECONDS = 120
_CHUNK_BYTES = 1 << 20


class _Busy(Exception):
    pass


class _BodyTooLarge(Exception):
    pass


class _Lane:
    """A queue for `width` places that holds about `capacity` seconds of waiting work."""

    def __init__(self, width: int, capacity: float, patience: float) -> None:
        self._places = asyncio.Semaphore(width)
        self._capacity, self._patience = capacity, patience
        self._waiting = 0.0

    @contextlib.asynccontextmanager
    async def turn(self, seconds: float) -> AsyncIterator[None]:
        if self._waiting >= self._capacity:
            raise _Busy
        self._waiting += seconds
        try:
            async with asyncio.timeout(self._patience):
                await self._places.acquire()
        except TimeoutError:
            raise _Busy from None
        finally:
            self._waiting -= seconds
        try:
            # Lets the loop read the sockets, so that newcomers join this queue and not the kernel's.
            await asyncio.sleep(0)
            yield
        finally:
            self._places.release()


class Admission:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._quick = _Lane(1, limits.queue * _QUICK_GUESS, limits.seconds)
        self._slow = _Lane(limits.runners, limits.queue * _SLOW_GUESS, limits.seconds)
        self._idle: list[Runner] = []
        self._held_bytes = 0

    async def serve(self, name: str, request: Request, send: Send) -> None:
        """Reads a request for the operation of this name, runs it and sends the reply."""
        with self._holding() as hold:
            try:
                reply = await self._reply(name, request, await self._read(request, hold))
            except ClientDisconnect:
                return
            except _Busy:
                reply = refusal(503, InputError("busy", "The server is busy. Try again in a second."))
            except _BodyTooLarge:
                limit = self._limits.body_bytes
                message = (
                    f"The body is larger than this server's {limit:,} bytes. Send fewer rows or columns."
                )
                reply = refusal(413, InputError("body_too_large", message, ("body",), limit=limit))
            except TimeoutError:
                message = "The request took too long. Lower the rounds, the depth or the number of points."
                reply = refusal(422, InputError("too_slow", message, ("body",)))
            except Exception as error:
                reply = failure(error)
            hold(len(reply.body))
            await _send(reply, send)

    @contextlib.contextmanager
    def _holding(self) -> Iterator[Callable[[int], None]]:
        """Counts the bytes that one request keeps in memory, for as long as it does."""
        mine = 0

        def hold(count: int) -> None:
            nonlocal mine
            mine += count
            self._held_bytes += count

        try:
            yield hold
        finally:
            self._held_bytes -= mine

    def _need_room(self, *, quick: bool) -> None:
        # Large transfers get only half the room, so that they cannot crowd out small ones.
        if self._held_bytes > self._limits.held_bytes * (1 if quick else 0.5):
            raise _Busy

    async def _read(self, request: Request, hold: Callable[[int], None]) -> bytes:
        if int(request.headers.get("content-length", 0)) > self._limits.body_bytes:
            raise _BodyTooLarge
        body = bytearray()
        async with asyncio.timeout(_TRANSFER_SECONDS):
            async for chunk in request.stream():
                body += chunk
                hold(len(chunk))
                if len(body) > self._limits.body_bytes:
                    raise _BodyTooLarge
                self._need_room(quick=len(body) <= _QUICK_BODY_BYTES)
        return bytes(body)

    async def _reply(self, name: str, request: Request, body: bytes) -> Reply:
        operation = OPERATIONS[name]
        media_type = request.headers.get("content-type", "").lower()
        if operation.body == "json" and body and "json" not in media_type:
            message = "Send the body as JSON, with the header Content-Type: application/json."
            return refusal(415, InputError("not_json", message, ("body",)))
        call = Call(request.path_params.get(operation.placeholder, ""), _query(request), body)
        seconds = _SLOW_GUESS + len(body) * _SLOW_GUESS_PER_BYTE
        if operation.cost and len(body) <= _QUICK_BODY_BYTES:
            try:
                async with self._quick.turn(_QUICK_GUESS):
                    return reply_to(name, call, self._limits, _QUICK_SECONDS)
            except TooLong as long:
                seconds = long.seconds
        async with self._slow.turn(seconds):
            self._need_room(quick=False)
            self._idle = [runner for runner in self._idle if runner.exit_status is None]
            runner = self._idle.pop() if self._idle else Runner()
            try:
                reply = await runner.reply_to(name, call, self._limits)
            except RunnerLost:
                logger.error("A runner died with status %s while it ran %s.", runner.exit_status, name)
                message = "The server's process for this request died, perhaps for lack of memory. "
                return refusal(500, InputError("crashed", message + "Lower the rounds or the points."))
            self._idle.append(runner)
            return reply


async def _send(reply: Reply, send: Send) -> None:
    """Sends in pieces, so that a slow reader's share stays counted here and not in the socket's buffer."""
    retry = {"Retry-After": "1"} if reply.status == 503 else {}
    headers = Response(reply.body, headers=retry, media_type="application/json").raw_headers
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_TRANSFER_SECONDS):
            await send({"type": "http.response.start", "status": reply.status, "headers": headers})
            for start in range(0, len(reply.body), _CHUNK_BYTES):
                piece = reply.body[start : start + _CHUNK_BYTES]
                await send({"type": "http.response.body", "body": piece, "more_body": True})
            await send({"type": "http.response.body"})


def _query(request: Request) -> dict[str, str | list[str]]:
    """A name that is given several times stands for a list."""
    given = parse_qs(request.url.query, keep_blank_values=True)
    return {name: values if len(values) > 1 else values[0] for name, values in given.items()}
