import httpx
import pytest


@pytest.fixture(scope="session")
def api(server):
    with httpx.Client(base_url=f"{server}/api/v1", timeout=120) as client:
        yield client


@pytest.fixture
def five_points():
    return {"points": [[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]], "labels": [1, 1, -1, -1, 1]}


@pytest.fixture(scope="module")
def description(server):
    return httpx.get(f"{server}/openapi.json", timeout=60).json()
