"""Queues, runners, workers and failures."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from fastapi import FastAPI
from serving import serving

from adaboost_playground import Limits, create_app
from adaboost_playground.core import operations

SMALL = {"dataset": "five-points"}
LONG = {"dataset": "rings", "size": 2000, "flip": 0.2, "depth": 3, "rounds": 100, "include": []}
ENDLESS = {**LONG, "size": 100_000, "depth": 10, "rounds": 5000, "stop_at_zero_error": False}
NO_LIMIT = {"work": 10**9, "answer_bytes": 10**12}


def with_client(app, visit):
    async def main():
        transport, headers = httpx.ASGITransport(app), {"Origin": "https://course.example"}
        async with httpx.AsyncClient(transport=transport, base_url="http://test", headers=headers) as client:
            return await visit(client)

    return asyncio.run(main())


def train(client, body):
    return client.post("/api/v1/train", json=body)


def assert_busy(response):
    assert (response.status_code, response.json()["detail"][0]["type"]) == (503, "busy")
    assert response.headers["Retry-After"] == "1"
    assert response.headers["Access-Control-Expose-Headers"] == "Retry-After"


def runners_of(pid):
    children = psutil.Process(pid).children(recursive=True)
    return [child for child in children if "http.runner" in " ".join(child.cmdline())]


def eventually(find):
    deadline = time.monotonic() + 60
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def test_past_the_queue_requests_are_told_to_come_back():
    async def visit(client):
        crowd = await asyncio.gather(*(train(client, SMALL) for _ in range(20)), client.get("/healthz"))
        return crowd, await train(client, SMALL)

    (*crowd, health), later = with_client(create_app(Limits(queue=3)), visit)
    assert [response.status_code for response in crowd] == [200] * 4 + [503] * 16
    assert_busy(crowd[-1])
    assert health.status_code == later.status_code == 200


def test_import_and_practice_wait_in_a_queue_too():
    def visit(client):
        file = b"1,2,a\n3,4,b\n"
        return asyncio.gather(
            *(client.post("/api/v1/import", content=file) for _ in range(3)), client.get("/api/v1/practice/7")
        )

    first, second, *turned_away = with_client(create_app(Limits(queue=1, runners=1)), visit)
    assert first.status_code == second.status_code == 200
    for response in turned_away:
        assert_busy(response)


@pytest.mark.parametrize("route", ["train", "import", "practice/check"])
def test_a_body_past_the_limit_is_refused_without_being_read_to_its_end(route):
    async def endless():
        while True:
            yield b" " * 100

    app = create_app(Limits(body_bytes=1000))
    response = with_client(app, lambda client: client.post(f"/api/v1/{route}", content=endless()))
    assert (response.status_code, response.json()["detail"][0]["ctx"]) == (413, {"limit": 1000})


def test_stalled_uploads_leave_room_for_small_requests_and_give_theirs_back():
    async def visit(client):
        arrived, go_on = asyncio.Event(), asyncio.Event()

        async def stalled():
            yield b" " * 400_000
            arrived.set()
            await go_on.wait()

        def upload(content):
            return client.post("/api/v1/import", content=content)

        first = asyncio.create_task(upload(stalled()))
        await arrived.wait()
        meanwhile = await upload(b" " * 400_000), await train(client, SMALL)
        go_on.set()
        await first
        return *meanwhile, await upload(b" " * 400_000)

    crowded, small, afterwards = with_client(create_app(Limits(held_bytes=1_000_000)), visit)
    assert_busy(crowded)
    assert (small.status_code, afterwards.status_code) == (200, 422)


def test_a_run_that_outlasts_the_limit_is_stopped():
    before = set(runners_of(os.getpid()))
    response = with_client(create_app(Limits(seconds=1, **NO_LIMIT)), lambda client: train(client, ENDLESS))
    assert (response.status_code, response.json()["detail"][0]["type"]) == (422, "too_slow")
    assert set(runners_of(os.getpid())) <= before


def test_a_long_run_holds_nobody_up_and_a_lost_runner_is_replaced():
    limits = {
        f"ADABOOST_MAX_{name.upper()}": str(value) for name, value in {**NO_LIMIT, "seconds": 200}.items()
    }
    with (
        serving(env=os.environ | limits) as server,
        httpx.Client(base_url=server.url, headers={"Origin": "null"}, timeout=200) as client,
        ThreadPoolExecutor() as pool,
    ):
        endless = pool.submit(train, client, ENDLESS)
        (runner,) = eventually(lambda: runners_of(server.process.pid))
        others = [train(client, SMALL), train(client, LONG), client.get("/"), client.get("/healthz")]
        still_running = not endless.done()
        runner.kill()
        assert still_running
        assert [response.status_code for response in others] == [200] * 4
        crashed = endless.result()
        assert (crashed.status_code, crashed.json()["detail"][0]["type"]) == (500, "crashed")
        assert "Retry-After" not in crashed.headers
        assert "A runner died with status -9 while it ran train." in server.log.read_text()
        assert train(client, LONG).json() == others[1].json()


def test_a_killed_worker_is_replaced_and_nothing_outlives_the_server():
    with serving() as server:
        expected = httpx.post(f"{server.url}/api/v1/train", json=LONG, timeout=60).json()
        (runner,) = runners_of(server.process.pid)
        runner.parent().send_signal(signal.SIGKILL)
        assert httpx.post(f"{server.url}/api/v1/train", json=LONG, timeout=60).json() == expected
        family = [runner, *psutil.Process(server.process.pid).children(recursive=True)]
        httpx.get(f"{server.url}/?points=12.345,6")
        httpx.post(f"{server.url}/api/v1/train", json={"points": [12.345, "a"]})
        log = server.log.read_text()
    assert log.splitlines() == [f"AdaBoost Playground is at {server.url}/ (Ctrl+C stops it)"]
    assert eventually(lambda: all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in family))


HOST_SCRIPT = """
import os, signal
from fastapi.testclient import TestClient
from adaboost_playground import create_app

print("started", flush=True)
signal.signal(signal.SIGINT, lambda *_: None)
with TestClient(create_app()) as client:
    for _ in range(2):
        print(client.get("/api/v1/practice/7").status_code)
        os.killpg(0, signal.SIGINT)
"""


def test_a_runner_leaves_alone_the_hosts_script_the_current_folder_and_ctrl_c(tmp_path):
    (tmp_path / "host").mkdir()
    (tmp_path / "host/site_of_ours.py").write_text(HOST_SCRIPT)
    for name in ("adaboost", "random", "numpy"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('imported')")
    command = [sys.executable, "-W", "ignore", "host/site_of_ours.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, start_new_session=True)
    assert (done.stdout.split(), done.stderr) == (["started", "200", "200"], "")


@pytest.mark.parametrize("setting", ["", "1"])
def test_a_failure_logs_its_trace_and_users_points_only_if_asked(monkeypatch, caplog, setting):
    def fail(request, admit):
        raise RuntimeError(request.points)

    monkeypatch.setattr(operations, "train", fail)
    monkeypatch.setenv("ADABOOST_LOG_MESSAGES", setting)
    response = with_client(create_app(), lambda client: train(client, {"points": [12.345]}))
    assert (response.status_code, response.json()["detail"][0]["type"]) == (500, "server_error")
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert all(part in caplog.text for part in ("RuntimeError", "in reply_to", "in fail"))
    assert ("12.345" in caplog.text) == (setting == "1")
    assert not any(secret in response.text for secret in ("12.345", "RuntimeError", ".py"))


@pytest.mark.parametrize("prefix", ["/cs229/week 3/课程", "/api"])
def test_the_app_works_mounted_inside_another(prefix):
    site = FastAPI()
    site.mount(prefix, create_app(Limits(body_bytes=1000)))

    async def visit(client):
        client.base_url = f"https://test{prefix}/"
        pages = [
            "",
            "healthz",
            "docs",
            "docs-files/swagger-ui.css",
            "api/v1/datasets/moons",
            "api/v1/practice/7",
        ]
        responses = [*map(client.get, pages), train(client, SMALL), train(client, LONG)]
        too_large = client.post("api/v1/train", content=b" " * 1001)
        return await asyncio.gather(*responses, too_large, client.get("openapi.json"))

    *responses, too_large, description = with_client(site, visit)
    assert {response.status_code for response in responses} == {200}
    assert too_large.status_code == 413
    assert description.json()["servers"][0]["url"] == "."
