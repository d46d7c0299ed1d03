"""`adaboost serve`: the playground and its API on a port."""

import argparse
import gc
import socket
from functools import partial
from typing import Any


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (%(default)s)")
    parser.add_argument("--port", type=_port, default=8000, help="0 takes any free port (%(default)s)")
    parser.add_argument("--workers", type=_count, default=1, help="processes; one per core (%(default)s)")
    parser.add_argument(
        "--lesson", metavar="FILE", action="append", default=[], help="a lesson of your own; may be repeated"
    )


def run(arguments: argparse.Namespace) -> None:
    import uvicorn
    from uvicorn.supervisors import Multiprocess

    from ..core.limits import Limits
    from ..lessons.reading import read_lessons

    # A bad setting or lesson should stop the command, not each worker.
    Limits.from_environment()
    config = uvicorn.Config(
        partial(worker_app, read_lessons(arguments.lesson)),
        factory=True,
        workers=arguments.workers,
        log_level="warning",
        # An address may hold users' points in its query.
        access_log=False,
        lifespan="off",
        ws="none",
        # Proxies keep an idle connection for a minute, and theirs should be the side to close it.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=10,
    )
    ipv6 = ":" in arguments.host
    address = (arguments.host, arguments.port)
    family = socket.AF_INET6 if ipv6 else socket.AF_INET
    with socket.create_server(address, family=family, backlog=config.backlog) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        host = f"[{arguments.host}]" if ipv6 else arguments.host
        print(
            f"AdaBoost Playground is at http://{host}:{listener.getsockname()[1]}/ (Ctrl+C stops it)",
            flush=True,
        )
        # The supervisor replaces a worker that dies, so it runs even when there is only one.
        Multiprocess(config, sockets=[listener]).run()


def worker_app(lessons: list[dict[str, Any]]) -> object:
    from ..http.server import create_app

    app = create_app()
    # The lessons were read when the command started. A file may be half edited when a worker is replaced.
    app.state.lessons = lessons
    # Each full collection would otherwise walk every imported module, and hold up all answers meanwhile.
    gc.freeze()
    return app


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("must be a whole number from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) >= 1):
        raise argparse.ArgumentTypeError("must be a whole number from 1 up")
    return int(text)
